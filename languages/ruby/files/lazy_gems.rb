# Loading RubyGems is four fifths of Ruby's start, so that waits until something needs it.

autoload :Gem, "rubygems"
autoload :Monitor, "monitor"
autoload :RbConfig, "rbconfig"

module Kernel
  plain = instance_method(:require)
  define_method(:require) do |name|
    plain.bind(self).call(name)
  rescue LoadError
    Kernel.send(:define_method, :require, plain)
    require "rubygems"
    require name
  end
  private :require
end

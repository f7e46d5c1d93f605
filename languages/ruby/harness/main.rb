# Loads function.rb, finds its function, and calls it for each request; see docs/harnesses.md.
#
# It requires no library and has no top-level variables, since the function would get them for free.

module JudgeHarness
  PATH = File.join(__dir__, "function.rb")
  HIDDEN = "$_#{Random.urandom(8).unpack1("H*")}"
  ESCAPES = { "b" => "\b", "f" => "\f", "n" => "\n", "r" => "\r", "t" => "\t" }.freeze
  FRACTIONS = ENV.key?("JUDGE_FRACTIONS")
  # The source may assign to these names, or redefine these methods, so the harness keeps its own.
  %i[Array Complex Enumerable Float Hash Integer Kernel Method Object Proc Rational String].each do |name|
    const_set(name, Object.const_get(name))
  end
  using(Module.new do
    { Array => %i[all? any? drop first join map zip], Integer => %i[to_s], String => %i[gsub] }.each do |kind, names|
      methods = names.map { |name| kind.instance_method(name) }
      refine(kind) { methods.each { |method| define_method(method.name, method) } }
    end
  end)
  # The function does not take such arguments.
  Refusal = Class.new(ArgumentError)

  class << self
    def main
      requests, @replies = IO.new(3, "rb"), IO.new(4, "wb")
      name, @ranking, driver = ENV.values_at("JUDGE_FUNCTION", "JUDGE_RANKING", "JUDGE_DRIVER")
      function = watching_arguments { load_function(name.to_s.empty? ? nil : name) }
      return send_line("{\"missing\":#{quote("the source defines #{function}")}}") if String === function

      function = driven(function, driver) if driver
      return send_line("{\"driver\":#{quote(function)}}") if String === function

      counts = strict?(function) ? "\"required\":#{required(function)},\"most\":#{most(function) || "null"}," : ""
      send_line("{#{counts}\"program\":#{@looks}}")
      requests.each_line("\n") { |request| send_line(answer(function, request.force_encoding("UTF-8"))) }
    rescue StandardError, ScriptError, SystemStackError, NoMemoryError => e
      show_error(e)
      Kernel.exit 1
    end

    private

    # The driver's function, or else what is wrong with it. Both `f[x]` and `f(x)` call the answer.
    def driven(function, code)
      home = Object.new
      home.define_singleton_method(:f) { |*given| function.call(*given) }
      known = home.singleton_methods
      value = home.instance_eval("->f{#{code}\n}", "driver").call(function)
      value = home.method(value) if (home.singleton_methods - known).include?(value)
      callable?(value) ? value : "it is no function"
    rescue StandardError, ScriptError, SystemExit => e
      e.message
    end

    def flush
      STDOUT.flush unless STDOUT.closed?
    end

    def send_line(line)
      flush
      @replies.write(line, "\n")
      @replies.flush
    end

    # Notes whether the source looks at its command line as it loads. Golfers also use `$*` as a
    # spare array, so adding to it does not count.
    def watching_arguments
      @looks = false
      look = -> { @looks = true }
      names = Array.instance_methods(false) - %i[<< push []= inspect]
      names.each { |name| ARGV.define_singleton_method(name) { |*given, &block| look.call && super(*given, &block) } }
      yield.tap { ARGV.singleton_class.send(:remove_method, *names) }
    end

    def answer(function, request)
      arguments, forms, take, changes, curry = parse(request)
      arguments = arguments.zip(forms).map { |value, form| form.empty? ? value : in_form(value, form) }
      result = call(function, arguments, curry == 1)
      return '{"curried":true}' if callable?(result)

      result = result.first(take) if take.positive? && Enumerable === result
      members = []
      members << "\"returned\":#{as_json(result)},\"truthy\":#{!!result},\"data\":#{data?(result)}" unless result.nil?
      members << "\"arguments\":#{as_left(arguments)}" if changes == 1
      "{#{members.join(",")}}"
    rescue Refusal => e
      "{\"refused\":#{quote(e.message)}}"
    rescue StandardError, ScriptError, SystemStackError, NoMemoryError => e
      show_error(e)
      '{"raised":true}'
    end

    # An argument may have become a list that holds itself, which spoils no other result.
    def as_left(arguments)
      as_json(arguments)
    rescue SystemStackError
      "[]"
    end

    # An argument as one of the types that harness.toml offers.
    def in_form(value, form)
      if Hash === value
        has_integers = form == "map" && value.keys.all?(/\A-?\d+\z/)
        return value.to_h { |key, item| [has_integers ? key.to_i : key, in_form(item, form)] }
      end
      return value unless Array === value

      is_pair = value.size == 2 && value.all?(Numeric)
      return Kernel.Rational(*value) if form == "fraction" && is_pair
      return Kernel.Complex(*value) if form == "complex" && is_pair
      return value.map { |item| in_form(item, form) } if form != "set" || value.any?(Array)

      Kernel.require "set"
      value.to_set
    end

    def data?(value)
      case value
      when Array then value.all? { |item| data?(item) }
      when Hash then data?(value.values)
      else [NilClass, TrueClass, FalseClass, Integer, Float, String].any? { |kind| kind === value }
      end
    end

    # JSON is Ruby but for its strings, colons and null.
    def parse(json)
      Kernel.eval(json.gsub(/"(?:[^"\\]|\\.)*+"|:|null/) do |token|
        { ":" => "=>", "null" => "nil" }.fetch(token) { unescape(token[1...-1]).dump }
      end)
    end

    def unescape(text)
      text.gsub(/(?:\\u\h{4})+|\\./) do |escape|
        next ESCAPES.fetch(escape[1], escape[1]) if escape.size == 2

        [escape.delete("\\\\u")].pack("H*").encode("UTF-8", "UTF-16BE", invalid: :replace)
      end
    end

    def as_json(value)
      case value
      when nil then "null"
      when true, false, Integer, Float then value.to_s
      when Rational then FRACTIONS && value.denominator > 1 ? quote(value) : as_json(plain(value))
      when Complex then quote(Kernel.Complex(plain(value.real), plain(value.imag)))
      when Hash then "{#{value.map { |key, item| "#{quote(key)}:#{as_json(item)}" }.join(",")}}"
      when Enumerable
        items = value.to_a.map { |item| as_json(item) }.join(",")
        value.class.name == "Set" && !value.empty? ? "{#{items}}" : "[#{items}]"
      else quote(value)
      end
    end

    def plain(number)
      return number unless Rational === number

      number.denominator == 1 ? number.to_i : number.to_f
    end

    def quote(value)
      text = value.to_s.dup.force_encoding("UTF-8").scrub
      "\"#{text.gsub(/["\\\x00-\x1f]/) { |c| "\\u%04x" % c.ord }}\""
    end

    def compiles?(code)
      verbose, $VERBOSE = $VERBOSE, nil
      RubyVM::InstructionSequence.compile(code.dup.force_encoding("UTF-8"))
    rescue SyntaxError
      false
    ensure
      $VERBOSE = verbose
    end

    # The source, with its last top-level anonymous function assigned to the hidden name.
    def with_hidden_name(source)
      places = []
      source.scan(/(?:^|;)[ \t]*(?=->|(?:proc|lambda|Proc\.new)\s*(?:\{|do\b))/) { places << $~.end(0) }
      # Each try reads the whole source, so a long one is searched at its two ends only.
      place = (places.first(100) | places.last(100)).reverse.find do |at|
        compiles?(source[0, at]) && !compiles?("#{source[0, at]})")
      end
      place ? source.dup.insert(place, "#{HIDDEN}=") : source
    end

    def callable?(value)
      Proc === value || Method === value
    end

    # The functions that the top level can name, by name.
    def functions
      scope = TOPLEVEL_BINDING
      methods = Object.private_instance_methods(false) | Object.public_instance_methods(false)
      found = methods.to_h { |name| [name, scope.receiver.method(name)] }
      found.select! { |_, method| [PATH, "(eval"].any? { |file| method.source_location&.first&.start_with?(file) } }
      names = scope.local_variables + (Kernel.global_variables - @globals) + (Object.constants - @constants)
      names.each do |name|
        value = scope.eval(name.to_s) unless Object.constants.include?(name) && Object.autoload?(name)
        found[name] = value if callable?(value)
      end
      found.transform_keys(&:to_s)
    end

    # The function to call, or else words for what the source has instead.
    def load_function(name)
      @globals = global_variables
      @constants = Object.constants
      source = File.binread(PATH)
      @lines = source.lines
      source = with_hidden_name(source) unless name
      last = TOPLEVEL_BINDING.eval(source.force_encoding("UTF-8"), PATH, 1)
      found = functions
      return found[name] || "no function named #{name}" if name
      return found[HIDDEN] if found[HIDDEN]
      return last if callable?(last) && !found.value?(last)

      found.transform_keys! { |key| key.delete("?!") }
      found.values_at(*@ranking.split(" "), found.keys.last).compact.first || "no function"
    end

    def strict?(function)
      Method === function || function.lambda?
    end

    def required(function)
      function.arity.negative? ? ~function.arity : function.arity
    end

    # How many arguments it can take, unless any number will do.
    def most(function)
      kinds = function.parameters.map(&:first)
      kinds.count(:req) + kinds.count(:opt) unless kinds.include?(:rest)
    end

    def call(function, given, curry)
      most = most(function) || given.size
      count = [curry ? [required(function), 1].max : most.nonzero?, given.size].compact.min
      if strict?(function) && !count.between?(required(function), most)
        Kernel.raise Refusal, "the function takes #{required(function)} arguments, not #{given.size}"
      end

      result = function.call(*given.first(count))
      return result if count == given.size
      return call(result, given.drop(count), curry) if callable?(result)
      Kernel.raise Refusal, "the function takes #{count} of the #{given.size} arguments" if strict?(function)

      result
    end

    def show_error(error)
      own = (error.backtrace || []).select { |frame| frame.start_with?(PATH) }
      number = own.first&.[](/:(\d+)/, 1)
      STDERR.puts @lines[number.to_i - 1] if number
      message = error.message.b.gsub("#{HIDDEN}=", "").chomp
      STDERR.puts "#{message} (#{error.class})", own.uniq.first(6).map { |frame| "  from #{frame}" }
    end
  end
end

JudgeHarness.main

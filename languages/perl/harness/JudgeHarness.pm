# Loads function.pl, finds its function, and calls it for each request; see docs/harnesses.md.
package JudgeHarness;

use strict;
# This is `no warnings`, which takes longer to load than Perl does to start.
BEGIN { ${^WARNING_BITS} = "\0" x 32 }
use B ();

my $path = __FILE__ =~ s{[^/]*$}{function.pl}r;
my %escapes = (b => "\b", f => "\f", n => "\n", r => "\r", t => "\t");
my %words = (true => !0, false => !1, null => undef);
my $number = qr/\A-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:e[-+][0-9]+)?\z/;

# While the source loads, @ARGV is tied to this package, which notes any look at it.
my $looks;
sub TIEARRAY { bless [] }
sub AUTOLOAD { $looks = 1 if our $AUTOLOAD !~ /DESTROY|UNTIE/; $AUTOLOAD =~ /SIZE/ ? 0 : undef }

# Text is bytes, as it is for a program that reads it.
sub unescape {
    my ($text) = @_;
    utf8::decode($text);
    $text =~ s{\\u(....)|\\(.)}{defined $1 ? chr hex $1 : $escapes{$2} // $2}ge;
    $text =~ s{([\x{d800}-\x{dbff}])(.)}{chr 0x10000 + ord($1) % 1024 * 1024 + ord($2) % 1024}ge;
    utf8::encode($text);
    return $text;
}

sub from_json {
    my @open = ([]);
    for my $token ($_[0] =~ /".*?(?<!\\)(?:\\\\)*"|[][{}]|[^][{}\s,:]+/g) {
        push(@open, []), next if $token eq '[' || $token eq '{';
        my $value = $token eq ']' ? pop @open
            : $token eq '}' ? { @{ pop @open } }
            : $token =~ /\A"/ ? unescape(substr $token, 1, -1)
            : exists $words{$token} ? $words{$token}
            : $token =~ /\A-?[0-9]{19,}\z/ ? "$token"    # Too long an integer keeps its digits.
            : 0 + $token;
        push @{ $open[-1] }, $value;
    }
    return @{ $open[0][0] };
}

sub decode {
    ref $_ eq 'ARRAY' ? decode(@$_) : ref $_ || !is_text($_) || utf8::decode($_) for @_;
}

# Each innermost pair as an object of a class that the source or its flags have loaded.
sub in_class {
    my ($value, $class, $method) = @_;
    die { refused => "the source does not use $class" } if !$class->can($method);
    return $value if ref $value ne 'ARRAY';
    return $class->$method(@$value) if @$value == 2 && !grep { ref } @$value;
    return [ map { in_class($_, $class, $method) } @$value ];
}

sub quote {
    my ($text) = @_;
    utf8::decode($text);
    $text =~ s/(["\\\x00-\x1f])/sprintf '\\u%04x', ord $1/ge;
    utf8::encode($text);
    return qq("$text");
}

sub is_text { B::svref_2object(\$_[0])->FLAGS & B::SVf_POK }

sub as_json {
    my ($value, $is_among_numbers) = @_;
    return 'null' if !defined $value;
    return $value ? 'true' : 'false' if defined &builtin::is_bool && &builtin::is_bool($value);
    if (ref $value eq 'ARRAY') {
        # Perl tells 1 from "1" only by how it was made, so one number makes numbers of its like.
        my $has_numbers = grep({ !ref && !is_text($_) } @$value) && !grep { !ref && !/$number/ } map { my $copy = $_ } @$value;
        return '[' . join(',', map { as_json($_, $has_numbers) } @$value) . ']';
    }
    return '{' . join(',', map { quote($_) . ':' . as_json($value->{$_}) } sort keys %$value) . '}' if ref $value eq 'HASH';
    return quote($value) if is_text($value) && !$is_among_numbers || "$value" !~ $number;
    return ref $value || "$value" == $value ? "$value" : sprintf '%.17g', $value;
}

# A sub takes any number of arguments, so a curried chain gets them one at a time.
sub call {
    my ($f, $arguments, $curry, $is_scalar) = @_;
    my $first = 0;
    while ($curry && $first < $#$arguments) {
        $f = $f->($arguments->[ $first++ ]);
        die { refused => "the function takes $first of the arguments" } if ref $f ne 'CODE';
    }
    return $is_scalar ? scalar $f->(@$arguments[ $first .. $#$arguments ]) : $f->(@$arguments[ $first .. $#$arguments ]);
}

sub answer {
    my ($f, $request) = @_;
    my ($arguments, $forms, $take, $changes, $curry) = from_json($request);
    for my $place (0 .. $#$forms) {
        my ($form, $given) = ($forms->[$place], \$arguments->[$place]);
        decode($$given) if $form =~ /decoded/;
        $$given = in_class($$given, 'Math::BigRat', 'new') if $form =~ /fraction/;
        $$given = in_class($$given, 'Math::Complex', 'make') if $form =~ /complex/;
    }
    $| = 1 if $take;
    my @results = do { local $_; call($f, $arguments, $curry, scalar grep { /scalar/ } @$forms) };
    my $result = @results == 1 ? $results[0] : \@results;
    return '{"curried":true}' if ref $result eq 'CODE';
    my $truthy = @results > 1 || $results[0] ? 'true' : 'false';
    my @members = defined $result ? ('"returned":' . as_json($result), qq("truthy":$truthy,"data":true)) : ();
    push @members, '"arguments":' . as_json($arguments) if $changes;
    return '{' . join(',', @members) . '}';
}

# The source's own subs, and those that it keeps in variables, by name.
sub functions {
    no strict 'refs';
    my $is_own = sub { ref $_[0] eq 'CODE' && B::svref_2object($_[0])->FILE eq $path };
    my %found;
    for my $name (grep { /\A[^\W\d]\w*\z/ } keys %main::) {
        $found{$name} = $_ for grep { $is_own->($_) } ${"main::$name"}, defined &{"main::$name"} ? \&{"main::$name"} : ();
    }
    return %found;
}

# The function to call, or else words for what the source has instead.
sub load {
    my ($evaluate, $name) = @_;
    open my $file, '<', $path or die "$path: $!";
    read $file, my $source, -s $file;
    tie @ARGV, __PACKAGE__;
    my $last = $evaluate->(qq(package main;\n#line 1 "$path"\n$source));
    die $@ if $@;
    untie @ARGV;
    my %found = functions();
    return $found{$name} // "no function named $name" if length $name;
    return $last if ref $last eq 'CODE' && !grep { $_ == $last } values %found;
    my ($first) = grep { $_ } @found{ split(' ', $ENV{JUDGE_RANKING}), reverse sort keys %found };
    return $first // 'no function (write one such as sub{1+pop})';
}

# The driver's function, or else what is wrong with it. It has a package of its own, where both
# `f(...)` and `$f->(...)` call the answer.
sub driven {
    my ($evaluate, $f, $code) = @_;
    (*JudgeDriver::f, $JudgeDriver::f) = ($f, $f);
    my $driver = $evaluate->(qq(package JudgeDriver;\n#line 1 "driver"\n$code));
    return ref $driver eq 'CODE' ? $driver : "$@" || 'it is no function';
}

sub main {
    open my $requests, '<&=', 3 or die "descriptor 3: $!";
    open my $replies, '>&=', 4 or die "descriptor 4: $!";
    binmode $_ for $requests, $replies;
    my $send = sub {
        # Setting $| flushes standard output.
        { local $| = 1 }
        local ($\, $,);
        my $selected = select $replies;
        $| = 1;
        print "$_[0]\n";
        select $selected;
    };
    my $f = load($_[0], $ENV{JUDGE_FUNCTION});
    return $send->('{"missing":' . quote("the source defines $f") . '}') if !ref $f;
    $f = driven($_[0], $f, $ENV{JUDGE_DRIVER}) if defined $ENV{JUDGE_DRIVER};
    return $send->('{"driver":' . quote($f) . '}') if !ref $f;
    $send->($looks ? '{"program":true}' : '{}');
    while (defined(my $request = do { local ($/, $.) = "\n"; readline $requests })) {
        my $reply = eval { answer($f, $request) };
        $reply //= '{"refused":' . quote($@->{refused}) . '}' if ref $@ eq 'HASH';
        print STDERR $@ if !$reply;
        $send->($reply // '{"raised":true}');
    }
}

1;

# Loads function.raku, finds its function, and calls it for each request; see docs/harnesses.md.

# `load` runs code where it sees none of these names, and gives its statements' values and its scope.
PROCESS::<&judge-serve> = sub (&load, &load-driver) {
    my constant JSON = Rakudo::Internals::JSON;
    my class Refusal is Exception { has Str $.message }

    my $wants-fractions = %*ENV<JUDGE_FRACTIONS>:exists;

    sub in-form(\value, Str $form) {
        if value ~~ Associative && $form eq 'map' && value.keys.all ~~ /^ '-'? \d+ $/ {
            return Hash[Mu, Any].new: value.map({ +.key => in-form(.value<>, $form) });
        }
        return value unless value ~~ Positional;
        if value == 2 && value[0] ~~ Real && value[1] ~~ Real {
            return value[0] / value[1] if $form eq 'fraction';
            return Complex.new(|value) if $form eq 'complex';
        }
        my \items = value.map({ in-form($_<>, $form) }).eager;
        $form eq 'list' ?? items.List !! $form eq 'set' && value[0] !~~ Positional ?? items.Set !! items.Array
    }

    sub as-json(Mu \value) {
        return as-json(?value) if value.WHAT =:= Junction;
        value.throw if value ~~ Failure;
        return 'null' unless value.DEFINITE;
        given value {
            when Bool { .Str.lc }
            when Str | Match { JSON.to-json(~$_) }
            when $wants-fractions && $_ ~~ Rational && .denominator > 1 { '"' ~ .nude.join('/') ~ '"' }
            when Real { .isNaN || .abs == Inf ?? .Str.subst('Inf', 'Infinity') !! ~($_ == .Int ?? .Int !! .Num) }
            when Setty { .elems ?? '{' ~ .keys.map(&as-json).join(',') ~ '}' !! '[]' }
            when Pair { as-json((.key, .value)) }
            when Associative { '{' ~ .map({ as-json(~.key) ~ ':' ~ as-json(.value) }).join(',') ~ '}' }
            when Iterable | Positional { '[' ~ .list.map(&as-json).join(',') ~ ']' }
            default { JSON.to-json(.gist) }
        }
    }

    sub is-data(Mu \value) {
        value ~~ List | Map ?? !value.is-lazy && !value.values.first({ !is-data($_) }, :k).defined !! so value ~~ Str | Real
    }

    sub call(&f, \arguments, $curry) is raw {
        my $count = arguments.elems min ($curry ?? &f.arity max 1 !! &f.count);
        die Refusal.new(message => "the function takes {&f.arity} arguments, not $count") if &f.arity > $count;
        my \result = f(|arguments[^$count]);
        return-rw result if $count == arguments.elems;
        return-rw call(result, arguments[$count .. *], $curry) if result ~~ Code;
        die Refusal.new(message => "the function takes $count of the {arguments.elems} arguments");
    }

    sub answer(&f, Str $request) {
        CATCH {
            when Refusal { return '{"refused":' ~ as-json(.message) ~ '}' }
            default { note .message; return '{"raised":true}' }
        }
        my (\given, \forms, \take, \changes, \curry) := JSON.from-json($request).head(5).List;
        # A scalar is given in a variable, so that the function can change it.
        my \arguments = given.keys.map({
            my $value = in-form(given[$_]<>, forms[$_]);
            $value ~~ Positional ?? $value<> !! $value
        }).eager.List;
        my Mu $result := call(&f, arguments, curry);
        return '{"curried":true}' if $result ~~ Code;
        my $is-data = is-data($result);
        $result := (take ?? $result.head(take) !! $result).cache if $result.WHAT !=:= Junction && $result ~~ Seq | List | Range;
        if !take && $result ~~ Iterable:D && $result.is-lazy {
            # A lazy list that depends on an input may well have an end.
            die Refusal.new(message => 'the result has no end') if !arguments || ($result.list[1000]:exists);
            $result := $result.list.head(1000).eager;
        }
        my @members;
        @members.push: qq["returned":{as-json $result},"truthy":{as-json ?$result},"data":{as-json $is-data}] unless $result =:= Nil;
        @members.push: '"arguments":' ~ as-json(arguments) if changes;
        '{' ~ @members.join(',') ~ '}'
    }

    my $replies = open '/dev/fd/4', :w, :!out-buffer;
    sub send(Str $line) { $*OUT.flush; $replies.print("$line\n") }

    my \loaded = load($*PROGRAM.sibling('function.raku').slurp);
    my \scope = loaded[*-1];
    my @named = scope.keys.grep(/^<[&$]> <.alpha>/).map({ scope{$_} }).grep(Code:D);
    sub named(Str $name) { ("&$name", "\$$name").map({ scope{$_} }).first(Code:D) }
    my @functions = loaded.grep(Code:D);
    my $name = %*ENV<JUDGE_FUNCTION>;
    # A list without end stands for the function that returns it. One from `gather` does not know that it is lazy.
    my \last = loaded[*-2];
    my \endless = last ~~ Seq:D || last ~~ Iterable:D && last.is-lazy ?? last.lazy.cache !! Nil;
    my $f = $name ?? named($name) !! @functions.first(-> $own { !named($own.name) && !@named.first(* === $own) }, :end)
        // (sub () { endless } if endless.defined) // %*ENV<JUDGE_RANKING>.words.map(&named).first(Code:D) // @functions.tail;
    unless $f {
        my $advice = $name ?? "named $name" !! '(write one such as {$_+1} or *+1)';
        send '{"missing":' ~ as-json("the source defines no function $advice") ~ '}';
        exit;
    }
    with %*ENV<JUDGE_DRIVER> -> $code {
        my $driver = try load-driver($code)($f);
        unless $driver ~~ Code:D {
            send '{"driver":' ~ as-json($! ?? $!.message !! 'it is no function') ~ '}';
            exit;
        }
        $f = $driver;
    }
    send '{"required":' ~ $f.arity ~ ',"most":' ~ ($f.count == Inf ?? 'null' !! $f.count) ~ '}';
    send answer($f, $_) for open('/dev/fd/3').lines;
}

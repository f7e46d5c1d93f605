<?php
// Loads function.php, finds its function, and calls it for each request; see docs/harnesses.md.

/** The function does not take such arguments. */
final class JudgeRefusal extends Exception
{
}

final class JudgeHarness
{
    public static ?Closure $anonymous = null;
    /** The function that a driver calls. */
    public static Closure $answer;
    private static bool $keepsKeys = false;
    private static bool $isProgram = false;

    /** The source as code for `eval`, which keeps each anonymous function at its top level. */
    public static function code(): string
    {
        $source = preg_replace('/\A\s*<\?(?:php\b|(?!=))/i', '', file_get_contents(__DIR__ . '/function.php'));
        if (preg_match('/\A\s*(\w+)\s*;?\s*\z/', $source, $name) && function_exists($name[1])) {
            return "JudgeHarness::\$anonymous = Closure::fromCallable('$name[1]');";
        }
        $tokens = PhpToken::tokenize(str_starts_with($source, '<?=') ? $source : "<?php $source");
        [$code, $depth, $isStart] = ['?>', 0, true];
        foreach ($tokens as $place => $token) {
            $rest = fn () => implode(array_slice($tokens, $place, 4));
            if ($isStart && !$depth && $token->is([T_FN, T_FUNCTION]) && preg_match('/\A\w+\s*&?\s*\(/', $rest())) {
                $code .= 'JudgeHarness::$anonymous=';
            }
            $code .= $token;
            $depth += $token->is(['{', '${']) - $token->is('}');
            $isStart = $token->isIgnorable() ? $isStart : $token->is([';', '}']);
            self::$isProgram = self::$isProgram || !$depth && $token->is(['$argv', '$argc', '$argn', '$_SERVER', 'STDIN']);
        }
        return $code . (end($tokens)->is([T_CLOSE_TAG, T_INLINE_HTML]) ? '' : "\n;");
    }

    /** The function to call, or else words for what the source has instead. */
    private static function find(string $name): Closure|string
    {
        $found = array_filter($GLOBALS, fn ($value) => $value instanceof Closure);
        foreach (get_defined_functions()['user'] as $own) {
            $found[$own] = Closure::fromCallable($own);
        }
        $named = fn ($own) => $found[ltrim($own, '$')] ?? $found[strtolower($own)] ?? null;
        if ($name !== '') {
            return $named($name) ?? "no function named $name";
        }
        $ranked = array_filter(array_map($named, explode(' ', getenv('JUDGE_RANKING'))));
        return self::$anonymous ?? (reset($ranked) ?: end($found) ?: 'no function (write one such as fn($x)=>$x+1)');
    }

    /** The driver's function. It has a namespace of its own, where both `f()` and `$f()` call the answer. */
    private static function driven(Closure $f, string $code): Closure
    {
        self::$answer = $f;
        $prelude = 'namespace JudgeDriver; function f(...$given) { return (\JudgeHarness::$answer)(...$given); }';
        $driver = eval("$prelude return $code\n;");
        return $driver instanceof Closure ? $driver : throw new TypeError('it is no function');
    }

    /** An array whose keys are integers is a list, though a filter or a sort has left gaps in them. */
    private static function asJson(mixed $value, bool &$isData = true, int $take = 0): string
    {
        if (is_float($value) && !is_finite($value)) {
            return is_nan($value) ? 'NaN' : ($value < 0 ? '-Infinity' : 'Infinity');
        }
        $isData = $isData && !is_object($value);
        if (!is_iterable($value)) {
            return json_encode($value instanceof Stringable ? "$value" : $value, JSON_INVALID_UTF8_SUBSTITUTE | JSON_PARTIAL_OUTPUT_ON_ERROR);
        }
        $isMap = is_array($value) && (self::$keepsKeys || array_filter(array_keys($value), 'is_string'));
        self::$keepsKeys = false;
        $parts = [];
        foreach ($value as $key => $item) {
            $parts[] = ($isMap ? self::asJson("$key") . ':' : '') . self::asJson($item, $isData);
            if (count($parts) === $take) {
                break;
            }
        }
        return sprintf($isMap ? '{%s}' : '[%s]', implode(',', $parts));
    }

    private static function call(Closure $f, array &$arguments, int $first, bool $curry): mixed
    {
        $about = new ReflectionFunction($f);
        [$required, $left] = [$about->getNumberOfRequiredParameters(), count($arguments) - $first];
        if ($required > $left) {
            throw new JudgeRefusal("the function takes $required arguments, not $left");
        }
        // A function with no parameters may still ask for its arguments.
        $most = $about->isVariadic() ? $left : ($about->getNumberOfParameters() ?: $left);
        $count = min($left, $curry ? max($required, 1) : $most);
        for ($given = []; count($given) < $count;) {
            $given[] = &$arguments[$first++];
        }
        $result = $f(...$given);
        return $count < $left && $result instanceof Closure ? self::call($result, $arguments, $first, $curry) : $result;
    }

    private static function answer(Closure $f, string $request): string
    {
        [$arguments, $forms, $take, $changes, $curry] = json_decode($request, true, 4096, JSON_BIGINT_AS_STRING | JSON_THROW_ON_ERROR);
        $result = self::call($f, $arguments, 0, $curry === 1);
        if ($result instanceof Closure) {
            return '{"curried":true}';
        }
        [$members, $isData] = [[], true];
        if ($result !== null) {
            self::$keepsKeys = is_array($result) && in_array('keys', $forms, true);
            $members[] = '"returned":' . self::asJson($result, $isData, $take);
            $members[] = '"truthy":' . json_encode((bool) $result) . ',"data":' . json_encode($isData);
        }
        if ($changes) {
            $members[] = '"arguments":' . self::asJson($arguments);
        }
        return '{' . implode(',', $members) . '}';
    }

    public static function serve(): void
    {
        [$requests, $replies] = [fopen('php://fd/3', 'r'), fopen('php://fd/4', 'w')];
        $f = self::find((string) getenv('JUDGE_FUNCTION'));
        if (is_string($f)) {
            fwrite($replies, json_encode(['missing' => "the source defines $f"], JSON_INVALID_UTF8_SUBSTITUTE) . "\n");
            return;
        }
        try {
            $f = getenv('JUDGE_DRIVER') === false ? $f : self::driven($f, getenv('JUDGE_DRIVER'));
        } catch (Throwable $error) {
            fwrite($replies, json_encode(['driver' => $error->getMessage()], JSON_INVALID_UTF8_SUBSTITUTE) . "\n");
            return;
        }
        $about = new ReflectionFunction($f);
        $most = $about->isVariadic() ? null : ($about->getNumberOfParameters() ?: null);
        $counts = ['required' => $about->getNumberOfRequiredParameters(), 'most' => $most];
        fwrite($replies, json_encode($counts + ['program' => self::$isProgram]) . "\n");
        while ($request = fgets($requests)) {
            try {
                $reply = self::answer($f, $request);
            } catch (JudgeRefusal $refusal) {
                $reply = json_encode(['refused' => $refusal->getMessage()]);
            } catch (Throwable $error) {
                fwrite(STDERR, $error::class . ": {$error->getMessage()}\n");
                $reply = '{"raised":true}';
            }
            while (ob_get_level() && ob_end_flush());
            fwrite($replies, "$reply\n");
        }
    }
}

// The source runs at the top level, so that its variables are global.
eval(JudgeHarness::code());
JudgeHarness::serve();

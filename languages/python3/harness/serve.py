"""Loads function.py, finds its function, and calls it for each request; see docs/harnesses.md.

This runs on Python 2 and 3 alike. So types are in comments, and modules that are slow to import
are imported only when they are needed.
"""

# ruff: noqa: UP032 (Python 2 has no f-strings)

import _ast
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

# The source may change the built-in names, so this module keeps its own.
BUILT_IN = vars(sys.modules.get("builtins") or sys.modules["__builtin__"])
globals().update({name: BUILT_IN[name] for name in BUILT_IN if name[0] != "_"})

PATH = os.path.join(os.path.dirname(__file__), "function.py")
TEXT = type(b"".decode())
LONG = type(1 << 64)
ESCAPES = {
    code: b"\\u".decode() + format(code, "04x") for code in list(range(32)) + [34, 92]
}
WORDS = {None: "null", True: "true", False: "false"}
FRACTIONS = "JUDGE_FRACTIONS" in os.environ
HIDDEN = "<" + repr(os.urandom(8)) + ">"


class Refusal(TypeError):
    """The function does not take such arguments."""


class JsonSettings:
    """What the scanner of the json module asks for."""

    strict = False
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


def flush():
    # type: () -> None
    for stream in sys.stdout, sys.__stdout__, sys.stderr:
        try:
            stream.flush()  # type: ignore[union-attr]
        except (AttributeError, ValueError, EnvironmentError):  # noqa: UP024 (Python 2 has IOError)
            continue


def native(value):
    # type: (Any) -> Any
    """On Python 2, golfers expect str where the json module gives unicode."""
    if isinstance(value, list):
        return [native(item) for item in value]
    if isinstance(value, dict):
        return {native(key): native(item) for key, item in value.items()}
    return value.encode("utf-8") if isinstance(value, TEXT) else value


def parse(request):
    # type: (bytes) -> Any
    if SCANNER:
        return SCANNER(request.decode("utf-8"), 0)[0]
    value = JSON.loads(request.decode("utf-8"))
    return value if TEXT is str else native(value)


def in_form(value, form):
    # type: (Any, str) -> Any
    """An argument as one of the types that harness.toml offers."""
    if form == "numpy":
        return __import__("numpy").array(value)
    if isinstance(value, dict):
        has_integers = form == "map" and all(key.lstrip("-").isdigit() for key in value)
        return {int(key) if has_integers else key: in_form(item, form) for key, item in value.items()}
    if isinstance(value, list) and form == "iterator":
        return iter(value)
    if isinstance(value, list):
        is_pair = len(value) == 2 and all(isinstance(item, (int, LONG, float)) for item in value)
        if form == "complex" and is_pair:
            return complex(*value)
        if form == "fraction" and is_pair:
            return __import__("fractions").Fraction(*value)
        items = [in_form(item, form) for item in value]
        if form == "set":
            return items if items and isinstance(value[0], list) else set(items)
        return tuple(items) if form == "tuple" else items
    if form == "bytearray" and isinstance(value, TEXT):
        return bytearray(value, "utf-8")
    return value.encode("utf-8") if form == "bytes" and isinstance(value, TEXT) else value


def not_data(value):
    # type: (Any) -> None
    raise TypeError(type(value))


def is_data(value):
    # type: (Any) -> bool
    if isinstance(value, (list, tuple, dict)):
        return all(map(is_data, value.values() if isinstance(value, dict) else value))
    return value is None or isinstance(value, (int, LONG, float, str, TEXT))


def encode(value):
    # type: (Any) -> tuple[str, bool]
    """A value as JSON, and whether it is plain data."""
    try:
        if ENCODER:
            return "".join(ENCODER(value, 0)), True
    except TypeError:
        pass
    return as_json(value), not ENCODER and is_data(value)


def as_json(value):
    # type: (Any) -> str
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return WORDS[value]
    if isinstance(value, (bytes, bytearray)):
        value = value.decode("utf-8", "replace")
    if isinstance(value, TEXT):
        return '"' + value.translate(ESCAPES) + '"'
    if hasattr(value, "__index__") or getattr(value, "denominator", 0) == 1:
        return str(int(value))
    if FRACTIONS and hasattr(value, "denominator"):
        return '"{}/{}"'.format(value.numerator, value.denominator)
    if type(value).__name__ == "Decimal" and value.is_finite():
        return str(value)
    # SymPy has `__float__` for its complex numbers too.
    is_complex = isinstance(value, complex) or getattr(value, "is_extended_real", True) is False
    if hasattr(value, "__float__") and not is_complex:
        return repr(float(value)).replace("inf", "Infinity").replace("nan", "NaN")
    if isinstance(value, dict):
        keys = [key if key[0] == '"' else as_json(key) for key in map(as_json, value)]
        return (
            "{"
            + ",".join(
                key + ":" + as_json(item) for key, item in zip(keys, value.values())
            )
            + "}"
        )
    if isinstance(value, (set, frozenset)) and value:
        return "{" + ",".join([as_json(item) for item in value]) + "}"
    if hasattr(value, "__iter__"):
        return "[" + ",".join([as_json(item) for item in value]) + "]"
    return as_json(str(value))


def load(source, path, scope):
    # type: (bytes | str, str, dict[str, Any]) -> None
    """Runs code, keeping the value of each top-level expression under a hidden name."""
    tree = compile(source, path, "exec", _ast.PyCF_ONLY_AST)  # type: Any
    for index, statement in enumerate(tree.body):
        is_docstring = type(getattr(statement, "value", None)).__name__ in (
            "Constant",
            "Str",
        )
        if type(statement).__name__ == "Expr" and not is_docstring:
            kept = compile("_=0", PATH, "exec", _ast.PyCF_ONLY_AST)  # type: Any
            kept.body[0].targets[0].id = HIDDEN + format(index, "09")
            kept.body[0].value = statement.value
            tree.body[index] = kept.body[0]
        if type(statement).__name__ == "ImportFrom":
            IMPORTED.extend(alias.asname or alias.name for alias in statement.names)
    eval(compile(tree, path, "exec"), scope)


def driven(function, scope, source):
    # type: (Any, dict[str, Any], str) -> Any
    """The driver's function. It sees a copy of the source's names, where `f` is the answer."""
    before = dict(scope, f=function)
    own = {key: value for key, value in before.items() if not key.startswith(HIDDEN)}
    load(source.strip(), "driver", own)
    new = [key for key in own if key.startswith(HIDDEN) or own[key] is not before.get(key)]
    ranks = {key: (key.startswith(HIDDEN), getattr(own[key], "__globals__", None) is own) for key in new}
    for key in sorted(new, key=ranks.__getitem__)[::-1]:
        if callable(own[key]):
            return own[key]
    raise TypeError("it is no function")


def watch_arguments():
    # type: () -> list[str]
    """Gives a list that is empty until the source looks at its command line."""
    looks = []  # type: list[str]

    def watched(name):
        # type: (str) -> Any
        def method(*arguments):
            # type: (*Any) -> Any
            if sys._getframe(1).f_code.co_filename in (PATH, "<string>"):
                looks.append(name)
            return getattr(list, name)(*arguments)

        return method

    names = "__getitem__", "__getslice__", "__iter__", "__len__", "__contains__", "pop"
    sys.argv = type("list", (list,), {name: watched(name) for name in names})(sys.argv)
    return looks


def find(scope, name, ranking):
    # type: (dict[str, Any], str | None, list[str]) -> Any
    """The function to call, if there is one."""
    names = [key for key in scope if callable(scope[key])]
    if name:
        return scope[name] if name in names else None
    inner = {key: getattr(scope[key], "__wrapped__", scope[key]) for key in names}
    own = [key for key in names if key == "f" or getattr(inner[key], "__globals__", None) is scope]
    anonymous = sorted((key in own, key) for key in names if key.startswith(HIDDEN))
    ranked = [key for key in ranking if key in own]
    imported = [key for key in IMPORTED if key in names]
    found = [key for _, key in anonymous[-1:]] + ranked + own[::-1] + imported[::-1]
    return scope[found[0]] if found else None


def arity(function):
    # type: (Any) -> tuple[int, int]
    """How many arguments it requires, and how many it can take."""
    function = getattr(function, "__wrapped__", function)
    code = getattr(function, "__code__", None)
    if code is None:
        return 0, sys.maxsize
    count = code.co_argcount - hasattr(function, "__self__")
    has_star = code.co_flags & 4
    return count - len(function.__defaults__ or ()), sys.maxsize if has_star else count


def call(function, arguments, curry):
    # type: (Any, list[Any], bool) -> Any
    required, most = arity(function)
    count = min(len(arguments), max(required, 1) if curry else most or len(arguments))
    if required <= count <= most:
        result = function(*arguments[:count])
        if count == len(arguments):
            return result
        if callable(result):
            return call(result, arguments[count:], curry)
    if required > count:
        raise Refusal("the function takes {} arguments, not {}".format(required, count))
    raise Refusal("the function takes {} of the {} arguments".format(min(most, count), len(arguments)))


def finish_printing():
    # type: () -> None
    """Waits for what a function prints from a thread or an exit handler, and leaves it reusable."""
    threading = sys.modules.get("threading")
    if threading and threading.active_count() > 1:
        # A pool's own threads last as long as the process, so its work is waited for instead.
        futures = sys.modules.get("concurrent.futures")
        if futures:
            futures.wait([own for own in __import__("gc").get_objects() if type(own) is futures.Future])
        for thread in threading.enumerate():
            home = getattr(getattr(thread, "_target", None) or thread, "__module__", "") or ""
            if not (thread.daemon or thread is threading.current_thread() or home.startswith("concurrent.")):
                thread.join()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()


def answer(function, request):
    # type: (Any, bytes) -> str
    arguments, forms, take, changes, curry, deep = parse(request)
    if deep:
        sys.setrecursionlimit(10**7)
    for place, names in enumerate(forms):
        for form in names.split():
            arguments[place] = in_form(arguments[place], form)
    result = call(function, arguments, curry)
    if callable(result) and not hasattr(result, "is_number"):
        return '{"curried":true}'
    members = []
    if result is None:
        finish_printing()
    else:
        if take and not isinstance(result, (TEXT, bytes)):
            result = [item for _, item in zip(range(take), result)]
        truthy = result.any() if hasattr(result, "tolist") and hasattr(result, "any") else result
        json, data = encode(result)
        members = ['"returned":' + json, '"truthy":' + WORDS[bool(truthy)], '"data":' + WORDS[data]]
    if changes:
        # An argument may have become a list that holds itself, which spoils no other result.
        try:
            members.append('"arguments":' + encode(arguments)[0])
        except RuntimeError:
            members.append('"arguments":[]')
    return "{" + ",".join(members) + "}"


def show_error(kind, error, trace):
    # type: (Any, Any, Any) -> None
    while trace and trace.tb_frame.f_code.co_filename in ("serve.py", __file__):
        trace = trace.tb_next
    sys.__excepthook__(
        kind, error.with_traceback(trace) if TEXT is str else error, trace
    )


def show_error_briefly(kind, error, trace):
    # type: (Any, Any, Any) -> None
    """A traceback takes longer than a hundred calls, and most guesses at a format raise."""
    place = ""
    while trace:
        if trace.tb_frame.f_code.co_filename == PATH:
            place = '  File "function.py", line {}\n'.format(trace.tb_lineno)
        trace = trace.tb_next
    try:
        message = str(error)
    except Exception:  # noqa: BLE001 (the error's class may be the source's own)
        message = ""
    flush()
    write(2, "{}{}: {}\n".format(place, kind.__name__, message[:2000]))


def write(descriptor, text):
    # type: (int, Any) -> None
    rest = text.encode("utf-8", "backslashreplace") if isinstance(text, TEXT) else text
    while rest:
        rest = rest[WRITE(descriptor, rest) :]


def send(line):
    # type: (str) -> None
    flush()
    write(4, line + "\n")


def main():
    # type: () -> None
    sys.excepthook = show_error
    requests = os.fdopen(3, "rb")
    name, ranking, driver = map(os.environ.get, ["JUDGE_FUNCTION", "JUDGE_RANKING", "JUDGE_DRIVER"])
    looks = watch_arguments() if name is None else []
    # A declared function is not __main__, so that a test behind the usual guard stays out of the way.
    home = "__main__" if name is None else "function"
    module = sys.modules[home] = type(sys)(home)
    module.__file__ = PATH
    with open(PATH, "rb") as file:
        source = file.read()
    load(source, PATH, vars(module))
    function = find(vars(module), name, str(ranking).split())
    if function is None:
        why = "the source defines no function" + (" named " + name if name else "")
        return send('{"missing":' + as_json(why) + "}")
    try:
        function = driven(function, vars(module), driver) if driver else function
    except (Exception, SystemExit) as error:  # noqa: BLE001 (any fault is the driver's)
        return send('{"driver":' + as_json(str(error) or repr(error)) + "}")
    required, most = arity(function)
    counts = '"required":{},"most":{}'.format(required, "null" if most == sys.maxsize else most)
    send("{" + counts + ',"program":' + as_json(bool(looks)) + "}")
    errors = 0
    for request in iter(requests.readline, b""):
        try:
            reply = answer(function, request)
        except Refusal as refusal:
            reply = '{"refused":' + as_json(str(refusal)) + "}"
        except Exception:  # noqa: BLE001 (whatever the function raises is its result)
            errors += 1
            (show_error if errors <= 3 else show_error_briefly)(*sys.exc_info())
            reply = '{"raised":true}'
        send(reply)


IMPORTED = []  # type: list[str]
WRITE = os.write
SCANNER = ENCODER = JSON = None  # type: Any
if TEXT is str and sys.implementation.name == "cpython":
    # Importing json takes as long as starting Python, and its fast parts need none of that.
    _json = __import__("_json")
    SCANNER = _json.make_scanner(JsonSettings)
    ENCODER = _json.make_encoder(None, not_data, _json.encode_basestring, None, ":", ",", False, False, True)
else:
    JSON = __import__("json")
getattr(sys, "set_int_max_str_digits", int)(0)
main()

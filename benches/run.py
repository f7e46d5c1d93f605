#!/usr/bin/env python3
"""Measures the judge against baselines: `benches/run.py [NAME...]`, from anywhere.

Each figure is a ratio within one run. Exits 1 if a target is missed. The Python baselines are
installed under target/ on first use. docs/performance.md has the method and the results.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, product
from pathlib import Path
from statistics import geometric_mean, median

PROJECT = Path(__file__).resolve().parent.parent
BASELINES = PROJECT / "benches/baselines"
JUDGE = PROJECT / "target/release/judge"
EXAMPLES = JUDGE.parent / "examples"
VENV = PROJECT / "target/bench-venv"
ECHO = "#include <unistd.h>\nint main() { char b[64]; return write(1, b, read(0, b, 64)) < 0; }"
CASE = "[[case]]\nname = 'c{0}'\ninput = '{0}'\noutput = '{0}'\n"
TRIPLERS = {
    "py": "lambda n:3*n",
    "js": "n=>3*n",
    "rb": "->n{3*n}",
    "r": "\\(n)3*n",
    "jl": "n->3n",
    "java": "n->3*n",
    "hs": "(*3)",
}

Command = Sequence[object]


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    peak_mib: float
    out: str
    err: str


@dataclass
class Figure:
    what: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    def is_met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def __str__(self) -> str:
        bounds = [("at least", self.at_least), ("at most", self.at_most)]
        target = "".join(f" (target: {word} {bound:g})" for word, bound in bounds if bound)
        return f"{self.value:9.2f}  {self.what}{target}{'' if self.is_met() else '  MISSED'}"


def run(*command: object, status: int = 0) -> Run:
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        began = time.perf_counter()
        child = subprocess.Popen([str(word) for word in command], stdout=out, stderr=err)
        _, ending, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        out.seek(0)
        err.seek(0)
        done = Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, out.read(), err.read())
    if os.waitstatus_to_exitcode(ending) != status:
        sys.exit(f"{command[:4]} failed:\n{done.out[-1000:]}{done.err[-1000:]}")
    return done


def race(*commands: Command, rounds: int = 7) -> list[float]:
    """The median seconds of each. They take turns, so that a noisy moment slows them all."""
    laps = [[run(*command).seconds for command in commands] for _ in range(rounds)]
    return [median(times) for times in zip(*laps, strict=True)]


def write(name: str, text: str) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def python_tool(name: str) -> Path:
    if not (VENV / "bin/hypothesis").exists():
        run(sys.executable, "-m", "venv", VENV)
        run(VENV / "bin/pip", "install", "python-sat", "online-judge-tools", "setuptools", "hypothesis")
    return VENV / "bin" / name


def echo_run(cases: int, jobs: int, source: str = ECHO) -> Command:
    """The command that judges an echo program on so many cases, in the sandbox."""
    with open(write(f"challenges/{cases}/challenge.toml", ""), "w") as file:
        file.writelines(CASE.format(i) for i in range(cases))
    return [JUDGE, "run", write("echo.c", source), "-c", cases, "-j", jobs, "--sandbox", "require"]


def oj_run(cases: int) -> Command:
    # A fresh answer in its cache keeps its update check off the network.
    fresh = {"time": int(time.time()), "version": "0"}
    packages = dict.fromkeys(["online-judge-tools", "online-judge-api-client"], fresh)
    write("cache/online-judge-tools/pypi.json", json.dumps(packages))
    for i, ending in product(range(cases), ["in", "out"]):
        write(f"oj{cases}/{i}.{ending}", f"{i}\n")
    cache = f"XDG_CACHE_HOME={Path('cache').resolve()}"
    return ["env", cache, python_tool("oj"), "test", "-c", "./echo", "-d", f"oj{cases}"]


def overhead() -> Iterator[Figure]:
    count = 500
    run("cc", "-o", "echo", write("echo.c", ECHO))
    loop = [EXAMPLES / "spawn_loop", "./echo", count]
    commands = [loop, echo_run(count + 1, 1), echo_run(1, 1), oj_run(count + 1), oj_run(1)]
    bare, many, one, oj_many, oj_one = race(*commands)
    yield Figure("milliseconds for a bare spawn", 1000 * bare / count)
    yield Figure("bare spawns for a sandboxed case", (many - one) / bare, at_most=1.5)
    yield Figure("bare spawns for a case of `oj test`", (oj_many - oj_one) / bare)


def start() -> Iterator[Figure]:
    for challenge, answer in [("boggle", "spare.pl"), ("desert", "dies-thrice.pl"), ("hitori", "regex.pl")]:
        source = PROJECT / "submissions" / challenge / answer
        first = json.loads(run(JUDGE, "run", source, "--quick", "--format", "json").out)
        case = first["submissions"][0]["cases"][0]["name"]
        [seconds] = race([JUDGE, "run", source, "--case", case])
        yield Figure(f"milliseconds to judge the first case of {challenge}", 1000 * seconds)


def jobs() -> Iterator[Figure]:
    busy = ECHO.replace("char b", "for (volatile int i = 0; i < 5000000;) i++; char b")
    for kind, cases, source in [("busy", 200, busy), ("empty", 4000, ECHO)]:
        one, two, start = race(*(echo_run(n, j, source) for n, j in [(cases, 1), (cases, 2), (1, 1)]))
        speed_up = (one - start) / (two - start)
        yield Figure(f"times as fast with two jobs, {kind} program", speed_up, at_least=1.8)


def bare_python(*more: Path) -> Command:
    """What to put before a command so that its Python has no packages, some of which slow its start."""
    run(sys.executable, "-m", "venv", "--without-pip", "bare")
    folders = [Path("bare/bin").resolve(), os.environ["PATH"], *more]
    return ["env", f"PATH={':'.join(map(str, folders))}"]


def grid_contest(tasks: int) -> None:
    """Tasks of 265 grids each, as in Google Code Golf, with a function for each."""
    chance = random.Random(1)
    write("judge.toml", "[defaults]\nfunction = 'p'\n")
    for task in range(tasks):
        grids = [[chance.choices(range(10), k=15) for _ in range(15)] for _ in range(265)]
        cases = [{"input": grid, "output": grid[::-1]} for grid in grids]
        write(f"challenges/task{task}.json", json.dumps(cases))
        write(f"submissions/task{task}/a.py", "p=lambda g:g[::-1]")


def functions() -> Iterator[Figure]:
    env = bare_python()
    grid_contest(10)
    ours = [*env, JUDGE, "run", "-j", 1, "--sandbox", "require"]
    loop, judge = race([*env, "python3", BASELINES / "plain_loop.py"], ours)
    yield Figure("times a plain Python loop, for 2,650 sandboxed calls", judge / loop, at_most=1.2)
    grid_contest(400)
    whole = run(*env, JUDGE, "run", "--report", "json=report.json")
    yield Figure(f"MiB for 400 tasks of 265 grids, in {whole.seconds:.0f} s", whole.peak_mib, at_most=200)


def calls() -> Iterator[Figure]:
    for count in [1000, 4]:
        write(f"{count}/cases.txt", "".join(f"{n} -> {3 * n}\n" for n in range(count)))
    env = bare_python()
    for ending, source in TRIPLERS.items():
        command = [*env, JUDGE, "run", write(f"code/a.{ending}", source), "-j", 1, "--sandbox", "require"]
        many, few = race([*command, "-c", "./1000"], [*command, "-c", "./4"], rounds=3)
        yield Figure(f"times as long for 1,000 calls as for 4, in a.{ending}", many / few, at_most=3)


def detection() -> Iterator[Figure]:
    env = bare_python()
    write("cases.txt", "".join(f'[{n}, 5, 1], {n + 2}, "x{n}y" -> {900 + n * n}\n' for n in range(8)))
    [start] = race([*env, "python3", "-c", ""], rounds=21)
    wrong = [("function", "lambda a,n,s:max(a)+n", 6), ("program", "print(len(open(0).read()))", 25)]
    for kind, source, bound in wrong:
        command = [*env, JUDGE, "run", write("a.py", source), "-j", 1]
        seconds = median(run(*command, status=1).seconds for _ in range(7))
        yield Figure(f"starts of Python to learn that a {kind} fits nothing", seconds / start, at_most=bound)


def verdict() -> Iterator[Figure]:
    data = Path(os.environ.get("XDG_DATA_HOME", Path.home() / ".local/share"))
    env = bare_python(*data.glob("golf-judge/languages/julia/bin"))
    lists = [[(7 * i + n) % 23 for i in range(2 * n)] for n in range(2, 8)]
    write("cases.txt", "".join(f"{a}, {n} -> {sum(x > n for x in a)}\n" for n, a in enumerate(lists, 3)))
    right, wrong = {}, {}
    for ending, language in tomllib.loads((PROJECT / "benches/verdict.toml").read_text()).items():
        write(f"own.{ending}", language["test"].replace("ANSWER", language["answer"].replace("SLIP", "")))
        laps = []
        # Each save differs from the last, so that no build of the answer itself is reused.
        for save in range(1, 4):
            lap = [run(*env, "sh", "-c", language["command"]).seconds]
            for status, slip in enumerate([f"+{save}-{save}", f"+{save}"]):
                source = write(f"a.{ending}", language["answer"].replace("SLIP", slip))
                lap.append(run(*env, JUDGE, "run", source, status=status).seconds)
            laps.append(lap)
        own, passing, failing = map(median, zip(*laps, strict=True))
        right[ending], wrong[ending] = passing / own, failing / own
    for kind, ratios, bound in [("right", right, 1.5), ("wrong", wrong, 2.5)]:
        each = ", ".join(f"{ending} {ratio:.1f}" for ending, ratio in ratios.items())
        mean = geometric_mean(ratios.values())
        yield Figure(f"times the golfer's own test, for a {kind} function: {each}", mean, at_most=bound)
    yield Figure("times, for a wrong one in the slowest language", max(wrong.values()), at_most=6)


def fuzz() -> Iterator[Figure]:
    count, golfed, ungolfed = 2000, "lambda a:len({*a})", "lambda a:len(dict.fromkeys(a))"
    write("cases.txt", "[40] -> 1\n[3, 99, 3] -> 2\n[0, 5, 17, 5, 62, 8, 0, 1, 23] -> 7\n")
    ours = [*bare_python(), JUDGE, "run", write("a.py", golfed), "--against", write("long.py", ungolfed)]
    baseline = [python_tool("python"), BASELINES / "hypothesis_fuzz.py", count, golfed, ungolfed]
    hypothesis, judge = race(baseline, [*ours, "--fuzz", count, "--seed", 1], rounds=3)
    yield Figure(f"times as fast as Hypothesis, on {count:,} inputs", hypothesis / judge, at_least=5)


def against_ten(small: Command, large: Command) -> tuple[float, Run]:
    """A large run's time over that of ten small ones, half before it and half after, and the run."""
    runs = [run(*command) for command in [*[small] * 5, large, *[small] * 5]]
    whole = runs.pop(5)
    return whole.seconds / sum(part.seconds for part in runs), whole


def scale() -> Iterator[Figure]:
    small, large = ([*echo_run(n, 2), "--report", "json=report.json"] for n in [10_000, 100_000])
    growth, whole = against_ten(small, large)
    yield Figure("times the time per case at 100,000 cases as at 10,000", growth, at_most=1.1)
    yield Figure("MiB at 100,000 cases", whole.peak_mib, at_most=200)


def contest() -> Iterator[Figure]:
    def of_size(count: int) -> Command:
        write(f"challenges/{count}/cases.txt", "".join(f"{i} -> {i}\n" for i in range(5)))
        for i in range(count):
            write(f"submissions/{count}/a{i}.pl", f"print<>#{i}")
        reports = [f"--report={kind}=out.{kind}" for kind in ["json", "junit", "markdown", "html"]]
        return [JUDGE, "run", f"submissions/{count}", *reports]

    small, large = of_size(200), of_size(2000)
    laps = [against_ten(small, large) for _ in range(3)]
    growth = 10 * median(ratio for ratio, _ in laps)
    yield Figure("times as long for 2,000 submissions as for 200", growth, at_most=11)
    yield Figure("MiB for 2,000 submissions", max(whole.peak_mib for _, whole in laps))


def diff() -> Iterator[Figure]:
    for name, step in [("expected", 1), ("actual", 7919)]:
        with open(name, "w") as file:
            file.writelines(f"{i * step % 3_900_007}\n" for i in range(3_900_000))
        with open(f"{name}.json", "w") as file:
            file.writelines(f"{',' if i else '['}{i}" for i in range(3_900_000))
            file.write(f",{step}]")
    for kind in ["lines", "tokens", "unordered-lines", "json"]:
        files = "expected.json actual.json" if kind == "json" else "expected actual"
        done = run("sh", "-c", f'"$0" diff {files} --checker {kind}; [ $? = 1 ]', JUDGE)
        yield Figure(f"seconds to diff 30 MB as {kind}, in {done.peak_mib:.0f} MiB", done.seconds)


def deaths(outings: int) -> Iterator[str]:
    """Distinct routes that step out from S and back, topping up to 3, 4 or 5, and then run dry."""
    for loads in product([3, 4, 5], repeat=outings):
        top_ups = [load - before + 2 for before, load in pairwise((5, *loads))]
        yield "".join(f"R+0\nL+{units}\n" for units in top_ups) + f"R+0\nL-{loads[-1] - 2}\n"


def desert() -> Iterator[Figure]:
    rest = ".........\n.........\n........E\n"
    given = write("map", "S........\n" + rest)
    win = run(JUDGE, "solve", "desert", given).out
    for count, outings, limit in [(1_000_000, 13, 96), (10_000_000, 15, 960)]:
        with open("transcript", "w") as file:
            file.writelines(f"{turns}S#.......\n{rest}" for turns in islice(deaths(outings), count))
            file.write(win)
        check = [JUDGE, "check", "desert", given, "transcript"]
        words, ours = race(["env", "LC_ALL=C", "wc", "-w", "transcript"], check, rounds=5)
        yield Figure(f"times `wc -w`, for {count:,} deaths", ours / words, at_most=2)
        yield Figure(f"MiB for {count:,} deaths", run(*check).peak_mib, at_most=limit)


def against_sat(sizes: range, each: int) -> Figure:
    """In CPU time. Neither side's start-up counts, but the judge's reading and printing do."""
    files = [
        write(f"{n}-{seed}", run(JUDGE, "gen", "hitori", "--size", n, "--seed", seed).out)
        for n, seed in product(sizes, range(each))
    ]
    baseline = [python_tool("python"), BASELINES / "sat_hitori.py", *files]
    command = [JUDGE, "solve", "hitori", *files]
    laps = [run(*baseline) for _ in range(7)]
    if laps[0].out.split() != run(*command).out.split():
        sys.exit("the two Hitori solvers disagree")
    ours = median(run(*command).cpu_seconds - run(JUDGE, "--version").cpu_seconds for _ in range(41))
    ratio = median(float(sat.err) for sat in laps) / ours
    what = f"times as fast as SAT, on {len(files)} puzzles of sizes {sizes[0]} to {sizes[-1]}"
    return Figure(what, ratio, at_least=20)


def hitori() -> Iterator[Figure]:
    yield against_sat(range(4, 26), 7)
    yield against_sat(range(4, 9), 40)

    tatham = shutil.which("sgt-singles", path=f"{os.environ['PATH']}:/usr/games")
    if not tatham:
        print("           the generator was not measured: install sgt-puzzles")
        return
    count = 300
    theirs, ours = race([tatham, "--generate", count, "9x9de"], [EXAMPLES / "make_hitori", count, 9])
    yield Figure(f"times as fast as Tatham's generator, on {count} puzzles", theirs / ours, at_least=1)


def boggle() -> Iterator[Figure]:
    def solve(word: str) -> tuple[float, int]:
        command = [JUDGE, "solve", "boggle", write("word", word)]
        return race(command, rounds=3)[0], len("".join(run(*command).out.split()))

    digits = "31415926535897932384626433832795028841971693993751"
    words = ["supercalifragilisticexpialidocious", "pneumonoultramicroscopicsilicovolcanoconiosis"]
    sat = ours = 0.0
    for word in [*words, digits[:40]]:
        baseline = run(python_tool("python"), BASELINES / "sat_boggle.py", word)
        seconds, cubes = solve(word)
        if cubes != int(baseline.out):
            sys.exit(f"the two Boggle solvers disagree on {word}")
        sat, ours = sat + baseline.seconds, ours + seconds
    yield Figure("times as fast as SAT, on three words", sat / ours, at_least=100)
    for word in ["Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch", digits]:
        seconds, cubes = solve(word)
        yield Figure(f"seconds to prove {cubes} cubes for {word[:12]}…", seconds)


def main() -> None:
    known = [overhead, start, jobs, functions, calls, detection, verdict, fuzz]
    known += [scale, contest, diff, desert, hitori, boggle]
    benchmarks = {benchmark.__name__: benchmark for benchmark in known}
    if not set(sys.argv[1:]) <= set(benchmarks):
        sys.exit(f"the benchmarks are: {', '.join(benchmarks)}")
    build = ["cargo", "build", "-q", "--release", "--bins", "--examples"]
    subprocess.run(build, cwd=PROJECT, check=True)
    all_met = True
    for name in sys.argv[1:] or benchmarks:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            for figure in benchmarks[name]():
                print(figure, flush=True)
                all_met &= figure.is_met()
    sys.exit(not all_met)


if __name__ == "__main__":
    main()

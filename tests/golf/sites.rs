//! The links of `judge post`, run by the commands that the sites use.

use std::process::Command;

use golf_judge::permalink::Answer;

use crate::common::{Done, Folder, finish};

/// `cases` is a `cases.txt`, which may follow a `challenge.toml` and a line `---`.
fn post(name: &str, source: impl AsRef<[u8]>, sidecar: &str, cases: &str) -> (Folder, Done) {
    let folder = Folder::new();
    let (settings, pasted) = cases.split_once("---\n").unwrap_or(("", cases));
    folder.write("challenge.toml", settings);
    if !pasted.is_empty() {
        folder.write("cases.txt", pasted);
    }
    folder.write(name, source);
    folder.write(&format!("{name}.toml"), sidecar);
    let done = folder.judge(&["post", name]);
    assert_eq!(done.code, 0, "{done:?}");
    (folder, done)
}

/// What a post's link prints under a site's command, in which `%1` is the options and `%2` the arguments.
fn follow(command: &str, name: &str, source: &str, sidecar: &str, cases: &str) -> String {
    let (folder, done) = post(name, source, sidecar, cases);
    let link = Answer::from_link(&done.out).unwrap_or_else(|_| panic!("{source}: {done:?}"));
    assert_eq!(link.code, source.as_bytes());
    let parts = [&link.header, source, &link.footer];
    let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
    folder.write("code", parts.join("\n"));
    let quoted = |words: &[String]| shlex::try_join(words.iter().map(String::as_str)).unwrap();
    let command =
        (command.replace("%1", &quoted(&link.flags))).replace("%2", &quoted(&link.arguments));
    let mut shell = Command::new("bash");
    shell.args(["-c", &command]).current_dir(folder.path());
    let ran = finish(&mut shell, link.input.as_bytes());
    assert_eq!(ran.code, 0, "{link:?} {ran:?}");
    ran.out.trim().to_owned()
}

const PYTHON: &str = "python3 %1 code %2";
const GCC: &str = "cp code c.c; gcc -Wl,--no-as-needed %1 c.c && { ./a.out %2; true; }";
const NODE: &str = "ulimit -s 65000; node %1 code %2";
const RUBY: &str = "ruby %1 code %2";
const SWIPL: &str = "swipl -q -f %1 %2 ./code";
const VYXAL: &str = "vyxal code %1 %2";

const SUBTRACT: &str = "9, 2 -> 7\n5, 1 -> 4\n8, 8 -> 0\n";
const SORT: &str = "[3,1,2] -> [1,2,3]\n[5,4] -> [4,5]\n";
const SQUARES: &str = "sequence = true\ntime_limit = 1\n---\n1, 4, 9, 16, 25\n";

#[test]
fn a_program_gets_its_input_as_the_judge_found_that_it_wants_it() {
    for source in [
        "print(int(input())-int(input()))",
        "import sys;print(int(sys.argv[2])-int(sys.argv[1]))",
    ] {
        assert_eq!(follow(PYTHON, "a.py", source, "", SUBTRACT), "7");
    }
}

#[test]
fn the_judges_own_options_go_in_the_link_and_not_into_its_import() {
    let source = r#"main(n){scanf("%d",&n);printf("%.f",sqrt(n));}"#;
    assert_eq!(follow(GCC, "a.c", source, "", "49 -> 7\n"), "7");

    let (folder, done) = post("a.c", source, "flags = ['-O1']", "49 -> 7\n");
    folder.pipe(&["import", "-", "-o", "b.c"], done.out);
    assert!(folder.read("b.c.toml").contains("flags = [\"-O1\"]\n"));
}

#[test]
fn a_python_function_gets_a_driver() {
    for (source, cases, shown) in [
        ("lambda a,b:a-b", SUBTRACT, "7"),
        ("lambda b:lambda a:a-b", SUBTRACT, "7"),
        ("def g(a,b):print(a-b)", SUBTRACT, "7"),
        (
            "import operator\nlambda a,b:operator.sub(a,b)",
            SUBTRACT,
            "7",
        ),
        ("list.sort", SORT, "[1, 2, 3]"),
        ("lambda l:map(int,sorted(l))", SORT, "[1, 2, 3]"),
        ("lambda s:s+'!'", "\"{call}\" -> \"{call}!\"\n", "{call}!"),
        ("def f(n=0):\n while 1:n+=1;yield n*n", SQUARES, "[1]"),
    ] {
        assert_eq!(follow(PYTHON, "a.py", source, "", cases), shown, "{source}");
    }
}

#[test]
fn where_no_link_would_work_the_post_has_none_and_the_reason_is_given() {
    let by_error = "allow = ['error']\n---\n2 -> True\n0 -> False\n4 -> True\n";
    for (name, source, cases, reason) in [
        ("a.pl", &b"print ord'\xe9'"[..], "-> 233\n", "only text"),
        ("a.py", b"lambda n:0*(1/n)", by_error, "no result"),
        (
            "a.py",
            b"class A(int):__str__=lambda s:'x'\nlambda a,b:A(a-b)",
            SUBTRACT,
            "no small driver",
        ),
    ] {
        let (_, done) = post(name, source, "", cases);
        assert!(!done.out.contains("https:"), "{done:?}");
        assert!(
            done.err.contains("no link: ") && done.err.contains(reason),
            "{done:?}"
        );
    }
}

#[test]
fn japt_takes_its_flags_from_the_input() {
    let folder = Folder::new();
    let interpreter = "[languages.japt]\nrun = ['sh', '-c', 'echo 3', '{flags}']";
    folder.write("judge.toml", interpreter);
    folder.write("cases.txt", "[1,2] -> 3\n");
    folder.write("a.japt", b"\xae");
    folder.write("a.japt.toml", "flags = ['-x']");
    let link = Answer::from_link(&folder.judge(&["post", "a.japt"]).out).unwrap();
    assert_eq!((&*link.input, &*link.code), ("[1,2]\n-x", "®".as_bytes()));
    assert!(link.flags.is_empty() && link.arguments.is_empty());
}

#[test]
#[ignore = "needs the languages of .ci/languages"]
fn programs_run_under_the_sites_commands() {
    let given = |case: &str| format!("[[case]]\n{case}\noutput = '7'\n---\n");
    let (none, two) = (given(""), given("args = ['3', '4']"));
    let (line, word) = (given("input = \"7\\n8\\n\""), given("args = ['-abcdef']"));
    let one = given("input = '7'");
    for (command, name, source, sidecar, cases) in [
        (
            NODE,
            "a.js",
            "console.log((f=n=>n?f(n-1):7)(3e4))",
            "",
            &none,
        ),
        (
            "jq %1 -f code %2",
            "a.jq",
            "$ARGS.positional[0]|length",
            "flags = ['-n']",
            &word,
        ),
        (VYXAL, "a.vy", "+", "", &two),
        (VYXAL, "a.vy", "93-w", "flags = ['H', 'S']", &none),
        (
            "php -n -d short_open_tag=0 %1 code %2",
            "a.php",
            "<?=$x+7;",
            "",
            &none,
        ),
        ("Rscript %1 code %2", "a.r", "cat(scan()[1])", "", &line),
        ("gp -q %1 code %2", "a.gp", "print(input())", "", &one),
        ("bc %1 code %2", "a.bc", "read()\n", "", &line),
        (SWIPL, "a.pro", "main:-get(C),put(C).", "", &line),
        (
            SWIPL,
            "a.pro",
            ":-initialization(main).\nmain:-write(7).",
            "",
            &line,
        ),
    ] {
        assert_eq!(
            follow(command, name, source, sidecar, cases),
            "7",
            "{source}"
        );
    }
}

#[test]
#[ignore = "needs the languages of .ci/languages"]
fn functions_run_under_the_sites_commands() {
    for (command, name, source, cases, shown) in [
        (
            "python2 %1 code %2",
            "a.py2",
            "lambda a,b:a-b#é",
            SUBTRACT,
            "7",
        ),
        (NODE, "a.js", "a=>b=>a-b", SUBTRACT, "7"),
        (NODE, "a.js", "(a,b)=>a-b+0n", SUBTRACT, "7n"),
        (NODE, "a.js", "l=>{l.sort()}", SORT, "[ 1, 2, 3 ]"),
        (
            NODE,
            "a.js",
            "function*g(n=0){for(;;)yield++n*n}",
            SQUARES,
            "1",
        ),
        (RUBY, "a.rb", "->a,b{a-b}", SUBTRACT, "7"),
        (
            RUBY,
            "a.rb",
            "def g(s)=s+?!",
            "\"#{1}\" -> \"#{1}!\"\n",
            "\"\\#{1}!\"",
        ),
    ] {
        assert_eq!(follow(command, name, source, "", cases), shown, "{source}");
    }
}

#[test]
#[ignore = "needs the languages of .ci/languages"]
fn each_other_language_with_a_driver_calls_its_function() {
    let built =
        |name: &str, tool: &str| format!("cp code {name}; {tool} %1 {name} -o exe >&2; ./exe");
    let (cpp, haskell, rust) = (
        built("c.cc", "g++"),
        built("c.hs", "ghc"),
        built("c.rs", "rustc"),
    );
    for (command, name, source, shown) in [
        ("perl %1 code", "a.pl", "sub{$_[0]-pop}", "7"),
        ("php %1 code", "a.php", "fn($a,$b)=>$a-$b;", "7"),
        (
            "lua %1 -- code",
            "a.lua",
            "function(a,b)return a-b end",
            "7",
        ),
        ("gp -q %1 code", "a.gp", "(a,b)->a-b", "7"),
        ("Rscript %1 code", "a.r", r"\(a,b)a-b", "[1] 7"),
        ("raku %1 code", "a.raku", "*-*", "7"),
        ("octave-cli -W -q code", "a.m", "@(a,b)a-b", "7"),
        (GCC, "a.c", "g(a,b){return a-b;}", "7"),
        (&cpp, "a.cpp", "[](int a,int b){return a-b;}", "7"),
        (&haskell, "a.hs", "a#b=a-b", "7"),
        (&rust, "a.rs", "|a,b|a-b", "7"),
        (
            "cp code c.go; go run %1 c.go",
            "a.go",
            "func(a,b int)int{return a-b}",
            "7",
        ),
    ] {
        assert_eq!(
            follow(command, name, source, "function = true", SUBTRACT),
            shown,
            "{source}"
        );
    }
}

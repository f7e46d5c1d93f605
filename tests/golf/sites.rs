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
const DIFFERENCES: &str = "7\n4\n0";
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
        ("lambda a,b:a-b", SUBTRACT, DIFFERENCES),
        ("lambda b:lambda a:a-b", SUBTRACT, DIFFERENCES),
        ("def g(a,b):print(a-b)", SUBTRACT, DIFFERENCES),
        (
            "import operator\nlambda a,b:operator.sub(a,b)",
            SUBTRACT,
            DIFFERENCES,
        ),
        ("list.sort", SORT, "[1, 2, 3]\n[4, 5]"),
        ("lambda l:map(int,sorted(l))", SORT, "[1, 2, 3]\n[4, 5]"),
        ("lambda s:s+'!'", "\"{call}\" -> \"{call}!\"\n", "{call}!"),
        (
            "def f(n=0):\n while 1:n+=1;yield n*n",
            SQUARES,
            "[1, 4, 9, 16, 25]",
        ),
    ] {
        assert_eq!(follow(PYTHON, "a.py", source, "", cases), shown, "{source}");
    }
}

#[test]
fn a_footer_has_the_public_cases_that_fit() {
    let long = "1,".repeat(3000);
    let cases = format!("[1] -> 1\n[{long}1] -> 3001\n[] -> 0\n");
    assert_eq!(follow(PYTHON, "a.py", "len", "", &cases), "1\n0");
}

#[test]
fn a_footer_calls_the_golfers_own_driver() {
    let sidecar = "driver = 'lambda s:f(*map(int,s.split(\"x\")))'";
    for source in ["lambda a,b:a*b", "def g(a,b):return a*b"] {
        assert_eq!(
            follow(PYTHON, "a.py", source, sidecar, "2x3 -> 6\n4x5 -> 20\n"),
            "6\n20"
        );
    }
}

#[test]
fn a_post_says_how_the_answer_takes_input_and_gives_output() {
    let swap = "allow = ['swap']\n---\nTruthy\n1\n3\nFalsy\n2\n4\n";
    for (source, cases, sentence) in [
        (
            "lambda a,b:a-b",
            SUBTRACT,
            "A function that takes the input as arguments, and returns the result.",
        ),
        (
            "print(7)",
            "-> 7\n",
            "A full program that takes no input, and prints the result.",
        ),
        (
            "print(-int(input()))",
            "1 -> -1\n",
            "A full program that reads standard input, and prints the result.",
        ),
        ("lambda n:n%2<1", swap, "returns a truthy value for false."),
        (
            "lambda n:'*<'[n%2]",
            swap,
            "answers `<` for true and `*` for false.",
        ),
    ] {
        let (_, done) = post("a.py", source, "", cases);
        assert!(done.out.contains(&format!("{sentence}\n")), "{done:?}");
    }
}

#[test]
fn a_post_takes_the_flags_of_run_and_strikes_through_the_earlier_counts() {
    let folder = Folder::new();
    folder.write("cases.txt", "3 -> 6\n5 -> 10\n");
    folder.write("a.pl", "$_*=2");
    for (name, source) in [
        ("a.8.pl", "$_+=$_"),
        ("a.9-2.pl", "$_=$_*2"),
        ("a.9.pl", "$_=2*$_"),
        ("a.7.pl", "$_*=2"),
        ("a.9.py", "not this one"),
        ("ab.9.pl", "nor this one"),
    ] {
        folder.write(&format!(".best/{name}"), source);
    }
    let done = folder.judge(&["post", "a.pl", "--flags=-p", "--tolerance", "0", "--save"]);
    assert!(
        done.out
            .starts_with("# Perl -p, <s>7</s> <s>6</s> 5 bytes\n"),
        "{done:?}"
    );
    assert_eq!(folder.judge(&["post", "a.pl"]).out, done.out);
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
            DIFFERENCES,
        ),
        (NODE, "a.js", "a=>b=>a-b", SUBTRACT, DIFFERENCES),
        (NODE, "a.js", "(a,b)=>a-b+0n", SUBTRACT, "7n\n4n\n0n"),
        (NODE, "a.js", "l=>{l.sort()}", SORT, "[ 1, 2, 3 ]\n[ 4, 5 ]"),
        (
            NODE,
            "a.js",
            "function*g(n=0){for(;;)yield++n*n}",
            SQUARES,
            "1\n4\n9\n16\n25",
        ),
        (RUBY, "a.rb", "->a,b{a-b}", SUBTRACT, DIFFERENCES),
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
        ("perl %1 code", "a.pl", "sub{$_[0]-pop}", DIFFERENCES),
        ("php %1 code", "a.php", "fn($a,$b)=>$a-$b;", DIFFERENCES),
        (
            "lua %1 -- code",
            "a.lua",
            "function(a,b)return a-b end",
            DIFFERENCES,
        ),
        ("gp -q %1 code", "a.gp", "(a,b)->a-b", DIFFERENCES),
        (
            "Rscript %1 code",
            "a.r",
            r"\(a,b)a-b",
            "[1] 7\n[1] 4\n[1] 0",
        ),
        ("raku %1 code", "a.raku", "*-*", DIFFERENCES),
        ("octave-cli -W -q code", "a.m", "@(a,b)a-b", DIFFERENCES),
        (GCC, "a.c", "g(a,b){return a-b;}", DIFFERENCES),
        (&cpp, "a.cpp", "[](int a,int b){return a-b;}", DIFFERENCES),
        (&haskell, "a.hs", "a#b=a-b", DIFFERENCES),
        (&rust, "a.rs", "|a,b|a-b", DIFFERENCES),
        (
            "cp code c.go; go run %1 c.go",
            "a.go",
            "func(a,b int)int{return a-b}",
            DIFFERENCES,
        ),
    ] {
        assert_eq!(
            follow(command, name, source, "function = true", SUBTRACT),
            shown,
            "{source}"
        );
    }
}

#[test]
#[ignore = "needs the languages of .ci/languages"]
fn a_link_lifts_a_limit_that_the_judges_settings_hid_or_there_is_none() {
    let (digits, cases) = ("lambda n:len(str(10**n))", "5000 -> 5001\n1 -> 2\n");
    assert_eq!(follow(PYTHON, "a.py", digits, "", cases), "5001\n2");
    let (deep, cases) = ("f=->n{n<1?0:1+f[n-1]};p f[gets.to_i]", "30000 -> 30000\n");
    assert_eq!(
        follow(RUBY, "a.rb", deep, "flags = ['-rset']", cases),
        "30000"
    );
    let (_, done) = post("a.bc", "10^read()\n", "", &format!("90 -> 1{:090}\n", 0));
    assert!(
        done.err.contains("no link: the site would break"),
        "{done:?}"
    );
    assert_eq!(
        follow(
            "perl %1 code",
            "a.pl",
            "say$_*2",
            "flags = ['-nE']",
            "4 -> 8\n"
        ),
        "8"
    );
}

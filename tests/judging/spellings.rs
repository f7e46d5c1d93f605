//! Fractions, complex numbers, maps, a program's status, and the flags that a failure names.

use crate::common::Folder;

/// Judges a Python answer, and gives its verdict, its convention and its hints.
fn judged(cases: &str, source: &str, sidecar: &str, flags: &[&str]) -> (String, String) {
    let folder = Folder::new();
    folder.write("cases.txt", cases.replace("; ", "\n"));
    folder.write("a.py", source);
    folder.write("a.py.toml", sidecar);
    let entry = folder.entry(&[&["a.py"], flags].concat());
    let said = format!("{} {}", entry["convention"], entry["hints"]);
    (entry["verdict"].as_str().unwrap().to_owned(), said)
}

const HALVES: &str = "3 -> 3/2; 4 -> 2/1; 7 -> 7/2";
const DOUBLES: &str = "1 -> 2; 7 -> 14; 5 -> 10";
const FINDS: &str = "[4, 5] -> 5; [4] -> falsy; [2, 0, 7] -> 7";
const FAILS: &str = "1 -> 12; 0 -> error; 5 -> 2";
const COLUMNS: &str = "[[1, 2], [3, 4]] -> [4, 6]; [[5, 1, 1]] -> [5, 1, 1]; [[2], [7]] -> [9]";
const POINTS: &str = "[[1, 2], [3, 4]] -> 7; [[5, 1]] -> 6; [[2, 2], [7, 0], [1, 1]] -> 9";

#[test]
fn each_spelling_passes_and_is_shown() {
    #[rustfmt::skip]
    let rows = [
        (HALVES, "lambda n:(n,2)if n%2else(n//2,1)", "fractions as pairs"),
        (HALVES, "n=int(input());print(f'{n}/2'if n%2else n//2)", "pairs as fractions"),
        ("1/2, 3 -> 5; 3/4, 2 -> 10; 5/7, 1 -> 12", "lambda p,k:p[0]*k+p[1]", "fractions as pairs"),
        ("1/2 -> 21; 3/4 -> 43; 5/7 -> 75", "lambda a,b:b*10+a", "separate inputs"),
        ("1/2 -> 2; 2/6 -> 3; 10/5 -> 1", "lambda r:r.denominator", "as Fractions"),
        ("3 -> 1.5; 4 -> 2; 7 -> 3.5", "lambda n:f'{n}/2'if n%2else n//2", "numbers as fractions"),
        ("2 -> 2+4i; 3 -> 3+9i; -1 -> -1+i", "n=int(input());print(n+n*n*1j)", "complex numbers"),
        ("2 -> (2, -4); 3 -> (3, -9); 0 -> (0, 0)", "lambda n:n-n*n*1j", "complex numbers"),
        ("{1: 2, 3: 4} -> 14; {5: 1} -> 5; {2: 3} -> 6", "lambda d:sum(a*b for a,b in d)", "lists of pairs"),
        ("\"aab\" -> {\"a\": 2, \"b\": 1}; \"x\" -> {\"x\": 1}; \"\" -> {}", "lambda s:{(c,s.count(c))for c in s}", "lists of pairs"),
        ("\"aab\" -> [[\"a\", 2], [\"b\", 1]]; \"x\" -> [[\"x\", 1]]", "lambda s:{c:s.count(c)for c in s}", "as maps"),
        (POINTS, "lambda m:max(m[0])+max(m[1])", "lists of columns"),
        ("[1, 2, 3] -> 2; [5] -> 1; [2, 1] -> 1", "lambda s:len(s-{1})", "lists as Python's sets"),
        ("1 + 2 -> 12; 30 + 4 -> 304; 5 + 5 -> 55", "lambda a,b:a*10+b", "as 2 values"),
        ("5 choose 2 -> 10; 4 choose 1 -> 4; 6 choose 3 -> 20", "from math import comb", "as 2 values"),
        (POINTS, "lambda x,y:max(x)+max(y)", "columns as separate inputs"),
        ("[1, 1, 0] -> 2; [0] -> 0; [1] -> 1; [1, 1, 1] -> 3", "lambda a:str(a).count('T')", "as booleans"),
        ("[true, true] -> 11; [true, false] -> 10; [false] -> 0", "lambda a:int(''.join(map(str,a)))", "as zeros and ones"),
        ("abc -> AbC; hello -> HeLlO; x -> X", "def f(s):s[::2]=s[::2].upper()", "as bytearrays"),
        ("[1, 4, 9] -> 12; [5] -> -5; [2, 7] -> 5", "lambda i:-next(i)+sum(i)", "as iterators"),
        (DOUBLES, "lambda n:[2*n]", "a list of one"),
        ("ab -> ab, a; c -> c; xyz -> xyz, xy, x", "s=input()\nwhile s:print(s);s=s[:-1]", "one item a line"),
        (DOUBLES, "exit(int(input())*2)", "status"),
        (DOUBLES, "print(int(input())*2,file=open(2,'w'))", "standard error"),
        (DOUBLES, "import os\ndef f(n):os.write(2,b'%d'%(n*2))", "standard error"),
        (FINDS, "lambda a:next((x for x in a if x%2),[])", ""),
        (FAILS, "lambda n:12//n", ""),
    ];
    for (cases, source, words) in rows {
        let (verdict, said) = judged(cases, source, "", &[]);
        assert!(
            verdict == "pass" && said.contains(words),
            "{source}: {verdict} {said}"
        );
    }
}

#[test]
fn what_only_looks_like_a_spelling_does_not_pass() {
    #[rustfmt::skip]
    let rows = [
        (HALVES, "lambda n:(n,2)", "wrong"),
        ("1, 2 -> 2, 1; 5, 9 -> 9, 5; 7, 3 -> 3, 7", "lambda a,b:print(a,b)", "wrong"),
        ("[[1, 2], [3, 4]] -> [1, 3]; [[5, 1]] -> [5]; [[2, 2], [7, 0], [1, 1]] -> [2, 7, 1]", "lambda x,y:x", "wrong"),
        ("1 + 2 -> 3; 5 + 4 -> 9; 7 - 0 -> 7", "lambda a,b:a+b", "crash"),
        (HALVES, "lambda n:n/2", "wrong"),
        ("3 -> 1.5; 4 -> 2; 6 -> 3", "lambda n:f'{n}/2'", "wrong"),
        ("2/4 -> 1/2; 3/9 -> 1/3; 5/7 -> 5/7", "lambda n:n", "wrong"),
        ("[12, 18] -> 2; [35, 7] -> 5; [9, 4] -> 9", "lambda r:r.numerator", "crash"),
        ("2/4 -> 1/2; 6/3 -> 2; 5/7 -> 5/7", "lambda n:n", "wrong"),
        ("1, 8 -> 0.125; 3, 2 -> 1.5; 7, 1 -> 7", "lambda n:n", "wrong"),
        ("1, 8 -> 0.125; 3, 2 -> 1.5; 7, 1 -> 7", "lambda a,b:0", "wrong"),
        ("ab -> [97, 98]; xyz -> [120, 121, 122]", "lambda s:[*s]", "wrong"),
        ("3, 2 -> 1.5; 1, 4 -> 0.25; 9, 5 -> 1.8", "lambda a,b:f'{a}/{b}'", "wrong"),
        ("a b c -> ['a', 'b', 'c']; go lf -> ['go', 'lf']; x -> ['x']", "lambda s:''.join(s)", "wrong"),
        ("['go', 'lf'] -> 'go lf'; ['a', 'b', 'c'] -> 'a b c'; ['x'] -> 'x'", "print(input())", "wrong"),
        ("1, 2, 3 -> 2, 3, 1; 4, 5, 9 -> 5, 9, 4; 7, 0, 2 -> 0, 2, 7", "lambda a,b,c:(c,a,b)", "wrong"),
        ("[[1, 2, 3], [4, 5, 6]] -> [2, 3]; [[1]] -> [1, 1]; [[1], [2]] -> [2, 1]", "lambda m,h,w:(h,w)", "wrong"),
        ("[4, 2] -> [2, 4, 2]; [9] -> [1, 9]; [5, 0, 0] -> [3, 5, 0, 0]", "lambda n,a:[n]+a", "crash"),
        ("1 -> [2, 0]; 7 -> [14, 0]", "lambda n:n*2", "wrong"),
        ("[3, 1, 2] -> 1; [9, 12] -> 9; [7, 5, 2] -> 2", "lambda a:[*a][0]", "unconfirmed"),
        (COLUMNS, "lambda m:[*map(sum,m)]", "unconfirmed"),
        ("Al -> Hi, Al; Bo -> Hi, Bo", "print('Hi',input(),sep='\\n')", "wrong"),
        (DOUBLES, "exit(input()and'2')", "crash"),
        ("4 -> 1; 7 -> 0; 5 -> 9", "n=int(input());1/(n-4);exit(n==5and 9)", "crash"),
        ("1 -> 7; 3 -> 7", "exit(input()and 7)", "unconfirmed"),
        ("5 -> 5; 9 -> 9; [3] -> 3", "lambda n:[n]", "wrong"),
        (FINDS, "lambda a:next((x for x in a if x%2),1)", "wrong"),
        (FAILS, "lambda n:n and 12//n", "wrong"),
    ];
    for (cases, source, wanted) in rows {
        assert_eq!(judged(cases, source, "", &[]).0, wanted, "{source}");
    }
}

#[test]
fn a_failure_names_the_flag_that_makes_it_pass() {
    #[rustfmt::skip]
    let rows = [
        ("2 -> [1, 2]; 6 -> [1, 2, 3, 6]", "lambda n:[i for i in range(n,0,-1)if n%i<1]", "--any-order"),
        ("10 -> A; 255 -> FF; 171 -> AB", "lambda n:'%x'%n", "--ignore-case"),
        ("1 -> 1; 2 -> 4; 3 -> 9; 4 -> 16", "lambda n:[i*i for i in range(1,n+1)]", "--sequence"),
        ("1 -> 1; 2 -> 4; 3 -> 9; 4 -> 16", "i=1\nwhile 1:print(i*i);i+=1", "--sequence"),
        ("[4, 5], 0 -> 4; [7, 8, 9], 2 -> 9", "lambda a,i:a[i-1]", "--allow index"),
        ("[4, 5], 5 -> 1; [7], 2 -> -1; [3], 3 -> 0", "list.index", "--allow sentinel"),
        ("6 -> 2, 3; 7 -> \"no factors\"; 8 -> 2, 4", "lambda n:[d for d in range(2,n)if n%d<1]or None", "--allow sentinel"),
    ];
    for (cases, source, flag) in rows {
        let (verdict, said) = judged(cases, source, "", &["--time-limit=0.5"]);
        let is_named = said.contains(&format!("`{flag}`"));
        assert!(verdict != "pass" && is_named, "{source}: {verdict} {said}");
        let flags = Vec::from_iter(flag.split(' '));
        assert_eq!(judged(cases, source, "", &flags).0, "pass", "{source}");
    }
}

#[test]
fn other_symbols_need_a_pin_and_a_pin_grants_nothing() {
    let cases = "\"(()\" -> 1; \")))\" -> -3; \"()()\" -> 0; \"((((\" -> 4";
    let pin = r#"input_format = 'the symbols ["(",")"] as [1,-1]'"#;
    let allow = ["--allow", "symbols"];
    assert_ne!(judged(cases, "sum", "", &allow).0, "pass");
    assert_eq!(judged(cases, "sum", pin, &allow).0, "pass");
    let (verdict, said) = judged(cases, "sum", pin, &[]);
    assert!(
        verdict != "pass" && said.contains("--allow symbols"),
        "{said}"
    );
}

#[test]
fn a_right_answer_does_not_wait_for_a_guess_that_hangs() {
    let folder = Folder::new();
    folder.write("cases.txt", "2, 9 -> 70\n1, 30 -> 290\n4, 8 -> 40\n");
    folder.write(
        "a.py",
        "def f(b,a):\n c=0\n while a!=b:a+=1;c+=10\n return c",
    );
    // Were the written order given its time limit, this test would take a day.
    let entry = folder.entry(&["a.py", "--time-limit", "86400"]);
    assert_eq!(entry["verdict"], "pass", "{entry}");
}

#[test]
fn a_slow_first_call_is_given_its_time() {
    let source = "import time\nlambda a,b:time.sleep(a==2and 1)or a-b";
    let (verdict, said) = judged("2, 9 -> -7\n30, 1 -> 29", source, "", &[]);
    assert_eq!((&*verdict, &*said), ("pass", "null []"));
}

#[test]
fn a_program_that_defines_a_function_is_judged_as_a_program() {
    assert_eq!(
        judged(DOUBLES, "f=lambda:f();f()", "", &[]).0,
        "memory-limit"
    );
    let source = "f=lambda n:2*n\nfor l in open(0):l.strip()and print(f(int(l))+1)";
    assert_eq!(judged(DOUBLES, source, "", &[]).0, "wrong");
}

#[test]
fn no_hint_names_flags_under_which_a_copy_would_pass() {
    let cases = "[3, 1, 2] -> [1, 2, 3]; [5] -> [5]; [9, 4, 7] -> [4, 7, 9]";
    let (verdict, said) = judged(cases, "list", "", &[]);
    assert!(
        verdict == "wrong" && !said.contains("--any-order"),
        "{said}"
    );
}

#[test]
fn a_freedom_neither_does_the_work_nor_fails_the_written_output() {
    #[rustfmt::skip]
    let rows = [
        ("5 -> 1; -3 -> -1; 0 -> 0; 12 -> 1", "lambda n:n>0", "--allow=sentinel", "wrong"),
        ("3, 5 -> 5/6; 1, 1 -> 1/2; 6, 10 -> 5/6; 2, 7 -> 7/10", "lambda a,b:b/a", "--allow=symbols", "wrong"),
        ("[3, 1, 2] -> [1, 2, 3]; [5] -> [5]; [9, 4] -> [4, 9]", "sorted", "--any-order", "pass"),
    ];
    for (cases, source, flag, wanted) in rows {
        assert_eq!(judged(cases, source, "", &[flag]).0, wanted, "{source}");
    }
}

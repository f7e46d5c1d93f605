//! `judge try`.

use crate::common::Folder;

#[test]
fn a_program_gets_the_arguments_and_the_input() {
    let folder = Folder::new();
    folder.write(
        "a.sh",
        "echo $1$2;wc -c</dev/stdin;[ -f /dev/stdin ]&&echo oh>&2",
    );
    let done = folder.pipe(&["try", "a.sh", "x", "-1"], "abc");
    assert_eq!((done.code, &*done.out), (0, "x-1\n3\n"), "{done:?}");
    assert!(done.err.contains("oh\nBash, 56 bytes, "), "{done:?}");
    folder.write("a.pl", "$_*=2");
    assert_eq!(folder.pipe(&["try", "a.pl", "--flags=-p"], "4").out, "8");
}

#[test]
fn a_function_gets_the_arguments_as_values() {
    let folder = Folder::new();
    for (source, args, shown) in [
        ("lambda a,k:a*k", ["[1,2]", "2"], "[1,2,1,2]\n"),
        ("lambda a,k:a*k", ["two words", "1"], "two words\n"),
        ("def f(a,b):print(a+b)", ["1", "2"], "3\n"),
    ] {
        folder.write("f.py", source);
        let done = folder.judge(&["try", "f.py", args[0], args[1]]);
        assert_eq!((done.code, &*done.out), (0, shown), "{done:?}");
    }
}

#[test]
fn a_crash_or_a_limit_fails_and_is_named() {
    let folder = Folder::new();
    for (name, source, said) in [
        ("a.py", "input()", "EOFError"),
        ("f.py", "lambda:1/0", "ZeroDivisionError"),
        ("a.sh", "while :;do :;done", "did not finish in 0.5 s"),
        ("a.c", "int main(){", "does not build"),
    ] {
        folder.write(name, source);
        let done = folder.judge(&["try", name, "--time-limit", "0.5"]);
        assert!(done.code == 1 && done.err.contains(said), "{done:?}");
    }
    assert_eq!(folder.judge(&["try", "absent.py"]).code, 2);
}

#[test]
fn a_compiled_function_is_called_with_no_forms() {
    let folder = Folder::new();
    folder.write("a.rs", "|n:i32|n*2");
    let done = folder.judge(&["try", "a.rs", "21"]);
    assert_eq!((done.code, &*done.out), (0, "42\n"), "{done:?}");
}

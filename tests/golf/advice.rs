//! `--driver`, and the hints that say why an answer could not be judged as it stands.

use crate::common::Folder;

const DRIVER: &str = "lambda s:f(*map(int,s.split('x')))+len('{dir}')-5";

fn products() -> Folder {
    let folder = Folder::new();
    folder.write("cases.txt", "2x3 -> 6\n4x5 -> 20\n");
    folder.write("a.py", "lambda a,b:a*b+0");
    folder
}

#[test]
fn only_a_function_that_fits_no_convention_is_shown_how_to_write_a_driver() {
    let folder = products();
    assert!(
        folder
            .judge(&["run", "a.py"])
            .out
            .contains("--driver 'lambda")
    );
    folder.write("a.py", "len");
    let done = folder.judge(&["run", "a.py"]);
    assert!(done.code == 1 && !done.out.contains("--driver"), "{done:?}");
}

#[test]
fn a_driver_is_free_saved_and_shown_in_every_report_and_post() {
    let folder = products();
    assert_eq!(
        folder
            .judge(&["run", "a.py", "--driver", DRIVER, "--save"])
            .code,
        0
    );
    let entry = folder.entry(&["a.py"]);
    assert_eq!(
        (&entry["driver"], &entry["score"]),
        (&DRIVER.into(), &16.into())
    );
    for format in ["text", "markdown", "junit", "html", "github"] {
        let done = folder.judge(&["run", "a.py", "--format", format]);
        assert!(
            done.code == 0 && done.out.contains("map(int,s.split("),
            "{done:?}"
        );
    }
    assert!(folder.judge(&["post", "a.py"]).out.contains(DRIVER));
}

#[test]
fn a_driver_that_cannot_be_used_is_not_blamed_on_the_answer() {
    let folder = products();
    folder.write("a.sh", "echo 6");
    for (file, driver, verdict, said) in [
        ("a.py", "lambda s:", "error", "the driver does not load"),
        ("a.py", " ", "invalid", "a driver cannot be empty"),
        ("a.sh", "f", "invalid", "cannot call a driver in Bash"),
    ] {
        let entry = folder.entry(&[file, "--driver", driver]);
        assert!(
            entry["verdict"] == verdict && entry.to_string().contains(said),
            "{entry}"
        );
    }
}

#[test]
fn a_contest_takes_no_driver_and_neither_offers_nor_reveals_one() {
    let folder = Folder::new();
    folder.write("challenges/c/cases.txt", "2x3 -> 6\n4x5 -> 20\n");
    let settings = "io = 'flexible'\nshow_source = 'after-close'\ncloses = 2999-01-01T00:00:00Z";
    folder.write("challenges/c/challenge.toml", settings);
    folder.write("submissions/c/ada.py", "lambda a,b:a*b+0");
    let done = folder.judge(&["run"]);
    assert!(done.code == 1 && !done.out.contains("driver"), "{done:?}");
    folder.write(
        "submissions/c/ada.py.toml",
        format!("driver = \"{DRIVER}\""),
    );
    let entry = folder.entry(&[]);
    assert!(
        entry["verdict"] == "invalid" && entry["driver"].is_null(),
        "{entry}"
    );
}

#[test]
fn a_shell_is_told_of_a_missing_final_newline_and_that_it_has_no_functions() {
    for (input, source, hint) in [
        (
            "4",
            "while read n;do echo $[n*2];done",
            Some("no final newline"),
        ),
        ("4\n", "while read n;do echo $n;done", None),
        (
            "4\n",
            "f(){ echo $[$1*2];}",
            Some("cannot call a function in Bash"),
        ),
    ] {
        let folder = Folder::new();
        folder.challenge("", input, "8");
        let hints = folder.submit("a.sh", source, &[])["hints"].to_string();
        assert!(hints.contains(hint.unwrap_or("[]")), "{hints}");
    }
}

#[test]
fn an_import_keeps_a_header_by_which_the_code_calls_itself() {
    for (code, is_kept) in [
        ("lambda n:n and n+f(n-1)", true),
        ("lambda f:f(1)", false),
        ("lambda n:f'{n}'", false),
    ] {
        let folder = Folder::new();
        let fields = ["python3", "f=\\", code, "print(f(3))", ""].map(str::as_bytes);
        folder.judge(&["import", &crate::links::tio(&fields.join(&0xff))]);
        assert_eq!(
            folder.read("answer.py.toml").contains("\nheader"),
            is_kept,
            "{code}"
        );
    }
}

//! The built-in puzzles take any format that their posts allow, and one for all cases.

use serde_json::{Value, json};

use crate::common::Folder;

const MAPS: [&str; 6] = ["SE", "S\nE", "S.E", "E.S", "S..E", "E\n.\n.\n.\nS"];

/// Walks straight to E and drops a unit on the way, if it can. `say` prints a turn.
const WALKER: &str = r#"m=$(cat); flat=${m//$'\n'}; d=0
[[ $flat == E* ]] && d=1; [[ $m == "$flat" ]] || d=$((d+2))
for ((i=1; i<${#flat}; i++)); do say $d $((i == 2 && ${#flat} > 3 ? -1 : 0)); done
((${#flat} > 3)) && case $flat in S*) m=${m/../#1};; *) m=${m/.$'\n'./.$'\n'1};; esac
echo "${m//./#}""#;

fn contest(kind: &str, inputs: &[&str]) -> Folder {
    let folder = Folder::new();
    let case = |input| format!("[[case]]\ninput = '''{input}'''\n");
    let cases: String = inputs.iter().map(case).collect();
    let text = format!("[checker]\nkind = '{kind}'\n{cases}");
    folder.write("challenges/answer/challenge.toml", text);
    folder
}

fn walk(folder: &Folder, say: &str, args: &[&str]) -> Value {
    folder.submit("a.sh", format!("say(){{ {say}; }}\n{WALKER}"), args)
}

/// Writes what was detected into the sidecar, and checks that it passes with nothing left to detect.
fn assert_pins(folder: &Folder, name: &str, entry: &Value) {
    assert_eq!(entry["verdict"], "pass", "{entry}");
    let lines = entry["detected"].as_array().unwrap().iter();
    let lines = Vec::from_iter(lines.map(|line| line.as_str().unwrap()));
    let path = format!("submissions/answer/{name}");
    folder.write(&format!("{path}.toml"), lines.join("\n"));
    let pinned = folder.entry(&[&path]);
    assert_eq!(
        (
            &pinned["verdict"],
            &pinned["detected"],
            &pinned["extra_bytes"]
        ),
        (&json!("pass"), &json!([]), &json!(0)),
        "{pinned}"
    );
}

#[test]
fn a_desert_notation_is_learnt_said_and_pinned() {
    for (say, words) in [
        (
            "a=('>' '<' v ^); echo ${a[$1]}$2",
            "prints steps as marks, ^ for up, v for down, < for left, > for right",
        ),
        // This one passes the first four cases in the usual notation.
        (
            "a=(R L D U); echo ${a[$1]}$((-$2))",
            "a positive amount drops",
        ),
    ] {
        let folder = contest("desert", &MAPS);
        assert_eq!(walk(&folder, say, &["--case", "case-5"])["verdict"], "pass");
        let entry = walk(&folder, say, &[]);
        assert!(entry["convention"].to_string().contains(words), "{entry}");
        assert_pins(&folder, "a.sh", &entry);
    }
}

#[test]
fn the_four_letters_in_other_places_need_a_pin() {
    let folder = contest("desert", &MAPS);
    let mut entry = walk(&folder, "a=(L R D U); echo ${a[$1]}$2", &[]);
    assert_eq!(entry["verdict"], "unconfirmed", "{entry}");
    entry["verdict"] = json!("pass");
    assert_pins(&folder, "a.sh", &entry);
}

#[test]
fn a_notation_cannot_change_between_cases_even_where_one_case_is_chosen() {
    let folder = contest("desert", &MAPS);
    for marks in ["R L D U", "e w s n"] {
        let say = format!("a=({marks}); ((${{#flat}} == 4)) && a=(x); echo ${{a[$1]}}$2");
        for args in [&[][..], &["--case", "case-5"], &["--keep-going"]] {
            let entry = walk(&folder, &say, args);
            let cases = entry["cases"].as_array().unwrap().iter();
            let wrong = cases.filter(|case| case["verdict"] == "wrong");
            let names = Vec::from_iter(wrong.map(|case| &case["name"]));
            assert_eq!(names, ["case-5"], "{entry}");
        }
    }
}

#[test]
fn a_mistake_is_shown_in_the_notation_that_was_meant() {
    let entry = contest("desert", &MAPS[2..]).submit("a.sh", "echo '>0 >0'; cat", &[]);
    assert_eq!(entry["cases"][0]["reason"], "desert.wrong-map", "{entry}");
}

#[test]
fn a_program_that_fails_only_once_gets_no_second_try() {
    let folder = contest("desert", &["SE", "ES"]);
    let mark = folder.write("ran", "");
    let source = format!(
        "read m; [ $m = SE ] && echo R-1 || {{ [ -s {mark:?} ] && echo L || echo L+3; echo >{mark:?}; }}; echo $m"
    );
    let entry = folder.submit("a.sh", source, &["--sandbox", "off", "-j", "1"]);
    assert_eq!(entry["verdict"], "wrong", "{entry}");
}

#[test]
fn check_detects_nothing_but_takes_the_words_of_a_notation() {
    let folder = Folder::new();
    folder.write("map", "S.E\n");
    folder.write("out", "0> 0>\nS#E\n");
    let code = |args: &[&str]| {
        folder
            .judge(&[&["check", "desert", "map", "out"], args].concat())
            .code
    };
    assert_eq!(code(&[]), 1);
    assert_eq!(code(&["--as", "steps as marks, > for right"]), 1);
    assert_eq!(
        code(&["--as", "steps as marks, > for right, the amount first"]),
        0
    );
    assert_eq!(code(&["--as", "arrows"]), 2);
}

#[test]
fn a_large_map_is_shown_round_s_and_e() {
    let folder = contest("desert", &[&(".".repeat(500) + "S.E")]);
    let entry = folder.submit("a.sh", "echo no", &[]);
    let shown = entry["cases"][0]["evidence"][0]["text"].as_str().unwrap();
    assert!(
        shown.starts_with("(columns 432 to 503 of 503)\n...") && shown.ends_with("S.E"),
        "{shown}"
    );
}

#[test]
fn a_boggle_word_may_come_quoted_or_without_its_newline() {
    for (source, format) in [
        ("print(eval(input())+'')", "quoted"),
        // The newline does no harm until the fourth word.
        (
            "w=open(0).read();print(w if len(w)<3 else w+'!'*(w[-1]<' '))",
            "word-no-newline",
        ),
    ] {
        let folder = contest("boggle", &["a", "0", "\\", "ab"]);
        let entry = folder.submit("a.py", source, &[]);
        assert_eq!(entry["formats"]["input_format"], format, "{entry}");
        assert_pins(&folder, "a.py", &entry);
    }
}

#[test]
fn a_hitori_may_come_as_arguments_or_a_flat_list_and_be_solved_in_place() {
    let shaded = "[0,2,10,13]";
    for (source, formats) in [
        (
            format!(
                "import sys\ng=sys.argv[1:]\nprint(sum(1<<i for i in{shaded}if int(g[i//4][i%4])))"
            ),
            [json!("digits-arguments"), json!("bits")],
        ),
        (
            format!("def f(n,g):\n for i in{shaded}:g[i]*=3-n"),
            [json!("n-and-flat-list"), json!("grid-negated")],
        ),
        (
            format!("lambda a,b,c,d:[i%4+i//4*1j for i in{shaded}]"),
            [json!("each-row"), json!("complex-xy")],
        ),
    ] {
        let folder = contest("hitori", &["2224 1423 2321 3412"]);
        let entry = folder.submit("a.py", source, &[]);
        let found = ["input_format", "output_format"].map(|key| entry["formats"][key].clone());
        assert_eq!(found, formats, "{entry}");
        assert_pins(&folder, "a.py", &entry);
    }
}

//! TIO and ATO links: read from their bytes as the sites lay them out, and written to be read again.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use golf_judge::language::{Function, Languages};
use golf_judge::permalink::{Answer, Imported};
use golf_judge::submission::sidecar::Sidecar;
use miniz_oxide::deflate::compress_to_vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn tio_data(state: &[u8]) -> String {
    STANDARD_NO_PAD
        .encode(compress_to_vec(state, 6))
        .replace('+', "@")
}

pub fn tio(state: &[u8]) -> String {
    format!("https://tio.run/##{}", tio_data(state))
}

fn ato_packed(version: u8, packed: &[u8]) -> String {
    let data = URL_SAFE_NO_PAD.encode(compress_to_vec(packed, 6));
    format!("https://ato.pxeger.com/run?{version}={data}")
}

fn ato(version: u8, items: Value) -> String {
    ato_packed(version, &rmp_serde::to_vec(&items).unwrap())
}

/// The sidecar and the warnings that importing gives.
fn import(answer: Answer) -> (Sidecar, String) {
    let languages = Languages::built_in();
    let imported = Imported::new(answer, &languages, false).unwrap();
    (
        toml::from_str(&imported.sidecar).unwrap(),
        imported.warnings.join("\n"),
    )
}

fn answer(language: &str, code: &str) -> Answer {
    Answer {
        language: language.to_owned(),
        code: code.into(),
        ..Answer::default()
    }
}

#[test]
fn a_tio_link_gives_every_field() {
    let link = tio(b"ruby\xffh\xffc\xfff\xffi\xffa\xffb\xfeoptions\xff-n\xff-l\xf5debug");
    let wanted = Answer {
        header: "h".to_owned(),
        footer: "f".to_owned(),
        input: "i".to_owned(),
        arguments: vec!["a".to_owned(), "b".to_owned()],
        flags: vec!["-n".to_owned(), "-l".to_owned()],
        ..answer("ruby", "c")
    };
    assert_eq!(Answer::from_link(&link).unwrap(), wanted);
}

#[test]
fn a_link_is_read_in_each_form_that_posts_have() {
    let link = tio(b"ruby\xff\xffp 1\xff\xff");
    let old = tio_data(b"\xffp 1\xff\xff");
    for text in [
        format!("[Ruby](https://ruby-lang.org), [Try it online!]({link} \"Ruby\")"),
        format!("see <{link}>\n"),
        format!("[1]: {link}."),
        link.replace("##", "#%23").replace('@', "%40"),
        link.replace("https://tio", "TIO"),
        format!("https://tio.run/#ruby#{old}"),
        format!("https://tio.run/nexus/ruby#{old}"),
        "https://tio.run/#ruby#code=cCAx&input=".to_owned(),
        ato(
            1,
            json!([
                "ruby", "", "", "utf-8", "p 1", "sbcs", "", "utf-8", "[]", "", "utf-8"
            ]),
        ),
        ato(
            0,
            json!([
                "ruby", "", "utf-8", "cCAx", "base64", "", "utf-8", "", "utf-8"
            ]),
        ),
        ato(
            0,
            json!([null, "", "utf-8", "p 1", null, "", "utf-8", "", "utf-8"]),
        ) + "&L=ruby",
    ] {
        assert_eq!(
            Answer::from_link(&text).unwrap(),
            answer("ruby", "p 1"),
            "{text}"
        );
    }
}

#[test]
fn a_custom_runner_is_never_taken_for_flags() {
    let link = |custom| {
        ato(
            1,
            json!([
                "zsh", "[\"-e\"]", "", "", "x", "", "", "", "", "", "", custom
            ]),
        )
    };
    assert_eq!(Answer::from_link(&link(false)).unwrap().flags, ["-e"]);
    let (sidecar, warnings) = import(Answer::from_link(&link(true)).unwrap());
    assert!(sidecar.flags.is_empty() && warnings.contains("custom runner"));
}

#[test]
fn a_broken_link_is_refused_with_its_cause() {
    let whole = tio(b"ruby\xff\xffputs 'some code of some length'\xff\xff");
    for (link, cause) in [
        (
            "https://example.com/tio.run/##AAAA".to_owned(),
            "not a link",
        ),
        ("https://tio.run/#ruby".to_owned(), "holds no code"),
        ("https://tio.run/##é".to_owned(), "not base64"),
        (whole[..whole.len() - 12].to_owned(), "cut short"),
        (tio(b"ruby\xffp 1"), "fields are missing"),
        (
            tio(&vec![b'a'; 2 << 20]),
            "inflates past the limit of 1 MiB",
        ),
        (ato(1, json!(["ruby"])), "damaged"),
        (ato_packed(1, &[0x91; 100_000]), "damaged"),
        (ato_packed(1, b"\xdd\xff\xff\xff\xff"), "damaged"),
    ] {
        let error = format!("{:#}", Answer::from_link(&link).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn leading_arguments_that_look_like_flags_become_flags() {
    for (language, arguments, flags) in [
        ("perl5", "-p -0777 x -l", "-p -0777"),
        ("japt", "-¡ -5", "-¡"),
        ("python3", "-0.5", ""),
        ("python3", "--", ""),
        ("jelly", "-n", ""),
    ] {
        let arguments = arguments.split(' ').map(str::to_owned).collect();
        let (sidecar, _) = import(Answer {
            arguments,
            ..answer(language, "1")
        });
        assert_eq!(sidecar.flags.join(" "), flags);
    }
}

#[test]
fn a_function_is_named_only_if_the_driver_calls_one_of_several() {
    let g = || Some(Function::Named("g".to_owned()));
    for (language, code, footer, function) in [
        ("python3", "h=lambda:1\ndef g(n):return h()", "g(1)", g()),
        ("python3", "def g(n):return h()\nh=lambda:1", "g(1)", g()),
        ("ruby", "g=->a{a};h=->a{a}", "p g[1]", g()),
        ("node", "g=a=>h(a)\nh=a=>a", "console.log(g(1))", g()),
        ("python3", "lambda n:n", "", None),
        ("python3", "def g(n):\n x=n;return x", "print(g(1))", None),
        ("python3", "g=abs\nf=lambda n:g(n)", "f(g(1))", None),
        (
            "python3",
            "r=range\nl=len\nlambda n:n",
            "for l in T:f(l)",
            None,
        ),
        ("python3", "f=lambda n:n;print(f(1))", "", None),
        ("haskell", "lambda", "", None),
    ] {
        let (sidecar, _) = import(Answer {
            footer: footer.to_owned(),
            ..answer(language, code)
        });
        assert_eq!(
            (sidecar.function, sidecar.footer),
            (function, None),
            "{code}"
        );
    }
}

#[test]
fn doubts_about_the_count_are_warnings() {
    assert!(import(answer("b", "1")).1.contains("`b` is unknown"));
    let charcoal = |flag: &str| Answer {
        arguments: vec![flag.to_owned()],
        ..answer("charcoal", "1")
    };
    assert!(import(charcoal("-vl")).1.contains("verbose Charcoal"));
    assert_eq!(import(charcoal("-l")).1, "");
}

/// Bytes that are mostly those which matter to either format.
fn state() -> impl Strategy<Value = Vec<u8>> {
    let pieces =
        b"\xff|\xff|\xff|\xfe|\xf5|options|ruby\xff|node\xff|python3\xff|\x9b|\xa0|\xa0|\xc0|\
                   \xa6base64|-|'\''|\"|\\|\r|\n|(|)|=>|f=|lambda |def |;|\xc3\xa9";
    let pieces: Vec<&[u8]> = pieces.split(|&b| b == b'|').collect();
    let piece = prop_oneof![9 => prop::sample::select(pieces).prop_map(<[u8]>::to_vec), 1 => any::<[u8; 1]>().prop_map(Vec::from)];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_a_link_holds_no_code_of_it_reaches_the_sidecar_uncounted(state in state(), language in "ruby|node|python") {
        let languages = Languages::built_in();
        let text = String::from_utf8_lossy(&state);
        let sound = ato(1, json!([language, text, text, "", text, "", text, "", text, "", ""]));
        for link in [sound, tio(&state), ato_packed(0, &state), ato_packed(1, &state)] {
            match Answer::from_link(&link).map(|answer| Imported::new(answer, &languages, false)) {
                Ok(Ok(imported)) => {
                    let sidecar: Sidecar = toml::from_str(&imported.sidecar).unwrap();
                    prop_assert_eq!(sidecar.assemble(&imported.answer.code), imported.answer.code);
                }
                Ok(Err(error)) => prop_assert!(error.to_string().contains("NUL"), "{error}"),
                Err(error) => prop_assert!(error.to_string().starts_with("cannot read")),
            }
        }
    }

    #[test]
    fn a_written_link_reads_back_the_same(code in state(), text in "[^\r]{0,20}", flag in "-[a-z]") {
        let languages = Languages::built_in();
        let full = Answer { header: text.clone(), input: text.clone(), ..Answer::default() };
        let ruby = Answer { language: "ruby".to_owned(), code, flags: vec![flag], ..full.clone() };
        let japt = Answer { language: "japt".to_owned(), code: text.into(), ..full };
        for answer in [ruby, japt] {
            let link = answer.clone().link(languages.find(&answer.language).unwrap()).unwrap();
            prop_assert_eq!(Answer::from_link(&link).unwrap(), answer);
        }
    }
}

//! What a sidecar may say, and what it costs.

use std::fs;

use golf_judge::language::{Function, Languages};
use golf_judge::submission::sidecar::Sidecar;

fn load(text: impl AsRef<[u8]>) -> anyhow::Result<Sidecar> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.py.toml"), text).unwrap();
    Sidecar::load(&folder.path().join("a.py"))
}

#[test]
fn header_and_footer_are_joined_by_newlines_unless_empty() {
    let both = load("header = 'a'\nfooter = 'c'").unwrap();
    assert_eq!(both.assemble(b"\xff"), b"a\n\xff\nc");
    assert_eq!(load("header = ''").unwrap().assemble(b"b"), b"b");
}

#[test]
fn all_code_outside_the_source_is_extra() {
    let languages = Languages::built_in();
    for (language, text, extra) in [
        ("python3", "function = true\noutput_format = 'mask'", 0),
        ("python3", "function = 'g'", 0),
        ("python3", "function = 'solve'", 4),
        ("python3", "function = 'é'", 1),
        ("python3", "header = 'f=\\'\nfooter = 'é'", 7),
        ("python3", "function = 'sum'", 3),
        ("rust", "types = ['&[u8]', '_']", 7),
        ("perl", "flags = ['-p', '-Mé']", 7),
        ("jelly", "footer = 'ÇŒṘ'", 4),
        ("jelly", "footer = 'Ç漢'", 6),
    ] {
        let language = languages.find(language).unwrap();
        assert_eq!(
            load(text)
                .unwrap()
                .extra_bytes("g=solve=é".as_bytes(), language),
            extra,
            "{text}"
        );
    }
}

#[test]
fn a_bad_sidecar_is_refused_with_its_line_and_cause() {
    let long_flag = format!("flags = ['{}']", "x".repeat(5000));
    for (text, cause) in [
        ("run = ['echo', '42']", "unknown key `run`"),
        ("flag = ['-n']", "the nearest known key is `flags`"),
        ("flags = '-n'", "a list of flags, such as [\"-n\"]"),
        ("flags = ['']", "cannot be empty"),
        (&long_flag, "over the limit"),
        ("function = 'f;print(42)'", "not a function's name"),
        ("function = 'true'", "without quotes"),
        ("function = 1", "true, false or a function's name"),
        ("expect = 'skipped'", "must be one of pass, wrong"),
        ("input_via = 'file'", "`stdin` or `argument`"),
    ] {
        let error = load(format!("\n{text}")).unwrap_err().to_string();
        assert!(
            error.contains("a.py.toml, line 2: ") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_sidecar_reads_the_same_however_it_was_saved() {
    let text = "header = '''\na\nb'''\n";
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(saved).unwrap(), load(text).unwrap());
    assert_eq!(load(utf16).unwrap().header.unwrap(), "a\nb");
}

#[test]
fn a_sidecar_may_be_absent_or_in_capitals_but_not_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    assert_eq!(Sidecar::load(&at("a.py")).unwrap(), Sidecar::default());
    fs::write(at("a.py.TOML"), "function = false").unwrap();
    assert_eq!(
        Sidecar::load(&at("a.py")).unwrap().function,
        Some(Function::No)
    );
    std::os::unix::fs::symlink(at("a.py.TOML"), at("b.py.toml")).unwrap();
    let error = Sidecar::load(&at("b.py")).unwrap_err().to_string();
    assert!(error.ends_with("b.py.toml is a symbolic link"), "{error}");
}

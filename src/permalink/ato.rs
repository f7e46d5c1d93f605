//! Attempt This Online's links: a MessagePack array, deflated, in base64.

use anyhow::{Context, Result, anyhow, bail};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use serde::Deserialize;
use serde_json::Value;

use super::answer::{Answer, as_text};
use super::encoding::{deflate, from_base64, inflate, text};
use crate::language::Language;

/// How many fields an answer has. [`write`] lists them, each text before its encoding.
const FIELDS: usize = 11;

/// Reads what follows the host: `/run?1=DATA`, or the older `/run?0=DATA`.
pub fn read(path: &str) -> Result<Answer> {
    let parameters = || path.split(['?', '&', '#']);
    let parameter = |name: &str| parameters().find_map(|it| it.strip_prefix(name));
    let data = parameter("1=").or(parameter("0="));
    let mut items = unpack(data.context("it holds no code")?)?;
    if items.len() == 9 && parameter("1=").is_none() {
        // It has neither options nor arguments.
        items.insert(1, Value::Null);
        items.insert(8, Value::Null);
    }
    let runner = if items.len() == 12 { items.pop() } else { None };
    let custom = !matches!(runner, None | Some(Value::Null | Value::Bool(false)));
    let texts = (items.iter()).map(|item| item.as_str().or(item.is_null().then_some("")));
    let texts: Vec<&str> = texts.collect::<Option<_>>().unwrap_or_default();
    if texts.len() != FIELDS {
        bail!("it is damaged (its fields are not those of an answer)");
    }
    let (language, options, arguments) = (texts[0], texts[1], texts[8]);
    let [header, code, footer, input] = [2, 4, 6, 9].map(|at| decode(texts[at], texts[at + 1]));
    let named = parameter("L=").or(parameter("l="));
    let mut answer = Answer {
        language: named.unwrap_or(language).to_owned(),
        header: text(header?),
        code: code?,
        footer: text(footer?),
        input: text(input?),
        arguments: words(arguments).unwrap_or_default(),
        ..Answer::default()
    };
    let dropped = &mut answer.dropped;
    match words(options) {
        _ if custom => dropped.push("its custom runner"),
        Some(flags) => answer.flags = flags,
        None => dropped.push("its options, which are not a JSON list"),
    }
    Ok(answer)
}

fn unpack(data: &str) -> Result<Vec<Value>> {
    let packed = inflate(data)?;
    let mut reader = rmp_serde::Deserializer::from_read_ref(&packed);
    reader.set_max_depth(3);
    Vec::deserialize(&mut reader).map_err(|_| anyhow!("it is damaged (not a MessagePack list)"))
}

fn decode(field: &str, encoding: &str) -> Result<Vec<u8>> {
    match encoding {
        "base64" => from_base64(field),
        "utf-8" | "sbcs" | "" => Ok(field.into()),
        _ => bail!("it has an unknown encoding"),
    }
}

/// A JSON list of strings and numbers, or nothing at all.
fn words(list: &str) -> Option<Vec<String>> {
    if list.trim().is_empty() {
        return Some(Vec::new());
    }
    let items: Vec<Value> = serde_json::from_str(list).ok()?;
    let word = |item: Value| item.as_str().map_or(item.to_string(), str::to_owned);
    Some(items.into_iter().map(word).collect())
}

pub fn write(answer: &Answer, language: &Language) -> Result<String> {
    // With this encoding, the site counts the code by characters.
    let sbcs = language.code_page.is_some();
    let list = |words: &[String]| match words {
        [] => String::new(),
        _ => Value::from(words).to_string(),
    };
    let (code, encoding) = match as_text(&answer.code) {
        Some(code) => (code.to_owned(), if sbcs { "sbcs" } else { "utf-8" }),
        None => (STANDARD.encode(&answer.code), "base64"),
    };
    let items: [&str; FIELDS] = [
        &answer.language,
        &list(&answer.flags),
        &answer.header,
        "utf-8",
        &code,
        encoding,
        &answer.footer,
        "utf-8",
        &list(&answer.arguments),
        &answer.input,
        "utf-8",
    ];
    let packed = rmp_serde::to_vec(&items).context("cannot write the link")?;
    let data = URL_SAFE_NO_PAD.encode(deflate(&packed));
    Ok(format!("https://ato.pxeger.com/run?1={data}"))
}

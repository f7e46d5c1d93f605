//! Try It Online's links: fields between three bytes that UTF-8 never uses, deflated, in base64.

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::answer::{Answer, as_text};
use super::encoding::{deflate, from_base64, inflate, text};
use crate::language::Language;

const FIELD: u8 = 0xff;
const LIST: u8 = 0xfe;
const SETTINGS: u8 = 0xf5;

/// Reads what follows the host: `/##DATA`, or the older `/#language#DATA` and `/nexus/language#DATA`.
pub fn read(path: &str) -> Result<Answer> {
    let state = path.strip_prefix("/nexus/");
    let state = state.or_else(|| Some(path.split_once('#')?.1));
    let (language, data) = (state.and_then(|state| state.split_once('#')))
        .filter(|(_, data)| !data.is_empty())
        .context("it holds no code")?;
    if data.contains("code=") {
        return read_named_fields(language, data);
    }
    let mut state = inflate(data)?;
    if !language.is_empty() {
        state = [language.as_bytes(), &[FIELD], &state].concat();
    }
    let state = state.split(|&b| b == SETTINGS).next().unwrap_or_default();
    let fields = |list| Vec::from_iter(<[u8]>::split(list, |&b| b == FIELD));
    let mut lists = state.split(|&b| b == LIST).map(fields);
    let first = lists.next().unwrap_or_default();
    let [language, header, code, footer, input, arguments @ ..] = &first[..] else {
        bail!("it is damaged (fields are missing)");
    };
    let mut answer = Answer {
        language: text(language),
        header: text(header),
        code: code.to_vec(),
        footer: text(footer),
        input: text(input),
        arguments: arguments.iter().map(text).collect(),
        ..Answer::default()
    };
    for list in lists {
        match &list[..] {
            [b"options" | b"cflags", flags @ ..] => answer.flags.extend(flags.iter().map(text)),
            [_, _, ..] if answer.dropped.is_empty() => answer.dropped.push("its driver's options"),
            _ => {}
        }
    }
    Ok(answer)
}

/// The oldest form, which is not deflated: `code=BASE64&input=BASE64&args=BASE64+BASE64`.
fn read_named_fields(language: &str, data: &str) -> Result<Answer> {
    let (mut answer, decode) = (Answer::default(), |value| from_base64(value).map(text));
    language.clone_into(&mut answer.language);
    for (name, value) in data.split('&').filter_map(|field| field.split_once('=')) {
        match name {
            "header" => answer.header = decode(value)?,
            "code" => answer.code = from_base64(value)?,
            "footer" => answer.footer = decode(value)?,
            "input" => answer.input = decode(value)?,
            "args" => answer.arguments = value.split('+').map(decode).collect::<Result<_>>()?,
            _ => {}
        }
    }
    Ok(answer)
}

/// The link, unless the code is not text, which TIO cannot hold.
pub fn write(answer: &Answer, language: &Language) -> Result<String> {
    let code = as_text(&answer.code).context("the site cannot hold this source")?;
    let (header, footer) = (&answer.header, &answer.footer);
    let mut main = vec![&*answer.language, header, code, footer, &answer.input];
    let mut flags: Vec<&str> = answer.flags.iter().map(String::as_str).collect();
    // TIO gives golfing languages no list of options: their flags lead the arguments.
    if language.code_page.is_some() {
        main.append(&mut flags);
    }
    main.extend(answer.arguments.iter().map(String::as_str));
    let join = |list: Vec<&str>| Vec::from_iter(list.into_iter().map(str::as_bytes)).join(&FIELD);
    let mut state = join(main);
    if !flags.is_empty() {
        let is_compiled = !language.build.is_empty();
        flags.insert(0, if is_compiled { "cflags" } else { "options" });
        state.push(LIST);
        state.extend(join(flags));
    }
    let data = STANDARD_NO_PAD.encode(deflate(&state)).replace('+', "@");
    Ok(format!("https://tio.run/##{data}"))
}

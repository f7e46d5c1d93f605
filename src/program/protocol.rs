//! The lines that the judge and a harness exchange. `docs/harnesses.md` describes them.
//!
//! A harness is never told what is expected, so forging a reply gains a function nothing that
//! returning would not.

use std::fmt::Write;

use super::executor::{Ending, Loaded, Run};
use crate::convention::{Call, Returned};
use crate::value::{self, Item, Reader, SyntaxError};
use crate::visible;

/// Adds the line that asks for a call.
pub fn write_request(call: &Call, lines: &mut String) {
    let form = |place| value::quote(call.forms.get(place).map_or("", String::as_str));
    let forms: Vec<String> = (0..call.arguments.len()).map(form).collect();
    let [changes, curry, deep] = [call.changes, call.curry, call.deep].map(u8::from);
    let (arguments, forms, take) = (call.arguments.join(","), forms.join(","), call.take);
    _ = writeln!(
        lines,
        "[[{arguments}],[{forms}],{take},{changes},{curry},{deep}]"
    );
}

/// Reads the line that a harness writes once it has loaded the source.
pub fn read_ready(line: &[u8]) -> Result<Loaded, Ending> {
    let line = String::from_utf8_lossy(line);
    let mut loaded = Loaded::default();
    for (key, json) in members(&line).map_err(unreadable)? {
        match &*key {
            "missing" => return Err(Ending::NoFunction(reason(json))),
            "driver" => return Err(Ending::bad_driver(&reason(json))),
            "required" => loaded.required = json.parse().ok(),
            "most" => loaded.most = json.parse().ok(),
            "program" => loaded.is_program = json == "true",
            _ => {}
        }
    }
    Ok(loaded)
}

/// Reads the reply to a call.
pub fn read_reply(line: &[u8]) -> Run {
    let line = String::from_utf8_lossy(line);
    let members = match members(&line) {
        Ok(members) => members,
        Err(error) => return Run::ended(unreadable(error)),
    };
    let is_set = |key: &str| members.contains(&(key.to_owned(), "true"));
    let mut run = Run::default();
    for (key, json) in &members {
        match &**key {
            "returned" => {
                run.returned = Some(Returned {
                    json: (*json).to_owned(),
                    truthy: is_set("truthy"),
                    is_data: is_set("data"),
                })
            }
            "arguments" => run.arguments = items(json).unwrap_or_default(),
            "raised" => run.ending = Ending::Failed("raised an error".to_owned()),
            "curried" => run.ending = Ending::WantsMore,
            "refused" => {
                run.ending =
                    Ending::Refused(format!("cannot take these arguments: {}", reason(json)))
            }
            _ => {}
        }
    }
    run
}

fn reason(json: &str) -> String {
    visible::excerpt(value::to_text(json).unwrap_or_default(), 400)
}

fn unreadable(error: SyntaxError) -> Ending {
    Ending::Refused(format!("gave a result that cannot be read: {error}"))
}

/// An object's keys, each with the text of its value.
fn members(line: &str) -> Result<Vec<(String, &str)>, SyntaxError> {
    let mut reader = Reader::new(line);
    let mut members = Vec::new();
    let mut has_more = !(reader.take("{") && reader.take("}"));
    while has_more {
        let key = reader.key()?.into_owned();
        members.push((key, reader.text_of_next()?));
        has_more = reader.take(",");
    }
    Ok(members)
}

/// The text of each item of a list.
fn items(json: &str) -> Option<Vec<String>> {
    let mut reader = Reader::new(json);
    let Ok(Item::Open(mut list)) = reader.item() else {
        return None;
    };
    let mut items = Vec::new();
    while reader.more(&mut list).ok()? {
        items.push(reader.text_of_next().ok()?.to_owned());
    }
    Some(items)
}

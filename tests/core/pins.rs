//! The phrases with which release 1.1.0 pinned a convention are stored data, and keep their meaning.

use golf_judge::convention::Invocation;
use serde_json::{Value, json};

use crate::fake::{Fake, challenge, with_judge};

/// A line is either a paste with a language and a channel, or a pin for the last of those: its input
/// format, what that gives the first case, and its output format.
const PINS: &str = include_str!("../fixtures/pins-1.1.0/pins.jsonl");

fn given(invocation: Invocation) -> Value {
    match invocation {
        Invocation::Program { args, stdin, .. } => json!([args, stdin]),
        Invocation::Function(mut call) => {
            call.forms.resize(call.arguments.len(), String::new());
            json!([
                call.arguments.join(","),
                call.forms.join(","),
                call.curry,
                call.deep
            ])
        }
    }
}

#[test]
fn every_phrase_of_release_1_1_0_names_the_same_convention() {
    let lines = PINS
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let lines = Vec::from_iter(lines);
    let mut lost = Vec::new();
    for group in lines.chunk_by(|_, next| next.is_array()) {
        let text = |key: &str| group[0][key].as_str().unwrap();
        let challenge = challenge(text("cases"), text("settings"));
        for pin in &group[1..] {
            let channel = match text("channel") {
                "function" => "function = true".to_owned(),
                via => format!("input_via = '{via}'"),
            };
            let keys = [("input_format", &pin[0]), ("output_format", &pin[2])];
            let keys = keys.iter().filter(|(_, words)| words.is_string());
            let keys = String::from_iter(keys.map(|(key, words)| format!("{key} = {words}\n")));
            let sidecar = format!("language = '{}'\n{channel}\n{keys}", text("language"));
            let is_kept = with_judge(&challenge, &sidecar, &Fake::default(), |judge, _| {
                let conventions = judge.conventions;
                conventions.first_inputs().iter().any(|input| {
                    let invocation = conventions.untyped_invocation(input, &conventions.sample[0]);
                    invocation.map(given).as_ref() == Some(&pin[1])
                        && !conventions.outputs(input).is_empty()
                })
            });
            lost.extend((!is_kept).then(|| format!("{} {pin}", group[0])));
        }
    }
    assert!(lines.len() > 500 && lost.is_empty(), "{}", lost.join("\n"));
}

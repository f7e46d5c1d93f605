//! Drafts the few lines round a function that call it on some cases, as a post's header and footer do.
//!
//! Only running a source tells which function it means and how that is curried. So there are
//! several drafts, the likeliest first, and the caller keeps the first that shows the right result.

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::{Itertools, iproduct};
use regex::{Captures, Regex, regex};
use serde::Deserialize;
use smart_default::SmartDefault;

use super::answer::{Answer, lines};
use crate::value::{self, Value};

/// The name that a draft gives to a function that has none.
const NAME: &str = "f";

/// How many of a source's names, and how many of its last statements, may be its function.
const GUESSES: usize = 3;

/// The `[driver]` of a `link.toml`. `languages/README.md` describes each key.
///
/// The defaults are JavaScript's spellings, which most languages share.
#[derive(Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Driver {
    header: String,
    #[default = r"(\w+)\s*="]
    names: String,
    assign: Vec<String>,
    #[default(vec!["{function}({arguments})".to_owned()])]
    call: Vec<String>,
    #[default = ","]
    separator: String,
    #[default(vec!["{value}".to_owned()])]
    main: Vec<String>,
    show: Vec<String>,
    take: Vec<String>,
    #[default = "{call}"]
    run: String,
    #[default = "input"]
    variable: String,
    show_changed: Vec<String>,
    #[default = "[{value}]"]
    list: String,
    #[default = "{value}"]
    text: String,
    escaped: String,
    #[default = ":"]
    pair: String,
    #[default(["false", "true", "null"].map(str::to_owned))]
    words: [String; 3],
    forms: BTreeMap<String, String>,
}

/// The calls that a driver is to make.
pub(crate) struct Wanted<'a> {
    pub source: &'a str,
    /// The function's name, if the challenge or the sidecar gives one.
    pub name: Option<&'a str>,
    /// The golfer's own function that is called in its place, and calls it as `f`.
    pub through: Option<&'a str>,
    /// The arguments of each call, with the names of the language's own types that they are to have.
    pub calls: Vec<Vec<(Value, &'a str)>>,
    pub result: Outcome,
}

/// Where a function leaves its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Returned,
    /// As the first so many items of what it returns.
    Endless(usize),
    Printed,
    /// In the argument at this place.
    Changed(usize),
}

/// The lines before a source, and those after it.
type Draft = (String, String);

impl Driver {
    pub fn drafts(&self, wanted: &Wanted) -> Result<Vec<Draft>> {
        // A harness may choose a type by itself, as JavaScript's does for a function of BigInts.
        let unasked = self.forms.keys().map(String::as_str);
        let mut drafts = Vec::new();
        for further in [""].into_iter().chain(unasked) {
            let literal = |(value, forms): &(Value, &str)| {
                let names = forms.split(' ').chain([further]);
                let forms = names.filter_map(|name| self.forms.get(name));
                forms.fold(self.literal(value), |text, form| wrap(form, &text))
            };
            let calls = (wanted.calls.iter()).map(|call| call.iter().map(literal).collect());
            drafts.extend(self.drafts_with(calls.collect(), wanted)?);
        }
        Ok(drafts)
    }

    /// The function that a link's own header and footer call, if its code defines several and
    /// this is not `f`. Detection finds any other function unaided.
    pub fn called_by(&self, answer: &Answer) -> Result<Option<String>> {
        let code = String::from_utf8_lossy(&answer.code);
        let driver = lines([&answer.header, &answer.footer]);
        let calls = regex!(r"([\w$]+)[(\[]").captures_iter(&driver);
        let called = Vec::from_iter(calls.filter_map(name_in));
        let pattern = Regex::new(&self.names)?;
        let starts_line = |found: &Captures| found.get_match().start() == 0;
        let defined = code.split(['\n', ';']).flat_map(|it| pattern.captures(it));
        let defined = Vec::from_iter(defined.filter(starts_line).filter_map(name_in));
        let name = defined.iter().rfind(|name| called.contains(name));
        let is_needed = defined.len() > 1 && !called.contains(&NAME);
        Ok(name.filter(|_| is_needed).map(|&name| name.to_owned()))
    }

    /// The drafts for one spelling of the arguments.
    fn drafts_with(&self, mut calls: Vec<Vec<String>>, wanted: &Wanted) -> Result<Vec<Draft>> {
        let templates = match wanted.result {
            Outcome::Returned => &self.show[..],
            Outcome::Endless(_) => &self.take,
            Outcome::Printed => std::slice::from_ref(&self.run),
            Outcome::Changed(_) => &self.show_changed,
        };
        let value = |arguments: &mut Vec<String>| match wanted.result {
            Outcome::Endless(count) => count.to_string(),
            Outcome::Changed(place) if place < arguments.len() => {
                std::mem::replace(&mut arguments[place], self.variable.clone())
            }
            _ => String::new(),
        };
        let values = Vec::from_iter(calls.iter_mut().map(value));
        let curried = Vec::from_iter(calls.iter().map(|arguments| curryings(arguments)));
        let (bindings, ways) = (self.bindings(wanted)?, curried.iter().map(Vec::len).min());
        let (ways, through) = (0..ways.unwrap_or(0), wanted.through);
        let choices = iproduct!(templates, ways, &self.main, &self.call, &bindings);
        let drafts = choices.map(|(template, way, main, call, (name, (header, footer)))| {
            let apply = |function: String, group: &&[String]| {
                let group = group.join(&self.separator);
                fill(call, [("function", &function), ("arguments", &group)])
            };
            let function = through.map_or(name.clone(), |code| format!("({code})"));
            let rename = match self.assign.first() {
                Some(own) if through.is_some() && name != NAME => wrap(own, &format!("\n{name}\n")),
                _ => String::new(),
            };
            let mut statements = curried.iter().zip(&values).map(|(ways, value)| {
                let call = ways[way].iter().fold(function.clone(), apply);
                fill(template, [("call", &call), ("value", value)])
            });
            let main = wrap(main, &statements.join("\n"));
            let header = lines([&self.header, header]);
            (header, lines([footer, &rename, &main]))
        });
        Ok(drafts.collect())
    }

    /// The names by which the function might be called, each with the lines that give it that name.
    fn bindings(&self, wanted: &Wanted) -> Result<Vec<(String, Draft)>> {
        let named = |name: &str| (name.to_owned(), Draft::default());
        if let Some(name) = wanted.name {
            return Ok(vec![named(name)]);
        }
        let pattern = Regex::new(&self.names)?;
        let found = pattern.captures_iter(wanted.source).filter_map(name_in);
        let names = found.unique().sorted_by_key(|&name| name != NAME);
        let mut bindings = Vec::from_iter(names.take(GUESSES).map(named));

        let source = wanted.source.trim_end();
        let starts = source.rmatch_indices(['\n', ';']).take(GUESSES);
        for assign in &self.assign {
            let (before, after) = assign.split_once("{value}").unwrap_or_default();
            let draft = |header: &str, footer| (NAME.to_owned(), (header.to_owned(), footer));
            bindings.push(draft(before, after.to_owned()));
            // A header cannot name a function that follows other statements, so the footer repeats it.
            let repeat = |(at, _)| draft("", lines([before, &source[at + 1..], after]));
            bindings.extend(starts.clone().map(repeat));
        }
        Ok(bindings)
    }

    fn literal(&self, value: &Value) -> String {
        let [no, yes, null] = &self.words;
        match value {
            Value::Null => null.clone(),
            Value::Bool(truth) => if *truth { yes } else { no }.clone(),
            Value::Number(digits) => digits.clone(),
            Value::Text(text) => self.string(text),
            Value::List(items) | Value::Set(items) => {
                let items = items.iter().map(|item| self.literal(item)).join(",");
                wrap(&self.list, &items)
            }
            Value::Map(members) => {
                let pair = |(key, item): &(String, Value)| {
                    self.string(key) + &self.pair + &self.literal(item)
                };
                format!("{{{}}}", members.iter().map(pair).join(","))
            }
        }
    }

    fn string(&self, text: &str) -> String {
        let escape = |quoted: String, c: char| quoted.replace(c, &format!("\\{c}"));
        let quoted = self.escaped.chars().fold(value::quote(text), escape);
        wrap(&self.text, &quoted)
    }
}

/// The text of a pattern's first group that matched.
fn name_in<'a>(found: Captures<'a>) -> Option<&'a str> {
    found.iter().skip(1).flatten().next().map(|it| it.as_str())
}

/// The ways to hand over arguments: all at once, one at a time, and in two groups.
fn curryings(arguments: &[String]) -> Vec<Vec<&[String]>> {
    let mut all = vec![vec![arguments]];
    all.extend((arguments.len() > 2).then(|| arguments.chunks(1).collect()));
    all.extend((1..arguments.len()).map(|at| vec![&arguments[..at], &arguments[at..]]));
    all
}

fn wrap(template: &str, value: &str) -> String {
    template.replace("{value}", value)
}

/// Fills a template in one pass, so that braces in a case's text stay text.
fn fill(template: &str, values: [(&str, &str); 2]) -> String {
    let replace = |found: &Captures| {
        let known = values.iter().find(|(name, _)| *name == &found[1]);
        known.map_or(&found[0], |(_, value)| value).to_owned()
    };
    let slots = regex!(r"\{([a-z]+)\}");
    slots.replace_all(template, replace).into_owned()
}

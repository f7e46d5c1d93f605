//! Reads `cases.json`: a list of cases, or an object of such lists.

use anyhow::{Result, anyhow, bail, ensure};

use super::found::Found;
use crate::case::{Case, Expected};
use crate::text::toml_file::line_at;
use crate::value::{self, Group, Item, Reader};
use crate::visible;

const KEYS: [&str; 4] = ["input", "args", "output", "name"];
const SHAPE: &str = r#"a case looks like {"input": [1, 2], "output": 3}"#;

/// A value as JSON, or else as it is written.
type Member<'a> = Result<String, &'a str>;

pub fn read(name: &str, text: &str, found: &mut Found) -> Result<()> {
    let mut file = File {
        name,
        text,
        reader: Reader::new(text),
        line: (0, 1),
        passed_over: Vec::new(),
        found,
    };
    // A fault in the syntax comes first, wherever it is, since it may be the cause of any other.
    file.all().map_err(|error| {
        let Err(fault) = value::check(text) else {
            return error;
        };
        let found = match text[fault.at..].lines().next() {
            None => "the end of the file".to_owned(),
            Some("") => "the end of the line".to_owned(),
            Some(rest) => format!("`{}`", visible::excerpt(rest, 20)),
        };
        let line = line_at(text, fault.at);
        anyhow!("{name}, line {line}: {fault}, at {found}")
    })
}

struct File<'a> {
    name: &'a str,
    text: &'a str,
    reader: Reader<'a>,
    /// An offset and its line, so that lines are counted only once.
    line: (usize, usize),
    /// The keys that have been warned of.
    passed_over: Vec<String>,
    found: &'a mut Found,
}

impl<'a> File<'a> {
    fn all(&mut self) -> Result<()> {
        match self.reader.item()? {
            Item::Open(object) if object.keyed => self.lists(object)?,
            Item::Open(list) => self.list("json", list)?,
            _ => bail!("{} should hold a list of cases; {SHAPE}", self.name),
        }
        Ok(self.reader.end()?)
    }

    fn lists(&mut self, mut object: Group) -> Result<()> {
        while self.reader.more(&mut object)? {
            let key = self.reader.key()?;
            if key == "input" || key == "args" {
                bail!("{}: put the case in a list; {SHAPE}", self.origin());
            }
            if self.reader.clone().take("[")
                && let Item::Open(list) = self.reader.item()?
            {
                self.list(&visible::excerpt(&*key, 60), list)?;
            } else {
                self.pass_over(&key, "it is not a list of cases")?;
            }
        }
        Ok(())
    }

    fn list(&mut self, prefix: &str, mut list: Group) -> Result<()> {
        while self.reader.more(&mut list)? {
            self.case(format!("{prefix}-{}", list.count))?;
        }
        Ok(())
    }

    fn case(&mut self, default_name: String) -> Result<()> {
        let origin = self.origin();
        let [input, args, output, name] = self.members(&origin)?;
        let as_json = |given: Member| {
            given.map_err(|_| anyhow!("{origin}: JSON has no NaN or Infinity to give a program"))
        };
        let (input, call) = match (input, args) {
            (Some(input), None) => as_json(input).map(|json| (json.clone(), vec![json]))?,
            (None, Some(args)) => {
                let json = as_json(args)?;
                let inside = json.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
                let inside = inside.ok_or_else(|| anyhow!("{origin}: `args` must be a list"))?;
                let call = value::arguments(inside).unwrap_or_default();
                (json, call)
            }
            (Some(_), Some(_)) => bail!("{origin}: a case has `input` or `args`, not both"),
            (None, None) => bail!("{origin}: the case has no `input`; {SHAPE}"),
        };
        let [output, name] =
            [output, name].map(|own| own.map(|it| it.unwrap_or_else(str::to_owned)));
        if let Some(string) = output.as_deref().and_then(value::to_text) {
            self.found.strings.push((self.found.cases.len(), string));
        }
        let name = name.map(|name| value::to_text(&name).unwrap_or(name));
        let name = name.map(|name| visible::excerpt(name, 100));
        self.found.add(Case {
            is_numbered: name.as_ref().is_none_or(|name| name.is_empty()),
            name: name.filter(|name| !name.is_empty()).unwrap_or(default_name),
            origin,
            input: input + "\n",
            call: Some(call),
            added_newline: true,
            expected: output.map_or(Expected::Missing, |output| {
                Expected::Outputs(vec![output + "\n"])
            }),
            ..Case::default()
        })
    }

    /// A case's value for each of [`KEYS`].
    fn members(&mut self, origin: &str) -> Result<[Option<Member<'a>>; 4]> {
        let mut object = match self.reader.item()? {
            Item::Open(object) if object.keyed => object,
            _ => bail!("{origin}: {SHAPE}"),
        };
        let mut values = [const { None }; 4];
        while self.reader.more(&mut object)? {
            let key = self.reader.key()?;
            let Some(index) = KEYS.iter().position(|it| it.eq_ignore_ascii_case(&key)) else {
                let why = "a case's keys are `input`, `args`, `output` and `name`";
                self.pass_over(&key, why)?;
                continue;
            };
            let mut start = self.reader.clone();
            let member = match value::next_as_json(&mut self.reader) {
                Ok(json) => Ok(json),
                Err(_) => Err(start.text_of_next().inspect(|_| self.reader = start)?),
            };
            let earlier = values[index].replace(member);
            ensure!(earlier.is_none(), "{origin}: the case has `{key}` twice");
        }
        Ok(values)
    }

    /// Skips a key's value, with a warning the first time, for the first few keys.
    fn pass_over(&mut self, key: &str, why: &str) -> Result<()> {
        let key = visible::excerpt(key, 60);
        if self.passed_over.len() < 10 && !self.passed_over.contains(&key) {
            let warning = format!("{}: `{key}` is passed over: {why}", self.origin());
            self.found.warnings.push(warning);
            self.passed_over.push(key);
        }
        Ok(self.reader.skip()?)
    }

    /// The file and line of what is read next.
    fn origin(&mut self) -> String {
        let ((from, line), at) = (self.line, self.reader.next_offset());
        self.line = (at, line + line_at(&self.text[from..], at - from) - 1);
        format!("{}, line {}", self.name, self.line.1)
    }
}

//! Reads a value piece by piece, so that one of any size takes no memory of its own.

use std::borrow::Cow;

use super::error::SyntaxError;
use super::{number, quoted};

/// How deep lists and objects may be nested.
pub const NESTING_LIMIT: usize = 500;

/// A whole simple value, or the start of a list or an object.
#[derive(Clone, Debug, PartialEq)]
pub enum Item<'a> {
    Null,
    Bool(bool),
    /// As it is written; or `NaN`, `Infinity` or `-Infinity`, however those are.
    Number(&'a str),
    Text(Cow<'a, str>),
    Open(Group),
}

/// A list or an object that is being read. Tuples and sets are lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group {
    /// Whether it is an object.
    pub keyed: bool,
    /// How many of its members have been begun.
    pub count: usize,
    close: u8,
}

impl Group {
    /// Whether it is a list in braces, as `{1, 2}` is.
    pub fn is_set(&self) -> bool {
        !self.keyed && self.close == b'}'
    }
}

/// A place in the text of a value.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            depth: 0,
        }
    }

    /// The offset just after what was last read.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// The offset of what will be read next.
    pub fn next_offset(&mut self) -> usize {
        while self.peek().is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.at += 1;
        }
        self.at
    }

    /// Reads `mark` if it comes next.
    #[inline(always)]
    pub fn take(&mut self, mark: &str) -> bool {
        let at = self.next_offset();
        let found = self.text.as_bytes()[at..].starts_with(mark.as_bytes());
        if found {
            self.at += mark.len();
        }
        found
    }

    /// Most of what is read is natural numbers, so those take no call.
    #[inline(always)]
    pub fn item(&mut self) -> Result<Item<'a>, SyntaxError> {
        let rest = &self.text[self.next_offset()..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        match rest.as_bytes().get(digits) {
            Some(b',' | b']') if digits == 1 || digits > 1 && !rest.starts_with('0') => {
                self.at += digits;
                Ok(Item::Number(&rest[..digits]))
            }
            _ => self.any_item(),
        }
    }

    fn any_item(&mut self) -> Result<Item<'a>, SyntaxError> {
        match self.peek() {
            Some(b'[') => self.open(b']'),
            Some(b'(') => self.open(b')'),
            Some(b'{') => self.open(b'}'),
            _ if self.at_quote() => self.string().map(Item::Text),
            _ => {
                let fault = self.fault("a value should start here");
                Ok(match self.word() {
                    word if number::is_literal(word) => Item::Number(word),
                    // Python 2 marks a long integer, but only inside a list or an object.
                    word if let Some(digits) = number::without_long_mark(word)
                        && !self.text[..fault.at].trim_ascii_end().is_empty() =>
                    {
                        Item::Number(digits)
                    }
                    "null" | "None" | "nil" => Item::Null,
                    "true" | "True" => Item::Bool(true),
                    "false" | "False" => Item::Bool(false),
                    "NaN" | "nan" => Item::Number("NaN"),
                    "Infinity" | "inf" => Item::Number("Infinity"),
                    "-Infinity" | "-inf" => Item::Number("-Infinity"),
                    "set" if self.text[self.at..].starts_with("()") => return self.open(b')'),
                    _ => return Err(fault),
                })
            }
        }
    }

    /// Moves to the group's next member, or else past its closing bracket.
    #[inline(always)]
    pub fn more(&mut self, group: &mut Group) -> Result<bool, SyntaxError> {
        let separated = group.count == 0 || self.take(",");
        self.next_offset();
        if self.peek() == Some(group.close) {
            // Python would not print `(1)`, and `(())` is more likely text than a list.
            if group.close == b')' && group.count == 1 && !separated {
                return Err(self.fault("a tuple of one needs a comma"));
            }
            self.at += 1;
            self.depth -= 1;
            return Ok(false);
        }
        if !separated {
            return Err(self.fault("a comma or a closing bracket should come here"));
        }
        group.count += 1;
        Ok(true)
    }

    /// Reads a member's key and the mark after it. As in JSON, every key is a string.
    pub fn key(&mut self) -> Result<Cow<'a, str>, SyntaxError> {
        let symbol = self.take(":");
        let key = if self.at_quote() {
            self.string()?
        } else {
            Cow::Borrowed(match self.word() {
                "" => return Err(self.fault("a key should start here")),
                "True" => "true",
                "False" => "false",
                "None" => "null",
                word => word,
            })
        };
        if self.take("=>") || !symbol && self.take(":") {
            return Ok(key);
        }
        Err(self.fault("a colon should come here"))
    }

    /// Reads a name and the `=` after it.
    pub fn name(&mut self) -> Option<&'a str> {
        self.next_offset();
        let name = self.word();
        let is_name = name.starts_with(char::is_alphabetic) && !name.contains(['.', '+', '-']);
        (is_name && self.take("=")).then_some(name)
    }

    /// Reads past one whole value.
    #[inline(always)]
    pub fn skip(&mut self) -> Result<(), SyntaxError> {
        if let Item::Open(mut group) = self.item()? {
            self.skip_rest(&mut group)?;
        }
        Ok(())
    }

    /// The same, and gives its text.
    pub fn text_of_next(&mut self) -> Result<&'a str, SyntaxError> {
        let start = self.next_offset();
        self.skip()?;
        Ok(&self.text[start..self.at])
    }

    /// Reads past the members that a group has left, and its closing bracket.
    pub fn skip_rest(&mut self, group: &mut Group) -> Result<(), SyntaxError> {
        while self.more(group)? {
            if group.keyed {
                self.key()?;
            }
            self.skip()?;
        }
        Ok(())
    }

    /// Checks that only white space is left.
    pub fn end(&mut self) -> Result<(), SyntaxError> {
        if self.next_offset() < self.text.len() {
            return Err(self.fault("more text follows the value"));
        }
        Ok(())
    }

    fn open(&mut self, close: u8) -> Result<Item<'a>, SyntaxError> {
        if self.depth >= NESTING_LIMIT {
            return Err(self.fault("the nesting is over the limit of 500 levels"));
        }
        self.depth += 1;
        self.at += 1;
        let keyed = close == b'}' && (self.clone().take("}") || self.clone().key().is_ok());
        let count = 0;
        Ok(Item::Open(Group {
            keyed,
            count,
            close,
        }))
    }

    fn at_quote(&self) -> bool {
        match self.peek() {
            // Node uses backticks, but only inside a list or an object.
            Some(b'`') => self.text[..self.at]
                .trim_ascii_end()
                .ends_with(['[', '{', ',', ':']),
            next => matches!(next, Some(b'"' | b'\'')),
        }
    }

    fn string(&mut self) -> Result<Cow<'a, str>, SyntaxError> {
        let (text, end) = quoted::read(self.text, self.at)?;
        self.at = end;
        Ok(text)
    }

    fn word(&mut self) -> &'a str {
        let start = self.at;
        let in_word = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' | b'+' | b'-');
        while self.peek().is_some_and(in_word) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn fault(&self, cause: &'static str) -> SyntaxError {
        SyntaxError { at: self.at, cause }
    }
}

//! Turns each request into the types of a function's parameters, and replies; see docs/harnesses.md.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::convert::TryInto;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::iter::Peekable;
use std::os::unix::io::FromRawFd;
use std::panic::{self, AssertUnwindSafe};
use std::str::Chars;

pub enum Value {
    Null,
    /// A number, `true` or `false`.
    Word(String),
    Text(String),
    List(Vec<Value>),
}

fn parse(json: &mut Peekable<Chars>) -> Value {
    while json.next_if(|&c| " ,:".contains(c)).is_some() {}
    let mut text = String::new();
    if let Some(open) = json.next_if(|&c| c == '[' || c == '{') {
        let mut items = Vec::new();
        while json.next_if(|&c| c == ']' || c == '}').is_none() {
            // A map is a list of pairs.
            let item = parse(json);
            items.push(if open == '[' { item } else { Value::List(vec![item, parse(json)]) });
        }
        return Value::List(items);
    }
    if json.next_if_eq(&'"').is_some() {
        while let Some(c) = json.next().filter(|&c| c != '"') {
            let escape = if c == '\\' { json.next() } else { None };
            text.extend(match escape {
                None => Some(c),
                Some('u') => u32::from_str_radix(&json.take(4).collect::<String>(), 16).ok().and_then(char::from_u32),
                Some(c) => "bfnrt".find(c).map_or(Some(c), |place| "\x08\x0c\n\r\t".chars().nth(place)),
            });
        }
        return Value::Text(text);
    }
    while let Some(c) = json.next_if(|&c| !" ,]}".contains(c)) {
        text.push(c);
    }
    if text == "null" { Value::Null } else { Value::Word(text) }
}

/// Writes an argument as the call has left it.
type Watcher = Box<dyn Fn() -> String>;

/// A type that a function may take. Null stands for an empty variable.
pub trait Argument: Sized {
    fn decode(value: &Value) -> Option<Self>;

    fn watcher(&mut self) -> Option<Watcher> {
        None
    }
}

/// A type that a function may return.
pub trait Json {
    fn write(&self) -> String;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            fn decode(value: &Value) -> Option<Self> {
                match value {
                    Value::Null => Some(Self::default()),
                    Value::Word(word) => word.parse().or_else(|_| word.replace("true", "1").replace("false", "0").parse()).ok(),
                    _ => None,
                }
            }
        }
        impl Json for $type {
            fn write(&self) -> String {
                self.to_string().replace("inf", "Infinity")
            }
        }
    )*};
}
numbers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64, bool);

macro_rules! tuples {
    ($($count:literal: $($name:ident $place:tt),*;)*) => {$(
        impl<$($name: Argument),*> Argument for ($($name,)*) {
            fn decode(value: &Value) -> Option<Self> {
                match value {
                    Value::List(items) if items.len() == $count => Some(($($name::decode(&items[$place])?,)*)),
                    _ => None,
                }
            }
        }
        impl<$($name: Json),*> Json for ($($name,)*) {
            fn write(&self) -> String {
                list([$(self.$place.write()),*].iter().cloned())
            }
        }
    )*};
}
tuples!(2: A 0, B 1; 3: A 0, B 1, C 2; 4: A 0, B 1, C 2, D 3;);

/// Types that are made from another: each is `[generics] type = other => conversion`.
macro_rules! arguments {
    ($([$($generics:tt)*] $type:ty = $other:ty => $convert:expr;)*) => {$(
        impl<$($generics)*> Argument for $type {
            fn decode(value: &Value) -> Option<Self> {
                let convert: fn($other) -> Option<Self> = $convert;
                convert(<$other>::decode(value)?)
            }
        }
    )*};
}
arguments! {
    [] char = String => |text| text.parse().ok();
    [] &'static str = String => |text| Some(Box::leak(text.into_boxed_str()));
    [] Chars<'static> = &'static str => |text| Some(text.chars());
    [T: Argument] &'static T = T => |own| Some(Box::leak(Box::new(own)));
    [T: Argument] &'static [T] = Vec<T> => |items| Some(items.leak());
    [T: Argument, const N: usize] [T; N] = Vec<T> => |items| items.try_into().ok();
    [T: Argument] VecDeque<T> = Vec<T> => |items| Some(items.into());
    [T: Argument] std::vec::IntoIter<T> = Vec<T> => |items| Some(items.into_iter());
    [T: Argument + 'static] Box<dyn Iterator<Item = T>> = Vec<T> => |items| Some(Box::new(items.into_iter()));
    [T: Argument + Ord] BTreeSet<T> = Vec<T> => |items| Some(items.into_iter().collect());
    [T: Argument + Eq + std::hash::Hash] HashSet<T> = Vec<T> => |items| Some(items.into_iter().collect());
}

impl Argument for String {
    fn decode(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(Self::new()),
            Value::Text(text) => Some(text.clone()),
            _ => None,
        }
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn decode(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(Self::new()),
            Value::List(items) => items.iter().map(T::decode).collect(),
            _ => None,
        }
    }
}

fn watch<T: Json + ?Sized + 'static>(argument: &mut T) -> Option<Watcher> {
    let address: *const T = argument;
    // SAFETY: it was leaked, and is only read once the function has returned.
    Some(Box::new(move || unsafe { &*address }.write()))
}

impl<T: Argument + Json> Argument for &'static mut T {
    fn decode(value: &Value) -> Option<Self> {
        Some(Box::leak(Box::new(T::decode(value)?)))
    }

    fn watcher(&mut self) -> Option<Watcher> {
        watch(&mut **self)
    }
}

impl<T: Argument + Json> Argument for &'static mut [T] {
    fn decode(value: &Value) -> Option<Self> {
        Some(Vec::decode(value)?.leak())
    }

    fn watcher(&mut self) -> Option<Watcher> {
        watch(&mut **self)
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn set(items: Vec<String>) -> String {
    if items.is_empty() { "[]".to_owned() } else { format!("{{{}}}", items.join(",")) }
}

/// Each is `[generics] type => how it is written`.
macro_rules! results {
    ($([$($generics:tt)*] $type:ty => $write:expr;)*) => {$(
        impl<$($generics)*> Json for $type {
            fn write(&self) -> String {
                let write: fn(&Self) -> String = $write;
                write(self)
            }
        }
    )*};
}
results! {
    [] () => |_| "null".to_owned();
    [] char => |own| own.to_string().write();
    [] String => |own| own.as_str().write();
    [] std::cmp::Ordering => |own| (*own as i8).write();
    [T: Json + ?Sized] &T => |own| T::write(own);
    [T: Json + ?Sized] &mut T => |own| T::write(own);
    [T: Json] Box<[T]> => |own| list(own.iter().map(T::write));
    [T: Json] Option<T> => |own| own.as_ref().map_or("null".to_owned(), T::write);
    [T: Json, E] Result<T, E> => |own| own.as_ref().ok().write();
    [T: Json] [T] => |own| list(own.iter().map(T::write));
    [T: Json, const N: usize] [T; N] => |own| own[..].write();
    [T: Json] Vec<T> => |own| own[..].write();
    [T: Json] std::vec::IntoIter<T> => |own| own.as_slice().write();
    [T: Json] VecDeque<T> => |own| list(own.iter().map(T::write));
    [T: Json] BTreeSet<T> => |own| list(own.iter().map(T::write));
    [T: Json] HashSet<T> => |own| set(own.iter().map(T::write).collect());
    [K: Json, V: Json] BTreeMap<K, V> => |own| list(own.iter().map(|pair| pair.write()));
    [K: Json, V: Json] HashMap<K, V> => |own| list(own.iter().map(|pair| pair.write()));
}

impl Json for str {
    fn write(&self) -> String {
        let escape = |c: char| match c {
            '\0'..='\x1f' | '"' | '\\' => format!("\\u{:04x}", c as u32),
            _ => c.to_string(),
        };
        format!("\"{}\"", self.chars().map(escape).collect::<String>())
    }
}

/// A call of `json` finds `Written` first, and `Iterated` only for a result that is not `Json`.
pub struct Returned<T>(pub Option<T>);

/// Gives the result as JSON, and whether it is plain data.
pub trait Written {
    fn json(&mut self, take: usize) -> (String, bool);
}

impl<T: Json> Written for Returned<T> {
    fn json(&mut self, _: usize) -> (String, bool) {
        (self.0.write(), true)
    }
}

pub trait Iterated {
    fn json(&mut self, take: usize) -> (String, bool);
}

impl<T: Iterator> Iterated for &mut Returned<T>
where
    T::Item: Json,
{
    fn json(&mut self, take: usize) -> (String, bool) {
        let items = self.0.iter_mut().flatten().take(if take == 0 { usize::MAX } else { take });
        (list(items.map(|item| item.write())), false)
    }
}

pub struct Call {
    pub take: usize,
    arguments: Vec<Value>,
    watchers: Vec<Option<Watcher>>,
}

impl Call {
    pub fn argument<T: Argument>(&mut self, place: usize) -> Option<T> {
        let mut argument = T::decode(self.arguments.get(place)?)?;
        self.watchers.push(argument.watcher());
        Some(argument)
    }
}

/// `answer` gives nothing if the function does not take the arguments.
pub fn serve(mut answer: impl FnMut(&mut Call) -> Option<(String, bool)>) {
    // SAFETY: the judge opens both for the harness alone.
    let (requests, mut replies) = unsafe { (File::from_raw_fd(3), File::from_raw_fd(4)) };
    let mut send = |line: String| io::stdout().flush().and_then(|()| replies.write_all((line + "\n").as_bytes())).unwrap();
    send("{}".to_owned());
    for line in BufReader::new(requests).lines() {
        let Value::List(mut request) = parse(&mut line.unwrap().chars().peekable()) else { return };
        let take = usize::decode(&request[2]).unwrap_or(0);
        let Value::List(arguments) = request.swap_remove(0) else { return };
        let mut call = Call { take, arguments, watchers: Vec::new() };
        send(match panic::catch_unwind(AssertUnwindSafe(|| answer(&mut call))) {
            Err(_) => r#"{"raised":true}"#.to_owned(),
            Ok(None) => r#"{"refused":"they differ from its parameters in type"}"#.to_owned(),
            Ok(Some((json, is_data))) => {
                let left = list(call.watchers.iter().map(|it| it.as_ref().map_or("null".to_owned(), |write| write())));
                let is_truthy = !["false", "0", "\"\"", "[]"].contains(&&*json);
                match &*json {
                    "null" => format!(r#"{{"arguments":{}}}"#, left),
                    _ => format!(r#"{{"arguments":{},"returned":{},"truthy":{},"data":{}}}"#, left, json, is_truthy, is_data),
                }
            }
        });
    }
}

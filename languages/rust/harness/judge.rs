//! Turns each request into the types of a function's parameters, and replies; see docs/harnesses.md.
//!
//! Whatever is generic is compiled again with each source, so it does as little as it can.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::convert::TryInto;
use std::fs::File;
use std::hash::Hash;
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
    /// Text that may spell a number.
    Key(String),
    List(Vec<Value>),
    /// A list that the judge has chosen to give as a set, since making one drops repeats and may sort.
    Set(Vec<Value>),
    /// Its items are pairs.
    Map(Vec<Value>),
}

fn parse(json: &mut Peekable<Chars>) -> Value {
    while json.next_if(|&c| " ,:".contains(c)).is_some() {}
    let mut text = String::new();
    if let Some(open) = json.next_if(|&c| c == '[' || c == '{') {
        let mut items = Vec::new();
        while json.next_if(|&c| c == ']' || c == '}').is_none() {
            items.push(match parse(json) {
                Value::Text(key) if open == '{' => Value::List(vec![Value::Key(key), parse(json)]),
                item => item,
            });
        }
        return if open == '[' { Value::List(items) } else { Value::Map(items) };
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

fn as_sets(value: Value) -> Value {
    match value {
        Value::List(items) => Value::Set(items.into_iter().map(as_sets).collect()),
        other => other,
    }
}

/// Writes an argument as the call has left it.
type Watcher = Box<dyn Fn(&mut Text)>;

/// A type that a function may take. Null stands for an empty variable.
pub trait Argument: Sized {
    fn decode(value: &Value) -> Option<Self>;

    fn decode_all(values: &[Value]) -> Option<Vec<Self>> {
        decode_each(values)
    }

    fn watcher(&mut self) -> Option<Watcher> {
        None
    }
}

fn decode_each<T: Argument>(values: &[Value]) -> Option<Vec<T>> {
    let mut all = Vec::with_capacity(values.len());
    for value in values {
        all.push(T::decode(value)?);
    }
    Some(all)
}

/// A type that a function may return.
pub trait Json {
    fn write(&self, json: &mut Text);
}

/// JSON in the making.
#[derive(Default)]
pub struct Text(String);

impl Text {
    /// Adds a value or an opening bracket, after a comma if it needs one.
    #[inline(never)]
    fn add(&mut self, word: &str) {
        if !self.0.is_empty() && !self.0.ends_with(&['[', '{', ':'][..]) {
            self.0.push(',');
        }
        self.0 += word;
    }

    #[inline(never)]
    fn close(&mut self, bracket: char) {
        self.0.push(bracket);
    }

    fn list<T: Json>(&mut self, items: impl Iterator<Item = T>) {
        self.add("[");
        for item in items {
            item.write(self);
        }
        self.close(']');
    }

    /// A map whose keys are lists can only be a list of pairs.
    fn map(&mut self, members: &mut dyn Iterator<Item = (&dyn Json, &dyn Json)>) {
        let members: Vec<_> = members.collect();
        let mut object = Text("{".to_owned());
        for (key, value) in &members {
            let mut own = Text::default();
            key.write(&mut own);
            match own.0.chars().next() {
                Some('[') | Some('{') => return self.list(members.iter()),
                Some('"') => object.add(&own.0),
                _ => own.0.write(&mut object),
            }
            object.close(':');
            value.write(&mut object);
        }
        self.add(&(object.0 + "}"));
    }
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            fn decode(value: &Value) -> Option<Self> {
                match value {
                    Value::Null => Some(Self::default()),
                    Value::Word(word) => word.parse().or_else(|_| word.replace("true", "1").replace("false", "0").parse()).ok(),
                    Value::Key(key) => key.parse().ok(),
                    _ => None,
                }
            }

            fn decode_all(values: &[Value]) -> Option<Vec<Self>> {
                decode_each(values)
            }
        }
        impl Json for $type {
            fn write(&self, json: &mut Text) {
                json.add(&self.to_string().replace("inf", "Infinity"))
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
                    Value::List(items) | Value::Set(items) if items.len() == $count => Some(($($name::decode(&items[$place])?,)*)),
                    _ => None,
                }
            }
        }
        impl<$($name: Json),*> Json for ($($name,)*) {
            fn write(&self, json: &mut Text) {
                json.add("[");
                $(self.$place.write(json);)*
                json.close(']')
            }
        }
    )*};
}
tuples! {
    2: A 0, B 1;
    3: A 0, B 1, C 2;
    4: A 0, B 1, C 2, D 3;
    5: A 0, B 1, C 2, D 3, E 4;
    6: A 0, B 1, C 2, D 3, E 4, F 5;
}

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
    [] std::str::Bytes<'static> = Vec<u8> => |bytes| Some(std::str::from_utf8(bytes.leak()).ok()?.bytes());
    [T: Argument] &'static T = T => |own| Some(Box::leak(Box::new(own)));
    [T: Argument] &'static [T] = Vec<T> => |items| Some(items.leak());
    [T: Argument, const N: usize] [T; N] = Vec<T> => |items| items.try_into().ok();
    [T: Argument] VecDeque<T> = Vec<T> => |items| Some(items.into());
    [T: Argument] std::vec::IntoIter<T> = Vec<T> => |items| Some(items.into_iter());
    [T: Argument + 'static] Box<dyn Iterator<Item = T>> = Vec<T> => |items| Some(Box::new(items.into_iter()));
    [T: Argument + 'static] std::slice::Iter<'static, T> = &'static [T] => |items| Some(items.iter());
    [T: Argument + Ord] BTreeSet<T> = Members<T> => |items| Some(items.0.into_iter().collect());
    [T: Argument + Eq + Hash] HashSet<T> = Members<T> => |items| Some(items.0.into_iter().collect());
    [K: Argument + Ord, V: Argument] BTreeMap<K, V> = Pairs<K, V> => |pairs| Some(pairs.0.into_iter().collect());
    [K: Argument + Eq + Hash, V: Argument] HashMap<K, V> = Pairs<K, V> => |pairs| Some(pairs.0.into_iter().collect());
}

struct Members<T>(Vec<T>);

impl<T: Argument> Argument for Members<T> {
    fn decode(value: &Value) -> Option<Self> {
        match value {
            Value::List(_) => None,
            _ => Vec::decode(value).map(Self),
        }
    }
}

struct Pairs<K, V>(Vec<(K, V)>);

impl<K: Argument, V: Argument> Argument for Pairs<K, V> {
    fn decode(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(Self(Vec::new())),
            Value::Map(pairs) => decode_each(pairs).map(Self),
            _ => None,
        }
    }
}

impl<T: Argument> Argument for Option<T> {
    fn decode(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            _ => T::decode(value).map(Some),
        }
    }
}

impl Argument for String {
    fn decode(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(Self::new()),
            Value::Text(text) | Value::Key(text) => Some(text.clone()),
            _ => None,
        }
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn decode(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(Self::new()),
            Value::List(items) | Value::Set(items) => T::decode_all(items),
            _ => None,
        }
    }
}

fn watch<T: Json + ?Sized + 'static>(argument: &mut T) -> Option<Watcher> {
    let address: *const T = argument;
    // SAFETY: it was leaked, and is only read once the function has returned.
    Some(Box::new(move |json| unsafe { &*address }.write(json)))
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

/// Each is `[generics] type => how it is written`.
macro_rules! results {
    ($([$($generics:tt)*] $type:ty => |$own:pat, $json:ident| $write:expr;)*) => {$(
        impl<$($generics)*> Json for $type {
            fn write(&self, $json: &mut Text) {
                let $own = self;
                $write
            }
        }
    )*};
}
results! {
    [] () => |_, json| json.add("null");
    [] char => |own, json| own.to_string().write(json);
    [] String => |own, json| own.as_str().write(json);
    [] std::cmp::Ordering => |own, json| (*own as i8).write(json);
    [T: Json + ?Sized] &T => |own, json| T::write(own, json);
    [T: Json + ?Sized] &mut T => |own, json| T::write(own, json);
    [T: Json + ToOwned + ?Sized] Cow<'_, T> => |own, json| T::write(own, json);
    [] Box<str> => |own, json| own[..].write(json);
    [T: Json] Box<[T]> => |own, json| own[..].write(json);
    [T: Json] Option<T> => |own, json| match own { Some(own) => own.write(json), None => json.add("null") };
    [T: Json, E] Result<T, E> => |own, json| own.as_ref().ok().write(json);
    [T: Json] [T] => |own, json| json.list(own.iter());
    [T: Json, const N: usize] [T; N] => |own, json| own[..].write(json);
    [T: Json] Vec<T> => |own, json| own[..].write(json);
    [T: Json] std::vec::IntoIter<T> => |own, json| own.as_slice().write(json);
    [T: Json] VecDeque<T> => |own, json| json.list(own.iter());
    [T: Json] LinkedList<T> => |own, json| json.list(own.iter());
    [T: Json] BinaryHeap<T> => |own, json| json.list(own.iter());
    [T: Json] BTreeSet<T> => |own, json| json.list(own.iter());
    [K: Json, V: Json] BTreeMap<K, V> => |own, json| json.map(&mut own.iter().map(|(key, value)| (key as _, value as _)));
    [K: Json, V: Json] HashMap<K, V> => |own, json| json.map(&mut own.iter().map(|(key, value)| (key as _, value as _)));
}

impl<T: Json> Json for HashSet<T> {
    fn write(&self, json: &mut Text) {
        json.add(if self.is_empty() { "[" } else { "{" });
        self.iter().for_each(|item| item.write(json));
        json.close(if self.is_empty() { ']' } else { '}' })
    }
}

impl Json for str {
    fn write(&self, json: &mut Text) {
        let escape = |c: char| match c {
            '\0'..='\x1f' | '"' | '\\' => format!("\\u{:04x}", c as u32),
            _ => c.to_string(),
        };
        json.add(&format!("\"{}\"", self.chars().map(escape).collect::<String>()))
    }
}

/// Behind three references, a call of `judge_write` finds the first of the next three traits that suits the result.
pub struct Returned<T>(Cell<Option<T>>);

pub fn returned<T>(result: T) -> Returned<T> {
    Returned(Cell::new(Some(result)))
}

/// Each writes the result, and tells whether it is plain data.
pub trait Written {
    fn judge_write(&self, call: &mut Call) -> Option<bool>;
}

pub trait Iterated {
    fn judge_write(&self, call: &mut Call) -> Option<bool>;
}

pub trait Nested {
    fn judge_write(&self, call: &mut Call) -> Option<bool>;
}

impl<T: Json> Written for &&Returned<T> {
    fn judge_write(&self, call: &mut Call) -> Option<bool> {
        self.0.take()?.write(&mut call.result);
        Some(true)
    }
}

impl<T: Iterator> Iterated for &Returned<T>
where
    T::Item: Json,
{
    fn judge_write(&self, call: &mut Call) -> Option<bool> {
        call.result.list(self.0.take()?.take(call.take));
        Some(false)
    }
}

impl<T: IntoIterator> Nested for Returned<T>
where
    T::Item: IntoIterator,
    <T::Item as IntoIterator>::Item: Json,
{
    fn judge_write(&self, call: &mut Call) -> Option<bool> {
        let rows = self.0.take()?.into_iter().take(call.take);
        call.result.list(rows.map(|row| row.into_iter().collect::<Vec<_>>()));
        Some(false)
    }
}

pub struct Call {
    take: usize,
    arguments: Vec<Value>,
    watchers: Vec<Option<Watcher>>,
    result: Text,
}

impl Call {
    pub fn argument<T: Argument>(&mut self, place: usize) -> Option<T> {
        let mut argument = T::decode(self.arguments.get(place)?)?;
        self.watch(argument.watcher());
        Some(argument)
    }

    #[inline(never)]
    fn watch(&mut self, watcher: Option<Watcher>) {
        self.watchers.push(watcher);
    }
}

/// `answer` gives nothing if the function does not take the arguments.
pub fn serve(required: usize, answer: &mut dyn FnMut(&mut Call) -> Option<bool>) {
    // SAFETY: the judge opens both for the harness alone.
    let (requests, mut replies) = unsafe { (File::from_raw_fd(3), File::from_raw_fd(4)) };
    let mut send = |line: String| io::stdout().flush().and_then(|()| replies.write_all((line + "\n").as_bytes())).unwrap();
    send(format!(r#"{{"required":{}}}"#, required));
    for line in BufReader::new(requests).lines() {
        let Value::List(mut request) = parse(&mut line.unwrap().chars().peekable()) else { return };
        let take = usize::decode(&request[2]).filter(|&take| take > 0).unwrap_or(usize::MAX);
        let forms = Vec::<String>::decode(&request[1]).unwrap_or_default();
        let Value::List(arguments) = request.swap_remove(0) else { return };
        let arguments = (arguments.into_iter().zip(forms)).map(|(own, form)| if form == "set" { as_sets(own) } else { own });
        let mut call = Call { take, arguments: arguments.collect(), watchers: Vec::new(), result: Text::default() };
        send(match panic::catch_unwind(AssertUnwindSafe(|| answer(&mut call))) {
            Err(_) => r#"{"raised":true}"#.to_owned(),
            Ok(None) => r#"{"refused":"they differ from its parameters in type"}"#.to_owned(),
            Ok(Some(is_data)) => {
                let mut left = Text("[".to_owned());
                for watcher in &call.watchers {
                    match watcher {
                        Some(write) => write(&mut left),
                        None => left.add("null"),
                    }
                }
                let (json, left) = (call.result.0, left.0 + "]");
                let is_truthy = !["false", "0", "\"\"", "[]"].contains(&&*json);
                match &*json {
                    "null" => format!(r#"{{"arguments":{}}}"#, left),
                    _ => format!(r#"{{"arguments":{},"returned":{},"truthy":{},"data":{}}}"#, left, json, is_truthy, is_data),
                }
            }
        });
    }
}

//! The `[defaults]` of `judge.toml`, which lie under the keys of each `challenge.toml`.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

/// The offsets of the defaults are moved up by this much, so that each tells which file it is in.
pub const OFFSET: usize = usize::MAX / 2;

#[derive(Clone, Debug, Default)]
pub struct Defaults {
    /// The name of `judge.toml`, and all its text. Both are empty if it has no defaults.
    pub file: String,
    pub text: String,
    /// The keys and their values, without comments or layout.
    pub canonical: String,
}

impl Defaults {
    /// Reads a TOML text, with the defaults for whatever it does not set.
    pub(super) fn under<T: DeserializeOwned>(&self, text: &str) -> Result<T, toml::de::Error> {
        let mut own = DeTable::parse(text)?;
        let mut all = DeTable::parse(&self.text)?.into_inner();
        if let Some(DeValue::Table(defaults)) = all.remove("defaults").map(Spanned::into_inner) {
            fill(own.get_mut(), defaults);
        }
        T::deserialize(Deserializer::from(own))
    }
}

/// A table is filled key by key; any other value, a list too, is the challenge's or the default.
fn fill<'a>(own: &mut DeTable<'a>, defaults: DeTable<'a>) {
    for (key, value) in defaults {
        let Some(set) = own.get_mut(&key) else {
            own.insert(key, moved(value));
            continue;
        };
        if let (DeValue::Table(set), DeValue::Table(more)) = (set.get_mut(), value.into_inner()) {
            fill(set, more);
        }
    }
}

fn moved(value: Spanned<DeValue<'_>>) -> Spanned<DeValue<'_>> {
    let span = OFFSET + value.span().start..OFFSET + value.span().end;
    let value = match value.into_inner() {
        DeValue::Table(table) => {
            DeValue::Table(table.into_iter().map(|(k, v)| (k, moved(v))).collect())
        }
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(moved).collect()),
        scalar => scalar,
    };
    Spanned::new(span, value)
}

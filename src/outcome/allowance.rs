//! The names in a challenge's `allow`: what its post lets an answer do, beyond the site's defaults.

use serde::{Deserialize, Serialize};

macro_rules! allowances {
    ($($variant:ident = $name:literal: $help:literal,)*) => {
        /// Something that an answer may do only where its challenge says so.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, clap::ValueEnum)]
        pub enum Allowance {
            $(#[doc = $help] #[serde(rename = $name)] #[value(name = $name)] $variant,)*
        }

        impl Allowance {
            /// As `--allow`, `challenge.toml` and JSON spell it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

allowances! {
    Swap = "swap": "Swap true and false",
    Error = "error": "End with an error for one side of a decision",
    Spaces = "spaces": "Put white space before the output",
}

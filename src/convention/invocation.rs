//! What one run is given, and what a function returns.

use std::sync::Arc;

use serde::Serialize;

use crate::value::Shape;

/// What a submission is given for one case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Invocation {
    Program {
        args: Vec<String>,
        stdin: String,
        /// Whether it prints without end, so that nothing may wait in a buffer.
        endless: bool,
    },
    Function(Call),
}

impl Invocation {
    pub fn program(args: Vec<String>, stdin: String) -> Self {
        Self::Program {
            args,
            stdin,
            endless: false,
        }
    }
}

/// One call of a function. `docs/harnesses.md` says what a harness does with each field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Call {
    /// Each as JSON.
    pub arguments: Vec<String>,
    /// For each argument, the names of the language's own types that it is to have.
    pub forms: Vec<String>,
    /// How many items to take from a result that has no end; 0 for any other result.
    pub take: usize,
    /// Whether the reply is to show the arguments as the call left them.
    pub changes: bool,
    /// Whether each function of a curried chain gets only the arguments that it requires.
    pub curry: bool,
    /// Whether the language's limit on recursion is lifted.
    pub deep: bool,
    /// The same for all cases, since a compiled language is built once.
    pub signature: Arc<Signature>,
}

/// The types of a function, as far as the cases show them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Signature {
    pub arguments: Vec<Shape>,
    pub forms: Vec<String>,
    pub result: Shape,
}

/// What a function returned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Returned {
    pub json: String,
    /// By its language's rule.
    pub truthy: bool,
    /// Whether it was made of plain lists, numbers, booleans and strings.
    pub is_data: bool,
}

//! What git knows of a contest: when each entry came, and what a pull request changes.

mod changes;
mod dates;
mod main_line;
mod pull;
mod repository;
mod review;
mod versions;

pub use changes::since;
pub use dates::Dates;
pub use repository::Repository;
pub use review::{Refusal, Review};

//! Tests of judging that start no process: a closure stands in for the submission.

mod detection;
mod fake;
mod freedoms;
mod leniency;
mod luck;
mod pins;
mod rules;
mod sharing;

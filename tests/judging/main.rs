//! Judging from end to end, through the built binary.

#[path = "../common/mod.rs"]
mod common;

mod allow;
mod challenges;
mod checkers;
mod commands;
mod conventions;
mod detection;
mod flags;
mod intent;
mod made_up;
mod many_outputs;
mod outside_checkers;
mod puzzles;
mod references;
mod saving;
mod shorten;
mod spellings;
mod tiers;
mod try_out;
mod unconfirmed;
mod verdicts;
mod watch;

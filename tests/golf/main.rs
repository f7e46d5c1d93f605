//! Answers as golfers write them: counts, sidecars, languages, functions and links.

#[path = "../common/mod.rs"]
mod common;

mod advice;
mod caches;
mod calls;
mod checkouts;
mod commands;
mod config;
mod drivers;
mod install;
mod languages;
mod links;
mod scores;
mod sidecars;
mod sites;

//! One file for each subcommand.

pub mod adapters;
pub mod atlas;
pub mod bench;
pub mod census;
pub mod check;
pub mod identify;
pub mod patterns;
pub mod render;
pub mod run;
pub mod search;
pub mod window;

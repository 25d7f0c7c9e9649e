//! `lifeshift` with no subcommand.

use std::path::PathBuf;

use crate::app::{Launch, open_window};
use crate::cli::board::BoardArguments;
use crate::cli::engine::EngineChoice;
use crate::document::Speed;
use crate::engines::EngineKind;
use crate::error::Result;
use crate::files::choices_in;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations a second [default: 30]
    #[arg(long, value_name = "N|max")]
    speed: Option<Speed>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Hide the controls, drift toward what is lively, and start afresh when things settle
    #[arg(long, conflicts_with = "paused")]
    ambient: bool,
    /// Markings always stay here
    #[arg(long, hide = true)]
    keep_states: bool,

    #[command(flatten)]
    board: BoardArguments,
}

pub fn run(Arguments { paused, speed, fullscreen, ambient, board, .. }: Arguments) -> Result<()> {
    let path = board.input.clone().map(PathBuf::from);
    // What is picked in the window opens as it is, so with these the error says how to name it here.
    let engine = board.engine.and_then(EngineChoice::pinned);
    let is_plain = engine.is_none_or(|kind| kind == EngineKind::Gpu) && !board.changes_input();
    let choices: Vec<PathBuf> =
        path.as_deref().map(choices_in).filter(|all| all.len() > 1 && is_plain).unwrap_or_default();
    let (pattern, options) = board.open(board.input.as_deref().filter(|_| choices.is_empty()), false)?;
    open_window(Launch {
        pattern,
        options,
        rule_folders: board.rules,
        path: path.filter(|_| choices.is_empty()),
        choices,
        paused,
        speed,
        fullscreen,
        ambient,
        engine,
        adapter: board.gpu.adapter,
        shape: board.gpu.shape,
    })
}

//! `lifeshift` with no subcommand.

use super::board::BoardArguments;
use crate::app::{Launch, open_window};
use crate::document::Speed;
use crate::error::Result;
use std::path::PathBuf;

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
    #[command(flatten)]
    board: BoardArguments,
}

pub fn run(Arguments { paused, speed, fullscreen, board }: Arguments) -> Result<()> {
    open_window(Launch {
        pattern: board.pattern()?,
        options: board.options(),
        path: board.input.map(PathBuf::from),
        paused,
        speed,
        fullscreen,
        adapter: board.gpu.adapter,
        shape: board.gpu.shape,
    })
}

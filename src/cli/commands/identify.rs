//! `lifeshift identify`.

use crate::analysis::DEFAULT_LIMIT;
use crate::cli::board::{self, BoardArguments};
use crate::cli::{terminal, values};
use crate::error::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// Answer "unknown" if no cycle ends within this many generations
    #[arg(long, value_name = "N", value_parser = values::count, default_value_t = DEFAULT_LIMIT)]
    limit: u64,
    /// Let the markings of a History, Super or Investigator pattern stay and evolve
    #[arg(long)]
    keep_states: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let options = arguments.board.options(!arguments.keep_states);
    let board = board::build(arguments.board.start(&options)?, &options, Some(0))?;
    let found = board.into_identification(arguments.limit)?;
    if arguments.json {
        return terminal::print_json(&found);
    }
    let is_unknown = found.lifespan.is_none() && found.growth.is_none();
    terminal::print(&(found.description + if is_unknown { " A higher --limit looks further." } else { "" }))
}

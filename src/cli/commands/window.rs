//! `lifeshift` with no subcommand.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use crate::api::Recipe;
use crate::app::{Input, Launch, Link, open_window};
use crate::cli::board::{self, BoardArguments};
use crate::cli::engine::EngineChoice;
use crate::document::Speed;
use crate::engines::EngineKind;
use crate::error::{Error, Result};
use crate::files::choices_in;
use crate::formats::Rulebook;
use crate::showpieces::Showpiece;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations a second, or a fixed step such as 2^6/frame [default: one that suits the pattern]
    #[arg(long, value_name = "N|N/frame|max")]
    speed: Option<Speed>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Hide the controls, and play the showpieces, or else one soup after another
    #[arg(long, conflicts_with = "paused")]
    ambient: bool,
    /// With --ambient, show no captions, labels or scale bar
    #[arg(long, requires = "ambient")]
    quiet: bool,
    /// Run soup after soup, and collect the objects that they leave
    #[arg(long, conflicts_with_all = ["paused", "input"])]
    hunt: bool,

    #[command(flatten)]
    board: BoardArguments,
    /// More inputs, each of which opens in a tab of its own
    #[arg(value_name = "MORE")]
    more: Vec<OsString>,
}

pub fn run(Arguments { paused, speed, fullscreen, ambient, quiet, hunt, board, more }: Arguments) -> Result<()> {
    let path = board.input.clone().map(PathBuf::from);
    // What is picked in the window opens as it is, so with these the error says how to name it here.
    let engine = board.engine.and_then(EngineChoice::pinned);
    let is_plain = engine.is_none_or(|kind| kind == EngineKind::Gpu) && !board.changes_input();
    let choices: Vec<PathBuf> =
        path.as_deref().map(choices_in).filter(|all| all.len() > 1 && is_plain).unwrap_or_default();
    let open = |name: Option<&OsStr>| -> Result<Input> {
        if let Some(fragment) = name.and_then(OsStr::to_str).and_then(Link::fragment_in) {
            return open_link(fragment, &board);
        }
        let showpiece = name.and_then(Showpiece::named);
        // The window sizes a showpiece, once it knows its adapter.
        let Recipe { pattern, setup, .. } = board::open(name.filter(|_| showpiece.is_none()), &board.options(false))?;
        Ok(Input { pattern, showpiece, options: setup, path: name.map(PathBuf::from), cues: None })
    };
    open_window(Launch {
        input: open(board.input.as_deref().filter(|_| choices.is_empty()))?,
        more: more.iter().map(|name| open(Some(name))).collect::<Result<_>>()?,
        threads: board.options(false).threads,
        rule_folders: board.rules,
        choices,
        paused,
        speed,
        fullscreen,
        ambient,
        quiet,
        hunt,
        engine,
        adapter: board.gpu.adapter,
        shape: board.gpu.shape,
    })
}

fn open_link(fragment: &str, board: &BoardArguments) -> Result<Input> {
    if board.changes_input() {
        return Err(Error::Usage(
            "a link has its own board, so it takes no --rule, --size, --edges, --soup or --seed".to_owned(),
        ));
    }
    let options = board.options(false);
    let rules = Rulebook { folders: options.rule_folders, known: None };
    let mut input = Input::of_link(&Link::parse(fragment)?, rules).map_err(|error| error.in_file("the link"))?;
    input.options.max_memory = options.setup.max_memory;
    Ok(input)
}

//! The input and the options that describe a board, shared by the subcommands.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;

use super::advice::explain;
use super::engine::{EngineChoice, GpuArguments};
use super::{terminal, values};
use crate::api::{Board, Options, Recipe};
use crate::error::{Error, Result};
use crate::files::saved_rule_folders;
use crate::life::{Size, Symmetry, Variation};
use crate::platform::Threads;
use crate::simulation::{EdgeChoice, Setup, Start};

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArguments {
    /// A pattern file, a PNG or JPEG, - for standard input, a built-in pattern, a showpiece, an apgcode or a soup's name [default: a random soup]
    #[arg(help_heading = None::<&str>)]
    pub input: Option<OsString>,
    /// A board of exactly this size: WxH, or one number for a square
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What lies beyond the edge
    #[arg(long, value_parser = values::edges())]
    edges: Option<EdgeChoice>,
    /// A rule such as B36/S23, HighLife, 345/2/4 or WireWorld, perhaps with a grid suffix such as :T100,80
    #[arg(long, value_parser = values::rule)]
    rule: Option<String>,
    /// Look for rule files in this folder too
    #[arg(long, value_name = "FOLDER", value_parser = values::folder)]
    pub rules: Vec<PathBuf>,
    /// Random cells of this density, as 0.35 or 35%; in a picture, the density of white [default: 35%]
    #[arg(long, value_name = "DENSITY", value_parser = values::density)]
    soup: Option<f64>,
    /// Which soup [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make the soup symmetric: C2, C4, D2+, D2x, D4+, D4x or D8
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    symmetry: Option<Symmetry>,
    /// Make the soup's density vary across the board: clouds, ramp, disc or rings
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    vary: Option<Variation>,
    /// The most that an open board may grow to [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    max_memory: Option<u64>,
    /// What runs the cells [default: auto]
    #[arg(long, value_enum)]
    pub engine: Option<EngineChoice>,
    /// The most threads that the engines on the CPU may use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::up_to::<1024>)]
    threads: Option<u32>,
    #[command(flatten)]
    pub gpu: GpuArguments,
}

impl BoardArguments {
    pub fn changes_input(&self) -> bool {
        self.rule.is_some() || self.size.is_some() || self.edges.is_some() || self.soup.is_some() || self.seed.is_some()
    }

    /// The library's options for these arguments, with progress bars and all the cores.
    pub fn options(&self, drops_markings: bool) -> Options {
        let &Self { size, edges, soup, seed, symmetry, vary, max_memory, .. } = self;
        let gpu = self.gpu.clone();
        Options {
            rule: self.rule.clone(),
            setup: Setup { size, edges, density: soup, seed, symmetry, vary, max_memory, ..Setup::default() },
            rule_folders: self.rules.iter().cloned().chain(saved_rule_folders()).collect(),
            drops_markings,
            engine: self.gpu.engine_or_usual(self.engine).pinned(),
            threads: Threads::up_to(self.threads.unwrap_or(0) as usize),
            gpu: Some(Arc::new(move |size, generations| gpu.context_for(size, generations))),
            listeners: Some(Arc::new(terminal::progress_bar)),
        }
    }

    /// Reads the input, and describes the board that it makes.
    pub fn start(&self, options: &Options) -> Result<Start> {
        let Recipe { pattern, setup, .. } = open(self.input.as_deref(), options)?;
        Start::new(pattern, &setup)
    }
}

/// Reads an input. A fault in `--rule` is one of usage.
pub fn open(input: Option<&OsStr>, options: &Options) -> Result<Recipe> {
    let recipe = options
        .open(input)
        .map_err(|error| if error.is_about_rule() { Error::Usage(explain(&error)) } else { error })?;
    let is_picture = recipe.pattern.as_ref().is_some_and(|pattern| pattern.picture.is_some());
    if input.is_some() && !is_picture && (options.setup.density.is_some() || options.setup.seed.is_some()) {
        return Err(Error::Usage("--soup and --seed cannot be used with an input, unless it is a picture".to_owned()));
    }
    if let Some(doubt) = &recipe.doubt {
        terminal::tell("warning", doubt);
    }
    Ok(recipe)
}

/// Builds the board for a run of some length, if that is known.
pub fn build(start: Start, options: &Options, generations: Option<u64>) -> Result<Board> {
    let mut board = Board::build(start, options, generations)?;
    tell_warnings(&mut board);
    Ok(board)
}

pub fn tell_warnings(board: &mut Board) {
    for warning in board.take_warnings() {
        terminal::tell("warning", &warning);
    }
}

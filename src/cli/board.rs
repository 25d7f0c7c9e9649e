//! The input and the options that describe a board, shared by the subcommands.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::{terminal, values};
use crate::app::saved_rule_folder;
use crate::device::Class;
use crate::engines::Engine;
use crate::engines::gpu::tuning::autotune;
use crate::engines::gpu::{GpuContext, Shape};
use crate::error::{Error, Result};
use crate::files;
use crate::formats::{Pattern, Reading, Rulebook};
use crate::life::{Grid, Rule, Size, Symmetry};
use crate::simulation::{EdgeChoice, Options, Start, Universe};

/// A run of so many cell updates is worth finding the fastest shape for, once.
const LONG_RUN: u64 = 1 << 41;
/// A GPU takes as long over any smaller board.
const LEAST_CELLS: u64 = 1 << 22;

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArguments {
    /// A file, - for standard input, a built-in pattern or an apgcode [default: a random soup]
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
    rule: Option<(String, Option<Grid>)>,
    /// Look for rule files in this folder too
    #[arg(long, value_name = "FOLDER", value_parser = values::folder)]
    pub rules: Vec<PathBuf>,
    /// Random cells of this density, as 0.35 or 35% [default: 35%]
    #[arg(long, value_name = "DENSITY", value_parser = values::density, conflicts_with = "input")]
    soup: Option<f64>,
    /// Which soup [default: 0]
    #[arg(long, value_name = "N", conflicts_with = "input")]
    seed: Option<u64>,
    /// Make the soup symmetric: C2, C4, D2+, D2x, D4+, D4x or D8
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    symmetry: Option<Symmetry>,
    /// The most that an open board may grow to [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    max_memory: Option<u64>,
    #[command(flatten)]
    pub gpu: GpuArguments,
}

#[derive(clap::Args)]
pub struct GpuArguments {
    /// Use the adapter whose name contains this [default: the high-performance one]
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
    /// The shape of the leap kernel [default: the fastest that has been timed on this adapter]
    #[arg(long, env = "LIFESHIFT_SHAPE")]
    pub shape: Option<Shape>,
}

impl GpuArguments {
    /// With the shapes that are known to be fastest, unless one is named.
    pub fn context(&self) -> Result<GpuContext> {
        self.new_context().inspect(autotune::recall)
    }

    /// The same, having found those shapes first if the run is long or has no set length.
    pub fn context_for(&self, start: &Start, generations: Option<u64>) -> Result<GpuContext> {
        let (context, cells): (GpuContext, u64) =
            (self.context()?, start.size().map_or(0, Size::cells).max(LEAST_CELLS));
        if generations.is_none_or(|generations: u64| generations.saturating_mul(cells) >= LONG_RUN) {
            terminal::catch_interrupts();
            autotune::tune(&context, &mut terminal::check_interrupt)?;
        }
        Ok(context)
    }

    pub fn new_context(&self) -> Result<GpuContext> {
        let context: GpuContext = GpuContext::headless(self.adapter.as_deref())?;
        let context: GpuContext = self.shape.map_or(Ok(context.clone()), |shape: Shape| context.with_shape(shape))?;
        if context.gpu.class == Class::Software && self.adapter.is_none() {
            terminal::tell("note", &format!("using a software driver, {}; a GPU is far faster", context.gpu.name()));
        }
        Ok(context)
    }
}

impl BoardArguments {
    pub fn changes_input(&self) -> bool {
        self.rule.is_some() || self.size.is_some() || self.edges.is_some()
    }

    /// The folders that were named, and then the one in the settings.
    pub fn rulebook(&self) -> Rulebook {
        Rulebook { folders: self.rules.iter().cloned().chain(saved_rule_folder()).collect(), known: None }
    }

    pub fn start(&self, flattens: bool) -> Result<Start> {
        self.open(self.input.as_deref(), flattens).and_then(|(pattern, options)| Start::new(pattern, &options))
    }

    /// The pattern in `input`, and what the options make of it.
    pub fn open(&self, input: Option<&OsStr>, flattens: bool) -> Result<(Option<Pattern>, Options)> {
        let mut rules: Rulebook = input.map_or_else(|| self.rulebook(), |path| self.rulebook().beside(path.as_ref()));
        let find = |rules: &Rulebook| {
            self.rule.as_ref().map(|(text, grid)| rules.find(text).map(|rule| (rule, *grid))).transpose()
        };
        let found: Result<Option<(Rule, Option<Grid>)>> = find(&rules);
        let reading =
            Reading { rules: self.rulebook(), rule: found.as_ref().ok().and_then(|found| Some((*found)?.0)), flattens };
        let pattern: Option<Pattern> = input.map(|input: &OsStr| files::open(input, &reading)).transpose()?;
        // The option may name the rule that came with the pattern.
        rules.known = pattern.as_ref().map(|pattern: &Pattern| pattern.header.rule);
        let rule = found.or_else(|_| find(&rules)).map_err(|error: Error| match error {
            Error::Rule { .. } => Error::Usage(error.to_string()),
            broken => broken,
        })?;
        let &Self { size, edges, soup, seed, symmetry, max_memory, .. } = self;
        Ok((pattern, Options { size, edges, rule, density: soup, seed, symmetry, max_memory }))
    }
}

/// Builds the universe under a progress bar, passing on its warnings.
pub fn build(start: Start, engine: &Engine) -> Result<Universe> {
    let (universe, warnings): (Universe, Vec<String>) =
        terminal::with_progress("Loading", |watch| start.build(engine, watch))?;
    for warning in warnings {
        terminal::tell("warning", &warning);
    }
    Ok(universe)
}

/// For the commands that have no use for the CPU reference.
#[derive(clap::Args)]
pub struct EngineArgument {
    /// hashlife suits large orderly patterns and long times, under two-state rules on the open plane
    #[arg(long, value_name = "ENGINE", value_parser = ["gpu", "hashlife"], default_value = "gpu")]
    engine: String,
}

impl EngineArgument {
    pub fn is_hashlife(&self) -> bool {
        self.engine == "hashlife"
    }
}

//! The input and the options that describe a board, shared by the subcommands.

use super::{terminal, values};
use crate::engine::{Engine, Shape, audition};
use crate::error::Result;
use crate::files;
use crate::formats::Pattern;
use crate::gpu::Class;
use crate::life::{Grid, Rule, Size};
use crate::simulation::{Backend, EdgeChoice, Options, Start, Universe};
use std::ffi::OsString;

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
    /// A rule such as B36/S23 or HighLife, perhaps with a grid suffix such as :T100,80
    #[arg(long, value_parser = values::rule)]
    rule: Option<(Rule, Option<Grid>)>,
    /// Random cells of this density, as 0.35 or 35% [default: 35%]
    #[arg(long, value_name = "DENSITY", value_parser = values::density, conflicts_with = "input")]
    soup: Option<f64>,
    /// Which soup [default: 0]
    #[arg(long, value_name = "N", conflicts_with = "input")]
    seed: Option<u64>,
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
    pub fn engine(&self) -> Result<Engine> {
        self.new_engine().inspect(audition::recall)
    }

    pub fn new_engine(&self) -> Result<Engine> {
        let engine: Engine = Engine::headless(self.adapter.as_deref())?;
        let engine: Engine = self.shape.map_or(Ok(engine.clone()), |shape: Shape| engine.with_shape(shape))?;
        if engine.gpu.class == Class::Software && self.adapter.is_none() {
            terminal::tell("note", &format!("using a software driver, {}; a GPU is far faster", engine.gpu.name()));
        }
        Ok(engine)
    }
}

impl BoardArguments {
    pub fn options(&self) -> Options {
        let &Self { size, edges, rule, soup, seed, max_memory, .. } = self;
        Options { size, edges, rule, density: soup, seed, max_memory }
    }

    pub fn pattern(&self) -> Result<Option<Pattern>> {
        self.input.as_deref().map(files::open).transpose()
    }
}

/// Builds the universe under a progress bar, passing on its warnings.
pub fn build(start: Start, backend: &Backend) -> Result<Universe> {
    let (universe, warnings): (Universe, Vec<String>) =
        terminal::with_progress("Loading", |watch| start.build(backend, watch))?;
    for warning in warnings {
        terminal::tell("warning", &warning);
    }
    Ok(universe)
}

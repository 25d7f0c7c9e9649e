//! The input and the options that describe a board, shared by the subcommands.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::advice::explain;
use super::engine::{EngineChoice, GpuArguments, choose_engine};
use super::{terminal, values};
use crate::app::saved_rule_folders;
use crate::device::Class;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::files;
use crate::formats::{Pattern, Reading, Rulebook};
use crate::life::{Grid, Size, Symmetry};
use crate::search::NamedSoup;
use crate::showpieces::Showpiece;
use crate::simulation::{EdgeChoice, Options, Start, Universe};

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArguments {
    /// A file, - for standard input, a built-in pattern, a showpiece, an apgcode or a soup's name [default: a random soup]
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
    /// What runs the cells [default: auto]
    #[arg(long, value_enum)]
    pub engine: Option<EngineChoice>,
    #[command(flatten)]
    pub gpu: GpuArguments,
}

impl BoardArguments {
    pub fn changes_input(&self) -> bool {
        self.rule.is_some() || self.size.is_some() || self.edges.is_some()
    }

    pub fn engine(&self) -> EngineChoice {
        self.gpu.engine_or_usual(self.engine)
    }

    /// The engine for a run of so many generations, or of no set length.
    pub fn engine_for(&self, start: &Start, generations: Option<u64>) -> Result<Engine> {
        self.engine_as(self.engine(), start, generations)
    }

    pub fn engine_as(&self, choice: EngineChoice, start: &Start, generations: Option<u64>) -> Result<Engine> {
        let gpu = self.gpu.clone();
        let size = start.size();
        choose_engine(choice, generations, move || gpu.context_for(size, generations))
    }

    /// The folders that were named, and then those in the settings.
    pub fn rulebook(&self) -> Rulebook {
        Rulebook { folders: self.rules.iter().cloned().chain(saved_rule_folders()).collect(), known: None }
    }

    pub fn start(&self, flattens: bool) -> Result<Start> {
        self.open(self.input.as_deref(), flattens).and_then(|(pattern, options)| Start::new(pattern, &options))
    }

    /// The pattern in `input`, and what the options make of it.
    pub fn open(&self, input: Option<&OsStr>, flattens: bool) -> Result<(Option<Pattern>, Options)> {
        let mut rules = input.map_or_else(|| self.rulebook(), |path| self.rulebook().beside(path.as_ref()));
        let find = |rules: &Rulebook| {
            self.rule.as_ref().map(|(text, grid)| rules.find(text).map(|rule| (rule, *grid))).transpose()
        };
        let found = find(&rules);
        let reading =
            Reading { rules: self.rulebook(), rule: found.as_ref().ok().and_then(|found| Some((*found)?.0)), flattens };
        let showpiece = input.and_then(Showpiece::named);
        let named_soup = input.map(NamedSoup::named).transpose()?.flatten();
        let pattern = input
            .filter(|_| showpiece.is_none() && named_soup.is_none())
            .map(|input| files::open(input, &reading))
            .transpose()?;
        // The option may name the rule that came with the pattern.
        rules.known = pattern.as_ref().map(|pattern| pattern.header.rule);
        let rule = found
            .or_else(|_| find(&rules))
            .map_err(|error| if error.is_about_rule() { Error::Usage(explain(&error)) } else { error })?;
        if let Some(doubt) =
            self.rule.as_ref().zip(rule).and_then(|((name, _), (taken, _))| rules.doubt_about(name, taken))
        {
            terminal::tell("warning", &doubt);
        }
        let &Self { size, edges, soup, seed, symmetry, max_memory, .. } = self;
        let options = Options { size, edges, rule, density: soup, seed, symmetry, max_memory, notes: None };
        match (showpiece, named_soup) {
            // The smallest size, so that a command gives the same cells on any computer.
            (Some(showpiece), _) => showpiece.open(options, Class::Software),
            (_, Some(soup)) => soup.open(options),
            (None, None) => Ok((pattern, options)),
        }
    }
}

/// Builds the universe under a progress bar, passing on its warnings.
pub fn build(start: Start, engine: &Engine) -> Result<Universe> {
    let (universe, warnings) = terminal::with_progress("Loading", |watch| start.build(engine, watch))?;
    for warning in warnings {
        terminal::tell("warning", &warning);
    }
    Ok(universe)
}

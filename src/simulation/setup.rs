//! From a pattern and the user's options to the universe that they describe.

use std::sync::Arc;

use super::universe::Universe;
use crate::engines::{Engine, Paint};
use crate::error::{Error, Result};
use crate::formats::{Header, Notes, Pattern};
use crate::life::{CellSource, Edges, Grid, Point, Rule, Size, Soup, Symmetry};
use crate::platform::Watch;
use crate::words::grouped;

pub const DEFAULT_MAX_MEMORY: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeChoice {
    Open,
    Bounded(Edges),
}

/// Each option replaces only what it names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub size: Option<Size>,
    pub edges: Option<EdgeChoice>,
    pub rule: Option<(Rule, Option<Grid>)>,
    pub density: Option<f64>,
    pub seed: Option<u64>,
    pub symmetry: Option<Symmetry>,
    pub max_memory: Option<u64>,
    /// What a soup says of itself, if not how it was made.
    pub notes: Option<Notes>,
}

impl Setup {
    fn grid(&self, of_file: Option<Grid>) -> Result<Grid> {
        let base = self.rule.and_then(|(_, grid)| grid).or(of_file).unwrap_or(Grid::OPEN);

        match (self.edges, self.size) {
            (None, None) => Ok(base),
            (Some(EdgeChoice::Open), None) => Ok(Grid::OPEN),
            (Some(EdgeChoice::Open), Some(_)) => Err(Error::SizedOpenBoard),
            (None, Some(size)) => Grid::bounded(size, base.edges),
            (Some(EdgeChoice::Bounded(edges)), Some(size)) => Grid::bounded(size, edges),
            (Some(EdgeChoice::Bounded(_)), None) if base == Grid::OPEN => Err(Error::EdgesNeedSize),
            (Some(EdgeChoice::Bounded(edges)), None) => {
                Grid::new(base.width, base.height, edges).map_err(|cause| Error::Usage(cause.to_owned()))
            }
        }
    }
}

enum Contents {
    Soup(Soup),
    Pattern {
        pattern: Box<Pattern>,
        offset: Point,
        /// The board is the file's own, so cells beyond it are dropped and not refused.
        clips: bool,
    },
}

/// A universe that is fully described and not yet built.
pub struct Start {
    header: Header,
    grid: Grid,
    contents: Contents,
    max_memory: u64,
    /// Whether a tree that is too large for its engine goes to HashLife.
    pub may_fall_back: bool,
}

impl Start {
    /// With no pattern, the board is filled with a soup.
    pub fn new(pattern: Option<Pattern>, options: &Setup) -> Result<Self> {
        let mut header: Header = pattern.as_ref().map(|pattern| pattern.header.clone()).unwrap_or_default();
        header.rule = options.rule.map_or(header.rule, |(rule, _)| rule);
        let grid = options.grid(header.grid)?;
        let contents = match pattern {
            Some(pattern) => {
                let own = header.grid.unwrap_or(Grid::OPEN);
                let clips = (own.width, own.height) == (grid.width, grid.height) && options.size.is_none();
                let offset = match pattern.extent {
                    Some(extent) if !clips && !pattern.positioned && grid != Grid::OPEN => {
                        extent.size().centred().corner() - extent.corner()
                    }
                    _ => Point::ZERO,
                };
                Contents::Pattern { pattern: Box::new(pattern), offset, clips }
            }
            None if grid.size().is_none() => {
                return Err(Error::SoupNeedsSize);
            }
            None => {
                let density = options.density.unwrap_or(Soup::DEFAULT_DENSITY);
                let seed = options.seed.unwrap_or(0);
                let symmetry = options.symmetry.unwrap_or(Symmetry::NONE);
                symmetry.admit(grid.area().size()).map_err(Error::Usage)?;
                let soup = Soup::new(density, seed).symmetric(symmetry, grid.area());
                if density > 0.0 {
                    let symmetry: String = soup.symmetry.map(|_| format!(" --symmetry {symmetry}")).unwrap_or_default();
                    let comment = format!("Started as a soup: --soup {density} --seed {seed}{symmetry}");
                    header.notes =
                        options.notes.clone().unwrap_or(Notes { comments: vec![comment], ..Notes::default() });
                }
                Contents::Soup(soup)
            }
        };
        Ok(Self {
            header,
            grid,
            contents,
            max_memory: options.max_memory.unwrap_or(DEFAULT_MAX_MEMORY),
            may_fall_back: false,
        })
    }

    pub fn rule(&self) -> Rule {
        self.header.rule
    }

    pub fn size(&self) -> Option<Size> {
        self.grid.size()
    }

    /// The rows and columns that the pattern's file spells out, from whose middle a script counts.
    pub fn written(&self) -> Size {
        match &self.contents {
            Contents::Pattern { pattern, .. } => pattern.written,
            Contents::Soup(_) => Size::default(),
        }
    }

    pub fn soup(&self) -> Option<Soup> {
        if let Contents::Soup(soup) = self.contents { Some(soup) } else { None }
    }

    /// Returns the universe, and anything that the user should be told about its input.
    pub async fn build(self, engine: &Engine, watch: Watch<'_>) -> Result<(Universe, Vec<String>)> {
        let Self { header, grid, contents, max_memory, may_fall_back } = self;
        let rule_warnings = header.rule.warnings();
        let mut universe = Universe::empty(engine, header, grid, max_memory)?;
        let area = grid.area();
        let (mut pattern, offset, clips) = match contents {
            Contents::Pattern { pattern, offset, clips } => (pattern, offset, clips),
            Contents::Soup(soup) => {
                let fill = Paint::Fill(area, soup);
                universe.reserve_empty(fill.outline())?;
                universe.paint(&fill)?;
                while !universe.catch_up()? {
                    watch.report(0.0).await?;
                }
                return Ok((universe, rule_warnings));
            }
        };
        pattern.warnings.extend(rule_warnings);
        let extent = pattern.extent.unwrap_or_default().moved(offset);
        let tree = pattern.cells.tree();
        let tree_engine = Engine::for_trees(universe.rule(), grid);
        if let Some(tree) = tree.clone().filter(|_| engine.skips_repeats(universe.rule(), grid)) {
            universe.write(Paint::Tree(tree)).await?;
            return Ok((universe, pattern.warnings));
        }
        let mut reserve = || -> Result<()> {
            if let Some(tree) = &tree {
                tree.check_expandable()?;
            }
            universe.reserve_empty(Box::new(pattern.cells.outline().map(|part| part.moved(offset))))
        };
        match (reserve(), tree.zip(tree_engine)) {
            (Err(refusal), Some((tree, engine))) if refusal.is_lack_of_room() && may_fall_back => {
                let mut universe = Universe::empty(&engine, universe.header(), grid, max_memory)?;
                universe.write(Paint::Tree(tree)).await?;
                return Ok((universe, pattern.warnings));
            }
            (Err(refusal), Some(_)) if refusal.is_lack_of_room() => return Err(Error::OnlyAsTree(Box::new(refusal))),
            (room, _) => room?,
        }
        let mut dropped: u64 = 0;
        while let Some(band) = pattern.cells.next_band()? {
            let band = if offset == Point::ZERO { band } else { band.moved(offset) };
            let top = band.outline().next().map_or(extent.y, |part| part.y);
            watch.report((top - extent.y) as f64 / extent.height as f64).await?;
            if !area.encloses(extent) {
                dropped += band.summary().population - band.cropped(area).summary().population;
            }
            if dropped > 0 && !clips {
                return Err(Error::TooLarge(format!(
                    "the pattern ({}, top-left cell at {}) does not fit on the board ({}): cells fall outside. \
                     Choose a larger size",
                    extent.size(),
                    extent.corner(),
                    describe_place(grid)
                )));
            }
            universe.paint(&Paint::Add(Arc::new(band)))?;
            universe.flush().await?;
        }
        pattern.warnings.extend(pattern.cells.warning());
        if dropped > 0 {
            pattern
                .warnings
                .push(format!("dropped {} cells that lie outside the file's own grid ({grid})", grouped(dropped)));
        }
        Ok((universe, pattern.warnings))
    }
}

fn describe_place(grid: Grid) -> String {
    grid.size().map_or_else(|| grid.describe(), |size| format!("{size}, top-left cell at {}", size.centred().corner()))
}

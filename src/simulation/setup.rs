//! From a pattern and the user's options to the universe that they describe.

use std::sync::Arc;

use super::universe::Universe;
use crate::engines::{Engine, Paint};
use crate::error::{Error, Result};
use crate::formats::{Header, Notes, Pattern};
use crate::life::{CellSource, Edges, Grid, Picture, Point, Rect, Rule, Size, Soup, Symmetry, Variation};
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
    pub vary: Option<Variation>,
    /// The picture that a soup's density follows, with white as `density`.
    pub picture: Option<Picture>,
    pub max_memory: Option<u64>,
    /// What a soup says of itself, if not how it was made.
    pub notes: Option<Notes>,
}

impl Setup {
    /// The rule that a soup with these options has.
    pub fn soup_rule(&self) -> Rule {
        self.rule.clone().map_or(Rule::life(), |(rule, _)| rule)
    }

    /// Takes over a pattern that is a picture to dither, and gives back any other. A picture that was drawn a pixel a
    /// cell keeps those cells, unless a size, a density or a seed asks for a soup.
    pub fn take_picture(&mut self, pattern: Option<Pattern>) -> Option<Pattern> {
        let pattern = pattern?;
        let wants_soup = self.size.is_some() || self.density.is_some() || self.seed.is_some();
        if pattern.picture.is_none() || pattern.is_matrix && !wants_soup {
            return Some(pattern);
        }
        self.picture = pattern.picture;
        None
    }

    /// Chooses the grid for a picture, and the area that the picture must fit. The open plane has room for any size.
    fn grid_for(&self, picture: &Picture) -> Result<(Grid, Rect)> {
        let own = Grid::bounded(self.size.unwrap_or(picture.usual_size()), Edges::Dead)?;
        let grid = if self.edges == Some(EdgeChoice::Open) { Grid::OPEN } else { self.grid(Some(own))? };
        Ok((grid, grid.area_over(own.area())))
    }

    /// Makes the soup for an area, and the comment that says how to make it again.
    fn soup(&self, area: Rect) -> Result<(Soup, String)> {
        let density = self.density.unwrap_or(Soup::DEFAULT_DENSITY);
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::Usage(format!("a soup's density must be from 0 to 1, not {density}")));
        }
        let seed = self.seed.unwrap_or(0);
        let symmetry = self.symmetry.unwrap_or(Symmetry::NONE);
        symmetry.admit(area.size()).map_err(Error::Usage)?;
        let mut soup = Soup::new(density, seed).symmetric(symmetry, area);
        let mut options = format!("--soup {density} --seed {seed}");
        if let Some(picture) = &self.picture {
            if soup.symmetry.is_some() || self.vary.is_some() {
                return Err(Error::Usage("a picture cannot also have a symmetry or a variation".to_owned()));
            }
            let name: String = picture.name.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
            return Ok((soup.following(picture.map(area)), format!("Started as a picture: {name}{options}")));
        }
        if soup.symmetry.is_some() {
            options += &format!(" --symmetry {symmetry}");
        }
        if let Some(variation) = self.vary {
            soup = soup.following(variation.map(area, seed, symmetry).map_err(Error::Usage)?);
            options += &format!(" --vary {variation}");
        }
        Ok((soup, format!("Started as a soup: {options}")))
    }

    fn grid(&self, of_file: Option<Grid>) -> Result<Grid> {
        let base = self.rule.as_ref().and_then(|&(_, grid)| grid).or(of_file).unwrap_or(Grid::OPEN);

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
    warnings: Vec<String>,
    /// Whether a tree that is too large for its engine goes to HashLife.
    pub may_fall_back: bool,
}

impl Start {
    /// With no pattern, or with a picture, the board is filled with a soup.
    pub fn new(pattern: Option<Pattern>, options: &Setup) -> Result<Self> {
        let mut options = options.clone();
        let pattern = options.take_picture(pattern);
        let mut header: Header = pattern.as_ref().map(|pattern| pattern.header.clone()).unwrap_or_default();
        header.rule = options.rule.clone().map_or(header.rule, |(rule, _)| rule);
        let (grid, room): (Grid, Option<Rect>) = match &options.picture {
            Some(picture) => options.grid_for(picture).map(|(grid, room)| (grid, Some(room)))?,
            None => options.grid(header.grid).map(|grid| (grid, grid.size().map(Size::centred)))?,
        };
        let mut warnings = header.rule.warnings();
        if options.picture.as_ref().is_some_and(Picture::is_black) {
            warnings.push("the picture is all black or transparent, so the board is empty".to_owned());
        }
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
            None => {
                let (soup, comment) = options.soup(room.ok_or(Error::SoupNeedsSize)?)?;
                if options.density != Some(0.0) {
                    let name = options.picture.and_then(|picture| picture.name);
                    header.notes = options.notes.unwrap_or(Notes { name, comments: vec![comment], author: None });
                }
                Contents::Soup(soup)
            }
        };
        Ok(Self {
            header,
            grid,
            contents,
            max_memory: options.max_memory.unwrap_or(DEFAULT_MAX_MEMORY),
            warnings,
            may_fall_back: false,
        })
    }

    pub fn rule(&self) -> &Rule {
        &self.header.rule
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
        if let Contents::Soup(soup) = &self.contents { Some(soup.clone()) } else { None }
    }

    /// Returns the universe, and anything that the user should be told about its input.
    pub async fn build(self, engine: &Engine, watch: Watch<'_>) -> Result<(Universe, Vec<String>)> {
        let Self { header, grid, contents, max_memory, warnings, may_fall_back } = self;
        let mut universe = Universe::empty(engine, header, grid, max_memory)?;
        let area = grid.area();
        let (mut pattern, offset, clips) = match contents {
            Contents::Pattern { pattern, offset, clips } => (pattern, offset, clips),
            Contents::Soup(soup) => {
                let fill = Paint::Fill(soup.area_on(area), soup);
                universe.reserve_empty(fill.outline())?;
                universe.paint(&fill)?;
                while !universe.catch_up()? {
                    watch.report(0.0).await?;
                }
                return Ok((universe, warnings));
            }
        };
        pattern.warnings.extend(warnings);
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

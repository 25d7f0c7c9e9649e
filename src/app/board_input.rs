//! Describes what a board is made from, and works that out for a link.

use std::path::PathBuf;

use super::link::{Cues, Link, MOST_CELLS, Subject};
use crate::engines::count_patches;
use crate::error::{Error, Result};
use crate::formats::{Pattern, Reading, Rulebook, is_apgcode, read_text};
use crate::library;
use crate::life::{Grid, PATCH_SIDE, Size};
use crate::search::NamedSoup;
use crate::showpieces::Showpiece;
use crate::simulation::Setup;
use crate::words::{excerpt, grouped};

/// Holds what a board is made from. With no pattern and no showpiece, the board is a soup.
#[derive(Default)]
pub struct Input {
    pub pattern: Option<Pattern>,
    pub showpiece: Option<&'static Showpiece>,
    pub options: Setup,
    pub path: Option<PathBuf>,
    /// A board that comes from a link has these cues.
    pub cues: Option<Cues>,
}

impl Input {
    /// Reads a link's board. A link is a stranger's text, so it opens no file but those of the `rules`.
    pub fn of_link(link: &Link, rules: Rulebook) -> Result<Self> {
        let (rule, grid) = match link.rule.as_deref().map(Grid::split_off).transpose()? {
            Some((name, grid)) => (Some(rules.find(name)?), grid),
            None => (None, None),
        };
        let &Link { seed, symmetry, vary, cues, .. } = link;
        let options = Setup { rule: rule.clone().map(|rule| (rule, grid)), seed, symmetry, vary, ..Setup::default() };
        let mut input = Self { options, cues: Some(cues), ..Self::default() };
        let reading = Reading { rules, rule, flattens: false };
        let size = grid.and_then(Grid::size);
        match &link.subject {
            Some(Subject::Soup(_)) if size.is_none() => {
                return Err(Error::Input("a soup needs a size, as in rule=B3/S23:T1024,1024".to_owned()));
            }
            Some(Subject::Soup(density)) => (input.options.density, input.options.size) = (Some(*density), size),
            _ if seed.is_some() || symmetry.is_some() || vary.is_some() => {
                return Err(Error::Input("seed, symmetry and vary go only with soup".to_owned()));
            }
            Some(Subject::Named(name)) if let Some(showpiece) = Showpiece::named(name.as_ref()) => {
                (input.showpiece, input.options.size) = (Some(showpiece), size);
            }
            Some(Subject::Named(name)) if let Some(soup) = NamedSoup::named(name.as_ref())? => {
                (input.pattern, input.options) = soup.open(input.options)?;
            }
            Some(Subject::Named(name)) => input.pattern = Some(built_in(name, &reading)?),
            Some(Subject::Text(text)) => input.pattern = Some(read_text(text, &reading)?),
            None => input.pattern = Some(read_text("x = 0, y = 0\n!", &reading)?),
        }
        if input.fits_a_link(size) {
            return Ok(input);
        }
        Err(Error::TooLarge(format!("its board is over the limit of {} cells", grouped(MOST_CELLS))))
    }

    /// Whether the cells are few enough for a link, whose own grid may have this `size`.
    fn fits_a_link(&self, size: Option<Size>) -> bool {
        match &self.pattern {
            // A tree is never spelled out unless it fits the limit on memory.
            Some(pattern)
                if pattern.cells.tree().is_some() && size.or(pattern.header.grid.and_then(Grid::size)).is_none() =>
            {
                true
            }
            Some(pattern) => {
                let patch = Size::square(PATCH_SIDE).cells();
                count_patches(Default::default(), pattern.cells.outline(), patch, MOST_CELLS).is_ok()
            }
            None => [size, self.options.size].into_iter().flatten().all(|size| size.cells() <= MOST_CELLS),
        }
    }
}

fn built_in(name: &str, reading: &Reading) -> Result<Pattern> {
    match library::find(name) {
        Some(entry) => entry.pattern(reading),
        None if is_apgcode(name) => read_text(name, reading),
        None => {
            let hint = library::closest(name).map(|entry| format!("; did you mean {}?", entry.id)).unwrap_or_default();
            Err(Error::Input(format!("no built-in pattern is called \"{}\"{hint}", excerpt(name))))
        }
    }
}

//! Soups by name. A name says all that is needed to make the soup again, so it opens as a file would.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use super::catagolue::SoupShape;
use crate::census;
use crate::error::{Error, Result};
use crate::formats::{Header, Notes, Pattern, Preamble};
use crate::life::{Binary, Cells, Grid, Point, Rule, Symmetry};
use crate::simulation::Options;
use crate::words::{excerpt, printable};

const PREFIX: &str = "soup:";

/// One of Catagolue's, on the open plane.
#[derive(Clone, Debug, PartialEq)]
pub struct SmallSoup {
    pub rule: Binary,
    pub shape: SoupShape,
    pub seed: String,
}

/// One that fills a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardSoup {
    pub rule: Binary,
    pub grid: Grid,
    pub density: f64,
    pub seed: u64,
    pub symmetry: Symmetry,
}

impl BoardSoup {
    pub fn options(self) -> Options {
        Options {
            size: self.grid.size(),
            rule: Some((Rule::Binary(self.rule), Some(self.grid))),
            density: Some(self.density),
            seed: Some(self.seed),
            symmetry: Some(self.symmetry),
            ..Options::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum NamedSoup {
    Small(SmallSoup),
    Board(BoardSoup),
}

impl fmt::Display for NamedSoup {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(SmallSoup { rule, shape, seed }) => {
                write!(out, "{PREFIX}{}:{}:{seed}", Rule::Binary(*rule), shape.0)
            }
            Self::Board(BoardSoup { rule, grid, density, seed, symmetry }) => {
                write!(out, "{PREFIX}{}{grid}:{density}:{seed}", Rule::Binary(*rule))?;
                if *symmetry == Symmetry::NONE { Ok(()) } else { write!(out, ":{symmetry}") }
            }
        }
    }
}

impl NamedSoup {
    /// The soup that an input names, if it starts as such a name does and is no file.
    pub fn named(name: &OsStr) -> Result<Option<Self>> {
        let Some(text) =
            name.to_str().and_then(|text| text.strip_prefix(PREFIX)).filter(|_| !Path::new(name).is_file())
        else {
            return Ok(None);
        };
        let form =
            "a soup's name is soup:RULE:SYMMETRY:SEED or soup:RULE:GRID:DENSITY:SEED, as `lifeshift search` prints it";
        let blame = |error: Error| error.in_file(excerpt(&name.to_string_lossy()));
        Self::parse(text).and_then(|soup| soup.ok_or_else(|| Error::Input(form.to_owned()))).map(Some).map_err(blame)
    }

    fn parse(text: &str) -> Result<Option<Self>> {
        let [rule, place, rest] = text.splitn(3, ':').collect::<Vec<&str>>()[..] else { return Ok(None) };
        let rule = census::admit(rule.parse()?)?;
        if let Ok(shape) = place.parse() {
            return Ok(Some(Self::Small(SmallSoup { rule, shape, seed: rest.to_owned() })));
        }
        let grid = Grid::split_off(&format!(":{place}"))?.1.filter(|grid| grid.size().is_some());
        let mut fields = rest.splitn(3, ':');
        let mut board = || {
            let density = fields.next()?.parse().ok().filter(|density| (0.0..=1.0).contains(density))?;
            let seed = fields.next()?.parse().ok()?;
            Some(BoardSoup { rule, grid: grid?, density, seed, symmetry: fields.next().unwrap_or("C1").parse().ok()? })
        };
        Ok(board().map(Self::Board))
    }

    /// Its pattern, and its own choice for each option that is not given.
    pub fn open(&self, given: Options) -> Result<(Option<Pattern>, Options)> {
        let notes = Notes { name: Some(printable(&self.to_string())), ..Notes::default() };
        match self {
            Self::Small(SmallSoup { rule, shape, seed }) => {
                let cells: Cells = shape.cells(seed).into_iter().collect();
                let extent = cells.summary().bounds;
                let mut preamble = Preamble::default();
                preamble.position = Some(Point::ZERO);
                let header = Header { rule: Rule::Binary(*rule), notes, ..Header::default() };
                Ok((Some(Pattern { header, names_rule: true, ..preamble.finish(cells, extent)? }), given))
            }
            Self::Board(soup) => {
                let own = soup.options();
                let rule = given.rule.map_or(own.rule, |(rule, grid)| Some((rule, grid.or(Some(soup.grid)))));
                let Options { size, edges, max_memory, .. } = given;
                Ok((None, Options { size: size.or(own.size), edges, max_memory, rule, notes: Some(notes), ..own }))
            }
        }
    }
}

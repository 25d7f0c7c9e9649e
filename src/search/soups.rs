//! Soups by name. A name says all that is needed to make the soup again, so it opens as a file would.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;

use super::catagolue::SoupShape;
use crate::census;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::formats::{Header, Notes, Pattern, Preamble, catagolue_path};
use crate::life::{Binary, Cells, Grid, Point, Rule, Symmetry};
use crate::platform::Watch;
use crate::simulation::{Setup, Start, Universe};
use crate::words::{excerpt, printable};

const PREFIX: &str = "soup:";
const MIRRORED: &str = "-mirrored";

/// One of Catagolue's soups, on the open plane.
#[derive(Clone, Debug, PartialEq)]
pub struct SmallSoup {
    pub rule: Binary,
    pub shape: SoupShape,
    pub seed: String,
    /// Whether left and right are swapped.
    pub is_mirrored: bool,
}

impl SmallSoup {
    /// Lists the cells that Catagolue's searches run. Its site shows their mirror image, which a handed rule notices.
    pub fn cells(&self) -> Vec<Point> {
        let cells = self.shape.cells(&self.seed);
        if self.is_mirrored == self.rule.is_handed() {
            return cells;
        }
        cells.into_iter().map(|at| Point::new(15 - at.x, at.y)).collect()
    }
}

/// A soup that fills a bounded board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardSoup {
    pub rule: Binary,
    pub grid: Grid,
    pub density: f64,
    pub seed: u64,
    pub symmetry: Symmetry,
}

impl BoardSoup {
    pub fn options(self) -> Setup {
        Setup {
            size: self.grid.size(),
            rule: Some((Rule::Binary(self.rule), Some(self.grid))),
            density: Some(self.density),
            seed: Some(self.seed),
            symmetry: Some(self.symmetry),
            ..Setup::default()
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
            Self::Small(SmallSoup { rule, shape, seed, is_mirrored }) => {
                let mirrored = if *is_mirrored { MIRRORED } else { "" };
                write!(out, "{PREFIX}{}:{}{mirrored}:{seed}", Rule::Binary(*rule), shape.0)
            }
            Self::Board(BoardSoup { rule, grid, density, seed, symmetry }) => {
                write!(out, "{PREFIX}{}{grid}:{density}:{seed}", Rule::Binary(*rule))?;
                if *symmetry == Symmetry::NONE { Ok(()) } else { write!(out, ":{symmetry}") }
            }
        }
    }
}

impl NamedSoup {
    /// Parses an input that starts as a soup's name or as Catagolue's address of a soup does, unless it is a file.
    pub fn named(name: &OsStr) -> Result<Option<Self>> {
        let Some(text) = name.to_str().filter(|_| !Path::new(name).is_file()).and_then(fields_in) else {
            return Ok(None);
        };
        let form =
            "a soup's name is soup:RULE:SYMMETRY:SEED or soup:RULE:GRID:DENSITY:SEED, as `lifeshift search` prints it";
        let blame = |error: Error| error.in_file(excerpt(&name.to_string_lossy()));
        Self::parse(&text).and_then(|soup| soup.ok_or_else(|| Error::Input(form.to_owned()))).map(Some).map_err(blame)
    }

    fn parse(text: &str) -> Result<Option<Self>> {
        let [rule, place, rest] = text.splitn(3, ':').collect::<Vec<&str>>()[..] else { return Ok(None) };
        let rule = census::admit(&rule.parse()?)?;
        let may_be_grid = rest.contains(':') && Grid::split_off(&format!(":{place}")).is_ok();
        match place.trim_end_matches(MIRRORED).parse() {
            Ok(shape) => {
                let is_mirrored = place.ends_with(MIRRORED);
                return Ok(Some(Self::Small(SmallSoup { rule, shape, seed: rest.to_owned(), is_mirrored })));
            }
            Err(cause) if !may_be_grid && !place.contains(',') => return Err(Error::Input(cause)),
            Err(_) => {}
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

    pub async fn build(&self, engine: &Engine, watch: Watch<'_>) -> Result<Universe> {
        let (pattern, options) = self.open(Setup::default())?;
        Ok(Start::new(pattern, &options)?.build(engine, watch).await?.0)
    }

    /// Gives the soup's pattern, and the options that are `given`, completed with the soup's own.
    pub fn open(&self, given: Setup) -> Result<(Option<Pattern>, Setup)> {
        let notes = Notes { name: Some(printable(&self.to_string())), ..Notes::default() };
        match self {
            Self::Small(soup) => {
                let cells: Cells = soup.cells().into_iter().collect();
                let extent = cells.summary().bounds;
                let mut preamble = Preamble::default();
                preamble.position = Some(Point::ZERO);
                let header = Header { rule: Rule::Binary(soup.rule), notes, ..Header::default() };
                Ok((Some(Pattern { header, names_rule: true, ..preamble.finish(cells, extent)? }), given))
            }
            Self::Board(soup) => {
                let own = soup.options();
                let rule = given.rule.map_or(own.rule, |(rule, grid)| Some((rule, grid.or(Some(soup.grid)))));
                let Setup { size, edges, max_memory, .. } = given;
                Ok((None, Setup { size: size.or(own.size), edges, max_memory, rule, notes: Some(notes), ..own }))
            }
        }
    }
}

/// Gives what follows the prefix in a soup's name. Catagolue's address of a soup has those fields in another order.
fn fields_in(name: &str) -> Option<String> {
    let Some(path) = catagolue_path(name, "hashsoup") else { return name.strip_prefix(PREFIX).map(str::to_owned) };
    let mut fields = path.split('/');
    let [symmetry, seed] = [fields.next(), fields.next()].map(Option::unwrap_or_default);
    Some(format!("{}:{symmetry}:{seed}", fields.next().unwrap_or("b3s23")))
}

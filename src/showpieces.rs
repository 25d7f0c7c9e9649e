//! The showpieces: boards that come with a tour. Each is an RLE file and a picture in `assets/showpieces`.

use std::ffi::OsStr;
use std::path::Path;

use crate::device::Class;
use crate::error::{Error, Result};
use crate::formats::{Pattern, Reading, read_text};
use crate::library;
use crate::life::{Edges, Size};
use crate::simulation::{EdgeChoice, Setup};

/// Where a showpiece's cells come from.
#[derive(Debug)]
enum Seed {
    OwnFile,
    BuiltIn(&'static str),
    /// A soup of this density, on a torus whose side is that for a software driver, an integrated GPU or a discrete one.
    Soup(f64, [i64; 3]),
}

#[derive(Debug)]
pub struct Showpiece {
    /// What to type to open it.
    pub id: &'static str,
    /// A PNG, which `scripts/make-pictures` makes.
    pub picture: &'static [u8],
    file: &'static str,
    seed: Seed,
}

macro_rules! showpiece {
    ($id:literal, $seed:expr) => {
        Showpiece {
            id: $id,
            picture: include_bytes!(concat!("../assets/showpieces/", $id, ".png")),
            file: include_str!(concat!("../assets/showpieces/", $id, ".rle")),
            seed: $seed,
        }
    };
}

pub static SHOWPIECES: [Showpiece; 15] = [
    showpiece!("soup-dive", Seed::Soup(0.35, [4096, 16_384, 32_768])),
    showpiece!("cyclic-spirals", Seed::Soup(13.0 / 14.0, [1536, 4096, 8192])),
    showpiece!("langtons-loops", Seed::OwnFile),
    showpiece!("breeder-billion", Seed::BuiltIn("breeder")),
    showpiece!("star-wars", Seed::Soup(0.35, [2048, 4096, 16_384])),
    showpiece!("wire-counter", Seed::OwnFile),
    showpiece!("line-fractal", Seed::OwnFile),
    showpiece!("turmite-heart", Seed::OwnFile),
    showpiece!("bosco-bugs", Seed::Soup(0.5, [1536, 2048, 8192])),
    showpiece!("snowflake", Seed::OwnFile),
    showpiece!("gun-explained", Seed::BuiltIn("gosper-gun")),
    showpiece!("copying-word", Seed::OwnFile),
    showpiece!("brain-storm", Seed::Soup(0.35, [2048, 4096, 16_384])),
    showpiece!("day-and-night", Seed::Soup(0.5, [2048, 4096, 16_384])),
    showpiece!("turmite-wedge", Seed::OwnFile),
];

impl PartialEq for Showpiece {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Showpiece {
    /// The one with this id, unless there is a file of that name.
    pub fn named(name: &OsStr) -> Option<&'static Self> {
        SHOWPIECES.iter().find(|piece| name.eq_ignore_ascii_case(piece.id) && !Path::new(name).is_file())
    }

    /// Those that mention a word in their id, name or description.
    pub fn search(word: &str) -> impl Iterator<Item = &'static Self> {
        let plain = |text: &str| text.trim().to_lowercase().replace('-', " ");
        let word = plain(word);
        SHOWPIECES.iter().filter(move |piece| {
            [piece.id, piece.name(), piece.description()].iter().any(|text| plain(text).contains(&word))
        })
    }

    pub fn name(&self) -> &'static str {
        self.first_line_after("#N ")
    }

    pub fn description(&self) -> &'static str {
        self.first_line_after("#C ")
    }

    fn first_line_after(&self, mark: &str) -> &'static str {
        self.file.lines().find_map(|line| line.strip_prefix(mark)).unwrap_or_default()
    }

    /// The one that follows it, going round at the end.
    pub fn next(&self) -> &'static Self {
        SHOWPIECES.iter().skip_while(|piece| *piece != self).nth(1).unwrap_or(&SHOWPIECES[0])
    }

    /// Its pattern, and its own choice for each option that is not given.
    pub fn open(&self, given: Setup, class: Class) -> Result<(Option<Pattern>, Setup)> {
        let pattern = read_text(self.file, &Reading::default())?;
        Ok(match self.seed {
            Seed::OwnFile => (Some(pattern), given),
            Seed::BuiltIn(id) => {
                let cells = library::find(id).ok_or(Error::UnknownPattern)?.pattern(&Reading::default())?;
                (Some(Pattern { header: pattern.header, ..cells }), given)
            }
            Seed::Soup(density, [software, integrated, discrete]) => {
                let side = match class {
                    Class::Software => software,
                    Class::Integrated => integrated,
                    Class::Discrete => discrete,
                };
                let options = Setup {
                    size: given.size.or(Some(Size::square(side))),
                    edges: given.edges.or(Some(EdgeChoice::Bounded(Edges::TORUS))),
                    rule: given.rule.or(Some((pattern.header.rule, None))),
                    density: Some(density),
                    notes: Some(pattern.header.notes),
                    ..given
                };
                (None, options)
            }
        })
    }
}

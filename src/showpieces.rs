//! The showpieces: boards that come with a tour. Each is an RLE file and a picture in `assets/showpieces`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::device::Class;
use crate::error::{Error, Result};
use crate::formats::{Pattern, Reading, golly_folders, read_text};
use crate::life::{Edges, Grid, Rule, Size, Variation};
use crate::simulation::{EdgeChoice, Setup};
use crate::{files, library};

/// Where a showpiece's cells come from.
#[derive(Debug)]
enum Seed {
    OwnFile,
    BuiltIn(&'static str),
    /// A soup of this density, on a wide torus with as many cells as a square of one of these sides. They are for a
    /// software driver, an integrated GPU and a discrete one.
    Soup(f64, [i64; 3]),
    /// A soup as above, whose density varies as clouds with this seed.
    Clouds(f64, [i64; 3], u64),
    /// The file of this name, anywhere in Golly's collection.
    Golly(&'static str),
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
        showpiece!("", $id, $seed)
    };
    ($folder:literal, $id:literal, $seed:expr) => {
        Showpiece {
            id: $id,
            picture: include_bytes!(concat!("../assets/showpieces/", $folder, $id, ".png")),
            file: include_str!(concat!("../assets/showpieces/", $folder, $id, ".rle")),
            seed: $seed,
        }
    };
}

pub static SHOWPIECES: [Showpiece; 18] = [
    showpiece!("soup-dive", Seed::Clouds(0.35, [4096, 8192, 16_384], 1)),
    showpiece!("first-lesson", Seed::OwnFile),
    showpiece!("thin-soup", Seed::Soup(0.045, [4096, 8192, 16_384])),
    showpiece!("annealing", Seed::Soup(0.5, [2048, 4096, 4096])),
    showpiece!("langtons-loops", Seed::OwnFile),
    showpiece!("breeder-billion", Seed::BuiltIn("breeder")),
    showpiece!("star-wars", Seed::Soup(0.35, [1536, 4096, 8192])),
    showpiece!("line-fractal", Seed::OwnFile),
    showpiece!("cyclic-spirals", Seed::Soup(13.0 / 14.0, [1152, 4096, 8192])),
    showpiece!("wire-counter", Seed::OwnFile),
    showpiece!("snowflake", Seed::OwnFile),
    showpiece!("bosco-bugs", Seed::Soup(0.5, [1536, 2048, 8192])),
    showpiece!("turmite-spiral", Seed::OwnFile),
    showpiece!("day-and-night", Seed::Soup(0.5, [2048, 4096, 8192])),
    showpiece!("gun-explained", Seed::BuiltIn("gosper-gun")),
    showpiece!("copying-word", Seed::OwnFile),
    showpiece!("brain-storm", Seed::Soup(0.35, [1536, 4096, 8192])),
    showpiece!("turmite-wedge", Seed::OwnFile),
];

/// Tours of famous machines, whose cells are in Golly's collection.
static OF_GOLLY: [Showpiece; 4] = [
    showpiece!("golly/", "life-in-life", Seed::Golly("metapixel-galaxy.mc.gz")),
    showpiece!("golly/", "prime-computer", Seed::Golly("primes.mc")),
    showpiece!("golly/", "turing-machine", Seed::Golly("Turing-Machine-3-state.rle")),
    showpiece!("golly/", "self-builder", Seed::Golly("small-JvN-self-replicator.rle")),
];

/// The showpieces whose cells are in a collection of Golly's that is installed here.
pub fn golly_shelf() -> &'static [&'static Showpiece] {
    static SHELF: LazyLock<Vec<&Showpiece>> = LazyLock::new(|| {
        OF_GOLLY.iter().filter(|piece| matches!(piece.seed, Seed::Golly(name) if in_golly(name).is_some())).collect()
    });
    &SHELF
}

/// Finds a file by its name alone, since Golly's versions arrange their folders differently.
fn in_golly(name: &str) -> Option<PathBuf> {
    let mut entries = golly_folders("Patterns").into_iter().flat_map(walkdir::WalkDir::new).flatten();
    entries.find(|entry| entry.file_name() == name).map(walkdir::DirEntry::into_path)
}

impl PartialEq for Showpiece {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Showpiece {
    /// Finds the showpiece with this id, unless there is a file of that name.
    pub fn named(name: &OsStr) -> Option<&'static Self> {
        SHOWPIECES
            .iter()
            .chain(&OF_GOLLY)
            .find(|piece| name.eq_ignore_ascii_case(piece.id) && !Path::new(name).is_file())
    }

    /// Lists the showpieces that mention a word in their id, name or description.
    pub fn search(word: &str) -> impl Iterator<Item = &'static Self> {
        let plain = |text: &str| text.trim().to_lowercase().replace('-', " ");
        let word = plain(word);
        SHOWPIECES.iter().chain(golly_shelf().iter().copied()).filter(move |piece| {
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

    /// Whether the tour ends by handing over the pencil, so that an unattended show must leave it out.
    pub fn is_lesson(&self) -> bool {
        self.id == "first-lesson"
    }

    /// Whether a board is what the showpiece's name opens on any computer, but for the size of a soup.
    pub fn is_as_it_came(&self, rule: &Rule, grid: Grid, soup: Option<&Setup>) -> bool {
        let is_everywhere = !matches!(self.seed, Seed::Golly(_));
        let Some(Ok((pattern, own))) = is_everywhere.then(|| self.open(Setup::default(), Class::Software)) else {
            return false;
        };
        match (pattern, soup) {
            (Some(Pattern { header, .. }), _) => header.rule == *rule && header.grid.unwrap_or(Grid::OPEN) == grid,
            (None, soup) => {
                soup.is_some_and(|soup| soup.seed == own.seed) && own.soup_rule() == *rule && grid.edges == Edges::TORUS
            }
        }
    }

    /// Gives the showpiece that follows this one in an unattended show, going round at the end.
    pub fn next(&self) -> &'static Self {
        let mut later = SHOWPIECES.iter().skip_while(|piece| *piece != self).skip(1);
        later.find(|piece| !piece.is_lesson()).unwrap_or(&SHOWPIECES[0])
    }

    /// Gives the showpiece's pattern, and its own choice for each option that is not given.
    pub fn open(&self, given: Setup, class: Class) -> Result<(Option<Pattern>, Setup)> {
        let pattern = read_text(self.file, &Reading::default())?;
        Ok(match self.seed {
            Seed::OwnFile => (Some(pattern), given),
            Seed::BuiltIn(id) => {
                let cells = library::find(id).ok_or(Error::UnknownPattern)?.pattern(&Reading::default())?;
                (Some(Pattern { header: pattern.header, ..cells }), given)
            }
            Seed::Golly(name) => {
                let lacking =
                    || Error::Input(format!("{} needs {name} from Golly's collection; install Golly", self.id));
                let mut machine = files::open(in_golly(name).ok_or_else(lacking)?.as_os_str(), &Reading::default())?;
                // The file's own comments follow the tour, and give the builders' account of their machine.
                let own = std::mem::replace(&mut machine.header.notes, pattern.header.notes);
                machine.header.notes.comments.extend(own.comments.into_iter().filter(|line| !line.contains("[[")));
                (Some(machine), given)
            }
            Seed::Soup(density, [software, integrated, discrete])
            | Seed::Clouds(density, [software, integrated, discrete], _) => {
                let clouds = if let Seed::Clouds(.., seed) = self.seed { Some(seed) } else { None };
                let side = match class {
                    Class::Software => software,
                    Class::Integrated => integrated,
                    Class::Discrete => discrete,
                };
                let options = Setup {
                    size: given.size.or(Some(Size::new(side * 4 / 3, side * 3 / 4))),
                    edges: given.edges.or(Some(EdgeChoice::Bounded(Edges::TORUS))),
                    rule: given.rule.or(Some((pattern.header.rule, None))),
                    density: Some(density),
                    vary: clouds.map(|_| Variation::Clouds),
                    seed: clouds.or(given.seed),
                    notes: Some(pattern.header.notes),
                    ..given
                };
                (None, options)
            }
        })
    }
}

//! Opens a board from a file, a text or a soup, and notes which file it goes back to.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::board_input::Input;
use super::link::{Cues, Link};
use crate::device::Class;
use crate::document::{Command, Document, Speed};
use crate::engines::gpu::GpuContext;
use crate::engines::{Auto, Engine, EngineKind, Preference};
use crate::error::{Error, Result};
use crate::formats::{self, Format, Header, Pattern, Reading, Rulebook};
use crate::life::{Edges, Grid, Rule, Size, Soup, Summary};
use crate::platform::{Instant, SystemTime, Threads, Watch, disk, until};
use crate::search::NamedSoup;
use crate::showpieces::Showpiece;
use crate::simulation::{EdgeChoice, Setup, Start, Universe, UniverseView};
use crate::tour::{Anchor, Tour};
use crate::{files, library};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// Names a file, a built-in pattern or an apgcode, as on the command line.
    Named(PathBuf),
    /// Names a copy of unsaved work that was kept when a window ended.
    Rescued(PathBuf),
    BuiltIn(&'static str),
    /// The showpiece opens in the size for this class of adapter.
    Showpiece(&'static Showpiece, Class),
    Text(String),
    /// Any showpiece in the link opens in the size for this class of adapter. Errors name the origin.
    Link {
        link: Box<Link>,
        class: Class,
        origin: &'static str,
    },
    /// The options describe a random soup, or an empty plane if they have no size.
    Soup(Box<Setup>),
    /// A fresh soup is a random soup that runs at once.
    FreshSoup(Box<Setup>),
}

impl Source {
    pub fn of_link(fragment: &str, class: Class) -> Result<Self> {
        Ok(Self::Link { link: Box::new(Link::parse(fragment)?), class, origin: "the link" })
    }

    /// Gives the fragment of a link that has been pasted, or typed in place of a file's name.
    pub fn link_in_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Link::fragment_in(text),
            Self::Named(path) => Link::fragment_in(path.to_str()?),
            _ => None,
        }
    }

    pub fn pattern(&self, reading: &Reading) -> Result<Pattern> {
        match self {
            // On the command line a dash is standard input, which a window must not wait for.
            Self::Named(path) if path == Path::new("-") => files::open("./-".as_ref(), reading),
            Self::Named(path) | Self::Rescued(path) => files::open(path.as_os_str(), reading),
            Self::BuiltIn(id) => {
                library::find(id).map_or_else(|| files::open(id.as_ref(), reading), |entry| entry.pattern(reading))
            }
            Self::Text(text) if let Some((Some(soup), _)) = named_soup(text.trim().as_ref(), Setup::default())? => {
                Ok(soup)
            }
            Self::Text(text) => formats::read_text(text, reading).map_err(|error| error.in_file("the clipboard")),
            Self::Soup(_) | Self::FreshSoup(_) | Self::Showpiece(..) | Self::Link { .. } => {
                formats::read_text("x = 0, y = 0\n!", reading)
            }
        }
    }

    pub async fn open(&self, rules: Rulebook, engine: &Engine, max_memory: u64, watch: Watch<'_>) -> Result<Opened> {
        if let Self::Link { link, class, origin } = self {
            let mut input = Input::of_link(link, rules).map_err(|error| error.in_file(origin))?;
            input.options.max_memory = Some(max_memory);
            return Opened::new(input, *class, engine, watch).await.map_err(|error| error.in_file(origin));
        }
        let mut input = Input::default();
        if let Self::Soup(options) | Self::FreshSoup(options) = self {
            input.options = (**options).clone();
        }
        input.options.max_memory = Some(max_memory);
        let mut class = Class::Software;
        match self {
            Self::Showpiece(showpiece, suited) => (input.showpiece, class) = (Some(*showpiece), *suited),
            Self::Named(name) if let Some(soup) = named_soup(name.as_os_str(), input.options.clone())? => {
                (input.pattern, input.options) = soup;
            }
            Self::Text(name) if let Some(soup) = named_soup(name.trim().as_ref(), input.options.clone())? => {
                (input.pattern, input.options) = soup;
            }
            _ if input.options.size.is_some() => {}
            _ => input.pattern = Some(self.pattern(&Reading { rules, ..Reading::default() })?),
        }
        if let Self::Named(path) = self {
            input.path = Some(path.clone());
        }
        let mut opened = Opened::new(input, class, engine, watch).await?;
        if let Self::FreshSoup(_) = self {
            opened.document.apply(Command::RunOrPause)?;
        }
        if let Self::Rescued(path) = self {
            opened.document.set_saved(None);
            opened.rescued_from = Some(path.clone());
        }
        Ok(opened)
    }
}

fn named_soup(name: &OsStr, options: Setup) -> Result<Option<(Option<Pattern>, Setup)>> {
    NamedSoup::named(name)?.map(|soup| soup.open(options)).transpose()
}

/// A board's home is the file that it was opened from or last saved to.
#[derive(Clone, Debug)]
pub struct Home {
    pub path: PathBuf,
    /// This format would write back all that the file holds. With `None`, no format would.
    pub format: Option<Format>,
}

impl Home {
    /// Whether saving over the file would lose nothing of the file's or of the board's.
    pub fn can_hold(&self, header: &Header, summary: Summary) -> bool {
        let named = Format::of_path(&self.path).ok().map(|(format, _)| format);
        self.format == named && named.is_some_and(|format| format.loss(header, summary).is_none())
    }
}

pub struct Opened {
    pub showpiece: Option<&'static Showpiece>,
    pub anchor: Anchor,
    pub summary: Summary,
    pub document: Document,
    pub home: Option<Home>,
    pub rescued_from: Option<PathBuf>,
    pub warnings: Vec<String>,
    pub is_empty: bool,
    /// If the board is a soup, these options made it.
    pub soup: Option<Setup>,
    pub cues: Option<Cues>,
}

impl Opened {
    pub async fn new(input: Input, class: Class, engine: &Engine, watch: Watch<'_>) -> Result<Self> {
        let Input { pattern, showpiece, options, path, cues } = input;
        if showpiece.is_some() && path.is_some() && (options.density.is_some() || options.seed.is_some()) {
            return Err(Error::Usage("a showpiece has its own soup, so it takes no density or seed".to_owned()));
        }
        let (pattern, mut options) = match showpiece {
            Some(showpiece) => showpiece.open(options, class)?,
            None => (pattern, options),
        };
        let pattern = options.take_picture(pattern);
        let format = pattern.as_ref().and_then(|pattern| pattern.rewritable_as);
        let mut start = Start::new(pattern, &options)?;
        let written = start.written();
        start.may_fall_back = true;
        let soup = start.soup();
        let (mut universe, warnings) = start.build(engine, watch).await?;
        let anchor = Tour::set_up(&mut universe, written).await?;
        // A warning means that loading left something out, so saving over the file would lose that.
        let format = format.filter(|_| warnings.is_empty());
        let home = path.filter(|path| disk().is_file(path)).map(|path| Home { path, format });
        let summary = universe.summary().await?;
        let is_empty = summary.population == 0 && universe.pastes().list.is_empty();
        let mut document = Document::new(universe, soup.clone())?;
        until(|| document.work(Instant::now(), 0).map(|_| document.is_settled())).await?;
        if soup.is_none() {
            document.apply(Command::SetSpeed(Speed::suiting(summary)))?;
        }
        let soup = soup.filter(|_| !is_empty).map(|_| options);
        let cues = cues.map(|cues| Cues { is_paused: cues.is_paused || is_empty, ..cues });
        Ok(Self { showpiece, anchor, summary, document, home, rescued_from: None, warnings, is_empty, soup, cues })
    }

    /// Makes an empty plane, without waiting for the engine.
    pub fn blank(engine: &Engine, rule: &Rule, max_memory: u64) -> Result<Self> {
        let header = Header { rule: rule.clone(), ..Header::default() };
        Ok(Self {
            showpiece: None,
            anchor: Anchor::default(),
            summary: Summary::default(),
            document: Document::new(Universe::empty(engine, header, Grid::OPEN, max_memory)?, None)?,
            home: None,
            rescued_from: None,
            warnings: Vec::new(),
            is_empty: true,
            soup: None,
            cues: None,
        })
    }
}

/// Makes a seed that differs from run to run, and is short enough to write down.
pub fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64 % 1_000_000
}

pub fn lively_soup(rule: &Rule) -> Soup {
    Soup::new(Soup::lively_density(rule), fresh_seed())
}

/// Gives the size of a torus that keeps the adapter busy, and still runs smoothly.
pub fn usual_size(gpu_context: &GpuContext, rule: &Rule) -> Size {
    let side: i64 = match gpu_context.gpu.class {
        Class::Software => 2048,
        Class::Integrated => 8192,
        Class::Discrete => 16_384,
    };
    Size::square(side.min(gpu_context.largest_square(rule)))
}

/// Describes a fresh soup under `rule`, on a torus of the usual size.
pub fn soup_under(rule: &Rule, gpu_context: &GpuContext) -> Source {
    Source::FreshSoup(Box::new(Setup {
        size: Some(usual_size(gpu_context, rule)),
        edges: Some(EdgeChoice::Bounded(Edges::TORUS)),
        rule: Some((rule.clone(), None)),
        density: Some(Soup::lively_density(rule)),
        seed: Some(fresh_seed()),
        ..Setup::default()
    }))
}

/// Describes another soup like `last`, on the same grid as `like`. An open plane gives way to a torus of `size`.
pub fn fresh_soup(like: &UniverseView, last: Option<&Setup>, size: Size) -> Source {
    let own = like.grid().size();
    let is_alike = last.is_some_and(|last| last.soup_rule() == *like.rule());
    Source::FreshSoup(Box::new(Setup {
        size: own.or(Some(size)),
        edges: Some(EdgeChoice::Bounded(if own.is_some() { like.grid().edges } else { Edges::TORUS })),
        rule: Some((like.rule().clone(), None)),
        density: last.and_then(|last| last.density).filter(|_| is_alike).or(Some(Soup::lively_density(like.rule()))),
        seed: Some(fresh_seed()),
        symmetry: last.and_then(|last| last.symmetry),
        vary: last.and_then(|last| last.vary),
        picture: last.and_then(|last| last.picture.clone()),
        ..Setup::default()
    }))
}

/// A board in the window stays on the GPU while that keeps up, unless the user has pinned an engine.
pub fn engine_for_window(pinned: Option<EngineKind>, threads: &Threads, context: &GpuContext) -> Result<Engine> {
    match pinned {
        Some(kind) => Engine::pinned_to(kind, threads.clone(), || Ok(context.clone())),
        None => Ok(Engine::Auto(Auto::with_open_gpu(Preference::GpuWhileItKeepsUp, threads.clone(), context.clone()))),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::engines::gpu::tests::context;
    use crate::life::{Cells, Rect};
    use crate::platform::Block;

    fn cells_after(document: &mut Document, command: Command) -> Cells {
        document.apply(command).unwrap();
        while !document.work(Instant::now() + Duration::from_secs(1), u64::MAX).unwrap() {}
        document.share().read(Rect::PLANE).block().unwrap()
    }

    #[test]
    fn a_picture_rewinds_takes_another_seed_and_is_never_saved_over() {
        let folder = tempfile::tempdir().unwrap();
        // The name would let a save replace the file, if that were told by name.
        let path = folder.path().join("strip.rle");
        let strip = image::GrayImage::from_fn(128, 2, |x, _| image::Luma([if x < 64 { 0 } else { 200 }]));
        strip.save_with_format(&path, image::ImageFormat::Png).unwrap();
        let engine = Engine::Gpu(context());
        let open = |source: Source| source.open(Rulebook::default(), &engine, u64::MAX, Watch::NONE).block().unwrap();
        let Opened { mut document, home, soup, summary, .. } = open(Source::Named(path));
        assert!(!home.unwrap().can_hold(&document.universe().header(), summary));

        let first = document.share().read(Rect::PLANE).block().unwrap();
        assert!(cells_after(&mut document, Command::Step(30)) != first);
        assert!(cells_after(&mut document, Command::Reset) == first);

        let Source::FreshSoup(again) = fresh_soup(document.universe(), soup.as_ref(), Size::square(9)) else {
            panic!("a fresh soup is expected")
        };
        let other = open(Source::Soup(Box::new(Setup { seed: Some(1), ..*again })));
        assert!(other.document.share().read(Rect::PLANE).block().unwrap() != first);
        assert!(other.summary.population.abs_diff(summary.population) < summary.population / 20);
        assert!(
            other.summary.bounds.unwrap().x >= -16 && other.document.universe().grid() == document.universe().grid()
        );
    }
}

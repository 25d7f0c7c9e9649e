//! How a board is made and run.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use crate::device::{Class, lost_in_fork};
use crate::engines::gpu::{GpuContext, tuning};
use crate::engines::{Engine, EngineKind};
use crate::error::{Error, Result};
use crate::files;
use crate::formats::{Pattern, Reading, Rulebook};
use crate::life::{Edges, Grid, Size, Variation};
use crate::platform::{Block, Process, Threads, Watch};
use crate::search::NamedSoup;
use crate::showpieces::Showpiece;
use crate::simulation::{EdgeChoice, Setup};

/// What lies beyond the edges of a board that has a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boundary {
    /// Dead cells.
    Dead,
    /// The opposite edge.
    Torus,
    /// The opposite edge, with the top and the bottom joined after a twist.
    KleinBottle,
    /// The opposite edge, with both pairs joined after a twist.
    CrossSurface,
    /// The top is joined to the left, and the bottom to the right. The board must be square.
    Sphere,
}

impl Boundary {
    pub(super) fn edges(self) -> Edges {
        match self {
            Self::Dead => Edges::Dead,
            Self::Torus => Edges::TORUS,
            Self::KleinBottle => Edges::KLEIN,
            Self::CrossSurface => Edges::Cross,
            Self::Sphere => Edges::Sphere,
        }
    }
}

/// Hears how much of one job is done, and is dropped when that has ended.
pub type Listener = Box<dyn Fn(f64) -> Result<()>>;
/// Opens an adapter for a board of some size and a run of some length, where those are known.
type GpuSource = dyn Fn(Option<Size>, Option<u64>) -> Result<GpuContext> + Send + Sync;

/// How a [`Board`](crate::Board) is made and run. Each option replaces only what it names, so by default a pattern
/// keeps the rule and the grid of its file.
///
/// ```
/// use lifeshift::{Board, Boundary, Engine, Options};
///
/// let options = Options::new().rule("HighLife").size(64, 48).boundary(Boundary::Torus).engine(Engine::Cpu);
/// assert_eq!(Board::open("glider", &options)?.rule(), "B36/S23:T64,48");
/// # Ok::<(), lifeshift::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    /// The rule as it was written, which is looked up beside the pattern.
    pub(crate) rule: Option<String>,
    pub(crate) setup: Setup,
    pub(crate) rule_folders: Vec<PathBuf>,
    pub(crate) drops_markings: bool,
    pub(crate) engine: Option<EngineKind>,
    pub(crate) threads: Threads,
    pub(crate) gpu: Option<Arc<GpuSource>>,
    /// Gives a listener for each job, by the job's name.
    pub(crate) listeners: Option<Arc<dyn Fn(&'static str) -> Listener + Send + Sync>>,
}

/// A pattern, or none for a soup, and what the options make of it.
pub struct Recipe {
    pub pattern: Option<Pattern>,
    pub setup: Setup,
    /// A warning, if the rule's name could have meant another rule.
    pub doubt: Option<String>,
}

impl Options {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the rule, such as `"B36/S23"`, `"Star Wars"` or the name of a rule file. A suffix such as `":T100,80"`
    /// gives any of Golly's bounded grids.
    pub fn rule(self, rule: impl Into<String>) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    /// Adds a folder to look for rule files in, besides the pattern's own folder and Golly's.
    pub fn rule_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.rule_folders.push(folder.into());
        self
    }

    /// Makes a board of exactly this size. Its top-left cell is at (−width / 2, −height / 2), rounded toward 0.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.setup.size = Some(Size::new(width.into(), height.into()));
        self
    }

    /// Sets what lies beyond the edges of a board that has a size.
    pub fn boundary(mut self, boundary: Boundary) -> Self {
        self.setup.edges = Some(EdgeChoice::Bounded(boundary.edges()));
        self
    }

    /// Puts the pattern on the open plane, whatever grid its file names.
    pub fn open_plane(mut self) -> Self {
        self.setup.edges = Some(EdgeChoice::Open);
        self
    }

    /// Makes the density of a [`Board::soup`](crate::Board::soup) vary across the board.
    ///
    /// ```
    /// use lifeshift::{Board, Engine, Options, Rect, Variation};
    ///
    /// let options = Options::new().size(200, 100).vary(Variation::Disc).engine(Engine::Cpu);
    /// let bounds = Board::soup(0.5, 7, &options)?.bounds()?;
    /// assert!(bounds.is_some_and(|Rect { width, .. }| width <= 100));
    /// # Ok::<(), lifeshift::Error>(())
    /// ```
    pub fn vary(mut self, variation: Variation) -> Self {
        self.setup.vary = Some(variation);
        self
    }

    /// Sets how a PNG or a JPEG becomes cells: the density of its white, from 0 to 1, and the seed. The defaults are
    /// 0.35 and 0.
    pub fn dither(mut self, white: f64, seed: u64) -> Self {
        (self.setup.density, self.setup.seed) = (Some(white), Some(seed));
        self
    }

    /// Keeps the board on one engine. By default it moves to whichever is fastest, and needs no GPU.
    pub fn engine(self, engine: EngineKind) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// Sets the bytes that a pattern on the open plane may grow to. The default is 1 GiB.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.setup.max_memory = Some(bytes);
        self
    }

    /// Reads a History, Super or Investigator pattern as its live cells alone, under the plain rule.
    pub fn drop_markings(self) -> Self {
        Self { drops_markings: true, ..self }
    }

    /// Lets the engines on the CPU, a census and a search start this many threads, or one for each core if that is 0.
    /// By default the library starts none. The threads start when there is enough work, and no result depends on them.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: Threads::up_to(count), ..self }
    }

    /// Has `go_on` called often during long work, with the work's name and the share that is done, from 0 to 1.
    /// If it returns `false`, the work ends with [`Error::Cancelled`], and the board is exact as far as it went.
    pub fn on_progress(self, go_on: impl Fn(&str, f64) -> bool + Send + Sync + 'static) -> Self {
        let go_on = Arc::new(go_on);
        let listener = move |job: &'static str| -> Listener {
            let go_on = Arc::clone(&go_on);
            Box::new(move |done| if go_on(job, done) { Ok(()) } else { Err(Error::Cancelled) })
        };
        Self { listeners: Some(Arc::new(listener)), ..self }
    }

    /// Blocks on a job, and passes its progress on.
    pub(crate) fn job<T>(&self, name: &'static str, job: impl AsyncFnOnce(Watch<'_>) -> Result<T>) -> Result<T> {
        let listener = self.listeners.as_ref().map(|listeners| listeners(name));
        job(listener.as_deref().map_or(Watch::NONE, Watch::new)).block()
    }

    pub(crate) fn open_gpu(&self, size: Option<Size>, generations: Option<u64>) -> Result<GpuContext> {
        self.gpu.as_ref().map_or_else(shared_context, |open| open(size, generations))
    }

    /// The engine for a board of some size and a run of some length, where those are known.
    pub(crate) fn engine_for(&self, size: Option<Size>, generations: Option<u64>) -> Result<Engine> {
        let options = self.clone();
        Engine::choose(self.engine, generations, self.threads.clone(), move || options.open_gpu(size, generations))
    }

    /// The recipe for what `input` names, or for a soup if there is no input.
    pub(crate) fn open(&self, input: Option<&OsStr>) -> Result<Recipe> {
        let showpiece = input.and_then(Showpiece::named);
        let named_soup = input.map(NamedSoup::named).transpose()?.flatten();
        let file = input.filter(|_| showpiece.is_none() && named_soup.is_none());
        let recipe = self.read(input, |reading| file.map(|file| files::open(file, reading)).transpose())?;
        let (pattern, setup) = match (showpiece, named_soup) {
            // A showpiece gets its smallest size, so that it has the same cells on any computer.
            (Some(showpiece), _) => showpiece.open(recipe.setup, Class::Software)?,
            (_, Some(soup)) => soup.open(recipe.setup)?,
            (None, None) => return Ok(recipe),
        };
        Ok(Recipe { pattern, setup, ..recipe })
    }

    /// The recipe for whatever `read` gives, with the rule looked up beside `path`.
    pub(super) fn read(
        &self,
        path: Option<&OsStr>,
        read: impl FnOnce(&Reading) -> Result<Option<Pattern>>,
    ) -> Result<Recipe> {
        if self.setup.size.is_some_and(|size| size.cells() == 0) {
            return Err(Error::Usage("each side of a board must be at least 1".to_owned()));
        }
        let own_rules = Rulebook { folders: self.rule_folders.clone(), known: None };
        let mut rules = path.map_or_else(|| own_rules.clone(), |path| own_rules.beside(path.as_ref()));
        let (name, grid) = self.rule.as_deref().map(Grid::split_off).transpose()?.unzip();
        let find = |rules: &Rulebook| name.map(|name| rules.find(name)).transpose();
        let found = find(&rules);
        let rule = found.as_ref().ok().cloned().flatten();
        let pattern = read(&Reading { rules: own_rules, rule, flattens: self.drops_markings })?;
        // The option may name the rule that came with the pattern.
        rules.known = pattern.as_ref().map(|pattern| pattern.header.rule.clone());
        let rule = found.or_else(|_| find(&rules))?;
        let doubt = name.zip(rule.clone()).and_then(|(name, rule)| rules.doubt_about(name, &rule));
        Ok(Recipe { pattern, setup: Setup { rule: rule.zip(grid), ..self.setup.clone() }, doubt })
    }
}

/// The process that first asked for an adapter, and whether it found none.
static FIRST_USER: OnceLock<Process> = OnceLock::new();
static HAS_NO_ADAPTER: AtomicBool = AtomicBool::new(false);

/// Whether the library has started a graphics driver, in this process or in one that it was forked from.
pub fn has_started_driver() -> bool {
    FIRST_USER.get().is_some() && !HAS_NO_ADAPTER.load(Ordering::Relaxed)
}

/// Creating devices in parallel crashes some drivers, and sharing one also shares its kernels.
fn shared_context() -> Result<GpuContext> {
    static SHARED: Mutex<Option<GpuContext>> = Mutex::new(None);
    if HAS_NO_ADAPTER.load(Ordering::Relaxed) {
        return Err(Error::NoAdapter);
    }
    if !FIRST_USER.get_or_init(Process::present).is_present() {
        return Err(lost_in_fork());
    }
    let mut shared = SHARED.lock();
    if let Some(context) = shared.as_ref().filter(|context| context.gpu.check().is_ok()) {
        return Ok(context.clone());
    }
    let opened = GpuContext::headless(None).block();
    HAS_NO_ADAPTER.store(matches!(opened, Err(Error::NoAdapter)), Ordering::Relaxed);
    let context = opened?;
    tuning::recall(&context);
    Ok(shared.insert(context).clone())
}

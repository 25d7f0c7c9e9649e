//! Making a board, running it, and reading and writing its cells.

use std::ffi::OsStr;
use std::sync::Arc;

use super::matrix::size_of_matrix;
use super::options::{Boundary, Options, Recipe};
use crate::engines::{EngineKind, Paint};
use crate::error::{Error, Result};
use crate::formats::{Header, Rulebook, read_text};
use crate::life::{Cells, Grid, Point, Rect, Size};
use crate::platform::{Block, Watch};
use crate::simulation::{DEFAULT_MAX_MEMORY, Setup, Start, Universe};

/// A matrix takes a byte for each cell, so none is made with more cells than this.
const LARGEST_MATRIX: u64 = 1 << 35;
const MOST_POPULATIONS: u64 = 1 << 30;

/// Cells under a rule, on the open plane or a bounded grid. x grows to the right and y downward, and state 0 is dead.
///
/// ```
/// use lifeshift::{Board, Engine, Options};
///
/// let mut board = Board::open("gosper-gun", &Options::new().engine(Engine::HashLife))?;
/// board.advance(30_000_000_000)?;
/// assert_eq!(board.population()?, 36 + 5 * 1_000_000_000);
/// # Ok::<(), lifeshift::Error>(())
/// ```
///
/// Every method blocks until its work is done. All boards on the GPU share one device, on the adapter that
/// `WGPU_ADAPTER_NAME` names or else on the best one. Any method that returns a `Result` gives [`Error::Gpu`] if that
/// device fails.
pub struct Board {
    pub(crate) universe: Universe,
    pub(super) options: Options,
    pub(super) warnings: Vec<String>,
}

/// A [`Board`] that [`Board::new`] has put on the GPU.
///
/// ```
/// use lifeshift::{Boundary, GpuBoard};
///
/// let blinker = [vec![0, 1, 0], vec![0, 1, 0], vec![0, 1, 0]];
/// let mut board = GpuBoard::new(&blinker, "B3/S23", Boundary::Dead)?;
/// board.advance(101)?;
/// assert_eq!(board.to_matrix()?, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
/// assert_eq!((board.generation(), board.population()?), (101, 3));
/// # Ok::<(), lifeshift::Error>(())
/// ```
pub type GpuBoard = Board;

impl Board {
    /// Opens a pattern file in any format that lifeshift reads. If there is no such file, `name` may be a built-in
    /// pattern such as `"acorn"`, a showpiece, an apgcode such as `"xq4_153"`, or a soup's name from a search.
    /// The name `"-"` is standard input. A PNG or a JPEG becomes a soup that is densest where the picture is white.
    pub fn open(name: impl AsRef<OsStr>, options: &Options) -> Result<Self> {
        Self::of(options.open(Some(name.as_ref()))?, options)
    }

    /// Reads a pattern from its text, in any format.
    pub fn parse(text: &str, options: &Options) -> Result<Self> {
        Self::of(options.read(None, |reading| read_text(text, reading).map(Some))?, options)
    }

    /// Makes a board with no live cells, under Life on the open plane unless the options say otherwise.
    pub fn empty(options: &Options) -> Result<Self> {
        Self::parse("x = 0, y = 0\n!", options)
    }

    /// Fills a board with random cells, of which a `density` from 0 to 1 is alive. The options must give it a size.
    /// A seed gives the same cells on every computer and engine.
    pub fn soup(density: f64, seed: u64, options: &Options) -> Result<Self> {
        let recipe = options.open(None)?;
        Self::of(
            Recipe { setup: Setup { density: Some(density), seed: Some(seed), ..recipe.setup }, ..recipe },
            options,
        )
    }

    /// Puts a matrix on the GPU, as a board of that size. It holds states, which for most rules are 0 and 1. `rule` is
    /// any rule without a grid suffix, such as `"B3/S23"`, `"HighLife"`, `"Star Wars"`, `"WireWorld"` or
    /// `"R5,C2,S33-57,B34-45"`. It may also be the whole text of a rule file, from its `@RULE` on, or the name of one
    /// that Golly has installed.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] for an empty or ragged matrix or a state that the rule lacks, [`Error::Rule`] for a bad
    /// rule, [`Error::Gpu`] if there is no adapter, and [`Error::TooLarge`] if the board does not fit.
    pub fn new(matrix: &[Vec<u8>], rule: &str, boundary: Boundary) -> Result<Self> {
        Self::of_matrix(matrix, rule, boundary).map_err(Error::into_general)
    }

    fn of_matrix(matrix: &[Vec<u8>], text: &str, boundary: Boundary) -> Result<Self> {
        let rule = Rulebook::default().find_or_read(text).map_err(|error| match Grid::split_off(text) {
            Ok((_, Some(_))) if error.is_about_rule() => Error::Rule {
                rule: text.to_owned(),
                cause: "the matrix and the boundary give the grid, so leave its suffix off".to_owned(),
            },
            _ => error,
        })?;
        let size = size_of_matrix(matrix, rule.states())?;
        if size.cells() == 0 {
            return Err(Error::Input("the matrix is empty, and a board needs at least one cell".to_owned()));
        }
        let grid = Grid::bounded(size, boundary.edges())?;
        grid.admit(&rule)?;
        let options = Options::new().engine(EngineKind::Gpu);
        let header = Header { rule, grid: Some(grid), ..Header::default() };
        let cells = Cells::from_matrix(grid.area().corner(), matrix).into();
        let universe =
            Universe::holding(cells, &options.engine_for(None, None)?, header, DEFAULT_MAX_MEMORY).block()?;
        Ok(Self { universe, options, warnings: Vec::new() })
    }

    fn of(Recipe { pattern, setup, doubt }: Recipe, options: &Options) -> Result<Self> {
        let mut board = Self::build(Start::new(pattern, &setup)?, options, None)?;
        board.warnings.extend(doubt);
        Ok(board)
    }

    /// Builds a board, on the engine that suits a run of some length if that is known.
    pub(crate) fn build(start: Start, options: &Options, generations: Option<u64>) -> Result<Self> {
        let engine = options.engine_for(start.size(), generations)?;
        let (universe, warnings) = options.job("Loading", async |watch| start.build(&engine, watch).await)?;
        Ok(Self { universe, options: options.clone(), warnings })
    }

    /// Blocks on a job with the universe, and passes its progress on.
    pub(crate) fn job<T>(
        &mut self,
        name: &'static str,
        job: impl AsyncFnOnce(&mut Universe, Watch<'_>) -> Result<T>,
    ) -> Result<T> {
        self.options.job(name, async |watch| job(&mut self.universe, watch).await)
    }

    /// A second board in the same state, with the same options.
    pub fn try_clone(&mut self) -> Result<Self> {
        let universe = Universe::copy_of(&self.universe).block()?;
        Ok(Self { universe, options: self.options.clone(), warnings: Vec::new() })
    }

    /// Takes the warnings so far, each a sentence for the user: how a file was read, or what a saved one leaves out.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// The rule in its usual spelling, with a suffix if the grid is bounded.
    pub fn rule(&self) -> String {
        format!("{}{}", self.universe.rule(), self.universe.grid())
    }

    /// The engine that has the cells just now.
    pub fn engine(&self) -> EngineKind {
        self.universe.kind()
    }

    /// The present generation, which counts on from the one that the pattern's file gives.
    pub fn generation(&self) -> u64 {
        self.universe.generation()
    }

    /// Runs for some generations, and returns when the engine has finished.
    ///
    /// # Errors
    ///
    /// [`Error::CutShort`] if the pattern outgrows its memory or the plane. The board is exact as far as it went.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        let target = self.universe.generation_after(generations)?;
        self.job("Running", async |universe, watch| {
            universe.run_to(target, watch).await?;
            universe.finish().await
        })
    }

    /// Runs as [`Self::advance`] does, and gives the population now and after each `every` of the generations.
    ///
    /// ```
    /// let mut board = lifeshift::Board::open("r-pentomino", &Default::default())?;
    /// assert_eq!(board.populations(4, 1)?, [5, 6, 7, 9, 8]);
    /// # Ok::<(), lifeshift::Error>(())
    /// ```
    pub fn populations(&mut self, generations: u64, every: u64) -> Result<Vec<u64>> {
        let start = self.generation();
        let target = self.universe.generation_after(generations)?;
        let last =
            generations.checked_div(every).ok_or_else(|| Error::Usage("`every` must be at least 1".to_owned()))?;
        let mut populations = Vec::new();
        if last >= MOST_POPULATIONS || populations.try_reserve_exact(last as usize + 1).is_err() {
            return Err(Error::TooLarge("that is too many populations to keep; count less often".to_owned()));
        }
        self.job("Running", async |universe, watch| {
            for sample in 0..=last {
                universe.run_to(start + sample * every, watch.at(sample as f64 / (last + 1) as f64)).await?;
                populations.push(universe.summary().await?.population);
            }
            universe.run_to(target, watch.at(1.0)).await
        })?;
        Ok(populations)
    }

    /// The number of cells that are not 0.
    pub fn population(&mut self) -> Result<u64> {
        Ok(self.universe.summary().block()?.population)
    }

    /// The smallest rectangle around the cells that are not 0, if there are any.
    pub fn bounds(&mut self) -> Result<Option<Rect>> {
        Ok(self.universe.summary().block()?.bounds)
    }

    /// The number of states that the rule has, counting 0.
    pub fn states(&self) -> u16 {
        self.universe.rule().states()
    }

    /// The area of a whole bounded board. An open axis is cut to the [`Self::bounds`].
    pub fn extent(&mut self) -> Result<Rect> {
        let grid = self.universe.grid();
        let live = if grid.size().is_some() { None } else { self.bounds()? };
        Ok(grid.area_over(live.unwrap_or_default()))
    }

    /// The states of the [`Self::extent`] as rows, from the top.
    pub fn to_matrix(&mut self) -> Result<Vec<Vec<u8>>> {
        let extent = self.extent()?;
        self.read(extent)
    }

    /// The states of an area as rows, from the top. Cells beyond an edge read as 0.
    pub fn read(&mut self, area: Rect) -> Result<Vec<Vec<u8>>> {
        require_matrix_of(area)?;
        Ok(self.universe.read(area).block()?.matrix(area))
    }

    /// Every cell that is not 0, as x, y and state, row by row. This suits a sparse pattern better than a matrix does.
    pub fn cells(&mut self) -> Result<Vec<(i64, i64, u8)>> {
        let cells = self.universe.read(Rect::PLANE).block()?;
        let mut places: Vec<Point> = cells.live().live_cells().collect();
        places.sort_unstable_by_key(|at| (at.y, at.x));
        Ok(places.into_iter().map(|at| (at.x, at.y, cells.state_at(at))).collect())
    }

    /// Replaces the cells under a matrix of states, whose top-left cell goes at (x, y).
    ///
    /// ```
    /// use lifeshift::{Board, Options, Rect};
    ///
    /// let mut board = Board::empty(&Options::new())?;
    /// board.write(-1, 0, &[vec![1, 1, 1]])?;
    /// board.set_cells([(40, 40, 1)])?;
    /// board.advance(1)?;
    /// assert_eq!(board.cells()?, [(0, -1, 1), (0, 0, 1), (0, 1, 1)]);
    /// assert_eq!(board.read(Rect::new(-1, 0, 3, 1))?, [[0, 1, 0]]);
    /// # Ok::<(), lifeshift::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the matrix is ragged, has a state that the rule lacks or passes an edge. The board is then
    /// unchanged, as it is if there is no room for the cells.
    pub fn write(&mut self, x: i64, y: i64, matrix: &[Vec<u8>]) -> Result<()> {
        let area = size_of_matrix(matrix, self.universe.rule().states())?.at(Point::new(x, y));
        if area.size().cells() == 0 {
            return Ok(());
        }
        self.require_on_board(area)?;
        self.paint(vec![Paint::clear(area), Paint::Add(Cells::from_matrix(area.corner(), matrix).into())])
    }

    /// Gives each cell, named by its x and y, a state. The last state given for a cell counts.
    /// The errors are those of [`Self::write`].
    pub fn set_cells(&mut self, cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Result<()> {
        let states = self.universe.rule().states();
        let mut latest: foldhash::HashMap<Point, u8> = Default::default();
        for (x, y, state) in cells {
            self.require_on_board(Rect::new(x, y, 1, 1))?;
            if u16::from(state) >= states {
                let highest = states - 1;
                return Err(Error::Input(format!(
                    "the cell ({x}, {y}) is given state {state}, and the rule's highest is {highest}"
                )));
            }
            latest.insert(Point::new(x, y), state);
        }
        let places: Arc<Cells> = Arc::new(latest.keys().copied().collect());
        let live = Cells::from_states(latest.into_iter().filter(|&(_, state)| state != 0));
        self.paint(vec![Paint::Remove(places), Paint::Add(live.into())])
    }

    pub(super) fn paint(&mut self, paints: Vec<Paint>) -> Result<()> {
        self.universe.write_all(paints).block()
    }

    pub(super) fn require_on_board(&self, area: Rect) -> Result<()> {
        require_on_plane(area)?;
        let board = self.universe.grid().area();
        if !board.encloses(area) {
            let [first, last] = [board.corner(), board.last()];
            return Err(Error::Input(format!(
                "the cells at {} pass the edge of the board, which runs from {first} to {last}",
                area.corner()
            )));
        }
        Ok(())
    }
}

/// Refuses an area that is too large to be held as a matrix.
pub fn require_matrix_of(area: Rect) -> Result<()> {
    require_on_plane(area)?;
    // Each row costs some bytes of its own, however narrow it is.
    if Size::new(area.width.max(64), area.height).cells() > LARGEST_MATRIX {
        return Err(Error::TooLarge(format!("{} is too large for a matrix; read a part of it", area.size())));
    }
    Ok(())
}

/// Refuses a rectangle with a negative side, or one that passes the limit of coordinates.
pub fn require_on_plane(area: Rect) -> Result<()> {
    let Rect { x: least, width: most, .. } = Rect::PLANE;
    let fits =
        |start: i64, length: i64| (least..=-least).contains(&start) && (0..=least + most - start).contains(&length);
    if !(fits(area.x, area.width) && fits(area.y, area.height)) {
        let Rect { x, y, width, height } = area;
        return Err(Error::Input(format!(
            "{width} × {height} cells at ({x}, {y}) is not an area within 10^18 of the origin"
        )));
    }
    Ok(())
}

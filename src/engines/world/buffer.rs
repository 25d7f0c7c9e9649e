//! What a picture needs of a world whose cells are in a buffer on the GPU, so that it can draw them where they are.

use super::changes::{BinArea, Fingerprints};
use super::ticket::Ticket;
use crate::device::Gpu;
use crate::error::Result;
use crate::life::{Grid, Point, Rect, Rule, Size, Survey};

pub trait CellBuffer {
    fn gpu(&self) -> &Gpu;

    fn layout(&self) -> PageLayout;

    /// The rule and the generation of the cells in the buffer.
    fn moment(&self) -> (Rule, u64);

    /// Does some of what has been asked for, and says whether the buffer and all bins are now up to date.
    fn flush(&mut self) -> Result<bool>;

    /// Has bit 1 of every cell hold its state `generations` ahead, or one generation ahead where the
    /// board cannot leap. Says whether that is recorded; if not, flush and ask again.
    fn look_ahead(&mut self, generations: i32) -> Result<bool>;

    fn survey_of(&mut self, counted: Counted) -> Result<Ticket<Survey>>;

    /// The box around all the pages that are there.
    fn extent(&self) -> Option<Rect>;

    /// Brings `bins` up to date for at least the bins of `needed`, making new ones over `roomy` if they do not suit.
    fn count_bins<'a>(
        &mut self,
        bins: &'a mut Option<Bins>,
        counted: Counted,
        level: Level,
        needed: Rect,
        roomy: Rect,
    ) -> Result<&'a Bins>;

    /// Writes `time` in `times` for each bin whose cells no longer match their fingerprint, and takes new fingerprints.
    /// Says whether there were old ones to compare with. `times` must be the same buffer for as long as `area` is.
    fn stamp_changes(
        &mut self,
        prints: &mut Option<Fingerprints>,
        area: BinArea,
        times: &wgpu::Buffer,
        time: f32,
    ) -> Result<bool>;

    /// Lets a picture see across the borders between segments.
    fn refresh_ghosts(&mut self);

    /// A directory for each segment that has any of the pages, or else for the first segment.
    fn directories(&self, pages: Rect) -> Vec<Directory<'_>>;

    /// A cell of each segment that lies beside another, where mistakes would show first.
    fn seams(&self) -> Vec<Point>;
}

/// How the plane is cut into pages. A page is named by its column and row, which are a [`Point`] too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PageLayout {
    pub grid: Grid,
    pub planes: i32,
    /// The size of a page, in cells.
    pub size: Size,
    /// The top-left cell of page (0, 0).
    pub origin: Point,
}

impl PageLayout {
    pub fn page_at(&self, cell: Point) -> Point {
        let Point { x, y } = cell - self.origin;
        Point::new(x.div_euclid(self.size.width), y.div_euclid(self.size.height))
    }

    pub fn area_of(&self, page: Point) -> Rect {
        self.size.at(self.origin + Point::new(page.x * self.size.width, page.y * self.size.height))
    }
}

/// A segment's part of the board buffer, and an entry for each page of a rectangle of them: 0 if the
/// page is missing, and else twice its slot on this segment, plus one if it is real on another.
pub struct Directory<'a> {
    pub cells: wgpu::BufferBinding<'a>,
    pub entries: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Live,
    /// The cells whose two bits differ, while the board looks ahead.
    Changing,
    /// For bins only: in place of a count, a state that many of the live cells have.
    States,
}

/// The size of a bin, as the base-2 logarithm of its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(pub u32);

impl Level {
    /// The GPU counts no bins that are smaller than these, of 16 × 16 cells.
    pub const FINEST_COUNTED: Self = Self(4);
    /// Larger bins than these are about as large as pages, whose counts a survey has already.
    pub const COARSEST_COUNTED: Self = Self(7);

    /// The finest level whose bins are at least `cells` wide, from `finest` up.
    pub fn spanning(cells: f64, finest: Self) -> Self {
        Self((cells.log2().ceil() as u32).clamp(finest.0, 60))
    }

    pub fn side(self) -> i64 {
        1 << self.0
    }

    /// The bins that hold `area`, where bin (0, 0) starts at the cell `origin`.
    pub fn bins_over(self, area: Rect, origin: Point) -> Rect {
        let bin = |cell: Point| -> Point { Point::new((cell.x - origin.x) >> self.0, (cell.y - origin.y) >> self.0) };
        Rect::spanning(bin(area.corner()), bin(area.last()))
    }

    pub fn cells_of(self, bins: Rect, origin: Point) -> Rect {
        Rect::new(
            origin.x + (bins.x << self.0),
            origin.y + (bins.y << self.0),
            bins.width << self.0,
            bins.height << self.0,
        )
    }
}

/// Counts of cells in a grid of squares over part of the plane.
pub struct Bins {
    pub level: Level,
    /// The part of the plane that is covered, in bins from the pages' origin.
    pub grid: Rect,
    /// A count for each bin, row by row.
    pub buffer: wgpu::Buffer,
    /// The other fields let the engine count only what has changed.
    pub counted: Counted,
    /// The number of each segment, how many of its pages lie under the grid, and their list.
    pub sources: Vec<(usize, usize, wgpu::BindGroup)>,
    /// The state of the pool that the lists were made for, and that the counts are of.
    pub layout: u64,
    pub revision: u64,
    pub stamp: u32,
    /// The high bits that the stamp had at the first count, which a bin of states has no room for.
    pub epoch: Option<u32>,
}

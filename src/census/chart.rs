//! A part of a board laid flat, with what lies across its seams drawn in around it.

use crate::life::{Binary, BitPlane, Bitmap, Edges, Grid, Point, Rect, patches_over};

/// The margin has room for an object, and for the errors that spread inward from where the chart is cut off.
const MARGIN: i64 = 256;
/// A board of up to this many cells would need so many flaps that its chart is better drawn cell by cell.
const TINY: u64 = 1024;

pub struct Chart {
    /// The part of the board that the chart is for.
    pub core: Rect,
    grid: Grid,
    board: Rect,
    /// Whether the rule works the same on both sides of a seam.
    crosses_seams: bool,
    flaps: Vec<Flap>,
}

/// A rectangle of the board that is shown beyond an edge.
struct Flap {
    source: Rect,
    /// `origin` is a corner of the source, and `shown_at` is its place in the chart.
    origin: Point,
    shown_at: Point,
    /// A step right and a step down in the chart, as steps on the board.
    axes: [Point; 2],
}

impl Chart {
    pub fn new(core: Rect, grid: Grid, rule: Binary) -> Self {
        let crosses_seams = match grid.edges {
            Edges::Dead => false,
            Edges::Torus { .. } => true,
            Edges::Klein { .. } | Edges::Cross => rule.is_mirror_symmetric(),
            Edges::Sphere => rule.is_mirror_symmetric() && rule.symmetries().len() == 8,
        };
        let mut chart = Self { core, grid, board: grid.area(), crosses_seams, flaps: Vec::new() };
        for beyond in chart.area().around(grid.area()).filter(|_| crosses_seams && !Self::is_tiny(grid)) {
            chart.add_flaps(beyond);
        }
        chart
    }

    fn is_tiny(grid: Grid) -> bool {
        grid.size().is_some_and(|size| size.cells() <= TINY && size.width.max(size.height) <= MARGIN)
    }

    /// Adds the flaps that fill an area, cutting it until no seam runs through it.
    fn add_flaps(&mut self, area: Rect) {
        let source = |x: i64, y: i64| -> Point { self.source_of(area.corner() + Point::new(x, y)) };
        let origin = source(0, 0);
        let Point { x, y } = area.last() - area.corner();
        let axes @ [across, down] = [source(x.min(1), 0) - origin, source(0, y.min(1)) - origin];
        let is_flat = [(across, x), (down, y)].iter().all(|&(step, steps)| step.x.abs() + step.y.abs() == steps.min(1))
            && [(x, 0), (0, y), (x, y)].iter().all(|&(x, y)| source(x, y) == origin + across * x + down * y);
        if is_flat {
            let source = Rect::spanning(origin, source(x, y));
            return self.flaps.push(Flap { source, origin, shown_at: area.corner(), axes });
        }
        // A seam most often runs along one of the board's own edges.
        let up_to_edge = |start: i64, length: i64, edges: [i64; 2]| {
            edges.into_iter().map(|edge| edge - start).find(|part| (1..length).contains(part))
        };
        let first = match (
            up_to_edge(area.x, area.width, [self.board.x, self.board.right()]),
            up_to_edge(area.y, area.height, [self.board.y, self.board.bottom()]),
        ) {
            (Some(width), _) => Rect { width, ..area },
            (_, Some(height)) => Rect { height, ..area },
            _ if x > y => Rect { width: area.width / 2, ..area },
            _ => Rect { height: area.height / 2, ..area },
        };
        for part in area.around(first).chain([first]) {
            self.add_flaps(part);
        }
    }

    pub fn area(&self) -> Rect {
        self.core.grown(MARGIN)
    }

    /// Where the chart's cells can live.
    pub fn walls(&self) -> Rect {
        if self.crosses_seams { self.area() } else { self.board }
    }

    /// The cell of the board that a point shows.
    pub fn source_of(&self, at: Point) -> Point {
        let board = self.board;
        let Point { x, y } = at - board.corner();
        let [across, down] = [x.div_euclid(board.width) % 2 != 0, y.div_euclid(board.height) % 2 != 0];
        let place =
            |along: i64, is_flipped: bool, length: i64| if is_flipped { -1 - along } else { along }.rem_euclid(length);
        // A grid defines only the first ring around these two. Their images tile the plane all the same.
        board.corner()
            + match self.grid.edges {
                Edges::Cross => Point::new(place(x, down, board.width), place(y, across, board.height)),
                Edges::Sphere if across == down => {
                    Point::new(place(x, across, board.width), place(y, down, board.height))
                }
                Edges::Sphere => Point::new(place(y, down, board.height), place(x, across, board.width)),
                _ => self.grid.wrapped(at) - board.corner(),
            }
    }

    /// Whether cells within `reach` have the neighbours on the board that they have in the chart.
    pub fn is_true_near(&self, reach: Rect) -> bool {
        self.crosses_seams || !self.grid.is_joined() || self.board.encloses(reach.grown(2))
    }

    /// Whether an area is on the board, and clear of every edge and seam.
    pub fn is_plain_within(&self, area: Rect) -> bool {
        self.board.encloses(area)
    }

    /// Lists the areas that must be read from the board to draw the chart.
    pub fn sources(&self) -> Vec<Rect> {
        let mut corners: Vec<Point> =
            self.flaps.iter().flat_map(|flap| patches_over(flap.source)).map(Rect::corner).collect();
        corners.sort_unstable();
        corners.dedup();
        let patches = corners.into_iter().flat_map(|corner| patches_over(Rect::spanning(corner, corner)));
        patches.chain([self.area()]).filter_map(|area| area.intersection(self.board)).collect()
    }

    pub fn draw(&self, board: &BitPlane) -> BitPlane {
        if self.crosses_seams && Self::is_tiny(self.grid) {
            let board = board.bitmap(self.board);
            let word_at = |start: Point| {
                (0..64).fold(0, |word, x| word | u64::from(board.get(self.source_of(start + Point::new(x, 0)))) << x)
            };
            return BitPlane::from(&Bitmap::from_words(self.area(), word_at));
        }
        let mut cells = board.cropped(self.area());
        for &Flap { source, origin, shown_at, axes: [across, down] } in &self.flaps {
            let flap = board.cropped(source);
            if [across, down] == [Point::new(1, 0), Point::new(0, 1)] {
                for (corner, patch) in flap.patches() {
                    cells.add_column(corner + shown_at - origin, patch);
                }
                continue;
            }
            for cell in flap.live_cells() {
                cells.add_column(shown_at + Point::new(across.dot(cell - origin), down.dot(cell - origin)), &[1]);
            }
        }
        cells
    }
}

//! Which part of the plane a picture shows.

use crate::life::{MAX_COORDINATE, Point, Rect};

/// The zoom's limits, in pixels a cell.
const CLOSEST: f64 = 256.0;
const FURTHEST: f64 = 1.0 / (1_u64 << 54) as f64;

/// Rows of hexagons are this much of a cell apart, and each starts half a cell further left.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;
const HEX_SHEAR: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The picture's width and height in pixels.
    pub size: [u32; 2],
    pub hexagonal: bool,
    /// The middle of the picture, as whole cells and a fraction, which is exact however far out it is.
    cell: Point,
    fraction: [f64; 2],
    /// Pixels a cell.
    scale: f64,
}

impl Camera {
    /// A camera on the origin, at one pixel a cell.
    pub fn new(size: [u32; 2], hexagonal: bool) -> Self {
        Self { size, hexagonal, cell: Point::ZERO, fraction: [0.0; 2], scale: 1.0 }
    }

    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn set_scale(&mut self, scale: f64) {
        self.scale = scale.clamp(FURTHEST, CLOSEST);
    }

    /// How strongly grid lines are drawn, from 0 to 1. They fade in between 5 and 11 pixels a cell, times any
    /// `density` above 1.
    pub fn line_strength(&self, density: f64) -> f32 {
        (((self.scale / density.max(1.0)) as f32 - 5.0) / 6.0).clamp(0.0, 1.0)
    }

    /// Cells a pixel, across and down.
    pub fn step(&self) -> [f64; 2] {
        [1.0 / self.scale, 1.0 / self.scale / if self.hexagonal { HEX_ROW } else { 1.0 }]
    }

    /// Columns gained for each row down, at a fixed place across the picture.
    pub fn shear(&self) -> f64 {
        if self.hexagonal { HEX_SHEAR } else { 0.0 }
    }

    pub fn middle(&self) -> [f64; 2] {
        self.size.map(|pixels| f64::from(pixels) / 2.0)
    }

    /// Puts the middle of the picture `offset` cells from the top-left corner of `cell`.
    pub fn look_at(&mut self, cell: Point, offset: [f64; 2]) {
        let limit = |whole: i64, part: f64| -> i64 {
            whole.saturating_add(part.floor() as i64).clamp(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE)
        };
        self.cell = Point::new(limit(cell.x, offset[0]), limit(cell.y, offset[1]));
        self.fraction = offset.map(|part| part - part.floor());
    }

    pub fn centre_on(&mut self, area: Rect) {
        self.look_at(area.corner(), [area.width as f64 / 2.0, area.height as f64 / 2.0]);
    }

    /// Shows all of `area`, as large as it goes.
    pub fn fit(&mut self, area: Rect) {
        let width = area.width as f64 + self.shear() * area.height as f64;
        let height = area.height as f64 * self.step()[0] / self.step()[1];
        self.set_scale((f64::from(self.size[0]) / width).min(f64::from(self.size[1]) / height));
        self.centre_on(area);
    }

    /// Zooms to `least` pixels a cell or closer, and moves as little as it can, to show nothing but `area`.
    pub fn fill_with(&mut self, area: Rect, least: f64) {
        let [width, height] = self.size.map(f64::from);
        let down = height * self.step()[1] / self.step()[0];
        self.set_scale(
            ((width + self.shear() * down) / area.width as f64).max(down / area.height as f64).max(least).ceil(),
        );
        let half = [(width + self.shear() * down) / 2.0 / self.scale, down / 2.0 / self.scale];
        let from_corner = self.cell - area.corner();
        let sides = [area.width, area.height];
        let middle = [from_corner.x as f64 + self.fraction[0], from_corner.y as f64 + self.fraction[1]];
        self.look_at(
            area.corner(),
            [0, 1].map(|axis| middle[axis].min(sides[axis] as f64 - half[axis]).max(half[axis])),
        );
    }

    /// The point under a position in the picture, as a cell and the fraction past its top-left corner.
    pub fn place_at(&self, pixel: [f64; 2]) -> (Point, [f64; 2]) {
        let mut there = *self;
        there.look_at(self.cell, self.beyond_middle(pixel));
        (there.cell, there.fraction)
    }

    /// The cells from the middle one to a position in the picture, even one that is off the plane.
    fn beyond_middle(&self, pixel: [f64; 2]) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| (pixel[axis] - self.middle()[axis]) * self.step()[axis]);
        [self.fraction[0] + x + self.shear() * y, self.fraction[1] + y]
    }

    /// The cell that is drawn at a position. The twin of `nearest_cell` in `shaders/draw/board.wgsl`.
    pub fn cell_at(&self, pixel: [f64; 2]) -> Point {
        let (cell, [x, y]) = self.place_at(pixel);
        let reach = [2.0 * x - y - 0.5, 2.0 * y - x - 0.5];
        match reach.map(f64::abs) {
            [across, down] if !self.hexagonal || across.max(down) <= 1.0 => cell,
            [across, down] if across >= down => cell + Point::new(reach[0].signum() as i64, 0),
            _ => cell + Point::new(0, reach[1].signum() as i64),
        }
    }

    /// Where in the picture the point `offset` cells from the top-left corner of `cell` is.
    pub fn pixel_of(&self, cell: Point, offset: [f64; 2]) -> [f64; 2] {
        let y = (cell.y - self.cell.y) as f64 + offset[1] - self.fraction[1];
        let x = (cell.x - self.cell.x) as f64 + offset[0] - self.fraction[0] - self.shear() * y;
        [self.middle()[0] + x / self.step()[0], self.middle()[1] + y / self.step()[1]]
    }

    /// How many cells across and down a cell's top-left corner is from the picture's.
    pub fn offset_of(&self, cell: Point) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| self.middle()[axis] * self.step()[axis]);
        [
            (cell.x - self.cell.x) as f64 - self.fraction[0] + x + self.shear() * y,
            (cell.y - self.cell.y) as f64 - self.fraction[1] + y,
        ]
    }

    /// The cells in view, roughly.
    pub fn visible(&self) -> Rect {
        let [width, height] = self.size.map(f64::from);
        let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]].map(|pixel| self.cell_at(pixel));
        Rect::spanning(corners[0], corners[3]).union(Rect::spanning(corners[1], corners[2]))
    }

    /// Where a position in this picture lies in the picture of `other`.
    pub fn pixel_in(&self, other: &Self, pixel: [f64; 2]) -> [f64; 2] {
        other.pixel_of(self.cell, self.beyond_middle(pixel))
    }

    /// Moves the cells in the picture by some pixels.
    pub fn pan(&mut self, pixels: [f64; 2]) {
        let (cell, offset) = self.place_at([0, 1].map(|axis| self.middle()[axis] - pixels[axis]));
        self.look_at(cell, offset);
    }

    /// Zooms in by `factor`, keeping what is at `pixel` there.
    pub fn zoom_at(&mut self, pixel: [f64; 2], factor: f64) {
        let (cell, offset) = self.place_at(pixel);
        self.set_scale(self.scale * factor);
        let moved = self.pixel_of(cell, offset);
        self.pan([pixel[0] - moved[0], pixel[1] - moved[1]]);
    }
}

/// The share of a move that is done after a share of its time, if it starts and stops gently.
pub fn ease(time: f64) -> f64 {
    time * time * (3.0 - 2.0 * time)
}

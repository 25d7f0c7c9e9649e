//! What `shaders/draw.wgsl` is told. A test checks it against naga's layout.

use super::{Camera, Rgb, Scene, Theme};
use crate::engine::Board;
use crate::life::{Grid, Point, Rect};
use bytemuck::{Pod, Zeroable};

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct View {
    /// The theme's colours. The alpha of `lines` is how strongly they are drawn.
    pub background: [f32; 4],
    pub outside: [f32; 4],
    pub lines: [f32; 4],
    pub faint: [f32; 4],
    pub live: [f32; 4],
    pub hot: [f32; 4],
    pub dying: [f32; 4],
    /// The scale and then the offset that take a pixel to its place in the last frame.
    pub history_map: [f32; 4],
    /// The picture's top-left corner, in cells from the board's.
    pub corner: [i32; 2],
    pub corner_fraction: [f32; 2],
    /// Cells a pixel, across and down.
    pub step: [f32; 2],
    /// The board's size in cells, and 1 for each axis that has edges to show.
    pub size: [i32; 2],
    pub bounded: [u32; 2],
    /// The first row of the bound band, and the first past it.
    pub band_rows: [i32; 2],
    /// Bins across and down the two pyramid levels.
    pub live_bins: [i32; 2],
    pub changing_bins: [i32; 2],
    /// What is left of heat and of afterglow since the last frame.
    pub history_decay: [f32; 2],
    /// The base-2 logarithm of the side of a bin, in cells.
    pub live_level: u32,
    pub changing_level: u32,
    /// As [`Camera::shear`].
    pub shear: f32,
    /// The index of the board's top-left block in the bound band, and the blocks in a row.
    pub origin: i32,
    pub pitch: i32,
    pub padding: u32,
}

impl View {
    /// All but the band, the bins and the history, which starts blank.
    pub fn new(board: &Board, grid: Grid, scene: &Scene) -> Self {
        let (camera, theme, area): (&Camera, &Theme, Rect) = (&scene.camera, scene.theme, board.area());
        let colour = |rgb: Rgb, alpha: f32| -> [f32; 4] {
            let [red, green, blue]: [f32; 3] = rgb.map(|part: u8| f32::from(part) / 255.0);
            [red, green, blue, alpha]
        };
        let (cell, fraction): (Point, [f64; 2]) = camera.place_at([0.0; 2]);
        let corner: Point = cell - area.corner();
        Self {
            background: colour(theme.background, 1.0),
            outside: colour(theme.outside, 1.0),
            // Lines fade in between 5 and 11 pixels a cell.
            lines: colour(theme.lines, ((camera.scale() as f32 - 5.0) / 6.0).clamp(0.0, 1.0)),
            faint: colour(theme.faint, 1.0),
            live: colour(theme.live, 1.0),
            hot: colour(theme.hot, 1.0),
            dying: colour(theme.dying, 1.0),
            history_map: [0.0, 0.0, -1.0, -1.0],
            // A camera further off than this cannot see the board anyway.
            corner: [corner.x, corner.y].map(|cells: i64| cells.clamp(-1 << 30, 1 << 30) as i32),
            corner_fraction: fraction.map(|part: f64| part as f32),
            step: camera.step().map(|cells: f64| cells as f32),
            size: [area.width as i32, area.height as i32],
            bounded: [grid.width, grid.height].map(|length: Option<i64>| length.is_some().into()),
            history_decay: [1.0; 2],
            shear: camera.shear() as f32,
            pitch: board.layout().blocks + 2,
            ..Self::default()
        }
    }

    /// Carries trails on from a frame that `before` took some generations ago.
    pub fn continue_trails(&mut self, camera: &Camera, before: &Camera, generations: u64) {
        let [x, y]: [f64; 2] = camera.pixel_in(before, [0.0; 2]);
        let scale: f64 = before.scale() / camera.scale();
        self.history_map = [scale, scale, x, y].map(|number: f64| number as f32);
        self.history_decay = [0.72_f32, 0.93].map(|kept: f32| kept.powf(generations as f32));
    }
}

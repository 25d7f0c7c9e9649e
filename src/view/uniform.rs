//! What `shaders/draw/board.wgsl` is told. A test checks it against naga's layout.
//!
//! Positions are in cells from the first page of the directory or, in a picture that is too distant
//! to have one, from its own top-left corner.

use bytemuck::{Pod, Zeroable};

use super::camera::Camera;
use super::counts::BinGrid;
use super::palette::Palette;
use super::scene::Scene;
use super::theme::{mix, shader_colour as colour};
use crate::engines::PageLayout;
use crate::life::{Point, Rect};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct View {
    /// The theme's colours. The alpha of `lines` is how strongly they are drawn.
    pub background: [f32; 4],
    pub outside: [f32; 4],
    pub lines: [f32; 4],
    pub faint: [f32; 4],
    pub live: [f32; 4],
    pub hot: [f32; 4],
    pub dying: [f32; 4],
    /// A colour for each state, as RGBA bytes. In place of state 0 is that of them all from very far.
    pub palette: [[u8; 4]; 256],
    /// The scale and then the offset that take a pixel to its place in the last frame.
    pub history_map: [f32; 4],
    /// The board's left, top, right and bottom.
    pub edges: [f32; 4],
    /// For each grid of bins: its corner, a bin's side, and the share of a bin that a count of 1 stands for.
    pub live_grid: [f32; 4],
    pub changing_grid: [f32; 4],
    /// The picture's top-left corner.
    pub corner: [i32; 2],
    pub corner_fraction: [f32; 2],
    /// Cells a pixel, across and down.
    pub step: [f32; 2],
    /// The size of a page.
    pub page: [i32; 2],
    /// Bins across and down.
    pub live_bins: [i32; 2],
    pub changing_bins: [i32; 2],
    /// What is left of heat and of afterglow since the last frame.
    pub history_decay: [f32; 2],
    /// As [`Camera::shear`].
    pub shear: f32,
    /// The pages in a row of the directory.
    pub pages_across: i32,
    /// The first two are for trails: 1 if a pixel of the last frame showed the same cells, and how much a change since
    /// then counts. The third is how far still cells fade to ash, and the fourth the least shade when looking ahead.
    pub history_trust: [f32; 4],
    /// How far the picture has been moved back to bring it onto a tiled board.
    pub tile_shift: [f32; 2],
    /// The least alpha is 1 for a picture that is shown as it is drawn, and so must be opaque.
    pub least_alpha: f32,
    pub unused: f32,
}

impl View {
    /// Describes a picture whose history starts blank. `pages` are those of the directory.
    pub fn new(
        scene: &Scene,
        palette: &Palette,
        layout: &PageLayout,
        pages: Option<Rect>,
        grids: &[Option<BinGrid>; 2],
    ) -> Self {
        let camera = &scene.camera_on(layout.grid);
        let theme = scene.theme;
        let board = layout.grid.area();
        let origin = pages.map(|pages| layout.area_of(pages.corner()).corner());
        let locate = |cell: Point| -> [f32; 2] {
            // An edge further off than this is out of any close view, and this much fits an `i32`.
            let near = |Point { x, y }: Point| [x, y].map(|cells| cells.clamp(-1 << 30, 1 << 30) as f32);
            origin.map_or(camera.offset_of(cell).map(|cells| cells as f32), |origin| near(cell - origin))
        };
        let (cell, fraction) = camera.place_at([0.0; 2]);
        let moved = scene.camera.place_at([0.0; 2]).0 - cell;
        let (corner, fraction): (Point, [f64; 2]) = origin.map(|origin| (cell - origin, fraction)).unwrap_or_default();
        let [left, top] = locate(board.corner());
        let [right, bottom] = locate(board.last() + Point::new(1, 1));
        let [live, changing]: [([f32; 4], [i32; 2]); 2] = grids.each_ref().map(|grid| match grid {
            Some(grid) => ([locate(grid.corner)[0], locate(grid.corner)[1], grid.side, grid.unit], grid.bins),
            None => ([1.0; 4], [0; 2]),
        });
        let is_on_theme = palette.colours[0] == theme.background;
        Self {
            palette: std::array::from_fn(|state| {
                let [red, green, blue] =
                    palette.colours.get(state).copied().filter(|_| state > 0).unwrap_or(palette.others);
                [red, green, blue, 0]
            }),
            background: colour(palette.colours[0], 1.0),
            outside: colour(theme.outside, 1.0),

            lines: colour(
                if is_on_theme { theme.lines } else { mix(palette.colours[0], [128; 3], 0.2) },
                if theme.has_lines { camera.line_strength(scene.density) } else { 0.0 },
            ),
            faint: colour(theme.faint, 1.0),
            live: colour(theme.live, 1.0),
            hot: colour(theme.hot, 1.0),
            dying: colour(theme.dying, 1.0),
            history_map: [0.0, 0.0, -1.0, -1.0],
            edges: [left, top, right, bottom],
            live_grid: live.0,
            changing_grid: changing.0,
            corner: [corner.x as i32, corner.y as i32],
            corner_fraction: fraction.map(|part| part as f32),
            step: camera.step().map(|cells| cells as f32),
            page: [layout.size.width as i32, layout.size.height as i32],
            live_bins: live.1,
            changing_bins: changing.1,
            history_decay: [1.0; 2],
            // On the open plane, distant cells that hold still are more often a machine than the remains of a soup.
            history_trust: if layout.grid.size().is_some() { [0.0, 0.0, 1.0, 0.34] } else { [0.0, 0.0, 0.1, 0.66] },
            tile_shift: [moved.x as f32, moved.y as f32],
            least_alpha: 1.0,
            unused: 0.0,
            shear: camera.shear() as f32,
            pages_across: pages.unwrap_or_default().width as i32,
        }
    }

    /// Carries trails on from a frame that `before` took some generations ago.
    pub fn continue_trails(&mut self, camera: &Camera, before: &Camera, generations: u64) {
        let [x, y] = camera.pixel_in(before, [0.0; 2]);
        let scale = before.scale() / camera.scale();
        self.history_map = [scale, scale, x, y].map(|number| number as f32);
        self.history_decay = [0.72_f32, 0.93].map(|kept| kept.powf(generations as f32));
        // Cells that are far apart in time differ more, for the same unrest.
        let weight = 2.8 / (generations as f32).clamp(1.0, 16.0).powf(0.25);
        self.history_trust[..2].copy_from_slice(&[f32::from(are_comparable(camera, before)), weight]);
        if camera.step()[0] > 2.0 {
            // A glow from afar lasts some frames, however fast the board runs.
            self.history_decay[0] = 0.88_f32.powf(generations.min(2) as f32);
        }
    }
}

/// Whether a pixel can be compared with one of an earlier picture, to tell a birth or a death.
pub fn are_comparable(camera: &Camera, before: &Camera) -> bool {
    let is_whole = |pixels: f64| (pixels - pixels.round()).abs() < 0.01;
    let is_aligned = before.scale() == camera.scale() && camera.pixel_in(before, [0.0; 2]).into_iter().all(is_whole);
    // Close up, a pixel follows the middle of its cell.
    is_aligned || camera.scale().min(before.scale()) >= 4.0
}

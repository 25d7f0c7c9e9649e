//! What a picture is to show.

use super::camera::Camera;
use super::theme::{ColourMode, Theme};
use crate::life::{Edges, Grid, Rect};
use crate::simulation::{Ages, Focus, Layer};

/// The automatic colours pass from trails to the exposure between these numbers of cells across a point.
const EXPOSURE_FADES_IN: [f64; 2] = [0.6, 1.8];
/// A new exposure takes this many generations to appear, since at first it has nothing to show.
const DEVELOPING: f64 = 60.0;
/// All of a tiled torus is counted for each picture. It may therefore have up to this many cells, or else it must take up
/// to this many pixels. Its sides must also be short enough to be measured in `f32`.
const MOST_TILE_CELLS: u64 = 1 << 24;
const MOST_TILE_PIXELS: f64 = (1 << 23) as f64;
const LONGEST_TILE: i64 = 1 << 20;

/// Everything that decides a picture, besides the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    pub camera: Camera,
    pub colours: ColourMode,
    pub theme: &'static Theme,
    /// Whether the exposure's hottest parts shine on their surroundings.
    pub has_glow: bool,
    /// The picture's pixels for each of a usual display's, so that a finer picture has the same look.
    pub density: f64,
}

impl Scene {
    pub fn new(camera: Camera, colours: ColourMode, theme: &'static Theme) -> Self {
        Self { camera, colours, theme, has_glow: true, density: 1.0 }
    }

    /// Where the long exposure must be sharp, if the colours need one.
    pub fn focus(&self) -> Option<Focus> {
        self.colours.exposes().then(|| Focus { area: self.camera.visible(), cells_a_pixel: self.camera.step()[0] })
    }

    /// How much of the picture is the exposure, from 0 to 1.
    pub(super) fn exposure_share(&self, ages: Option<&Ages>) -> f64 {
        let developed = ages.map_or(0.0, |ages| smooth_step((ages.latest - ages.start) as f64 / DEVELOPING));
        // Where even the finest bins are far too large, as after a dive into a paused board, the cells are shown instead.
        let strengths = ages.into_iter().flat_map(Ages::layers).map(|layer| self.strength_of(layer));
        developed * smooth_step(2.0 * f64::from(strengths.fold(0.0, f32::max))) * self.full_exposure_share()
    }

    /// How much of a layer's heat is shown.
    pub(super) fn strength_of(&self, layer: &Layer) -> f32 {
        layer.strength_at(2.0 * self.camera.step()[0])
    }

    /// How much of the picture is the exposure, once that has had time to appear.
    pub fn full_exposure_share(&self) -> f64 {
        let [near, far] = EXPOSURE_FADES_IN;
        match self.colours {
            ColourMode::Exposure => 1.0,
            ColourMode::Auto => smooth_step((self.camera.step()[0] * self.density / near).log(far / near)),
            _ => 0.0,
        }
    }

    /// The board, if it is a torus whose copies fill the rest of the view.
    pub fn tile(&self, grid: Grid) -> Option<Rect> {
        let board = grid.area();
        let ([across, down], cells) = (self.camera.step(), board.size().cells());
        let is_small = cells <= MOST_TILE_CELLS || cells as f64 / across / down <= MOST_TILE_PIXELS;
        let can_tile = grid.edges == Edges::TORUS && is_small && board.width.max(board.height) <= LONGEST_TILE;
        (self.colours.exposes() && can_tile && !board.encloses(self.camera.visible())).then_some(board)
    }

    /// The cells that the picture is made from.
    pub(super) fn seen(&self, grid: Grid) -> Rect {
        self.tile(grid).unwrap_or_else(|| self.camera.visible())
    }

    /// The camera, moved by whole tiles so that its top-left corner is on the board if that is tiled.
    pub(super) fn camera_on(&self, grid: Grid) -> Camera {
        let mut camera = self.camera;
        if let Some(board) = self.tile(grid) {
            let (corner, (middle, fraction)) = (camera.place_at([0.0; 2]).0, camera.place_at(camera.middle()));
            let mut within = corner - board.corner();
            (within.x, within.y) = (within.x.rem_euclid(board.width), within.y.rem_euclid(board.height));
            camera.look_at(middle - corner + board.corner() + within, fraction);
        }
        camera
    }
}

fn smooth_step(share: f64) -> f64 {
    super::camera::ease(share.clamp(0.0, 1.0))
}

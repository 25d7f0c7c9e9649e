//! A picture as the density of a soup.

use std::sync::Arc;

use super::density::{DensityMap, FULL_LEVEL, Levels, scaled_to_fit};
use super::geometry::{Point, Rect, Size};

/// A picture keeps at most this many levels along a side.
const MOST_LEVELS: i64 = 4096;
/// The longer side of a picture's board, unless a size is given.
const USUAL_SIDE: i64 = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The name of the picture's file, without its folder.
    pub name: Option<String>,
    pixels: Size,
    levels: Arc<Levels>,
}

impl Picture {
    /// Makes a picture from the brightness of each pixel, in which 255 is white.
    pub fn new(pixels: Size, brightness_at: impl Fn(Point) -> u8) -> Self {
        let curve: [u16; 256] = std::array::from_fn(|brightness| level_of(brightness as u64));
        let level_at = |at: Point| curve[usize::from(brightness_at(at))];
        Self { name: None, pixels, levels: Arc::new(Levels::averaged(pixels, Size::square(MOST_LEVELS), level_at)) }
    }

    pub fn usual_size(&self) -> Size {
        scaled_to_fit(self.pixels, Size::square(USUAL_SIDE))
    }

    pub fn is_black(&self) -> bool {
        self.levels.rows().iter().all(|&level| level == 0)
    }

    /// Lays the picture over the middle of `room`, as large as fits.
    pub fn map(&self, room: Rect) -> DensityMap {
        let size = scaled_to_fit(self.pixels, room.size());
        let corner = room.corner() + Point::new((room.width - size.width) / 2, (room.height - size.height) / 2);
        let levels = Levels::averaged(self.levels.size(), size, |at| self.levels.at(at));
        DensityMap::new(&levels, size.at(corner), false)
    }
}

/// Squares a brightness. Life catches fire at a density of about 8%, which is then that of middle grey in a usual soup.
/// The light half of a photograph therefore burns, and the dark half stays dark.
fn level_of(brightness: u64) -> u16 {
    (brightness * brightness * u64::from(FULL_LEVEL) / (255 * 255)) as u16
}

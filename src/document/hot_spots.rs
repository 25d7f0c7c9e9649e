//! Finding where a board has not settled.

use crate::engine::{Board, Counted, Level, bins_of};
use crate::error::Result;
use crate::life::{Point, Rect, Size};
use crate::view::ColourMode;

/// The board is searched in a grid of at most this many squares a side.
const SQUARES: f64 = 512.0;
const MOST_SPOTS: usize = 32;
/// Squares this close to a busier one are part of the same spot.
const SPOT_RADIUS: i64 = 128;

/// The busiest places, busiest first. A place is busy if cells there differ six generations on.
pub fn hot_spots(board: &mut Board) -> Result<Vec<Rect>> {
    let area: Rect = board.area();
    let level: Level = Level::spanning(area.width.max(area.height) as f64 / SQUARES);
    board.look_ahead(ColourMode::Activity.look_ahead().unwrap_or(1))?;
    let buffer: wgpu::Buffer = board.request_bins(Counted::Changing, level)?;
    board.settle()?;

    let (across, side): (i64, i64) = (bins_of(board.layout(), level)[0].into(), level.side().into());
    let mut busy: Vec<(i64, u32)> = (0..)
        .zip(crate::gpu::Readback::words_of(&board.engine().gpu, &buffer)?)
        .filter(|&(_, count)| count > 0)
        .collect();
    busy.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut spots: Vec<Rect> = Vec::new();
    for (index, _) in busy {
        let square: Rect =
            Size::square(side).at(area.corner() + Point::new(index % across * side, index / across * side));
        if spots.len() < MOST_SPOTS
            && spots.iter().all(|spot: &Rect| spot.grown(SPOT_RADIUS).intersection(square).is_none())
        {
            spots.push(square);
        }
    }
    Ok(spots)
}

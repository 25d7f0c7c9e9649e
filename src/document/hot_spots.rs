//! Finding where a board has not settled.

use crate::engine::Counted;
use crate::error::Result;
use crate::life::{Rect, Region, Survey};
use crate::simulation::Universe;
use crate::view::ColourMode;
use crate::world::{Ticket, World};

const MOST_SPOTS: usize = 32;
/// Regions this close to a busier one are part of the same spot.
const SPOT_RADIUS: i64 = 128;

/// The busiest places, busiest first. A place is busy if cells there differ six generations on. Waits.
pub fn hot_spots(universe: &Universe) -> Result<Vec<Rect>> {
    let changes: Ticket<Survey> = loop {
        // The count is asked for under the same lock, before a picture can look some other way ahead.
        let mut board = universe.gpu_board()?;
        if board.look_ahead(ColourMode::Activity.look_ahead().unwrap_or(1))? {
            break board.survey_of(Counted::Changing)?;
        }
        board.catch_up()?;
    };
    let mut busy: Vec<Region> = universe.wait_for(&changes)?.regions.clone();
    busy.sort_by_key(|region: &Region| std::cmp::Reverse(region.population));
    let mut spots: Vec<Rect> = Vec::new();
    for Region { area, .. } in busy {
        if spots.len() < MOST_SPOTS
            && spots.iter().all(|spot: &Rect| spot.grown(SPOT_RADIUS).intersection(area).is_none())
        {
            spots.push(area);
        }
    }
    Ok(spots)
}

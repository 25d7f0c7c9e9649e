//! Finding where a board has not settled.

use std::time::Duration;

use crate::engines::Ticket;
use crate::engines::gpu::Counted;
use crate::error::{Error, Result};
use crate::life::{Rect, Region, Survey};
use crate::simulation::{Universe, Watch};
use crate::view::ColourMode;

const MOST_SPOTS: usize = 32;
/// Regions this close to a busier one are part of the same spot.
const SPOT_RADIUS: i64 = 128;

/// Asks where cells differ six generations on, unless the board must first catch up.
pub fn ask_for_changes(universe: &Universe) -> Result<Option<Ticket<Survey>>> {
    // The count is asked for under the same lock, before a picture can look some other way ahead.
    let mut board = universe.gpu_board()?;
    let is_ready: bool = board.look_ahead(ColourMode::Activity.look_ahead().unwrap_or(1))?;
    is_ready.then(|| board.survey_of(Counted::Changing)).transpose()
}

/// The busiest places, busiest first. Waits.
pub fn hot_spots(universe: &Universe, watch: Watch<'_>) -> Result<Vec<Rect>> {
    if universe.engine().is_hashlife() {
        return Err(Error::Usage("HashLife cannot find hot spots; press U to switch to the GPU".to_owned()));
    }
    let changes: Ticket<Survey> = loop {
        if let Some(ticket) = ask_for_changes(universe)? {
            break ticket;
        }
        watch(0.0)?;
        if universe.catch_up()? {
            // The kernel may be compiling, which needs the processor.
            std::thread::sleep(Duration::from_millis(5));
        }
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

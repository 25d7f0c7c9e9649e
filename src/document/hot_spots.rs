//! Finding where a board has not settled.

use std::time::Duration;

use crate::error::Result;
use crate::life::{Rect, Region};
use crate::platform::{Watch, rest};
use crate::simulation::Reader;

const MOST_SPOTS: usize = 32;
/// Regions this close to a busier one are part of the same spot.
const SPOT_RADIUS: i64 = 128;

/// Finds the busiest places, busiest first.
pub async fn hot_spots(universe: &Reader, watch: Watch<'_>) -> Result<Vec<Rect>> {
    let changes = loop {
        if let Some(ticket) = universe.ask_for_changes()? {
            break ticket;
        }
        watch.report(0.0).await?;
        if universe.catch_up()? {
            // The kernel may be compiling, which needs the processor.
            rest(Duration::from_millis(5));
        }
    };
    let mut busy = universe.wait_for(&changes).await?.regions.clone();
    busy.sort_by_key(|region| std::cmp::Reverse(region.population));
    let mut spots: Vec<Rect> = Vec::new();
    for Region { area, .. } in busy {
        if spots.len() < MOST_SPOTS && spots.iter().all(|spot| spot.grown(SPOT_RADIUS).intersection(area).is_none()) {
            spots.push(area);
        }
    }
    Ok(spots)
}

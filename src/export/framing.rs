//! A first frame for a run that was given no view.

use super::film::Film;
use super::track::{self, Sighting, Track};
use crate::error::Result;
use crate::life::{Point, Rect, Size};
use crate::platform::Watch;
use crate::simulation::Reader;
use crate::view::Camera;

/// Pixels a cell. Any closer, and a small pattern is a few slabs of colour.
const CLOSEST: f64 = 32.0;

/// A camera that shows all of a bounded board, or else keeps the pattern in sight throughout the film.
pub async fn frame_run(universe: &Reader, film: &Film, track: &Track, watch: Watch<'_>) -> Result<Camera> {
    let mut camera = film.scene.camera;
    match universe.grid().size() {
        Some(_) if !film.follow => camera.fit(universe.grid().area()),
        _ => {
            let extent = extent(universe, film, track, watch).await?.unwrap_or(Size::square(1).centred());
            camera.fit(extent.grown(2 + extent.width.min(extent.height) / 16));
        }
    }
    // Whole pixels keep the cells crisp and equal, where that wastes little of the frame.
    if camera.scale() >= 3.0 {
        camera.set_scale(camera.scale().floor().min(CLOSEST));
    }
    Ok(camera)
}

/// All that the pattern covers, as a camera that follows it would see it.
async fn extent(universe: &Reader, film: &Film, track: &Track, watch: Watch<'_>) -> Result<Option<Rect>> {
    let generations = if let Track::Ship(cycle) = track { cycle.period } else { film.generations };
    let as_seen = |Sighting { elapsed, bounds }: Sighting| -> Rect {
        let [x, y] = track.offset(elapsed);
        bounds.moved(Point::new(-x.round() as i64, -y.round() as i64))
    };
    Ok(track::sight(universe, generations, 1, watch).await?.into_iter().map(as_seen).reduce(Rect::union))
}

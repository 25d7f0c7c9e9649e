//! Finds when an object in a soup was born.

use super::soups::NamedSoup;
use crate::census::{self, ClusterBook};
use crate::engines::Engine;
use crate::error::Result;
use crate::life::{Point, Rect};
use crate::platform::Watch;
use crate::simulation::Universe;

/// The soup is sampled about once in this many generations.
const STRIDE: u64 = 16;

/// Finds a generation shortly before an object formed, and where it appeared. It is at `place` at `generation`.
pub async fn birth_of(
    soup: &NamedSoup,
    place: Rect,
    generation: u64,
    period: u64,
    engine: &Engine,
    watch: Watch<'_>,
) -> Result<(u64, Rect)> {
    let mut universe = soup.build(engine, watch).await?;
    let grid = universe.grid();
    let read = async |universe: &Universe, cells: &[Point]| -> Result<Vec<Point>> {
        let areas: Vec<Rect> = cells.iter().map(|&at| grid.wrapped(at)).map(|at| Rect::spanning(at, at)).collect();
        let found = universe.wait_for(&universe.ask_for_cells(&areas)).await?;
        Ok(cells.iter().copied().filter(|&at| found.state_at(grid.wrapped(at)) == 1).collect())
    };
    universe.run_to(generation, watch.part(0.0, 0.5)).await?;
    let object = read(&universe, &place.points().collect::<Vec<Point>>()).await?;
    let cluster = ClusterBook::new(census::admit(universe.rule())?, generation).look_up(&object, period as usize);
    let travel = cluster.map_or(Point::ZERO, |(cluster, _)| cluster.displacement);

    let mut universe = soup.build(engine, watch).await?;
    let stride = STRIDE.next_multiple_of(period);
    let mut last_absent = (0, place);
    for sample in (generation % stride..generation).step_by(stride as usize) {
        universe.run_to(sample, watch.at(0.5 + 0.5 * sample as f64 / generation as f64)).await?;
        let shift = travel * -(((generation - sample) / period) as i64);
        let expected: Vec<Point> = object.iter().map(|&at| at + shift).collect();
        if read(&universe, &expected).await? != expected {
            last_absent = (sample, place.size().at(grid.wrapped(place.corner() + shift)));
        }
    }
    Ok(last_absent)
}

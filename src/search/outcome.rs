//! Runs one soup to its end, and says what it has left.

use std::sync::Arc;

use super::ending::{Budget, Ending, follow, lifespan_of};
use super::fronts::Fronts;
use super::soups::{BoardSoup, NamedSoup, SmallSoup};
use crate::analysis::{Growth, Settler, Species};
use crate::census::{Census, ClusterBook, Member, Plane, SpeciesCount};
use crate::engines::Engine;
use crate::error::Result;
use crate::life::{Point, Rect};
use crate::platform::{Threads, Watch};

/// `docs/search.md` states these limits. They count generations and work, not seconds, so that no result depends on
/// the computer.
const SMALL_BUDGET: Budget = Budget { generations: 200_000, tiles: 2048, work: 1 << 24, counting_from: 6000 };
const BOARD_BUDGET: u64 = 500_000;
/// A board gets this many more generations for each cell of its longer side, in which its ships can go round.
const BUDGET_A_CELL: u64 = 256;

/// Some objects of one species in a soup.
pub struct Specimen {
    pub species: Arc<Species>,
    pub count: u64,
    /// The box around one of the objects.
    pub place: Rect,
}

#[derive(Default)]
pub struct SoupOutcome {
    /// The objects that were left, or `None` if the soup never settled.
    pub objects: Option<Vec<Specimen>>,
    /// The generation at which the objects were counted.
    pub generation: u64,
    pub lifespan: Option<u64>,
    /// The population when the soup was counted or given up.
    pub population: u64,
}

/// Runs a small soup to its end. The lifespan takes a second run, so it is skipped if below `least_lifespan`.
pub async fn settle_small(
    soup: &SmallSoup,
    book: &mut ClusterBook,
    least_lifespan: u64,
    watch: Watch<'_>,
) -> Result<SoupOutcome> {
    // A soup in the middle of a tile stays within that tile for as long as possible.
    let cells = soup.cells();
    let shift = Point::new(32, 32) - Rect::bounding(cells.iter().copied()).unwrap_or_default().centre();
    let rule = book.tile_rule.clone();
    let start = || Plane::of(cells.iter().map(|&at| at + shift), rule.clone(), 0);
    let mut plane = start();
    let ending = follow(&mut plane, book, SMALL_BUDGET, watch).await?;
    let population = plane.population();
    let generation = plane.generation;
    let single =
        |species: Arc<Species>, place: Rect| Specimen { species, count: 1, place: place.moved(Point::ZERO - shift) };
    let object = |(member, corner): (&Member, Point)| {
        let area = Rect::bounding(member.phases[0].iter().copied()).unwrap_or_default();
        single(Arc::clone(&member.species), area.moved(corner))
    };
    let (objects, lifespan) = match ending {
        Ending::Settles(ash, earliest) => (
            Some(ash.objects().map(object).collect()),
            (generation >= least_lifespan).then(|| lifespan_of(start(), &ash, earliest, generation)),
        ),
        Ending::Grows(growth) => {
            let fronts = Fronts::of(&mut plane, &growth, book);
            let grower =
                |(Growth { apgcode, period, .. }, area)| single(Arc::new(Species::growing(apgcode, period)), area);
            let all = |growers: Vec<(Growth, Rect)>| {
                growers.into_iter().map(grower).chain(fronts.debris().into_iter().map(object)).collect()
            };
            (fronts.growths(growth.period, book).map(all), None)
        }
        Ending::GrowsUnsteadily(class) => {
            let area = Rect::bounding(plane.cells()).unwrap_or_default();
            (Some(vec![single(Arc::new(class.species()), area)]), None)
        }
        Ending::Unknown => (None, None),
    };
    Ok(SoupOutcome { objects, generation, lifespan, population })
}

pub async fn settle_board(
    soup: BoardSoup,
    engine: &Engine,
    threads: &Threads,
    watch: Watch<'_>,
) -> Result<SoupOutcome> {
    let mut universe = NamedSoup::Board(soup).build(engine, watch).await?;
    let area = soup.grid.area();
    let budget = BOARD_BUDGET + BUDGET_A_CELL * area.width.max(area.height) as u64;
    let mut settler = Settler::new(&universe);
    if !settler.run(&mut universe, budget, watch).await? {
        return Ok(SoupOutcome { population: universe.summary().await?.population, ..SoupOutcome::default() });
    }
    let census = Census::take(&universe, threads, watch).await?;
    let specimen = |SpeciesCount { species, count, places }| Specimen { species, count, place: places[0] };
    Ok(SoupOutcome {
        objects: Some(census.entries.into_iter().map(specimen).collect()),
        generation: census.generation,
        lifespan: settler.lifespan(watch).await?,
        population: census.population,
    })
}

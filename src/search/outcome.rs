//! Runs one soup to its end, and says what it has left.

use std::sync::Arc;

use super::ending::{Destiny, Patience, follow, lifespan_of};
use super::fronts::Fronts;
use super::soups::{BoardSoup, SmallSoup};
use crate::analysis::{Growth, LifespanFinder, Species};
use crate::census::{Census, ClusterBook, Plane};
use crate::engines::Engine;
use crate::error::Result;
use crate::life::{Point, Rect};
use crate::simulation::{Start, Universe, Watch};

/// `docs/analysis.md` states these limits. They count generations and work, not seconds, so that no result depends on
/// the computer.
const SMALL_PATIENCE: Patience = Patience { generations: 200_000, tiles: 2048, work: 1 << 24, counting_from: 6000 };
const BOARD_PATIENCE: u64 = 500_000;

#[derive(Default)]
pub struct SoupOutcome {
    /// It has none if it never settled.
    pub objects: Option<Vec<(Arc<Species>, u64)>>,
    pub lifespan: Option<u64>,
    /// At the generation at which it was counted or given up.
    pub population: u64,
}

/// The lifespan takes a second run, so it is found only if it may be `least_lifespan` or more.
pub fn settle_small(soup: &SmallSoup, book: &mut ClusterBook, least_lifespan: u64) -> SoupOutcome {
    // A soup in the middle of a tile touches no others for as long as it can.
    let cells = soup.shape.cells(&soup.seed);
    let shift = Point::new(32, 32) - Rect::bounding(cells.iter().copied()).unwrap_or_default().centre();
    let rule = book.tile_rule.clone();
    let start = || Plane::of(cells.iter().map(|&at| at + shift), rule.clone(), 0);
    let mut plane = start();
    let destiny = follow(&mut plane, book, SMALL_PATIENCE);
    let population = plane.population();
    match destiny {
        Destiny::Settles(ash) => SoupOutcome {
            objects: Some(ash.objects().map(|(member, _)| (Arc::clone(&member.species), 1)).collect()),
            lifespan: (plane.generation >= least_lifespan).then(|| lifespan_of(start(), &ash, plane.generation)),
            population,
        },
        Destiny::Grows(growth) => {
            let fronts = Fronts::of(&mut plane, &growth, book);
            let grower = |Growth { apgcode, period, .. }| Arc::new(Species::growing(apgcode, period));
            let all = |growths: Vec<Growth>| {
                growths.into_iter().map(grower).chain(fronts.debris()).map(|species| (species, 1)).collect()
            };
            SoupOutcome { objects: fronts.growths(growth.period, book).map(all), lifespan: None, population }
        }
        Destiny::Unknown => SoupOutcome { population, ..SoupOutcome::default() },
    }
}

/// A board once its population repeats and every cell belongs to an object.
pub struct SettledBoard {
    pub census: Census,
    pub lifespan: Option<u64>,
}

pub fn build_board(soup: BoardSoup, engine: &Engine, watch: Watch<'_>) -> Result<Universe> {
    Ok(Start::new(None, &soup.options())?.build(engine, watch)?.0)
}

/// Gives the last population in place of a board that does not settle.
pub fn settle_board(
    soup: BoardSoup,
    engine: &Engine,
    watch: Watch<'_>,
) -> Result<std::result::Result<SettledBoard, u64>> {
    let mut universe = build_board(soup, engine, watch)?;
    let mut finder = LifespanFinder::default();
    let mut next_census = 0;
    loop {
        let now = universe.generation();
        let population = universe.summary()?.population;
        if let Some(since) = finder.observe(&universe, population)?.filter(|_| now >= next_census) {
            let census = Census::take(&universe, watch)?;
            if census.unsettled == 0 {
                return Ok(Ok(SettledBoard { census, lifespan: finder.lifespan(since, watch)? }));
            }
            next_census = now + now / 2;
        }
        if now >= BOARD_PATIENCE {
            return Ok(Err(population));
        }
        universe.run_to(finder.settling.next_sample(now), &mut |_| watch(0.0))?;
    }
}

impl From<std::result::Result<SettledBoard, u64>> for SoupOutcome {
    fn from(board: std::result::Result<SettledBoard, u64>) -> Self {
        match board {
            Ok(SettledBoard { census, lifespan }) => Self {
                objects: Some(census.entries.into_iter().map(|entry| (entry.species, entry.count)).collect()),
                lifespan,
                population: census.population,
            },
            Err(population) => Self { population, ..Self::default() },
        }
    }
}

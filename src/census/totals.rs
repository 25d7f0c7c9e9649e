//! Counts a whole board, a few large squares at a time.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;

use super::chart::Chart;
use super::finder::Finder;
use crate::analysis::Species;
use crate::error::{Error, Result};
use crate::life::{Binary, BitPlane, Cells, Marked, Point, Rect, Rule, Size, Survey};
use crate::platform::{Threads, Watch};
use crate::simulation::Reader;
use crate::words::excerpt;

const SQUARE: i64 = 2048;
/// The most places that are remembered for each species.
const MOST_PLACES: usize = 256;

pub struct SpeciesCount {
    pub species: Arc<Species>,
    pub count: u64,
    /// The boxes around the first few objects of the species.
    pub places: Vec<Rect>,
}

impl SpeciesCount {
    fn none_of(species: &Arc<Species>) -> Self {
        Self { species: Arc::clone(species), count: 0, places: Vec::new() }
    }
}

#[derive(Default)]
pub struct Census {
    pub generation: u64,
    /// The species, the commonest first.
    pub entries: Vec<SpeciesCount>,
    pub population: u64,
    /// The number of live cells that belong to no object.
    pub unsettled: u64,
}

#[derive(Default)]
struct Totals {
    entries: HashMap<String, SpeciesCount>,
    /// `cells` counts the live cells that belong to objects, and `population` counts all live cells.
    cells: u64,
    population: u64,
}

impl Totals {
    fn add(&mut self, species: &Arc<Species>, count: u64, places: &[Rect]) {
        let entry = self.entries.entry(species.apgcode.clone()).or_insert_with(|| SpeciesCount::none_of(species));
        entry.count += count;
        entry.places.extend(places.iter().take(MOST_PLACES - entry.places.len()));
    }

    /// Counts one square. An object belongs to the square that has its first cell, wherever else it is seen.
    fn of(chart: &Chart, cells: &BitPlane, finder: &mut Finder) -> Self {
        let mut totals = Self { population: cells.population_in(chart.core), ..Self::default() };
        // Looking up an address is much faster than looking up a code.
        let mut by_address: HashMap<*const Species, SpeciesCount> = HashMap::default();
        finder.find(chart, cells, |member, corner| {
            let cells = || member.phases[0].iter().map(|&at| at + corner);
            let first = if chart.is_plain_within(member.reach.moved(corner)) {
                Some(member.phases[0][0] + corner)
            } else {
                first_on_board(chart, cells())
            };
            if first.is_some_and(|first| chart.core.contains(first)) {
                let new = || SpeciesCount::none_of(&member.species);
                let entry = by_address.entry(Arc::as_ptr(&member.species)).or_insert_with(new);
                entry.count += 1;
                if entry.places.len() < MOST_PLACES {
                    entry.places.extend(Rect::bounding(cells()));
                }
                totals.cells += member.phases[0].len() as u64;
            }
        });
        let mut entries: Vec<SpeciesCount> = by_address.into_values().collect();
        // The places must not depend on the addresses.
        entries.sort_by_key(|entry| entry.places[0].corner());
        for entry in entries {
            totals.add(&entry.species, entry.count, &entry.places);
        }
        totals
    }
}

/// Finds the cell of an object that comes first on the board. An object that meets its own image has none.
fn first_on_board(chart: &Chart, cells: impl Iterator<Item = Point>) -> Option<Point> {
    let mut sources: Vec<(Point, Point)> = cells.map(|at| (chart.source_of(at), at)).collect();
    sources.sort_unstable();
    sources.is_sorted_by(|one, next| one.0 < next.0).then(|| sources[0].1)
}

/// The live cells, without any markings. A marking that acts on cells cannot be dropped, so that is an error.
fn flattened<'a>(cells: &'a Cells, rule: &Rule) -> Result<Cow<'a, BitPlane>> {
    if let Rule::Marked(Marked { marking, .. }) = rule
        && !cells.converted(|state| (!marking.is_harmless(state)).into()).is_empty()
    {
        return Err(Error::Input("a census drops the markings, and some on this board act on its cells".to_owned()));
    }
    Ok(cells.planes().first().map(Cow::Borrowed).unwrap_or_default())
}

/// Refuses a rule whose objects have no apgcodes.
pub fn admit(rule: &Rule) -> Result<Binary> {
    let Rule::Binary(binary) = rule else {
        let cause = "a census needs a two-state rule on the 3 × 3 neighbourhood".to_owned();
        return Err(Error::Rule { rule: excerpt(&rule.to_string()), cause });
    };
    Ok(*binary)
}

impl Census {
    pub async fn take(universe: &Reader, threads: &Threads, watch: Watch<'_>) -> Result<Self> {
        Self::in_squares(SQUARE, universe, threads, watch).await
    }

    pub async fn in_squares(side: i64, universe: &Reader, threads: &Threads, watch: Watch<'_>) -> Result<Self> {
        let rule = universe.rule();
        let binary = if let Rule::Marked(marked) = rule { marked.base } else { admit(rule)? };
        // Each thread takes a finder from here and puts it back, so that what the finder has learnt is kept.
        let finders: Mutex<Vec<Finder>> = Mutex::default();
        let first_finder = Finder::new(binary, universe.generation());
        let survey = universe.fine_survey().await?;
        let squares = squares_over(&survey, side);
        let mut total = Totals::default();
        let batch = 2 * threads.count();
        for (done, squares_now) in squares.chunks(batch).enumerate() {
            let watch = watch.at((done * batch) as f64 / squares.len() as f64);
            watch.report(0.0).await?;
            let mut charts: Vec<(Chart, Arc<Cells>)> = Vec::new();
            for &square in squares_now {
                let chart = Chart::new(square, universe.grid(), binary);
                let cells = universe.wait_for(&universe.ask_for_cells(&chart.sources())).await?;
                charts.push((chart, cells));
            }
            let count = async |(chart, cells): &(Chart, Arc<Cells>), _: Watch<'_>| {
                let cells = flattened(cells, rule)?;
                let spare = finders.lock().pop();
                let mut finder = spare.unwrap_or_else(|| first_finder.clone());
                let totals = Totals::of(chart, &cells, &mut finder);
                finders.lock().push(finder);
                Ok(totals)
            };
            for Totals { entries, cells, population } in threads.map(&charts, watch, count).await? {
                total.population += population;
                for entry in entries.values() {
                    total.add(&entry.species, entry.count, &entry.places);
                }
                total.cells += cells;
            }
        }
        let mut entries: Vec<SpeciesCount> = total.entries.into_values().collect();
        entries.sort_by(|a, b| (b.count, &a.species.apgcode).cmp(&(a.count, &b.species.apgcode)));
        let unsettled = total.population.saturating_sub(total.cells);
        Ok(Self { generation: universe.generation(), entries, population: total.population, unsettled })
    }
}

/// The parts of a grid of squares that hold the live cells.
fn squares_over(survey: &Survey, side: i64) -> Vec<Rect> {
    let origin = survey.summary.bounds.unwrap_or_default().corner();
    let index = |at: Point| Point::new((at.x - origin.x) / side, (at.y - origin.y) / side);
    let mut parts: HashMap<Point, Rect> = HashMap::default();
    for area in survey.regions.iter().map(|region| region.area) {
        for square in Rect::spanning(index(area.corner()), index(area.last())).points() {
            let Some(part) = Size::square(side).at(origin + square * side).intersection(area) else { continue };
            parts.entry(square).and_modify(|known| *known = known.union(part)).or_insert(part);
        }
    }
    parts.keys().collect::<BTreeSet<&Point>>().into_iter().map(|square| parts[square]).collect()
}

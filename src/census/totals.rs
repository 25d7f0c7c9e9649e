//! Counts a whole board, a few large squares at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::chart::Chart;
use super::finder::{Finder, Object};
use crate::analysis::Species;
use crate::error::{Error, Result};
use crate::life::{Binary, Cells, Point, Rect, Rule, Size, Survey};
use crate::simulation::{Reader, Watch};
use crate::words::excerpt;

const SQUARE: i64 = 2048;
/// So many places are remembered for each species.
const MOST_PLACES: usize = 256;

pub struct Entry {
    pub species: Arc<Species>,
    pub count: u64,
    /// The boxes around the first few of them.
    pub places: Vec<Rect>,
}

#[derive(Default)]
pub struct Census {
    pub generation: u64,
    /// The commonest first.
    pub entries: Vec<Entry>,
    pub population: u64,
    /// Live cells that belong to no object.
    pub unsettled: u64,
}

#[derive(Default)]
struct Totals {
    entries: HashMap<String, Entry>,
    cells: u64,
}

impl Totals {
    fn add(&mut self, species: &Arc<Species>, count: u64, places: &[Rect]) {
        let entry = match self.entries.get_mut(&species.apgcode) {
            Some(entry) => entry,
            None => (self.entries.entry(species.apgcode.clone())).or_insert(Entry {
                species: Arc::clone(species),
                count: 0,
                places: Vec::new(),
            }),
        };
        entry.count += count;
        entry.places.extend(places.iter().take(MOST_PLACES - entry.places.len()));
    }

    /// An object belongs to the square that has its first cell, wherever else it is seen.
    fn of(chart: &Chart, cells: &Cells, mut finder: Finder) -> Self {
        let mut totals = Self::default();
        finder.find(chart, &cells.live(), |Object { species, cells }| {
            let mut sources: Vec<(Point, Point)> = cells.iter().map(|&at| (chart.source_of(at), at)).collect();
            sources.sort_unstable();
            // Something that leans on its own image across a seam is no object.
            if chart.core.contains(sources[0].1) && sources.is_sorted_by(|one, next| one.0 < next.0) {
                totals.add(&species, 1, Rect::bounding(cells).as_slice());
                totals.cells += sources.len() as u64;
            }
        });
        totals
    }
}

/// Refuses a rule whose objects have no apgcodes.
pub fn admit(rule: Rule) -> Result<Binary> {
    let Rule::Binary(binary) = rule else {
        let cause = "a census needs a two-state rule on the 3 × 3 neighbourhood".to_owned();
        return Err(Error::Rule { rule: excerpt(&rule.to_string()), cause });
    };
    Ok(binary)
}

impl Census {
    pub fn take(universe: &Reader, watch: Watch<'_>) -> Result<Self> {
        Self::in_squares(SQUARE, universe, watch)
    }

    pub fn in_squares(side: i64, universe: &Reader, watch: Watch<'_>) -> Result<Self> {
        let finder = Finder::new(admit(universe.rule())?, universe.generation());
        let survey = universe.fine_survey()?;
        let squares = squares_over(&survey, side);
        let mut total = Totals::default();
        let batch = 2 * rayon::current_num_threads();
        for (done, squares_now) in squares.chunks(batch).enumerate() {
            watch((done * batch) as f64 / squares.len() as f64)?;
            let read = |&square: &Rect| -> Result<(Chart, Arc<Cells>)> {
                let chart = Chart::new(square, universe.grid(), finder.rule);
                universe.wait_for(&universe.ask_for_cells(&chart.sources())).map(|cells| (chart, cells))
            };
            let charts: Vec<(Chart, Arc<Cells>)> = squares_now.iter().map(read).collect::<Result<_>>()?;
            let parts: Vec<Totals> =
                charts.par_iter().map(|(chart, cells)| Totals::of(chart, cells, finder.clone())).collect();
            for Totals { entries, cells } in parts {
                for entry in entries.values() {
                    total.add(&entry.species, entry.count, &entry.places);
                }
                total.cells += cells;
            }
        }
        let mut entries: Vec<Entry> = total.entries.into_values().collect();
        entries.sort_by(|a, b| (b.count, &a.species.apgcode).cmp(&(a.count, &b.species.apgcode)));
        let population = survey.summary.population;
        Ok(Self {
            generation: universe.generation(),
            entries,
            population,
            unsettled: population.saturating_sub(total.cells),
        })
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

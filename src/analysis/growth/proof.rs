//! Checks that a pattern's parts foretell all of its future.

use num_integer::Integer;

use super::clearance::{stay_clear, touches_only_neighbours};
use super::grower::Grower;
use super::parts::{Part, cut_into_parts};
use super::recording::{Recorder, Recording, Story};
use super::steady::Growth;
use crate::engines::cpu::{Conditions, Sandbox};
use crate::error::Result;
use crate::life::{Cells, Point};
use crate::platform::Watch;

/// A span has at least this many generations for each cell of the range, so that a link is thicker than its reach.
const SHORTEST_SPAN: u64 = 48;
/// The cells may repeat more slowly than their number does, so these multiples of a span are tried.
const MULTIPLES: [u64; 5] = [1, 2, 3, 5, 7];
/// A pattern must have run for this many spans before its streams and trails are long enough to cut.
const LEAST_SPANS: u64 = 4;
/// The multiples that are tried after the first record no more than this many patches in all.
const MOST_PATCHES: u64 = 1 << 20;

pub struct ProvedGrowth {
    pub growth: Growth,
    /// What makes the pattern grow, if that is one of the usual kinds.
    pub grower: Option<Grower>,
}

impl ProvedGrowth {
    /// Tries to prove the growth that has been `observed` in a pattern that has run for `elapsed` generations.
    pub async fn of(
        cells: &Cells,
        conditions: &Conditions,
        observed: &Growth,
        elapsed: u64,
        watch: Watch<'_>,
    ) -> Result<Option<Self>> {
        // Blinkers and gliders change their cells and not their number.
        let shortest = (SHORTEST_SPAN * conditions.rule.range() as u64).next_multiple_of(observed.period.lcm(&4));
        let patches = cells.live().patches().count() as u64;
        let mut recorded = 0;
        for span in MULTIPLES.map(|multiple| multiple * shortest) {
            recorded += 3 * span * patches;
            if LEAST_SPANS * span > elapsed || span > shortest && recorded > MOST_PATCHES {
                break;
            }
            if let Some(proved) = Self::over(span, cells, conditions, elapsed, watch).await? {
                return Ok(Some(proved));
            }
        }
        Ok(None)
    }

    async fn over(
        span: u64,
        cells: &Cells,
        conditions: &Conditions,
        elapsed: u64,
        watch: Watch<'_>,
    ) -> Result<Option<Self>> {
        let range = conditions.rule.range();
        let mut recorder = Recorder::new(Sandbox::new(cells, conditions)?, span);
        let recordings = [
            recorder.record_next(watch).await?,
            recorder.record_next(watch).await?,
            recorder.record_next(watch).await?,
        ];
        let Some(parts) = cut_into_parts(&recordings, span as i64 * range, 2 * range) else { return Ok(None) };
        if !(give_recordings(&parts, &recordings) && join_up(&parts, &recordings[0]) && never_meet(&parts, 2 * range)) {
            return Ok(None);
        }
        // The population now gains the same in every span, so what holds for these three holds for ever.
        let Some(growth) = Growth::throughout(&recorder.populations, elapsed).filter(|growth| growth.cells > 0) else {
            return Ok(None);
        };
        Ok(Some(Self { growth, grower: Grower::of(&parts, cells, conditions, span)? }))
    }
}

/// Lists the parts' cells after some spans, each with the `value` of the place where it started.
fn placed<T: Ord + Copy>(parts: &[Part], spans: i64, value: impl Fn(Point) -> Option<T>) -> Vec<(Point, T)> {
    let mut cells = Vec::new();
    for part in parts {
        for &at in &part.cells {
            let Some(value) = value(at) else { continue };
            cells.extend(part.offsets(spans).map(|offset| (at + offset, value)));
        }
    }
    cells.sort_unstable();
    cells
}

fn give_recordings(parts: &[Part], recordings: &[Recording; 3]) -> bool {
    (0..).zip(recordings).all(|(spans, recording)| {
        let mut stories: Vec<(Point, Story)> = recording.stories.iter().map(|(&at, &story)| (at, story)).collect();
        stories.sort_unstable();
        stories == placed(parts, spans, |at| recordings[0].stories.get(&at).copied())
    })
}

/// Whether each span ends as the next begins. As a function of the span's number, the difference is a sum of one
/// geometric series for each step. So it is always zero if it is zero for as many spans as there are steps.
fn join_up(parts: &[Part], recording: &Recording) -> bool {
    let mut steps: Vec<Point> = parts.iter().flat_map(|part| part.steps).collect();
    steps.sort_unstable();
    steps.dedup();
    let states =
        |cells: &Cells, spans: i64| placed(parts, spans, |at| Some(cells.state_at(at)).filter(|&state| state != 0));
    (0..steps.len() as i64).all(|spans| states(&recording.last, spans) == states(&recording.first, spans + 1))
}

fn never_meet(parts: &[Part], reach: i64) -> bool {
    parts.iter().enumerate().all(|(index, part)| {
        parts[..index].iter().all(|other| stay_clear(part, other, reach))
            && (!part.is_link() || touches_only_neighbours(part, reach))
    })
}

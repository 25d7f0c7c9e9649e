//! Guesses how a growing pattern is made of rigid parts and links. A wrong guess only fails the proof.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::recording::{Recording, Story};
use crate::life::{Point, Rect};

/// A pattern whose parts move in more ways than this is not cut up.
const MOST_STEPS: usize = 32;
/// A stream or trail must be at least this many links long.
const LEAST_LINKS: i64 = 3;

pub struct Part {
    /// The cells that the part covers in the first recording.
    pub cells: Vec<Point>,
    /// The steps of the rigid parts at the two ends of a link. A rigid part has its own step twice.
    pub steps: [Point; 2],
}

impl Part {
    pub fn is_link(&self) -> bool {
        self.steps[0] != self.steps[1]
    }

    /// Lists how far each copy of the part is from the part's first place, after some spans.
    pub fn offsets(&self, spans: i64) -> impl Iterator<Item = Point> {
        let [near, far] = self.steps;
        (0..=if self.is_link() { spans } else { 0 }).map(move |link| far * link + near * (spans - link))
    }
}

/// `light` is how far anything can travel in a span, and `reach` how far apart two cells can share a neighbour.
pub fn cut_into_parts(recordings: &[Recording; 3], light: i64, reach: i64) -> Option<Vec<Part>> {
    let steps = likely_steps(recordings, light);
    if steps.len() > MOST_STEPS {
        return None;
    }
    let mut cutter = Cutter {
        recordings,
        uncut: recordings[0].stories.keys().copied().collect(),
        claimed: HashSet::default(),
        parts: BTreeMap::new(),
    };
    for (index, &far) in steps.iter().enumerate() {
        for &near in &steps[..index] {
            cutter.cut_chain([near, far])?;
        }
    }
    cutter.cut_rest(&steps, reach)?;
    Some(cutter.parts.into_iter().map(|(steps, cells)| Part { cells, steps }).collect())
}

/// The outermost cells that have a story belong to rigid parts, so they show how those move.
fn likely_steps(recordings: &[Recording; 3], light: i64) -> Vec<Point> {
    let mut steps = BTreeSet::from([Point::ZERO]);
    for direction in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| Point::new(x, y)) {
        let [first, second, third] = recordings.each_ref().map(|recording| outermost(recording, direction));
        for (story, &start) in &first {
            let (Some(&middle), Some(&end)) = (second.get(story), third.get(story)) else { continue };
            let step = middle - start;
            if step == end - middle && step.x.abs().max(step.y.abs()) <= light {
                steps.insert(step);
            }
        }
    }
    steps.into_iter().collect()
}

fn outermost(recording: &Recording, direction: Point) -> HashMap<Story, Point> {
    let mut found: HashMap<Story, Point> = HashMap::default();
    for (&at, &story) in &recording.stories {
        let known = found.entry(story).or_insert(at);
        if (at.dot(direction), at) > (known.dot(direction), *known) {
            *known = at;
        }
    }
    found
}

struct Cutter<'a> {
    recordings: &'a [Recording; 3],
    /// The cells of the first recording that are in no part yet.
    uncut: BTreeSet<Point>,
    /// The cells of the second recording that some part accounts for.
    claimed: HashSet<Point>,
    parts: BTreeMap<[Point; 2], Vec<Point>>,
}

impl Cutter<'_> {
    fn assign(&mut self, cell: Point, steps: [Point; 2]) {
        self.uncut.remove(&cell);
        self.claimed.extend(steps.map(|step| cell + step));
        self.parts.entry(steps).or_default().push(cell);
    }

    /// The length of the row of cells with one story that starts at a cell, or 0 if none starts there.
    fn row_length(&self, recording: usize, start: Point, pitch: Point, story: Story) -> i64 {
        let has_story = |index: &i64| self.recordings[recording].stories.get(&(start + pitch * *index)) == Some(&story);
        if has_story(&-1) { 0 } else { (0..).take_while(has_story).count() as i64 }
    }

    /// Finds the rows whose ends move by two steps, and takes one link out of their middle.
    fn cut_chain(&mut self, [near, far]: [Point; 2]) -> Option<()> {
        let pitch = far - near;
        let mut rows: Vec<(Point, i64)> = Vec::new();
        for &start in &self.uncut {
            let story = self.recordings[0].stories[&start];
            let length = self.row_length(0, start, pitch, story);
            let has_grown =
                |spans: i64| self.row_length(spans as usize, start + near * spans, pitch, story) == length + spans;
            if length >= LEAST_LINKS && has_grown(1) && has_grown(2) {
                rows.push((start, length));
            }
        }
        let along = |at: Point| i128::from(at.x) * i128::from(pitch.x) + i128::from(at.y) * i128::from(pitch.y);
        let Some(latest_start) = rows.iter().map(|&(start, _)| along(start)).max() else { return Some(()) };
        let earliest_end = rows.iter().map(|&(start, length)| along(start + pitch * (length - 1))).min()?;
        if earliest_end - latest_start < along(pitch) {
            return None;
        }
        let link_start = (latest_start + earliest_end - along(pitch)) / 2;
        for cell in rows.into_iter().flat_map(|(start, length)| (0..length).map(move |index| start + pitch * index)) {
            let steps = match (along(cell) - link_start).div_euclid(along(pitch)) {
                ..0 => [near, near],
                0 => [near, far],
                1.. => [far, far],
            };
            self.assign(cell, steps);
        }
        Some(())
    }

    /// Gives each remaining group of cells the step that takes it to cells which no other part accounts for.
    fn cut_rest(&mut self, steps: &[Point], reach: i64) -> Option<()> {
        let mut groups = self.take_groups(reach);
        let mut must_guess = false;
        while !groups.is_empty() {
            let before = groups.len();
            for group in std::mem::take(&mut groups) {
                let fitting: Vec<Point> = steps.iter().copied().filter(|&step| self.fits(&group, step)).collect();
                let step = *fitting.first()?;
                if fitting.len() == 1 || std::mem::take(&mut must_guess) {
                    for cell in group {
                        self.assign(cell, [step, step]);
                    }
                } else {
                    groups.push(group);
                }
            }
            must_guess = groups.len() == before;
        }
        Some(())
    }

    fn fits(&self, group: &[Point], step: Point) -> bool {
        let [first, second, third] = self.recordings.each_ref().map(|recording| &recording.stories);
        group.iter().all(|&at| {
            let story = first.get(&at);
            second.get(&(at + step)) == story
                && third.get(&(at + step * 2)) == story
                && !self.claimed.contains(&(at + step))
        })
    }

    fn take_groups(&mut self, reach: i64) -> Vec<Vec<Point>> {
        let mut groups = Vec::new();
        while let Some(seed) = self.uncut.pop_first() {
            let mut group = vec![seed];
            let mut searched = 0;
            while let Some(&cell) = group.get(searched) {
                group.extend(Rect::spanning(cell, cell).grown(reach).points().filter(|near| self.uncut.remove(near)));
                searched += 1;
            }
            groups.push(group);
        }
        groups
    }
}

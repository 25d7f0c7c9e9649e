//! What each cell does during a span of generations.

use foldhash::HashMap;

use crate::engines::cpu::Sandbox;
use crate::error::Result;
use crate::life::{Cells, Point};
use crate::platform::Watch;

/// An id for the sequence of states that a cell has during a span. Equal ids mean equal sequences.
pub type Story = u32;

pub struct Recording {
    /// The story of each cell that is alive at some time in the span, whose last generation is the next span's first.
    pub stories: HashMap<Point, Story>,
    pub first: Cells,
    pub last: Cells,
}

pub struct Recorder {
    sandbox: Sandbox,
    span: u64,
    /// Maps a story, a time, and a state that differs from two generations before, to the longer story.
    sequels: HashMap<(Story, u64, u8), Story>,
    /// The population at each generation that has been recorded.
    pub populations: Vec<u64>,
}

impl Recorder {
    pub fn new(sandbox: Sandbox, span: u64) -> Self {
        Self { sandbox, span, sequels: HashMap::default(), populations: Vec::new() }
    }

    pub async fn record_next(&mut self, watch: Watch<'_>) -> Result<Recording> {
        let mut stories: HashMap<Point, Story> = HashMap::default();
        let first = self.sandbox.cells();
        let mut earlier = [Cells::default(), Cells::default()];
        for time in 0..=self.span {
            watch.report(1.0).await?;
            if time > 0 {
                self.populations.push(self.sandbox.population());
                self.sandbox.step(None)?;
            }
            let cells = self.sandbox.cells();
            let two_before = &mut earlier[(time % 2) as usize];
            for at in cells.differences(two_before).live_cells() {
                let story = stories.entry(at).or_default();
                let new = self.sequels.len() as Story + 1;
                *story = *self.sequels.entry((*story, time, cells.state_at(at))).or_insert(new);
            }
            *two_before = cells;
        }
        Ok(Recording { stories, first, last: self.sandbox.cells() })
    }
}

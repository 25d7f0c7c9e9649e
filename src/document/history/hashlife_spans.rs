//! The generations that HashLife has run through, which no other engine could replay in good time.

use std::ops::Range;

/// Fewer generations than this are not worth two changes of engine.
const SHORTEST: u64 = 1 << 14;

/// Ranges of generations, none of which overlap or touch.
#[derive(Default)]
pub struct HashLifeSpans(Vec<Range<u64>>);

impl HashLifeSpans {
    pub fn add(&mut self, run: Range<u64>) {
        let touched = self.0.extract_if(.., |known| known.start <= run.end && run.start <= known.end);
        let whole: Range<u64> =
            touched.fold(run.clone(), |whole, known| whole.start.min(known.start)..whole.end.max(known.end));
        self.0.push(whole);
    }

    /// Whether the spans cover most of a run, and enough of it to repay a change of engine.
    pub fn cover(&self, run: Range<u64>) -> bool {
        let shared = |known: &Range<u64>| known.end.min(run.end).saturating_sub(known.start.max(run.start));
        self.0.iter().map(shared).sum::<u64>() >= SHORTEST.max(run.end.saturating_sub(run.start) / 2)
    }
}

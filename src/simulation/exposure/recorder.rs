//! Takes the exposure's looks: it compares the cells with those of the last look, and keeps the layers over them.

use std::sync::Arc;

use super::layers::{Ages, Focus, LayerKernels, detail_area, whole_area};
use super::shutter::{Shutter, Timing};
use crate::device::Gpu;
use crate::engines::{BinArea, ChangedBins, EngineKind, Fingerprints, Ticket};
use crate::error::Result;
use crate::life::{Cells, Rect, Survey};
use crate::platform::{Instant, try_to_finish};
use crate::simulation::reader::Reader;

/// Times are counted from a new epoch once they are this many intervals from the old one.
const MOST_INTERVALS: u64 = 1 << 20;

/// A board counts as dense if more than one cell in this many is alive. It is counted again after this many generations.
const DENSE_SHARE: u64 = 50;
const BETWEEN_COUNTS: u64 = 1536;

pub struct Exposure {
    pub focus: Focus,
    pub shutter: Shutter,
    /// There are no ages before the first look.
    pub ages: Option<Ages>,
    kernels: LayerKernels,
    /// What the last look left to compare with, on which engine: the cells, or the fingerprints of each layer.
    engine: Option<EngineKind>,
    cells: Option<Arc<Cells>>,
    prints: [Option<Fingerprints>; 2],
    /// The old layers have taken the changes of this generation, and are waiting to be laid out afresh.
    compared_at: Option<u64>,
    /// The latest survey that was asked for, and its generation.
    count: Option<(Ticket<Survey>, u64)>,
}

/// The bins of the two layers, and the epoch of their times.
#[derive(Clone, Copy, PartialEq)]
struct Plan {
    whole: BinArea,
    detail: Option<BinArea>,
    epoch: u64,
}

impl Exposure {
    pub fn new(gpu: &Gpu, focus: Focus, timing: Timing) -> Self {
        let (shutter, kernels) = (Shutter::new(timing), LayerKernels::new(gpu));
        Self {
            focus,
            shutter,
            ages: None,
            kernels,
            engine: None,
            cells: None,
            prints: [None, None],
            compared_at: None,
            count: None,
        }
    }

    pub fn is_on(&self, gpu: &Gpu) -> bool {
        self.kernels.gpu.device == gpu.device
    }

    /// Carries on from a copy of another exposure's ages.
    pub fn inherit(&mut self, ages: &Ages) -> Result<()> {
        let whole = self.kernels.regrid(ages, ages.whole.area, false, ages.epoch)?;
        let detail = ages.detail.as_ref().map(|old| self.kernels.regrid(ages, old.area, true, ages.epoch));
        self.ages = Some(Ages { whole, detail: detail.transpose()?, ..*ages });
        Ok(())
    }

    /// Looks at the cells, and says whether that is over. If not, call again at the same generation.
    pub fn look(&mut self, universe: &Reader) -> Result<bool> {
        let started = Instant::now();
        if self.engine.replace(universe.kind()) != Some(universe.kind()) {
            (self.cells, self.prints) = Default::default();
            self.shutter.last = None;
        }
        let plan = self.plan(universe)?;
        if self.present_plan() != Some(plan) {
            if universe.cell_buffer().is_some() {
                // The fingerprints belong to the old layers, so those take this look's changes before they are copied.
                if self.compared_at.replace(universe.generation()) != self.compared_at {
                    self.compare(universe)?;
                }
                if !try_to_finish(|| universe.catch_up())? {
                    return Ok(false);
                }
                self.compared_at = None;
            }
            self.lay_out(plan, universe.generation())?;
        }
        self.compare(universe)?;
        self.judge_density(universe)?;
        self.shutter.close(universe.generation(), started.elapsed());
        Ok(true)
    }

    /// Has the board counted now and then, without waiting, and tells the shutter whether it is dense.
    fn judge_density(&mut self, universe: &Reader) -> Result<()> {
        let now = universe.generation();
        // A board soon thins out from its start, so it is counted more often at first.
        let wait = self.ages.as_ref().map_or(0, |ages| ages.latest - ages.start).min(2 * BETWEEN_COUNTS) / 2;
        if let Some(survey) = self.count.as_ref().and_then(|(ticket, _)| ticket.get()) {
            let area = survey.summary.bounds.map_or(0, |bounds| bounds.size().cells());
            self.shutter.is_dense = survey.summary.population > area / DENSE_SHARE;
        }
        if self.shutter.timing == Timing::ByClock
            && self.count.as_ref().is_none_or(|(_, then)| now.abs_diff(*then) > wait)
        {
            self.count = Some((universe.ask_for_survey()?, now));
        }
        Ok(())
    }

    fn present_plan(&self) -> Option<Plan> {
        let Ages { whole, detail, epoch, .. } = self.ages.as_ref()?;
        Some(Plan { whole: whole.area, detail: detail.as_ref().map(|layer| layer.area), epoch: *epoch })
    }

    fn plan(&self, universe: &Reader) -> Result<Plan> {
        let (grid, now, old) = (universe.grid(), universe.generation(), self.present_plan());
        // A bounded board is covered whole, wherever its cells are.
        let live = if grid.size().is_some() {
            None
        } else if let Some(buffer) = universe.cell_buffer() {
            buffer.extent()
        } else {
            universe.ask_for_survey()?.get().and_then(|survey| survey.summary.bounds)
        };
        let live = live.or(old.map(|old| old.whole.cells)).unwrap_or(Rect::new(0, 0, 1, 1));
        let whole = whole_area(grid, live, old.map(|old| old.whole));
        let detail = detail_area(grid, self.focus, whole, old.and_then(|old| old.detail));
        let interval = self.shutter.last.map_or(u64::MAX, |last| now - last);
        let is_recent = |epoch: &u64| now.saturating_sub(*epoch) <= interval.saturating_mul(MOST_INTERVALS);
        Ok(Plan { whole, detail, epoch: old.map(|old| old.epoch).filter(is_recent).unwrap_or(now) })
    }

    fn lay_out(&mut self, Plan { whole, detail, epoch }: Plan, now: u64) -> Result<()> {
        let Some(old) = &self.ages else {
            let detail = detail.map(|area| self.kernels.blank(area)).transpose()?;
            self.ages = Some(Ages { whole: self.kernels.blank(whole)?, detail, start: now, latest: now, epoch });
            return Ok(());
        };
        let mut layer = |index: usize, area: BinArea| match old.layers().nth(index) {
            Some(layer) if (layer.area, old.epoch) == (area, epoch) => Ok(layer.clone()),
            _ => {
                self.prints[index] = None;
                self.kernels.regrid(old, area, index == 1, epoch)
            }
        };
        let (whole, detail) = (layer(0, whole)?, detail.map(|area| layer(1, area)).transpose()?);
        self.prints[1].take_if(|_| detail.is_none());
        self.ages = Some(Ages { whole, detail, epoch, ..*old });
        Ok(())
    }

    /// Gives the present time to every bin that has changed since the last look.
    fn compare(&mut self, universe: &Reader) -> Result<()> {
        let Some(ages) = &mut self.ages else { return Ok(()) };
        let time = ages.time_of(universe.generation());
        let mut has_compared = false;
        let mut world = universe.world.lock();
        if let Some(buffer) = world.cell_buffer() {
            for (layer, prints) in ages.layers().zip(&mut self.prints) {
                has_compared |= buffer.stamp_changes(prints, layer.area, &layer.times, time)?;
            }
        } else {
            // Whatever the engine has kept from before its last spell with the board is out of date.
            let layers = ages.layers().filter(|_| self.shutter.last.is_some());
            let mut found: Vec<ChangedBins> = layers.map(|layer| ChangedBins::new(layer.area)).collect();
            has_compared = world.mark_changes(&mut self.cells, &mut found)?;
            for (layer, changed) in ages.layers().zip(&found) {
                self.kernels.stamp(layer, changed, time)?;
            }
        }
        if has_compared && self.shutter.last.is_some() {
            ages.latest = ages.latest.max(universe.generation());
        }
        Ok(())
    }
}

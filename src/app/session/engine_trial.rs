//! Tries the other engine on a copy of a board that is hard work, to see whether it would be clearly faster.

use std::time::{Duration, Instant};

use crate::app::task::Task;
use crate::document::Document;
use crate::engines::Engine;
use crate::error::Result;
use crate::life::{Rect, Survey};
use crate::simulation::{Migration, Universe, Watch};

/// The computing before the first trial. Each later one waits ten times as long.
const FIRST_TRIAL: Duration = Duration::from_secs(3);
const TRIAL_TIME: Duration = Duration::from_secs(2);
const CLEARLY: f64 = 4.0;
const MOST_PATCHES: u64 = 1 << 18;
const MOST_BYTES: u64 = 512 << 20;

pub struct EngineTrial {
    /// The generation and the effort that the board's own rate is measured from.
    since: Option<(u64, Duration)>,
    patience: Duration,
    /// It gives how many times as fast the other engine was.
    trial: Option<Task<f64>>,
}

impl Default for EngineTrial {
    fn default() -> Self {
        Self { since: None, patience: FIRST_TRIAL, trial: None }
    }
}

impl EngineTrial {
    /// Gives how many times as fast `other` is, when it has just been found clearly so.
    pub fn work(&mut self, document: &Document, survey: &Survey, other: Engine) -> Option<f64> {
        if let Some(trial) = self.trial.take_if(|trial: &mut Task<f64>| trial.is_finished()) {
            return trial.finish().ok().filter(|&times: &f64| times >= CLEARLY && document.next_work().is_some());
        }
        let (now, universe): ((u64, Duration), &Universe) =
            ((document.generation(), document.effort()), document.universe());
        self.since.take_if(|(generation, _)| *generation > now.0);
        let (generation, effort): (u64, Duration) = *self.since.get_or_insert(now);
        if now.1 >= effort + self.patience && self.trial.is_none() && document.can_move() {
            (self.since, self.patience) = (Some(now), 10 * self.patience);
            let (rate, board): (f64, Universe) =
                ((now.0 - generation).max(1) as f64 / (now.1 - effort).as_secs_f64(), universe.share());
            if survey.patches_in(Rect::PLANE) <= MOST_PATCHES && other.admit(board.rule(), board.grid()).is_ok() {
                self.trial = Some(Task::spawn("Trying the other engine", move |watch| {
                    Ok(best_rate(board, &other, watch)? / rate)
                }));
            }
        }
        None
    }
}

impl Drop for EngineTrial {
    /// Its thread must not be inside the driver when the process exits.
    fn drop(&mut self) {
        self.trial.take().inspect(|trial: &Task<f64>| trial.cancel_if(true)).map(Task::finish);
    }
}

/// Generations a second, in steps that double.
fn best_rate(board: Universe, engine: &Engine, watch: Watch<'_>) -> Result<f64> {
    let mut migration: Migration = Migration::new(&board, engine, board.rule())?;
    while !migration.work(&board)? {
        watch(0.0)?;
    }
    drop(board);
    let (mut copy, started): (Universe, Instant) = (migration.new, Instant::now());
    copy.set_max_memory(MOST_BYTES.min(copy.max_memory()));
    let (first, mut step): (u64, u64) = (copy.generation(), 64);
    while let Ok(target) = copy.generation_after(step) {
        while copy.generation() < target && started.elapsed() < TRIAL_TIME {
            watch(0.0).and_then(|()| copy.advance_toward(target))?;
        }
        if started.elapsed() >= TRIAL_TIME || step >= 1 << 32 {
            break;
        }
        step *= 2;
    }
    copy.summary().map(|_| (copy.generation() - first) as f64 / started.elapsed().as_secs_f64())
}

//! The jobs that are under way: one that the board waits for, and one on a copy.

use std::time::Duration;

use super::job::{Finished, Job, JobKind};
use crate::error::{Error, Result};

/// A brief job is waited for so long, so that a click that follows a paste finds it there.
const MOMENT: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct JobSlots {
    main: Option<Job>,
    aside: Option<Job>,
}

impl JobSlots {
    /// The one that the user is waiting for comes first.
    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.main.iter().chain(&self.aside)
    }

    pub fn is_idle(&self) -> bool {
        self.jobs().next().is_none()
    }

    /// The kind of job for which the board must hold still.
    pub fn main_kind(&self) -> Option<JobKind> {
        self.main.as_ref().map(|job| job.kind)
    }

    pub fn start(&mut self, job: Job) {
        while job.kind == JobKind::Brief && !job.task.is_finished() && job.task.started.elapsed() < MOMENT {
            std::thread::sleep(MOMENT / 100);
        }
        let place: &mut Option<Job> = if job.kind == JobKind::Aside { &mut self.aside } else { &mut self.main };
        *place = Some(job);
    }

    pub fn cancel(&mut self) {
        if self.main.take_if(|job| job.kind == JobKind::Choosing).is_none() {
            for job in self.jobs().take(1) {
                job.task.cancel_if(true);
            }
        }
    }

    #[cfg(test)]
    pub fn has_finished_job(&self) -> bool {
        self.jobs().any(|job| job.task.is_finished())
    }

    pub fn take_finished(&mut self) -> Option<(JobKind, Result<Finished>)> {
        let is_finished = |job: &mut Job| -> bool { job.task.is_finished() };
        let Job { kind, task } = self.main.take_if(is_finished).or_else(|| self.aside.take_if(is_finished))?;
        // A brief job may run to its end without looking up.
        Some((kind, if kind == JobKind::Brief && task.is_cancelled() { Err(Error::Cancelled) } else { task.finish() }))
    }

    /// Ends every job, and gives what a save that was under way has come to.
    pub fn dismiss(&mut self) -> Option<Finished> {
        for job in self.jobs() {
            job.task.cancel_if(job.kind != JobKind::Saving);
        }
        let jobs =
            [self.aside.take(), self.main.take()].into_iter().flatten().filter(|job| job.kind != JobKind::Choosing);
        jobs.filter_map(|job| job.task.finish().ok()).find(|end| matches!(end, Finished::Saved(..)))
    }
}

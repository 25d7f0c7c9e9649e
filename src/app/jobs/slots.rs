//! Holds the running jobs: at most one that the board waits for, and one that works on a copy.

use super::job::{Finished, Job, JobKind};
use crate::error::{Error, Result};

#[derive(Default)]
pub struct JobSlots {
    main: Option<Job>,
    aside: Option<Job>,
}

impl JobSlots {
    /// Lists the running jobs, starting with the one that the user is waiting for.
    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.main.iter().chain(&self.aside)
    }

    pub fn is_idle(&self) -> bool {
        self.jobs().next().is_none()
    }

    /// Gives the kind of the job, if any, for which the board must hold still.
    pub fn main_kind(&self) -> Option<JobKind> {
        self.main.as_ref().map(|job| job.kind)
    }

    pub fn start(&mut self, job: Job) {
        if job.kind == JobKind::Brief {
            job.task.wait_a_moment();
        }
        let place: &mut Option<Job> = if job.kind == JobKind::Aside { &mut self.aside } else { &mut self.main };
        *place = Some(job);
    }

    pub fn cancel(&mut self) {
        if self.main.take_if(|job| job.kind == JobKind::Choosing).is_none()
            && let Some(job) = self.jobs().next()
        {
            job.task.cancel_if(true);
        }
    }

    pub fn take_finished(&mut self) -> Option<(JobKind, Result<Finished>)> {
        let is_finished = |job: &mut Job| -> bool { job.task.is_finished() };
        let Job { kind, task } = self.main.take_if(is_finished).or_else(|| self.aside.take_if(is_finished))?;
        // A brief job may finish without noticing that it was cancelled.
        Some((kind, if kind == JobKind::Brief && task.is_cancelled() { Err(Error::Cancelled) } else { task.finish() }))
    }

    /// Ends every job. A save is allowed to finish, and its result is returned.
    pub fn dismiss(&mut self) -> Option<Finished> {
        for job in self.jobs() {
            job.task.cancel_if(job.kind != JobKind::Saving);
        }
        let jobs =
            [self.aside.take(), self.main.take()].into_iter().flatten().filter(|job| job.kind != JobKind::Choosing);
        jobs.filter_map(|job| job.task.finish().ok()).find(|end| matches!(end, Finished::Saved(..)))
    }
}

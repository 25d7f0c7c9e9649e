//! Decides when each action may run: at once, or after the jobs and the actions that came before it.

use std::collections::VecDeque;

use super::tab::{PROGRESS_DELAY, Tab};
use crate::app::input::{Action, Leaving};
use crate::app::jobs::{Finished, JobKind, JobSlots};
use crate::document::Command;
use crate::error::Result;

#[derive(Default)]
pub struct Scheduler {
    pub jobs: JobSlots,
    /// These actions came before the board or a job was ready for them.
    waiting: VecDeque<Action>,
}

impl Scheduler {
    /// Gives the action back if it may run now. Otherwise it is queued, or dropped while a file dialog is open.
    pub fn admit(&mut self, action: Action, tab: &Tab) -> Option<Action> {
        match self.jobs.main_kind() {
            // Quitting waits for a save, and cancels any other job.
            Some(kind) if kind != JobKind::Saving && action == Action::Leave(Leaving::Quit) => self.jobs.cancel(),
            Some(JobKind::Choosing) if action.keeps_its_turn() => return None,
            _ => {}
        }
        if action.keeps_its_turn() && (self.has_waiting() || !self.is_ready_for(&action, tab)) {
            self.waiting.push_back(action);
            return None;
        }
        Some(action)
    }

    /// Takes the first waiting action, if it may run now.
    pub fn next_ready(&mut self, tab: &Tab) -> Option<Action> {
        if self.is_ready_for(self.waiting.front()?, tab) { self.waiting.pop_front() } else { None }
    }

    fn is_ready_for(&self, action: &Action, tab: &Tab) -> bool {
        !self.is_occupied() && (self.jobs.is_idle() || !action.works_aside()) && tab.is_ready_for(action)
    }

    /// Queues actions before those that are waiting.
    pub fn do_next(&mut self, actions: impl IntoIterator<Item = Action>) {
        self.waiting = actions.into_iter().chain(self.waiting.drain(..)).collect();
    }

    /// Queues actions after those that are waiting.
    pub fn do_later(&mut self, actions: impl IntoIterator<Item = Action>) {
        self.waiting.extend(actions);
    }

    pub fn drop_waiting(&mut self) {
        self.waiting.clear();
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn will_do(&self, action: &Action) -> bool {
        self.waiting.contains(action)
    }

    pub fn is_idle(&self) -> bool {
        self.jobs.is_idle() && !self.has_waiting()
    }

    /// Whether a job is about to replace the board on show, or needs it to hold still.
    pub fn is_occupied(&self) -> bool {
        self.jobs.main_kind().is_some()
    }

    /// Gives the label of a job that is taking long enough to show, and the share of it that is done.
    pub fn progress(&self) -> Option<(String, f64)> {
        let job = self.jobs.jobs().find(|job| job.task.started.elapsed() > PROGRESS_DELAY)?;
        Some((job.task.label.clone(), job.task.done()))
    }

    pub fn take_finished(&mut self) -> Option<Result<Finished>> {
        let (kind, finished) = self.jobs.take_finished()?;
        if finished.is_err() && kind == JobKind::Opening {
            // The waiting actions were meant for the board that failed to open.
            self.waiting.retain(|action| *action == Action::Leave(Leaving::Quit));
        }
        Some(finished)
    }

    /// Ends every job as the window closes, and gives the outcome of any save that was under way.
    pub fn end_jobs(&mut self) -> Option<Finished> {
        if self.jobs.main_kind() == Some(JobKind::Opening) {
            self.drop_waiting();
        }
        self.jobs.dismiss()
    }

    /// Empties the queue, and gives the commands in it that were meant for the board on show.
    pub fn take_commands(&mut self) -> impl Iterator<Item = Command> {
        let for_this_board = self.waiting.drain(..).take_while(|action| !action.shows_another_board());
        for_this_board.filter_map(|action| if let Action::Do(command) = action { Some(command) } else { None })
    }
}

//! How a long job reports its progress and is told to stop.

use super::wait::pause;
use crate::error::Result;

/// Passes on how much of a job is done, from 0 to 1. The listener stops the job by returning an error.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    listener: &'a dyn Fn(f64) -> Result<()>,
    /// The shares of the whole job at which this part of it starts and ends.
    start: f64,
    end: f64,
}

impl<'a> Watch<'a> {
    /// A watch that nobody listens to.
    pub const NONE: Self = Self::new(&|_| Ok(()));

    pub const fn new(listener: &'a dyn Fn(f64) -> Result<()>) -> Self {
        Self { listener, start: 0.0, end: 1.0 }
    }

    /// A watch for a step that takes the job from one share to another.
    pub fn part(self, start: f64, end: f64) -> Self {
        Self { start: self.of_whole(start), end: self.of_whole(end), ..self }
    }

    /// A watch for a step during which the job's progress stays at one share.
    pub fn at(self, done: f64) -> Self {
        self.part(done, done)
    }

    /// Tells the listener, without ending the slice.
    pub fn tell(self, done: f64) -> Result<()> {
        (self.listener)(self.of_whole(done))
    }

    /// Tells the listener, and ends a slice of the job.
    pub async fn report(self, done: f64) -> Result<()> {
        pause().await;
        self.tell(done)
    }

    fn of_whole(self, done: f64) -> f64 {
        self.start + done * (self.end - self.start)
    }
}

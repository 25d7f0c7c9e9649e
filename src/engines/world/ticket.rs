//! An answer that is on its way.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use crate::error::Result;
use crate::life::Survey;
use crate::platform::pause;

/// A ticket receives its answer while its world catches up. Clones share the answer.
pub struct Ticket<T>(Arc<OnceLock<Arc<T>>>);

impl<T> Ticket<T> {
    pub fn pending() -> Self {
        Self(Arc::default())
    }

    pub fn ready(answer: T) -> Self {
        Self(Arc::new(OnceLock::from(Arc::new(answer))))
    }

    pub fn answer(&self, answer: T) {
        self.0.get_or_init(|| Arc::new(answer));
    }

    pub fn get(&self) -> Option<Arc<T>> {
        self.0.get().cloned()
    }

    /// Waits for the answer, calling on the world to `catch_up` a slice at a time.
    pub async fn wait(&self, mut catch_up: impl FnMut() -> Result<bool>) -> Result<Arc<T>> {
        loop {
            if let Some(answer) = self.get() {
                return Ok(answer);
            }
            catch_up()?;
            pause().await;
        }
    }
}

impl<T> Clone for Ticket<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

/// Surveys that have been asked for and not yet taken, each with its generation.
#[derive(Default)]
pub struct Surveys(VecDeque<(u64, Ticket<Survey>)>);

impl Surveys {
    pub fn push(&mut self, generation: u64, ticket: Ticket<Survey>) {
        self.0.push_back((generation, ticket));
    }

    pub fn generations(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.0.iter().map(|(generation, _)| *generation)
    }

    /// Takes the oldest survey, if it has arrived.
    pub fn take_next(&mut self) -> Option<(u64, Arc<Survey>)> {
        let survey = self.0.front()?.1.get()?;
        self.0.pop_front().map(|(generation, _)| (generation, survey))
    }
}

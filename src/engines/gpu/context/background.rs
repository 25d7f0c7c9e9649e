//! Does one piece of the engine's work at a time beside the rest, such as compiling a kernel.

use parking_lot::Mutex;

use crate::platform::{Spawned, spawn};

#[derive(Default)]
pub struct Background(Mutex<Option<Spawned<()>>>);

impl Background {
    /// Starts `work`, unless the last piece is still under way.
    pub fn try_start(&self, work: impl AsyncFnOnce() + Send + 'static) {
        let mut job = self.0.lock();
        if job.as_ref().is_none_or(Spawned::is_finished) {
            *job = Some(spawn(work));
        }
    }

    pub fn finish(&self) {
        let job = self.0.lock().take();
        if job.is_some_and(|job| job.end().is_none()) {
            log::warn!("the engine's background work did not finish");
        }
    }
}

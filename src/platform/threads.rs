//! The threads among which a caller lets a job share its work.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon::prelude::*;

use super::wait::Block;
use super::watch::Watch;
use crate::error::{Error, Result};

const BETWEEN_REPORTS: Duration = Duration::from_millis(20);

/// A pool of threads, or none. Clones share the pool.
#[derive(Clone)]
pub struct Threads(Option<Arc<rayon::ThreadPool>>);

impl Threads {
    /// With no threads, a job does all its work in slices on the caller's thread.
    pub const NONE: Self = Self(None);

    /// Starts `count` threads, or one for each core if that is 0. A job blocks while they work for it.
    pub fn start(count: usize) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().map_err(std::io::Error::other)?;
        Ok(Self(Some(Arc::new(pool))))
    }

    /// The number of items that can be worked on at once.
    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    /// Returns a number below [`Self::count`] that is unique to the calling thread among the pool's threads.
    pub fn index(&self) -> usize {
        self.0.as_ref().and_then(|pool| pool.current_thread_index()).unwrap_or(0)
    }

    /// Does a job for each item, and gives the results in order.
    pub async fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        watch: Watch<'_>,
        job: impl AsyncFn(&I, Watch<'_>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let Some(pool) = &self.0 else {
            let mut results = Vec::new();
            for item in items {
                results.push(job(item, watch.at(0.0)).await?);
            }
            return Ok(results);
        };
        let is_stopped = AtomicBool::new(false);
        let check = |_| if is_stopped.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) };
        let run_all = || items.par_iter().map(|item| job(item, Watch::new(&check)).block()).collect();
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(run_all())));
            // An item may take minutes, so this thread listens for a request to stop, and passes it on.
            loop {
                match receiver.recv_timeout(BETWEEN_REPORTS) {
                    Ok(results) => return results,
                    Err(RecvTimeoutError::Disconnected) => return Err(Error::Cancelled),
                    Err(RecvTimeoutError::Timeout) => {
                        watch.tell(0.0).inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?
                    }
                }
            }
        })
    }
}

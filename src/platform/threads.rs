//! The threads among which a caller lets a job share its work.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use rayon::prelude::*;

use super::process::Process;
use super::wait::Block;
use super::watch::Watch;
use crate::error::{Error, Result};

const BETWEEN_REPORTS: Duration = Duration::from_millis(20);

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

/// A pool of threads, or none. Clones share the pool.
#[derive(Clone, Default)]
pub struct Threads(Option<Arc<Pool>>);

struct Pool {
    count: usize,
    /// The threads start when they are first needed. If the system refuses them, or a fork has left them behind, the
    /// caller does their work.
    started: OnceLock<(Process, Option<rayon::ThreadPool>)>,
}

impl Threads {
    /// With no threads, a job does all its work in slices on the caller's thread.
    pub const NONE: Self = Self(None);

    /// Allows `count` threads, or one for each core if that is 0. A job blocks while they work for it.
    pub fn up_to(count: usize) -> Self {
        Self(Some(Arc::new(Pool { count: if count == 0 { *CORES } else { count }, started: OnceLock::new() })))
    }

    pub fn every_core() -> Self {
        Self::up_to(0)
    }

    fn pool(&self) -> Option<&rayon::ThreadPool> {
        let Pool { count, started } = self.0.as_deref()?;
        let start = || (Process::present(), rayon::ThreadPoolBuilder::new().num_threads(*count).build().ok());
        let (process, pool) = started.get_or_init(start);
        pool.as_ref().filter(|_| process.is_present())
    }

    /// The number of items that can be worked on at once.
    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(1, |pool| pool.count)
    }

    /// Returns a number below [`Self::count`] that is unique to the calling thread among the pool's threads.
    pub fn index(&self) -> usize {
        self.pool().and_then(rayon::ThreadPool::current_thread_index).unwrap_or(0)
    }

    /// Does `work` on one of the threads. Its calls to [`Self::each`] then cost far less, since the others stay awake.
    pub fn within<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does a short job for each item, and gives the results in order. A single item wakes no thread.
    pub fn each<I: Send, T: Send>(&self, items: impl IntoIterator<Item = I>, job: impl Fn(I) -> T + Sync) -> Vec<T> {
        let items: Vec<I> = items.into_iter().collect();
        if items.len().min(self.count()) > 1
            && let Some(pool) = self.pool()
        {
            return pool.install(|| items.into_par_iter().with_max_len(1).map(&job).collect());
        }
        items.into_iter().map(job).collect()
    }

    /// Does a long job for each item, and gives the results in order.
    pub async fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        watch: Watch<'_>,
        job: impl AsyncFn(&I, Watch<'_>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let Some(pool) = self.pool() else {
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

//! Runs a long job beside the window's own work, with progress and a way to cancel it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::platform::{Instant, Spawned, Watch, spawn};

/// The window waits this long for a brief job, so that a click straight after a paste finds the cells there.
const MOMENT: Duration = Duration::from_millis(40);

#[derive(Default)]
struct Shared {
    /// Holds the share of the job that is done, as the bits of an `f64`.
    done: AtomicU64,
    cancelled: AtomicBool,
}

pub struct Task<T> {
    pub label: String,
    pub started: Instant,
    shared: Arc<Shared>,
    job: Spawned<Result<T>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(label: impl Into<String>, job: impl AsyncFnOnce(Watch<'_>) -> Result<T> + Send + 'static) -> Self {
        let shared: Arc<Shared> = Arc::default();
        let theirs = Arc::clone(&shared);
        let job = spawn(async move || {
            let listener = |done: f64| {
                theirs.done.store(done.to_bits(), Ordering::Relaxed);
                if theirs.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
            };
            job(Watch::new(&listener)).await
        });
        Self { label: label.into(), started: Instant::now(), shared, job }
    }

    pub fn done(&self) -> f64 {
        f64::from_bits(self.shared.done.load(Ordering::Relaxed))
    }

    pub fn cancel_if(&self, condition: bool) {
        self.shared.cancelled.fetch_or(condition, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Ordering::Relaxed)
    }

    pub fn is_finished(&self) -> bool {
        self.job.is_finished()
    }

    pub fn wait_a_moment(&self) {
        self.job.wait(MOMENT);
    }

    pub fn finish(self) -> Result<T> {
        self.job.end().unwrap_or_else(|| Err(Error::Window(format!("{} failed unexpectedly", self.label))))
    }
}

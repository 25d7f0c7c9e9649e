//! Runs a long job on another thread, with progress and a way to cancel it.

use crate::error::{Error, Result};
use crate::platform::{Block, Watch};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::JoinHandle;
use std::time::Instant;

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
    thread: JoinHandle<Result<T>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(label: impl Into<String>, job: impl AsyncFnOnce(Watch<'_>) -> Result<T> + Send + 'static) -> Self {
        let shared: Arc<Shared> = Arc::default();
        let theirs = Arc::clone(&shared);
        let thread = std::thread::spawn(move || {
            let listener = |done: f64| {
                theirs.done.store(done.to_bits(), Ordering::Relaxed);
                if theirs.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
            };
            job(Watch::new(&listener)).block()
        });
        Self { label: label.into(), started: Instant::now(), shared, thread }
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
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<T> {
        self.thread.join().unwrap_or_else(|_| Err(Error::Window(format!("{} failed unexpectedly", self.label))))
    }
}

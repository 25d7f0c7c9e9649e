//! A long job on another thread, with progress and a way to cancel it.

use crate::error::{Error, Result};
use crate::files::PatternFile;
use crate::formats::{Header, Snapshot};
use crate::life::{Bitmap, CellSource, Rect};
use crate::simulation::{Universe, Watch};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Instant;

#[derive(Default)]
struct Shared {
    /// The bits of an `f64`.
    done: AtomicU64,
    cancelled: AtomicBool,
}

pub struct Task<T> {
    pub label: String,
    pub started: Instant,
    shared: Arc<Shared>,
    thread: JoinHandle<Result<T>>,
    /// A save's requests for cells. The board stays on the window's thread, which answers them.
    requests: Option<(mpsc::Receiver<Rect>, mpsc::Sender<Result<Bitmap>>)>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(label: impl Into<String>, job: impl FnOnce(Watch<'_>) -> Result<T> + Send + 'static) -> Self {
        let shared: Arc<Shared> = Arc::default();
        let theirs: Arc<Shared> = Arc::clone(&shared);
        let thread: JoinHandle<Result<T>> = std::thread::spawn(move || {
            job(&mut |done: f64| {
                theirs.done.store(done.to_bits(), Ordering::Relaxed);
                if theirs.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
            })
        });
        Self { label: label.into(), started: Instant::now(), shared, thread, requests: None }
    }

    /// Saves a universe, which must not change until the task ends with `outcome`.
    pub fn save(label: String, universe: &mut Universe, file: PatternFile, outcome: T) -> Result<Self> {
        let (header, bounds): (Header, Option<Rect>) = (universe.header(), universe.census()?.bounds);
        let ((ask, asked), (answer, answers)) = (mpsc::channel::<Rect>(), mpsc::channel::<Result<Bitmap>>());
        let task: Self = Self::spawn(label, move |watch: Watch<'_>| {
            let mut cells: crate::simulation::Watched<'_, '_> =
                crate::simulation::Watched { cells: &mut Remote { ask, answers }, bounds, watch };
            file.save(Snapshot { header: &header, bounds, cells: &mut cells }).map(|()| outcome)
        });
        Ok(Self { requests: Some((asked, answer)), ..task })
    }

    pub fn done(&self) -> f64 {
        f64::from_bits(self.shared.done.load(Ordering::Relaxed))
    }

    pub fn cancel_if(&self, condition: bool) {
        self.shared.cancelled.fetch_or(condition, Ordering::Relaxed);
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Answers the task's requests until `deadline`, and says whether it has ended.
    pub fn serve(&self, universe: &mut Universe, deadline: Instant) -> bool {
        if let Some((asked, answer)) = &self.requests {
            while let Some(area) =
                deadline.checked_duration_since(Instant::now()).and_then(|left| asked.recv_timeout(left).ok())
            {
                // The task may have been cancelled meanwhile, and then wants no answer.
                let _ = answer.send(universe.read(area));
            }
        }
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<T> {
        drop(self.requests);
        self.thread.join().unwrap_or_else(|_| Err(Error::Window(format!("{} failed unexpectedly", self.label))))
    }
}

struct Remote {
    ask: mpsc::Sender<Rect>,
    answers: mpsc::Receiver<Result<Bitmap>>,
}

impl CellSource for Remote {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        self.ask.send(area).map_err(|_| Error::Cancelled)?;
        self.answers.recv().map_err(|_| Error::Cancelled)?
    }
}

//! Calls into the library with the GIL released. A long call comes back now and then, to show its progress and to hear
//! of Ctrl+C.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::exception_for;

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);
const PROGRESS: &str = "lifeshift._progress";

thread_local! {
    /// When this thread's call began, or last reported.
    static LAST_REPORT: Cell<Instant> = Cell::new(Instant::now());
    static HAS_REPORTED: Cell<bool> = const { Cell::new(false) };
    /// The exception that is ending this thread's call, such as `KeyboardInterrupt`.
    static INTERRUPTION: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

pub fn call<T: Send>(python: Python<'_>, work: impl FnOnce() -> Result<T, lifeshift::Error> + Send) -> PyResult<T> {
    LAST_REPORT.set(Instant::now());
    let outcome = python.detach(work);
    let interruption = INTERRUPTION.take();
    if HAS_REPORTED.replace(false) {
        python.import(PROGRESS)?.call_method0("finish")?;
    }
    match interruption {
        Some(exception) => Err(exception),
        None => outcome.map_err(|error| exception_for(&error)),
    }
}

/// Passes on how much of a job is done, and says whether the job should go on.
pub fn report(job: &str, done: f64) -> bool {
    if LAST_REPORT.get().elapsed() >= BETWEEN_REPORTS && INTERRUPTION.with_borrow(Option::is_none) {
        HAS_REPORTED.set(true);
        let show = |python: Python<'_>| -> PyResult<()> {
            python.check_signals()?;
            python.import(PROGRESS)?.call_method1("show", (job, done)).map(drop)
        };
        // While the interpreter shuts down, a daemon thread's job just ends.
        let Some(outcome) = Python::try_attach(show) else { return false };
        INTERRUPTION.set(outcome.err());
        LAST_REPORT.set(Instant::now());
    }
    INTERRUPTION.with_borrow(Option::is_none)
}

pub fn json_of(report: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(report).map_err(|error| PyValueError::new_err(error.to_string()))
}

//! Results go to standard output, and everything else to standard error.

use std::cell::OnceCell;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::api::Listener;
use crate::error::{Error, Result};
use crate::interrupt::on_interrupt;
use crate::platform::{Block, Watch};
use crate::words::printable;

pub const STANDARD_OUTPUT: &str = "standard output";

pub fn print(text: &str) -> Result<()> {
    writeln!(std::io::stdout(), "{}", text.trim_end()).map_err(|error| Error::from(error).in_file(STANDARD_OUTPUT))
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(&serde_json::to_string(value).map_err(std::io::Error::from)?)
}

/// Prints a line such as `warning: …` to standard error, unless that is closed.
pub fn tell(kind: &str, message: &str) {
    let _ = BARS.suspend(|| writeln!(std::io::stderr(), "{kind}: {}", printable(message)));
}

/// The progress bars, which are taken out of the way while a line is printed.
static BARS: LazyLock<indicatif::MultiProgress> = LazyLock::new(indicatif::MultiProgress::new);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C or a signal only asks for the work to stop. Call this before making a temporary file.
pub fn catch_interrupts() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| on_interrupt(|| INTERRUPTED.store(true, Ordering::Relaxed)));
}

/// Gives [`Error::Cancelled`] once for each interrupt.
pub fn check_interrupt() -> Result<()> {
    if INTERRUPTED.swap(false, Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
}

/// Shows a job's progress as a bar, but only on a terminal and after a moment. An interrupt makes the next report
/// return [`Error::Cancelled`].
pub fn progress_bar(label: &'static str) -> Listener {
    const STEPS: u64 = 100_000;
    catch_interrupts();
    let started = Instant::now();
    let bar: OnceCell<ProgressBar> = OnceCell::new();
    Box::new(move |done| {
        if started.elapsed() > Duration::from_millis(500) {
            let style =
                || ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left").expect("a valid template");
            let bar = bar.get_or_init(|| BARS.add(ProgressBar::new(STEPS).with_style(style()).with_message(label)));
            bar.set_position((done * STEPS as f64) as u64);
        }
        check_interrupt()
    })
}

/// Blocks on a long job under a [`progress_bar`].
pub fn with_progress<T>(label: &'static str, job: impl AsyncFnOnce(Watch<'_>) -> Result<T>) -> Result<T> {
    job(Watch::new(&*progress_bar(label))).block()
}

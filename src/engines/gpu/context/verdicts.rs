//! Which evolve kernels have given the reference's cells on this adapter, and which have not.

use foldhash::HashMap;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::engines::gpu::kernels::{Kernel, PageKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Right,
    Wrong,
}

#[derive(Default)]
pub struct Verdicts {
    /// The verdict on each kernel that has been looked up. `None` means that the cache on disk has none either.
    known: Mutex<HashMap<(Kernel, PageKind), Option<Verdict>>>,
    /// The error that ended a check on another thread.
    failure: Mutex<Option<crate::error::Error>>,
    warnings: Mutex<Vec<String>>,
}

impl Verdicts {
    pub fn get(&self, kernel: &Kernel, kind: PageKind) -> Option<Option<Verdict>> {
        self.known.lock().get(&(kernel.clone(), kind)).copied()
    }

    pub fn set(&self, kernel: &Kernel, kind: PageKind, verdict: Option<Verdict>) {
        // The verdicts on passing rules are dropped now and then. They can be found again.
        const MOST_KNOWN: usize = 1024;
        let mut known = self.known.lock();
        if known.len() >= MOST_KNOWN {
            known.retain(|_, verdict| *verdict == Some(Verdict::Wrong));
        }
        known.insert((kernel.clone(), kind), verdict);
    }

    pub fn fail(&self, error: crate::error::Error) {
        *self.failure.lock() = Some(error);
    }

    pub fn take_failure(&self) -> Option<crate::error::Error> {
        self.failure.lock().take()
    }

    /// Logs a warning, and keeps it for a window to show.
    pub fn warn(&self, warning: String) {
        log::warn!("{warning}");
        self.warnings.lock().push(warning);
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock())
    }
}

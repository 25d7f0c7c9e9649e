//! Tells a forked process from its parent. A child has its parent's memory, but none of its threads.

/// The process in which something was started.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Process(u32);

impl Process {
    pub fn present() -> Self {
        // Only Unix can fork.
        Self(if cfg!(unix) { std::process::id() } else { 0 })
    }

    pub fn is_present(self) -> bool {
        self == Self::present()
    }
}

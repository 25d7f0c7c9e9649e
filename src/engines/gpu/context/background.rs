//! A thread that does one piece of the engine's work at a time, such as compiling a kernel.

use std::thread::JoinHandle;

use parking_lot::Mutex;

#[derive(Default)]
pub struct Background(Mutex<Option<JoinHandle<()>>>);

impl Background {
    /// Starts `work`, unless the last piece is still under way.
    pub fn try_start(&self, work: impl FnOnce() + Send + 'static) {
        let mut thread = self.0.lock();
        if thread.as_ref().is_none_or(JoinHandle::is_finished) {
            *thread = Some(std::thread::spawn(work));
        }
    }

    pub fn finish(&self) {
        let thread = self.0.lock().take();
        if thread.is_some_and(|thread| thread.join().is_err()) {
            log::warn!("the engine's background work failed");
        }
    }
}

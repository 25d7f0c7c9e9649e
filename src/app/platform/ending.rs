//! Why the window ends, and what becomes of its unsaved work then.

use std::cell::RefCell;
use std::io::Write;
use std::rc::{Rc, Weak};

use crate::app::session::Workbench;
use crate::error::{Error, Result};

/// Only the first reason counts: on macOS a window that quits is then reported lost as well.
pub enum Ending {
    Quit,
    /// A signal, a logout, or the system's own way to quit, none of which can be refused.
    Interrupted,
    Failed(Error),
}

impl Ending {
    /// Closes the workbench, and gives the program's outcome.
    pub fn close(self, workbench: Option<&mut Workbench>) -> Result<()> {
        let rescue = workbench.and_then(|workbench| workbench.close(matches!(self, Self::Quit)));
        match (self, rescue) {
            (Self::Failed(cause), Some(rescue)) => Err(Error::Window(format!("{cause}. {rescue}"))),
            (Self::Failed(cause), None) => Err(cause),
            (_, Some(rescue)) => Err(Error::Window(format!("interrupted. {rescue}"))),
            (_, None) => Ok(()),
        }
    }
}

/// Xlib ends the process on the spot when its connection is lost. That still drops the thread's
/// locals, so one of those closes the workbench, unless it has gone the orderly way by then.
pub fn close_at_exit(workbench: &Rc<RefCell<Workbench>>) {
    thread_local!(static LAST_WILL: RefCell<LastWill> = const { RefCell::new(LastWill(Weak::new())) });
    LAST_WILL.with_borrow_mut(|will| will.0 = Rc::downgrade(workbench));
}

struct LastWill(Weak<RefCell<Workbench>>);

impl Drop for LastWill {
    fn drop(&mut self) {
        let Some(shared) = self.0.upgrade() else { return };
        let Ok(mut workbench) = shared.try_borrow_mut() else { return };
        let workbench: &mut Workbench = &mut workbench;
        // wgpu needs locals too, and this thread's may have gone.
        let closed = std::thread::scope(|scope| scope.spawn(|| workbench.close(false)).join());
        if let Ok(Some(rescue)) = closed {
            let _ = writeln!(std::io::stderr(), "error: the display was lost. {rescue}");
        }
    }
}

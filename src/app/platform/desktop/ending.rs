//! Records why the window ends, and sees to its unsaved work then.

use std::cell::RefCell;
use std::io::Write;
use std::rc::{Rc, Weak};

use crate::app::session::Workbench;
use crate::error::{Error, Result};

/// Only the first reason counts: on macOS a window that quits is then reported lost as well.
pub enum Ending {
    Quit,
    /// A signal, a logout or the system's own Quit ended the window. None of them can be refused.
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

/// Has the workbench closed even if Xlib loses its connection, and so ends the process on the spot. That exit still
/// drops thread-locals, so a thread-local closes the workbench unless it has gone by then.
pub fn close_at_exit(workbench: &Rc<RefCell<Workbench>>) {
    thread_local!(static CLOSER: RefCell<CloseOnDrop> = const { RefCell::new(CloseOnDrop(Weak::new())) });
    CLOSER.with_borrow_mut(|closer| closer.0 = Rc::downgrade(workbench));
}

struct CloseOnDrop(Weak<RefCell<Workbench>>);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        let Some(shared) = self.0.upgrade() else { return };
        let Ok(mut workbench) = shared.try_borrow_mut() else { return };
        let workbench: &mut Workbench = &mut workbench;
        // wgpu needs thread-locals too, and this thread's may already be gone.
        let closed = std::thread::scope(|scope| scope.spawn(|| workbench.close(false)).join());
        if let Ok(Some(rescue)) = closed {
            let _ = writeln!(std::io::stderr(), "error: the display was lost. {rescue}");
        }
    }
}

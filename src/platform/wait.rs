//! The one way to wait. The core blocks a thread only inside [`blocking`], and elsewhere returns or yields at once.

use std::cell::Cell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::turns::{hold_up, is_in_turn, must_yield, take_turn};
use crate::error::Result;

thread_local! {
    static MAY_BLOCK: Cell<bool> = const { Cell::new(false) };
}

/// Whether the caller has allowed this thread to block.
pub fn may_block() -> bool {
    MAY_BLOCK.get()
}

/// Does some work during which this thread may block, and so sleeps while the GPU is busy. A turn of an event loop
/// never may.
pub fn blocking<T>(work: impl FnOnce() -> T) -> T {
    /// Restores the thread's permission, even if the work panics and the panic is caught.
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            MAY_BLOCK.set(self.0);
        }
    }
    let _restore = Restore(MAY_BLOCK.replace(!is_in_turn()));
    work()
}

pub trait Block: Future + Sized {
    /// Runs a job to its end on this thread. In a turn of an event loop, the job must need no answer from the GPU.
    fn block(self) -> Self::Output {
        if !is_in_turn() {
            return blocking(|| pollster::block_on(self));
        }
        let mut job = pin!(self);
        loop {
            match take_turn(Duration::ZERO, || if_ready(job.as_mut())) {
                (Some(output), _) => return output,
                (None, is_held_up) => assert!(!is_held_up, "a job would wait for ever on the event loop"),
            }
        }
    }
}

impl<F: Future> Block for F {}

/// Ends a slice of a job. An event loop gets its turn here, and a thread that may block goes straight on.
pub async fn pause() {
    let mut is_over = may_block();
    let yield_once = |context: &mut Context<'_>| {
        if std::mem::replace(&mut is_over, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    };
    std::future::poll_fn(yield_once).await;
}

/// Repeats a slice of work until it says that it is done.
pub async fn until(mut slice: impl FnMut() -> Result<bool>) -> Result<()> {
    while !slice()? {
        pause().await;
    }
    Ok(())
}

/// Repeats a slice of work until it is done, and says whether it is. Only a turn of an event loop may end before that.
pub fn try_to_finish(mut slice: impl FnMut() -> Result<bool>) -> Result<bool> {
    blocking(|| {
        while !slice()? {
            if must_yield() {
                return Ok(false);
            }
        }
        Ok(true)
    })
}

/// Leaves the processor to other work for a time, where that is possible.
pub fn rest(time: Duration) {
    hold_up();
    if may_block() {
        std::thread::sleep(time);
    }
}

/// Polls a future once, and returns its result if it is ready.
pub fn if_ready<F: Future>(future: F) -> Option<F::Output> {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => Some(output),
        Poll::Pending => None,
    }
}

//! Jobs that run beside their caller. Each has a thread, unless it was started in a turn of an event loop.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use parking_lot::Mutex;

use super::Instant;
use super::turns::{is_in_turn, must_yield, take_turn};
use super::wait::{Block, if_ready};

/// A caller that waits for a job on an event loop runs the jobs for at most this long.
const LONGEST_WAIT: Duration = Duration::from_millis(8);

pub enum Spawned<T> {
    OnThread(JoinHandle<T>),
    InTurns { outcome: Arc<Mutex<Option<T>>>, is_given_up: Arc<AtomicBool> },
}

struct Queued {
    work: Pin<Box<dyn Future<Output = ()>>>,
    is_given_up: Arc<AtomicBool>,
}

thread_local! {
    static QUEUE: RefCell<VecDeque<Queued>> = const { RefCell::new(VecDeque::new()) };
}

/// Starts a job, which goes on even if the result is dropped.
pub fn spawn<T: Send + 'static>(job: impl AsyncFnOnce() -> T + Send + 'static) -> Spawned<T> {
    if !is_in_turn() {
        return Spawned::OnThread(std::thread::spawn(move || job().block()));
    }
    let outcome: Arc<Mutex<Option<T>>> = Arc::default();
    let is_given_up: Arc<AtomicBool> = Arc::default();
    let place = Arc::clone(&outcome);
    let work = Box::pin(async move {
        let result = job().await;
        *place.lock() = Some(result);
    });
    QUEUE.with_borrow_mut(|queue| queue.push_back(Queued { work, is_given_up: Arc::clone(&is_given_up) }));
    Spawned::InTurns { outcome, is_given_up }
}

impl<T> Spawned<T> {
    pub fn is_finished(&self) -> bool {
        match self {
            Self::OnThread(thread) => thread.is_finished(),
            Self::InTurns { outcome, .. } => outcome.lock().is_some(),
        }
    }

    /// Gives the job a moment to finish.
    pub fn wait(&self, moment: Duration) {
        if let Self::InTurns { .. } = self {
            run_queued(moment.min(LONGEST_WAIT));
            return;
        }
        let started = Instant::now();
        while !self.is_finished() && started.elapsed() < moment {
            std::thread::sleep(moment / 100);
        }
    }

    /// Ends the job, and gives its result unless it panicked. A thread is waited for, but a job in turns is given up.
    pub fn end(self) -> Option<T> {
        match self {
            Self::OnThread(thread) => thread.join().ok(),
            Self::InTurns { outcome, is_given_up } => {
                is_given_up.store(true, Ordering::Relaxed);
                outcome.lock().take()
            }
        }
    }
}

/// The state of an event loop's jobs, from the least urgent to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Queue {
    Empty,
    HeldUp,
    Working,
}

/// Shares out some time among this thread's jobs, a turn to each.
pub fn run_queued(time: Duration) -> Queue {
    let jobs = QUEUE.take();
    let share = time / jobs.len().max(1) as u32;
    let mut state = Queue::Empty;
    for mut job in jobs.into_iter().filter(|job| !job.is_given_up.load(Ordering::Relaxed)) {
        let (is_done, is_held_up) = take_turn(share, || {
            while if_ready(job.work.as_mut()).is_none() {
                if must_yield() {
                    return false;
                }
            }
            true
        });
        if !is_done {
            QUEUE.with_borrow_mut(|queue| queue.push_back(job));
        }
        // A job that has ended may have started another, and its caller has a result to take.
        state = state.max(if is_held_up && !is_done { Queue::HeldUp } else { Queue::Working });
    }
    state
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::{hold_up, pause};

    const TURN: Duration = Duration::from_secs(60);

    async fn wait_for(flag: &AtomicBool) {
        while !flag.load(Ordering::Relaxed) {
            hold_up();
            pause().await;
        }
    }

    #[test]
    fn a_job_that_is_held_up_lets_the_others_run_and_goes_on_later() {
        static ANSWERED: AtomicBool = AtomicBool::new(false);
        let ((waiting, other), _) = take_turn(TURN, || (spawn(async || wait_for(&ANSWERED).await), spawn(async || 7)));
        run_queued(TURN);
        assert_eq!((waiting.is_finished(), other.end(), run_queued(TURN)), (false, Some(7), Queue::HeldUp));
        ANSWERED.store(true, Ordering::Relaxed);
        run_queued(TURN);
        assert_eq!((waiting.end(), run_queued(TURN)), (Some(()), Queue::Empty));
    }

    #[test]
    fn a_job_that_is_given_up_does_nothing_more() {
        static HAS_RUN: AtomicBool = AtomicBool::new(false);
        let (job, _) = take_turn(TURN, || spawn(async || HAS_RUN.store(true, Ordering::Relaxed)));
        assert_eq!((job.end(), run_queued(TURN), HAS_RUN.load(Ordering::Relaxed)), (None, Queue::Empty, false));
    }
}

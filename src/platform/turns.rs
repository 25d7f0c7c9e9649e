//! Turns of an event loop that has no other threads, and hears from the GPU only between turns.
//!
//! Nothing can be waited for during such a turn. Work that needs an answer is *held up*, and must return.

use std::cell::Cell;
use std::time::Duration;

use super::Instant;

#[derive(Clone, Copy)]
struct Turn {
    end: Instant,
    is_held_up: bool,
}

thread_local! {
    static TURN: Cell<Option<Turn>> = const { Cell::new(None) };
}

/// Does some work as a turn of about this length, and also says whether it was held up.
pub fn take_turn<T>(length: Duration, work: impl FnOnce() -> T) -> (T, bool) {
    let outer = TURN.replace(Some(Turn { end: Instant::now() + length, is_held_up: false }));
    let outcome = work();
    (outcome, TURN.replace(outer).is_some_and(|turn| turn.is_held_up))
}

pub fn is_in_turn() -> bool {
    TURN.get().is_some()
}

/// Notes that the work of any present turn can get no further until the event loop has run.
pub fn hold_up() {
    TURN.set(TURN.get().map(|turn| Turn { is_held_up: true, ..turn }));
}

pub fn is_held_up() -> bool {
    TURN.get().is_some_and(|turn| turn.is_held_up)
}

/// Whether a turn is held up or over. Outside a turn this is never so.
pub fn must_yield() -> bool {
    TURN.get().is_some_and(|turn| turn.is_held_up || Instant::now() >= turn.end)
}

/// Whether a loop that may go on until `deadline` must end now.
pub fn time_is_up(deadline: Instant) -> bool {
    Instant::now() >= deadline || must_yield()
}

//! Plans the way from one moment of a timeline to another.

use std::collections::VecDeque;
use std::sync::Arc;

use super::checkpoints::{Checkpoint, Checkpoints};
use super::timeline::{EditNumber, Moment, Timeline};

pub type Route = VecDeque<Leg>;

/// A part of the way from one moment to another.
#[derive(Clone)]
pub enum Leg {
    Restore(Arc<Checkpoint>),
    Undo(EditNumber),
    Redo(EditNumber),
    RunTo(u64),
}

/// Plans the way back within one generation, if every edit on the way has kept its reverse.
pub fn undoing(timeline: &Timeline, from: Moment, to: Moment) -> Option<Route> {
    let mut route = Route::new();
    for at in timeline.back_from(from).take_while(|at| at.generation == to.generation) {
        if at.edit <= to.edit {
            return (at == to).then_some(route);
        }
        timeline.edit(at.edit).reverse.as_ref()?;
        route.push_back(Leg::Undo(at.edit));
    }
    None
}

/// Plans the way forward to `to`, from the nearest start on its branch: a checkpoint, or the board at `from`.
pub fn replaying(timeline: &Timeline, checkpoints: &Checkpoints, from: Option<Moment>, to: Moment) -> Option<Route> {
    let mut route = Route::new();
    for at in timeline.back_from(to) {
        let checkpoint = checkpoints.latest(at.edit, at.generation);
        let board = from.filter(|from| from.edit == at.edit && *from <= at);
        let start = board.max(checkpoint.map(|kept| kept.moment));
        if start.unwrap_or(timeline.edit(at.edit).before).generation < at.generation {
            route.push_front(Leg::RunTo(at.generation));
        }
        if start.is_none() {
            route.push_front(Leg::Redo(at.edit));
            continue;
        }
        if let Some(checkpoint) = checkpoint.filter(|_| start != board) {
            route.push_front(Leg::Restore(Arc::clone(checkpoint)));
        }
        return Some(route);
    }
    None
}

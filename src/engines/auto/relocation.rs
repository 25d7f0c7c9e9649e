//! A copy of the board on its way to another engine. Every step is short, so a move never holds up the caller.

use std::time::Duration;

use super::timed::TimedWorld;
use crate::engines::world::{EngineKind, Transfer, World};
use crate::error::{Error, Result};
use crate::life::Rect;

/// Why the board is being copied.
pub enum Purpose {
    /// The copy runs for this long, and takes over if it is clearly faster.
    Trial(Duration),
    /// The board is going back to the GPU, which can keep up again.
    Return,
    /// The run has outgrown its engine, and ends with this error if no other will have it.
    Escape(Error),
    /// An edit needs room for these areas.
    Room(Vec<Rect>),
}

pub enum Stage {
    /// The board is being counted, and stays where it is if it has more patches than this.
    Sizing(u64),
    Copying(TimedWorld, Transfer),
    /// The copy is on trial, while the board itself waits.
    Running(TimedWorld),
    /// The copy takes over once the old engine has answered every ticket.
    Adopting(TimedWorld),
}

pub struct Relocation {
    pub to: EngineKind,
    pub purpose: Purpose,
    pub stage: Stage,
}

impl Relocation {
    /// Whether the copy is still of use to a run that must stop at `target`.
    pub fn serves_run_to(&self, target: u64) -> bool {
        match (&self.purpose, &self.stage) {
            (Purpose::Room(_), _) => false,
            (_, Stage::Running(copy)) => copy.world.generation() < target,
            (_, Stage::Adopting(copy)) => copy.world.generation() <= target,
            _ => true,
        }
    }
}

/// Whether a world has no more than `most` patches, or `None` while it is being counted.
pub fn has_at_most(world: &mut dyn World, most: u64) -> Result<Option<bool>> {
    if let Some(patches) = world.patches_in(Rect::PLANE, most) {
        return Ok(Some(patches <= most));
    }
    let survey = world.survey()?;
    world.catch_up()?;
    Ok(survey.get().map(|survey| survey.patches_in(Rect::PLANE) <= most))
}

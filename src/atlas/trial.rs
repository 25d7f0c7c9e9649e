//! Finds out which rules explode. A full torus cannot show that: a soup that is merely slow to burn out changes
//! everywhere too, and on a side that is a power of two the copies that Replicator makes all cancel.

use std::sync::Arc;

use super::behaviour::LAG;
use super::wall::{Wall, WallSample, WallStart};
use crate::error::Result;
use crate::life::{Size, Soup};

/// The side of a trial's torus is a prime, so that the copies that a replicating rule makes never cancel.
const SIDE: u32 = 61;
const PATCH: Size = Size::square(24);
pub const TRIAL_GENERATIONS: u64 = 34 * LAG;
/// A patch has exploded if, at the end, this share of its torus is changing.
const RESTLESS: f64 = 0.9;

/// A small patch of soup on an empty torus, under each rule of a wall.
pub struct Trial {
    wall: Wall,
    last_look: Option<WallSample>,
    /// Whether each rule explodes. The list is empty until the trial has ended.
    explodes: Vec<bool>,
}

impl Trial {
    pub fn beside(wall: &Wall, seed: u64) -> Result<Self> {
        let soup = Soup::new(Soup::DEFAULT_DENSITY, seed);
        let patch = PATCH.centred().points().filter(|&at| soup.is_alive(at)).collect();
        let wall = wall.with_side(SIDE, WallStart::Pattern(Arc::new(patch)))?;
        Ok(Self { wall, last_look: None, explodes: Vec::new() })
    }

    pub fn generation(&self) -> u64 {
        self.wall.generation
    }

    /// Goes a short way toward a generation, and says whether it is there or at the trial's end.
    pub fn advance_toward(&mut self, target: u64) -> Result<bool> {
        let look = if self.last_look.is_none() { TRIAL_GENERATIONS - LAG } else { TRIAL_GENERATIONS };
        if self.wall.generation < target.min(look) {
            self.wall.advance_toward(target.min(look))?;
        }
        if self.wall.generation == look && self.explodes.is_empty() {
            let Some(now) = self.wall.try_to_sample()? else { return Ok(false) };
            if let Some(before) = &self.last_look {
                self.explodes =
                    (0..self.wall.rules.len()).map(|torus| now.restless_share(torus, before) > RESTLESS).collect();
            }
            self.last_look = Some(now);
        }
        Ok(self.wall.generation >= target.min(TRIAL_GENERATIONS))
    }

    /// Whether a torus's rule has been seen to explode.
    pub fn explodes(&self, torus: usize) -> bool {
        self.explodes.get(torus).is_some_and(|&explodes| explodes)
    }
}

//! The recursion that finds a node's future.
//!
//! The recursion can be broken off anywhere. What it has found stays in the nodes, so beginning again soon gets back to
//! the same place.

use super::index::Id;
use super::leaves::{Leaf, LeafRule};
use super::store::{Branch, Node, Store};
use crate::platform::Instant;

/// The clock is read once for this many nodes. That is more than any tree's depth, so each attempt gets further.
const NODES_A_LOOK: u32 = 512;

/// A step of 2^power generations. `parity` is 1 only for a single step from an alternating rule's odd generation.
#[derive(Clone, Copy)]
pub struct Step {
    pub power: u8,
    pub parity: u8,
}

pub struct Recursion<'a, R: LeafRule> {
    pub store: &'a mut Store<R::Leaf>,
    pub rule: &'a mut R,
    pub step: Step,
    pub deadline: Instant,
    pub most_bytes: u64,
    /// The nodes that were being worked on when the recursion broke off, which a collection must keep.
    pub held: Vec<Id>,
    pub visits: u32,
}

impl<R: LeafRule> Recursion<'_, R> {
    /// Returns the middle of a branch after the step, or after a quarter of its side in generations if that is sooner.
    #[inline]
    pub fn future(&mut self, Node { id, level }: Node) -> Option<Id> {
        let stamp = 2 + self.step.power.min(level - 2) - self.step.parity;
        match self.store.branches[id as usize] {
            _ if id == 0 => Some(0),
            Branch { future, stamp: known, .. } if known == stamp => Some(future),
            Branch { quarters, .. } => {
                let future = self.work_out(quarters, level)?;
                let branch = &mut self.store.branches[id as usize];
                branch.future = future;
                branch.stamp = stamp;
                Some(future)
            }
        }
    }

    fn work_out(&mut self, quarters: [Id; 4], level: u8) -> Option<Id> {
        self.visits = self.visits.wrapping_add(1);
        if self.store.bytes() > self.most_bytes
            || self.visits.is_multiple_of(NODES_A_LOOK) && Instant::now() > self.deadline
        {
            return None;
        }
        let Step { power, parity } = self.step;
        let below = level - 1;
        if below == R::Leaf::LEVEL {
            let leaf = self.rule.advance(self.store.leaves_of(quarters), 1 << power.min(level - 2), parity.into());
            return Some(self.store.leaf(&leaf));
        }

        // Nine overlapping squares take the first half of the time, if the step is that long, and four the second.
        let [nw, ne, sw, se] = quarters.map(|quarter| self.store.quarters(quarter));
        let between = [
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ];
        let [a, b, c, d, e, f, g, h, i] = if power >= level - 2 {
            let [north, west, middle, east, south] = self.store.join_each(below, between);
            self.futures([quarters[0], north, quarters[1], west, middle, east, quarters[2], south, quarters[3]], below)?
        } else {
            let [north, west, middle, east, south] = between;
            self.store.middles(below - 1, [nw, north, ne, west, middle, east, sw, south, se])
        };
        let four = self.store.join_each(below, [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
        let Some(futures) = self.futures(four, below) else {
            // The nine squares of the first half are held too, so that their futures survive a collection.
            if power >= level - 2 {
                self.held.extend(self.store.join_each(below, between).into_iter().chain(quarters));
            }
            return None;
        };
        Some(self.store.join(below, futures))
    }

    #[inline]
    fn futures<const N: usize>(&mut self, nodes: [Id; N], level: u8) -> Option<[Id; N]> {
        let mut futures: [Id; N] = [0; N];
        for (future, id) in futures.iter_mut().zip(nodes) {
            let Some(found) = self.future(Node { id, level }) else {
                self.held.extend(nodes);
                return None;
            };
            *future = found;
        }
        Some(futures)
    }
}

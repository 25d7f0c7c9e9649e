//! The recursion that finds a node's future.
//!
//! The recursion can be broken off anywhere. What it has found stays in the nodes, so beginning again soon gets back to
//! the same place.
//!
//! Several threads can all run it from the same root. Each puts off the nodes that another is working on, and when only
//! those are left, it goes into them too and finds other work further down. No thread ever waits for another.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::arena::Id;
use super::leaves::{Leaf, LeafRule};
use super::store::{Node, Store};
use super::writer::Writer;
use crate::platform::Instant;

/// The clock is read once for this many nodes. That is more than any tree's depth, so each attempt gets further.
const NODES_A_LOOK: u32 = 512;

/// A step of 2^power generations. `parity` is 1 only for a single step from an alternating rule's odd generation.
#[derive(Clone, Copy)]
pub struct Step {
    pub power: u8,
    pub parity: u8,
}

/// What an attempt at a step may use.
#[derive(Clone, Copy)]
pub struct Limits {
    pub deadline: Instant,
    pub bytes: u64,
    pub threads: usize,
}

/// What came of an attempt at a step.
#[derive(Default)]
pub struct Attempt {
    /// The middle of the node after the step, unless the time or the memory ran out first.
    pub future: Option<Id>,
    /// The nodes that were being worked on when the recursion broke off, which a collection must keep.
    pub held: Vec<Id>,
    /// The number of futures that were found.
    pub found: u64,
}

/// Works at a node's future, with one of the `rules` for each thread.
pub fn attempt<R: LeafRule>(
    store: &mut Store<R::Leaf>,
    rules: &mut [R],
    node: Node,
    step: Step,
    limits: Limits,
) -> Attempt {
    let mut whole = Attempt::default();
    loop {
        let is_over = AtomicBool::new(false);
        let run = |rule: &mut R| {
            let writer = Writer::new(store, limits.threads == 1);
            let mut recursion =
                Recursion { writer, rule, step, limits, is_over: &is_over, attempt: Attempt::default(), visits: 0 };
            recursion.attempt.future = recursion.future(node);
            is_over.store(true, Relaxed);
            recursion.attempt
        };
        whole.held = vec![node.id];
        for part in store.threads.each(&mut rules[..limits.threads], run) {
            whole.future = whole.future.or(part.future);
            whole.held.extend(part.held);
            whole.found += part.found;
        }
        if whole.future.is_some() || store.bytes() > limits.bytes || !store.grow_if_full() {
            return whole;
        }
    }
}

struct Recursion<'a, R: LeafRule> {
    writer: Writer<'a, R::Leaf>,
    rule: &'a mut R,
    step: Step,
    limits: Limits,
    /// Whether some thread has finished or broken off, so that the others should too.
    is_over: &'a AtomicBool,
    attempt: Attempt,
    visits: u32,
}

impl<R: LeafRule> Recursion<'_, R> {
    /// Returns the middle of a branch after the step, or after a quarter of its side in generations if that is sooner.
    #[inline(always)]
    fn future(&mut self, node: Node) -> Option<Id> {
        let stamp = 2 + self.step.power.min(node.level - 2) - self.step.parity;
        match self.writer.store.branches.get(node.id).future() {
            _ if node.id == 0 => Some(0),
            (known, future) if known == stamp => Some(future),
            _ => self.find_future(node, stamp),
        }
    }

    fn find_future(&mut self, Node { id, level }: Node, stamp: u8) -> Option<Id> {
        self.visits = self.visits.wrapping_add(1);
        if self.is_over.load(Relaxed)
            || self.writer.store.bytes() > self.limits.bytes
            || self.visits.is_multiple_of(NODES_A_LOOK) && Instant::now() > self.limits.deadline
        {
            return None;
        }
        let branch = self.writer.store.branches.get(id);
        branch.is_busy.store(true, Relaxed);
        let future = self.work_out(branch.quarters(), level);
        if let Some(future) = future {
            self.attempt.found += u64::from(branch.future().0 != stamp);
            branch.set_future(stamp, future);
        }
        branch.is_busy.store(false, Relaxed);
        future
    }

    #[inline(always)]
    fn work_out(&mut self, quarters: [Id; 4], level: u8) -> Option<Id> {
        let Step { power, parity } = self.step;
        let store = self.writer.store;
        let below = level - 1;
        if below == R::Leaf::LEVEL {
            let leaf = self.rule.advance(&store.leaves_of(quarters), 1 << power.min(level - 2), parity.into());
            return self.writer.leaf(&leaf);
        }

        // Nine overlapping squares take the first half of the time, if the step is that long, and four the second.
        let [nw, ne, sw, se] = store.quarters_of(quarters);
        let between = [
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ];
        let mut nine: [Id; 9] = [0; 9];
        let halfway = if power >= level - 2 {
            let [north, west, middle, east, south] = self.writer.join_each(below, between)?;
            nine = [quarters[0], north, quarters[1], west, middle, east, quarters[2], south, quarters[3]];
            self.futures(nine, below)
        } else {
            let [north, west, middle, east, south] = between;
            self.writer.middles(below - 1, [nw, north, ne, west, middle, east, sw, south, se])
        };
        let future = halfway.and_then(|halfway| self.second_half(halfway, below));
        if future.is_none() {
            self.attempt.held.extend(nine);
        }
        future
    }

    #[inline(always)]
    fn second_half(&mut self, [a, b, c, d, e, f, g, h, i]: [Id; 9], level: u8) -> Option<Id> {
        let four = self.writer.join_each(level, [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]])?;
        let future = self.futures(four, level).and_then(|futures| self.writer.join(level, futures));
        if future.is_none() {
            self.attempt.held.extend(four);
        }
        future
    }

    #[inline(always)]
    fn futures<const N: usize>(&mut self, nodes: [Id; N], level: u8) -> Option<[Id; N]> {
        if self.limits.threads > 1 {
            for id in nodes {
                if !self.writer.store.branches.get(id).is_busy.load(Relaxed) {
                    self.future(Node { id, level })?;
                }
            }
        }
        let mut futures: [Id; N] = [0; N];
        for (future, id) in futures.iter_mut().zip(nodes) {
            *future = self.future(Node { id, level })?;
        }
        Some(futures)
    }
}

//! Nodes of one kind, each kept once and found by its contents. Several threads can add nodes at once, with no lock.
//!
//! A thread writes a new node at an id that it has claimed, and then publishes the id in the index with one atomic
//! exchange. If another thread has published the same node meanwhile, that one is used. Only growth needs `&mut`.

use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::platform::{Threads, large_vec};

/// A node's place in its arena. 0 is the empty square, at every level.
pub type Id = u32;

const LEAST_NODES: usize = 32;
/// An arena doubles up to this many nodes. After that it grows by an eighth, so that little memory lies unused.
const DOUBLES_UP_TO: usize = 1 << 14;
/// Work on a whole arena is shared among threads in pieces of this many nodes or slots.
const PIECE: usize = 1 << 16;
/// The index's bytes for each node. Its slots are a quarter to a half full, and half as many again while it grows.
const INDEX_BYTES: u64 = 32;

pub struct Arena<N> {
    /// The nodes, followed by blank ones that can be claimed. There are at most half as many as slots.
    nodes: Vec<N>,
    /// A hash table with open addressing. A slot has a hash above an id, so neither a miss nor growth reads a node.
    slots: Vec<AtomicU64>,
    claimed: Claimed,
}

/// The number of ids that have been given out. It has a cache line to itself, since it alone is written.
#[repr(align(128))]
struct Claimed(AtomicU32);

/// The ids that one thread has claimed and not yet used.
pub struct Claim {
    ids: Range<Id>,
    /// Whether no other thread is adding nodes, so that plain stores will do.
    is_alone: bool,
}

impl Claim {
    pub fn new(is_alone: bool) -> Self {
        Self { ids: 0..0, is_alone }
    }
}

impl<N: Default + Send + Sync> Arena<N> {
    /// The memory that a node takes, with its share of the index.
    pub const NODE_BYTES: u64 = size_of::<N>() as u64 + INDEX_BYTES;

    pub fn new() -> Self {
        let mut nodes = Vec::new();
        nodes.resize_with(LEAST_NODES, N::default);
        Self { nodes, slots: empty_slots(LEAST_NODES), claimed: Claimed(AtomicU32::new(1)) }
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &N {
        &self.nodes[id as usize]
    }

    /// Every node, among which there may be some that were claimed and never used.
    pub fn nodes(&self) -> &[N] {
        &self.nodes[..self.count()]
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.claimed.0.load(Relaxed) as usize
    }

    pub fn is_full(&self) -> bool {
        self.count() == self.nodes.len()
    }

    /// Returns the node in a hash's first slot if it has that hash, or else 0. The caller must check its contents.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> Id {
        let slot = self.slots[hash as usize & (self.slots.len() - 1)].load(Acquire);
        std::hint::select_unpredictable(hash_in(slot) == hash, slot as Id, 0)
    }

    /// Returns the node with this hash that `is_it` accepts. If there is none, it adds the one that `write` makes of
    /// a blank, or returns `None` if the arena is full.
    #[inline(always)]
    pub fn find_or_add(
        &self,
        hash: u32,
        claim: &mut Claim,
        is_it: impl Fn(&N) -> bool,
        write: impl Fn(&N),
    ) -> Option<Id> {
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        loop {
            let mut slot = self.slots[place].load(Acquire);
            if slot == 0 {
                let id = self.next_id(claim)?;
                write(self.get(id));
                slot = fill(&self.slots[place], slot_for(hash, id), claim.is_alone);
                if slot == 0 {
                    return claim.ids.next();
                }
            }
            if hash_in(slot) == hash && is_it(self.get(slot as Id)) {
                return Some(slot as Id);
            }
            place = (place + 1) & mask;
        }
    }

    /// Returns the id that a claim would use next. Threads claim many at once, and drop those that they do not use.
    #[inline(always)]
    fn next_id(&self, claim: &mut Claim) -> Option<Id> {
        if claim.ids.is_empty() {
            let room = self.nodes.len() as Id;
            if claim.is_alone {
                let id = Some(self.count() as Id).filter(|&id| id < room)?;
                self.claimed.0.store(id + 1, Relaxed);
                claim.ids = id..id + 1;
            } else {
                let end_from = |start: Id| (start + (start / 1024).clamp(1, 128)).min(room);
                let take = |start: Id| (start < room).then(|| end_from(start));
                let start = self.claimed.0.fetch_update(Relaxed, Relaxed, take).ok()?;
                claim.ids = start..end_from(start);
            }
        }
        Some(claim.ids.start)
    }

    /// Makes room for more nodes.
    pub fn grow(&mut self, threads: &Threads) {
        let old = self.nodes.len();
        let most = (old + 1).next_power_of_two();
        if most > self.nodes.capacity() {
            let mut larger = large_vec(most);
            larger.append(&mut self.nodes);
            self.nodes = larger;
        }
        self.nodes.resize_with(most.min(old + DOUBLES_UP_TO.max(old / 8)), N::default);
        if 2 * most > self.slots.len() {
            let old_slots = std::mem::replace(&mut self.slots, empty_slots(most));
            let is_alone = threads.count() == 1 || old_slots.len() <= PIECE;
            threads.each(old_slots.chunks(PIECE), |slots| {
                for slot in slots.iter().map(|slot| slot.load(Relaxed)).filter(|&slot| slot != 0) {
                    self.insert(slot, is_alone);
                }
            });
        }
    }

    /// Keeps only the nodes that have a place in `places`, which must count up from 1. `mend` brings each up to date,
    /// and returns its hash.
    pub fn compact(&mut self, places: &[Id], threads: &Threads, mend: impl Fn(&N) -> u32 + Sync) {
        self.slots = Vec::new();
        let mut is_kept = places.iter().enumerate().map(|(old, &new)| old == 0 || new != 0);
        self.nodes.retain(|_| is_kept.next() == Some(true));
        self.nodes.shrink_to_fit();
        self.claimed.0 = AtomicU32::new(self.nodes.len() as Id);
        self.slots = empty_slots(self.nodes.len().next_power_of_two());
        let is_alone = threads.count() == 1 || self.nodes.len() <= PIECE;
        threads.each(self.nodes[1..].chunks(PIECE).zip((1..).step_by(PIECE)), |(nodes, first)| {
            let slots: Vec<u64> = nodes.iter().zip(first..).map(|(node, id)| slot_for(mend(node), id)).collect();
            for slot in slots {
                self.insert(slot, is_alone);
            }
        });
    }

    /// Adds a slot for a node that is known to be new.
    #[inline(always)]
    fn insert(&self, slot: u64, is_alone: bool) {
        let mask = self.slots.len() - 1;
        let mut place = hash_in(slot) as usize & mask;
        while self.slots[place].load(Relaxed) != 0 || fill(&self.slots[place], slot, is_alone) != 0 {
            place = (place + 1) & mask;
        }
    }
}

fn empty_slots(nodes: usize) -> Vec<AtomicU64> {
    let mut slots = large_vec(2 * nodes);
    slots.resize_with(2 * nodes, AtomicU64::default);
    slots
}

#[inline(always)]
fn slot_for(hash: u32, id: Id) -> u64 {
    u64::from(hash) << 32 | u64::from(id)
}

#[inline(always)]
fn hash_in(slot: u64) -> u32 {
    (slot >> 32) as u32
}

/// Fills a slot that was seen to be empty. Returns 0, or else what another thread has put there first.
#[inline(always)]
fn fill(place: &AtomicU64, slot: u64, is_alone: bool) -> u64 {
    if is_alone {
        place.store(slot, Relaxed);
        return 0;
    }
    place.compare_exchange(0, slot, AcqRel, Acquire).unwrap_or_else(|first| first)
}

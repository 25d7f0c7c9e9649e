//! Drops the nodes that are no longer needed.

use super::arena::Id;
use super::leaves::Leaf;
use super::store::{Node, Store, hash_of_branch, hash_of_leaf};

/// Drops the nodes that `root` does not need, so as to leave at most `most` bytes in use. It keeps the futures of all
/// the kept nodes if those fit, or else the futures of the `held` nodes, or else no futures.
pub fn collect<L: Leaf>(store: &mut Store<L>, root: &mut Node, held: &mut Vec<Id>, most: u64) {
    let mut marks = Marks::default();
    for attempt in 0..3 {
        if attempt == 2 {
            held.clear();
        }
        marks = Marks {
            places: [vec![0; store.leaves.count()], vec![0; store.branches.count()]],
            counts: [1; 2],
            follows_futures: attempt == 0,
        };
        for &id in held.iter() {
            let branch = store.branches.get(id);
            marks.mark(store, Node { id, level: branch.level() });
            marks.mark(store, Node { id: branch.future().1, level: branch.level().saturating_sub(1) });
        }
        marks.mark(store, *root);
        if Store::<L>::bytes_of(marks.counts[0], marks.counts[1]) <= most {
            break;
        }
    }
    compact(store, &mut marks.places);
    for id in held.iter_mut().chain([&mut root.id]) {
        *id = marks.places[1][*id as usize];
    }
}

/// Moves the marked nodes down, and turns the marks into their new places.
fn compact<L: Leaf>(store: &mut Store<L>, places: &mut [Vec<Id>; 2]) {
    for marks in places.iter_mut() {
        for (mark, place) in marks.iter_mut().filter(|mark| **mark != 0).zip(1..) {
            *mark = place;
        }
    }
    store.leaves.compact(&places[0], &store.threads, |leaf| hash_of_leaf(&leaf.load()));
    store.branches.compact(&places[1], &store.threads, |branch| {
        let level = branch.level();
        let below: &[Id] = &places[usize::from(level > L::LEVEL + 1)];
        let quarters = branch.quarters().map(|quarter| below[quarter as usize]);
        branch.set_contents(level, quarters);
        let (stamp, future) = branch.future();
        let is_lost = future != 0 && below[future as usize] == 0;
        branch.set_future(if is_lost { 0 } else { stamp }, below[future as usize]);
        hash_of_branch(quarters, level)
    });
}

/// The nodes that a collection keeps. Each pair has the leaves first, and then the branches.
#[derive(Default)]
struct Marks {
    places: [Vec<Id>; 2],
    counts: [usize; 2],
    follows_futures: bool,
}

impl Marks {
    fn mark<L: Leaf>(&mut self, store: &Store<L>, Node { id, level }: Node) {
        let arena = usize::from(level > L::LEVEL);
        if id == 0 || std::mem::replace(&mut self.places[arena][id as usize], 1) == 1 {
            return;
        }
        self.counts[arena] += 1;
        if level > L::LEVEL {
            let branch = store.branches.get(id);
            for id in branch.quarters().into_iter().chain(self.follows_futures.then_some(branch.future().1)) {
                self.mark(store, Node { id, level: level - 1 });
            }
        }
    }
}

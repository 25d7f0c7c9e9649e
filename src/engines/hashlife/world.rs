//! HashLife as a world, and how it stays within its limits.

use std::sync::Arc;

use foldhash::HashSet;

use super::arena::Id;
use super::changes::mark_differences;
use super::collection::collect;
use super::crew::Crew;
use super::editing::{EMPTY, Overlay, from_quadtree, padded, solid, to_quadtree, tree_of, trimmed};
use super::leaves::{ByteLeafRule, LeafRule, NarrowRule, WideRule};
use super::measure::{Placed, population};
use super::recursion::{Attempt, Limits, Step, attempt};
use super::store::{Node, Store};
use super::stride::Stride;
use crate::engines::world::{
    CHANGE_SPAN, ChangedBins, EngineKind, Paint, SLICE, SquareCount, Ticket, World, count_patches, end_of_the_plane,
    needs_another_world,
};
use crate::error::{Error, Result, StopCause};
use crate::life::{Areas, Cells, Grid, Quadtree, Rect, Region, Rule, Survey};
use crate::platform::{Instant, Threads};
use crate::words::excerpt;

/// A root of this level holds the plane.
const PLANE_LEVEL: u8 = 61;
const MOST_POPULATION: u64 = 1 << 63;
/// Nodes are numbered in 32 bits.
const MOST_BYTES: u64 = 128 << 30;
/// A pattern of more patches than this is too large to be read cell by cell.
const MOST_READ: u64 = 1 << 21;
/// A patch that is like no other takes about this many bytes.
const BYTES_A_PATCH: u64 = 704;
/// A step that has filled the memory this many times is forgetting as much as it learns, and is halved.
const MOST_COLLECTIONS: u32 = 8;

/// Refuses what HashLife cannot run.
pub fn admit_to_hashlife(rule: &Rule, grid: Grid) -> Result<()> {
    let cause = if rule.range() > 1 {
        "HashLife runs only rules of range 1".to_owned()
    } else if grid != Grid::OPEN {
        format!("HashLife runs only the open plane, not this {}", grid.describe())
    } else {
        return Ok(());
    };
    Err(Error::Rule { rule: excerpt(&format!("{rule}{grid}")), cause })
}

/// An empty world with the leaves that suit the rule.
pub fn empty_hashlife_world(grid: Grid, rule: &Rule, generation: u64, threads: &Threads) -> Result<Box<dyn World>> {
    fn with<R: LeafRule>(rule: &Rule, generation: u64, threads: &Threads) -> Option<Box<dyn World>> {
        Some(Box::new(HashLife::new(rule, R::of(rule)?, generation, threads)))
    }
    admit_to_hashlife(rule, grid)?;
    (with::<WideRule>(rule, generation, threads))
        .or_else(|| with::<NarrowRule>(rule, generation, threads))
        .or_else(|| with::<ByteLeafRule>(rule, generation, threads))
        .ok_or_else(|| needs_another_world(rule))
}

pub(super) struct HashLife<R: LeafRule> {
    store: Store<R::Leaf>,
    root: Node,
    /// The root when changes were last marked.
    earlier: Option<Node>,
    generation: u64,
    rule: Rule,
    /// Each thread has a copy of the rule, to work in.
    leaf_rules: Vec<R>,
    crew: Crew,
    max_memory: u64,
    /// The nodes of a step that was broken off.
    held: Vec<Id>,
    stride: Stride,
    survey: Option<Ticket<Survey>>,
    /// The collections since the last step ended or was halved.
    collections: u32,
}

impl<R: LeafRule> HashLife<R> {
    pub(super) fn new(rule: &Rule, leaf_rule: R, generation: u64, threads: &Threads) -> Self {
        Self {
            store: Store::new(threads.clone()),
            root: EMPTY,
            earlier: None,
            generation,
            rule: rule.clone(),
            leaf_rules: vec![leaf_rule],
            crew: Crew::of(threads.count()),
            max_memory: MOST_BYTES,
            held: Vec::new(),
            stride: Stride::default(),
            survey: None,
            collections: 0,
        }
    }

    fn set_root(&mut self, root: Node) {
        self.root = root;
        self.survey = None;
        self.collections = 0;
        self.held.clear();
    }

    fn outgrown(&self) -> Error {
        StopCause::Outgrown { limit: self.max_memory }.at(self.generation)
    }

    /// Frees what it can, and says whether that has left room to work in.
    fn collect(&mut self) -> bool {
        let most = self.max_memory / 4 * 3;
        // The earlier root is held like a node of a step, and so is dropped if there is no room for it.
        self.held.extend(self.earlier.map(|node| node.id));
        collect(&mut self.store, &mut self.root, &mut self.held, most);
        self.earlier = self.earlier.and_then(|node| Some(Node { id: self.held.pop()?, ..node }));
        self.store.bytes() <= most
    }

    /// Returns the reason that a root cannot be the board, if it is off the plane or has too many cells.
    fn fault_of(&self, root: Node) -> Option<Error> {
        let is_off_plane =
            || Placed::root(root).bounds(&self.store).is_some_and(|bounds| !Rect::PLANE.encloses(bounds));
        if root.level > PLANE_LEVEL || root.level == PLANE_LEVEL && is_off_plane() {
            return Some(end_of_the_plane(self.generation));
        }
        let is_too_populous = root.level > 31 && population(&self.store, root) > MOST_POPULATION;
        is_too_populous.then(|| StopCause::Population.at(self.generation))
    }

    /// Makes the steps from here on shorter than this one, or fails if it is the shortest.
    fn shorten(&mut self, step: Step, failure: Error) -> Result<()> {
        self.collections = 0;
        if self.stride.shorten(step) { Ok(()) } else { Err(failure) }
    }

    /// Returns what a root becomes in a step, unless a limit is reached first, and how many futures were found.
    fn future_of(&mut self, root: Node, step: Step, limits: Limits) -> (Option<Node>, u64) {
        // Cells can spread by an eighth of the side, and start within the middle quarter of it.
        let whole = padded(&mut self.store, root, root.level.max(step.power + 1) + 2);
        while self.leaf_rules.len() < limits.threads {
            self.leaf_rules.push(self.leaf_rules[0].clone());
        }
        let Attempt { future, held, found } = attempt(&mut self.store, &mut self.leaf_rules, whole, step, limits);
        if future.is_none() {
            self.held = held;
        }
        (future.map(|id| trimmed(&mut self.store, Node { id, level: whole.level - 1 })), found)
    }

    /// Works toward a later generation until about `deadline`, on so many threads.
    pub(super) fn work(&mut self, target: u64, deadline: Instant, threads: usize) -> Result<()> {
        let step = self.stride.step_toward(target, self.generation, self.rule.alternates());
        if self.store.bytes() > self.max_memory {
            let was_under_way = !self.held.is_empty();
            self.collections += 1;
            if !self.collect() {
                return Err(self.outgrown());
            }
            if was_under_way && self.held.is_empty() || self.collections > MOST_COLLECTIONS {
                return self.shorten(step, self.outgrown());
            }
            return Ok(());
        }
        let started = Instant::now();
        let (future, found) = self.future_of(self.root, step, Limits { deadline, bytes: self.max_memory, threads });
        let time = started.elapsed();
        self.stride.spend(time);
        self.crew.note(found, time);
        let Some(root) = future else { return Ok(()) };
        if let Some(fault) = self.fault_of(root) {
            return self.shorten(step, fault);
        }
        self.set_root(root);
        self.generation += 1 << step.power;
        self.stride.end(step);
        Ok(())
    }
}

impl<R: LeafRule> World for HashLife<R> {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bytes(&self) -> u64 {
        self.store.bytes()
    }

    /// HashLife does not work cell by cell, so it counts none.
    fn cells_held(&self) -> u64 {
        0
    }

    fn set_max_memory(&mut self, bytes: u64) {
        self.max_memory = bytes.min(MOST_BYTES);
        self.stride = Stride::default();
    }

    fn keeps_cells_under(&self, rule: &Rule) -> bool {
        *rule == self.rule || self.rule.states() <= rule.states() && R::of(rule).is_some()
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<()> {
        if *rule != self.rule {
            self.leaf_rules = vec![R::of(rule).ok_or_else(|| needs_another_world(rule))?];
            self.rule = rule.clone();
            self.store.forget_futures();
            self.stride = Stride::default();
        }
        Ok(())
    }

    /// The known futures are kept, which makes a replay quick.
    fn reset(&mut self, rule: &Rule, generation: u64) -> Result<()> {
        self.set_rule(rule)?;
        self.set_root(EMPTY);
        self.renumber(generation);
        Ok(())
    }

    fn renumber(&mut self, generation: u64) {
        self.generation = generation;
        self.stride = Stride::default();
    }

    fn reserve(&mut self, areas: Areas<'_>) -> Result<()> {
        count_patches(HashSet::default(), areas, BYTES_A_PATCH, self.max_memory).map(drop)
    }

    fn takes_trees(&self) -> bool {
        true
    }

    fn skips_repeats(&self) -> bool {
        true
    }

    fn paint(&mut self, paint: &Paint) -> Result<()> {
        if self.store.bytes() > self.max_memory {
            self.collect();
        }
        let store = &mut self.store;
        let (brush, overlay) = match paint {
            Paint::Add(cells) => (tree_of(store, &cells.cropped(Rect::PLANE)), Overlay::Replace),
            Paint::Remove(cells) => (tree_of(store, &cells.converted(|_| 1)), Overlay::Kill),
            Paint::Tree(tree) => (from_quadtree(store, tree)?, Overlay::Replace),
            Paint::Fill(area, _) => (solid(store, *area, self.root.level), Overlay::Kill),
        };
        let root = overlay.of_roots(store, self.root, brush);
        if matches!(paint, Paint::Tree(_)) && self.fault_of(root).is_some() {
            let cause = "the pattern is too large: it has more than the limit of 2^63 live cells";
            return Err(Error::TooLarge(cause.to_owned()));
        }
        self.set_root(root);
        if let Paint::Fill(_, soup) = paint {
            for chunk in paint.outline().flat_map(Rect::chunks) {
                self.paint(&Paint::Add(soup.cells(chunk, self.rule.highest_in_soup()).into()))?;
            }
        }
        Ok(())
    }

    fn survey(&mut self) -> Result<Ticket<Survey>> {
        Ok(self.survey.get_or_insert_with(|| Ticket::ready(Placed::root(self.root).survey(&self.store))).clone())
    }

    fn fine_survey(&mut self, level: u8) -> Result<Ticket<Survey>> {
        self.admit_reading(Rect::PLANE)?;
        let mut regions = Vec::new();
        if let Some(bounds) = self.survey()?.get().unwrap_or_default().summary.bounds {
            self.count_squares(level, bounds, &mut |SquareCount { area, population, .. }| {
                regions.extend(area.intersection(bounds).map(|area| Region { area, population }));
            })?;
        }
        Ok(Ticket::ready(Survey::new(regions)))
    }

    fn admit_reading(&mut self, area: Rect) -> Result<()> {
        // The survey's estimate is quick, but its regions may be vast and nearly empty.
        let estimate = self.survey()?.get().unwrap_or_default().patches_in(area);
        if estimate > MOST_READ && self.patches_in(area, MOST_READ) > Some(MOST_READ) {
            return Err(Error::TooLarge("the pattern has too many cells to go through one by one".to_owned()));
        }
        Ok(())
    }

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells> {
        let planes = self.rule.planes();
        let mut parts = areas.iter().map(|&area| Placed::root(self.root).cells_in(&self.store, area, planes));
        let mut cells = parts.next().unwrap_or_default();
        for part in parts {
            cells.add(&part);
        }
        Ticket::ready(cells)
    }

    fn fork(&mut self) -> Result<Box<dyn World>> {
        let mut twin = Self::new(&self.rule, self.leaf_rules[0].clone(), self.generation, &self.store.threads);
        twin.max_memory = self.max_memory;
        if let Some(tree) = self.tree(u64::MAX) {
            twin.paint(&Paint::Tree(tree))?;
        }
        Ok(Box::new(twin))
    }

    fn advance_toward(&mut self, target: u64) -> Result<()> {
        if self.generation >= target {
            return Ok(());
        }
        self.work(target, Instant::now() + SLICE, self.crew.next_size())
    }

    fn tree(&self, most: u64) -> Option<Arc<Quadtree>> {
        to_quadtree(&self.store, self.root, (most / Quadtree::NODE_BYTES) as usize).map(Arc::new)
    }

    fn patches_in(&self, area: Rect, most: u64) -> Option<u64> {
        Some(Placed::root(self.root).patches_in(&self.store, area, most))
    }

    fn count_squares(&mut self, level: u8, area: Rect, visit: &mut dyn FnMut(SquareCount)) -> Result<()> {
        let root = padded(&mut self.store, self.root, level + 1);
        Placed::root(root).count_squares(&self.store, level, area, visit);
        Ok(())
    }

    fn forget_marked_cells(&mut self) {
        self.earlier = None;
    }

    fn mark_changes(&mut self, _: &mut Option<Arc<Cells>>, found: &mut [ChangedBins]) -> Result<bool> {
        let Some(earlier) = self.earlier.replace(self.root) else { return Ok(false) };
        for bins in found {
            let level = self.root.level.max(earlier.level).max(bins.area.level.0 as u8 + 1);
            let [now, before] = [self.root, earlier].map(|root| padded(&mut self.store, root, level));
            mark_differences(&self.store, Placed::root(now), before.id, self.rule.planes(), bins);
        }
        Ok(true)
    }

    /// Equal steps let a later call pick up where this one has run out of time.
    fn ask_for_changes(&mut self) -> Result<Option<Ticket<Survey>>> {
        // A few generations add few nodes, and the next collection frees them.
        let limits = Limits { deadline: Instant::now() + SLICE, bytes: MOST_BYTES, threads: 1 };
        let is_stepwise = self.rule.alternates() && self.generation % 2 == 1;
        let mut later = self.root;
        for elapsed in (0..CHANGE_SPAN as u8).step_by(if is_stepwise { 1 } else { 2 }) {
            let step =
                if is_stepwise { Step { power: 0, parity: 1 - elapsed % 2 } } else { Step { power: 1, parity: 0 } };
            let (Some(future), _) = self.future_of(later, step, limits) else { return Ok(None) };
            later = future;
        }
        if let Some(fault) = self.fault_of(later) {
            return Err(fault);
        }
        let changes = Overlay::Difference.of_roots(&mut self.store, self.root, later);
        Ok(Some(Ticket::ready(Placed::root(changes).survey(&self.store))))
    }
}

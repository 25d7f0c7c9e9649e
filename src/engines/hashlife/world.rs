//! HashLife as a world: which steps it takes, and how it stays within its limits.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::editing::{EMPTY, export, import, overlay, padded, solid, tree_of, trimmed};
use super::index::Id;
use super::leaf::{LEAF_LEVEL, LeafStepper};
use super::measure::{Placed, population};
use super::recursion::{Recursion, Step};
use super::store::{Node, Store};
use crate::engines::world::{Paint, Ticket, World, end_of_the_plane, outgrown, too_many_cells};
use crate::error::{Error, Result};
use crate::life::{Areas, Binary, BitPlane, Cells, Grid, Point, Quadtree, Rect, Rule, Survey, patches_over};
use crate::words::{excerpt, grouped};

const SLICE: Duration = Duration::from_millis(8);
/// A root of this level holds the plane.
const PLANE_LEVEL: u8 = 61;
const MOST_POPULATION: u64 = 1 << 63;
/// Nodes are numbered in 32 bits.
const MOST_BYTES: u64 = 128 << 30;
/// Four leaves and their branch, if they are like no others.
const PATCH_BYTES: u64 = 704;
/// A long way is taken in about 2^this equal steps, so that a run that is stopped has got somewhere.
const STEPS_POWER: u8 = 4;

/// A step that has filled the memory so many times is forgetting as much as it learns, and is halved.
const MOST_COLLECTIONS: u32 = 8;

/// Refuses what HashLife cannot run.
pub fn admit(rule: Rule, grid: Grid) -> Result<Binary> {
    let cause: String = match rule {
        Rule::Binary(binary) if grid == Grid::OPEN => return Ok(binary),
        Rule::Binary(_) => format!("HashLife runs only the open plane, not this {}", grid.describe()),
        _ => "HashLife runs only two-state rules on the 3 × 3 neighbourhood".to_owned(),
    };
    Err(Error::Rule { rule: excerpt(&format!("{rule}{grid}")), cause })
}

pub struct HashLife {
    store: Store,
    root: Node,
    generation: u64,
    rule: Binary,
    leaf_stepper: LeafStepper,
    max_memory: u64,
    /// The nodes of a step that was broken off.
    held: Vec<Id>,
    /// The generation that it is heading for, and the power of the longest step to take on the way.
    course: (u64, u8),
    survey: Option<Ticket<Survey>>,
    /// The collections since the last step ended or was halved.
    collections: u32,
}

impl HashLife {
    pub fn new(grid: Grid, rule: Rule, generation: u64) -> Result<Self> {
        admit(rule, grid).map(|rule: Binary| Self::blank(rule, LeafStepper::new(rule), generation))
    }

    fn blank(rule: Binary, leaf_stepper: LeafStepper, generation: u64) -> Self {
        let (store, held, course) = (Store::new(), Vec::new(), (generation, 0));
        Self {
            store,
            root: EMPTY,
            generation,
            rule,
            leaf_stepper,
            max_memory: MOST_BYTES,
            held,
            course,
            survey: None,
            collections: 0,
        }
    }

    /// The cells, unless they would take more than `most` bytes.
    pub fn tree(&self, most: u64) -> Option<Arc<Quadtree>> {
        export(&self.store, self.root, (most / Quadtree::NODE_BYTES) as usize).map(Arc::new)
    }

    /// It stops counting once past `most`.
    pub fn patches_in(&self, area: Rect, most: u64) -> u64 {
        Placed::root(self.root).patches_in(&self.store, area, most)
    }

    /// Visits each square of 2^level cells, from 16, that has live cells and meets `area`, with its corner and their number.
    pub fn count_squares(&mut self, level: u8, area: Rect, mut visit: impl FnMut(Point, u64)) {
        let root: Node = padded(&mut self.store, self.root, level + 1);
        Placed::root(root).visit(
            &mut self.store,
            level.max(LEAF_LEVEL),
            area,
            &mut |store: &mut Store, square: Placed| {
                if level >= LEAF_LEVEL {
                    return visit(square.corner, population(store, square.node));
                }
                let rows: [u32; 32] = store.leaves[square.node.id as usize].rows();
                for at in Rect::new(0, 0, 2, 2).points().map(|at: Point| at * 16) {
                    let counts = rows[at.y as usize..][..16]
                        .iter()
                        .map(|row: &u32| u64::from(((row >> at.x) as u16).count_ones()));
                    visit(square.corner + at, counts.sum());
                }
            },
        );
    }

    fn set_root(&mut self, root: Node) {
        (self.root, self.survey, self.collections) = (root, None, 0);
        self.held.clear();
    }

    /// Says whether that has left room to work in.
    fn collect(&mut self) -> bool {
        let most: u64 = self.max_memory / 4 * 3;
        self.store.collect(&mut self.root, &mut self.held, most);
        self.store.bytes() <= most
    }

    /// Why the board cannot be this, if it cannot.
    fn fault_of(&mut self, root: Node) -> Option<Error> {
        let is_off_plane =
            |store: &Store| Placed::root(root).bounds(store).is_some_and(|bounds| !Rect::PLANE.encloses(bounds));
        if root.level > PLANE_LEVEL || root.level == PLANE_LEVEL && is_off_plane(&self.store) {
            return Some(end_of_the_plane(self.generation));
        }
        (root.level > 31 && population(&mut self.store, root) > MOST_POPULATION).then(|| {
            Error::CutShort(format!(
                "at generation {} the population is about to pass the limit of 2^63",
                grouped(self.generation)
            ))
        })
    }

    fn step_toward(&mut self, target: u64) -> Step {
        let longest: u8 = (target - self.generation).ilog2() as u8;
        if self.course.0 != target {
            // Up to about a thousand, the longest step is soon over.
            self.course = (target, longest.saturating_sub(STEPS_POWER).max(longest.min(10)));
        }
        match self.generation % 2 {
            1 if self.rule.alternates() => Step { power: 0, parity: 1 },
            _ => Step { power: longest.min(self.course.1), parity: 0 },
        }
    }

    /// Makes the steps from here on shorter than this one, or fails if it is the shortest.
    fn shorten(&mut self, step: Step, failure: Error) -> Result<()> {
        self.collections = 0;
        step.power.checked_sub(1).map(|power: u8| self.course.1 = power).ok_or(failure)
    }
}

impl World for HashLife {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn bytes(&self) -> u64 {
        self.store.bytes()
    }

    /// It does not work cell by cell.
    fn cells_held(&self) -> u64 {
        0
    }

    fn set_max_memory(&mut self, bytes: u64) {
        (self.max_memory, self.course.0) = (bytes.min(MOST_BYTES), self.generation);
    }

    fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if admit(rule, Grid::OPEN)? != self.rule {
            self.rule = admit(rule, Grid::OPEN)?;
            self.leaf_stepper = LeafStepper::new(self.rule);
            self.store.forget_futures();
        }
        Ok(())
    }

    /// What it has learnt stays, which makes a replay quick.
    fn reset(&mut self, rule: Rule, generation: u64) -> Result<()> {
        self.set_rule(rule)?;
        self.set_root(EMPTY);
        self.renumber(generation);
        Ok(())
    }

    fn renumber(&mut self, generation: u64) {
        (self.generation, self.course.0) = (generation, generation);
    }

    fn reserve(&mut self, areas: Areas<'_>) -> Result<()> {
        let mut patches: foldhash::HashSet<Point> = Default::default();
        let is_too_many =
            |patch: Rect| patches.insert(patch.corner()) && patches.len() as u64 * PATCH_BYTES > self.max_memory;
        if areas.flat_map(patches_over).any(is_too_many) { Err(too_many_cells(self.max_memory)) } else { Ok(()) }
    }

    fn paint(&mut self, paint: &Paint) -> Result<()> {
        if self.store.bytes() > self.max_memory {
            self.collect();
        }
        let store: &mut Store = &mut self.store;
        let (brush, is_alive): (Node, bool) = match paint {
            Paint::Add(cells) => (tree_of(store, &cells.live().cropped(Rect::PLANE)), true),
            Paint::Remove(cells) => (tree_of(store, &cells.live()), false),
            Paint::Tree(tree) => (import(store, tree)?, true),
            Paint::Fill(area, _) => (solid(store, *area, self.root.level), false),
        };
        let root: Node = overlay(store, self.root, brush, is_alive);
        if matches!(paint, Paint::Tree(_)) && self.fault_of(root).is_some() {
            return Err(Error::TooLarge(
                "the pattern is too large: it has more than the limit of 2^63 live cells".to_owned(),
            ));
        }
        self.set_root(root);
        let Paint::Fill(_, soup) = paint else { return Ok(()) };
        paint
            .outline()
            .flat_map(Rect::chunks)
            .try_for_each(|chunk: Rect| self.paint(&Paint::Add(soup.cells(chunk, 1).into())))
    }

    fn survey(&mut self) -> Result<Ticket<Survey>> {
        Ok(self.survey.get_or_insert_with(|| Ticket::ready(Placed::root(self.root).survey(&mut self.store))).clone())
    }

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells> {
        let parts = areas.iter().map(|&area: &Rect| Placed::root(self.root).cells_in(&mut self.store, area));
        Ticket::ready(Cells::from_planes(parts.reduce(|mut all: BitPlane, part: BitPlane| (all.add(&part), all).1)))
    }

    fn fork(&mut self) -> Result<Box<dyn World>> {
        let mut twin: Self =
            Self { max_memory: self.max_memory, ..Self::blank(self.rule, self.leaf_stepper.clone(), self.generation) };
        self.tree(u64::MAX).map_or(Ok(()), |tree: Arc<Quadtree>| twin.paint(&Paint::Tree(tree)))?;
        Ok(Box::new(twin))
    }

    fn advance_toward(&mut self, target: u64) -> Result<()> {
        if self.generation >= target {
            return Ok(());
        }
        let step: Step = self.step_toward(target);
        if self.store.bytes() > self.max_memory {
            let was_under_way: bool = !self.held.is_empty();
            self.collections += 1;
            return match self.collect() {
                false => Err(outgrown(self.generation, self.max_memory)),
                true if was_under_way && self.held.is_empty() || self.collections > MOST_COLLECTIONS => {
                    self.shorten(step, outgrown(self.generation, self.max_memory))
                }
                true => Ok(()),
            };
        }
        // Cells can spread by an eighth of the side, and start within the middle quarter of it.
        let whole: Node = padded(&mut self.store, self.root, self.root.level.max(step.power + 1) + 2);
        let (store, leaf_stepper, deadline) = (&mut self.store, &mut self.leaf_stepper, Instant::now() + SLICE);
        let mut stepper: Recursion<'_> = Recursion {
            store,
            leaf_stepper,
            step,
            deadline,
            most_bytes: self.max_memory,
            held: vec![whole.id],
            visits: 0,
        };
        let Some(id) = stepper.future(whole) else {
            self.held = stepper.held;
            return Ok(());
        };
        let root: Node = trimmed(&mut self.store, Node { id, level: whole.level - 1 });
        if let Some(fault) = self.fault_of(root) {
            return self.shorten(step, fault);
        }
        self.set_root(root);
        self.generation += 1 << step.power;
        Ok(())
    }

    fn catch_up(&mut self) -> Result<bool> {
        Ok(true)
    }
}

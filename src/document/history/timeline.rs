//! A board's past as plain data. Life is deterministic, so the edits are all that need be kept. They
//! form a tree: going back and on again by another way starts a branch, and undo reaches the old one.

use crate::engines::Paint;
use crate::life::{Rect, Rule};

/// Edits are numbered as they are made, so each has a higher number than those it builds on.
pub type EditNumber = usize;

/// A state of the board: a generation, with an edit and all those before it on its branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub generation: u64,
    pub edit: EditNumber,
}

#[derive(Clone)]
pub enum Change {
    Cells(Vec<Paint>),
    Rule(Rule),
}

impl Change {
    fn bytes(&self) -> u64 {
        if let Self::Cells(paints) = self { paints.iter().map(Paint::bytes).sum() } else { 0 }
    }
}

pub struct Edit {
    /// The moment at which the edit was made.
    pub before: Moment,
    pub change: Change,
    /// The change that undoes the edit at once. Without one, undoing takes a replay.
    pub reverse: Option<Change>,
    /// The furthest generation reached with this as the last edit.
    furthest: u64,
}

impl Edit {
    fn new(before: Moment, change: Change, reverse: Option<Change>) -> Self {
        Self { before, change, reverse, furthest: before.generation }
    }

    fn bytes(&self) -> u64 {
        size_of::<Self>() as u64 + self.change.bytes() + self.reverse.as_ref().map_or(0, Change::bytes)
    }
}

/// All that undo brings back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub moment: Moment,
    pub selection: Option<Rect>,
    /// The last edit of the branch, which going to a later generation leads through.
    tip: EditNumber,
    /// The last edit that was made and not undone, though going back may have left it behind.
    pub latest: EditNumber,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Runs on by some generations, as a new branch.
    Run(u64),
    /// Goes to a generation of the branch. Several such moves in a row are undone as one.
    Travel(u64),
    Reset,
    Undo,
    Redo,
}

pub struct Timeline {
    /// All the edits. The first stands for the start, and changes nothing.
    edits: Vec<Edit>,
    start: Moment,
    /// Where the user is heading, whether or not the board has got there.
    position: Position,
    undo: Vec<Position>,
    redo: Vec<Position>,
    is_travelling: bool,
    edit_bytes: u64,
    /// The edits before this one in the list have given up their reverses.
    stripped: usize,
}

impl Timeline {
    pub fn starting_at(start: Moment, selection: Option<Rect>) -> Self {
        Self {
            edits: vec![Edit::new(start, Change::Cells(Vec::new()), None)],
            start,
            position: Position { moment: start, selection, tip: start.edit, latest: start.edit },
            undo: Vec::new(),
            redo: Vec::new(),
            is_travelling: false,
            edit_bytes: 0,
            stripped: 0,
        }
    }

    /// Makes a timeline that starts from the present, with edit numbers that this one has not used.
    pub fn afresh(&self, generation: u64) -> Self {
        let start = Moment { edit: self.start.edit + self.edits.len(), generation };
        Self::starting_at(start, self.position.selection)
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn start(&self) -> Moment {
        self.start
    }

    pub fn edit(&self, number: EditNumber) -> &Edit {
        &self.edits[number - self.start.edit]
    }

    /// The furthest generation that the branch has reached.
    pub fn furthest(&self) -> u64 {
        self.edit(self.position.tip).furthest
    }

    pub fn select(&mut self, selection: Option<Rect>) {
        self.position.selection = selection;
    }

    /// Lists `moment`, and then the moment before each of the edits that led to it, latest first.
    pub fn back_from(&self, moment: Moment) -> impl Iterator<Item = Moment> {
        let before = |later: &Moment| (later.edit > self.start.edit).then(|| self.edit(later.edit).before);
        std::iter::successors(Some(moment), before)
    }

    /// The moment of the branch at a generation, with all the edits that were made there.
    pub fn moment_at(&self, generation: u64) -> Option<Moment> {
        let mut moments = self.back_from(Moment { generation, edit: self.position.tip });
        let edit = moments.find(|at| self.edit(at.edit).before.generation <= generation)?.edit;
        Some(Moment { generation, edit })
    }

    /// Lists the edits of the branch that come after edit `number`, in order.
    pub fn edits_after(&self, number: EditNumber) -> Vec<(EditNumber, &Edit)> {
        let later = self.back_from(Moment { generation: 0, edit: self.position.tip }).take_while(|at| at.edit > number);
        let mut edits: Vec<(EditNumber, &Edit)> = later.map(|at| (at.edit, self.edit(at.edit))).collect();
        edits.reverse();
        edits
    }

    /// Where a move would lead, unless it has nowhere to go.
    pub fn destination(&self, step: Move) -> Option<Position> {
        let now = self.position;
        let on_branch = |generation: u64| -> Option<Position> {
            Some(Position { moment: self.moment_at(generation)?, ..now }).filter(|there| *there != now)
        };
        match step {
            Move::Run(generations) => {
                let moment = Moment { generation: now.moment.generation + generations, ..now.moment };
                Some(Position { moment, tip: moment.edit, ..now })
            }
            Move::Travel(generation) => on_branch(generation),
            Move::Reset => on_branch(self.start.generation),
            Move::Undo => self.undo.iter().rfind(|there| there.moment != now.moment).copied(),
            Move::Redo => self.redo.last().copied(),
        }
    }

    pub fn go(&mut self, step: Move) {
        let Some(there) = self.destination(step) else { return };
        match step {
            Move::Travel(_) if self.is_travelling => {}
            Move::Run(_) | Move::Travel(_) | Move::Reset => self.begin_step(),
            Move::Undo => {
                // A run that was paused before its first generation left a step with nothing to undo.
                while self.undo.pop().is_some_and(|step| step.moment != there.moment) {}
                self.redo.push(self.position);
            }
            Move::Redo => {
                self.redo.pop();
                self.undo.push(self.position);
            }
        }
        self.position = there;
        self.is_travelling = matches!(step, Move::Travel(_));
    }

    fn begin_step(&mut self) {
        self.undo.push(self.position);
        self.redo.clear();
        self.is_travelling = false;
    }

    /// Makes an edit at the position. With `continues`, it is undone together with the one before.
    pub fn record(&mut self, change: Change, reverse: Option<Change>, continues: bool) {
        if !continues {
            self.begin_step();
        }
        let number = self.start.edit + self.edits.len();
        let edit = Edit::new(self.position.moment, change, reverse);
        self.edit_bytes += edit.bytes();
        self.edits.push(edit);
        self.position.moment.edit = number;
        self.position.tip = number;
        self.position.latest = number;
    }

    /// Undoes the last edit if the board is stuck just before it. Otherwise every undo would try the edit again.
    pub fn withdraw_edit_to(&mut self, stuck: Moment) {
        if self.position.moment.generation == stuck.generation
            && self.back_from(self.position.moment).nth(1) == Some(stuck)
        {
            self.go(Move::Undo);
        }
    }

    pub fn reach(&mut self, moment: Moment) {
        let furthest = &mut self.edits[moment.edit - self.start.edit].furthest;
        *furthest = moment.generation.max(*furthest);
    }

    /// Puts the position where the board is, as when it runs, or stops short of where it was heading.
    pub fn settle_at(&mut self, moment: Moment) {
        if moment.edit != self.position.moment.edit {
            // The edits on the rest of the way must stay within reach of undo, and the undone edits within reach of
            // redo.
            self.undo.push(self.position);
            self.is_travelling = false;
            let is_on_branch = self.back_from(self.position.moment).any(|at| at.edit == moment.edit);
            self.position.tip = if is_on_branch { self.position.tip } else { moment.edit };
        }
        self.position.moment = moment;
    }

    pub fn bytes(&self) -> u64 {
        self.edit_bytes + ((self.undo.len() + self.redo.len()) * size_of::<Position>()) as u64
    }

    /// Drops the edits' reverses, oldest first, until the timeline fits `budget`. Says whether it does.
    pub fn fit(&mut self, budget: u64) -> bool {
        while self.bytes() > budget && self.stripped < self.edits.len() {
            self.edit_bytes -= self.edits[self.stripped].reverse.take().map_or(0, |reverse| reverse.bytes());
            self.stripped += 1;
        }
        self.bytes() <= budget
    }
}

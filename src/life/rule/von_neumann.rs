//! John von Neumann's rule of 29 states, and Renato Nobili's extension of it to 32.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;

use super::file::{RuleFile, Tree};
use super::icons::{IconSet, Icons};
use crate::life::geometry::Point;

/// The four neighbours, in the order in which the states of arrows point at them.
const DIRECTIONS: [Point; 4] = [Point::new(1, 0), Point::new(0, -1), Point::new(-1, 0), Point::new(0, 1)];
const DIRECTION_NAMES: [&str; 4] = ["east", "north", "west", "south"];
const FIRST_ARROW: u8 = 9;
/// The quiet confluent state. A charge adds 1 to it, and emitting adds 2.
const CONFLUENT: u8 = 25;
/// The state of one of Nobili's crossings is this, plus 1 if it emits east and west and 2 if north and south.
const BEFORE_CROSSINGS: u8 = 28;
/// The state that a cell under construction ends in, for each number from 9 that its signals can spell.
const CONSTRUCTED: [u8; 9] = [11, 12, 17, 18, 19, 20, 25, 9, 10];

/// Returns JvN29 or Nobili32, if `name` is a lower-case name of either.
pub fn von_neumann_named(name: &str) -> Option<Arc<RuleFile>> {
    static JVN_29: LazyLock<Arc<RuleFile>> = LazyLock::new(|| rule("JvN29", 29));
    static NOBILI_32: LazyLock<Arc<RuleFile>> = LazyLock::new(|| rule("Nobili32", 32));
    match name {
        "jvn29" | "jvn-29" => Some(JVN_29.clone()),
        "nobili32" | "jvn-32" => Some(NOBILI_32.clone()),
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Arrow {
    direction: usize,
    is_special: bool,
    is_excited: bool,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let index = state.checked_sub(FIRST_ARROW).filter(|_| state < CONFLUENT)?;
        Some(Self { direction: usize::from(index % 4), is_special: index >= 8, is_excited: index & 4 != 0 })
    }

    fn state(self) -> u8 {
        FIRST_ARROW + self.direction as u8 + 4 * u8::from(self.is_excited) + 8 * u8::from(self.is_special)
    }
}

/// All that a cell can tell of a neighbour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Seen {
    /// An arrow that points at the cell.
    Input { is_special: bool, is_excited: bool },
    /// An arrow that points elsewhere.
    Output,
    /// A confluent cell that emits toward the cell.
    Emitter,
    /// Any other neighbour.
    Nothing,
}

impl Seen {
    fn of(state: u8, side: usize) -> Self {
        match (Arrow::of(state), state) {
            (Some(Arrow { direction, is_special, is_excited }), _) if direction == (side + 2) % 4 => {
                Self::Input { is_special, is_excited }
            }
            (Some(_), _) => Self::Output,
            (None, 27 | 28) => Self::Emitter,
            (None, 29..) if (state - BEFORE_CROSSINGS) >> (side % 2) & 1 == 1 => Self::Emitter,
            _ => Self::Nothing,
        }
    }

    fn feeds(self, as_special: bool) -> bool {
        self == Self::Input { is_special: as_special, is_excited: true }
    }

    fn is_ordinary_input(self) -> bool {
        matches!(self, Self::Input { is_special: false, .. })
    }
}

fn next_state(state: u8, sides: &[Seen], has_crossings: bool) -> u8 {
    let is_fed = |as_special: bool| sides.iter().any(|side| side.feeds(as_special));
    match Arrow::of(state) {
        Some(arrow) if is_fed(!arrow.is_special) => 0,
        Some(arrow) => {
            let mut behind = (0..4).filter(|&side| side != arrow.direction).map(|side| sides[side]);
            let is_excited = behind.any(|side| side.feeds(arrow.is_special) || side == Seen::Emitter);
            Arrow { is_excited, ..arrow }.state()
        }
        None if state < FIRST_ARROW => {
            let number = 2 * state + u8::from(is_fed(false) || is_fed(true));
            number.checked_sub(FIRST_ARROW).map_or(number, |index| CONSTRUCTED[usize::from(index)])
        }
        None if is_fed(true) => 0,
        None => next_confluent(state, sides, has_crossings),
    }
}

fn next_confluent(state: u8, sides: &[Seen], has_crossings: bool) -> u8 {
    let axes = [[sides[0], sides[2]], [sides[1], sides[3]]];
    let passes_through =
        |axis: &[Seen; 2]| axis.iter().any(|side| side.is_ordinary_input()) && axis.contains(&Seen::Output);
    if has_crossings && axes.iter().all(passes_through) {
        let [across, down] = axes.map(|axis| u8::from(axis.iter().any(|side| side.feeds(false))));
        return if across + down == 0 { CONFLUENT } else { BEFORE_CROSSINGS + across + 2 * down };
    }
    let state = if state > BEFORE_CROSSINGS { CONFLUENT } else { state };
    let mut inputs = sides.iter().filter(|side| side.is_ordinary_input()).peekable();
    let will_be_charged = inputs.peek().is_some() && inputs.all(|side| side.feeds(false));
    if has_crossings && !will_be_charged && !sides.contains(&Seen::Output) {
        return state;
    }
    CONFLUENT + u8::from(will_be_charged) + 2 * ((state - CONFLUENT) % 2)
}

/// Builds a decision tree that asks about the four neighbours, and then about the cell itself.
struct TreeBuilder {
    states: u8,
    entries: Vec<u32>,
    /// Where a node starts, by its depth and its entries.
    starts: HashMap<(usize, Vec<u32>), u32>,
}

impl TreeBuilder {
    /// Builds the node that follows once some `sides` have been seen, and returns where it starts.
    fn node(&mut self, sides: &[Seen]) -> u32 {
        let states = self.states;
        let mut children: HashMap<Seen, u32> = HashMap::default();
        let entry = |state: u8| {
            if sides.len() == DIRECTIONS.len() {
                return next_state(state, sides, states > BEFORE_CROSSINGS + 1).into();
            }
            let seen = Seen::of(state, sides.len());
            *children.entry(seen).or_insert_with(|| self.node(&[sides, &[seen]].concat()))
        };
        let entries = (0..states).map(entry).collect();
        *self.starts.entry((sides.len(), entries)).or_insert_with_key(|(_, entries)| {
            self.entries.extend(entries);
            (self.entries.len() - entries.len()) as u32
        })
    }
}

fn rule(name: &str, states: u8) -> Arc<RuleFile> {
    let mut builder = TreeBuilder { states, entries: Vec::new(), starts: HashMap::default() };
    builder.node(&[]);
    let questions = [&DIRECTIONS[..], &[Point::ZERO]].concat();
    Arc::new(RuleFile {
        name: name.to_owned(),
        tree: Tree { states: states.into(), questions, entries: builder.entries },
        colours: (1..states).map(|state| (state, colour_of(state))).collect(),
        names: (0..states).map(|state| (state, name_of(state))).collect(),
        icons: Icons(IconSet::drawn(usize::from(states) - 1, |icon, x, y| is_in_icon(icon as u8 + 1, x, y))),
        ..RuleFile::default()
    })
}

/// Colours a state. Ordinary arrows are blue and special ones red, shaded by direction, and signals are bright.
fn colour_of(state: u8) -> [u8; 3] {
    match Arrow::of(state) {
        Some(Arrow { direction, is_special, is_excited }) => {
            let shade = 14 * direction as u8;
            match (is_special, is_excited) {
                (false, false) => [48, 84 + shade, 200],
                (false, true) => [120 + shade, 255, 190],
                (true, false) => [190, 48 + shade, 72],
                (true, true) => [255, 140 + shade, 235],
            }
        }
        None if state < FIRST_ARROW => [255, 110 + 12 * state, 40],
        None if state == CONFLUENT => [176, 150, 60],
        None => [255, 240, 30 * (state - CONFLUENT) + 50],
    }
}

/// Whether a point is in a state's icon: an arrow, a diamond if confluent, a cross if crossing, or else a dot.
fn is_in_icon(state: u8, x: f32, y: f32) -> bool {
    match Arrow::of(state) {
        Some(Arrow { direction, .. }) => {
            let [ahead, aside] = [[x, y], [-y, x], [-x, y], [y, x]][direction];
            if ahead < 0.05 { aside.abs() < 0.3 } else { aside.abs() < 1.0 - ahead }
        }
        None if state < FIRST_ARROW => x.hypot(y) < 0.4 + 0.06 * f32::from(state),
        None if state > BEFORE_CROSSINGS => x.abs().min(y.abs()) < 0.35,
        None => x.abs() + y.abs() < 1.1,
    }
}

fn name_of(state: u8) -> String {
    match Arrow::of(state) {
        Some(Arrow { direction, is_special, is_excited }) => format!(
            "{}{} arrow {}",
            if is_excited { "excited " } else { "" },
            if is_special { "special" } else { "ordinary" },
            DIRECTION_NAMES[direction]
        ),
        None if state == 0 => "empty".to_owned(),
        None if state < FIRST_ARROW => "under construction".to_owned(),
        None => [
            "confluent",
            "confluent, charged",
            "confluent, emitting",
            "confluent, charged and emitting",
            "crossing, emitting east and west",
            "crossing, emitting north and south",
            "crossing, emitting all four ways",
        ][usize::from(state - CONFLUENT)]
        .to_owned(),
    }
}

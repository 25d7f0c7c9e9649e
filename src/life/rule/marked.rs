//! History, Super and Investigator: a two-state rule whose cells also carry markings.

use super::binary::Binary;
use super::table::Neighbourhood;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marked {
    pub base: Binary,
    pub marking: Marking,
    /// The cells that count as near. The base may ignore some of them.
    pub near: Neighbourhood,
}

/// A family of markings. Each variant is named as in a rule string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marking {
    History,
    Super,
    Investigator,
}

#[rustfmt::skip]
const SUPER_STATES: [&str; 26] = [
    "empty", "alive", "once alive", "marked alive", "marked dead", "alive from the start", "wall",
    "alive, second mark", "dead, second mark", "alive, first trail", "first trail", "alive, second trail",
    "second trail", "alive, no trail", "spark", "alive, tint 1", "fuse", "alive, tint 2", "wave front",
    "alive, tint 3", "wave medium", "alive, tint 4", "wave back", "alive, tint 5", "wave trigger", "alive, tint 6",
];

#[rustfmt::skip]
const INVESTIGATOR_STATES: [&str; 21] = [
    "dead", "alive", "killer, on", "killer, off", "fixed on", "fixed off", "blinking killer, on",
    "blinking killer, off", "parent, on", "parent, off", "blinker, on", "blinker, off", "blinking parent, on",
    "blinking parent, off", "toggler", "on, but no parent alone", "killer, no parent alone", "on to the dead",
    "on to the living", "on to the dead, blinking", "on to the living, blinking",
];

impl Marking {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];
    /// The wall state of History and Super, which never changes, and kills the live cells near it.
    pub const WALL: u8 = 6;

    pub fn state_names(self) -> &'static [&'static str] {
        match self {
            Self::History => &SUPER_STATES[..7],
            Self::Super => &SUPER_STATES,
            Self::Investigator => &INVESTIGATOR_STATES,
        }
    }

    /// The state with which History and Super mark where a cell has been alive.
    pub const ENVELOPE: u8 = 2;

    pub fn is_alive(self, state: u8) -> bool {
        if self == Self::Investigator { state == 1 } else { state % 2 == 1 }
    }

    /// Whether cells in this state leave the live cells to behave just as under the base rule.
    pub fn is_harmless(self, state: u8) -> bool {
        if self == Self::Investigator { state < 2 } else { state != Self::WALL }
    }
}

//! What the engines on the CPU make of one cell, under the families that add states to a two-state rule.

use super::marked::{Marked, Marking};
use super::table::Table;

/// Whether a table lets the middle cell of a 3 × 3 block live, given the block's states row by row.
#[inline(always)]
fn verdict(table: &Table, block: [u8; 9], is_alive: impl Fn(u8) -> bool) -> bool {
    table.get(block.into_iter().fold(0, |index, state| index << 1 | usize::from(is_alive(state))))
}

/// Returns a cell's next state under Generations, where one that does not survive counts up and wraps to 0.
#[inline(always)]
pub fn decayed(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ if u16::from(state) + 1 == states => 0,
        _ => state + 1,
    }
}

/// The next state of the middle of 3 × 3 states. `table` is that of the rule's base.
#[inline(always)]
pub fn next_marked(rule: Marked, table: &Table, block: [u8; 9]) -> u8 {
    let neighbours = (0..9).filter(|index| rule.near.mask() >> (8 - index) & 1 == 1);
    let near = StatesNear(neighbours.fold(0, |set, index| set | 1 << block[index]));
    match rule.marking {
        Marking::History | Marking::Super => {
            with_history(block[4], verdict(table, block, |state| state % 2 == 1), near)
        }
        Marking::Investigator => investigated(block, table, near),
    }
}

/// The set of states that a cell's neighbours are in, as a bit for each state.
#[derive(Clone, Copy)]
struct StatesNear(u32);

impl StatesNear {
    #[inline(always)]
    fn has(self, states: &[u8]) -> bool {
        states.iter().any(|state| self.0 >> state & 1 == 1)
    }

    /// The odd states of the set, which History and Super take to be alive.
    fn alive(self) -> u32 {
        self.0 & 0xaaaa_aaaa
    }
}

/// Returns a cell's next state under Super, or under History, which is Super's first seven states.
fn with_history(state: u8, lives: bool, near: StatesNear) -> u8 {
    let is_walled = near.has(&[Marking::WALL]);
    match state {
        Marking::WALL => state,
        7 | 8 | 13.. if is_walled => 0,
        _ if state % 2 == 1 && lives && !is_walled => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state % 2 == 1 => 0,
        4 | 8 if lives => state - 1,
        _ if lives => heir_of(near.alive()),
        14 => 0,
        16 if near.has(&[14]) || near.alive() != 0 => 14,
        18 if near.has(&[22]) => 22,
        20 if near.has(&[18]) => 18,
        22 if near.has(&[20]) => 20,
        24 if near.has(&[14, 18]) || near.alive() != 0 => 18,
        _ => state,
    }
}

/// The state of a newborn cell, from a bit for each state that its parents have.
fn heir_of(parents: u32) -> u8 {
    const WITHOUT_TRAILS: u32 = 1 << 7 | u32::MAX << 13;
    let Some(highest) = parents.checked_ilog2() else { return 1 };
    match (parents.count_ones(), parents.trailing_zeros(), highest) {
        (1, _, 9..=25) | (2, 3, 13..=25) | (2, 7, 9 | 11) => highest as u8,
        _ if parents & !WITHOUT_TRAILS == 0 => 13,
        _ => 1,
    }
}

fn investigated(block: [u8; 9], table: &Table, near: StatesNear) -> u8 {
    let alive_to_this = if block[4] == 0 { [17, 19] } else { [18, 20] };
    let is_alive = |state: u8| [1, 2, 4, 6, 8, 10, 12, 15, 16].contains(&state) || alive_to_this.contains(&state);
    match block[4] {
        1 if near.has(&[2, 3, 6, 7, 14, 16]) => 0,
        0 if near.has(&[8, 9, 12, 13, 14]) => 1,
        0 if near.has(&[15, 16]) && !near.has(&[1]) => 0,
        0 | 1 => verdict(table, block, is_alive).into(),
        state @ (6 | 10 | 12 | 19) => state + 1,
        state @ (7 | 11 | 13 | 20) => state - 1,
        state => state,
    }
}

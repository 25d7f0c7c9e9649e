//! The compute kernels, and the WGSL that each is put together from.

use super::circuit::RuleCode;
use super::shape::{HALO, Shape};
use super::unroll::unroll;
use crate::life::Rule;

/// The cell layout, for any shader that reads the board.
pub const LAYOUT_WGSL: &str = include_str!("../../shaders/layout.wgsl");

/// Invocations in an ordinary workgroup.
const LANES: i32 = 64;
/// One vector of a software driver, so that its threads get work in the smallest pieces.
const STRIP_LANES: i32 = 8;
/// Turns of one workgroup. Far more would reach the 65,535 iterations at which lavapipe silently ends loops.
const MOST_TURNS: u32 = 16;
/// The invocations that share the rows of a splice.
pub const SPLICE_LANES: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    GatherRim,
    Ghosts,
    Wake,
    Evolve { rule: Rule },
    LeapStrips { rule: Rule, generations: i32 },
    LeapSlabs { rule: Rule, rows: i32, lanes: i32 },
    Shift,
    Ink,
    Soup,
    ClearTally,
    Tally,
    CountBins,
}

/// What all of one engine's kernels have in common.
#[derive(Clone, Copy)]
pub struct Flavour {
    pub tiles_sleep: bool,
    /// The adapter does any function of three words in one instruction.
    pub three_input_gates: bool,
    /// How many workgroups keep a software driver busy. An idle one costs it dearly, so beyond these a
    /// workgroup takes several turns at the list of awake tiles, and stops at its end.
    pub busy_workgroups: Option<u32>,
}

impl Flavour {
    /// The invocations that share a column of blocks to count it. A GPU hides its waits with many.
    pub fn tally_parts(self) -> i32 {
        if self.busy_workgroups.is_some() { 1 } else { 8 }
    }
}

impl Kernel {
    /// The kernel that writes the state `generations` ahead to bit 1.
    pub fn evolving(rule: Rule, shape: Shape, generations: i32) -> Self {
        match shape {
            _ if generations == 1 => Self::Evolve { rule },
            Shape::Strips { .. } => Self::LeapStrips { rule, generations },
            Shape::Slabs { rows, lanes, .. } => Self::LeapSlabs { rule, rows, lanes },
        }
    }

    pub(super) fn entry_point(self) -> &'static str {
        match self {
            Self::GatherRim => "gather_rim",
            Self::Ghosts => "ghosts",
            Self::Wake => "wake",
            Self::Evolve { .. } => "evolve",
            Self::LeapStrips { .. } => "leap_strips",
            Self::LeapSlabs { .. } => "leap_slabs",
            Self::Shift => "shift",
            Self::Ink => "paint",
            Self::Soup => "soup",
            Self::ClearTally => "clear_tally",
            Self::Tally => "tally",
            Self::CountBins => "count_bins",
        }
    }

    /// How many buffers it has besides those of a shelf.
    pub(super) fn extra_buffers(self) -> usize {
        match self {
            Self::GatherRim | Self::Ghosts | Self::Ink | Self::CountBins => 2,
            Self::Soup | Self::ClearTally | Self::Tally => 1,
            _ => 0,
        }
    }

    pub(super) fn items_a_workgroup(self) -> i32 {
        match self {
            Self::Evolve { .. } | Self::LeapSlabs { .. } | Self::Shift => 1,
            Self::LeapStrips { .. } => STRIP_LANES,
            _ => LANES,
        }
    }

    pub(super) fn workgroups(self, items: i32, flavour: Flavour) -> u32 {
        let turns: u32 = (items as u32).div_ceil(self.items_a_workgroup() as u32);
        match (self, flavour.busy_workgroups) {
            (Self::LeapStrips { .. }, Some(busy)) => busy.max(turns.div_ceil(MOST_TURNS)),
            (Self::Shift, Some(busy)) => turns.min(busy).max(turns.div_ceil(MOST_TURNS)),
            _ => turns,
        }
    }

    pub(super) fn rule(self) -> Option<Rule> {
        match self {
            Self::Evolve { rule } | Self::LeapStrips { rule, .. } | Self::LeapSlabs { rule, .. } => Some(rule),
            _ => None,
        }
    }

    /// The whole shader for pages `blocks` wide: constants, the shared files, the kernel's own, and
    /// the rule's circuit.
    pub fn source(self, blocks: i32, flavour: Flavour) -> String {
        const LEAP: &str = include_str!("../../shaders/leap.wgsl");
        const ATOMIC: &str = include_str!("../../shaders/atomic.wgsl");
        const EVOLVING: &str = include_str!("../../shaders/evolving.wgsl");
        const COUNTING: &str = include_str!("../../shaders/counting.wgsl");
        let mut constants: Vec<(&str, i32)> = vec![
            ("LANES", LANES),
            ("BLOCKS", blocks),
            ("RING", blocks + 1),
            ("HALO", HALO),
            ("TILES_SLEEP", flavour.tiles_sleep.into()),
            ("TAKES_TURNS", flavour.busy_workgroups.is_some().into()),
            ("TALLY_PARTS", flavour.tally_parts()),
            ("SPLICE_LANES", SPLICE_LANES),
        ];
        let files: &[&str] = match self {
            Self::GatherRim | Self::Ghosts => &[LEAP, ATOMIC, include_str!("../../shaders/ghosts.wgsl")],
            Self::Wake => &[LEAP, include_str!("../../shaders/wake.wgsl")],
            Self::Evolve { .. } => &[LEAP, ATOMIC, EVOLVING, include_str!("../../shaders/evolve.wgsl")],
            Self::LeapStrips { generations, .. } => {
                constants.extend([("GENERATIONS", generations), ("STRIP_LANES", STRIP_LANES)]);
                &[LEAP, ATOMIC, EVOLVING, include_str!("../../shaders/leap_strips.wgsl")]
            }
            Self::LeapSlabs { rows, lanes, .. } => {
                constants.extend([("SLAB_ROWS", rows), ("SLAB_LANES", lanes)]);
                &[LEAP, ATOMIC, EVOLVING, include_str!("../../shaders/leap_slabs.wgsl")]
            }
            Self::Shift => &[LEAP, include_str!("../../shaders/shift.wgsl")],
            Self::Ink => &[include_str!("../../shaders/ink.wgsl")],
            Self::Soup => &[include_str!("../../shaders/soup.wgsl")],
            Self::ClearTally | Self::Tally => &[COUNTING, include_str!("../../shaders/tally.wgsl")],
            Self::CountBins => &[COUNTING, include_str!("../../shaders/bins.wgsl")],
        };
        let mut source: String = constants.iter().map(|(name, value)| format!("const {name} = {value};\n")).collect();
        for file in [LAYOUT_WGSL, include_str!("../../shaders/pages.wgsl")].iter().chain(files) {
            source += &unroll(file, &constants);
        }
        match self.rule() {
            Some(rule)
                if rule == Rule::life() && flavour.three_input_gates && matches!(self, Self::LeapSlabs { .. }) =>
            {
                source + include_str!("../../shaders/life.wgsl")
            }
            Some(rule) => source + &RuleCode::of(rule).wgsl,
            None => source,
        }
    }
}

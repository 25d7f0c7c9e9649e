//! The compute kernels, and the WGSL that each is put together from.

use super::census::TALLIES_A_SUM;
use super::circuit::RuleCode;
use super::layout::{GHOST_ROWS, divide_up};
use super::unroll::unroll;
use super::{BIN, Shape, job};
use crate::life::Rule;

/// The cell layout, for any shader that reads the board.
pub const LAYOUT_WGSL: &str = include_str!("../../shaders/layout.wgsl");

/// Invocations in an ordinary workgroup.
const LANES: i32 = 64;
/// One vector of a software driver, so that its threads get work in the smallest pieces.
const STRIP_LANES: i32 = 8;
/// Turns of one workgroup. Far more would reach the 65,535 iterations at which lavapipe silently ends loops.
const MOST_TURNS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    GatherRim,
    Ghosts,
    Wake,
    Evolve { rule: Rule },
    LeapStrips { rule: Rule, blocks: i32, generations: i32 },
    LeapSlabs { rule: Rule, blocks: i32, rows: i32, lanes: i32 },
    Shift,
    Soup,
    Tally,
    Sum,
    CountBins,
    MergeBins,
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

/// How a kernel binds the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Writes,
    Reads,
    /// Reads, with two buffers of counts in group 2.
    Counts,
}

impl Kernel {
    /// The kernel that writes the state `generations` ahead to bit 1.
    pub fn evolving(rule: Rule, shape: Shape, generations: i32) -> Self {
        match shape {
            _ if generations == 1 => Self::Evolve { rule },
            Shape::Strips { blocks, .. } => Self::LeapStrips { rule, blocks, generations },
            Shape::Slabs { blocks, rows, lanes } => Self::LeapSlabs { rule, blocks, rows, lanes },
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
            Self::Soup => "soup",
            Self::Tally => "tally",
            Self::Sum => "sum",
            Self::CountBins => "count_bins",
            Self::MergeBins => "merge_bins",
        }
    }

    pub(super) fn access(self) -> Access {
        match self {
            Self::GatherRim | Self::Wake => Access::Reads,
            Self::Tally | Self::Sum | Self::CountBins | Self::MergeBins => Access::Counts,
            _ => Access::Writes,
        }
    }

    pub(super) fn items_a_workgroup(self) -> i32 {
        match self {
            Self::Evolve { .. } | Self::LeapSlabs { .. } | Self::Shift => 1,
            Self::LeapStrips { .. } => STRIP_LANES,
            _ => LANES,
        }
    }

    /// How many workgroups take `items`, where tiles are `tile_blocks` wide.
    pub(super) fn workgroups(self, items: i32, tile_blocks: i32, flavour: Flavour) -> u32 {
        // `share_of` in `shaders/job.wgsl` needs whole gangs.
        let gang: i32 = if matches!(self, Self::Evolve { .. } | Self::Shift) { LANES / tile_blocks } else { 1 };
        let turns: u32 = (divide_up(items, self.items_a_workgroup()) as u32).next_multiple_of(gang as u32);
        match (self, flavour.busy_workgroups) {
            (Self::LeapStrips { .. } | Self::Shift, Some(busy)) => turns.min(busy).max(turns.div_ceil(MOST_TURNS)),
            _ => turns,
        }
    }

    pub(super) fn rule(self) -> Option<Rule> {
        match self {
            Self::Evolve { rule } | Self::LeapStrips { rule, .. } | Self::LeapSlabs { rule, .. } => Some(rule),
            _ => None,
        }
    }

    /// The whole shader: constants, the shared files, the kernel's own, and the rule's circuit.
    pub fn source(self, flavour: Flavour) -> String {
        const RIM: &str = include_str!("../../shaders/rim.wgsl");
        const EVOLVING: &str = include_str!("../../shaders/evolving.wgsl");
        let mut constants: Vec<(&str, i32)> = vec![
            ("LANES", LANES),
            ("TILES_SLEEP", flavour.tiles_sleep.into()),
            ("TAKES_TURNS", flavour.busy_workgroups.is_some().into()),
            ("GHOST_ROWS", GHOST_ROWS),
            ("BIN", BIN),
            ("TALLIES_A_SUM", TALLIES_A_SUM),
            ("ALL_ACTIVITY", job::ALL_ACTIVITY as i32),
            ("DEAD_EDGES", job::DEAD_EDGES as i32),
            ("TORUS", job::TORUS as i32),
            ("KLEIN_X", job::KLEIN_X as i32),
            ("KLEIN_Y", job::KLEIN_Y as i32),
            ("CROSS", job::CROSS as i32),
        ];
        let files: &[&str] = match self {
            Self::GatherRim => &[RIM, include_str!("../../shaders/gather_rim.wgsl")],
            Self::Ghosts => &[RIM, include_str!("../../shaders/ghosts.wgsl")],
            Self::Wake => &[include_str!("../../shaders/wake.wgsl")],
            Self::Evolve { .. } => &[EVOLVING, include_str!("../../shaders/evolve.wgsl")],
            Self::LeapStrips { blocks, generations, .. } => {
                constants.extend([("TILE_BLOCKS", blocks), ("RING", blocks + 1)]);
                constants.extend([("GENERATIONS", generations), ("STRIP_LANES", STRIP_LANES)]);
                &[EVOLVING, include_str!("../../shaders/leap_strips.wgsl")]
            }
            Self::LeapSlabs { blocks, rows, lanes, .. } => {
                constants.extend([
                    ("TILE_BLOCKS", blocks),
                    ("RING", blocks + 1),
                    ("SLAB_ROWS", rows),
                    ("SLAB_LANES", lanes),
                ]);
                &[EVOLVING, include_str!("../../shaders/leap_slabs.wgsl")]
            }
            Self::Shift => &[include_str!("../../shaders/shift.wgsl")],
            Self::Soup => &[include_str!("../../shaders/soup.wgsl")],
            Self::Tally | Self::Sum => &[include_str!("../../shaders/census.wgsl")],
            Self::CountBins | Self::MergeBins => &[include_str!("../../shaders/pyramid.wgsl")],
        };
        let mut source: String = constants.iter().map(|(name, value)| format!("const {name} = {value};\n")).collect();
        for file in [LAYOUT_WGSL, include_str!("../../shaders/job.wgsl")].iter().chain(files) {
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

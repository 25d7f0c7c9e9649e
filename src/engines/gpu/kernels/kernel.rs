//! The compute kernels, and the WGSL that each is put together from.

use std::sync::Arc;

use super::rule_code::RuleCode;
use super::shape::{PageKind, Shape};
use crate::circuits::{Combine, for_two_rows};
use crate::life::{Binary, Rule};
use crate::shader::unroll;

/// The cell layout, for any shader that reads the board.
pub const LAYOUT_WGSL: &str = include_str!("../../../../shaders/layout.wgsl");

const SUBGROUPS: &str = include_str!("../../../../shaders/subgroups.wgsl");

/// Invocations in an ordinary workgroup.
pub const LANES: i32 = 64;
/// One vector of a software driver, so that its threads get work in the smallest pieces.
const STRIP_LANES: i32 = 8;
/// Turns of one workgroup. Far more would reach the 65,535 iterations at which lavapipe silently ends loops.
const MOST_TURNS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    /// With the invocations that share the rows of a splice.
    StageGhosts {
        lanes: i32,
    },
    Ghosts {
        lanes: i32,
    },
    Wake,
    Evolve {
        rule: Rule,
    },
    EvolveRange {
        rule: Rule,
    },
    LeapStrips {
        rule: Rule,
        generations: i32,
    },
    LeapSlabs {
        rule: Rule,
    },
    LeapSubgroups {
        rule: Rule,
    },
    Shift,
    SetCells,
    Soup {
        is_symmetric: bool,
    },
    ClearTally,
    Tally,
    CountBins,
}

/// What all of one engine's kernels have in common.
#[derive(Clone, Copy)]
pub struct KernelOptions {
    pub tiles_sleep: bool,
    /// The adapter does any function of three words in one instruction.
    pub three_input_gates: bool,
    /// How many workgroups keep a software driver busy. An idle one costs it dearly, so beyond these a
    /// workgroup takes several turns at the list of awake tiles, and stops at its end.
    pub busy_workgroups: Option<u32>,
}

impl KernelOptions {
    /// The invocations that share a column of blocks to count it. A GPU hides its waits with many.
    pub fn tally_parts(self) -> i32 {
        if self.busy_workgroups.is_some() { 1 } else { 8 }
    }
}

impl Kernel {
    /// The kernel that writes the state `generations` ahead to bit 1.
    pub fn evolving(rule: Rule, shape: Shape, generations: i32) -> Self {
        match shape {
            Shape::Range(_) => Self::EvolveRange { rule },
            _ if generations == 1 => Self::Evolve { rule },
            Shape::Strips { .. } => Self::LeapStrips { rule, generations },
            Shape::Slabs { .. } => Self::LeapSlabs { rule },
            Shape::Subgroups { .. } => Self::LeapSubgroups { rule },
        }
    }

    pub fn entry_point(self) -> &'static str {
        match self {
            Self::StageGhosts { .. } => "stage_ghosts",
            Self::Ghosts { .. } => "ghosts",
            Self::Wake => "wake",
            Self::Evolve { .. } => "evolve",
            Self::EvolveRange { .. } => "evolve_range",
            Self::LeapStrips { .. } => "leap_strips",
            Self::LeapSlabs { .. } => "leap_slabs",
            Self::LeapSubgroups { .. } => "leap_subgroups",
            Self::Shift => "shift",
            Self::SetCells => "set_cells",
            Self::Soup { .. } => "soup",
            Self::ClearTally => "clear_tally",
            Self::Tally => "tally",
            Self::CountBins => "count_bins",
        }
    }

    /// How many buffers it has besides those of a segment.
    pub fn extra_buffers(self) -> usize {
        match self {
            Self::StageGhosts { .. } | Self::Ghosts { .. } | Self::SetCells | Self::CountBins => 2,
            Self::Soup { .. } | Self::ClearTally | Self::Tally => 1,
            _ => self.rule().is_some_and(|rule: Rule| !RuleCode::of(rule).data.is_empty()).into(),
        }
    }

    pub fn items_a_workgroup(self) -> i32 {
        match self {
            Self::Evolve { .. } | Self::LeapSlabs { .. } | Self::LeapSubgroups { .. } | Self::Shift => 1,
            Self::LeapStrips { .. } => STRIP_LANES,
            Self::EvolveRange { rule } => LANES / RuleCode::of(rule).lanes_a_page,
            _ => LANES,
        }
    }

    pub fn workgroups(self, items: i32, shape: Shape, options: KernelOptions) -> [u32; 2] {
        let turns: u32 = (items as u32).div_ceil(self.items_a_workgroup() as u32);
        let across: u32 = match (self, options.busy_workgroups) {
            (Self::LeapStrips { .. }, Some(busy)) => busy.max(turns.div_ceil(MOST_TURNS)),
            (Self::Shift, Some(busy)) => turns.min(busy).max(turns.div_ceil(MOST_TURNS)),
            _ => turns,
        };
        [across, if matches!(self, Self::Evolve { .. } | Self::Shift) { shape.slices() as u32 } else { 1 }]
    }

    pub fn rule(self) -> Option<Rule> {
        match self {
            Self::Evolve { rule }
            | Self::EvolveRange { rule }
            | Self::LeapStrips { rule, .. }
            | Self::LeapSlabs { rule }
            | Self::LeapSubgroups { rule } => Some(rule),
            _ => None,
        }
    }

    /// The whole shader for pages of some kind: constants, the shared files, the kernel's own, and the rule's.
    pub fn source(self, PageKind { shape, planes }: PageKind, options: KernelOptions) -> String {
        const LEAP: &str = include_str!("../../../../shaders/leap.wgsl");
        const ATOMIC: &str = include_str!("../../../../shaders/atomic.wgsl");
        const PLAIN: &str = include_str!("../../../../shaders/plain.wgsl");
        const EVOLVING: &str = include_str!("../../../../shaders/evolving.wgsl");
        const STATES: &str = include_str!("../../../../shaders/states.wgsl");
        const COUNTING: &str = include_str!("../../../../shaders/counting.wgsl");
        let mut constants: Vec<(&str, i32)> = constants_of(shape);
        constants.extend([
            ("PLANES", planes),
            ("TILES_SLEEP", options.tiles_sleep.into()),
            ("TAKES_TURNS", options.busy_workgroups.is_some().into()),
            ("TALLY_PARTS", options.tally_parts()),
        ]);
        let access: &str = if matches!(shape, Shape::Subgroups { .. }) { PLAIN } else { ATOMIC };
        let files: &[&str] = match self {
            Self::StageGhosts { lanes } | Self::Ghosts { lanes } => {
                constants.push(("COPY_LANES", lanes));
                &[LEAP, ATOMIC, include_str!("../../../../shaders/ghosts.wgsl")]
            }
            Self::Wake => &[LEAP, include_str!("../../../../shaders/wake.wgsl")],
            Self::Evolve { .. } => &[LEAP, access, EVOLVING, include_str!("../../../../shaders/evolve.wgsl")],
            Self::EvolveRange { .. } => &[LEAP, PLAIN, EVOLVING, include_str!("../../../../shaders/evolve_range.wgsl")],
            Self::LeapStrips { generations, .. } => {
                constants.push(("GENERATIONS", generations));
                &[LEAP, ATOMIC, EVOLVING, include_str!("../../../../shaders/leap_strips.wgsl")]
            }
            Self::LeapSlabs { .. } => &[LEAP, ATOMIC, EVOLVING, include_str!("../../../../shaders/leap_slabs.wgsl")],
            Self::LeapSubgroups { .. } => {
                &[LEAP, PLAIN, EVOLVING, SUBGROUPS, include_str!("../../../../shaders/leap_subgroups.wgsl")]
            }
            Self::Shift => &[LEAP, include_str!("../../../../shaders/shift.wgsl")],
            Self::SetCells => &[include_str!("../../../../shaders/ink.wgsl")],
            Self::Soup { is_symmetric } => {
                constants.push(("IS_SYMMETRIC", is_symmetric.into()));
                &[include_str!("../../../../shaders/soup.wgsl")]
            }
            Self::ClearTally | Self::Tally => &[COUNTING, include_str!("../../../../shaders/tally.wgsl")],
            Self::CountBins => &[COUNTING, include_str!("../../../../shaders/bins.wgsl")],
        };
        let mut files: Vec<&str> = [&[LAYOUT_WGSL, include_str!("../../../../shaders/pages.wgsl")], files].concat();
        let Some(code): Option<Arc<RuleCode>> = self.rule().map(RuleCode::of) else {
            return assemble(&constants, &files);
        };
        if !matches!(self, Self::LeapSubgroups { .. }) {
            constants.extend(&code.constants);
            files.extend([STATES, &code.wgsl]);
        }
        assemble(&constants, &files) + &code.circuit.map(|base: Binary| self.circuit(base, options)).unwrap_or_default()
    }

    fn circuit(self, rule: Binary, options: KernelOptions) -> String {
        match self {
            Self::LeapSubgroups { .. } => for_two_rows(rule, options.three_input_gates),
            Self::LeapSlabs { .. } if rule == Binary::life() && options.three_input_gates => {
                include_str!("../../../../shaders/life.wgsl").to_owned()
            }
            _ => Combine::of(rule).wgsl.clone(),
        }
    }
}

fn constants_of(shape: Shape) -> Vec<(&'static str, i32)> {
    let own: &[(&str, i32)] = match shape {
        Shape::Strips { .. } => &[("STRIP_LANES", STRIP_LANES)],
        Shape::Slabs { rows, lanes, .. } => &[("SLAB_ROWS", rows), ("SLAB_LANES", lanes)],
        Shape::Subgroups { across, folds, down } => {
            &[("ACROSS", across), ("DOWN", down), ("FOLDS", folds), ("PAIRS", folds / 2), ("BATCHES", folds / 4)]
        }
        Shape::Range(_) => &[],
    };
    let shared: [(&str, i32); 6] = [
        ("RANGE", shape.range()),
        ("LANES", LANES),
        ("BLOCKS", shape.page_blocks()),
        ("RING", shape.page_blocks() + 1),
        ("HALO", shape.halo()),
        ("SLICES", shape.slices()),
    ];
    [&shared, own].concat()
}

fn assemble(constants: &[(&str, i32)], files: &[&str]) -> String {
    let declarations = constants.iter().map(|(name, value)| format!("const {name} = {value};\n"));
    declarations.chain(files.iter().map(|file: &&str| unroll(file, constants))).collect()
}

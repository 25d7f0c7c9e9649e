//! The compute kernels, and the WGSL that each is put together from.

use super::rule_code::RuleCode;
use super::shape::{LANES, PageKind, Shape};
use crate::circuits::{Combine, for_two_rows};
use crate::life::{Binary, Rule};
use crate::shader::{assemble, import};

/// A workgroup of strips is one vector of a software driver, so that its threads get work in the smallest pieces.
const STRIP_LANES: i32 = 8;
/// A workgroup takes at most this many turns, since lavapipe silently ends its loops after 65,535 iterations.
const MOST_TURNS: u32 = 16;

/// A compute kernel, with what it is compiled for. In the ghost kernels, `lanes` invocations share one copy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    StageGhosts { lanes: i32 },
    Ghosts { lanes: i32 },
    Wake,
    Evolve { rule: Rule },
    EvolveRange { rule: Rule },
    LeapStrips { rule: Rule, generations: i32 },
    LeapSlabs { rule: Rule },
    LeapSubgroups { rule: Rule },
    Shift,
    SetCells,
    Soup { is_symmetric: bool, has_map: bool },
    ClearTally,
    Tally,
    CountBins,
    NoteChanges { strips: i32 },
}

/// The options that are the same for every kernel of one GPU context.
#[derive(Clone, Copy)]
pub struct KernelOptions {
    pub tiles_sleep: bool,
    /// Whether the adapter does any function of three words in one instruction.
    pub three_input_gates: bool,
    /// How many workgroups keep a software driver busy. An idle workgroup costs it dearly, so with more work each takes
    /// several turns at the list of awake tiles, and stops at its end.
    pub busy_workgroups: Option<u32>,
}

impl KernelOptions {
    /// How many invocations share a column of blocks to count it. A GPU hides its waits for memory by using many.
    pub fn tally_parts(&self) -> i32 {
        if self.busy_workgroups.is_some() { 1 } else { 8 }
    }
}

/// What the host must know of a kernel to compile and dispatch it.
struct Description {
    /// The name of the kernel's file in `shaders/`.
    file: &'static str,
    entry_point: &'static str,
    /// How many buffers the kernel binds besides those of a segment and of its rule.
    extra_buffers: usize,
    items_a_workgroup: i32,
    /// A constant that only this kernel has.
    constant: Option<(&'static str, i32)>,
}

impl Kernel {
    /// The kernel that writes the state `generations` ahead to bit 1.
    pub fn evolving(rule: &Rule, shape: Shape, generations: i32) -> Self {
        match shape {
            Shape::Range(_) => Self::EvolveRange { rule: rule.clone() },
            _ if generations == 1 => Self::Evolve { rule: rule.clone() },
            Shape::Strips { .. } => Self::LeapStrips { rule: rule.clone(), generations },
            Shape::Slabs { .. } => Self::LeapSlabs { rule: rule.clone() },
            Shape::Subgroups { .. } => Self::LeapSubgroups { rule: rule.clone() },
        }
    }

    fn description(&self) -> Description {
        let (file, entry_point, extra_buffers, items_a_workgroup, constant) = match *self {
            Self::StageGhosts { lanes } => ("leap/ghosts", "stage_ghosts", 2, LANES, Some(("COPY_LANES", lanes))),
            Self::Ghosts { lanes } => ("leap/ghosts", "ghosts", 2, LANES, Some(("COPY_LANES", lanes))),
            Self::Wake => ("leap/wake", "wake", 0, LANES, None),
            Self::Evolve { .. } => ("evolve", "evolve", 0, 1, None),
            Self::EvolveRange { ref rule } => {
                ("leap/range", "evolve_range", 0, LANES / RuleCode::of(rule).lanes_a_page, None)
            }
            Self::LeapStrips { generations, .. } => {
                ("leap/strips", "leap_strips", 0, STRIP_LANES, Some(("GENERATIONS", generations)))
            }
            Self::LeapSlabs { .. } => ("leap/slabs", "leap_slabs", 0, 1, None),
            Self::LeapSubgroups { .. } => ("leap/subgroups", "leap_subgroups", 0, 1, None),
            Self::Shift => ("shift", "shift", 0, 1, None),
            Self::SetCells => ("cells/set_cells", "set_cells", 2, LANES, None),
            Self::Soup { is_symmetric, has_map } => {
                ("cells/soup", "soup", if has_map { 3 } else { 1 }, LANES, Some(("IS_SYMMETRIC", is_symmetric.into())))
            }
            Self::ClearTally => ("cells/tally", "clear_tally", 1, LANES, None),
            Self::Tally => ("cells/tally", "tally", 1, LANES, None),
            Self::CountBins => ("cells/bins", "count_bins", 2, LANES, None),
            Self::NoteChanges { strips } => ("cells/changes", "note_changes", 3, LANES, Some(("STRIPS", strips))),
        };
        Description { file, entry_point, extra_buffers, items_a_workgroup, constant }
    }

    pub fn entry_point(&self) -> &'static str {
        self.description().entry_point
    }

    /// How many buffers the kernel binds besides those of a segment.
    pub fn extra_buffers(&self) -> usize {
        let has_rule_data = self.rule().is_some_and(|rule| !RuleCode::of(rule).data.is_empty());
        self.description().extra_buffers + usize::from(has_rule_data)
    }

    pub fn items_a_workgroup(&self) -> i32 {
        self.description().items_a_workgroup
    }

    pub fn workgroups(&self, items: i32, shape: Shape, options: KernelOptions) -> [u32; 2] {
        let turns = (items as u32).div_ceil(self.items_a_workgroup() as u32);
        let across = match (self, options.busy_workgroups) {
            (Self::LeapStrips { .. }, Some(busy)) => busy.max(turns.div_ceil(MOST_TURNS)),
            (Self::Shift, Some(busy)) => turns.min(busy).max(turns.div_ceil(MOST_TURNS)),
            _ => turns,
        };
        [across, if matches!(self, Self::Evolve { .. } | Self::Shift) { shape.slices() as u32 } else { 1 }]
    }

    pub fn rule(&self) -> Option<&Rule> {
        match self {
            Self::Evolve { rule }
            | Self::EvolveRange { rule }
            | Self::LeapStrips { rule, .. }
            | Self::LeapSlabs { rule }
            | Self::LeapSubgroups { rule } => Some(rule),
            _ => None,
        }
    }

    /// Assembles the kernel's whole shader, for one kind of page.
    pub fn source(&self, PageKind { shape, planes }: PageKind, options: KernelOptions) -> String {
        let description = self.description();
        let mut constants = constants_of(shape);
        constants.extend([
            ("PLANES", planes),
            ("TILES_SLEEP", options.tiles_sleep.into()),
            ("TAKES_TURNS", options.busy_workgroups.is_some().into()),
            ("TALLY_PARTS", options.tally_parts()),
        ]);
        constants.extend(description.constant);
        if let Self::Soup { has_map, .. } = self {
            let density = import(if *has_map { "cells/mapped_density" } else { "cells/even_density" });
            return assemble(description.file, &constants, &[("host/density", &density)]);
        }
        let Some(code) = self.rule().map(RuleCode::of) else { return assemble(description.file, &constants, &[]) };
        constants.extend(&code.constants);
        let board = match shape {
            Shape::Subgroups { .. } | Shape::Range(_) | Shape::Strips { .. } => import("shared/plain_board"),
            Shape::Slabs { .. } => import("shared/atomic_board"),
        };
        let circuit = code.circuit.map(|base| self.circuit(base, options)).unwrap_or_default();
        let host_modules = [("host/board", &*board), ("host/rule", &code.wgsl), ("host/circuit", &circuit)];
        assemble(description.file, &constants, &host_modules)
    }

    fn circuit(&self, rule: Binary, options: KernelOptions) -> String {
        match self {
            Self::LeapSubgroups { .. } => for_two_rows(rule, options.three_input_gates),
            Self::LeapSlabs { .. } if rule == Binary::life() && options.three_input_gates => import("circuits/life"),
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
    let shared = [
        ("RANGE", shape.range()),
        ("LANES", LANES),
        ("BLOCKS", shape.page_blocks()),
        ("RING", shape.page_blocks() + 1),
        ("HALO", shape.halo()),
        ("SLICES", shape.slices()),
    ];
    [&shared, own].concat()
}

//! How a leap kernel divides its work. What wins on a software driver loses on a GPU.

use std::fmt;
use std::str::FromStr;

use crate::device::{Class, Gpu};
use crate::error::Error;
use crate::life::Rule;

/// The lengths of leaps that all shapes share, longest first. Multiples of 6 let ash of period 1, 2 and 3 sleep.
pub const LEAPS: [i32; 4] = [24, 12, 6, 1];

/// An ordinary workgroup has this many invocations.
pub const LANES: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// `shaders/leap/strips.wgsl`: an invocation walks down a page `blocks` wide and `rows` high.
    Strips { blocks: i32, rows: i32 },
    /// `shaders/leap/slabs.wgsl`: each of a workgroup's `lanes` holds `rows` rows, `blocks` wide.
    Slabs { blocks: i32, rows: i32, lanes: i32 },
    /// `shaders/leap/subgroups.wgsl`: each of `across` × `down` lanes holds one block by twice `folds` rows.
    Subgroups { across: i32, folds: i32, down: i32 },
    /// `shaders/leap/range.wgsl`, for a rule of this range. This shape does not leap, and a user cannot choose it.
    Range(i32),
}

/// The shape and the number of planes, which set the size of a page. Most kernels are compiled once for each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PageKind {
    pub shape: Shape,
    pub planes: i32,
}

impl PageKind {
    /// Picks the shape nearest to `wanted` that can run `rule`. More planes need more of a lane's registers.
    pub fn new(wanted: Shape, rule: &Rule) -> Self {
        let shape = match (wanted, rule) {
            (_, Rule::Range(rule)) => Shape::Range(rule.range as i32),
            (Shape::Strips { .. }, _) => wanted,
            _ => match rule.planes() {
                1 => wanted,
                2 => Shape::FOR_GPUS,
                3..=4 => Shape::Slabs { blocks: 4, rows: 2, lanes: 128 },
                _ => Shape::Slabs { blocks: 4, rows: 1, lanes: 256 },
            },
        };
        Self { shape, planes: rule.planes() as i32 }
    }
}

/// A shape alone stands for its pages under a two-state rule.
impl From<Shape> for PageKind {
    fn from(shape: Shape) -> Self {
        Self { shape, planes: 1 }
    }
}

impl Shape {
    pub const FOR_SOFTWARE: Self = Self::Strips { blocks: 4, rows: 256 };
    pub const FOR_GPUS: Self = Self::Slabs { blocks: 4, rows: 4, lanes: 64 };
    /// The wide shape wastes least on its halo, but a lone glider pays for a page of a million cells.
    pub const WIDE: Self = Self::Subgroups { across: 16, folds: 16, down: 32 };
    pub const NARROW: Self = Self::Subgroups { across: 8, folds: 8, down: 32 };

    /// The shapes that can be chosen. Strips and slabs fit WebGPU's default limits.
    pub const ALL: [Self; 12] = [
        Self::FOR_GPUS,
        Self::Slabs { blocks: 4, rows: 6, lanes: 64 },
        Self::Slabs { blocks: 4, rows: 3, lanes: 64 },
        Self::Slabs { blocks: 4, rows: 2, lanes: 128 },
        Self::Slabs { blocks: 4, rows: 3, lanes: 128 },
        Self::Slabs { blocks: 8, rows: 3, lanes: 64 },
        Self::FOR_SOFTWARE,
        Self::Strips { blocks: 4, rows: 384 },
        Self::WIDE,
        Self::Subgroups { across: 16, folds: 16, down: 16 },
        Self::Subgroups { across: 8, folds: 16, down: 16 },
        Self::NARROW,
    ];

    pub fn default_for(class: Class) -> Self {
        if class == Class::Software { Self::FOR_SOFTWARE } else { Self::FOR_GPUS }
    }

    /// Refuses a subgroup shape that is beyond a device's limits.
    pub fn admit(self, gpu: &Gpu) -> Result<(), Error> {
        let Self::Subgroups { across, down, .. } = self else { return Ok(()) };
        let lanes = (across * down) as u32;
        let limits = gpu.device.limits();
        let need = if gpu.narrowest_subgroup() < across as u32 {
            format!("subgroups of at least {across} lanes")
        } else if lanes > limits.max_compute_invocations_per_workgroup.min(limits.max_compute_workgroup_size_x)
            || 64 * lanes > limits.max_compute_workgroup_storage_size
        {
            format!("workgroups of {lanes} lanes and {} KiB", lanes / 16)
        } else {
            return Ok(());
        };
        Err(Error::UnfitShape { shape: self.to_string(), need, adapter: gpu.name() })
    }

    /// How far a cell is felt in one generation.
    pub fn range(self) -> i32 {
        if let Self::Range(range) = self { range } else { 1 }
    }

    pub fn longest_leap(self) -> i32 {
        match self {
            Self::Strips { .. } | Self::Slabs { .. } => LEAPS[0],
            Self::Subgroups { .. } => 60,
            Self::Range(_) => 1,
        }
    }

    /// How far beyond its page a leap reads, in cells.
    pub fn halo(self) -> i32 {
        self.longest_leap() * self.range()
    }

    /// The numbers of generations that this shape can leap, longest first.
    pub fn leaps(self) -> impl Iterator<Item = i32> {
        let shorter = LEAPS.into_iter().filter(move |&length| length < self.longest_leap());
        std::iter::once(self.longest_leap()).chain(shorter)
    }

    pub fn page_blocks(self) -> i32 {
        match self {
            Self::Strips { blocks, .. } | Self::Slabs { blocks, .. } => blocks,
            Self::Subgroups { across, .. } => across - 2,
            Self::Range(_) => self.page_rows() / 64,
        }
    }

    pub fn page_rows(self) -> i32 {
        match self {
            Self::Strips { rows, .. } => rows,
            Self::Slabs { rows, lanes, .. } => rows * lanes - 2 * self.halo(),
            Self::Subgroups { folds, down, .. } => 2 * folds * down - 2 * self.halo(),
            Self::Range(range) => (range as u32).next_power_of_two().max(256) as i32,
        }
    }

    /// How many workgroups share a page to shift it, or to evolve it by one generation.
    pub fn slices(self) -> i32 {
        (self.page_blocks() * self.page_rows() / 1024).max(1)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strips { blocks, rows } => write!(out, "strips-{blocks}x{rows}"),
            Self::Slabs { blocks, rows, lanes } => write!(out, "slabs-{blocks}x{rows}x{lanes}"),
            Self::Subgroups { across, folds, down } => write!(out, "subgroups-{across}x{folds}x{down}"),
            Self::Range(range) => write!(out, "range-{range}"),
        }
    }
}

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names = Self::ALL.map(|shape| shape.to_string());
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(text));
        index.map(|index| Self::ALL[index]).ok_or_else(|| format!("the shapes are {}", names.join(", ")))
    }
}

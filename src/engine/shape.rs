//! How a leap kernel divides its work. What wins on a software driver loses on a GPU.

use crate::gpu::Class;
use std::fmt;
use std::str::FromStr;

/// How far beyond its page a leap reads, in cells: the length of the longest.
pub const HALO: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// `shaders/leap_strips.wgsl`: an invocation walks down a tile `blocks` wide and `rows` high.
    Strips { blocks: i32, rows: i32 },
    /// `shaders/leap_slabs.wgsl`: each of a workgroup's `lanes` holds `rows` rows, `blocks` wide.
    Slabs { blocks: i32, rows: i32, lanes: i32 },
}

impl Shape {
    pub const FOR_SOFTWARE: Self = Self::Strips { blocks: 4, rows: 256 };
    pub const FOR_GPUS: Self = Self::Slabs { blocks: 4, rows: 4, lanes: 64 };

    /// The shapes that can be chosen. All are tested, and all fit WebGPU's default limits.
    pub const ALL: [Self; 8] = [
        Self::FOR_GPUS,
        Self::Slabs { blocks: 4, rows: 6, lanes: 64 },
        Self::Slabs { blocks: 4, rows: 3, lanes: 64 },
        Self::Slabs { blocks: 4, rows: 2, lanes: 128 },
        Self::Slabs { blocks: 4, rows: 3, lanes: 128 },
        Self::Slabs { blocks: 8, rows: 3, lanes: 64 },
        Self::FOR_SOFTWARE,
        Self::Strips { blocks: 4, rows: 384 },
    ];

    pub fn default_for(class: Class) -> Self {
        if class == Class::Software { Self::FOR_SOFTWARE } else { Self::FOR_GPUS }
    }

    pub fn tile_blocks(self) -> i32 {
        let (Self::Strips { blocks, .. } | Self::Slabs { blocks, .. }) = self;
        blocks
    }

    pub fn tile_rows(self) -> i32 {
        match self {
            Self::Strips { rows, .. } => rows,
            Self::Slabs { rows, lanes, .. } => rows * lanes - 2 * HALO,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strips { blocks, rows } => write!(out, "strips-{blocks}x{rows}"),
            Self::Slabs { blocks, rows, lanes } => write!(out, "slabs-{blocks}x{rows}x{lanes}"),
        }
    }
}

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names: [String; Shape::ALL.len()] = Self::ALL.map(|shape: Self| shape.to_string());
        let index: Option<usize> = names.iter().position(|name: &String| name.eq_ignore_ascii_case(text));
        index.map(|index: usize| Self::ALL[index]).ok_or_else(|| format!("the shapes are {}", names.join(", ")))
    }
}

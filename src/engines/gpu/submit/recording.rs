//! GPU work as plain data, in pieces small enough that any one fits a short submission.

use std::collections::VecDeque;
use std::ops::Range;

use crate::device::Owner;
use crate::engines::gpu::kernels::{Kernel, PageKind, Span};

/// The cost of reading and writing a cell, in gate operations on a single cell.
pub const MEMORY_COST: u64 = 150;
pub const BLOCK_COST: u64 = 4 * crate::engines::gpu::kernels::BLOCK_CELLS as u64 * MEMORY_COST;
/// The most bytes that one operation moves.
pub const PIECE_BYTES: u64 = 4 << 20;

/// The bytes of a kernel's own parameters, with room for those of any kernel.
pub type Parameters = [u8; 32];

/// A callback that receives the words of a read, one range after another.
pub type Deliver = Box<dyn FnOnce(&[u32]) + Send>;

pub struct Dispatch {
    pub kernel: Kernel,
    pub kind: PageKind,
    pub span: Span,
    pub parameters: Parameters,
    pub segment: wgpu::BindGroup,
    pub extra: Option<wgpu::BindGroup>,
    pub cost: u64,
}

pub enum Operation {
    Dispatch(Dispatch),
    Write {
        buffer: wgpu::Buffer,
        offset: u64,
        bytes: Vec<u8>,
    },
    Clear {
        buffer: wgpu::Buffer,
        range: Range<u64>,
    },
    Copy {
        from: wgpu::Buffer,
        range: Range<u64>,
        to: wgpu::Buffer,
        offset: u64,
    },
    Read {
        ranges: Vec<(wgpu::Buffer, Range<u64>)>,
        deliver: Deliver,
    },
    /// Keeps a buffer for the operations before this one, though its pool may have gone.
    Keep {
        _owner: Owner,
    },
}

impl Operation {
    /// Estimates the operation's cost, in gate operations on single cells.
    pub fn cost(&self) -> u64 {
        let bytes: u64 = match self {
            Self::Dispatch(dispatch) => return dispatch.cost,
            Self::Keep { .. } => 0,
            Self::Write { bytes, .. } => bytes.len() as u64,
            Self::Clear { range, .. } | Self::Copy { range, .. } => range.end - range.start,
            Self::Read { ranges, .. } => ranges.iter().map(|(_, range)| range.end - range.start).sum(),
        };
        4 * bytes * MEMORY_COST
    }
}

/// Operations in the order in which they must take effect.
#[derive(Default)]
pub struct Recording(pub VecDeque<Operation>);

impl Recording {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, operation: Operation) {
        self.0.push_back(operation);
    }

    /// Puts back at the front some operations that were taken and could not be run.
    pub fn put_back(&mut self, operations: Vec<Operation>) {
        for operation in operations.into_iter().rev() {
            self.0.push_front(operation);
        }
    }

    pub fn write<T: bytemuck::Pod>(&mut self, buffer: &wgpu::Buffer, first_item: usize, items: &[T]) {
        let offsets = ((first_item * size_of::<T>()) as u64..).step_by(PIECE_BYTES as usize);
        for (offset, bytes) in offsets.zip(bytemuck::cast_slice::<T, u8>(items).chunks(PIECE_BYTES as usize)) {
            self.push(Operation::Write { buffer: buffer.clone(), offset, bytes: bytes.to_vec() });
        }
    }

    pub fn clear(&mut self, buffer: &wgpu::Buffer, range: Range<u64>) {
        self.0.extend(pieces(range).map(|range| Operation::Clear { buffer: buffer.clone(), range }));
    }

    /// Records a copy, and joins it to the last operation if that is a copy which it continues.
    pub fn copy(&mut self, source: &wgpu::Buffer, whole: Range<u64>, target: &wgpu::Buffer, start: u64) {
        for piece in pieces(whole.clone()) {
            let at = start + piece.start - whole.start;
            match self.0.back_mut() {
                Some(Operation::Copy { from, range, to, offset })
                    if (&*from, &*to, range.end, *offset + range.end - range.start)
                        == (source, target, piece.start, at)
                        && piece.end - range.start <= PIECE_BYTES =>
                {
                    range.end = piece.end;
                }
                _ => self.push(Operation::Copy { from: source.clone(), range: piece, to: target.clone(), offset: at }),
            }
        }
    }
}

fn pieces(range: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    range.clone().step_by(PIECE_BYTES as usize).map(move |start| start..range.end.min(start + PIECE_BYTES))
}

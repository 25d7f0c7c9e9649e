//! The structs that compute shaders share with the host. A test checks them against naga's layout.

use bytemuck::{Pod, Zeroable};

/// Activity that wakes all of a page, and activity that wakes its neighbours too.
pub const OWN_ACTIVITY: u32 = 1 << 4 | u32::MAX << 10;
pub const ALL_ACTIVITY: u32 = u32::MAX;

/// What every dispatch is told.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Span {
    /// The rows of a page.
    pub rows: i32,
    /// The range of items to work on. Each kernel says what an item is.
    pub first: i32,
    pub end: i32,
    /// What pages that change are stamped with.
    pub stamp: u32,
}

/// What the host knows of a slot.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Page {
    /// The slots of the 3 × 3 pages around it, row by row, its own in the middle.
    pub around: [u32; 9],
    /// 0 for a ghost page or a free slot, whose other fields are 0 too.
    pub is_real: u32,
    /// The board's edges, in cells from the page's top-left, and no further than a page away.
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// What the GPU knows of a slot.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PageActivity {
    pub activity: [u32; 2],
    /// When the page last changed.
    pub stamp: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Leap {
    pub generations: i32,
    /// 1 if the leap starts on an odd generation.
    pub odd: u32,
    /// Which of a page's two activities describes the last leap.
    pub side: i32,
    /// 1 if the last leap says nothing about what this one will change.
    pub restart: u32,
    pub dead_edges: u32,
}

/// Ghost cells in one column of blocks, and where they come from.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GhostCopy {
    /// The first row's block, and the blocks from one row to the next.
    pub source: i32,
    pub step: i32,
    /// Where its rows wait in the staging buffer, or −1 if they stay on their segment.
    pub staging: i32,
    pub destination: i32,
    pub slot: u32,
    pub rows: i32,
    /// The first column and the one past the last; how far right the source's columns move, around
    /// the block; and 1 if they are mirrored first.
    pub columns: [u8; 4],
}

/// Some cells of one row, each of which adds `weight` to a total as a neighbourhood moves down onto it.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Tap {
    /// The first cell, from the middle of the neighbourhood.
    pub x: i32,
    pub y: i32,
    pub weight: i32,
    /// A bit for that cell, and for each to its right.
    pub low_mask: u32,
    pub high_mask: u32,
}

/// Up to 64 rows of cells in one column of blocks.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Stencil {
    pub slot: u32,
    pub block: i32,
    pub first_word: i32,
    pub rows: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SetCells {
    pub is_alive: u32,
}

/// The part of a page that a soup fills.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SoupArea {
    pub slot: u32,
    /// The page's top-left cell on the plane, modulo 2³².
    pub x: u32,
    pub y: u32,
    /// In cells from there. The right and bottom are just past it.
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SoupParameters {
    pub key_0: u32,
    pub key_1: u32,
    pub threshold: u32,
    /// The highest state that a live cell may have.
    pub highest: u32,
    /// Of its symmetry, and twice the middle of that, modulo 2³².
    pub maps: u32,
    pub middle_x: u32,
    pub middle_y: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Count {
    /// Pages with no later stamp have been counted already.
    pub since: u32,
    /// A `Counted`.
    pub counted: u32,
    /// The base-2 logarithm of a bin's side, and the size of the grid of bins.
    pub level: u32,
    pub bins_across: i32,
    pub bins_down: i32,
}

/// A page's cells. The box is inclusive, and counted from the page's top-left cell.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Tally {
    pub population: u32,
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

//! The structs that compute shaders share with the host. A test checks them against naga's layout.

use bytemuck::{Pod, Zeroable};

/// `OWN_ACTIVITY` wakes all of a page, and `ALL_ACTIVITY` wakes its neighbours too.
pub const OWN_ACTIVITY: u32 = 1 << 4 | u32::MAX << 10;
pub const ALL_ACTIVITY: u32 = u32::MAX;

/// The parameters that every dispatch gets.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Span {
    /// The number of rows in a page.
    pub rows: i32,
    /// The range of items to work on. Each kernel says what an item is.
    pub first: i32,
    pub end: i32,
    /// The stamp to put on each page that this dispatch changes.
    pub stamp: u32,
}

/// What the host knows of a slot.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Page {
    /// The slots of the 3 × 3 pages around this one, row by row, with its own in the middle.
    pub around: [u32; 9],
    /// This flag is 0 for a ghost page or a free slot, whose other fields are 0 too.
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
    /// The stamp of the last dispatch that changed the page.
    pub stamp: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Leap {
    pub generations: i32,
    /// This flag is 1 if the leap starts on an odd generation.
    pub odd: u32,
    /// Which of a page's two activities describes the last leap.
    pub side: i32,
    /// This flag is 1 if the last leap says nothing about what this one will change.
    pub restart: u32,
    pub dead_edges: u32,
}

/// Ghost cells in one column of blocks, and where they come from.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GhostCopy {
    /// The index of the source's first block, and the step from each row's block to the next.
    pub source: i32,
    pub step: i32,
    /// Where the copy's rows wait in the staging buffer, or −1 if they stay on their segment.
    pub staging: i32,
    pub destination: i32,
    pub slot: u32,
    pub rows: i32,
    /// The bytes are the first column, the one past the last, how far the source's columns rotate to the right within
    /// the block, and 1 if they are mirrored first.
    pub columns: [u8; 4],
}

/// Some cells of one row, each of which adds `weight` to a total as a neighbourhood moves down onto it.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Tap {
    /// The position of the tap's first cell, from the middle of the neighbourhood.
    pub x: i32,
    pub y: i32,
    pub weight: i32,
    /// The masks have a bit for the tap's first cell, and one for each cell to its right.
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
    /// The area's edges, in cells from the page's top-left. The right and bottom edges are exclusive.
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
    /// The maps of the soup's `Symmetry`, and twice the coordinates of its middle, modulo 2³².
    pub maps: u32,
    pub middle_x: u32,
    pub middle_y: u32,
}

/// How a soup's density map lies over the cells. Each pair holds a field of its `Scale`, across and down.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MapLayout {
    pub start: [u32; 2],
    pub length: [u32; 2],
    pub whole: [u32; 2],
    pub fraction: [u32; 2],
    /// The number of levels in a row and in a column.
    pub size: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Count {
    /// A page whose stamp is no later than this one has been counted already.
    pub since: u32,
    /// Which cells to count, as the number of a `Counted`.
    pub counted: u32,
    /// The base-2 logarithm of a bin's side, and the size of the grid of bins.
    pub level: u32,
    pub bins_across: i32,
    pub bins_down: i32,
}

/// A page's population and bounding box. The box is inclusive, and counted from the page's top-left cell.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Tally {
    pub population: u32,
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// The parameters of one look of the long exposure.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Look {
    /// A page whose stamp is no later than this one has not changed since the last look.
    pub since: u32,
    /// The base-2 logarithm of a bin's side, and the size of the grid of bins.
    pub level: u32,
    pub bins_across: i32,
    pub bins_down: i32,
    /// What to write for a bin that has changed.
    pub time: f32,
    /// This flag is 0 if there was no earlier look, so that the hashes are only taken.
    pub compares: u32,
}

/// A page that lies under the long exposure's bins.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct WatchedPage {
    pub slot: u32,
    /// The number of the page's record of hashes.
    pub record: u32,
    /// The bin that holds the page's top-left cell, and that cell's place within the bin.
    pub bin_x: i32,
    pub bin_y: i32,
    pub within_x: i32,
    pub within_y: i32,
}

// Every compute kernel sees one segment of the pool of pages, in which each page has a slot. Slot 0 is always dead.
// Positions are (block, row) from a page's top-left. The structs here mirror those in
// `src/engines/gpu/kernels/structs.rs`, which documents the fields.

#import shared/layout
#import host/constants

struct Span {
    rows: i32,
    first: i32,
    end: i32,
    stamp: u32,
}

struct Page {
    around: array<i32, 9>,
    is_real: u32,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

struct PageActivity {
    // The word at `leap.side` says what the last leap did to the page, and the other what this leap does. Bits 0 to 8
    // say which of the 3 × 3 pages around may feel a change, row by row. Bit 9 says that the page may have live cells,
    // and the rest say which of its bands of rows have changed.
    activity: array<atomic<u32>, 2>,
    stamp: atomic<u32>,
}

const CHANGED = 1u << 4u;
const OCCUPIED = 1u << 9u;
const FIRST_BAND = 10u;
const ALL_ACTIVITY = ~0u;

@group(0) @binding(0) var<uniform> span: Span;
// Binding 0 of this group is the segment's part of the board buffer, which each kernel declares its own way.
@group(1) @binding(1) var<storage, read> pages: array<Page>;
@group(1) @binding(2) var<storage, read_write> activities: array<PageActivity>;

// Returns the index in the board of block `x` of row `y`, in the first plane of a page.
fn block_index(slot: i32, x: i32, y: i32) -> i32 {
    return (slot * PLANES * span.rows + y) * BLOCKS + x;
}

fn in_plane(block: i32, plane: i32) -> i32 {
    return block + plane * span.rows * BLOCKS;
}

// A tile is a page together with the board's edges, which are counted in cells from the page's top-left.
struct Tile {
    slot: i32,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
    // This many of the page's blocks and rows are on the board.
    blocks: i32,
    rows: i32,
}

fn tile_of(slot: i32) -> Tile {
    let right: i32 = pages[slot].right;
    let bottom: i32 = pages[slot].bottom;
    return Tile(slot, pages[slot].left, pages[slot].top, right, bottom, min((right + 63) >> 6u, BLOCKS), min(bottom, span.rows));
}

// Returns the cells of block `x` that are on the board.
fn board_columns(tile: Tile, x: i32) -> Cells {
    return first_cells(select(tile.right - 64 * x, 0, 64 * x < tile.left));
}

// Notes that an edit has changed a page, which wakes it and its neighbours.
fn disturb(slot: i32) {
    atomicStore(&activities[slot].activity[0], ALL_ACTIVITY);
    atomicStore(&activities[slot].activity[1], ALL_ACTIVITY);
    atomicStore(&activities[slot].stamp, span.stamp);
}

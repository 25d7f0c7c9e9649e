// What the evolve kernels share: finding blocks, preparing rows for the rule, and telling what changed.
// The rule's circuit is generated, as
//     fn combine(above: Row, here: Row, below: Row, odd: bool) -> Cells

#import shared/layout
#import shared/pages
#import shared/leap

// `Around` has the index that row 0 would have in each of the 3 × 3 pages, so that adding a row's offset finds it.
struct Around {
    north: vec3<i32>,
    level: vec3<i32>,
    south: vec3<i32>,
}

fn around_of(slot: i32) -> Around {
    var starts: array<vec3<i32>, 3>;
    for (var row: i32 = 0; row < 3; row++) { // unrolled
        let slots = vec3(pages[slot].around[3 * row], pages[slot].around[3 * row + 1], pages[slot].around[3 * row + 2]);
        starts[row] = (slots * PLANES + 1 - row) * span.rows * BLOCKS + vec3(BLOCKS - 1, 0, 0);
    }
    return Around(starts[0], starts[1], starts[2]);
}

// `RowStarts` has the index of a row's first block, and of the nearest block in the pages to the west and east.
struct RowStarts {
    west: i32,
    own: i32,
    east: i32,
}

// Finds where row `y` starts. A row beyond the bottom of the halo gives the halo's last row.
fn row_starts(around: Around, y: i32) -> RowStarts {
    let starts: vec3<i32> = select(select(around.level, around.south, y >= span.rows), around.north, y < 0)
        + min(y, span.rows + HALO - 1) * BLOCKS;
    return RowStarts(starts.x, starts.y, starts.z);
}

fn block_in(starts: RowStarts, x: i32) -> i32 {
    return select(select(starts.own + x, starts.east, x >= BLOCKS), starts.west, x < 0);
}

// Returns all ones if cells can live in row `y`, and zeros if the row is beyond a dead edge.
fn living_row(tile: Tile, y: i32) -> Cells {
    return vec2(select(0u, ~0u, leap.dead_edges == 0u || (y >= tile.top && y < tile.bottom)));
}

fn is_near_dead_edge(tile: Tile) -> bool {
    return leap.dead_edges != 0u
        && (tile.left == 0 || tile.top == 0 || tile.right < 64 * BLOCKS + HALO || tile.bottom < span.rows + HALO);
}

// Strips and slabs treat a tile's row as a ring of RING blocks. The last block is the halo: the 32 cells right of the
// tile, then the 32 left of it. The cells where those halves meet evolve wrongly, but are too far away to matter.
fn halo_of(left: Cells, right: Cells) -> Cells {
    return (left & vec2(0xffff0000u)) | (right & vec2(0xffffu));
}

// Returns the cells that can live in block `x` of a tile's ring.
fn living_in_ring(tile: Tile, x: i32) -> Cells {
    let block: Cells = board_columns(tile, x);
    let cells: Cells = select(block, halo_of(board_columns(tile, -1), block), x == BLOCKS);
    return select(vec2(~0u), cells, leap.dead_edges != 0u);
}

// A `Row` gives each cell of a block its west and east neighbours, their sum (pair), and their sum with the cell itself
// (triple). Each sum has two bits, ones and twos.
struct Row {
    west: Cells,
    centre: Cells,
    east: Cells,
    pair_ones: Cells,
    pair_twos: Cells,
    triple_ones: Cells,
    triple_twos: Cells,
}

fn row_of(west: Cells, centre: Cells, east: Cells) -> Row {
    let ones: Cells = west ^ east;
    let twos: Cells = west & east;
    return Row(west, centre, east, ones, twos, ones ^ centre, twos | (ones & centre));
}

// Builds the `Row` of a block, given the blocks on its left and right.
fn prepare(left: Cells, centre: Cells, right: Cells) -> Row {
    return row_of(vec2((centre.y << 1u) | (left.y >> 31u), centre.x), centre, vec2(centre.y, (centre.x >> 1u) | (right.x << 31u)));
}

// Returns the `PageActivity` bits for some rows of block `x`. Each bit of `changed` stands for two columns.
fn activity_of(tile: Tile, x: i32, top: i32, bottom: i32, changed: u32, alive: u32) -> u32 {
    const REACH = min(u32(HALO + 1) / 2u, 32u);
    const EDGE_BLOCKS = (HALO + 63) / 64;
    let across: u32 = select(0u, 1u, x < EDGE_BLOCKS && (changed << (32u - REACH)) != 0u)
        | select(0u, 2u, changed != 0u)
        | select(0u, 4u, x >= tile.blocks - EDGE_BLOCKS && (changed >> (32u - REACH)) != 0u);
    return select(0u, across, top < HALO)
        | (across << 3u)
        | select(0u, across << 6u, bottom > tile.rows - HALO)
        | select(0u, OCCUPIED, alive != 0u);
}

// Records a tile's activity for the next leap. Any changes lie within the rows from `top` to `bottom`.
fn report(tile: Tile, activity: u32, top: i32, bottom: i32) {
    if TILES_SLEEP == 1 && activity != 0u {
        let bands: u32 = select(0u, bands_of(top, bottom), (activity & CHANGED) != 0u);
        atomicOr(&activities[tile.slot].activity[1 - leap.side], activity | bands);
    }
}

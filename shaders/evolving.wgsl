// What the evolve kernels share: reading bit 0, preparing rows for the rule, and writing bit 1.
// The rule's circuit is generated, as
//     fn combine(above: Row, here: Row, below: Row, odd: bool) -> Cells

// Atomic because neighbours read bit 0 of a word while its one writer stores bit 1.
@group(1) @binding(0) var<storage, read_write> board: array<atomic<u32>>;

fn load_states(x: i32, y: i32) -> Cells {
    let word: i32 = 4 * block_index(x, y);
    return states(vec4(
        atomicLoad(&board[word]),
        atomicLoad(&board[word + 1]),
        atomicLoad(&board[word + 2]),
        atomicLoad(&board[word + 3]),
    ));
}

// All ones if cells in this row can live: beyond a dead edge they never do.
fn living_row(y: i32) -> Cells {
    return vec2(select(0u, ~0u, job.edges != DEAD_EDGES || u32(y) < u32(job.height)));
}

// A leap treats a tile's row as a ring of RING blocks, the last a halo: the 32 cells to its right,
// then the 32 to its left. Where those two meet is nonsense, but too far away to matter.
fn halo_of(left: Cells, right: Cells) -> Cells {
    return (left & vec2(0xffff0000u)) | (right & vec2(0xffffu));
}

// The cells that can live in block `x` of a tile's ring.
fn living_in_ring(tile: Region, x: i32) -> Cells {
    let block: Cells = board_columns(tile.left + x);
    let cells: Cells = select(block, halo_of(board_columns(tile.left - 1), block), x == job.tile_blocks);
    return select(vec2(~0u), cells, job.edges == DEAD_EDGES);
}

// For each cell of a block: its neighbours in the row, their sum (pair), and their sum with the
// cell itself (triple). Sums are two bits, ones and twos.
struct Row {
    west: Cells,
    centre: Cells,
    east: Cells,
    pair_ones: Cells,
    pair_twos: Cells,
    triple_ones: Cells,
    triple_twos: Cells,
}

fn prepare(left: Cells, centre: Cells, right: Cells) -> Row {
    let west: Cells = vec2((centre.y << 1u) | (left.y >> 31u), centre.x);
    let east: Cells = vec2(centre.y, (centre.x >> 1u) | (right.x << 31u));
    let ones: Cells = west ^ east;
    let twos: Cells = west & east;
    return Row(west, centre, east, ones, twos, ones ^ centre, twos | (ones & centre));
}

// Stores `now` in bit 0 and `next` in bit 1 of a block, and returns its activity.
fn store_next(tile: Region, x: i32, y: i32, now: Cells, next: Cells) -> u32 {
    // Ghost cells that share the last block keep their state.
    let inside: Cells = board_columns(x);
    let changes: Cells = (now ^ next) & inside;
    let block: vec4<u32> = block_of(now, now ^ changes);
    let word: i32 = 4 * block_index(x, y);
    atomicStore(&board[word], block.x);
    atomicStore(&board[word + 1], block.y);
    atomicStore(&board[word + 2], block.z);
    atomicStore(&board[word + 3], block.w);
    let alive: Cells = (now | next) & inside;
    return activity_of(tile, x, y, y + 1, changes.x | changes.y, alive.x | alive.y);
}

// What some rows of block `x` add to their `Tile`. A bit of `changed` stands for two columns.
fn activity_of(tile: Region, x: i32, top: i32, bottom: i32, changed: u32, alive: u32) -> u32 {
    const REACH = u32(GHOST_ROWS) / 2u;
    let across: u32 = select(0u, 1u, x == tile.left && (changed << (32u - REACH)) != 0u)
        | select(0u, 2u, changed != 0u)
        | select(0u, 4u, x == tile.right - 1 && (changed >> (32u - REACH)) != 0u);
    return select(0u, across, top < tile.top + GHOST_ROWS)
        | (across << 3u)
        | select(0u, across << 6u, bottom > tile.bottom - GHOST_ROWS)
        | select(0u, OCCUPIED, alive != 0u);
}

fn report(tile: i32, activity: u32) {
    if TILES_SLEEP == 1 && activity != 0u {
        atomicOr(&tiles[tile].activity[1 - job.side], activity);
    }
}

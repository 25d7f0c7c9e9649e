// Evolve, `job.generations` at once, shaped for GPUs. A workgroup holds one tile and its halo in
// registers: each lane owns a slab of SLAB_ROWS rows across the tile, and trades its first and last
// row with its neighbours through workgroup memory. Leaps start on even generations.
//
// Cells also enter and leave through workgroup memory, so that neighbouring lanes can touch
// neighbouring words of the board: an atomic access moves one word, and is dear when scattered.

const_assert GHOST_ROWS % SLAB_ROWS == 0;

// The two halves of one `Cells` for each lane, and a gap that puts columns in different banks.
const PITCH = 2 * SLAB_LANES + 2;

var<workgroup> traded: array<u32, SLAB_ROWS * RING * PITCH>;
var<workgroup> chosen_tile: i32;

// A word for each row of a slab.
alias Column = array<u32, SLAB_ROWS>;

fn slot(owner: u32, row: i32, x: i32) -> u32 {
    return u32((row * RING + x) * PITCH) + 2u * (owner % SLAB_LANES);
}

fn put(place: u32, cells: Cells) {
    traded[place] = cells.x;
    traded[place + 1u] = cells.y;
}

fn take(place: u32) -> Cells {
    return vec2(traded[place], traded[place + 1u]);
}

fn slab_top(tile: Region, owner: u32) -> i32 {
    return tile.top - GHOST_ROWS + i32(owner) * SLAB_ROWS;
}

// One component of `load_states`, for all of a slab's rows at once so that the loads overlap.
fn load_halves(x: i32, top: i32, half: u32) -> Column {
    var words: array<vec2<u32>, SLAB_ROWS>;
    for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
        let word: i32 = 4 * block_index(x, top + row) + i32(half);
        words[row] = vec2(atomicLoad(&board[word]), atomicLoad(&board[word + 2]));
    }
    var halves: Column;
    for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
        halves[row] = states(words[row].xxyy).x;
    }
    return halves;
}

fn load_tile(tile: Region, lane: u32) {
    const HALVES_ACROSS = 2 * TILE_BLOCKS;
    let half: u32 = lane % 2u;
    let x: i32 = i32(lane / 2u % TILE_BLOCKS);
    for (var turn: i32 = 0; turn < TILE_BLOCKS; turn++) { // unrolled
        let owners: vec2<u32> = lane / HALVES_ACROSS + vec2<u32>(vec2(2 * turn, 2 * turn + 1) * (SLAB_LANES / HALVES_ACROSS));
        let upper: Column = load_halves(tile.left + x, slab_top(tile, owners.x), half);
        let lower: Column = load_halves(tile.left + x, slab_top(tile, owners.y), half);
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            traded[slot(owners.x, row, x) + half] = upper[row];
            traded[slot(owners.y, row, x) + half] = lower[row];
        }
    }
    for (var turn: i32 = 0; turn < 2; turn++) { // unrolled
        let owner: u32 = lane / 2u + u32(turn * SLAB_LANES / 2);
        let left: Column = load_halves(tile.left - 1, slab_top(tile, owner), half);
        let right: Column = load_halves(tile.left + TILE_BLOCKS, slab_top(tile, owner), half);
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            traded[slot(owner, row, TILE_BLOCKS) + half] = halo_of(vec2(left[row]), vec2(right[row])).x;
        }
    }
}

// As `store_next`, with each lane going down one column of words.
fn store_tile(tile: Region, lane: u32) -> u32 {
    const WORDS_ACROSS = 4 * TILE_BLOCKS;
    let x: i32 = i32(lane / 4u % TILE_BLOCKS);
    let part: u32 = lane % 4u;
    if tile.left + x >= tile.right {
        return 0u;
    }
    let inside: u32 = block_of(board_columns(tile.left + x), vec2(0u))[part];
    var activity: u32 = 0u;
    var owner: u32 = GHOST_ROWS / SLAB_ROWS + lane / WORDS_ACROSS;
    for (; slab_top(tile, owner) < tile.bottom; owner += SLAB_LANES / WORDS_ACROSS) {
        let top: i32 = slab_top(tile, owner);
        var now: Column;
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            now[row] = atomicLoad(&board[4 * block_index(tile.left + x, top + row) + i32(part)]) & STATE;
        }
        var changed: u32 = 0u;
        var alive: u32 = 0u;
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            if top + row < tile.bottom {
                let next: u32 = traded[slot(owner, row, x) + part % 2u] >> (part / 2u);
                let changes: u32 = (now[row] ^ next) & inside;
                let word: i32 = 4 * block_index(tile.left + x, top + row) + i32(part);
                atomicStore(&board[word], now[row] | ((now[row] ^ changes) << 1u));
                changed |= changes;
                alive |= now[row] | next;
            }
        }
        activity |= activity_of(tile, tile.left + x, top, top + SLAB_ROWS, changed, alive & inside);
    }
    return activity;
}

@compute @workgroup_size(SLAB_LANES)
fn leap_slabs(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        chosen_tile = awake_tile(job.first + i32(group.x));
    }
    let number: i32 = workgroupUniformLoad(&chosen_tile);
    if number < 0 {
        return;
    }
    let tile: Region = region_of(number);
    load_tile(tile, lane);
    workgroupBarrier();

    // The lane's own rows, with the last row of the lane above and the first of the lane below.
    var slab: array<array<Cells, RING>, SLAB_ROWS + 2>;
    for (var x: i32 = 0; x < RING; x++) { // unrolled
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            slab[row + 1][x] = take(slot(lane, row, x));
        }
    }
    let near_dead_edge: bool = job.edges == DEAD_EDGES
        && (tile.left == 0 || tile.top == 0 || tile.right + 1 >= job.blocks || tile.bottom + GHOST_ROWS > job.height);

    for (var generation: i32 = 0; generation < job.generations; generation++) {
        for (var x: i32 = 0; x < RING; x++) { // unrolled
            slab[0][x] = take(slot(lane - 1u, SLAB_ROWS - 1, x));
            slab[SLAB_ROWS + 1][x] = take(slot(lane + 1u, 0, x));
        }
        workgroupBarrier();

        let old: array<array<Cells, RING>, SLAB_ROWS + 2> = slab;
        for (var x: i32 = 0; x < RING; x++) { // unrolled
            const west = (x + RING - 1) % RING;
            const east = (x + 1) % RING;
            var above: Row = prepare(old[0][west], old[0][x], old[0][east]);
            var here: Row = prepare(old[1][west], old[1][x], old[1][east]);
            for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
                let below: Row = prepare(old[row + 2][west], old[row + 2][x], old[row + 2][east]);
                slab[row + 1][x] = combine(above, here, below, generation % 2 == 1);
                above = here;
                here = below;
            }
        }
        if near_dead_edge {
            for (var x: i32 = 0; x < RING; x++) { // unrolled
                let living: Cells = living_in_ring(tile, x);
                for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
                    slab[row + 1][x] &= living & living_row(slab_top(tile, lane) + row);
                }
            }
        }

        for (var x: i32 = 0; x < RING; x++) { // unrolled
            put(slot(lane, 0, x), slab[1][x]);
            put(slot(lane, SLAB_ROWS - 1, x), slab[SLAB_ROWS][x]);
        }
        workgroupBarrier();
    }

    for (var x: i32 = 0; x < TILE_BLOCKS; x++) { // unrolled
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            put(slot(lane, row, x), slab[row + 1][x]);
        }
    }
    workgroupBarrier();
    report(number, store_tile(tile, lane));
}

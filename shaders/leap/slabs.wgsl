// Evolves `leap.generations` at once, on GPUs. A workgroup holds one tile and its halo in registers: each lane owns a
// slab of SLAB_ROWS rows across the tile, and trades its first and last row with its neighbours through workgroup
// memory. Leaps start on even generations.
//
// Cells also enter and leave through workgroup memory, so that neighbouring lanes can touch
// neighbouring words of the board: an atomic access moves one word, and is dear when scattered.

#import shared/layout
#import shared/pages
#import shared/leap
#import shared/evolving
#import shared/states
#import host/board
#import host/rule

const_assert HALO % SLAB_ROWS == 0;

// A line of `traded` has two words for each lane, and a gap that puts columns in different memory banks.
const PITCH = 2 * SLAB_LANES + 2;

var<workgroup> traded: array<u32, SLAB_ROWS * RING * PITCH>;
var<workgroup> chosen_slot: i32;

// A column has one word for each row of a slab.
alias Column = array<u32, SLAB_ROWS>;

fn traded_at(owner: u32, row: i32, x: i32) -> u32 {
    return u32((row * RING + x) * PITCH) + 2u * (owner % SLAB_LANES);
}

fn put(place: u32, cells: Cells) {
    traded[place] = cells.x;
    traded[place + 1u] = cells.y;
}

fn take(place: u32) -> Cells {
    return vec2(traded[place], traded[place + 1u]);
}

fn slab_top(owner: u32) -> i32 {
    return i32(owner) * SLAB_ROWS - HALO;
}

// Loads the even or the odd columns of a block, for all of a slab's rows at once so that the loads overlap.
fn load_halves(around: Around, plane: i32, x: i32, top: i32, half: u32) -> Column {
    var words: array<vec2<u32>, SLAB_ROWS>;
    for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
        let word: i32 = 4 * in_plane(block_in(row_starts(around, top + row), x), plane) + i32(half);
        words[row] = vec2(atomicLoad(&board[word]), atomicLoad(&board[word + 2]));
    }
    var halves: Column;
    for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
        halves[row] = states(words[row].xxyy).x;
    }
    return halves;
}

fn load_tile(around: Around, plane: i32, lane: u32) {
    const HALVES_ACROSS = 2 * BLOCKS;
    let half: u32 = lane % 2u;
    let x: i32 = i32(lane / 2u % BLOCKS);
    for (var turn: i32 = 0; turn < BLOCKS; turn++) { // unrolled
        let owners: vec2<u32> = lane / HALVES_ACROSS + vec2<u32>(vec2(2 * turn, 2 * turn + 1) * (SLAB_LANES / HALVES_ACROSS));
        let upper: Column = load_halves(around, plane, x, slab_top(owners.x), half);
        let lower: Column = load_halves(around, plane, x, slab_top(owners.y), half);
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            traded[traded_at(owners.x, row, x) + half] = upper[row];
            traded[traded_at(owners.y, row, x) + half] = lower[row];
        }
    }
    for (var turn: i32 = 0; turn < 2; turn++) { // unrolled
        let owner: u32 = lane / 2u + u32(turn * SLAB_LANES / 2);
        let left: Column = load_halves(around, plane, -1, slab_top(owner), half);
        let right: Column = load_halves(around, plane, BLOCKS, slab_top(owner), half);
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            traded[traded_at(owner, row, BLOCKS) + half] = halo_of(vec2(left[row]), vec2(right[row])).x;
        }
    }
}

// Stores one plane of a tile's next states in bit 1, and returns its activity. A lane goes down one column of words.
fn store_tile(tile: Tile, plane: i32, lane: u32) -> u32 {
    const WORDS_ACROSS = 4 * BLOCKS;
    let x: i32 = i32(lane / 4u % BLOCKS);
    let part: u32 = lane % 4u;
    if x >= tile.blocks {
        return 0u;
    }
    let inside: u32 = block_of(board_columns(tile, x), vec2(0u))[part];
    var activity: u32 = 0u;
    var owner: u32 = HALO / SLAB_ROWS + lane / WORDS_ACROSS;
    for (; slab_top(owner) < tile.rows; owner += SLAB_LANES / WORDS_ACROSS) {
        let top: i32 = slab_top(owner);
        var now: Column;
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            now[row] = atomicLoad(&board[4 * in_plane(block_index(tile.slot, x, min(top + row, tile.rows - 1)), plane) + i32(part)]) & STATE;
        }
        var changed: u32 = 0u;
        var alive: u32 = 0u;
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            if top + row < tile.rows {
                let next: u32 = traded[traded_at(owner, row, x) + part % 2u] >> (part / 2u);
                let changes: u32 = (now[row] ^ next) & inside;
                let word: i32 = 4 * in_plane(block_index(tile.slot, x, top + row), plane) + i32(part);
                atomicStore(&board[word], now[row] | ((now[row] ^ changes) << 1u));
                changed |= changes;
                alive |= now[row] | next;
            }
        }
        activity |= activity_of(tile, x, top, top + SLAB_ROWS, changed, alive & inside);
    }
    return activity;
}

@compute @workgroup_size(SLAB_LANES)
fn leap_slabs(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        chosen_slot = awake_at(span.first + i32(group.x)).slot;
    }
    let slot: i32 = workgroupUniformLoad(&chosen_slot);
    if slot == 0 {
        return;
    }
    let tile: Tile = tile_of(slot);
    var slab: array<array<States, RING>, SLAB_ROWS>;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        if plane > 0 {
            workgroupBarrier();
        }
        load_tile(around_of(slot), plane, lane);
        workgroupBarrier();
        for (var x: i32 = 0; x < RING; x++) { // unrolled
            for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
                slab[row][x][plane] = take(traded_at(lane, row, x));
            }
        }
    }
    let near_dead_edge: bool = is_near_dead_edge(tile);

    for (var generation: i32 = 0; generation < leap.generations; generation++) {
        // `seen` has the signals of this lane's rows, between the nearest rows of the lanes above and below.
        var seen: array<array<Signals, RING>, SLAB_ROWS + 2>;
        for (var x: i32 = 0; x < RING; x++) { // unrolled
            for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
                seen[row + 1][x] = signals_of(slab[row][x]);
            }
        }
        for (var signal: i32 = 0; signal < SIGNALS; signal++) { // unrolled
            for (var x: i32 = 0; x < RING; x++) { // unrolled
                put(traded_at(lane, 0, x), seen[1][x][signal]);
                put(traded_at(lane, SLAB_ROWS - 1, x), seen[SLAB_ROWS][x][signal]);
            }
            workgroupBarrier();
            for (var x: i32 = 0; x < RING; x++) { // unrolled
                seen[0][x][signal] = take(traded_at(lane - 1u, SLAB_ROWS - 1, x));
                seen[SLAB_ROWS + 1][x][signal] = take(traded_at(lane + 1u, 0, x));
            }
            workgroupBarrier();
        }

        for (var x: i32 = 0; x < RING; x++) { // unrolled
            const west = (x + RING - 1) % RING;
            const east = (x + 1) % RING;
            var above: Rows = prepare_signals(seen[0][west], seen[0][x], seen[0][east]);
            var here: Rows = prepare_signals(seen[1][west], seen[1][x], seen[1][east]);
            for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
                let below: Rows = prepare_signals(seen[row + 2][west], seen[row + 2][x], seen[row + 2][east]);
                slab[row][x] = successor(slab[row][x], above, here, below, generation % 2 == 1);
                above = here;
                here = below;
            }
        }
        if near_dead_edge {
            for (var x: i32 = 0; x < RING; x++) { // unrolled
                let living: Cells = living_in_ring(tile, x);
                for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
                    slab[row][x] = with_state(slab[row][x], ~(living & living_row(tile, slab_top(lane) + row)), 0u);
                }
            }
        }
    }

    var activity: u32 = 0u;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        if plane > 0 {
            workgroupBarrier();
        }
        for (var x: i32 = 0; x < BLOCKS; x++) { // unrolled
            for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
                put(traded_at(lane, row, x), slab[row][x][plane]);
            }
        }
        workgroupBarrier();
        activity |= store_tile(tile, plane, lane);
    }
    report(tile, activity, 0, tile.rows);
}

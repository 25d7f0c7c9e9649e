// Evolve, `job.generations` at once, shaped for GPUs. A workgroup holds one tile and its halo in
// registers: each lane has a slab of SLAB_ROWS rows across the tile, and trades its first and last
// row with its neighbours through workgroup memory. Leaps start on even generations.

const HELD_ROWS = SLAB_LANES * SLAB_ROWS;

var<workgroup> traded: array<Cells, HELD_ROWS * RING>;
var<workgroup> chosen_tile: i32;

// Neighbouring lanes get neighbouring slots, which keeps them in different memory banks.
fn slot(lane: i32, row: i32, x: i32) -> i32 {
    return (row * RING + x) * SLAB_LANES + lane;
}

// Loads and stores go through workgroup memory so that neighbouring lanes touch neighbouring blocks.
fn load_tile(tile: Region, lane: i32) {
    for (var item: i32 = lane; item < HELD_ROWS * RING; item += SLAB_LANES) {
        let row: i32 = item / RING;
        let x: i32 = item % RING;
        let y: i32 = tile.top - GHOST_ROWS + row;
        var cells: Cells = load_states(tile.left + x, y);
        if x == TILE_BLOCKS {
            cells = halo_of(load_states(tile.left - 1, y), cells);
        }
        traded[slot(row / SLAB_ROWS, row % SLAB_ROWS, x)] = cells;
    }
}

fn store_tile(tile: Region, lane: i32) -> u32 {
    var activity: u32 = 0u;
    for (var item: i32 = lane; item < (tile.bottom - tile.top) * TILE_BLOCKS; item += SLAB_LANES) {
        let row: i32 = GHOST_ROWS + item / TILE_BLOCKS;
        let x: i32 = tile.left + item % TILE_BLOCKS;
        let y: i32 = tile.top + item / TILE_BLOCKS;
        if x < tile.right {
            let next: Cells = traded[slot(row / SLAB_ROWS, row % SLAB_ROWS, x - tile.left)];
            activity |= store_next(tile, x, y, load_states(x, y), next);
        }
    }
    return activity;
}

@compute @workgroup_size(SLAB_LANES)
fn leap_slabs(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let lane: i32 = i32(index);
    if lane == 0 {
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
    var living: array<Cells, RING>;
    for (var x: i32 = 0; x < RING; x++) { // unrolled
        living[x] = living_columns(tile.left + x);
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            slab[row + 1][x] = traded[slot(lane, row, x)];
        }
    }
    living[TILE_BLOCKS] = halo_of(living_columns(tile.left - 1), living[TILE_BLOCKS]);
    let top: i32 = tile.top - GHOST_ROWS + lane * SLAB_ROWS;

    for (var generation: i32 = 0; generation < job.generations; generation++) {
        for (var x: i32 = 0; x < RING; x++) { // unrolled
            slab[0][x] = traded[slot(max(lane - 1, 0), SLAB_ROWS - 1, x)];
            slab[SLAB_ROWS + 1][x] = traded[slot(min(lane + 1, SLAB_LANES - 1), 0, x)];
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
                let next: Cells = combine(above, here, below, generation % 2 == 1);
                slab[row + 1][x] = next & living[x] & living_row(top + row);
                above = here;
                here = below;
            }
            traded[slot(lane, 0, x)] = slab[1][x];
            traded[slot(lane, SLAB_ROWS - 1, x)] = slab[SLAB_ROWS][x];
        }
        workgroupBarrier();
    }

    for (var x: i32 = 0; x < TILE_BLOCKS; x++) { // unrolled
        for (var row: i32 = 0; row < SLAB_ROWS; row++) { // unrolled
            traded[slot(lane, row, x)] = slab[row + 1][x];
        }
    }
    workgroupBarrier();
    report(number, store_tile(tile, lane));
}

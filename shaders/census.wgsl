// Counts the live cells and finds their bounding box. Each column of each tile keeps a tally, so
// only tiles stamped since the last census are read again.

struct Tally {
    population: u32,
    // The columns that have a live cell, as the two halves of `Cells`.
    even_columns: u32,
    odd_columns: u32,
    // The first row with a live cell in the low half and the last in the high half, from the tile's top.
    rows: u32,
}

// Mirrors `Totals` in `src/engine/census.rs`.
struct Totals {
    population_low: atomic<u32>,
    population_high: atomic<u32>,
    left: atomic<i32>,
    top: atomic<i32>,
    right: atomic<i32>,
    bottom: atomic<i32>,
}

@group(1) @binding(0) var<storage, read> board: array<vec4<u32>>;
@group(2) @binding(0) var<storage, read_write> tallies: array<Tally>;
@group(2) @binding(1) var<storage, read_write> totals: Totals;

@compute @workgroup_size(LANES)
fn tally(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = job.first + i32(id.x);
    let x: i32 = item % job.blocks;
    let top: i32 = job.band_top + item / job.blocks * job.tile_rows;
    if item >= job.end || atomicLoad(&tiles[tile_at(x, top)].stamp) <= job.stamp {
        return;
    }

    let inside: Cells = board_columns(x);
    var population: u32 = 0u;
    var columns: Cells = vec2(0u);
    var first: i32 = 0;
    var last: i32 = 0;
    for (var row: i32 = 0; row < min(job.tile_rows, job.height - top); row++) {
        let cells: Cells = states(board[block_index(x, top + row)]) & inside;
        first = select(first, row, population == 0u);
        last = select(last, row, any(cells != vec2(0u)));
        population += count_cells(cells);
        columns |= cells;
    }
    tallies[top / job.tile_rows * job.blocks + x] = Tally(population, columns.x, columns.y, u32(first | (last << 16u)));
}

// Each item adds TALLIES_A_SUM tallies to the totals.
@compute @workgroup_size(LANES)
fn sum(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = job.first + i32(id.x);
    if item >= job.end {
        return;
    }
    var population: u32 = 0u;
    var least: vec2<i32> = vec2(job.width, job.height);
    var most: vec2<i32> = vec2(0);
    let end: i32 = min((item + 1) * TALLIES_A_SUM, job.tiles_down * job.blocks);
    for (var index: i32 = item * TALLIES_A_SUM; index < end; index++) {
        let found: Tally = tallies[index];
        if found.population != 0u {
            let corner: vec2<i32> = vec2(index % job.blocks * 64, index / job.blocks * job.tile_rows);
            let columns: Cells = vec2(found.even_columns, found.odd_columns);
            let first: vec2<i32> = 2 * vec2<i32>(countTrailingZeros(columns)) + vec2(0, 1);
            let last: vec2<i32> = 2 * (31 - vec2<i32>(countLeadingZeros(columns))) + vec2(0, 1);
            least = min(least, corner + vec2(min(first.x, first.y), i32(found.rows & 0xffffu)));
            most = max(most, corner + vec2(max(last.x, last.y), i32(found.rows >> 16u)));
            population += found.population;
        }
    }

    if population != 0u {
        if atomicAdd(&totals.population_low, population) > ~population {
            atomicAdd(&totals.population_high, 1u);
        }
        atomicMin(&totals.left, least.x);
        atomicMin(&totals.top, least.y);
        atomicMax(&totals.right, most.x);
        atomicMax(&totals.bottom, most.y);
    }
}

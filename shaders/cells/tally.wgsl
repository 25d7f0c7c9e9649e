// Counts the cells of each page, and finds the box around them.

#import shared/layout
#import shared/pages
#import shared/counting

struct Tally {
    population: atomic<u32>,
    left: atomic<i32>,
    top: atomic<i32>,
    right: atomic<i32>,
    bottom: atomic<i32>,
}

@group(2) @binding(0) var<storage, read_write> tallies: array<Tally>;

@compute @workgroup_size(LANES)
fn clear_tally(@builtin(global_invocation_id) id: vec3<u32>) {
    let slot: i32 = span.first + i32(id.x);
    if slot < span.end && is_stale(slot) {
        atomicStore(&tallies[slot].population, 0u);
        atomicStore(&tallies[slot].left, 64 * BLOCKS);
        atomicStore(&tallies[slot].top, span.rows);
        atomicStore(&tallies[slot].right, 0);
        atomicStore(&tallies[slot].bottom, 0);
    }
}

// Counts the cells of stale pages. TALLY_PARTS invocations take turns at the rows of each column of blocks.
@compute @workgroup_size(LANES)
fn tally(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = span.first + i32(id.x);
    let slot: i32 = item / BLOCKS / TALLY_PARTS;
    if item >= span.end || !is_stale(slot) {
        return;
    }
    let tile: Tile = tile_of(slot);
    let x: i32 = item % BLOCKS;
    let inside: Cells = board_columns(tile, x);
    var population: u32 = 0u;
    var columns: Cells = vec2(0u);
    var top: i32 = 0;
    var bottom: i32 = 0;
    for (var y: i32 = item / BLOCKS % TALLY_PARTS; y < tile.rows; y += TALLY_PARTS) {
        let cells: Cells = counted_cells(slot, x, y) & inside;
        top = select(top, y, population == 0u);
        bottom = select(bottom, y, any(cells != vec2(0u)));
        population += count_cells(cells);
        columns |= cells;
    }

    if population != 0u {
        let first: vec2<i32> = 2 * vec2<i32>(countTrailingZeros(columns)) + vec2(0, 1);
        let last: vec2<i32> = 2 * (31 - vec2<i32>(countLeadingZeros(columns))) + vec2(0, 1);
        atomicAdd(&tallies[slot].population, population);
        atomicMin(&tallies[slot].left, 64 * x + min(first.x, first.y));
        atomicMin(&tallies[slot].top, top);
        atomicMax(&tallies[slot].right, 64 * x + max(last.x, last.y));
        atomicMax(&tallies[slot].bottom, bottom);
    }
}

// Notes when each bin of cells last changed, for the long exposure. A bin has changed if the hash of its cells differs
// from the one that the last look kept. An item of work is one column of blocks of one page, within one row of bins.
// The host defines STRIPS, the number of hashes across a block.

#import shared/layout
#import shared/pages

// Mirrors `Look` in `src/engines/gpu/kernels/structs.rs`, which documents the fields.
struct Look {
    since: u32,
    level: u32,
    bins_across: i32,
    bins_down: i32,
    time: f32,
    compares: u32,
}

// Mirrors `WatchedPage` there.
struct WatchedPage {
    slot: i32,
    record: i32,
    bin_x: i32,
    bin_y: i32,
    within_x: i32,
    within_y: i32,
}

@group(0) @binding(1) var<uniform> look: Look;
@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;
@group(2) @binding(0) var<storage, read_write> watched: array<WatchedPage>;
@group(2) @binding(1) var<storage, read_write> hashes: array<u32>;
@group(2) @binding(2) var<storage, read_write> times: array<f32>;

// A strip has this many bits in each half of `Cells`.
const STRIP_BITS = u32(32 / STRIPS);

// Folds one row of a strip into its hash. The step can be undone, so a change to a single row always shows.
fn folded_in(hash: u32, cells: Cells, strip: u32) -> u32 {
    let bits: vec2<u32> = (cells >> vec2(strip * STRIP_BITS)) & vec2((1u << STRIP_BITS) - 1u);
    let product: u32 = (hash ^ bits.x ^ (bits.y << 16u)) * 0x85ebca6bu;
    return product ^ (product >> 15u);
}

@compute @workgroup_size(LANES)
fn note_changes(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = span.first + i32(id.x);
    if item >= span.end {
        return;
    }
    let items: i32 = BLOCKS * ((span.rows >> look.level) + 2);
    let page: WatchedPage = watched[item / items];
    // A page that has been freed is listed once more with slot 0, whose cells are dead.
    if page.slot != 0 && atomicLoad(&activities[page.slot].stamp) <= look.since {
        return;
    }
    let x: i32 = item % BLOCKS;
    let row_of_bins: i32 = item % items / BLOCKS;
    let top: i32 = (row_of_bins << look.level) - page.within_y;
    let tile: Tile = tile_of(page.slot);
    let inside: Cells = board_columns(tile, x);

    var found: array<u32, STRIPS>;
    for (var y: i32 = max(top, 0); y < min(top + (1 << look.level), tile.rows); y++) {
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
            let cells: Cells = states(board[in_plane(block_index(page.slot, x, y), plane)]) & inside;
            for (var strip: i32 = 0; strip < STRIPS; strip++) { // unrolled
                found[strip] = folded_in(found[strip], cells, u32(strip));
            }
        }
    }

    let first: i32 = (page.record * items + item % items) * STRIPS;
    let bin_y: i32 = page.bin_y + row_of_bins;
    let is_noted: bool = look.compares == 1u && u32(bin_y) < u32(look.bins_down);
    for (var strip: i32 = 0; strip < STRIPS; strip++) { // unrolled
        if hashes[first + strip] != found[strip] {
            hashes[first + strip] = found[strip];
            let bin_x: i32 = page.bin_x + ((page.within_x + 64 * x + strip * (64 / STRIPS)) >> look.level);
            if is_noted && u32(bin_x) < u32(look.bins_across) {
                times[bin_y * look.bins_across + bin_x] = look.time;
            }
        }
    }
}

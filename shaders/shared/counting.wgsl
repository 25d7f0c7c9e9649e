// The kernels that count cells share this code. They read again only the pages that have changed.

#import shared/layout
#import shared/pages

struct Count {
    since: u32,
    counted: u32,
    level: u32,
    bins_across: i32,
    bins_down: i32,
}

@group(0) @binding(1) var<uniform> count: Count;
@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;

fn is_stale(slot: i32) -> bool {
    return pages[slot].is_real != 0u && atomicLoad(&activities[slot].stamp) > count.since;
}

// Returns the live or the changing cells of a block, as `Counted` in `src/engines/gpu/pool/tally.rs` chooses.
fn counted_cells(slot: i32, x: i32, y: i32) -> Cells {
    let lowest: vec4<u32> = board[block_index(slot, x, y)];
    var changing: vec4<u32> = lowest ^ (lowest >> vec4(1u));
    var higher: vec4<u32> = vec4(0u);
    for (var plane: i32 = 0; plane < PLANES - 1; plane++) { // unrolled
        let block: vec4<u32> = board[in_plane(block_index(slot, x, y), plane + 1)];
        changing |= block ^ (block >> vec4(1u));
        higher |= block;
    }
    return states(select(lowest | higher, changing, count.counted == 1u));
}

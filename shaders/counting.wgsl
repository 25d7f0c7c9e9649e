// What the kernels that count cells share. They read again only the pages that have changed.

struct Count {
    since: u32,
    counts_changes: u32,
    level: u32,
    bins_across: i32,
    bins_down: i32,
}

@group(0) @binding(1) var<uniform> count: Count;
@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;

fn is_stale(slot: i32) -> bool {
    return pages[slot].is_real != 0u && atomicLoad(&traces[slot].stamp) > count.since;
}

// The live cells of a block or, between the evolve and shift dispatches, those whose two bits differ.
fn counted_cells(slot: i32, x: i32, y: i32) -> Cells {
    let block: vec4<u32> = board[block_index(slot, x, y)];
    return states(block) ^ (next_states(block) * count.counts_changes);
}

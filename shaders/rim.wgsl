// The rim: a copy of the cells along the board's four edges. Ghost cells come from the far side of
// the board, which may be in another band, so they are filled from here.
//
// It holds words of 32 cells in plain left-to-right order: GHOST_ROWS rows from the top edge inward,
// as many from the bottom edge, and then the first and last 32 cells of every row.

@group(0) @binding(3) var<storage, read_write> rim: array<u32>;

fn rim_row(bottom: bool, depth: i32) -> i32 {
    return (select(0, GHOST_ROWS, bottom) + depth) * 2 * job.blocks;
}

fn rim_side(y: i32) -> i32 {
    return rim_row(true, GHOST_ROWS) + 2 * y;
}

// The column at which a row's last 32 cells start.
fn right_side() -> i32 {
    return max(job.width - 32, 0);
}

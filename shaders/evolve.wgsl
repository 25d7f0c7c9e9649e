// Evolve, one generation: read bit 0 of the neighbours, and write the next state to bit 1 of the
// same buffer. Each invocation walks down a column of an awake tile, 64 cells at a time.

fn load_row(x: i32, y: i32) -> Row {
    // Of the blocks on either side only the nearest cell matters, which is in the nearest word.
    let word: i32 = 4 * block_index(x, y);
    let left: Cells = states(vec4(0u, 0u, 0u, atomicLoad(&board[word - 1])));
    let right: Cells = states(vec4(atomicLoad(&board[word + 4]), 0u, 0u, 0u));
    // A dead edge needs no care here: its ghost border is empty.
    return prepare(left, load_states(x, y), right);
}

@compute @workgroup_size(LANES)
fn evolve(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let share: Share = share_of(i32(group.x), i32(lane));
    if share.top == share.bottom {
        return;
    }

    let x: i32 = share.x;
    var above: Row = load_row(x, share.top - 1);
    var here: Row = load_row(x, share.top);
    var activity: u32 = 0u;
    for (var y: i32 = share.top; y < share.bottom; y++) {
        let below: Row = load_row(x, y + 1);
        let next: Cells = combine(above, here, below, job.odd != 0u);
        activity |= store_next(share.tile, x, y, here.centre, next);
        above = here;
        here = below;
    }
    report(share.number, activity);
}

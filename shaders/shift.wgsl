// Shift: move every cell's next state down from bit 1 to bit 0, in the tiles that were evolved.

@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;

@compute @workgroup_size(LANES)
fn shift(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let share: Share = share_of(i32(group.x), i32(lane));
    for (var y: i32 = share.top; y < share.bottom; y++) {
        let index: i32 = block_index(share.x, y);
        board[index] = (board[index] >> vec4(1u)) & vec4(STATE);
    }

    let is_first: bool = share.x == share.tile.left && share.top == share.tile.top && share.top < share.bottom;
    if is_first && (atomicLoad(&tiles[share.number].activity[1 - job.side]) & CHANGED) != 0u {
        atomicStore(&tiles[share.number].stamp, job.stamp);
    }
}

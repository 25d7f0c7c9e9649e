// Shift: move every cell's next state down from bit 1 to bit 0, in the tiles that were evolved.

@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;

@compute @workgroup_size(LANES)
fn shift(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let number: i32 = awake_tile(job.first + i32(group.x));
    let share: Region = share_of(region_of(number), i32(lane));
    for (var y: i32 = share.top; y < share.bottom; y++) {
        let index: i32 = block_index(share.left, y);
        board[index] = (board[index] >> vec4(1u)) & vec4(STATE);
    }

    if lane == 0u && number >= 0 && (atomicLoad(&tiles[number].activity[1 - job.side]) & CHANGED) != 0u {
        atomicStore(&tiles[number].stamp, job.stamp);
    }
}

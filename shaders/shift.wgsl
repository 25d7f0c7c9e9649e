// Shift: move every cell's next state down from bit 1 to bit 0, in the tiles that were evolved.

@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;

fn shift_share(share: Share) {
    for (var y: i32 = share.top; y < share.bottom; y++) {
        let index: i32 = block_index(share.x, y);
        board[index] = (board[index] >> vec4(1u)) & vec4(STATE);
    }

    let is_first: bool = share.x == share.tile.left && share.top == share.tile.top && share.top < share.bottom;
    if is_first && (atomicLoad(&tiles[share.number].activity[1 - job.side]) & CHANGED) != 0u {
        atomicStore(&tiles[share.number].stamp, job.stamp);
    }
}

// On a GPU a workgroup has one share. On a software driver it takes turns at several.
@compute @workgroup_size(LANES)
fn shift(
    @builtin(workgroup_id) id: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    var group: i32 = i32(id.x);
    loop {
        shift_share(share_of(group, i32(lane)));
        group += i32(groups.x);
        if TAKES_TURNS == 0 || is_past_end(gang_start(group)) {
            break;
        }
    }
}

// The shift step: move every cell's next state down from bit 1 to bit 0, in the rows that were evolved.

#import shared/layout
#import shared/pages
#import shared/leap

@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;

fn shift_page(rows: AwakeRows, lane: i32) {
    let tile: Tile = tile_of(rows.slot);
    let first: i32 = block_index(tile.slot, 0, 0);
    for (var block: i32 = rows.top * BLOCKS + lane; block < rows.bottom * BLOCKS; block += SLICES * LANES) {
        if block % BLOCKS < tile.blocks {
            for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
                let index: i32 = in_plane(first + block, plane);
                board[index] = (board[index] >> vec4(1u)) & vec4(STATE);
            }
        }
    }

    if lane == 0 && (atomicLoad(&activities[tile.slot].activity[1 - leap.side]) & CHANGED) != 0u {
        atomicStore(&activities[tile.slot].stamp, span.stamp);
    }
}

// On a GPU, SLICES workgroups share a page. On a software driver, one workgroup takes turns at several pages.
@compute @workgroup_size(LANES)
fn shift(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    var place: i32 = span.first + i32(group.x);
    loop {
        shift_page(awake_at(place), i32(group.y * LANES + lane));
        place += i32(groups.x);
        if TAKES_TURNS == 0 || place >= awake_end() {
            break;
        }
    }
}

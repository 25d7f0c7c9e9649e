// This shader is the plain way to run Life on a GPU: one word a cell, two buffers, nine loads. Only `lifeshift bench`
// uses it, as a baseline. SIDE is the board's width, and the edges are dead.

#import host/constants

@group(0) @binding(0) var<storage, read> now: array<u32>;
@group(0) @binding(1) var<storage, read_write> next: array<u32>;

fn cell(x: u32, y: u32) -> u32 {
    // Off the left or top, the coordinate has wrapped to a huge number.
    if x >= SIDE || y >= arrayLength(&now) / SIDE {
        return 0u;
    }
    return now[y * SIDE + x];
}

@compute @workgroup_size(8, 8)
fn baseline(@builtin(global_invocation_id) id: vec3<u32>) {
    let x: u32 = id.x;
    let y: u32 = id.y;
    if x >= SIDE || y >= arrayLength(&now) / SIDE {
        return;
    }
    let neighbours: u32 = cell(x - 1u, y - 1u) + cell(x, y - 1u) + cell(x + 1u, y - 1u) + cell(x - 1u, y)
        + cell(x + 1u, y) + cell(x - 1u, y + 1u) + cell(x, y + 1u) + cell(x + 1u, y + 1u);
    next[y * SIDE + x] = u32((neighbours | cell(x, y)) == 3u);
}

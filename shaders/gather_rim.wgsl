// Copies the cells along the edges into the rim, as deep as the leap is long.

@group(1) @binding(0) var<storage, read> board: array<vec4<u32>>;

// Moves bit i of the low half to bit 2i.
fn spread(half: vec2<u32>) -> vec2<u32> {
    var bits: vec2<u32> = (half | (half << vec2(8u))) & vec2(0x00ff00ffu);
    bits = (bits | (bits << vec2(4u))) & vec2(0x0f0f0f0fu);
    bits = (bits | (bits << vec2(2u))) & vec2(0x33333333u);
    return (bits | (bits << vec2(1u))) & vec2(0x55555555u);
}

// A block's left and right 32 cells, in plain order.
fn load_plain(x: i32, y: i32) -> vec2<u32> {
    let cells: Cells = states(board[block_index(x, y)]);
    return spread(vec2(cells.x & 0xffffu, cells.x >> 16u)) | (spread(vec2(cells.y & 0xffffu, cells.y >> 16u)) << vec2(1u));
}

// Items are the band's rows, then the blocks of the top and bottom rows.
@compute @workgroup_size(LANES)
fn gather_rim(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = job.first + i32(id.x);
    let rows: i32 = job.band_bottom - job.band_top;
    if item >= job.end {
        return;
    }

    if item < rows {
        let y: i32 = job.band_top + item;
        let start: i32 = right_side();
        let near: vec2<u32> = load_plain(start >> 6u, y);
        let words: vec2<u32> = select(near, vec2(near.y, load_plain((start >> 6u) + 1, y).x), (start & 32) != 0);
        let skipped: u32 = u32(start & 31);
        rim[rim_side(y)] = load_plain(0, y).x;
        rim[rim_side(y) + 1] = (words.x >> skipped) | ((words.y << 1u) << (31u - skipped));
    } else {
        let x: i32 = (item - rows) % job.blocks;
        let line: i32 = (item - rows) / job.blocks;
        let bottom: bool = (line & 1) == 1;
        let depth: i32 = line >> 1u;
        let y: i32 = select(depth, job.height - 1 - depth, bottom);
        if y >= job.band_top && y < job.band_bottom {
            let words: vec2<u32> = load_plain(x, y);
            rim[rim_row(bottom, depth) + 2 * x] = words.x;
            rim[rim_row(bottom, depth) + 2 * x + 1] = words.y;
        }
    }
}

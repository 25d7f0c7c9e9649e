// Fills the board with random cells, a block an invocation. Its twin is `src/life/soup.rs`.

@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;

fn scramble(input: vec2<u32>) -> vec2<u32> {
    var value: vec2<u32> = (input ^ (input >> vec2(16u))) * 0x85ebca6bu;
    value = (value ^ (value >> vec2(13u))) * 0xc2b2ae35u;
    return value ^ (value >> vec2(16u));
}

@compute @workgroup_size(LANES)
fn soup(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = job.first + i32(id.x);
    if item >= job.end {
        return;
    }
    let x: i32 = item % job.blocks;
    let y: i32 = job.band_top + item / job.blocks;
    let row: vec2<u32> = scramble(scramble(vec2(u32(job.soup_y + y))) + vec2(job.soup_key_0, job.soup_key_1));
    let first_pair: vec2<u32> = u32(job.soup_x + 64 * x) + row.x + vec2(0u, 1u);

    var cells: Cells = vec2(0u);
    for (var bit: u32 = 0u; bit < 32u; bit++) {
        let hash: vec2<u32> = scramble(scramble(first_pair + 2u * bit) ^ row.yy);
        cells |= vec2<u32>((hash >> vec2(8u)) < vec2(job.soup_threshold)) << vec2(bit);
    }
    board[block_index(x, y)] = block_of(cells & board_columns(x), vec2(0u));
}

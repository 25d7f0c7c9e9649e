// Sets or clears the cells of one plane that stencils cover. One invocation handles one row of a stencil.

#import shared/layout
#import shared/pages

struct Stencil {
    slot: i32,
    block: i32,
    first_word: i32,
    rows: i32,
}

struct SetCells {
    is_alive: u32,
}

@group(0) @binding(1) var<uniform> parameters: SetCells;
@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;
@group(2) @binding(0) var<storage, read_write> stencils: array<Stencil>;
// The stencils' rows are stored here, 64 cells each, in plain left-to-right order.
@group(2) @binding(1) var<storage, read_write> words: array<vec2<u32>>;

// Packs the even bits of a 64-bit row into one word, so that bit 2i moves to bit i.
fn squeeze(halves: vec2<u32>) -> u32 {
    var bits: vec2<u32> = halves & vec2(0x55555555u);
    bits = (bits | (bits >> vec2(1u))) & vec2(0x33333333u);
    bits = (bits | (bits >> vec2(2u))) & vec2(0x0f0f0f0fu);
    bits = (bits | (bits >> vec2(4u))) & vec2(0x00ff00ffu);
    bits = (bits | (bits >> vec2(8u))) & vec2(0xffffu);
    return bits.x | (bits.y << 16u);
}

@compute @workgroup_size(LANES)
fn set_cells(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = span.first + i32(id.x);
    if item >= span.end {
        return;
    }
    let stencil: Stencil = stencils[item / 64];
    let row: i32 = item % 64;
    if row < stencil.rows {
        let plain: vec2<u32> = words[stencil.first_word + row];
        let cells: Cells = vec2(squeeze(plain), squeeze(plain >> vec2(1u)));
        let block: i32 = stencil.block + row * BLOCKS;
        let old: Cells = states(board[block]);
        board[block] = block_of(select(old & ~cells, old | cells, parameters.is_alive != 0u), vec2(0u));
    }
    if row == 0 {
        disturb(stencil.slot);
    }
}

// This file says how cells lie in the board buffer. The host's side of it is `src/engines/gpu/kernels/packing.rs`.
//
// A cell is a two-bit field, 16 to a word: bit 0 is its state, and bit 1 its next state between the
// evolve and shift dispatches. Four words make a block of 64 cells of one row, with column c in
// field c / 4 of word c % 4. A rule with more states has PLANES such fields a cell, one for each binary
// digit, and a page holds its planes one after another.

const STATE = 0x55555555u;

// `Cells` has one bit for each cell of a block: even columns in x, odd columns in y, lowest bit leftmost. A cell's left
// and right neighbours are then both in the other component.
alias Cells = vec2<u32>;

fn states(block: vec4<u32>) -> Cells {
    return (block.xy & vec2(STATE)) | ((block.zw & vec2(STATE)) << vec2(1u));
}

fn next_states(block: vec4<u32>) -> Cells {
    return states(block >> vec4(1u));
}

fn block_of(now: Cells, next: Cells) -> vec4<u32> {
    return vec4(
        (now & vec2(STATE)) | ((next & vec2(STATE)) << vec2(1u)),
        ((now >> vec2(1u)) & vec2(STATE)) | (next & vec2(~STATE)),
    );
}

// Returns a word with its lowest `count` bits set. Any count is allowed.
fn low_bits(count: i32) -> u32 {
    return select((1u << u32(clamp(count, 0, 31))) - 1u, ~0u, count >= 32);
}

// Returns a mask of the leftmost `count` cells of a block.
fn first_cells(count: i32) -> Cells {
    return vec2(low_bits((count + 1) >> 1u), low_bits(count >> 1u));
}

fn count_cells(cells: Cells) -> u32 {
    return countOneBits(cells.x) + countOneBits(cells.y);
}

// Declares the board as whole blocks, which a GPU moves faster than atomic words. A neighbour may read a block while it
// is being written, but it looks only at bit 0, which is the same before and after.

#import shared/layout

@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;

fn load_word(block: i32, word: i32) -> u32 {
    return board[block][word];
}

fn load_states(block: i32) -> Cells {
    return states(board[block]);
}

fn store_block(block: i32, words: vec4<u32>) {
    board[block] = words;
}

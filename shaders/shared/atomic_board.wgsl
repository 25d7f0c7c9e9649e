// Declares the board as atomic words, because neighbours read bit 0 of a word while it is being written.

#import shared/layout

@group(1) @binding(0) var<storage, read_write> board: array<atomic<u32>>;

fn load_word(block: i32, word: i32) -> u32 {
    return atomicLoad(&board[4 * block + word]);
}

fn load_states(block: i32) -> Cells {
    return states(vec4(load_word(block, 0), load_word(block, 1), load_word(block, 2), load_word(block, 3)));
}

fn store_block(block: i32, words: vec4<u32>) {
    for (var word: i32 = 0; word < 4; word++) { // unrolled
        atomicStore(&board[4 * block + word], words[word]);
    }
}

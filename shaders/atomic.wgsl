// The board as atomic words: neighbours read bit 0 of a word while it is being written.

@group(1) @binding(0) var<storage, read_write> board: array<atomic<u32>>;

fn load_states(block: i32) -> Cells {
    let word: i32 = 4 * block;
    return states(vec4(
        atomicLoad(&board[word]),
        atomicLoad(&board[word + 1]),
        atomicLoad(&board[word + 2]),
        atomicLoad(&board[word + 3]),
    ));
}

// Fills ghost cells: copies of the cells across a joined edge, or in a page of another shelf. The
// host says what goes where, as splices. One from another shelf travels through the rim.

struct Splice {
    source: i32,
    step: i32,
    rim: i32,
    destination: i32,
    slot: i32,
    rows: i32,
    columns: u32,
}

@group(2) @binding(0) var<storage, read_write> splices: array<Splice>;
@group(2) @binding(1) var<storage, read_write> rim: array<Cells>;

fn rotated(bits: u32, by: u32) -> u32 {
    return (bits << (by & 31u)) | (bits >> ((32u - by) & 31u));
}

// A row of the source, with its cells in the columns that they are bound for.
fn fetch(splice: Splice, row: i32) -> Cells {
    var cells: Cells = load_states(splice.source + row * splice.step);
    cells = select(cells, reverseBits(cells.yx), (splice.columns >> 24u) != 0u);
    // Moving by an odd number of columns makes the odd ones even.
    let turn: u32 = (splice.columns >> 16u) & 0xffu;
    cells = select(cells, cells.yx, (turn & 1u) == 1u);
    return vec2(rotated(cells.x, (turn + 1u) / 2u), rotated(cells.y, turn / 2u));
}

@compute @workgroup_size(LANES)
fn gather_rim(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = span.first + i32(id.x);
    if item >= span.end {
        return;
    }
    let splice: Splice = splices[item / SPLICE_LANES];
    for (var row: i32 = item % SPLICE_LANES; row < splice.rows; row += SPLICE_LANES) {
        rim[splice.rim + row] = fetch(splice, row);
    }
}

@compute @workgroup_size(LANES)
fn ghosts(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = span.first + i32(id.x);
    if item >= span.end {
        return;
    }
    let splice: Splice = splices[item / SPLICE_LANES];
    let mask: Cells = first_cells(i32((splice.columns >> 8u) & 0xffu)) & ~first_cells(i32(splice.columns & 0xffu));
    var stirs: bool = false;
    for (var row: i32 = item % SPLICE_LANES; row < splice.rows; row += SPLICE_LANES) {
        var ghost: Cells;
        if splice.rim < 0 {
            ghost = fetch(splice, row) & mask;
        } else {
            ghost = rim[splice.rim + row] & mask;
        }
        let block: i32 = splice.destination + row * BLOCKS;
        let changes: Cells = (load_states(block) & mask) ^ ghost;
        stirs |= any(changes != vec2(0u)) || (leap.restart != 0u && any(ghost != vec2(0u)));
        if any(changes != vec2(0u)) {
            let born: vec4<u32> = block_of(changes & ghost, changes & ghost);
            let dead: vec4<u32> = block_of(changes & ~ghost, changes & ~ghost);
            for (var word: i32 = 0; word < 4; word++) { // unrolled
                atomicOr(&board[4 * block + word], born[word]);
                atomicAnd(&board[4 * block + word], ~dead[word]);
            }
        }
    }
    // This is how a change on the far side wakes the pages on this side.
    if stirs {
        atomicStore(&traces[splice.slot].activity[leap.side], ALL_ACTIVITY);
    }
}

// Fills ghost cells: copies of the cells across a joined edge, or in a page of another segment. The host says what goes
// where, as a list of copies. A copy from another segment passes through a staging buffer.

#import shared/layout
#import shared/pages
#import shared/leap
#import shared/atomic_board

struct GhostCopy {
    source: i32,
    step: i32,
    staging: i32,
    destination: i32,
    slot: i32,
    rows: i32,
    columns: u32,
}

@group(2) @binding(0) var<storage, read_write> copies: array<GhostCopy>;
@group(2) @binding(1) var<storage, read_write> staging: array<Cells>;

fn rotated(bits: u32, by: u32) -> u32 {
    return (bits << (by & 31u)) | (bits >> ((32u - by) & 31u));
}

// Loads one row of a copy's source, and moves its cells to the columns that they will have at the destination.
fn fetch(copy: GhostCopy, row: i32) -> Cells {
    var cells: Cells = load_states(copy.source + row * copy.step);
    cells = select(cells, reverseBits(cells.yx), (copy.columns >> 24u) != 0u);
    // Moving by an odd number of columns swaps the odd columns with the even ones.
    let turn: u32 = (copy.columns >> 16u) & 0xffu;
    cells = select(cells, cells.yx, (turn & 1u) == 1u);
    return vec2(rotated(cells.x, (turn + 1u) / 2u), rotated(cells.y, turn / 2u));
}

@compute @workgroup_size(LANES)
fn stage_ghosts(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = span.first + i32(id.x);
    if item >= span.end {
        return;
    }
    let copy: GhostCopy = copies[item / COPY_LANES];
    for (var row: i32 = item % COPY_LANES; row < copy.rows; row += COPY_LANES) {
        staging[copy.staging + row] = fetch(copy, row);
    }
}

@compute @workgroup_size(LANES)
fn ghosts(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = span.first + i32(id.x);
    if item >= span.end {
        return;
    }
    let copy: GhostCopy = copies[item / COPY_LANES];
    let mask: Cells = first_cells(i32((copy.columns >> 8u) & 0xffu)) & ~first_cells(i32(copy.columns & 0xffu));
    var wakes: bool = false;
    for (var row: i32 = item % COPY_LANES; row < copy.rows; row += COPY_LANES) {
        var ghost: Cells;
        if copy.staging < 0 {
            ghost = fetch(copy, row) & mask;
        } else {
            ghost = staging[copy.staging + row] & mask;
        }
        let block: i32 = copy.destination + row * BLOCKS;
        let changes: Cells = (load_states(block) & mask) ^ ghost;
        wakes |= any(changes != vec2(0u)) || (leap.restart != 0u && any(ghost != vec2(0u)));
        if any(changes != vec2(0u)) {
            let born: vec4<u32> = block_of(changes & ghost, changes & ghost);
            let dead: vec4<u32> = block_of(changes & ~ghost, changes & ~ghost);
            for (var word: i32 = 0; word < 4; word++) { // unrolled
                atomicOr(&board[4 * block + word], born[word]);
                atomicAnd(&board[4 * block + word], ~dead[word]);
            }
        }
    }
    // A changed ghost cell marks its page active, so that a change on the far side wakes the pages on this side.
    if wakes {
        atomicStore(&activities[copy.slot].activity[leap.side], ALL_ACTIVITY);
    }
}

// Fills the ghost border from the rim, as deep as the leap is long. This is the only kernel that
// knows how edges join; its twin is `Edges::beyond`.

@group(1) @binding(0) var<storage, read_write> board: array<vec4<u32>>;

// Division that rounds down. `%` of a negative number differs between drivers, so none is taken.
fn laps_of(at: vec2<i32>, size: vec2<i32>) -> vec2<i32> {
    let behind: vec2<bool> = at < vec2(0);
    let whole: vec2<i32> = select(at, -1 - at, behind) / size;
    return select(whole, -1 - whole, behind);
}

// The board cell that stands at a ghost position, and in z how many cells to its right follow suit.
fn source_of(at: vec2<i32>) -> vec3<i32> {
    let size: vec2<i32> = vec2(job.width, job.height);
    let laps: vec2<i32> = laps_of(at, size);
    let shift: vec2<i32> = vec2(job.shift_x, job.shift_y);
    var source: vec2<i32> = at;
    var in_order: bool = true;
    if job.edges == TORUS {
        source += laps.yx * shift;
    } else if job.edges == KLEIN_X {
        in_order = (laps.y & 1) == 0;
        source.x = select(-1 - at.x - shift.x, at.x, in_order);
    } else if job.edges == KLEIN_Y {
        source.y = select(-1 - at.y - shift.y, at.y, (laps.x & 1) == 0);
    } else {
        in_order = false;
        if all(laps != vec2(0)) {
            source -= laps;
        } else if job.edges == CROSS {
            source = select(at, -1 - at, laps == vec2(0));
        } else {
            source = (at - laps).yx;
        }
    }
    source -= laps_of(source, size) * size;
    return vec3(source, select(1, job.width - source.x, in_order));
}

// Moves bit 2i to bit i.
fn squeeze(even: vec2<u32>) -> vec2<u32> {
    var bits: vec2<u32> = even & vec2(0x55555555u);
    bits = (bits | (bits >> vec2(1u))) & vec2(0x33333333u);
    bits = (bits | (bits >> vec2(2u))) & vec2(0x0f0f0f0fu);
    bits = (bits | (bits >> vec2(4u))) & vec2(0x00ff00ffu);
    return (bits | (bits >> vec2(8u))) & vec2(0xffffu);
}

// The ghost cells of block x from column `start` up to `end`, which count from the block's left.
fn ghost_cells(x: i32, y: i32, start: i32, end: i32) -> Cells {
    var plain: vec2<u32> = vec2(0u);
    var column: i32 = start;
    while column < end {
        let source: vec3<i32> = source_of(vec2(64 * x + column, y));
        let depth: i32 = min(source.y, job.height - 1 - source.y);
        let on_right: bool = source.x >= 32;
        var word: i32 = rim_side(source.y) + i32(on_right);
        var skipped: i32 = source.x - select(0, right_side(), on_right);
        if depth < job.generations {
            word = rim_row(depth != source.y, depth) + (source.x >> 5u);
            skipped = source.x & 31;
        }
        let length: i32 = min(min(source.z, end - column), 32 - max(skipped, column & 31));
        let run: u32 = ((rim[word] >> u32(skipped)) & low_bits(length)) << u32(column & 31);
        plain |= select(vec2(run, 0u), vec2(0u, run), column >= 32);
        column += length;
    }
    let even: vec2<u32> = squeeze(plain);
    let odd: vec2<u32> = squeeze(plain >> vec2(1u));
    return vec2(even.x | (even.y << 16u), odd.x | (odd.y << 16u));
}

// Items are the three blocks of each of the band's rows that can hold ghost cells, then the blocks
// of the rows above and below the board.
@compute @workgroup_size(LANES)
fn ghosts(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = job.first + i32(id.x);
    let rows: i32 = job.band_bottom - job.band_top;
    let beside: bool = item < 3 * rows;
    var x: i32;
    var y: i32;
    if beside {
        x = select((job.width >> 6u) + item / rows - 1, -1, item < rows);
        y = job.band_top + item % rows;
    } else {
        let line: i32 = (item - 3 * rows) / (job.blocks + 2);
        x = (item - 3 * rows) % (job.blocks + 2) - 1;
        y = select(-1 - (line >> 1u), job.height + (line >> 1u), (line & 1) == 1);
    }
    let nearest_row: i32 = clamp(y, 0, job.height - 1);
    let start: i32 = max(select(-job.generations, job.width, beside && x >= 0) - 64 * x, 0);
    let end: i32 = min(job.width + job.generations - 64 * x, 64);
    if item >= job.end || start >= end || nearest_row < job.band_top || nearest_row >= job.band_bottom {
        return;
    }

    let mask: Cells = first_cells(end) & ~first_cells(start);
    let ghost: Cells = ghost_cells(x, y, start, end);
    let before: Cells = states(board[block_index(x, y)]);
    board[block_index(x, y)] = block_of((before & ~mask) | ghost, vec2(0u));

    // This is how a change on the far side of an edge wakes the tiles on this side.
    if any(ghost != (before & mask)) || (job.restart != 0u && any(ghost != vec2(0u))) {
        atomicStore(&tiles[tile_at(clamp(x, 0, job.blocks - 1), nearest_row)].activity[job.side], ALL_ACTIVITY);
    }
}

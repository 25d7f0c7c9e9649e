// The pyramid of counts that the board is drawn from at a distance. A bin of level n covers
// (BIN << n)² cells. Bins over tiles that have not been stamped since the last refresh are kept.

@group(1) @binding(0) var<storage, read> board: array<vec4<u32>>;
@group(2) @binding(0) var<storage, read_write> finer: array<u32>;
@group(2) @binding(1) var<storage, read_write> bins: array<u32>;

fn bins_of(level: u32) -> vec2<i32> {
    let side: i32 = BIN << level;
    return (vec2(64 * job.blocks, job.height) + side - 1) / side;
}

// Whether a column of blocks has changed in either of two rows, at most a tile apart.
fn is_stale(x: i32, top: i32, bottom: i32) -> bool {
    let stamp: u32 = atomicLoad(&tiles[tile_at(x, top)].stamp);
    return max(stamp, atomicLoad(&tiles[tile_at(x, min(bottom, job.height - 1))].stamp)) > job.stamp;
}

// Level 0, from the board: an item is the four bins across a block. It counts the live cells or,
// between the evolve and shift dispatches, those whose two bits differ.
@compute @workgroup_size(LANES)
fn count_bins(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = job.first + i32(id.x);
    let x: i32 = item % job.blocks;
    let bin_y: i32 = (job.band_top + BIN - 1) / BIN + item / job.blocks;
    let top: i32 = bin_y * BIN;
    if item >= job.end || !is_stale(x, top, top + BIN - 1) {
        return;
    }

    // A byte of `Cells` lies in one bin, so each byte of these sums counts one bin's even or odd columns.
    let inside: Cells = board_columns(x);
    var sums: vec2<u32> = vec2(0u);
    for (var y: i32 = top; y < min(top + BIN, job.height); y++) {
        let block: vec4<u32> = board[block_index(x, y)];
        var bits: Cells = (states(block) ^ (next_states(block) * job.counts_changes)) & inside;
        bits -= (bits >> vec2(1u)) & vec2(0x55555555u);
        bits = (bits & vec2(0x33333333u)) + ((bits >> vec2(2u)) & vec2(0x33333333u));
        sums += (bits + (bits >> vec2(4u))) & vec2(0x0f0f0f0fu);
    }
    for (var bin: i32 = 0; bin < 4; bin++) { // unrolled
        let halves: vec2<u32> = (sums >> vec2(8u * u32(bin))) & vec2(0xffu);
        bins[4 * (bin_y * job.blocks + x) + bin] = halves.x + halves.y;
    }
}

// A higher level, from the one below: an item is a bin.
@compute @workgroup_size(LANES)
fn merge_bins(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = job.first + i32(id.x);
    let across: i32 = bins_of(job.level).x;
    let bin: vec2<i32> = vec2(item % across, item / across);
    let side: i32 = BIN << job.level;
    // Bins wider than a block are few enough to redo every time.
    if item >= job.end || (side <= 64 && !is_stale(bin.x * side / 64, bin.y * side, bin.y * side + side - 1)) {
        return;
    }

    let below: vec2<i32> = bins_of(job.level - 1u);
    var count: u32 = 0u;
    for (var quarter: i32 = 0; quarter < 4; quarter++) { // unrolled
        let part: vec2<i32> = 2 * bin + vec2(quarter % 2, quarter / 2);
        if all(part < below) {
            count += finer[part.y * below.x + part.x];
        }
    }
    bins[item] = count;
}

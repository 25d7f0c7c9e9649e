// Counts cells in a grid of square bins, from which the board is drawn at a distance. An item of work is one column of
// blocks of one page, within one row of bins. Each item remembers what it last added to the bins, so a change to its
// page needs only the difference.

#import shared/layout
#import shared/pages
#import shared/counting

@group(2) @binding(0) var<storage, read_write> sources: array<i32>;
@group(2) @binding(1) var<storage, read_write> bins: array<atomic<u32>>;

// Finds the commonest state in each strip of 16 columns by Boyer and Moore's vote, in which one live cell of each row
// takes part. A bin keeps the latest result, and among equally late results the surest.
fn vote_on_states(tile: Tile, x: i32, rows: vec2<i32>, first_column: i32, bin_y: i32) {
    var leaders = vec4(0u);
    var leads = vec4(0u);
    for (var y: i32 = rows.x; y < rows.y; y++) {
        let live: Cells = counted_cells(tile.slot, x, y) & board_columns(tile, x);
        let strips = (vec4(live[y & 1]) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu);
        let bits = (select(firstTrailingBit(strips), firstLeadingBit(strips), (y & 2) == 0) + vec4(0u, 8u, 16u, 24u)) & vec4(31u);
        var votes = vec4(0u);
        for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
            let digits: u32 = states(board[in_plane(block_index(tile.slot, x, y), plane)])[y & 1];
            votes |= ((vec4(digits) >> bits) & vec4(1u)) << vec4(u32(plane));
        }
        let has_vote = strips != vec4(0u);
        leaders = select(leaders, votes, has_vote & (leads == vec4(0u)));
        leads = select(leads, select(leads - 1u, leads + 1u, votes == leaders), has_vote);
    }
    for (var strip: i32 = 0; strip < 4; strip++) { // unrolled
        let bin_x: i32 = (first_column + 16 * strip) >> count.level;
        if leaders[strip] != 0u && u32(bin_x) < u32(count.bins_across) && u32(bin_y) < u32(count.bins_down) {
            atomicMax(&bins[bin_y * count.bins_across + bin_x], (count.since << 14u) | (min(leads[strip], 63u) << 8u) | leaders[strip]);
        }
    }
}

@compute @workgroup_size(LANES)
fn count_bins(@builtin(global_invocation_id) id: vec3<u32>) {
    let item: i32 = span.first + i32(id.x);
    if item >= span.end {
        return;
    }
    // A page's record is its slot and its place in the grid, in cells, and then two words an item.
    let items: i32 = BLOCKS * ((span.rows >> count.level) + 2);
    let record: i32 = item / items * (3 + 2 * items);
    let slot: i32 = sources[record];
    if !is_stale(slot) {
        return;
    }
    let x: i32 = item % BLOCKS;
    let corner: vec2<i32> = vec2(sources[record + 1] + 64 * x, sources[record + 2]);
    let bin_y: i32 = (corner.y >> count.level) + item % items / BLOCKS;
    let tile: Tile = tile_of(slot);
    let inside: Cells = board_columns(tile, x);

    // Each byte of `Cells` lies in one strip of 16 columns. A strip's sum has 16 bits: 0 and 2 in x, 1 and 3 in y.
    var sums: vec2<u32> = vec2(0u);
    let top: i32 = (bin_y << count.level) - corner.y;
    if PLANES > 1 && count.counted == 2u {
        vote_on_states(tile, x, vec2(max(top, 0), min(top + (1 << count.level), tile.rows)), corner.x, bin_y);
        return;
    }
    for (var y: i32 = max(top, 0); y < min(top + (1 << count.level), tile.rows); y++) {
        var bits: Cells = counted_cells(slot, x, y) & inside;
        bits -= (bits >> vec2(1u)) & vec2(0x55555555u);
        bits = (bits & vec2(0x33333333u)) + ((bits >> vec2(2u)) & vec2(0x33333333u));
        bits = (bits + (bits >> vec2(4u))) & vec2(0x0f0f0f0fu);
        sums += (vec2(bits.x + bits.y) >> vec2(0u, 8u)) & vec2(0x00ff00ffu);
    }

    let kept: i32 = record + 3 + 2 * (item % items);
    let before: vec2<u32> = vec2<u32>(vec2(sources[kept], sources[kept + 1]));
    sources[kept] = i32(sums.x);
    sources[kept + 1] = i32(sums.y);
    for (var strip: i32 = 0; strip < 4; strip++) { // unrolled
        let counts: vec2<u32> = (vec2(sums[strip % 2], before[strip % 2]) >> vec2(16u * u32(strip / 2))) & vec2(0xffffu);
        let bin_x: i32 = (corner.x + 16 * strip) >> count.level;
        if counts.x != counts.y && u32(bin_x) < u32(count.bins_across) && u32(bin_y) < u32(count.bins_down) {
            atomicAdd(&bins[bin_y * count.bins_across + bin_x], counts.x - counts.y);
        }
    }
}

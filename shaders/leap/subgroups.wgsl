// Evolves `leap.generations` at once, on GPUs with subgroups. A workgroup holds a page and its halo in registers for
// the whole leap. A lane has one block by FOLDS rows, twice: bit 0 of each field is a cell of the upper half, and bit 1
// the cell HALF rows below. So loading needs no packing, and of a row's four words only two need a shift. Leaps start
// on even generations.

#import shared/layout
#import shared/pages
#import shared/leap
#import shared/evolving
#import shared/subgroups
#import host/board
#import host/circuit

const HALF = FOLDS * DOWN;

// Lanes trade their first and last rows here. Odd and even generations have a half each, which saves a barrier.
var<workgroup> traded: array<vec4<u32>, 4 * PAGE_LANES>;

// Prepares a block's two pairs of words for the circuit, with the edge cells of the lanes to the west and east.
fn spread(cells: vec4<u32>, members: vec2<u32>) -> array<Row, 2> {
    let west: u32 = (cells.w << 2u) | (subgroupShuffle(cells.w, members.x) >> 30u);
    let east: u32 = (cells.x >> 2u) | (subgroupShuffle(cells.x, members.y) << 30u);
    return array(summed(vec2(west, cells.x), cells.xy, cells.yz), summed(cells.yz, cells.zw, vec2(cells.w, east)));
}

// Builds a `Row` as `row_of` does, but with each sum spelled so that it can be one instruction.
fn summed(west: Cells, centre: Cells, east: Cells) -> Row {
    return Row(west, centre, east, west ^ east, west & east, west ^ (east ^ centre), east ^ ((west ^ east) & (east ^ centre)));
}

// Returns a two-bit field for each of a lane's rows, whose bits say whether its upper and lower half are on the board.
fn living_fields(tile: Tile, top: i32) -> u32 {
    let upper: u32 = low_bits(2 * (tile.bottom - top)) & ~low_bits(2 * (tile.top - top));
    let lower: u32 = low_bits(2 * (tile.bottom - top - HALF)) & ~low_bits(2 * (tile.top - top - HALF));
    return (upper & STATE) | (lower & ~STATE);
}

// Stores FOLDS rows of next states, given in bit 0 of `next`, in bit 1 of the board, and reports their activity.
fn store_rows(rows: AwakeRows, x: i32, top: i32, next: array<vec4<u32>, FOLDS>) {
    let tile: Tile = tile_of(rows.slot);
    if x < 0 || x >= tile.blocks || top >= rows.bottom || top + FOLDS <= rows.top {
        return;
    }
    let inside: vec4<u32> = block_of(board_columns(tile, x), vec2(0u));
    var changed: vec4<u32> = vec4(0u);
    var alive: vec4<u32> = vec4(0u);
    for (var batch: i32 = 0; batch < BATCHES; batch++) { // unrolled
        // Loading several rows before storing any lets their waits for memory overlap.
        var now: array<vec4<u32>, 4>;
        for (var row: i32 = 0; row < 4; row++) { // unrolled
            now[row] = board[block_index(tile.slot, x, clamp(top + 4 * batch + row, rows.top, rows.bottom - 1))] & vec4(STATE);
        }
        for (var row: i32 = 0; row < 4; row++) { // unrolled
            let y: i32 = top + 4 * batch + row;
            if y >= rows.top && y < rows.bottom {
                let changes: vec4<u32> = (now[row] ^ next[4 * batch + row]) & inside;
                board[block_index(tile.slot, x, y)] = now[row] | ((now[row] ^ changes) << vec4(1u));
                changed |= changes;
                alive |= now[row];
            }
        }
    }
    let stored: vec2<i32> = clamp(vec2(top, top + FOLDS), vec2(rows.top), vec2(rows.bottom));
    let any_changed: u32 = changed.x | changed.y | changed.z | changed.w;
    let any_alive: u32 = any_changed | u32(any((alive & inside) != vec4(0u)));
    report(tile, activity_of(tile, x, stored.x, stored.y, any_changed, any_alive), stored.x, stored.y);
}

@compute @workgroup_size(PAGE_LANES)
fn leap_subgroups(@builtin(workgroup_id) group: vec3<u32>, lane: Lane) {
    let number: u32 = number_of(lane);
    let place: i32 = span.first + i32(group.x);
    if number == 0u {
        traded[0] = vec4(u32(awake_at(place).slot));
    }
    let slot: i32 = i32(workgroupUniformLoad(&traded[0]).x);
    if slot == 0 {
        return;
    }

    // The first and last lanes of a row hold the halo.
    let x: i32 = i32(number % ACROSS) - 1;
    let top: i32 = i32(number / ACROSS) * FOLDS - HALO;
    let around: Around = around_of(slot);
    // The extra row at the end is for the first row of the lane below.
    var cells: array<vec4<u32>, FOLDS + 1>;
    for (var row: i32 = 0; row < FOLDS; row++) { // unrolled
        let upper: vec4<u32> = board[block_in(row_starts(around, top + row), x)];
        let lower: vec4<u32> = board[block_in(row_starts(around, top + row + HALF), x)];
        cells[row] = (upper & vec4(STATE)) | ((lower & vec4(STATE)) << vec4(1u));
    }

    let is_masked: bool = is_near_dead_edge(tile_of(slot));
    let members: vec2<u32> = beside(lane);
    for (var generation: i32 = 0; generation < leap.generations; generation++) {
        let firsts: u32 = u32(generation & 1) * 2u * PAGE_LANES;
        let lasts: u32 = firsts + PAGE_LANES;
        traded[firsts + number] = cells[0];
        traded[lasts + number] = cells[FOLDS - 1];
        workgroupBarrier();

        // The page's lower half follows its upper half, so rows that wrap around move to the other bit of each field.
        let over: vec4<u32> = traded[lasts + (number - ACROSS) % PAGE_LANES] << vec4(u32(number < ACROSS));
        var above: array<Row, 2> = spread(over, members);
        var upper: array<Row, 2> = spread(cells[0], members);
        for (var pair: i32 = 0; pair < PAIRS; pair++) { // unrolled
            if pair == PAIRS - 1 {
                cells[FOLDS] = traded[firsts + (number + ACROSS) % PAGE_LANES] >> vec4(u32(number + ACROSS >= PAGE_LANES));
            }
            let lower: array<Row, 2> = spread(cells[2 * pair + 1], members);
            let below: array<Row, 2> = spread(cells[2 * pair + 2], members);
            let left: array<Cells, 2> = combine_two(above[0], upper[0], lower[0], below[0], generation % 2 == 1);
            let right: array<Cells, 2> = combine_two(above[1], upper[1], lower[1], below[1], generation % 2 == 1);
            cells[2 * pair] = vec4(left[0], right[0]);
            cells[2 * pair + 1] = vec4(left[1], right[1]);
            above = lower;
            upper = below;
        }

        if is_masked {
            // The shifted term is 0, but keeps a compiler from holding the masks in registers that the cells need.
            let tile: Tile = tile_of(slot + (generation >> 30u));
            let columns: Cells = board_columns(tile, x);
            let living: u32 = living_fields(tile, top);
            for (var row: i32 = 0; row < FOLDS; row++) { // unrolled
                cells[row] &= block_of(columns, columns) & vec4(extractBits(living, 2u * u32(row), 2u) * STATE);
            }
        }
    }

    var upper: array<vec4<u32>, FOLDS>;
    var lower: array<vec4<u32>, FOLDS>;
    for (var row: i32 = 0; row < FOLDS; row++) { // unrolled
        upper[row] = cells[row];
        lower[row] = cells[row] >> vec4(1u);
    }
    store_rows(awake_at(place), x, top, upper);
    store_rows(awake_at(place), x, top + HALF, lower);
}

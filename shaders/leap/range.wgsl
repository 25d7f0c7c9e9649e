// Evolve, one generation of Larger than Life. Each invocation walks down part of a column of blocks with
// the totals of 64 cells, a `Cells` for each binary digit. From one row to the next only the rim of the
// neighbourhood changes, and the taps say how. Two circuits are generated:
//     fn sum_of(near: Cells, far: Cells, mask: vec2<u32>) -> Sum
//     fn lives(total: Total, alive: Cells, odd: bool) -> Cells

#import shared/layout
#import shared/pages
#import shared/leap
#import shared/evolving
#import shared/states
#import rules/decay
#import host/rule

// A tap is some cells of a row that enter or leave the neighbourhood. See `src/engines/gpu/kernels/structs.rs`.
struct Tap {
    x: i32,
    y: i32,
    weight: i32,
    low_mask: u32,
    high_mask: u32,
}

@group(2) @binding(0) var<storage, read_write> taps: array<Tap>;

// A total is stored as its excess over the lowest possible total, so that it is never negative.
alias Total = array<Cells, TOTAL_DIGITS>;
alias Sum = array<Cells, SUM_DIGITS>;

// Returns the 64 cells that start `by` cells into the block `near` and run on into `far`. `by` is less than 64.
fn slid(near: Cells, far: Cells, by: u32) -> Cells {
    let is_odd: bool = by % 2u == 1u;
    let low: Cells = select(near, vec2(near.y, (near.x >> 1u) | (far.x << 31u)), is_odd);
    let high: Cells = select(far, vec2(far.y, far.x >> 1u), is_odd);
    return (low >> vec2(by / 2u)) | ((high << vec2(1u)) << vec2(31u - by / 2u));
}

// Returns the cells in state 1 of block `x` of a row. The block may lie in the page to the left or right.
fn counted_at(starts: RowStarts, x: i32) -> Cells {
    let east: i32 = starts.east + min(x - BLOCKS, BLOCKS - 1);
    return is_state(load_planes(select(select(starts.own + x, east, x >= BLOCKS), starts.west + x + 1, x < 0)), 1u);
}

fn with_added(total: Total, sum: Sum, weight: i32) -> Total {
    let negative: Cells = all_or_none(weight < 0);
    var result: Total = total;
    for (var power: i32 = 0; power < WEIGHT_DIGITS; power++) { // unrolled
        let is_used: Cells = all_or_none(((abs(weight) >> u32(power)) & 1) == 1);
        var carry: Cells = negative;
        for (var digit: i32 = 0; digit < TOTAL_DIGITS; digit++) { // unrolled
            const place = clamp(digit - power, 0, SUM_DIGITS - 1);
            let addend: Cells = (sum[place] & is_used & all_or_none(place == digit - power)) ^ negative;
            let mixed: Cells = result[digit] ^ addend;
            result[digit] = mixed ^ carry;
            carry = (mixed & carry) | (~mixed & addend);
        }
    }
    return result;
}

// Adds one tap's cells to the totals of a block. Rows above `first` are taken to be empty.
fn with_tap(total: Total, index: i32, around: Around, x: i32, y: i32, first: i32) -> Total {
    let tap: Tap = taps[index];
    let starts: RowStarts = row_starts(around, max(y + tap.y, first));
    let column: i32 = x + (tap.x >> 6u);
    let middle: Cells = counted_at(starts, column + 1);
    let near: Cells = slid(counted_at(starts, column), middle, u32(tap.x & 63));
    let far: Cells = slid(middle, counted_at(starts, column + 2), u32(tap.x & 63));
    return with_added(total, sum_of(near, far, vec2(tap.low_mask, tap.high_mask)), select(0, tap.weight, y + tap.y >= first));
}

fn at_least(total: Total, least: u32) -> Cells {
    var reaches: Cells = vec2(~0u);
    for (var digit: i32 = 0; digit < TOTAL_DIGITS; digit++) { // unrolled
        reaches = select(reaches | total[digit], reaches & total[digit], ((least >> u32(digit)) & 1u) == 1u);
    }
    return reaches;
}

// A column of blocks is cut into PARTS, and STRIDE invocations take turns at the rows of each part.
@compute @workgroup_size(LANES)
fn evolve_range(@builtin(global_invocation_id) id: vec3<u32>) {
    let walker: i32 = i32(id.x) / BLOCKS;
    let rows: AwakeRows = awake_at(span.first + walker / STRIDE / PARTS);
    let tile: Tile = tile_of(rows.slot);
    let x: i32 = i32(id.x) % BLOCKS;
    let part_rows: i32 = (rows.bottom - rows.top + PARTS - 1) / PARTS;
    let part_top: i32 = rows.top + walker / STRIDE % PARTS * part_rows;
    let top: i32 = part_top + walker % STRIDE;
    let bottom: i32 = min(part_top + part_rows, rows.bottom);
    if x >= tile.blocks || top >= bottom {
        return;
    }

    var total: Total;
    for (var digit: i32 = 0; digit < TOTAL_DIGITS; digit++) { // unrolled
        total[digit] = all_or_none(((EMPTY_TOTAL >> u32(digit)) & 1) == 1);
    }
    let around: Around = around_of(tile.slot);
    var activity: u32 = 0u;
    // The walk starts where the neighbourhood only just reaches the first row that matters.
    for (var y: i32 = top - 2 * RANGE; y < bottom; y += STRIDE) {
        var index: i32 = 0;
        loop {
            for (var turn: i32 = 0; turn < BATCH; turn++) { // unrolled
                total = with_tap(total, index + turn, around, x, y, top - RANGE);
            }
            index += BATCH;
            if index >= TAPS || y + taps[index].y < top - RANGE {
                break;
            }
        }
        if y >= top {
            let own: States = load_planes(block_index(tile.slot, x, y));
            activity |= store_next(tile, x, y, own, decayed(own, lives(total, is_state(own, 1u), leap.odd != 0u)));
        }
    }
    report(tile, activity, top, bottom);
}

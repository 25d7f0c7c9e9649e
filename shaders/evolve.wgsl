// The evolve step for one generation: read bit 0 of the neighbours, and write the next state to bit 1 of the same
// buffer. SLICES workgroups share an awake page, and each invocation walks down part of a column of that page, 64 cells
// at a time.

#import shared/layout
#import shared/pages
#import shared/leap
#import shared/evolving
#import shared/states
#import host/board
#import host/rule

struct Loaded {
    own: States,
    rows: Rows,
}

fn load_row(around: Around, x: i32, y: i32) -> Loaded {
    let starts: RowStarts = row_starts(around, y);
    // Of the blocks on either side only the nearest cell matters, which is in the nearest word.
    var left: States;
    var right: States;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        left[plane] = states(vec4(0u, 0u, 0u, load_word(in_plane(block_in(starts, x - 1), plane), 3)));
        right[plane] = states(vec4(load_word(in_plane(block_in(starts, x + 1), plane), 0), 0u, 0u, 0u));
    }
    // A dead edge needs no care here: nothing beyond it is ever alive.
    let own: States = load_planes(starts.own + x);
    return Loaded(own, prepare_signals(signals_of(left), signals_of(own), signals_of(right)));
}

@compute @workgroup_size(LANES)
fn evolve(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    const PARTS = SLICES * LANES / BLOCKS;
    let rows: AwakeRows = awake_at(span.first + i32(group.x));
    let tile: Tile = tile_of(rows.slot);
    let walker: i32 = i32(group.y * LANES + lane);
    let x: i32 = walker % BLOCKS;
    let part_rows: i32 = (rows.bottom - rows.top + PARTS - 1) / PARTS;
    let top: i32 = rows.top + walker / BLOCKS * part_rows;
    let bottom: i32 = min(top + part_rows, rows.bottom);
    if x >= tile.blocks || top >= bottom {
        return;
    }

    let around: Around = around_of(tile.slot);
    var above: Loaded = load_row(around, x, top - 1);
    var here: Loaded = load_row(around, x, top);
    var activity: u32 = 0u;
    for (var y: i32 = top; y < bottom; y++) {
        let below: Loaded = load_row(around, x, y + 1);
        let next: States = successor(here.own, above.rows, here.rows, below.rows, leap.odd != 0u);
        activity |= store_next(tile, x, y, here.own, next);
        above = here;
        here = below;
    }
    report(tile, activity, top, bottom);
}

// Evolves GENERATIONS at once, on software drivers, where loads and stores are dear and spilled registers are cheap.
// Each invocation walks down the awake rows of a page, two rows at a time, through a pipeline with one stage a
// generation. Leaps start on even generations.

#import shared/layout
#import shared/pages
#import shared/leap
#import shared/evolving
#import shared/states
#import host/board
#import host/rule

alias Ring = array<States, RING>;

fn rows_at(west: States, own: States, east: States) -> Rows {
    return prepare_signals(signals_of(west), signals_of(own), signals_of(east));
}

// Returns the states with every cell dead that is not in `kept`.
fn only(own: States, kept: Cells) -> States {
    var left: States;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        left[plane] = own[plane] & kept;
    }
    return left;
}

fn leap_tile(rows: AwakeRows) {
    if rows.top >= rows.bottom {
        return;
    }
    let tile: Tile = tile_of(rows.slot);
    let around: Around = around_of(rows.slot);

    var living: array<Cells, RING>;
    for (var x: i32 = 0; x < RING; x++) { // unrolled
        living[x] = living_in_ring(tile, x);
    }

    // `held` keeps the last two rows that entered each stage of the pipeline.
    var held: array<array<Ring, 2>, GENERATIONS>;
    // `loaded` keeps the last GENERATIONS rows. Bit 0 is stored again along with bit 1, and keeping it saves a load.
    var loaded: array<Ring, GENERATIONS>;
    var activity: u32 = 0u;
    var changed_rows = vec2(rows.bottom, 0);

    for (var y: i32 = rows.top - GENERATIONS; y < rows.bottom + GENERATIONS; y += 2) {
        var flowing: array<Ring, 2>;
        for (var row: i32 = 0; row < 2; row++) { // unrolled
            let starts: RowStarts = row_starts(around, y + row);
            for (var x: i32 = 0; x < BLOCKS; x++) { // unrolled
                flowing[row][x] = load_planes(starts.own + x);
            }
            for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
                flowing[row][BLOCKS][plane] = halo_of(load_states(in_plane(starts.west, plane)), load_states(in_plane(starts.east, plane)));
            }
        }
        let now = array<Ring, 2>(loaded[0], loaded[1]);
        for (var age: i32 = 0; age < GENERATIONS - 2; age++) { // unrolled
            loaded[age] = loaded[age + 2];
        }
        loaded[GENERATIONS - 2] = flowing[0];
        loaded[GENERATIONS - 1] = flowing[1];

        for (var stage: i32 = 0; stage < GENERATIONS; stage++) { // unrolled
            let a: Ring = held[stage][0];
            let b: Ring = held[stage][1];
            let c: Ring = flowing[0];
            let d: Ring = flowing[1];
            held[stage] = flowing;
            let b_lives: Cells = living_row(tile, y - stage - 1);
            let c_lives: Cells = living_row(tile, y - stage);
            for (var x: i32 = 0; x < RING; x++) { // unrolled
                const west = (x + RING - 1) % RING;
                const east = (x + 1) % RING;
                let row_a: Rows = rows_at(a[west], a[x], a[east]);
                let row_b: Rows = rows_at(b[west], b[x], b[east]);
                let row_c: Rows = rows_at(c[west], c[x], c[east]);
                let row_d: Rows = rows_at(d[west], d[x], d[east]);
                flowing[0][x] = only(successor(b[x], row_a, row_b, row_c, stage % 2 == 1), living[x] & b_lives);
                flowing[1][x] = only(successor(c[x], row_b, row_c, row_d, stage % 2 == 1), living[x] & c_lives);
            }
        }

        for (var row: i32 = 0; row < 2; row++) { // unrolled
            let done: i32 = y + row - GENERATIONS;
            var of_row: u32 = 0u;
            for (var x: i32 = 0; x < BLOCKS; x++) { // unrolled
                if done >= rows.top && done < rows.bottom && x < tile.blocks {
                    of_row |= store_next(tile, x, done, now[row][x], flowing[row][x]);
                }
            }
            activity |= of_row;
            changed_rows = select(changed_rows, vec2(min(changed_rows.x, done), done + 1), (of_row & CHANGED) != 0u);
        }
    }
    report(tile, activity, changed_rows.x, changed_rows.y);
}

@compute @workgroup_size(STRIP_LANES)
fn leap_strips(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    // When there are fewer pages than lanes, several lanes share each page.
    let lanes: i32 = i32(groups.x) * STRIP_LANES;
    let parts: i32 = max(lanes / max(awake_end() - span.first, 1), 1);
    var place: i32 = span.first + i32(id.x) / parts;
    loop {
        let rows: AwakeRows = awake_at(place);
        let part_rows: i32 = (rows.bottom - rows.top + parts - 1) / parts;
        let top: i32 = rows.top + i32(id.x) % parts * part_rows;
        leap_tile(AwakeRows(rows.slot, top, min(top + part_rows, rows.bottom)));
        place += lanes;
        if TAKES_TURNS == 0 || place >= awake_end() {
            break;
        }
    }
}

// Evolve, GENERATIONS at once, shaped for software drivers, where loads and stores are dear and
// spilled registers are cheap. Each invocation walks down a whole tile, two rows at a time, through
// a pipeline with one stage a generation. Leaps start on even generations.

alias Ring = array<Cells, RING>;

fn leap_tile(number: i32) {
    if number < 0 {
        return;
    }
    let tile: Region = region_of(number);

    var living: Ring;
    for (var x: i32 = 0; x < RING; x++) { // unrolled
        living[x] = living_in_ring(tile, x);
    }

    // The last two rows that entered each stage.
    var held: array<array<Ring, 2>, GENERATIONS>;
    // The last GENERATIONS rows loaded: bit 0 is stored again with bit 1, and this saves a load.
    var loaded: array<Ring, GENERATIONS>;
    var activity: u32 = 0u;

    for (var y: i32 = tile.top - GENERATIONS; y < tile.bottom + GENERATIONS; y += 2) {
        var flowing: array<Ring, 2>;
        for (var row: i32 = 0; row < 2; row++) { // unrolled
            for (var x: i32 = 0; x < TILE_BLOCKS; x++) { // unrolled
                flowing[row][x] = load_states(tile.left + x, y + row);
            }
            flowing[row][TILE_BLOCKS] =
                halo_of(load_states(tile.left - 1, y + row), load_states(tile.left + TILE_BLOCKS, y + row));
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
            let b_lives: Cells = living_row(y - stage - 1);
            let c_lives: Cells = living_row(y - stage);
            for (var x: i32 = 0; x < RING; x++) { // unrolled
                const west = (x + RING - 1) % RING;
                const east = (x + 1) % RING;
                let row_a: Row = prepare(a[west], a[x], a[east]);
                let row_b: Row = prepare(b[west], b[x], b[east]);
                let row_c: Row = prepare(c[west], c[x], c[east]);
                let row_d: Row = prepare(d[west], d[x], d[east]);
                flowing[0][x] = combine(row_a, row_b, row_c, stage % 2 == 1) & living[x] & b_lives;
                flowing[1][x] = combine(row_b, row_c, row_d, stage % 2 == 1) & living[x] & c_lives;
            }
        }

        for (var row: i32 = 0; row < 2; row++) { // unrolled
            let done: i32 = y + row - GENERATIONS;
            for (var x: i32 = 0; x < TILE_BLOCKS; x++) { // unrolled
                if done >= tile.top && done < tile.bottom && tile.left + x < tile.right {
                    activity |= store_next(tile, tile.left + x, done, now[row][x], flowing[row][x]);
                }
            }
        }
    }
    report(number, activity);
}

@compute @workgroup_size(STRIP_LANES)
fn leap_strips(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    var place: i32 = job.first + i32(id.x);
    loop {
        leap_tile(awake_tile(place));
        place += i32(groups.x) * STRIP_LANES;
        if TAKES_TURNS == 0 || is_past_end(place) {
            break;
        }
    }
}

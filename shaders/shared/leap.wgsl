// The passes of a leap share its parameters, and the list of the pages that are awake.

#import shared/layout
#import shared/pages

struct Leap {
    generations: i32,
    odd: u32,
    side: i32,
    restart: u32,
    dead_edges: u32,
}

// The rows of a page that may change in this leap.
struct AwakeRows {
    slot: i32,
    top: i32,
    bottom: i32,
}

struct Awake {
    // The length of this leap's list is at index `leap.side`.
    counts: array<atomic<i32>, 2>,
    rows: array<AwakeRows>,
}

@group(0) @binding(1) var<uniform> leap: Leap;
@group(1) @binding(3) var<storage, read_write> awake: Awake;

// Returns where this dispatch's part of the list of awake pages ends.
fn awake_end() -> i32 {
    return min(span.end, atomicLoad(&awake.counts[leap.side]));
}

// Returns an entry of the list of awake pages. Past the end it gives slot 0, with no rows.
fn awake_at(place: i32) -> AwakeRows {
    if place >= awake_end() {
        return AwakeRows();
    }
    return awake.rows[place];
}

fn band_rows() -> i32 {
    const BANDS = 32 - i32(FIRST_BAND);
    return (span.rows + BANDS - 1) / BANDS;
}

// Returns the activity bits of the bands that hold the rows from `top` to `bottom`.
fn bands_of(top: i32, bottom: i32) -> u32 {
    return (low_bits((bottom - 1) / band_rows() + 1) & ~low_bits(top / band_rows())) << FIRST_BAND;
}

// The threshold of a soup whose density follows a map. It must agree with `src/life/density.rs`.

// Each vector holds a field of the host's `Scale`, across and down.
struct MapLayout {
    start: vec2<u32>,
    length: vec2<u32>,
    whole: vec2<u32>,
    fraction: vec2<u32>,
    // The number of levels in a row and in a column.
    size: vec2<u32>,
}

const STEPS: u32 = 256u;

@group(2) @binding(1) var<storage, read_write> map_layout: MapLayout;
// A word holds two levels.
@group(2) @binding(2) var<storage, read_write> levels: array<u32>;

// An invocation keeps the layout, and the last four levels that it read, since a software driver reads slowly.
var<private> map: MapLayout;
var<private> corners: vec4<u32>;
var<private> first_corner: u32 = 0xffffffffu;

fn prepare_density() {
    map = map_layout;
}

// Returns the upper half of a 64-bit product.
fn high_product(a: u32, b: u32) -> u32 {
    let low: u32 = (a & 0xffffu) * (b & 0xffffu);
    let first: u32 = (a >> 16u) * (b & 0xffffu) + (low >> 16u);
    let second: u32 = (a & 0xffffu) * (b >> 16u) + (first & 0xffffu);
    return (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u);
}

fn level_at(index: u32) -> u32 {
    return (levels[index / 2u] >> (16u * (index % 2u))) & 0xffffu;
}

fn blend(first: u32, second: u32, steps: u32) -> u32 {
    return first * (STEPS - steps) + second * steps;
}

// Scales a soup's threshold by the level at a cell, which is given by twice its coordinates.
fn threshold_at(doubled: vec2<u32>, threshold: u32) -> u32 {
    let halves: vec2<u32> = doubled - map.start;
    if any(halves >= map.length) {
        return 0u;
    }
    let rest: vec2<u32> = vec2(high_product(halves.x, map.fraction.x), high_product(halves.y, map.fraction.y));
    let steps: vec2<u32> = halves * map.whole + rest + STEPS / 2u;
    let above: u32 = steps.y / STEPS * map.size.x + steps.x / STEPS;
    if above != first_corner {
        let below: u32 = above + map.size.x;
        corners = vec4(level_at(above), level_at(above + 1u), level_at(below), level_at(below + 1u));
        first_corner = above;
    }
    let upper: u32 = blend(corners.x, corners.y, steps.x % STEPS);
    let lower: u32 = blend(corners.z, corners.w, steps.x % STEPS);
    return high_product(blend(upper, lower, steps.y % STEPS), 2u * threshold);
}

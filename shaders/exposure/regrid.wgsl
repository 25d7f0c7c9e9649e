// Fills a new layer of the long exposure from two old ones, of which the first counts wherever it reaches.

// Mirrors `Regrid` in `src/simulation/exposure/layers.rs`, which documents the fields.
struct Regrid {
    maps: array<vec4<f32>, 2>,
    sizes: array<vec4<i32>, 2>,
    bins: vec2<i32>,
    now: f32,
    start: f32,
    shift: vec4<f32>,
}

@group(0) @binding(0) var<uniform> regrid: Regrid;
@group(0) @binding(1) var<storage, read> first: array<f32>;
@group(0) @binding(2) var<storage, read> second: array<f32>;
@group(0) @binding(3) var<storage, read_write> times: array<f32>;

// A new bin looks at no more than this many old ones along each axis.
const MOST_TAPS = 32;

fn time_in(source: i32, wanted: vec2<i32>) -> f32 {
    let size: vec2<i32> = regrid.sizes[source].xy;
    let bin: vec2<i32> = clamp(wanted, vec2(0), size - 1);
    if source == 0 {
        return first[bin.y * size.x + bin.x];
    }
    return second[bin.y * size.x + bin.x];
}

// Returns the latest time among the old bins that lie within a larger new one.
fn latest(source: i32, corner: vec2<f32>, side: f32) -> f32 {
    let begin = vec2<i32>(max(corner, vec2(0.0)));
    let end = vec2<i32>(min(corner + side, vec2<f32>(regrid.sizes[source].xy)));
    let stride: vec2<i32> = (end - begin + MOST_TAPS - 1) / MOST_TAPS;
    var found: f32 = regrid.start;
    for (var y: i32 = begin.y; y < end.y; y += stride.y) {
        for (var x: i32 = begin.x; x < end.x; x += stride.x) {
            found = max(found, time_in(source, vec2(x, y)));
        }
    }
    return found;
}

// Returns a time for a small new bin that lies among larger old ones. Ages are blended by their logarithms, as the
// picture blends them.
fn blended(source: i32, middle: vec2<f32>) -> f32 {
    let bin = vec2<i32>(floor(middle - 0.5));
    let share: vec2<f32> = fract(middle - 0.5);
    let around = vec4(
        time_in(source, bin),
        time_in(source, bin + vec2(1, 0)),
        time_in(source, bin + vec2(0, 1)),
        time_in(source, bin + vec2(1, 1)),
    );
    let strength: f32 = regrid.maps[source].w;
    if all(around == around.xxxx) && strength == 1.0 {
        return around.x;
    }
    let logarithms: vec4<f32> = log2(12.0 + max(regrid.now - around, vec4(0.0)));
    let rows: vec2<f32> = mix(logarithms.xz, logarithms.yw, share.x);
    let oldest: f32 = log2(12.0 + regrid.now - regrid.start);
    return max(regrid.now + 12.0 - exp2(mix(oldest, mix(rows.x, rows.y, share.y), strength)), regrid.start);
}

@compute @workgroup_size(8, 8)
fn fill(@builtin(global_invocation_id) id: vec3<u32>) {
    let bin = vec2<i32>(id.xy);
    if any(bin >= regrid.bins) {
        return;
    }
    var time: f32 = regrid.start;
    for (var source: i32 = 0; source < 2; source++) {
        let side: f32 = regrid.maps[source].z;
        let corner: vec2<f32> = regrid.maps[source].xy + side * vec2<f32>(bin);
        if all(corner + side > vec2(0.0)) && all(corner < vec2<f32>(regrid.sizes[source].xy)) {
            if side >= 1.0 {
                time = latest(source, corner, side);
            } else {
                time = blended(source, corner + side / 2.0);
            }
            break;
        }
    }
    times[bin.y * regrid.bins.x + bin.x] = time - regrid.shift.x;
}

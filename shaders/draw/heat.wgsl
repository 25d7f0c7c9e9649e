// Turns the long exposure's times into a heat for each pixel, from 0 for the oldest to 1 for what is changing now.

#import draw/cover

// Mirrors `Heat` in `src/view/finish.rs`, which documents the fields.
struct Heat {
    maps: array<vec4<f32>, 2>,
    sizes: array<vec4<f32>, 2>,
    strengths: vec4<f32>,
    now: f32,
    span: f32,
    shear: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> view: Heat;
@group(0) @binding(1) var<storage, read> whole: array<f32>;
@group(0) @binding(2) var<storage, read> detail: array<f32>;

// A pixel takes in the bins within this distance of its middle. If it covers more than those, it skips some.
const WIDEST = 2.5;

// The logarithm shows a fire's edge and its oldest scar in one picture.
fn heat_of(time: f32) -> f32 {
    return max(1.0 - log2(1.0 + max(view.now - time, 0.0) / 12.0) / log2(1.0 + view.span / 12.0), 0.0);
}

// Returns the place of a pixel among the bins of a layer.
fn place_in(layer: i32, pixel: vec2<f32>) -> vec2<f32> {
    let map: vec4<f32> = view.maps[layer];
    let place: vec2<f32> = map.xy + pixel * map.zw + vec2(pixel.y * map.w * view.shear, 0.0);
    return place - view.sizes[layer].zw * floor(place / view.sizes[layer].zw);
}

@fragment
fn heat(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let in_detail: vec2<f32> = place_in(1, pixel.xy);
    let has_detail: bool = all(in_detail >= vec2(1.0)) && all(in_detail < view.sizes[1].xy - 1.0);
    let place: vec2<f32> = select(place_in(0, pixel.xy), in_detail, has_detail);
    let size: vec2<f32> = select(view.sizes[0].xy, view.sizes[1].xy, has_detail);
    let bins_a_pixel: f32 = select(view.maps[0].z, view.maps[1].z, has_detail);
    let reach: f32 = max(0.75 + 0.5 * bins_a_pixel, 1.0);
    if any(place >= size) {
        return vec4(0.0);
    }

    let strength: f32 = select(view.strengths.x, view.strengths.y, has_detail);
    let stride: f32 = ceil(reach / WIDEST);
    let first: vec2<f32> = floor(place + 0.5 - reach) + 0.5;
    // The sums are of the heat, of the fire and of the weights.
    var sums = vec3(0.0);
    var hottest: f32 = 0.0;
    for (var y: f32 = first.y; y < place.y + reach; y += stride) {
        for (var x: f32 = first.x; x < place.x + reach; x += stride) {
            let bin = vec2<i32>(clamp(vec2(x, y), vec2(0.0), size - 0.5));
            let index: i32 = bin.y * i32(size.x) + bin.x;
            var time: f32;
            if has_detail {
                time = detail[index];
            } else {
                time = whole[index];
            }
            let nearness: vec2<f32> = saturate(reach - abs(vec2(x, y) - place));
            let weight: f32 = nearness.x * nearness.y;
            let own: f32 = strength * heat_of(time);
            sums += weight * vec3(own, smoothstep(0.72, 1.0, own), 1.0);
            hottest = max(hottest, own * min(1.7 * weight, 1.0));
        }
    }
    // One hot bin must not turn a pixel white, and a lone glider must not be lost, so the hottest is mixed with the mean.
    let means: vec2<f32> = sums.xy / max(sums.z, 1e-6);
    let share: f32 = 0.62 * smoothstep(0.15, 0.6, bins_a_pixel);
    return vec4(0.0, 0.0, mix(means.x, max(hottest, means.x), share), means.y);
}

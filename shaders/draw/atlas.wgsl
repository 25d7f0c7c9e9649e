// Draws a wall of tori in one pass. `shaders/atlas.wgsl` says how their cells lie.
// The host defines PLANES, and CELLS_A_PIXEL along each axis.

#import draw/cover
#import host/constants

// Mirrors `WallUniform` in `src/atlas/picture.rs`.
struct WallUniform {
    // The colours are for the gaps between tori, dead cells and live cells, and then four stages of decay.
    colours: array<vec4<f32>, 7>,
    side: u32,
    words_across: u32,
    columns: u32,
    // The side of a torus's tile, the pitches and the margin are in pixels.
    tile: u32,
    pitch_x: u32,
    pitch_y: u32,
    margin: u32,
    // Either this scale or CELLS_A_PIXEL is 1.
    pixels_a_cell: u32,
    count: u32,
    unused_a: u32,
    unused_b: u32,
    unused_c: u32,
}

@group(0) @binding(0) var<uniform> wall: WallUniform;
// Each place on the wall has the number of its torus, and the last age that a dying cell reaches there.
@group(0) @binding(1) var<storage, read> places: array<vec2<u32>>;
@group(0) @binding(2) var<storage, read> cells: array<u32>;

// Divides by way of floats, because software drivers divide integers one lane at a time.
fn quotient(whole: vec2<u32>, part: vec2<u32>) -> vec2<u32> {
    return vec2<u32>((vec2<f32>(whole) + 0.5) / vec2<f32>(part));
}

fn colour_at(torus: u32, last_age: u32, unwrapped: vec2<u32>) -> vec4<f32> {
    let cell: vec2<u32> = unwrapped - quotient(unwrapped, vec2(wall.side)) * wall.side;
    var bits: u32 = 0u;
    for (var plane: i32 = 0; plane < PLANES; plane++) { // unrolled
        let row: u32 = (torus * PLANES + u32(plane)) * wall.side + cell.y;
        bits |= ((cells[row * wall.words_across + (cell.x >> 4u)] >> (2u * (cell.x & 15u))) & 1u) << u32(plane);
    }
    if PLANES == 1 {
        return select(wall.colours[2], wall.colours[1], bits == 0u);
    }
    let along: f32 = select(3.0, 2.0, last_age < 4u) * f32(bits >> 1u) / f32(max(last_age, 1u));
    var colour: vec4<f32> = mix(wall.colours[3], wall.colours[4], saturate(along));
    colour = mix(mix(colour, wall.colours[5], saturate(along - 1.0)), wall.colours[6], saturate(along - 2.0));
    return select(select(colour, wall.colours[2], last_age == 0u), wall.colours[1], bits == 0u);
}

@fragment
fn tori(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let pitch = vec2(wall.pitch_x, wall.pitch_y);
    let inset: vec2<u32> = vec2<u32>(pixel.xy) - wall.margin;
    let place: vec2<u32> = quotient(inset, pitch);
    let within: vec2<u32> = inset - place * pitch;
    let index: u32 = place.y * wall.columns + place.x;
    if any(pixel.xy < vec2(f32(wall.margin))) || any(within >= vec2(wall.tile)) || place.x >= wall.columns
        || index >= wall.count {
        return wall.colours[0];
    }
    // A tile that is smaller than its torus shows only a part of it, and a larger tile shows some of it twice.
    let torus: vec2<u32> = places[index];
    let first: vec2<u32> = quotient(within * CELLS_A_PIXEL, vec2(wall.pixels_a_cell));
    var sum = vec4(0.0);
    for (var y: i32 = 0; y < CELLS_A_PIXEL; y++) { // unrolled
        for (var x: i32 = 0; x < CELLS_A_PIXEL; x++) { // unrolled
            sum += colour_at(torus.x, torus.y, first + vec2<u32>(vec2(x, y)));
        }
    }
    return sum / f32(CELLS_A_PIXEL * CELLS_A_PIXEL);
}

// The drawing of the cells and its finish agree on these tones.

// The alpha of a drawn pixel says whether it is on the board, on a copy of a tiled one, or beyond the edge.
const ON_BOARD = 1.0;
const ON_COPY = 0.5;
const BEYOND = 0.0;

// The least tone of a pixel that has any live cell.
const LEAST_TONE = 0.22;

// Turns a share of live cells into a tone from 0 to 1. From afar thin cells are lifted, but only solid ones reach 1.
// `presence` is how much of the pixel counts as having any.
fn tone_of(share: f32, presence: f32, cells_a_pixel: f32) -> f32 {
    let where_present: f32 = clamp(share / max(presence, 1e-6), 1e-30, 1.0);
    let lifted: f32 = presence * mix(LEAST_TONE, 1.0, pow(where_present, 0.4));
    return mix(share, lifted, smoothstep(0.25, 1.5, cells_a_pixel));
}

fn tone_colour(tone: f32, background: vec3<f32>, faint: vec3<f32>, full: vec3<f32>) -> vec3<f32> {
    return mix(mix(background, faint, min(tone * 2.5, 1.0)), full, saturate((tone - 0.4) / 0.6));
}

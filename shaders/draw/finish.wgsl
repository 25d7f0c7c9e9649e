// Makes the picture from the drawn cells, the field, and three blurs of the field.
// The host defines HAS_STATES, for a rule with more than two, and HAS_EXPOSURE.

#import draw/cover
#import draw/tones
#import host/constants

// Mirrors `Finish` in `src/view/finish.rs`, which documents the fields.
struct Finish {
    background: vec4<f32>,
    faint: vec4<f32>,
    live: vec4<f32>,
    ramp: array<vec4<f32>, 5>,
    pixel: vec2<f32>,
    cells_a_pixel: f32,
    share_a_count: f32,
    exposure: f32,
    own_colours: f32,
    glow: f32,
    dimming: f32,
}

@group(0) @binding(0) var<uniform> view: Finish;
@group(0) @binding(1) var blending: sampler;
@group(0) @binding(2) var sketch: texture_2d<f32>;
@group(0) @binding(3) var field: texture_2d<f32>;
@group(0) @binding(4) var fine_blur: texture_2d<f32>;
@group(0) @binding(5) var medium_blur: texture_2d<f32>;
@group(0) @binding(6) var wide_blur: texture_2d<f32>;

// What the field says of a pixel, or of those around it.
struct Field {
    count: f32,
    presence: f32,
    heat: f32,
    fire: f32,
}

fn field_of(texel: vec4<f32>) -> Field {
    return Field(texel.x, texel.y, texel.z, texel.w);
}

fn heat_colour(heat: f32) -> vec3<f32> {
    var colour: vec3<f32> = view.background.rgb;
    for (var stop: i32 = 0; stop < 5; stop++) { // unrolled
        colour = mix(colour, view.ramp[stop].rgb, saturate(5.0 * heat - f32(stop)));
    }
    return colour;
}

fn on_ramp(tone: f32) -> vec3<f32> {
    return tone_colour(tone, view.background.rgb, view.faint.rgb, view.live.rgb);
}

// Returns how far a pixel's count stands out from those around it, from −1 to 1. The more cells a pixel has, the less
// of a difference is chance, so the more it is stretched.
fn ripple_of(here: Field, around: Field) -> f32 {
    let usual: f32 = max(around.count / max(around.presence, 1e-3), 1e-3);
    let cells: f32 = usual * view.share_a_count * view.cells_a_pixel * view.cells_a_pixel;
    let ripple: f32 = (here.count / usual - 1.0) * min(sqrt(cells) / 16.0, 10.0);
    return ripple / (1.0 + abs(ripple)) * smoothstep(0.9, 1.0, here.presence) * smoothstep(0.6, 0.95, around.presence);
}

@fragment
fn finished(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let drawn: vec4<f32> = textureLoad(sketch, vec2<i32>(pixel.xy), 0);
    let here: Field = field_of(textureLoad(field, vec2<i32>(pixel.xy), 0));
    let place: vec2<f32> = pixel.xy * view.pixel;
    let fine: Field = field_of(textureSampleLevel(fine_blur, blending, place, 0.0));
    let medium: Field = field_of(textureSampleLevel(medium_blur, blending, place, 0.0));
    let wide: Field = field_of(textureSampleLevel(wide_blur, blending, place, 0.0));
    let ground: vec3<f32> = view.background.rgb;

    // A lone object is lifted, and from very far it gains a halo. In a field, ripples are stretched instead.
    let distance: f32 = smoothstep(1.0, 2.5, view.cells_a_pixel);
    let loneness: f32 = distance * (1.0 - smoothstep(0.02, 0.4, medium.presence));
    let share: f32 = here.count * view.share_a_count;
    let plain: f32 = tone_of(share, here.presence, view.cells_a_pixel);
    let ripple: f32 = distance * ripple_of(here, medium);
    let lifted: f32 = mix(plain, max(plain, 0.85 * min(1.6 * here.presence, 1.0)), loneness);
    let tone: f32 = lifted + 0.9 * ripple * min(plain, 1.0 - plain);
    let solitude: f32 = 1.0 - smoothstep(0.008, 0.05, medium.presence);
    let halo: f32 = smoothstep(64.0, 1024.0, view.cells_a_pixel) * solitude * min(12.0 * fine.presence, 0.85);

    var colour: vec3<f32> = drawn.rgb + on_ramp(max(tone, halo)) - on_ramp(plain);
    if HAS_STATES == 1 {
        colour = ground + (drawn.rgb - ground) * select(1.0, tone / plain, plain > 0.0);
        colour = mix(colour, view.live.rgb, 0.5 * halo * (1.0 - here.presence));
    }

    if HAS_EXPOSURE == 1 {
        // Where everything around is hot, the heat is turned down, and the cells' own density gives the detail.
        let glare: f32 = smoothstep(0.35, 0.95, mix(medium.heat, wide.heat, 0.6));
        let smooth_share: f32 = mix(here.count, fine.count, 0.6 * distance) * view.share_a_count;
        let thickness: f32 = saturate(tone_of(smooth_share, max(here.presence, distance * fine.presence), view.cells_a_pixel) + 0.3 * ripple);
        let bareness: f32 = max(glare, 1.0 - smoothstep(0.3, 1.2, view.cells_a_pixel));
        let heat: f32 = max(here.heat, halo * min(12.0 * fine.heat, 1.0)) * mix(1.0, 0.36 + 0.64 * thickness, 0.92 * bareness);

        // Cells that lie still are kept dim, and ash, which is only noise from afar, is dimmest.
        let is_ash: f32 = smoothstep(1.0, 3.0, view.cells_a_pixel) * smoothstep(0.04, 0.16, wide.presence) * (1.0 - smoothstep(0.08, 0.3, medium.count * view.share_a_count));
        let still: vec3<f32> = (colour - ground) * mix(0.55, 0.05, is_ash);
        var exposed: vec3<f32> = heat_colour(heat) + still * (1.0 - smoothstep(0.1, 0.6, heat));

        // Under a rule with more states, the cells keep their colours, and the heat shows between them.
        let scar: vec3<f32> = heat_colour(here.heat * mix(0.75, 0.22, glare));
        let lit: vec3<f32> = (colour - ground) * mix(0.5, 1.0, smoothstep(0.2, 0.9, here.heat));
        exposed = mix(exposed, mix(scar, ground, saturate(1.3 * tone)) + lit, view.own_colours);

        let shine: f32 = view.glow * (0.3 * fine.fire + 0.6 * medium.fire + 0.35 * wide.fire) * (1.0 - 0.93 * glare) * (1.0 - 0.6 * view.own_colours);
        let tint: vec3<f32> = mix(view.ramp[2].rgb, view.ramp[3].rgb, 0.6) - ground;
        colour = mix(colour, exposed + shine * tint * (1.0 - 0.5 * heat), view.exposure);
    }

    colour = mix(colour, ground, view.dimming * f32(abs(drawn.a - ON_COPY) < 0.1));
    return vec4(select(colour, drawn.rgb, drawn.a == BEYOND), 1.0);
}

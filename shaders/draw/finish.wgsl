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
    let ripple: f32 = (here.count / usual - 1.0) * min(sqrt(cells) / 24.0, 10.0);
    return ripple / (1.0 + abs(ripple)) * smoothstep(0.9, 1.0, here.presence) * smoothstep(0.6, 0.95, around.presence);
}

// What the finish knows of a pixel and of its surroundings, from the nearest to the widest.
struct Around {
    here: Field,
    fine: Field,
    medium: Field,
    wide: Field,
}

// How distant the view is, from 0 where cells can be told apart to 1 where they cannot.
fn distance_of_view() -> f32 {
    return smoothstep(1.0, 2.5, view.cells_a_pixel);
}

// From very far a lone object would be one dim pixel, so it gains a halo of this strength.
fn halo_of(around: Around) -> f32 {
    let solitude: f32 = 1.0 - smoothstep(0.008, 0.05, around.medium.presence);
    return smoothstep(64.0, 1024.0, view.cells_a_pixel) * solitude * min(16.0 * around.fine.presence, 0.9);
}

// Returns the cells' colour and then their tone. A lone object is lifted, and in a field the ripples are stretched.
fn toned(drawn: vec3<f32>, around: Around) -> vec4<f32> {
    let here: Field = around.here;
    let plain: f32 = tone_of(here.count * view.share_a_count, here.presence, view.cells_a_pixel);
    let loneness: f32 = distance_of_view() * (1.0 - smoothstep(0.02, 0.4, around.medium.presence));
    let lifted: f32 = mix(plain, max(plain, 0.85 * min(mix(1.2, 1.6, smoothstep(8.0, 32.0, view.cells_a_pixel)) * here.presence, 1.0)), loneness);
    let tone: f32 = lifted + 0.9 * distance_of_view() * ripple_of(here, around.medium) * min(plain, 1.0 - plain);
    if HAS_STATES == 1 {
        let colour: vec3<f32> = mix(view.background.rgb, drawn, select(1.0, tone / plain, plain > 0.0));
        return vec4(mix(colour, view.live.rgb, 0.5 * halo_of(around) * (1.0 - here.presence)), tone);
    }
    return vec4(drawn + on_ramp(max(tone, halo_of(around))) - on_ramp(plain), tone);
}

// Returns the colour of the exposure, over cells that have been toned.
fn exposed(cells: vec4<f32>, around: Around) -> vec3<f32> {
    let here: Field = around.here;
    let ground: vec3<f32> = view.background.rgb;

    // Where everything around is hot, and close up, the heat is turned down, and the cells' density gives the detail.
    let glare: f32 = smoothstep(0.35, 0.97, mix(around.medium.heat, around.wide.heat, 0.65));
    let closeness: f32 = 1.0 - smoothstep(0.3, 1.2, view.cells_a_pixel);
    let bareness: f32 = max(glare, closeness);
    let share: f32 = mix(here.count, around.fine.count, 0.5 * distance_of_view()) * view.share_a_count;
    let presence: f32 = max(here.presence, distance_of_view() * around.fine.presence);
    let thickness: f32 = tone_of(share, presence, view.cells_a_pixel) + 0.3 * ripple_of(here, around.medium);
    // A thin line on cold ground is lifted, as a lone object is.
    let thinness: f32 = (1.0 - smoothstep(0.1, 0.45, around.medium.heat / max(here.heat, 1e-3))) * (1.0 - closeness);
    let own_heat: f32 = max(mix(here.heat, pow(here.heat + 1e-9, 0.62), thinness), halo_of(around) * min(12.0 * around.fine.heat, 1.0));
    let heat: f32 = own_heat * mix(1.0, mix(mix(0.24, 0.42, closeness), 1.0, saturate(1.15 * thickness)), bareness);

    // Cells that lie still are kept dim. Ash is dimmest, since from afar it is only noise.
    let is_field: f32 = smoothstep(1.0, 3.0, view.cells_a_pixel) * smoothstep(0.04, 0.16, around.wide.presence);
    let is_solid: f32 = smoothstep(0.08, 0.3, around.medium.count * view.share_a_count);
    var still: vec3<f32> = (cells.rgb - ground) * mix(mix(0.55, 0.42, distance_of_view()), mix(0.05, 0.4, is_solid), is_field);
    if HAS_STATES == 0 {
        still = mix(still, 0.62 * cells.a * (view.faint.rgb - ground), mix(0.55 * (1.0 - is_field), 1.0, is_solid) * distance_of_view());
    }
    let colour: vec3<f32> = heat_colour(heat) + still * (1.0 - smoothstep(0.1, 0.6, heat));

    // Under a rule with more states, cells that are changing can keep their own colours, with the scars between them.
    let is_busy: f32 = smoothstep(0.7, 1.0, here.heat);
    let scar: vec3<f32> = heat_colour(here.heat * mix(0.9, 0.16, glare));
    let lit: vec3<f32> = mix(still * (1.0 - 0.6 * here.heat), cells.rgb - ground, is_busy);
    let own: vec3<f32> = mix(scar, ground, is_busy * saturate(1.3 * cells.a)) + lit;

    let fire: f32 = 0.4 * around.fine.fire + 0.3 * sqrt(around.medium.fire) + 0.35 * around.medium.fire + 0.4 * around.wide.fire;
    let shine: f32 = view.glow * fire * (1.0 - bareness) * (1.0 - 0.6 * view.own_colours) * (1.0 - 0.5 * heat);
    return mix(colour, own, view.own_colours) + shine * (mix(view.ramp[2].rgb, view.ramp[3].rgb, 0.6) - ground);
}

@fragment
fn finished(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let drawn: vec4<f32> = textureLoad(sketch, vec2<i32>(pixel.xy), 0);
    let place: vec2<f32> = pixel.xy * view.pixel;
    let around = Around(
        field_of(textureLoad(field, vec2<i32>(pixel.xy), 0)),
        field_of(textureSampleLevel(fine_blur, blending, place, 0.0)),
        field_of(textureSampleLevel(medium_blur, blending, place, 0.0)),
        field_of(textureSampleLevel(wide_blur, blending, place, 0.0)),
    );
    let cells: vec4<f32> = toned(drawn.rgb, around);
    var colour: vec3<f32> = cells.rgb;
    if HAS_EXPOSURE == 1 {
        colour = mix(colour, exposed(cells, around), view.exposure);
    }
    colour = mix(colour, view.background.rgb, view.dimming * f32(abs(drawn.a - ON_COPY) < 0.1));
    return vec4(select(colour, drawn.rgb, drawn.a == BEYOND), 1.0);
}

// Halves a picture with a soft filter. Each halving doubles the width of the blur.

#import draw/cover

@group(0) @binding(0) var blending: sampler;
@group(0) @binding(1) var source: texture_2d<f32>;

@fragment
fn blur(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(source));
    let middle: vec2<f32> = pixel.xy / ceil(size / 2.0);
    // Four blended samples make the weights 1, 3, 3, 1 along each axis.
    var sum = vec4(0.0);
    for (var corner: i32 = 0; corner < 4; corner++) { // unrolled
        let offset: vec2<f32> = 1.5 * (vec2<f32>(vec2(corner % 2, corner / 2)) - 0.5);
        sum += textureSampleLevel(source, blending, middle + offset / size, 0.0) / 4.0;
    }
    return sum;
}

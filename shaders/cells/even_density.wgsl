// The threshold of a soup that is equally dense everywhere.

fn prepare_density() {}

fn threshold_at(doubled: vec2<u32>, threshold: u32) -> u32 {
    return threshold;
}

// This kernel ends every submission and counts it, so that the host can tell whether the GPU has really done them all.

@group(0) @binding(0) var<storage, read_write> done: u32;

@compute @workgroup_size(1)
fn receipt() {
    done += 1u;
}

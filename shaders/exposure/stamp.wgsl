// Writes the present time in the bins that an engine on the CPU has found changed.

// The first word is the time, and the rest are the numbers of the bins.
@group(0) @binding(0) var<storage, read> list: array<u32>;
@group(0) @binding(1) var<storage, read_write> times: array<u32>;

@compute @workgroup_size(128)
fn stamp(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x + 1u < arrayLength(&list) {
        times[list[id.x + 1u]] = list[0];
    }
}

//! Lets plain loops use the widest vector instructions that the processor has.

/// Runs `work`, compiled once for each kind of processor. `work` and all that it calls must be `#[inline(always)]`.
#[inline(always)]
pub fn with_simd<R>(work: impl FnOnce() -> R) -> R {
    // Without the `FnOnce` bound, a closure may be an `FnMut`, which is called through a shim that is not inlined.
    pulp::Arch::new().dispatch(work)
}

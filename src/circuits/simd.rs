//! Lets code use the widest vector instructions that the processor has.

use fearless_simd::{Level, Simd, dispatch};

/// Runs `work`, compiled once for each kind of processor. `work` and all that it calls must be `#[inline(always)]`.
#[inline(always)]
pub fn with_simd<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(Level::new(), _ => work())
}

/// Lists each kind of vector instruction that this processor has, with its name, the widest first.
pub fn vector_widths() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        ("AVX-512", best.as_avx512().map(Simd::level)),
        ("AVX2", best.as_avx2().map(Simd::level)),
        ("SSE4.2", best.as_sse4_2().map(Simd::level)),
        ("SSE2", best.as_sse2().map(Simd::level)),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [("128 bits", Some(dispatch!(best, simd => Simd::level(simd))))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

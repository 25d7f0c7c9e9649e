//! A count of the memory in use, for a driver that would not say when it runs out.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::gpu::Gpu;

/// The number of bytes that may still be claimed. Clones share the count.
#[derive(Clone)]
pub struct Allowance(Arc<AtomicU64>);

/// A claim holds some bytes of an allowance, and gives them back when it is dropped.
pub struct Claim(Allowance, u64);

impl Allowance {
    pub fn new(bytes: u64) -> Self {
        Self(Arc::new(bytes.into()))
    }

    /// Returns the allowance for a device. Metal grants any number of buffers, and then fails the work that uses too
    /// many. One buffer may be about half of its memory, so all buffers together are limited to that size.
    pub fn of(gpu: &Gpu) -> Self {
        let is_metal = gpu.info.backend == wgpu::Backend::Metal;
        Self::new(if is_metal { gpu.device.limits().max_buffer_size } else { u64::MAX })
    }

    pub fn claim(&self, bytes: u64) -> Option<Claim> {
        self.0.try_update(Relaxed, Relaxed, |left| left.checked_sub(bytes)).ok().map(|_| Claim(self.clone(), bytes))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.0.fetch_add(self.1, Relaxed);
    }
}

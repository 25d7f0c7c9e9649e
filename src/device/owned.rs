//! Frees a large buffer at once. A browser would keep a dropped one until it next collects garbage.

use std::sync::Arc;

/// The buffer is destroyed when the last clone of this is dropped. Work that has been submitted still finishes.
#[derive(Clone)]
pub struct Owner {
    _buffer: Arc<Doomed>,
}

struct Doomed(wgpu::Buffer);

impl Owner {
    pub fn of(buffer: &wgpu::Buffer) -> Self {
        Self { _buffer: Arc::new(Doomed(buffer.clone())) }
    }
}

impl Drop for Doomed {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

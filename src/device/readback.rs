//! Results on their way back to the host.

use std::sync::{Arc, OnceLock};

use super::gpu::Gpu;
use super::owned::Owner;
use super::receipts::RECEIPT_BYTES;
use crate::error::Result;
use crate::platform::{hold_up, until};

/// A buffer that the host can read, with room for a receipt at its end.
pub struct Staging {
    pub buffer: wgpu::Buffer,
}

impl Staging {
    pub fn new(gpu: &Gpu, size: u64) -> Result<Self> {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        Ok(Self { buffer: gpu.buffer("readback buffer", size + RECEIPT_BYTES, usage)? })
    }
}

pub struct Readback {
    gpu: Gpu,
    staging: wgpu::Buffer,
    _owner: Owner,
    receipt: u32,
    is_mapped: Arc<OnceLock<bool>>,
}

impl Readback {
    /// Submits an encoder whose last commands fill `staging`.
    pub fn start(gpu: &Gpu, encoder: wgpu::CommandEncoder, staging: Staging) -> Result<Self> {
        let staging = staging.buffer;
        let is_mapped: Arc<OnceLock<bool>> = Arc::default();
        let outcome = Arc::clone(&is_mapped);
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| {
            outcome.get_or_init(|| result.is_ok());
        });
        let receipt = gpu.submit_with_receipt(encoder, Some(&staging))?;
        Ok(Self { gpu: gpu.clone(), _owner: Owner::of(&staging), staging, receipt, is_mapped })
    }

    /// Whether the words are ready to be taken.
    pub fn has_arrived(&self) -> bool {
        self.is_mapped.get().is_some()
    }

    /// Asks the device for news, and says whether the words are ready to be taken.
    pub fn poll(&self) -> Result<bool> {
        if !self.has_arrived() {
            self.gpu.poll()?;
        }
        if !self.has_arrived() {
            hold_up();
        }
        Ok(self.has_arrived())
    }

    /// Waits for the words, and hands them to `read`.
    pub async fn receive<T>(self, read: impl FnOnce(&[u32]) -> T) -> Result<T> {
        until(|| self.poll()).await?;
        self.take(read)
    }

    /// Hands words that have arrived to `read`.
    pub fn take<T>(self, read: impl FnOnce(&[u32]) -> T) -> Result<T> {
        let view = (self.is_mapped.get() == Some(&true)).then(|| self.staging.get_mapped_range(..).ok()).flatten();
        match view.as_deref().map(bytemuck::cast_slice::<u8, u32>) {
            Some([words @ .., receipt]) if *receipt == self.receipt => Ok(read(words)),
            Some(_) => Err(self.gpu.fail("the GPU silently dropped some of its work; it may be out of memory")),
            None => Err(self.gpu.fail("the GPU could not return its results")),
        }
    }

    /// Reads back every word of a buffer.
    pub async fn words_of(gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<Vec<u32>> {
        Self::of_buffer(gpu, buffer)?.receive(<[u32]>::to_vec).await
    }

    /// Starts to read back every word of a buffer.
    pub fn of_buffer(gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<Self> {
        let staging = Staging::new(gpu, buffer.size())?;
        let mut encoder = gpu.encoder();
        encoder.copy_buffer_to_buffer(buffer, 0, &staging.buffer, 0, buffer.size());
        Self::start(gpu, encoder, staging)
    }
}

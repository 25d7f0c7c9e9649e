//! Reading results back to the host.

use super::Gpu;
use crate::error::{Error, Result};
use std::sync::mpsc;

impl Gpu {
    /// Lets `copy` fill a staging buffer of `size` bytes, waits, and hands its words to `read`.
    pub fn download<T>(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
        read: impl FnOnce(&[u32]) -> T,
    ) -> Result<T> {
        let usage: wgpu::BufferUsages = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let staging: wgpu::Buffer = self.buffer("readback buffer", size, usage)?;
        let mut encoder: wgpu::CommandEncoder = self.encoder();
        copy(&mut encoder, &staging);
        self.submit(encoder)?;

        let (sender, mapped): (mpsc::Sender<bool>, mpsc::Receiver<bool>) = mpsc::channel::<bool>();
        staging.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result.is_ok()).unwrap_or_default());
        self.wait()?;
        let failed = || -> Error { Error::Gpu("the GPU could not return its results".to_owned()) };
        // Another thread's poll may be the one that runs the callback.
        if mapped.recv() != Ok(true) {
            return Err(failed());
        }
        let view: wgpu::BufferView = staging.get_mapped_range(..).map_err(|_| failed())?;
        Ok(read(bytemuck::cast_slice(&view)))
    }

    /// Every word of a buffer.
    pub fn download_all(&self, buffer: &wgpu::Buffer) -> Result<Vec<u32>> {
        let copy = |encoder: &mut wgpu::CommandEncoder, staging: &wgpu::Buffer| {
            encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, buffer.size());
        };
        self.download(buffer.size(), copy, <[u32]>::to_vec)
    }
}

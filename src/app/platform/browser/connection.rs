//! Opens the browser's adapter, and a surface on the canvas.

use std::sync::Arc;

use winit::window::Window;

use super::page;
use crate::app::platform::screen::{Screen, create_surface};
use crate::device::{self, Allowance, Class, Gpu};
use crate::engines::gpu::{GpuContext, Shape};
use crate::error::{Error, Result};

pub struct Connection {
    pub screen: Screen,
    pub context: GpuContext,
}

pub async fn connect(window: Arc<Window>) -> Result<Connection> {
    let instance = device::instance(None);
    let adapter = device::pick_adapter(&instance, None, None).await.map_err(|_| Error::NoAdapter)?;
    let mut gpu = Gpu::open(&adapter).await?;
    if gpu.info.name.is_empty() {
        gpu.info.name = page::adapter_name().await.as_string().unwrap_or_default();
    }
    gpu.info.driver = page::user_agent();
    // A browser does not say whether a GPU is a card, but all of this maker's are.
    if gpu.info.name.to_lowercase().starts_with("nvidia") {
        gpu.class = Class::Discrete;
    }
    let lost = gpu.clone();
    gpu.device.set_device_lost_callback(move |_, cause| {
        lost.fail(&format!("the GPU device was lost: {cause}"));
        page::wake();
    });
    let surface = create_surface(&instance, &window)?;
    let screen = Screen::new(window, instance, surface, &gpu)?;
    let mut context = GpuContext::new(gpu);
    // A browser compiles while its pictures wait, and a software driver takes minutes over a deep strip.
    context.shape = Shape::FOR_GPUS;
    // A browser says too late that it has run out of memory, so all boards together are held to its largest buffer.
    context.allowance = Allowance::new(context.largest_buffer());
    Ok(Connection { screen, context })
}

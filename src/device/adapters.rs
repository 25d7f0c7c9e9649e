//! Finding and choosing an adapter.

use wgpu::{Adapter, AdapterInfo, Instance};

use crate::error::{Error, Result};

const NO_SURFACE: &str = "no graphics adapter can draw to this display, which may be remote or have too few colours. \
    Use the machine's own desktop, or `lifeshift run` or `lifeshift render`, which need no display";

/// The kind of an adapter, which is all that the rest of the program knows about its speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Software,
    Integrated,
    Discrete,
}

impl Class {
    pub fn of(info: &AdapterInfo) -> Self {
        Self::of_kind(info.device_type, &info.name)
    }

    fn of_kind(kind: wgpu::DeviceType, name: &str) -> Self {
        match kind {
            wgpu::DeviceType::Cpu => Self::Software,
            wgpu::DeviceType::DiscreteGpu => Self::Discrete,
            // All Apple silicon is integrated, even the chips that are as fast as a card.
            _ if name.starts_with("Apple M") && [" Pro", " Max", " Ultra"].iter().any(|tier| name.contains(tier)) => {
                Self::Discrete
            }
            _ => Self::Integrated,
        }
    }
}

/// Creates an instance that honours wgpu's environment variables. A window needs its `display` for OpenGL.
pub fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> Instance {
    Instance::new(descriptor(display))
}

/// Creates an instance without the OpenGL backend, for systems on which starting OpenGL fails.
pub fn instance_without_opengl() -> Instance {
    let mut descriptor = descriptor(None);
    descriptor.backends.remove(wgpu::Backends::GL);
    Instance::new(descriptor)
}

fn descriptor(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> wgpu::InstanceDescriptor {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.display = display;
    // Nothing is dispatched indirectly, and checking for it would cap buffers at 4 GiB.
    descriptor.flags = wgpu::InstanceFlags::empty();
    // No memory threshold is set: wgpu applies one to its own uploads too, and loses the device if one fails.
    descriptor.with_env()
}

/// Lists every adapter, and fails if there is none.
pub async fn adapters(instance: &Instance) -> Result<Vec<Adapter>> {
    let found = instance.enumerate_adapters(wgpu::Backends::all()).await;
    if found.is_empty() { Err(Error::NoAdapter) } else { Ok(found) }
}

pub fn describe(info: &AdapterInfo) -> String {
    format!("{} on {:?}", info.name, info.backend)
}

/// Picks the first adapter whose description contains `name`, or the high-performance one if none is named.
pub async fn pick_adapter(
    instance: &Instance,
    name: Option<&str>,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<Adapter> {
    let Some(name) = name.map(str::to_owned).or_else(|| std::env::var("WGPU_ADAPTER_NAME").ok()) else {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        if let Ok(best) = instance.request_adapter(&options).await {
            return Ok(best);
        }
        adapters(instance).await?;
        return Err(Error::Window(NO_SURFACE.to_owned()));
    };
    let mut found = adapters(instance).await?;
    found.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    if found.is_empty() {
        return Err(Error::Window(NO_SURFACE.to_owned()));
    }
    let names: Vec<String> = found.iter().map(|adapter| describe(&adapter.get_info())).collect();
    match names.iter().position(|candidate| candidate.to_lowercase().contains(&name.to_lowercase())) {
        Some(index) => Ok(found.swap_remove(index)),
        None => Err(Error::Gpu(format!("no adapter is named \"{name}\". There is: {}", names.join("; ")))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_larger_apple_chips_count_as_cards() {
        let names = ["Apple M1", "Apple M3 Pro", "Apple M4 Max", "Apple M2 Ultra", "Apple A18 Pro", "Intel Iris Pro"];
        let are_cards = names.map(|name| Class::of_kind(wgpu::DeviceType::IntegratedGpu, name) == Class::Discrete);
        assert_eq!(are_cards, [false, true, true, true, false, false]);
    }
}

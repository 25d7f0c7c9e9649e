//! Opens the desktop's window, its adapter and its first boards.

use std::sync::Arc;

use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::chooser::chooser_for;
use crate::app::platform::launch::{Launch, first_workbench};
use crate::app::platform::screen::{Screen, create_surface};
use crate::app::platform::window::OpenWindow;
use crate::app::storage::{Autosave, Settings, SettingsFile};
use crate::app::style;
use crate::device::{self, Gpu};
use crate::engines::gpu::GpuContext;
use crate::engines::gpu::tuning::autotune;
use crate::error::{Error, Result};
use crate::panics::catch_panic;
use crate::platform::{Block, data_folder};

pub fn open(event_loop: &ActiveEventLoop, launch: Launch) -> Result<OpenWindow> {
    let attributes = Window::default_attributes()
        .with_title("lifeshift")
        .with_inner_size(winit::dpi::LogicalSize::new(1280, 800))
        .with_min_inner_size(winit::dpi::LogicalSize::new(480, 320))
        .with_window_icon(style::icon())
        .with_fullscreen(launch.fullscreen.then_some(Fullscreen::Borderless(None)));
    // The desktop finds the program's entry, and so its icon, by this name.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "lifeshift", "lifeshift");
    let refusal = |error: winit::error::OsError| Error::Window(format!("cannot open a window: {error}"));
    let window: Arc<Window> = Arc::new(event_loop.create_window(attributes).map_err(refusal)?);

    // wgpu panics if EGL refuses this display without giving a reason, as NVIDIA's can.
    let instance = catch_panic(|| device::instance(Some(Box::new(event_loop.owned_display_handle()))))
        .unwrap_or_else(|_| device::instance_without_opengl());
    let surface = create_surface(&instance, &window)?;
    let gpu =
        Gpu::open(&device::pick_adapter(&instance, launch.adapter.as_deref(), Some(&surface)).block()?).block()?;
    let screen = Screen::new(Arc::clone(&window), instance, surface, &gpu)?;

    let mut settings_file = SettingsFile::usual();
    let settings: (Settings, Option<String>) = settings_file.as_mut().map(SettingsFile::load).unwrap_or_default();
    let mut workbench =
        first_workbench(GpuContext::new(gpu), launch, settings, Autosave::new(data_folder())).block()?;
    autotune::tune_in_background(&workbench.gpu_context);
    workbench.chooser = Some(chooser_for(&window));
    Ok(OpenWindow::new(screen, workbench, settings_file))
}

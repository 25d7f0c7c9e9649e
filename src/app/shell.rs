//! The winit event loop. The board runs between events, not in redraws, so it also runs while the
//! window is hidden; with nothing to do, the loop sleeps.

use super::actions::{Action, Leaving};
use super::files::Source;
use super::launch::{Launch, first_workbench};
use super::panels::Panels;
use super::rescue::rescue;
use super::screen::{Screen, create_surface};
use super::settings::Settings;
use super::style;
use super::workbench::{Request, Workbench};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::gpu::{self, Gpu};
use crate::panics::catch_panic;
use crate::words::grouped;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopBuilder};
use winit::window::{Fullscreen, Icon, Window, WindowAttributes, WindowId};

/// How often progress is redrawn, and a frame that could not be shown is tried again.
const PROGRESS_FRAME: Duration = Duration::from_millis(200);
/// Setting a title is a round trip to the desktop, so a running board's is set no oftener.
const TITLE_TIME: Duration = Duration::from_secs(1);

const ADVICE: &str = "Start lifeshift from a desktop (X11 also needs the packages libx11-xcb1, libxcursor1, libxi6 and \
    libxkbcommon-x11-0), or use `lifeshift run` or `lifeshift render`, which need none";

pub fn open_window(launch: Launch) -> Result<()> {
    let mut builder: EventLoopBuilder<()> = EventLoop::builder();
    // The default menu's Cmd+Q would end the process without asking about unsaved edits.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop: EventLoop<()> = catch_panic(|| builder.build())
        .and_then(|made| made.map_err(|_| "no display was found".to_owned()))
        .map_err(|cause: String| Error::Window(format!("cannot open a window: {cause}. {ADVICE}")))?;
    let mut shell: Shell = Shell { launch: Some(launch), open: None, closed: None, outcome: Ok(()) };
    let ran: Result<()> = catch_panic(|| event_loop.run_app(&mut shell))
        .and_then(|ran| ran.map_err(|error: EventLoopError| error.to_string()))
        .map_err(|cause: String| Error::Window(format!("the window was lost: {cause}")));
    if let Some(Open { bench, egui, screen, window, .. }) = shell.open {
        // A panic has closed the display that these would use in closing.
        std::mem::forget((egui, screen, window));
        shell.closed = Some(bench);
    }

    let outcome: Result<()> = shell.outcome.and(ran);
    let Some(mut bench) = shell.closed else { return outcome };
    let outcome: Result<()> = match outcome {
        Err(cause) if bench.document.has_unsaved_edits() => {
            Err(Error::Window(format!("{cause}. {}", rescue(&mut bench.document, &bench.engine))))
        }
        outcome => outcome,
    };
    // Last, since it waits for any file dialog that is still open.
    bench.close();
    outcome
}

struct Shell {
    launch: Option<Launch>,
    open: Option<Open>,
    /// What is left when the window has gone.
    closed: Option<Workbench>,
    outcome: Result<()>,
}

impl Shell {
    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() && self.outcome.is_ok() {
            self.outcome = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(launch) = self.launch.take() {
            let opened: Result<()> = Open::new(event_loop, launch).map(|open: Open| self.open = Some(open));
            self.end_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let result: Result<()> = self.open.as_mut().map_or(Ok(()), |open: &mut Open| open.handle(&event));
        self.end_on_error(event_loop, result);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let result: Result<()> = self.open.as_mut().map_or(Ok(()), |open: &mut Open| open.work(event_loop));
        self.end_on_error(event_loop, result);
    }

    /// The surface and the clipboard must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.closed = self.open.take().map(|open: Open| open.bench);
    }
}

struct Open {
    bench: Workbench,
    panels: Panels,
    egui: egui_winit::State,
    screen: Screen,
    window: Arc<Window>,
    /// The settings as the file has them.
    saved_settings: Settings,
    next_frame: Option<Instant>,
    last_frame: Instant,
    title: (String, Instant),
    /// The picture's size is known only once a frame has been laid out.
    laid_out: bool,
}

impl Open {
    fn new(event_loop: &ActiveEventLoop, launch: Launch) -> Result<Self> {
        let attributes: WindowAttributes = Window::default_attributes()
            .with_title("lifeshift")
            .with_inner_size(winit::dpi::LogicalSize::new(1280, 800))
            .with_min_inner_size(winit::dpi::LogicalSize::new(480, 320))
            .with_window_icon(Icon::from_rgba(style::icon(), style::ICON_SIDE, style::ICON_SIDE).ok())
            .with_fullscreen(launch.fullscreen.then_some(Fullscreen::Borderless(None)));
        // The desktop finds its entry, and so the icon, by this name.
        #[cfg(target_os = "linux")]
        let attributes: WindowAttributes =
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "lifeshift", "lifeshift");
        let window: Arc<Window> = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| Error::Window(format!("cannot open a window: {error}")))?,
        );

        // wgpu panics if EGL refuses this display without giving a reason, as NVIDIA's can.
        let instance: wgpu::Instance = catch_panic(|| gpu::instance(Some(Box::new(event_loop.owned_display_handle()))))
            .unwrap_or_else(|_| gpu::instance_without_opengl());
        let surface: wgpu::Surface<'static> = create_surface(&instance, &window)?;
        let gpu: Gpu = Gpu::open(&gpu::pick_adapter(&instance, launch.adapter.as_deref(), Some(&surface))?)?;
        let screen: Screen = Screen::new(Arc::clone(&window), instance, surface, &gpu)?;
        let largest: Option<usize> = Some(gpu.device.limits().max_texture_dimension_2d as usize);
        let egui: egui_winit::State = egui_winit::State::new(
            Default::default(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            largest,
        );

        let bench: Workbench = first_workbench(Engine::new(gpu), launch)?;
        let (saved_settings, now): (Settings, Instant) =
            (Settings { recent: Vec::new(), ..bench.settings.clone() }, Instant::now());
        let title: (String, Instant) = (String::new(), now);
        Ok(Self {
            bench,
            panels: Panels::default(),
            egui,
            screen,
            window,
            saved_settings,
            next_frame: Some(now),
            last_frame: now,
            title,
            laid_out: false,
        })
    }

    fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested => return self.redraw(),
            WindowEvent::Destroyed => return Err(Error::Window("the window was lost".to_owned())),
            WindowEvent::CloseRequested => self.bench.act(Action::Leave(Leaving::Quit)),
            _ if self.egui.on_window_event(&self.window, event).repaint => {}
            _ => return Ok(()),
        }
        self.window.request_redraw();
        Ok(())
    }

    fn redraw(&mut self) -> Result<()> {
        let started: Instant = Instant::now();
        let pictures: [&super::pictures::Picture; 2] = [&self.bench.pictures.main, &self.bench.pictures.minimap];
        self.panels.board.textures =
            [0, 1].map(|slot: usize| self.screen.texture_id(slot, pictures[slot].painter.picture()));
        let (context, input): (egui::Context, egui::RawInput) =
            (self.egui.egui_ctx().clone(), self.egui.take_egui_input(&self.window));
        let mut output: egui::FullOutput =
            context.run_ui(input, |ui: &mut egui::Ui| self.panels.show(ui, &mut self.bench));
        self.egui.handle_platform_output(&self.window, output.platform_output);
        let shapes: Vec<egui::ClippedPrimitive> = context.tessellate(output.shapes, output.pixels_per_point);
        let shown: bool = self.screen.present(&shapes, &mut output.textures_delta, output.pixels_per_point)?;

        let wanted: Duration = output
            .viewport_output
            .get(&egui::ViewportId::ROOT)
            .map_or(Duration::MAX, |viewport| viewport.repaint_delay);
        self.next_frame = started.checked_add(if shown { wanted } else { wanted.min(PROGRESS_FRAME) });
        (self.last_frame, self.laid_out, self.bench.pictures.frame_cost) = (Instant::now(), true, started.elapsed());
        Ok(())
    }

    fn work(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let mut news: bool = !self.bench.requests.is_empty();
        for request in std::mem::take(&mut self.bench.requests) {
            self.fulfil(request, event_loop);
        }
        if self.laid_out
            && self.bench.next_work().is_some_and(|due: Instant| due <= Instant::now() + Duration::from_millis(5))
        {
            news |= self.bench.work();
        }
        self.bench.engine.gpu.check()?;
        self.save_settings();
        self.update_title();

        let in_progress: bool = self.bench.task.is_some() || self.bench.document.progress().is_some();
        let due = |time: Instant| -> bool { time <= Instant::now() };
        if news || self.next_frame.is_some_and(due) || in_progress && due(self.last_frame + PROGRESS_FRAME) {
            self.next_frame = None;
            self.window.request_redraw();
        }
        let pending: Option<Instant> = (!self.bench.requests.is_empty()).then(Instant::now);
        let wake: Option<Instant> = [self.bench.next_work(), self.next_frame, pending].into_iter().flatten().min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        Ok(())
    }

    fn fulfil(&mut self, request: Request, event_loop: &ActiveEventLoop) {
        let mut clipboard = || -> Source { Source::Text(self.egui.clipboard_text().unwrap_or_default()) };
        match request {
            Request::Quit => event_loop.exit(),
            Request::ToggleFullScreen => {
                self.window.set_fullscreen(self.window.fullscreen().xor(Some(Fullscreen::Borderless(None))))
            }
            Request::Paste => self.bench.act(Action::Float(clipboard())),
            Request::OpenClipboard => self.bench.act(Action::Leave(Leaving::Open(clipboard()))),
        }
    }

    fn save_settings(&mut self) {
        if self.saved_settings != self.bench.settings {
            self.saved_settings = self.bench.settings.clone();
            self.bench.report(Settings::path().map_or(Ok(()), |path: PathBuf| self.saved_settings.save(&path)));
        }
    }

    /// The title tells a minimised window's progress.
    fn update_title(&mut self) {
        let Workbench { document, pictures, .. } = &self.bench;
        if document.is_running() && self.title.1.elapsed() < TITLE_TIME {
            return;
        }
        let title: String = format!(
            "{}{} · generation {} · population {} · lifeshift",
            self.bench.title(),
            if document.has_unsaved_edits() { " (edited)" } else { "" },
            grouped(pictures.generation),
            grouped(pictures.census.population),
        );
        if title != self.title.0 {
            self.window.set_title(&title);
            self.title = (title, Instant::now());
        }
    }
}

//! Handles an open window's events, frames and title.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::NamedKey;
use winit::window::{Fullscreen, Window};

use super::screen::Screen;
use crate::app::input::{Action, Backlog, Leaving, Request, restore_shift_delete};
use crate::app::panels::Panels;
use crate::app::session::Workbench;
use crate::app::source::Source;
use crate::app::storage::SettingsFile;
use crate::error::{Error, Result};
use crate::platform::Instant;
use crate::words::grouped;

/// Progress is redrawn this often, and a frame that could not be shown is tried again as often.
const PROGRESS_FRAME: Duration = Duration::from_millis(200);
/// Setting a title is a round trip to the desktop, so a running board's title is set at most this often.
const TITLE_TIME: Duration = Duration::from_millis(500);

pub struct OpenWindow {
    /// The workbench is never borrowed during a call to the display, because such a call may end the process.
    pub workbench: Rc<RefCell<Workbench>>,
    panels: Panels,
    pub egui: egui_winit::State,
    screen: Screen,
    window: Arc<Window>,
    pub settings_file: Option<SettingsFile>,
    backlog: Backlog,
    next_frame: Option<Instant>,
    last_frame: Instant,
    /// A frame that only moves an animation or shows progress comes at least this long after the last.
    pub animation_pause: Duration,
    title: (String, Instant),
    /// Whether a frame has been laid out. Until then the picture's size is unknown.
    laid_out: bool,
    /// The host sees each frame's output before egui acts on it.
    pub on_output: fn(&egui::Context, &egui::PlatformOutput),
    pub on_title: fn(&Window, &str),
}

impl OpenWindow {
    pub fn new(screen: Screen, workbench: Workbench, settings_file: Option<SettingsFile>) -> Self {
        let window = Arc::clone(&screen.window);
        let largest = Some(workbench.gpu_context.gpu.device.limits().max_texture_dimension_2d as usize);
        let density = Some(window.scale_factor() as f32);
        let egui = egui_winit::State::new(Default::default(), egui::ViewportId::ROOT, &window, density, None, largest);
        let now = Instant::now();
        Self {
            workbench: Rc::new(RefCell::new(workbench)),
            panels: Panels::default(),
            egui,
            screen,
            window,
            settings_file,
            backlog: Backlog::default(),
            next_frame: Some(now),
            last_frame: now,
            animation_pause: Duration::ZERO,
            title: (String::new(), now),
            laid_out: false,
            on_output: |_, _| {},
            on_title: Window::set_title,
        }
    }

    /// Gives the workbench and leaks the rest, which could not be dropped after a panic has closed the display.
    pub fn abandon(self) -> Rc<RefCell<Workbench>> {
        std::mem::forget((self.egui, self.screen, self.window));
        self.workbench
    }

    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested => return self.redraw(),
            WindowEvent::Destroyed => return Err(Error::Window("the window was lost".to_owned())),
            WindowEvent::CloseRequested => self.workbench.borrow_mut().act(Action::Leave(Leaving::Quit)),
            _ => {
                let known = self.egui.egui_input().events.len();
                let response = self.egui.on_window_event(&self.window, event);
                if matches!(event, WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Delete) {
                    restore_shift_delete(&mut self.egui.egui_input_mut().events[known..]);
                }
                if !response.repaint {
                    return Ok(());
                }
            }
        }
        self.window.request_redraw();
        Ok(())
    }

    fn redraw(&mut self) -> Result<()> {
        let started = Instant::now();
        self.panels.take_textures(&self.workbench.borrow(), |slot, picture| self.screen.texture_id(slot, picture));
        let egui = self.egui.egui_ctx().clone();
        let mut input = self.egui.take_egui_input(&self.window);
        self.backlog.deal(&mut input.events, &egui, self.workbench.borrow().ui_state.dialog.is_some());
        if !self.backlog.is_empty() {
            self.window.request_redraw();
        }
        let is_full_screen = self.window.fullscreen().is_some();
        self.workbench.borrow_mut().ui_state.is_full_screen = is_full_screen;
        let mut output = egui.run_ui(input, |ui| self.panels.show(ui, &mut self.workbench.borrow_mut()));
        (self.on_output)(&egui, &output.platform_output);
        self.egui.handle_platform_output(&self.window, output.platform_output);
        let shapes = egui.tessellate(output.shapes, output.pixels_per_point);
        let shown = self.screen.present(&shapes, &mut output.textures_delta, output.pixels_per_point)?;

        let root = output.viewport_output.get(&egui::ViewportId::ROOT);
        let wanted = root.map_or(Duration::MAX, |viewport| viewport.repaint_delay);
        self.next_frame = started.checked_add(if shown { wanted } else { wanted.min(PROGRESS_FRAME) });
        self.last_frame = Instant::now();
        self.laid_out = true;
        self.workbench.borrow_mut().viewport.pictures.frame_cost = started.elapsed();
        Ok(())
    }

    /// Works for a moment, tells the event loop when to wake, and says whether the user has quit. Unless it `may_run`,
    /// it only keeps the work and the settings.
    pub fn work(&mut self, event_loop: &ActiveEventLoop, may_run: bool) -> Result<bool> {
        let requests = std::mem::take(&mut self.workbench.borrow_mut().ui_state.requests);
        if requests.contains(&Request::Quit) {
            return Ok(true);
        }
        for &request in requests.iter() {
            self.fulfil(request);
        }

        let is_due = |time: Instant| -> bool { time <= Instant::now() };
        let mut workbench = self.workbench.borrow_mut();
        let has_work = workbench.next_work().is_some_and(|due| due <= Instant::now() + Duration::from_millis(5));
        let mut news = self.laid_out && may_run && has_work && workbench.work() || !requests.is_empty();
        let said = workbench.ui_state.message.as_ref().map(|message| message.since);
        let next_copy = workbench.autosave();
        workbench.gpu_context.gpu.check()?;
        if let Some(file) = &mut self.settings_file {
            let stored = file.store(&workbench.settings);
            workbench.ui_state.report_lasting(stored);
        }
        news |= said != workbench.ui_state.message.as_ref().map(|message| message.since);
        let next_frame = self.next_frame.map(|time| time.max(self.last_frame + self.animation_pause));
        let next_progress = self.last_frame + PROGRESS_FRAME.max(self.animation_pause);
        news |= next_frame.is_some_and(is_due) || workbench.is_busy() && is_due(next_progress);
        if news {
            self.next_frame = None;
        }
        let pending = (!workbench.ui_state.requests.is_empty()).then(Instant::now);
        let wake = [workbench.next_work().filter(|_| may_run), next_copy, next_frame.filter(|_| !news), pending]
            .into_iter()
            .flatten()
            .min();
        let title =
            (!workbench.tab.document.is_running() || self.title.1.elapsed() >= TITLE_TIME).then(|| title(&workbench));
        drop(workbench);

        if let Some(title) = title.filter(|title| *title != self.title.0) {
            (self.on_title)(&self.window, &title);
            self.title = (title, Instant::now());
        }
        if news {
            self.window.request_redraw();
        }
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        Ok(false)
    }

    pub fn redraw_if_working(&self) {
        if self.workbench.borrow().next_work().is_some() {
            self.window.request_redraw();
        }
    }

    fn fulfil(&mut self, request: Request) {
        let mut clipboard = || -> Source { Source::Text(self.egui.clipboard_text().unwrap_or_default()) };
        let action = match request {
            Request::Quit => return,
            Request::ToggleFullScreen => {
                return self.window.set_fullscreen(self.window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
            }
            Request::Paste => Action::Float(clipboard()),
            Request::OpenClipboard => Action::open(clipboard()),
        };
        self.workbench.borrow_mut().act(action);
    }
}

/// The title shows the board's progress, which can then be followed while the window is minimised.
fn title(Workbench { tab, viewport, .. }: &Workbench) -> String {
    let edited = if tab.document.has_unsaved_edits() { " (edited)" } else { "" };
    let [generation, population] = [viewport.pictures.generation, viewport.summary().population].map(grouped);
    format!("{}{edited} · generation {generation} · population {population} · lifeshift", tab.title())
}

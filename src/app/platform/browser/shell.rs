//! Runs the window in turns of the browser's event loop, and opens the GPU again whenever it is lost.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use egui::os::OperatingSystem;
use web_sys::HtmlCanvasElement;
use winit::application::ApplicationHandler;
use winit::event::{DeviceId, Touch, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::{Window, WindowId};

use super::connection::{Connection, connect};
use super::opening::{self, Visit};
use super::page;
use super::remote::{Call, Remote};
use crate::app::input::{Action, Request};
use crate::app::link::Link;
use crate::app::platform::screen::Screen;
use crate::app::platform::window::OpenWindow;
use crate::app::session::Workbench;
use crate::app::storage::SettingsFile;
use crate::app::viewing::WORK_SLICE;
use crate::device::Class;
use crate::error::{Error, Result};
use crate::platform::jobs::{Queue, run_queued};
use crate::platform::turns::take_turn;
use crate::platform::{Instant, Spawned, spawn};

const TURN: Duration = WORK_SLICE.saturating_mul(2);
/// Work that is held up asks the GPU again after this long.
const BETWEEN_ASKINGS: Duration = Duration::from_millis(1);
/// A software driver answers a job only after the slow frames before it, so animations pause this long meanwhile.
const SOFTWARE_PAUSE: Duration = Duration::from_secs(2);
/// The page gives up on a GPU that is lost more often than this within `TRYING_TIME`.
const MOST_LOSSES: usize = 3;
const TRYING_TIME: Duration = Duration::from_secs(30);

/// News reaches the event loop from the page, or from a promise.
pub enum News {
    Connected(Box<Result<Connection>>),
    Actions(Vec<Action>),
    Input(Vec<egui::Event>),
    Link(String),
    Complaint(String),
    Call(Call),
}

enum Stage {
    /// The GPU is being opened, for the first time or for a window that has lost it.
    Connecting(Option<OpenWindow>),
    Opening(Screen, Spawned<Result<(Workbench, SettingsFile)>>),
    Open(OpenWindow),
    Failed,
}

pub struct Shell {
    canvas: HtmlCanvasElement,
    visit: Visit,
    system: OperatingSystem,
    proxy: EventLoopProxy<News>,
    window: Option<Arc<Window>>,
    stage: Stage,
    /// This news came while there was no window to take it.
    early: Vec<News>,
    remote: Remote,
    /// Whether the page is in a hidden tab, or scrolled out of sight.
    is_hidden: bool,
    losses: Vec<Instant>,
}

impl Shell {
    pub fn new(canvas: HtmlCanvasElement, visit: Visit, system: OperatingSystem, proxy: EventLoopProxy<News>) -> Self {
        Self {
            canvas,
            visit,
            system,
            proxy,
            window: None,
            stage: Stage::Connecting(None),
            early: Vec::new(),
            remote: Remote::default(),
            is_hidden: false,
            losses: Vec::new(),
        }
    }

    fn connect(&self) {
        let (Some(window), proxy) = (self.window.clone(), self.proxy.clone()) else { return };
        wasm_bindgen_futures::spawn_local(async move {
            drop(proxy.send_event(News::Connected(Box::new(connect(window).await))));
        });
    }

    /// Does some work as a turn, deals with any failure, and says whether the work was held up.
    fn in_turn(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> bool {
        let (outcome, is_held_up) = take_turn(TURN, || work(self));
        let Err(error) = outcome else { return is_held_up };
        self.losses.retain(|loss| loss.elapsed() < TRYING_TIME);
        self.losses.push(Instant::now());
        match (std::mem::replace(&mut self.stage, Stage::Failed), error) {
            (Stage::Open(open), Error::Gpu(_)) if self.losses.len() <= MOST_LOSSES => {
                open.workbench.borrow().gpu_context.gpu.device.destroy();
                self.stage = Stage::Connecting(Some(open));
                self.connect();
            }
            (_, Error::NoAdapter) => page::fail_for_lack_of_gpu(),
            (_, error) => page::fail(&error.to_string()),
        }
        false
    }

    fn take_connection(&mut self, Connection { screen, context }: Connection) -> Result<()> {
        if let Stage::Connecting(Some(old)) = std::mem::replace(&mut self.stage, Stage::Failed) {
            let OpenWindow { workbench, settings_file, .. } = old;
            let mut workbench = Rc::into_inner(workbench).ok_or(Error::Cancelled)?.into_inner();
            // A run that has lost the GPU twice may be the cause.
            workbench.move_to_device(context, self.losses.len() == 1)?;
            self.show(screen, workbench, settings_file);
        } else {
            let visit = self.visit.clone();
            self.stage = Stage::Opening(screen, spawn(async move || opening::open(context, visit).await));
        }
        Ok(())
    }

    fn show(&mut self, screen: Screen, workbench: Workbench, settings_file: Option<SettingsFile>) {
        let mut open = OpenWindow::new(screen, workbench, settings_file);
        open.egui.egui_ctx().set_os(self.system);
        open.on_output = pass_output_on;
        open.on_title = |_, title| page::set_title(title);
        self.stage = Stage::Open(open);
        for news in std::mem::take(&mut self.early) {
            self.pass_on(news);
        }
    }

    fn pass_on(&mut self, news: News) {
        let (Stage::Open(open), Some(window)) = (&mut self.stage, &self.window) else { return self.early.push(news) };
        let mut workbench = open.workbench.borrow_mut();
        match news {
            News::Actions(actions) => workbench.scheduler.do_later(actions),
            News::Input(events) => open.egui.egui_input_mut().events.extend(events),
            News::Link(fragment) => opening::follow_link(&mut workbench, &fragment),
            News::Complaint(cause) => workbench.ui_state.report_lasting(Err(Error::Window(cause))),
            News::Call(call) => self.remote.add(call),
            News::Connected(_) => {}
        }
        window.request_redraw();
    }

    fn work(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if matches!(&self.stage, Stage::Opening(_, job) if job.is_finished())
            && let Stage::Opening(screen, job) = std::mem::replace(&mut self.stage, Stage::Failed)
        {
            let (workbench, settings_file) = job.end().ok_or(Error::Cancelled)??;
            self.show(screen, workbench, Some(settings_file));
        }
        let (Stage::Open(open), Some(window)) = (&mut self.stage, &self.window) else { return Ok(()) };
        read_clipboard_if_asked(&mut open.workbench.borrow_mut());
        open.work(event_loop, !self.is_hidden || self.remote.is_waiting())?;
        let mut workbench = open.workbench.borrow_mut();
        if self.remote.work(&mut workbench) {
            window.request_redraw();
            event_loop.set_control_flow(ControlFlow::Poll);
        }
        let mut tabs = workbench.other_tabs.around(&workbench.tab);
        page::set_work_at_risk(tabs.any(|tab| tab.saving.autosave.lacks_edits(&tab.document)));
        if workbench.viewport.pictures.main.shown.is_some() || workbench.ui_state.dialog.is_some() {
            page::reveal();
        }
        Ok(())
    }
}

fn read_clipboard_if_asked(workbench: &mut Workbench) {
    let reads = |request: &mut Request| matches!(request, Request::Paste | Request::OpenClipboard);
    for request in workbench.ui_state.requests.extract_if(.., reads) {
        page::read_clipboard(request == Request::OpenClipboard);
    }
}

fn pass_output_on(context: &egui::Context, output: &egui::PlatformOutput) {
    for command in &output.commands {
        if let egui::OutputCommand::CopyText(text) = command {
            page::copy(text);
        }
    }
    let focused = context.memory(egui::Memory::focused).filter(|_| output.ime.is_some());
    let field = focused.and_then(|id| context.read_response(id)).map(|field| field.rect * context.zoom_factor());
    page::set_text_field(&field.map_or(Vec::new(), |field| vec![field.min.x, field.min.y, field.max.x, field.max.y]));
}

impl ApplicationHandler<News> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_some() {
            return;
        }
        // A frame that took the focus would scroll the page around it.
        let is_active = !Link::is_embedded(&self.visit.fragment);
        let attributes = Window::default_attributes().with_canvas(Some(self.canvas.clone())).with_active(is_active);
        match event_loop.create_window(attributes) {
            Ok(window) => self.window = Some(Arc::new(window)),
            Err(error) => page::fail(&error.to_string()),
        }
        self.connect();
    }

    fn user_event(&mut self, _: &ActiveEventLoop, news: News) {
        self.in_turn(|shell| {
            match news {
                News::Connected(connection) => shell.take_connection((*connection)?)?,
                news => shell.pass_on(news),
            }
            Ok(())
        });
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let WindowEvent::Occluded(is_hidden) = event {
            self.is_hidden = is_hidden;
        }
        // The canvas has no size until the page has been laid out.
        let has_size = self.window.as_ref().is_some_and(|window| window.inner_size().width > 0);
        self.in_turn(|shell| match (&mut shell.stage, event) {
            (_, WindowEvent::RedrawRequested) if !has_size => Ok(()),
            // A keyboard on the screen takes the focus from the canvas, while it types into one of egui's fields.
            (Stage::Open(open), WindowEvent::Focused(false)) if open.egui.egui_ctx().text_edit_focused() => Ok(()),
            // winit takes each finger for a device of its own, and egui would then see no pinch.
            (Stage::Open(open), WindowEvent::Touch(touch)) => {
                open.handle(&WindowEvent::Touch(Touch { device_id: DeviceId::dummy(), ..touch }))
            }
            (Stage::Open(open), event) => open.handle(&event),
            _ => Ok(()),
        });
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::Wait);
        let is_held_up = self.in_turn(|shell| shell.work(event_loop));
        let jobs = run_queued(WORK_SLICE);
        if let Stage::Open(open) = &mut self.stage {
            let is_software = open.workbench.borrow().gpu_context.gpu.class == Class::Software;
            open.animation_pause = if is_software && jobs == Queue::HeldUp { SOFTWARE_PAUSE } else { Duration::ZERO };
        }
        let soon = Instant::now() + BETWEEN_ASKINGS;
        let wanted = match event_loop.control_flow() {
            ControlFlow::WaitUntil(time) => Some(if is_held_up { time.max(soon) } else { time }),
            ControlFlow::Poll => Some(Instant::now()),
            ControlFlow::Wait => None,
        };
        let for_jobs = match jobs {
            Queue::Empty => None,
            Queue::HeldUp => Some(soon),
            Queue::Working => Some(Instant::now()),
        };
        event_loop.set_control_flow(match wanted.into_iter().chain(for_jobs).min() {
            Some(time) if time <= Instant::now() => ControlFlow::Poll,
            Some(time) => ControlFlow::WaitUntil(time),
            None => ControlFlow::Wait,
        });
    }
}

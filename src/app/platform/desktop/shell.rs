//! Runs the winit event loop. The board runs between events, not in redraws, so it also runs while the window is
//! hidden. With nothing to do, the loop sleeps.

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::ending::{Ending, close_at_exit};
use super::opening;
use crate::app::platform::launch::Launch;
use crate::app::platform::window::OpenWindow;
use crate::error::{Error, Result};
use crate::interrupt::on_interrupt;
use crate::panics::catch_panic;

const ADVICE: &str = "Start lifeshift from a desktop (X11 also needs the packages libx11-xcb1, libxcursor1, libxi6 and \
    libxkbcommon-x11-0), or use `lifeshift run` or `lifeshift render`, which need none";

/// A call reaches the event loop from another thread or from the system's menu.
enum Call {
    Interrupt,
    #[cfg(target_os = "macos")]
    Quit,
}

pub fn open_window(launch: Launch) -> Result<()> {
    let mut builder = EventLoop::with_user_event();
    // The default menu's Cmd+Q would end the process without asking about unsaved edits.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop = catch_panic(|| builder.build())
        .and_then(|made| made.map_err(|_| "no display was found".to_owned()))
        .map_err(|cause| Error::Window(format!("cannot open a window: {cause}. {ADVICE}")))?;
    let proxy = event_loop.create_proxy();
    let mut shell = Shell { launch: Some(launch), proxy, open: None, ending: None, outcome: Ok(()), has_drawn: false };
    let ran = catch_panic(|| event_loop.run_app(&mut shell))
        .and_then(|ran| ran.map_err(|error| error.to_string()))
        .map_err(|cause| Error::Window(format!("the window was lost: {cause}")));
    let Some(open) = shell.open else { return shell.outcome.and(ran) };
    let ending = shell.ending.unwrap_or(ran.map_or_else(Ending::Failed, |()| Ending::Interrupted));
    ending.close(Some(&mut open.abandon().borrow_mut()))
}

struct Shell {
    launch: Option<Launch>,
    proxy: EventLoopProxy<Call>,
    open: Option<OpenWindow>,
    ending: Option<Ending>,
    outcome: Result<()>,
    /// Whether the window has been drawn since the loop was last about to wait.
    has_drawn: bool,
}

impl Shell {
    fn end(&mut self, event_loop: &ActiveEventLoop, ending: Ending) {
        self.ending.get_or_insert(ending);
        event_loop.exit();
    }

    /// Calls `work` on the window, unless the window is ending. `work` says whether the user has quit.
    fn with_window(&mut self, event_loop: &ActiveEventLoop, work: impl FnOnce(&mut OpenWindow) -> Result<bool>) {
        match self.open.as_mut().filter(|_| self.ending.is_none()).map(work) {
            Some(Ok(true)) => self.end(event_loop, Ending::Quit),
            Some(Err(error)) => self.end(event_loop, Ending::Failed(error)),
            _ => {}
        }
    }
}

impl ApplicationHandler<Call> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.launch.take().map(|launch| opening::open(event_loop, launch)) {
            Some(Ok(open)) => {
                let proxy = self.proxy.clone();
                on_interrupt(move || drop(proxy.send_event(Call::Interrupt)));
                #[cfg(target_os = "macos")]
                super::mac_menu::install(self.proxy.clone(), || Call::Quit);
                close_at_exit(&self.open.insert(open).workbench);
            }
            Some(Err(error)) => self.end(event_loop, Ending::Failed(error)),
            None => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, call: Call) {
        match call {
            Call::Interrupt => self.end(event_loop, Ending::Interrupted),
            #[cfg(target_os = "macos")]
            Call::Quit => self.window_event(event_loop, WindowId::dummy(), WindowEvent::CloseRequested),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_window(event_loop, |open| {
            open.handle(&event)?;
            Ok(false)
        });
        // While a window is dragged, Windows draws it and never waits, so the board must run from there.
        if cfg!(windows) && event == WindowEvent::RedrawRequested && std::mem::replace(&mut self.has_drawn, true) {
            self.with_window(event_loop, |open| open.work(event_loop, true).inspect(|_| open.redraw_if_working()));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.has_drawn = false;
        self.with_window(event_loop, |open| open.work(event_loop, true));
    }

    /// Closes the workbench now, because macOS may end the process straight afterwards. The surface and the clipboard
    /// must also go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let ending = self.ending.take().unwrap_or(Ending::Interrupted);
        self.outcome = ending.close(self.open.as_ref().map(|open| open.workbench.borrow_mut()).as_deref_mut());
        self.open = None;
    }
}

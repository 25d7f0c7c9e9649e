//! Installs the menus that macOS expects of every program, which also give it Cmd+H, Cmd+M and Ctrl+Cmd+F.

use muda::{Menu, MenuEvent, MenuId, MenuItem, PredefinedMenuItem as Usual, Submenu};
use winit::event_loop::EventLoopProxy;

/// The menu's Quit goes to the event loop, because the system's own Quit would not ask about unsaved work.
pub fn install<T: Send + 'static>(proxy: EventLoopProxy<T>, quit: fn() -> T) {
    let item: MenuItem = MenuItem::new("Quit lifeshift", true, "Cmd+Q".parse().ok());
    let (id, proxy): (MenuId, parking_lot::Mutex<EventLoopProxy<T>>) = (item.id().clone(), proxy.into());
    MenuEvent::set_event_handler(Some(std::sync::Arc::new(move |event: MenuEvent| {
        if event.id == id {
            drop(proxy.lock().send_event(quit()));
        }
    })));
    match menus(&item) {
        // The menu is leaked, because the system points into it for as long as the program runs.
        Ok(menu) => Box::leak(Box::new(menu)).init_for_nsapp(),
        Err(error) => log::warn!("there will be no menu bar: {error}"),
    }
}

fn menus(quit: &MenuItem) -> muda::Result<Menu> {
    let (hide, others, all): (Usual, Usual, Usual) =
        (Usual::hide(None), Usual::hide_others(None), Usual::show_all(None));
    let app: Submenu = Submenu::with_items("lifeshift", true, &[&hide, &others, &all, &Usual::separator(), quit])?;
    let window: Submenu = Submenu::with_items(
        "Window",
        true,
        &[&Usual::minimize(None), &Usual::maximize(None), &Usual::fullscreen(None)],
    )?;
    Menu::with_items(&[&app, &window])
}

//! Defines what the page's scripts can ask of the program.

use std::path::PathBuf;

use egui::{Event, Key, Modifiers};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use winit::event_loop::{EventLoop, EventLoopProxy};
use winit::platform::web::EventLoopExtWebSys;

use super::opening::Visit;
use super::remote::{Call, Question};
use super::shell::{News, Shell};
use super::store::STORE;
use super::{omissions, page};
use crate::app::input::{Action, keys};
use crate::app::link::Link;
use crate::app::source::Source;
use crate::formats::has_extension;
use crate::platform::disk::{Disk, replace_disk};

#[wasm_bindgen(js_name = isEmbedded)]
pub fn is_embedded(fragment: &str) -> bool {
    Link::is_embedded(fragment)
}

/// Takes a file from the browser's storage or from the user.
#[wasm_bindgen(js_name = putFile)]
pub fn put_file(path: String, bytes: Vec<u8>) {
    STORE.put(path.into(), bytes);
}

#[wasm_bindgen(js_name = dropGivenFiles)]
pub fn drop_given_files() {
    STORE.drop_given_files();
}

/// Whether a key does something with Ctrl or Cmd held, or is a function key that does. Otherwise it is the browser's.
#[wasm_bindgen(js_name = hasShortcut)]
pub fn has_shortcut(name: &str, has_command: bool, has_shift: bool) -> bool {
    let modifiers = Modifiers { command: has_command, ctrl: has_command, shift: has_shift, ..Modifiers::NONE };
    Key::from_name(name).is_some_and(|key| keys::action_for(&key_event(key, true, modifiers)).is_some())
}

fn key_event(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

#[wasm_bindgen]
pub struct Program(EventLoopProxy<News>);

#[wasm_bindgen]
impl Program {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement, site: String, fragment: String, had_work: bool) -> Result<Self, JsError> {
        std::panic::set_hook(Box::new(|info| page::fail(&info.to_string())));
        replace_disk(&STORE);
        keys::OMISSIONS.get_or_init(|| if is_embedded(&fragment) { omissions::IN_FRAME } else { omissions::IN_PAGE });
        let event_loop = EventLoop::with_user_event().build()?;
        let proxy = event_loop.create_proxy();
        let system = egui::os::OperatingSystem::from_user_agent(&page::user_agent());
        event_loop.spawn_app(Shell::new(canvas, Visit { site, fragment, had_work }, system, proxy.clone()));
        Ok(Self(proxy))
    }

    fn send(&self, news: News) {
        drop(self.0.send_event(news));
    }

    pub fn wake(&self) {
        self.send(News::Actions(Vec::new()));
    }

    /// Opens files that have been put. Rule files serve the patterns that came with them, or else are installed.
    #[wasm_bindgen(js_name = openFiles)]
    pub fn open_files(&self, names: Vec<String>) {
        let is_rule = |name: &String| has_extension(name, &["rule", "table", "tree"]);
        let (rules, patterns): (Vec<String>, Vec<String>) = names.into_iter().partition(is_rule);
        let mut actions = Action::open_all(patterns.into_iter().map(PathBuf::from).collect());
        if actions.is_empty() {
            let texts = rules.iter().flat_map(|name| STORE.read(name.as_ref()));
            actions
                .extend(texts.map(|text| Action::Float(Source::Text(encoding_rs::UTF_8.decode(&text).0.into_owned()))));
        }
        self.send(News::Actions(actions));
    }

    #[wasm_bindgen(js_name = openText)]
    pub fn open_text(&self, text: String) {
        self.send(News::Actions(vec![Action::open(Source::Text(text))]));
    }

    #[wasm_bindgen(js_name = followLink)]
    pub fn follow_link(&self, fragment: String) {
        self.send(News::Link(fragment));
    }

    pub fn paste(&self, text: String) {
        self.send(News::Input(vec![Event::Paste(text)]));
    }

    /// Takes text from a keyboard on the screen, which first deletes some characters.
    #[wasm_bindgen(js_name = typeText)]
    pub fn type_text(&self, deleted: usize, text: String) {
        let backspace = [true, false].map(|pressed| key_event(Key::Backspace, pressed, Modifiers::NONE));
        let mut events: Vec<Event> = std::iter::repeat_n(backspace, deleted).flatten().collect();
        match text.as_str() {
            "" => {}
            "\n" => events.extend([true, false].map(|pressed| key_event(Key::Enter, pressed, Modifiers::NONE))),
            _ => events.push(Event::Text(text)),
        }
        self.send(News::Input(events));
    }

    /// Shows an error that the page has met.
    pub fn complain(&self, cause: String) {
        self.send(News::Complaint(cause));
    }

    /// Makes a call for `window.lifeshift`. The answer is a text.
    pub fn call(&self, name: &str, argument: String, resolve: Function, reject: Function) {
        let question = match name {
            "open" => Question::Open(argument),
            "advance" => Question::Advance(argument),
            "rle" => Question::Rle,
            _ => Question::Ready,
        };
        self.send(News::Call(Call { question, resolve, reject }));
    }
}

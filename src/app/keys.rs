//! The one table of controls. The menus, the toolbar's hints, the help and the keys all read it.

use super::actions::{Action, Dialog, Leaving, Purpose, Request, SidePanel, Tool};
use super::source::Source;
use crate::document::Command;
use crate::engine::LEAPS;
use crate::life::Transform;
use egui::{Event, Key, KeyboardShortcut, Modifiers};
use std::sync::LazyLock;

pub const MENUS: [&str; 5] = ["File", "Edit", "Control", "View", "Help"];

#[derive(Clone, Copy)]
pub enum Binding {
    Key(Modifiers, Key),
    /// A character, wherever the keyboard's layout puts it.
    Text(char),
}

pub struct Control {
    /// One of [`MENUS`].
    pub menu: &'static str,
    pub label: &'static str,
    pub bindings: Vec<Binding>,
    pub action: Action,
}

impl Control {
    /// The first binding, as this platform writes it.
    pub fn key_text(&self, context: &egui::Context) -> String {
        match self.bindings.first() {
            Some(&Binding::Key(modifiers, key)) => context.format_shortcut(&KeyboardShortcut::new(modifiers, key)),
            Some(Binding::Text(character)) => character.to_uppercase().collect(),
            None => String::new(),
        }
    }
}

pub static CONTROLS: LazyLock<Vec<Control>> = LazyLock::new(|| {
    use Action::*;
    use Binding::Text;
    let key = |key: Key| -> Binding { Binding::Key(Modifiers::NONE, key) };
    let ctrl = |key: Key| -> Binding { Binding::Key(Modifiers::COMMAND, key) };
    let ctrl_shift = |key: Key| -> Binding { Binding::Key(Modifiers::COMMAND | Modifiers::SHIFT, key) };
    let [file, edit, control, view, help]: [&str; 5] = MENUS;
    let table: Vec<(&str, &str, Vec<Binding>, Action)> = vec![
        (file, "New board…", vec![ctrl(Key::N)], Show(Dialog::NewBoard)),
        (file, "Open…", vec![ctrl(Key::O)], Choose(Purpose::Open)),
        (file, "Open the clipboard", vec![ctrl_shift(Key::O)], Ask(Request::OpenClipboard)),
        (file, "Pattern library", vec![Text('l')], TogglePanel(SidePanel::Library)),
        (file, "Save", vec![ctrl(Key::S)], Save(None)),
        (file, "Save as…", vec![ctrl_shift(Key::S)], Choose(Purpose::Save(None))),
        (file, "Export a picture or film…", vec![ctrl(Key::E)], Show(Dialog::Export)),
        (file, "Quit", vec![ctrl(Key::Q)], Leave(Leaving::Quit)),
        (edit, "Undo", vec![ctrl(Key::Z)], Do(Command::Undo)),
        (edit, "Redo", vec![ctrl_shift(Key::Z), ctrl(Key::Y)], Do(Command::Redo)),
        (edit, "Cut", vec![ctrl(Key::X)], Cut),
        (edit, "Copy", vec![ctrl(Key::C)], Copy),
        (edit, "Paste", vec![ctrl(Key::V)], Ask(Request::Paste)),
        (edit, "Select all", vec![ctrl(Key::A)], Do(Command::SelectAll)),
        (edit, "Deselect or cancel", vec![key(Key::Escape)], Escape),
        (edit, "Clear", vec![key(Key::Delete), key(Key::Backspace)], Do(Command::ClearSelection)),
        (edit, "Random fill", vec![ctrl(Key::Num5)], RandomFill),
        (edit, "Rotate clockwise", vec![Text('>')], Transform(self::Transform::Clockwise)),
        (edit, "Rotate anticlockwise", vec![Text('<')], Transform(self::Transform::Anticlockwise)),
        (edit, "Flip left and right", vec![Text('x')], Transform(self::Transform::FlipLeftRight)),
        (edit, "Flip top and bottom", vec![Text('y')], Transform(self::Transform::FlipTopBottom)),
        (edit, "Draw tool", vec![key(Key::F2)], UseTool(Tool::Draw)),
        (edit, "Next state to draw", vec![Text('.')], NextState(1)),
        (edit, "Previous state to draw", vec![Text(',')], NextState(-1)),
        (edit, "Select tool", vec![key(Key::F4)], UseTool(Tool::Select)),
        (edit, "Move tool", vec![key(Key::F5)], UseTool(Tool::Move)),
        (control, "Run or pause", vec![key(Key::Enter)], Do(Command::RunOrPause)),
        (control, "One generation", vec![key(Key::Space)], Do(Command::Step(1))),
        (control, "24 generations", vec![key(Key::Tab)], Do(Command::Step(LEAPS[0] as u64))),
        (control, "Back one generation", vec![Text('b')], Do(Command::StepBack)),
        (control, "Reset to the start", vec![ctrl(Key::R)], Do(Command::Reset)),
        (control, "Go to generation…", vec![Text('g'), ctrl(Key::G)], Show(Dialog::GoTo)),
        (control, "Faster", vec![Text('+'), Text('=')], Do(Command::Faster)),
        (control, "Slower", vec![Text('-')], Do(Command::Slower)),
        (control, "Rule…", vec![Text('r')], Show(Dialog::Rule)),
        (control, "Identify", vec![key(Key::F6)], Identify),
        (control, "Reseed when settled", vec![key(Key::F9)], ToggleScreensaver),
        (view, "Zoom in", vec![Text(']')], Zoom(2.0)),
        (view, "Zoom out", vec![Text('[')], Zoom(0.5)),
        (view, "Fit the pattern", vec![Text('f')], Fit),
        (view, "Follow the pattern", vec![Text('t')], ToggleFollow),
        (view, "Fly to a hot spot", vec![Text('h')], HotSpot),
        (view, "Next colour mode", vec![Text('c')], NextColours),
        (view, "Population graph", vec![Text('p')], ToggleGraph),
        (view, "Minimap", vec![Text('m')], ToggleMinimap),
        (view, "About this pattern", vec![Text('i')], TogglePanel(SidePanel::About)),
        (view, "Full screen", vec![key(Key::F11)], Ask(Request::ToggleFullScreen)),
        (help, "Keys and mouse", vec![key(Key::F1), Text('?')], Show(Dialog::Help)),
    ];
    table.into_iter().map(|(menu, label, bindings, action)| Control { menu, label, bindings, action }).collect()
});

/// The action that an input event asks for.
pub fn action_for(event: &Event) -> Option<Action> {
    let matches = |binding: &Binding| -> bool {
        match (*binding, event) {
            (Binding::Key(wanted, bound), Event::Key { key, pressed: true, modifiers, .. }) => {
                bound == *key && modifiers.matches_exact(wanted)
            }
            (Binding::Text(bound), Event::Text(text)) => text.to_lowercase().chars().eq([bound]),
            _ => false,
        }
    };
    match event {
        Event::Copy => Some(Action::Copy),
        Event::Cut => Some(Action::Cut),
        Event::Paste(text) => Some(Action::Float(Source::Text(text.clone()))),
        Event::Key { key: Key::ArrowLeft, pressed: true, .. } => Some(Action::Pan(-1, 0)),
        Event::Key { key: Key::ArrowRight, pressed: true, .. } => Some(Action::Pan(1, 0)),
        Event::Key { key: Key::ArrowUp, pressed: true, .. } => Some(Action::Pan(0, -1)),
        Event::Key { key: Key::ArrowDown, pressed: true, .. } => Some(Action::Pan(0, 1)),
        _ => CONTROLS
            .iter()
            .find(|control: &&Control| control.bindings.iter().any(matches))
            .map(|control| control.action.clone()),
    }
}

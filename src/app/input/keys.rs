//! Holds the one table of controls, which the menus, the toolbar's hints, the help and the keys all read.

use std::sync::{LazyLock, OnceLock};

use egui::{Event, Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

use self::Binding::Text;
use super::actions::{Action, Dialog, Gesture, Leaving, Look, Purpose, Request, SidePanel, Tool, TourRequest, Visit};
use crate::app::source::Source;
use crate::app::storage::{SCALES, Setting};
use crate::document::{Command, PasteMode, Speed};
use crate::engines::EngineKind;
use crate::life::Transform;
use crate::view::{ColourMode, THEMES};

#[derive(Clone, Copy)]
pub enum Binding {
    Key(Modifiers, Key),
    /// Binds a character, wherever the keyboard's layout puts it.
    Text(char),
}

impl Binding {
    /// Whether a Mac can press the binding. Its laptops hide some keys, and the system takes Cmd+Space.
    fn suits_a_mac(self) -> bool {
        let Self::Key(modifiers, key) = self else { return true };
        let is_hidden = (Key::F1..=Key::F12).contains(&key) || [Key::PageUp, Key::PageDown, Key::Delete].contains(&key);
        !(is_hidden || modifiers.command && key == Key::Space)
    }
}

pub struct Control {
    pub label: String,
    pub icon: Option<Icon>,
    pub bindings: Vec<Binding>,
    pub action: Action,
}

/// A group holds controls that belong together. A group with a title is a submenu.
pub struct Group {
    pub title: Option<&'static str>,
    pub controls: Vec<Control>,
}

pub struct Menu {
    pub name: &'static str,
    pub groups: Vec<Group>,
}

impl Control {
    fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Names the first binding that this platform's keyboards can press, in the platform's notation.
    pub fn key_text(&self, context: &egui::Context) -> String {
        match self.bindings.iter().find(|binding| !context.os().is_mac() || binding.suits_a_mac()) {
            Some(&Binding::Key(modifiers, key)) => context.format_shortcut(&KeyboardShortcut::new(modifiers, key)),
            Some(Text(character)) => character.to_uppercase().collect(),
            None => String::new(),
        }
    }
}

/// Describes a host that cannot offer every control.
pub struct Omissions {
    pub lacks: fn(&Action) -> bool,
    /// Whether the host keeps a key for itself.
    pub keeps: fn(Binding) -> bool,
}

/// This must be set, if at all, before the menus are first read.
pub static OMISSIONS: OnceLock<Omissions> = OnceLock::new();

pub fn is_offered(action: &Action) -> bool {
    OMISSIONS.get().is_none_or(|omissions| !(omissions.lacks)(action))
}

pub static MENUS: LazyLock<[Menu; 7]> = LazyLock::new(|| {
    let menu = |name: &'static str, mut groups: Vec<Group>| {
        groups.retain(|group| !group.controls.is_empty());
        Menu { name, groups }
    };
    let help = group([
        item("Find a command…", &[ctrl(Key::K)], Action::Show(Dialog::Commands)).icon(Icon::Search),
        item("Keys and mouse", &[key(Key::F1), Text('?')], Action::Show(Dialog::Help)),
        item("Check this adapter", &[], Action::CheckAdapter),
    ]);
    [
        menu("File", file()),
        menu("Edit", edit()),
        menu("Selection", selection()),
        menu("Run", run()),
        menu("View", view()),
        menu("Tour", tour()),
        menu("Help", vec![help]),
    ]
});

pub fn controls() -> impl Iterator<Item = &'static Control> {
    MENUS.iter().flat_map(|menu| &menu.groups).flat_map(|group| &group.controls)
}

fn item(label: impl Into<String>, bindings: &[Binding], action: Action) -> Control {
    let is_free = |binding: &Binding| OMISSIONS.get().is_none_or(|omissions| !(omissions.keeps)(*binding));
    Control { label: label.into(), icon: None, bindings: bindings.iter().copied().filter(is_free).collect(), action }
}

fn key(key: Key) -> Binding {
    Binding::Key(Modifiers::NONE, key)
}

fn shift(key: Key) -> Binding {
    Binding::Key(Modifiers::SHIFT, key)
}

fn ctrl(key: Key) -> Binding {
    Binding::Key(Modifiers::COMMAND, key)
}

fn ctrl_shift(key: Key) -> Binding {
    Binding::Key(Modifiers::COMMAND | Modifiers::SHIFT, key)
}

fn group(controls: impl IntoIterator<Item = Control>) -> Group {
    Group { title: None, controls: controls.into_iter().filter(|control| is_offered(&control.action)).collect() }
}

fn submenu(title: &'static str, controls: impl IntoIterator<Item = Control>) -> Group {
    Group { title: Some(title), ..group(controls) }
}

/// Makes a submenu with a control for each arrow key.
fn arrows(title: &'static str, binding: fn(Key) -> Binding, action: fn(i8, i8) -> Action) -> Group {
    let ways = [
        ("Left", Key::ArrowLeft, -1, 0),
        ("Right", Key::ArrowRight, 1, 0),
        ("Up", Key::ArrowUp, 0, -1),
        ("Down", Key::ArrowDown, 0, 1),
    ];
    submenu(title, ways.map(|(label, arrow, x, y)| item(label, &[binding(arrow)], action(x, y))))
}

fn file() -> Vec<Group> {
    use Action::*;
    let ctrl_shift_tab = Binding::Key(Modifiers::CTRL | Modifiers::SHIFT, Key::Tab);
    vec![
        group([
            item("New board…", &[ctrl(Key::N)], Show(Dialog::NewBoard)),
            item("Fresh soup", &[Text('o')], FreshSoup).icon(Icon::Dices),
            item("Pattern library", &[Text('l')], TogglePanel(SidePanel::Library)).icon(Icon::BookOpen),
            item("Add a folder to the library…", &[], ChooseFile(Purpose::Folder)).icon(Icon::FolderPlus),
        ]),
        group([
            item("Open…", &[ctrl(Key::O)], ChooseFile(Purpose::Open)),
            item("Open the clipboard", &[ctrl_shift(Key::O)], AskWindow(Request::OpenClipboard)),
        ]),
        group([
            item("Save", &[ctrl(Key::S)], Save(None)),
            item("Save as…", &[ctrl_shift(Key::S)], ChooseFile(Purpose::Save(None))),
            item("Export a picture or film…", &[ctrl(Key::E)], Show(Dialog::Export)),
            item("Save the graph as CSV…", &[], ChooseFile(Purpose::Graph("csv"))),
            item("Save the graph as PNG…", &[], ChooseFile(Purpose::Graph("png"))),
        ]),
        group([
            item("New tab", &[ctrl(Key::T)], NewTab).icon(Icon::Plus),
            item("Next tab", &[ctrl(Key::PageDown), Binding::Key(Modifiers::CTRL, Key::Tab)], NextTab(1)),
            item("Previous tab", &[ctrl(Key::PageUp), ctrl_shift_tab], NextTab(-1)),
            item("Bring back the last tabs", &[ctrl_shift(Key::T)], ReopenTabs),
            item("Close the tab", &[ctrl(Key::W)], Leave(Leaving::CloseTab)).icon(Icon::X),
        ]),
        group([item("Quit", &[ctrl(Key::Q)], Leave(Leaving::Quit))]),
    ]
}

fn edit() -> Vec<Group> {
    use Action::*;
    let modes = PasteMode::ALL.map(|mode| item(format!("{mode:?}"), &[], Set(Setting::PasteMode(mode))));
    vec![
        group([
            item("Undo", &[ctrl(Key::Z)], Do(Command::Undo)).icon(Icon::Undo2),
            item("Redo", &[ctrl_shift(Key::Z), ctrl(Key::Y)], Do(Command::Redo)).icon(Icon::Redo2),
        ]),
        group([
            item("Cut", &[ctrl(Key::X)], Cut),
            item("Copy", &[ctrl(Key::C)], Copy).icon(Icon::Copy),
            item("Copy as a post", &[ctrl(Key::B)], CopyPost),
            item("Copy a link", &[ctrl_shift(Key::B)], CopyLink),
            item("Copy the apgcode", &[], CopyApgcode),
            item("Paste", &[ctrl(Key::V)], AskWindow(Request::Paste)).icon(Icon::ClipboardPaste),
        ]),
        submenu("Paste mode", modes.into_iter().chain([item("The next", &[Text('v')], Set(Setting::NextPasteMode))])),
        group([
            item("Draw tool", &[key(Key::F2), Text('1')], Edit(Gesture::UseTool(Tool::Draw))).icon(Icon::Pencil),
            item("Select tool", &[key(Key::F4), Text('2')], Edit(Gesture::UseTool(Tool::Select)))
                .icon(Icon::SquareDashed),
            item("Move tool", &[key(Key::F5), Text('3')], Edit(Gesture::UseTool(Tool::Move))).icon(Icon::Hand),
            item("Next state to draw", &[Text('.')], Edit(Gesture::NextState(1))),
            item("Previous state to draw", &[Text(',')], Edit(Gesture::NextState(-1))),
        ]),
        group([item("Draw or place at the cursor", &[Text('d')], Edit(Gesture::Click))]),
        arrows("Move the cursor", ctrl, |x, y| Edit(Gesture::MoveCursor(x, y))),
        group([item("Name and comments…", &[], Show(Dialog::Notes))]),
    ]
}

fn selection() -> Vec<Group> {
    use Action::*;
    let turn = |transform: Transform| Edit(Gesture::Transform(transform));
    vec![
        group([
            item("Select all", &[ctrl(Key::A)], Do(Command::SelectAll)),
            item("Shrink to the cells", &[Text('s')], Do(Command::ShrinkSelection)),
            item("Deselect or cancel", &[key(Key::Escape)], Escape),
        ]),
        arrows("Select from the cursor", ctrl_shift, |x, y| Edit(Gesture::Extend(x, y))),
        group([
            item("Clear", &[key(Key::Delete), key(Key::Backspace)], Do(Command::ClearSelection)),
            item("Clear outside", &[shift(Key::Backspace), shift(Key::Delete)], Do(Command::ClearOutside)),
            item("Clear the History envelope", &[ctrl(Key::J)], Do(Command::ClearEnvelope)),
            item("Random fill", &[ctrl(Key::Num5)], RandomFill),
        ]),
        group([
            item("Rotate clockwise", &[Text('>')], turn(Transform::Clockwise)).icon(Icon::RotateCw),
            item("Rotate anticlockwise", &[Text('<')], turn(Transform::Anticlockwise)),
            item("Flip left and right", &[Text('x')], turn(Transform::FlipLeftRight)).icon(Icon::FlipHorizontal2),
            item("Flip top and bottom", &[Text('y')], turn(Transform::FlipTopBottom)).icon(Icon::FlipVertical2),
            item("Advance only this", &[ctrl(Key::Space), Text('e')], Edit(Gesture::Advance)).icon(Icon::StepForward),
            item("Rewind only this", &[ctrl_shift(Key::E)], Edit(Gesture::Rewind)).icon(Icon::StepBack),
        ]),
        arrows("Nudge", shift, |x, y| Edit(Gesture::Nudge(x, y))),
    ]
}

fn run() -> Vec<Group> {
    use Action::*;
    let engines = [EngineKind::Gpu, EngineKind::Cpu, EngineKind::HashLife];
    vec![
        group([
            item("Run or pause", &[key(Key::Enter)], Do(Command::RunOrPause)).icon(Icon::Play),
            item("One generation", &[key(Key::Space)], Do(Command::Step(1))).icon(Icon::StepForward),
            item("One long step", &[key(Key::Tab)], LongStep).icon(Icon::FastForward),
            item("Back one generation", &[Text('b')], Do(Command::StepBack)).icon(Icon::StepBack),
            item("Reset to the start", &[ctrl(Key::R)], Do(Command::Reset)).icon(Icon::SkipBack),
        ]),
        group([
            item("Go to generation…", &[Text('g'), ctrl(Key::G)], Show(Dialog::GoTo)),
            item("Set the generation…", &[], Show(Dialog::SetGeneration)),
            item("Size of a long step…", &[], Show(Dialog::StepSize)),
        ]),
        group([
            item("Faster", &[Text('+'), Text('=')], Do(Command::Faster)),
            item("Slower", &[Text('-')], Do(Command::Slower)),
            item("Maximum speed", &[Text('*'), Text('0')], Do(Command::SetSpeed(Speed::Max))),
            item("A fixed step a frame", &[Text('^')], Do(Command::ToggleFixedStep)),
            item("Pin another engine", &[Text('u')], SwitchEngine),
            item("Choose the engine automatically", &[ctrl(Key::U)], UseEngine(None)),
        ]),
        submenu("Engine", engines.map(|kind| item(kind.title(), &[], UseEngine(Some(kind))))),
        group([
            item("Rule and atlas…", &[Text('r')], Show(Dialog::Rule)).icon(Icon::LayoutGrid),
            item("Identify", &[key(Key::F6), ctrl(Key::I)], Identify),
            item("Reseed when quiet", &[key(Key::F9), ctrl_shift(Key::R)], ToggleScreensaver),
        ]),
        group([
            item("Census", &[key(Key::F7), ctrl_shift(Key::I)], TogglePanel(SidePanel::Census)).icon(Icon::Shapes),
            item("Hunt for rare objects", &[key(Key::F8), ctrl_shift(Key::H)], ToggleHunt),
            item("Finds", &[], TogglePanel(SidePanel::Finds)).icon(Icon::Gem),
            item("Count again", &[], TakeCensus),
            item("Fly to the next kind", &[Text('j')], Visit(self::Visit::NextKind)),
            item("Fly to another of this kind", &[Text('k')], Visit(self::Visit::NextOne)),
        ]),
    ]
}

fn view() -> Vec<Group> {
    use Action::*;
    let modes = ColourMode::IN_WINDOW.map(|mode| item(format!("{mode:?}"), &[], Set(Setting::Colours(mode))));
    let on_a_mac = Binding::Key(Modifiers::MAC_CMD | Modifiers::CTRL, Key::F);
    let full_screen = [key(Key::F11), on_a_mac, Binding::Key(Modifiers::ALT, Key::Enter)];
    let plus = [ctrl(Key::Equals), ctrl(Key::Plus), ctrl_shift(Key::Plus)];
    vec![
        group([
            item("Zoom in", &[Text(']')], Look(self::Look::Zoom(2.0))),
            item("Zoom out", &[Text('[')], Look(self::Look::Zoom(0.5))),
            item("Fit the pattern", &[Text('f')], Look(self::Look::Fit)).icon(Icon::Scan),
            item("Auto-fit", &[Text('t')], Look(self::Look::ToggleAutoFit)).icon(Icon::LocateFixed),
            item("Fly to a hot spot", &[Text('h')], FlyToHotSpot),
        ]),
        arrows("Pan", key, |x, y| Look(self::Look::Pan(x, y))),
        group([
            item("Neighbour counts", &[Text('n')], Set(Setting::ToggleCounts)).icon(Icon::GraduationCap),
            item("Bold grid lines", &[], Set(Setting::ToggleBoldLines)),
            item("Exposure from afar", &[], Set(Setting::ToggleExposureFromAfar)),
            item("Glow", &[], Set(Setting::ToggleGlow)),
            item("Next colour mode", &[Text('c')], Set(Setting::NextColours)).icon(Icon::Palette),
        ]),
        submenu("Colour mode", modes),
        submenu("Theme", THEMES.iter().map(|theme| item(theme.name, &[], Set(Setting::Theme(theme.name))))),
        submenu("Interface size", SCALES.map(|scale| item(format!("{scale}%"), &[], Set(Setting::Scale(scale))))),
        group([
            item("Larger interface", &plus, Set(Setting::NextScale(1))),
            item("Smaller interface", &[ctrl(Key::Minus)], Set(Setting::NextScale(-1))),
        ]),
        group([
            item("Population graph", &[Text('p')], Set(Setting::ToggleGraph)).icon(Icon::ChartLine),
            item("Minimap", &[Text('m')], Set(Setting::ToggleMinimap)),
            item("About this pattern", &[Text('i')], TogglePanel(SidePanel::About)).icon(Icon::Info),
        ]),
        group([
            item("Full screen", &full_screen, AskWindow(Request::ToggleFullScreen)),
            item("Ambient", &[Text('a')], ToggleAmbient).icon(Icon::Sparkles),
            item("Ambient, with no words", &[], ToggleQuietAmbient),
        ]),
    ]
}

fn tour() -> Vec<Group> {
    use Action::*;
    use TourRequest::*;
    vec![
        group([
            item("Showpieces", &[key(Key::Home), ctrl_shift(Key::L)], ToggleGallery).icon(Icon::Clapperboard),
            item("Show them at the start", &[], Set(Setting::ToggleGallery)),
        ]),
        group([
            item("Play the tour", &[ctrl(Key::Enter)], OnTour(Play)),
            item("Back to the tour", &[Text('z')], OnTour(Resume)),
            item("Next point of interest", &[Text('q'), Text(')'), key(Key::PageDown)], OnTour(NextPoint(1))),
            item("Previous point of interest", &[key(Key::PageUp), Text('(')], OnTour(NextPoint(-1))),
        ]),
        group([
            item("Add this view as a waypoint…", &[Text('w')], Show(Dialog::Waypoint)),
            item("Add a label…", &[ctrl(Key::L)], Show(Dialog::Label)),
        ]),
    ]
}

pub fn action_for(event: &Event) -> Option<Action> {
    let matches = |binding: &Binding| -> bool {
        match (*binding, event) {
            (Binding::Key(wanted, bound), Event::Key { key, pressed: true, modifiers, .. }) => {
                bound == *key && modifiers.matches_exact(wanted)
            }
            (Text(bound), Event::Text(text)) => text.to_lowercase().chars().eq([bound]),
            _ => false,
        }
    };
    match event {
        Event::Copy | Event::Cut | Event::Paste(_) if !is_offered(&Action::Copy) => None,
        Event::Copy => Some(Action::Copy),
        Event::Cut => Some(Action::Cut),
        Event::Paste(text) => Some(Action::Float(Source::Text(text.clone()))),
        _ => controls().find(|control| control.bindings.iter().any(matches)).map(|control| control.action.clone()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_is_shown_a_key_that_it_has_for_everything_with_a_key() {
        let context = egui::Context::default();
        context.set_os(egui::os::OperatingSystem::Mac);
        let mut keys = std::collections::HashMap::new();
        let mut output = context.run_ui(Default::default(), |_| {
            let bound = controls().filter(|control| !control.bindings.is_empty());
            keys = bound.map(|control| (control.label.as_str(), control.key_text(&context))).collect();
        });
        output.textures_delta.clear();
        assert!(keys.values().all(|key| !key.is_empty()), "{keys:?}");
        assert_eq!([&keys["Draw tool"], &keys["Advance only this"], &keys["Keys and mouse"]], ["1", "E", "?"]);
        assert!(keys["Full screen"].ends_with('F') && keys["Next tab"].ends_with("Tab"), "{keys:?}");
    }
}

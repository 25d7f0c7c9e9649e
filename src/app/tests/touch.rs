//! Tests the board under fingers, and the controls on a phone's screen.

use egui::{Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};

use super::*;

impl App {
    /// Sends a finger's event as egui-winit does, for which the first finger is also the pointer.
    fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        let events = &mut self.0.input_mut().events;
        events.push(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None });
        if finger == 0 {
            events.push(Event::PointerMoved(pos));
            if phase != TouchPhase::Move {
                events.push(button_event(pos, PointerButton::Primary, phase == TouchPhase::Start));
            }
        }
        self.settle();
    }
}

#[test]
fn a_tap_draws_a_cell_but_a_pinch_only_moves_the_view() {
    let mut app = App::showing(GLIDER);
    app.keys("1");
    let glider = app.cells();
    let [first, second] = [(-4, 5), (4, 5)].map(|(x, y)| app.point_at(x, y));
    let before = app.workbench().viewport.navigation.camera;
    app.touch(0, TouchPhase::Start, first);
    app.touch(0, TouchPhase::Move, first + vec2(2.0, 0.0));
    app.touch(0, TouchPhase::Move, first);
    app.touch(1, TouchPhase::Start, second);
    let spread = second + (second - first);
    app.touch(1, TouchPhase::Move, spread);
    app.touch(1, TouchPhase::End, spread);
    app.touch(0, TouchPhase::End, first);
    let after = app.workbench().viewport.navigation.camera;
    assert!((after.scale() / before.scale() - 2.0).abs() < 0.05);
    assert!(app.point_at(-4, 5).distance(first) < 4.0 && app.cells() == glider);

    app.touch(0, TouchPhase::Start, first);
    app.touch(0, TouchPhase::End, first);
    assert_eq!(app.cells()[0], (-4, 5));
}

#[test]
fn the_main_controls_fit_a_phone_without_overlapping() {
    let mut app = App::showing(GLIDER);
    app.act(Action::Do(Command::GoTo(1_234)));
    app.0.set_size(vec2(360.0, 640.0));
    app.settle();
    let labels = ["File", "Help", "Find a command…", "Rule and atlas…", "New tab", "Run or pause", "Speed", "Timeline"];
    let more = ["Fit the pattern", "Generation 1,234", "Population 5", "Pin another engine"];
    let frames: Vec<_> =
        labels.into_iter().chain(more).map(|label| (label, app.0.get_by_label(label).rect())).collect();
    for (index, (label, frame)) in frames.iter().enumerate() {
        assert!(app.0.ctx.content_rect().contains_rect(*frame), "{label}");
        for (other, other_frame) in &frames[..index] {
            assert!(!frame.shrink(0.5).intersects(*other_frame), "{label} and {other}");
        }
    }
}

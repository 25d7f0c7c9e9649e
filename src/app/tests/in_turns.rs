//! Tests the window in turns of an event loop, which hears from the GPU only between them, as a browser's does.

use super::*;
use crate::app::input::{Dialog, Purpose};
use crate::engines::EngineKind;
use crate::engines::gpu::GpuContext;
use crate::platform::jobs::run_queued;
use crate::platform::turns::take_turn;

const TURN: Duration = Duration::from_millis(20);

impl App {
    fn turns_until(&mut self, is_done: impl Fn(&Workbench) -> bool) {
        while !is_done(self.workbench()) {
            self.check_deadline();
            take_turn(TURN, || {
                self.0.step();
                self.workbench().work()
            });
            run_queued(TURN);
            self.workbench().gpu_context.gpu.finish().block().unwrap();
        }
    }

    fn act_in_turns(&mut self, action: Action) {
        take_turn(TURN, || self.workbench().act(action));
        self.turns_until(|bench| bench.next_work().is_none());
        assert!(self.workbench().ui_state.message.as_ref().is_none_or(|message| !message.is_error));
    }
}

fn checking_context() -> GpuContext {
    let mut context = GpuContext::headless(None).block().unwrap();
    context.checks_kernels = true;
    // Under its own name, lavapipe would get a spare device to compile on, which nothing here polls.
    context.gpu.info.name = "a GPU".to_owned();
    context
}

#[test]
fn pastes_edits_saves_and_the_atlas_need_no_waiting() {
    let text = "#C [[ PASTET EVERY 30 PASTE bo$2bo$3o! 20 0 ]]\nx = 3, y = 1\n3o!";
    let mut expected = App::showing(text);
    expected.act(Action::Do(Command::GoTo(95)));

    let mut app = App::showing(GLIDER);
    app.workbench().pinned = Some(EngineKind::Gpu);
    app.act_in_turns(Action::NewTab);
    take_turn(TURN, || app.workbench().act(Action::open(Source::Text(text.to_owned()))));
    for command in [Command::Stop, Command::GoTo(200), Command::GoTo(95)] {
        app.act_in_turns(Action::Do(command));
    }
    assert_eq!((app.cells(), app.cells().len()), (expected.cells(), 3 + 4 * 5));

    let file = app.path("board.rle");
    app.act_in_turns(Action::LeaveAnyway(Leaving::Open(Source::Text(GLIDER.to_owned()))));
    app.act_in_turns(Action::UseFileAnyway(Purpose::Save(None), file.clone()));
    app.act_in_turns(Action::Do(Command::BeginStroke(Point::new(-30, -30), 1)));
    app.act_in_turns(Action::Save(None));
    assert!(std::fs::read_to_string(file).unwrap().starts_with("#CXRLE Pos=-30,-30"));

    app.act_in_turns(Action::Show(Dialog::Export));
    app.workbench().ui_state.dialog = Some(Dialog::Rule);
    app.turns_until(|bench| bench.atlas.running.as_ref().is_some_and(|wall| !wall.behaviours.is_empty()));
}

#[test]
fn boards_and_their_history_come_back_on_a_new_device() {
    let mut app = App::showing(GLIDER);
    let glider = app.cells();
    app.act(Action::Do(Command::GoTo(40)));
    app.keys("d");
    for engine in [EngineKind::Gpu, EngineKind::Cpu] {
        app.act(Action::NewTab);
        app.act(Action::UseEngine(Some(engine)));
        app.keys("d");
    }
    app.act(Action::NextTab(1));
    let (edited, camera) = (app.cells(), app.workbench().viewport.navigation.camera);

    take_turn(TURN, || app.workbench().move_to_device(checking_context(), true).unwrap());
    app.turns_until(|bench| bench.next_work().is_none());
    assert_eq!((app.cells(), app.workbench().viewport.navigation.camera), (edited, camera));
    let device = app.document().universe().cell_buffer().unwrap().gpu().device.clone();
    assert!(device == app.workbench().gpu_context.gpu.device && app.document().has_unsaved_edits());
    app.act_in_turns(Action::Do(Command::Reset));
    assert_eq!(app.cells(), glider);
    assert!(app.workbench().other_tabs.tabs.iter().all(|tab| tab.document.has_all_edits()));
    for _ in 0..2 {
        app.act_in_turns(Action::NextTab(1));
        assert_eq!(app.cells().len(), 1);
    }
}

#[test]
fn an_edit_that_lies_ahead_after_a_rewind_does_not_count_as_kept() {
    let mut app = App::showing(GLIDER);
    app.workbench().tab.saving.autosave.is_hasty = true;
    app.act(Action::Do(Command::GoTo(40)));
    let lacks_edits = |app: &mut App| {
        while app.workbench().autosave().is_some() {
            app.check_deadline();
        }
        let tab = &app.workbench().tab;
        tab.saving.autosave.lacks_edits(&tab.document)
    };
    app.keys("d");
    assert!(!lacks_edits(&mut app));
    app.act(Action::Do(Command::Reset));
    assert!(lacks_edits(&mut app));
}

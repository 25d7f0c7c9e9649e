//! Tests that no work and no file is lost.

use std::fs;

use super::*;
use crate::app::input::{Export, Purpose, Request};
use crate::app::jobs::JobKind;
use crate::app::platform::Ending;
use crate::app::storage::{Collection, SettingsFile};

impl App {
    fn flip(&mut self) {
        self.press(Modifiers::COMMAND, Key::A);
        self.send(Event::Text("x".to_owned()));
    }

    fn open(&mut self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.act(Action::LeaveAnyway(Leaving::Open(Source::Named(self.path(name)))));
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn kept_copies(&self) -> usize {
        let names = fs::read_dir(self.path("data")).into_iter().flatten().map(|entry| entry.unwrap().file_name());
        names
            .filter(|name| name.to_str().is_some_and(|name| name.starts_with("rescued") && name.ends_with(".gz")))
            .count()
    }
}

#[test]
fn quitting_with_unsaved_edits_asks_and_saves_first() {
    let mut app = App::showing(GLIDER);
    app.flip();
    app.press(Modifiers::COMMAND, Key::Q);
    app.assert_shows("Save your edits?");
    app.click("Cancel");
    assert!(app.workbench().ui_state.requests.is_empty());

    app.press(Modifiers::COMMAND, Key::Q);
    app.click("Save");
    app.enter(app.path("flipped").to_str().unwrap());
    assert!(app.read("flipped.rle").ends_with("bo$o$3o!\n"));
    let path = app.path("flipped.rle");
    assert_eq!(
        (app.workbench().ui_state.requests.clone(), app.workbench().settings.recent.clone()),
        (vec![Request::Quit], vec![path])
    );
}

#[test]
fn saving_over_a_converted_file_becomes_save_as() {
    let mut app = App::showing(GLIDER);
    for (name, text) in [
        ("a.rle", "x = 3, y = 1, h = 5\n3o!"),
        ("b.lif", "#Life 1.05\n#P 0 0\n**.*"),
        ("c.json", "{\"title\": \"mine\", \"board\": [[1,0]]}"),
        ("d.cells", "x = 3, y = 1\n3o!"),
        ("e.rle", "x = 9, y = 1, rule = B3/S23:P3,3\n9o!"),
    ] {
        app.open(name, text);
        app.press(Modifiers::COMMAND, Key::S);
        app.assert_shows("Save as");
        app.click("Cancel");
        assert_eq!(app.read(name), text);
    }
    app.open("whole.rle", GLIDER);
    app.flip();
    app.press(Modifiers::COMMAND, Key::S);
    assert!(app.read("whole.rle").ends_with("bo$o$3o!\n"));
}

#[test]
fn no_file_is_replaced_unasked() {
    let mut app = App::showing(GLIDER);
    let export = Purpose::Export(Export { extension: "png", frame: [16, 16], generations: 0, ..Export::usual() });
    for (purpose, typed, name) in
        [(Purpose::Save(None), "a.rle", "a.rle"), (Purpose::Save(None), "b", "b.rle"), (export, "c", "c.png")]
    {
        fs::write(app.path(name), "old").unwrap();
        app.act(Action::ChooseFile(purpose));
        app.enter(app.path(typed).to_str().unwrap());
        app.assert_shows("Replace this file?");
        assert_eq!(app.read(name), "old");
        app.press(Modifiers::NONE, Key::R);
        assert_ne!(fs::read(app.path(name)).unwrap(), b"old");
    }
}

#[test]
fn file_dialogs_offer_the_suggested_kind_first() {
    assert_eq!(crate::app::platform::filters(&Purpose::Save(None), "huge.pbm")[0].1[0], "pbm");
    let filters = crate::app::platform::filters(&Purpose::Open, "");
    assert!(if cfg!(target_os = "macos") { filters.is_empty() } else { filters[0].1.contains(&"zip") });
}

#[test]
fn a_save_is_of_the_generation_that_was_asked_for_and_survives_closing() {
    for is_orderly in [true, false] {
        let mut app = App::showing(GLIDER);
        app.open("a.rle", GLIDER);
        app.act(Action::Do(Command::Step(41)));
        for action in [Action::Do(Command::StepBack), Action::Save(None), Action::Leave(Leaving::Quit)] {
            app.workbench().act(action);
        }
        app.work_until(|bench| bench.scheduler.jobs.main_kind() == Some(JobKind::Saving));
        app.workbench().act(Action::Leave(Leaving::Quit));
        if is_orderly {
            app.settle();
            assert!(app.workbench().ui_state.requests.contains(&Request::Quit));
        }
        assert_eq!(app.workbench().close(is_orderly), None);
        assert!(app.read("a.rle").starts_with("#CXRLE Pos=10,10 Gen=40"));
    }
}

#[test]
fn a_format_that_drops_the_rule_does_not_count_as_saved() {
    let mut app = App::showing(GLIDER);
    app.act(Action::Do(Command::SetRule("HighLife".parse().unwrap())));
    app.act(Action::UseFile(Purpose::Save(Some(Leaving::Quit)), app.path("a.cells")));
    app.assert_shows("cannot hold the rule");
    assert!(app.workbench().ui_state.requests.is_empty() && app.document().has_unsaved_edits());
}

#[test]
fn a_zip_of_several_patterns_asks_which() {
    let mut app = App::showing(GLIDER);
    let mut zip = zip::ZipWriter::new(fs::File::create(app.path("a.zip")).unwrap());
    for (name, text) in [("one.rle", "3o!"), ("more/two.rle", "7o!")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    app.act(Action::open(Source::Named(app.path("a.zip"))));
    app.click("more/two.rle");
    app.press(Modifiers::NONE, Key::Enter);
    app.assert_shows("Population 7");
}

#[test]
fn unsaved_work_is_kept_unasked_and_offered_once_its_window_has_gone() {
    let mut app = App::showing("7o!");
    app.flip();
    let started = Instant::now();
    while app.workbench().autosave().is_some() {
        assert!(started.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!((app.kept_copies(), Autosave::new(app.path("data")).abandoned().map(|copy| copy.path)), (1, None));

    let App(killed, folder, _) = app;
    drop(killed);
    let mut app = App::new(GLIDER, &Setup::default(), folder);
    app.assert_shows("Open your unsaved work?");
    app.press(Modifiers::NONE, Key::Enter);
    app.assert_shows("Population 7");
    app.workbench().autosave();
    assert!(app.document().has_unsaved_edits() && app.kept_copies() == 1);
    app.act(Action::UseFile(Purpose::Save(None), app.path("a.rle")));
    app.workbench().autosave();
    assert_eq!(fs::read_dir(app.path("data")).unwrap().count(), 0);
}

#[test]
fn two_windows_never_share_a_rescued_copy() {
    let mut first = App::showing("7o!");
    first.flip();
    first.workbench().close(false).unwrap();
    let App(_, folder, _) = first;
    let data = folder.path().join("data");
    let copy = fs::read_dir(&data).unwrap().next().unwrap().unwrap().path();
    let mut one = App::new(GLIDER, &Setup::default(), folder);
    let mut other = App::keeping_in(data, GLIDER, &Setup::default(), tempfile::tempdir().unwrap());
    one.assert_shows("Open your unsaved work?");
    assert_eq!(other.workbench().ui_state.dialog, None);
    other.act(Action::DiscardRescued);
    assert_eq!(one.kept_copies(), 1);

    // Where files cannot be locked, both windows would offer the copy, and both might have read it.
    let rescued = Action::open(Source::Rescued(copy));
    other.workbench().act(rescued);
    while other.workbench().scheduler.jobs.jobs().any(|job| !job.task.is_finished()) {
        other.check_deadline();
        std::thread::yield_now();
    }
    one.press(Modifiers::NONE, Key::Enter);
    other.settle();
    for (app, x) in [(&mut one, 20), (&mut other, 30)] {
        app.act(Action::Do(Command::BeginStroke(Point::new(x, 5), 1)));
        app.assert_shows("Population 8");
    }
    let places = [&mut one, &mut other].map(|app| app.workbench().close(false).unwrap());
    assert!(places[0] != places[1] && one.kept_copies() == 2, "{places:?}");
}

#[test]
fn a_copy_that_could_not_be_written_is_tried_again() {
    let mut app = App::showing("7o!");
    fs::write(app.path("data"), "A file stands in for a full disk.").unwrap();
    app.flip();
    let keep_until = |app: &mut App, is_done: fn(&mut App) -> bool| {
        while !is_done(app) {
            app.check_deadline();
            assert!(app.workbench().autosave().is_some() || is_done(app), "it has given up");
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    keep_until(&mut app, |app| app.workbench().ui_state.message.is_some());
    fs::remove_file(app.path("data")).unwrap();
    keep_until(&mut app, |app| app.kept_copies() == 1);
}

#[test]
fn the_settings_of_af610be_and_e6c9bd7_open_whole() {
    for release in ["af610be", "e6c9bd7"] {
        let path =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{release}/settings.json"));
        let written: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let (settings, warning) = SettingsFile::at(path).load();
        let read = serde_json::json!(settings);
        assert!(
            warning.is_none() && written.as_object().unwrap().iter().all(|(key, value)| read[key] == *value),
            "{read}"
        );
    }
}

#[test]
fn only_a_window_that_the_user_has_not_quit_is_rescued() {
    for (ending, copies) in [(Ending::Quit, 0), (Ending::Interrupted, 1)] {
        let mut app = App::showing(GLIDER);
        app.flip();
        assert_eq!((ending.close(Some(app.workbench())).is_ok(), app.kept_copies()), (copies == 0, copies));
    }
}

#[test]
fn a_lost_device_is_an_error_and_the_edits_are_rescued() {
    let gpu = crate::device::Gpu::open(&context().gpu.adapter).block().unwrap();
    let doomed = crate::engines::gpu::GpuContext::new(gpu.clone());
    let opened = Source::Text(GLIDER.to_owned())
        .open(Default::default(), &Engine::Gpu(doomed.clone()), u64::MAX, Watch::NONE)
        .block();
    let mut document = opened.unwrap().document;
    for command in [Command::Step(8), Command::BeginStroke(Point::new(-9, -9), 1), Command::EndStroke] {
        document.apply(command).unwrap();
        document.work(Instant::now() + Duration::from_secs(60), 0).unwrap();
    }
    let area = Rect::new(-20, -20, 40, 40);
    let expected = document.share().read(area).block().unwrap();

    gpu.device.destroy();
    assert!(matches!(document.share().read(area).block(), Err(crate::error::Error::Gpu(_))));
    let folder = tempfile::tempdir().unwrap();
    let mut autosave = Autosave::new(folder.path().to_owned());
    assert!(autosave.rescue(&mut document, Default::default(), &doomed).contains("next start"));
    let mut rescued = crate::files::open(autosave.abandoned().unwrap().path.as_os_str(), &Default::default()).unwrap();
    assert_eq!((rescued.header.generation, rescued.cells.collect_within(u64::MAX).unwrap().unwrap()), (8, expected));
}

#[test]
fn settings_survive_and_a_damaged_file_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/settings.json");
    let settings = Settings { theme: "light".to_owned(), graph: true, ..Settings::default() };
    SettingsFile::at(path.clone()).store(&settings).unwrap();
    assert_eq!(SettingsFile::at(path.clone()).load(), (settings, None));
    fs::write(&path, "{\"theme\": ").unwrap();
    let (loaded, warning) = SettingsFile::at(path.clone()).load();
    assert!(loaded == Settings::default() && warning.unwrap().contains("damaged"));
    assert_eq!(fs::read(path.with_extension("damaged.json")).unwrap(), b"{\"theme\": ");
}

#[test]
fn settings_that_notepad_saved_open_and_a_later_collection_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [settings, collection] = ["settings.json", "collection.json"].map(|name| folder.path().join(name));
    fs::write(&settings, "\u{feff}{\"graph\": true}").unwrap();
    assert_eq!(SettingsFile::at(settings).load(), (Settings { graph: true, ..Settings::default() }, None));
    let later = "{\"version\": 2, \"rules\": []}";
    fs::write(&collection, later).unwrap();
    let refusal = Collection::add(folder.path(), crate::life::Binary::life(), &Default::default()).err().unwrap();
    assert!(refusal.to_string().contains("later version") && fs::read_to_string(collection).unwrap() == later);
}

#[test]
fn two_windows_keep_each_others_settings_and_those_of_8dd6e1e_and_unknown_ones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.json");
    let released = include_str!("../../../tests/fixtures/8dd6e1e/settings.json");
    fs::write(&path, released.replacen('{', "{\"later\": [1],", 1)).unwrap();
    let [mut one, mut other] = [0, 1].map(|_| SettingsFile::at(path.clone()));
    let (mut first, mut second) = (one.load().0, other.load().0);
    first.theme = "moss".to_owned();
    first.remember(&folder.path().join("a"));
    second.minimap = true;
    second.remember(&folder.path().join("b"));
    for (settings, name, rule) in [(&mut first, "mine", "Seeds"), (&mut second, "yours", "HighLife")] {
        settings.folders.push(name.into());
        settings.remember_rule(&rule.parse().unwrap());
    }
    one.store(&first).and(other.store(&second)).unwrap();

    let recent = vec![folder.path().join("b"), folder.path().join("a"), "/home/life/gun.rle".into()];
    let colours = crate::view::ColourMode::Activity;
    assert_eq!(
        one.load().0,
        Settings {
            version: 1,
            theme: "moss".to_owned(),
            colours,
            minimap: true,
            graph: true,
            recent,
            recent_rules: vec!["B36/S23".to_owned(), "B2/S".to_owned()],
            folders: vec!["mine".into(), "yours".into()],
            ..Settings::default()
        }
    );
    assert!(fs::read_to_string(&path).unwrap().contains("later"));
}

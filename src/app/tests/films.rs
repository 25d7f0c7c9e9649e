//! Tests framing, exports and the words over the board.

use super::*;
use crate::app::input::{Export, Look, Purpose, TourRequest};
use crate::app::style::decode_png;
use crate::document::Speed;
use crate::tour::Shot;

impl App {
    /// Whether the last frame painted a text that ends like this. Text over the board is no widget.
    fn paints(&self, ending: &str) -> bool {
        let says =
            |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text().ends_with(ending));
        self.0.output().shapes.iter().any(|clipped| says(&clipped.shape))
    }

    fn camera(&mut self) -> crate::view::Camera {
        self.workbench().viewport.navigation.camera
    }
}

#[test]
fn a_tour_is_framed_and_recorded_as_in_a_film_of_the_windows_size() {
    for script in ["Z 8", "POI INITIAL Z 8"] {
        let text = format!("#C [[ {script} ]]\nx = 3, y = 3\n{GLIDER}");
        let scale = App::showing(&text).with_picture([1920.0, 1200.0]).camera().scale();
        assert!((scale - 12.0).abs() < 1e-9, "{script}: {scale}");
    }
    let mut app = App::showing(GLIDER).with_picture([1920.0, 1200.0]);
    app.workbench().viewport.navigation.steer().set_scale(30.0);
    app.keys("w");
    app.click("Add");
    assert!(app.document().universe().notes().comments[0].contains(" Z 20 "));
}

#[test]
fn a_running_board_waits_while_a_waypoints_caption_is_typed() {
    let mut app = App::showing(GLIDER);
    for command in [Command::SetSpeed(Speed::Max), Command::RunOrPause] {
        app.workbench().act(Action::Do(command));
    }
    app.work_until(|bench| bench.tab.document.generation() > 10);
    app.0.input_mut().events.push(Event::Text("w".to_owned()));
    app.0.run_steps(3);
    let generation = app.document().generation();
    for _ in 0..20 {
        app.work();
    }
    assert_eq!((app.document().generation(), app.workbench().next_work()), (generation, None));
    app.0.key_press(Key::Escape);
    app.0.run_steps(3);
    app.work_until(|bench| bench.tab.document.generation() > generation);
    assert!(app.workbench().tab.tour.player.is_none());
}

#[test]
fn every_picture_of_a_fast_ship_under_autofit_shows_it() {
    let mut app = App::showing(&format!("#C [[ AUTOFIT STEP 200 ]]\nx = 3, y = 3\n{GLIDER}"));
    app.workbench().act(Action::OnTour(TourRequest::Play));
    while app.workbench().viewport.pictures.generation < 6000 {
        if app.work() {
            let viewport = &app.workbench().viewport;
            assert!(viewport.pictures.main.camera().unwrap().visible().encloses(viewport.summary().bounds.unwrap()));
        }
    }
}

#[test]
fn a_picture_has_the_labels_and_counts_in_view_unless_words_are_left_out() {
    let script = "#C [[ Z 40 COLOR LABEL 0 255 0 LABELSIZE 60 LABEL 1 -3 40 \"glider\" ]]";
    let mut app = App::showing(&format!("{script}\nx = 3, y = 3\n{GLIDER}"));
    app.keys("n");
    let born = app.workbench().settings.theme().hot;
    let [with, without] = [true, false].map(|has_words| {
        let path = app.path(&format!("{has_words}.png"));
        app.act(Action::UseFile(
            Purpose::Export(Export { extension: "png", has_words, ..Export::usual() }),
            path.clone(),
        ));
        let picture = decode_png(&std::fs::read(path).unwrap()).unwrap();
        [[0, 255, 0], born].map(|rgb| picture.pixels().iter().filter(|pixel| pixel.to_array()[..3] == rgb).count())
    });
    assert!(with[0] > 200 && with[1] > 200 && without == [0, 0], "{with:?} and {without:?}");
}

#[test]
fn the_export_dialog_previews_a_preset_and_writes_numbered_frames() {
    let mut app = App::showing(&format!("#C [[ Z 8 GPS 30 STOP 2 ]]\nx = 3, y = 3\n{GLIDER}"));
    app.press(Modifiers::COMMAND, Key::E);
    app.0.get_by_label("Portrait").click();
    app.0.run_steps(3);
    app.work_until(|bench| bench.export_preview.fresh.is_some());
    let preview = app.workbench().export_preview.fresh.clone().unwrap().unwrap();
    assert!(preview.resolution() == [720, 1280] && preview.pixels().iter().any(|pixel| pixel.g() > 128));
    app.click("Numbered PNGs");
    app.click("Export…");
    app.enter(app.path("frames").to_str().unwrap());
    assert_eq!(std::fs::read_dir(app.path("frames")).unwrap().count(), 3);
    assert_eq!(live_pixels(app.path("frames/000002.png")).0, [1080, 1920]);
}

#[test]
fn a_card_says_that_it_is_loading() {
    let mut app = App::showing(GLIDER);
    app.press(Modifiers::NONE, Key::Home);
    assert!(!app.paints("Loading…"));
    app.0.get_by_label(crate::showpieces::SHOWPIECES[0].name()).click();
    app.0.run_steps(3);
    app.assert_shows("Loading…");
    app.workbench().close(true);
}

#[test]
fn the_scale_bar_shows_from_afar_and_the_quiet_show_has_no_words() {
    let mut app = App::showing(GLIDER);
    assert!(!app.paints("0 cells"));
    app.workbench().viewport.navigation.steer().set_scale(0.01);
    app.settle();
    assert!(app.paints("10,000 cells"));

    let script = "#C [[ Z -100 \"A caption\" LABEL 0 0 -100 \"A label\" ]]";
    let mut app = App::showing(&format!("{script}\nx = 3, y = 3\n{GLIDER}"));
    for (action, has_words) in [(Action::ToggleAmbient, true), (Action::ToggleQuietAmbient, false)] {
        app.workbench().act(action.clone());
        app.0.run_steps(3);
        assert_eq!(["A caption", "A label", "0 cells"].map(|text| app.paints(text)), [has_words; 3]);
        assert_eq!(app.paints(""), has_words);
        app.workbench().act(action);
    }
}

#[test]
fn a_huge_thin_pattern_opens_on_its_working_part_and_fits_on_request() {
    for (cells, glider) in
        [("2o30000bo$2o30001bo$30001b3o!", Point::new(30_002, 1)), ("bo$2bo$3o30000$2o$2o!", Point::new(1, 1))]
    {
        let mut app = App::showing(&format!("#CXRLE Pos=0,0\nx = 1, y = 1\n{cells}"));
        let camera = app.camera();
        let is_in_view = camera.visible().contains(glider);
        assert!(is_in_view && camera.scale() > 2.0, "{:?}", Shot::of(&camera));
        app.act(Action::Look(Look::Fit));
        assert!(app.camera().visible().encloses(app.workbench().viewport.summary().bounds.unwrap()));
    }
    assert!(App::showing("2o30000b2o$2o30000b2o!").camera().scale() < 0.1, "nothing works, so all of it shows");
}

//! Tests copying links, and opening them.

use super::*;
use crate::app::link::Link;
use crate::document::Speed;
use crate::life::Size;

impl App {
    fn copy_link(&mut self) -> String {
        self.workbench().act(Action::CopyLink);
        self.work_until(|bench| bench.scheduler.is_idle());
        self.workbench().ui_state.copied.take().unwrap_or_default()
    }

    fn follow(&mut self, fragment: &str) {
        self.send(Event::Paste(format!("https://example.org/life/#{fragment}&paused")));
    }

    fn message(&mut self) -> String {
        self.workbench().ui_state.message.take().map(|message| message.text).unwrap_or_default()
    }
}

#[test]
fn a_link_gives_back_the_cells_rule_generation_speed_and_view_on_another_screen() {
    let table = crate::library::cyclic_table(3);
    let texts = [
        "x = 3, y = 3, rule = B36/S23:T40+3,30\nbo$2bo$3o!".to_owned(),
        format!("x = 3, y = 1, rule = Cyclic3\nABA!\n{table}"),
    ];
    for text in texts {
        let mut app = App::showing(&text).with_picture([800.0, 600.0]);
        app.act(Action::Do(Command::GoTo(9)));
        app.act(Action::Do(Command::SetSpeed(Speed::PerFrame(4))));
        let camera = app.workbench().viewport.navigation.steer();
        camera.set_scale(12.0);
        camera.look_at(Point::new(7, -3), [0.5; 2]);
        let link = app.copy_link();

        let mut other = App::showing(GLIDER).with_picture([600.0, 300.0]);
        other.send(Event::Paste(link));
        assert_eq!(other.cells(), app.cells());
        let facts = |app: &App| {
            let board = app.document().universe();
            (board.rule().to_string(), board.grid(), board.generation(), app.document().speed())
        };
        assert_eq!((facts(&other), other.document().generation()), (facts(&app), 9));
        let camera = other.workbench().viewport.navigation.camera;
        assert_eq!(camera.cell_at(camera.middle()), Point::new(7, -3));
        // The first screen had 50 rows, and a cell keeps a whole number of pixels.
        assert_eq!(camera.scale(), (f64::from(camera.size[1]) / 50.0).round());
    }
}

#[test]
fn a_large_soup_is_linked_by_its_seed_until_it_is_edited() {
    let mut app = App::showing(GLIDER);
    app.follow("soup=0.4&seed=5&vary=ramp&rule=345/2/4:T300,200&generation=12");
    assert_eq!((app.document().generation(), app.document().universe().grid().size()), (12, Some(Size::new(300, 200))));
    let mut other = App::showing(GLIDER);
    let link = app.copy_link();
    assert!(link.len() < 160, "{link}");
    other.send(Event::Paste(link));
    assert_eq!(other.cells(), app.cells());

    app.keys("d");
    other.send(Event::Paste(app.copy_link()));
    assert_eq!((other.cells(), other.document().generation()), (app.cells(), 12));
}

#[test]
fn a_board_that_no_link_can_hold_is_refused() {
    let mut app = App::showing(GLIDER);
    app.follow("soup=0.5&rule=B3/S23:T3000,3000");
    app.keys("d");
    assert_eq!(app.copy_link(), "");
    assert!(app.message().contains("too large for a link"));
}

#[test]
fn a_link_opens_names_but_no_file_and_nothing_vast() {
    let mut app = App::showing(GLIDER);
    for (name, population) in [("gosper-gun", 36), ("xs4_33", 4), ("gun-explained", 36)] {
        app.follow(&format!("pattern={name}"));
        assert_eq!(app.cells().len(), population, "{name}");
    }
    app.follow("pattern=soup:B3/S23:D2_+1:k_1");
    let soup = app.cells();
    assert!(soup.len() > 100 && soup.iter().all(|&(x, y)| soup.contains(&(x, -y))));

    std::fs::write(app.path("secret.rle"), GLIDER).unwrap();
    let solid = format!("rle=x=0,y=0,rule=B3/S23:T80000,80000%0A{}!", "70000o$".repeat(70_000));
    for (fragment, cause) in [
        (format!("pattern={}", app.path("secret.rle").display()), "no built-in pattern"),
        ("pattern=gosper-gum".to_owned(), "did you mean gosper-gun"),
        ("soup=0.5&rule=B3/S23:T40000,40000".to_owned(), "1,073,741,824 cells"),
        ("pattern=soup:B3/S23:T40000,40000:0.5:1".to_owned(), "1,073,741,824 cells"),
        ("pattern=soup-dive&rule=B3/S23:T40000,40000".to_owned(), "1,073,741,824 cells"),
        (solid, "1,073,741,824 cells"),
    ] {
        app.follow(&fragment);
        let message = app.message();
        assert!(message.starts_with("The link: ") && message.contains(cause), "{message}");
        assert_eq!(app.cells(), soup);
    }
}

#[test]
fn a_showpiece_is_linked_by_name_and_a_link_asks_before_it_replaces_work() {
    let mut app = App::showing(GLIDER);
    app.follow("pattern=gun-explained");
    assert_eq!(Link::fragment_in(&app.copy_link()), Some("v=1&pattern=gun-explained"));
    app.keys("d");
    app.follow("pattern=block");
    app.assert_shows("Save your edits?");
}

#[test]
fn a_tour_that_is_being_made_is_linked_whole_and_opens_at_the_present_generation() {
    let mut app = App::showing(GLIDER);
    for generation in [8, 20] {
        app.act(Action::OnTour(crate::app::input::TourRequest::AddWaypoint(String::new())));
        app.act(Action::Do(Command::GoTo(generation)));
    }
    let mut other = App::showing("o!");
    other.send(Event::Paste(app.copy_link()));
    assert_eq!((other.cells(), other.document().reach()), (app.cells(), Some(0..=20)));
}

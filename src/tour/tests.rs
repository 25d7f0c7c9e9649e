//! Scripts, against what LifeViewer's manual says of them.

use super::annotation::Figure;
use super::crowding::{Footprint, readable};
use super::director::{Director, Shot, Sight};
use super::parser::read_script;
use super::schedule::Schedule;
use super::script::{Script, TourEnding};
use super::whole::Tour;
use super::writing::{label_line, move_origin, waypoint_line};
use crate::engines::Engine;
use crate::formats::read_text;
use crate::life::{Grid, Point, Rect, Rule};
use crate::platform::{Block, Watch};
use crate::simulation::Start;
use crate::view::Camera;

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

fn script(text: &str) -> Script {
    read_script(&lines(text), Point::ZERO, &Rule::life()).unwrap()
}

fn shot_at(script: &Script, generation: u64) -> Shot {
    let bounds = Some(Rect::new(0, 0, 10, 4));
    let schedule = Schedule::of(script);
    let sight = Sight { camera: Camera::new([800, 600], false), bounds, seconds_passed: f64::INFINITY };
    Director::new(Grid::OPEN, bounds).shot(script, schedule.stage_at(schedule.arrival(generation)), sight)
}

#[test]
fn the_camera_eases_between_waypoints_and_zooms_by_equal_factors() {
    let tour = script("[[ X 0 Y 0 Z 4 T 20 X 16 Z 16 ]] words [[ LINEAR ALL\nPAUSE 1 T 30 Y -1/2 ]]");
    assert_eq!(shot_at(&tour, 20), Shot { centre: [16.0, 0.0], zoom: 16.0 });
    // The easing that follows a waypoint is its own.
    assert_eq!(shot_at(&tour, 5).centre, [4.0, 0.0]);
    let eased = script("[[ X 0 Y 0 Z 4 T 20 X 16 Z 16 ]]");
    assert_eq!(shot_at(&eased, 5).centre, [2.5, 0.0]);
    assert_eq!(shot_at(&eased, 10).zoom, 8.0);
    assert_eq!(shot_at(&tour, 99).centre, [16.0, -0.5]);
    assert_eq!(Schedule::of(&tour).end(None), Some(1.5));
}

#[test]
fn tracking_moves_the_view_and_loops_on_the_bold_lines() {
    let tour = script("[[ Z -4 TRACKLOOP 4 1/4 -1/2 GRIDMAJOR 5 ]]");
    assert_eq!(shot_at(&tour, 8), Shot { centre: [7.0, -2.0], zoom: 0.25 });
    assert_eq!(tour.endings.first(), Some(TourEnding::Loop(20)));
    assert_eq!(shot_at(&script("[[ Z 8 TRACKBOX 1 0 0 0 ]]"), 10), Shot { centre: [10.0, 2.0], zoom: 4.0 });
}

#[test]
fn what_is_skipped_is_named_once_and_the_rest_is_read() {
    let tour = script("[[ THEME Blues STARS OFF STARS WOBBLE 3 X bad PASTE RANDCELLS 4 5 GPS 130 TITLE \"Z 9\" Z 2 ]]");
    assert_eq!((tour.waypoints[0].rate, tour.waypoints[0].framing.zoom), (120, Some(2.0)));
    let note = "skipped in the script: STARS, THEME, TITLE; not understood in the script: WOBBLE, X, bad";
    assert_eq!(tour.remarks.note().unwrap(), note);
    assert!(tour.remarks.warning().unwrap().contains("RANDCELLS"));
    assert!(read_script(&lines("a matrix [[0,1]]"), Point::ZERO, &Rule::life()).is_none());
}

#[test]
fn a_label_fades_with_zoom_and_time() {
    let tour = script("[[ COLOR LABEL Red LABELT 10 20 0 LABEL 1 2 8 \"two   \nlines\\nhere\" ]]");
    let label = &tour.annotations[0];
    assert_eq!((&label.figure, label.style.colour), (&Figure::Label("two lines\nhere".to_owned()), Some([255, 0, 0])));
    let opacities = [(10.0, 8.0), (9.0, 8.0), (21.0, 8.0), (15.0, 32.0), (15.0, 16.0)];
    assert_eq!(
        opacities.map(|(generation, zoom)| label.opacity(generation, zoom, 0.0).round()),
        [1.0, 0.0, 0.0, 0.0, 1.0]
    );
}

#[test]
fn a_step_overrides_the_speed_and_a_tour_may_both_stop_and_loop() {
    for text in ["[[ STEP 5 GPS 30 ]]", "[[ GPS 30 STEP 5 ]]"] {
        assert_eq!(script(text).waypoints[0].rate, 300, "{text}");
    }
    let endings = script("[[ LOOP 90 STOP 40 ]]").endings;
    assert_eq!((endings.stop, endings.restart), (Some(40), Some(90)));
}

#[test]
fn historys_colours_and_a_wide_range_of_zooms_are_understood() {
    let text = "[[ COLOR HISTORY Blue COLOR MARK1 Red COLOR KILL 1 2 3 LABELZOOMRANGE 4 2048 LABEL 0 0 8 \"a\" ]]";
    let tour = read_script(&lines(text), Point::ZERO, &"LifeHistory".parse().unwrap()).unwrap();
    assert_eq!(tour.colours.states, [(2, [0, 0, 255]), (3, [255, 0, 0]), (6, [1, 2, 3])].into());
    assert_eq!((tour.remarks.note(), tour.annotations[0].opacity(0.0, 256.0, 0.0)), (None, 1.0));
}

/// The live cells of a pattern after its script has been played for some generations.
fn played(commands: &str, pattern: &str, generations: u64) -> Vec<(i64, i64)> {
    let pattern = read_text(&format!("#C [[ {commands} ]]\n{pattern}"), &Default::default()).unwrap();
    let start = Start::new(Some(pattern), &Default::default()).unwrap();
    let written = start.written();
    let (mut universe, _) = start.build(&Engine::CPU, Watch::NONE).block().unwrap();
    let anchor = Tour::set_up(&mut universe, written).block().unwrap();
    let remarks = Tour::of(&universe, anchor).unwrap().script.remarks;
    assert_eq!(remarks, Default::default(), "{commands}");
    universe.run_to(generations, Watch::NONE).block().unwrap();
    let mut cells: Vec<_> =
        universe.read(Rect::PLANE).block().unwrap().live().live_cells().map(|at| (at.x, at.y)).collect();
    cells.sort();
    cells
}

#[test]
fn pastes_are_placed_turned_aged_and_timed() {
    let blocks = |corners: &[(i64, i64)]| -> Vec<(i64, i64)> {
        corners.iter().flat_map(|&(x, y)| [(x, y), (x, y + 1), (x + 1, y), (x + 1, y + 1)]).collect()
    };
    for (commands, generations, expected) in [
        ("PASTE 2o$o! 4 5", 0, vec![(4, 5), (4, 6), (5, 5)]),
        ("PASTE 3o$o! 0 0 FLIPX", 0, vec![(-2, 0), (-1, 0), (0, 0), (0, 1)]),
        ("PASTE 3o$o! 0 0 RCW", 0, vec![(-1, 0), (0, 0), (0, 1), (0, 2)]),
        ("RLE bar 3o! PASTE bar[1] 10 0", 0, vec![(11, -1), (11, 0), (11, 1)]),
        ("PASTET 7 PASTE 2o$2o! 3 3", 6, vec![]),
        ("PASTET 7 PASTE 2o$2o! 3 3", 7, blocks(&[(3, 3)])),
        ("PASTET EVERY 10 5 25 PASTEDELTA 6 0 PASTE 2o$2o! 0 0", 99, blocks(&[(0, 0), (6, 0), (12, 0)])),
        ("PASTEMODE XOR RECIPE gaps 2 3 PASTET 1 gaps PASTE 2o$2o! 0 0", 5, vec![]),
        ("PASTEMODE XOR RECIPE gaps 2 3 PASTET 1 gaps PASTE 2o$2o! 0 0", 6, blocks(&[(0, 0)])),
        ("PASTE 3o$3o! 0 0 PASTEMODE COPY PASTE obo! 0 0", 0, vec![(0, 0), (0, 1), (1, 1), (2, 0), (2, 1)]),
    ] {
        assert_eq!(played(commands, "x = 0, y = 0\n!", generations), expected, "{commands}");
    }
    // On a bounded grid they count from the pattern's corner too.
    assert_eq!(played("PASTE o! 3 0", "x = 2, y = 1, rule = B3/S23:T20,20\n2o!", 0), [(-1, 0), (0, 0), (2, 0)]);
}

#[test]
fn pastes_past_the_limits_are_refused_with_a_warning() {
    for commands in ["PASTE b2o$2o$bo![999999999999] 0 0", "PASTEMODE COPY PASTE o90000$90000bo! 0 0"] {
        let tour = script(&format!("[[ {commands} ]]"));
        assert!(tour.pastes.is_empty() && tour.remarks.warning().unwrap().contains("limits"), "{commands}");
    }
}

#[test]
fn scripts_past_the_limits_are_cut_short() {
    let many = script(&format!("[[ {} ]]", "LABEL 0 0 1 \"a\" ".repeat(20_001)));
    assert_eq!(many.annotations.len(), 20_000);
    assert!(many.remarks.note().unwrap().contains("limit of 20,000"));
    assert!(script(&format!("[[ {} ]]", "GRID ".repeat(500_000))).remarks.note().unwrap().contains("2 MiB"));
}

#[test]
fn what_is_written_reads_back_from_another_origin() {
    let shot = Shot { centre: [10.5, -3.0], zoom: 0.125 };
    let mut comments = vec![waypoint_line(None, shot, Point::new(4, 4), 50, 300, " a \"b\" ]] ").unwrap()];
    comments.push(label_line(Point::new(1, 2), 8.0, "say \"X 5\" ]] #G"));
    move_origin(&mut comments, Point::new(4, 4), Point::new(1, 9));
    let tour = read_script(&comments, Point::new(1, 9), &Rule::life()).unwrap();
    assert_eq!((shot_at(&tour, 50), tour.waypoints[1].rate, tour.remarks.note()), (shot, 300, None));
    assert_eq!(tour.annotations[0].figure, Figure::Label("say 'X 5' ]] ##G".to_owned()));
    assert_eq!(tour.message_at(1), Some("a 'b' ]]"));
    assert!(waypoint_line(Some(&tour), shot, Point::ZERO, 49, 60, "").is_err());
}

/// The cameras that AUTOFIT gives a picture of 1280 × 720 for these bounds, at 30 pictures a second.
fn fits_of(bounds: &[Rect]) -> Vec<Camera> {
    let camera = Camera::new([1280, 720], false);
    let tour = script("[[ AUTOFIT ]]");
    let mut director = Director::new(Grid::OPEN, Some(bounds[0]));
    let sight = |bounds: Rect| Sight { camera, bounds: Some(bounds), seconds_passed: 1.0 / 30.0 };
    bounds.iter().map(|&bounds| director.follow_fit(&tour, sight(bounds)).through(camera)).collect()
}

#[test]
fn autofit_never_loses_a_pattern_however_fast_it_moves_or_grows() {
    let flying: Vec<Rect> = (0..40).map(|frame| Rect::new(frame * 5000, frame * -5000, 3, 3)).collect();
    let growing: Vec<Rect> = (0..40).map(|frame| Rect::new(0, 0, 40 << frame, 9 << frame)).collect();
    for bounds in [flying, growing] {
        for (camera, bounds) in fits_of(&bounds).into_iter().zip(bounds) {
            assert!(camera.visible().encloses(bounds), "{bounds:?}");
        }
    }
}

#[test]
fn autofit_glides_when_outlying_cells_die() {
    let cameras = fits_of(&[Rect::new(0, 0, 300, 100), Rect::new(0, 0, 20, 100)]);
    let moved = cameras[0].pixel_in(&cameras[1], [640.0, 360.0])[0] - 640.0;
    assert!((1.0..100.0).contains(&moved), "{moved} pixels, of a way of over 500");
}

#[test]
fn a_crowd_of_labels_is_thinned_until_none_overlap() {
    let picture = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0));
    let label = |index: usize| {
        let pivot = egui::pos2((index % 200) as f32 * 6.4, (index / 200) as f32 * 7.2);
        Footprint::of("glider", pivot, 20.0, egui::emath::Rot2::IDENTITY)
    };
    let crowd: Vec<Footprint> = (0..20_000).map(label).collect();
    let drawn = readable(&crowd, picture);
    assert!((400..=1000).contains(&drawn.len()), "{}", drawn.len());
    assert!(drawn.iter().all(|&a| drawn.iter().all(|&b| a == b || !crowd[a].area.intersects(crowd[b].area))));
    assert_eq!(readable(&crowd[..3], picture), [0, 1, 2], "a few may overlap");
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_words_give_a_camera_that_is_somewhere(picks in proptest::collection::vec(0..37_usize, 0..40)) {
        let words: Vec<&str> = "T PAUSE X Y Z STEP GPS STOP LOOP POI POIT TRACK TRACKBOX TRACKLOOP LABEL POLYFILL AUTOFIT \
            INITIAL ALL PASTE PASTET EVERY RLE RECIPE XT RCW 3o[9] XOFFSET 0 1 -1 7 1e18 1e-300 1/0 \"a\" \"".split_whitespace().collect();
        let tour = script(&format!("[[ {} ]]", picks.iter().map(|&pick| words[pick]).collect::<Vec<_>>().join(" ")));
        for generation in [0, 3, 1 << 62] {
            let shot = shot_at(&tour, generation);
            proptest::prop_assert!(shot.centre.iter().all(|along| along.is_finite()) && !shot.zoom.is_nan());
        }
    }
}

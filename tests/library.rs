//! The library, used as a program outside the crate uses it.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lifeshift::{Board, Boundary, Engine, Error, GpuBoard, Options, Rect, Variation, View, next_generation, search};

const ENGINES: [Engine; 4] = [Engine::Gpu, Engine::Cpu, Engine::HashLife, Engine::Reference];

fn on(engine: Engine) -> Options {
    Options::new().engine(engine)
}

const _: () = can_cross_threads::<GpuBoard>();
const fn can_cross_threads<T: Send + Sync>() {}

#[test]
fn a_vertical_blinker_turns_horizontal() {
    let mut board = vec![vec![0, 1, 0]; 3];
    next_generation(&mut board).unwrap();
    assert_eq!(board, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
}

#[test]
fn a_board_has_as_many_states_as_its_rule() {
    let mut board = GpuBoard::new(&[vec![2, 1, 3, 3]], "WireWorld", Boundary::Dead).unwrap();
    board.advance(2).unwrap();
    assert_eq!((board.to_matrix().unwrap(), board.population().unwrap()), (vec![vec![3, 3, 2, 1]], 4));
    assert!(matches!(GpuBoard::new(&[vec![3]], "Brian's Brain", Boundary::Dead), Err(Error::Input(_))));
}

#[test]
fn a_grid_suffix_is_refused_with_its_cause() {
    let refusal = GpuBoard::new(&[vec![1]], "B3/S23:T9,9", Boundary::Torus).err().unwrap();
    assert!(matches!(refusal, Error::Rule { cause, .. } if cause.contains("suffix")));
}

#[test]
fn an_empty_matrix_is_left_alone_and_a_bad_one_refused_untouched() {
    for (matrix, cause) in [
        (vec![], None),
        (vec![vec![], vec![]], None),
        (vec![vec![1, 1], vec![1]], Some("row 1 has 1 cells")),
        (vec![vec![1, 1], vec![1, 2]], Some("cell 1 of row 1 is 2")),
    ] {
        let mut board = matrix.clone();
        let message = next_generation(&mut board).err().map(|error| error.to_string());
        assert_eq!((message.is_some(), &board), (cause.is_some(), &matrix));
        assert!(message.unwrap_or_default().contains(cause.unwrap_or_default()));
    }
}

#[test]
fn the_matrix_constructor_keeps_its_general_errors() {
    assert!(matches!(GpuBoard::new(&[vec![1]], "NoSuchRule", Boundary::Dead), Err(Error::Rule { .. })));
    assert!(matches!(Board::open("glider", &Options::new().rule("NoSuchRule")), Err(Error::MissingRule { .. })));
}

#[test]
fn cells_that_are_written_run_as_the_plain_algorithm_has_it_on_every_engine() {
    let mut expected = vec![vec![0; 90]; 80];
    for (x, y) in (25..65).flat_map(|x| (25..55).map(move |y| (x, y))) {
        expected[y][x] = u8::from((x * x + 7 * y * x + y) % 5 < 2);
    }
    let start = expected.clone();
    for _ in 0..20 {
        next_generation(&mut expected).unwrap();
    }
    for engine in ENGINES {
        let mut board = Board::parse("#CXRLE Pos=-990,5010\nx = 3, y = 1\n3o!", &on(engine)).unwrap();
        board.write(-1000, 5000, &start).unwrap();
        board.advance(20).unwrap();
        assert_eq!(board.read(Rect::new(-1000, 5000, 90, 80)).unwrap(), expected, "{engine:?}");
        assert_eq!((board.engine(), board.generation()), (engine, 20));
    }
}

#[test]
fn listed_cells_take_the_last_state_given() {
    for engine in ENGINES {
        let mut board = Board::empty(&on(engine).rule("WireWorld")).unwrap();
        assert!(board.to_matrix().unwrap().is_empty() && board.bounds().unwrap().is_none());
        board.set_cells([(5, 1, 3), (-70, 1, 3), (0, 0, 1), (0, 0, 2)]).unwrap();
        board.set_cells([(5, 1, 0), (-70, 1, 1)]).unwrap();
        assert_eq!(board.cells().unwrap(), [(0, 0, 2), (-70, 1, 1)], "{engine:?}");
        assert_eq!(board.bounds().unwrap(), Some(Rect::new(-70, 0, 71, 2)));
    }
}

#[test]
fn bad_input_is_refused_with_its_cause_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut board = Board::open("glider", &Options::new().size(10, 10)).unwrap();
    let before = board.cells().unwrap();
    let refusals = [
        (board.write(4, 0, &[vec![1, 1]]), "pass the edge"),
        (board.write(i64::MAX, i64::MIN, &[vec![1]]), "10^18"),
        (board.write(0, 0, &[vec![2]]), "not 0 or 1"),
        (board.set_cells([(0, 0, 0), (1, 1, 2)]), "highest is 1"),
        (board.read(Rect::new(0, 0, -1, 5)).map(drop), "not an area"),
        (board.read(Rect::new(0, 0, 1 << 20, 1 << 20)).map(drop), "too large"),
        (board.read(Rect::new(0, 0, 0, 1 << 40)).map(drop), "too large"),
        (board.advance(u64::MAX), "generation"),
        (board.save(folder.path().join("board.txt")), "which format"),
        (board.save_picture(folder.path().join("board.jpg"), &View::new(9, 9)), ".png"),
        (board.save_picture(folder.path().join("board.png"), &View::new(0, 9)), "sides"),
        (board.picture(&View::new(9, 9).theme("plaid")).map(drop), "plaid"),
        (board.picture(&View::new(9, 9).area(Rect::default())).map(drop), "no cells"),
        (Board::soup(f64::NAN, 0, &Options::new().size(9, 9)).map(drop), "density"),
        (Board::soup(0.5, 0, &Options::new()).map(drop), "needs a size"),
        (Board::soup(0.5, 0, &Options::new().size(0, 9)).map(drop), "1"),
        (Board::soup(0.5, 0, &on(Engine::HashLife).size(9, 9)).map(drop), "open plane"),
        (Board::parse("x = 1, y = 1\no?!", &Options::new()).map(drop), "line 2"),
        (search("a", "C3", 1, &Options::new()).map(drop), "C1"),
        (search("a", "C1", 1, &Options::new().size(9, 9)).map(drop), "open plane"),
    ];
    for (outcome, cause) in refusals {
        let message = outcome.expect_err(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(board.cells().unwrap(), before);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_saved_board_opens_again_and_a_loss_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let mut board =
        Board::soup(0.4, 3, &Options::new().rule("HighLife").size(70, 50).boundary(Boundary::Torus)).unwrap();
    board.advance(9).unwrap();
    for name in ["board.rle", "board.mc.gz", "board.pbm"] {
        board.save(folder.path().join(name)).unwrap();
        let mut again = Board::open(folder.path().join(name), &Options::new()).unwrap();
        assert_eq!((again.rule().as_str(), again.generation()), ("B36/S23:T70,50", 9));
        assert_eq!(again.to_matrix().unwrap(), board.to_matrix().unwrap());
    }
    assert_eq!(
        Board::parse(&board.to_rle().unwrap(), &Options::new()).unwrap().cells().unwrap(),
        board.cells().unwrap()
    );
    assert!(board.take_warnings().is_empty());
    board.save(folder.path().join("board.cells")).unwrap();
    assert!(board.take_warnings()[0].contains("the rule B36/S23"));
}

#[test]
fn a_picture_shows_the_cells_on_every_engine() {
    for engine in ENGINES {
        let mut board = Board::parse("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!", &on(engine)).unwrap();
        let pixels = board.picture(&View::new(3, 3).area(Rect::new(0, 0, 3, 3))).unwrap();
        let are_lit: Vec<u8> = pixels.chunks(4).map(|pixel| u8::from(pixel[1] > 128)).collect();
        assert_eq!(are_lit, [0, 1, 0, 0, 0, 1, 1, 1, 1], "{engine:?}");
    }
}

#[test]
fn the_r_pentomino_leaves_its_known_ash_and_identifying_it_changes_nothing() {
    let mut board = Board::open("r-pentomino", &Options::new()).unwrap();
    assert_eq!((board.identify(5000).unwrap().lifespan, board.generation()), (Some(1103), 0));
    assert!(!board.settle(1000).unwrap() && board.generation() == 1000);
    assert!(board.settle(10_000).unwrap());
    let counts: BTreeSet<_> =
        board.census().unwrap().objects.iter().map(|one| (one.name.unwrap(), one.count)).collect();
    let known = [("Block", 8), ("Glider", 6), ("Beehive", 4), ("Blinker", 4), ("Boat", 1), ("Loaf", 1), ("Ship", 1)];
    assert_eq!(counts, known.into());
}

#[test]
fn a_search_finds_the_same_on_any_threads_and_names_soups_that_open() {
    let [alone, shared] =
        [Options::new(), Options::new().threads(3)].map(|options| search("k_", "C1", 60, &options).unwrap());
    assert_eq!((&alone.objects, &alone.longest_lived), (&shared.objects, &shared.longest_lived));
    let mut longest = Board::open(&alone.longest_lived[0].soup, &Options::new()).unwrap();
    assert_eq!(longest.identify(5000).unwrap().lifespan, Some(alone.longest_lived[0].lifespan));
}

#[test]
fn a_run_that_is_stopped_is_exact_as_far_as_it_went() {
    let reports = Arc::new(AtomicU64::new(0));
    let go_on = move |job: &str, _| job != "Running" || reports.fetch_add(1, Ordering::Relaxed) < 3;
    let mut stopped = Board::open("acorn", &on(Engine::Reference).on_progress(go_on)).unwrap();
    assert!(matches!(stopped.advance(5000), Err(Error::Cancelled)));
    assert!((1..5000).contains(&stopped.generation()));
    let mut whole = Board::open("acorn", &on(Engine::HashLife)).unwrap();
    whole.advance(stopped.generation()).unwrap();
    assert_eq!(stopped.cells().unwrap(), whole.cells().unwrap());
}

/// The share of live cells in an area.
fn density_in(board: &mut Board, area: Rect) -> f64 {
    let live = board.read(area).unwrap().concat().into_iter().filter(|&state| state != 0).count();
    live as f64 / (area.width * area.height) as f64
}

#[test]
fn a_varied_soup_has_the_density_that_its_shape_promises() {
    let soup = |variation: Variation, seed: u64, engine: Engine| {
        Board::soup(0.8, seed, &on(engine).size(1001, 600).vary(variation)).unwrap()
    };
    let mut ramp = soup(Variation::Ramp, 1, Engine::Gpu);
    for x in (0..1000).step_by(100) {
        let expected = 0.8 * (x + 50) as f64 / 1001.0;
        assert!((density_in(&mut ramp, Rect::new(x - 500, -300, 100, 600)) - expected).abs() < 0.01, "{x}");
    }
    let mut disc = soup(Variation::Disc, 1, Engine::Gpu);
    assert!(density_in(&mut disc, Rect::new(-20, -20, 40, 40)) > 0.75);
    assert!(disc.cells().unwrap().iter().all(|(x, y, _)| x * x + y * y < 302 * 302));
    let mut rings = soup(Variation::Rings, 1, Engine::Gpu);
    for (x, is_dense) in [(100, true), (150, false), (400, true), (450, false)] {
        let density = density_in(&mut rings, Rect::new(x - 3, -15, 6, 30));
        assert!(if is_dense { density > 0.6 } else { density < 0.05 }, "{x}: {density}");
    }

    let mut clouds = soup(Variation::Clouds, 1, Engine::Gpu);
    for engine in [Engine::Cpu, Engine::Reference] {
        assert!(soup(Variation::Clouds, 1, engine).cells().unwrap() == clouds.cells().unwrap());
    }
    let mut strip = |x: i64| -> Vec<f64> {
        (-300..300).step_by(30).map(|y| density_in(&mut clouds, Rect::new(x, y, 6, 30))).collect()
    };
    let [left, middle, right] = [-500, 0, 495].map(&mut strip);
    let gap = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| (a - b).abs()).sum::<f64>();
    assert!(gap(&left, &right) < gap(&left, &middle) / 2.0, "clouds join across the edge");
    let all: Vec<f64> = (-500..480).step_by(30).flat_map(strip).collect();
    assert!(all.contains(&0.0) && all.iter().any(|&density| density > 0.7));
}

#[test]
fn a_picture_fills_the_middle_of_its_board_alike_on_every_engine() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bands.png");
    image::GrayImage::from_fn(90, 30, |x, _| image::Luma([[255, 128, 0][x as usize / 30]])).save(&path).unwrap();
    let open = |engine: Engine, seed: u64| Board::open(&path, &on(engine).size(901, 501).dither(0.6, seed)).unwrap();
    let mut board = open(Engine::Gpu, 3);
    assert_eq!(board.rule(), "B3/S23:P901,501");
    let bounds = board.bounds().unwrap().unwrap();
    assert_eq!((bounds.x, bounds.y, bounds.height), (-450, -150, 300));
    for (x, expected) in [(-440, 0.6), (-140, 0.15), (160, 0.0)] {
        assert!((density_in(&mut board, Rect::new(x, -150, 280, 300)) - expected).abs() < 0.01, "{x}");
    }
    let cells = board.cells().unwrap();
    assert!(open(Engine::Cpu, 3).cells().unwrap() == cells && open(Engine::Reference, 3).cells().unwrap() == cells);
    assert!(open(Engine::Cpu, 4).cells().unwrap() != cells);
    assert!(matches!(Board::open(&path, &on(Engine::Cpu).dither(1.5, 0)), Err(Error::Usage(_))));
}

use super::painter::Painter;
use super::theme::{Rgb, THEMES};
use super::uniform::View;
use super::*;
use crate::engines::gpu::tests::{assert_mirrors, context, cramped, glider, grid, validate};
use crate::engines::{Engine, Paint};
use crate::life::{Bitmap, Cells, Edges, Point, Rect, Size, reference};
use crate::platform::{Block, Watch};
use crate::simulation::tests::universe_of;
use crate::simulation::{EdgeChoice, Setup, Start, Universe};

const THEME: &Theme = &THEMES[0];

/// A torus on several segments, its ghosts filled.
pub(super) fn torus(size: Size, density: f64) -> Universe {
    let options = Setup {
        size: Some(size),
        edges: Some(EdgeChoice::Bounded(Edges::TORUS)),
        density: Some(density),
        ..Setup::default()
    };
    let engine = Engine::Gpu(cramped(context(), grid(size, Edges::TORUS)));
    let (mut universe, _) = Start::new(None, &options).unwrap().build(&engine, Watch::NONE).block().unwrap();
    universe.run_to(1, Watch::NONE).block().unwrap();
    universe
}

fn bitmap(universe: &Universe) -> Bitmap {
    universe.read(Rect::PLANE).block().unwrap().bitmap(universe.grid().area())
}

pub(super) fn add(universe: &mut Universe, cells: &Bitmap) {
    universe.write(Paint::Add(Cells::from(cells).into())).block().unwrap();
}

pub(super) fn camera(size: [u32; 2], scale: f64) -> Camera {
    let mut camera = Camera::new(size, false);
    camera.set_scale(scale);
    camera
}

/// Each pixel's middle and colour.
fn shoot(painter: &mut Painter, universe: &mut Universe, camera: Camera, colours: ColourMode) -> Vec<([f64; 2], Rgb)> {
    painter.paint(&mut *universe.cell_buffer().unwrap(), &Scene::new(camera, colours, THEME)).block().unwrap();
    let middle = |index: u32| [f64::from(index % camera.size[0]) + 0.5, f64::from(index / camera.size[0]) + 0.5];
    (0..)
        .zip(painter.pixels().block().unwrap().chunks(4))
        .map(|(index, rgba)| (middle(index), [rgba[0], rgba[1], rgba[2]]))
        .collect()
}

fn picture(universe: &mut Universe, camera: Camera, colours: ColourMode) -> Vec<([f64; 2], Rgb)> {
    shoot(&mut Painter::new(&context().gpu).unwrap(), universe, camera, colours)
}

#[test]
fn the_shader_is_valid_and_matches_its_struct() {
    for (mode, planes) in ColourMode::ALL.into_iter().flat_map(|mode| [(mode, 1), (mode, 3)]) {
        let module = validate(&painter::shader_source(mode, planes, planes == 1));
        assert_mirrors!(module, View: background outside lines faint live hot dying palette
            history_map edges live_grid changing_grid corner corner_fraction step page live_bins changing_bins
            history_decay shear pages_across history_trust tile_shift least_alpha unused);
    }
}

#[test]
fn close_up_every_pixel_is_its_cell() {
    let mut universe = torus(Size::new(300, 530), 0.4);
    let cells = bitmap(&universe);
    for (scale, hexagonal) in [(1.0, false), (4.0, false), (4.0, true)] {
        let mut camera = camera([1280, 2200], scale);
        camera.hexagonal = hexagonal;
        let wrong = picture(&mut universe, camera, ColourMode::Plain).into_iter().filter(|&(pixel, colour)| {
            let cell = camera.cell_at(pixel);
            let dead = if cells.area().contains(cell) { THEME.background } else { THEME.outside };
            colour != if cells.get(cell) { THEME.live } else { dead }
        });
        // A pixel on the very border of two hexagons may round either way.
        assert!(wrong.count() <= if hexagonal { 300 } else { 0 }, "at {scale} pixels a cell");
    }
}

#[test]
fn grid_lines_are_one_pixel_wide_in_a_picture_of_odd_size() {
    let mut universe = torus(Size::square(100), 0.0);
    for scale in [14_usize, 28, 37] {
        let pixels = picture(&mut universe, camera([701, 571], scale as f64), ColourMode::Plain);
        let column = pixels.iter().skip(353).step_by(701);
        let lines: Vec<_> = (0..).zip(column).filter(|(_, pixel)| pixel.1 == THEME.lines).map(|(y, _)| y).collect();
        assert_eq!(lines, (285 % scale..571).step_by(scale).collect::<Vec<_>>());
    }
}

#[test]
fn from_afar_a_pixel_is_lit_exactly_if_a_cell_under_it_lives() {
    let mut universe = torus(Size::new(2048, 1024), 0.0);
    let mut cells = crate::life::Soup::new(0.0004, 1).bitmap(universe.grid().area());
    cells.overwrite(&glider(Point::new(-1, -1)));
    add(&mut universe, &cells);
    for side in [2, 4, 8, 16, 64] {
        let camera = camera([2048 / side, 1024 / side], 1.0 / f64::from(side));
        for ([x, y], colour) in picture(&mut universe, camera, ColourMode::Plain) {
            let under = Size::square(side.into()).at(camera.place_at([x - 0.5, y - 0.5]).0);
            assert_eq!(colour == THEME.background, cells.cropped(under).is_blank(), "{under:?}");
            assert!(colour == THEME.background || colour[2] > 90, "a lone cell must show, not be {colour:?}");
        }
    }
}

#[test]
fn a_pixel_that_straddles_segments_has_the_cells_of_both() {
    let mut universe = torus(Size::new(900, 700), 0.0);
    universe.write(Paint::Fill(Rect::PLANE, crate::life::Soup::new(1.0, 1))).block().unwrap();
    let pixels = picture(&mut universe, camera([120, 90], 1.0 / 7.3), ColourMode::Plain);
    assert!(pixels.iter().all(|&(_, colour)| colour == THEME.live));
}

#[test]
fn gliders_any_distance_apart_both_show_when_the_view_is_fitted() {
    for gap in [1_000_000_000_i64, 700_000_000_000_000_000] {
        let mut universe = universe_of(&format!("bo$2bo$3o{gap}${}bo${}bo${gap}b3o!", gap + 1, gap + 2));
        let mut camera = camera([300, 200], 1.0);
        camera.fit(universe.summary().block().unwrap().bounds.unwrap().grown(gap / 20));
        let pixels = picture(&mut universe, camera, ColourMode::Plain);
        let places = [0, gap].map(|at| camera.pixel_of(Point::new(at, at), [0.0; 2]));
        let is_near = |[x, y]: [f64; 2], [across, down]: [f64; 2]| (x - across).hypot(y - down) < 7.0;
        let bright = |place| pixels.iter().filter(|(pixel, rgb)| is_near(*pixel, place) && rgb[1] > 150).count();
        assert!(places.iter().all(|&place| bright(place) >= 4), "{gap}");
        assert!(
            pixels
                .iter()
                .all(|&(pixel, rgb)| places.iter().any(|&place| is_near(pixel, place)) || rgb == THEME.background)
        );
    }
}

#[test]
fn denser_cells_are_brighter_at_every_distance() {
    for scale in [0.7, 0.15, 0.04] {
        let brightness = [0.02, 0.1, 0.35].map(|density| {
            let mut universe = torus(Size::square(512), 0.0);
            universe.write(Paint::Fill(Rect::PLANE, crate::life::Soup::new(density, 1))).block().unwrap();
            picture(&mut universe, camera([16, 16], scale), ColourMode::Plain)
                .iter()
                .map(|(_, rgb)| u32::from(rgb[1]))
                .sum::<u32>()
        });
        assert!(brightness.is_sorted_by(|a, b| a < b), "{brightness:?} at {scale}");
    }
}

#[test]
fn next_shows_both_bits() {
    let mut universe = torus(Size::new(60, 230), 0.4);
    let now = bitmap(&universe);
    let next = reference::run(&now, universe.rule(), Edges::TORUS, 1, 1);
    let camera = camera([60, 230], 1.0);
    for (pixel, colour) in picture(&mut universe, camera, ColourMode::Next) {
        let [(_, survives), (_, dies), (_, born)] = THEME.legend();
        let cell = camera.cell_at(pixel);
        let expected =
            [[THEME.background, born], [dies, survives]][usize::from(now.get(cell))][usize::from(next.get(cell))];
        assert!((0..3).all(|part| colour[part].abs_diff(expected[part]) <= 1), "{cell} is {colour:?}");
    }
    assert_eq!(bitmap(&universe), now);
}

#[test]
fn activity_picks_one_glider_out_of_ash() {
    let mut universe = torus(Size::square(2048), 0.0);
    let mut blinkers = Bitmap::from_fn(universe.grid().area(), |at| {
        at.y.rem_euclid(32) == 20 && (15..18).contains(&at.x.rem_euclid(32))
    });
    blinkers.overwrite(&glider(Point::new(320, -640)));
    add(&mut universe, &blinkers);
    for scale in [1.0 / 5.0, 1.0 / 20.0, 1.0 / 50.0] {
        let camera = camera([400, 400], scale);
        let bright: Vec<_> =
            picture(&mut universe, camera, ColourMode::Activity).into_iter().filter(|(_, rgb)| rgb[0] > 100).collect();
        // The glow reaches a bin and a half, and its bins are up to eight pixels wide.
        let near = Rect::new(320, -640, 3, 3).grown((12.0 / scale) as i64);
        assert!(
            bright.len() >= 9 && bright.iter().all(|&(pixel, _)| near.contains(camera.cell_at(pixel))),
            "{bright:?}"
        );
    }
}

#[test]
fn trails_age_by_generations_and_stay_with_the_board() {
    let (mut universe, mut painter) = (universe_of("3o!"), Painter::new(&context().gpu).unwrap());
    let mut camera = camera([16, 16], 1.0);
    let mut colour_of = |universe: &mut Universe, camera: Camera, cells: [Point; 2]| {
        let pixels = shoot(&mut painter, universe, camera, ColourMode::Trails);
        cells.map(|cell| pixels.iter().find(|&&(pixel, _)| camera.cell_at(pixel) == cell).unwrap().1)
    };
    let cells = [Point::new(1, -1), Point::new(0, 0)];
    colour_of(&mut universe, camera, cells);
    universe.run_to(1, Watch::NONE).block().unwrap();
    let [newborn, dead] = colour_of(&mut universe, camera, cells);
    assert!(newborn[0] > 240 && dead != THEME.background, "{newborn:?} {dead:?}");
    camera.pan([3.0, -2.0]);
    assert_eq!(colour_of(&mut universe, camera, cells), [newborn, dead]);
}

#[test]
fn births_are_hot_during_a_zoom_and_still_lifes_are_not() {
    for (pattern, is_lively) in [("3o!", true), ("2o$2o!", false)] {
        let (mut universe, mut painter) = (universe_of(pattern), Painter::new(&context().gpu).unwrap());
        let pictures = [2.0, 2.13, 2.31].map(|scale| {
            universe.run_to(universe.generation() + 1, Watch::NONE).block().unwrap();
            shoot(&mut painter, &mut universe, camera([32, 32], scale), ColourMode::Trails)
        });
        assert_eq!(pictures[2].iter().any(|(_, colour)| colour[0] > 160), is_lively, "{pattern}");
    }
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer_however_far_out() {
    let (mut camera, pointer) = (camera([800, 600], 0.001), [123.0, 456.0]);
    camera.look_at(Point::new(999_999_999_999_999, -5), [0.25, 0.25]);
    let cell = camera.cell_at(pointer);
    for _ in 0..30 {
        camera.zoom_at(pointer, 1.5);
    }
    assert_eq!(camera.cell_at(pointer), cell);
}

#[test]
fn each_state_has_its_colour_at_any_zoom() {
    for (state, letter) in [(1, 'A'), (2, 'B'), (3, 'C')] {
        let rows = format!("600{letter}$").repeat(600);
        let mut universe = universe_of(&format!("#CXRLE Pos=-300,-300\nx = 1, y = 1, rule = WireWorld\n{rows}!"));
        for scale in [4.0, 1.5, 0.2, 0.03] {
            let expected = [[255, 244, 201], [64, 170, 255], [176, 96, 40]][state - 1];
            let (_, colour) = picture(&mut universe, camera([5, 5], scale), ColourMode::Trails)[12];
            assert!((0..3).all(|part| colour[part].abs_diff(expected[part]) <= 1), "{letter} at {scale}: {colour:?}");
        }
    }
}

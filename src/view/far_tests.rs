//! Tests of the far view: its tones, the exposure, the glow and the tiling.

use super::finish::{Finish, Heat, Step};
use super::tests::{add, camera, torus};
use super::*;
use crate::engines::gpu::tests::{assert_mirrors, context, glider, validate};
use crate::engines::tests::{holding, run};
use crate::engines::{Engine, Paint};
use crate::life::{Bitmap, Cells, Grid, Point, Rect, Rule, Size, Soup};
use crate::platform::Block;
use crate::simulation::{Timing, Universe};

const THEME: &Theme = &THEMES[0];

fn shoot(universe: &Universe, scene: Scene) -> Vec<Rgb> {
    let mut renderer = WorldRenderer::new(&context()).unwrap();
    renderer.paint(universe, &scene).block().unwrap();
    renderer.painter.pixels().block().unwrap().chunks(4).map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect()
}

fn exposed(universe: &mut Universe, scene: Scene, generations: u64) -> Vec<Rgb> {
    universe.expose(&context().gpu, scene.focus().unwrap(), Timing::ByCount(1000));
    run(universe, generations);
    shoot(universe, scene)
}

fn luma([red, green, blue]: Rgb) -> f64 {
    0.2126 * f64::from(red) + 0.7152 * f64::from(green) + 0.0722 * f64::from(blue)
}

/// The mean brightness above the background's.
fn brightness(pixels: &[Rgb]) -> f64 {
    pixels.iter().map(|&pixel| luma(pixel)).sum::<f64>() / pixels.len() as f64 - luma(THEME.background)
}

fn on_plane(cells: &Cells, engine: &Engine) -> Universe {
    holding(cells, engine, &Rule::life(), Grid::OPEN, 0)
}

#[test]
fn the_shaders_are_valid_and_match_their_structs() {
    validate(&Step::Blur.source());
    let module = validate(&Step::Heat.source());
    assert_mirrors!(module, Heat: maps sizes strengths now span shear unused);
    for flag in [false, true] {
        let module = validate(&Step::Finish { has_states: flag, has_exposure: !flag }.source());
        assert_mirrors!(module, Finish: background
            faint live ramp pixel cells_a_pixel share_a_count exposure own_colours glow dimming);
    }
}

#[test]
fn every_ramp_can_be_read_by_brightness_alone() {
    for theme in &THEMES {
        let contrast = |step: u8| (luma(theme.heat_colour(f32::from(step) / 10.0)) - luma(theme.background)).abs();
        assert!((0..=10).map(contrast).is_sorted_by(|a, b| a + 3.0 < *b), "{}", theme.name);
    }
}

#[test]
fn a_thin_field_is_dimmer_than_lace_and_lace_than_solid_cells() {
    for (engine, scale) in [(Engine::Gpu(context()), 0.2), (Engine::Gpu(context()), 0.04), (Engine::HASHLIFE, 0.04)] {
        let tones = [0.005, 0.5, 0.7, 1.0].map(|density| {
            let mut universe = on_plane(&Cells::default(), &engine);
            universe.write(Paint::Fill(Size::square(1024).centred(), Soup::new(density, 1))).block().unwrap();
            brightness(&shoot(&universe, Scene::new(camera([32, 32], scale), ColourMode::Plain, THEME)))
        });
        assert!(tones.is_sorted_by(|a, b| 1.05 * a < *b) && tones[0] < 0.35 * tones[3], "{tones:?} at {scale}");
    }
}

#[test]
fn brightness_does_not_jump_during_a_zoom() {
    let area = Size::square(6400).centred();
    for density in [0.04, 0.07] {
        // A thin soup soon leaves scattered still lifes.
        let mut universe = on_plane(&Cells::default(), &Engine::Gpu(context()));
        universe.write(Paint::Fill(area, Soup::new(density, 1))).block().unwrap();
        run(&mut universe, 6);
        let mut renderer = WorldRenderer::new(&context()).unwrap();
        // These are the zooms at which the way of counting changes.
        for cells in [1.0, 8.0, 22.63, 45.25, 90.5, 181.0] {
            let [before, after] = [0.99, 1.01].map(|nudge| {
                let side = if cells < 10.0 { 500 } else { (6000.0 / cells) as u32 };
                let scene = Scene::new(camera([side; 2], 1.0 / cells / nudge), ColourMode::Plain, THEME);
                renderer.paint(&universe, &scene).block().unwrap();
                let pixels = renderer.painter.pixels().block().unwrap();
                brightness(&pixels.chunks(4).map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect::<Vec<Rgb>>())
            });
            assert!((after / before - 1.0).abs() < 0.15, "{before} to {after}, at {cells} and density {density}");
        }
    }
}

#[test]
fn a_glider_draws_a_line_that_cools_and_glows_only_at_its_head() {
    for engine in [Engine::Gpu(context()), Engine::HASHLIFE, Engine::CPU] {
        let mut universe = on_plane(&Cells::from(&glider(Point::new(-200, -200))), &engine);
        let scene = Scene::new(camera([128, 128], 0.25), ColourMode::Auto, THEME);
        let glowing = exposed(&mut universe, scene, 1584);
        let bare = shoot(&universe, Scene { has_glow: false, ..scene });
        let at = |pixels: &[Rgb], x: usize, y: usize| luma(pixels[128 * y + x]) - luma(THEME.background);
        let line = [40, 70, 100, 113].map(|along| at(&bare, along, along));
        assert!(line[0] > 2.0 && line.is_sorted_by(|a, b| a < b) && line[3] > 120.0, "{line:?}");
        assert_eq!([at(&bare, 117, 113), at(&bare, 30, 90), at(&glowing, 30, 90)], [0.0; 3]);
        assert!(at(&glowing, 117, 113) > 2.0);
    }
}

#[test]
fn a_dive_into_one_vast_hot_bin_does_not_fill_the_picture() {
    let mut universe = on_plane(&Cells::from(&glider(Point::ZERO)), &Engine::HASHLIFE);
    let mut scene = Scene::new(camera([64, 64], 1e-9), ColourMode::Exposure, THEME);
    exposed(&mut universe, scene, 6 << 32);
    scene.camera.set_scale(0.25);
    scene.camera.look_at(Point::new(1, 1) * (6 << 30), [0.0; 2]);
    assert!(brightness(&shoot(&universe, scene)) < 1.0);
    assert!(brightness(&exposed(&mut universe, scene, 48)) < 2.0);
}

#[test]
fn close_up_the_automatic_colours_are_trails() {
    let mut universe = torus(Size::square(200), 0.3);
    let scene = Scene::new(camera([300, 300], 3.0), ColourMode::Auto, THEME);
    let auto = exposed(&mut universe, scene, 120);
    assert!(auto == shoot(&universe, Scene { colours: ColourMode::Trails, ..scene }));
    assert!(auto != shoot(&universe, Scene { colours: ColourMode::Exposure, ..scene }));
}

#[test]
fn a_torus_fills_the_view_with_copies_of_itself() {
    let mut universe = torus(Size::new(640, 320), 0.0);
    let block = Rect::new(-320, 100, 40, 60);
    add(&mut universe, &Bitmap::from_fn(block, |_| true));
    for cells in [1, 4, 16] {
        let mut camera = camera([1920 / cells, 960 / cells], 1.0 / f64::from(cells));
        camera.look_at(Point::new(640_000_000_000, -320_000), [0.0; 2]);
        let pixels = shoot(&universe, Scene::new(camera, ColourMode::Exposure, THEME));
        for (index, &pixel) in (0..).zip(&pixels) {
            let corner = Point::new((index % camera.size[0]).into(), (index / camera.size[0]).into()) * cells.into();
            let under = Size::square(cells.into()).at(Point::new(corner.x % 640 - 320, corner.y % 320 - 160));
            assert_eq!(pixel != THEME.background, under.intersection(block).is_some(), "{under:?}");
        }
    }
}

#[test]
fn a_vast_torus_is_drawn_at_its_corner_without_counting_all_of_it() {
    let grid = Grid::bounded(Size::square(1 << 17), crate::life::Edges::TORUS).unwrap();
    let mut cells = Cells::from(&glider(grid.area().corner()));
    cells.add(&Cells::from(&glider(grid.area().last() - Point::new(2, 2))));
    for engine in [Engine::Gpu(context()), Engine::CPU] {
        let universe = holding(&cells, &engine, &Rule::life(), grid, 0);
        let mut camera = camera([64, 64], 1.0 / 16.0);
        camera.look_at(grid.area().corner(), [0.0; 2]);
        assert!(luma(shoot(&universe, Scene::new(camera, ColourMode::Auto, THEME))[64 * 32 + 32]) > 80.0);
    }
}

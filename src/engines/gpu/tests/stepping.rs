use super::*;
use crate::engines::gpu::kernels::{Kernel, LEAPS};
use crate::life::{Axis, parse_rule_and_grid};

pub fn all_edges(size: Size) -> Vec<Edges> {
    let mut edges = vec![Edges::Dead, Edges::TORUS, Edges::Cross];
    edges.extend([Point::new(5 % size.width, 0), Point::new(0, -3 % size.height)].map(|shift| Edges::Torus { shift }));
    for (twisted, length) in [(Axis::X, size.width), (Axis::Y, size.height)] {
        edges.extend([false, length % 2 == 0].map(|shifted| Edges::Klein { twisted, shifted }));
    }
    if size.width == size.height {
        edges.push(Edges::Sphere);
    }
    edges.dedup();
    edges
}

#[test]
fn life_around_every_word_and_tile_seam_at_every_leap() {
    let widths = [1, 2, 3, 15, 16, 17, 23, 25, 31, 32, 33, 41, 63, 64, 65, 127, 128, 129, 255, 256, 257, 279, 513];
    let heights = [1, 2, 3, 23, 24, 25, 63, 64, 65, 129, 207, 208, 209, 231, 417];
    let sizes = (widths.map(|width| Size::new(width, 29)).into_iter())
        .chain(heights.map(|height| Size::new(70, height)))
        .chain([(1, 1), (1, 300), (300, 1), (4100, 255), (4100, 257)].map(|(width, height)| Size::new(width, height)));
    for size in sizes {
        for edges in [Edges::Dead, Edges::TORUS] {
            let start = Soup::new(0.4, size.cells()).bitmap(size.centred());
            let expected = reference::run(&start, &Rule::life(), edges, 0, 49);
            for context in main_shapes().into_iter().flat_map(|shape| LEAPS.map(|length| leaping(shape, length))) {
                let mut board = board_with(&context, &start, edges, &Rule::life());
                board.run(49).block().unwrap();
                assert_holds(&mut board, &expected);
            }
        }
    }
}

#[test]
fn every_shape_without_subgroups_across_segments() {
    assert_exact_across_segments(|shape| !matches!(shape, Shape::Subgroups { .. }));
}

/// The wide shapes need more than the tests' device has, and are tested through the program.
#[test]
#[ignore = "needs subgroups of 8; scripts/check runs it"]
fn every_narrow_shape_of_subgroups_across_segments() {
    assert_exact_across_segments(|shape| matches!(shape, Shape::Subgroups { across: 8, .. }));
}

fn assert_exact_across_segments(is_wanted: fn(&Shape) -> bool) {
    for shape in Shape::ALL.into_iter().filter(is_wanted) {
        for (length, edges) in [(shape.halo(), Edges::Dead), (shape.halo(), Edges::TORUS), (1, Edges::TORUS)] {
            let size = Size::new(530, 2 * i64::from(shape.page_rows()) + 7);
            let (mut board, mut cells) = soup_board(&cramped(leaping(shape, length), grid(size, edges)), size, edges);
            assert!(board.pool.table.segments.len() > 1 || edges == Edges::Dead);
            assert_agrees(&mut board, &mut cells, 2 * length as u64);
        }
    }
}

#[test]
fn both_of_lifes_circuits_on_any_adapter() {
    // All 512 neighbourhoods, side by side.
    let every = |at: Point| (at.x / 3 + at.y / 3 * 32) >> (at.x % 3 + at.y % 3 * 3) & 1 == 1;
    for options in [PLAIN, THREE_INPUT] {
        let context = leaping(Shape::FOR_GPUS, 24).with_options(options);
        let mut cells = Bitmap::from_fn(Rect::new(0, 0, 96, 48), every).moved(Point::new(-48, -24));
        let mut board = board_with(&context, &cells, Edges::Dead, &Rule::life());
        assert_agrees(&mut board, &mut cells, 24);
        assert_agrees(&mut board, &mut cells, 1);
    }
}

#[test]
fn workgroups_that_take_turns_reach_every_awake_tile() {
    // 301 tiles, of which the last few dozen sleep.
    let area = Size::new(300 * 256 + 5, 12).centred();
    for busy_workgroups in [None, Some(1), Some(7)] {
        let context = leaping(Shape::FOR_SOFTWARE, 6).with_options(KernelOptions { busy_workgroups, ..PLAIN });
        let mut cells = Bitmap::empty(area);
        cells.overwrite(&Soup::new(0.4, 1).bitmap(Size::new(261 * 256, 12).at(area.corner())));
        let mut board = board_with(&context, &cells, Edges::Dead, &Rule::life());
        assert_agrees(&mut board, &mut cells, 19);
    }
}

#[test]
fn every_kind_of_edge_and_rule() {
    let map = "MAPKMEEwAEJbCgICIKODkIkAACSVAEJbCgICIKODkIkAKMEEwAEJbCgICIKODkIkAACSVAEJbCgICIKODkIkAgICI";
    for rule in ["Life", "B2/S34H", "B2/S013V", "B2-a/S12", "B017/S1", "B0123478/S34678", map] {
        for (number, (width, height)) in
            [(1, 1), (2, 5), (6, 6), (66, 34), (45, 45), (140, 140), (64, 230)].into_iter().enumerate()
        {
            let size = Size::new(width, height);
            for edges in all_edges(size) {
                let context = cramped(leaping(main_shapes()[number % 3], 6), grid(size, edges));
                cross_check(&context, size, edges, &rule.parse().unwrap(), 15);
            }
        }
    }
}

#[test]
fn long_leaps_through_shifted_and_twisted_edges() {
    for size in [Size::new(4, 6), Size::new(50, 22), Size::new(300, 220)] {
        for edges in all_edges(size) {
            for shape in main_shapes() {
                cross_check(&leaping(shape, 24), size, edges, &Rule::life(), 48);
            }
        }
    }
}

#[test]
fn seeded_random_rules_and_boards() {
    for seed in 0..12 {
        let random = |row: i64| Soup::new(0.5, seed).bitmap(Rect::new(0, row, 64, 1)).row(row)[0];
        let list = |bits: u64| {
            (0..9).filter(|count| bits >> count & 1 == 1).map(|count| count.to_string()).collect::<String>()
        };
        let rule = &format!("B{}/S{}", list(random(0)), list(random(1))).parse().unwrap();
        let size = Size::new((random(2) % 300 + 1) as i64, (random(3) % 300 + 1) as i64);
        let context = leaping(main_shapes()[seed as usize % 3], 6);
        for edges in [Edges::Dead, Edges::TORUS] {
            cross_check(&context, size, edges, rule, 13 + random(4) % 6);
        }
    }
}

#[test]
fn kernels_of_rules_tried_in_passing_do_not_pile_up() {
    let context = context().with_options(PLAIN);
    let rules = (0..40).map(|number| format!("B{}/S{}", 1 + number / 9, number % 9).parse().unwrap());
    let kernels: Vec<_> = [Rule::life()].into_iter().chain(rules).map(|rule| Kernel::Evolve { rule }).collect();
    for kernel in &kernels {
        context.pipeline(kernel, Shape::FOR_GPUS.into());
    }
    let is_kept = |kernel: Kernel| context.is_compiled(&kernel, Shape::FOR_GPUS.into());
    assert!(is_kept(kernels[0].clone()) && is_kept(kernels[40].clone()));
    assert!(kernels.iter().filter(|&kernel| is_kept(kernel.clone())).count() <= 17);
}

#[test]
fn a_b0_rule_follows_the_absolute_generation() {
    let (rule, _) = parse_rule_and_grid("B013/S2").unwrap();
    let mut cells = Soup::new(0.3, 1).bitmap(Size::new(40, 30).centred());
    let mut board =
        Board::new(&leaping(Shape::FOR_GPUS, 6), grid(cells.area().size(), Edges::TORUS), &rule, 7).unwrap();
    write(&mut board, &cells);
    assert_agrees(&mut board, &mut cells, 20);
}

#[test]
fn between_the_dispatches_bit_0_is_the_old_state_and_bit_1_the_new() {
    let old = Soup::new(0.4, 5).bitmap(Size::new(300, 100).centred());
    for length in [1, 6] {
        let new = reference::run(&old, &Rule::life(), Edges::Dead, 0, length as u64);
        let mut board = board_with(&leaping(Shape::FOR_GPUS, length), &old, Edges::Dead, &Rule::life());
        board.look_ahead(length).unwrap();
        assert_eq!([0, 1].map(|bit| read_bit(&mut board, old.area(), bit)), [&old, &new].map(Cells::from));
        board.run(length as u64).block().unwrap();
        assert_eq!([0, 1].map(|bit| read_bit(&mut board, old.area(), bit)), [Cells::from(&new), Cells::default()]);
    }
}

#[test]
fn an_edit_or_a_new_rule_abandons_a_leap_at_any_point() {
    let size = Size::new(600, 300);
    let mut context = cramped(leaping(Shape::FOR_SOFTWARE, 6), grid(size, Edges::TORUS));
    context.least_budget = 1 << 24;
    for submissions in 1..40 {
        let start = Soup::new(0.4, submissions).bitmap(size.centred());
        let mut board = board_with(&context, &start, Edges::TORUS, &Rule::life());
        board.finish().block().unwrap();
        for _ in 0..submissions {
            board.advance_toward(1000).unwrap();
        }
        let mut cells = reference::run(&start, &Rule::life(), Edges::TORUS, 0, board.generation());
        if submissions % 2 == 0 {
            cells.overwrite(&glider(Point::new(-45, 7)));
            write(&mut board, &glider(Point::new(-45, 7)));
        } else {
            board.set_rule(&"B2-a/S12".parse().unwrap()).unwrap();
        }
        assert_agrees(&mut board, &mut cells, 7);
    }
}

#[test]
fn the_gpu_makes_the_same_soup_as_the_cpu() {
    for (density, seed) in [(0.0, 1), (0.35, 0), (0.5, u64::MAX), (1.0, 2)] {
        let (soup, area) = (Soup::new(density, seed), Rect::new(-5_000_000_070, -100, 200, 300));
        let mut board = Board::new(&cramped(context(), Grid::OPEN), Grid::OPEN, &Rule::life(), 0).unwrap();
        board.paint(&Paint::Fill(area, soup.clone())).unwrap();
        assert_holds(&mut board, &soup.bitmap(area));
    }
}

#[test]
fn a_symmetric_soup_has_its_symmetries_and_no_others() {
    type Map = fn(i64, i64, i64) -> (i64, i64);
    let maps: [Map; 4] = [|x, y, n| (n - x, n - y), |x, y, n| (n - y, x), |x, y, n| (n - x, y), |x, y, _| (y, x)];
    for (name, expected) in [
        ("C2", "1000"),
        ("C4", "1100"),
        ("D2+", "0010"),
        ("D2x", "0001"),
        ("D4+", "1010"),
        ("D4x", "1001"),
        ("D8", "1111"),
    ] {
        for side in [70, 71] {
            let area = Rect::new(0, 0, side, side);
            let soup = Soup { symmetry: Some((name.parse().unwrap(), area)), ..Soup::new(0.5, 3) };
            let mut board = Board::new(&context(), Grid::OPEN, &Rule::life(), 0).unwrap();
            board.paint(&Paint::Fill(area, soup.clone())).unwrap();
            let cells = soup.bitmap(area);
            assert_holds(&mut board, &cells);
            let live: std::collections::HashSet<_> = cells.live_cells().map(|at| (at.x, at.y)).collect();
            let holds =
                |map: Map| if live.iter().all(|&(x, y)| live.contains(&map(x, y, side - 1))) { '1' } else { '0' };
            assert_eq!(String::from_iter(maps.map(holds)), expected, "{name}");
        }
    }
}

#[test]
fn a_slow_compiler_is_spared_the_slab_kernel_for_a_short_job() {
    let leaps = [false, true].map(|compiles_slowly| {
        let mut context = context().with_options(PLAIN);
        (context.shape, context.compiles_slowly) = (Shape::FOR_GPUS, compiles_slowly);
        let (mut board, mut cells) = soup_board(&context, Size::square(100), Edges::TORUS);
        assert_agrees(&mut board, &mut cells, 48);
        board.state.last_leap()
    });
    assert_eq!(leaps, [Some(24), Some(1)]);
}

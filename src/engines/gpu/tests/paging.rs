//! Pages that come and go, against the reference, which has none.

use super::stepping::all_edges;
use super::*;
use crate::engines::gpu::paging::{Limits, PageTable, Paging, Room, around};
use crate::error::Error;
use crate::life::{Piece, Transform};

/// A board, and the reference doing the same.
pub struct Pair(Board, Reference);

impl Pair {
    pub fn new(context: &GpuContext, grid: Grid, rule: &Rule) -> Self {
        Self(Board::new(context, grid, rule, 0).unwrap(), Reference::new(grid, rule, 0))
    }

    pub fn paint(&mut self, paint: Paint) {
        self.0.paint(&paint).and(self.1.paint(&paint)).unwrap();
    }

    /// Paints a glider that has been turned clockwise `turns` times.
    fn launch(&mut self, at: Point, turns: usize) {
        let piece = Piece { area: glider(at).area(), cells: Cells::from(&glider(at)).into() };
        self.paint(Paint::Add((0..turns).fold(piece, |piece, _| piece.transformed(Transform::Clockwise)).cells));
    }

    #[track_caller]
    pub fn run(&mut self, generations: u64) {
        self.0.run(generations).block().unwrap();
        self.compare();
    }

    #[track_caller]
    pub fn compare(&mut self) {
        while self.1.generation() < self.0.generation() {
            self.1.advance_toward(self.0.generation()).unwrap();
        }
        assert_has(&mut self.0, &self.1.read(&[Rect::PLANE]).get().unwrap());
    }
}

/// Sets limits under which a few dozen pages take a few segments.
fn snug(context: GpuContext, grid: Grid) -> GpuContext {
    let mut context = cramped(context, grid);
    context.limits.binding *= 2;
    context
}

#[test]
fn growth_at_the_speed_of_light_crosses_every_seam_and_step() {
    for (shape, length) in
        [(Shape::FOR_SOFTWARE, 6), (Shape::FOR_GPUS, 24), (Shape::FOR_GPUS, 1), (main_shapes()[2], 60)]
    {
        for suffix in ["", ":T0,21", ":P40,0"] {
            let grid = crate::life::parse_rule_and_grid(&format!("Life{suffix}")).unwrap().1.unwrap_or(Grid::OPEN);
            let mut pair = Pair::new(&cramped(leaping(shape, length), grid), grid, &"B1357/S1357".parse().unwrap());
            pair.paint(Paint::Fill(Rect::new(0, 0, 2, 2), Soup::new(0.7, 1)));
            pair.run(1);
            let first = pair.0.pool.identity;
            [130, 7, 409].into_iter().for_each(|generations| pair.run(generations));
            assert!(!suffix.is_empty() || pair.0.pool.identity != first && pair.0.pool.table.segments.len() > 1);
        }
    }
}

#[test]
fn gliders_far_apart_fly_in_constant_memory_through_reused_slots() {
    for context in main_shapes().map(|shape| leaping(shape, 60)) {
        // On a GPU, a pattern this small gets a wide margin.
        for (context, most_pages) in
            [(cramped(context.with_options(SOFTWARE), Grid::OPEN), 15), (context.with_options(PLAIN), 14 * 9)]
        {
            let mut pair = Pair::new(&context, Grid::OPEN, &Rule::life());
            for (turns, (x, y)) in
                [(1_i64 << 50, 9), (-77, 1 << 30), (-5, -50), (300, -1 << 40)].into_iter().enumerate()
            {
                pair.launch(Point::new(x, y), turns);
            }
            pair.run(1200);
            let bytes = pair.0.bytes();
            pair.run(4000);
            let pages = pair.0.pool.table.len();
            assert!(pair.0.bytes() <= 2 * bytes && pages <= 4 * most_pages, "{pages}");
        }
    }
}

#[test]
fn a_sparse_board_has_pages_ready_across_every_edge() {
    let size = Size::square(3310);
    for (number, edges) in all_edges(size).into_iter().enumerate() {
        let grid = grid(size, edges);
        let context = leaping(main_shapes()[number % 3], 24);
        let mut pair = Pair::new(&if number % 4 == 0 { context } else { snug(context, grid) }, grid, &Rule::life());
        for (turns, (x, y)) in [(1595, 1595), (300, 1590), (-1600, 17), (-520, -1597)].into_iter().enumerate() {
            pair.launch(Point::new(x, y), turns);
        }
        pair.run(420);
        assert!(!pair.0.pool.table.is_whole());
    }
}

#[test]
fn edits_between_any_two_submissions_lose_nothing() {
    for shape in main_shapes() {
        let mut pair = Pair::new(&snug(leaping(shape, 6), Grid::OPEN), Grid::OPEN, &Rule::life());
        for round in 0..40 {
            let area = Rect::new(round * 97 % 900, round * 61 % 700, 40, 30);
            let soup = Paint::Fill(area, Soup::new(0.4, 1));
            pair.paint(if round % 4 == 3 { Paint::clear(area.grown(300)) } else { soup });
            for _ in 0..round * 13 {
                crate::platform::blocking(|| pair.0.advance_toward(pair.0.generation() + 4000)).unwrap();
            }
            pair.0.look_ahead(1 + 5 * (round as i32 % 2)).unwrap();
            if round % 5 == 0 {
                let fork = pair.0.twin().unwrap();
                pair.0.finish().block().unwrap();
                pair.0 = fork;
            }
            pair.compare();
        }
        assert!(pair.0.generation() > 50, "{}", pair.0.generation());
    }
}

#[test]
fn at_its_limit_a_board_stops_exact_and_can_go_on() {
    for shape in main_shapes() {
        let mut pair = Pair::new(&leaping(shape, 6), Grid::OPEN, &"B1357/S1357".parse().unwrap());
        pair.0.set_max_memory(20 * pair.0.paging().page_bytes());
        pair.paint(Paint::Fill(Rect::new(0, 0, 2, 2), Soup::new(0.7, 1)));
        assert!(matches!(pair.0.run(1000).block(), Err(Error::CutShort(_))));
        let (generation, pages) = (pair.0.generation(), pair.0.bytes() / pair.0.paging().page_bytes());
        assert!(generation > 300 && pages <= 20, "{pages} pages at generation {generation}");
        pair.compare();
        let vast = Paint::Fill(Rect::new(0, 0, 1 << 40, 1 << 40), Soup::new(0.5, 1));
        assert!(matches!(pair.0.paint(&vast), Err(Error::OverMemoryLimit { .. })));
        pair.0.set_max_memory(u64::MAX);
        pair.run(30);
    }
}

#[test]
fn a_pool_shrinks_when_its_pattern_has_gone() {
    let mut pair = Pair::new(&leaping(Shape::FOR_GPUS, 6), Grid::OPEN, &Rule::life());
    let dots: Cells = Rect::new(0, 0, 30, 30).points().map(|at| at * 300).collect();
    pair.paint(Paint::Add(dots.into()));
    pair.launch(Point::new(-40, -40), 2);
    let full = pair.0.bytes();
    pair.run(300);
    assert!(pair.0.bytes() < full / 10);
}

#[test]
fn every_page_knows_its_neighbours_whatever_comes_and_goes() {
    let paging = Paging::new(Grid::OPEN, Shape::FOR_GPUS.into());
    let room = Room { pool: 4000, segment: 40 };
    let mut table = PageTable::plan(paging, Rect::new(0, 0, 9, 9).points().collect(), room).unwrap();
    for seed in 0..60 {
        for page in Soup::new(0.1, seed).bitmap(Rect::new(0, 0, 11, 11)).live_cells() {
            if table.place_of(page).is_some() {
                table.remove(page);
            } else {
                table.insert(page);
            }
        }
        for (page, place) in table.pages() {
            let segment = &table.segments[place.segment];
            assert!(segment.len() <= table.capacity);
            for (other, slot) in around(page).zip(segment.records[place.slot as usize].around) {
                let home = table.place_of(other).map(|place| place.segment);
                assert_eq!(
                    (slot, slot != 0, segment.is_real(slot)),
                    (segment.slot_of(other), home.is_some(), home == Some(place.segment))
                );
            }
        }
    }
}

#[test]
fn the_largest_square_fits_whatever_its_edges() {
    for (buffer, binding) in [(1 << 22, 1 << 22), (1 << 26, 1 << 22), (1 << 28, 1 << 27), (3 << 25, 1 << 24)] {
        for shape in main_shapes() {
            let limits = Limits { buffer, binding };
            let paging =
                Paging::new(grid(Size::square(limits.largest_square(shape.into())), Edges::TORUS), shape.into());
            let pages = paging.pages_over(Rect::PLANE).points().collect();
            assert!(PageTable::plan(paging, pages, limits.room(&paging, u64::MAX)).is_some(), "{limits:?}");
        }
    }
}

#[test]
fn boards_share_an_allowance_and_give_it_back() {
    let mut context = context();
    context.allowance = crate::device::Allowance::new(3 << 20);
    let full_board = || {
        let mut board = Board::new(&context, grid(Size::square(2048), Edges::Dead), &Rule::life(), 0)?;
        board.reserve(Box::new([Rect::PLANE].into_iter())).map(|()| board)
    };
    let boards: Vec<Board> = std::iter::from_fn(|| full_board().ok()).take(4).collect();
    assert!((1..3).contains(&boards.len()), "each takes over 1 MiB");
    assert!(
        matches!(full_board(), Err(cause @ Error::OutOfMemory { .. }) if cause.to_string().contains("free memory"))
    );
    drop(boards);
    assert!(full_board().is_ok());
}

#[test]
fn work_that_is_about_to_be_submitted_outlives_a_pool_that_empties() {
    use crate::engines::gpu::submit::{Batch, Recording, Runner};
    let context = context();
    let paging = crate::engines::gpu::paging::Paging::new(Grid::OPEN, context.shape.into());
    let mut pool = crate::engines::gpu::pool::Pool::empty(&context, paging, u64::MAX).unwrap();
    let pages: Vec<Point> = Rect::new(0, 0, 20, 20).points().collect();
    assert!(pool.change(&[], &pages, &mut Recording::default()).unwrap());

    let (mut backlog, mut batch, full) = (Recording::default(), Batch::default(), pool.cells.size());
    backlog.clear(&pool.cells, 0..256);
    assert!(batch.take(&mut backlog, u64::MAX) && pool.change(&pages, &[], &mut backlog).unwrap());
    assert!(pool.cells.size() < full);
    Runner::new(&context).unwrap().run(batch, &mut backlog).unwrap();
}

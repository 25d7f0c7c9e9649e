use super::*;

fn awake_tiles(board: &Board) -> u32 {
    let counters = crate::gpu::Readback::words_of(&board.engine.gpu, &board.awake).unwrap();
    (0..board.layout.bands.len()).map(|band| counters[2 * band + 1 - board.side as usize]).sum()
}

#[test]
fn only_tiles_near_a_change_are_awake() {
    for shape in [Shape::FOR_SOFTWARE, Shape::FOR_GPUS] {
        let mut board =
            Board::new(&leaping(shape, 6), Rect::new(0, 0, 2048, 2048), Edges::TORUS, Rule::life(), 0).unwrap();
        board.write(&glider(Point::new(100, 100))).unwrap();
        board.write(&Bitmap::from_fn(Rect::new(1023, 2047, 3, 1), |_| true)).unwrap();
        board.run(24).unwrap();
        assert_eq!((awake_tiles(&board), board.census().unwrap().population), (1, 8));
    }
}

#[test]
fn gliders_wake_sleeping_ash_across_tiles_and_every_edge() {
    let size = Size::new(522, 420);
    let shifted = Edges::Torus { shift: Point::new(300, 0) };
    for (number, edges) in [Edges::TORUS, shifted, Edges::KLEIN, Edges::Cross, Edges::Dead].into_iter().enumerate() {
        let mut cells = Bitmap::empty(size.at(Point::ZERO));
        for (x, y) in [(225, 177), (490, 388), (500, 100), (100, 395), (230, 120)] {
            cells.overwrite(&glider(Point::new(x, y)));
        }
        for (x, y) in [(262, 214), (6, 6), (8, 131), (130, 7), (257, 148)] {
            cells.overwrite(&Bitmap::from_fn(Rect::new(x, y, 3, 1), |_| true));
        }
        let engine = leaping([Shape::FOR_SOFTWARE, Shape::FOR_GPUS][number % 2], [24, 6, 6][number % 3]);
        let mut board = board_with(&cramped(engine, size), &cells, edges, Rule::life());
        for generations in [96, 1, 1, 120, 25] {
            assert_agrees(&mut board, &mut cells, generations);
        }
    }
}

#[test]
fn sleepers_wake_for_an_edit_a_rule_and_another_leap_length() {
    let mut cells = Bitmap::empty(Rect::new(0, 0, 700, 500));
    for area in [Rect::new(255, 207, 3, 1), Rect::new(698, 300, 2, 2), Rect::new(400, 499, 3, 1)] {
        cells.overwrite(&Bitmap::from_fn(area, |_| true));
    }
    let mut board = board_with(&leaping(Shape::FOR_GPUS, 6), &cells, Edges::TORUS, Rule::life());
    assert_agrees(&mut board, &mut cells, 24);
    assert_eq!(awake_tiles(&board), 0);
    for generations in [1, 12, 3, 18] {
        assert_agrees(&mut board, &mut cells, generations);
    }
    let spark = Bitmap::from_fn(Rect::new(0, 299, 1, 2), |_| true);
    cells.overwrite(&spark);
    board.write(&spark).unwrap();
    board.look_ahead(1).unwrap();
    assert_agrees(&mut board, &mut cells, 24);
    board.set_rule("B2-a/S12".parse().unwrap()).unwrap();
    assert_agrees(&mut board, &mut cells, 24);
}

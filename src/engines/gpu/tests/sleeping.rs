use super::*;

/// The rows of each page that the last leap evolved.
fn awake_rows(board: &Board) -> Vec<u32> {
    let mut rows = Vec::new();
    for list in board.pool.awake_lists() {
        let words = Readback::words_of(&board.context().gpu, list).block().unwrap();
        let awake = words[1 - board.state.side() as usize] as usize;
        rows.extend(words[2..].chunks(3).take(awake).map(|entry| entry[2] - entry[1]));
    }
    rows
}

#[test]
fn only_rows_near_a_change_are_awake() {
    let shapes = [(Shape::FOR_SOFTWARE, 36), (Shape::FOR_GPUS, 208), (Shape::NARROW, 66)];
    for (shape, most_rows) in shapes.into_iter().filter(|(shape, _)| main_shapes().contains(shape)) {
        let mut cells = Bitmap::empty(Size::new(2048, 1024).centred());
        cells.overwrite(&glider(Point::new(-60, 40)));
        cells.overwrite(&Bitmap::from_fn(Rect::new(-1, 511, 3, 1), |_| true));
        let mut board = board_with(&leaping(shape, 6), &cells, Edges::TORUS, &Rule::life());
        assert_agrees(&mut board, &mut cells, 24);
        assert!(matches!(awake_rows(&board)[..], [rows] if rows <= most_rows), "{:?}", awake_rows(&board));
    }
}

#[test]
fn gliders_wake_sleeping_ash_across_tiles_and_every_edge() {
    let size = Size::new(522, 420);
    let shifted = Edges::Torus { shift: Point::new(300, 0) };
    for (number, edges) in
        [Edges::TORUS, shifted, Edges::KLEIN, Edges::Cross, Edges::Dead, Edges::Dead].into_iter().enumerate()
    {
        let mut cells = Bitmap::empty(size.at(Point::ZERO));
        for (x, y) in [(225, 177), (490, 388), (500, 100), (100, 395), (230, 120)] {
            cells.overwrite(&glider(Point::new(x, y)));
        }
        for (x, y) in [(262, 214), (6, 6), (8, 131), (130, 7), (257, 148)] {
            cells.overwrite(&Bitmap::from_fn(Rect::new(x, y, 3, 1), |_| true));
        }
        let context = leaping(main_shapes()[number % 3], [24, 6, 60, 6, 6, 12][number]);
        let mut cells = cells.moved(size.centred().corner());
        let mut board = board_with(&cramped(context, grid(size, edges)), &cells, edges, &Rule::life());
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
    let mut cells = cells.moved(Point::new(-350, -250));
    let mut board = board_with(&leaping(Shape::FOR_GPUS, 6), &cells, Edges::TORUS, &Rule::life());
    assert_agrees(&mut board, &mut cells, 24);
    assert!(awake_rows(&board).is_empty());
    for generations in [1, 12, 3, 18] {
        assert_agrees(&mut board, &mut cells, generations);
    }
    let spark = Bitmap::from_fn(Rect::new(-350, 49, 1, 2), |_| true);
    cells.overwrite(&spark);
    write(&mut board, &spark);
    assert!(board.look_ahead(1).unwrap());
    assert_agrees(&mut board, &mut cells, 24);
    board.set_rule(&"B2-a/S12".parse().unwrap()).unwrap();
    assert_agrees(&mut board, &mut cells, 24);
}

use super::*;

#[test]
fn the_pyramid_counts_every_cell_as_the_board_changes() {
    let size = Size::new(700, 450);
    for shape in [Shape::FOR_SOFTWARE, Shape::FOR_GPUS] {
        let mut cells = Soup::new(0.5, 3).bitmap(Rect::new(500, 330, 200, 120)).cropped(size.at(Point::ZERO));
        cells.overwrite(&Bitmap::from_fn(Rect::new(16, 16, 16, 16), |_| true));
        cells.overwrite(&glider(Point::new(245, 140)));
        let mut board = board_with(&cramped(leaping(shape, 6), size), &cells, Edges::TORUS, Rule::life());
        for side in [16, 128, 32, 1024, 64] {
            let level = Level::spanning(side as f64);
            let buffer = board.request_bins(Counted::Live, level).unwrap();
            board.settle().unwrap();
            let [across, down] = bins_of(&board.layout, level);
            let expected: Vec<u32> = (Rect::new(0, 0, across.into(), down.into()).points())
                .map(|bin| cells.cropped(Rect::new(bin.x * side, bin.y * side, side, side)).census().population as u32)
                .collect();
            assert_eq!(crate::gpu::Readback::words_of(&board.engine.gpu, &buffer).unwrap(), expected, "bins of {side}");
            assert_agrees(&mut board, &mut cells, 18);
        }
    }
}

#[test]
fn any_rectangle_can_be_read_and_written() {
    let mut cells = Soup::new(0.5, 1).bitmap(Size::new(3000, 90).centred());
    let mut board = board_with(&engine(), &cells, Edges::Dead, Rule::life());
    for (seed, x) in (0..).zip([-1600, -1500, -1437, -3, 1400, 1499]) {
        let patch = Soup::new(0.5, seed).bitmap(Rect::new(x, -50 + 15 * seed as i64, 130, 30));
        board.write(&patch).unwrap();
        cells.overwrite(&patch);
        assert_eq!(board.read(patch.area().grown(3)).unwrap(), cells.cropped(patch.area().grown(3)));
    }
    assert_holds(&mut board, &cells);
}

use super::*;
use crate::engines::{Counted, Level};

#[test]
fn bins_count_every_cell_as_the_board_changes() {
    let area = Size::new(700, 450).centred();
    for shape in main_shapes() {
        let mut cells = Soup::new(0.5, 3).bitmap(Rect::new(150, 105, 200, 120)).cropped(area);
        cells.overwrite(&Bitmap::from_fn(Rect::new(-334, -209, 16, 16), |_| true));
        cells.overwrite(&glider(Point::new(-105, -85)));
        let context = cramped(leaping(shape, 6), grid(area.size(), Edges::TORUS));
        let mut board = board_with(&context, &cells, Edges::TORUS, &Rule::life());
        let mut kept = [None, None, None];
        for number in [0, 1, 2, 0, 1, 1] {
            let level = Level::spanning([16.0, 128.0, 32.0][number], Level::FINEST_COUNTED);
            // The last grid leaves some of the board out.
            let grid = level.bins_over(area, area.corner()).grown([0, 1, -2][number]);
            let buffer = board.count_bins(&mut kept[number], Counted::Live, level, grid, grid).unwrap().buffer.clone();
            board.finish().block().unwrap();
            let count = |bin| {
                cells.cropped(level.cells_of(Rect::spanning(bin, bin), area.corner())).summary().population as u32
            };
            let expected: Vec<u32> = grid.points().map(count).collect();
            assert_eq!(Readback::words_of(&context.gpu, &buffer).block().unwrap(), expected, "{level:?}");
            assert_agrees(&mut board, &mut cells, 18);
        }
    }
}

#[test]
fn any_rectangle_can_be_read_and_written() {
    let mut cells = Soup::new(0.5, 1).bitmap(Size::new(3000, 90).centred());
    let mut board = board_with(&context(), &cells, Edges::Dead, &Rule::life());
    for (seed, x) in (0..).zip([-1600, -1500, -1437, -3, 1400, 1499]) {
        let patch = Soup::new(0.5, seed).bitmap(Rect::new(x, -50 + 15 * seed as i64, 130, 30));
        write(&mut board, &patch);
        cells.overwrite(&patch);
        assert_eq!(read_bit(&mut board, patch.area().grown(3), 0), Cells::from(&cells.cropped(patch.area().grown(3))));
    }
    assert_holds(&mut board, &cells);
}

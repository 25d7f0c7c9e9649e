//! Soups that follow a density map, which the GPU and the host each work out in their own code.

use super::*;
use crate::life::{Picture, Symmetry, Variation};

fn varied(variation: Variation, area: Rect, symmetry: &str) -> Soup {
    let symmetry: Symmetry = symmetry.parse().unwrap();
    Soup::new(0.9, 5).symmetric(symmetry, area).following(variation.map(area, 5, symmetry).unwrap())
}

#[track_caller]
fn filled(context: &GpuContext, grid: Grid, rule: &Rule, area: Rect, soup: &Soup) -> Cells {
    let mut board = Board::new(context, grid, rule, 0).unwrap();
    board.paint(&Paint::Fill(area, soup.clone())).unwrap();
    let cells = soup.cells(area, rule.highest_in_soup());
    assert_has(&mut board, &cells);
    cells
}

#[test]
fn a_varied_soup_is_the_same_across_pages_and_segments() {
    let picture = Picture::new(Size::new(31, 17), |at| (at.x * 97 + at.y * 41) as u8);
    for size in [Size::new(1, 1), Size::new(67, 3), Size::new(1301, 611)] {
        let (grid, area) = (grid(size, Edges::TORUS), size.centred());
        let soups = Variation::ALL.map(|variation| varied(variation, area, "C1"));
        for soup in soups.into_iter().chain([Soup::new(1.0, 2).following(picture.map(area))]) {
            filled(&cramped(context(), grid), grid, &Rule::life(), area, &soup);
        }
    }
    let (wireworld, area) = (crate::formats::Rulebook::default().find("WireWorld").unwrap(), Rect::new(9, -70, 99, 80));
    filled(&context(), Grid::OPEN, &wireworld, area, &varied(Variation::Rings, area, "C1"));
}

#[test]
fn a_map_is_exact_in_every_corner_of_the_largest_board() {
    let longest = i64::from(i32::MAX);
    let whole = Size::new(longest, longest - 12_345).centred();
    let picture = Picture::new(Size::new(4001, 3), |at| (at.x * 97 + at.y * 41 + 100) as u8);
    let stripe = Soup::new(1.0, 2).following(picture.map(whole));
    for soup in [varied(Variation::Rings, whole, "C1"), stripe] {
        let map = soup.area_on(whole);
        for spot in [map.corner(), map.last(), Point::new(987_654_321, 4321)] {
            let area = Size::square(100).centred().moved(spot);
            assert!(filled(&context(), Grid::OPEN, &Rule::life(), area, &soup).summary().population > 0);
        }
    }
}

#[test]
fn a_varied_soup_keeps_its_symmetry() {
    type Map = fn(Point, Point) -> Point;
    let cases: [(&str, Size, Map); 4] = [
        ("C2", Size::new(131, 70), |at, last| last - at),
        ("D2+", Size::new(70, 131), |at, last| Point::new(last.x - at.x, at.y)),
        ("C4", Size::square(71), |at, last| Point::new(last.y - at.y, at.x)),
        ("D8", Size::square(70), |at, _| Point::new(at.y, at.x)),
    ];
    for (symmetry, size, map) in cases {
        for variation in [Variation::Clouds, Variation::Disc, Variation::Rings] {
            let area = size.at(Point::ZERO);
            let cells = filled(&context(), Grid::OPEN, &Rule::life(), area, &varied(variation, area, symmetry));
            let is_symmetric = area.points().all(|at| cells.state_at(at) == cells.state_at(map(at, area.last())));
            assert!(is_symmetric && cells.summary().population > 300, "{variation}, {symmetry}");
        }
    }
}

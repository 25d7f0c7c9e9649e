//! Neighbour counts, with marks for the cells that will be born or die.

use egui::{Align2, FontId, Painter, Pos2, Stroke, Vec2};

use super::placed::{colour, ink};
use crate::life::{Fate, Grid, PATCH_SIDE, Point, Rect, Size};
use crate::view::Theme;

/// Neighbours are counted under rules of up to this range.
pub const MOST_COUNTED_RANGE: i64 = 20;

/// Lists areas that hold every cell that can affect `subject` within a generation, across joined edges too.
pub fn areas_around(subject: Rect, range: i64, grid: Grid) -> Vec<Rect> {
    let near = subject.intersection(grid.area()).unwrap_or(subject).grown(range);
    let beyond = near.around(grid.area()).filter(|_| grid.is_joined()).flat_map(Rect::points);
    let mut corners: Vec<(i64, i64)> =
        beyond.filter_map(|at| grid.source_of(at)).map(|at| (at.x & !63, at.y & !63)).collect();
    corners.sort_unstable();
    corners.dedup();
    let patches = corners.into_iter().map(|(x, y)| Size::square(PATCH_SIDE).at(Point::new(x, y)));
    patches.chain([near]).collect()
}

/// Draws a cell's number of neighbours, and a mark of its fate.
pub fn draw_fate(painter: &Painter, middle: Pos2, side: f32, (count, fate): (i32, Fate), theme: &Theme) {
    let ground = colour(theme.background);
    let dying = colour(theme.dying);
    let square = egui::Rect::from_center_size(middle, Vec2::splat(side - 1.0));
    let text = match fate {
        Fate::StaysDead if count == 0 => return,
        Fate::StaysDead | Fate::Decays => ink(theme).gamma_multiply(0.45),
        Fate::Survives => ground,
        Fate::IsBorn => {
            painter.circle_filled(middle, 0.38 * side, colour(theme.hot));
            ground
        }
        // A lonely cell is drawn hollow, and a crowded one with its corners pressed in.
        Fate::DiesLonely => {
            painter.rect_filled(square.shrink(0.1 * side), 0.0, ground);
            colour(theme.live)
        }
        Fate::DiesCrowded | Fate::Dies => {
            painter.rect_filled(square, 0.0, dying);
            for corner in [square.left_top(), square.right_top(), square.left_bottom(), square.right_bottom()] {
                let width = if fate == Fate::DiesCrowded { 0.09 * side } else { 0.0 };
                painter.line_segment([corner, corner.lerp(middle, 0.5)], Stroke::new(width, ground));
            }
            ground
        }
    };
    let digits = count.to_string();
    let size = (side * 0.55).min(side * 1.3 / digits.len() as f32).round();
    painter.text(middle, Align2::CENTER_CENTER, digits, FontId::proportional(size), text);
}

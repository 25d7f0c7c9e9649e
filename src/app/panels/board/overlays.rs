//! Draws the marks that lie over the picture of the board.

use std::ops::ControlFlow;

use egui::{Painter, Shape, Stroke};

use crate::app::input::Floating;
use crate::life::{Point, Rect, Size};
use crate::overlay::{PlacedCamera, colour, ink};
use crate::view::{Scene, Theme};

/// A paste with more stretches of live cells than this is previewed as its outline only.
const MOST_PREVIEW_RUNS: usize = 20_000;
pub const BOLD_EVERY: u64 = 10;

pub fn floating(painter: &Painter, placed: PlacedCamera, floating: &Floating, at: Point, theme: &Theme) {
    let Floating { piece, grip } = floating;
    let offset = at - *grip;
    let tint = colour(theme.hot);
    let corners = placed.corners(piece.area.moved(offset));
    painter.add(Shape::convex_polygon(corners, tint.gamma_multiply(0.08), Stroke::new(1.0, tint)));
    let mut runs: Vec<Rect> = Vec::new();
    let listed = piece.cells.try_for_each_run(|start, length, _| {
        runs.push(Size::new(length, 1).at(start));
        if runs.len() > MOST_PREVIEW_RUNS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if listed.is_continue() {
        let mut mesh = egui::Mesh::default();
        for run in runs {
            let first = mesh.vertices.len() as u32;
            for corner in placed.corners(run.moved(offset)) {
                mesh.colored_vertex(corner, tint.gamma_multiply(0.8));
            }
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
        painter.add(mesh);
    }
}

pub fn selection(painter: &Painter, placed: PlacedCamera, area: Rect, theme: &Theme) {
    let tint = colour(theme.hot);
    painter.add(Shape::convex_polygon(placed.corners(area), tint.gamma_multiply(0.12), Stroke::new(1.5, tint)));
}

pub fn bold_lines(painter: &Painter, placed: PlacedCamera, board: Rect, every: i64, scene: &Scene) {
    let strength = placed.camera.line_strength(scene.density);
    let has_lines = strength > 0.0 && !placed.camera.hexagonal;
    let Some(area) = placed.camera.visible().intersection(board).filter(|_| has_lines) else { return };
    let across = area.rows().filter(|y| y % every == 0).map(|y| Rect { y, height: 0, ..area });
    for line in area.columns().filter(|x| x % every == 0).map(|x| Rect { x, width: 0, ..area }).chain(across) {
        // The bold line covers exactly the pixels of the thin grid line.
        let [start, end] = [line.corner(), line.last() + Point::new(1, 1)]
            .map(|at| placed.camera.pixel_of(at, [0.0; 2]).map(|along| (along - 0.504).ceil()));
        let pixels = egui::Rect::from_min_max(placed.position(start), placed.position(end.map(|along| along + 1.0)));
        painter.rect_filled(pixels, 0.0, ink(scene.theme).gamma_multiply(0.13 * strength));
    }
}

//! Draws a tour's annotations and its message, for the window and for films alike.

use egui::emath::{Rot2, TSTransform};
use egui::epaint::TextShape;
use egui::text::LayoutJob;
use std::sync::Arc;

use egui::{Color32, FontId, Pos2, Stroke, Vec2};

use super::annotation::{Annotation, Figure, Style};
use super::crowding::{Footprint, readable};
use super::director::Shot;
use super::script::Script;
use crate::formats::Notes;
use crate::life::{Point, Rule};
use crate::overlay::{PlacedCamera, colour, ink};
use crate::view::Theme;
use crate::words::{excerpt, grouped};

/// A label fades in between these sizes in points. Smaller text could not be read.
const READABLE_FROM: [f32; 2] = [4.5, 6.0];
/// Text is laid out at most this many pixels high, or it would fill the atlas of glyphs.
const LARGEST_GLYPH: f32 = 240.0;

/// What a script's text may mention.
pub struct Facts<'a> {
    pub notes: &'a Notes,
    pub rule: Rule,
    pub generation: u64,
    pub population: u64,
}

impl Facts<'_> {
    pub fn substituted(&self, text: &str) -> String {
        let mut plain = String::new();
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            match characters.clone().next().filter(|_| character == '#').and_then(|letter| self.named(letter)) {
                Some(fact) => {
                    plain += &fact;
                    characters.next();
                }
                None => plain.push(character),
            }
        }
        plain
    }

    fn named(&self, letter: char) -> Option<String> {
        Some(match letter {
            '#' => "#".to_owned(),
            'N' => excerpt(self.notes.name.as_deref().unwrap_or_default()),
            'O' => excerpt(self.notes.author.as_deref().unwrap_or_default()),
            'R' => excerpt(&self.rule.to_string()),
            'A' => self.rule.name().unwrap_or_default().to_owned(),
            'D' => if self.rule.is_hexagonal() { "Hexagonal" } else { "Square" }.to_owned(),
            'B' | 'T' | 'Z' => "lifeshift".to_owned(),
            'G' | 'H' | 'I' | 'J' => grouped(self.generation),
            'P' => grouped(self.population),
            'S' | 'F' | 'E' => "?".to_owned(),
            _ => return None,
        })
    }
}

pub struct TourPainter<'a> {
    pub painter: &'a egui::Painter,
    pub placed: PlacedCamera,
    /// The picture's pixels for each of the script's.
    pub density: f64,
    pub script: &'a Script,
    pub theme: &'a Theme,
    pub facts: Facts<'a>,
    /// The generation counts from the start of the tour, and may lie between two generations.
    pub generation: f64,
}

/// A label that is in view and large enough to read.
struct Label<'a> {
    text: &'a str,
    pivot: Pos2,
    size: f32,
    turn: Rot2,
    colours: [Color32; 2],
}

impl TourPainter<'_> {
    /// Draws the arrows and polygons, and over them the labels that can be read.
    pub fn draw_annotations(&self) {
        let centre = Shot::of(&self.placed.camera).centre;
        let zoom = self.placed.camera.scale() / self.density;
        let tracked = self.script.tracked(self.generation);
        let picture = self.painter.clip_rect();
        let mut labels: Vec<Label<'_>> = Vec::new();
        let mut footprints: Vec<Footprint> = Vec::new();
        for annotation in &self.script.annotations {
            let style = &annotation.style;
            let offset = annotation.offset(self.generation, tracked);
            let place = |point: &[f64; 2]| [0, 1].map(|axis| point[axis] + offset[axis] + 0.5);
            let [x, y] = place(&annotation.points[0]);
            let opacity = annotation.opacity(self.generation, zoom, (x - centre[0]).hypot(y - centre[1])) as f32;
            if opacity <= 0.0 {
                continue;
            }
            let position = |point| self.placed.position(self.placed.camera.pixel_of(Point::ZERO, place(point)));
            let scale = if style.keeps_size { 1.0 } else { zoom / annotation.zoom };
            let size = (style.size * scale * self.density) as f32 / self.placed.density;
            let pivot = position(&annotation.points[0]);
            let turn = Rot2::from_angle(style.degrees.to_radians() as f32);
            let Figure::Label(text) = &annotation.figure else {
                let points = annotation.points.iter().map(|point| pivot + turn * (position(point) - pivot));
                self.draw_figure(annotation, points.collect(), size, self.colours(style, opacity));
                continue;
            };
            let legibility = egui::remap_clamp(size, READABLE_FROM[0]..=READABLE_FROM[1], 0.0..=1.0);
            let footprint = Footprint::of(text, pivot, size, turn);
            // A fact such as `#N` makes the text longer than its footprint.
            let doubt = size * if text.contains('#') { 30.0 } else { 1.0 };
            if legibility > 0.0 && footprint.area.expand(doubt).intersects(picture) {
                labels.push(Label { text, pivot, size, turn, colours: self.colours(style, opacity * legibility) });
                footprints.push(footprint);
            }
        }
        for index in readable(&footprints, picture) {
            self.draw_label(&labels[index]);
        }
    }

    /// The colours of an annotation and of its shadow.
    fn colours(&self, style: &Style, opacity: f32) -> [Color32; 2] {
        let tint = colour(style.colour.unwrap_or(self.theme.hot)).gamma_multiply(opacity);
        [tint, colour(self.theme.background).gamma_multiply(opacity * f32::from(style.has_shadow))]
    }

    fn draw_figure(&self, annotation: &Annotation, points: Vec<Pos2>, size: f32, [tint, shadow]: [Color32; 2]) {
        let Annotation { figure, style, .. } = annotation;
        let draw_line = |points: Vec<Pos2>| {
            self.painter.line(points.clone(), Stroke::new(size + 2.0, shadow));
            self.painter.line(points, Stroke::new(size, tint));
        };
        match figure {
            Figure::Label(_) => {}
            Figure::Arrow => {
                let back = (points[0] - points[1]) * style.head as f32;
                let barb = |angle: f32| points[1] + Rot2::from_angle(angle) * back;
                draw_line(vec![barb(-0.5), points[1], barb(0.5)]);
                draw_line(points);
            }
            Figure::Line => draw_line(points),
            Figure::Fill(corners) => {
                let mut mesh = egui::Mesh { indices: corners.clone(), ..Default::default() };
                for point in points {
                    mesh.colored_vertex(point, tint);
                }
                self.painter.add(mesh);
            }
        }
    }

    /// Text is laid out in a few sizes and then shrunk, so that a zoom does not need new glyphs for every frame.
    fn draw_label(&self, &Label { text, pivot, size, turn, colours: [tint, shadow] }: &Label<'_>) {
        let laid_out = ((2.0 * size.log2()).ceil() / 2.0).exp2().min(LARGEST_GLYPH / self.placed.density);
        let galley = self.lay_out(&self.facts.substituted(text), laid_out, f32::INFINITY);
        // The middle of the first line lies on the label's point, and any others hang below it.
        let first_line = galley.rect.height() / galley.rows.len().max(1) as f32;
        let corner = -egui::vec2(galley.rect.center().x, galley.rect.top() + first_line / 2.0);
        let shadow_offset = Vec2::splat((laid_out / 14.0).max(1.0));
        for (offset, shade) in [(shadow_offset, shadow), (-shadow_offset, shadow), (Vec2::ZERO, tint)] {
            let text =
                TextShape::new((turn * corner + offset).to_pos2(), galley.clone(), shade).with_angle(turn.angle());
            let mut shape = egui::Shape::Text(text);
            shape.transform(TSTransform::new(pivot.to_vec2(), size / laid_out));
            self.painter.add(shape);
        }
    }

    /// Writes on a plate near the bottom of the picture, and `clearance` points above it.
    pub fn draw_message(&self, text: &str, clearance: f32) {
        let picture = self.painter.clip_rect();
        let size = (picture.height() / 26.0).min(picture.width() / 36.0).clamp(13.0, 96.0).round();
        let galley = self.lay_out(&self.facts.substituted(text), size, 0.86 * picture.width());
        let middle = picture.center_bottom() - egui::vec2(0.0, clearance + size + galley.rect.height() / 2.0);
        let plate = egui::Rect::from_center_size(middle, galley.rect.size() + egui::vec2(1.2, 0.6) * size);
        self.painter.rect_filled(plate, 0.4 * size, colour(self.theme.background).gamma_multiply(0.84));
        let tint = self.script.colours.text.map_or(ink(self.theme), colour);
        self.painter.galley(middle - galley.rect.center().to_vec2(), galley, tint);
    }

    fn lay_out(&self, text: &str, size: f32, width: f32) -> Arc<egui::Galley> {
        let mut job = LayoutJob::simple(text.to_owned(), FontId::proportional(size), Color32::PLACEHOLDER, width);
        job.halign = egui::Align::Center;
        self.painter.layout_job(job)
    }
}

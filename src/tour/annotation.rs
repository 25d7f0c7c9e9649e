//! Labels, arrows and polygons: how a script gives them, and when they show.

use super::arguments::{Arguments, CLOSEST_ZOOM, zoom_of};
use crate::view::Rgb;

const MOST_CORNERS: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Label(String),
    Arrow,
    Line,
    /// A filled polygon, with the indices of its triangles' corners, three at a time.
    Fill(Vec<u32>),
}

/// The settings that an annotation takes from the commands before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// The annotation's colour, or `None` to take one from the theme.
    pub colour: Option<Rgb>,
    /// The size of the text or the line in pixels, at the annotation's own zoom.
    pub size: f64,
    pub keeps_size: bool,
    /// The share of an arrow that is its head.
    pub head: f64,
    pub degrees: f64,
    pub has_shadow: bool,
    alpha: f64,
    /// The first and last generation in which the annotation shows, and how many generations it fades over.
    generations: Option<[f64; 3]>,
    velocity: [f64; 2],
    zooms: Option<[f64; 2]>,
    furthest: Option<f64>,
}

impl Style {
    pub fn of_size(size: f64) -> Self {
        Self { size, head: 0.2, has_shadow: true, alpha: 1.0, ..Self::default() }
    }

    pub fn is_timed(&self) -> bool {
        self.generations.is_some() || self.velocity != [0.0; 2]
    }

    /// Reads one setting, whose name is what follows LABEL, ARROW or POLY in the command.
    pub fn set(&mut self, setting: &str, arguments: &mut Arguments<'_>) -> Option<()> {
        match setting {
            "SIZE" => {
                self.size = arguments.within(0.1..=1000.0)?;
                self.head = arguments.within(0.0..=1.0).unwrap_or(self.head);
                self.keeps_size = arguments.flag("FIXED");
            }
            "ALPHA" => self.alpha = arguments.within(0.0..=1.0)?,
            "T" if arguments.flag("ALL") => self.generations = None,
            "T" => self.generations = Some([arguments.number()?, arguments.number()?, arguments.number()?]),
            "ANGLE" => {
                self.degrees = arguments.number()?;
                arguments.flag("FIXED");
            }
            "TRACK" if arguments.flag("FIXED") => self.velocity = [0.0; 2],
            "TRACK" => self.velocity = arguments.pair()?,
            "ZOOMRANGE" if arguments.flag("OFF") => self.zooms = None,
            "ZOOMRANGE" => self.zooms = Some([range_end(arguments)?, range_end(arguments)?]),
            "VIEWDIST" if arguments.flag("OFF") => self.furthest = None,
            "VIEWDIST" => self.furthest = Some(arguments.number()?),
            "SHADOW" => self.has_shadow = !arguments.flag("OFF"),
            _ => return None,
        }
        Some(())
    }
}

/// Reads one end of a range of zooms. It may lie far beyond any view, so that an annotation never fades there.
fn range_end(arguments: &mut Arguments<'_>) -> Option<f64> {
    zoom_of(arguments.number()?, 2048.0)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    pub figure: Figure,
    /// The cells at whose centres the figure's points lie.
    pub points: Vec<[f64; 2]>,
    pub zoom: f64,
    /// Whether the annotation stays behind when the view tracks.
    pub is_fixed: bool,
    pub style: Style,
}

impl Annotation {
    pub fn read(command: &str, style: &Style, arguments: &mut Arguments<'_>) -> Option<Self> {
        let mut numbers: Vec<f64> = std::iter::from_fn(|| arguments.number()).collect();
        let is_fixed = arguments.flag("FIXED");
        let text = if command == "LABEL" { arguments.string() } else { None };
        let zoom = zoom_of(numbers.pop()?, CLOSEST_ZOOM)?;
        let (points, []) = numbers.as_chunks::<2>() else { return None };
        let figure = match (command, points.len()) {
            ("LABEL", 1) => Figure::Label(text?),
            ("ARROW", 2) => Figure::Arrow,
            ("POLYLINE", 2..=MOST_CORNERS) => Figure::Line,
            ("POLYFILL", 2..=MOST_CORNERS) => {
                let mut corners = Vec::new();
                earcut::Earcut::new().earcut(points.iter().copied(), &[], &mut corners);
                Figure::Fill(corners)
            }
            _ => return None,
        };
        Some(Self { figure, points: points.to_vec(), zoom, is_fixed, style: style.clone() })
    }

    /// How far the annotation has moved by a generation, given how far tracking has moved the view by then.
    pub fn offset(&self, generation: f64, tracked: [f64; 2]) -> [f64; 2] {
        let elapsed = generation - self.style.generations.map_or(0.0, |[first, ..]| first);
        [0, 1].map(|axis| self.style.velocity[axis] * elapsed + if self.is_fixed { 0.0 } else { tracked[axis] })
    }

    /// How strongly the annotation shows, from 0 to 1. `distance` is in cells from the middle of the view.
    pub fn opacity(&self, generation: f64, zoom: f64, distance: f64) -> f64 {
        let [least, most] = self.style.zooms.unwrap_or([self.zoom / 4.0, self.zoom * 4.0]);
        let place =
            if least == most { 0.5 * f64::from(zoom == least) } else { (zoom / least).ln() / (most / least).ln() };
        let by_zoom = 4.0 * place.min(1.0 - place);
        let by_time = self.style.generations.map_or(1.0, |[first, last, fade]| {
            let within = (generation.floor() - first).min(last - generation.floor());
            (within + 1.0) / (fade.max(0.0) + 1.0)
        });
        let by_distance = self.style.furthest.map_or(1.0, |furthest| 4.0 * (1.0 - distance / furthest.max(1e-9)));
        self.style.alpha * [by_zoom, by_time, by_distance].iter().map(|share| share.clamp(0.0, 1.0)).product::<f64>()
    }
}

//! What a script says. Positions are in Golly's coordinates, and generations count from the pattern's own.

use std::collections::{BTreeMap, BTreeSet};

use internment::Intern;

use super::annotation::Annotation;
use crate::life::Point;
use crate::simulation::{Paste, Times};
use crate::view::{Rgb, Theme, mix};

/// A tour runs at this many generations a second if its script names no speed.
pub const USUAL_RATE: u64 = 60;

/// Where a script puts the camera. Whatever it leaves out stays as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    pub centre: [Option<f64>; 2],
    pub zoom: Option<f64>,
    /// Whether the camera fits the live cells, instead of using the centre and zoom.
    pub fits: bool,
}

/// How a waypoint is reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    AtGeneration(u64),
    /// The waypoint is reached after this many seconds, in which the cells stand still.
    AfterPause(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Waypoint {
    pub arrival: Arrival,
    pub framing: Framing,
    /// The speed on the way to the waypoint, in generations a second.
    pub rate: u64,
    /// For x, y and the zoom, whether the camera moves evenly, without easing in and out.
    pub is_linear: [bool; 3],
    pub message: Option<String>,
}

/// A view that the user can choose.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PointOfInterest {
    pub framing: Framing,
    pub rate: Option<u64>,
    pub message: Option<String>,
    pub generation: Option<u64>,
    /// Whether the board runs or pauses once this view is chosen, if the script says.
    pub runs: Option<bool>,
    pub endings: Endings,
    pub flight_seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TourEnding {
    Stop(u64),
    Loop(u64),
}

impl TourEnding {
    pub fn generation(self) -> u64 {
        let (Self::Stop(generation) | Self::Loop(generation)) = self;
        generation
    }
}

/// The generations at which a tour pauses, and at which it starts again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Endings {
    pub stop: Option<u64>,
    pub restart: Option<u64>,
}

impl Endings {
    /// The ending that is reached first.
    pub fn first(self) -> Option<TourEnding> {
        let both = [self.stop.map(TourEnding::Stop), self.restart.map(TourEnding::Loop)];
        both.into_iter().flatten().min_by_key(|ending| ending.generation())
    }

    /// Returns these endings, with `other`'s in place of any that are missing.
    pub fn or(self, other: Self) -> Self {
        Self { stop: self.stop.or(other.stop), restart: self.restart.or(other.restart) }
    }
}

/// The speeds of the view's left, top, right and bottom edges, in cells a generation.
pub type EdgeSpeeds = [f64; 4];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Colours {
    pub states: BTreeMap<u8, Rgb>,
    pub grid: Option<Rgb>,
    pub text: Option<Rgb>,
    pub hides_grid: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// The waypoints in order. The first is the start, and takes no time.
    pub waypoints: Vec<Waypoint>,
    pub points: Vec<PointOfInterest>,
    pub opening_point: Option<usize>,
    pub annotations: Vec<Annotation>,
    pub colours: Colours,
    pub starts_itself: bool,
    pub start_from: u64,
    pub endings: Endings,
    pub pastes: Vec<Paste>,
    /// How far the script moves the pattern from its own place.
    pub offset: Point,
    pub track: Option<EdgeSpeeds>,
    /// Whether a fit takes in everywhere that has been alive.
    pub fits_history: bool,
    /// The number of cells from one bold line of the grid to the next.
    pub bold_every: Option<u64>,
    pub remarks: Remarks,
}

/// The commands that were not carried out as the script asks, each named once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remarks {
    pub skipped: BTreeSet<String>,
    /// The skipped commands that would have changed cells.
    pub changing_cells: BTreeSet<String>,
    pub faults: BTreeSet<String>,
}

impl Remarks {
    /// Returns the warning that the user must see if the cells are not those that the script's author saw.
    pub fn warning(&self) -> Option<String> {
        listed(&self.changing_cells)
            .map(|names| format!("the script would change cells with {names}; lifeshift runs the pattern without that"))
    }

    /// Returns a note of the commands that were skipped or not understood, if there are any.
    pub fn note(&self) -> Option<String> {
        let skipped = listed(&self.skipped).map(|names| format!("skipped in the script: {names}"));
        let faults = listed(&self.faults).map(|faults| format!("not understood in the script: {faults}"));
        skipped.into_iter().chain(faults).reduce(|first, second| format!("{first}; {second}"))
    }
}

fn listed(items: &BTreeSet<String>) -> Option<String> {
    const MOST: usize = 12;
    let more = (items.len() > MOST).then(|| format!("and {} more", items.len() - MOST));
    items.iter().take(MOST).cloned().chain(more).reduce(|list, item| format!("{list}, {item}"))
}

impl Script {
    /// Whether the script says what happens at particular generations, and so makes sense only from its own start.
    pub fn is_timed(&self) -> bool {
        self.waypoints.iter().any(|waypoint| matches!(waypoint.arrival, Arrival::AtGeneration(1..)))
            || self.points.iter().any(|point| point.generation.is_some())
            || self.annotations.iter().any(|annotation| annotation.style.is_timed())
            || self.pastes.iter().any(|paste| paste.times != Times::Listed([0].into()))
    }

    /// Whether the script puts the camera, an annotation or a paste anywhere in particular.
    pub fn names_places(&self) -> bool {
        let mut framings =
            self.waypoints.iter().map(|waypoint| waypoint.framing).chain(self.points.iter().map(|point| point.framing));
        framings.any(|framing| framing.centre != [None; 2]) || !self.annotations.is_empty() || !self.pastes.is_empty()
    }

    pub fn has_view(&self) -> bool {
        self.waypoints.iter().any(|waypoint| waypoint.framing != Framing::default())
    }

    /// Moves the views and the annotations.
    pub fn shift(&mut self, by: Point) {
        let by = [by.x as f64, by.y as f64];
        let waypoints = self.waypoints.iter_mut().map(|waypoint| &mut waypoint.framing);
        for framing in waypoints.chain(self.points.iter_mut().map(|point| &mut point.framing)) {
            framing.centre = [0, 1].map(|axis| framing.centre[axis].map(|along| along + by[axis]));
        }
        for point in self.annotations.iter_mut().flat_map(|annotation| &mut annotation.points) {
            *point = [0, 1].map(|axis| point[axis] + by[axis]);
        }
    }

    /// The message on the way to a waypoint. The start's message lasts until the first, unless that has its own.
    pub fn message_at(&self, waypoint: usize) -> Option<&str> {
        let own = self.waypoints.get(waypoint).and_then(|waypoint| waypoint.message.as_deref());
        own.or(self.waypoints[0].message.as_deref().filter(|_| waypoint <= 1)).filter(|text| !text.is_empty())
    }

    /// How far tracking has moved the middle of the view by a generation.
    pub fn tracked(&self, generation: f64) -> [f64; 2] {
        let [left, top, right, bottom] = self.track.unwrap_or_default();
        [left + right, top + bottom].map(|sum| sum / 2.0 * generation)
    }

    /// A theme with the script's colours in place of its own.
    pub fn theme(&self, base: &'static Theme) -> &'static Theme {
        let Colours { states, grid, hides_grid, .. } = &self.colours;
        if self.colours == Colours::default() {
            return base;
        }
        let background = states.get(&0).copied().unwrap_or(base.background);
        let live = states.get(&1).copied().unwrap_or(base.live);
        let is_recoloured = (background, live) != (base.background, base.live);
        let lines = grid.unwrap_or(if is_recoloured { mix(background, [128; 3], 0.2) } else { base.lines });
        let theme = Theme {
            background,
            live,
            lines,
            has_lines: base.has_lines && !hides_grid,
            faint: if is_recoloured { mix(background, live, 0.4) } else { base.faint },
            is_dark: background.iter().map(|&part| u32::from(part)).sum::<u32>() < 3 * 128,
            states: states.clone(),
            ..base.clone()
        };
        Intern::new(theme).as_ref()
    }
}

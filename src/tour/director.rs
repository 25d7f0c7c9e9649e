//! Where a tour's camera looks.

use foldhash::HashMap;

use super::schedule::Stage;
use super::script::{Framing, Script};
use crate::export::frame_density;
use crate::life::{Grid, Point, Rect, Size};
use crate::view::{Camera, ease};

/// A view that fits the cells comes no closer than this many pixels a cell, and fills this share of the picture.
const CLOSEST_FIT: f64 = 32.0;
const FIT_SHARE: f64 = 0.86;
/// The camera follows a changing fit with about this many seconds of lag, which keeps it from shaking.
const FIT_LAG: f64 = 0.25;
/// However fast the cells spread, they fill at most this share of the picture.
const FULLEST_SHARE: f64 = 0.92;
/// However fast the cells move, the camera trails them by at most this share of the picture.
const FURTHEST_BEHIND: f64 = 0.035;

/// A view, in the units of a script. Its zoom is the pixels a cell in a picture of 1280 × 720.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub centre: [f64; 2],
    pub zoom: f64,
}

impl Shot {
    pub fn of(camera: &Camera) -> Self {
        let (cell, [x, y]) = camera.place_at(camera.middle());
        Self { centre: [cell.x as f64 + x, cell.y as f64 + y], zoom: camera.scale() / frame_density(camera.size) }
    }

    pub fn through(self, mut camera: Camera) -> Camera {
        camera.set_scale(self.zoom * frame_density(camera.size));
        camera.look_at(Point::ZERO, self.centre);
        camera
    }

    fn fitting(area: Rect, mut camera: Camera) -> Self {
        camera.fit(area);
        let shot = Self::of(&camera);
        Self { zoom: (FIT_SHARE * shot.zoom).min(CLOSEST_FIT), ..shot }
    }

    /// Returns the shot with a script's framing applied. `fit` is the shot that shows the live cells.
    pub fn reframed(self, framing: Framing, fit: Self) -> Self {
        if framing.fits {
            return fit;
        }
        let centre = [0, 1].map(|axis| framing.centre[axis].unwrap_or(self.centre[axis]));
        Self { centre, zoom: framing.zoom.unwrap_or(self.zoom) }
    }

    /// Returns a shot on the way to `goal`. `shares` say how far it has gone across, down and in zoom.
    fn toward(self, goal: Self, shares: [f64; 3]) -> Self {
        Self {
            centre: [0, 1].map(|axis| self.centre[axis] + shares[axis] * (goal.centre[axis] - self.centre[axis])),
            zoom: self.zoom * (goal.zoom / self.zoom).powf(shares[2]),
        }
    }
}

/// What a director is shown of the board and of the picture.
#[derive(Clone, Copy)]
pub struct Sight {
    /// The picture's camera, of which only the size and the shape of a cell matter.
    pub camera: Camera,
    pub bounds: Option<Rect>,
    /// The time since the last picture.
    pub seconds_passed: f64,
}

#[derive(Clone)]
pub struct Director {
    /// The area of the opening shot, which is the bounded board or else the live cells at the start.
    opening: Rect,
    /// The box of the live cells when they were last seen, or with HISTORYFIT of everywhere that they have been.
    lived_in: Rect,
    fit: Option<Shot>,
    /// The width and height of that box, which here grow at once but shrink with the camera's lag.
    recent_size: [f64; 2],
    /// For each waypoint that fits the live cells, the shot that did so when the camera last headed for it.
    fits: HashMap<usize, Shot>,
}

impl Director {
    pub fn new(grid: Grid, bounds: Option<Rect>) -> Self {
        let lived_in = bounds.unwrap_or(Size::square(1).centred());
        Self {
            opening: grid.size().map_or(lived_in, Size::centred),
            lived_in,
            fit: None,
            recent_size: [0.0; 2],
            fits: HashMap::default(),
        }
    }

    pub fn shot(&mut self, script: &Script, stage: Stage, sight: Sight) -> Shot {
        let fit = self.follow_fit(script, sight);
        let last = script.waypoints.len() - 1;
        let heading = stage.waypoint.min(last);
        if script.waypoints[heading].framing.fits {
            self.fits.insert(heading, fit);
        }
        let opening = Shot::fitting(self.opening, sight.camera);
        let mut from = opening;
        let mut to = opening;
        for (index, waypoint) in script.waypoints[..=heading].iter().enumerate() {
            from = to;
            // A fitting waypoint has no stored shot if it is the start, or if the tour jumped over it.
            let unseen = if index == 0 { opening } else { fit };
            to = from.reframed(waypoint.framing, self.fits.get(&index).copied().unwrap_or(unseen));
        }
        if stage.waypoint > last {
            return self.tracked(script, to, stage.generation, sight);
        }
        // Between two waypoints that both fit the live cells, the camera simply keeps fitting them.
        if script.waypoints[heading.saturating_sub(1)..=heading].iter().all(|waypoint| waypoint.framing.fits) {
            return to;
        }
        let eased = ease(stage.done);
        from.toward(to, script.waypoints[heading].is_linear.map(|is_linear| if is_linear { stage.done } else { eased }))
    }

    /// Returns the shot that shows the live cells, with a little lag so that it does not shake, but never loses them.
    pub fn follow_fit(&mut self, script: &Script, sight: Sight) -> Shot {
        if let Some(bounds) = sight.bounds {
            self.lived_in = if script.fits_history { bounds.union(self.lived_in) } else { bounds };
        }
        let exact = Shot::fitting(self.lived_in, sight.camera);
        let share = 1.0 - (-sight.seconds_passed / FIT_LAG).exp();
        let is_near = |fit: &Shot| {
            let pixels = (fit.centre[0] - exact.centre[0]).hypot(fit.centre[1] - exact.centre[1]) * exact.zoom;
            pixels < 0.2 && (fit.zoom / exact.zoom - 1.0).abs() < 1e-3
        };
        let mut fit = self.fit.filter(|fit| !is_near(fit)).map_or(exact, |fit| fit.toward(exact, [share; 3]));
        fit.zoom = fit.zoom.min(exact.zoom * FULLEST_SHARE / FIT_SHARE);
        for (axis, size) in [self.lived_in.width as f64, self.lived_in.height as f64].into_iter().enumerate() {
            let in_view = f64::from(sight.camera.size[axis]) / frame_density(sight.camera.size) / fit.zoom;
            // When outlying cells die, the middle of the rest jumps, and the camera may take its time over that.
            let shrunk = (self.recent_size[axis] - size).max(0.0) * (1.0 - share);
            self.recent_size[axis] = size + shrunk;
            let slack = (FURTHEST_BEHIND * in_view + shrunk / 2.0).min((in_view - size) / 2.0).max(0.0);
            fit.centre[axis] = fit.centre[axis].max(exact.centre[axis] - slack).min(exact.centre[axis] + slack);
        }
        *self.fit.insert(fit)
    }

    fn tracked(&self, script: &Script, shot: Shot, generation: f64, sight: Sight) -> Shot {
        let Some([left, top, right, bottom]) = script.track.filter(|_| !script.waypoints[0].framing.fits) else {
            return shot;
        };
        let fit_after = |generations: f64| {
            let width = self.opening.width as f64 + generations * (right - left);
            let height = self.opening.height as f64 + generations * (bottom - top);
            (f64::from(sight.camera.size[0]) / width.max(1.0)).min(f64::from(sight.camera.size[1]) / height.max(1.0))
        };
        let moved = script.tracked(generation);
        let centre = [0, 1].map(|axis| shot.centre[axis] + moved[axis]);
        Shot { centre, zoom: shot.zoom * fit_after(generation) / fit_after(0.0) }
    }
}

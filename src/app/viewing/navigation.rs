//! Moves the window's camera: fitting, following and flying.

use crate::app::link::LinkedView;
use crate::export::frame_density;
use crate::life::{MAX_COORDINATE, Point, Rect, Size};
use crate::platform::Instant;
use crate::view::{Camera, ease};

const FLIGHT_SECONDS: f64 = 0.7;
/// Fitting a tiny pattern stops at this many pixels a cell, which leaves it room to move.
const CLOSEST_FIT: f64 = 28.0;
pub const MINIMAP_POINTS: f32 = 150.0;

pub struct Navigation {
    pub camera: Camera,
    pub following: bool,
    /// Whether the user has zoomed, so that following leaves the zoom alone.
    keeps_zoom: bool,
    /// The display has this many pixels to a point.
    pub density: f32,
    /// Whether to fit the pattern as soon as its extent and the picture's size are known.
    pub wants_fit: bool,
    /// Whether a tour has the camera.
    pub is_directed: bool,
    /// Whether the camera draws back when a running pattern outgrows the view. Steering turns this off.
    pub keeps_in_view: bool,
    /// Whether the view is a tour's point of interest, which keeps its framing when the picture changes size.
    keeps_shot: bool,
    flight: Option<Flight>,
    /// A link's view stays framed, whatever the picture's size, until the camera is steered.
    linked: Option<LinkedView>,
}

#[derive(Clone, Copy)]
struct Flight {
    from: Camera,
    to: Camera,
    started: Instant,
    seconds: f64,
}

impl Navigation {
    pub fn new() -> Self {
        Self {
            camera: Camera::new([1, 1], false),
            following: false,
            keeps_zoom: false,
            density: 1.0,
            wants_fit: true,
            is_directed: false,
            keeps_in_view: false,
            keeps_shot: false,
            flight: None,
            linked: None,
        }
    }

    fn fitted(&self, area: Rect) -> Camera {
        let mut camera = self.camera;
        camera.fit(area);
        let scale = (camera.scale() * 0.92).min(CLOSEST_FIT * f64::from(self.density));
        // A whole number of pixels to a cell keeps every cell the same size.
        camera.set_scale(if scale > 2.0 { scale.floor() } else { scale });
        camera
    }

    pub fn fit(&mut self, area: Rect) {
        self.camera = self.fitted(area);
        self.flight = None;
        self.is_directed = false;
        self.keeps_shot = false;
        self.linked = None;
        self.wants_fit = false;
    }

    /// Starts a flight that ends with `area` in view.
    pub fn fly_to(&mut self, area: Rect) {
        self.fly_to_camera(self.fitted(area), FLIGHT_SECONDS);
    }

    pub fn fly_to_camera(&mut self, to: Camera, seconds: f64) {
        self.flight = Some(Flight { from: *self.steer(), to, started: Instant::now(), seconds });
    }

    /// Starts a flight to a view that a tour has framed.
    pub fn fly_to_shot(&mut self, to: Camera, seconds: f64) {
        self.fly_to_camera(to, seconds);
        self.keeps_shot = true;
    }

    /// Gives the picture a new size in pixels.
    pub fn resize(&mut self, size: [u32; 2]) {
        if self.keeps_shot && size != self.camera.size {
            let factor = frame_density(size) / frame_density(self.camera.size);
            let ends = self.flight.iter_mut().flat_map(|flight| [&mut flight.from, &mut flight.to]);
            for camera in ends.chain([&mut self.camera]) {
                camera.set_scale(camera.scale() * factor);
            }
        }
        self.camera.size = size;
        if let Some(LinkedView { centre, span }) = self.linked.filter(|_| !self.is_directed) {
            let scale = f64::from(size[0].min(size[1])) / span;
            self.camera.set_scale(if scale > 2.0 { scale.round() } else { scale });
            self.camera.look_at(centre, [0.5; 2]);
        }
    }

    pub fn take_up(&mut self, view: LinkedView) {
        self.steer();
        self.linked = Some(view);
        self.resize(self.camera.size);
    }

    pub fn view_for_link(&self) -> LinkedView {
        let Camera { size: [width, height], .. } = self.camera;
        let Point { x, y } = self.camera.cell_at(self.camera.middle());
        let [x, y] = [x, y].map(|place| place.clamp(1 - MAX_COORDINATE, MAX_COORDINATE - 1));
        LinkedView { centre: Point::new(x, y), span: f64::from(width.min(height)) / self.camera.scale() }
    }

    pub fn keep_in_view(&mut self, bounds: Rect) {
        if self.keeps_in_view && !self.is_flying() && !self.camera.visible().encloses(bounds) {
            let mut to = self.fitted(bounds.grown(bounds.width.max(bounds.height) / 4));
            to.set_scale(to.scale().min(self.camera.scale()));
            self.fly_to_camera(to, FLIGHT_SECONDS);
            self.keeps_in_view = true;
        }
    }

    /// Zooms in on the middle until a cell is `points` wide, unless it already is.
    pub fn come_as_close_as(&mut self, points: f32) {
        let mut to = self.camera;
        to.set_scale((points * self.density).round().into());
        if to.scale() > self.camera.scale() {
            self.fly_to_camera(to, FLIGHT_SECONDS);
        }
    }

    pub fn is_flying(&self) -> bool {
        self.flight.is_some()
    }

    /// Hands the camera to the user, and stops all that moves it automatically.
    pub fn steer(&mut self) -> &mut Camera {
        self.flight = None;
        self.following = false;
        self.is_directed = false;
        self.keeps_shot = false;
        self.linked = None;
        self.keeps_in_view = false;
        self.wants_fit = false;
        &mut self.camera
    }

    /// Zooms at a pixel, or about the middle while following.
    pub fn zoom(&mut self, pixel: Option<[f64; 2]>, factor: f64) {
        self.flight = None;
        self.keeps_zoom = true;
        self.is_directed = false;
        self.keeps_shot = false;
        self.linked = None;
        self.keeps_in_view = false;
        self.camera.zoom_at(pixel.filter(|_| !self.following).unwrap_or(self.camera.middle()), factor);
    }

    pub fn toggle_following(&mut self) {
        self.following = !self.following;
        self.is_directed = false;
        self.keeps_shot = false;
        self.linked = None;
        self.keeps_in_view = false;
        self.keeps_zoom = false;
        self.flight = None;
    }

    pub fn keep_up_with(&mut self, bounds: Option<Rect>) {
        let Some(bounds) = bounds.filter(|_| self.following) else { return };
        let fitted = self.fitted(bounds).scale();
        // The zoom leaves some slack, so that a pulsing pattern does not shake the view.
        if !self.keeps_zoom && !(0.5 * fitted..=fitted).contains(&self.camera.scale()) {
            self.camera = self.fitted(bounds.grown(bounds.width.min(bounds.height) / 12));
            self.camera.set_scale(self.camera.scale().max(0.5 * fitted));
        }
        self.camera.centre_on(bounds);
    }

    /// Moves the camera as little as it can to bring a cell into view.
    pub fn reveal(&mut self, cell: Point) {
        let place = self.camera.pixel_of(cell, [0.5; 2]);
        let margin = 40.0 * f64::from(self.density);
        let way =
            [0, 1].map(|axis| place[axis].min(f64::from(self.camera.size[axis]) - margin).max(margin) - place[axis]);
        if way != [0.0; 2] {
            self.steer().pan(way.map(f64::round));
        }
    }

    pub fn advance_flight(&mut self) {
        let Some(Flight { from, to, started, seconds }) = self.flight else { return };
        let time = (started.elapsed().as_secs_f64() / seconds).min(1.0);
        let eased = ease(time);
        let (goal, offset) = to.place_at(to.middle());
        let way = goal - from.place_at(from.middle()).0;
        // A long flight zooms out in its middle, to show where it is going.
        let overview = to.middle()[1] / (way.x.abs().max(way.y.abs()) as f64).max(1.0);
        let level = from.scale().ln() * (1.0 - eased) + to.scale().ln() * eased;
        self.camera.set_scale((level + (overview.ln() - level).min(0.0) * (std::f64::consts::PI * time).sin()).exp());
        self.camera.look_at(goal, [offset[0] - way.x as f64 * (1.0 - eased), offset[1] - way.y as f64 * (1.0 - eased)]);
        self.flight = self.flight.filter(|_| time < 1.0);
    }

    /// Gives a camera for a minimap of `whole`, unless all of that is in view anyway, or the map would hide too much.
    pub fn minimap(&self, whole: Rect) -> Option<Camera> {
        let side = (MINIMAP_POINTS * self.density) as u32;
        let mut camera = Camera::new([side, side], self.camera.hexagonal);
        camera.fit(whole.union(Size::square(32).centred().moved(whole.centre())));
        let has_room = self.camera.size[0] as f32 > 2.4 * side as f32;
        (has_room && !self.camera.visible().encloses(whole)).then_some(camera)
    }
}

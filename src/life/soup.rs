//! Random cells as a pure function of seed and position. `shaders/cells/soup.wgsl` must give the same cells, and what a
//! seed gives must never change.

use std::sync::Arc;

use super::density::DensityMap;
use super::geometry::{Point, Rect};
use super::rule::Rule;
use super::storage::{Bitmap, Cells};
use super::symmetry::Symmetry;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Soup {
    pub seed: u64,
    /// A cell lives if its 24-bit hash is below this.
    pub threshold: u32,
    /// The soup's symmetry, and the area around whose middle it holds.
    pub symmetry: Option<(Symmetry, Rect)>,
    /// The map scales the threshold from place to place. Without one the soup is equally dense everywhere.
    pub map: Option<Arc<DensityMap>>,
}

impl Soup {
    pub const DEFAULT_DENSITY: f64 = 0.35;

    /// Makes a soup in which `density`, from 0 to 1, is the share of live cells.
    pub fn new(density: f64, seed: u64) -> Self {
        let threshold = (density.clamp(0.0, 1.0) * f64::from(1 << 24)).round() as u32;
        Self { seed, threshold, symmetry: None, map: None }
    }

    pub fn symmetric(self, symmetry: Symmetry, area: Rect) -> Self {
        Self { symmetry: (symmetry.maps != Symmetry::NONE.maps).then_some((symmetry, area)), ..self }
    }

    pub fn following(self, map: DensityMap) -> Self {
        Self { map: Some(Arc::new(map)), ..self }
    }

    /// The part of a board that the soup covers.
    pub fn area_on(&self, board: Rect) -> Rect {
        match (&self.map, self.symmetry) {
            (Some(map), None) => map.area,
            _ => board,
        }
    }

    /// A density that keeps a rule's soup active. Rule files and Larger than Life need more cells than Life does.
    pub fn lively_density(rule: &Rule) -> f64 {
        match rule {
            Rule::File(_) => 0.8,
            Rule::Range(_) => 0.5,
            _ => Self::DEFAULT_DENSITY,
        }
    }

    /// The two keys of the soup's hash, which between them depend on the whole seed.
    pub fn keys(&self) -> [u32; 2] {
        let first = mix(self.seed as u32 ^ 0x9e37_79b9);
        [first, mix((self.seed >> 32) as u32 ^ first)]
    }

    pub fn hash(&self, point: Point) -> u32 {
        let point: Point = self.symmetry.map_or(point, |(symmetry, area)| symmetry.fold(point, area));
        // Two keys a row keep one row from being a shifted copy of another.
        let row = self.keys().map(|key| mix(mix(point.y as u32).wrapping_add(key)));
        mix(mix((point.x as u32).wrapping_add(row[0])) ^ row[1])
    }

    pub fn is_alive(&self, point: Point) -> bool {
        let threshold = self.map.as_ref().map_or(self.threshold, |map| self.threshold_on(map, point));
        self.hash(point) >> 8 < threshold
    }

    fn threshold_on(&self, map: &DensityMap, point: Point) -> u32 {
        let doubled = match self.symmetry {
            Some((symmetry, area)) => symmetry.fold(point, area) + area.corner() + area.last(),
            None => point + point,
        };
        map.threshold_at(doubled, self.threshold)
    }

    /// Returns the state of a cell. A live cell is in any state from 1 to `highest`, each as likely.
    pub fn state_at(&self, point: Point, highest: u8) -> u8 {
        if self.is_alive(point) { 1 + (mix(self.hash(point)) % u32::from(highest)) as u8 } else { 0 }
    }

    pub fn cells(&self, area: Rect, highest: u8) -> Cells {
        Cells::from_fn(area, |point| self.state_at(point, highest))
    }

    pub fn bitmap(&self, area: Rect) -> Bitmap {
        Bitmap::from_fn(area, |point| self.is_alive(point))
    }
}

/// An invertible 32-bit hash, with the multipliers of MurmurHash3's finaliser.
fn mix(mut value: u32) -> u32 {
    value = (value ^ value >> 16).wrapping_mul(0x85eb_ca6b);
    value = (value ^ value >> 13).wrapping_mul(0xc2b2_ae35);
    value ^ value >> 16
}

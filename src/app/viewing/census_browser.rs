//! Steps through the objects of a census.

use crate::app::input::Visit;
use crate::census::Census;
use crate::life::Rect;

pub struct CensusBrowser {
    /// The census has its rarest entries first.
    pub census: Census,
    /// The document had this version when the census was taken.
    pub version: (u64, u64),
    /// The user is visiting this entry, and this one of its places.
    pub at: Option<(usize, usize)>,
}

impl CensusBrowser {
    pub fn new(mut census: Census, version: (u64, u64)) -> Self {
        census.entries.reverse();
        Self { census, version, at: None }
    }

    pub fn visit(&mut self, visit: Visit) -> Option<Rect> {
        let (entry, place): (usize, usize) = match (visit, self.at) {
            (Visit::Kind(wanted), Some((entry, place))) if wanted == entry => (entry, place + 1),
            (Visit::Kind(entry), _) => (entry, 0),
            (Visit::NextOne, Some((entry, place))) => (entry, place + 1),
            (Visit::NextKind, Some((entry, _))) => ((entry + 1) % self.census.entries.len(), 0),
            (_, None) => (0, 0),
        };
        let places: &[Rect] = &self.census.entries.get(entry)?.places;
        Some(places[self.at.insert((entry, place % places.len())).1])
    }
}

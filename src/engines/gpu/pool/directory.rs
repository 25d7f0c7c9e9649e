//! The directories in which a picture looks up the pages under it.

use super::buffer::Pool;
use crate::engines::gpu::paging::Place;
use crate::engines::world::Directory;
use crate::life::{Point, Rect};

impl<'a> Directory<'a> {
    pub fn all_of(pool: &'a Pool, pages: Rect) -> Vec<Self> {
        let homes: Vec<Option<Place>> = pages.points().map(|page| pool.table.place_of(page)).collect();
        let mut segments: Vec<usize> = (0..pool.table.segments.len()).collect();
        segments.retain(|&segment| homes.iter().flatten().any(|home| home.segment == segment));
        segments.resize(segments.len().max(1), 0);
        let directory = |segment: usize| -> Self {
            let entry = |(page, home): (Point, &Option<Place>)| match home {
                None => 0,
                Some(home) if home.segment == segment => 2 * home.slot,
                Some(_) => 2 * pool.table.segments[segment].slot_of(page) + 1,
            };
            Self { cells: pool.segment_binding(segment), entries: pages.points().zip(&homes).map(entry).collect() }
        };
        segments.into_iter().map(directory).collect()
    }
}

//! Where a picture finds the pages under it.

use super::pool::Pool;
use super::table::Place;
use crate::life::{Point, Rect};

/// A shelf's part of the board buffer, and an entry for each page of a rectangle of them: 0 if the
/// page is missing, and else twice its slot on this shelf, plus one if it is real on another.
pub struct Directory<'a> {
    pub cells: wgpu::BufferBinding<'a>,
    pub entries: Vec<u32>,
}

impl<'a> Directory<'a> {
    /// One for each shelf that has any of the pages, or else for the first.
    pub(super) fn all_of(pool: &'a Pool, pages: Rect) -> Vec<Self> {
        let homes: Vec<Option<Place>> = pages.points().map(|page: Point| pool.table.place_of(page)).collect();
        let mut shelves: Vec<usize> = (0..pool.table.shelves.len()).collect();
        shelves.retain(|&shelf: &usize| homes.iter().flatten().any(|home: &Place| home.shelf == shelf));
        shelves.resize(shelves.len().max(1), 0);
        let directory = |shelf: usize| -> Self {
            let entry = |(page, home): (Point, &Option<Place>)| match home {
                None => 0,
                Some(home) if home.shelf == shelf => 2 * home.slot,
                Some(_) => 2 * pool.table.shelves[shelf].slot_of(page) + 1,
            };
            Self { cells: pool.shelf_binding(shelf), entries: pages.points().zip(&homes).map(entry).collect() }
        };
        shelves.into_iter().map(directory).collect()
    }
}

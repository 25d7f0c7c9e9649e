//! Which pages a board needs. Nothing travels further in a generation than the rule's range, so if every
//! page within *m* ranges of a live cell is there, the next *m* generations are exact.

use foldhash::HashSet;

use super::ghosts::reach_across_edges;
use super::table::{PageTable, Place};
use crate::life::{Point, Rect, Region, Survey};

/// The margins to try, in generations. Near the limit of memory only the smaller ones fit.
pub const MARGINS: [u64; 8] = [192, 96, 48, 24, 12, 6, 3, 1];

/// The pages that must be added to the page table, and those that can be removed.
pub struct NeededPages {
    pub missing: Vec<Point>,
    pub needless: Vec<Point>,
}

impl NeededPages {
    pub fn of(table: &PageTable, survey: &Survey, margin: i64) -> Self {
        let paging = &table.paging;
        let mut needed: Vec<Vec<bool>> = table.segments.iter().map(|segment| vec![false; segment.len()]).collect();
        let place_of = |region: &Region| -> Option<Place> { table.place_of(paging.page_at(region.area.corner())) };
        let places: Vec<Option<Place>> = survey.regions.iter().map(place_of).collect();
        for place in places.iter().flatten() {
            needed[place.segment][place.slot as usize] = true;
        }

        // A page with life all around it reaches nowhere that those pages do not.
        let is_inland = |&Place { segment, slot }: &Place| -> bool {
            table.segments[segment].records[slot as usize].around.iter().all(|&slot| needed[segment][slot as usize])
        };
        let coast = survey.regions.iter().zip(&places).filter(|(_, place)| !place.as_ref().is_some_and(is_inland));
        let coast: Vec<Rect> = coast.map(|(region, _)| region.area).collect();

        let mut missing: HashSet<Point> = HashSet::default();
        let reached = coast
            .into_iter()
            .flat_map(|area| reach_across_edges(paging, area, margin).into_iter().chain([area.grown(margin)]));
        for page in reached.flat_map(|area| paging.pages_over(area).points()) {
            if let Some(Place { segment, slot }) = table.place_of(page) {
                needed[segment][slot as usize] = true;
            } else {
                missing.insert(page);
            }
        }
        let needless = table.pages().filter(|(_, place)| !needed[place.segment][place.slot as usize]);
        Self { missing: missing.into_iter().collect(), needless: needless.map(|(page, _)| page).collect() }
    }
}

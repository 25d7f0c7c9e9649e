//! The order of the open boards.

use super::tab::Tab;

/// The tabs that are not on show, which stand still.
#[derive(Default)]
pub struct OtherTabs {
    pub tabs: Vec<Tab>,
    /// Where among them the one on show belongs.
    pub place: usize,
}

impl OtherTabs {
    pub fn around<'a>(&'a self, shown: &'a Tab) -> impl Iterator<Item = &'a Tab> {
        self.tabs[..self.place].iter().chain([shown]).chain(&self.tabs[self.place..])
    }

    /// The place so many along from the one on show, going round at the ends.
    pub fn place_after(&self, step: isize) -> usize {
        (self.place as isize + step).rem_euclid(self.tabs.len() as isize + 1) as usize
    }

    /// Adds one at the end, and gives its place among them all.
    pub fn add(&mut self, tab: Tab) -> usize {
        self.tabs.push(tab);
        self.tabs.len()
    }

    pub fn show(&mut self, shown: &mut Tab, place: usize) {
        if place != self.place && place <= self.tabs.len() {
            let is_earlier = place < self.place;
            let old = std::mem::replace(shown, self.tabs.remove(place - usize::from(!is_earlier)));
            self.tabs.insert(self.place - usize::from(is_earlier), old);
            self.place = place;
        }
    }

    /// Puts a neighbour in place of the one on show, whose work is given up. There must be one.
    pub fn close(&mut self, shown: &mut Tab) {
        shown.autosave.forget();
        self.place = self.place.min(self.tabs.len() - 1);
        *shown = self.tabs.remove(self.place);
    }
}

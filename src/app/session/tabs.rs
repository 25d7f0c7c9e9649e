//! Keeps the open boards in order.

use super::tab::Tab;

/// Holds the tabs that are not on show. Their boards stand still.
#[derive(Default)]
pub struct OtherTabs {
    pub tabs: Vec<Tab>,
    /// The tab on show belongs at this index among the others.
    pub place: usize,
}

impl OtherTabs {
    pub fn around<'a>(&'a self, shown: &'a Tab) -> impl Iterator<Item = &'a Tab> {
        self.tabs[..self.place].iter().chain([shown]).chain(&self.tabs[self.place..])
    }

    /// Gives the place that is `step` tabs from the one on show, going round at the ends.
    pub fn place_after(&self, step: isize) -> usize {
        (self.place as isize + step).rem_euclid(self.tabs.len() as isize + 1) as usize
    }

    /// Gives the place of a board that is being rebuilt, and so must be worked on though it is not on show.
    pub fn unfinished(&self) -> Option<usize> {
        self.tabs.iter().position(|tab| !tab.document.has_all_edits())
    }

    /// Adds a tab at the end, and gives its place among all the tabs.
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

    /// Replaces the tab on show with a neighbour, which must exist. The closed tab's work is given up.
    pub fn close(&mut self, shown: &mut Tab) {
        shown.saving.autosave.forget();
        self.place = self.place.min(self.tabs.len() - 1);
        *shown = self.tabs.remove(self.place);
    }
}

//! The open boards, each with its file and the copy that is kept of it.

use super::actions::Purpose;
use super::keeper::Keeper;
use super::rival::Rival;
use super::source::{Home, Opened};
use super::tour::Tour;
use crate::document::Document;
use crate::life::Summary;
use crate::simulation::Options;
use crate::view::Camera;
use crate::words::excerpt;

pub struct Tab {
    pub document: Document,
    pub home: Option<Home>,
    pub keeper: Keeper,
    /// What made it, if it began as a soup.
    pub soup: Option<Options>,
    /// Where it was last seen from.
    pub camera: Option<Camera>,
    pub tour: Option<Tour>,
    pub rival: Rival,
}

impl Tab {
    pub fn new(Opened { document, home, soup, .. }: Opened, keeper: Keeper) -> Self {
        Self { document, home, keeper, soup, camera: None, tour: None, rival: Rival::default() }
    }

    pub fn title(&self) -> String {
        let file: Option<String> =
            self.home.as_ref().and_then(|home| Some(home.path.file_name()?.display().to_string()));
        let nameless = || if self.soup.is_some() { "Soup" } else { "Untitled" }.to_owned();
        excerpt(&file.or_else(|| self.document.universe().notes.name.clone()).unwrap_or_else(nameless))
    }

    /// A name to offer, which is never that of a file that would lose something by it.
    pub fn suggested_name(&self, purpose: &Purpose, summary: Summary) -> String {
        let stem: Option<String> =
            self.home.as_ref().and_then(|home| Some(home.path.file_prefix()?.display().to_string()));
        let is_converted: bool = self.home.as_ref().is_some_and(|home: &Home| home.format.is_none());
        let (suffix, extension): (&str, &str) = match purpose {
            Purpose::Export(export) => ("", export.extension),
            _ => (if is_converted { "-copy" } else { "" }, self.document.universe().best_format(summary).extension()),
        };
        format!("{}{suffix}.{extension}", stem.as_deref().unwrap_or("pattern"))
    }
}

/// The tabs that are not on show, which stand still.
#[derive(Default)]
pub struct Hidden {
    pub tabs: Vec<Tab>,
    /// Where among them the one on show belongs.
    pub place: usize,
}

impl Hidden {
    pub fn around<'a>(&'a self, shown: &'a Tab) -> impl Iterator<Item = &'a Tab> {
        self.tabs[..self.place].iter().chain([shown]).chain(&self.tabs[self.place..])
    }

    /// Adds one at the end, and gives its place among them all.
    pub fn add(&mut self, tab: Tab) -> usize {
        self.tabs.push(tab);
        self.tabs.len()
    }

    pub fn show(&mut self, shown: &mut Tab, place: usize) {
        if place != self.place && place <= self.tabs.len() {
            let is_earlier: bool = place < self.place;
            let old: Tab = std::mem::replace(shown, self.tabs.remove(place - usize::from(!is_earlier)));
            self.tabs.insert(self.place - usize::from(is_earlier), old);
            self.place = place;
        }
    }

    /// Puts a neighbour in place of the one on show, whose work is given up. There must be one.
    pub fn close(&mut self, shown: &mut Tab) {
        shown.keeper.forget();
        self.place = self.place.min(self.tabs.len() - 1);
        *shown = self.tabs.remove(self.place);
    }
}

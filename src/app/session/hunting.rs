//! The hunt that is under way, if any, and the collection that it adds to.

use super::tab::Tab;
use super::ui_state::UiState;
use crate::app::input::Action;
use crate::app::modes::{Hunt, HuntStep};
use crate::app::storage::{Collection, Finds};
use crate::error::Result;
use crate::words::excerpt;

#[derive(Default)]
pub struct Hunting {
    hunt: Option<Hunt>,
    /// What hunts have found, as it was when it was last read.
    pub collection: Collection,
    /// Finds that could not be added to the file yet.
    unwritten: Finds,
}

impl Hunting {
    pub fn is_on(&self) -> bool {
        self.hunt.is_some()
    }

    pub fn start(&mut self, tab: &Tab) -> Result<()> {
        self.read_collection(tab)?;
        self.hunt = Some(Hunt::new(tab.document.universe().rule())?);
        self.unwritten = Finds::default();
        Ok(())
    }

    pub fn stop(&mut self) {
        self.hunt = None;
    }

    /// Another window may have added to it.
    pub fn read_collection(&mut self, tab: &Tab) -> Result<()> {
        self.collection = Collection::read(tab.autosave.folder())?;
        Ok(())
    }

    /// If anything has happened, this gives the actions that must follow.
    pub fn work(&mut self, tab: &mut Tab, ui_state: &mut UiState) -> Result<Option<Vec<Action>>> {
        let Some(hunt) = &mut self.hunt else { return Ok(None) };
        let is_spare = tab.is_spare();
        match hunt.step(&mut tab.document, is_spare)? {
            HuntStep::Wait => return Ok(None),
            HuntStep::Open(actions) => return Ok(Some(actions)),
            HuntStep::Collect(finds) => {
                self.unwritten.add(&finds);
                match Collection::add(tab.autosave.folder(), hunt.rule, &self.unwritten) {
                    Ok((collection, news)) => {
                        self.collection = collection;
                        announce(&news, &std::mem::take(&mut self.unwritten), hunt, ui_state);
                    }
                    // Another program may hold the file for a while, so the hunt goes on and tries again.
                    Err(error) => ui_state.report(Err(error)),
                }
            }
            HuntStep::End => self.stop(),
        }
        Ok(Some(Vec::new()))
    }
}

/// Names the rarest of the `news` among some finds, and has its soup shown.
fn announce(news: &[String], finds: &Finds, hunt: &mut Hunt, ui_state: &mut UiState) {
    let Some(code) = news.iter().min_by_key(|&code| finds.objects[code].rank(code)) else { return };
    let rarest = &finds.objects[code];
    let others = if news.len() > 1 { format!(", and {} more", news.len() - 1) } else { String::new() };
    ui_state.say(&format!("new in the collection: {}{others}", excerpt(rarest.name.as_deref().unwrap_or(code))));
    hunt.show_next(rarest);
}

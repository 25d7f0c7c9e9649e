//! Runs the hunt, if there is one, and adds its finds to the collection.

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
    /// Holds the collection as it was when its file was last read.
    pub collection: Collection,
    /// These finds could not be added to the file yet.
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

    /// Reads the collection again, since another window may have added to it.
    pub fn read_collection(&mut self, tab: &Tab) -> Result<()> {
        self.collection = Collection::read(tab.saving.autosave.folder())?;
        Ok(())
    }

    /// Lets the hunt go on, and gives the actions that must follow if anything has happened. An error ends the hunt.
    pub fn work(&mut self, tab: &mut Tab, ui_state: &mut UiState) -> Result<Option<Vec<Action>>> {
        self.step(tab, ui_state).inspect_err(|_| self.stop())
    }

    fn step(&mut self, tab: &mut Tab, ui_state: &mut UiState) -> Result<Option<Vec<Action>>> {
        let Some(hunt) = &mut self.hunt else { return Ok(None) };
        let is_spare = tab.is_spare();
        match hunt.step(&mut tab.document, is_spare)? {
            HuntStep::Wait => return Ok(None),
            HuntStep::Open(actions) => return Ok(Some(actions)),
            HuntStep::Collect(finds) => {
                self.unwritten.add(&finds);
                match Collection::add(tab.saving.autosave.folder(), hunt.rule, &self.unwritten) {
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

/// Tells the user of the rarest of the new finds, whose codes are `news`, and has its soup shown next.
fn announce(news: &[String], finds: &Finds, hunt: &mut Hunt, ui_state: &mut UiState) {
    let Some(code) = news.iter().min_by_key(|&code| finds.objects[code].rank(code)) else { return };
    let rarest = &finds.objects[code];
    let others = if news.len() > 1 { format!(", and {} more", news.len() - 1) } else { String::new() };
    ui_state.say(&format!("new in the collection: {}{others}", excerpt(rarest.name.as_deref().unwrap_or(code))));
    hunt.show_next(rarest);
}

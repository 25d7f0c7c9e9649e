//! The hunt that is under way, if any, and the collection that it adds to.

use super::tab::Tab;
use super::ui_state::UiState;
use crate::app::input::Action;
use crate::app::modes::{Hunt, HuntStep};
use crate::app::storage::Collection;
use crate::engines::gpu::GpuContext;
use crate::error::Result;

#[derive(Default)]
pub struct Hunting {
    hunt: Option<Hunt>,
    /// What hunts have found, as it was when it was last read.
    pub collection: Collection,
}

impl Hunting {
    pub fn is_on(&self) -> bool {
        self.hunt.is_some()
    }

    pub fn start(&mut self, tab: &Tab, context: &GpuContext) -> Result<()> {
        self.read_collection(tab)?;
        self.hunt = Some(Hunt::new(tab.document.universe().rule(), context)?);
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
        match hunt.step(&mut tab.document, tab.soup.as_ref(), is_spare)? {
            HuntStep::Wait => return Ok(None),
            HuntStep::Open(actions) => return Ok(Some(actions)),
            HuntStep::Collect(soup, census) => {
                let (collection, news) = Collection::add(tab.autosave.folder(), *soup, &census)?;
                self.collection = collection;
                if let Some(rarest) = news.first() {
                    let others = if news.len() > 1 { format!(", and {} more", news.len() - 1) } else { String::new() };
                    ui_state.say(&format!("new in the collection: {rarest}{others}"));
                }
            }
            HuntStep::End => self.stop(),
        }
        Ok(Some(Vec::new()))
    }
}

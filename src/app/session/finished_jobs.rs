//! Takes in the result of each job that another thread has finished.

use std::sync::Arc;

use super::paste::take_paste;
use super::workbench::Workbench;
use crate::app::input::{Action, Dialog, Tool};
use crate::app::jobs::Finished;
use crate::app::source::Opened;
use crate::document::Command;
use crate::error::Result;
use crate::words::{excerpt, grouped};

impl Workbench {
    pub(super) fn conclude(&mut self, finished: Finished) -> Result<()> {
        match finished {
            Finished::Opened(opened) => self.take_opened(*opened)?,
            Finished::Saved(saved) => {
                self.settings.remember(&saved.home.path);
                let (remarks, next) = self.tab.saving.finish_save(saved, &mut self.tab.document);
                self.ui_state.warn(&remarks);
                self.scheduler.do_next(next);
            }
            Finished::Copied(text, clears) => {
                self.ui_state.copied = Some(text);
                if clears {
                    self.command(Command::ClearSelection)?;
                }
            }
            Finished::Apgcode(code) => {
                self.ui_state.say(&format!("copied {}", excerpt(&code)));
                self.ui_state.copied = Some(code);
            }
            Finished::Link(address) => {
                self.ui_state.say(&format!("copied a link of {} characters", grouped(address.len() as u64)));
                self.ui_state.copied = Some(address);
            }
            Finished::Pasted(pasted) => {
                let actions = take_paste(*pasted, &self.tab, &mut self.ui_state)?;
                self.scheduler.do_next(actions);
            }
            Finished::HotSpots(spots) if spots.is_empty() => {
                self.ui_state.say("nothing is changing but oscillators of period 2, 3 or 6; press O for a fresh soup");
            }
            Finished::HotSpots(spots) => self.viewport.visit_one_of(&spots),
            // The user may have chosen a view in the meantime.
            Finished::WorkingPart(Some(part)) if self.viewport.navigation.keeps_in_view => {
                self.viewport.navigation.steer();
                self.viewport.navigation.fit(part);
                if self.ui_state.message.is_none() {
                    self.ui_state.say("this is the part that is working. F shows all of the pattern");
                }
            }
            Finished::WorkingPart(_) => {}
            Finished::Counted(browser) => self.tab.browser = Some(browser),
            Finished::Checked(report) => self.ui_state.dialog = Some(Dialog::Checked(Box::new(report))),
            Finished::Said(text) => self.ui_state.say(&text),
            Finished::Then(actions) => self.scheduler.do_later(actions),
            Finished::Identified(findings) => {
                self.ui_state.say(&findings.sentences().join(" "));
                if let Some((range, species)) = findings.rule_range.zip(findings.species) {
                    let dialog = Dialog::AcrossRules(range, Arc::new(species.cells));
                    self.ui_state.offer("Show it in those rules", vec![Action::Show(dialog)]);
                }
            }
        }
        Ok(())
    }

    fn take_opened(&mut self, mut opened: Opened) -> Result<()> {
        // A new soup keeps the speed that the user chose for the last board.
        if opened.soup.is_some() && self.tab.tour.player.is_none() {
            opened.document.apply(Command::SetSpeed(self.tab.document.speed()))?;
        }
        self.ui_state.shows_gallery = false;
        if opened.is_empty {
            self.ui_state.tools.tool = Tool::Draw;
        }
        self.settings.remember_opened(&opened);
        if opened.soup.is_some() {
            self.settings.remember_rule(opened.document.universe().rule());
        }
        self.ui_state.tools.floating = None;
        if !self.hunting.is_on() {
            self.ui_state.message = None;
        }
        self.ui_state.warn(&opened.warnings);
        let rescued_from = opened.rescued_from.take();
        self.tab.replace(opened, self.viewport.navigation.camera);
        self.begin(self.tab.tour.player.is_some(), None);
        let Some(path) = rescued_from else { return Ok(()) };
        self.tab.saving.autosave.adopt(&path)?;
        self.ui_state.dialog = self.rescue_offer.offer_next(&self.tab.saving.autosave);
        if self.rescue_offer.accepts_all {
            self.reopen_rescued();
        }
        Ok(())
    }
}

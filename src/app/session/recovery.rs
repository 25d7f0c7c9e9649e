//! Brings boards back: on a new device after the old one has been lost, or from the copies of an earlier window.

use super::tab::Tab;
use super::workbench::Workbench;
use crate::app::input::Action;
use crate::app::source::{Opened, Source, engine_for_window};
use crate::app::viewing::Viewport;
use crate::document::Command;
use crate::engines::gpu::{Compiling, GpuContext};
use crate::error::Result;
use crate::words::excerpt;

#[allow(dead_code, reason = "a desktop's window ends with its device, and asks before it opens a copy")]
impl Workbench {
    /// Opens every copy of unsaved work that an earlier window left, without asking.
    pub fn reopen_rescued(&mut self) {
        self.ui_state.dialog = None;
        self.scheduler.do_later(self.rescue_offer.accept_all().map(|path| Action::open(Source::Rescued(path))));
    }

    /// Opens a board in place of the one on show, or in a new tab if that has unsaved work.
    pub fn open_sparing_work(&mut self, source: Source) {
        let new_tab = self.tab.document.has_unsaved_work().then_some(Action::NewTab);
        self.scheduler.do_later(new_tab.into_iter().chain([Action::open(source)]));
    }

    /// A board that was on the GPU is made again from its history. If it has none, its automatic copy is offered.
    pub fn move_to_device(&mut self, mut context: GpuContext, may_run_on: bool) -> Result<()> {
        context.compiling = Compiling::InBackground;
        drop(self.scheduler.end_jobs());
        self.gpu_context.finish_compiling();
        (self.atlas, self.export_preview) = Default::default();
        let old = std::mem::replace(&mut self.viewport, Viewport::new(&context)?);
        self.viewport.navigation = old.navigation;
        let cause = self.gpu_context.gpu.check().err().map(|cause| excerpt(&cause.to_string()));
        let was_running = self.tab.document.is_running();
        let mut lost: Vec<String> = Vec::new();
        for tab in self.other_tabs.tabs.iter_mut().chain([&mut self.tab]) {
            let board = tab.document.universe();
            let engine = engine_for_window(board.engine().pinned(), &self.threads, &context)?;
            let (is_on_gpu, max_memory) = (board.cell_buffer().is_some(), board.max_memory());
            tab.document.expose(&context.gpu, None);
            // A move would miss the rest of an edit that is under way.
            let moved = match (is_on_gpu, tab.document.can_move()) {
                (true, _) => tab.document.rebuild_on(&engine, max_memory),
                (false, false) if tab.document.rebuild_on(&engine, max_memory).is_ok() => Ok(()),
                (false, _) => tab.document.move_to(&engine),
            };
            if let Err(error) = moved {
                lost.push(format!("{} is lost, since {error}", tab.title()));
                let blank = Opened::blank(&engine, tab.document.universe().rule(), max_memory)?;
                *tab = Tab::new(blank, tab.saving.autosave.sibling());
            }
        }
        self.gpu_context = context;
        if !may_run_on && self.tab.document.is_running() {
            self.tab.document.apply(Command::RunOrPause)?;
        } else if may_run_on && was_running && !self.tab.document.is_running() {
            self.scheduler.do_next([Action::Do(Command::RunOrPause)]);
        }
        if !lost.is_empty() {
            self.ui_state.dialog = self.rescue_offer.offer_next(&self.tab.saving.autosave);
        }
        self.ui_state.warn(&[Vec::from_iter(cause), vec!["the GPU has been started again".to_owned()], lost].concat());
        Ok(())
    }
}

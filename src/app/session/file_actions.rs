//! Carries out the actions that ask for a file, or read or write one.

use std::path::PathBuf;

use super::export::export_job;
use super::tab::Tab;
use super::workbench::Workbench;
use crate::app::contents::Contents;
use crate::app::input::{Action, Dialog, Export, Leaving, Purpose};
use crate::app::jobs::{Finished, Job, JobKind};
use crate::app::plot::save_graph;
use crate::app::source::Source;
use crate::document::Command;
use crate::error::Result;
use crate::platform::try_to_finish;

impl Workbench {
    /// Saves the board to its own file if that would lose nothing, and otherwise asks for another.
    pub(super) fn save(&mut self, then: Option<Leaving>) -> Result<()> {
        let Tab { saving, document, tour, .. } = &self.tab;
        let survey = document.universe().ask_for_survey()?;
        try_to_finish(|| document.universe().catch_up())?;
        let Some(survey) = survey.get() else {
            self.scheduler.do_next([Action::Save(then)]);
            return Ok(());
        };
        match saving.own_file(document, tour, survey.summary) {
            Some(path) => self.use_file(Purpose::Save(then), path)?,
            None => self.choose(Purpose::Save(then)),
        }
        Ok(())
    }

    pub(super) fn choose(&mut self, purpose: Purpose) {
        let Some(chooser) = &self.chooser else {
            self.ui_state.dialog = Some(Dialog::TypePath(purpose));
            return;
        };
        let folder = self.settings.recent.first().and_then(|path| path.parent());
        let Tab { saving, document, tour, .. } = &self.tab;
        let name = saving.suggested_name(&purpose, document, tour, self.viewport.summary());
        self.scheduler.jobs.start(chooser(purpose, folder, &name));
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf) -> Result<()> {
        // A tour counts generations from its start, so the board goes there before it is filmed.
        if let Purpose::Export(Export { tour: true, .. }) = purpose {
            let Tab { tour, document, .. } = &mut self.tab;
            tour.script_edits(document)?;
            if document.generation() != tour.place.anchor.earliest || !document.is_settled() {
                document.apply(Command::GoTo(tour.place.anchor.earliest))?;
                self.scheduler.do_next([Action::UseFileAnyway(purpose, path)]);
                return Ok(());
            }
        }
        self.scheduler.jobs.start(match purpose {
            Purpose::Open => return self.carry_out(Action::open(Source::Named(path))),
            Purpose::Graph(_) => {
                let drawn = save_graph(&self.tab.document.graph, self.settings.theme(), &self.gpu_context.gpu, &path)?;
                Job::spawn(JobKind::Saving, "Saving the graph", async move |_| {
                    if let Some(drawn) = drawn {
                        drawn.save().await?;
                    }
                    Ok(Finished::Said(format!("saved {}", path.display())))
                })
            }
            Purpose::Folder => return self.settings.add_folder(&path),
            Purpose::Save(then) => {
                let contents = Contents::of(&self.tab.document, self.tab.tour.place);
                Job::save(contents, self.tab.document.mark(), self.rule_folders.lasting(&self.settings), path, then)?
            }
            Purpose::Export(export) => export_job(export, &path, self)?,
        });
        Ok(())
    }
}

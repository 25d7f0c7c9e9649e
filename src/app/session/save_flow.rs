//! Decides whether a tab's work is safe: which file may take it, when it counts as saved, and when to ask the user.

use std::path::{Path, PathBuf};

use super::tab_tour::TabTour;
use crate::app::input::{Action, Dialog, Leaving, Purpose};
use crate::app::jobs::Saved;
use crate::app::source::{Home, Source};
use crate::app::storage::{Abandoned, Autosave};
use crate::document::Document;
use crate::error::Result;
use crate::export::Kind;
use crate::life::Summary;

/// Owns the two places in which a tab's work is kept: the user's file, and the automatic copy.
pub struct SaveFlow {
    home: Option<Home>,
    pub autosave: Autosave,
}

/// Says what must happen before a board is replaced or closed.
pub enum BeforeLeaving {
    Nothing,
    AskToSave,
    /// The unsaved board keeps its tab, and the new board gets another.
    OpenTab,
}

impl SaveFlow {
    pub fn new(home: Option<Home>, autosave: Autosave) -> Self {
        Self { home, autosave }
    }

    pub fn path(&self) -> Option<&Path> {
        self.home.as_ref().map(|home| home.path.as_path())
    }

    pub fn before_leaving(leaving: &Leaving, document: &Document) -> BeforeLeaving {
        match leaving {
            _ if !document.has_unsaved_work() => BeforeLeaving::Nothing,
            // Each tab that was rescued gets a tab again.
            Leaving::Open(Source::Rescued(_)) => BeforeLeaving::OpenTab,
            _ => BeforeLeaving::AskToSave,
        }
    }

    /// Gives the file that Save may replace unasked. There is none if the file or the board would lose anything.
    pub fn own_file(&self, document: &Document, tour: &TabTour, summary: Summary) -> Option<PathBuf> {
        let home = self.home.as_ref().filter(|_| !tour.is_lost_by_saving(document))?;
        home.can_hold(&document.universe().header(), summary).then(|| home.path.clone())
    }

    /// Gives the name that a file dialog offers, which is never that of a file that would lose something.
    pub fn suggested_name(&self, purpose: &Purpose, document: &Document, tour: &TabTour, summary: Summary) -> String {
        let stem = self.path().and_then(|path| Some(path.file_prefix()?.display().to_string()));
        let is_lossy = self.home.as_ref().is_some_and(|home| home.format.is_none() || tour.is_lost_by_saving(document));
        let (suffix, extension) = match purpose {
            Purpose::Export(export) if export.numbered => {
                return format!("{}-frames", stem.as_deref().unwrap_or("pattern"));
            }
            // The board may have been opened from a picture.
            Purpose::Export(export) => {
                (if self.path().is_some_and(|path| Kind::of(path).is_ok()) { "-view" } else { "" }, export.extension)
            }
            Purpose::Graph(extension) => ("-population", *extension),
            _ => (if is_lossy { "-copy" } else { "" }, document.universe().best_format(summary).extension()),
        };
        format!("{}{suffix}.{extension}", stem.as_deref().unwrap_or("pattern"))
    }

    /// Records a finished save, and gives what to tell the user and what to do next. The board counts as saved only if
    /// the file gives back all its work. After a save that lost something, leaving therefore asks again.
    pub fn finish_save(&mut self, saved: Saved, document: &mut Document) -> (Vec<String>, Option<Action>) {
        let Saved { home, mark, written, then } = saved;
        if written.loss.is_none() {
            document.set_saved(Some(mark));
        }
        let mut remarks = vec![written.loss.unwrap_or_else(|| format!("saved {}", home.path.display()))];
        remarks.extend(written.golly_warning);
        self.home = Some(home);
        (remarks, then.map(Action::Leave))
    }
}

/// Holds the copy of an earlier window's work while the user is asked about it, and while it is being opened.
#[derive(Default)]
pub struct RescueOffer {
    copy: Option<Abandoned>,
    /// Whether the copies that are left are to be opened without asking.
    pub accepts_all: bool,
}

impl RescueOffer {
    /// Takes hold of the newest abandoned copy, and gives the dialog that offers it.
    pub fn offer_next(&mut self, autosave: &Autosave) -> Option<Dialog> {
        self.copy = autosave.abandoned();
        self.copy.as_ref().map(|copy| Dialog::Rescued(copy.path.clone()))
    }

    /// Accepts the offer and all that will follow, and gives the first copy.
    pub fn accept_all(&mut self) -> Option<PathBuf> {
        self.accepts_all = true;
        self.copy.as_ref().map(|copy| copy.path.clone())
    }

    pub fn discard(&mut self) -> Result<()> {
        let Some(copy) = self.copy.take() else { return Ok(()) };
        copy.discard()
    }

    /// Leaves the copy for another window to offer.
    pub fn withdraw(&mut self) {
        *self = Self::default();
    }
}

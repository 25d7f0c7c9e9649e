//! Lists the places in which the window looks for rule files.

use std::path::PathBuf;

use super::tab::Tab;
use crate::app::storage::Settings;
use crate::formats::Rulebook;
use crate::platform::disk;

pub struct RuleFolders {
    pub from_command_line: Vec<PathBuf>,
    /// Pasted rule files are installed in this folder.
    pub installed: PathBuf,
}

impl RuleFolders {
    /// Lists the folders in which any later window will look, whatever its command line says.
    pub fn lasting(&self, settings: &Settings) -> Rulebook {
        let installed = Some(self.installed.clone()).filter(|folder| disk().is_folder(folder));
        Rulebook { folders: settings.rule_folders().chain(installed).collect(), known: None }
    }

    /// Lists the folders in which to look for the rule of a file that is opened.
    pub fn for_files(&self, settings: &Settings) -> Rulebook {
        Rulebook { folders: [self.from_command_line.clone(), self.lasting(settings).folders].concat(), known: None }
    }

    /// Lists where to look for a rule for a tab's board. The board's own rule and folder count too.
    pub fn for_tab(&self, tab: &Tab, settings: &Settings) -> Rulebook {
        let rules = Rulebook { known: Some(tab.document.universe().rule().clone()), ..self.for_files(settings) };
        if let Some(path) = tab.saving.path() { rules.beside(path) } else { rules }
    }
}

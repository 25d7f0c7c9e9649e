//! Builds the first workbench, from the page's address and what the browser has kept.

use std::path::{Path, PathBuf};

use super::page;
use super::store::LASTING;
use crate::app::board_input::Input;
use crate::app::input::{Action, Dialog, Purpose, Tool};
use crate::app::jobs::{Finished, Job, JobKind};
use crate::app::link::Link;
use crate::app::platform::launch::{Launch, first_workbench};
use crate::app::session::Workbench;
use crate::app::source::Source;
use crate::app::storage::{Autosave, SettingsFile};
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::formats::Rulebook;

/// An open board may grow to this many bytes. A page has 4 GiB at most, and a board that grows needs room for a copy.
const MAX_MEMORY: u64 = 512 << 20;

/// Describes how the page was reached.
#[derive(Clone)]
pub struct Visit {
    pub site: String,
    pub fragment: String,
    /// Whether the page has been reloaded while it had unsaved work.
    pub had_work: bool,
}

pub async fn open(context: GpuContext, visit: Visit) -> Result<(Workbench, SettingsFile)> {
    let Visit { site, fragment, had_work } = visit;
    let mut settings_file = SettingsFile::at(Path::new(LASTING).join("settings.json"));
    let mut autosave = Autosave::new(LASTING.into());
    autosave.is_hasty = true;
    let reopens_work = had_work && autosave.abandoned().is_some();
    let is_embedded = Link::is_embedded(&fragment);

    // Any other board opens over an empty plane, so that a refusal leaves a window to show it in.
    let has_soup = !reopens_work && ["", "embed"].contains(&fragment.as_str());
    let mut input = if has_soup { Input::default() } else { Input::of_link(&Link::default(), Rulebook::default())? };
    input.options.max_memory = Some(MAX_MEMORY);
    let mut workbench =
        first_workbench(context, Launch { input, ..Launch::default() }, settings_file.load(), autosave).await?;
    workbench.site = site;
    workbench.chooser = Some(Box::new(choose));
    workbench.ui_state.tools.tool = Tool::Move;
    workbench.ui_state.is_embedded = is_embedded;
    workbench.ui_state.shows_gallery &= !is_embedded;
    if reopens_work {
        workbench.reopen_rescued();
    } else if !has_soup {
        follow_link(&mut workbench, &fragment);
    }
    Ok((workbench, settings_file))
}

pub fn follow_link(workbench: &mut Workbench, fragment: &str) {
    match Source::of_link(fragment, workbench.gpu_context.gpu.class) {
        Ok(source) => workbench.open_sparing_work(source),
        Err(error) => workbench.ui_state.report(Err(error)),
    }
}

/// Files to open are picked in the browser's own dialog. A board is saved under a name that the user types, which
/// chooses its format, and anything else under the suggested `name`.
fn choose(purpose: Purpose, _: Option<&Path>, name: &str) -> Job {
    let next = match purpose {
        Purpose::Open | Purpose::Folder => {
            page::pick_files();
            None
        }
        Purpose::Save(_) => Some(Action::Show(Dialog::TypePath(purpose))),
        Purpose::Export(_) | Purpose::Graph(_) => Some(Action::UseFileAnyway(purpose, PathBuf::from(name))),
    };
    Job::spawn(JobKind::Brief, "Choosing a file", async |_| Ok(Finished::Then(Vec::from_iter(next))))
}

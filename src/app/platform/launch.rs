//! Builds the first workbench from the command line's wishes.

use std::path::PathBuf;

use crate::app::board_input::Input;
use crate::app::input::{Action, Dialog};
use crate::app::link::Cues;
use crate::app::modes::ambient;
use crate::app::session::Workbench;
use crate::app::source::{Opened, Source, engine_for_window, fresh_seed, usual_size};
use crate::app::storage::{Autosave, Settings};
use crate::device::Class;
use crate::document::Speed;
use crate::engines::EngineKind;
use crate::engines::gpu::tuning;
use crate::engines::gpu::{Compiling, GpuContext, Shape};
use crate::error::{Error, Result};
use crate::formats::{Pattern, Reading};
use crate::life::{Edges, Grid, Rule};
use crate::platform::{Threads, Watch};
use crate::showpieces::SHOWPIECES;
use crate::simulation::{EdgeChoice, Setup};

/// The default soup opens at this many pixels a cell, which is close enough to see it live.
const OPENING_ZOOM: f64 = 4.0;

/// Holds what the command line asks the window to open.
#[derive(Default)]
pub struct Launch {
    pub input: Input,
    /// Each of these inputs gets a further tab.
    pub more: Vec<Input>,
    /// If a zip has several patterns, the user picks one of these.
    pub choices: Vec<PathBuf>,

    pub rule_folders: Vec<PathBuf>,
    pub paused: bool,
    pub speed: Option<Speed>,
    pub threads: Threads,
    pub fullscreen: bool,
    pub ambient: bool,
    /// Whether the ambient show has no words.
    pub quiet: bool,
    pub hunt: bool,
    /// With `None`, the engine is chosen automatically.
    pub engine: Option<EngineKind>,
    pub adapter: Option<String>,
    pub shape: Option<Shape>,
}

/// The settings come with a warning if their file was damaged.
pub async fn first_workbench(
    mut gpu_context: GpuContext,
    launch: Launch,
    (settings, damage): (Settings, Option<String>),
    autosave: Autosave,
) -> Result<Workbench> {
    let Launch { input, more, choices, ambient, hunt, engine: pinned, threads, .. } = launch;
    let Input { pattern, mut showpiece, mut options, path, cues } = input;
    let cues = cues.map(|cues| Cues { is_paused: cues.is_paused || launch.paused, ..cues });
    gpu_context.compiling = Compiling::InBackground;
    if let Some(shape) = launch.shape {
        gpu_context = gpu_context.with_shape(shape)?;
    }
    tuning::recall(&gpu_context);
    let has_no_wishes = path.is_none()
        && cues.is_none()
        && choices.is_empty()
        && Setup { max_memory: None, ..options.clone() } == Setup::default()
        && pinned.is_none()
        && !hunt;
    if has_no_wishes && ambient {
        showpiece = SHOWPIECES.first();
    }
    let sized_to_adapter = pattern.is_none()
        && showpiece.is_none()
        && options.size.is_none()
        && options.rule.as_ref().is_none_or(|(_, grid)| grid.is_none());
    let engine = engine_for_window(pinned, &threads, &gpu_context)?;
    let needs_open_plane = engine.admit(&Rule::life(), Grid::bounded(ambient::BOARD, Edges::TORUS)?).is_err();
    let pattern: Option<Pattern> = match options.edges.or(needs_open_plane.then_some(EdgeChoice::Open)) {
        _ if !choices.is_empty() => Some(Source::Soup(Box::default()).pattern(&Reading::default())?),
        Some(EdgeChoice::Open) if sized_to_adapter => {
            if options.density.is_some()
                || options.symmetry.is_some()
                || options.vary.is_some()
                || needs_open_plane && options.seed.is_some()
            {
                let advice = "an open plane starts empty, so it takes no --soup, --seed, --vary or --symmetry. Select a part \
                    of it, and use Random fill";
                return Err(Error::Usage(advice.to_owned()));
            }
            Some(Source::Soup(Box::default()).pattern(&Reading::default())?)
        }
        _ if sized_to_adapter => {
            let rule = options.soup_rule();
            options.size = Some(if ambient { ambient::BOARD } else { usual_size(&gpu_context, &rule) });
            options.edges.get_or_insert(EdgeChoice::Bounded(Edges::TORUS));
            options.seed = options.seed.or(options.density.is_none().then(fresh_seed));
            None
        }
        _ => pattern,
    };

    let open = |input: Input| Opened::new(input, gpu_context.gpu.class, &engine, Watch::NONE);
    let is_opening_soup = sized_to_adapter && options.size.is_some();
    let mut opened = open(Input { pattern, showpiece, options, path, cues }).await?;
    let mut others: Vec<Opened> = Vec::new();
    for input in more {
        others.push(open(input).await?);
    }
    let runs = !launch.paused && !opened.is_empty;
    opened.warnings.extend(others.iter().flat_map(|other| other.warnings.clone()));

    opened.warnings.extend(damage);
    if gpu_context.gpu.class == Class::Software && launch.adapter.is_none() {
        let warning = "this is a software driver; with a GPU and its driver, lifeshift is far faster";
        opened.warnings.push(warning.to_owned());
    }
    let mut workbench = Workbench::new(gpu_context, opened, settings, autosave)?;
    workbench.rule_folders.from_command_line = launch.rule_folders;
    workbench.pinned = pinned;
    workbench.threads = threads;
    workbench.tab.is_opening_soup = has_no_wishes;
    workbench.ui_state.shows_gallery = has_no_wishes && !ambient && workbench.settings.gallery;
    for other in others {
        workbench.add_opened(other);
    }
    workbench.begin(runs, launch.speed);
    if !choices.is_empty() {
        workbench.ui_state.dialog = Some(Dialog::PickFromZip(choices));
    } else if is_opening_soup {
        workbench.viewport.navigation.steer().set_scale(OPENING_ZOOM);
    }
    if hunt {
        workbench.act(Action::ToggleHunt);
    }
    if ambient {
        workbench.act(if launch.quiet { Action::ToggleQuietAmbient } else { Action::ToggleAmbient });
    }
    Ok(workbench)
}

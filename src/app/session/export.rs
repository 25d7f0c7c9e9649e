//! Turns what is on show into a job that exports it.

use std::path::Path;
use std::sync::Arc;

use super::tab::Tab;
use super::workbench::Workbench;
use crate::app::input::Export;
use crate::app::jobs::{Finished, Job, JobKind};
use crate::app::storage::Settings;
use crate::app::viewing::{COUNTED_FROM, Viewport};
use crate::error::Result;
use crate::export::{self, Film, Target};
use crate::simulation::Universe;
use crate::tour::{FilmOverlay, Lettering, TourFilm, export_tour};
use crate::view::Scene;

/// Films a copy of the board, which for a tour must be at the tour's start.
pub fn export_job(export: Export, path: &Path, workbench: &Workbench) -> Result<Job> {
    let Workbench { tab, viewport, settings, .. } = workbench;
    let Export { follow, generations, every, zoom_in, .. } = export;
    let gpu_context = workbench.gpu_context.clone();
    let board = tab.document.share();
    let create = if export.numbered { Target::numbered } else { Target::create };
    let target = create(path)?.with_quality(export.quality);
    let done = Finished::Said(format!("exported {}", target.name()));
    let export = Export { frame: target.kind().fitting(export.frame), ..export };

    if let Some(film) = tour_film(export, tab, viewport, settings) {
        return Ok(Job::spawn(JobKind::Aside, "Exporting", async move |watch| {
            export_tour(&gpu_context, &mut Universe::in_place_of(board).await?, &film, target, watch).await?;
            Ok(done)
        }));
    }
    // A still picture shows the present generation, whatever length is set for films.
    let generations = if target.kind() == export::Kind::Png { 0 } else { generations };
    let (scene, lettering) = present_view(export, tab, viewport, settings);
    let view = scene.camera;
    let mut whole = view;
    whole.fit(viewport.extent(&tab.document));
    let scene = Scene { camera: if zoom_in { whole } else { view }, ..scene };
    let end = zoom_in.then_some(view);
    let film = Film { scene, end, follow: follow && !zoom_in, generations, every, fps: None };
    Ok(Job::spawn(JobKind::Aside, "Exporting", async move |watch| {
        let mut copy = Universe::copy_of(&board).await?;
        export::expose(&mut copy, &gpu_context, &scene, target.kind());
        copy.inherit_ages(&board)?;
        drop(board);
        let track = film.track(&copy, target.kind(), watch.at(0.0)).await?;
        let mut overlay = FilmOverlay::new(&gpu_context.gpu, lettering);
        export::export(&gpu_context, &mut copy, &film, &track, target, &mut overlay, watch).await?;
        Ok(done)
    }))
}

/// Describes the film of the tab's tour, if that is what is to be exported.
pub fn tour_film(export: Export, tab: &Tab, viewport: &Viewport, settings: &Settings) -> Option<TourFilm> {
    let player = tab.tour.player.as_ref().filter(|_| export.tour)?;
    Some(TourFilm {
        tour: Arc::clone(&player.tour),
        scene: Scene { colours: settings.colours, ..present_view(export, tab, viewport, settings).0 },
        generations: None,
        fps: None,
        has_words: export.has_words,
        has_generation: export.caption,
    })
}

/// Gives the window's picture in the export's frame, and what lies over it. A frame of another shape shows more.
pub fn present_view(export: Export, tab: &Tab, viewport: &Viewport, settings: &Settings) -> (Scene, Lettering) {
    let window = viewport.scenes(&tab.document, settings).0;
    let [across, down] = [0, 1].map(|axis| f64::from(export.frame[axis]) / f64::from(window.camera.size[axis]));
    let enlargement = across.min(down);
    let mut camera = window.camera;
    camera.size = export.frame;
    camera.set_scale(camera.scale() * enlargement);
    let theme = if export.has_grid { window.theme } else { export::without_grid(window.theme) };
    let scene = Scene { camera, theme, density: window.density * enlargement, ..window };

    let mut lettering = Lettering { has_generation: export.caption, ..Lettering::default() };
    if export.has_words {
        lettering.tour = tab.tour.player.as_ref().map(|player| Arc::clone(&player.tour));
        // Half a point less keeps rounding from losing the counts at the very zoom where they start.
        let counted_pixels = f64::from((COUNTED_FROM - 0.5) * viewport.navigation.density);
        lettering.counts_from = settings.neighbour_counts.then_some(counted_pixels / window.density);
    }
    (scene, lettering)
}

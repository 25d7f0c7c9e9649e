//! Turns what is on show into a job that exports it.

use std::path::Path;
use std::sync::Arc;

use super::workbench::Workbench;
use crate::app::input::Export;
use crate::app::jobs::{Finished, Job, JobKind};
use crate::error::Result;
use crate::export::{self, Film, Target};
use crate::overlay::captioner;
use crate::simulation::Universe;
use crate::tour::{TourFilm, export_tour};
use crate::view::Scene;

/// Films a copy of the board, which for a tour must be at the tour's start. The frame shows as much as the window does.
pub fn export_job(export: Export, path: &Path, workbench: &Workbench) -> Result<Job> {
    let Workbench { tab, viewport, settings, .. } = workbench;
    let Export { frame, follow, generations, every, zoom_in, caption, .. } = export;
    let gpu_context = workbench.gpu_context.clone();
    let board = tab.document.share();
    let target = Target::create(path)?;
    let done = Finished::Said(format!("exported {}", path.display()));
    let mut scene = viewport.scenes(&tab.document, settings).0;
    let window_height = f64::from(scene.camera.size[1]);
    scene.camera.size = target.kind().fitting(frame);

    if export.tour
        && let Some(player) = &tab.tour.player
    {
        let density = f64::from(viewport.navigation.density) * (f64::from(frame[1]) / window_height);
        let film = TourFilm { tour: Arc::clone(&player.tour), scene, density, generations: None, fps: None, caption };
        return Ok(Job::spawn(JobKind::Aside, "Exporting", async move |watch| {
            export_tour(&gpu_context, &mut Universe::in_place_of(board).await?, &film, target, watch).await?;
            Ok(done)
        }));
    }
    // A still picture shows the present generation, whatever length is set for films.
    let generations = if target.kind() == export::Kind::Png { 0 } else { generations };
    let mut view = scene.camera;
    view.set_scale(view.scale() * f64::from(view.size[1]) / window_height);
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
        let mut caption = caption.then(|| captioner(&gpu_context.gpu, scene.theme));
        let caption = caption.as_mut().map(|caption| caption as _);
        export::export(&gpu_context, &mut copy, &film, &track, target, caption, watch).await?;
        Ok(done)
    }))
}

//! Turns what is on show into a job that exports it.

use std::path::Path;
use std::sync::Arc;

use super::tab::Tab;
use crate::app::input::Export;
use crate::app::jobs::Job;
use crate::app::modes::TourPlayer;
use crate::app::storage::Settings;
use crate::app::viewing::Viewport;
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::export::TourFilm;

pub fn export_job(
    export: Export,
    path: &Path,
    tab: &Tab,
    viewport: &Viewport,
    settings: &Settings,
    context: &GpuContext,
) -> Result<Job> {
    let scene = viewport.scenes(&tab.document, settings).0;
    let extent = viewport.extent(&tab.document);
    let board = tab.document.share();
    match tab.tour.player.as_ref().filter(|_| export.tour) {
        Some(TourPlayer { tour, .. }) => {
            let density = viewport.navigation.density.into();
            let film = TourFilm {
                tour: Arc::clone(tour),
                scene,
                density,
                generations: None,
                fps: None,
                caption: export.caption,
            };
            Job::export_tour(context.clone(), board, film, export.frame, path)
        }
        None => Job::export(context.clone(), board, export, path, scene, extent),
    }
}

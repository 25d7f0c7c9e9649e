//! Opens the desktop's file dialogs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use winit::window::Window;

use crate::app::input::{Action, Dialog, Export, Purpose};
use crate::app::jobs::{Chooser, Job};
use crate::formats::{EXTENSIONS, PICTURE_EXTENSIONS};
use crate::platform::{Block, Instant};

/// A file dialog that closes faster than this was never seen: the desktop has no dialog service.
const QUICKEST_ANSWER: Duration = Duration::from_millis(300);

const SAVED_KINDS: [(&str, &str); 6] = [
    ("RLE", "rle"),
    ("Macrocell, for vast regular patterns", "mc"),
    ("Bitmap, for huge boards", "pbm"),
    ("Plaintext", "cells"),
    ("Life 1.06", "lif"),
    ("JSON matrix", "json"),
];

pub fn chooser_for(window: &Arc<Window>) -> Chooser {
    let window = Arc::downgrade(window);
    Box::new(move |purpose, folder, name| match window.upgrade() {
        Some(window) => Job::choose(choose(&window, purpose, folder, name)),
        None => Job::choose(|| None),
    })
}

/// Opens a dialog. The returned function waits for its answer, and gives the action that follows.
fn choose(
    parent: &Window,
    purpose: Purpose,
    folder: Option<&Path>,
    name: &str,
) -> impl FnOnce() -> Option<Action> + use<> {
    let started = Instant::now();
    let mut dialog = rfd::AsyncFileDialog::new().set_parent(parent);
    if let Some(folder) = folder {
        dialog = dialog.set_directory(folder);
    }
    for (kind, extensions) in filters(&purpose, name) {
        dialog = dialog.add_filter(kind, &extensions);
    }
    let chosen: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match purpose {
        Purpose::Open => Box::pin(dialog.pick_file()),
        Purpose::Folder => Box::pin(dialog.pick_folder()),
        _ => Box::pin(dialog.set_file_name(name).save_file()),
    };
    move || match chosen.block().map(PathBuf::from) {
        // The dialog has already asked about replacing this name, but not a name that gains an extension.
        Some(path) if path.extension().is_some() => Some(Action::UseFileAnyway(purpose, path)),
        Some(path) => Some(Action::UseFile(purpose, path)),
        None => (started.elapsed() < QUICKEST_ANSWER).then_some(Action::Show(Dialog::TypePath(purpose))),
    }
}

/// Lists the kinds of file that a dialog offers, with the kind of the suggested `name` first.
pub fn filters(purpose: &Purpose, name: &str) -> Vec<(String, Vec<&'static str>)> {
    let mut filters: Vec<(String, Vec<&str>)> = match purpose {
        // macOS merges all filters into one, so "All files" could not undo the others.
        Purpose::Open if cfg!(target_os = "macos") => Vec::new(),
        Purpose::Open => {
            let patterns = [EXTENSIONS[0], EXTENSIONS[1], &["gz", "zip"], &PICTURE_EXTENSIONS].concat();
            vec![("Patterns and pictures".to_owned(), patterns), ("All files".to_owned(), vec!["*"])]
        }
        Purpose::Folder => Vec::new(),
        Purpose::Save(_) => SAVED_KINDS.map(|(kind, extension)| (kind.to_owned(), vec![extension, "gz"])).to_vec(),
        Purpose::Export(Export { extension, .. }) | Purpose::Graph(extension) => {
            vec![(extension.to_uppercase(), vec![*extension])]
        }
    };
    filters.sort_by_key(|(_, extensions)| !name.ends_with(extensions[0]));
    filters
}

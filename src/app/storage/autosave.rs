//! Keeps a copy of unsaved work on disk.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::rescue::{Abandoned, Lock, PREFIX};
use crate::app::contents::{Contents, TourPlace};
use crate::app::task::Task;
use crate::device;
use crate::document::{Document, EditCounts, Mark};
use crate::engines::Engine;
use crate::engines::gpu::GpuContext;
use crate::error::{Error, Result};
use crate::files::PatternFile;
use crate::formats::Format;
use crate::platform::{Block, Instant, SystemTime, Watch, disk};
use crate::simulation::Reader;

/// The copy is brought up to date this long after an edit, and `AFTER_RUNNING` after a board has only run.
const AFTER_EDIT: Duration = Duration::from_secs(2);
const AFTER_RUNNING: Duration = Duration::from_secs(60);
/// A board of more bytes than this is not duplicated in memory. It must hold still while it is written, so it is kept
/// only as often as a running board.
const LARGEST_COPIED: u64 = 5 << 28;
/// A running board spends at most one part in this many on being kept.
const RUNNING_SHARE: u32 = 20;
/// A closing window spends at most this long running toward the generation that it was heading for.
const LAST_JOURNEY: Duration = Duration::from_secs(3);

/// A copy that could not be written, as on a full disk, is tried again after this long.
const AFTER_FAILURE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Autosave {
    folder: PathBuf,
    /// The copy's file has this name, before its extensions.
    stem: String,
    /// The lock tells other windows that the copy is not abandoned.
    lock: Option<Lock>,
    /// Whether the last try failed. The user has then already been told.
    is_failing: bool,
    copy: Option<PathBuf>,
    /// The copy holds this mark and generation, or will once it is written.
    kept: Option<(Mark, u64)>,
    /// The last copy that was finished has these edits, unless it lacks some that lie ahead after a rewind.
    written: Option<EditCounts>,
    is_writing_all: bool,
    writing: Option<Task<PathBuf>>,
    due: Option<Instant>,
    last_cost: Duration,
    /// Whether the window may end without notice, so that a copy which is quick to write follows an edit at once.
    pub is_hasty: bool,
}

impl Autosave {
    pub fn new(folder: PathBuf) -> Self {
        let now: Duration = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        // The clock may tick too seldom to tell two tabs apart.
        static MADE: AtomicU32 = AtomicU32::new(0);
        let stem =
            format!("{PREFIX}{}-{:09}-{:03}", now.as_secs(), now.subsec_nanos(), MADE.fetch_add(1, Ordering::Relaxed));
        Self { folder, stem, ..Self::default() }
    }

    /// Gives the folder in which the window keeps all its data.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Makes an autosave for another board, in the same folder.
    pub fn sibling(&self) -> Self {
        Self { is_hasty: self.is_hasty, ..Self::new(self.folder.clone()) }
    }

    /// Finds the newest copy that no open window is keeping.
    pub fn abandoned(&self) -> Option<Abandoned> {
        Abandoned::newest_in(&self.folder)
    }

    /// Takes over an abandoned copy whose board is now open. The copy is renamed, so no other window can replace it.
    pub fn adopt(&mut self, path: &Path) -> Result<()> {
        self.take_lock()?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let own = self.folder.join(&self.stem).with_extension(name.split_once('.').unwrap_or_default().1);
        // If the copy cannot be renamed, the board is still unsaved, and so gets a new copy.
        self.copy = disk().rename(path, &own).is_ok().then_some(own);
        Ok(())
    }

    /// Removes the copy: its work has been saved or given up.
    pub fn forget(&mut self) {
        self.finish_writing(true);
        if let Some(copy) = self.copy.take() {
            let _ = disk().remove(&copy);
        }
        self.lock = None;
        self.kept = None;
        self.written = None;
        self.due = None;
    }

    /// Whether the document has edits that are in no file and no copy.
    #[allow(dead_code, reason = "a desktop's window can always rescue its work")]
    pub fn lacks_edits(&self, document: &Document) -> bool {
        document.has_unsaved_edits() && (self.written != Some(document.mark().edits) || !document.has_all_edits())
    }

    pub fn next_work(&self) -> Option<Instant> {
        if self.writing.is_some() { Some(Instant::now() + Duration::from_millis(50)) } else { self.due }
    }

    /// Brings the copy up to date when it is due, on another thread. Of failures in a row, only the first is an error.
    pub fn work(&mut self, document: &Document, tour: TourPlace) -> Result<()> {
        let Err(error) = self.try_to_work(document, tour) else { return Ok(()) };
        self.kept = None;
        let was_failing = std::mem::replace(&mut self.is_failing, true);
        self.due = Some(Instant::now() + AFTER_FAILURE);
        if was_failing { Ok(()) } else { Err(cannot_keep(error)) }
    }

    fn try_to_work(&mut self, document: &Document, tour: TourPlace) -> Result<()> {
        if let Some(task) = self.writing.take_if(|task| task.is_finished()) {
            self.last_cost = task.started.elapsed();
            self.replace_copy(task.finish()?);
            self.written = self.kept.map(|(mark, _)| mark.edits).filter(|_| self.is_writing_all);
            self.is_failing = false;
        }
        let now = (document.mark(), document.generation());
        if !document.has_unsaved_work() {
            if self.lock.is_some() {
                self.forget();
            }
            self.due = None;
        } else if self.writing.is_none() && self.kept != Some(now) {
            let is_edited = self.kept.is_none_or(|(mark, _)| mark.edits != now.0.edits);
            let is_urgent = is_edited && !self.is_failing && document.universe().bytes() <= LARGEST_COPIED;
            let wait = match is_urgent {
                true if self.is_hasty => AFTER_EDIT.min(4 * self.last_cost),
                true => AFTER_EDIT,
                false => AFTER_RUNNING.max(RUNNING_SHARE * self.last_cost),
            };
            let due: Instant = self.due.into_iter().fold(Instant::now() + wait, Instant::min);
            self.due = Some(due);
            if due <= Instant::now() && document.has_all_edits() {
                self.kept = Some(now);
                self.due = None;
                self.start_writing(Contents::of(document, tour))?;
            }
        } else {
            self.due = None;
        }
        Ok(())
    }

    fn start_writing(&mut self, contents: Contents) -> Result<()> {
        self.take_lock()?;
        self.is_writing_all = contents.is_whole();
        let stem = self.folder.join(&self.stem);
        self.writing = Some(Task::spawn("Keeping unsaved work", async move |watch| {
            write(contents, &stem, LARGEST_COPIED, watch).await
        }));
        Ok(())
    }

    /// Saves the board now, as the window cannot go on, and returns a sentence on how that went.
    pub fn rescue(&mut self, document: &mut Document, tour: TourPlace, gpu_context: &GpuContext) -> String {
        self.finish_writing(false);
        let outcome = self.write_now(document, tour, gpu_context);
        self.lock = None;

        match (outcome, &self.copy) {
            (Ok(()), Some(path)) => format!("The unsaved work is in {}, and the next start offers it", path.display()),
            (Err(error), Some(path)) => {
                format!("The latest work is lost ({error}); an earlier copy is in {}", path.display())
            }
            (outcome, None) => format!("The unsaved work is lost: {}", outcome.err().unwrap_or(Error::Cancelled)),
        }
    }

    fn write_now(&mut self, document: &mut Document, tour: TourPlace, gpu_context: &GpuContext) -> Result<()> {
        self.take_lock()?;
        let stem = self.folder.join(&self.stem);
        let attempt = |document: &mut Document, time: Duration| -> Result<PathBuf> {
            document.finish(Instant::now() + time)?;
            write(Contents::of(document, tour), &stem, 0, Watch::NONE).block()
        };
        let first = match gpu_context.gpu.finish().block() {
            Ok(()) => attempt(document, LAST_JOURNEY),
            Err(error) => Err(error),
        };
        let path = match first {
            Err(Error::Gpu(_)) if document.universe().cell_buffer().is_none() => attempt(document, LAST_JOURNEY)?,
            Err(Error::Gpu(_)) => {
                // A driver that has been reset usually gives out a new device.
                let adapter = device::describe(&gpu_context.gpu.info);
                document.rebuild_on(
                    &GpuContext::headless(Some(&adapter)).block().map_or(Engine::CPU, Engine::Gpu),
                    u64::MAX,
                )?;
                attempt(document, 20 * LAST_JOURNEY)?
            }
            outcome => outcome?,
        };
        self.replace_copy(path);
        Ok(())
    }

    fn finish_writing(&mut self, cancel: bool) {
        let Some(task) = self.writing.take() else { return };
        task.cancel_if(cancel);
        if let Ok(path) = task.finish() {
            self.replace_copy(path);
        }
    }

    fn replace_copy(&mut self, path: PathBuf) {
        // The new copy may have another name, since the format depends on the population.
        if let Some(old) = self.copy.replace(path.clone()).filter(|old| *old != path) {
            let _ = disk().remove(&old);
        }
    }

    fn take_lock(&mut self) -> Result<()> {
        if self.lock.is_none() {
            disk().make_folder(&self.folder).map_err(|error| Error::from(error).in_file(self.folder.display()))?;
            self.lock = Lock::take(&self.folder.join(&self.stem))?;
        }
        Ok(())
    }
}

fn cannot_keep(error: Error) -> Error {
    if matches!(error, Error::Gpu(_)) {
        return error;
    }
    Error::Input(format!("cannot keep a copy of the unsaved work, so save it yourself: {error}"))
}

async fn write(contents: Contents, stem: &Path, most_copied: u64, watch: Watch<'_>) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    let file_for = async |board: &Reader| {
        path = stem.with_extension(match board.best_format(board.summary().await?) {
            Format::Pbm => "pbm",
            Format::Macrocell => "mc.gz",
            _ => "rle.gz",
        });
        PatternFile::create(&path)
    };
    // No rule file lies beside the copy, so the rule is always embedded.
    contents.write(file_for, None, most_copied, watch).await?;
    Ok(path)
}

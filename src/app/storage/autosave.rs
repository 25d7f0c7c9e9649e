//! Keeps a copy of unsaved work on disk.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::rescue::{Abandoned, Lock, PREFIX};
use crate::app::contents::{Contents, TourPlace};
use crate::app::task::Task;
use crate::device;
use crate::document::{Document, Mark};
use crate::engines::gpu::GpuContext;
use crate::engines::{Engine, EngineKind};
use crate::error::{Error, Result};
use crate::files::PatternFile;
use crate::formats::Format;
use crate::simulation::{Reader, Watch};

/// How long after an edit, and after mere running, the copy is brought up to date.
const AFTER_EDIT: Duration = Duration::from_secs(2);
const AFTER_RUNNING: Duration = Duration::from_secs(60);
/// A board that takes more memory than this is not copied. It holds still while it is written, and
/// so is kept only as often as a running one.
const LARGEST_COPIED: u64 = 5 << 28;
/// A running board spends at most one part in this many on being kept.
const RUNNING_SHARE: u32 = 20;
/// How long a window that is ending goes on toward the generation that it was heading for.
const LAST_JOURNEY: Duration = Duration::from_secs(3);

/// A copy that could not be written, as on a full disk, is tried again after so long.
const AFTER_FAILURE: Duration = Duration::from_secs(5);

pub struct Autosave {
    folder: PathBuf,
    /// What this window's copy is called, less its extensions.
    stem: String,
    /// Tells other windows that the copy is not abandoned.
    lock: Option<Lock>,
    /// Whether the last try failed, of which the user has been told.
    is_failing: bool,
    copy: Option<PathBuf>,
    /// What the copy holds, or will once it is written.
    kept: Option<(Mark, u64)>,
    writing: Option<Task<PathBuf>>,
    due: Option<Instant>,
    last_cost: Duration,
}

impl Autosave {
    /// In the platform's usual folder for data that stays on one machine.
    pub fn usual_folder() -> PathBuf {
        directories::ProjectDirs::from("", "", "lifeshift")
            .map_or_else(std::env::temp_dir, |all| all.data_local_dir().to_owned())
    }

    pub fn new(folder: PathBuf) -> Self {
        let now: Duration = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let stem = format!("{PREFIX}{}-{:09}", now.as_secs(), now.subsec_nanos());
        Self {
            folder,
            stem,
            lock: None,
            is_failing: false,
            copy: None,
            kept: None,
            writing: None,
            due: None,
            last_cost: Duration::ZERO,
        }
    }

    /// Where the window keeps its data.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// An autosave for another board, in the same folder.
    pub fn sibling(&self) -> Self {
        Self::new(self.folder.clone())
    }

    /// The newest copy that no open window is keeping.
    pub fn abandoned(&self) -> Option<Abandoned> {
        Abandoned::newest_in(&self.folder)
    }

    /// Takes over an abandoned copy, whose board is now open. Under this window's own name no other can replace it.
    pub fn adopt(&mut self, path: &Path) -> Result<()> {
        self.take_lock()?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let own = self.folder.join(&self.stem).with_extension(name.split_once('.').unwrap_or_default().1);
        // If it cannot be moved, the board is still unsaved, and so gets a copy of its own.
        self.copy = fs::rename(path, &own).is_ok().then_some(own);
        Ok(())
    }

    /// Removes the copy: its work has been saved or given up.
    pub fn forget(&mut self) {
        self.finish_writing(true);
        let _ = self.copy.take().map(fs::remove_file);
        self.lock = None;
        self.kept = None;
        self.due = None;
    }

    pub fn next_work(&self) -> Option<Instant> {
        self.writing.as_ref().map(|_| Instant::now() + Duration::from_millis(50)).or(self.due)
    }

    /// Brings the copy up to date when that is due, on another thread. Of failures in a row, only the first is an error.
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
            let wait = if is_urgent { AFTER_EDIT } else { AFTER_RUNNING.max(RUNNING_SHARE * self.last_cost) };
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
        let stem = self.folder.join(&self.stem);
        self.writing =
            Some(Task::spawn("Keeping unsaved work", move |watch| write(contents, &stem, LARGEST_COPIED, watch)));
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
            write(Contents::of(document, tour), &stem, 0, &mut |_| Ok(()))
        };
        let path = match gpu_context.gpu.wait().and_then(|()| attempt(document, LAST_JOURNEY)) {
            Err(Error::Gpu(_)) if document.universe().kind() != EngineKind::Gpu => attempt(document, LAST_JOURNEY)?,
            Err(Error::Gpu(_)) => {
                // A driver that has been reset usually gives out a new device.
                let adapter = device::describe(&gpu_context.gpu.adapter.get_info());
                document.rebuild_on(&GpuContext::headless(Some(&adapter)).map_or(Engine::Cpu, Engine::Gpu))?;
                attempt(document, 20 * LAST_JOURNEY)?
            }
            outcome => outcome?,
        };
        self.replace_copy(path);
        Ok(())
    }

    fn finish_writing(&mut self, cancel: bool) {
        let task = self.writing.take().inspect(|task| task.cancel_if(cancel));
        if let Some(Ok(path)) = task.map(Task::finish) {
            self.replace_copy(path);
        }
    }

    fn replace_copy(&mut self, path: PathBuf) {
        // The format may have changed with the population.
        let _ = self.copy.replace(path.clone()).filter(|old| *old != path).map(fs::remove_file);
    }

    fn take_lock(&mut self) -> Result<()> {
        if self.lock.is_none() {
            fs::create_dir_all(&self.folder).map_err(|error| Error::from(error).in_file(self.folder.display()))?;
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

fn write(contents: Contents, stem: &Path, most_copied: u64, watch: Watch<'_>) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    let file_for = |board: &Reader| {
        path = stem.with_extension(match board.best_format(board.summary()?) {
            Format::Pbm => "pbm",
            Format::Macrocell => "mc.gz",
            _ => "rle.gz",
        });
        PatternFile::create(&path)
    };
    // The copy is not beside any rule file.
    contents.write(file_for, None, most_copied, watch)?;
    Ok(path)
}

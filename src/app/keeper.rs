//! Keeps a copy of unsaved work on disk, and finds those that earlier windows left.

use super::task::Task;
use crate::document::{Document, Mark};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::files::PatternFile;
use crate::formats::{Format, Header, Snapshot};
use crate::gpu;
use crate::simulation::{Backend, Universe, Watch};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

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

pub struct Keeper {
    folder: PathBuf,
    /// What this window's copy is called, less its extensions.
    stem: String,
    /// Tells other windows that the copy is not abandoned.
    lock: Option<File>,
    copy: Option<PathBuf>,
    /// What the copy holds, or will once it is written.
    kept: Option<(Mark, u64)>,
    writing: Option<Task<PathBuf>>,
    due: Option<Instant>,
    last_cost: Duration,
}

impl Keeper {
    /// In the platform's usual folder for data that stays on one machine.
    pub fn usual_folder() -> PathBuf {
        directories::ProjectDirs::from("", "", "lifeshift")
            .map_or_else(std::env::temp_dir, |all| all.data_local_dir().to_owned())
    }

    pub fn new(folder: PathBuf) -> Self {
        let now: Duration = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let stem: String = format!("rescued-{}-{:09}", now.as_secs(), now.subsec_nanos());
        Self { folder, stem, lock: None, copy: None, kept: None, writing: None, due: None, last_cost: Duration::ZERO }
    }

    /// For another board.
    pub fn sibling(&self) -> Self {
        Self::new(self.folder.clone())
    }

    /// The newest copy that no open window is keeping.
    pub fn abandoned(&self) -> Option<PathBuf> {
        let is_abandoned = |path: &PathBuf| -> bool {
            let name: String = path.file_name().unwrap_or_default().display().to_string();
            let lock: PathBuf = lock_of(path);
            name.starts_with("rescued-")
                && *path != lock
                && File::open(lock).ok().is_none_or(|lock| lock.try_lock().is_ok())
        };
        fs::read_dir(&self.folder).ok()?.flatten().map(|entry: fs::DirEntry| entry.path()).filter(is_abandoned).max()
    }

    pub fn discard(path: &Path) -> Result<()> {
        // Only a window that was killed has left its lock.
        let _ = fs::remove_file(lock_of(path));
        fs::remove_file(path).map_err(|error| Error::from(error).in_file(path.display()))
    }

    /// Takes over an abandoned copy, whose board is now open.
    pub fn adopt(&mut self, path: PathBuf) -> Result<()> {
        self.stem = path.file_prefix().unwrap_or_default().display().to_string();
        self.copy = Some(path);
        self.take_lock()
    }

    /// Removes the copy: its work has been saved or given up.
    pub fn forget(&mut self) {
        self.finish_writing(true);
        self.lock = None;
        let _ = fs::remove_file(lock_of(&self.folder.join(&self.stem)));
        let _ = self.copy.take().map(fs::remove_file);
        (self.kept, self.due) = (None, None);
    }

    pub fn next_work(&self) -> Option<Instant> {
        self.writing.as_ref().map(|_| Instant::now() + Duration::from_millis(50)).or(self.due)
    }

    /// Brings the copy up to date when that is due, on another thread.
    pub fn work(&mut self, document: &Document) -> Result<()> {
        if let Some(task) = self.writing.take_if(|task| task.is_finished()) {
            self.last_cost = task.started.elapsed();
            self.replace_copy(task.finish().map_err(cannot_keep)?);
        }
        let now: (Mark, u64) = (document.mark(), document.generation());
        if !document.has_unsaved_work() {
            if self.lock.is_some() {
                self.forget();
            }
            self.due = None;
        } else if self.writing.is_none() && self.kept != Some(now) {
            let is_edited: bool = self.kept.is_none_or(|(mark, _)| mark.edits != now.0.edits);
            let is_urgent: bool = is_edited && document.universe().bytes() <= LARGEST_COPIED;
            let wait: Duration = if is_urgent { AFTER_EDIT } else { AFTER_RUNNING.max(RUNNING_SHARE * self.last_cost) };
            let due: Instant = self.due.into_iter().fold(Instant::now() + wait, Instant::min);
            self.due = Some(due);
            if due <= Instant::now() && document.has_all_edits() {
                (self.kept, self.due) = (Some(now), None);
                self.start_writing(document).map_err(cannot_keep)?;
            }
        } else {
            self.due = None;
        }
        Ok(())
    }

    fn start_writing(&mut self, document: &Document) -> Result<()> {
        self.take_lock()?;
        let (board, stem): (Universe, PathBuf) = (document.universe().share(), self.folder.join(&self.stem));
        self.writing = Some(Task::spawn("Keeping unsaved work", move |watch| {
            let copy: Option<Universe> = (board.bytes() <= LARGEST_COPIED).then(|| board.fork().ok()).flatten();
            write(&copy.unwrap_or(board), &stem, watch)
        }));
        Ok(())
    }

    /// Saves the board now, as the window cannot go on, and returns a sentence on how that went.
    pub fn rescue(&mut self, document: &mut Document, engine: &Engine) -> String {
        self.finish_writing(false);
        let outcome: Result<()> = self.write_now(document, engine);
        self.lock = None;
        let _ = fs::remove_file(lock_of(&self.folder.join(&self.stem)));
        match (outcome, &self.copy) {
            (Ok(()), Some(path)) => format!("The unsaved work is in {}, and the next start offers it", path.display()),
            (Err(error), Some(path)) => {
                format!("The latest work is lost ({error}); an earlier copy is in {}", path.display())
            }
            (outcome, None) => format!("The unsaved work is lost: {}", outcome.err().unwrap_or(Error::Cancelled)),
        }
    }

    fn write_now(&mut self, document: &mut Document, engine: &Engine) -> Result<()> {
        self.take_lock()?;
        let stem: PathBuf = self.folder.join(&self.stem);
        let attempt = |document: &mut Document, time: Duration| -> Result<PathBuf> {
            document.finish(Instant::now() + time)?;
            write(document.universe(), &stem, &mut |_| Ok(()))
        };
        let path: PathBuf = match engine.gpu.wait().and_then(|()| attempt(document, LAST_JOURNEY)) {
            Err(Error::Gpu(_)) if document.universe().backend().is_hashlife() => attempt(document, LAST_JOURNEY)?,
            Err(Error::Gpu(_)) => {
                // A driver that has been reset usually gives out a new device.
                let adapter: String = gpu::describe(&engine.gpu.adapter.get_info());
                document.rebuild_on(&Engine::headless(Some(&adapter)).map_or(Backend::Cpu, Backend::Gpu))?;
                attempt(document, 20 * LAST_JOURNEY)?
            }
            outcome => outcome?,
        };
        self.replace_copy(path);
        Ok(())
    }

    fn finish_writing(&mut self, cancel: bool) {
        let task: Option<Task<PathBuf>> = self.writing.take().inspect(|task| task.cancel_if(cancel));
        if let Some(Ok(path)) = task.map(Task::finish) {
            self.replace_copy(path);
        }
    }

    fn replace_copy(&mut self, path: PathBuf) {
        // The format may have changed with the population.
        let _ = self.copy.replace(path.clone()).filter(|old: &PathBuf| *old != path).map(fs::remove_file);
    }

    fn take_lock(&mut self) -> Result<()> {
        if self.lock.is_none() {
            fs::create_dir_all(&self.folder).map_err(|error| Error::from(error).in_file(self.folder.display()))?;
            let lock: File = File::create(lock_of(&self.folder.join(&self.stem)))?;
            // Where files cannot be locked, the worst is that another window offers this one's copy.
            let _ = lock.try_lock();
            self.lock = Some(lock);
        }
        Ok(())
    }
}

fn lock_of(copy: &Path) -> PathBuf {
    copy.with_file_name(copy.file_prefix().unwrap_or_default()).with_extension("lock")
}

fn cannot_keep(error: Error) -> Error {
    if matches!(error, Error::Gpu(_)) {
        return error;
    }
    Error::Input(format!("cannot keep a copy of the unsaved work, so save it yourself: {error}"))
}

fn write(universe: &Universe, stem: &Path, watch: Watch<'_>) -> Result<PathBuf> {
    let extension: &str = match universe.best_format(universe.summary()?) {
        Format::Pbm => "pbm",
        Format::Macrocell => "mc.gz",
        _ => "rle.gz",
    };
    let path: PathBuf = stem.with_extension(extension);
    let file: PatternFile = PatternFile::create(&path)?;
    // The copy is not beside any rule file.
    let header: Header = Header { rule: universe.rule().embedded(), ..universe.header() };
    universe
        .save(|Snapshot { summary, cells, .. }| file.save(Snapshot { header: &header, summary, cells }), watch)
        .map(|()| path)
}

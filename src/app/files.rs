//! Opening, saving and exporting. Each runs as a task, and the board is replaced only by a whole one.

use super::actions::{Action, Dialog, Leaving};
use super::task::Task;
use super::workbench::{Request, Tool, Workbench};
use crate::document::{Command, Document};
use crate::error::Result;
use crate::export::{self, Film, Target};
use crate::formats::{self, Format, Pattern, PatternFile};
use crate::life::Soup;
use crate::simulation::{Backend, Options, Start, Universe, Watch};
use crate::view::{Camera, Scene};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A file dialog that closes faster than this was never seen: the desktop has no dialog service.
const QUICKEST_ANSWER: Duration = Duration::from_millis(600);

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// As on the command line: a file, a built-in pattern or an apgcode.
    Named(PathBuf),
    BuiltIn(&'static str),
    Text(String),
    Soup(Box<Options>),
}

impl Source {
    pub fn pattern(&self) -> Result<Pattern> {
        match self {
            // On the command line a dash is standard input, which a window must not wait for.
            Self::Named(path) if path == Path::new("-") => formats::open("./-".as_ref()),
            Self::Named(path) => formats::open(path.as_os_str()),
            Self::BuiltIn(id) => {
                formats::library::find(id).map_or_else(|| formats::open(id.as_ref()), |entry| entry.pattern())
            }
            Self::Text(text) => formats::read_text(text).map_err(|error| error.in_file("the clipboard")),
            Self::Soup(_) => formats::read_text("x = 0, y = 0\n!"),
        }
    }

    fn start(&self, max_memory: u64) -> Result<Start> {
        let options: Options = if let Self::Soup(options) = self { (**options).clone() } else { Options::default() };
        let pattern: Option<Pattern> = options.size.is_none().then(|| self.pattern()).transpose()?;
        Start::new(pattern, &Options { max_memory: Some(max_memory), ..options })
    }
}

/// The export dialog's answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub path: String,
    pub frame: [u32; 2],
    pub generations: u64,
    pub every: u64,
    pub follow: bool,
    /// Zoom smoothly from the whole pattern to the present view.
    pub zoom_in: bool,
}

/// What a task leaves for the window's thread to do.
pub enum Finished {
    Opened(Box<Document>, Vec<String>),
    Saved(PathBuf, Option<Leaving>),
    Said(String),
    Then(Option<Action>),
}

/// Builds a document, with the warnings about its input.
pub fn load(
    start: Start,
    backend: &Backend,
    path: Option<PathBuf>,
    watch: Watch<'_>,
) -> Result<(Document, Vec<String>)> {
    let soup: Option<Soup> = start.soup();
    let (universe, warnings): (Universe, Vec<String>) = start.build(backend, watch)?;
    let mut document: Document = Document::new(universe, soup)?;
    document.path = path.filter(|path: &PathBuf| path.is_file());
    Ok((document, warnings))
}

impl Workbench {
    pub fn backend(&self) -> Backend {
        Backend::Gpu(self.engine.clone())
    }

    pub fn title(&self) -> String {
        let file: Option<String> =
            self.document.path.as_deref().and_then(Path::file_name).map(|name| name.display().to_string());
        crate::words::excerpt(
            &file.or_else(|| self.document.universe.notes.name.clone()).unwrap_or_else(|| "Untitled".to_owned()),
        )
    }

    pub(super) fn leave(&mut self, leaving: Leaving) {
        let Leaving::Open(source) = leaving else { return self.requests.push(Request::Quit) };
        let (backend, max_memory): (Backend, u64) = (self.backend(), self.document.universe.max_memory());
        self.task = Some(Task::spawn("Opening", move |watch: Watch<'_>| {
            let path: Option<PathBuf> = if let Source::Named(path) = &source { Some(path.clone()) } else { None };
            let (document, warnings): (Document, Vec<String>) = load(source.start(max_memory)?, &backend, path, watch)?;
            Ok(Finished::Opened(Box::new(document), warnings))
        }));
    }

    /// Takes in the news of a document that has just been opened.
    pub fn welcome(&mut self, warnings: &[String]) {
        if let Some(path) = &self.document.path {
            self.settings.remember(path);
        }
        if !warnings.is_empty() {
            self.say(warnings.join("; "));
        }
    }

    /// The document's own file, if its format can hold the rule and the grid.
    pub(super) fn path_to_save_to(&self) -> Option<PathBuf> {
        let holds = |(format, _): (Format, bool)| -> bool { format.loss(&self.document.universe.header()).is_none() };
        self.document.path.clone().filter(|path: &PathBuf| Format::of_path(path).is_ok_and(holds))
    }

    pub(super) fn save(&mut self, mut path: PathBuf, then: Option<Leaving>) -> Result<()> {
        if path.extension().is_none() {
            path.set_extension("rle");
        }
        let file: PatternFile = PatternFile::create(&path)?;
        let label: String = format!("Saving {}", path.display());
        self.task = Some(Task::save(label, &mut self.document.universe, file, Finished::Saved(path, then))?);
        Ok(())
    }

    pub(super) fn choose_file_to_open(&mut self) {
        let chosen = self.file_dialog().pick_file();
        self.await_dialog(chosen, |path: PathBuf| Action::Leave(Leaving::Open(Source::Named(path))), Dialog::OpenPath);
    }

    pub(super) fn choose_file_to_save(&mut self, then: Option<Leaving>) {
        let dialog: rfd::AsyncFileDialog = self.file_dialog().set_file_name(self.suggested_name());
        let fallback: Dialog = Dialog::SavePath(then.clone());
        self.await_dialog(dialog.save_file(), |path: PathBuf| Action::SaveTo(path, then), fallback);
    }

    /// Huge boards are far quicker and smaller as PBM.
    pub fn suggested_name(&self) -> String {
        let stem: Option<String> =
            self.document.path.as_deref().and_then(Path::file_prefix).map(|stem| stem.display().to_string());
        format!(
            "{}.{}",
            stem.as_deref().unwrap_or("pattern"),
            if self.pictures.census.population > 1 << 24 { "pbm" } else { "rle" }
        )
    }

    fn file_dialog(&self) -> rfd::AsyncFileDialog {
        let folder: Option<&Path> = self.settings.recent.first().and_then(|path: &PathBuf| path.parent());
        folder.into_iter().fold(rfd::AsyncFileDialog::new(), rfd::AsyncFileDialog::set_directory)
    }

    fn await_dialog(
        &mut self,
        chosen: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
        action: impl FnOnce(PathBuf) -> Action + Send + 'static,
        fallback: Dialog,
    ) {
        let started: Instant = Instant::now();
        self.task = Some(Task::spawn("Waiting for the file dialog", move |_| {
            Ok(Finished::Then(match pollster::block_on(chosen) {
                Some(file) => Some(action(file.path().to_owned())),
                None => (started.elapsed() < QUICKEST_ANSWER).then_some(Action::Show(fallback)),
            }))
        }));
    }

    /// Films a copy of the board, through the window's view stretched to the frame.
    pub(super) fn export(&mut self, export: &Export) -> Result<()> {
        let target: Target = Target::create(Path::new(&export.path))?;
        let mut view: Camera = self.navigation.camera;
        view.set_scale(view.scale() * f64::from(export.frame[1]) / f64::from(view.size[1]));
        view.size = export.frame;
        let mut whole: Camera = view;
        whole.fit(self.extent());
        let scene: Scene = Scene {
            camera: if export.zoom_in { whole } else { view },
            colours: self.settings.colours,
            theme: self.settings.theme(),
        };
        let &Export { follow, generations, every, zoom_in, .. } = export;
        let film: Film = Film { scene, end: zoom_in.then_some(view), follow: follow && !zoom_in, generations, every };
        let mut copy: Universe = self.document.universe.fork()?;
        let done: String = format!("exported {}", export.path);
        self.task = Some(Task::spawn("Exporting", move |watch| {
            export::export(&mut copy, &film, target, watch).map(|()| Finished::Said(done))
        }));
        Ok(())
    }

    /// Helps the task along, and acts on its outcome. Says whether it has ended.
    pub(super) fn serve_task(&mut self, deadline: Instant) -> Result<bool> {
        let Some(task) = self.task.take_if(|task| task.serve(&mut self.document.universe, deadline)) else {
            return Ok(false);
        };
        match task.finish()? {
            Finished::Opened(mut document, warnings) => {
                document.apply(Command::SetSpeed(self.document.speed()))?;
                if document.universe.area().size().cells() < 1 << 24 && document.census()?.population == 0 {
                    self.tool = Tool::Draw;
                }
                (self.document, self.floating, self.message, self.screensaver) = (*document, None, None, None);
                self.navigation.steer();
                self.navigation.wants_fit = true;
                self.pictures.clear();
                self.welcome(&warnings);
            }
            Finished::Saved(path, then) => {
                let loss: Option<String> = Format::of_path(&path)?.0.loss(&self.document.universe.header());
                self.say(loss.unwrap_or_else(|| format!("saved {}", path.display())));
                self.settings.remember(&path);
                self.document.mark_saved(path);
                then.into_iter().for_each(|leaving: Leaving| self.leave(leaving));
            }
            Finished::Said(text) => self.say(text),
            Finished::Then(action) => action.into_iter().for_each(|action: Action| self.act(action)),
        }
        Ok(true)
    }
}

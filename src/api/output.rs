//! A board as a pattern file or a picture.

use std::io::Write;
use std::path::Path;

use super::board::{Board, require_on_plane};
use crate::error::{Error, Result};
use crate::export::{Film, Kind, NoOverlay, Target, Track, export, frame_run, png_of};
use crate::files::PatternFile;
use crate::formats::{self, Format, Snapshot};
use crate::life::Rect;
use crate::platform::{Block, Watch};
use crate::simulation::{Reader, Universe, save_with};
use crate::view::{Camera, ColourMode, Scene, THEMES, Theme, WorldRenderer, sketch};
use crate::words::excerpt;

/// Where a pattern is written.
pub enum Output<'a> {
    File(PatternFile),
    Stream(Format, &'a mut dyn Write),
}

impl Output<'_> {
    pub fn format(&self) -> Format {
        match self {
            Self::File(file) => file.format,
            Self::Stream(format, _) => *format,
        }
    }
}

/// What a picture of a board shows.
#[derive(Clone, Debug)]
#[must_use]
pub struct View {
    size: [u32; 2],
    area: Option<Rect>,
    theme: String,
}

impl View {
    /// A picture of this many pixels, which shows all of a bounded board or else all of the pattern.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: [width, height], area: None, theme: THEMES[0].name.to_owned() }
    }

    /// Shows these cells, as large as they fit.
    pub fn area(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Takes the colours of a theme: midnight, ember, moss, light, high-contrast or colour-blind.
    pub fn theme(self, name: impl Into<String>) -> Self {
        Self { theme: name.into(), ..self }
    }

    /// Plans a film of a run, with a frame after each `every` of the generations. A picture is a film of none.
    async fn film_of(&self, universe: &Reader, generations: u64, every: u64, watch: Watch<'_>) -> Result<Film> {
        let unknown = || Error::Usage(format!("there is no theme named \"{}\"", excerpt(&self.theme)));
        let theme = Theme::named(&self.theme).ok_or_else(unknown)?;
        let scene = Scene::new(Camera::new(self.size, universe.rule().is_hexagonal()), ColourMode::Plain, theme);
        let mut film = Film { scene, end: None, follow: false, generations, every, fps: None };
        match self.area {
            Some(area) => {
                require_on_plane(area)?;
                if area.size().cells() == 0 {
                    return Err(Error::Input("the area to draw has no cells".to_owned()));
                }
                film.scene.camera.fit(area);
            }
            None => film.scene.camera = frame_run(universe, &film, &Track::Fixed, watch).await?,
        }
        Ok(film)
    }
}

impl Board {
    /// Saves the board in the format that the extension names: `.rle`, `.mc`, `.cells`, `.lif`, `.json` or `.pbm`, each
    /// also with `.gz`. The file appears whole or not at all. Only `.rle` and `.mc` hold every board, and
    /// [`Self::take_warnings`] says what another format has left out.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.write_to(Output::File(PatternFile::create(path.as_ref())?))
    }

    /// The board as the text of an `.rle` file, with its rule, position and generation.
    pub fn to_rle(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        self.write_to(Output::Stream(Format::Rle, &mut bytes))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub(crate) fn write_to(&mut self, output: Output<'_>) -> Result<()> {
        let format = output.format();
        self.universe.admit(format).block()?;
        let (header, summary) = (self.universe.header(), self.universe.summary().block()?);
        let golly_warning = format.golly_warning(&header, summary).filter(|_| matches!(output, Output::File(_)));
        self.warnings.extend(format.loss(&header, summary).or(golly_warning));
        let write = async |snapshot: Snapshot<'_>| match output {
            Output::File(file) => file.save(snapshot).await,
            Output::Stream(format, stream) => formats::write(format, snapshot, stream).await,
        };
        self.job("Saving", async |universe, watch| save_with(universe, write, watch).await)
    }

    /// Draws the board as the window does, and gives rows of pixels from the top, each as red, green, blue and 255.
    ///
    /// ```
    /// use lifeshift::{Board, Options, View};
    ///
    /// let pixels = Board::open("pulsar", &Options::new())?.picture(&View::new(320, 200))?;
    /// assert_eq!(pixels.len(), 320 * 200 * 4);
    /// # Ok::<(), lifeshift::Error>(())
    /// ```
    ///
    /// With no adapter the picture is drawn on the CPU, and is plainer.
    pub fn picture(&mut self, view: &View) -> Result<Vec<u8>> {
        let mut renderer = match self.options.open_gpu(None, Some(0)) {
            Err(Error::NoAdapter) => None,
            context => Some(WorldRenderer::new(&context?)?),
        };
        if let Some(renderer) = &mut renderer {
            renderer.painter.resize(view.size)?;
        }
        self.job("Rendering", async |universe, watch| {
            let scene = view.film_of(universe, 0, 1, watch).await?.scene;
            let Some(renderer) = &mut renderer else { return sketch(universe, &scene).await };
            renderer.paint(universe, &scene).await?;
            renderer.painter.pixels().await
        })
    }

    /// A [`Self::picture`] as the bytes of a PNG file.
    pub fn to_png(&mut self, view: &View) -> Result<Vec<u8>> {
        Ok(png_of(&self.picture(view)?, view.size)?)
    }

    /// Films the next `generations` as a `.gif`, or as an `.mp4` if ffmpeg is installed, with a frame after each
    /// `every` of them. A copy is run, so the board stays as it is.
    ///
    /// # Errors
    ///
    /// [`Error::NoAdapter`] if there is no adapter.
    pub fn save_film(&mut self, path: impl AsRef<Path>, view: &View, generations: u64, every: u64) -> Result<()> {
        let path = path.as_ref();
        let Ok(kind @ (Kind::Gif | Kind::Mp4)) = Kind::of(path) else {
            return Err(Error::Input("a film's name must end in .gif or .mp4".to_owned()).in_file(path.display()));
        };
        let context = self.options.open_gpu(None, Some(0))?;
        let target = Target::create(path)?;
        let view = View { size: kind.fitting(view.size), ..view.clone() };
        self.job("Rendering", async |universe, watch| {
            let film = view.film_of(universe, generations, every, watch.at(0.0)).await?;
            let mut copy = Universe::copy_of(universe).await?;
            export(&context, &mut copy, &film, &Track::Fixed, target, &mut NoOverlay, watch).await.map(drop)
        })
    }

    /// Saves a [`Self::picture`] as a `.png`.
    pub fn save_picture(&mut self, path: impl AsRef<Path>, view: &View) -> Result<()> {
        let path = path.as_ref();
        if !matches!(Kind::of(path), Ok(Kind::Png)) {
            return Err(Error::Input("a picture's name must end in .png".to_owned()).in_file(path.display()));
        }
        Target::create(path)?.save_picture(&self.picture(view)?, view.size)
    }
}

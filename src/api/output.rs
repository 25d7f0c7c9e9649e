//! A board as a pattern file or a picture.

use std::io::Write;
use std::path::Path;

use super::board::{Board, require_on_plane};
use crate::error::{Error, Result};
use crate::export::{Film, Kind, Target, Track, frame_run};
use crate::files::PatternFile;
use crate::formats::{self, Format, Snapshot};
use crate::life::Rect;
use crate::platform::Block;
use crate::simulation::save_with;
use crate::view::{Camera, ColourMode, Scene, THEMES, Theme, WorldRenderer};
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
    /// # Errors
    ///
    /// [`Error::NoAdapter`] if there is no adapter, since drawing needs one on every engine.
    pub fn picture(&mut self, view: &View) -> Result<Vec<u8>> {
        let unknown = || Error::Usage(format!("there is no theme named \"{}\"", excerpt(&view.theme)));
        let theme = Theme::named(&view.theme).ok_or_else(unknown)?;
        if let Some(area) = view.area {
            require_on_plane(area)?;
            if area.size().cells() == 0 {
                return Err(Error::Input("the area to draw has no cells".to_owned()));
            }
        }
        let mut renderer = WorldRenderer::new(&self.options.open_gpu(None, Some(0))?)?;
        renderer.painter.resize(view.size)?;
        self.job("Rendering", async |universe, watch| {
            let camera = Camera::new(view.size, universe.rule().is_hexagonal());
            let mut scene = Scene::new(camera, ColourMode::Plain, theme);
            let still = Film { scene, end: None, follow: false, generations: 0, every: 1, fps: None };
            match view.area {
                Some(area) => scene.camera.fit(area),
                None => scene.camera = frame_run(universe, &still, &Track::Fixed, watch).await?,
            }
            renderer.paint(universe, &scene).await?;
            renderer.painter.pixels().await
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

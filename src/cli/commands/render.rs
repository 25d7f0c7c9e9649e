//! `lifeshift render`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::cli::board::{self, BoardArguments};
use crate::cli::engine::EngineChoice;
use crate::cli::{terminal, values};
use crate::engines::gpu::GpuContext;
use crate::error::{Error, Result};
use crate::export::{self, Film, Kind, Quality, Target};
use crate::files::are_one_file;
use crate::life::{MAX_COORDINATE, Rect, Size};
use crate::platform::Block;
use crate::simulation::Universe;
use crate::tour::{Anchor, FilmOverlay, Lettering, Shot, Tour, TourFilm, export_tour};
use crate::view::{Camera, ColourMode, Scene, THEMES, Theme};

/// A multiple of most ships' periods, so that their films loop.
const DEFAULT_FRAMES: u64 = 120;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .png of the last generation, a looping .gif, or an .mp4, which needs ffmpeg
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Write a film as numbered PNGs, in the new or empty folder that --output names
    #[arg(long)]
    numbered: bool,
    /// How far to run [default: 0 for a PNG, else 120 times --every]
    #[arg(long, short, value_name = "N", value_parser = values::count)]
    generations: Option<u64>,
    /// Play the pattern's [[ ]] script, to its end unless --generations is given
    #[arg(long, conflicts_with_all = ["every", "view", "end_view", "follow"])]
    tour: bool,
    /// Print the last frame's generation, centre and zoom as one JSON object
    #[arg(long)]
    json: bool,
    /// Generations between frames
    #[arg(long, value_name = "N", value_parser = values::interval, default_value_t = 1)]
    every: u64,
    /// Frames a second [default: about 17 for a GIF, 30 for an MP4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: Option<u32>,
    /// From 1 to 100. A lower quality makes a smaller GIF or MP4
    #[arg(long, value_name = "N", value_parser = quality, default_value = "80")]
    quality: Quality,
    /// Write the generation on each frame
    #[arg(long)]
    caption: bool,
    /// The size in pixels [default: 1280x720, or 640x360 for a GIF]
    #[arg(long, value_name = "WxH")]
    frame: Option<Size>,
    /// The cells to show, from the top-left one [default: the board, or all that the pattern covers]
    #[arg(long, value_name = "X,Y,W,H", value_parser = view, allow_hyphen_values = true)]
    view: Option<Rect>,
    /// Zoom smoothly to these cells by the last frame
    #[arg(long, value_name = "X,Y,W,H", value_parser = view, allow_hyphen_values = true)]
    end_view: Option<Rect>,
    /// Move the camera with the pattern
    #[arg(long)]
    follow: bool,
    /// How cells are coloured [default: auto for a tour, else plain]
    #[arg(long, alias = "color", value_name = "MODE", value_parser = colours())]
    colour: Option<ColourMode>,
    /// Leave out the glow around the exposure's hottest parts
    #[arg(long)]
    no_glow: bool,
    /// Leave out the lines between cells
    #[arg(long)]
    no_grid: bool,
    /// Leave out a tour's captions, labels, arrows, polygons and scale bar
    #[arg(long)]
    no_words: bool,
    #[arg(long, value_name = "NAME", value_parser = theme(), default_value = THEMES[0].name)]
    theme: &'static Theme,

    #[command(flatten)]
    board: BoardArguments,
}

/// The field names are a promise to the programs that read them.
#[derive(serde::Serialize)]
struct Report {
    generation: u64,
    centre: [f64; 2],
    /// The zoom is in the frame's own pixels a cell, whatever the script calls it.
    zoom: f64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let kind = if arguments.numbered { Kind::Numbered } else { Kind::of(&arguments.output)? };
    let usual = if kind == Kind::Gif { Size::new(640, 360) } else { Size::new(1280, 720) };
    let frame = arguments.frame.unwrap_or(usual);
    let size = kind.fitting([frame.width as u32, frame.height as u32]);
    kind.admit(size)?;
    if kind == Kind::Gif && arguments.fps > Some(50) {
        let cause = "browsers show a GIF at up to 50 frames a second; lower --fps, or make an .mp4";
        return Err(Error::Usage(cause.to_owned()));
    }
    let usual_length = if kind == Kind::Png { 0 } else { DEFAULT_FRAMES.saturating_mul(arguments.every) };
    let generations = arguments.generations.unwrap_or(usual_length);
    if kind != Kind::Png && arguments.end_view.is_some() && generations < arguments.every {
        return Err(Error::Usage("a zoom needs more than one frame: raise --generations".to_owned()));
    }
    let input = arguments
        .board
        .input
        .as_deref()
        .map(|input| Path::new(if input == "-" { "/dev/stdin".as_ref() } else { input }));
    if input.is_some_and(|input| input.is_file() && are_one_file(input, &arguments.output)) {
        return Err(Error::Usage("--output would replace the input; give it another name".to_owned()));
    }
    let mut options = arguments.board.options(false);
    let start = arguments.board.start(&options)?;
    terminal::catch_interrupts();
    let create = if arguments.numbered { Target::numbered } else { Target::create };
    let target = create(&arguments.output)?.with_quality(arguments.quality);
    let context = arguments.board.gpu.context()?;
    let shared = context.clone();
    options.gpu = Some(Arc::new(move |_, _| Ok(shared.clone())));
    // An adapter is needed to draw, so naming one does not pin the cells to it.
    options.engine = arguments.board.engine.and_then(EngineChoice::pinned);
    let written = start.written();
    let mut universe = board::build(start, &options, Some(generations))?.universe;
    let blank = Camera::new(size, universe.rule().is_hexagonal());
    let colours = arguments.colour.unwrap_or(if arguments.tour { ColourMode::Auto } else { ColourMode::Plain });
    let theme = if arguments.no_grid { export::without_grid(arguments.theme) } else { arguments.theme };
    let scene = Scene {
        has_glow: !arguments.no_glow,
        density: export::frame_density(size),
        ..Scene::new(blank, colours, theme)
    };
    let camera = if arguments.tour {
        let anchor = Tour::set_up(&mut universe, written).block()?;
        let film = tour_film(arguments, &universe, anchor, scene)?;
        terminal::with_progress("Rendering", async |watch| {
            export_tour(&context, &mut universe, &film, target, watch).await
        })?
    } else {
        film_run(arguments, &context, &mut universe, scene, generations, target)?
    };
    if arguments.json {
        let centre = Shot::of(&camera).centre;
        terminal::print_json(&Report { generation: universe.generation(), centre, zoom: camera.scale() })?;
    }
    Ok(())
}

fn tour_film(arguments: &Arguments, universe: &Universe, anchor: Anchor, scene: Scene) -> Result<TourFilm> {
    let tour = Tour::of(universe, anchor)
        .ok_or_else(|| Error::Input("the pattern's comments have no [[ ]] script, so it has no tour".to_owned()))?;
    for (kind, remark) in [("warning", tour.script.remarks.warning()), ("note", tour.script.remarks.note())] {
        if let Some(remark) = remark {
            terminal::tell(kind, &remark);
        }
    }
    let &Arguments { generations, fps, caption, no_words, .. } = arguments;
    Ok(TourFilm { tour: Arc::new(tour), scene, generations, fps, has_words: !no_words, has_generation: caption })
}

/// Films a run that has no tour, and gives the last camera.
fn film_run(
    arguments: &Arguments,
    context: &GpuContext,
    universe: &mut Universe,
    scene: Scene,
    generations: u64,
    target: Target,
) -> Result<Camera> {
    let kind = target.kind();
    let blank = scene.camera;
    let showing = |area: Rect| -> Camera {
        let mut camera = blank;
        camera.fit(area);
        camera
    };
    let mut film = Film {
        scene: Scene { camera: arguments.view.map_or(blank, showing), ..scene },
        end: arguments.end_view.map(showing),
        follow: arguments.follow,
        generations,
        every: arguments.every,
        fps: arguments.fps,
    };
    let needs_framing = arguments.view.is_none();
    if needs_framing && kind == Kind::Png && film.end.is_none() {
        // A picture is framed on the generations that show in it, and not on the way there.
        film.generations = generations.min(export::trail_length(scene.colours.under(universe.rule())));
        let first_shown = universe.generation_after(generations)? - film.generations;
        // No part of the exposure is made sharper than the rest, since the view is not yet known.
        export::expose(universe, context, &Scene { camera: showing(Rect::PLANE), ..scene }, kind);
        terminal::with_progress("Running", async |watch| universe.run_to(first_shown, watch).await)?;
    }
    let track = terminal::with_progress("Following", async |watch| film.track(universe, kind, watch).await)?;
    if needs_framing {
        film.scene.camera =
            terminal::with_progress("Framing", async |watch| export::frame_run(universe, &film, &track, watch).await)?;
    }
    let mut overlay =
        FilmOverlay::new(&context.gpu, Lettering { has_generation: arguments.caption, ..Lettering::default() });
    terminal::with_progress("Rendering", async |watch| {
        export::export(context, universe, &film, &track, target, &mut overlay, watch).await
    })
}

fn view(text: &str) -> std::result::Result<Rect, String> {
    let number = |part: &str| -> Option<i64> {
        part.trim().parse().ok().filter(|number| (-MAX_COORDINATE..=MAX_COORDINATE).contains(number))
    };
    match text.split(',').map(number).collect::<Option<Vec<i64>>>().as_deref() {
        Some(&[x, y, width, height]) if width > 0 && height > 0 => Ok(Rect::new(x, y, width, height)),
        _ => Err("expected the top-left cell and a size of at least 1, as in -50,-30,100,60".to_owned()),
    }
}

fn quality(text: &str) -> std::result::Result<Quality, &'static str> {
    let number = text.parse().ok().filter(|number| Quality::RANGE.contains(number));
    number.map(Quality).ok_or("expected a whole number from 1 to 100")
}

fn theme() -> impl TypedValueParser<Value = &'static Theme> {
    PossibleValuesParser::new(THEMES.iter().map(|theme| theme.name))
        .try_map(|name| Theme::named(&name).ok_or("there is no such theme"))
}

fn colours() -> impl TypedValueParser<Value = ColourMode> {
    let values = ColourMode::ALL.map(ColourMode::name_and_help).map(|(name, help)| PossibleValue::new(name).help(help));
    let named = |name: String| ColourMode::ALL.into_iter().find(|mode| mode.name_and_help().0 == name);
    PossibleValuesParser::new(values).try_map(move |name| named(name).ok_or("there is no such mode"))
}

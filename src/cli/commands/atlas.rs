//! `lifeshift atlas`.

use std::path::PathBuf;

use crate::atlas::{
    Family, LAG, LARGEST_SIDE, Layout, MOST_TORI, TRIAL_GENERATIONS, Trial, Wall, WallPainter, WallRule, WallSample,
    WallStart,
};
use crate::cli::engine::GpuArguments;
use crate::cli::{terminal, values};
use crate::device::Gpu;
use crate::error::{Error, Result};
use crate::export::{Kind, Target};
use crate::life::{Rule, Soup};
use crate::overlay::{EguiOverlay, LABEL_HEIGHT, draw_label};
use crate::platform::Block;
use crate::view::THEMES;
use crate::words::grouped;

/// A tile that is narrower than this has no room for a label.
const LABELLED_FROM: u32 = 96;

#[derive(clap::Args)]
pub struct Arguments {
    /// Take the rules nearest to this Life-like, isotropic or Generations rule [default: Life]
    #[arg(long, value_name = "RULE", value_parser = wall_rule, group = "family")]
    around: Option<WallRule>,
    /// Take the well-known rules
    #[arg(long, group = "family")]
    named: bool,
    /// Take random rules, chosen by the seed
    #[arg(long, group = "family")]
    random: bool,
    /// How many rules
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = values::up_to::<{ MOST_TORI as u32 }>)]
    count: u32,
    /// The side of each torus
    #[arg(long, value_name = "N", default_value_t = 128, value_parser = values::up_to::<LARGEST_SIDE>)]
    size: u32,
    /// The soup's density, as 0.35 or 35% [default: 35%]
    #[arg(long, value_name = "DENSITY", value_parser = values::density)]
    soup: Option<f64>,
    /// Which soup
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How far to run
    #[arg(long, short, value_name = "N", value_parser = values::count)]
    generations: u64,
    /// Draw the wall to this PNG file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gpu: GpuArguments,
}

/// The field names are a promise to the programs that read them.
#[derive(serde::Serialize)]
struct Board {
    rule: String,
    name: Option<&'static str>,
    population: u64,
    behaviour: &'static str,
}

fn wall_rule(text: &str) -> Result<WallRule> {
    crate::formats::Rulebook::default().find(text).and_then(|rule| WallRule::try_from(&rule))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.output.as_deref().is_some_and(|path| !matches!(Kind::of(path), Ok(Kind::Png))) {
        return Err(Error::Usage("the atlas is drawn as a PNG; end --output in .png".to_owned()));
    }
    terminal::catch_interrupts();
    let target = arguments.output.as_deref().map(Target::create).transpose()?;
    let family = match arguments {
        Arguments { named: true, .. } => Family::Named,
        Arguments { random: true, .. } => Family::Random,
        Arguments { around, .. } => Family::Around(around.unwrap_or(WallRule::life())),
    };
    let gpu = arguments.gpu.new_context()?.gpu;
    let soup = Soup::new(arguments.soup.unwrap_or(Soup::DEFAULT_DENSITY), arguments.seed);
    let mut wall =
        Wall::new(&gpu, family.rules(arguments.count as usize, arguments.seed), arguments.size, WallStart::Soup(soup))?;
    let mut painter = WallPainter::new(&gpu);
    let layout = layout(wall.rules.len() as u32, arguments.size);
    // A picture that is too large is refused before the run.
    if target.is_some() {
        painter.picture.resize(layout.size())?;
    }

    let now = advance(&mut wall, arguments.generations)?;
    if let Some(target) = target {
        draw(&gpu, &wall, &mut painter, layout, target)?;
    }
    let later = advance(&mut wall, arguments.generations + LAG)?;
    let mut trial = Trial::beside(&wall, arguments.seed)?;
    terminal::with_progress("Judging", async |watch| {
        while !trial.advance_toward(TRIAL_GENERATIONS)? {
            watch.report(trial.generation() as f64 / TRIAL_GENERATIONS as f64).await?;
        }
        Ok(())
    })?;
    let rules = wall.rules.iter().map(|rule| rule.rule());
    let board = |(torus, rule): (usize, Rule)| Board {
        rule: rule.to_string(),
        name: rule.name(),
        population: now.population(torus),
        behaviour: now.behaviour(torus, &later, trial.explodes(torus)).name(),
    };
    let boards: Vec<Board> = rules.enumerate().map(board).collect();
    if arguments.json {
        let Arguments { generations, size, .. } = arguments;
        return terminal::print_json(&serde_json::json!({ "generation": generations, "size": size, "boards": boards }));
    }
    let line = |Board { rule, name, population, behaviour }: &Board| {
        let line = format!("{rule:<24} {:>10}  {behaviour:<9} {}", grouped(*population), name.unwrap_or_default());
        line.trim_end().to_owned()
    };
    let lines: Vec<String> = boards.iter().map(line).collect();
    terminal::print(&format!("{:<24} Population  Behaviour\n{}", "Rule", lines.join("\n")))
}

fn advance(wall: &mut Wall, target: u64) -> Result<WallSample> {
    terminal::with_progress("Running", async |watch| {
        while wall.generation < target {
            watch.report(wall.generation as f64 / target as f64).await?;
            wall.advance_toward(target)?;
        }
        wall.sample().await
    })
}

/// Lays the wall out with a pixel for each cell, about twice as wide as high.
fn layout(count: u32, side: u32) -> Layout {
    let label = if side >= LABELLED_FROM { LABEL_HEIGHT } else { 0 };
    Layout { count, columns: (2 * count).isqrt().min(count), tile: side, gap: 4, label }
}

fn draw(gpu: &Gpu, wall: &Wall, painter: &mut WallPainter, layout: Layout, target: Target) -> Result<()> {
    painter.paint(wall, &(0..wall.rules.len()).collect::<Vec<usize>>(), layout, &THEMES[0])?;
    if layout.label > 0 {
        EguiOverlay::new(gpu).draw(&painter.picture.view, 1.0, |ui| {
            for (place, rule) in (0..).zip(&wall.rules) {
                let [x, y] = layout.corner(place);
                let below = egui::pos2(x as f32, (y + layout.tile) as f32);
                draw_label(ui.painter(), below, layout.tile as f32, rule.rule().to_string(), &THEMES[0]);
            }
        })?;
    }
    target.save_picture(&painter.picture.pixels().block()?, layout.size())
}

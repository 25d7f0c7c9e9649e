//! `lifeshift identify`.

use crate::analysis::{DEFAULT_LIMIT, GrowerKind, Identity, ProvedGrowth};
use crate::cli::board::{self, BoardArguments};
use crate::cli::{terminal, values};
use crate::error::Result;
use crate::search::Findings;

#[derive(clap::Args)]
pub struct Arguments {
    /// Answer "unknown" if no cycle ends within this many generations
    #[arg(long, value_name = "N", value_parser = values::count, default_value_t = DEFAULT_LIMIT)]
    limit: u64,
    /// Let the markings of a History, Super or Investigator pattern stay and evolve
    #[arg(long)]
    keep_states: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardArguments,
}

/// The field names are a promise to the programs that read them.
#[derive(serde::Serialize)]
struct Report {
    kind: &'static str,
    period: Option<u64>,
    displacement: Option<[i64; 2]>,
    from_generation: Option<u64>,
    limit: u64,
    apgcode: Option<String>,
    name: Option<&'static str>,
    lifespan: Option<u64>,
    growth: Option<GrowthReport>,
    /// The least and the greatest isotropic rule in which it does the same.
    rule_range: Option<[String; 2]>,
}

#[derive(serde::Serialize)]
struct GrowthReport {
    period: u64,
    cells: i64,
    apgcode: String,
    kind: Option<GrowerKind>,
    speed: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let start = arguments.board.start(!arguments.keep_states)?;
    let engine = arguments.board.engine_for(&start, Some(0))?;
    let mut universe = board::build(start, &engine)?;
    let findings = terminal::with_progress("Identifying", |watch| Findings::of(&mut universe, arguments.limit, watch))?;
    if arguments.json {
        return terminal::print_json(&report(findings, arguments.limit));
    }
    let advice = if findings.is_unknown() { " A higher --limit looks further." } else { "" };
    terminal::print(&(findings.sentences().join("\n") + advice))
}

fn report(findings: Findings, limit: u64) -> Report {
    let lifespan = findings.lifespan();
    let growth = findings.growth().map(|ProvedGrowth { growth, grower }| GrowthReport {
        period: growth.period,
        cells: growth.cells,
        apgcode: growth.apgcode.clone(),
        kind: grower.as_ref().map(|grower| grower.kind),
        speed: grower.as_ref().and_then(|grower| grower.speed.clone()),
    });
    let Findings { identity, species, rule_range, .. } = findings;
    let bare = Report {
        kind: identity.kind(),
        period: None,
        displacement: None,
        from_generation: None,
        limit,
        name: species.as_ref().and_then(|species| species.name),
        apgcode: species.map(|species| species.apgcode),
        lifespan,
        growth,
        rule_range: rule_range.map(|range| range.ends().map(|rule| rule.to_string())),
    };
    match identity {
        Identity::Repeats(cycle) => Report {
            period: Some(cycle.period),
            displacement: Some([cycle.displacement.x, cycle.displacement.y]),
            from_generation: Some(cycle.from_generation),
            ..bare
        },
        Identity::Dies { generation } => Report { from_generation: Some(generation), ..bare },
        Identity::Unknown { .. } => bare,
    }
}

//! `lifeshift identify`.

use crate::analysis::{self, DEFAULT_LIMIT, Identity, Species};
use crate::cli::board::{self, BoardArguments};
use crate::cli::{terminal, values};
use crate::error::Result;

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
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let start = arguments.board.start(!arguments.keep_states)?;
    let engine = arguments.board.engine_for(&start, Some(0))?;
    let mut universe = board::build(start, &engine)?;
    let (identity, species) = terminal::with_progress("Identifying", |watch| {
        analysis::identify_and_name(&mut universe, arguments.limit, watch)
    })?;
    match (identity, species) {
        (_, species) if arguments.json => terminal::print_json(&report(identity, species, arguments.limit)),
        (Identity::Unknown { .. }, _) => terminal::print(&format!("{identity} A higher --limit looks further.")),
        (_, Some(species)) => terminal::print(&format!("{identity}\nIt is {species}.")),
        (_, None) => terminal::print(&identity.to_string()),
    }
}

fn report(identity: Identity, species: Option<Species>, limit: u64) -> Report {
    let name = species.as_ref().and_then(|species| species.name);
    let apgcode = species.map(|species| species.apgcode);
    let bare =
        Report { kind: identity.kind(), period: None, displacement: None, from_generation: None, limit, apgcode, name };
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

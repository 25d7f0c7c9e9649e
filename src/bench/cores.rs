//! The engines on the CPU: with each width of vector, and on two cores against one.

use std::time::Instant;

use super::{Record, Row, UPDATES};
use crate::api::{Board, Boundary, Options};
use crate::circuits::{RowCircuit, Square, WideSquare, vector_widths};
use crate::engines::EngineKind;
use crate::error::{Error, Result};
use crate::life::{Binary, Point, Rect, Soup};
use crate::platform::Threads;

const ROUNDS: usize = 3;

/// Times HashLife's step of four leaves under Life. A width that is slower than the next narrower has compiled badly.
pub fn vectors(record: Record<'_>) -> Result<()> {
    const SQUARES: u32 = 100_000;
    const GENERATIONS: usize = 16;
    let circuit = RowCircuit::new(Binary::life());
    let soup = Soup::new(0.35, 1).cells(Rect::new(0, 0, 64, 64), 1);
    let rows = *soup.live().patch_at(Point::ZERO);
    let mut narrower: Option<f64> = None;
    for (name, level) in vector_widths().into_iter().rev() {
        let mut rate: f64 = 0.0;
        for _ in 0..ROUNDS {
            let started = Instant::now();
            for _ in 0..SQUARES {
                let mut square = std::hint::black_box(WideSquare(bytemuck::cast(rows)));
                square.advance(&circuit, 0..GENERATIONS, level);
                std::hint::black_box(&square);
            }
            rate = rate.max(f64::from(SQUARES) * (64 * 64 * GENERATIONS) as f64 / started.elapsed().as_secs_f64());
        }
        let row = Row::new(format!("HashLife's leaves with {name}"), rate, UPDATES);
        record(match narrower.replace(rate) {
            Some(narrower) => row.compared(rate / narrower, "the row before", Some(0.9)),
            None => row,
        })?;
    }
    Ok(())
}

pub fn cores(side: i64, record: Record<'_>) -> Result<()> {
    if Threads::every_core().count() < 2 {
        return Ok(());
    }
    let side = (side / 2).min(4096) as u32;
    let soup = |side: u32, density: f64, options: Options| {
        Board::soup(density, 1, &options.engine(EngineKind::Cpu).size(side, side))
    };
    let life = |options: Options| soup(side, 0.35, options);
    record(on_two_cores(format!("CPU engine, {side}² soup"), life, 1000, 1.7)?)?;
    let bosco = |options: Options| soup(side / 2, 0.5, options.rule("bosco").boundary(Boundary::Torus));
    record(on_two_cores(format!("CPU engine, Bosco's rule, {}²", side / 2), bosco, 60, 1.7)?)?;
    let text = soup_text(side / 2)?;
    let open = |options: Options| Board::parse(&text, &options.engine(EngineKind::HashLife).open_plane());
    record(on_two_cores(format!("HashLife, {}² soup", side / 2), open, 1 << 14, 1.4)?)
}

/// The RLE of a square soup, which can be put on the open plane.
pub fn soup_text(side: u32) -> Result<String> {
    Board::soup(0.35, 1, &Options::new().engine(EngineKind::Cpu).size(side, side))?.to_rle()
}

fn on_two_cores(name: String, make: impl Fn(Options) -> Result<Board>, generations: u64, target: f64) -> Result<Row> {
    let mut best = [f64::INFINITY; 2];
    let mut populations = [0; 2];
    for round in 0..2 * ROUNDS {
        let mut board = make(Options::new().threads(1 + round % 2))?;
        let started = Instant::now();
        board.advance(generations)?;
        best[round % 2] = best[round % 2].min(started.elapsed().as_secs_f64());
        populations[round % 2] = board.population()?;
    }
    if populations[0] != populations[1] {
        return Err(Error::Mismatch(format!("{name}: one thread and two reached different populations")));
    }
    Ok(Row::new(format!("{name}, two cores"), best[1], "seconds").compared(
        best[0] / best[1],
        "as fast as on one",
        Some(target),
    ))
}

//! Takes a pattern through a billion generations on HashLife: `cargo run --example deep_time -- breeder`.

use lifeshift::{Board, Engine, Error, Options};

fn main() -> Result<(), Error> {
    let name = std::env::args_os().nth(1).unwrap_or("gosper-gun".into());
    let mut board = Board::open(name, &Options::new().engine(Engine::HashLife))?;
    let start = board.generation();
    for power in 0..=9 {
        board.advance(start + 10_u64.pow(power) - board.generation())?;
        println!("generation {:>10}: {} cells", board.generation(), board.population()?);
    }
    Ok(())
}

//! Writes rows of cells of each length, and says what each becomes: `cargo run --example rows`.

use lifeshift::{Board, Error, Options};

fn main() -> Result<(), Error> {
    for length in 1..=12 {
        let mut board = Board::empty(&Options::new())?;
        board.write(0, 0, &[vec![1; length]])?;
        let found = board.identify(1000)?;
        println!("{length:>2}: {}", found.description.lines().next().unwrap_or_default());
    }
    Ok(())
}

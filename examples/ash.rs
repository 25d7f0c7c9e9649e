//! Burns a soup out, counts what it leaves, and saves the board and a picture: `cargo run --example ash`.

use lifeshift::{Board, Boundary, Error, Options, View};

fn main() -> Result<(), Error> {
    let options = Options::new().size(512, 288).boundary(Boundary::Torus).threads(0);
    let mut board = Board::soup(0.35, 1, &options)?;
    if board.settle(100_000)? {
        println!("The soup had settled by generation {}.", board.generation());
    }
    for object in board.census()?.objects {
        println!("{:>6}  {}", object.count, object.name.unwrap_or(&object.apgcode));
    }
    board.save("ash.rle")?;
    board.save_picture("ash.png", &View::new(1536, 864))
}

//! Searches soups on every core, and lists the rarest objects: `cargo run --release --example rare_objects`.

use lifeshift::{Error, Options, search};

fn main() -> Result<(), Error> {
    let report = search("example", "C1", 10_000, &Options::new().threads(0))?;
    for object in report.objects.iter().rev().take(10) {
        println!(
            "{:>3} × {:<28} in {}",
            object.count,
            object.name.as_ref().unwrap_or(&object.apgcode),
            object.soups[0]
        );
    }
    Ok(())
}

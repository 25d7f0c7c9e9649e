//! From a board to bytes.

use std::io::{BufWriter, Write};

use super::pattern::{Format, Snapshot};
use super::patterns::{json, lif, macrocell, pbm, plaintext, rle};
use crate::error::Result;

/// Writes a board to `out`, which needs no buffer of its own.
pub fn write(format: Format, snapshot: Snapshot, out: &mut dyn Write) -> Result<()> {
    format.admit(snapshot.header, snapshot.summary)?;
    let mut out: BufWriter<&mut dyn Write> = BufWriter::with_capacity(1 << 16, out);
    match format {
        Format::Rle => rle::write(snapshot, &mut out),
        Format::Plaintext => plaintext::write(snapshot, &mut out),
        Format::Life106 => lif::write(snapshot, &mut out),
        Format::Json => json::write(snapshot, &mut out),
        Format::Pbm => pbm::write(snapshot, &mut out),
        Format::Macrocell => macrocell::write(snapshot, &mut out),
    }?;
    Ok(out.flush()?)
}

//! From a board to bytes.

use std::io::{BufWriter, Write};

use super::pattern::{Format, Snapshot};
use super::patterns::{json, lif, macrocell, pbm, plaintext, rle};
use crate::error::Result;

/// Writes a board to `out`, which needs no buffer of its own.
pub async fn write(format: Format, snapshot: Snapshot<'_>, out: &mut dyn Write) -> Result<()> {
    format.admit(snapshot.header, snapshot.summary)?;
    let mut out: BufWriter<&mut dyn Write> = BufWriter::with_capacity(1 << 16, out);
    match format {
        Format::Rle => rle::write(snapshot, &mut out).await,
        Format::Plaintext => plaintext::write(snapshot, &mut out).await,
        Format::Life106 => lif::write(snapshot, &mut out).await,
        Format::Json => json::write(snapshot, &mut out).await,
        Format::Pbm => pbm::write(snapshot, &mut out).await,
        Format::Macrocell => macrocell::write(snapshot, &mut out).await,
    }?;
    Ok(out.flush()?)
}

//! Reads the names and rough cells of pattern files on another thread, as the files come into view.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::app::task::Task;
use crate::error::Result;
use crate::files;
use crate::formats::{Reading, Rulebook};
use crate::life::{Cells, Point, Rect};
use crate::words::excerpt;

/// A file of more bytes than this is listed by its name alone.
const LARGEST_READ: u64 = 1 << 20;
/// A pattern wider or taller than this is drawn roughly, from where its parts lie, on a square of `ROUGH_SIDE` cells.
const LARGEST_DRAWN: i64 = 512;
const ROUGH_SIDE: i64 = 64;
const MOST_PARTS: usize = 200_000;

#[derive(Default)]
pub struct Preview {
    pub name: Option<String>,
    pub cells: Cells,
}

#[derive(Default)]
pub struct Previews {
    known: HashMap<PathBuf, Preview>,
    reading: Option<(PathBuf, Task<Preview>)>,
}

impl Previews {
    /// Gives a file's preview once it has been read. An unreadable file gets an empty preview.
    pub fn of(&mut self, path: &Path, rules: impl FnOnce() -> Rulebook) -> Option<&Preview> {
        if let Some((path, task)) = self.reading.take_if(|(_, task)| task.is_finished()) {
            self.known.insert(path, task.finish().unwrap_or_default());
        }
        if self.reading.is_none() && !self.known.contains_key(path) {
            let file = path.to_owned();
            let reading = Reading { rules: rules(), ..Reading::default() };
            self.reading =
                Some((path.to_owned(), Task::spawn("Reading a pattern", async move |_| read_preview(&file, &reading))));
        }
        self.known.get(path)
    }
}

fn read_preview(path: &Path, reading: &Reading) -> Result<Preview> {
    if !path.is_file() || path.metadata()?.len() > LARGEST_READ {
        return Ok(Preview::default());
    }
    let mut pattern = files::open(path.as_os_str(), reading)?;
    let extent = pattern.extent.unwrap_or_default();
    let span = extent.width.max(extent.height);
    let cells = if span <= LARGEST_DRAWN {
        pattern.cells.collect_within(u64::MAX)?.unwrap_or_default()
    } else {
        let shrunk =
            |at: Point| Point::new((at.x - extent.x) / (span / ROUGH_SIDE), (at.y - extent.y) / (span / ROUGH_SIDE));
        let parts = pattern.cells.outline().take(MOST_PARTS);
        parts.flat_map(|part| Rect::spanning(shrunk(part.corner()), shrunk(part.last())).points()).collect()
    };
    Ok(Preview { name: pattern.header.notes.name.map(|name| excerpt(&name)), cells })
}

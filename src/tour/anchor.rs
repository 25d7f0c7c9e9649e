//! Where and when a script counts from. Both follow from the script's file, so a save must keep them true.

use super::parser::read_script;
use super::writing::move_origin;
use crate::formats::Header;
use crate::life::{Grid, Point, Size};

/// This mark starts lifeshift's own comment, which says that the cells have had their pastes and when the tour began.
const MARK: &str = "lifeshift: the tour began at generation ";
const PASTES_MARK: &str = ", and its pastes count from ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Anchor {
    /// The cell that X and Y count from.
    pub origin: Point,
    pub paste_origin: Point,
    /// The board's generation that the script calls 0.
    pub first_generation: u64,
    /// The first generation whose cells are known. It is after the tour's start if the file was saved during the tour.
    pub earliest: u64,
}

impl Anchor {
    /// Returns the anchor of a file that spells out a box of `written` cells, and whether they have had their pastes.
    pub fn of_file(header: &Header, written: Size) -> (Self, bool) {
        let middle = Point::new(written.width / 2, written.height / 2);
        let origin = if header.grid.is_none_or(|grid| grid == Grid::OPEN) { middle } else { Point::ZERO };
        let generation = header.generation;
        let usual = Self { origin, paste_origin: origin - middle, first_generation: generation, earliest: generation };
        match header.notes.comments.iter().find_map(|line| read_mark(line)) {
            Some((began, paste_origin)) => {
                (Self { first_generation: began.min(generation), paste_origin, ..usual }, true)
            }
            None => (usual, false),
        }
    }

    /// Rewrites any script in a header, so that it means the same in a file of `written` cells.
    pub fn adapt(self, header: &mut Header, written: Size) {
        let Some(script) = read_script(&header.notes.comments, self.origin, &header.rule) else { return };
        header.notes.comments.retain(|line| read_mark(line).is_none());
        let (usual, _) = Self::of_file(header, written);
        move_origin(&mut header.notes.comments, self.origin, usual.origin);
        if !script.pastes.is_empty() || script.is_timed() && header.generation != self.first_generation {
            let Point { x, y } = self.paste_origin;
            header.notes.comments.push(format!("{MARK}{}{PASTES_MARK}{x},{y}", self.first_generation));
        }
    }
}

fn read_mark(line: &str) -> Option<(u64, Point)> {
    let (generation, place) = line.strip_prefix(MARK)?.split_once(PASTES_MARK)?;
    let (x, y) = place.split_once(',')?;
    Some((generation.parse().ok()?, Point::new(x.parse::<i32>().ok()?.into(), y.parse::<i32>().ok()?.into())))
}

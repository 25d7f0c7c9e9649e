//! What a saved or rescued file of a board holds, and what work it leaves out.

use std::path::Path;

use crate::document::{Change, Document, EditNumber, Replica};
use crate::engines::Paint;
use crate::error::{Error, Result};
use crate::files::PatternFile;
use crate::formats::{Header, Notes, Rulebook, Snapshot};
use crate::life::{BitPlane, Cells, Point, Rule, Size, Soup};
use crate::simulation::{Reader, Universe, Watch, save_with};
use crate::tour::{Anchor, Tour, paste_lines};
use crate::words::grouped;

/// Edits go into a script only if they take no more text than this, and each covers no more cells.
const MOST_PASTED_BYTES: usize = 1 << 20;
const MOST_PASTED_CELLS: u64 = 1 << 20;

/// How a tab's tour bears on its file.
#[derive(Clone, Copy, Default)]
pub struct TourPlace {
    pub anchor: Anchor,
    /// Whether the user is making the tour here, so that the board is saved from its start.
    pub is_authored: bool,
    /// The last edit that has been written into the script.
    pub last_scripted: EditNumber,
}

impl TourPlace {
    /// The board's notes, with the edits since the tour's start as pastes in its script, and the last of those edits.
    pub fn scripted_notes(&self, document: &Document) -> Result<(Notes, EditNumber)> {
        let timeline = &document.timeline;
        let board = document.universe();
        let start = timeline.moment_at(self.anchor.earliest).ok_or_else(out_of_reach)?;
        let edits = timeline.edits_after(start.edit.max(self.last_scripted));
        let offset = Tour::of(board, self.anchor).map_or(Point::ZERO, |tour| tour.script.offset);
        let mut lines = Vec::new();
        for together in edits.chunk_by(|a, b| a.1.before.generation == b.1.before.generation) {
            let generation = together[0].1.before.generation;
            let refusal =
                |what: &str| Error::Input(format!("a tour cannot hold {what} at generation {}", grouped(generation)));
            let mut effect = Effect::default();
            for (_, edit) in together {
                let Change::Cells(paints) = &edit.change else { return Err(refusal("the change of rule")) };
                for paint in paints {
                    effect.add(paint, board.rule()).ok_or_else(|| refusal("the large edit"))?;
                }
            }
            let time = generation - self.anchor.first_generation;
            lines.extend(paste_lines(
                time,
                &effect.changed,
                &effect.states,
                self.anchor.paste_origin - offset,
                board.rule(),
            )?);
            if lines.iter().map(String::len).sum::<usize>() > MOST_PASTED_BYTES {
                return Err(refusal("the large edit"));
            }
        }
        let mut notes = board.notes().clone();
        notes.comments.extend(lines);
        Ok((notes, edits.last().map_or(self.last_scripted, |&(number, _)| number)))
    }
}

fn out_of_reach() -> Error {
    Error::Input("the board's history does not reach back to the start of its tour".to_owned())
}

/// What some paints leave of the cells that they touch.
#[derive(Default)]
struct Effect {
    changed: BitPlane,
    states: Cells,
}

impl Effect {
    /// Gives `None` if the paint is too large.
    fn add(&mut self, paint: &Paint, rule: Rule) -> Option<()> {
        let (changed, states) = match paint {
            Paint::Add(cells) | Paint::Remove(cells) if cells.summary().population > MOST_PASTED_CELLS => return None,
            Paint::Add(cells) => ((**cells).clone(), (**cells).clone()),
            Paint::Remove(cells) => ((**cells).clone(), Cells::default()),
            Paint::Fill(area, soup) if area.size().cells() <= MOST_PASTED_CELLS => {
                (Soup::new(1.0, 0).cells(*area, 1), soup.cells(*area, rule.highest_in_soup()))
            }
            Paint::Fill(..) | Paint::Tree(_) => return None,
        };
        self.changed.add(&changed.live());
        self.states.remove(&changed);
        self.states.add(&states);
        Some(())
    }
}

enum Board {
    Present(Box<Reader>),
    Earlier(Box<Replica>),
}

/// A board as it is to be written, which another thread can do.
pub struct Contents {
    board: Board,
    notes: Notes,
    anchor: Anchor,
    /// The work that even the fullest format would not give back.
    omission: Option<String>,
}

/// What the user must know of a file that has been written.
pub struct Written {
    /// What the file does not give back. Without it the board counts as saved.
    pub loss: Option<String>,
    pub golly_warning: Option<String>,
}

impl Contents {
    /// A tour in the making is its first cells and its script, and any other board is as it is now.
    pub fn of(document: &Document, tour: TourPlace) -> Self {
        let present = |omission: Option<String>| Self {
            board: Board::Present(Box::new(document.share())),
            notes: document.universe().notes().clone(),
            anchor: tour.anchor,
            omission,
        };
        let generation = grouped(document.generation());
        if tour.is_authored {
            let lacks =
                |error: Error| format!("the file has generation {generation} and not the whole tour, since {error}");
            return Self::of_tour(document, tour).unwrap_or_else(|error| present(Some(lacks(error))));
        }
        let ahead = document.timeline.edits_after(document.timeline.position().moment.edit);
        present(ahead.first().map(|(_, edit)| {
            format!(
                "the file has generation {generation}, and so lacks the edits at generation {}",
                grouped(edit.before.generation)
            )
        }))
    }

    fn of_tour(document: &Document, tour: TourPlace) -> Result<Self> {
        let (notes, _) = tour.scripted_notes(document)?;
        let board = if document.timeline.moment_at(tour.anchor.earliest) == Some(document.replay.moment()) {
            Board::Present(Box::new(document.share()))
        } else {
            Board::Earlier(Box::new(document.replica_at(tour.anchor.earliest).ok_or_else(out_of_reach)?))
        };
        Ok(Self { board, notes, anchor: tour.anchor, omission: None })
    }

    /// Writes the file that `file_for` makes for the board. The document's own board is let go as soon as it has been
    /// copied, if it takes at most `most_copied` bytes. A rule's file is written too, unless `rules` have it.
    pub fn write(
        self,
        file_for: impl FnOnce(&Reader) -> Result<PatternFile>,
        rules: Option<&Rulebook>,
        most_copied: u64,
        watch: Watch<'_>,
    ) -> Result<Written> {
        let own: Universe;
        let shared: Box<Reader>;
        let board: &Reader = match self.board {
            Board::Earlier(replica) => {
                own = replica.build(watch)?;
                &own
            }
            Board::Present(board) => match (board.bytes() <= most_copied).then(|| Universe::copy_of(&board)) {
                Some(Ok(copy)) => {
                    drop(board);
                    own = copy;
                    &own
                }
                _ => {
                    shared = board;
                    &shared
                }
            },
        };
        let file = file_for(board)?;
        let format = file.format;
        board.admit(format)?;
        let summary = board.summary()?;
        let rule = if is_at_hand(board.rule(), rules) { board.rule() } else { board.rule().embedded() };
        let mut header = Header { rule, notes: self.notes, ..board.header() };
        self.anchor.adapt(&mut header, summary.bounds.map_or(Size::default(), |bounds| bounds.size()));
        save_with(
            board,
            |Snapshot { summary, cells, .. }| file.save(Snapshot { header: &header, summary, cells }),
            watch,
        )?;
        Ok(Written {
            loss: format.loss(&header, summary).or(self.omission),
            golly_warning: format.golly_warning(&header, summary),
        })
    }
}

/// Whether a rule needs no file, or else its name leads to the same rule.
fn is_at_hand(rule: Rule, rules: Option<&Rulebook>) -> bool {
    let Rule::File(file) = rule else { return true };
    matches!(rules.map(|rules| rules.find(&file.name)), Some(Ok(Rule::File(found))) if found.tree == file.tree)
}

/// The places in which the rule of a file at `path` will be looked for, given those for every file.
pub fn rules_for(path: &Path, general: Rulebook) -> Rulebook {
    let folder = std::path::absolute(path).ok().and_then(|path| path.parent().map(Path::to_owned));
    Rulebook { folders: folder.into_iter().chain(general.folders).collect(), known: None }
}

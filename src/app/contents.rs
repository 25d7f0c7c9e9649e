//! Decides what a saved or rescued file of a board holds, and says what work it leaves out.

use std::path::Path;

use super::destination::{Destination, Text};
use crate::document::{Change, Document, EditNumber, Replica};
use crate::engines::Paint;
use crate::error::{Error, Result};
use crate::formats::{Format, Header, Notes, Rulebook, Snapshot, wireworld};
use crate::life::{BitPlane, Cells, Point, Rule, Size, Soup};
use crate::platform::Watch;
use crate::simulation::{Reader, Universe, save_with};
use crate::tour::{Anchor, Tour, paste_lines};
use crate::words::grouped;

/// Edits go into a script only if their text fits in this many bytes, and none covers more than this many cells.
const MOST_PASTED_BYTES: usize = 1 << 20;
const MOST_PASTED_CELLS: u64 = 1 << 20;

/// Records where a tab's tour starts and how much of it is scripted, which decides what a save holds.
#[derive(Clone, Copy, Default)]
pub struct TourPlace {
    pub anchor: Anchor,
    /// Whether the user is making the tour here, so that the board is saved from its start.
    pub is_authored: bool,
    /// This is the last edit that has been written into the script.
    pub last_scripted: EditNumber,
}

impl TourPlace {
    /// Gives the notes with the edits since the tour's start added as pastes, and the number of the last such edit.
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
            let origin = self.anchor.paste_origin - offset;
            lines.extend(paste_lines(time, &effect.changed, &effect.states, origin, board.rule())?);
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

/// Accumulates the cells that several paints touch, and the states that they leave there.
#[derive(Default)]
struct Effect {
    changed: BitPlane,
    states: Cells,
}

impl Effect {
    /// Gives `None` if the paint is too large.
    fn add(&mut self, paint: &Paint, rule: &Rule) -> Option<()> {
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

/// Holds a board and its notes, so that another thread can write them to a file.
pub struct Contents {
    board: Board,
    notes: Notes,
    anchor: Anchor,
    /// Describes any work that even the fullest format would not give back.
    omission: Option<String>,
}

/// Holds what the user must be told about a file that has been written.
pub struct Written {
    /// Describes the work that the file does not give back. If there is none, the board counts as saved.
    pub loss: Option<String>,
    pub golly_warning: Option<String>,
}

impl Contents {
    /// A tour that is being made is saved as its first cells and its script. Any other board is saved as it is now.
    pub fn of(document: &Document, tour: TourPlace) -> Self {
        let present = |omission: Option<String>| Self {
            board: Board::Present(Box::new(document.share())),
            notes: document.universe().notes().clone(),
            anchor: tour.anchor,
            omission,
        };
        let has = format!("the file has generation {}", grouped(document.generation()));
        if tour.is_authored {
            let lacks = |error: Error| format!("{has} and not the whole tour, since {error}");
            return Self::of_tour(document, tour).unwrap_or_else(|error| present(Some(lacks(error))));
        }
        let ahead = document.timeline.edits_after(document.timeline.position().moment.edit);
        let later = ahead.first().map(|(_, edit)| grouped(edit.before.generation));
        present(later.map(|at| format!("{has}, and so lacks the edits at generation {at}")))
    }

    /// Whether a file of this gives back all of the work.
    pub fn is_whole(&self) -> bool {
        self.omission.is_none()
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

    /// Writes the board to the file that `file_for` makes. A board of at most `most_copied` bytes is copied first, so
    /// that the document can go on. The rule's own file is embedded, unless `rules` can find it.
    pub async fn write<D: Destination>(
        self,
        file_for: impl AsyncFnOnce(&Reader) -> Result<D>,
        rules: Option<&Rulebook>,
        most_copied: u64,
        watch: Watch<'_>,
    ) -> Result<Written> {
        let own: Universe;
        let shared: Box<Reader>;
        let board: &Reader = match self.board {
            Board::Earlier(replica) => {
                own = replica.build(watch).await?;
                &own
            }
            Board::Present(board) => {
                if board.bytes() <= most_copied
                    && let Ok(copy) = Universe::copy_of(&board).await
                {
                    drop(board);
                    own = copy;
                    &own
                } else {
                    shared = board;
                    &shared
                }
            }
        };
        let file = file_for(board).await?;
        let format = file.format();
        board.admit(format).await?;
        let summary = board.summary().await?;
        let rule = if is_at_hand(board.rule(), rules) { board.rule().clone() } else { board.rule().embedded() };
        let mut header = Header { rule, notes: self.notes, ..board.header() };
        self.anchor.adapt(&mut header, summary.bounds.map_or(Size::default(), |bounds| bounds.size()));
        let save = async |Snapshot { summary, cells, .. }: Snapshot<'_>| {
            file.save(Snapshot { header: &header, summary, cells }).await
        };
        save_with(board, save, watch).await?;
        let loss = format.loss(&header, summary).or(self.omission);
        Ok(Written { loss, golly_warning: format.golly_warning(&header, summary) })
    }

    /// Writes the board as text that opens on any computer, or gives `None` if that would be over `most` bytes.
    pub async fn text(self, rule: &Rule, format: Format, most: usize, watch: Watch<'_>) -> Result<Option<String>> {
        let mut bytes: Option<Vec<u8>> = None;
        let text = Text { format, most, bytes: &mut bytes };
        self.write(async |_| Ok(text), is_built_in(rule).then(Rulebook::default).as_ref(), 0, watch).await?;
        Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }
}

/// Whether every copy of lifeshift knows the rule by its name.
pub fn is_built_in(rule: &Rule) -> bool {
    let Rule::File(file) = rule else { return true };
    let known = rule.to_string().parse().unwrap_or_else(|_| Rule::File(wireworld()));
    matches!(known, Rule::File(known) if known.name == file.name && known.tree == file.tree)
}

/// Whether the rule needs no file, or `rules` find the same rule under its name.
fn is_at_hand(rule: &Rule, rules: Option<&Rulebook>) -> bool {
    let Rule::File(file) = rule else { return true };
    matches!(rules.map(|rules| rules.find(&file.name)), Some(Ok(Rule::File(found))) if found.tree == file.tree)
}

/// Lists where a pattern at `path` will look for its rule: beside itself, and then in the `general` folders.
pub fn rules_for(path: &Path, general: Rulebook) -> Rulebook {
    let folder = std::path::absolute(path).ok().and_then(|path| path.parent().map(Path::to_owned));
    Rulebook { folders: folder.into_iter().chain(general.folders).collect(), known: None }
}

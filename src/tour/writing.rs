//! Adds to the script in a pattern's comments.

use std::cmp;
use std::ops::ControlFlow;

use super::director::Shot;
use super::script::{Arrival, Script, USUAL_RATE, Waypoint};
use super::tokens::Tokens;
use crate::error::{Error, Result};
use crate::formats::{self, Format, Header, Snapshot};
use crate::life::{BitPlane, Cells, Point, Rule, Size};
use crate::platform::Block;
use crate::words::{grouped, printable};

/// The seconds that a glide takes between two views of one generation.
const GLIDE_SECONDS: f64 = 2.0;

/// Writes a line that adds a view as the next waypoint, or as the start of a script that has none. The `caption`,
/// which may be empty, is shown on the way there.
pub fn waypoint_line(
    script: Option<&Script>,
    shot: Shot,
    origin: Point,
    generation: u64,
    rate: u64,
    caption: &str,
) -> Result<String> {
    let waypoints = script.map_or(&[][..], |script| &script.waypoints);
    let generation_of = |waypoint: &Waypoint| match waypoint.arrival {
        Arrival::AtGeneration(generation) => Some(generation),
        Arrival::AfterPause(_) => None,
    };
    let last = waypoints.iter().filter_map(generation_of).max().unwrap_or(0);
    let has_start = script.is_some_and(Script::has_view);
    let [x, y] = [shot.centre[0] - origin.x as f64, shot.centre[1] - origin.y as f64].map(short);
    let view = format!("X {x} Y {y} Z {}", zoom_text(shot.zoom));

    let speed = if rate > USUAL_RATE { format!("STEP {}", rate.div_ceil(USUAL_RATE)) } else { format!("GPS {rate}") };
    let start = if has_start { String::new() } else { format!("AUTOSTART {view} {speed} ") };
    let caption = if caption.trim().is_empty() { String::new() } else { quoted(caption) + " " };
    Ok(match generation.cmp(&last) {
        cmp::Ordering::Greater => format!("[[ {start}T {generation} {view} {speed} {caption}]]"),
        cmp::Ordering::Equal if has_start => format!("[[ PAUSE {GLIDE_SECONDS} {view} {caption}]]"),
        cmp::Ordering::Equal => format!("[[ {start}{caption}]]"),
        cmp::Ordering::Less => {
            return Err(Error::Input(format!(
                "waypoints come in order, and the last is {} generations from the start; go at least that far",
                grouped(last)
            )));
        }
    })
}

pub fn label_line(cell: Point, zoom: f64, text: &str) -> String {
    format!("[[ LABEL {} {} {} {} ]]", cell.x, cell.y, zoom_text(zoom), quoted(text))
}

fn quoted(text: &str) -> String {
    // A quote would end the string, and a hash would be taken for a substitution.
    format!("\"{}\"", printable(text.trim()).replace(['"', '“', '”'], "'").replace('#', "##"))
}

/// Writes the lines that paste `states` over the `changed` cells at generation `time`, counting from `origin`.
pub fn paste_lines(time: u64, changed: &BitPlane, states: &Cells, origin: Point, rule: &Rule) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let mut add = |blend: &str, rle: String, at: Point| {
        let Point { x, y } = at - origin;
        lines.push(format!("[[ PASTET {time} PASTEMODE {blend} PASTE {rle} {x} {y} ]]"));
    };
    let mut cleared = changed.clone();
    cleared.remove(&states.live());
    if rule.states() == 2 {
        for (blend, cells) in [("DIFF", &cleared), ("OR", &*states.live())] {
            for region in cells.regions() {
                add(blend, rle_of(Cells::from_planes([cells.cropped(region.area)]), rule)?, region.area.corner());
            }
        }
        return Ok(lines);
    }
    // With more states only COPY is exact, and it replaces a whole box, so each run of cells is a paste of its own.
    let _ = cleared.try_for_each_run(|start, length| {
        add("COPY", format!("{length}.!"), start);
        ControlFlow::<()>::Continue(())
    });
    let outcome = states.live().try_for_each_run(|start, length| {
        match rle_of(states.cropped(Size::new(length, 1).at(start)), rule) {
            Ok(rle) => add("COPY", rle, start),
            Err(error) => return ControlFlow::Break(error),
        }
        ControlFlow::Continue(())
    });
    if let ControlFlow::Break(error) = outcome { Err(error) } else { Ok(lines) }
}

/// Encodes cells as RLE with no header, in one word.
fn rle_of(mut cells: Cells, rule: &Rule) -> Result<String> {
    let mut bytes = Vec::new();
    let header = &Header { rule: rule.clone(), ..Header::default() };
    formats::write(Format::Rle, Snapshot { header, summary: cells.summary(), cells: &mut cells }, &mut bytes)
        .block()?;
    let text: String = String::from_utf8_lossy(&bytes).lines().skip(2).collect();
    Ok(text.split_inclusive('!').next().unwrap_or_default().to_owned())
}

/// Moves every X and Y, so that they mean the same cells from another origin.
pub fn move_origin(comments: &mut [String], from: Point, to: Point) {
    let tokens = Tokens::of(comments).list;
    // The numbers are replaced from the end, so that the places of the earlier tokens stay right.
    for pair in tokens.windows(2).rev() {
        let shift =
            if pair[0].is_word("X") { from.x - to.x } else { i64::from(pair[0].is_word("Y")) * (from.y - to.y) };
        let (line, start) = pair[1].place;
        if let Some(number) =
            pair[1].number().filter(|_| shift != 0 && comments[line][start..].starts_with(&pair[1].text))
        {
            comments[line].replace_range(start..start + pair[1].text.len(), &short(number + shift as f64));
        }
    }
}

fn zoom_text(zoom: f64) -> String {
    short(if zoom < 1.0 { -1.0 / zoom } else { zoom })
}

fn short(number: f64) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}

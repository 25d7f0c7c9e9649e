//! Makes a link to what is on show.

use super::tab::Tab;
use super::workbench::Workbench;
use crate::app::contents::{Contents, is_built_in};
use crate::app::jobs::{Finished, Job, JobKind};
use crate::app::link::{Cues, Link, MOST_CELLS, MOST_TEXT, Subject};
use crate::document::{Document, Mark};
use crate::formats::Format;
use crate::life::{PATCH_SIDE, Rect, Size, Soup};

/// A soup of up to this many cells is linked as its cells, which open at once at any generation.
const SMALL_SOUP: u64 = 128 * 128;

pub fn link_job(Workbench { tab, viewport, site, .. }: &Workbench) -> Job {
    let Tab { document, tour, .. } = tab;
    let navigation = &viewport.navigation;
    // While a tour has the camera, the link leaves the view and the speed to it.
    let cues = match navigation.is_directed {
        true => Cues::default(),
        false => Cues {
            // A tour that is being made is linked from its start.
            generation: tour.place.is_authored.then(|| document.generation()),
            view: Some(navigation.view_for_link()),
            speed: Some(document.speed()),
            is_paused: !document.is_running(),
            ..Cues::default()
        },
    };
    let recipe = recipe_for(tab, cues, navigation.is_directed);
    let (contents, rule, site) = (Contents::of(document, tour.place), document.universe().rule().clone(), site.clone());
    let is_tree = document.universe().best_format(viewport.summary()) == Format::Macrocell;
    let format = if is_tree { Format::Macrocell } else { Format::Rle };
    // Few characters can stand for more cells than a link may hold.
    let most = MOST_CELLS / Size::square(PATCH_SIDE).cells();
    let is_vast = !is_tree && document.universe().patches_in(&viewport.pictures.survey, Rect::PLANE, most) > most;
    Job::spawn(JobKind::Brief, "Making a link", async move |watch| {
        let link = match recipe {
            Some(link) => link,
            None if is_vast => return Err(Link::too_large()),
            None => {
                let text = contents.text(&rule, format, MOST_TEXT, watch).await?.ok_or_else(Link::too_large)?;
                Link { subject: Some(Subject::Text(text)), cues, ..Link::default() }
            }
        };
        Ok(Finished::Link(format!("{site}#{}", link.fragment()?)))
    })
}

/// Gives a link that says how to make the board again, if it is a showpiece or a large soup that has only been run.
fn recipe_for(tab: &Tab, cues: Cues, is_directed: bool) -> Option<Link> {
    let board = Some(&tab.document).filter(|document| is_untouched(document))?.universe();
    let generation = Some(board.generation()).filter(|&generation| generation > 0 && !is_directed);
    let mut link = Link { cues: Cues { generation, ..cues }, ..Link::default() };
    let rule = is_built_in(board.rule()).then(|| format!("{}{}", board.rule(), board.grid()));
    let cells = board.grid().size().map_or(0, |size| size.cells());
    match (tab.showpiece, &tab.soup) {
        (Some(showpiece), soup) if showpiece.is_as_it_came(board.rule(), board.grid(), soup.as_ref()) => {
            link.subject = Some(Subject::Named(showpiece.id.to_owned()));
            // A tour suits its soup to each adapter, but a place or a moment is only there on a soup of this size.
            link.rule = rule.filter(|_| soup.is_some() && !is_directed);
            (soup.is_none() || is_directed || link.rule.is_some()).then_some(link)
        }
        (None, Some(soup)) if soup.picture.is_none() && (SMALL_SOUP + 1..=MOST_CELLS).contains(&cells) => Some(Link {
            subject: Some(Subject::Soup(soup.density.unwrap_or(Soup::DEFAULT_DENSITY))),
            rule: Some(rule?),
            seed: soup.seed,
            symmetry: soup.symmetry,
            vary: soup.vary,
            ..link
        }),
        _ => None,
    }
}

fn is_untouched(document: &Document) -> bool {
    document.mark().edits == Mark::default().edits && !document.is_renumbered()
}

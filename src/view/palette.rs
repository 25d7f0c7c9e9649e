//! The colour of each state of a rule.

use super::theme::{Rgb, THEMES, Theme, mix};
use crate::life::{Marking, Rule};

pub struct Palette {
    /// The colour of each state. The first is the background.
    pub colours: Vec<Rgb>,
    /// What stands for all the states from so far off that they have not been told apart.
    pub others: Rgb,
}

impl Palette {
    pub fn stages_of_decay(theme: &Theme) -> [Rgb; 4] {
        [theme.hot, theme.dying, theme.faint, mix(theme.faint, theme.background, 0.6)]
    }

    pub fn of(rule: &Rule, theme: &Theme) -> Self {
        let states = rule.states();
        let colour = |state: u8| -> Rgb {
            match rule {
                _ if theme.states.contains_key(&state) => theme.states[&state],
                _ if states == 2 => [theme.background, theme.live][usize::from(state)],
                // A file's colours were chosen for a dark ground, unless it names another.
                Rule::File(file) => file.colours.get(&state).copied().unwrap_or_else(|| match state {
                    0 if theme.is_dark || file.colours.is_empty() => theme.background,
                    0 => THEMES[0].background,
                    _ => distinct(state, theme),
                }),
                _ if state == 0 => theme.background,
                Rule::Marked(marked) => of_marking(marked.marking, state, theme),
                _ => of_age(state, states, theme),
            }
        };
        let colours: Vec<Rgb> = (0..states).map(|state| colour(state as u8)).collect();
        let mean = |part: usize| {
            colours[1..].iter().map(|colour| usize::from(colour[part])).sum::<usize>() / colours[1..].len()
        };
        let others = match rule {
            Rule::Marked(_) => colours[2],
            Rule::File(file) if *file == crate::formats::wireworld() => colours[3],
            _ => [0, 1, 2].map(|part| mean(part) as u8),
        };
        Self { colours, others }
    }
}

/// A live cell is hot, and a dying one cools and fades.
fn of_age(state: u8, states: u16, theme: &Theme) -> Rgb {
    let stops = Palette::stages_of_decay(theme);
    // With few states, the last one stops short of the faintest colour, so that it can still be seen.
    let (last, bend): (f32, f32) = if states < 6 { (2.0, 1.0) } else { (3.0, 0.7) };
    let place = last * (f32::from(state - 1) / f32::from(states - 2)).powf(bend);
    let stop = (place as usize).min(2);
    mix(stops[stop], stops[stop + 1], place - stop as f32)
}

fn of_marking(marking: Marking, state: u8, theme: &Theme) -> Rgb {
    match (marking, state) {
        (_, 1) => theme.live,
        (Marking::Investigator, _) => distinct(state, theme),
        (_, 2) => mix(theme.background, theme.faint, 0.6),
        (_, 3) => theme.hot,
        (_, 4) => mix(theme.background, theme.dying, 0.7),
        (_, 5) => mix(theme.live, theme.hot, 0.55),
        (_, Marking::WALL) => [128; 3],
        _ if marking.is_alive(state) => distinct(state, theme),
        _ => mix(theme.background, distinct(state - 1, theme), 0.45),
    }
}

/// Hues a golden angle apart, so that any few states can be told from each other.
fn distinct(state: u8, theme: &Theme) -> Rgb {
    let hue = 3.2 + 2.4 * f32::from(state - 1);
    let middle: f32 = if theme.is_dark { 168.0 } else { 118.0 };
    [0.0, 1.0, 2.0].map(|third| (middle + 85.0 * (hue - third * std::f32::consts::TAU / 3.0).cos()) as u8)
}

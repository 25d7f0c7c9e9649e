//! Takes a command's arguments from the tokens that follow it.

use std::ops::RangeInclusive;

use super::tokens::Token;
use crate::life::MAX_COORDINATE;
use crate::view::Rgb;

pub const CLOSEST_ZOOM: f64 = 256.0;

/// The tokens left to read. Each method returns `None`, and takes nothing, if the next token is of another kind.
pub struct Arguments<'a>(pub &'a [Token]);

impl<'a> Arguments<'a> {
    pub fn take<T>(&mut self, read: impl FnOnce(&'a Token) -> Option<T>) -> Option<T> {
        let (first, rest) = self.0.split_first()?;
        let value = read(first)?;
        self.0 = rest;
        Some(value)
    }

    /// Takes a keyword if it comes next.
    pub fn flag(&mut self, word: &str) -> bool {
        self.take(|token| token.is_word(word).then_some(())).is_some()
    }

    pub fn string(&mut self) -> Option<String> {
        self.take(|token| token.is_string.then(|| token.text.clone()))
    }

    /// Takes a number, and refuses one that is further from 0 than a cell can be from the origin.
    pub fn number(&mut self) -> Option<f64> {
        self.take(Token::number).filter(|number| number.abs() <= MAX_COORDINATE as f64)
    }

    pub fn within(&mut self, range: RangeInclusive<f64>) -> Option<f64> {
        self.number().filter(|number| range.contains(number))
    }

    pub fn count(&mut self) -> Option<u64> {
        self.number().filter(|&number| number >= 0.0).map(|number| number as u64)
    }

    pub fn pair(&mut self) -> Option<[f64; 2]> {
        Some([self.number()?, self.number()?])
    }

    pub fn zoom(&mut self) -> Option<f64> {
        zoom_of(self.number()?, CLOSEST_ZOOM)
    }

    /// Takes a colour, given as three numbers, as `#RRGGBB` or by name.
    pub fn colour(&mut self) -> Option<Rgb> {
        if self.0.first()?.number().is_some() {
            let mut part = || self.within(0.0..=255.0).map(|part| part as u8);
            return Some([part()?, part()?, part()?]);
        }
        let [red, green, blue, _] = self.take(|token| csscolorparser::parse(&token.text).ok())?.to_rgba8();
        Some([red, green, blue])
    }

    /// Passes over whatever could not start a command.
    pub fn skip_values(&mut self) {
        let is_keyword = |token: &Token| {
            let is_capitals = token.text.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit());
            !token.is_string && is_capitals && token.text.starts_with(char::is_alphabetic)
        };
        while self.take(|token| (!is_keyword(token)).then_some(())).is_some() {}
    }
}

/// Converts a script's zoom to pixels a cell, up to `closest`. A negative zoom is in cells a pixel.
pub fn zoom_of(number: f64, closest: f64) -> Option<f64> {
    let zoom = if number <= -1.0 { -1.0 / number } else { number };
    (zoom > 0.0 && zoom <= closest).then_some(zoom)
}

//! Carries the cells of a universe over to a new one, a little at a time and without waiting.

use std::sync::Arc;

use super::universe::{Parts, Universe};
use super::view::UniverseView;
use crate::engines::{Engine, Paint, Transfer};
use crate::error::Result;
use crate::formats::Header;
use crate::life::Rule;

/// The old universe must not change until a migration has ended, and is whole if it fails.
pub struct Migration {
    pub new: Universe,
    cargo: Cargo,
}

enum Cargo {
    Bands(Transfer),
    /// The old universe's tree, whole or in the parts that the new one can take.
    Tree(Parts),
}

impl Migration {
    pub fn new(old: &UniverseView, engine: &Engine, rule: &Rule) -> Result<Self> {
        let mut new =
            Universe::empty(engine, Header { rule: rule.clone(), ..old.header() }, old.grid(), old.max_memory())?;
        let Some(mut tree) = old.tree(u64::MAX) else {
            return Ok(Self { new, cargo: Cargo::Bands(Transfer::between(old.rule(), rule)) });
        };
        if old.rule().states() > rule.states() {
            tree = Arc::new(tree.converted(|state| old.rule().state_under(rule, state)));
        }
        Ok(Self { cargo: Cargo::Tree(new.prepare_empty(Paint::Tree(tree))?), new })
    }

    /// Works for a moment, and says whether every cell has arrived.
    pub fn work(&mut self, old: &UniverseView) -> Result<bool> {
        match &mut self.cargo {
            Cargo::Bands(transfer) => self.new.change(|new| transfer.work(&mut **old.world.lock(), &mut **new)),
            Cargo::Tree(_) if !self.new.catch_up()? => Ok(false),
            Cargo::Tree(parts) => {
                let Some(part) = parts.next() else { return Ok(true) };
                self.new.paint(&part)?;
                Ok(false)
            }
        }
    }
}

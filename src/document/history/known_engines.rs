//! The engines that a board has been on.
//!
//! Whatever one engine has been through, that engine can go through again. So where the engine in use
//! cannot follow the past, the replay borrows one of these, and returns afterwards.

use crate::engines::Engine;

pub struct KnownEngines {
    all: Vec<Engine>,
    /// The engines that the present leg of the route has not been tried on.
    untried: Vec<Engine>,
    /// The engine that was chosen for the board, while the board is on a borrowed one.
    own: Option<Engine>,
}

impl KnownEngines {
    pub fn starting_on(engine: &Engine) -> Self {
        Self { all: vec![engine.clone()], untried: Vec::new(), own: None }
    }

    pub fn add(&mut self, engine: &Engine) {
        self.all.retain(|known| !known.is_like(engine));
        self.all.push(engine.clone());
    }

    pub fn begin_leg(&mut self) {
        self.untried = self.all.clone();
    }

    /// Gives an engine that `suits` and that this leg has not been tried on, and counts it as tried.
    pub fn take_untried(&mut self, suits: impl Fn(&Engine) -> bool) -> Option<Engine> {
        self.untried.iter().rposition(suits).map(|place| self.untried.remove(place))
    }

    pub fn is_borrowing(&self) -> bool {
        self.own.is_some()
    }

    /// Notes that the board is leaving `present` for a while.
    pub fn borrow_from(&mut self, present: Engine) {
        self.own.get_or_insert(present);
    }

    /// Ends any borrowing, and gives the engine to return to.
    pub fn end_borrowing(&mut self) -> Option<Engine> {
        self.own.take()
    }
}

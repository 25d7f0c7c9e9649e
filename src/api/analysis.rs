//! What a board's pattern is, and what it is made of. The field names are also those of the command line's JSON.

use serde::Serialize;

use super::board::Board;
use crate::analysis::{Identity, ProvedGrowth, Settler, without_trails};
use crate::census::{self, SpeciesCount};
use crate::error::Result;
use crate::life::Point;
use crate::search::Findings;
use crate::simulation::Universe;

/// What [`Board::identify`] has proved of a pattern.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Identification {
    /// One of `still-life`, `oscillator`, `spaceship`, `dies`, or `unknown` if the cells as a whole do not repeat.
    pub kind: &'static str,
    /// The generations after which the cells repeat.
    pub period: Option<u64>,
    /// How far a period moves the cells, across and down.
    pub displacement: Option<[i64; 2]>,
    /// The first generation of the cycle, or the first with no cells.
    pub from_generation: Option<u64>,
    /// The limit that was given.
    pub limit: u64,
    /// Catagolue's code for the object.
    pub apgcode: Option<String>,
    /// The object's usual name.
    pub name: Option<&'static str>,
    /// The generation from which the population repeats.
    pub lifespan: Option<u64>,
    /// How the pattern grows for ever, if it does.
    pub growth: Option<Growth>,
    /// The least and the greatest isotropic rule in which the object does the same.
    pub rule_range: Option<[String; 2]>,
    /// All of this in words, a sentence to a line.
    #[serde(skip)]
    pub description: String,
}

/// Growth that has been proved to go on for ever.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// The generations in which the population gains `cells`.
    pub period: u64,
    /// The cells that are gained in each period.
    pub cells: i64,
    /// Catagolue's code for the growth.
    pub apgcode: String,
    /// One of `gun`, `rake` and `puffer`, if the pattern is one of those.
    pub kind: Option<&'static str>,
    /// The speed of a rake or a puffer, such as `c/2 orthogonal`.
    pub speed: Option<String>,
}

/// The objects that [`Board::census`] has found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The generation that was counted.
    pub generation: u64,
    /// The board's rule.
    pub rule: String,
    /// The number of live cells.
    pub population: u64,
    /// The number of live cells that belong to no object.
    pub unsettled_cells: u64,
    /// Each kind of object, the commonest first.
    pub objects: Vec<ObjectCount>,
}

/// One kind of object in a [`Census`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ObjectCount {
    /// Catagolue's code for the object, which [`Board::open`] takes.
    pub apgcode: String,
    /// The object's usual name.
    pub name: Option<&'static str>,
    /// One of `still-life`, `oscillator` and `spaceship`.
    pub kind: &'static str,
    /// The generations after which the object repeats.
    pub period: u64,
    /// How many there are.
    pub count: u64,
    /// The x and y of the top-left corner of one of them.
    pub at: [i64; 2],
}

impl Board {
    /// Runs until it is proved that the population repeats for ever, or else for `limit` generations. Says whether
    /// the board has settled. The proof comes some time after the settling itself.
    pub fn settle(&mut self, limit: u64) -> Result<bool> {
        let target = self.universe.generation_after(limit)?;
        self.job("Running", async |universe, watch| {
            let Some(mut plain) = without_trails(universe).await? else {
                return Settler::new(universe).run(universe, target, watch).await;
            };
            let has_settled = Settler::new(&plain).run(&mut plain, target, watch).await?;
            universe.run_to(plain.generation(), watch).await?;
            Ok(has_settled)
        })
    }

    /// The generation from which the population repeats for ever, if that is proved within `limit` generations. A copy
    /// is run, so the board stays as it is.
    ///
    /// ```
    /// let mut board = lifeshift::Board::open("r-pentomino", &Default::default())?;
    /// assert_eq!(board.lifespan(10_000)?, Some(1103));
    /// # Ok::<(), lifeshift::Error>(())
    /// ```
    pub fn lifespan(&mut self, limit: u64) -> Result<Option<u64>> {
        let target = self.universe.generation_after(limit)?;
        self.job("Running", async |universe, watch| {
            let mut copy = match without_trails(universe).await? {
                Some(plain) => plain,
                None => Universe::copy_of(universe).await?,
            };
            let mut settler = Settler::new(&copy);
            if settler.run(&mut copy, target, watch).await? { settler.lifespan(watch).await } else { Ok(None) }
        })
    }

    /// Counts the still lifes, oscillators and spaceships on the board as it is now.
    ///
    /// ```
    /// use lifeshift::{Board, Options};
    ///
    /// let mut board = Board::open("r-pentomino", &Options::new())?;
    /// assert!(board.settle(10_000)?);
    /// let census = board.census()?;
    /// assert_eq!((census.objects[0].name, census.objects[0].count), (Some("Block"), 8));
    /// # Ok::<(), lifeshift::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Rule`](crate::Error::Rule) unless the rule has two states and range 1, or is such a rule with markings.
    pub fn census(&mut self) -> Result<Census> {
        let threads = self.options.threads.clone();
        let totals =
            self.job("Counting", async |universe, watch| census::Census::take(universe, &threads, watch).await)?;
        let object = |SpeciesCount { species, count, places }: &SpeciesCount| {
            let Point { x, y } = self.universe.grid().wrapped(places[0].corner());
            let (name, kind, period) = (species.name, species.kind, species.period);
            ObjectCount { apgcode: species.apgcode.clone(), name, kind, period, count: *count, at: [x, y] }
        };
        Ok(Census {
            generation: totals.generation,
            rule: self.rule(),
            population: totals.population,
            unsettled_cells: totals.unsettled,
            objects: totals.entries.iter().map(object).collect(),
        })
    }

    /// Finds any cycle that ends within `limit` generations. A small pattern that has none is followed eight times as
    /// far, to prove that it settles or grows for ever. A copy is run, so the board stays as it is.
    ///
    /// ```
    /// let found = lifeshift::Board::parse("bo$2bo$3o!", &Default::default())?.identify(5000)?;
    /// assert_eq!((found.kind, found.period, found.displacement), ("spaceship", Some(4), Some([1, 1])));
    /// # Ok::<(), lifeshift::Error>(())
    /// ```
    pub fn identify(&mut self, limit: u64) -> Result<Identification> {
        self.try_clone()?.into_identification(limit)
    }

    pub(crate) fn into_identification(mut self, limit: u64) -> Result<Identification> {
        let findings = self.job("Identifying", async |universe, watch| Findings::of(universe, limit, watch).await)?;
        let growth = findings.growth().map(|ProvedGrowth { growth, grower }| Growth {
            period: growth.period,
            cells: growth.cells,
            apgcode: growth.apgcode.clone(),
            kind: grower.as_ref().map(|grower| grower.kind.name()),
            speed: grower.as_ref().and_then(|grower| grower.speed.clone()),
        });
        let (cycle, from_generation) = match findings.identity {
            Identity::Repeats(cycle) => (Some(cycle), Some(cycle.from_generation)),
            Identity::Dies { generation } => (None, Some(generation)),
            Identity::Unknown { .. } => (None, None),
        };
        Ok(Identification {
            kind: findings.identity.kind(),
            period: cycle.map(|cycle| cycle.period),
            displacement: cycle.map(|cycle| [cycle.displacement.x, cycle.displacement.y]),
            from_generation,
            limit,
            apgcode: findings.species.as_ref().map(|species| species.apgcode.clone()),
            name: findings.species.as_ref().and_then(|species| species.name),
            lifespan: findings.lifespan(),
            growth,
            rule_range: findings.rule_range.map(|range| range.ends().map(|rule| rule.to_string())),
            description: findings.sentences().join("\n"),
        })
    }
}

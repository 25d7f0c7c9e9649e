//! Random commands against a model that keeps whole boards and does everything at once.

use super::*;
use crate::life::{Edges, Rule, reference};
use crate::platform::Block;
use proptest::prelude::*;

const AREA: Rect = Rect::new(-20, -20, 40, 40);

/// A board just after an edit.
#[derive(Clone)]
struct Stage {
    generation: u64,
    cells: Cells,
    rule: Rule,
}

#[derive(Clone)]
struct State {
    generation: u64,
    /// The branch's edits, of which the first `made` are on the board.
    stages: Vec<Stage>,
    made: usize,
    selection: Option<Rect>,
    is_edited: bool,
}

impl State {
    fn stage(&self) -> Stage {
        let Stage { generation, cells, rule } = &self.stages[self.made - 1];
        let cells = reference::run_cells(cells, AREA, rule, Edges::TORUS, *generation, self.generation - generation);
        Stage { generation: self.generation, cells, rule: rule.clone() }
    }
}

struct Model {
    now: State,
    undo: Vec<State>,
    redo: Vec<State>,
    is_travelling: bool,
}

impl Model {
    fn begin(&mut self) {
        self.undo.push(self.now.clone());
        (self.redo, self.is_travelling) = (Vec::new(), false);
    }

    fn edit(&mut self, change: impl FnOnce(&mut Stage)) {
        self.begin();
        let mut stage = self.now.stage();
        change(&mut stage);
        self.now.stages.truncate(self.now.made);
        self.now.stages.push(stage);
        (self.now.made, self.now.is_edited) = (self.now.made + 1, true);
    }

    fn paint(&mut self, new: impl Fn(Point, u8) -> u8) {
        self.edit(|stage| stage.cells = Cells::from_fn(AREA, |at| new(at, stage.cells.state_at(at))));
    }

    fn travel(&mut self, generation: u64, joins: bool) {
        let made = self.now.stages.iter().filter(|stage| stage.generation <= generation).count();
        if (generation, made) != (self.now.generation, self.now.made) {
            if !(joins && self.is_travelling) {
                self.begin();
            }
            (self.now.generation, self.now.made, self.is_travelling) = (generation, made, joins);
        }
    }

    fn apply(&mut self, command: &Command) {
        let (from, to) = match command {
            Command::Undo => (&mut self.undo, &mut self.redo),
            Command::Redo => (&mut self.redo, &mut self.undo),
            Command::Step(generations) => {
                self.begin();
                self.now.stages.truncate(self.now.made);
                return self.now.generation += generations;
            }
            Command::GoTo(generation) => return self.travel(*generation, true),
            Command::StepBack => return self.travel(self.now.generation.saturating_sub(1), true),
            Command::Reset => return self.travel(0, false),
            Command::SetRule(rule) if *rule == self.now.stage().rule => return,
            Command::SetRule(rule) => {
                return self.edit(|stage| {
                    let flattens = matches!(stage.rule, Rule::Marked(_)) && rule.states() == 2;
                    let kept = |state: u8| {
                        if flattens { state % 2 } else { state * u8::from(u16::from(state) < rule.states()) }
                    };
                    (stage.cells, stage.rule) =
                        (Cells::from_fn(AREA, |at| kept(stage.cells.state_at(at))), rule.clone());
                });
            }
            Command::BeginStroke(cell, _) => {
                return self.paint(|at, state| if at == *cell { (state != 1).into() } else { state });
            }
            Command::Select(area) => return self.now.selection = *area,
            Command::FillSelection(soup) => {
                let area = self.now.selection.unwrap();
                return self.paint(|at, state| if area.contains(at) { soup.is_alive(at).into() } else { state });
            }
            _ => return,
        };
        if let Some(state) = from.pop() {
            to.push(std::mem::replace(&mut self.now, state));
            self.is_travelling = false;
        }
    }
}

fn any_commands() -> impl Strategy<Value = Vec<Command>> {
    let simple = [Command::StepBack, Command::Undo, Command::Undo, Command::Redo, Command::Reset];
    prop_oneof![
        2 => (1..30_u64).prop_map(|generations| vec![Command::Step(generations)]),
        1 => (0..60_u64).prop_map(|generation| vec![Command::GoTo(generation)]),
        1 => (-20..10_i64, 0..99_u64).prop_map(|(x, seed)| {
            vec![Command::Select(Some(Rect::new(x, x, 9, 7))), Command::FillSelection(Soup::new(0.4, seed))]
        }),
        1 => (-3..3_i64).prop_map(|x| vec![Command::BeginStroke(Point::new(x, 0), 1), Command::EndStroke]),
        4 => prop::sample::select(simple.to_vec()).prop_map(|command| vec![command]),
        2 => prop::sample::select(vec!["Life", "HighLife", "LifeHistory", "23/3/4", "23/3/3", "R2,C2,S4-9,B5-6"]).prop_map(|name| vec![Command::SetRule(name.parse().unwrap())]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_walk_through_history_is_exact(steps in prop::collection::vec((any_commands(), 0..6_usize, 0..4), 1..30)) {
        let mut document = document("x = 3, y = 3, rule = B3/S23:T40,40\nb2o$2o$bo!");
        // Counting on the way makes a journey take many slices of work.
        document.graph.is_shown = true;
        let start = Stage { generation: 0, cells: document.share().read(AREA).block().unwrap(), rule: Rule::life() };
        let now = State { generation: 0, stages: vec![start], made: 1, selection: None, is_edited: false };
        let mut model = Model { now, undo: Vec::new(), redo: Vec::new(), is_travelling: false };
        let last = steps.len() - 1;
        for (number, (commands, slices, chance)) in steps.into_iter().enumerate() {
            for command in commands {
                model.apply(&command);
                document.apply(command).unwrap();
            }
            for _ in 0..slices {
                document.work(Instant::now(), 0).unwrap();
            }
            if chance == 0 {
                document.replay.ask_for_checkpoint();
            }
            prop_assert!(document.has_unsaved_edits() || !model.now.is_edited);
            if slices == 5 || number == last {
                while !document.work(Instant::now(), 0).unwrap() {}
                let Stage { generation, cells: expected, rule } = model.now.stage();
                prop_assert_eq!((document.generation(), document.universe().rule()), (generation, &rule));
                prop_assert_eq!(document.share().read(AREA).block().unwrap(), expected);
                prop_assert_eq!((document.selection(), document.has_unsaved_edits()), (model.now.selection, model.now.is_edited));
            }
        }
    }
}

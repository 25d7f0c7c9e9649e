//! Finds the fastest shapes on a real GPU by timing them against slabs, and remembers them. A shape
//! that gives a wrong cell anywhere is ruled out everywhere.

use std::sync::atomic::Ordering;
use std::time::{Duration, SystemTime};

use super::comparison::examine;
use super::record::{Record, SUBJECT};
use crate::device::{Class, Gpu};
use crate::engines::gpu::board::Board;
use crate::engines::gpu::context::{BestShapes, Compiling, GpuContext, LARGE_BOARD, Verdict};
use crate::engines::gpu::kernels::Shape;
use crate::engines::world::{Paint, World};
use crate::error::{Error, Result};
use crate::life::{Edges, Grid, Rect, Rule, Size, Soup};
use crate::platform::{Block, Instant};

const ROUNDS: usize = 4;
/// A multiple of every shape's longest leap.
const WHOLE_LEAPS: u64 = 120;
/// A challenger must take no more than this share of the time.
const TO_WIN: f64 = 0.97;
/// The number of gate operations in a cell update, times the seconds that a submission should take.
const BUDGET_A_RATE: f64 = 27.0 * 0.005;
/// The timing is put off for this long after a process has died during it, since the driver may be at fault.
const AFTER_A_CRASH: Duration = Duration::from_secs(24 * 60 * 60);

/// A callback that is called between rounds, and stops the timing by returning an error.
pub type Interrupt<'a> = &'a mut dyn FnMut() -> Result<()>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The shape's best round took this many seconds.
    Took(f64),
    CannotRun,
    Wrong,
}

/// Finds the best shapes, unless the context has them. That blocks for a few seconds, since a pause would spoil a
/// timing. Only an interruption is an error.
pub fn tune(context: &GpuContext, interrupt: Interrupt<'_>) -> Result<()> {
    if context.gpu.class == Class::Software {
        return Ok(());
    }
    // On a device of their own, nothing that the challengers do can harm a board.
    let open = || Ok(GpuContext::new(Gpu::open(&context.gpu.adapter).block()?));
    tune_with(context, || find(context, &open, LARGE_BOARD, interrupt))
}

pub fn tune_with(context: &GpuContext, find: impl FnOnce() -> Result<BestShapes>) -> Result<()> {
    let has_crashed = matches!(
        context.cache.read(SUBJECT),
        Some(Record::Begun(time)) if time.elapsed().is_ok_and(|since| since < AFTER_A_CRASH)
    );
    if context.best_shapes.get().is_some() || has_crashed {
        return Ok(());
    }
    context.cache.write(SUBJECT, &Record::Begun(SystemTime::now()));
    match find() {
        Ok(best_shapes) => {
            let BestShapes { usual, when_full, budget } = *context.best_shapes.get_or_init(|| best_shapes);
            let record = Record::Found { usual: usual.to_string(), when_full: when_full.to_string(), budget };
            context.cache.write(SUBJECT, &record);
        }
        Err(error) => {
            context.cache.write(SUBJECT, &Record::Untimed);
            if matches!(error, Error::Cancelled) {
                return Err(error);
            }
            log::warn!("could not find the fastest shape: {error}");
        }
    }
    Ok(())
}

/// Finds the best shapes on another thread, unless a challenger's fault could also lose the board that is in use.
pub fn tune_in_background(context: &GpuContext) {
    if context.gpu.is_one_device() {
        return;
    }
    let theirs = context.clone();
    context.tuner.try_start(async move || {
        let mut round_began = Instant::now();
        let mut interrupt = || {
            // A round holds up the window's work, which then gets half as long before the next.
            let resumes = Instant::now() + round_began.elapsed() / 2;
            while !theirs.is_closing.load(Ordering::Relaxed) {
                round_began = Instant::now();
                if round_began >= resumes {
                    return Ok(());
                }
                std::thread::sleep(Duration::from_millis(2));
            }
            Err(Error::Cancelled)
        };
        // The only error is that interruption.
        let _ = tune(&theirs, &mut interrupt);
    });
}

/// Times each challenger against slabs on a device from `open`, while the work of `busy` is held back.
pub fn find(
    busy: &GpuContext,
    open: &dyn Fn() -> Result<GpuContext>,
    full: Size,
    interrupt: Interrupt<'_>,
) -> Result<BestShapes> {
    let torus = Grid::bounded(full, Edges::TORUS)?;
    let mut race = |challenger: Shape| -> Result<[[Outcome; 2]; 2]> {
        let context = &open()?;
        let dense = Race { context, busy: &busy.gpu, grid: torus, soup: Rect::PLANE, generations: WHOLE_LEAPS };
        let sparse =
            Race { grid: Grid::OPEN, soup: Size::square(48).centred(), generations: 10 * WHOLE_LEAPS, ..dense };
        let when_full = dense.run([Shape::FOR_GPUS, challenger], interrupt)?;
        // The wide shape is only ever used for full boards.
        if challenger != Shape::NARROW {
            return Ok([when_full; 2]);
        }
        Ok([when_full, sparse.run([Shape::FOR_GPUS, challenger], interrupt)?])
    };
    let unraced = [[Outcome::CannotRun; 2]; 2];
    let [[slabs, narrow], when_sparse] = unless_faulty(busy, Shape::NARROW, || race(Shape::NARROW))?.unwrap_or(unraced);
    let [[slabs_again, wide], _] = unless_faulty(busy, Shape::WIDE, || race(Shape::WIDE))?.unwrap_or(unraced);
    let when_full = [if slabs == Outcome::CannotRun { slabs_again } else { slabs }, narrow, wide];
    log::info!("slabs, narrow and wide: {when_full:?} when full, and {when_sparse:?} when sparse");
    Ok(judge(when_full, when_sparse, (WHOLE_LEAPS * full.cells()) as f64))
}

/// Runs a shape's race, unless the shape has twice crashed in one, or once lost the device. On Windows a hang can reset
/// the adapter and end the process, so the fault is written down before the race and struck out after it.
pub fn unless_faulty<T>(context: &GpuContext, shape: Shape, race: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    const MOST_FAULTS: u32 = 2;
    let subject = format!("faults of {shape}");
    let faults: u32 = context.cache.read(&subject).unwrap_or(0);
    if faults >= MOST_FAULTS {
        return Ok(None);
    }
    context.cache.write(&subject, &(faults + 1));
    match race() {
        Err(Error::Gpu(cause)) => {
            log::warn!("the shape {shape} failed, and will not be tried again on this driver: {cause}");
            context.cache.write(&subject, &MOST_FAULTS);
            Ok(None)
        }
        outcome => {
            context.cache.write(&subject, &faults);
            outcome.map(Some)
        }
    }
}

/// Picks the best shapes. `full` has the outcomes of slabs, narrow and wide on a full board of `updates` cell updates,
/// and `sparse` has those of slabs and narrow on a sparse board.
pub fn judge(full: [Outcome; 3], sparse: [Outcome; 2], updates: f64) -> BestShapes {
    let seconds = |outcomes: &[Outcome], place: usize| match outcomes[place] {
        Outcome::Took(seconds) if full[place] != Outcome::Wrong && sparse.get(place) != Some(&Outcome::Wrong) => {
            seconds
        }
        _ => f64::INFINITY,
    };
    let [slabs, narrow, wide] = [0, 1, 2].map(|place| seconds(&full, place));
    let wins = |challenger: f64| challenger.is_finite() && challenger <= TO_WIN * slabs;
    let (best, when_full) = match narrow.min(wide) {
        best if wins(best) => (best, if wide < narrow { Shape::WIDE } else { Shape::NARROW }),
        _ => (slabs, Shape::FOR_GPUS),
    };
    let suits_sparse = seconds(&sparse, 1) <= seconds(&sparse, 0);
    let usual = if wins(narrow) && suits_sparse { Shape::NARROW } else { Shape::FOR_GPUS };
    BestShapes { usual, when_full, budget: (updates / best * BUDGET_A_RATE) as u64 }
}

/// Rounds of a soup of Life, which each shape runs in turn.
#[derive(Clone, Copy)]
pub struct Race<'a> {
    pub context: &'a GpuContext,
    /// Another device on the same adapter. Its work would spoil a timing, so it waits during each round.
    pub busy: &'a Gpu,
    pub grid: Grid,
    pub soup: Rect,
    pub generations: u64,
}

impl Race<'_> {
    pub fn run<const N: usize>(self, shapes: [Shape; N], interrupt: Interrupt<'_>) -> Result<[Outcome; N]> {
        let mut outcomes = [Outcome::CannotRun; N];
        let mut boards = Vec::new();
        for (place, shape) in shapes.into_iter().enumerate() {
            interrupt()?;
            if shape.admit(&self.context.gpu).is_err() {
                continue;
            }
            match examine(self.context, &Rule::life(), shape.into(), shape.longest_leap(), Board::boxed).block()? {
                Verdict::Right => boards.push((place, self.board_of(shape)?, f64::INFINITY)),
                Verdict::Wrong => outcomes[place] = Outcome::Wrong,
            }
        }
        for _ in 0..ROUNDS {
            for (_, board, best) in &mut boards {
                interrupt()?;
                *best = best.min(self.time(board)?);
            }
        }
        // The reference could not check a board this large, so each must agree with the first.
        let mut first = None;
        for (place, board, best) in &mut boards {
            let survey = board.survey()?;
            let cells = board.read(&[Size::square(2048).centred()]);
            board.finish().block()?;
            let result = (survey.get().map(|survey| survey.summary), cells.get());
            let agrees = *first.get_or_insert_with(|| result.clone()) == result;
            outcomes[*place] = if agrees { Outcome::Took(*best) } else { Outcome::Wrong };
        }
        Ok(outcomes)
    }

    fn board_of(self, shape: Shape) -> Result<Board> {
        let mut context = self.context.unchecked_with(shape);
        context.compiling = Compiling::LONGEST;
        let mut board = Board::new(&context, self.grid, &Rule::life(), 0)?;
        board.paint(&Paint::Fill(self.soup, Soup::new(Soup::DEFAULT_DENSITY, 1)))?;
        board.finish().block()?;
        Ok(board)
    }

    fn time(self, board: &mut Board) -> Result<f64> {
        self.busy.while_idle(|| {
            let started = Instant::now();
            board.run(self.generations).block()?;
            Ok(started.elapsed().as_secs_f64())
        })
    }
}

//! Runs a small soup on the GPU and on the CPU reference, and compares every cell.

use crate::engines::gpu::context::{Compiling, GpuContext, Verdict};
use crate::engines::gpu::kernels::{PageKind, Shape};
use crate::engines::gpu::paging::Paging;
use crate::engines::reference::Reference;
use crate::engines::world::{Paint, World, all_cells, run_to, wait_for};
use crate::error::Result;
use crate::life::{Edges, Grid, Rect, Rule, Size, Soup};

/// A leap of this length is quick to check, and long enough for parts of a board to fall asleep.
const SHORT_LEAP: i32 = 6;

/// Makes an empty board. It is passed in because a board has its own kernels compared before it uses them.
pub type BoardMaker = fn(&GpuContext, Grid, &Rule) -> Result<Box<dyn World>>;

#[derive(Clone)]
pub struct Comparison {
    pub rule: Rule,
    pub grid: Grid,
    /// The cells that start as a soup.
    pub area: Rect,
    pub shape: Shape,
    /// The generations in each leap.
    pub leap: i32,
    pub leaps: u64,
}

impl Comparison {
    /// Describes the first cell that differs, if one does.
    pub async fn run(self, context: &GpuContext, new_board: BoardMaker) -> Result<Option<String>> {
        let mut context = context.unchecked_with(self.shape);
        context.compiling = Compiling::Always(self.leap);
        let mut board = new_board(&context, self.grid, &self.rule)?;
        let mut reference = Reference::new(self.grid, &self.rule, 0);
        for paint in soup_for(&self.rule, self.area) {
            board.paint(&paint)?;
            reference.paint(&paint)?;
        }
        let generations = self.leap as u64 * self.leaps;
        run_to(&mut *board, generations).await?;
        run_to(&mut reference, generations).await?;
        let found = all_cells(&mut *board).await?;
        let survey = board.survey()?;
        let survey = wait_for(&mut *board, &survey).await?;
        let expected = all_cells(&mut reference).await?;
        if let Some(at) = found.first_difference(&expected) {
            let state = found.state_at(at);
            let right = expected.state_at(at);
            return Ok(Some(format!("at generation {generations} the cell {at} is in state {state}, not {right}")));
        }
        let is_counted = survey.summary == expected.summary();
        Ok((!is_counted).then(|| format!("at generation {generations} the cells are miscounted")))
    }
}

/// Makes a test soup, whose lower half has every state of the rule and whose upper half is the rule's usual soup.
fn soup_for(rule: &Rule, area: Rect) -> [Paint; 2] {
    let lower = Rect { y: area.y + area.height / 2, height: area.height - area.height / 2, ..area };
    let every_state = Soup::new(0.2, 2).cells(lower, (rule.states() - 1) as u8);
    [Paint::Fill(area, Soup::new(Soup::lively_density(rule), 1)), Paint::Add(every_state.into())]
}

/// The size of a board that has a whole page, and parts of the pages beside and below it.
pub fn size_past_a_page(kind: PageKind) -> Size {
    let tall = Grid { width: Some(1), height: None, edges: Edges::Dead };
    let page = Paging::new(tall, kind).size;
    Size::new(page.width + 37, 2 * page.height - 3)
}

/// Tries the kernel that evolves some pages by `leap` generations, at dead edges and across joined ones.
pub async fn examine(
    context: &GpuContext,
    rule: &Rule,
    kind: PageKind,
    leap: i32,
    new_board: BoardMaker,
) -> Result<Verdict> {
    let size = size_past_a_page(kind);
    // A strip's kernel runs leaps of one length, but the other kernels run any length.
    let (longest, short) = match kind.shape {
        Shape::Slabs { .. } | Shape::Subgroups { .. } if leap > 1 => (kind.shape.longest_leap(), SHORT_LEAP),
        _ => (leap, leap),
    };
    for (edges, leap, leaps) in [(Edges::Dead, longest, 1), (Edges::TORUS, short, 2)] {
        let grid = Grid::bounded(size, edges)?;
        let comparison = Comparison { rule: rule.clone(), grid, area: grid.area(), shape: kind.shape, leap, leaps };
        if comparison.run(context, new_board).await?.is_some() {
            return Ok(Verdict::Wrong);
        }
    }
    Ok(Verdict::Right)
}

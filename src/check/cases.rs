//! The boards that are compared with the reference.

use crate::engines::gpu::tuning::{Comparison, size_past_a_page};
use crate::engines::gpu::{GpuContext, PageKind, Shape};
use crate::error::Result;
use crate::formats::Rulebook;
use crate::library::cyclic_table;
use crate::life::{Edges, Grid, Point, Rule, Size};

/// A rule of each family that has a kernel or a circuit of its own.
const FAMILIES: [(&str, &str); 10] = [
    ("Isotropic", "B2-a3/S12-k"),
    ("B0", "B017/S1"),
    ("Generations", "345/2/4"),
    ("Generations, 24 states", "234/34678/24"),
    ("History", "LifeHistory"),
    ("Super", "LifeSuper"),
    ("Investigator", "LifeInvestigator"),
    ("WireWorld", "WireWorld"),
    ("Rule table, walked as a tree", "Nobili32"),
    ("Larger than Life", "R5,C2,S33-57,B34-45"),
];

/// A software driver takes long to compile a deeper strip, and runs the same code for each generation of it.
const SHORT_LEAP: i32 = 6;

pub struct Case {
    pub name: String,
    pub context: GpuContext,
    pub comparison: Comparison,
}

pub fn all(context: &GpuContext) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let mut add = |name: String, context: &GpuContext, comparison: Comparison| {
        cases.push(Case { name, context: context.clone(), comparison });
    };
    let usual = context.shape;
    let life = Rule::life();
    for shape in Shape::ALL.into_iter().filter(|shape| shape.admit(&context.gpu).is_ok()) {
        let is_strips = matches!(shape, Shape::Strips { .. });
        let leap = if is_strips && shape != usual { SHORT_LEAP } else { shape.longest_leap() };
        add(format!("Shape {shape}, dead edges"), context, on_board(&life, shape, Edges::Dead, leap, 1)?);
        add(format!("Shape {shape}, torus"), context, on_board(&life, shape, Edges::TORUS, SHORT_LEAP, 2)?);
    }

    let shifted = Edges::Torus { shift: Point::new(5, 0) };
    for edges in [Edges::Dead, Edges::TORUS, shifted, Edges::KLEIN, Edges::Cross, Edges::Sphere] {
        let name = if edges == shifted { "shifted torus" } else { edges.name() };
        add(format!("Single generations, {name}"), context, on_board(&life, usual, edges, 1, 4)?);
        if edges.unrolls_under(&life) {
            add(format!("Leaps, {name}"), context, on_board(&life, usual, edges, SHORT_LEAP, 3)?);
        }
    }
    let area = Size::square(40).at(Point::new(90, 90));
    let growing = Comparison { rule: life, grid: Grid::OPEN, area, shape: usual, leap: SHORT_LEAP, leaps: 70 };
    add("Growth on the open plane".to_owned(), context, growing.clone());
    let grid = Grid::bounded(Size::new(800, 700), Edges::TORUS)?;
    let spread = Comparison { grid, area: grid.area(), leaps: 2, ..growing };
    add("A board over several bindings".to_owned(), &context.with_small_bindings(grid), spread);

    let table = cyclic_table(3);
    for (family, text) in FAMILIES.into_iter().chain([("Rule table", &*table)]) {
        let rule = Rulebook::default().find_or_read(text)?;
        add(format!("{family}, dead edges"), context, on_board(&rule, usual, Edges::Dead, 1, 3)?);
        add(format!("{family}, torus"), context, on_board(&rule, usual, Edges::TORUS, SHORT_LEAP, 2)?);
    }
    Ok(cases)
}

fn on_board(rule: &Rule, shape: Shape, edges: Edges, leap: i32, leaps: u64) -> Result<Comparison> {
    let size = size_past_a_page(PageKind::new(shape, rule));
    let grid = Grid::bounded(if edges == Edges::Sphere { Size::square(size.width) } else { size }, edges)?;
    Ok(Comparison { rule: rule.clone(), grid, area: grid.area(), shape, leap, leaps })
}

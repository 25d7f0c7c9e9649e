//! The parts of a growing pattern: the growers (guns, puffers and rakes), what they leave behind, and other debris.

use foldhash::HashSet;

use crate::analysis::Growth;
use crate::census::{Ash, ClusterBook, Member, Plane};
use crate::life::{Point, Rect};

/// Restless cells this near each other are one grower, and so are the objects this near it.
const GROWER_REACH: i64 = 64;
/// A grower is looked at again after this many periods. Some growers are their own mirror image after one.
const PERIODS_APART: u64 = 4;
const SPAN: u64 = 60;

/// Where a grower is at work, and how far it moves between the two looks.
struct Front {
    area: Rect,
    displacement: Point,
}

/// Two looks at a pattern that grows, some whole periods apart.
pub struct Fronts {
    before: Ash,
    after: Ash,
    fronts: Vec<Front>,
    generation: u64,
}

impl Fronts {
    pub fn of(plane: &mut Plane, growth: &Growth, book: &mut ClusterBook) -> Self {
        let generation = plane.generation;
        let before = Ash::cut_twice(plane, SPAN, book);
        plane.advance(PERIODS_APART * growth.period);
        let after = Ash::cut_twice(plane, SPAN, book);
        let [early, late] = [&before, &after].map(|ash| {
            let boxes = ash.restless.iter().filter_map(|cells| Rect::bounding(cells.iter().copied()));
            Rect::kept_apart(boxes, GROWER_REACH)
        });
        let front = |&area: &Rect| {
            let length = |way: &Point| way.x.abs().max(way.y.abs());
            let displacement = late.iter().map(|&later| move_of(area, later)).min_by_key(length)?;
            Some(Front { area, displacement })
        };
        Self { fronts: early.iter().filter_map(front).collect(), before, after, generation }
    }

    /// Lists the objects that no grower has made. A grower's product is there again later, moved along with it.
    pub fn debris(&self) -> Vec<(&Member, Point)> {
        let first_cell = |member: &Member, corner: Point| member.phases[0][0] + corner;
        let later: HashSet<(&str, Point)> =
            self.after.objects().map(|(member, at)| (&*member.species.apgcode, first_cell(member, at))).collect();
        let is_made = |member: &Member, corner: Point| {
            let at = first_cell(member, corner);
            self.fronts.iter().any(|front| {
                let moves_apart = front.displacement != Point::ZERO || member.displacement != Point::ZERO;
                moves_apart && later.contains(&(&*member.species.apgcode, at + front.displacement))
            })
        };
        self.before.objects().filter(|&(member, corner)| !is_made(member, corner)).collect()
    }

    /// Runs each grower alone, and lists its growth and its area. Gives `None` unless all grow steadily.
    pub fn growths(&self, period: u64, book: &ClusterBook) -> Option<Vec<(Growth, Rect)>> {
        let alone = |front: &Front| {
            let near = front.area.grown(GROWER_REACH / 2);
            let restless = self.before.restless.iter().filter(|cells| near.contains(cells[0])).flatten().copied();
            let clusters = self.before.clusters.iter().filter(|(_, corner)| near.contains(*corner));
            let objects = clusters.flat_map(|(cluster, corner)| {
                cluster.members.iter().flat_map(|member| &member.phases[0]).map(|&at| at + *corner)
            });
            let mut plane = Plane::of(restless.chain(objects), book.tile_rule.clone(), self.generation);
            let growth = Growth::at_the_end_of(&plane.populations((12 * period).max(1200)))?;
            (growth.cells > 0).then_some((growth, front.area))
        };
        self.fronts.iter().map(alone).collect::<Option<Vec<(Growth, Rect)>>>().filter(|growths| !growths.is_empty())
    }
}

/// Takes on each axis the move of whichever edge has gone further, since an unbroken trail holds the other back.
fn move_of(before: Rect, after: Rect) -> Point {
    let [first, last] = [after.corner() - before.corner(), after.last() - before.last()];
    let further = |a: i64, b: i64| if a.abs() > b.abs() { a } else { b };
    Point::new(further(first.x, last.x), further(first.y, last.y))
}

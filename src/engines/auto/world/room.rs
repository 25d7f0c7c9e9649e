//! Finds an engine that has room for a board which has outgrown its own.

use super::{AutoWorld, FEW_PATCHES, RIVALS};
use crate::engines::auto::policy::cells_for_gpu;
use crate::engines::auto::relocation::Purpose;
use crate::engines::world::{EngineKind, World};
use crate::error::{Error, Result};
use crate::life::{Areas, Quadtree, Rect};

/// A move that cannot be avoided copies at most this many patches.
const MOST_MOVED: u64 = 1 << 20;

impl AutoWorld {
    /// Returns the first of the `wanted` moves that is possible and untried, and marks it as tried.
    fn next_untried(&mut self, wanted: impl IntoIterator<Item = (EngineKind, u64)>) -> Option<(EngineKind, u64)> {
        let rivals = self.rivals();
        let next = wanted.into_iter().find(|one| rivals.contains(&one.0) && !self.tried.contains(one))?;
        self.tried.push(next);
        Some(next)
    }

    /// Begins a move to an engine that has not yet run out of room, or returns `error` if there is none.
    pub(super) fn escape(&mut self, error: Error) -> Result<()> {
        let Some((kind, most)) = self.next_untried(RIVALS.map(|kind| (kind, MOST_MOVED))) else {
            self.stay();
            return Err(error);
        };
        self.begin_move(kind, most, Purpose::Escape(error));
        Ok(())
    }

    /// Works on a move that makes room, and says whether none is left under way.
    fn work_for_room(&mut self) -> Result<bool> {
        if self.relocation.as_ref().is_some_and(|relocation| !matches!(relocation.purpose, Purpose::Room(_))) {
            self.stay();
        }
        while let Some(relocation) = self.relocation.take() {
            self.work_on(relocation, u64::MAX)?;
            if !self.is_untouched {
                break;
            }
        }
        Ok(self.relocation.is_none())
    }

    /// Tries the `wanted` moves in turn until one has been made, and says whether none is left under way.
    fn move_for_room(&mut self, wanted: &[(EngineKind, u64)], areas: &[Rect]) -> Result<bool> {
        let before = self.kind();
        while self.kind() == before
            && let Some((kind, most)) = self.next_untried(wanted.iter().copied())
        {
            self.begin_move(kind, most, Purpose::Room(areas.to_vec()));
            if !self.work_for_room()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn find_room(&mut self, mut areas: Areas<'_>, trees: &[&Quadtree]) -> Result<bool> {
        if !self.work_for_room()? {
            return Ok(false);
        }
        for tree in trees.iter().filter(|tree| tree.outline().nth(FEW_PATCHES as usize).is_some()) {
            if !self.move_for_room(&[(EngineKind::HashLife, MOST_MOVED)], &[])? {
                return Ok(false);
            }
            if !self.current.world.takes_trees() {
                tree.check_expandable()?;
            }
        }
        let first: Vec<Rect> = areas.by_ref().take(MOST_MOVED as usize).collect();
        let on_board = first.iter().filter_map(|area| area.intersection(self.grid.area()));
        let cells = on_board.map(|area| area.size().cells()).fold(0, u64::saturating_add);
        let suits_gpu = self.kind() == EngineKind::Cpu
            && cells >= cells_for_gpu(&self.rule, self.auto.generations())
            && self.gpu_beats_the_cpu();
        if suits_gpu && !self.move_for_room(&[(EngineKind::Gpu, FEW_PATCHES)], &[])? {
            return Ok(false);
        }
        let refusal = match self.current.world.reserve(Box::new(first.iter().copied().chain(areas))) {
            Err(refusal) if refusal.is_lack_of_room() && first.len() < MOST_MOVED as usize => refusal,
            outcome => return outcome.map(|()| true),
        };
        // A bounded board that the GPU has refused would only be worse off on the CPU.
        let refuser = self.kind();
        let has_ended =
            self.move_for_room(&[(EngineKind::HashLife, MOST_MOVED), (EngineKind::Gpu, MOST_MOVED)], &first)?;
        if has_ended && self.kind() == refuser { Err(refusal) } else { Ok(has_ended) }
    }
}

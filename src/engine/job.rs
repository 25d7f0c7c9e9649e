//! The structs that compute shaders share with the host. A test checks them against naga's layout.

use super::{Layout, layout::Band};
use crate::life::{Axis, Edges, Point};
use bytemuck::{Pod, Zeroable};

pub const DEAD_EDGES: u32 = 0;
pub const TORUS: u32 = 1;
pub const KLEIN_X: u32 = 2;
pub const KLEIN_Y: u32 = 3;
pub const CROSS: u32 = 4;
const SPHERE: u32 = 5;

/// A tile's activity when anything at all may have happened in it.
pub const ALL_ACTIVITY: u32 = (1 << 10) - 1;

/// `Tile` in `shaders/job.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Tile {
    pub activity: [u32; 2],
    pub stamp: u32,
}

/// What one dispatch is told: `Job` in `shaders/job.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Job {
    /// In cells.
    pub width: i32,
    pub height: i32,
    /// These five are as in [`Layout`].
    pub blocks: i32,
    pub tile_blocks: i32,
    pub tile_rows: i32,
    pub tiles_across: i32,
    pub tiles_down: i32,
    /// One of the constants above, and the shift of a torus or Klein bottle in cells.
    pub edges: u32,
    pub shift_x: i32,
    pub shift_y: i32,
    /// These three are as in [`Band`].
    pub origin: i32,
    pub band_top: i32,
    pub band_bottom: i32,
    /// Where the band's two counters and its list start in the buffer of awake tiles.
    pub band_counters: i32,
    pub band_list: i32,
    /// The range of items to work on. Each kernel says what an item is.
    pub first: i32,
    pub end: i32,
    /// The length of the leap.
    pub generations: i32,
    /// 1 if the leap starts on an odd generation.
    pub odd: u32,
    /// Which of a tile's two activities describes the last leap.
    pub side: i32,
    /// 1 if the last leap says nothing about what this one will change.
    pub restart: u32,
    /// The shift stamps changed tiles with this; a count skips tiles with no later stamp.
    pub stamp: u32,
    /// The pyramid level to fill.
    pub level: u32,
    /// 1 if the pyramid counts cells whose two bits differ.
    pub counts_changes: u32,
    /// The plane coordinates of the top-left cell, modulo 2³², then the soup's keys and threshold.
    pub soup_x: i32,
    pub soup_y: i32,
    pub soup_key_0: u32,
    pub soup_key_1: u32,
    pub soup_threshold: u32,
}

impl Job {
    pub fn for_board(layout: &Layout, edges: Edges) -> Self {
        let (edges, shift): (u32, Point) = match edges {
            Edges::Dead => (DEAD_EDGES, Point::ZERO),
            Edges::Torus { shift } => (TORUS, shift),
            Edges::Klein { twisted: Axis::X, shifted } => (KLEIN_X, Point::new(shifted.into(), 0)),
            Edges::Klein { twisted: Axis::Y, shifted } => (KLEIN_Y, Point::new(0, shifted.into())),
            Edges::Cross => (CROSS, Point::ZERO),
            Edges::Sphere => (SPHERE, Point::ZERO),
        };
        let &Layout { size, blocks, tile_blocks, tile_rows, tiles_across, tiles_down, .. } = layout;
        Self {
            width: size.width as i32,
            height: size.height as i32,
            blocks,
            tile_blocks,
            tile_rows,
            tiles_across,
            tiles_down,
            edges,
            shift_x: shift.x as i32,
            shift_y: shift.y as i32,
            ..Self::default()
        }
    }

    pub fn in_band(self, layout: &Layout, number: usize) -> Self {
        let band: &Band = &layout.bands[number];
        Self {
            origin: band.origin,
            band_top: band.rows.start,
            band_bottom: band.rows.end,
            band_counters: 2 * number as i32,
            band_list: 2 * layout.bands.len() as i32 + band.rows.start / layout.tile_rows * layout.tiles_across,
            ..self
        }
    }
}

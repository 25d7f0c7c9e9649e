//! Cells entering and leaving the tiles.

use foldhash::HashMap;

use super::tile::{Inside, Tile, row_within};
use super::tiles::Tiles;
use crate::engines::world::ChangedBins;
use crate::life::{BitPlane, Cells, PATCH_SIDE, Patch, Point, Rect, Region, Size, box_of};

/// Paints the live cells of `cells` onto the tiles in their own states, or kills them unless `are_alive`.
pub fn paint_tiles<T: Tile>(tiles: &mut Tiles<T>, cells: &Cells, are_alive: bool) {
    let side = T::SIDE as i64;
    for (patch_corner, live) in cells.live().patches() {
        let planes = if are_alive { cells.patches_at(patch_corner) } else { Vec::new() };
        for offset in Size::square(PATCH_SIDE / side).at(Point::ZERO).points().map(|at| at * side) {
            let corner = patch_corner + offset;
            let Some(inside) = part_within::<T>(corner, tiles.walls()) else { continue };
            let Inside { rows, columns } = Inside::of(inside);
            let row_of =
                |patch: &Patch, y: usize| patch[offset.y as usize + y] >> offset.x & (columns * (rows >> y & 1));
            if (0..T::SIDE).any(|y| row_of(live, y) != 0) {
                let old = tiles.tile_at(corner);
                let row = |plane: usize, y: usize| {
                    old.row(plane, y) & !row_of(live, y) | planes.get(plane).map_or(0, |patch| row_of(patch, y))
                };
                tiles.replace(corner, T::from_rows(row));
            }
        }
    }
}

pub fn clear_tiles<T: Tile>(tiles: &mut Tiles<T>, area: Rect) {
    for (corner, part) in parts_in(tiles, area) {
        let old = tiles.tile_at(corner);
        tiles.replace(corner, T::from_rows(|plane, y| old.row(plane, y) & !row_within(part, y)));
    }
}

/// Reads the cells in some areas. `planes` is the number of binary digits that the rule's states need.
pub fn read_tiles<T: Tile>(tiles: &Tiles<T>, areas: &[Rect], planes: usize) -> Cells {
    let mut found = vec![BitPlane::default(); planes.min(T::PLANES)];
    for (corner, part) in areas.iter().flat_map(|&area| parts_in(tiles, area)) {
        let tile = tiles.tile_at(corner);
        for (digit, plane) in found.iter_mut().enumerate() {
            plane.add_column(corner, &rows_within::<T>(part, |y| tile.row(digit, y))[..T::SIDE]);
        }
    }
    Cells::from_planes(found)
}

/// Marks the bins in which the tiles differ from `earlier`, a copy of them that this brings up to date.
pub fn mark_tile_changes<T: Tile>(
    tiles: &Tiles<T>,
    earlier: &mut HashMap<Point, T>,
    planes: usize,
    found: &mut [ChangedBins],
) {
    for (corner, _) in tiles.iter().filter(|(_, tile)| **tile != T::EMPTY) {
        earlier.entry(corner).or_insert(T::EMPTY);
    }
    earlier.retain(|&corner, before| {
        let now = tiles.tile_at(corner);
        if now != before {
            let differences =
                |y: usize| (0..planes).fold(0, |any, plane| any | (now.row(plane, y) ^ before.row(plane, y)));
            let rows =
                part_within::<T>(corner, tiles.walls()).map_or([0; _], |part| rows_within::<T>(part, differences));
            for bins in found.iter_mut() {
                bins.mark_rows(corner, &rows[..T::SIDE]);
            }
            *before = *now;
        }
        *now != T::EMPTY
    });
}

/// A region for each tile that has live cells.
pub fn regions_of<T: Tile>(tiles: &Tiles<T>) -> impl Iterator<Item = Region> {
    tiles.iter().filter(|(_, tile)| **tile != T::EMPTY).filter_map(|(corner, tile)| {
        let rows = &live_rows(corner, tile, tiles.walls())[..T::SIDE];
        let population = rows.iter().map(|row| u64::from(row.count_ones())).sum();
        Some(Region { area: box_of(rows)?.moved(corner), population })
    })
}

/// The live cells of the tile at `corner` that lie within the walls.
pub fn live_rows<T: Tile>(corner: Point, tile: &T, walls: Rect) -> Patch {
    part_within::<T>(corner, walls).map_or([0; _], |part| rows_within::<T>(part, |y| tile.live_row(y)))
}

fn rows_within<T: Tile>(part: Rect, row: impl Fn(usize) -> u64) -> Patch {
    let columns = row_within(part, part.y as usize);
    let mut rows = [0; _];
    for (y, cells) in rows.iter_mut().enumerate().take(T::SIDE.min(part.bottom() as usize)).skip(part.y as usize) {
        *cells = row(y) & columns;
    }
    rows
}

/// The part of the tile at `corner` that lies in `area`, from that corner.
fn part_within<T: Tile>(corner: Point, area: Rect) -> Option<Rect> {
    Some(Size::square(T::SIDE as i64).at(corner).intersection(area)?.moved(Point::ZERO - corner))
}

/// The corner of each tile that has live cells and meets `area` within the walls, with the part that does.
fn parts_in<T: Tile>(tiles: &Tiles<T>, area: Rect) -> Vec<(Point, Rect)> {
    let Some(area) = area.intersection(tiles.walls()) else { return Vec::new() };
    let side = T::SIDE as i64;
    let place = |at: Point| Point::new(at.x.div_euclid(side), at.y.div_euclid(side));
    let places = Rect::spanning(place(area.corner()), place(area.last()));
    let corners: Vec<Point> = if places.size().cells() < tiles.count() {
        places.points().map(|at| at * side).collect()
    } else {
        tiles.iter().map(|(corner, _)| corner).collect()
    };
    let parts = corners.into_iter().filter_map(|corner| Some((corner, part_within::<T>(corner, area)?)));
    parts.filter(|&(corner, _)| *tiles.tile_at(corner) != T::EMPTY).collect()
}

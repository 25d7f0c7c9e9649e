//! Cells entering and leaving the pool.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use super::buffer::{Pass, Pool};
use crate::engines::gpu::kernels::{
    BLOCK_BYTES, BLOCK_CELLS, Block, Kernel, MapLayout, SetCells, SoupArea, SoupParameters, Stencil, unpack,
};
use crate::engines::gpu::paging::{Paging, Place};
use crate::engines::gpu::submit::{BLOCK_COST, Operation, PIECE_BYTES, Recording};
use crate::engines::world::Ticket;
use crate::error::Result;
use crate::life::{BitPlane, Cells, DensityMap, MOST_PLANES, PATCH_SIDE, Point, Rect, Size, Soup, low_bits};

/// The cost of filling a block from a density map, of which each cell reads four levels.
const MAPPED_BLOCK_COST: u64 = 8 * BLOCK_COST;

/// Records the painting of live cells. Like the other functions here, it leaves out cells whose page is missing.
pub fn record_add(pool: &Pool, cells: &Cells, recording: &mut Recording) -> Result<()> {
    if pool.paging().planes > 1 {
        record_remove(pool, cells, recording)?;
    }
    for (plane, bits) in (0..pool.paging().planes).zip(cells.planes()) {
        record_set_cells(pool, bits, plane, true, recording)?;
    }
    Ok(())
}

pub fn record_remove(pool: &Pool, cells: &Cells, recording: &mut Recording) -> Result<()> {
    let live: &BitPlane = &cells.live();
    (0..pool.paging().planes).try_for_each(|plane| record_set_cells(pool, live, plane, false, recording))
}

fn record_set_cells(
    pool: &Pool,
    cells: &BitPlane,
    plane: i32,
    is_alive: bool,
    recording: &mut Recording,
) -> Result<()> {
    let paging = pool.paging();
    // With patches over whole blocks, no two stencils share a word.
    let shift = Point::new(paging.origin.x.rem_euclid(BLOCK_CELLS), 0);
    let aligned = cells.cropped(paging.grid.area()).moved(Point::ZERO - shift);
    let mut segments: Vec<(Vec<Stencil>, Vec<u64>)> = vec![Default::default(); pool.table.segments.len()];
    for (corner, patch) in aligned.patches() {
        let area = Size::square(PATCH_SIDE).at(corner + shift);
        for (page, place) in pool.table.pages_over(area) {
            let Some(part) = area.intersection(paging.area_of(page)) else { continue };
            let (stencils, words) = &mut segments[place.segment];
            let block = paging.block_index(place.slot, part.corner());
            stencils.push(Stencil {
                slot: place.slot,
                block: block + plane * paging.plane_blocks(),
                first_word: words.len() as i32,
                rows: part.height as i32,
            });
            words.extend(&patch[(part.y - area.y) as usize..][..part.height as usize]);
        }
    }
    let kernel = Kernel::SetCells;
    for (segment, (stencils, words)) in segments.iter().enumerate().filter(|(_, (stencils, _))| !stencils.is_empty()) {
        let group = pool.context.extra_group(&[&pool.upload(stencils, recording)?, &pool.upload(words, recording)?]);
        let parameters = SetCells { is_alive: is_alive.into() };
        let items = stencils.len() * PATCH_SIDE as usize;
        let pass =
            Pass { kernel: kernel.clone(), parameters, segment, extra: Some(&group), items, cost_an_item: BLOCK_COST };
        pool.record(pass, recording);
    }
    Ok(())
}

/// Records the replacement of an area's cells by a soup, in the pages that the pool has.
pub fn record_fill(pool: &Pool, area: Rect, soup: &Soup, highest: u8, recording: &mut Recording) -> Result<()> {
    let mut segments: Vec<Vec<SoupArea>> = vec![Vec::new(); pool.table.segments.len()];
    for (part, page, place) in parts_of(pool, area) {
        let part = part.moved(Point::ZERO - page.corner());
        let [left, top, right, bottom] = [part.x, part.y, part.right(), part.bottom()].map(|edge| edge as i32);
        let [x, y] = [page.x as u32, page.y as u32];
        segments[place.segment].push(SoupArea { slot: place.slot, x, y, left, top, right, bottom });
    }
    let [key_0, key_1] = soup.keys();
    let (maps, middle) =
        soup.symmetry.map_or((0, Point::ZERO), |(symmetry, area)| (symmetry.maps, area.corner() + area.last()));
    let parameters = SoupParameters {
        key_0,
        key_1,
        threshold: soup.threshold,
        highest: highest.into(),
        maps: maps.into(),
        middle_x: middle.x as u32,
        middle_y: middle.y as u32,
    };
    let kernel = Kernel::Soup { is_symmetric: soup.symmetry.is_some(), has_map: soup.map.is_some() };
    let map: Option<[wgpu::Buffer; 2]> = soup.map.as_ref().map(|map| upload_map(pool, map, recording)).transpose()?;
    let cost_an_item = if map.is_some() { MAPPED_BLOCK_COST } else { BLOCK_COST };
    for (segment, areas) in segments.iter().enumerate().filter(|(_, areas)| !areas.is_empty()) {
        let list = pool.upload(areas, recording)?;
        let buffers: Vec<&wgpu::Buffer> = [&list].into_iter().chain(map.iter().flatten()).collect();
        let group = pool.context.extra_group(&buffers);
        let items = areas.len() * pool.paging().plane_blocks() as usize;
        pool.record(
            Pass { kernel: kernel.clone(), parameters, segment, extra: Some(&group), items, cost_an_item },
            recording,
        );
    }
    Ok(())
}

/// Uploads a map's layout and its levels.
fn upload_map(pool: &Pool, map: &DensityMap, recording: &mut Recording) -> Result<[wgpu::Buffer; 2]> {
    let size = map.bordered.size();
    let layout = MapLayout {
        start: map.scales.map(|scale| scale.start),
        length: map.scales.map(|scale| scale.length),
        whole: map.scales.map(|scale| scale.whole),
        fraction: map.scales.map(|scale| scale.fraction),
        size: [size.width as u32, size.height as u32],
    };
    let word = |pair: &[u16]| -> u32 { u32::from(pair[0]) | u32::from(pair[pair.len() - 1]) << 16 };
    let words: Vec<u32> = map.bordered.rows().chunks(2).map(word).collect();
    Ok([pool.upload(&[layout], recording)?, pool.upload(&words, recording)?])
}

/// The part of `area` in each page that is there, with the page's own area and its place.
fn parts_of(pool: &Pool, area: Rect) -> impl Iterator<Item = (Rect, Rect, Place)> {
    pool.table.pages_over(area).into_iter().filter_map(move |(page, place)| {
        let page = pool.paging().area_of(page);
        Some((page.intersection(area)?.intersection(pool.paging().grid.area())?, page, place))
    })
}

/// Records a read of one bit of every cell in some areas. Bit 0 is the state.
pub fn record_read(
    pool: &Pool,
    areas: impl Iterator<Item = Rect>,
    bit: u32,
    recording: &mut Recording,
) -> Ticket<Cells> {
    let paging = *pool.paging();
    let row_bytes = paging.blocks() as u64 * BLOCK_BYTES;
    let mut parts: Vec<((Rect, usize), Range<u64>)> = Vec::new();
    for (part, page, place) in areas.flat_map(|area| parts_of(pool, area)) {
        for plane in 0..i64::from(paging.planes) {
            let start = pool.bytes_of(place).start + (plane * page.height + part.y - page.y) as u64 * row_bytes;
            parts.push(((part, plane as usize), start..start + part.height as u64 * row_bytes));
        }
    }
    if parts.is_empty() {
        return Ticket::ready(Cells::default());
    }
    parts.sort_unstable_by_key(|(_, range)| range.start);

    let ticket = Ticket::pending();
    let found: Arc<Mutex<[BitPlane; MOST_PLANES]>> = Arc::default();
    let mut pieces =
        parts.chunks((PIECE_BYTES / (paging.plane_blocks() as u64 * BLOCK_BYTES)).max(1) as usize).peekable();
    while let Some(piece) = pieces.next() {
        let joined = piece
            .chunk_by(|a, b| a.1.end == b.1.start)
            .map(|run| (pool.cells.clone(), run[0].1.start..run[run.len() - 1].1.end));
        let areas: Vec<(Rect, usize)> = piece.iter().map(|(part, _)| *part).collect();
        let found = Arc::clone(&found);
        let last = pieces.peek().is_none().then(|| ticket.clone());
        let deliver = move |words: &[u32]| {
            let planes: &mut [BitPlane; MOST_PLANES] = &mut found.lock();
            areas.iter().fold(bytemuck::cast_slice(words), |blocks, &(area, plane)| {
                add_rows(&mut planes[plane], &paging, area, blocks, bit)
            });
            if let Some(ticket) = last {
                ticket.answer(Cells::from_planes(std::mem::take(planes)));
            }
        };
        recording.push(Operation::Read { ranges: joined.collect(), deliver: Box::new(deliver) });
    }
    ticket
}

/// Adds the cells of `area` from the whole rows of its page that `blocks` starts with, and returns the rest.
fn add_rows<'a>(cells: &mut BitPlane, paging: &Paging, area: Rect, blocks: &'a [Block], bit: u32) -> &'a [Block] {
    let (own, rest) = blocks.split_at(area.height as usize * paging.blocks() as usize);
    let page = paging.area_of(paging.page_at(area.corner()));
    for (column, x) in page.columns().step_by(BLOCK_CELLS as usize).enumerate() {
        let mask = low_bits(area.right() - x) & !low_bits(area.x - x);
        if mask != 0 {
            let rows = own[column..].iter().step_by(paging.blocks() as usize);
            let words: Vec<u64> = rows.map(|block| unpack(block.map(|word| word >> bit)) & mask).collect();
            cells.add_column(Point::new(x, area.y), &words);
        }
    }
    rest
}

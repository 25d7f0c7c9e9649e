//! The picture of a wall.

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;

use super::wall::Wall;
use crate::device::{Gpu, PICTURE_FORMAT, Picture, cover_pipeline};
use crate::error::Result;
use crate::shader::assemble;
use crate::view::{Palette, Theme, shader_colour};

pub fn shader_source(planes: u32, cells_a_pixel: u32) -> String {
    assemble("draw/atlas", &[("PLANES", planes as i32), ("CELLS_A_PIXEL", cells_a_pixel as i32)], &[])
}

/// The arrangement of the tiles in the picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub count: u32,
    pub columns: u32,
    pub tile: u32,
    pub gap: u32,
    /// The height of the label below each tile.
    pub label: u32,
}

impl Layout {
    pub fn pitch(self) -> [u32; 2] {
        [self.tile + self.gap, self.tile + self.gap + self.label]
    }

    pub fn size(self) -> [u32; 2] {
        [self.columns * self.pitch()[0] + self.gap, self.count.div_ceil(self.columns) * self.pitch()[1] + self.gap]
    }

    pub fn corner(self, place: u32) -> [u32; 2] {
        [place % self.columns * self.pitch()[0] + self.gap, place / self.columns * self.pitch()[1] + self.gap]
    }

    /// The layout with the largest tiles that fit.
    pub fn within([width, height]: [u32; 2], count: u32, gap: u32, label: u32) -> Self {
        let with = |columns: u32| -> Self {
            let across = width.saturating_sub(gap) / columns;
            let down = (height.saturating_sub(gap) / count.div_ceil(columns)).saturating_sub(label);
            Self { count, columns, tile: across.min(down).saturating_sub(gap).max(1), gap, label }
        };
        let empty = Self { count, columns: 1, tile: 1, gap, label };
        (1..=count).rev().map(with).max_by_key(|layout| layout.tile).unwrap_or(empty)
    }
}

/// The shader's parameters, which are documented there.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct WallUniform {
    pub colours: [[f32; 4]; 7],
    pub side: u32,
    pub words_across: u32,
    pub columns: u32,
    pub tile: u32,
    pub pitch_x: u32,
    pub pitch_y: u32,
    pub margin: u32,
    pub pixels_a_cell: u32,
    pub count: u32,
    pub unused_a: u32,
    pub unused_b: u32,
    pub unused_c: u32,
}

impl WallUniform {
    fn new(wall: &Wall, layout: Layout, theme: &Theme) -> Self {
        let [hot, dying, faint, last] = Palette::stages_of_decay(theme);
        let shape = wall.shape;
        Self {
            colours: [theme.outside, theme.background, theme.live, hot, dying, faint, last]
                .map(|colour| shader_colour(colour, 1.0)),
            side: shape.side,
            words_across: shape.words_across,
            columns: layout.columns,
            tile: layout.tile,
            pitch_x: layout.pitch()[0],
            pitch_y: layout.pitch()[1],
            margin: layout.gap,
            pixels_a_cell: layout.tile.div_ceil(shape.side),
            count: layout.count,
            ..Self::zeroed()
        }
    }
}

pub struct WallPainter {
    gpu: Gpu,
    /// A pipeline for each number of planes and of cells across a pixel.
    pipelines: HashMap<(u32, u32), wgpu::RenderPipeline>,
    pub picture: Picture,
}

impl WallPainter {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), pipelines: HashMap::default(), picture: Picture::new(gpu, PICTURE_FORMAT) }
    }

    /// Draws the wall. `order` has the torus for each place in the layout.
    pub fn paint(&mut self, wall: &Wall, order: &[usize], layout: Layout, theme: &Theme) -> Result<()> {
        self.picture.resize(layout.size())?;
        let places: Vec<[u32; 2]> =
            order.iter().map(|&torus| [torus as u32, u32::from(wall.rules[torus].states) - 2]).collect();
        let hanging = self.gpu.uniform("wall's layout", &WallUniform::new(wall, layout, theme))?;
        let places = self.gpu.storage_with("wall's order", &places)?;
        let resources = [&hanging, &places, &wall.cells].map(wgpu::Buffer::as_entire_binding);
        let planes = wall.shape.planes;
        let cells_a_pixel = (wall.shape.side / layout.tile).clamp(1, 3);
        let compile =
            || cover_pipeline(&self.gpu, "tori", &shader_source(planes, cells_a_pixel), None, &[PICTURE_FORMAT]);
        let pipeline = self.pipelines.entry((planes, cells_a_pixel)).or_insert_with(compile);
        self.picture.draw(&[], pipeline, |pass| {
            pass.set_bind_group(0, &self.gpu.bind(&pipeline.get_bind_group_layout(0), &resources), &[]);
            pass.draw(0..3, 0..1);
            Ok(())
        })
    }
}

//! A rule's icons, as `shaders/draw/board.wgsl` takes them.

use foldhash::HashMap;

use super::scene::Scene;
use super::theme::Rgb;
use crate::device::Gpu;
use crate::error::Result;
use crate::life::Rule;

/// Cells of fewer pixels than this have no room for an icon.
const ICONS_FROM: f64 = 8.0;

#[derive(Default)]
pub struct IconBuffers(HashMap<(Rule, usize), wgpu::Buffer>);

impl IconBuffers {
    /// The icons that a scene shows, if it shows any.
    pub fn suiting(&mut self, scene: &Scene, rule: &Rule, gpu: &Gpu) -> Result<Option<wgpu::Buffer>> {
        let has_room = scene.camera.scale() >= ICONS_FROM && !scene.camera.hexagonal;
        let icons = rule.icons().filter(|_| has_room && scene.colours.look_ahead().is_none());
        let Some((icons, set)) = icons.and_then(|icons| Some((icons, icons.suiting(scene.camera.scale())?))) else {
            return Ok(None);
        };
        if let Some(known) = self.0.get(&(rule.clone(), set.side)) {
            return Ok(Some(known.clone()));
        }
        // The first word is the side. A pixel's last byte says whether it has a colour of its own.
        let are_grey = icons.are_grey();
        let word =
            |&rgb: &Rgb| u32::from_le_bytes([rgb[0], rgb[1], rgb[2], 255 * u8::from(!are_grey && rgb != [0; 3])]);
        let pixels = (1..rule.states()).flat_map(|state| set.icon(state as u8)).map(word);
        let buffer =
            gpu.storage_with("icons", &std::iter::once(set.side as u32).chain(pixels).collect::<Vec<u32>>())?;
        self.0.insert((rule.clone(), set.side), buffer.clone());
        Ok(Some(buffer))
    }
}

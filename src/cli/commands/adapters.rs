//! `lifeshift adapters`.

use crate::cli::terminal;
use crate::device::{self, Class};
use crate::engines::gpu::{Limits, Shape};
use crate::error::Result;
use crate::life::Size;
use crate::platform::Block;

pub fn run() -> Result<()> {
    let instance = device::instance(None);
    let default = device::pick_adapter(&instance, None, None).block().ok().map(|adapter| adapter.get_info());
    for adapter in device::adapters(&instance).block()? {
        let info = adapter.get_info();
        let class = match Class::of(&info) {
            Class::Software => "software",
            Class::Integrated => "integrated GPU",
            Class::Discrete => "discrete GPU",
        };
        terminal::print(&format!(
            "{}{}\n    {class}; driver {}; boards up to {}, memory permitting",
            device::describe(&info),
            if default.as_ref() == Some(&info) { " (default)" } else { "" },
            format!("{} {}", info.driver, info.driver_info).trim(),
            Size::square(Limits::of(&adapter.limits()).largest_square(Shape::default_for(Class::of(&info)).into())),
        ))?;
    }
    Ok(())
}

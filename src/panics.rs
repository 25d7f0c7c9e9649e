//! winit panics when a library is missing or its window is destroyed from outside, and wgpu when EGL
//! refuses the display or a device is lost during a wait. Those are errors.

use std::panic::{self, AssertUnwindSafe, Location};

/// Runs `work`, and returns the message of any panic.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        message.unwrap_or("an unknown fault").trim_end_matches('.').to_owned()
    })
}

/// Keeps the panics that are expected from being printed. One that is a bug still is.
pub fn hush_expected_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let file = info.location().map_or("", Location::file);
        let is_expected = ["winit-", "xkbcommon-", "khronos-egl-"].iter().any(|name| file.contains(name))
            || info.payload_as_str().is_some_and(|message| message.starts_with("Error in Device::poll"));
        if !is_expected {
            usual(info);
        }
    }));
}

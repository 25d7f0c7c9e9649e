//! winit panics when a library is missing or its window is destroyed from outside, and wgpu when EGL
//! refuses the display. Those are errors.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe, Location, PanicHookInfo};

type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;

/// Runs `work`, and returns the message of any panic. One that is a bug is also printed as usual.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let usual: Hook = panic::take_hook();
    panic::set_hook(Box::new(move |info: &PanicHookInfo<'_>| {
        let file: &str = info.location().map_or("", Location::file);
        if !["winit-", "xkbcommon-", "khronos-egl-"].iter().any(|name: &&str| file.contains(name)) {
            usual(info);
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload: Box<dyn Any + Send>| {
        let message: Option<&str> =
            payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        message.unwrap_or("an unknown fault").trim_end_matches('.').to_owned()
    })
}

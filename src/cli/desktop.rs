//! What each system needs of the process.

/// Mesa looks for Wayland whenever it starts, which complains if `XDG_RUNTIME_DIR` is unset, as in
/// a container. A running program cannot safely change its variables, so it starts over with that one.
#[cfg(target_os = "linux")]
pub fn supply_runtime_folder() {
    use std::os::unix::{fs::MetadataExt, process::CommandExt};
    const NAME: &str = "XDG_RUNTIME_DIR";
    if std::env::var_os(NAME).is_none_or(|folder| std::path::Path::new(&folder).is_relative())
        && let (Ok(program), Ok(process)) = (std::env::current_exe(), std::fs::metadata("/proc/self"))
    {
        let mut again: std::process::Command = std::process::Command::new(program);
        drop(again.args(std::env::args_os().skip(1)).env(NAME, format!("/run/user/{}", process.uid())).exec());
    }
}

/// After a double click there is no console, and an error would go unseen.
#[cfg(windows)]
pub fn show_unless_printed(error: &str) {
    use std::os::windows::io::AsRawHandle;
    if std::io::stderr().as_raw_handle().is_null() {
        let dialog: rfd::MessageDialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("lifeshift").set_description(crate::words::sentence(error)).show();
    }
}

//! What Windows needs of the process.

/// Shows an error in a dialog if there is no console, as after a double click.
pub fn show_unless_printed(error: &str) {
    use std::os::windows::io::AsRawHandle;
    if std::io::stderr().as_raw_handle().is_null() {
        let dialog: rfd::MessageDialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("lifeshift").set_description(crate::words::sentence(error)).show();
    }
}

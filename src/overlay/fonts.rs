//! Text in scripts that the built-in fonts lack, such as Chinese.

use std::sync::{Arc, OnceLock};

use egui::FontProvider;

/// A host that has fonts of its own puts them here.
pub static SYSTEM_FONTS: OnceLock<Arc<dyn FontProvider>> = OnceLock::new();

/// Has egui take any missing character from the system's fonts.
pub fn add_system_fonts(context: &egui::Context) {
    if let Some(fonts) = SYSTEM_FONTS.get() {
        context.add_font_provider(Arc::clone(fonts));
    }
}

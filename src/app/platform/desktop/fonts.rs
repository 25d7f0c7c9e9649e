//! Finds the desktop's fonts.

use std::sync::{Arc, LazyLock};

use egui::FontProvider;
use egui::epaint::text::FallbackRequest;
use egui_system_font_provider::SystemFontProvider;

use crate::overlay::SYSTEM_FONTS;

/// Lets the window and films use the system's fonts, which are listed only when the first character is missed.
pub fn offer_system_fonts() {
    static FONTS: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
    SYSTEM_FONTS.get_or_init(|| Arc::new(|request: &FallbackRequest<'_>| FONTS.font_for(request)));
}

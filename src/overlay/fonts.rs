//! Text in scripts that the built-in fonts lack, such as Chinese.

use std::sync::{Arc, LazyLock};

use egui::FontProvider;
use egui::epaint::text::FallbackRequest;
use egui_system_font_provider::SystemFontProvider;

/// Has egui take any missing character from the system's fonts, which are listed only when the first one is missed.
pub fn add_system_fonts(context: &egui::Context) {
    static FONTS: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
    context.add_font_provider(Arc::new(|request: &FallbackRequest<'_>| FONTS.font_for(request)));
}

//! Derives the panels' look from the board's theme, and loads the app's icon.

use std::io::Cursor;

use egui::{Color32, CornerRadius, FontFamily, FontId, Stroke, TextStyle, Visuals};
use winit::window::Icon;

use crate::overlay::{colour, ink};
use crate::view::Theme;

/// Lets an icon stand in any text.
pub fn add_icons(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let lowered = egui::FontTweak { y_offset_factor: 0.1, ..Default::default() };
    let icons = egui::FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(lowered);
    fonts.font_data.insert("icons".to_owned(), icons.into());
    // The icons come after the letters, and before the emoji, some of which have the same codes.
    fonts.families.entry(FontFamily::Proportional).or_default().insert(1, "icons".to_owned());
    context.set_fonts(fonts);
}

pub fn apply(context: &egui::Context, theme: &Theme) {
    let panel = colour(theme.outside);
    let toward_ink = |share: f32| -> Color32 { panel.lerp_to_gamma(ink(theme), share) };
    let mut visuals = if theme.is_dark { Visuals::dark() } else { Visuals::light() };
    visuals.panel_fill = panel;
    visuals.window_fill = panel;
    visuals.extreme_bg_color = colour(theme.background);
    visuals.window_stroke = Stroke::new(1.0, toward_ink(0.2));
    visuals.faint_bg_color = toward_ink(0.04);
    visuals.weak_text_color = Some(toward_ink(0.62));
    visuals.selection.bg_fill = panel.lerp_to_gamma(colour(theme.faint), 0.8);
    visuals.selection.stroke = Stroke::new(1.0, ink(theme));
    visuals.error_fg_color = colour(theme.dying);
    visuals.hyperlink_color = colour(theme.live);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep a paused window awake.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = toward_ink(0.12);
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, 0.0, 0.88),
        (&mut widgets.inactive, 0.09, 0.9),
        (&mut widgets.open, 0.14, 1.0),
        (&mut widgets.hovered, 0.17, 1.0),
        (&mut widgets.active, 0.24, 1.0),
    ] {
        widget.bg_fill = toward_ink(fill);
        widget.weak_bg_fill = toward_ink(fill);
        widget.fg_stroke.color = toward_ink(text);
        widget.corner_radius = CornerRadius::same(5);
    }
    context.set_theme(if theme.is_dark { egui::Theme::Dark } else { egui::Theme::Light });
    context.global_style_mut(|style| {
        style.visuals = visuals;
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = egui::vec2(9.0, 4.0);
        style.spacing.item_spacing = egui::vec2(6.0, 6.0);
        style.spacing.interact_size.y = 24.0;
        for (kind, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0), (TextStyle::Heading, 19.0)]
        {
            style.text_styles.insert(kind, FontId::new(size, FontFamily::Proportional));
        }
    });
}

pub fn icon() -> Option<Icon> {
    let image = decode_png(include_bytes!("../../assets/icons/128x128.png"))?;
    let pixels = image.pixels().iter().flat_map(Color32::to_srgba_unmultiplied).collect();
    Icon::from_rgba(pixels, image.width() as u32, image.height() as u32).ok()
}

/// Decodes one of the program's own pictures.
pub fn decode_png(file: &[u8]) -> Option<egui::ColorImage> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let png::OutputInfo { width, height, .. } = reader.next_frame(&mut pixels).ok()?;
    Some(egui::ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &pixels))
}

//! Shows the export dialog, with its preview.

use egui::{Color32, ColorImage, DragValue, Rect, TextureHandle, Ui, Vec2};

use crate::app::input::{Action, Export, Purpose, keys};
use crate::app::panels::fields::{Answer, buttons, row};
use crate::app::session::ExportPreview;
use crate::export::Quality;

/// Each kind has a name, an extension, and whether its frames are numbered files.
const KINDS: [(&str, &str, bool); 4] = [
    ("PNG picture", "png", false),
    ("GIF film", "gif", false),
    ("MP4 film", "mp4", false),
    ("Numbered PNGs", "png", true),
];
const PRESETS: [(&str, [u32; 2]); 4] =
    [("720p", [1280, 720]), ("1080p", [1920, 1080]), ("4K", [3840, 2160]), ("Portrait", [1080, 1920])];
/// The rest of the dialog needs this many points of the window's height.
const FORM_HEIGHT: f32 = 420.0;

pub struct ExportForm {
    export: Export,
    /// Holds the last preview, or the reason that there is none.
    preview: Option<Result<TextureHandle, String>>,
}

impl ExportForm {
    pub fn new() -> Self {
        Self { export: Export::usual(), preview: None }
    }

    /// Makes ready for a new opening of the dialog. `is_directed` is whether a tour has the camera.
    pub fn start(&mut self, is_directed: bool) {
        self.export.tour |= is_directed;
        self.preview = None;
    }

    pub fn show(&mut self, ui: &mut Ui, preview: &mut ExportPreview, has_tour: bool) -> Answer {
        ui.heading("Export a picture or film");
        self.show_preview(ui, preview);
        let export = &mut self.export;
        export.tour &= has_tour;
        choose_file(ui, export);
        choose_contents(ui, export, has_tour);
        preview.ask_for(*export);
        buttons(ui, "Export…", Ok(Action::ChooseFile(Purpose::Export(*export))))
    }

    fn show_preview(&mut self, ui: &mut Ui, preview: &mut ExportPreview) {
        let height = (ui.ctx().content_rect().height() - FORM_HEIGHT).clamp(60.0, 264.0);
        let (room, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), height), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Preview"));
        let size = Vec2::from(self.export.frame.map(|side| side as f32));
        let frame = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        if let Some(picture) = preview.fresh.take() {
            self.preview = Some(picture.map(|picture| {
                let factor = (picture.width() as f32 / frame.width() / ui.ctx().pixels_per_point()) as usize;
                ui.ctx().load_texture("export preview", reduced(&picture, factor), egui::TextureOptions::LINEAR)
            }));
        }
        match &self.preview {
            Some(Ok(texture)) => egui::Image::new(texture).paint_at(ui, frame),
            Some(Err(problem)) => drop(ui.place(room, egui::Label::new(format!("No preview: {problem}")).wrap())),
            None => {}
        }
        ui.painter().rect_stroke(frame, 0, ui.visuals().window_stroke, egui::StrokeKind::Inside);
    }
}

fn choose_file(ui: &mut Ui, export: &mut Export) {
    row(ui, "Kind", |ui| {
        for (name, extension, numbered) in KINDS {
            if !keys::is_offered(&Action::ChooseFile(Purpose::Export(Export { extension, numbered, ..*export }))) {
                continue;
            }
            if ui.selectable_label((export.extension, export.numbered) == (extension, numbered), name).clicked() {
                (export.extension, export.numbered) = (extension, numbered);
            }
        }
    });
    row(ui, "Pixels", |ui| {
        for side in &mut export.frame {
            ui.add(DragValue::new(side).range(16..=8192));
        }
        for (name, frame) in PRESETS {
            ui.selectable_value(&mut export.frame, frame, name);
        }
    });
    row(ui, "Quality", |ui| {
        if export.extension == "png" {
            ui.weak(if export.numbered { "Exact. The frames go into a new folder." } else { "Exact." });
        } else {
            ui.add(egui::Slider::new(&mut export.quality.0, Quality::RANGE));
            ui.weak(if export.extension == "mp4" { "An MP4 needs ffmpeg." } else { "Lower is smaller." });
        }
    });
}

fn choose_contents(ui: &mut Ui, export: &mut Export, has_tour: bool) {
    row(ui, "Show", |ui| {
        ui.checkbox(&mut export.has_grid, "Grid");
        ui.checkbox(&mut export.has_words, "Words")
            .on_hover_text("Labels and neighbour counts, or a tour's captions, labels and scale bar");
        ui.checkbox(&mut export.caption, "The generation");
    });
    if has_tour {
        let text =
            if export.is_film() { "Film the tour, from its start to its end" } else { "Show the end of the tour" };
        row(ui, "Tour", |ui| ui.checkbox(&mut export.tour, text));
    }
    if export.is_film() && !export.tour {
        row(ui, "Generations", |ui| {
            ui.add(DragValue::new(&mut export.generations).range(0..=u32::MAX));
            ui.weak("with a frame every");
            ui.add(DragValue::new(&mut export.every).range(1..=u32::MAX));
        });
        row(ui, "Camera", |ui| {
            ui.add_enabled(!export.zoom_in, egui::Checkbox::new(&mut export.follow, "Follow the pattern"));
            ui.checkbox(&mut export.zoom_in, "Zoom in from afar");
        });
    }
}

/// Averages squares of `factor` pixels a side. A texture that is merely drawn small would lose its thin lines.
fn reduced(picture: &ColorImage, factor: usize) -> ColorImage {
    let factor = factor.min(picture.width()).min(picture.height()).max(1);
    let [width, height] = picture.resolution().map(|side| side / factor);
    let average = |index: usize| -> Color32 {
        let (left, top) = (index % width * factor, index / width * factor);
        let square = || (0..factor * factor).map(|at| picture[(left + at % factor, top + at / factor)]);
        let part = |part: usize| (square().map(|pixel| usize::from(pixel[part])).sum::<usize>() / factor.pow(2)) as u8;
        Color32::from_rgb(part(0), part(1), part(2))
    };
    ColorImage::new([width, height], (0..width * height).map(average).collect())
}

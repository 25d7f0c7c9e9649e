//! Shows the dialog for choosing a rule: a form, beside a wall of tori under other rules.

use std::sync::Arc;

use egui::{Button, Event, PointerButton, Pos2, TextureId, Ui, Vec2};

use super::transitions::toggles;
use super::wall;
use crate::analysis::RuleRange;
use crate::app::input::{Action, Dialog, Purpose, keys};
use crate::app::modes::{AtlasRequest, AtlasRunner, Selection};
use crate::app::panels::context::is_narrow;
use crate::app::panels::fields::{Answer, buttons, choose_by_arrows, text_field};
use crate::app::session::{RuleFolders, Tab};
use crate::app::source::{fresh_seed, soup_under};
use crate::app::storage::Settings;
use crate::atlas::{Behaviour, Family, WallRule};
use crate::device::Class;
use crate::document::Command;
use crate::engines::gpu::GpuContext;
use crate::life::{NAMED_RULES, Point, Rule, in_words};
use crate::view::Theme;
use crate::words::{excerpt, grouped};

const FORM_POINTS: f32 = 296.0;

/// Finds the rule that a name means on a tab's board. The form may change the settings' folder of rule files.
pub struct RuleFinder<'a> {
    pub tab: &'a Tab,
    pub folders: &'a RuleFolders,
    pub settings: &'a mut Settings,
}

impl RuleFinder<'_> {
    fn find(&self, text: &str) -> Result<Rule, String> {
        self.folders.for_tab(self.tab, self.settings).find(text).map_err(|error| error.to_string())
    }

    /// Finds the rule in the form's two fields. A folder that exists becomes the setting.
    fn find_typed(&mut self, text: &str, folder: &str) -> Result<Rule, String> {
        let folder = std::path::absolute(folder.trim()).ok();
        if folder != self.settings.rules && folder.as_ref().is_some_and(|folder| !folder.is_dir()) {
            return Err("There is no such folder.".to_owned());
        }
        self.settings.rules = folder;
        if text.contains(':') {
            return Err("The grid belongs to the board; choose it with New board.".to_owned());
        }
        self.find(text)
    }
}

pub struct Atlas {
    /// This is egui's id for the wall's picture.
    pub texture: TextureId,
    text: String,
    folder: String,
    /// Caches the rule that the text and the folder last led to, since a rule file takes long to read.
    found: Option<([String; 2], Result<Rule, String>)>,
    selection: Selection,
    is_sorted: bool,
    last_clicked: Option<WallRule>,
    /// Holds the pattern that the atlas was opened for, and the range of rules in which it works.
    subject: Option<(RuleRange, Arc<Vec<Point>>)>,
}

impl Atlas {
    /// `room` is the window's size, in points.
    pub fn new(class: Class, room: Vec2) -> Self {
        let most = if class == Class::Software { 64 } else { 256 };
        // A tile with its label takes about a square of this side.
        let labelled = ((room.x - FORM_POINTS - 48.0) * (room.y - 110.0) / (6.0 * wall::LABEL_POINTS).powi(2)) as usize;
        let count = [256, 64].into_iter().find(|&count| count <= most.min(labelled)).unwrap_or(16);
        let selection = Selection { family: Family::Named, count, seed: fresh_seed(), pattern: None };
        let (texture, text, folder) = Default::default();
        Self { texture, text, folder, found: None, selection, is_sorted: true, last_clicked: None, subject: None }
    }

    /// Takes up the board's rule, and any pattern that the dialog is for.
    pub fn start(&mut self, rule: &Rule, settings: &Settings, dialog: &Dialog) {
        self.folder = settings.rules.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        self.selection.family = Family::Named;
        self.found = None;
        self.breed(rule);
        self.subject =
            if let Dialog::AcrossRules(range, cells) = dialog { Some((*range, Arc::clone(cells))) } else { None };
        self.selection.pattern = self.subject.clone().map(|(_, cells)| cells);
        self.selection.family =
            self.subject.as_ref().map_or(self.selection.family, |&(range, _)| Family::Within(range));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        finder: &mut RuleFinder<'_>,
        runner: &mut AtlasRunner,
        gpu_context: &GpuContext,
        fresh: bool,
    ) -> Answer {
        let height = ui.ctx().content_rect().height() - 34.0;

        self.walk(choose_by_arrows(ui), runner);
        let is_stacked = is_narrow(ui.ctx());
        let [form_height, wall_height] = if is_stacked { [0.42 * height, 0.56 * height] } else { [height; 2] };
        let both = |ui: &mut Ui| {
            let form = |ui: &mut Ui| {
                ui.set_width(if is_stacked { ui.available_width() } else { FORM_POINTS });
                let scrolling = egui::ScrollArea::vertical().min_scrolled_height(form_height).max_height(form_height);
                scrolling.show(ui, |ui| self.form(ui, finder, fresh)).inner
            };
            let (answer, from_form) = ui.vertical(form).inner;
            let from_wall = ui.vertical(|ui| self.wall(ui, runner, finder.settings.theme(), wall_height)).inner;
            let open = |rule: Rule| -> Answer { Answer::Act(Box::new(Action::open(soup_under(&rule, gpu_context)))) };
            from_wall.or(from_form).map_or(answer, open)
        };
        if is_stacked { ui.vertical(both).inner } else { ui.horizontal_top(both).inner }
    }

    /// Puts a rule in the form, and fills the wall with similar rules.
    fn breed(&mut self, rule: &Rule) {
        self.text = rule.to_string();
        self.selection.family = match (rule.try_into(), self.selection.family) {
            (Ok(rule), Family::ByTransitions(_)) => Family::ByTransitions(rule),
            (Ok(rule), _) => Family::Around(rule),
            (Err(_), _) => Family::Named,
        };
    }

    fn chosen(&self) -> Option<WallRule> {
        self.found.as_ref().and_then(|(_, rule)| rule.as_ref().ok()?.try_into().ok())
    }

    /// Puts in the form the rule that is `places` tiles further along the wall.
    fn walk(&mut self, places: isize, runner: &AtlasRunner) {
        let Some(running) = runner.running.as_ref().filter(|_| places != 0) else { return };
        let rules: Vec<WallRule> = running.order.iter().map(|&torus| running.wall.rules[torus]).collect();
        let place =
            rules.iter().position(|&rule| Some(rule) == self.chosen()).map_or(0, |place| place as isize + places);
        self.text = rules[place.rem_euclid(rules.len() as isize) as usize].rule().to_string();
    }

    /// Shows the form, and gives its answer and any rule that is to be opened on a fresh soup.
    fn form(&mut self, ui: &mut Ui, finder: &mut RuleFinder<'_>, fresh: bool) -> (Answer, Option<Rule>) {
        ui.heading("Atlas of rules");
        let before = self.text.clone();
        text_field(ui, "Rule", &mut self.text, fresh);
        let fields = [self.text.clone(), self.folder.clone()];
        self.found.take_if(|(known, _)| *known != fields);
        let typed = self.found.get_or_insert_with(|| (fields, finder.find_typed(&self.text, &self.folder))).1.clone();
        let confirm =
            |ui: &mut Ui| buttons(ui, "Use this rule", typed.clone().map(|rule| Action::Do(Command::SetRule(rule))));
        // On a phone most of the form is scrolled out of sight.
        let early_answer = is_narrow(ui.ctx()).then(|| confirm(ui));
        if let Some(rule) = self.chosen() {
            self.selection.family = if before == self.text { self.selection.family } else { Family::Around(rule) };
            if let Some(changed) = toggles(ui, rule) {
                self.breed(&changed.rule());
            }
        }
        if let Ok(rule) = &typed {
            ui.label(in_words(rule));
            if self.chosen().is_none() {
                ui.weak("The wall cannot run this kind of rule, so it shows others.");
            }
        }
        let opens = ui.input_mut(|input| input.consume_key(egui::Modifiers::SHIFT, egui::Key::Enter));
        let answer = early_answer.unwrap_or_else(|| confirm(ui));
        let soup = ui.add_enabled(typed.is_ok(), Button::new("Open it on a fresh soup").shortcut_text("Shift+Enter"));
        ui.separator();
        self.lists(ui, finder);
        if keys::is_offered(&Action::ChooseFile(Purpose::Folder)) {
            text_field(ui, "Rule files in", &mut self.folder, false);
        }
        (answer, typed.ok().filter(|_| opens || soup.clicked()))
    }

    fn lists(&mut self, ui: &mut Ui, finder: &RuleFinder<'_>) {
        let mut picked: Option<&str> = None;
        ui.menu_button("Well-known rules", |ui| {
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                let names = NAMED_RULES.iter().map(|(name, _)| *name).chain(["LifeHistory", "WireWorld"]);
                for name in names {
                    if ui.button(name).clicked() {
                        picked = Some(name);
                    }
                }
            });
        });
        ui.horizontal_wrapped(|ui| {
            if !finder.settings.recent_rules.is_empty() {
                ui.weak("Recent");
            }
            for rule in &finder.settings.recent_rules {
                let name: &str = NAMED_RULES.iter().find(|(_, known)| known == rule).map_or(rule, |(name, _)| name);
                if ui.add(Button::new(excerpt(name)).small().truncate()).clicked() {
                    picked = Some(rule);
                }
            }
        });
        if let Some(text) = picked {
            self.text = text.to_owned();
            if let Ok(rule) = finder.find(text) {
                self.breed(&rule);
            }
        }
    }

    /// Shows the wall, and gives any rule that a double click asks to open on the big board.
    fn wall(&mut self, ui: &mut Ui, runner: &mut AtlasRunner, theme: &Theme, height: f32) -> Option<Rule> {
        let top = ui.cursor().top();
        let density = ui.ctx().pixels_per_point();
        ui.horizontal_wrapped(|ui| self.choices(ui));
        let size = egui::vec2(ui.available_width(), height - (ui.cursor().top() - top) - 32.0).max(Vec2::splat(32.0));
        let response = ui.allocate_response(size, egui::Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Wall"));
        let [gap, label, across, down] =
            [4.0, wall::LABEL_POINTS, size.x, size.y].map(|points| (points * density) as u32);
        let request = AtlasRequest {
            selection: self.selection.clone(),
            is_sorted: self.is_sorted,
            room: [across, down],
            gap,
            label,
        };
        runner.ask_for(request);
        let running = runner.running.as_ref()?;
        wall::show(ui, &response, running, self.texture, self.chosen(), theme);
        ui.horizontal(|ui| {
            for kind in [Behaviour::Chaotic, Behaviour::Settles, Behaviour::Explodes, Behaviour::Dies] {
                ui.colored_label(wall::tint(kind, theme), kind.name());
            }
            let advice = "A click breeds a new wall, and a double click opens the rule.";
            let text = format!("Generation {}. {advice}", grouped(running.wall.generation));
            ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate());
        });
        // A slow frame may hold both clicks of a double click. Otherwise the first click has already replaced the wall.
        let clicks = ui.input(|input| input.events.iter().filter_map(click_place).collect::<Vec<Pos2>>());
        let clicked = clicks.first().and_then(|&place| wall::rule_at(place, ui, &response, running));
        if response.double_clicked() {
            return if clicks.len() > 1 { clicked } else { clicked.and(self.last_clicked) }.map(WallRule::rule);
        }
        if response.clicked() {
            self.last_clicked = clicked;
            if let Some(rule) = clicked {
                self.breed(&rule.rule());
            }
        }
        None
    }

    fn choices(&mut self, ui: &mut Ui) {
        let near = self.chosen().map(Family::Around);
        let by_transitions = self.chosen().filter(|rule| rule.counts().is_some()).map(Family::ByTransitions);
        let Selection { family, count, seed, pattern } = &mut self.selection;
        if let Some((range, cells)) = &self.subject {
            ui.selectable_value(pattern, Some(cells.clone()), "The pattern");
            ui.selectable_value(pattern, None, "A soup");
            ui.separator();
            ui.selectable_value(family, Family::Within(*range), "Its rules");
        }
        let button = Button::selectable(matches!(family, Family::Around(_)), "Near this rule");
        if ui.add_enabled(near.is_some(), button).clicked() {
            *family = near.unwrap_or(*family);
        }
        if let Some(near) = by_transitions
            && ui.selectable_label(matches!(family, Family::ByTransitions(_)), "By letters").clicked()
        {
            *family = near;
        }
        ui.selectable_value(family, Family::Named, "Named");
        ui.selectable_value(family, Family::Random, "Random");
        ui.separator();
        for tori in [16, 64, 256, 1024] {
            ui.selectable_value(count, tori, grouped(tori as u64));
        }
        ui.separator();
        ui.checkbox(&mut self.is_sorted, "Sort by behaviour");
        *seed += u64::from(ui.button("Again").on_hover_text("Another soup, and another choice of rules").clicked());
    }
}

fn click_place(event: &Event) -> Option<Pos2> {
    let Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } = event else { return None };
    Some(*pos)
}

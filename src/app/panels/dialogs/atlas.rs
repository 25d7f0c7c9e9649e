//! Choosing a rule: a form, beside a wall of others.

use egui::{Button, Event, PointerButton, Pos2, TextureId, Ui, Vec2};
use internment::Intern;

use super::transitions::toggles;
use super::wall;
use crate::analysis::RuleRange;
use crate::app::input::{Action, Dialog, Leaving};
use crate::app::modes::{AtlasRequest, Selection};
use crate::app::panels::fields::{Answer, buttons, choose_by_arrows, text_field};
use crate::app::session::Workbench;
use crate::app::source::{fresh_seed, soup_under};
use crate::atlas::{Behaviour, Family, WallRule};
use crate::device::Class;
use crate::document::Command;
use crate::life::{NAMED_RULES, Point, Rule, in_words};
use crate::words::{excerpt, grouped};

const FORM_POINTS: f32 = 296.0;

pub struct Atlas {
    text: String,
    folder: String,
    /// What they came to last, since a rule file takes long to read.
    found: Option<([String; 2], Result<Rule, String>)>,
    selection: Selection,
    is_sorted: bool,
    last_clicked: Option<WallRule>,
    /// The pattern that the atlas was opened for, and its rules.
    subject: Option<(RuleRange, Intern<Vec<Point>>)>,
}

impl Atlas {
    /// `room` is the window's size, in points.
    pub fn new(workbench: &Workbench, room: Vec2) -> Self {
        let most = if workbench.gpu_context.gpu.class == Class::Software { 64 } else { 256 };
        // A tile with its label takes about a square of this side.
        let labelled = ((room.x - FORM_POINTS - 48.0) * (room.y - 110.0) / (6.0 * wall::LABEL_POINTS).powi(2)) as usize;
        let count = [256, 64].into_iter().find(|&count| count <= most.min(labelled)).unwrap_or(16);
        let selection = Selection { family: Family::Named, count, seed: fresh_seed(), pattern: None };
        Self {
            text: String::new(),
            folder: String::new(),
            found: None,
            selection,
            is_sorted: true,
            last_clicked: None,
            subject: None,
        }
    }

    /// Takes up the board's rule, and any pattern that the dialog is for.
    pub fn start(&mut self, workbench: &Workbench, dialog: &Dialog) {
        self.folder = workbench.settings.rules.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        self.selection.family = Family::Named;
        self.found = None;
        self.breed(workbench.tab.document.universe().rule());
        self.subject = if let Dialog::Across(range, cells) = *dialog { Some((range, cells)) } else { None };
        self.selection.pattern = self.subject.map(|(_, cells)| cells);
        self.selection.family = self.subject.map_or(self.selection.family, |(range, _)| Family::Within(range));
    }

    pub fn show(&mut self, ui: &mut Ui, workbench: &mut Workbench, texture: TextureId, fresh: bool) -> Answer {
        let height = ui.ctx().content_rect().height() - 34.0;

        self.walk(choose_by_arrows(ui), workbench);
        let both = ui.horizontal_top(|ui| {
            let form = |ui: &mut Ui| {
                ui.set_width(FORM_POINTS);
                egui::ScrollArea::vertical()
                    .min_scrolled_height(height)
                    .max_height(height)
                    .show(ui, |ui| self.form(ui, workbench, fresh))
                    .inner
            };
            let answer = ui.vertical(form).inner;
            let opened = ui.vertical(|ui| self.wall(ui, workbench, height, texture)).inner;
            opened.map_or(answer, |rule| Answer::Act(Box::new(open(rule, workbench))))
        });
        both.inner
    }

    /// Puts a rule in the form, and hangs its like on the wall.
    fn breed(&mut self, rule: Rule) {
        self.text = rule.to_string();
        self.selection.family = match (rule.try_into(), self.selection.family) {
            (Ok(rule), Family::ByTransitions(_)) => Family::ByTransitions(rule),
            (Ok(rule), _) => Family::Around(rule),
            (Err(_), _) => Family::Named,
        };
    }

    fn chosen(&self) -> Option<WallRule> {
        self.found.as_ref().and_then(|(_, rule)| rule.clone().ok()?.try_into().ok())
    }

    /// Takes the rule so many places along the wall.
    fn walk(&mut self, places: isize, workbench: &Workbench) {
        let Some(running) = workbench.atlas.running.as_ref().filter(|_| places != 0) else { return };
        let rules: Vec<WallRule> = running.order.iter().map(|&torus| running.wall.rules[torus]).collect();
        let place =
            rules.iter().position(|&rule| Some(rule) == self.chosen()).map_or(0, |place| place as isize + places);
        self.text = rules[place.rem_euclid(rules.len() as isize) as usize].rule().to_string();
    }

    fn form(&mut self, ui: &mut Ui, workbench: &mut Workbench, fresh: bool) -> Answer {
        ui.heading("Atlas of rules");
        let before = self.text.clone();
        text_field(ui, "Rule", &mut self.text, fresh);
        let fields = [self.text.clone(), self.folder.clone()];
        self.found.take_if(|(known, _)| *known != fields);
        let typed =
            self.found.get_or_insert_with(|| (fields, find_rule(&self.text, &self.folder, workbench))).1.clone();
        if let Some(rule) = self.chosen() {
            self.selection.family = if before == self.text { self.selection.family } else { Family::Around(rule) };
            if let Some(changed) = toggles(ui, rule) {
                self.breed(changed.rule());
            }
        }
        if let Ok(rule) = typed {
            ui.label(in_words(rule));
            if self.chosen().is_none() {
                ui.weak("The wall cannot run this kind of rule, so it shows others.");
            }
        }
        let opens = ui.input_mut(|input| input.consume_key(egui::Modifiers::SHIFT, egui::Key::Enter));
        let answer = buttons(ui, "Use this rule", typed.clone().map(|rule| Action::Do(Command::SetRule(rule))));
        let soup = ui.add_enabled(typed.is_ok(), Button::new("Open it on a fresh soup").shortcut_text("Shift+Enter"));
        ui.separator();
        self.lists(ui, workbench);
        text_field(ui, "Rule files in", &mut self.folder, false);
        typed
            .ok()
            .filter(|_| opens || soup.clicked())
            .map_or(answer, |rule| Answer::Act(Box::new(open(rule, workbench))))
    }

    fn lists(&mut self, ui: &mut Ui, workbench: &Workbench) {
        let mut picked: Option<&str> = None;
        ui.menu_button("Well-known rules", |ui| {
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                let names = NAMED_RULES.iter().map(|(name, _)| *name).chain(["LifeHistory", "WireWorld"]);
                for name in names {
                    picked = ui.button(name).clicked().then_some(name).or(picked);
                }
            });
        });
        ui.horizontal_wrapped(|ui| {
            if !workbench.settings.recent_rules.is_empty() {
                ui.weak("Recent");
            }
            for rule in &workbench.settings.recent_rules {
                let name: &str = NAMED_RULES.iter().find(|(_, known)| known == rule).map_or(rule, |(name, _)| name);
                picked =
                    ui.add(Button::new(excerpt(name)).small().truncate()).clicked().then_some(rule.as_str()).or(picked);
            }
        });
        if let Some(text) = picked {
            self.text = text.to_owned();
            if let Ok(rule) = workbench.rulebook().find(text) {
                self.breed(rule);
            }
        }
    }

    /// Gives a rule that is to be opened on the big board.
    fn wall(&mut self, ui: &mut Ui, workbench: &mut Workbench, height: f32, texture: TextureId) -> Option<Rule> {
        let theme = workbench.settings.theme();
        let top = ui.cursor().top();
        let density = ui.ctx().pixels_per_point();
        ui.horizontal_wrapped(|ui| self.choices(ui));
        let size = egui::vec2(ui.available_width(), height - (ui.cursor().top() - top) - 32.0).max(Vec2::splat(32.0));
        let response = ui.allocate_response(size, egui::Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Wall"));
        let [gap, label, across, down] =
            [4.0, wall::LABEL_POINTS, size.x, size.y].map(|points| (points * density) as u32);
        let request =
            AtlasRequest { selection: self.selection, is_sorted: self.is_sorted, room: [across, down], gap, label };
        workbench.atlas.ask_for(request);
        let running = workbench.atlas.running.as_ref()?;
        wall::show(ui, &response, running, texture, self.chosen(), theme);
        ui.horizontal(|ui| {
            for kind in [Behaviour::Chaotic, Behaviour::Settles, Behaviour::Explodes, Behaviour::Dies] {
                ui.colored_label(wall::tint(kind, theme), kind.name());
            }
            let advice = "A click breeds a new wall, and a double click opens the rule.";
            ui.add(
                egui::Label::new(
                    egui::RichText::new(format!("Generation {}. {advice}", grouped(running.wall.generation))).weak(),
                )
                .truncate(),
            );
        });
        // A slow frame may have both clicks of a double click. Otherwise the first has hung another wall under the pointer.
        let clicks = ui.input(|input| input.events.iter().filter_map(click_place).collect::<Vec<Pos2>>());
        let clicked = clicks.first().and_then(|&place| wall::rule_at(place, ui, &response, running));
        if response.double_clicked() {
            return if clicks.len() > 1 { clicked } else { clicked.and(self.last_clicked) }.map(WallRule::rule);
        }
        if response.clicked() {
            self.last_clicked = clicked;
            if let Some(rule) = clicked {
                self.breed(rule.rule());
            }
        }
        None
    }

    fn choices(&mut self, ui: &mut Ui) {
        let near = self.chosen().map(Family::Around);
        let by_transitions = self.chosen().filter(|rule| rule.counts().is_some()).map(Family::ByTransitions);
        let Selection { family, count, seed, pattern } = &mut self.selection;
        if let Some((range, cells)) = self.subject {
            ui.selectable_value(pattern, Some(cells), "The pattern");
            ui.selectable_value(pattern, None, "A soup");
            ui.separator();
            ui.selectable_value(family, Family::Within(range), "Its rules");
        }
        if ui
            .add_enabled(near.is_some(), Button::selectable(matches!(family, Family::Around(_)), "Near this rule"))
            .clicked()
        {
            *family = near.unwrap_or(*family);
        }
        if let Some(near) = by_transitions
            .filter(|_| ui.selectable_label(matches!(family, Family::ByTransitions(_)), "By letters").clicked())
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
    if let Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } = event {
        Some(*pos)
    } else {
        None
    }
}

fn open(rule: Rule, workbench: &Workbench) -> Action {
    Action::Leave(Leaving::Open(soup_under(rule, &workbench.gpu_context)))
}

/// A folder that exists becomes the setting.
fn find_rule(text: &str, folder: &str, workbench: &mut Workbench) -> Result<Rule, String> {
    let folder = std::path::absolute(folder.trim()).ok();
    if folder != workbench.settings.rules && folder.as_ref().is_some_and(|folder| !folder.is_dir()) {
        return Err("There is no such folder.".to_owned());
    }
    workbench.settings.rules = folder;
    if text.contains(':') {
        return Err("The grid belongs to the board; choose it with New board.".to_owned());
    }
    workbench.rulebook().find(text).map_err(|error| error.to_string())
}

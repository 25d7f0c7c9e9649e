//! Parses tokens into a script. A bad command is noted, and the rest is still read.

use super::annotation::{Annotation, Figure, Style};
use super::arguments::Arguments;
use super::pasting::{self, PasteReader, Refusal};
use super::script::{Arrival, Endings, Framing, PointOfInterest, Script, USUAL_RATE, Waypoint};
use super::tokens::{Token, Tokens};
use crate::life::{Point, Rule};
use crate::words::{excerpt, grouped};

/// `docs/tours.md` states these limits.
const MOST_ANNOTATIONS: usize = 20_000;
const MOST_VIEWS: usize = 10_000;

/// The commands that change only how LifeViewer looks, grouped by the number of arguments that they take.
const SKIPPED: [(usize, &str); 2] = [
    (
        0,
        "NOCOPY NOGRAPH NOGUI NOPERFWARNING NOREPORT NOSOURCE NOSTEPBACK NOTHROTTLE SHOWGENSTATS SHOWINFOBAR SHOWTIMING \
         HEXCELLS SQUARECELLS TRIANGULARCELLS AUTOHIDEGUI AUTOIDENTIFY BASIC CELLBORDERS EXCLUSIVEPLAY EXTENDEDTIMING \
         FASTLOOKUP GRAPH GRAPHPOINTS HARDRESET ICONS IGNOREEXCLUSIVE MAXIMIZE NEIGHBOR NEIGHBOUR PLAYTIME QUALITY \
         RAINBOW SUPPRESS THUMBSTART TIME VIEWONLY STARS SNOW THUMBNAIL THUMBLAUNCH STATE1FIT",
    ),
    (
        1,
        "ANGLE THEME SHADER LAYERS DEPTH TILT WIDTH HEIGHT POPUPWIDTH POPUPHEIGHT THUMBSIZE THUMBZOOM GRAPHOPACITY \
         HISTORYSTATES AGESTATES LABELALIGN MAXGRIDSIZE DELETERANGE TITLE",
    ),
];
/// The commands that change cells in ways of LifeViewer's own.
const CHANGING_CELLS: &str = "RANDOMIZE RANDOMIZE2 RANDREVERSIBLE RANDFIXEDPOP KILLGLIDERS REVERSESTART";
/// The settings of LifeViewer's random commands, which do nothing alone.
const RANDOM_SETTINGS: &str = "RANDSEED RANDWIDTH RANDHEIGHT RANDFILL RANDCHANCE";
/// What LifeViewer calls the states of History.
const HISTORY_STATES: [&str; 7] = ["OFF", "ON", "HISTORY", "MARK1", "MARKOFF", "MARK2", "KILL"];
/// What the names of annotations and of their settings start with.
const FAMILIES: [&str; 3] = ["LABEL", "ARROW", "POLY"];

/// The script in some comments, if they have one. X and Y count from `origin`.
pub fn read_script(comments: &[String], origin: Point, rule: &Rule) -> Option<Script> {
    let tokens = Some(Tokens::of(comments)).filter(|tokens| tokens.has_script)?;
    let start = Waypoint {
        arrival: Arrival::AtGeneration(0),
        framing: Framing::default(),
        rate: USUAL_RATE,
        is_linear: [false; 3],
        message: None,
    };
    let mut parser = Parser {
        arguments: Arguments(&tokens.list),
        script: Script { waypoints: vec![start], ..Script::default() },
        origin: [origin.x as f64, origin.y as f64],
        rule: rule.clone(),
        styles: [18.0, 2.0, 2.0].map(Style::of_size),
        is_in_point: false,
        last_generation: 0,
        track_period: None,
        adds_labels: false,
        has_step: false,
        paste_reader: PasteReader::new(rule),
    };
    parser.script.remarks.faults.extend(tokens.cut_short.clone());
    while let Some(token) = parser.arguments.take(Some) {
        if parser.take(token).is_none() {
            parser.script.remarks.faults.insert(excerpt(&token.text));
            while parser.arguments.number().is_some() {}
        }
    }
    Some(parser.finish())
}

struct Parser<'a> {
    arguments: Arguments<'a>,
    script: Script,
    origin: [f64; 2],
    rule: Rule,
    /// The current style of labels, of arrows and of polygons.
    styles: [Style; 3],
    /// Whether settings are for the last point of interest, and not the last waypoint.
    is_in_point: bool,
    last_generation: u64,
    track_period: Option<u64>,
    adds_labels: bool,
    /// Whether STEP has set the speed of the last waypoint or point of interest, so that GPS cannot.
    has_step: bool,
    paste_reader: PasteReader,
}

impl Parser<'_> {
    /// Carries out one command. Like the methods that it calls, it returns `None` for a command that it cannot.
    fn take(&mut self, token: &Token) -> Option<()> {
        if token.is_string {
            self.set_message(Some(token.text.clone()));
            return Some(());
        }
        let command = token.text.as_str();
        let is_among = |list: &str| list.split_whitespace().any(|known| known == command);
        if let Some(&(count, _)) = SKIPPED.iter().find(|(_, list)| is_among(list)) {
            self.script.remarks.skipped.insert(command.to_owned());
            self.arguments.take(|token| (count == 1 || token.is_word("OFF")).then_some(()));
            return Some(());
        }
        if is_among(CHANGING_CELLS) {
            self.script.remarks.changing_cells.insert(command.to_owned());
            return Some(());
        }
        if is_among(RANDOM_SETTINGS) {
            self.script.remarks.skipped.insert(command.to_owned());
            self.arguments.take(Some);
            self.arguments.skip_values();
            return Some(());
        }
        if pasting::COMMANDS.contains(&command) {
            return self.paste(command);
        }
        match command {
            "X" | "Y" | "Z" | "ZOOM" | "AUTOFIT" | "GPS" | "STEP" | "STOP" | "LOOP" | "ALL" => self.setting(command),
            "T" | "PAUSE" | "LINEAR" | "BEZIER" => self.waypoint(command),
            "COLOR" | "COLOUR" => self.colour(),
            _ if command.starts_with("POI") => self.point_of_interest(command),
            _ => match FAMILIES.iter().position(|family| command.starts_with(family)) {
                Some(family) => self.annotation(command, family),
                None => self.general(command),
            },
        }
    }

    fn paste(&mut self, command: &str) -> Option<()> {
        let Err(refusal) = self.paste_reader.take(command, &mut self.arguments) else { return Some(()) };
        self.script.remarks.changing_cells.insert(match refusal {
            Refusal::NotUnderstood => format!("a {command} that is not understood"),
            Refusal::Random => "RANDCELLS".to_owned(),
            Refusal::TooLarge => "pastes that are past the limits".to_owned(),
        });
        self.arguments.skip_values();
        Some(())
    }

    fn point(&mut self) -> Option<&mut PointOfInterest> {
        self.script.points.last_mut().filter(|_| self.is_in_point)
    }

    fn last_waypoint(&mut self) -> &mut Waypoint {
        let last = self.script.waypoints.len() - 1;
        &mut self.script.waypoints[last]
    }

    fn framing(&mut self) -> &mut Framing {
        let last = self.script.points.len().saturating_sub(1);
        if self.is_in_point { &mut self.script.points[last].framing } else { &mut self.last_waypoint().framing }
    }

    fn set_message(&mut self, message: Option<String>) {
        match self.point() {
            Some(point) => point.message = message,
            None => self.last_waypoint().message = message,
        }
    }

    fn set_rate(&mut self, rate: u64) {
        match self.point() {
            Some(point) => point.rate = Some(rate),
            None => self.last_waypoint().rate = rate,
        }
    }

    fn endings(&mut self) -> &mut Endings {
        let last = self.script.points.len().saturating_sub(1);
        if self.is_in_point { &mut self.script.points[last].endings } else { &mut self.script.endings }
    }

    /// Sets the camera, the speed or the ending of a waypoint or of a point of interest.
    fn setting(&mut self, command: &str) -> Option<()> {
        if self.arguments.flag("INITIAL") {
            self.copy_from_start(command);
            return Some(());
        }
        match command {
            "X" | "Y" => {
                let axis = usize::from(command == "Y");
                self.framing().centre[axis] = Some(self.arguments.number()? + self.origin[axis]);
            }
            "Z" | "ZOOM" => self.framing().zoom = Some(self.arguments.zoom()?),
            "AUTOFIT" => self.framing().fits = !self.arguments.flag("OFF"),
            "GPS" => {
                let rate = self.arguments.count().filter(|&rate| rate > 0)?;
                if !self.has_step || rate >= 2 * USUAL_RATE {
                    self.set_rate(if rate > USUAL_RATE { rate - rate % USUAL_RATE } else { rate });
                }
            }
            "STEP" => match self.arguments.count().filter(|&step| step > 0)? {
                // At the start of a script, STEP 1 leaves the speed that GPS has set.
                1 if !self.is_in_point && self.script.waypoints.len() == 1 => {}
                step => {
                    self.set_rate(step.saturating_mul(USUAL_RATE));
                    self.has_step = true;
                }
            },
            "STOP" | "LOOP" => {
                let generation =
                    if self.arguments.flag("OFF") { None } else { Some(self.arguments.count().filter(|&at| at > 0)?) };
                let endings = self.endings();
                *if command == "STOP" { &mut endings.stop } else { &mut endings.restart } = generation;
            }
            _ => return None,
        }
        Some(())
    }

    fn copy_from_start(&mut self, command: &str) {
        let Waypoint { framing: start, rate, .. } = self.script.waypoints[0];
        match command {
            "X" => self.framing().centre[0] = start.centre[0],
            "Y" => self.framing().centre[1] = start.centre[1],
            "Z" | "ZOOM" => self.framing().zoom = start.zoom,
            "GPS" | "STEP" => self.set_rate(rate),
            "ALL" => {
                *self.framing() = Framing { fits: start.fits || start == Framing::default(), ..start };
                self.set_rate(rate);
            }
            _ => {}
        }
    }

    fn waypoint(&mut self, command: &str) -> Option<()> {
        let arrival = match command {
            "PAUSE" => Arrival::AfterPause(self.arguments.within(0.0..=1e6)?),
            "T" => match self.arguments.count()? {
                0 if self.last_generation == 0 => return Some(()),
                generation if generation > self.last_generation => {
                    self.last_generation = generation;
                    Arrival::AtGeneration(generation)
                }
                _ => return None,
            },
            _ => {
                let parts = ["X", "Y", "ZOOM", "ALL"];
                let which = self.arguments.take(|token| parts.iter().position(|word| token.is_word(word)))?;
                for part in (0..3).filter(|&part| part == which || which == 3) {
                    self.last_waypoint().is_linear[part] = command == "LINEAR";
                }
                return Some(());
            }
        };
        self.require_room(self.script.waypoints.len(), MOST_VIEWS, "waypoints")?;
        let next = Waypoint { arrival, framing: Framing::default(), message: None, ..*self.last_waypoint() };
        self.script.waypoints.push(next);
        self.is_in_point = false;
        self.has_step = false;
        Some(())
    }

    fn point_of_interest(&mut self, command: &str) -> Option<()> {
        match command {
            "POI" => {
                self.require_room(self.script.points.len(), MOST_VIEWS, "points of interest")?;
                if self.arguments.flag("INITIAL") {
                    self.script.opening_point = Some(self.script.points.len());
                }
                self.script.points.push(blank_point());
                self.is_in_point = true;
                self.has_step = false;
            }
            "POIADDLABELS" => self.adds_labels = true,
            "POIT" => self.point()?.generation = Some(self.arguments.count()?),
            "POIRESET" => self.point()?.generation = Some(0),
            "POIPLAY" | "POISTOP" => self.point()?.runs = Some(command == "POIPLAY"),
            "POITRANS" => self.point()?.flight_seconds = self.arguments.within(0.0..=600.0)? / USUAL_RATE as f64,
            _ => return None,
        }
        Some(())
    }

    fn annotation(&mut self, command: &str, family: usize) -> Option<()> {
        match &command[FAMILIES[family].len()..] {
            "" | "LINE" | "FILL" => {
                let annotation = Annotation::read(command, &self.styles[family], &mut self.arguments)?;
                self.require_room(self.script.annotations.len(), MOST_ANNOTATIONS, "annotations")?;
                self.script.annotations.push(annotation);
                Some(())
            }
            setting => self.styles[family].set(setting, &mut self.arguments),
        }
    }

    fn colour(&mut self) -> Option<()> {
        let target = self.arguments.take(Some)?;
        let colour = self.arguments.colour()?;
        let colours = &mut self.script.colours;
        let is_named =
            |&state: &u8| self.rule.state_name(state).is_some_and(|name| name.eq_ignore_ascii_case(&target.text));
        let history_state = HISTORY_STATES.iter().position(|name| name.eq_ignore_ascii_case(&target.text));
        let history_state = history_state.filter(|_| self.rule.has_envelope()).map(|state| state as u8);
        let named_state = (0..self.rule.states()).map(|state| state as u8).find(is_named).or(history_state);
        match (target.text.as_str(), target.text.parse().ok().or(named_state)) {
            ("BACKGROUND", _) => _ = colours.states.insert(0, colour),
            ("ALIVE", _) => _ = colours.states.insert(1, colour),
            ("GRID", _) => colours.grid = Some(colour),
            ("TEXT", _) => colours.text = Some(colour),
            // With two states, DEAD is the tint of cells that were once alive.
            (name, Some(state)) if name != "DEAD" || self.rule.states() > 2 => _ = colours.states.insert(state, colour),
            (name, _) => match FAMILIES.iter().position(|family| *family == name) {
                Some(family) => self.styles[family].colour = Some(colour),
                None => _ = self.script.remarks.skipped.insert(format!("COLOR {}", excerpt(name))),
            },
        }
        Some(())
    }

    /// Carries out a command that holds for the whole script.
    fn general(&mut self, command: &str) -> Option<()> {
        let Self { script, arguments, .. } = self;
        match command {
            "AUTOSTART" => script.starts_itself = !arguments.flag("OFF"),
            "HISTORYFIT" => script.fits_history = !arguments.flag("OFF"),
            "XOFFSET" => script.offset.x = arguments.within(-1e9..=1e9)? as i64,
            "YOFFSET" => script.offset.y = arguments.within(-1e9..=1e9)? as i64,
            "STARTFROM" => script.start_from = arguments.count()?,
            "GRID" => script.colours.hides_grid = arguments.flag("OFF"),
            "GRIDMAJOR" => script.bold_every = Some(arguments.count()?),
            "TRACK" | "TRACKLOOP" => {
                self.track_period =
                    if command == "TRACK" { None } else { Some(arguments.count().filter(|&period| period > 0)?) };
                let [x, y] = arguments.pair()?;
                script.track = Some([x, y, x, y]);
            }
            "TRACKBOX" => {
                let [right, bottom] = arguments.pair()?;
                let [left, top] = arguments.pair()?;
                script.track = Some([left, top, right, bottom]);
            }
            _ => return None,
        }
        Some(())
    }

    fn require_room(&mut self, count: usize, most: usize, what: &str) -> Option<()> {
        if count >= most {
            self.script.remarks.faults.insert(format!("{what} past the limit of {}", grouped(most as u64)));
        }
        (count < most).then_some(())
    }

    fn finish(mut self) -> Script {
        self.is_in_point = false;
        if self.script.waypoints.len() > 1 && self.script.track.take().is_some() {
            self.script.remarks.faults.insert("tracking together with waypoints".to_owned());
        } else if let Some(period) = self.track_period {
            // The loop restarts when the view has moved by whole squares of the grid's bold lines.
            self.script.endings.restart = Some(period.saturating_mul(self.script.bold_every.unwrap_or(10).max(1)));
        }
        let is_label = |annotation: &&Annotation| self.adds_labels && matches!(annotation.figure, Figure::Label(_));
        for label in self.script.annotations.iter().filter(is_label) {
            let framing =
                Framing { centre: label.points[0].map(|cell| Some(cell + 0.5)), zoom: Some(label.zoom), fits: false };
            self.script.points.push(PointOfInterest { framing, ..blank_point() });
        }
        Script { pastes: self.paste_reader.pastes, ..self.script }
    }
}

fn blank_point() -> PointOfInterest {
    PointOfInterest { flight_seconds: 0.4, ..PointOfInterest::default() }
}

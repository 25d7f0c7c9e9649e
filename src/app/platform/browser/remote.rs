//! Carries out the calls on `window.lifeshift`, one after another, and settles their promises.

use std::collections::VecDeque;

use js_sys::Function;
use wasm_bindgen::JsValue;

use crate::app::advice::explain_in_window;
use crate::app::contents::{Contents, TourPlace};
use crate::app::input::Action;
use crate::app::link::{Cues, Link, Subject};
use crate::app::session::Workbench;
use crate::app::source::Source;
use crate::app::task::Task;
use crate::document::Command;
use crate::error::{Error, Result};
use crate::formats::Format;
use crate::library;
use crate::search::NamedSoup;
use crate::showpieces::Showpiece;
use crate::words::{bytes, count_or_power, excerpt};

/// The board's RLE may have this many bytes.
const MOST_TEXT: usize = 256 << 20;

pub enum Question {
    /// Asks whether the page's own link has opened.
    Ready,
    Open(String),
    Advance(String),
    Rle,
}

pub struct Call {
    pub question: Question,
    pub resolve: Function,
    pub reject: Function,
}

/// Says what the first call is waiting for, once it has begun.
enum Awaited {
    Board,
    Generation(u64),
    Text(Task<Option<String>>),
}

#[derive(Default)]
pub struct Remote {
    calls: VecDeque<Call>,
    awaited: Option<Awaited>,
}

impl Remote {
    pub fn add(&mut self, call: Call) {
        self.calls.push_back(call);
    }

    pub fn is_waiting(&self) -> bool {
        !self.calls.is_empty()
    }

    /// Begins and answers as many calls as it can, and says whether it did anything.
    pub fn work(&mut self, workbench: &mut Workbench) -> bool {
        let mut has_acted = false;
        while let Some(call) = self.calls.front().filter(|_| self.can_go_on(workbench)) {
            has_acted = true;
            let outcome = match self.awaited.take() {
                Some(awaited) => answer(awaited, workbench),
                None => match begin(&call.question, workbench) {
                    Ok(awaited) => {
                        self.awaited = Some(awaited);
                        continue;
                    }
                    Err(error) => Err(explain_in_window(&error)),
                },
            };
            drop(match outcome {
                Ok(text) => call.resolve.call1(&JsValue::NULL, &text.into()),
                Err(cause) => call.reject.call1(&JsValue::NULL, &js_sys::Error::new(&cause)),
            });
            self.calls.pop_front();
        }
        has_acted
    }

    fn can_go_on(&self, workbench: &Workbench) -> bool {
        match &self.awaited {
            Some(Awaited::Text(task)) => task.is_finished(),
            _ => workbench.scheduler.is_idle() && workbench.tab.document.is_settled(),
        }
    }
}

fn begin(question: &Question, workbench: &mut Workbench) -> Result<Awaited> {
    if matches!(question, Question::Open(_) | Question::Advance(_)) {
        workbench.ui_state.message.take_if(|message| message.is_error);
    }
    Ok(match question {
        Question::Ready => Awaited::Board,
        Question::Open(text) => {
            let class = workbench.gpu_context.gpu.class;
            workbench.open_sparing_work(Source::Link { link: Box::new(link_for(text)?), class, origin: "the text" });
            Awaited::Board
        }
        Question::Advance(count) => {
            let refusal = || Error::Input(format!("expected a whole number of generations, not {}", excerpt(count)));
            let count = count_or_power(count).ok_or_else(refusal)?;
            let target = workbench.tab.document.universe().generation_after(count)?;
            for command in [Command::Stop, Command::Step(count)] {
                workbench.act(Action::Do(command));
            }
            Awaited::Generation(target)
        }
        Question::Rle => {
            let tab = &workbench.tab;
            let contents = Contents::of(&tab.document, TourPlace { is_authored: false, ..tab.tour.place });
            let rule = tab.document.universe().rule().clone();
            Awaited::Text(Task::spawn("Writing RLE", async move |watch| {
                contents.text(&rule, Format::Rle, MOST_TEXT, watch).await
            }))
        }
    })
}

fn answer(awaited: Awaited, workbench: &Workbench) -> std::result::Result<String, String> {
    let error =
        workbench.ui_state.message.as_ref().filter(|message| message.is_error).map(|message| message.text.clone());
    let generation = workbench.tab.document.generation();
    match awaited {
        Awaited::Board => error.map_or(Ok(generation.to_string()), Err),
        Awaited::Generation(target) if generation == target => Ok(generation.to_string()),
        Awaited::Generation(_) => Err(error.unwrap_or_else(|| "The run was stopped.".to_owned())),
        Awaited::Text(task) => {
            let text = task.finish().map_err(|error| explain_in_window(&error))?;
            text.ok_or_else(|| format!("The board's RLE is over the limit of {}.", bytes(MOST_TEXT as u64)))
        }
    }
}

/// Takes a text for a link, a name or a pattern, whose board is to open paused.
fn link_for(text: &str) -> Result<Link> {
    let name = text.trim();
    let is_name = library::find(name).is_some()
        || Showpiece::named(name.as_ref()).is_some()
        || NamedSoup::named(name.as_ref())?.is_some();
    let link = match Link::fragment_in(text) {
        Some(fragment) => Link::parse(fragment)?,
        None if is_name => Link { subject: Some(Subject::Named(name.to_owned())), ..Link::default() },
        None => Link { subject: Some(Subject::Text(text.to_owned())), ..Link::default() },
    };
    Ok(Link { cues: Cues { is_paused: true, ..link.cues }, ..link })
}

//! The dialogs that a sheet opens. Each answers with something to do to the character.

mod amount;
mod entry;
mod level_up;
mod lists;
mod number;
mod place;
mod roller;
mod writing;

use std::sync::Arc;

use relm4::Sender;
use relm4::gtk::{self, prelude::*};
use smol_str::SmolStr;

use crate::dice::Roll;
use crate::roster::{Character, PlayAction};
use crate::rules::{Entry, Ruleset, Sheet, ValueRef};
use crate::ui::dialogs::{self, Decide, Decision, Finder};

pub use amount::read_amount;

#[derive(Clone, Debug)]
pub enum Ask {
    Number(ValueRef),
    FindNumber,
    Amount(usize),
    /// Offers what the ruleset knows of this kind of entry, or else an empty one.
    Add(SmolStr),
    New(Box<Entry>),
    Change(Box<Entry>),
    Place,
    LevelUp,
    Notes,
    Proficiencies,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Act(PlayAction),
    Ask(Ask),
    Rolled(String, Roll),
}

/// The character whose sheet is open, as they were when it asked.
#[derive(Clone, Debug)]
pub struct Seat {
    pub character: Arc<Character>,
    pub ruleset: Arc<Ruleset>,
}

impl Seat {
    pub fn sheet(&self) -> Sheet<'_> {
        self.character.sheet(&self.ruleset)
    }

    /// `act` as an answer, unless the rules refuse it.
    fn allowing(&self, act: PlayAction) -> Result<Answer, String> {
        self.character.apply(&self.ruleset, &act).map(|_| Answer::Act(act))
    }

    /// A form whose `read` gives an act.
    fn decision(
        &self,
        (title, verb): (String, &'static str),
        body: &impl IsA<gtk::Widget>,
        focus: &impl IsA<gtk::Widget>,
        read: impl Fn() -> Result<PlayAction, String> + 'static,
    ) -> Decision<Answer> {
        let seat = self.clone();
        let decide = Box::new(move || seat.allowing(read()?));
        Decision {
            title,
            verb,
            body: body.clone().upcast(),
            focus: focus.clone().upcast(),
            writing: None,
            decide,
        }
    }

    pub fn ask<M: 'static>(
        &self,
        ask: Ask,
        near: &impl IsA<gtk::Widget>,
        owner: &Sender<M>,
        wrap: impl Fn(Answer) -> M + Clone + 'static,
    ) {
        let (to, through) = (owner.clone(), wrap.clone());
        let tell = move |answer| to.emit(through(answer));
        let decision = match ask {
            Ask::Number(number) => {
                return drop(dialogs::open::<number::NumberDialog, _>(
                    near,
                    (self.clone(), number),
                    owner,
                    wrap,
                ));
            }
            Ask::FindNumber => {
                return drop(dialogs::open::<Finder<_>, _>(
                    near,
                    lists::numbers(self),
                    owner,
                    wrap,
                ));
            }
            Ask::Add(kind) => match lists::entries(self, &kind) {
                Some(request) => {
                    return drop(dialogs::open::<Finder<_>, _>(near, request, owner, wrap));
                }
                None => entry::form(self, Entry::new(&kind, ""), true, tell),
            },
            Ask::New(entry) => entry::form(self, *entry, true, tell),
            Ask::Change(entry) => entry::form(self, *entry, false, tell),
            Ask::Amount(resource) => amount::form(self, resource),
            Ask::Place => place::form(self),
            Ask::LevelUp => level_up::form(self, tell),
            Ask::Notes => writing::notes(self),
            Ask::Proficiencies => writing::proficiencies(self),
        };
        dialogs::open::<Decide<_>, _>(near, decision, owner, wrap);
    }
}

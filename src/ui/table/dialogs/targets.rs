//! Creatures to tick, of whom the first ten have a number key.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::fight::Creature;
use crate::roster::CharacterId;
use crate::text::joined;
use crate::ui::table::parts::health_in_words;
use crate::ui::widgets::{Named, clipped, column, label, row};
use crate::wording::fight::states;

pub struct Targets {
    pub widget: gtk::Box,
    boxes: Vec<(CharacterId, gtk::CheckButton)>,
    /// In the order in which they were ticked.
    ticked: Vec<usize>,
    /// Those who are ticked are only a guess, which the first choice replaces.
    is_guess: bool,
}

impl Targets {
    /// `toggled` is given the place of a box that has changed, which is to be handed to [`Targets::note`].
    /// `modifier` is what must be held with a number key, as it shows.
    pub fn new(
        all: &[Creature],
        guess: &[CharacterId],
        modifier: &str,
        toggled: impl Fn(usize) + Clone + 'static,
    ) -> Self {
        let widget = column(0, &["targets"]);
        widget.set_spoken(&tr!("Targets"));
        let line = |(at, creature): (usize, &Creature)| {
            let armor = creature.sheet().armor_class().map(|number| tr!("AC {number}", number));
            let states = states(creature).into_iter().map(|state| state.words);
            let about = armor.into_iter().chain([health_in_words(creature)]).chain(states);
            let about = joined(about, " · ");
            let (name, details) =
                (clipped(creature.name(), &[]), clipped(&about, &["caption", "dim-label"]));
            name.set_hexpand(true);
            let inside = row(8, &[name.upcast_ref(), details.upcast_ref()]);
            if at < 10 {
                inside.append(&label(
                    &format!("{modifier}{}", (at + 1) % 10),
                    &["key-cap", "caption"],
                ));
            }
            let check = gtk::CheckButton::builder()
                .child(&inside)
                .active(guess.contains(creature.id()))
                .build();
            check.set_spoken(&joined([creature.name(), &about], ", "));
            let toggled = toggled.clone();
            check.connect_toggled(move |_| toggled(at));
            widget.append(&check);
            (creature.id().clone(), check)
        };
        let boxes: Vec<_> = all.iter().enumerate().map(line).collect();
        let ticked = (0..boxes.len()).filter(|at| boxes[*at].1.is_active()).collect();
        Self { widget, boxes, ticked, is_guess: true }
    }

    /// Makes what is ticked the user's own choice, which further ticks add to.
    pub fn settled(self) -> Self {
        Self { is_guess: false, ..self }
    }

    pub fn press(&mut self, digit: u8, most: Option<u32>) {
        let at = (usize::from(digit) + 9) % 10;
        if let Some((_, check)) = self.boxes.get(at) {
            // The key of the one who was guessed makes that one the choice.
            check.set_active(!check.is_active() || self.is_guess || most == Some(1));
            check.grab_focus();
            self.ticked.retain(|other| *other != at);
            self.note(at, most);
        }
    }

    /// Past the `most` that there can be, the earliest is unticked.
    pub fn note(&mut self, at: usize, most: Option<u32>) {
        let is_ticked = self.boxes[at].1.is_active();
        if is_ticked && !self.ticked.contains(&at) {
            let kept = if std::mem::take(&mut self.is_guess) {
                0
            } else {
                most.map_or(usize::MAX, |most| most.max(1) as usize - 1)
            };
            let dropped = self.ticked.drain(..self.ticked.len().saturating_sub(kept));
            dropped.for_each(|old| self.boxes[old].1.set_active(false));
            self.ticked.push(at);
        } else if !is_ticked && self.ticked.contains(&at) {
            self.ticked.retain(|other| *other != at);
            self.is_guess = false;
        }
    }

    pub fn ids(&self) -> Vec<CharacterId> {
        self.ticked.iter().map(|at| self.boxes[*at].0.clone()).collect()
    }

    /// The first that is ticked, or else the first of all.
    pub fn first(&self) -> Option<&gtk::CheckButton> {
        self.boxes.get(self.ticked.first().copied().unwrap_or(0)).map(|(_, check)| check)
    }
}

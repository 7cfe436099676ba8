//! From a press on the sheet to an action, with a dialog between only where there is something to ask.

use relm4::gtk::prelude::*;
use relm4::{ComponentController, Controller, Sender, gtk};
use tr::tr;

use super::context::SheetContext;
use super::dialogs::{DialogHost, has_choices_to_rest, has_choices_to_use};
use super::drawing::Drawing;
use super::log::{self, RollLog};
use super::messages::{HealthChange, Output, SheetDialog, UseSubject};
use super::resources::{AMOUNT, DAMAGE_TYPE};
use super::typed::{read_amount, read_hit};
use crate::dice::Expression;
use crate::library::random_generator;
use crate::roster::{FollowUp, FollowUpKind, PlayAction, UseRequest};
use crate::rules::{Entry, Usable};

pub struct Playing<'a> {
    pub context: &'a SheetContext,
    pub host: &'a DialogHost<'a>,
    pub log: &'a Controller<RollLog>,
    pub output: &'a Sender<Output>,
}

impl Playing<'_> {
    /// It is rolled in the way that the log's buttons say, and with the player's own dice if they wish.
    pub fn play(&self, action: PlayAction) {
        let (SheetContext { character, ruleset, .. }, log) = (self.context, self.log.model());
        let in_mode =
            log.mode.as_ref().and_then(|mode| action.in_mode(mode, &self.context.sheet()));
        let action = in_mode.unwrap_or(action);
        let dice =
            if log.has_own_dice { character.dice_to_throw(ruleset, &action) } else { Vec::new() };
        match dice.is_empty() {
            true => self.output.emit(Output::Play(character.id.clone(), action)),
            false => self.host.open(SheetDialog::OwnDice(action.into(), dice)),
        }
    }

    pub fn take(&self, usable: Usable, joins: Option<PlayAction>) {
        let request = UseRequest::of(&usable);
        if has_choices_to_use(&self.context.sheet(), &usable) {
            return self
                .host
                .open(SheetDialog::Use(UseSubject { usable, joins, payment: None }.into()));
        }
        let action = UseSubject { usable, joins, payment: None }.action(request);
        match self.context.check(action) {
            Ok(action) => self.play(action),
            Err(why) => {
                self.output.emit(Output::Say(why.to_string()));
                self.log.emit(log::Input::Refused(why.to_string()));
            }
        }
    }

    pub fn follow(&self, FollowUp { kind, action, .. }: FollowUp) {
        match kind {
            FollowUpKind::Rider(rider) => self.take(*rider, Some(action)),
            FollowUpKind::Next(usable) => self.take(*usable, None),
            _ => self.play(action),
        }
    }

    pub fn rest(&self, at: usize) {
        let Some(rest) = self.context.ruleset.rests.get(at) else { return };
        match has_choices_to_rest(&self.context.sheet(), rest) {
            true => self.host.open(SheetDialog::Rest(at)),
            false => self.play(PlayAction::Rest(rest.key.clone())),
        }
    }

    pub fn roll_entry(&self, Entry { name, dice, .. }: &Entry) {
        match Expression::parse(dice).and_then(|dice| dice.roll(&mut random_generator())) {
            Ok(roll) => {
                let total = roll.total;
                self.output.emit(Output::Say(tr!("{name}: {total} on {dice}", name, total, dice)));
                self.output.emit(self.context.rolled(name, roll.clone()));
                self.log.emit(log::Input::Rolled(name.clone(), roll));
            }
            Err(why) => self.output.emit(Output::Say(why.to_string())),
        }
    }

    pub fn change_health(&self, change: HealthChange, drawing: &Drawing) -> Option<()> {
        let (rules, entry) =
            (&self.context.ruleset, drawing.at(AMOUNT).and_downcast::<gtk::Entry>()?);
        let read = match change {
            HealthChange::Damage => {
                let types = drawing.at(DAMAGE_TYPE).and_downcast::<gtk::DropDown>();
                let picked = types.and_then(|types| types.selected().checked_sub(1));
                let picked = picked.and_then(|at| rules.damage_types.get(at as usize));
                read_hit(&entry.text(), picked)
                    .map(|(hit, rolls)| (tr!("damage taken"), PlayAction::Damage(hit), rolls))
            }
            HealthChange::Heal => read_amount(&entry.text()).map(|(amount, roll)| {
                (tr!("healing"), PlayAction::Heal(amount), Vec::from_iter(roll))
            }),
            HealthChange::Temporary => {
                let pool = &rules.resources[rules.health.as_ref()?.temporary.as_ref()?.at];
                read_amount(&entry.text()).map(|(amount, roll)| {
                    (
                        pool.name.clone(),
                        PlayAction::Set(pool.key.clone(), amount),
                        Vec::from_iter(roll),
                    )
                })
            }
        };
        match read {
            Ok((what, action, rolls)) => {
                rolls
                    .into_iter()
                    .for_each(|roll| self.output.emit(self.context.rolled(&what, roll)));
                self.play(action);
            }
            Err(why) => {
                entry.grab_focus();
                self.output.emit(Output::Say(why.to_string()));
            }
        }
        Some(())
    }
}

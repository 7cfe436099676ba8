//! What there can be to choose about an action, as the fields of its dialog.

use std::sync::Arc;

use relm4::Sender;
use relm4::gtk::{self, prelude::*};
use smol_str::SmolStr;
use tr::tr;

use crate::roster::UseRequest;
use crate::rules::compendium::{CompendiumEntry, Form, SpellToCast, StoredCopy};
use crate::rules::{Casting, Payment, PowerKind, Sheet, Usable, Way};
use crate::text;
use crate::ui::send;
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::typed::InputError;
use crate::ui::widgets::{Fields, Labelled, Named, drop_down, entry, paragraph};

/// Whether taking an action needs its dialog. One that cannot be paid for is simply refused.
pub fn has_choices_to_use(sheet: &Sheet, usable: &Usable) -> bool {
    let (action, mut ways) = (usable.action(), sheet.ways(usable));
    ways.retain(Way::is_affordable);
    let is_slot = |way: &Way| matches!(way.payment, Payment::Slot(_));
    let has_ways = ways.iter().any(Way::is_ritual)
        || ways.first().is_some_and(|first| !first.costs.is_empty())
            && ways.len() > 1
            && (action.scales() || !ways.iter().all(is_slot));
    let has_more = action.is_helpful() && action.reaches_others() && !usable.power.is_consumable()
        || action.options().len() > 1
        || !action.questions().is_empty()
        || action.any_number
        || form_of(usable).is_some()
        || weapons(sheet, usable).len() > 1
        || action.result.as_ref().is_some_and(|result| result.slots_back.is_some());
    has_ways || has_more && !ways.is_empty()
}

pub fn form_of(usable: &Usable) -> Option<&Form> {
    usable.action().outcomes().find_map(|(_, outcome)| outcome.form.as_deref())
}

/// The ids and names of the weapons that it can be put on.
fn weapons(sheet: &Sheet, usable: &Usable) -> Vec<(SmolStr, SmolStr)> {
    let is_own =
        usable.power.entry.is_some_and(|at| sheet.details.entries[at].is_weapon(sheet.rules));
    let needs_one = !is_own && usable.action().outcomes().any(|(_, outcome)| outcome.on_weapon);
    let all = if needs_one { sheet.weapons_for(usable) } else { Vec::new() };
    all.into_iter().map(|weapon| (weapon.id, weapon.name)).collect()
}

/// A drop-down, and what its options stand for.
struct Picked<T>(gtk::DropDown, Vec<T>);

impl<T> Picked<T> {
    fn get(&self) -> Option<&T> {
        self.1.get(self.0.selected() as usize)
    }
}

pub struct UseFields {
    pub grid: Labelled,
    usable: Usable,
    way: Picked<Way>,
    option: Picked<SmolStr>,
    weapon: Picked<SmolStr>,
    form: Picked<Arc<CompendiumEntry>>,
    questions: Vec<(SmolStr, gtk::CheckButton)>,
    times: gtk::Entry,
    slots_back: gtk::Entry,
}

impl UseFields {
    /// Only those that the action has a use for are visible. `changed` is sent by any of them.
    pub fn new<M: Clone + 'static>(
        context: &SheetContext,
        usable: &Usable,
        to: &Sender<M>,
        changed: M,
    ) -> Self {
        let (sheet, action, mut grid) = (context.sheet(), usable.action(), Labelled::new("cufa"));
        let mut list = |title: String, names: Vec<String>, least: usize, at: usize| {
            let list = grid.add(&title, drop_down(&title, &names, at));
            list.set_visible(names.len() >= least);
            list.connect_selected_notify(send(to, changed.clone()));
            list
        };
        let mut ways = sheet.ways(usable);
        // A feature's own free casting is wasted if it is not used, and a wand's charges are not.
        let is_free = |way: &Way| {
            way.source.as_ref().is_some_and(|source| {
                matches!(source.power.kind, PowerKind::Feature)
                    && source.action().casts.iter().all(|cast| cast.spell != SpellToCast::ANY)
            })
        };
        let usual = (0..ways.len())
            .min_by_key(|at| (!ways[*at].is_affordable(), !is_free(&ways[*at])))
            .unwrap_or(0);
        let lowest =
            usable.power.spell().map(|spell| spell.level).or(action.spends_slot).unwrap_or(0);
        ways.push(Way { payment: Payment::Nothing, slot: lowest, ..Way::default() });
        let way = Picked(
            list(tr!("Pay with"), ways.iter().map(Way::to_string).collect(), 1, usual),
            ways,
        );
        let options: Vec<SmolStr> = action.options().into_iter().cloned().collect();
        let names = options.iter().map(|option| text::capitalised(option)).collect();
        let option = Picked(list(tr!("Choose"), names, 2, 0), options);
        let (ids, names): (Vec<_>, Vec<_>) = weapons(&sheet, usable).into_iter().unzip();
        let weapon =
            Picked(list(tr!("Weapon"), names.into_iter().map(Into::into).collect(), 1, 0), ids);
        let forms = form_of(usable).map(|form| {
            let compendium = context.library.compendium(&context.ruleset);
            compendium.forms(form, usable.power.level).into_iter().cloned().collect()
        });
        let mut forms: Vec<Arc<CompendiumEntry>> = forms.unwrap_or_default();
        let picks = || context.character.details().chosen.iter().flat_map(|(_, picks)| picks);
        let is_known = |form: &CompendiumEntry| picks().any(|id| *id == form.id);
        forms.sort_by_key(|form| !is_known(form));
        let name = |form: &Arc<CompendiumEntry>| {
            let challenge = form.monster.as_ref().map_or("", |monster| &monster.challenge);
            match is_known(form) {
                true => tr!("{name}, CR {challenge}, known", name = form.name, challenge),
                false => tr!("{name}, CR {challenge}", name = form.name, challenge),
            }
        };
        let form = Picked(list(tr!("Shape"), forms.iter().map(name).collect(), 1, 0), forms);
        let heals = sheet.times_to_heal(usable, 1).is_some();
        let times = entry("", &if heals { tr!("As many as are needed") } else { "1".into() });
        grid.add(&if heals { tr!("Points") } else { tr!("Times") }, times.clone())
            .set_visible(action.any_number);
        let back =
            action.result.as_ref().and_then(|result| result.slots_back.as_ref()).map(|back| {
                let way = sheet.usual_way(usable).unwrap_or_default();
                let levels = sheet.number_in(&Casting::plain(usable, &way), &back.levels);
                let best = sheet.best_slots_back(levels, back.highest);
                (
                    text::joined(best.iter().map(u32::to_string), ", "),
                    tr!(
                        "A level for each slot, such as 2, 1. They can add up to {levels}.",
                        levels
                    ),
                )
            });
        let (best, hint) = back.clone().unwrap_or_default();
        let slots_back = grid.add(&tr!("Slot levels"), entry(&best, ""));
        slots_back.set_visible(back.is_some());
        back.inspect(|_| grid.grid.add_under(&paragraph(&hint, &["caption", "dim-label"])));
        for field in [&times, &slots_back] {
            field.connect_changed(send(to, changed.clone()));
        }
        let questions = action.questions().into_iter().map(|only| {
            let (check, words) =
                (gtk::CheckButton::new(), text::capitalised(&text::name(only, 200)));
            check.set_child(Some(&paragraph(&words, &[])));
            check.set_spoken(&words);
            check.connect_toggled(send(to, changed.clone()));
            grid.grid.add_under(&check);
            (only.into(), check)
        });
        let (questions, usable) = (questions.collect(), usable.clone());
        Self { grid, usable, way, option, weapon, form, questions, times, slots_back }
    }

    pub fn way(&self) -> Way {
        self.way.get().cloned().unwrap_or_default()
    }

    pub fn pay_with(&self, payment: &Payment) {
        self.way
            .1
            .iter()
            .position(|way| way.payment == *payment)
            .inspect(|at| self.way.0.set_selected(*at as u32));
    }

    /// Hides the way to pay if the usual one is all that there is, as in a rest's dialog.
    pub fn hide_way(&self) {
        self.way.0.set_visible(false);
    }

    pub fn form(&self) -> Option<&Arc<CompendiumEntry>> {
        self.form.get()
    }

    /// `times` is for where the player has typed none.
    pub fn request(&self, times: Option<u32>) -> Result<UseRequest, InputError> {
        let (way, typed) = (self.way(), self.times.text());
        let times = match typed.trim() {
            "" => times,
            typed => Some(
                text::parse_number(typed).filter(|times| *times > 0).ok_or(InputError::Points)?,
            ),
        };
        let levels = self.slots_back.text();
        let levels =
            levels.split([' ', ',', '+']).filter(|level| !level.is_empty()).map(text::parse_number);
        let asked = self.questions.iter().filter(|(_, check)| check.is_active());
        Ok(UseRequest {
            slot: Some(way.slot)
                .filter(|_| matches!(way.payment, Payment::Slot(_) | Payment::Nothing)),
            payment: way.payment,
            times,
            option: self.option.get().cloned(),
            asked: asked.map(|(only, _)| only.clone()).collect(),
            weapon: self.weapon.get().cloned(),
            form: self.form().map(|form| StoredCopy::of(form)),
            slots_back: levels.collect::<Option<_>>().ok_or(InputError::SlotLevels)?,
            ..UseRequest::of(&self.usable)
        })
    }
}

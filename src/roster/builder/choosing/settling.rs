//! Taking back the picks that a change has left without a choice, or against the rules.

use smol_str::SmolStr;

use super::{Builder, Reopened};
use crate::roster::Character;
use crate::rules::{
    Asks, BuildChoice, BuildOption, Judge, Obstacle, OptionKind, PROFESSION, Sheet,
};

/// A character's picks before a change.
pub struct Standing {
    pub choices: Vec<BuildChoice>,
    /// The ids of choices and of picks that broke a rule already. The change is not to blame for them.
    breaches: Vec<(SmolStr, SmolStr)>,
}

impl Standing {
    pub fn of(builder: &Builder) -> Self {
        let sheet = builder.sheet();
        let choices = sheet.noted_choices();
        let breaches = breaches(&sheet, &choices);
        let ids = |(one, _): (Reopened, _)| (one.choice.id, one.pick.id);
        Self { breaches: breaches.into_iter().map(ids).collect(), choices }
    }

    /// For a pick that has been given up.
    pub fn forget(&mut self, choice: &str, pick: &BuildOption) {
        for own in self.choices.iter_mut().filter(|own| own.id == choice) {
            own.picks.iter().rposition(|own| own.id == pick.id).map(|at| own.picks.remove(at));
        }
    }

    /// The picks that `now` lacks.
    fn lost(&self, now: &[BuildChoice]) -> Vec<Reopened> {
        let mut lost = Vec::new();
        for choice in &self.choices {
            let same = now.iter().filter(|own| own.id == choice.id);
            let mut kept: Vec<_> = same.flat_map(|own| &own.picks).collect();
            for pick in &choice.picks {
                match kept.iter().position(|own| own.id == pick.id) {
                    Some(at) => drop(kept.remove(at)),
                    None => lost.push(Reopened { choice: choice.clone(), pick: pick.clone() }),
                }
            }
        }
        lost
    }

    fn was_in_order(&self, Reopened { choice, pick }: &Reopened) -> bool {
        let same = self.choices.iter().filter(|own| own.id == choice.id);
        same.flat_map(|own| &own.picks).any(|own| own.id == pick.id)
            && !self.breaches.iter().any(|(own, id)| *own == choice.id && *id == pick.id)
    }
}

/// Each pick that the rules do not allow, and that no house rule does.
fn breaches(sheet: &Sheet, all: &[BuildChoice]) -> Vec<(Reopened, Obstacle)> {
    let mut found = Vec::new();
    for choice in all.iter().filter(|choice| !choice.picks.is_empty()) {
        let judge = Judge::new(sheet, all, choice);
        for pick in choice.picks.iter().filter(|pick| !sheet.is_house_rule(choice, pick)) {
            let breach = |why| (Reopened { choice: choice.clone(), pick: pick.clone() }, why);
            found.extend(judge.against_keeping(pick).map(breach));
        }
    }
    found
}

impl Builder {
    /// `edited` is this character with another class, level or the like, as from the form. Only the
    /// picks that are noted follow it, so a character who was never in the builder loses nothing.
    pub fn follow_edit(&self, edited: Character) -> (Character, Vec<Reopened>) {
        let (mut before, mut after) =
            (Standing::of(self), Self { character: edited, ..self.clone() });
        before.choices.retain(|choice| choice.written().is_some());
        after.copy_added_options();
        if after.character.details().chosen.iter().next().is_none() {
            after.drop_spare_copies();
            return (after.character, Vec::new());
        }
        let reopened = after.settle(before);
        (after.character, reopened)
    }

    pub(super) fn settle(&mut self, mut before: Standing) -> Vec<Reopened> {
        let mut reopened = Vec::new();
        let now = loop {
            let sheet = self.sheet();
            let now = sheet.noted_choices();
            let mut going: Vec<_> = before.lost(&now).into_iter().map(|one| (one, None)).collect();
            if going.is_empty() {
                // One at a time and the latest first, since giving up one may mend the others.
                let last =
                    breaches(&sheet, &now).into_iter().rfind(|(one, _)| before.was_in_order(one));
                going.extend(last.map(|(one, why)| (one, Some(why))));
            }
            if going.is_empty() {
                break now;
            }
            for (one, why) in going {
                self.give_up(&one.choice, &one.pick, why.as_ref());
                before.forget(&one.choice.id, &one.pick);
                // The first class is whichever comes first, so another has simply taken its place.
                let is_class = matches!(&one.choice.asks, Asks::Option(key) if key == PROFESSION);
                reopened.extend(Some(one).filter(|_| !is_class));
            }
        };
        self.character.change_details(|details| details.note(&now, &self.compendium.rules));
        self.cast_with_chosen_abilities(&now);
        self.drop_spare_copies();
        reopened
    }

    /// The spells that a feat gives are cast with the ability that was picked for it.
    fn cast_with_chosen_abilities(&mut self, all: &[BuildChoice]) {
        for choice in all {
            let Some(ability) =
                choice.picks.first().filter(|pick| pick.kind == OptionKind::Ability)
            else {
                continue;
            };
            let is_below = |other: &&BuildChoice| {
                other.is_under(&choice.asker.path)
                    && other.spells().is_some()
                    && other.asker.class.is_none()
            };
            let spells = all.iter().filter(is_below).flat_map(|other| &other.picks);
            let ids: Vec<_> = spells.filter_map(|pick| pick.entry.as_ref()).collect();
            self.character.change_details(|details| {
                let own = details
                    .entries
                    .iter_mut()
                    .filter(|entry| entry.given_by.is_some() && ids.contains(&&entry.id));
                own.for_each(|entry| entry.cast_as = Some(ability.id.clone()));
            });
        }
    }
}

//! Writing down which choice each pick came from.

use crate::roster::Character;
use crate::rules::{BuildChoice, Details, Keyed, Ruleset};

impl Character {
    /// Notes what counts as picked, so that it stays with its choice whatever changes next.
    pub fn note_choices(&mut self, rules: &Ruleset) {
        let choices = self.sheet(rules).choices();
        self.change_details(|details| details.note(&choices, rules));
    }

    /// What they have beyond their choices by now does not use up those of a new level.
    pub fn get_ready_for_a_level(&mut self, rules: &Ruleset) {
        let extras = self.sheet(rules).extras();
        self.change_details(|details| details.extras = extras);
    }
}

impl Details {
    /// Keeps notes of these picks, and of no others.
    pub(super) fn note(&mut self, choices: &[BuildChoice], rules: &Ruleset) {
        // With no note at all, their belongings would count as the kit that they came with.
        let has_belongings = self.has_belongings(rules);
        let noted = choices.iter().filter(|one| {
            one.written()
                .is_some_and(|own| !one.picks.is_empty() || has_belongings && own.is_equipment())
        });
        let ids = |choice: &BuildChoice| choice.picks.iter().map(|pick| pick.id.clone()).collect();
        self.chosen = noted.map(|choice| (&choice.id, ids(choice))).collect();
        let old: Keyed<_> = std::mem::take(&mut self.house_rules);
        let kept = old.into_iter().filter_map(|(id, mut picks)| {
            let choice = choices.iter().find(|choice| choice.id == id);
            let is_class = |name: &_| self.classes.iter().skip(1).any(|class| class.name == *name);
            picks.retain(|pick| {
                is_class(pick)
                    || choice.is_some_and(|one| {
                        one.picks.iter().any(|own| own.id == *pick || own.name == *pick)
                    })
            });
            (!picks.is_empty()).then_some((id, picks))
        });
        self.house_rules = kept.collect::<Vec<_>>().into_iter().collect();
    }

    pub(super) fn allow(&mut self, choice: &str, pick: &str) {
        let picks = self.house_rules.get(choice).into_iter().flatten().cloned();
        self.house_rules.set(choice, picks.chain([pick.into()]).collect());
    }
}

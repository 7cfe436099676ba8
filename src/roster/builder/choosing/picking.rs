//! What one pick puts on the sheet, and how that is taken off again.

use super::Builder;
use crate::rules::compendium::{EntryChoice, SpellChoice, SpellHolding, kind};
use crate::rules::{
    Bonus, BuildChoice, BuildOption, Details, Entry, Gear, Keyed, Obstacle, Operation, OptionKind,
    Ruleset, Score,
};

impl Builder {
    /// Nothing is checked here.
    pub(super) fn pick(&mut self, choice: &BuildChoice, option: &BuildOption, is_house_rule: bool) {
        let noted_as = if option.kind == OptionKind::Giver { &option.name } else { &option.id };
        if is_house_rule {
            self.character.change_details(|details| details.allow(&choice.id, noted_as));
        }
        let Some(written) = choice.written() else { return self.pick_giver(choice, option) };
        let rules = &self.compendium.rules;
        let entry = option.content.as_ref().and_then(|one| self.compendium.entry_for_sheet(one));
        self.character.change_details(|details| {
            let picks = details.chosen.get(&choice.id).into_iter().flatten().cloned();
            details.chosen.set(&choice.id, picks.chain([option.id.clone()]).collect());
            match option.kind {
                OptionKind::Skill => details.training.set(&option.id, Score(1)),
                OptionKind::Expertise => details.training.set(&option.id, Score(2)),
                OptionKind::Proficiency => details.proficiencies.push(option.name.to_string()),
                OptionKind::Mastery => details.masteries.push(option.id.clone()),
                OptionKind::Feat if EntryChoice::place_an_offer(choice.opened_by(option)) => {}
                OptionKind::Feat | OptionKind::Feature => {
                    details.entries.extend(entry);
                    details.give_up_points(written, 1);
                }
                OptionKind::Spell => written
                    .spells
                    .iter()
                    .for_each(|spells| details.learn(choice, spells, option, entry.clone())),
                OptionKind::Point => details.place(choice, option, 1),
                OptionKind::Ability => {
                    giver_of(choice)
                        .inspect(|giver| details.casts_with.set(giver, option.id.clone()));
                }
                OptionKind::Gear | OptionKind::Written(_) => {
                    details.equip(choice, option, 1, rules)
                }
                OptionKind::Giver | OptionKind::Form | OptionKind::AsItWas => {}
            }
        });
    }

    /// It does no harm if the pick has left the sheet already. `why` it has to go, if it has to.
    pub(super) fn give_up(
        &mut self,
        choice: &BuildChoice,
        pick: &BuildOption,
        why: Option<&Obstacle>,
    ) {
        let Some(written) = choice.written() else { return self.give_up_giver(choice, pick) };
        let rules = &self.compendium.rules;
        let is_granted = || {
            rules
                .value_at(&pick.id)
                .is_some_and(|at| self.character.sheet(rules).granted_rank(at) > 0)
        };
        let is_granted =
            matches!(pick.kind, OptionKind::Skill | OptionKind::Expertise) && is_granted();
        self.character.change_details(|details| {
            let mut picks = details.chosen.get(&choice.id).cloned().unwrap_or_default();
            picks.iter().rposition(|id| *id == pick.id).map(|at| picks.remove(at));
            details.chosen.set(&choice.id, picks);
            let has_expertise = details.training.get(&pick.id).is_some_and(|rank| rank.0 >= 2);
            match pick.kind {
                OptionKind::Skill if is_granted && has_expertise => {}
                OptionKind::Expertise if !has_expertise => {}
                OptionKind::Expertise if !is_granted && why != Some(&Obstacle::NotProficient) => {
                    details.training.set(&pick.id, Score(1))
                }
                OptionKind::Skill | OptionKind::Expertise => details.training.remove(&pick.id),
                OptionKind::Proficiency => details.proficiencies.retain(|name| *name != pick.name),
                OptionKind::Mastery => details.masteries.retain(|id| *id != pick.id),
                OptionKind::Feat | OptionKind::Feature => {
                    details.entries.retain(|entry| Some(&entry.id) != pick.entry.as_ref());
                    pick.entry.iter().for_each(|_| details.give_up_points(written, -1));
                }
                OptionKind::Spell => {
                    written.spells.iter().for_each(|spells| details.unlearn(spells, pick))
                }
                OptionKind::Point | OptionKind::AsItWas => details.place(choice, pick, -1),
                OptionKind::Ability => {
                    giver_of(choice).into_iter().for_each(|giver| details.casts_with.remove(giver))
                }
                OptionKind::Gear | OptionKind::Written(_) => details.equip(choice, pick, -1, rules),
                OptionKind::Giver | OptionKind::Form => {}
            }
        });
    }
}

/// The name of the species or the like whose feature asks. A feat has none.
fn giver_of(choice: &BuildChoice) -> Option<&str> {
    let content = choice.asker.content.as_ref()?;
    let giver =
        if kind::GIVERS.contains(&content.kind()) { &content.name } else { content.giver() };
    Some(giver).filter(|name| !name.is_empty())
}

/// A count that comes to nothing is not kept.
fn change(counts: &mut Keyed<Score>, key: &str, by: i32) {
    match counts.get(key).map_or(0, |count| count.0).saturating_add(by) {
        ..=0 => counts.remove(key),
        count => counts.set(key, Score(count)),
    }
}

impl Details {
    /// Marks the points that a choice stands for as spent on something else, or with -1 as free.
    fn give_up_points(&mut self, written: &EntryChoice, sign: i32) {
        for (offer, points) in written.stands_for.iter() {
            change(&mut self.placed_elsewhere, offer, sign * (*points).min(1_000) as i32);
        }
    }

    fn place(&mut self, choice: &BuildChoice, option: &BuildOption, by: i32) {
        let Some(points) = choice.written().and_then(|written| written.points.as_ref()) else {
            return;
        };
        match &points.offer {
            Some(offer) if option.kind == OptionKind::AsItWas => {
                change(&mut self.placed_elsewhere, offer, by)
            }
            Some(offer) => {
                let mut placed = self.placed.get(offer).cloned().unwrap_or_default();
                change(&mut placed, &option.id, by);
                match placed.iter().next() {
                    Some(_) => self.placed.set(offer, placed.clone()),
                    None => self.placed.remove(offer),
                }
            }
            None => {
                let bonus = Bonus::new(&option.id, Operation::Add, 1);
                for feat in self
                    .entries
                    .iter_mut()
                    .filter(|one| Some(&one.id) == choice.asker.entry.as_ref())
                {
                    match feat.bonuses.iter().position(|own| *own == bonus) {
                        _ if by > 0 => feat.bonuses.push(bonus.clone()),
                        at => drop(at.map(|at| feat.bonuses.remove(at))),
                    }
                }
            }
        }
    }

    fn learn(
        &mut self,
        choice: &BuildChoice,
        spells: &SpellChoice,
        option: &BuildOption,
        new: Option<Entry>,
    ) {
        let given_by = (spells.held == SpellHolding::Always).then(|| choice.source().clone());
        match self.entries.iter_mut().find(|entry| Some(&entry.id) == option.entry.as_ref()) {
            Some(held) if given_by.is_some() => held.given_by = given_by,
            Some(held) => held.unprepared = false,
            None => self.entries.extend(new.map(|new| Entry {
                cast_as: spells.cast_with.clone().or(choice.asker.class.clone()),
                unprepared: spells.held == SpellHolding::Spellbook,
                given_by,
                ..new
            })),
        }
    }

    fn unlearn(&mut self, spells: &SpellChoice, pick: &BuildOption) {
        let Some(at) = self.entries.iter().position(|entry| Some(&entry.id) == pick.entry.as_ref())
        else {
            return;
        };
        match (spells.from_spellbook, spells.held) {
            (true, SpellHolding::Always) => self.entries[at].given_by = None,
            (true, _) => self.entries[at].unprepared = true,
            // They had it before any choice asked for it.
            (false, _) if self.extras.contains(&pick.id) => {}
            (false, _) => drop(self.entries.remove(at)),
        }
    }

    /// Adds an option's gear and coins, or with -1 takes away as much of them as is left.
    fn equip(&mut self, choice: &BuildChoice, option: &BuildOption, sign: i32, rules: &Ruleset) {
        let count = |count: u32| sign * count.min(1_000_000) as i32;
        if let Some(gear) = rules.gear.with_id(&option.id) {
            self.carry(gear, count(gear.bundle.unwrap_or(1)), rules);
        }
        let Some(kit) = choice.written_option(option) else { return };
        for (gear, pieces) in
            kit.gear.iter().filter_map(|(name, pieces)| Some((rules.gear.named(name)?, pieces)))
        {
            self.carry(gear, count(*pieces), rules);
        }
        kit.coins.iter().for_each(|(coin, amount)| change(&mut self.marks, coin, count(*amount)));
    }

    /// Armour is put on, and the first weapon is taken in hand.
    fn carry(&mut self, gear: &Gear, by: i32, rules: &Ruleset) {
        let is_it =
            |entry: &Entry| entry.content_id.as_ref() == Some(&gear.id) && entry.name == gear.name;
        let Some(at) = self.entries.iter().position(is_it) else {
            let mut equipped =
                self.entries.iter().filter(|one| one.active).filter_map(|one| one.gear(rules));
            let active = match (&gear.slot, &gear.damage) {
                (Some(_), _) => equipped.all(|other| other.slot != gear.slot),
                (_, Some(_)) => equipped.all(|other| other.damage.is_none()),
                _ => gear.is_worn(),
            };
            let (quantity, content_id) = (by.unsigned_abs(), Some(gear.id.clone()));
            return self.entries.extend((by > 0).then(|| Entry {
                quantity,
                active,
                content_id,
                ..gear.entry()
            }));
        };
        match self.entries[at].quantity.saturating_add_signed(by) {
            0 => drop(self.entries.remove(at)),
            quantity => self.entries[at].quantity = quantity,
        }
    }
}

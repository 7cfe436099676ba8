//! Keeping the numbers that another tool shows, where our rules would give others.

use super::item::Attack;
use super::{ABILITIES, Imported5e, modifier};
use crate::exchange::lenient::clean_name;
use crate::exchange::{Label, Notice};
use crate::roster::{Character, Difference};
use crate::rules::{Adjustment, Bonus, Entry, EntryId, Operation, RACE, Ruleset, Score};
use crate::text;

/// Each takes a whole sheet to work out.
const MOST_WEAPONS: usize = 50;
/// What our rules give a species that they lack.
const USUAL_SPEED: i64 = 30;

impl Imported5e {
    /// Makes each number what the tool shows, those that others depend on first. `attacks` has
    /// what it shows for each weapon.
    pub(super) fn keep_numbers(
        &mut self,
        character: &mut Character,
        rules: &Ruleset,
        attacks: &[(EntryId, Attack)],
    ) -> Vec<Difference> {
        let source = Label::AsInTool(self.tool).to_string();
        // The tools give their numbers as they are before conditions wear them down.
        let conditions =
            character.change_details(|details| std::mem::take(&mut details.conditions));
        let mut notes = self.keep_scores(character, rules, &source);
        if self.scores_include_gear {
            self.notices.extend(scores_set_by_items(character, rules).map(Notice::ScoreFromItem));
        }
        self.show_what_our_rules_lack(character, rules);
        let stage = |key: &str| match key {
            _ if ABILITIES.contains(&key) => 0,
            "proficiency_bonus" => 1,
            "passive_perception" => 3,
            _ => 2,
        };
        self.shown.sort_by_key(|(key, _)| stage(key));
        for (key, number) in &self.shown {
            let gap = character.sheet(rules).get(key).map_or(0, |ours| number - ours);
            if gap == 0 || key == "speed" && excuse_armor(character, rules, gap) {
                continue;
            }
            let mut reasons = self.reasons.iter();
            let reason =
                reasons.find(|(to, amount, name)| to == key && *amount == gap && !name.is_empty());
            let name = reason.map_or(source.clone(), |(.., name)| clean_name(name));
            notes.extend(character.adjust_to(rules, key, *number, &name));
        }
        for (id, attack) in
            attacks.iter().filter(|one| one.1 != Attack::ByTheRules).take(MOST_WEAPONS)
        {
            notes.extend(keep_attack(character, rules, id, *attack, &source));
        }
        character.change_details(|details| details.conditions = conditions);
        notes
    }

    /// The slots of a class that we lack, and the speed of such a species.
    fn show_what_our_rules_lack(&mut self, character: &Character, rules: &Ruleset) {
        let sheet = character.sheet(rules);
        if sheet.slots().is_empty() {
            for (at, count) in self.slots.into_iter().enumerate().filter(|(_, count)| *count > 0) {
                self.show(&format!("spell_slots_{}_max", at + 1), count.min(99));
            }
        }
        let is_listed = |name| rules.choice(RACE).is_some_and(|all| all.find(name).is_some());
        if let Some(speed) =
            self.speed_of_species.filter(|_| !character.choice(RACE).is_some_and(is_listed))
        {
            self.show("speed", sheet.get("speed").map(|ours| ours + speed - USUAL_SPEED));
        }
    }

    fn keep_scores(
        &self,
        character: &mut Character,
        rules: &Ruleset,
        source: &str,
    ) -> Vec<Difference> {
        let put_aside = character.change_details(|details| {
            (!self.scores_include_gear).then(|| std::mem::take(&mut details.entries))
        });
        let scores = ABILITIES.iter().zip(self.own_scores);
        let notes = scores
            .filter_map(|(key, score)| character.show_as(rules, key, score, source))
            .collect();
        if let Some(entries) = put_aside {
            character.change_details(|details| details.entries = entries);
        }
        character.count_points_as_placed(rules);
        notes
    }
}

/// The keys of the scores that would be the same if the character's own were as low as can be.
fn scores_set_by_items(
    character: &Character,
    rules: &Ruleset,
) -> impl Iterator<Item = &'static str> + use<> {
    let mut weakest = character.clone();
    ABILITIES.iter().for_each(|key| weakest.attributes.set(key, Score(1)));
    let [own, least] =
        [character, &weakest].map(|one| ABILITIES.map(|key| one.sheet(rules).get(key)));
    (0..ABILITIES.len())
        .filter(move |at| own[*at] == least[*at] && own[*at] > Some(10))
        .map(|at| ABILITIES[at])
}

/// Some tools do not slow a weak wearer of heavy armour. If that is all of the `gap`, the armour
/// makes up for it, so that the bonus goes when it comes off. Says whether it did.
fn excuse_armor(character: &mut Character, rules: &Ruleset, gap: i64) -> bool {
    let is_worn = |entry: &Entry| {
        entry.active && entry.gear(rules).is_some_and(|gear| gear.kind.starts_with("Heavy"))
    };
    let Some(at) = character.details().entries.iter().position(is_worn) else { return false };
    let mut bare = character.clone();
    bare.change_details(|details| details.entries[at].active = false);
    let speed = |one: &Character| one.sheet(rules).get("speed").unwrap_or(0);
    let is_cause = gap > 0 && speed(&bare) == speed(character) + gap;
    if is_cause {
        let bonus = Bonus::new("speed", Operation::Add, gap);
        character.change_details(|details| details.entries[at].bonuses.push(bonus));
    }
    is_cause
}

/// The adjustments are that weapon's alone, and go when it does.
fn keep_attack(
    character: &mut Character,
    rules: &Ruleset,
    id: &EntryId,
    attack: Attack,
    source: &str,
) -> Vec<Difference> {
    let sheet = character.sheet(rules);
    let Some(weapon) = sheet.weapons().into_iter().find(|one| one.id == *id) else {
        return Vec::new();
    };
    let (mut adjustments, mut notes) = (Vec::new(), Vec::new());
    for (at, found) in [sheet.to_hit(&weapon), sheet.damage(&weapon)].into_iter().enumerate() {
        let Some((number, ours)) =
            found.and_then(|(number, breakdown)| Some((number, breakdown.total?)))
        else {
            continue;
        };
        let theirs = match attack {
            Attack::ByTheRules => ours,
            Attack::Raised { by, ability } => {
                let bonus = |key: &str| sheet.get(key).map_or(0, modifier);
                let has = |tag: &str| {
                    weapon.gear.is_some_and(|gear| gear.tags.iter().any(|own| own == tag))
                };
                let either =
                    has("finesse") || has("monk") && sheet.get("martial_arts_die") > Some(0);
                let usual = if has("ranged") && !either {
                    bonus("dexterity")
                } else if either {
                    bonus("strength").max(bonus("dexterity"))
                } else {
                    bonus("strength")
                };
                ours + by[at] + ability.map_or(0, |other| (bonus(other) - usual).max(0))
            }
            Attack::Shown(shown) => shown[at].unwrap_or(ours),
            Attack::AtLeast(shown) => shown[at].map_or(ours, |shown| shown.max(ours)),
        };
        let gap = (theirs - ours).clamp(-1_000_000, 1_000_000);
        let Some(value) = rules.value_at(&number.key).filter(|_| gap != 0) else { continue };
        notes.push(Difference::Adjusted {
            value: format!("{}: {}", weapon.plain_name, rules.values[value].name),
            theirs: text::integer(theirs, true),
            ours: text::integer(ours, true),
            adjustment: source.into(),
            amount: gap,
        });
        adjustments.push(Adjustment {
            to: number.key,
            weapon: Some(weapon.plain_name.into()),
            weapon_id: Some(id.clone()),
            name: source.into(),
            amount: gap as i32,
            ..Adjustment::default()
        });
    }
    character.change_details(|details| details.adjustments.extend(adjustments));
    notes
}

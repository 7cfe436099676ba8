//! The numbers that D&D Beyond shows, none of which its file holds.

use serde_json::Value;

use super::custom::{custom, id};
use super::gear;
use super::modifiers::{Modifier, Modifiers};
use crate::exchange::fifth::{
    ABILITIES, Armor, COINS, Imported5e, SKILLS, modifier, proficiency_bonus, trained,
};
use crate::exchange::lenient::Lenient;

struct Sums<'a> {
    file: &'a Value,
    modifiers: &'a Modifiers<'a>,
    scores: [i64; 6],
    proficiency: i64,
}

pub fn read(file: &Value, modifiers: &Modifiers, imported: &mut Imported5e) {
    for at in 0..ABILITIES.len() {
        imported.score_or_ten(at, listed(file, "stats", at).or(listed(file, "overrideStats", at)));
    }
    let scores = std::array::from_fn(|at| score(file, modifiers, at, |_| true));
    imported.own_scores =
        std::array::from_fn(|at| score(file, modifiers, at, |one| !one.is_from_item));
    let extra: i64 = modifiers.all("bonus", &["proficiency-bonus"]).map(Modifier::value).sum();
    let sums = Sums {
        file,
        modifiers,
        scores,
        proficiency: proficiency_bonus(imported.level()) + extra.clamp(-100, 100),
    };
    imported.show("proficiency_bonus", sums.proficiency);
    for (at, key) in ABILITIES.iter().enumerate() {
        imported.show(key, scores[at]);
        sums.check(
            imported,
            &format!("{key}_save"),
            at,
            &[&format!("{key}-saving-throws"), "saving-throws"],
            (38, at as i64 + 1),
        );
    }
    for (key, ability, _, id) in SKILLS {
        let ability = custom(file, 27, Some(id))
            .integer()
            .filter(|id| (1..=6).contains(id))
            .map_or(ability, |id| id as usize - 1);
        let subjects = [
            &key.replace('_', "-"),
            &format!("{}-ability-checks", ABILITIES[ability]),
            "ability-checks",
        ];
        let total = sums.check(imported, key, ability, &subjects, (23, id));
        if key == "perception" {
            let passive =
                10 + total + sums.bonus(imported, "passive_perception", &["passive-perception"]);
            imported.show("passive_perception", custom(file, 5, None).integer().unwrap_or(passive));
        }
    }
    let initiative = modifier(scores[1])
        + trained(sums.rank(&["initiative"]), sums.proficiency)
        + sums.bonus(imported, "initiative", &["initiative", "ability-checks"]);
    imported.show("initiative", initiative);
    sums.hit_points(imported);
    sums.defence(imported);
    imported.show_casting(|taken| {
        let class = taken.class.name.to_lowercase().replace(' ', "-");
        ["spell-save-dc", "spell-attacks"].map(|subject| {
            let subjects = [subject, &format!("{class}-{subject}")];
            let counted = modifiers.all("bonus", &subjects).filter(|one| !one.is_conditional());
            counted.map(|one| sums.amount(one)).sum()
        })
    });
    for coin in COINS {
        let purses = file["inventory"].children().into_iter().map(|item| &item["currency"]);
        let held = purses.chain([&file["currencies"]]).filter_map(|purse| purse[coin].integer());
        imported
            .resource_amount(coin, held.map(|coins| coins.max(0)).reduce(|sum, coins| sum + coins));
    }
    imported.resource_amount("inspiration", i64::from(file["inspiration"].is_truthy()));
    for slots in file["spellSlots"].children().into_iter().take(9) {
        imported
            .spend(&format!("spell_slots_{}", slots["level"].or_zero()), slots["used"].or_zero());
    }
    imported.spend(
        "pact_slots",
        file["pactMagic"].children().iter().take(9).map(|slots| slots["used"].or_zero()).sum(),
    );
    for die in [6, 8, 10, 12] {
        let classes = file["classes"]
            .children()
            .into_iter()
            .take(20)
            .filter(|class| class.at("definition.hitDice").integer() == Some(die));
        imported.spend(
            &format!("hit_dice_d{die}"),
            classes.map(|class| class["hitDiceUsed"].or_zero()).sum(),
        );
    }
}

/// The first class's whole die, and then just over half of a die for each level.
fn fixed_hit_points(imported: &Imported5e) -> Option<i64> {
    let each = imported
        .classes
        .iter()
        .map(|taken| Some(i64::from(taken.class.level * (taken.class.die? / 2 + 1))));
    let first = i64::from(imported.classes.first()?.class.die?);
    Some(each.sum::<Option<i64>>()? + first - (first / 2 + 1))
}

/// What one of the lists of six scores has for an ability.
fn listed(file: &Value, list: &str, ability: usize) -> Option<i64> {
    let is_it = |one: &&Value| one["id"].integer() == Some(ability as i64 + 1);
    file[list].children().into_iter().find(is_it)?["value"].integer()
}

fn score(file: &Value, modifiers: &Modifiers, at: usize, wanted: fn(&&Modifier) -> bool) -> i64 {
    let listed = |list: &str| listed(file, list, at);
    let subject = format!("{}-score", ABILITIES[at]);
    let subject = [subject.as_str()];
    let bonuses: i64 = modifiers.all("bonus", &subject).filter(wanted).map(Modifier::value).sum();
    let raised = modifiers
        .all("bonus", &["ability-score-maximum"])
        .filter(|one| one.ability().is_none_or(|own| own == at));
    let stated = modifiers.all("bonus", &subject).filter(wanted).filter_map(Modifier::maximum);
    let cap = stated.fold(20 + raised.map(Modifier::value).sum::<i64>(), i64::max);
    let own =
        (listed("stats").unwrap_or(10) + bonuses).min(cap) + listed("bonusStats").unwrap_or(0);
    let set =
        modifiers.all("set", &subject).filter(wanted).map(Modifier::value).fold(own, i64::max);
    listed("overrideStats").filter(|score| *score > 0).unwrap_or(set).clamp(0, 1_000)
}

impl Sums<'_> {
    fn amount(&self, one: &Modifier) -> i64 {
        let adds_proficiency =
            one.source["bonusTypes"].children().iter().any(|kind| kind.integer() == Some(1));
        one.value()
            + one.ability().map_or(0, |at| modifier(self.scores[at]))
            + i64::from(adds_proficiency) * self.proficiency
    }

    /// The sum of the bonuses to `subjects`, each noted as a reason that `key` might differ.
    fn bonus(&self, imported: &mut Imported5e, key: &str, subjects: &[&str]) -> i64 {
        let counted = self.modifiers.all("bonus", subjects).filter(|one| !one.is_conditional());
        counted
            .map(|one| (self.amount(one), one.name))
            .inspect(|(amount, name)| imported.reasons.push((key.into(), *amount, (*name).into())))
            .map(|(amount, _)| amount)
            .sum()
    }

    fn rank(&self, subjects: &[&str]) -> f64 {
        let ranks = [
            ("expertise", 2.0),
            ("proficiency", 1.0),
            ("half-proficiency", 0.5),
            ("half-proficiency-round-up", 0.5),
        ];
        ranks
            .into_iter()
            .find(|(kind, _)| self.modifiers.has(kind, subjects))
            .map_or(0.0, |(_, rank)| rank)
    }

    /// A save or a skill. The player's override, two bonuses and training have four types in a row.
    fn check(
        &self,
        imported: &mut Imported5e,
        key: &str,
        ability: usize,
        subjects: &[&str],
        (first, id): (i64, i64),
    ) -> i64 {
        let typed = |offset: i64| custom(self.file, first + offset, Some(id)).integer();
        let rank = typed(3)
            .and_then(|rank| [0.0, 0.5, 1.0, 2.0].get((rank - 1) as usize).copied())
            .unwrap_or_else(|| self.rank(subjects));
        let rounds_up = rank == 0.5 && self.modifiers.has("half-proficiency-round-up", subjects);
        let training = trained(rank, self.proficiency + i64::from(rounds_up));
        let total = modifier(self.scores[ability])
            + training
            + self.bonus(imported, key, subjects)
            + typed(1).unwrap_or(0)
            + typed(2).unwrap_or(0);
        imported.ranks.push((key.into(), rank));
        imported.show(key, typed(0).unwrap_or(total));
        typed(0).unwrap_or(total)
    }

    fn hit_points(&self, imported: &mut Imported5e) {
        let file = self.file;
        // With fixed hit points, the file's own sum may be from an earlier level.
        let dice = fixed_hit_points(imported)
            .filter(|_| file.at("preferences.hitPointType").integer() == Some(1));
        let mut most = dice.unwrap_or(file["baseHitPoints"].or_zero())
            + modifier(self.scores[2]) * imported.level()
            + file["bonusHitPoints"].or_zero();
        for one in self.modifiers.all("bonus", &["hit-points-per-level"]) {
            most += one.value() * one.level;
            imported.reasons.push(("max_hp".into(), one.value() * one.level, one.name.into()));
        }
        // What an item gives under this name is healing.
        most += self
            .modifiers
            .all("bonus", &["hit-points"])
            .filter(|one| !one.is_from_item && !one.is_conditional())
            .map(Modifier::value)
            .sum::<i64>();
        imported.show(
            "max_hp",
            file["overrideHitPoints"].integer().filter(|most| *most > 0).unwrap_or(most),
        );
        imported.spend("hp", file["removedHitPoints"].or_zero());
        imported.resource_amount("temporary_hp", file["temporaryHitPoints"].or_zero().max(0));
        imported.resource_amount("death_successes", file.at("deathSaves.successCount").integer());
        imported.resource_amount("death_failures", file.at("deathSaves.failCount").integer());
    }

    /// Armour class and speed, which both depend on what is worn.
    fn defence(&self, imported: &mut Imported5e) {
        let inventory = self.file["inventory"]
            .children()
            .into_iter()
            .filter(|item| item["equipped"].is_truthy());
        let worn: Vec<(Armor, i64)> =
            inventory.filter_map(|item| gear::armor(&item["definition"])).collect();
        let shield =
            worn.iter().filter(|(kind, _)| *kind == Armor::Shield).map(|(_, class)| *class).max();
        let set = |subject: &str| self.modifiers.all("set", &[subject]).map(Modifier::value).max();
        let dexterity = modifier(self.scores[1]);
        let armored = worn.iter().filter_map(|(kind, class)| match kind {
            Armor::Light => Some(class + dexterity),
            Armor::Medium => {
                Some(class + dexterity.min(set("ac-max-dex-armored-modifier").unwrap_or(2)))
            }
            Armor::Heavy => Some(*class),
            Armor::Shield => None,
        });
        let armored = armored.max();
        let base = match armored {
            Some(class) => class + self.bonus(imported, "armor_class", &["armored-armor-class"]),
            None => {
                let is_stiff = self.modifiers.has("ignore", &["unarmored-dex-ac-bonus"]);
                let dexterity = if is_stiff {
                    0
                } else {
                    dexterity.min(set("ac-max-dex-modifier").unwrap_or(dexterity))
                };
                // A monk's defence, which is the one that adds Wisdom, allows no shield.
                let defences = self
                    .modifiers
                    .all("set", &["unarmored-armor-class"])
                    .filter(|one| shield.is_none() || one.ability() != Some(4));
                let best = defences.map(|one| self.amount(one)).fold(0, i64::max);
                let bonus = if shield.is_none() {
                    self.bonus(imported, "armor_class", &["unarmored-armor-class"])
                } else {
                    0
                };
                set("minimum-base-armor").unwrap_or(0).max(10 + best) + dexterity + bonus
            }
        };
        let typed = |kind| custom(self.file, kind, None).integer();
        // A character value of type 18 marks a weapon as held in the other hand.
        let is_second_weapon = |item: &&Value| {
            item["equipped"].is_truthy()
                && id(&item["id"]).is_some_and(|id| custom(self.file, 18, Some(id)).is_truthy())
        };
        let wielding =
            match self.file["inventory"].children().iter().take(500).any(is_second_weapon) {
                true => self.bonus(imported, "armor_class", &["dual-wield-armor-class"]),
                false => 0,
            };
        let total = base
            + wielding
            + shield.unwrap_or(0)
            + self.bonus(imported, "armor_class", &["armor-class"])
            + typed(2).unwrap_or(0)
            + typed(3).unwrap_or(0);
        imported.show("armor_class", typed(1).unwrap_or(total));

        let Some(walk) = self.file.at("race.weightSpeeds.normal.walk").integer() else { return };
        let unarmored = if armored.or(shield).is_none() {
            self.bonus(imported, "speed", &["unarmored-movement"])
        } else {
            0
        };
        let is_heavy = worn.iter().any(|(kind, _)| *kind == Armor::Heavy);
        let is_hindered = |one: &&Modifier| is_heavy && one.name == "Fast Movement";
        let hindered: i64 =
            self.modifiers.all("bonus", &["speed"]).filter(is_hindered).map(Modifier::value).sum();
        let speed = -hindered
            + walk.max(set("innate-speed-walking").unwrap_or(0))
            + unarmored
            + self.bonus(imported, "speed", &["speed", "speed-walking"]);
        imported.show("speed", speed);
    }
}

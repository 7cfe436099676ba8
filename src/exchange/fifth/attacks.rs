//! A list of attacks, in which a sheet has weapons, spells and other things side by side.

use super::item::{Attack, Item, ListedAttack};
use super::{Imported5e, gear, names, typed};
use crate::dice::Expression;
use crate::exchange::{Stat, plain};
use crate::rules::Ruleset;
use crate::rules::compendium::{Compendium, kind};
use crate::text::{self, loose};

const MOST_ATTACKS: usize = 100;

/// What two names of one thing have alike.
fn key(name: &str, rules: &Ruleset) -> String {
    loose(names::plain_gear(name, rules).map_or(names::without_remark(name), |gear| &gear.name))
}

impl Imported5e {
    pub fn attack(&mut self, name: &str, to_hit: Option<i64>, damage: &str, text: &str) {
        if !name.trim().is_empty() && self.attacks.len() < MOST_ATTACKS {
            let (name, damage, text) =
                (plain::field(name), plain::field(damage), plain::paragraphs(text));
            self.attacks.push(ListedAttack { name, to_hit, damage, text });
        }
    }

    /// Gives each attack to the item or the spell that it is made with, or makes it a weapon.
    pub(super) fn sort_attacks(&mut self, compendium: &Compendium) {
        let (rules, attacks) = (&*compendium.rules, std::mem::take(&mut self.attacks));
        let items = self.items.iter().filter(|_| !attacks.is_empty());
        let mut keys: Vec<String> = items.map(|item| key(&item.entry.name, rules)).collect();
        let kind_of = |item: &Item| {
            gear::within(&item.entry.name, rules).filter(|_| item.is_weapon).map(|gear| &gear.id)
        };
        let kinds: Vec<_> = self.items.iter().take(keys.len()).map(kind_of).collect();
        // Our rules give everybody an unarmed strike.
        for attack in attacks.into_iter().filter(|one| !loose(&one.name).starts_with("unarmed")) {
            let (wanted, base) = (key(&attack.name, rules), gear::within(&attack.name, rules));
            let named = keys.iter().position(|own| *own == wanted);
            if named.is_none() && self.give_to_spell(&attack, compendium) {
                continue;
            }
            // `Longsword` is the attack of the only `Longsword +1`.
            let of_kind: Vec<usize> = (0..kinds.len())
                .filter(|at| base.is_some_and(|base| kinds[*at] == Some(&base.id)))
                .collect();
            let unused =
                of_kind.iter().copied().find(|at| self.items[*at].attack == Attack::ByTheRules);
            match named.or(unused) {
                Some(at) => self.items[at].take_attack(attack, base.is_some()),
                None if base.is_none() && typed::damage(&attack.damage).is_empty() => {
                    let text = text::joined([Stat::Damage.line(&attack.damage), attack.text], "\n");
                    self.entry(kind::FEATURE, &attack.name).described(text);
                }
                None => {
                    // Another way to use a weapon that is carried weighs nothing.
                    let weight = (!of_kind.is_empty()).then_some(0.0);
                    let mut item = typed::named_item(&attack.name, None, weight, rules);
                    item.take_attack(attack, base.is_some());
                    self.items.push(item);
                    keys.push(wanted);
                }
            }
        }
    }

    /// Says whether the attack is a spell's. That spell is listed, and has its dice if it had none.
    fn give_to_spell(&mut self, attack: &ListedAttack, compendium: &Compendium) -> bool {
        let wanted = loose(names::without_remark(&attack.name));
        let mut spells = self.entries.iter_mut().filter(|one| one.entry.kind == kind::SPELL);
        let listed = spells.find(|one| loose(names::without_remark(&one.entry.name)) == wanted);
        match (listed, names::spell(&attack.name, compendium)) {
            (None, None) => return false,
            (None, Some(ours)) => {
                self.entry(kind::SPELL, &ours.name).entry.level =
                    ours.spell.as_ref().and_then(|spell| spell.level)
            }
            (Some(own), None) if own.own.outcomes().next().is_none() => {
                let whole = |(dice, bonus): (String, Option<i64>)| {
                    Some(Expression::parse(&dice).ok()?.plus(bonus.unwrap_or(0)).to_string())
                };
                own.entry.dice =
                    typed::dice_and_bonus(&attack.damage).and_then(whole).unwrap_or_default();
            }
            (Some(_), _) => {}
        }
        true
    }
}

impl Item {
    /// `is_known` says that it is a kind of weapon that we have, whose type of damage is known.
    fn take_attack(&mut self, attack: ListedAttack, is_known: bool) {
        // A second line for a weapon is another way to use it, which our rules offer too.
        if self.attack != Attack::ByTheRules {
            return;
        }
        let (dice, bonus, damage_type) =
            typed::damage(&attack.damage).into_iter().next().unwrap_or_default();
        (self.is_weapon, self.armor, self.entry.active) = (true, None, true);
        (self.attack, self.entry.dice) = (Attack::Shown([attack.to_hit, bonus]), dice);
        if self.own.text.is_empty() {
            self.own.text = attack.text;
        }
        if let Some(damage_type) = damage_type.filter(|_| !is_known) {
            self.own.grants.get_or_insert_default().deals = damage_type.into();
        }
        self.add_damage(typed::amounts(&attack.damage).skip(1).collect());
    }
}

//! How a fight goes, blow by blow.

use super::{DelveRules, GuardRule, Knack, Monster};
use crate::games::adventure::{Fight, Item, Position, Relic, Stats, WeaponKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    /// The player's, with the weapon as it is afterwards.
    Strike {
        damage: i64,
        weapon: Stats,
    },
    Heals(i64),
    /// The guard's. It hurts 0 if frost stops it.
    Hurts(i64),
}

impl DelveRules {
    /// Plays a fight out, showing `watch` each blow. If the weapon breaks, fists finish it.
    pub fn fight(
        &self,
        position: &Position,
        arm: WeaponKind,
        monster: Monster,
        boss: bool,
        mut watch: impl FnMut(Blow),
    ) -> Fight {
        let before = position.weapons.get(arm as usize).copied().unwrap_or_default();
        let powers = position.powers.get(arm as usize).copied().unwrap_or_default();
        let (rule, burns) = (monster.kind.rule(), powers.has(Item::Flame));
        let against_bosses = |knack, amount| if boss { self.given(knack, amount) } else { 0 };
        let mut might = against_bosses(Knack::Might, self.combat.might);
        let mut dodge = against_bosses(Knack::Nimbleness, self.combat.nimbleness);
        let (mut attack, mut is_frozen) = (monster.attack, powers.has(Item::Frost));
        let mut hit_back = || {
            if std::mem::take(&mut is_frozen) {
                return 0;
            }
            let hurts = (attack - std::mem::take(&mut dodge)).max(1);
            attack += i64::from(rule == Some(GuardRule::Raging));
            hurts
        };

        let (mut weapon, mut left, mut strikes, mut hurt) = (before, monster.health, 0, 0);
        if rule == Some(GuardRule::Swift) {
            hurt = hit_back();
            watch(Blow::Hurts(hurt));
        }
        while hurt < position.health {
            let heat = if burns && weapon.damage > 0 { self.depth.flame * strikes } else { 0 };
            let damage =
                self.damage(position, arm, weapon, monster, heat) + std::mem::take(&mut might);
            if strikes >= self.boost(position, Relic::Oil) {
                weapon = self.worn(arm, weapon, rule);
            }
            (left, strikes) = (left - damage, strikes + 1);
            watch(Blow::Strike { damage, weapon });
            if left <= 0 {
                break;
            }
            if rule == Some(GuardRule::Healing) && !burns {
                let heals = self.depth.healing.min(monster.health - left);
                left += heals;
                watch(Blow::Heals(heals));
            }
            let hurts = hit_back();
            hurt += hurts;
            watch(Blow::Hurts(hurts));
        }
        let (hurt, wear) = (hurt.min(position.health), before - weapon);
        Fight { monster, arm, strikes, hurt, wear, won: left <= 0 }
    }

    fn damage(
        &self,
        position: &Position,
        arm: WeaponKind,
        weapon: Stats,
        monster: Monster,
        heat: i64,
    ) -> i64 {
        let edge = match arm {
            WeaponKind::Ham => self.boost(position, Relic::Mustard),
            _ if weapon.durability > 0 => self.boost(position, Relic::Whetstone),
            _ => 0,
        };
        let (full, rule) = (weapon.damage + edge + heat, monster.kind.rule());
        let damage = match (arm, rule) {
            _ if weapon.damage <= 0 => self.combat.fists,
            (WeaponKind::Sword, Some(GuardRule::Bony)) => (full / 2).max(1),
            (WeaponKind::Ham, Some(GuardRule::Hungry)) => (full / 2).max(1),
            (WeaponKind::Ham, Some(GuardRule::Bony)) => full * 2,
            (_, Some(GuardRule::Armoured)) => (full - self.depth.armour).max(1),
            _ => full,
        };
        let damage = damage.max(self.boost(position, Relic::Gauntlet));
        if rule == Some(GuardRule::Ghostly) { damage.min((monster.health + 1) / 2) } else { damage }
    }

    /// The weapon after one more strike.
    fn worn(&self, arm: WeaponKind, weapon: Stats, rule: Option<GuardRule>) -> Stats {
        let cost = match (arm, rule) {
            (WeaponKind::Ham, Some(GuardRule::Bony)) => return weapon,
            (WeaponKind::Sword, Some(GuardRule::Hungry)) => return weapon,
            (_, Some(GuardRule::Acid)) => self.depth.acid,
            _ => 1,
        };
        if weapon.durability > 0 {
            return Stats { durability: (weapon.durability - cost).max(0), ..weapon };
        }
        Stats { damage: (weapon.damage - self.combat.dulling).max(0), ..weapon }
    }
}

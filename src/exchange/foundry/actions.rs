//! An item's activities as our actions. The numbers are the activities', and the rest is read from the text.

use std::collections::BTreeMap;

use serde_json::Value;

use super::activities::{Acting, Part};
use super::traits::feet;
use crate::exchange::fifth::Comeback;
use crate::exchange::lenient::{Lenient, clean_name};
use crate::exchange::prose::{self, terms};
use crate::rules::Formula;
use crate::rules::compendium::{
    Action, Activation, Amount, Area, AttackKind, Dice, Outcome, Range, Recovery, Shape, Span,
    SpellToCast, Uses,
};

/// Our shapes by Foundry's keys.
pub const SHAPES: [(&str, Shape); 9] = [
    ("circle", Shape::Circle),
    ("cone", Shape::Cone),
    ("cube", Shape::Cube),
    ("cylinder", Shape::Cylinder),
    ("line", Shape::Line),
    ("radius", Shape::Emanation),
    ("sphere", Shape::Sphere),
    ("square", Shape::Square),
    ("wall", Shape::Wall),
];

pub const ACTIVATIONS: [(&str, Activation); 5] = [
    ("action", Activation::Action),
    ("bonus", Activation::BonusAction),
    ("reaction", Activation::Reaction),
    ("legendary", Activation::LegendaryAction),
    ("special", Activation::Free),
];

/// The levels at which a cantrip grows.
const CANTRIP_STEPS: [u32; 3] = [5, 11, 17];

impl Acting<'_> {
    /// An attack and the save after it are one action, and so are all the spells that it casts.
    /// A monster's item with no activity is a trait.
    pub fn actions(&self) -> Vec<Action> {
        let (name, text) = (self.item["name"].text(), self.text());
        let read = |text: &str| prose::action::read(name, text, Activation::Trait);
        let main = self
            .first(&["attack"])
            .or(self.first(&["save"]))
            .or(self.first(&["heal", "damage", "cast"]));
        let main = main.or(self.activities.first().map(|one| &**one));
        let Some(main) = main else {
            return Vec::from_iter(self.actor.is_npc().then(|| read(&text)));
        };
        let after = self.first(&["save"]).filter(|_| main["type"] == "attack");
        let mut first = if self.is_spell() { Action::default() } else { read(&text) };
        after.inspect(|save| self.add_numbers(save, &mut first));
        self.add_numbers(main, &mut first);
        self.add_circumstances(main, &mut first);
        self.add_casts(&mut first);
        let is_further = |one: &&Value| {
            ["attack", "save"].contains(&one["type"].text())
                && !one["name"].text().is_empty()
                && !std::ptr::eq(*one, main)
                && after.is_none_or(|save| !std::ptr::eq(*one, save))
        };
        let further = self.activities.iter().map(|one| &**one).filter(is_further).map(|activity| {
            let mut action = Action {
                name: clean_name(&format!("{name}: {}", activity["name"].text())),
                ..Action::default()
            };
            self.add_numbers(activity, &mut action);
            self.add_circumstances(activity, &mut action);
            action
        });
        if !self.actor.is_npc() || self.is_spell() {
            (first.name, first.text, first.uses) = Default::default();
        }
        [first].into_iter().chain(further).collect()
    }

    /// A spell rolls with its caster's numbers, and anything else with those that it has now.
    fn add_numbers(&self, activity: &Value, action: &mut Action) {
        let parts = self.damage(activity);
        let amounts: Vec<Amount> = parts.iter().filter_map(|part| self.amount(part)).collect();
        let outcome = match activity["type"].text() {
            "attack" => {
                action.attack = Some(self.attack_kind(activity));
                action.to_hit =
                    (!self.is_spell()).then(|| self.to_hit(activity).clamp(-99, 99) as i32);
                &mut action.hit
            }
            "save" => {
                let abilities = activity.at("save.ability");
                action.save = terms::ability(abilities.get(0).unwrap_or(abilities).text())
                    .map(Into::into)
                    .or(action.save.take());
                if action.save.is_none() {
                    return;
                }
                action.dc =
                    (!self.is_spell()).then(|| Formula::new(&self.dc(activity).to_string()));
                action.half = !amounts.is_empty()
                    && activity.at("damage.onSave").as_str().is_none_or(|way| way == "half");
                &mut action.failure
            }
            "heal" | "damage" if !action.is_rolled() => &mut action.result,
            _ => return,
        };
        let own: &mut Outcome = outcome.get_or_insert_default();
        match (activity["type"].text(), parts.first()) {
            ("heal", Some(part)) if part.damage_type == "temphp" => {
                own.temporary_hp = amounts.into_iter().next().map(Box::new)
            }
            ("heal", _) => own.healing = amounts.into_iter().next().map(Box::new),
            (_, Some(_)) => own.damage = amounts,
            _ => {}
        }
        if own.conditions.is_empty() && activity["type"] == "save" {
            own.conditions = self.statuses(activity).map(Into::into).take(1).collect();
        }
        if own.conditions.is_empty() && activity["type"] == "attack" && !self.is_spell() {
            prose::rider::read(&self.text(), own);
        }
        outcome.take_if(|own| !own.changes_target() && own.push.is_none());
    }

    fn amount(&self, part: &Part) -> Option<Amount> {
        let mut amount = part.amount()?;
        let Some(more) = Dice::new(&part.scaling).ok().filter(|_| self.is_spell()) else {
            return Some(amount);
        };
        if self.system()["level"].or_zero() > 0 {
            amount.per_slot = Some(more);
        } else {
            let start = amount.dice.as_ref()?.expression();
            let step = |(times, level)| {
                Some((level, Dice::new(&start.and(&more.expression(), times).to_string()).ok()?))
            };
            amount.by_level = (1..).zip(CANTRIP_STEPS).filter_map(step).collect::<BTreeMap<_, _>>();
        }
        Some(amount)
    }

    fn attack_kind(&self, attack: &Value) -> AttackKind {
        let is_either = attack.at("attack.type.value").text().is_empty()
            && !self.is_ranged(attack)
            && (self.has_property("thr") || self.system().at("range.value").or_zero() > 15);
        match (self.is_spell_attack(attack), is_either, self.is_ranged(attack)) {
            (false, true, _) => AttackKind::MeleeOrRanged,
            (false, _, true) => AttackKind::Ranged,
            (false, ..) => AttackKind::Melee,
            (true, _, true) => AttackKind::RangedSpell,
            (true, ..) => AttackKind::MeleeSpell,
        }
    }

    /// The conditions of the effects that an activity puts on its target.
    fn statuses(&self, activity: &Value) -> impl Iterator<Item = &'static str> {
        let ids: Vec<&Value> =
            activity["effects"].children().into_iter().take(10).map(|one| &one["_id"]).collect();
        let effects = self.item["effects"]
            .children()
            .into_iter()
            .filter(move |effect| ids.contains(&&effect["_id"]));
        let statuses = effects.flat_map(|effect| effect["statuses"].children());
        statuses.filter_map(|status| terms::CONDITIONS.into_iter().find(|own| status == *own))
    }

    /// An activity's own value for a key, or its item's, which spells and older files go by.
    pub fn setting<'s>(&'s self, activity: &'s Value, key: &str) -> &'s Value {
        let of_item = &self.system()[key];
        let goes_by_item = self.is_spell() || self.item["type"] == "weapon" && key == "range";
        let is_item_s =
            goes_by_item && of_item.is_object() && !activity[key]["override"].is_truthy()
                || activity[key].is_null();
        if is_item_s { of_item } else { &activity[key] }
    }

    /// When it is taken, how far it reaches, how long it lasts and how often it can be used.
    fn add_circumstances(&self, activity: &Value, action: &mut Action) {
        let [activation, range, target, duration] =
            ["activation", "range", "target", "duration"].map(|key| self.setting(activity, key));
        let count = activation
            .get("value")
            .or(activation.get("cost"))
            .map_or(1, |count| count.or_zero().clamp(1, 1_000));
        let usual =
            ACTIVATIONS.into_iter().find(|(key, _)| activation["type"] == *key).map(|(_, own)| own);
        let timed = || {
            Span::try_from(format!("{count} {}", activation["type"].text()))
                .ok()
                .map(Activation::Takes)
        };
        let is_trait = self.actor.is_npc()
            && (self.has_property("trait") || activation["type"] == "special")
            && !self.is_spell();
        let otherwise = if self.is_spell() || activity["type"] == "attack" {
            Activation::Action
        } else if self.actor.is_npc() {
            Activation::Trait
        } else {
            Activation::Free
        };
        action.activation =
            if is_trait { Activation::Trait } else { usual.or_else(timed).unwrap_or(otherwise) };
        if action.activation == Activation::LegendaryAction && count > 1 {
            action.cost = Some(count as u32);
        }
        let [near, far, reach] =
            ["value", "long", "reach"].map(|key| feet(&range[key], &range["units"]));
        match action.attack {
            Some(AttackKind::Melee) => {
                (action.reach, action.range) =
                    (reach.or(near.filter(|near| *near <= 30 && far.is_none())).or(Some(5)), None)
            }
            _ => {
                let named =
                    Range::try_from(range["units"].clone()).ok().filter(|_| self.is_spell());
                (action.range, action.long_range) =
                    (near.map(Range::Feet).or(named).or(action.range), far);
                action.reach =
                    (action.attack == Some(AttackKind::MeleeOrRanged)).then(|| reach.unwrap_or(5));
            }
        }
        let template = target.get("template").unwrap_or(target);
        let shape =
            SHAPES.iter().find(|(key, _)| template["type"] == *key).map(|(_, shape)| *shape);
        let size = feet(template.get("size").unwrap_or(&template["value"]), &template["units"]);
        let width =
            feet(&template["width"], &template["units"]).filter(|_| shape == Some(Shape::Line));
        action.area = shape
            .zip(size)
            .map(|(shape, size)| Area { shape, size, width, height: None })
            .or(action.area);
        if self.is_spell() {
            action.concentration = self.has_property("concentration");
            action.duration = Span::try_from(format!(
                "{} {}",
                duration["value"].or_zero(),
                duration["units"].text()
            ))
            .ok();
        }
        if self.actor.is_npc() && !self.is_spell() {
            self.add_limits(activity, action);
        }
    }

    fn add_limits(&self, activity: &Value, action: &mut Action) {
        let all = [&self.system()["uses"], &activity["uses"]];
        let recharge = all
            .iter()
            .flat_map(|uses| uses["recovery"].children())
            .find(|one| one["period"] == "recharge");
        let least = recharge
            .map(|one| one["formula"].integer().unwrap_or(6))
            .or(self.system().at("recharge.value").integer());
        action.recharge = least
            .filter(|least| (1..=6).contains(least))
            .map(|least| least as u32)
            .or(action.recharge);
        let counted = if activity["type"] == "cast" { &all[..1] } else { &all[..] };
        let uses =
            counted.iter().find_map(|uses| self.uses(uses)).filter(|_| action.recharge.is_none());
        action.uses = uses.or(action.uses.take());
    }

    fn uses(&self, uses: &Value) -> Option<Box<Uses>> {
        let limit = self.limit_in(uses)?;
        let recovers = match (limit.comeback, uses["recovery"][0]["period"].text()) {
            (_, "day" | "dawn" | "dusk") => Recovery::Day,
            (_, period) if period.starts_with("turn") || period == "round" => Recovery::Round,
            (Comeback::ShortRest, _) => Recovery::ShortRest,
            (Comeback::LongRest, _) => Recovery::LongRest,
            (Comeback::Never, _) => Recovery::Never,
        };
        Some(prose::action::uses(limit.most as u32, recovers))
    }

    /// Its spells, by their names. A list in the text stands if no activity casts any.
    fn add_casts(&self, action: &mut Action) {
        let cast = |activity: &Value| {
            let uses = activity
                .at("consumption.targets")
                .children()
                .into_iter()
                .find(|one| one["type"] == "itemUses");
            Some(SpellToCast {
                spell: self.name_of_spell(activity)?.into(),
                level: activity
                    .at("spell.level")
                    .integer()
                    .filter(|level| (1..=9).contains(level))
                    .map(|level| level as u32),
                per_day: self.limit_in(&activity["uses"]).map(|limit| limit.most as u32),
                cost: uses
                    .filter(|_| !self.actor.is_npc())
                    .map(|uses| uses["value"].or_zero().clamp(1, 100) as u32),
                ..SpellToCast::default()
            })
        };
        let casts: Vec<_> = self
            .activities
            .iter()
            .filter(|one| one["type"] == "cast")
            .filter_map(|one| cast(one))
            .collect();
        if !casts.is_empty() && !action.is_rolled() {
            action.casts = casts;
        }
    }

    /// An activity holds only an address. The name is on the actor's copy of the spell, or on a link to it.
    fn name_of_spell(&self, activity: &Value) -> Option<String> {
        let (address, own) =
            (activity.at("spell.uuid").as_str()?, format!("Activity.{}", activity["_id"].text()));
        let is_copy = |spell: &&Value| {
            spell.at("flags.dnd5e.cachedFor").text().ends_with(&own)
                || spell.at("_stats.compendiumSource") == address
        };
        let copied = self.actor.items("spell").find(is_copy).map(|spell| spell["name"].text());
        let linked = || {
            self.system()
                .at("description.value")
                .text()
                .split_once(&format!("{address}]{{"))?
                .1
                .split('}')
                .next()
        };
        copied.or_else(linked).map(clean_name)
    }
}

//! A character's classes, features, spells and gear as an actor's items.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::activities::{self, object, uses};
use super::gear;
use crate::exchange::foundry::items::SCHOOLS;
use crate::exchange::{EntryPart, EntryText, html};
use crate::roster::{Character, PlayAction};
use crate::rules::compendium::{Compendium, CompendiumEntry, Recovery, SpellToCast, kind};
use crate::rules::{
    AND, Class, Cost, Counter, Entry, PROFESSION, Power, PowerKind, RACE, Readiness, Sheet, Usable,
};
use crate::text::{self, loose};

pub struct Items<'a> {
    pub list: Vec<Value>,
    character: &'a Character,
    pub sheet: &'a Sheet<'a>,
    compendium: &'a Compendium,
    /// By the place of each resource that features spend, the id of the item that counts it.
    holders: HashMap<usize, String>,
}

impl<'a> Items<'a> {
    pub fn new(character: &'a Character, sheet: &'a Sheet<'a>, compendium: &'a Compendium) -> Self {
        Self { list: Vec::new(), character, sheet, compendium, holders: HashMap::new() }
    }

    pub fn edition(&self) -> &'static str {
        if self.sheet.rules.id == "5e-2024" { "2024" } else { "2014" }
    }

    /// Gives the item's id.
    pub fn add(&mut self, kind: &str, name: &str, text: &str, system: Value) -> Value {
        self.add_as(format!("hearthside{:06}", self.list.len()), kind, name, text, system)
    }

    fn add_as(
        &mut self,
        id: String,
        kind: &str,
        name: &str,
        text: &str,
        mut system: Value,
    ) -> Value {
        system["description"] = json!({ "value": html::from_text(&text.replace('\n', "\n\n")) });
        system["source"] = json!({ "rules": self.edition() });
        self.list.push(
            json!({ "_id": id, "name": name, "type": kind, "system": system, "effects": [] }),
        );
        id.into()
    }

    pub fn description(&self, content: &CompendiumEntry) -> String {
        EntryText(self.compendium, content, EntryPart::Description).to_string()
    }

    /// Gives the ids of the race, the background and the first class.
    pub fn fill(&mut self) -> [Value; 3] {
        let (character, sheet) = (self.character, self.sheet);
        let mut origin = |key: &str| {
            character.choice(key).map_or(Value::Null, |name| self.add(key, name, "", json!({})))
        };
        let (race, background) = (origin(RACE), origin("background"));
        let classes: Vec<Value> = sheet
            .classes()
            .iter()
            .enumerate()
            .map(|(at, class)| self.class(class, at == 0))
            .collect();
        for name in character.choice("subclass").into_iter().flat_map(|all| all.split(AND)) {
            let of =
                sheet.rules.choice("subclass").and_then(|choice| choice.find(name)?.of.as_deref());
            let class = of.or(character.choice(PROFESSION)).unwrap_or_default();
            self.add(
                "subclass",
                name,
                "",
                json!({ "identifier": identifier(name), "classIdentifier": identifier(class) }),
            );
        }
        let powers = sheet.held_powers();
        self.features(&powers);
        for (at, entry) in
            sheet.details.entries.iter().enumerate().filter(|(_, one)| one.kind != kind::SPELL)
        {
            let power = powers.iter().find(|power| power.entry == Some(at));
            if entry.is_gear() || power.is_none() {
                self.entry(entry, power);
            }
        }
        self.unarmed_strike();
        sheet.spells().iter().for_each(|spell| self.spell(spell));
        [race, background, classes.into_iter().next().unwrap_or_default()]
    }

    /// The first feature that has a resource as its uses counts it. One that none has gets an item.
    fn features(&mut self, powers: &[Power]) {
        let sheet = self.sheet;
        let features: Vec<&Power> =
            powers.iter().filter(|power| matches!(power.kind, PowerKind::Feature)).collect();
        let id = |at: usize| format!("hearthsideF{at:05}");
        for (place, power) in features.iter().enumerate() {
            if let Some(Cost { counter: Counter::Resource(at), .. }) = sheet.shared_uses(power) {
                self.holders.entry(at).or_insert(id(place));
            }
        }
        let ways = features
            .iter()
            .flat_map(|power| sheet.actions_of(power))
            .flat_map(|usable| sheet.ways(&usable));
        for cost in ways.flat_map(|way| way.costs) {
            let is_slot = |at| sheet.slots().iter().any(|(slot, _)| *slot == at);
            if let Counter::Resource(at) = cost.counter
                && !is_slot(at)
                && !self.holders.contains_key(&at)
                && cost.most.is_some()
            {
                let system =
                    json!({ "type": { "value": "class" }, "uses": uses(&cost, self.comeback(at)) });
                let holder = self.add("feat", &cost.name, "", system);
                self.holders.insert(at, holder.as_str().unwrap_or_default().into());
            }
        }
        for (place, power) in features.iter().enumerate() {
            let kind = if power.content.kind() == kind::FEAT { "feat" } else { "class" };
            let mut system = json!({ "type": { "value": kind } });
            self.add_powers(power, &id(place), &mut system);
            let own = power.entry.map_or("", |at| &sheet.details.entries[at].text);
            let text = text::joined([own, &self.description(&power.content)], "\n");
            self.add_as(id(place), "feat", &power.name, &text, system);
        }
        let is_written = |name: &&str| {
            features.iter().any(|power| power.content.names().any(|own| loose(own) == loose(name)))
        };
        for name in sheet
            .features()
            .into_iter()
            .flat_map(|(_, names)| names)
            .filter(|name| !is_written(name))
        {
            self.add("feat", name, "", json!({ "type": { "value": "class" } }));
        }
    }

    /// The first rest that gives all of a resource back.
    fn comeback(&self, resource: usize) -> Recovery {
        let rules = self.sheet.rules;
        let after = |rest: &str| {
            let (empty, _) = self
                .character
                .apply(rules, &PlayAction::Set(rules.resources[resource].key.clone(), 0))
                .ok()?;
            let (rested, _) = empty.apply(rules, &PlayAction::Rest(rest.into())).ok()?;
            Some(rested.sheet(rules).resource_amount(resource))
        };
        let is_full = after("short").is_some_and(|(now, most)| Some(now) == most);
        if is_full { Recovery::ShortRest } else { Recovery::LongRest }
    }

    /// Gives the item with that `id` the uses and the activities of a power.
    fn add_powers(&self, power: &Power, id: &str, system: &mut Value) {
        let sheet = self.sheet;
        match sheet.shared_uses(power) {
            Some(Cost { counter: Counter::Resource(at), .. })
                if self.holders.get(&at).is_none_or(|holder| holder != id) => {}
            Some(ref cost @ Cost { counter: Counter::Resource(at), .. }) => {
                system["uses"] = uses(cost, self.comeback(at));
            }
            Some(cost) => {
                let of_entry = power.entry.and_then(|at| sheet.details.entries[at].rest.as_ref());
                let of_content = power.content.uses.as_ref().map(|own| own.recovers);
                system["uses"] = uses(
                    &cost,
                    of_entry.map(|rest| rest_called(rest)).or(of_content).unwrap_or_default(),
                );
                if let Some(dice) = power.content.uses.as_ref().and_then(|own| own.regains.as_ref())
                    && let Some(recovery) = system["uses"]["recovery"].get_mut(0)
                {
                    (recovery["type"], recovery["formula"]) =
                        ("formula".into(), dice.text().into());
                }
            }
            None => {}
        }
        let holder =
            |at: usize| self.holders.get(&at).map(|holder| if holder == id { "" } else { holder });
        for usable in sheet.actions_of(power).iter().filter(|one| one.action().casts.is_empty()) {
            activities::add(system, sheet, usable, &holder);
        }
    }

    fn entry(&mut self, entry: &Entry, power: Option<&Power>) {
        let kind = if entry.kind == kind::FEAT { "feat" } else { "class" };
        let (kind, mut system) = match entry.is_gear() {
            true => gear::of(entry, self.sheet, power),
            false => ("feat", json!({ "type": { "value": kind } })),
        };
        match (power.filter(|_| kind != "loot"), self.sheet.uses(entry)) {
            (Some(power), _) => self.add_powers(power, "", &mut system),
            (None, Some((left, most))) => {
                let cost = Cost {
                    counter: Counter::Uses(0),
                    name: Default::default(),
                    amount: 1,
                    left,
                    most: Some(most),
                };
                system["uses"] = uses(
                    &cost,
                    entry.rest.as_ref().map(|rest| rest_called(rest)).unwrap_or_default(),
                );
            }
            (None, None) => {}
        }
        let described = power.map(|power| self.description(&power.content)).unwrap_or_default();
        self.add(kind, &entry.name, &text::joined([&entry.text, &described], "\n"), system);
    }

    fn unarmed_strike(&mut self) {
        for weapon in self.sheet.weapons().iter().filter(|weapon| weapon.entry.is_none()) {
            let mut system = json!({ "equipped": true });
            gear::add_weapon(&mut system, weapon, self.sheet, 0);
            self.add("weapon", weapon.plain_name, "", system);
        }
    }

    pub fn spell(&mut self, power: &Power) {
        let (sheet, Some(spell)) = (self.sheet, power.spell()) else { return };
        let Some(casting) = sheet.actions_of(power).into_iter().next() else { return };
        let ways = sheet.ways(&casting);
        let is_slot = |cost: &&Cost| {
            sheet.slots().iter().any(|(at, _)| cost.counter == Counter::Resource(*at))
        };
        // Uses that several spells share are counted on the feature or the item that has them.
        let casts_only_it = |source: &Usable| {
            let casts = &source.action().casts;
            casts.iter().all(|cast| {
                let has_own_uses = cast.cost.is_none() && source.action().uses.is_none();
                cast.spell != SpellToCast::ANY && (casts.len() == 1 || has_own_uses)
            })
        };
        let own = ways.iter().filter(|way| way.source.as_ref().is_none_or(casts_only_it));
        let counted =
            own.flat_map(|way| &way.costs).find(|cost| !is_slot(cost) && cost.most.is_some());
        let is_innate = sheet.stat_block().is_some() && sheet.slots().is_empty();
        let takes_slot = spell.level == 0
            || spell.readiness != Readiness::Borrowed && !is_innate
            || ways.iter().flat_map(|way| &way.costs).any(|cost| is_slot(&cost));
        let class =
            spell.class.as_ref().filter(|name| sheet.classes().iter().any(|class| class.is(name)));
        let method = match () {
            _ if !takes_slot && counted.is_some() => "innate",
            _ if !takes_slot => "atwill",
            _ if class.is_some_and(|name| name == "Warlock") => "pact",
            _ => "spell",
        };
        let details = power.content.spell.as_deref().cloned().unwrap_or_default();
        let properties = [("V", "vocal"), ("S", "somatic"), ("M", "material")]
            .into_iter()
            .filter(|(letter, _)| details.components.contains(letter))
            .map(|(_, name)| name);
        let properties = properties
            .chain(details.ritual.then_some("ritual"))
            .chain(casting.action().concentration.then_some("concentration"));
        let ability = power.ability.filter(|_| class.is_none()).map(|at| {
            &sheet.rules.attributes[sheet.rules.actions.abilities[at].attribute.at].key[..3]
        });
        let mut system = json!({
            "level": spell.level.min(9),
            "method": method,
            "prepared": match spell.readiness { Readiness::Unprepared => 0, Readiness::Prepared => 1, _ => 2 },
            "school": SCHOOLS.iter().find(|(_, name)| details.school == *name).map_or("", |(key, _)| key),
            "ability": ability.unwrap_or_default(),
            "sourceItem": class.map(|name| format!("class:{}", identifier(name))).unwrap_or_default(),
            "properties": properties.collect::<Vec<_>>(),
            "materials": { "value": details.material },
        });
        activities::set_circumstances(&mut system, casting.action());
        activities::add(&mut system, sheet, &casting, &|_| None);
        if let Some(cost) = counted {
            system["uses"] = uses(cost, Recovery::LongRest);
            if let Some(activity) = system["activities"]
                .as_object_mut()
                .and_then(|all| all.values_mut().next())
                .filter(|_| !takes_slot)
            {
                activity["consumption"]["targets"] =
                    json!([{ "type": "itemUses", "target": "", "value": "1" }]);
            }
        }
        let own = power.entry.map_or("", |at| &sheet.details.entries[at].text);
        self.add(
            "spell",
            &power.name,
            &text::joined([own, &self.description(&power.content)], "\n"),
            system,
        );
    }

    fn class(&mut self, class: &Class, is_first: bool) -> Value {
        let sheet = self.sheet;
        let gain = |level: u32| match class.rolls.get(level as usize) {
            Some(Some(rolled)) => json!(rolled),
            _ => json!(if is_first && level == 0 { "max" } else { "avg" }),
        };
        let option = sheet.rules.choice(PROFESSION).and_then(|choice| choice.find(&class.name));
        let effects = option.into_iter().flat_map(|option| &option.grants.effects);
        let raised: Vec<&str> = effects
            .flat_map(|effect| &effect.to.at)
            .map(|at| sheet.rules.values[*at].key.as_str())
            .collect();
        let ways = [
            ("full_caster_levels", "full"),
            ("half_caster_levels", "half"),
            ("pact_slot_level", "pact"),
        ];
        let progression =
            ways.iter().find(|(key, _)| raised.contains(key)).map_or("none", |(_, way)| way);
        let ability =
            raised.iter().find(|key| key.ends_with("_casting")).and_then(|key| key.get(..3));
        let gains = object((0..class.level.min(20)).map(|level| (level + 1, gain(level))));
        let die = sheet.die_of(class);
        let spent = sheet
            .rules
            .resource_at(&format!("hit_dice_d{die}"))
            .map(|at| sheet.resource_amount(at));
        let is_holder = sheet
            .classes()
            .iter()
            .find(|other| sheet.die_of(other) == die)
            .is_some_and(|first| first.name == class.name);
        let spent = spent.filter(|_| is_holder).map_or(0, |(now, most)| most.unwrap_or(now) - now);
        let system = json!({
            "identifier": identifier(&class.name),
            "levels": class.level,
            "hd": { "denomination": format!("d{die}"), "spent": spent.min(class.level.into()) },
            "spellcasting": { "progression": progression, "ability": ability.unwrap_or_default() },
            "advancement": [{ "_id": "hearthsideHealth", "type": "HitPoints", "configuration": {}, "value": gains }],
        });
        self.add("class", &class.name, "", system)
    }
}

/// Foundry allows only ASCII letters, digits and hyphens in one.
fn identifier(name: &str) -> String {
    let words =
        text::joined(text::fold(name).split(|letter: char| !letter.is_ascii_alphanumeric()), "-");
    if words.is_empty() { "custom".into() } else { words }
}

fn rest_called(key: &str) -> Recovery {
    if key == "short" { Recovery::ShortRest } else { Recovery::LongRest }
}

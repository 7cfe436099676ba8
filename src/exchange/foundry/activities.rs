//! What can be done with an item, and the numbers that Foundry works out for that.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use serde_json::{Value, json};

use super::actor::{Actor, attunement, system};
use crate::exchange::LeftOut;
use crate::exchange::fifth::{ABILITIES, Comeback, Limit, trained};
use crate::exchange::lenient::Lenient;
use crate::rules::Formula;
use crate::rules::compendium::{Amount, Dice};
use crate::text;

const MOST_ACTIVITIES: usize = 40;
const MOST_PARTS: usize = 10;

/// An item in the hands of its actor.
pub struct Acting<'a> {
    pub actor: &'a Actor<'a>,
    pub item: &'a Value,
    /// In the shape of version 4 and later, whichever version the file is.
    pub activities: Vec<Cow<'a, Value>>,
    /// Its description as plain text, once that has been asked for.
    pub described: OnceCell<String>,
    /// Its formulas that could not be worked out.
    pub unread: RefCell<Vec<LeftOut>>,
}

/// Damage of one type, or healing.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// Empty if nothing is rolled.
    pub dice: String,
    pub bonus: i64,
    pub damage_type: String,
    /// What each higher slot adds, or each of a cantrip's steps.
    pub scaling: String,
    /// Whether the caster's modifier is still to be added.
    pub adds_modifier: bool,
}

impl Part {
    pub fn formula(&self) -> String {
        match (self.dice.as_str(), self.bonus) {
            ("", bonus) => bonus.to_string(),
            (dice, 0) => dice.into(),
            (dice, bonus) => {
                format!("{dice} {} {}", if bonus < 0 { '-' } else { '+' }, bonus.abs())
            }
        }
    }

    pub fn amount(&self) -> Option<Amount> {
        let is_damage = crate::exchange::prose::terms::DAMAGE_TYPES.contains(&&*self.damage_type);
        Some(Amount {
            dice: Some(Dice::new(&self.formula()).ok()?),
            plus: self.adds_modifier.then(|| Formula::new("casting_modifier")),
            damage_type: if is_damage {
                self.damage_type.as_str().into()
            } else {
                Default::default()
            },
            ..Amount::default()
        })
    }
}

impl<'a> Acting<'a> {
    pub fn new(actor: &'a Actor<'a>, item: &'a Value) -> Self {
        let own = system(item);
        let riders = item.at("flags.dnd5e.riders.activity").children();
        let mut listed = own["activities"].children();
        listed.truncate(MOST_ACTIVITIES);
        listed.retain(|one| one.is_object() && !riders.contains(&&one["_id"]));
        listed.sort_by_key(|one| one["sort"].or_zero());
        let activities = match listed.is_empty() {
            true => older_activities(item).into_iter().map(Cow::Owned).collect(),
            false => listed.into_iter().map(Cow::Borrowed).collect(),
        };
        Self { actor, item, activities, described: OnceCell::new(), unread: RefCell::default() }
    }

    pub fn system(&self) -> &'a Value {
        system(self.item)
    }

    pub fn is_spell(&self) -> bool {
        self.item["type"] == "spell"
    }

    pub fn has_property(&self, key: &str) -> bool {
        let own = self.system();
        own["properties"].children().contains(&&Value::from(key))
            || own["properties"][key] == true
            || own["components"][key] == true
    }

    pub fn first(&self, kinds: &[&str]) -> Option<&Value> {
        self.activities.iter().map(|one| &**one).find(|one| kinds.contains(&one["type"].text()))
    }

    /// A weapon with no activities still attacks with its own damage.
    pub fn weapon_attack(&self) -> Option<Cow<'_, Value>> {
        let plain =
            || (self.activities.is_empty()).then(|| Cow::Owned(json!({ "type": "attack" })));
        self.first(&["attack"]).map(Cow::Borrowed).or_else(plain)
    }

    /// The bonus of a magic weapon or armour, once it is attuned if it must be.
    pub fn magic_when_attuned(&self) -> i64 {
        let stored = [&self.system()["magicalBonus"], self.system().at("armor.magicalBonus")];
        stored.into_iter().find_map(|bonus| self.actor.float(bonus)).unwrap_or(0.0) as i64
    }

    pub fn magic(&self) -> i64 {
        if attunement(self.item) == Some(false) { 0 } else { self.magic_when_attuned() }
    }

    /// The item's own uses, or else those of the one activity that has any.
    pub fn limit(&self) -> Option<Limit> {
        let mut of_activities =
            self.activities.iter().filter_map(|one| self.limit_in(&one["uses"]));
        let only = || of_activities.next().filter(|_| of_activities.next().is_none());
        self.limit_in(&self.system()["uses"]).or_else(only)
    }

    pub fn limit_in(&self, uses: &Value) -> Option<Limit> {
        let most = self.actor.float(&uses["max"])? as i64;
        let whole = uses["recovery"].children().into_iter().filter(|one| one["type"] != "formula");
        let periods: Vec<&str> =
            whole.map(|one| one["period"].text()).chain([uses["per"].text()]).collect();
        let is_back_after = |wanted: &[&str]| periods.iter().any(|period| wanted.contains(period));
        let comeback = match () {
            _ if is_back_after(&["sr"]) => Comeback::ShortRest,
            _ if is_back_after(&["lr", "day", "dawn", "dusk"]) => Comeback::LongRest,
            _ => Comeback::Never,
        };
        let spent = uses["spent"].integer().or(uses["value"].integer().map(|left| most - left));
        Limit::new(most, spent.unwrap_or(0), comeback)
    }

    fn casting_ability(&self) -> &'a str {
        let own =
            Some(self.system()["ability"].text()).filter(|own| self.is_spell() && !own.is_empty());
        own.unwrap_or_else(|| self.actor.text("attributes.spellcasting"))
    }

    fn weapon_type(&self) -> &'a str {
        self.system().at("type.value").as_str().unwrap_or(self.system()["weaponType"].text())
    }

    pub fn is_ranged(&self, attack: &Value) -> bool {
        match attack.at("attack.type.value").text() {
            "" => self.weapon_type().ends_with('R'),
            stated => stated == "ranged",
        }
    }

    pub fn is_spell_attack(&self, attack: &Value) -> bool {
        let stated = attack.at("attack.type.classification").text();
        stated == "spell" || stated.is_empty() && self.is_spell()
    }

    /// As in `mwak`, under which the actor has its bonuses.
    fn attack_key(&self, attack: &Value) -> String {
        let kind = if self.is_spell_attack(attack) { "sak" } else { "wak" };
        format!("{}{kind}", if self.is_ranged(attack) { 'r' } else { 'm' })
    }

    /// What `@mod` means in an activity.
    fn modifier(&self, activity: &Value) -> i64 {
        let named = match activity["type"].text() {
            "attack" => activity.at("attack.ability").text(),
            "save" => activity.at("save.dc.calculation").text(),
            _ => "",
        };
        let is_weapon = self.item["type"] == "weapon";
        let of = |ability| self.actor.modifier(ability);
        match named {
            "none" => 0,
            _ if ABILITIES.iter().any(|key| key[..3] == *named) => of(named),
            "spellcasting" => of(self.casting_ability()),
            _ if self.is_spell() || self.is_spell_attack(activity) => of(self.casting_ability()),
            _ if is_weapon && (self.has_property("fin") || self.weapon_type() == "natural") => {
                of("str").max(of("dex"))
            }
            _ if is_weapon && self.weapon_type().ends_with(['M', 'R']) => {
                of(if self.weapon_type().ends_with('R') { "dex" } else { "str" })
            }
            _ if activity["type"] == "attack" => {
                of(if self.is_ranged(activity) { "dex" } else { "str" })
            }
            _ => 0,
        }
    }

    /// What a formula of an activity comes to, or 0.
    fn number(&self, formula: &Value, activity: &Value) -> i64 {
        let known = [
            ("mod", self.modifier(activity)),
            ("item.level", self.system()["level"].or_zero()),
            ("scaling", 1),
        ];
        let written = Some(formula.text()).filter(|written| !written.is_empty());
        let worked = formula.integer().or_else(|| self.actor.formula(written?, &known));
        self.unread.borrow_mut().extend(
            written.filter(|_| worked.is_none()).map(|written| LeftOut::Formula(written.into())),
        );
        worked.unwrap_or(0)
    }

    /// For a character, our own rules say whether they are proficient, unless the weapon does.
    pub fn to_hit(&self, attack: &Value) -> i64 {
        let bonus = self.number(attack.at("attack.bonus"), attack);
        if attack.at("attack.flat").is_truthy() {
            return bonus;
        }
        let stated = &self.system()["proficient"];
        let is_taken_as_trained = self.actor.is_npc()
            || self.item["type"] != "weapon"
            || self.weapon_type() == "natural"
            || self.is_trained();
        let rank = stated
            .float()
            .or(stated.as_bool().map(f64::from))
            .unwrap_or(is_taken_as_trained.into());
        let of_actor = self.actor.number(&format!("bonuses.{}.attack", self.attack_key(attack)));
        self.modifier(attack)
            + trained(rank, self.actor.proficiency())
            + bonus
            + self.magic()
            + of_actor
    }

    fn is_trained(&self) -> bool {
        let kind = text::head(self.weapon_type(), 3);
        let listed = self.actor.system.at("traits.weaponProf.value").children();
        listed
            .iter()
            .any(|one| [kind, self.system().at("type.baseItem").text()].contains(&one.text()))
    }

    pub fn dc(&self, activity: &Value) -> i64 {
        let dc =
            activity.get("save").or(activity.get("check")).map_or(&Value::Null, |own| &own["dc"]);
        match dc["calculation"].as_str().unwrap_or(if self.is_spell() {
            "spellcasting"
        } else {
            ""
        }) {
            "" => self.number(&dc["formula"], activity),
            "spellcasting" => self.actor.save_dc(self.casting_ability()),
            ability => self.actor.save_dc(ability),
        }
    }

    /// An activity's damage or healing, with the weapon's own first.
    pub fn damage(&self, activity: &Value) -> Vec<Part> {
        let own = self.system();
        let has_base = activity["type"] == "attack"
            && self.item["type"] == "weapon"
            && activity.at("damage.includeBase") != false;
        let base = has_base.then(|| self.part(own.at("damage.base"), activity)).flatten().map(
            |mut base| {
                let is_spell_like =
                    self.is_spell_attack(activity) && self.weapon_type() == "natural";
                if !base.dice.is_empty()
                    && !is_spell_like
                    && !formula_of(own.at("damage.base")).contains("@mod")
                {
                    base.bonus += self.modifier(activity);
                }
                base
            },
        );
        let listed =
            activity.at("damage.parts").children().into_iter().chain([&activity["healing"]]);
        let mut all: Vec<_> = base
            .into_iter()
            .chain(listed.take(MOST_PARTS).filter_map(|part| self.part(part, activity)))
            .collect();
        if let Some(first) =
            all.first_mut().filter(|_| activity["type"] == "attack" && !self.is_spell())
        {
            let of_actor =
                self.actor.system["bonuses"][self.attack_key(activity)]["damage"].or_zero();
            first.bonus += self.magic() + of_actor + self.number(&own["damageBonus"], activity);
        }
        all
    }

    fn part(&self, part: &Value, activity: &Value) -> Option<Part> {
        let damage_type = part["types"].children().first().map_or(part[1].text(), |one| one.text());
        let scaling = match (part.at("scaling.mode").text(), part.at("scaling.formula").text()) {
            ("whole", "") => format!(
                "{}d{}",
                part.at("scaling.number").integer().unwrap_or(1),
                part["denomination"].or_zero()
            ),
            ("whole", formula) => formula.into(),
            _ => String::new(),
        };
        Some(Part {
            damage_type: damage_type.into(),
            scaling,
            ..self.sum(&formula_of(part), activity)?
        })
    }

    /// Parts a formula into its dice and its number. `None` if it is empty or cannot be worked out.
    pub fn sum(&self, formula: &str, activity: &Value) -> Option<Part> {
        let mut part = Part::default();
        for (sign, term) in terms(text::head(formula, 300)) {
            match self.dice(term, activity) {
                Some(dice) if part.dice.is_empty() => part.dice = dice,
                Some(dice) => {
                    part.dice = format!("{} {} {dice}", part.dice, if sign < 0 { '-' } else { '+' })
                }
                None if term == "@mod" && self.is_spell() => part.adds_modifier = true,
                None => part.bonus += sign * self.number(&term.into(), activity),
            }
        }
        Some(part).filter(|part| !part.dice.is_empty() || part.bonus != 0 || part.adds_modifier)
    }

    /// `2d6`, `(@prof)d8`, or a table of dice such as `@scale.rogue.sneak-attack`.
    fn dice(&self, term: &str, activity: &Value) -> Option<String> {
        let term = term.split('[').next()?.trim();
        let (before, table) = term.split_once("@scale.").unwrap_or_default();
        if let [giver, scale] | [giver, scale, "die"] = table.split('.').collect::<Vec<_>>()[..]
            && let Some(step) =
                self.actor.scale(giver, scale).filter(|step| step["faces"].is_truthy())
        {
            let count = if before.is_empty() {
                step["number"].integer().unwrap_or(1)
            } else {
                before.parse().ok()?
            };
            return Some(format!("{count}d{}", step["faces"].or_zero()));
        }
        let (count, rest) = term.rsplit_once(['d', 'D'])?;
        let sides: u16 =
            rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?;
        // What follows the sides rerolls the dice, or gives them a least face.
        self.unread
            .borrow_mut()
            .extend((rest != sides.to_string()).then(|| LeftOut::Formula(term.into())));
        Some(format!(
            "{}d{sides}",
            if count.is_empty() { 1 } else { self.number(&count.into(), activity) }
        ))
    }
}

/// A part is an object, or in older files a formula and a type.
fn formula_of(part: &Value) -> String {
    let written = |value: &Value| {
        value.integer().map_or(value.text().to_owned(), |number| number.to_string())
    };
    if part.is_array() || part.at("custom.enabled").is_truthy() {
        return written(part.get(0).unwrap_or(part.at("custom.formula")));
    }
    let dice =
        part["number"].integer().zip(part["denomination"].integer().filter(|sides| *sides > 0));
    text::joined(
        [
            dice.map_or(String::new(), |(count, sides)| format!("{count}d{sides}")),
            written(&part["bonus"]),
        ],
        " + ",
    )
}

/// What is added and taken away outside any brackets, each with its sign.
fn terms(formula: &str) -> Vec<(i64, &str)> {
    let (mut all, mut start, mut sign, mut depth) = (Vec::new(), 0, 1, 0);
    for (at, letter) in formula.char_indices().chain([(formula.len(), '+')]) {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        let term = formula[start..at].trim();
        // A hyphen may be a part of a name, as in `sneak-attack`.
        let is_hyphen = term.contains('@')
            && formula[at..].starts_with('-')
            && formula[at + 1..].starts_with(char::is_alphabetic);
        if depth == 0 && "+-".contains(letter) && !is_hyphen {
            all.extend((!term.is_empty()).then_some((sign, term)));
            (start, sign) = ((at + 1).min(formula.len()), if letter == '-' { -1 } else { 1 });
        }
    }
    all
}

/// Before version 4, an item held one activity in its own fields.
fn older_activities(item: &Value) -> Vec<Value> {
    let own = system(item);
    let (kind, parts) = (own["actionType"].text(), own.at("damage.parts"));
    let is_attack =
        kind.ends_with("ak") || item["type"] == "weapon" && kind.is_empty() && parts[0].is_array();
    let has_save = !own.at("save.ability").text().is_empty();
    let activation =
        json!({ "type": own.at("activation.type"), "value": own.at("activation.cost") });
    let mut all = Vec::new();
    if is_attack {
        let way = match kind {
            "" => Value::Null,
            _ => {
                json!({ "value": if kind.starts_with('r') { "ranged" } else { "melee" }, "classification": if kind.ends_with("sak") { "spell" } else { "weapon" } })
            }
        };
        let bonus = own["attack"].get("bonus").unwrap_or(&own["attackBonus"]);
        let attack = json!({ "ability": own["ability"], "bonus": bonus, "flat": own.at("attack.flat"), "type": way });
        all.push(json!({ "type": "attack", "activation": activation, "attack": attack, "damage": { "parts": parts } }));
    }
    if has_save {
        let calculation = match own.at("save.scaling").text() {
            "flat" => "",
            "spell" | "" => "spellcasting",
            ability => ability,
        };
        let save = json!({ "ability": own.at("save.ability"), "dc": { "calculation": calculation, "formula": own.at("save.dc") } });
        let parts = if is_attack { json!([[own["formula"], ""]]) } else { parts.clone() };
        let on_save = if own["level"].integer() == Some(0) { "none" } else { "half" };
        all.push(json!({ "type": "save", "activation": activation, "save": save, "damage": { "parts": parts, "onSave": on_save } }));
    }
    if all.is_empty() && (parts[0].is_array() || !own.at("activation.type").text().is_empty()) {
        let kind = if kind == "heal" {
            "heal"
        } else if parts[0].is_array() {
            "damage"
        } else {
            "utility"
        };
        all.push(json!({ "type": kind, "activation": activation, "damage": { "parts": parts } }));
    }
    all
}

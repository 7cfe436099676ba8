//! A character's classes, species and background, and how they cast.

use super::{ABILITIES, Imported5e, names};
use crate::exchange::lenient::clean_name;
use crate::roster::Character;
use crate::rules::{AND, Adjustment, Class, PROFESSION, RACE, Ruleset};
use crate::text;

impl Imported5e {
    pub(super) fn set_choices(&mut self, character: &mut Character, rules: &Ruleset) {
        let listed = |key: &str, name: &str| {
            let choice = rules.choice(key)?;
            choice.find(name).or_else(|| choice.find(names::without_remark(name)))
        };
        let ours = |key: &str, name: &str| {
            listed(key, name).map_or(clean_name(name).into(), |option| option.name.clone())
        };
        self.classes.retain(|taken| !taken.class.name.is_empty());
        self.classes.truncate(20);
        let (mut classes, mut subclasses) = (Vec::<Class>::new(), Vec::new());
        for taken in &self.classes {
            let usual = listed(PROFESSION, &taken.class.name).and_then(|option| option.die);
            let name = ours(PROFESSION, &taken.class.name);
            let die = taken.class.die.filter(|die| Some(*die) != usual);
            let subclass = taken.subclass.replace(AND, "/");
            subclasses
                .extend(rules.choice("subclass").map(|all| names::subclass(&subclass, &name, all)));
            match classes.iter_mut().find(|class| class.name == name) {
                Some(class) => class.level += taken.class.level,
                None => classes.push(Class { name, die, ..taken.class.clone() }),
            }
        }
        character.set_classes(classes);
        self.background = ours("background", &self.background).into();
        for (key, name) in [
            ("subclass", text::joined(subclasses, AND).into()),
            (
                RACE,
                rules.choice(RACE).map(|all| names::species(&self.race, all)).unwrap_or_default(),
            ),
            ("background", self.background.as_str().into()),
        ] {
            if !name.is_empty() {
                character.choices.set(key, name);
            }
        }
        // Magic that our rules do not know of: a class that we lack, or a subclass such as a knight's.
        let casters = self.classes.iter().filter(|taken| taken.casting.is_some()).count();
        for taken in &self.classes {
            let Some((ability, share)) = taken.casting else { continue };
            if listed(PROFESSION, &taken.class.name).is_none() || share == 3 {
                let level = taken.class.level;
                let levels =
                    if casters == 1 || share == 2 { level.div_ceil(share) } else { level / share };
                add_casting(character, rules, &taken.class.name, ability, levels);
            }
        }
        let has_spells = self.entries.iter().any(|one| one.entry.kind == "spell");
        let casts =
            |character: &Character| character.sheet(rules).get("casting_abilities") > Some(0);
        if let Some(ability) = self.casting_ability.filter(|_| has_spells && !casts(character)) {
            add_casting(character, rules, "", ability, 0);
        }
        if let Some((ability, levels)) = self.casting_without_class.filter(|_| casters == 0) {
            add_casting(character, rules, &character.name.clone(), ability, levels);
            if self.classes.is_empty() {
                character.level = levels.clamp(1, rules.max_level.max(1));
            }
        }
    }
}

/// Lets them cast with an ability, and gives them the slots of so many levels of a full caster.
fn add_casting(
    character: &mut Character,
    rules: &Ruleset,
    source: &str,
    ability: usize,
    levels: u32,
) {
    let name = format!("{} caster", ABILITIES[ability]);
    if let Some(option) = rules.choice("spellcasting").and_then(|choice| choice.find(&name)) {
        character.choices.set("spellcasting", option.name.clone());
    }
    let bonus = Adjustment {
        to: "caster_level".into(),
        name: source.into(),
        amount: levels as i32,
        ..Adjustment::default()
    };
    character.change_details(|details| details.adjustments.extend((levels > 0).then_some(bonus)));
}

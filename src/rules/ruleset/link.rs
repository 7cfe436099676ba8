//! Reading a ruleset's formulas, and finding what each of its keys names.

use smol_str::SmolStr;

use super::error::RulesetProblem as Problem;
use super::error::{Checked, RulesetError, Within, each, require};
use super::keys::{Key, Keys};
use super::{ActionRules, Choice, EncounterRules, Generation, Grant, Ruleset, Value, Warning};
use crate::rules::formula::{Formula, Kind, Scope, Setting};
use crate::rules::{NameKind, PROFESSION};

const MOST_TARGETS: usize = 20_000;

/// The keys of one kind of thing, each with its group.
struct Index(NameKind, Vec<(SmolStr, Option<SmolStr>)>);

impl Index {
    fn of<T: AsRef<str>>(kind: NameKind, keys: impl Iterator<Item = T>) -> Self {
        Self(kind, keys.map(|key| (key.as_ref().into(), None)).collect())
    }

    fn unknown(&self, key: &str) -> RulesetError {
        let known = self.1.iter().flat_map(|(key, group)| [Some(key), group.as_ref()]).flatten();
        self.0.not_found(key, known).into()
    }

    fn find(&self, key: &str) -> Result<usize, RulesetError> {
        self.1.iter().position(|(own, _)| own == key).ok_or_else(|| self.unknown(key))
    }

    fn one<'a>(&self, field: &str, key: impl Into<Option<&'a mut Key>>) -> Checked {
        if let Some(key) = key.into() {
            key.at = self.find(&key.text).within(field)?;
        }
        Ok(())
    }

    fn many(&self, field: &str, keys: &mut Keys) -> Checked {
        for key in &keys.texts {
            let is_named =
                |at: &usize| self.1[*at].0 == *key || self.1[*at].1.as_ref() == Some(key);
            let named: Vec<usize> = (0..self.1.len()).filter(is_named).collect();
            if named.is_empty() {
                return Err(self.unknown(key)).within(field);
            }
            let new: Vec<usize> = named.into_iter().filter(|at| !keys.at.contains(at)).collect();
            keys.at.extend(new);
        }
        Ok(())
    }
}

struct Linker {
    scope: Scope,
    values: Index,
    attributes: Index,
    resources: Index,
    conditions: Index,
    rolls: Index,
    modes: Index,
    methods: Index,
    names: Index,
    gear: Index,
    classes: Index,
    trained: Vec<bool>,
}

impl Ruleset {
    /// Makes a ruleset that has just been read ready to use.
    pub fn link(mut self) -> Result<Self, RulesetError> {
        let origins = self.declare()?;
        let mut linker = Linker::of(&self);
        if let Some(attack) = &mut self.attack {
            for (field, key) in
                [("to_hit", attack.to_hit.as_mut()), ("damage", Some(&mut attack.damage))]
            {
                let Some(key) = key else { continue };
                linker.values.one(field, &mut *key).within("attack")?;
                require(key.at >= self.attributes.len(), Problem::AttackWithAttribute)
                    .within(field)
                    .within("attack")?;
                self.values[key.at].of_weapon = true;
                // No other formula could say which weapon it means.
                linker.scope.symbols.shift_remove(&key.text);
            }
            linker.number("least_die", &mut attack.least_die).within("attack")?;
        }
        for (value, (list, at)) in self.values.iter_mut().zip(&origins) {
            linker.value(value, list).at(list, *at)?;
        }
        each("attributes", &mut self.attributes, |_, attribute| {
            linker.values.one("beside", &mut attribute.beside)?;
            linker.values.one("save", &mut attribute.save)
        })?;
        each("resources", &self.resources, |_, resource| {
            let Some(stand_in) = &resource.stands_in else { return Ok(()) };
            linker.resources.find(&stand_in.resource).within("for").within("stands_in")?;
            linker.classes.find(&stand_in.class).map(drop).within("class").within("stands_in")
        })?;
        each("ranks", &mut self.ranks, |_, rank| linker.number("add", &mut rank.add))?;
        each("choices", &mut self.choices, |_, choice| linker.choice(choice))?;
        each("gear", self.gear.iter_mut(), |_, gear| {
            let ammunition = gear.ammunition.as_ref().map(|name| linker.gear.find(name));
            ammunition.transpose().within("ammunition")?;
            linker.grant("grants", &mut gear.grants)
        })?;
        each("conditions", &mut self.conditions, |_, one| {
            linker.conditions.many("implies", &mut one.implies)?;
            linker.grant("grants", &mut one.grants)
        })?;
        each("entries", &mut self.entries, |_, kind| {
            each("known", kind.known.iter_mut(), |_, known| {
                linker.grant("grants", &mut known.grants)
            })
        })?;
        linker.grant("grants", &mut self.grants)?;
        linker.generation(&mut self.generate)?;
        linker.values.many("party", &mut self.party)?;
        linker.classes(&mut self).within("classes")?;
        linker.play(&mut self)?;
        linker.actions(&mut self.actions).within("actions")?;
        linker.encounters(&mut self.encounters).within("encounters")?;
        self.scope = linker.scope;
        self.declare_entry_scope();
        let targets: usize = self
            .all_grants()
            .flat_map(|grant| &grant.effects)
            .map(|effect| effect.to.at.len())
            .sum();
        require(targets <= MOST_TARGETS, Problem::TooManyTargets { most: MOST_TARGETS })
            .within("grants")?;
        self.link_sheet()?;
        self.check_cycles(&origins)?;
        Ok(self)
    }
}

impl Linker {
    fn of(rules: &Ruleset) -> Self {
        let values = rules.values.iter().map(|value| (value.key.clone(), value.group.clone()));
        let resources = rules.resources.iter().map(|one| (one.key.clone(), one.group.clone()));
        let classes = rules.choice(PROFESSION).filter(|_| rules.classes.is_some());
        Self {
            scope: rules.scope.clone(),
            values: Index(NameKind::Value, values.collect()),
            resources: Index(NameKind::Resource, resources.collect()),
            attributes: Index::of(NameKind::Attribute, rules.attributes.iter().map(|one| &one.key)),
            conditions: Index::of(NameKind::Condition, rules.conditions.iter().map(|one| &one.key)),
            rolls: Index::of(NameKind::Roll, rules.rolls.iter().map(|roll| &roll.key)),
            modes: Index::of(
                NameKind::Mode,
                rules.rolls.iter().flat_map(|roll| &roll.modes).map(|mode| &mode.name),
            ),
            methods: Index::of(NameKind::Method, rules.methods.iter().map(|method| &method.name)),
            names: Index::of(NameKind::NameList, rules.names.iter().map(|(name, _)| name)),
            gear: Index::of(NameKind::Gear, rules.gear.iter().map(|gear| &gear.name)),
            classes: Index::of(NameKind::Class, classes.into_iter().flat_map(Choice::names)),
            trained: rules
                .values
                .iter()
                .map(|value| value.trained && !rules.ranks.is_empty())
                .collect(),
        }
    }

    fn read(
        &self,
        field: &str,
        formula: Option<&mut Formula>,
        setting: Setting,
        kind: Kind,
    ) -> Checked {
        let linked = formula.map_or(Ok(()), |formula| formula.link(&self.scope, setting, kind));
        linked.map_err(|error| Problem::Formula(error).into()).within(field)
    }

    fn number<'a>(&self, field: &str, formula: impl Into<Option<&'a mut Formula>>) -> Checked {
        self.read(field, formula.into(), Setting::Sheet, Kind::Number)
    }

    fn when(&self, formula: &mut Option<Formula>) -> Checked {
        self.read("when", formula.as_mut(), Setting::Sheet, Kind::Condition)
    }

    fn value(&self, value: &mut Value, list: &str) -> Checked {
        self.number(if list == "resources" { "max" } else { "formula" }, &mut value.formula)?;
        self.when(&mut value.when)?;
        self.values.one("passive", &mut value.passive)?;
        self.rolls.one("roll", &mut value.roll)
    }

    fn skills(&self, field: &str, keys: &mut Keys) -> Checked {
        self.values.many(field, keys)?;
        require(keys.at.iter().all(|at| self.trained[*at]), Problem::CannotBeTrained).within(field)
    }

    fn grant(&self, field: &str, grant: &mut Grant) -> Checked {
        let effects = each("effects", &mut grant.effects, |_, effect| {
            self.values.many("to", &mut effect.to)?;
            self.when(&mut effect.when)?;
            effect.mode.as_ref().map(|mode| self.modes.find(mode)).transpose().within("mode")?;
            let Some((how, formula)) = &mut effect.change else { return Ok(()) };
            self.number(&how.key(), formula)
        });
        let offer = grant.place.as_mut().map_or(Ok(()), |offer| {
            self.read("points", Some(&mut offer.points), Setting::Points, Kind::Number)?;
            self.attributes.many("among", &mut offer.among)
        });
        effects
            .and(offer.within("place"))
            .and(self.skills("trains", &mut grant.trains))
            .within(field)
    }

    fn choice(&self, choice: &mut Choice) -> Checked {
        let options = Index::of(NameKind::Option, choice.names());
        choice.custom.as_mut().map_or(Ok(()), |grant| self.grant("custom", grant))?;
        each("options", choice.options.iter_mut(), |at, option| {
            options.one("like", &mut option.like)?;
            let is_earlier = option.like.as_ref().is_none_or(|like| like.at < at);
            require(is_earlier, Problem::LikeLaterOption).within("like")?;
            option.of.as_ref().map(|class| self.classes.find(class)).transpose().within("of")?;
            option.die.map_or(Ok(()), check_die)?;
            if let Some(casts) = &mut option.casts {
                self.attributes.find(&casts.ability).within("ability").within("casts")?;
                self.number("prepares", &mut casts.prepares).within("casts")?;
            }
            self.grant("grants", &mut option.grants)?;
            self.grant("first", &mut option.first)?;
            self.generation(&mut option.generate)
        })
    }

    fn generation(&self, ways: &mut Generation) -> Checked {
        let mut link = || {
            self.methods.one("method", &mut ways.method)?;
            self.names.one("names", &mut ways.names)?;
            self.attributes.many("favours", &mut ways.favours)?;
            self.skills("skills", &mut ways.skills)?;
            for (key, _) in ways.resources.iter() {
                self.resources.find(key).within("resources")?;
            }
            each("kit", &ways.kit, |_, kit| {
                let mut names = kit.0.iter().filter(|name| !name.is_empty());
                names.try_for_each(|name| self.gear.find(name).map(drop))
            })
        };
        link().within("generate")
    }

    fn classes(&self, rules: &mut Ruleset) -> Checked {
        let Some(classes) = &mut rules.classes else { return Ok(()) };
        require(!self.classes.1.is_empty(), Problem::ClassesWithoutProfession)?;
        check_die(classes.die)?;
        self.values.one("to", &mut classes.to)?;
        self.read("first", Some(&mut classes.first), Setting::Level, Kind::Number)?;
        self.read("later", Some(&mut classes.later), Setting::Level, Kind::Number)?;
        self.number("add", &mut classes.add)
    }

    fn warnings(&self, field: &str, warnings: &mut [Warning], setting: Setting) -> Checked {
        each(field, warnings, |_, warning| {
            self.read("when", Some(&mut warning.when), setting, Kind::Condition)?;
            self.attributes.one("concentration_save", &mut warning.concentration_save)?;
            self.read("number", Some(&mut warning.number), setting, Kind::Number)
        })
    }

    fn actions(&self, rules: &mut ActionRules) -> Checked {
        let ActionRules { armor_class, speed, attacks, attunements, masteries, .. } = rules;
        self.values.one("armor_class", armor_class)?;
        self.values.one("speed", speed)?;
        self.values.one("attacks", attacks)?;
        self.values.one("attunements", attunements)?;
        self.values.one("masteries", masteries)?;
        self.number("weapon_modifier", &mut rules.weapon_modifier)?;
        self.warnings("unless", &mut rules.unless, Setting::Sheet)?;
        self.warnings("cannot_cast", &mut rules.cannot_cast, Setting::Sheet)?;
        if let Some(own) = &mut rules.concentration {
            let ends =
                self.read("ends_when", own.ends_when.as_mut(), Setting::Sheet, Kind::Condition);
            self.conditions
                .one("condition", &mut own.condition)
                .and(ends)
                .within("concentration")?;
        }
        each("abilities", &mut rules.abilities, |_, ability| {
            self.attributes.one("attribute", &mut ability.attribute)?;
            self.values.one("modifier", &mut ability.modifier)?;
            self.read("when", Some(&mut ability.when), Setting::Sheet, Kind::Condition)?;
            self.values.many("dc", &mut ability.dc)?;
            self.values.many("attack", &mut ability.attack)
        })?;
        each("slots", &mut rules.slots, |_, slots| {
            self.resources.one("resource", &mut slots.resource)?;
            self.number("level", &mut slots.level)
        })
    }

    fn encounters(&self, rules: &mut EncounterRules) -> Checked {
        self.values.one("initiative", &mut rules.initiative)?;
        self.read("dead_when", rules.dead_when.as_mut(), Setting::Sheet, Kind::Condition)?;
        self.values.one("death_save", &mut rules.death_save)?;
        self.values.one("overflow_save", &mut rules.overflow_save)?;
        self.conditions.one("overflow_condition", &mut rules.overflow_condition)?;
        self.conditions.one("grapple", &mut rules.grapple)?;
        self.conditions.one("stands_up_from", &mut rules.stands_up_from)?;
        self.conditions.many("helpless", &mut rules.helpless)?;
        self.conditions.many("leading", &mut rules.leading)?;
        self.resources.one("extra_action", &mut rules.extra_action)?;
        self.resources.one("experience", &mut rules.experience)?;
        self.resources.one("treasure", &mut rules.treasure)?;
        let surprise = rules.surprised_with.as_ref().map(|mode| self.modes.find(mode));
        surprise.transpose().map(drop).within("surprised_with")
    }

    fn play(&self, rules: &mut Ruleset) -> Checked {
        each("rolls", &mut rules.rolls, |_, roll| {
            self.number("add", &mut roll.add)?;
            self.number("needs", &mut roll.needs)?;
            let counts = &mut roll.counts;
            for (key, _) in
                [&mut counts.critical, &mut counts.success, &mut counts.failure, &mut counts.fumble]
                    .into_iter()
                    .flatten()
            {
                self.resources.one("counts", key)?;
            }
            self.number("critical", &mut roll.critical)?;
            self.number("fumble", &mut roll.fumble)
        })?;
        let has_health = rules.health.is_some();
        each("resources", &mut rules.resources, |_, resource| {
            require(resource.counts_up || resource.limit.is_some(), Problem::ResourceWithoutLimit)?;
            require(has_health || resource.heals.is_none(), Problem::HealingWithoutHealth)
                .within("heals")?;
            self.when(&mut resource.when)?;
            self.number("add", resource.heals.as_mut().map(|heals| &mut heals.add)).within("heals")
        })?;
        let conditions = &self.conditions;
        let rests = Index::of(NameKind::Rest, rules.rests.iter().map(|rest| &rest.key));
        each("rests", &mut rules.rests, |_, rest| {
            rests.many("includes", &mut rest.includes)?;
            conditions.many("ends", &mut rest.ends)?;
            self.warnings("unless", &mut rest.unless, Setting::Sheet)?;
            each("restores", &mut rest.restores, |_, restoring| {
                self.resources.many("resources", &mut restoring.resources)?;
                self.number("amount", &mut restoring.amount)?;
                self.when(&mut restoring.when)
            })
        })?;
        for at in 0..rules.rests.len() {
            let (earlier, later) = rules.rests.split_at_mut(at);
            let own = &mut later[0].includes.at;
            require(own.iter().all(|other| *other < at), Problem::IncludesLaterRest)
                .within("includes")
                .at("rests", at)?;
            *own = own
                .iter()
                .flat_map(|other| earlier[*other].includes.at.iter().chain([other]))
                .copied()
                .collect();
            own.sort_unstable();
            own.dedup();
        }
        let health = rules.health.as_mut().map_or(Ok(()), |health| {
            self.resources.one("resource", &mut health.resource)?;
            require(!rules.resources[health.resource.at].counts_up, Problem::HealthCountsUp)
                .within("resource")?;
            self.resources.one("temporary", &mut health.temporary)?;
            self.resources.one("overflow", &mut health.overflow)?;
            self.resources.one("when_down", &mut health.when_down)?;
            self.resources.many("healing_clears", &mut health.healing_clears)?;
            conditions.many("ends", &mut health.ends)?;
            conditions.many("begins", &mut health.begins)?;
            conditions.many("healing_ends", &mut health.healing_ends)?;
            self.number("armor", &mut health.armor)?;
            self.warnings("reminders", &mut health.reminders, Setting::Damage)
        });
        health.within("health")?;
        self.warnings("warnings", &mut rules.warnings, Setting::Sheet)
    }
}

fn check_die(sides: u32) -> Checked {
    require((1..=1_000).contains(&sides), Problem::DieOutOfRange).within("die")
}

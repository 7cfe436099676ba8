//! Picking a class, a subclass, a species or a background.

use smol_str::SmolStr;

use super::Builder;
use crate::rules::compendium::{StoredCopy, kind};
use crate::rules::{
    AND, AddedOption, Asks, BuildChoice, BuildOption, Class, OptionKind, PROFESSION,
};
use crate::text;

impl Builder {
    pub(super) fn pick_giver(&mut self, choice: &BuildChoice, option: &BuildOption) {
        let (Asks::Option(key) | Asks::Lineage(key, _)) = &choice.asks else { return };
        self.keep_copy(key, option);
        if key == PROFESSION {
            return self.set_first_class(option);
        }
        let others = self.character.choice(key).filter(|_| choice.asker.class.is_some());
        let all = text::joined(others.into_iter().chain([option.name.as_str()]), AND);
        self.character.choices.set(key, all.into());
    }

    /// A first class is never given up, only exchanged, since the levels are in it.
    pub(super) fn give_up_giver(&mut self, choice: &BuildChoice, pick: &BuildOption) {
        let (Asks::Option(key) | Asks::Lineage(key, _)) = &choice.asks else { return };
        let held = self.character.choice(key).unwrap_or_default();
        let left: SmolStr = match &choice.asks {
            _ if key == PROFESSION => return,
            Asks::Lineage(_, eldest) if held == pick.name => eldest.clone(),
            Asks::Lineage(..) => return,
            _ if choice.asker.class.is_some() => {
                text::joined(held.split(AND).filter(|name| *name != pick.name), AND).into()
            }
            _ => SmolStr::default(),
        };
        match left.is_empty() {
            true => self.character.choices.remove(key),
            false => self.character.choices.set(key, left),
        }
    }

    /// It takes over the first class's levels, or changes places with that if it is a later one.
    fn set_first_class(&mut self, option: &BuildOption) {
        let mut classes = self.sheet().classes().to_vec();
        match classes.iter().position(|class| class.name == option.name) {
            Some(at) => classes.swap(0, at),
            None => {
                let level = classes.first().map_or(self.character.level, |first| first.level);
                classes.splice(..classes.len().min(1), [self.new_class(option, level)]);
            }
        }
        self.character.set_classes(classes);
    }

    pub(super) fn new_class(&self, option: &BuildOption, level: u32) -> Class {
        let added = option.content.as_ref().filter(|content| !self.compendium.ships(content));
        let die = added.and_then(|content| content.feature.as_ref()?.die);
        Class { die, ..Class::new(&option.name, level) }
    }

    /// Of an option from an added pack, the character keeps a copy.
    pub(super) fn keep_copy(&mut self, key: &SmolStr, option: &BuildOption) {
        let compendium = &self.compendium;
        let Some(content) = option.content.as_ref().filter(|one| !compendium.ships(one)) else {
            return;
        };
        let subclasses =
            compendium.of_kind(kind::SUBCLASS).iter().filter(|one| one.giver() == content.name);
        let first_level = |one: &_| compendium.first_level_of(one);
        let added = AddedOption {
            choice: key.clone(),
            name: option.name.clone(),
            copy: StoredCopy::of(content),
            features: compendium
                .features_of(content)
                .into_iter()
                .map(|one| StoredCopy::of(one))
                .collect(),
            subclass_level: subclasses.map(|one| first_level(one)).min(),
            unknown: Default::default(),
        };
        self.character.change_details(|details| {
            details.added_options.retain(|old| (&old.choice, &old.name) != (key, &added.name));
            details.added_options.push(added);
        });
    }

    /// Gives a copy to each option that was typed in, and that an added pack has.
    pub(super) fn copy_added_options(&mut self) {
        let (compendium, mut classes) = (self.compendium.clone(), self.sheet().classes().to_vec());
        for (own, key) in kind::CHOICES.into_iter().filter(|_| !compendium.packs.is_empty()) {
            let held = self.character.choice(key).unwrap_or_default().split(AND).map(SmolStr::from);
            let names: Vec<_> = held
                .chain(classes.iter().filter(|_| key == PROFESSION).map(|class| class.name.clone()))
                .collect();
            for name in names {
                let content = compendium.named(own, &name).first().copied();
                let Some(content) =
                    content.filter(|_| self.character.details().added_option(key, &name).is_none())
                else {
                    continue;
                };
                let option = BuildOption { name, ..BuildOption::of(OptionKind::Giver, content) };
                self.keep_copy(&key.into(), &option);
                for class in classes
                    .iter_mut()
                    .filter(|class| class.name == option.name && class.die.is_none())
                {
                    class.die = self.new_class(&option, 1).die;
                }
            }
        }
        if classes != self.sheet().classes() {
            self.character.set_classes(classes);
        }
    }

    /// Lets go of the copies of options that the character no longer has.
    pub(super) fn drop_spare_copies(&mut self) {
        let (choices, classes) = (self.character.choices.clone(), self.sheet().classes().to_vec());
        let is_held = |added: &AddedOption| {
            let held = choices.get(&added.choice).map_or("", SmolStr::as_str);
            held.split(AND).chain([held]).any(|name| name == added.name)
                || added.choice == PROFESSION
                    && classes.iter().any(|class| class.name == added.name)
        };
        self.character.change_details(|details| details.added_options.retain(is_held));
    }
}

//! Gaining a level.

use super::outcome::require;
use super::{LevelUp, Outcome, Play, PlayError, PlayEvent};
use crate::rules::{Choice, Class, NameKind, PROFESSION};

impl Play<'_> {
    pub(super) fn level_up(mut self, choice: &LevelUp) -> Outcome {
        let (rules, highest) = (self.rules, self.rules.max_level);
        let at_highest = PlayError::AtHighestLevel { ruleset: rules.name.clone(), level: highest };
        require(self.character.level < highest, at_highest)?;
        let mut classes = self.sheet.classes().to_vec();
        let Some(first) = classes.first().map(|class| class.name.clone()) else {
            self.character.level += 1;
            let level = self.character.level;
            return self.finish(PlayEvent::LevelReached { level, class: None, points_to_place: 0 });
        };
        let typed = choice.class.as_ref().unwrap_or(&first);
        let own = NameKind::Class.find(&classes, typed, |class| [&class.name]);
        let professions = rules.choice(PROFESSION);
        let name = (own.ok().map(|class| class.name.clone()))
            .or_else(|| Some(professions?.find(typed)?.name.clone()))
            .ok_or_else(|| {
                NameKind::Class.not_found(typed, professions.into_iter().flat_map(Choice::names))
            })?;
        let at = classes.iter().position(|class| class.name == name).unwrap_or_else(|| {
            classes.push(Class::new(&name, 0));
            classes.len() - 1
        });
        let (sides, class) = (self.sheet.die_of(&classes[at]), &mut classes[at]);
        if let Some(rolled) = choice.rolled {
            require((1..=sides).contains(&rolled), PlayError::NotOnDie { sides })?;
            class.rolls.resize(class.level.min(highest) as usize, None);
            class.rolls.push(Some(rolled));
        }
        class.level = class.level.saturating_add(1);
        let class_level = class.level;
        self.character.get_ready_for_a_level(rules);
        self.character.set_classes(classes);
        let (level, class) = (self.character.level, Some((name, class_level)));
        self.finish_with(|_, after| {
            Ok(vec![PlayEvent::LevelReached { level, class, points_to_place: after.points_left() }])
        })
    }
}

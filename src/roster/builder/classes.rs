//! Several classes at once: how they are typed, and how they are kept.

use smol_str::SmolStr;

use super::{Draft, DraftError, Field};
use crate::roster::Character;
use crate::rules::{AND, Choice, Class, PROFESSION};
use crate::text;

/// `Artificer (d8) 3`, of which the die and the level may be left out.
struct Typed<'a> {
    name: &'a str,
    die: Option<u32>,
    level: Option<u32>,
}

impl<'a> Typed<'a> {
    fn one(text: &'a str) -> Self {
        let text = text.trim();
        let counted = text
            .rsplit_once(' ')
            .or(Some(("", text)))
            .and_then(|(rest, level)| Some((rest.trim(), text::parse_number(level)?)));
        let (rest, level) = counted.map_or((text, None), |(rest, level)| (rest, Some(level)));
        let with_die = rest.strip_suffix(')').and_then(|rest| rest.rsplit_once("(d"));
        match with_die.and_then(|(name, die)| Some((name.trim(), text::parse_number(die)?))) {
            Some((name, die)) => Self { name, die: Some(die), level },
            None => Self { name: rest, die: None, level },
        }
    }

    /// A slash separates classes only after a level. Anywhere else it is part of a name.
    fn all(text: &'a str) -> Vec<Self> {
        let (mut all, mut start) = (Vec::new(), 0);
        for (slash, _) in text.match_indices('/') {
            if let class @ Self { level: Some(_), .. } = Self::one(&text[start..slash]) {
                all.push(class);
                start = slash + 1;
            }
        }
        all.push(Self::one(&text[start..]));
        all
    }
}

impl Character {
    /// Sets the profession and the level too. A list is kept only if it says more than they do.
    pub fn set_classes(&mut self, classes: Vec<Class>) {
        let Some(first) = classes.first() else { return };
        self.choices.set(PROFESSION, first.name.clone());
        self.level = classes.iter().fold(0, |sum: u32, class| sum.saturating_add(class.level));
        let is_plain = classes == [Class::new(&first.name, first.level)];
        self.change_details(|details| {
            details.classes = if is_plain { Vec::new() } else { classes }
        });
    }
}

impl Draft {
    /// `character` already has the level that was typed.
    pub(super) fn write_classes(&self, character: &mut Character) -> Result<(), DraftError> {
        let (rules, field) = (self.ruleset(), Field::Choice(PROFESSION.into()));
        let Some(choice) = rules.choice(PROFESSION) else { return Ok(()) };
        let before = self.base().subject().classes(rules);
        let (text, level_is_typed) = (self.text(&field), self.typed(&Field::Level).is_some());
        let typed = match self.typed(&field) {
            Some(typed) => Typed::all(typed),
            None if !before.is_empty() && character.level == self.base().level => return Ok(()),
            None if before.len() > 1 => {
                return Err(DraftError::LevelOfWhichClass(before.into()));
            }
            None => vec![Typed { name: &text, die: None, level: None }],
        };
        if typed.len() > 1 && typed.iter().any(|class| class.level.is_none()) {
            return Err(DraftError::ClassWithoutLevel);
        }
        let mut classes: Vec<Class> = Vec::new();
        for Typed { name, die, level } in typed {
            let (name, level) = (self.option(choice, name)?, level.unwrap_or(character.level));
            if classes.iter().any(|class| class.name == name) {
                return Err(DraftError::ClassRepeated(name));
            }
            if level == 0 || die.is_some_and(|die| !(1..=1_000).contains(&die)) {
                return Err(DraftError::ClassLevelOrDieOutOfRange);
            }
            let mut class =
                before.iter().find(|class| class.name == name).cloned().unwrap_or_default();
            class.rolls.truncate(level as usize);
            classes.push(Class { name, level, die: die.or(class.die), ..class });
        }
        let level = character.level;
        let sum: u64 = classes.iter().map(|class| u64::from(class.level)).sum();
        if sum > u64::from(rules.max_level) {
            return Err(DraftError::ClassLevelsTooHigh { sum, most: rules.max_level });
        }
        if level_is_typed && sum != u64::from(level) {
            return Err(DraftError::ClassLevelsDisagree { sum, level });
        }
        character.set_classes(classes);
        Ok(())
    }

    /// The options of a choice such as the subclass. One whose class has gone goes with it.
    pub(super) fn for_each_class(
        &self,
        choice: &Choice,
        character: &Character,
    ) -> Result<SmolStr, DraftError> {
        let field = Field::Choice(choice.key.clone());
        let (text, classes) = (self.text(&field), character.subject().classes(self.ruleset()));
        let is_asked = [&field, &Field::Choice(PROFESSION.into())]
            .iter()
            .any(|field| self.typed(field).is_some());
        let mut chosen = Vec::new();
        for typed in text.split(AND).map(str::trim).filter(|typed| !typed.is_empty()) {
            let name = self.option(choice, typed)?;
            match choice.find(&name).and_then(|option| option.of.as_ref()) {
                Some(of) if is_asked && classes.iter().all(|class| !class.is(of)) => {
                    if self.typed(&field).is_some() {
                        return Err(DraftError::OptionOfOtherClass {
                            option: name,
                            class: of.clone(),
                        });
                    }
                }
                _ if chosen.contains(&name) => {}
                _ => chosen.push(name),
            }
        }
        Ok(text::joined(chosen, AND).into())
    }
}

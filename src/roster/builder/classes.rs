//! Several classes at once: how they are typed or picked, and how they are kept.

use smol_str::SmolStr;

use super::{Draft, DraftError, Field};
use crate::roster::Character;
use crate::rules::{AND, Choice, Class, PROFESSION, Ruleset};
use crate::text;

/// One of a character's classes, as the form shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassPick {
    pub class: Class,
    /// Its option for each of [`ClassPick::choices`], which is empty where it has none.
    pub options: Vec<String>,
}

impl ClassPick {
    /// The choices that a character makes once for each class, such as the subclass.
    pub fn choices(rules: &Ruleset) -> impl Iterator<Item = &Choice> {
        rules.choices.iter().filter(|choice| choice.is_per_class())
    }

    /// One level in the first class that is not `taken`.
    pub fn next(rules: &Ruleset, taken: &[Self]) -> Self {
        let mut names = rules.choice(PROFESSION).into_iter().flat_map(Choice::names);
        let free = names.find(|name| taken.iter().all(|pick| pick.class.name != **name));
        let options = Self::choices(rules).map(|_| String::new()).collect();
        Self { class: Class::new(free.map_or("", |name| name), 1), options }
    }
}

/// `Artificer (d8) 3`, of which the die and the level may be left out.
struct TypedClass<'a> {
    name: &'a str,
    die: Option<u32>,
    level: Option<u32>,
}

impl<'a> TypedClass<'a> {
    fn of(class: &'a Class) -> Self {
        Self { name: &class.name, die: class.die, level: Some(class.level) }
    }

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
    /// The classes so far, and never none.
    pub fn class_picks(&self) -> Vec<ClassPick> {
        let (rules, character) = (self.ruleset(), self.so_far());
        let classes = character.subject().classes(rules).into_owned().into_iter();
        let mut picks: Vec<_> =
            classes.map(|class| ClassPick { class, options: Vec::new() }).collect();
        for choice in ClassPick::choices(rules) {
            let mut held: Vec<&str> =
                character.choice(&choice.key).into_iter().flat_map(|all| all.split(AND)).collect();
            let class_of = |name: &str| choice.find(name)?.of.as_ref();
            for ClassPick { class, options } in &mut picks {
                // A custom option names no class, and goes to the first that has none of its own.
                let at = held.iter().position(|name| class_of(name) == Some(&class.name));
                let at = at.or_else(|| held.iter().position(|name| class_of(name).is_none()));
                options.push(at.map_or("", |at| held.remove(at)).to_owned());
            }
        }
        if picks.is_empty() && !self.may_leave_unchosen(PROFESSION) {
            vec![ClassPick::next(rules, &[])]
        } else {
            picks
        }
    }

    pub fn pick_classes(&mut self, picks: &[ClassPick]) {
        self.picked_classes = Some(picks.iter().map(|pick| pick.class.clone()).collect());
        for (at, choice) in ClassPick::choices(&self.ruleset().clone()).enumerate() {
            let options = text::joined(picks.iter().map(|pick| &pick.options[at]), AND);
            self.set(&Field::Choice(choice.key.clone()), &options);
        }
    }

    /// `character` already has the level that was typed.
    pub(super) fn write_classes(&self, character: &mut Character) -> Result<(), DraftError> {
        let (rules, field) = (self.ruleset(), Field::Choice(PROFESSION.into()));
        let Some(choice) = rules.choice(PROFESSION) else { return Ok(()) };
        let before = self.base().subject().classes(rules);
        let (text, level_is_typed) = (self.text(&field), self.typed(&Field::Level).is_some());
        let typed = match self.typed(&field) {
            _ if self.picked_classes.is_some() => {
                self.picked_classes.iter().flatten().map(TypedClass::of).collect()
            }
            Some(typed) => TypedClass::all(typed),
            None if !before.is_empty() && character.level == self.base().level => return Ok(()),
            None if before.len() > 1 => {
                return Err(DraftError::LevelOfWhichClass(before.into()));
            }
            None => vec![TypedClass { name: &text, die: None, level: None }],
        };
        if typed.len() > 1 && typed.iter().any(|class| class.level.is_none()) {
            return Err(DraftError::ClassWithoutLevel);
        }
        let mut classes: Vec<Class> = Vec::new();
        for TypedClass { name, die, level } in typed {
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

//! Why a character cannot be made as asked.

use std::fmt;

use tr::tr;

use crate::roster::{
    DESCRIPTION_LIMIT, DraftError, GenerateError, MOST_GENERATED, NameError, Problem, TAG_LIMIT,
};
use crate::rules::Class;
use crate::text::{NAME_LIMIT, grouped, joined, one_of, quoted};
use crate::wording::display::display;

display!(NameError, |error| match error {
    Self::Blank => tr!("A name is required."),
    Self::TooLong => tr!("A name can have at most {most} characters.", most = NAME_LIMIT),
});

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.error.fmt(out)
    }
}

display!(DraftError, |error| match error {
    Self::Name(error) => error.to_string(),
    Self::LevelOutOfRange { ruleset, most: 1 } => {
        tr!("{ruleset} characters are always level 1.", ruleset)
    }
    Self::LevelOutOfRange { most, .. } => {
        tr!("Level must be a whole number from 1 to {most}.", most)
    }
    Self::DescriptionTooLong => {
        let most = grouped(DESCRIPTION_LIMIT as u64);
        tr!("A description can have at most {most} characters.", most)
    }
    Self::TooManyTags => tr!("A character can have at most {most} tags.", most = TAG_LIMIT),
    Self::TagTooLong => tr!("A tag can have at most {most} characters.", most = NAME_LIMIT),

    Self::UnknownChoice { ruleset, key } => {
        tr!("{ruleset} characters have no {key}.", ruleset, key)
    }
    Self::UnknownOption { choice, options } if options.is_empty() => {
        tr!("{choice} has no options to pick from.", choice)
    }
    Self::UnknownOption { choice, options } => {
        tr!("{choice} must be {options}.", choice, options = one_of(options))
    }
    Self::CustomOptionUnnamed { choice } => {
        tr!("Type the name of the other {choice}.", choice = choice.to_lowercase())
    }
    Self::OptionOfOtherClass { option, class } => {
        tr!("{option} is for the class {class}.", option, class)
    }

    Self::UnknownAttribute { key, known } => {
        let (key, known) = (quoted(key), one_of(known));
        tr!("{key} is not an attribute. Use {known}.", key, known)
    }
    Self::ScoreOutOfRange { attribute, min, max } => {
        tr!("{attribute} must be a whole number from {min} to {max}.", attribute, min, max)
    }
    Self::UnknownMethod(name) => tr!("There is no method {name}.", name),
    Self::ScoresNotTheArray { method, array } => {
        let scores = joined(array.iter().map(i32::to_string), ", ");
        tr!("{method} uses each of these once: {scores}.", method, scores)
    }
    Self::ScoreNotForSale { method, least, most } => {
        tr!("{method} has scores from {least} to {most}.", method, least, most)
    }
    Self::PointsOverspent(points) => tr!(
        "These scores cost {count} point too many."
            | "These scores cost {count} points too many." % *points,
        count = grouped(*points)
    ),

    Self::LevelOfWhichClass(classes) => {
        let example = quoted(&Class::list(classes));
        tr!("With several classes, give the level of each, as in {example}.", example)
    }
    Self::ClassWithoutLevel => tr!("With several classes, give the level of each."),
    Self::ClassRepeated(class) => tr!("{class} is given twice.", class = quoted(class)),
    Self::ClassLevelOrDieOutOfRange => {
        tr!("A class needs a level from 1 up, and a die has 1 to 1,000 sides.")
    }
    Self::ClassLevelsTooHigh { sum, most } => {
        tr!("The levels add up to {sum}, and the most is {most}.", sum, most)
    }
    Self::ClassLevelsDisagree { sum, level } => {
        tr!("The levels of the classes add up to {sum}, not {level}.", sum, level)
    }
});

display!(GenerateError, |error| match error {
    Self::CountOutOfRange => {
        let most = grouped(MOST_GENERATED as u64);
        tr!("The number of characters must be from 1 to {most}.", most)
    }
    Self::Invalid(error) => error.to_string(),
});

//! The kinds of field in the form, and how what is typed in each becomes JSON.

use serde_json::Value;
use smol_str::SmolStr;

use crate::text::{self, joined, parse_number};

/// Keys, each with the name that a player knows it by.
pub type Options = Vec<(SmolStr, String)>;

#[derive(Clone, Debug)]
pub enum Control {
    /// With an example.
    Text(String),
    /// A number if it reads as one, and otherwise text, as a formula or a range may be.
    Number(String),
    Lines,
    Check,
    /// Its first option, which has this name, leaves the key out.
    Choice(String, Options),
    /// One of very many options, typed by its name.
    Name(String, Options),
    /// Parted by commas. Any that is among the options may be typed by its name.
    Names(String, Options),
    /// Names with numbers, as in `fly 60, swim 30`.
    Numbers(String, Options),
    /// What holds from each level, as in `5: 2d10, 11: 3d10`. The flag is for dice.
    ByLevel(String, bool),
}

fn name_of(key: &str, options: &Options) -> String {
    options.iter().find(|(own, _)| own == key).map_or(key.into(), |(_, name)| name.clone())
}

fn key_of(typed: &str, options: &Options) -> String {
    let exact = options.iter().find(|(key, _)| key == typed);
    let found = exact.or_else(|| text::find(options, typed, |(key, name)| [key, name]));
    found.map_or(typed.into(), |(key, _)| key.to_string())
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(words) => words.clone(),
        other => other.to_string(),
    }
}

fn number_or_text(typed: &str) -> Value {
    let typed = typed.trim();
    let whole = parse_number::<i64>(typed).map(Value::from);
    let decimal =
        || parse_number::<f64>(typed).filter(|number| number.is_finite()).map(Value::from);
    whole.or_else(decimal).unwrap_or_else(|| typed.into())
}

impl Control {
    /// What a text field shows for `value`.
    pub fn shown(&self, value: &Value) -> String {
        let items = || value.as_array().into_iter().flatten().map(plain);
        let pairs = || value.as_object().into_iter().flatten();
        match self {
            Self::Name(_, options) => name_of(&plain(value), options),
            Self::Names(_, options) => joined(items().map(|key| name_of(&key, options)), ", "),
            Self::Numbers(_, options) => joined(
                pairs().map(|(key, number)| format!("{} {number}", name_of(key, options))),
                ", ",
            ),
            Self::ByLevel(..) => {
                joined(pairs().map(|(level, value)| format!("{level}: {}", plain(value))), ", ")
            }
            _ => plain(value),
        }
    }

    /// What was typed, as JSON. What makes no sense stays text, for the entry's reader to refuse.
    pub fn read(&self, typed: &str) -> Value {
        let items = || typed.split([',', ';']).map(str::trim).filter(|item| !item.is_empty());
        match self {
            _ if typed.trim().is_empty() => Value::Null,
            Self::Number(_) => number_or_text(typed),
            Self::Name(_, options) => key_of(typed.trim(), options).into(),
            Self::Names(_, options) => items().map(|item| key_of(item, options)).collect(),
            Self::Numbers(_, options) => {
                let pair = |item: &str| {
                    let item = item.trim_end_matches('.').trim_end_matches("ft").trim_end();
                    let (name, number) = item.rsplit_once(' ').unwrap_or((item, ""));
                    (key_of(name.trim(), options), number_or_text(number))
                };
                items().map(pair).collect()
            }
            Self::ByLevel(_, is_dice) => {
                let pair = |item: &str| {
                    let (level, value) = item.split_once(':').unwrap_or((item, ""));
                    let value = if *is_dice { value.trim().into() } else { number_or_text(value) };
                    (level.trim().to_owned(), value)
                };
                items().map(pair).collect()
            }
            _ => typed.trim().into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn lists_are_typed_by_the_names_that_players_know() {
        let skills = vec![("sleight_of_hand".into(), "Sleight of Hand".into())];
        let control = Control::Numbers(String::new(), skills.clone());
        let read = control.read("sleight of hand +4; fly 60 ft.");
        assert_eq!(read, json!({ "sleight_of_hand": 4, "fly": 60 }));
        assert_eq!(control.shown(&read), "Sleight of Hand 4, fly 60");
        let names = Control::Names(String::new(), skills);
        assert_eq!(names.read("Sleight of Hand,, other"), json!(["sleight_of_hand", "other"]));
        let steps = Control::ByLevel(String::new(), true);
        assert_eq!(steps.read("5: 2d10, 11:3"), json!({ "5": "2d10", "11": "3" }));
    }
}

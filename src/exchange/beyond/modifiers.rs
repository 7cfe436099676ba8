//! Which of a character's modifiers count.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::custom::id;
use crate::exchange::lenient::Lenient;

const MOST: usize = 5_000;

pub struct Modifier<'a> {
    pub source: &'a Value,
    pub kind: &'a str,
    pub subject: &'a str,
    /// The level of the class that it comes from, or else the character's.
    pub level: i64,
    /// The feature or feat that it comes from.
    pub name: &'a str,
    pub is_from_item: bool,
}

pub struct Modifiers<'a>(pub Vec<Modifier<'a>>);

/// Whether an item's modifiers count: it is worn, attuned if need be, and not a thing to be drunk.
pub fn is_in_use(item: &Value) -> bool {
    let definition = &item["definition"];
    let is_worn = item["equipped"].is_truthy() || definition["canEquip"] == false;
    let is_consumed = definition["isConsumable"].is_truthy()
        || ["Potion", "Scroll"].contains(&definition["filterType"].text());
    is_worn
        && !is_consumed
        && (item["isAttuned"].is_truthy() || !definition["canAttune"].is_truthy())
}

impl<'a> Modifiers<'a> {
    pub fn of(file: &'a Value, classes: &[&'a Value], level: i64) -> Self {
        // By id: the feature's definition, and the class that has it.
        let mut features: HashMap<i64, (&Value, Option<&Value>)> = HashMap::new();
        let loose =
            file["feats"].children().into_iter().chain(file.at("race.racialTraits").children());
        features
            .extend(loose.filter_map(|one| {
                Some((id(one.at("definition.id"))?, (&one["definition"], None)))
            }));
        let mut own = HashMap::new();
        for class in classes {
            let definitions =
                class["classFeatures"].children().into_iter().map(|feature| &feature["definition"]);
            own.extend(definitions.filter_map(|one| Some((id(&one["id"])?, (one, Some(*class))))));
        }
        let in_use: HashSet<i64> = file["inventory"]
            .children()
            .into_iter()
            .filter(|item| is_in_use(item))
            .filter_map(|item| id(item.at("definition.id")))
            .collect();
        // A background of 2024 raises scores in place of a race of 2014.
        let granted = file.at("background.definition.grantedFeats").children();
        let background_raises =
            granted.iter().any(|feat| feat["name"].text().contains("Ability Score"));
        // So does a custom origin, whose increases come from no trait of the race and no option of one.
        let raises = |source: &Value| source["subType"].text().ends_with("-score");
        let chosen = file.at("options.race").children();
        let chosen: HashSet<_> =
            chosen.iter().filter_map(|one| id(one.at("definition.id"))).collect();
        let is_custom = |source: &Value| {
            id(&source["componentId"])
                .is_some_and(|own| !features.contains_key(&own) && !chosen.contains(&own))
        };
        let has_custom_origin = file
            .at("modifiers.race")
            .children()
            .into_iter()
            .any(|one| raises(one) && is_custom(one));
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for (group, listed) in file["modifiers"].as_object().into_iter().flatten() {
            for source in listed.children() {
                let component = id(&source["componentId"]).unwrap_or(-1);
                let feature =
                    if group == "class" { own.get(&component) } else { features.get(&component) }
                        .filter(|_| group != "item");
                let class = feature.and_then(|(_, class)| *class);
                let level = class.map_or(level, |class| class["level"].or_zero().clamp(0, 1_000));
                let counts = match group.as_str() {
                    "race"
                        if raises(source)
                            && (background_raises || has_custom_origin && !is_custom(source)) =>
                    {
                        false
                    }
                    // Two of one item list their modifiers twice, and do not add up.
                    "item" => {
                        in_use.contains(&component)
                            && seen.insert((
                                component,
                                source["type"].text(),
                                source["subType"].text(),
                            ))
                    }
                    _ if feature
                        .is_some_and(|(feature, _)| feature["requiredLevel"].or_zero() > level) =>
                    {
                        false
                    }
                    _ => {
                        source["availableToMulticlass"] != false
                            || class.is_none_or(|class| class["isStartingClass"] != false)
                    }
                };
                if counts && all.len() < MOST {
                    let name = feature.map_or("", |(feature, _)| feature["name"].text());
                    all.push(Modifier {
                        source,
                        kind: source["type"].text(),
                        subject: source["subType"].text(),
                        level,
                        name,
                        is_from_item: group == "item",
                    });
                }
            }
        }
        Self(all)
    }

    pub fn all<'s>(
        &'s self,
        kind: &'s str,
        subjects: &'s [&str],
    ) -> impl Iterator<Item = &'s Modifier<'a>> {
        self.0.iter().filter(move |one| one.kind == kind && subjects.contains(&one.subject))
    }

    pub fn has(&self, kind: &str, subjects: &[&str]) -> bool {
        self.all(kind, subjects).next().is_some()
    }
}

impl Modifier<'_> {
    pub fn value(&self) -> i64 {
        self.source["value"].or_zero().clamp(-10_000, 10_000)
    }

    /// The new limit of a score, from a remark such as `Maximum of 24` or `Your maximum is now 22`.
    pub fn maximum(&self) -> Option<i64> {
        let remark = self.source["restriction"].text().to_lowercase();
        let mut words = remark.split_once("maximum")?.1.split(|one: char| !one.is_ascii_digit());
        words.find_map(crate::text::parse_number)
    }

    /// The place of the ability that it names.
    pub fn ability(&self) -> Option<usize> {
        self.source["statId"].integer().filter(|id| (1..=6).contains(id)).map(|id| id as usize - 1)
    }

    /// Whether it holds only now and then, as against poison, and so is in no total.
    pub fn is_conditional(&self) -> bool {
        is_conditional(self.source)
    }
}

/// On armour class and speed a restriction is only a remark, and the bonus is in the total.
pub fn is_conditional(modifier: &Value) -> bool {
    modifier["restriction"].is_truthy()
        && !["armor-class", "speed", "movement"]
            .iter()
            .any(|part| modifier["subType"].text().contains(part))
}

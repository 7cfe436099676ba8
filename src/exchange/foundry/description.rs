//! Descriptions, in which Foundry has links, and commands that stand for an item's own numbers.
//! The words put in their place are English because the text around them is, and `prose` reads them.

use serde_json::Value;

use super::activities::{Acting, Part};
use super::traits::feet;
use crate::exchange::fifth::SKILLS;
use crate::exchange::html;
use crate::exchange::lenient::Lenient;
use crate::exchange::prose::terms;
use crate::text::{self, capitalised};

const MOST_COMMANDS: usize = 60;

/// `command` gives the words for what stands between `[[` and `]]`.
pub fn plain(written: &str, command: &dyn Fn(&str) -> Option<String>) -> String {
    let plain = html::to_text(written);
    let (mut done, mut rest, mut count) = (String::new(), plain.as_str(), 0);
    while let Some(at) = rest.find(['[', '@', '&']) {
        done.push_str(&rest[..at]);
        let Some((kind, inside, after)) = markup(&rest[at..]) else {
            done.push_str(&rest[at..=at]);
            rest = &rest[at + 1..];
            continue;
        };
        let label = after.strip_prefix('{').and_then(|after| {
            text::head(after, 300).find('}').map(|end| (&after[..end], &after[end + 1..]))
        });
        count += usize::from(kind.is_empty());
        let last = || inside.split(' ').next()?.rsplit(['.', '=']).next().map(capitalised);
        let worked = match kind {
            "" if label.is_none() || inside.starts_with("lookup") => {
                command(inside).filter(|_| count <= MOST_COMMANDS)
            }
            "Reference" if label.is_none() => last(),
            _ => None,
        };
        let bare = || {
            kind.is_empty().then(|| {
                inside
                    .split_once(' ')
                    .filter(|_| inside.starts_with('/'))
                    .map_or(inside, |(_, rest)| rest)
                    .to_owned()
            })
        };
        done.push_str(
            &worked.or(label.map(|(label, _)| label.into())).or_else(bare).unwrap_or_default(),
        );
        rest = label.map_or(after, |(_, after)| after);
    }
    done.push_str(rest);
    done.trim().to_owned()
}

/// The kind, the inside and what follows of `[[inside]]`, `@Kind[inside]` or `&Kind[inside]`.
fn markup(text: &str) -> Option<(&str, &str, &str)> {
    let near = text::head(text, 500);
    if near.starts_with("[[") {
        let end = near.find("]]").filter(|end| *end >= 2)?;
        return Some(("", &text[2..end], &text[end + 2..]));
    }
    let (open, close) = (near.find('[').filter(|open| *open > 1)?, near.find(']')?);
    let is_link =
        !near.starts_with('[') && open < close && text[1..open].chars().all(char::is_alphabetic);
    is_link.then(|| (&text[1..open], &text[open + 1..close], &text[close + 1..]))
}

impl Acting<'_> {
    /// Its description, without any advice on using Foundry at its end.
    pub fn text(&self) -> String {
        self.described
            .get_or_init(|| {
                let written =
                    text::head(self.system().at("description.value").text(), html::LONGEST_ENTRY);
                // A formula that is only in the text stays there as it is written.
                let unread = self.unread.take();
                let whole = plain(written, &|command| {
                    let words = self.words_for(command);
                    words.filter(|_| self.unread.take().is_empty())
                });
                self.unread.replace(unread);
                crate::exchange::plain::paragraphs(
                    whole.split("Foundry Note").next().unwrap_or_default(),
                )
            })
            .clone()
    }

    fn words_for(&self, command: &str) -> Option<String> {
        let words: Vec<&str> = command.split_whitespace().collect();
        let option =
            |key: &str| words.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
        let plain: Vec<&str> =
            words.iter().skip(1).copied().filter(|word| !word.contains('=')).collect();
        let named =
            option("activity").and_then(|id| self.activities.iter().find(|one| one["_id"] == id));
        let activity = |kinds: &[&str]| named.map(|one| &**one).or_else(|| self.first(kinds));
        match *words.first()? {
            "/attack" => activity(&["attack"]).map(|attack| self.attack_words(attack)),
            "/damage" | "/heal" | "/healing" => {
                let (types, rest): (Vec<&str>, Vec<&str>) = plain
                    .iter()
                    .partition(|word| word.chars().all(char::is_alphabetic) && **word != "d");
                let damage_type = option("type")
                    .or(types.into_iter().find(|word| terms::DAMAGE_TYPES.contains(word)));
                let activity = activity(&["attack", "damage", "save", "heal"]);
                let own = self.sum(
                    option("formula").unwrap_or(&rest.join(" ")),
                    activity.unwrap_or(&Value::Null),
                );
                let own = own.map(|part| {
                    vec![Part { damage_type: damage_type.unwrap_or_default().into(), ..part }]
                });
                let parts = own.or_else(|| Some(self.damage(activity?)))?;
                let listed = text::joined(parts.iter().map(part_words), " damage plus ");
                Some(if command.contains("extended") {
                    format!("Hit: {listed} damage")
                } else {
                    listed
                })
            }
            kind @ ("/save" | "/check" | "/skill") => {
                let activity = activity(&[if kind == "/save" { "save" } else { "check" }])
                    .filter(|_| plain.is_empty() && option("dc").is_none());
                let abilities = activity
                    .map(|one| one.get("save").unwrap_or(&one["check"]))
                    .map(|own| &own["ability"]);
                let stated =
                    abilities.map(|all| all.get(0).unwrap_or(all).text()).or(option("ability"));
                let ability =
                    stated.into_iter().chain(plain.iter().copied()).find_map(terms::ability);
                let skill = option("skill")
                    .into_iter()
                    .chain(plain.iter().copied())
                    .find_map(|word| SKILLS.iter().find(|own| own.2 == word || own.0 == word));
                let written = option("dc")
                    .and_then(|dc| self.actor.formula(dc, &[]))
                    .or(plain.iter().find_map(|word| word.parse().ok()));
                let dc = written.or(activity.map(|one| self.dc(one))).map(|dc| format!("DC {dc}"));
                let what = [
                    ability.map(capitalised),
                    skill.map(|own| capitalised(&own.0.replace('_', " "))),
                ];
                let noun = command
                    .contains("long")
                    .then(|| if kind == "/save" { "saving throw" } else { "check" }.into());
                Some(text::joined([dc].into_iter().chain(what).chain([noun]).flatten(), " "))
            }
            "/item" => {
                let id = plain.first()?.rsplit('.').next()?;
                self.actor
                    .all_items
                    .iter()
                    .find(|item| item["_id"] == id)
                    .map(|item| item["name"].text().into())
            }
            "lookup" => {
                let found = self.look_up(
                    plain.first()?.strip_prefix('@')?,
                    named.map_or(&Value::Null, |one| one),
                )?;
                Some(if command.contains("lowercase") { found.to_lowercase() } else { found })
            }
            _ => self
                .sum(
                    command
                        .trim_start_matches("/roll")
                        .trim_start_matches("/r")
                        .split('#')
                        .next()?,
                    &Value::Null,
                )
                .map(|part| part.formula()),
        }
    }

    fn attack_words(&self, attack: &Value) -> String {
        let range = self.setting(attack, "range");
        let [near, far, reach] =
            ["value", "long", "reach"].map(|key| feet(&range[key], &range["units"]));
        let (kind, distance) = match (self.is_ranged(attack), near, far) {
            (true, Some(near), Some(far)) => ("Ranged", format!("range {near}/{far}")),
            (true, near, _) => ("Ranged", format!("range {}", near.unwrap_or(5))),
            (false, Some(near), Some(far)) => (
                "Melee or Ranged",
                format!("reach {} ft. or range {near}/{far}", reach.unwrap_or(5)),
            ),
            (false, near, _) => ("Melee", format!("reach {}", reach.or(near).unwrap_or(5))),
        };
        format!("{kind} Attack Roll: {:+}, {distance} ft", self.to_hit(attack))
    }

    fn look_up(&self, path: &str, activity: &Value) -> Option<String> {
        let (key, rest) = path.split_once('.').unwrap_or((path, ""));
        let stored = match key {
            "name" => &self.actor.root["name"],
            "save" | "check" if rest == "dc.value" => return Some(self.dc(activity).to_string()),
            "skills" if rest == "ath.passive" => {
                let rank = self.actor.system.at("skills.ath.value").float().unwrap_or(0.0);
                return Some(
                    (10 + self.actor.modifier("str")
                        + crate::exchange::fifth::trained(rank, self.actor.proficiency()))
                    .to_string(),
                );
            }
            "target" if rest.starts_with("affects.labels") => {
                self.setting(activity, key).at("affects.type")
            }
            "item" => self.system().at(rest),
            _ => self.setting(activity, key).at(rest),
        };
        let written =
            stored.integer().map(|number| number.to_string()).or(stored.as_str().map(Into::into));
        written.or_else(|| Some(self.sum(&format!("@{path}"), activity)?.formula()))
    }
}

/// `7 (1d8 + 3) piercing`.
fn part_words(part: &Part) -> String {
    let dice = part
        .dice
        .split_once('d')
        .and_then(|(count, sides)| count.parse::<i16>().ok().zip(sides.parse::<i16>().ok()));
    let mean =
        dice.map(|(count, sides)| i64::from(count) * (i64::from(sides) + 1) / 2 + part.bonus);
    let amount = mean
        .filter(|_| !part.adds_modifier)
        .map_or(part.formula(), |mean| format!("{mean} ({})", part.formula()));
    let damage_type = terms::DAMAGE_TYPES.into_iter().find(|own| *own == part.damage_type);
    text::joined([&amount, damage_type.unwrap_or_default()], " ")
}

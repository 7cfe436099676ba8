//! `list`, `show`, `add`, `edit` and `delete`.

use std::io::{self, IsTerminal, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::arguments::{Fields, misuse};
use super::output::Output;
use super::{Context, Failure};
use crate::library::{Error, Library, Portrait, local_time};
use crate::roster::{Character, Draft, Field, PROFESSION, Query, RACE, Scored, collation_key};
use crate::rules::Ruleset;
use crate::text;

/// A character as the commands print them.
struct Printed<'a> {
    character: &'a Character,
    ruleset: Option<&'a Ruleset>,
}

impl<'a> Printed<'a> {
    fn new(character: &'a Character, library: &'a Library) -> Self {
        Self { character, ruleset: library.rulesets().get(&character.ruleset).map(AsRef::as_ref) }
    }

    fn write(&self, out: &mut Output, explain: bool) -> io::Result<()> {
        let character = self.character;
        let ruleset = self.ruleset.map_or(character.ruleset.as_str(), |ruleset| &ruleset.name);
        out.say(&text::line(&character.name))?;
        out.say(&text::line(&format!(
            "{} · {ruleset} · id {}",
            character.calling(),
            character.id
        )))?;
        out.say("")?;
        let row = |scored: Scored| {
            let why = match scored.attribute {
                _ if !explain => String::new(),
                Some(attribute) => {
                    format!("= base score, on a scale from {} to {}", attribute.min, attribute.max)
                }
                None => "= as stored; the ruleset does not know this attribute".into(),
            };
            vec![scored.name().to_owned(), format!("{:>3}", scored.score), why]
        };
        out.table(character.scores(self.ruleset).map(row))?;
        if !character.tags.is_empty() {
            out.say(&format!("\nTags: {}", text::line(&character.tags.join(", "))))?;
        }
        if !character.description.is_empty() {
            out.say(&format!("\n{}", character.description))?;
        }
        if !character.chronicle.is_empty() {
            out.say("\nChronicle")?;
            out.table(
                character
                    .chronicle
                    .iter()
                    .map(|deed| vec![local_time(deed.when), deed.text.clone()]),
            )?;
        }
        Ok(())
    }
}

impl Serialize for Printed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Attributes<'a>(&'a Printed<'a>);
        impl Serialize for Attributes<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(
                    self.0
                        .character
                        .scores(self.0.ruleset)
                        .map(|scored| (scored.key, scored.score)),
                )
            }
        }
        let character = self.character;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &character.id)?;
        map.serialize_entry("name", &character.name)?;
        map.serialize_entry("ruleset", &character.ruleset)?;
        map.serialize_entry("profession", &character.choice(PROFESSION))?;
        map.serialize_entry("race", &character.choice(RACE))?;
        map.serialize_entry("level", &character.level)?;
        map.serialize_entry("description", &character.description)?;
        map.serialize_entry("attributes", &Attributes(self))?;
        // No ruleset derives any value yet.
        map.serialize_entry("derived", &serde_json::Map::new())?;
        map.serialize_entry("tags", &character.tags)?;
        map.serialize_entry("portrait", &character.portrait)?;
        map.serialize_entry("modified", &character.modified)?;
        map.serialize_entry("chronicle", &character.chronicle)?;
        map.end()
    }
}

pub fn list(context: &mut Context, search: Option<&str>) -> Result<(), Failure> {
    let roster = context.library.read(&context.roster)?;
    let query = Query::new(search.unwrap_or_default());
    let found = roster.iter().filter(|character| query.matches(character));
    let mut found: Vec<Printed> =
        found.map(|character| Printed::new(character, &context.library)).collect();
    found.sort_by_cached_key(|printed| collation_key(&printed.character.name));
    context.out.either(&found, |out| {
        if found.is_empty() {
            let verb = if roster.is_empty() { "is in" } else { "matches in" };
            return out.say(&format!(
                "Nobody {verb} the roster {}.",
                text::quoted(context.roster.as_str())
            ));
        }
        let row = |Printed { character, .. }: &Printed| {
            let choice = |key| character.choice(key).unwrap_or_default();
            [&character.name, choice(RACE), choice(PROFESSION), character.id.as_str()]
                .map(str::to_owned)
                .to_vec()
        };
        let heading = ["NAME", "RACE", "PROFESSION", "ID"].map(str::to_owned).to_vec();
        out.table([heading].into_iter().chain(found.iter().map(row)))
    })
}

pub fn show(context: &mut Context, who: &str, explain: bool) -> Result<(), Failure> {
    let character = context.library.character(&context.roster, who)?;
    let printed = Printed::new(&character, &context.library);
    context.out.either(&printed, |out| printed.write(out, explain))
}

pub fn add(context: &mut Context, fields: &Fields) -> Result<(), Failure> {
    let mut draft = context.library.draft_new(fields.ruleset.as_deref())?;
    let mut missing: Vec<String> =
        fields.name.is_none().then(|| "--name".into()).into_iter().collect();
    for choice in &draft.ruleset().choices {
        if fields.choices().any(|(key, given)| choice.key == key && given.is_none()) {
            missing.push(format!("--{} ({})", choice.key, text::one_of(choice.options())));
        }
    }
    if !missing.is_empty() {
        return Err(misuse(format!("a new character needs {}", missing.join(" and "))).into());
    }
    let portrait = fields.portrait.as_deref().map(Portrait::open).transpose()?;
    fields.fill(&mut draft, portrait.as_ref(), &context.library)?;
    let character = context.library.add(&context.roster, &draft)?;
    report(context, "Added", &character)
}

pub fn edit(context: &mut Context, who: &str, fields: &Fields) -> Result<(), Failure> {
    if *fields == Fields::default() {
        return Err(misuse("say what to change, such as --name or --set agility=72".into()).into());
    }
    let library = &context.library;
    let portrait = fields.portrait.as_deref().map(Portrait::open).transpose()?;
    let character = library.edit(&context.roster, who, |draft| match &fields.ruleset {
        Some(id) if *id != draft.ruleset().id => {
            Err(Error::OtherRuleset(draft.ruleset().id.to_string()))
        }
        _ => fields.fill(draft, portrait.as_ref(), library),
    })?;
    report(context, "Changed", &character)
}

pub fn delete(context: &mut Context, who: &str, yes: bool) -> Result<(), Failure> {
    let mut who = who.to_owned();
    if !yes {
        let character = context.library.character(&context.roster, &who)?;
        confirm(&text::quoted(&character.name))?;
        // The name may have passed to somebody else while the question waited.
        who = character.id.to_string();
    }
    let character = context.library.delete(&context.roster, &who)?;
    report(context, "Deleted", &character)
}

fn confirm(name: &str) -> Result<(), Failure> {
    if !io::stdin().is_terminal() {
        return Err(Failure::Refused(format!(
            "{name} was not deleted: there is no terminal to ask on. Add --yes."
        )));
    }
    write!(io::stderr(), "Delete {name}? [y/N] ")?;
    let mut answer = String::new();
    match io::stdin().read_line(&mut answer) {
        Ok(_) if matches!(text::fold(answer.trim()).as_str(), "y" | "yes") => Ok(()),
        _ => Err(Failure::Refused(format!("{name} was not deleted."))),
    }
}

fn report(context: &mut Context, verb: &str, character: &Character) -> Result<(), Failure> {
    let (name, roster) = (text::quoted(&character.name), text::quoted(context.roster.as_str()));
    let printed = Printed::new(character, &context.library);
    context.out.either(&printed, |out| {
        out.say(&format!("{verb} {name} (id {}, roster {roster}).", character.id))
    })
}

impl Fields {
    fn choices(&self) -> impl Iterator<Item = (&'static str, &Option<String>)> {
        [(PROFESSION, &self.profession), (RACE, &self.race)].into_iter()
    }

    fn fill(
        &self,
        draft: &mut Draft,
        portrait: Option<&Portrait>,
        library: &Library,
    ) -> Result<(), Error> {
        let plain = [
            (Field::Name, &self.name),
            (Field::Level, &self.level),
            (Field::Description, &self.description),
            (Field::Tags, &self.tags),
        ];
        let choices = self.choices().map(|(key, given)| (Field::Choice(key.into()), given));
        for (field, given) in plain.into_iter().chain(choices) {
            if let Some(typed) = given {
                draft.set(&field, typed);
            }
        }
        for (typed, value) in &self.set {
            let key = draft
                .ruleset()
                .attribute(typed)
                .map_or_else(|| typed.into(), |attribute| attribute.key.clone());
            draft.set(&Field::Attribute(key), value);
        }
        if portrait.is_some() || self.no_portrait {
            // A refused command leaves no picture behind.
            draft.finish().map_err(Error::Invalid)?;
            draft.set_portrait(
                portrait.map(|portrait| library.keep_portrait(portrait)).transpose()?,
            );
        }
        Ok(())
    }
}

//! `list`, `show`, `party`, `add`, `generate`, `edit` and `delete`.

use std::io::{self, IsTerminal, Write};

use rayon::prelude::*;
use tr::tr;

use super::failure::misuse;
use super::flags::{Fields, SeedFlag};
use super::printed::Printed;
use super::{Context, Failure};
use crate::library::{self, Error, Library, Portrait};
use crate::roster::{Character, Draft, Field, Party, Query, collation_key};
use crate::rules::{PROFESSION, RACE};
use crate::text;
use crate::wording::building::reopened;

pub fn list(context: &mut Context, search: Option<&str>) -> Result<(), Failure> {
    let roster = context.library.read(&context.roster)?;
    let rulesets = context.library.rulesets();
    let query = Query::new(search.unwrap_or_default());
    let found = roster.iter().filter(|character| query.matches(character));
    let mut found: Vec<Printed> =
        found.map(|character| Printed::new(character, &rulesets)).collect();
    found.par_sort_by_cached_key(|printed| collation_key(&printed.character.name));
    context.out.either_list(&found, |out| {
        if found.is_empty() {
            let name = text::quoted(context.roster.as_str());
            return out.say(&match roster.is_empty() {
                true => tr!("Nobody is in the roster {name}.", name),
                false => tr!("Nobody matches in the roster {name}.", name),
            });
        }
        table(&found, out)
    })
}

/// A column that nobody has anything in is left out.
fn table(printed: &[Printed], out: &mut super::Output) -> io::Result<()> {
    let row = |Printed { character, .. }: &Printed| {
        let (race, profession) = (character.choice(RACE), character.profession());
        [
            &character.name,
            race.unwrap_or_default(),
            &profession.unwrap_or_default(),
            character.id.as_str(),
        ]
        .map(str::to_owned)
    };
    let rows: Vec<[String; 4]> = printed.iter().map(row).collect();
    let used = [0, 1, 2, 3].map(|column| rows.iter().any(|row| !row[column].is_empty()));
    let rows = [[tr!("NAME"), tr!("RACE"), tr!("PROFESSION"), tr!("ID")]].into_iter().chain(rows);
    out.table(rows.map(|row| {
        row.into_iter().zip(used).filter(|(_, used)| *used).map(|(cell, _)| cell).collect()
    }))
}

pub fn show(context: &mut Context, who: &str, explain: bool) -> Result<(), Failure> {
    let character = context.library.character(&context.roster, who)?;
    let rulesets = context.library.rulesets();
    let printed = Printed { explain, ..Printed::new(&character, &rulesets) };
    context.out.either(&printed, |out| printed.write(out))
}

pub fn party(context: &mut Context, who: &[String]) -> Result<(), Failure> {
    let (characters, rulesets) =
        (context.library.characters(&context.roster, who)?, context.library.rulesets());
    let printed: Vec<_> =
        characters.iter().map(|character| Printed::new(character, &rulesets)).collect();
    context.out.either(&printed, |out| {
        if characters.is_empty() {
            let name = text::quoted(context.roster.as_str());
            return out.say(&tr!("Nobody is in the roster {name}.", name));
        }
        for (at, party) in Party::of(&characters, &rulesets).into_iter().enumerate() {
            out.say(&format!("{}{}", if at == 0 { "" } else { "\n" }, party.ruleset.name))?;
            let heading = [String::new(), String::new()]
                .into_iter()
                .chain(party.columns.into_iter().map(|(short, _)| short));
            let rows = party.rows.into_iter().map(|(character, cells)| {
                [character.name.clone(), character.calling()]
                    .into_iter()
                    .chain(cells.into_iter().map(|cell| cell.shown))
                    .collect()
            });
            out.table([heading.collect()].into_iter().chain(rows))?;
        }
        Ok(())
    })
}

pub fn generate(
    context: &mut Context,
    count: usize,
    ruleset: Option<&str>,
    level: u32,
    tags: &str,
    seed_flag: &SeedFlag,
) -> Result<(), Failure> {
    let (ruleset, seed) = (context.library.ruleset(ruleset)?, seed_flag.seed());
    let bar = super::progress(100);
    let made = library::generate(&ruleset, count, level, tags, &seed, &|part| {
        bar.set_position((part * 100.0) as u64);
        true
    });
    bar.finish_and_clear();
    let added = context.library.add_all(&context.roster, made?)?;
    let rulesets = context.library.rulesets();
    let printed: Vec<_> =
        added.iter().map(|character| Printed::new(character, &rulesets)).collect();
    context.out.either(&printed, |out| {
        table(&printed, out)?;
        let (roster, n) = (text::quoted(context.roster.as_str()), count as u64);
        let summary = tr!(
            "Added {count} character to the roster {roster}, from the seed {seed}."
                | "Added {count} characters to the roster {roster}, from the seed {seed}." % n,
            count = text::grouped(n),
            roster,
            seed
        );
        out.say(&format!("\n{summary}"))
    })
}

pub fn add(context: &mut Context, fields: &Fields) -> Result<(), Failure> {
    let mut draft = context.library.draft_new(fields.ruleset.as_deref())?;
    let mut missing: Vec<String> =
        fields.name.is_none().then(|| "--name".into()).into_iter().collect();
    for choice in &draft.ruleset().choices {
        if !choice.optional && fields.choices().all(|(key, _)| choice.key != key) {
            let flag = match choice.key.as_str() {
                key @ (PROFESSION | RACE | "background") => format!("--{key}"),
                key => format!("--choose {key}=…"),
            };
            missing.push(format!("{flag} ({})", text::one_of(choice.names())));
        }
    }
    if !missing.is_empty() {
        return Err(misuse(tr!(
            "a new character needs {flags}",
            flags = missing.join(&tr!(" and "))
        ))
        .into());
    }
    let portrait = fields.portrait.as_deref().map(Portrait::open).transpose()?;
    fields.fill(&mut draft, portrait.as_ref(), &context.library)?;
    let character = context.library.add(&context.roster, &draft)?;
    report(context, &character, |name, id, roster| {
        tr!("Added {name} (id {id}, roster {roster}).", name, id, roster)
    })
}

pub fn edit(context: &mut Context, who: &str, fields: &Fields) -> Result<(), Failure> {
    if *fields == Fields::default() {
        return Err(misuse(tr!("say what to change, such as --name or --set agility=72")).into());
    }
    let library = &context.library;
    let portrait = fields.portrait.as_deref().map(Portrait::open).transpose()?;
    let (character, lost) = library.edit(&context.roster, who, |draft| match &fields.ruleset {
        Some(id) if *id != draft.ruleset().id => {
            Err(Error::OtherRuleset(draft.ruleset().id.to_string()))
        }
        _ => fields.fill(draft, portrait.as_ref(), library),
    })?;
    reopened(&lost).iter().for_each(|line| super::warn(&tr!("Taken back: {line}", line)));
    report(context, &character, |name, id, roster| {
        tr!("Changed {name} (id {id}, roster {roster}).", name, id, roster)
    })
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
    report(context, &character, |name, id, roster| {
        tr!("Deleted {name} (id {id}, roster {roster}).", name, id, roster)
    })
}

fn confirm(name: &str) -> Result<(), Failure> {
    if !io::stdin().is_terminal() {
        let why = tr!("{name} was not deleted: there is no terminal to ask on. Add --yes.", name);
        return Err(Failure::Refused(why));
    }
    write!(io::stderr(), "{} ", tr!("Delete {name}? [y/N]", name))?;
    let mut answer = String::new();
    match io::stdin().read_line(&mut answer) {
        Ok(_) if is_yes(&text::fold(answer.trim())) => Ok(()),
        _ => Err(Failure::Refused(tr!("{name} was not deleted.", name))),
    }
}

fn is_yes(answer: &str) -> bool {
    ["y", "yes"]
        .into_iter()
        .chain(tr!("answers that agree" => "y yes").split(' '))
        .any(|yes| yes == answer)
}

fn report(
    context: &mut Context,
    character: &Character,
    sentence: fn(&str, &str, &str) -> String,
) -> Result<(), Failure> {
    let (name, roster) = (text::quoted(&character.name), text::quoted(context.roster.as_str()));
    let rulesets = context.library.rulesets();
    let printed = Printed::new(character, &rulesets);
    context.out.either(&printed, |out| out.say(&sentence(&name, character.id.as_str(), &roster)))
}

impl Fields {
    fn choices(&self) -> impl Iterator<Item = (&str, &str)> {
        let flags = [
            (PROFESSION, &self.profession),
            (RACE, &self.race),
            ("background", &self.background),
            ("subclass", &self.subclass),
        ];
        let flags = flags.into_iter().filter_map(|(key, given)| Some((key, given.as_deref()?)));
        flags.chain(self.choose.iter().map(|(key, option)| (key.as_str(), option.as_str())))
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
        for (field, given) in plain {
            given.iter().for_each(|typed| draft.set(&field, typed));
        }
        self.choices().for_each(|(key, typed)| draft.set(&Field::Choice(key.into()), typed));
        // A class may be typed with its level.
        let is_added = |(key, typed): (&str, &str)| {
            library.has_added_option(
                draft.ruleset(),
                key,
                typed.trim_end_matches(|one: char| one.is_ascii_digit()).trim(),
            )
        };
        if self.custom || self.choices().any(is_added) {
            draft.allow_custom();
        }
        if let Some(typed) = &self.scores {
            let methods = &draft.ruleset().methods;
            match methods
                .iter()
                .position(|method| text::loose(&method.name).starts_with(&text::loose(typed)))
            {
                Some(method) => draft
                    .use_method(method, &mut crate::dice::Generator::new(&self.seed_flag.seed())),
                None => draft.set(&Field::Method, typed),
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

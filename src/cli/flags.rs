//! Flags, and ways to read their values, that several commands share.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use tr::tr;

use super::failure::Failure;
use crate::dice::Seed;
use crate::library::random_seed;
use crate::text;

#[derive(Debug, Default, PartialEq, Args)]
pub struct Fields {
    /// The character's name
    #[arg(long, allow_hyphen_values = true)]
    pub name: Option<String>,
    /// One of the ruleset's professions, such as Rogue, or several classes: "Druid 5 / Barbarian 5"
    #[arg(long)]
    pub profession: Option<String>,
    /// One of the ruleset's races, such as "Half Elf"
    #[arg(long)]
    pub race: Option<String>,
    /// One of the ruleset's backgrounds, or "" for none
    #[arg(long)]
    pub background: Option<String>,
    /// One of the ruleset's subclasses, or "" for none
    #[arg(long)]
    pub subclass: Option<String>,
    /// Any of the ruleset's choices, by its key; may be repeated
    #[arg(long, value_name = "CHOICE=OPTION", value_parser = assignment)]
    pub choose: Vec<(String, String)>,
    /// Accept a race, class or other option that the ruleset does not list: "Artificer (d8) 3"
    #[arg(long)]
    pub custom: bool,
    /// Come by the scores in one of the ruleset's ways, such as roll, standard or point; --set must then fit it
    #[arg(long, value_name = "METHOD")]
    pub scores: Option<String>,
    #[command(flatten)]
    pub seed_flag: SeedFlag,
    /// The ruleset of a new character [default: classic]
    #[arg(long, value_name = "ID")]
    pub ruleset: Option<String>,
    /// The character's level, in a ruleset that has levels
    #[arg(long, allow_negative_numbers = true)]
    pub level: Option<String>,
    /// A base score, such as agility=72; may be repeated
    #[arg(long, value_name = "ATTRIBUTE=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Who the character is
    #[arg(long, allow_hyphen_values = true)]
    pub description: Option<String>,
    /// All of the character's tags, separated by commas
    #[arg(long, allow_hyphen_values = true)]
    pub tags: Option<String>,
    /// A PNG, JPEG, WebP or GIF picture, of which a scaled copy is kept
    #[arg(long, value_name = "FILE")]
    pub portrait: Option<PathBuf>,
    /// Remove the portrait
    #[arg(long, conflicts_with = "portrait")]
    pub no_portrait: bool,
}

#[derive(Debug, Default, PartialEq, Args)]
pub struct SeedFlag {
    /// Any text or number; the same seed gives the same result [default: a random one]
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<String>,
}

impl SeedFlag {
    pub fn is_given(&self) -> bool {
        self.seed.is_some()
    }

    pub fn seed(&self) -> Seed {
        self.seed.as_deref().map_or_else(random_seed, Seed::new)
    }
}

/// The threads that `--threads` asks for, or else one for each core.
pub fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool, Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build();
    pool.map_err(|error| Failure::Refused(tr!("Could not start the threads: {error}.", error)))
}

/// Reads `NAME=VALUE`.
pub fn assignment(typed: &str) -> Result<(String, String), Failure> {
    let misread = || Failure::Refused(tr!("write it as NAME=VALUE, such as agility=72"));
    let (name, value) = typed.split_once('=').ok_or_else(misread)?;
    Ok((name.to_owned(), value.to_owned()))
}

/// Reads a count from 1 to `most`. A refusal names that limit, however many digits were typed.
pub fn up_to<T>(most: T) -> impl Fn(&str) -> Result<T, Failure> + Clone
where
    T: FromStr + Into<u64> + Copy,
{
    move |typed| {
        let most = most.into();
        let count = text::parse_number::<T>(typed).filter(|n| (1..=most).contains(&(*n).into()));
        let most = text::grouped(most);
        count.ok_or_else(|| Failure::Refused(tr!("use a whole number from 1 to {most}", most)))
    }
}

/// The values in a flag's list. An error names the flag and the place in it.
pub fn items<T, E: Display>(
    flag: &str,
    list: Option<&str>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, Failure> {
    let typed = list.unwrap_or_default().trim().split_terminator(',').map(str::trim);
    let item = |(number, typed): (usize, &str)| {
        parse(typed).map_err(|why| {
            let typed = text::quoted(typed);
            let message =
                tr!("Item {number} of {flag} is {typed}, but {why}.", number, flag, typed, why);
            Failure::Refused(message)
        })
    };
    (1..).zip(typed).map(item).collect()
}

/// Reads a number whose limit the sheet enforces. One too long even to be read is refused here, by
/// that `limit` and not by the size of its type.
pub fn whole<T: std::str::FromStr>(limit: Limit) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |typed| crate::text::parse_number(typed).ok_or_else(|| limit.advice())
}

/// What to say of a whole number that cannot be read.
#[derive(Clone, Copy)]
pub enum Limit {
    SpellLevel,
    DieFace,
    UpTo(u64),
    EitherSide(u64),
    SuchAs(u64),
}

impl Limit {
    fn advice(self) -> String {
        use crate::text::grouped;
        match self {
            Self::SpellLevel => tr!("use a whole number from 1 to 9"),
            Self::DieFace => tr!("use a whole number that the die can show"),
            Self::UpTo(most) => tr!("use a whole number up to {most}", most = grouped(most)),
            Self::EitherSide(most) => {
                tr!("use a whole number up to {most} either side of 0", most = grouped(most))
            }
            Self::SuchAs(example) => tr!("use a whole number such as {example}", example),
        }
    }
}

//! `choices`, and the commands of `sheet` that make choices or take them back.

use clap::Subcommand;
use serde::Serialize;
use smol_str::SmolStr;
use tr::tr;

use super::flags::SeedFlag;
use super::printed::Printed;
use super::{Context, Failure};
use crate::library::Error;
use crate::roster::{BuildAction, Builder};
use crate::rules::compendium::kind;
use crate::rules::{Asks, BuildChoice, BuildOption, OptionKind};
use crate::text;
use crate::wording::building::{choice_name, choice_title, option_name, picks, reopened};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Pick options for one of the choices that `choices` lists
    Choose {
        /// Its id or name
        #[arg(required_unless_present = "auto")]
        choice: Option<String>,
        /// By id or name. Fewer than are left keeps the rest open
        #[arg(required_unless_present = "auto", conflicts_with = "auto")]
        options: Vec<String>,
        /// Choose sensibly: for that choice, or with none for every one that is open
        #[arg(long)]
        auto: bool,
        /// Take options that the rules do not allow, and mark them so
        #[arg(long, conflicts_with = "auto")]
        house_rule: bool,
        #[command(flatten)]
        seed_flag: SeedFlag,
        /// Say what would be reopened, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Give up picks of a choice, with all that depends on them
    Unchoose {
        /// Its id or name
        choice: String,
        /// By id or name [default: all of them]
        options: Vec<String>,
        /// Say what would be reopened, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Take a level back, with all that was picked for it
    LevelDown {
        /// The class to take it from; needed if there are several
        #[arg(long)]
        class: Option<String>,
        /// Say what would be reopened, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(Serialize)]
struct PrintedChoice {
    id: SmolStr,
    name: String,
    /// How many picks are left.
    count: usize,
    picked: Vec<PrintedOption>,
    options: Vec<PrintedOption>,
}

#[derive(Serialize)]
struct PrintedOption {
    id: SmolStr,
    name: String,
    kind: SmolStr,
    #[serde(skip_serializing_if = "Option::is_none")]
    why_not: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    house_rule: bool,
}

impl PrintedOption {
    fn new(choice: &BuildChoice, option: &BuildOption) -> Self {
        let kind = match (&option.content, option.kind, &choice.asks) {
            (Some(content), ..) => content.kind(),
            (.., Asks::Option(key) | Asks::Lineage(key, _)) => kind::of_choice(key).unwrap_or(key),
            (_, OptionKind::Skill | OptionKind::Expertise, _) => "skill",
            (_, OptionKind::Point | OptionKind::Ability, _) => "attribute",
            (_, OptionKind::Proficiency, _) => "proficiency",
            (_, OptionKind::Mastery | OptionKind::Gear, _) => "gear",
            _ => "option",
        };
        let (id, name) = (option.id.clone(), option_name(option));
        Self { id, name, kind: kind.into(), why_not: None, house_rule: false }
    }
}

impl PrintedChoice {
    fn new(builder: &Builder, all: &[BuildChoice], choice: &BuildChoice, lists_all: bool) -> Self {
        let sheet = builder.sheet();
        let pick = |pick| PrintedOption {
            house_rule: sheet.is_house_rule(choice, pick),
            ..PrintedOption::new(choice, pick)
        };
        let options =
            builder.options(all, choice).into_iter().filter(|(_, why)| lists_all || why.is_none());
        let options = options.map(|(option, why)| PrintedOption {
            why_not: why.map(|why| why.to_string()),
            ..PrintedOption::new(choice, &option)
        });
        Self {
            id: choice.id.clone(),
            name: choice_title(choice),
            count: choice.left(),
            picked: choice.picks.iter().map(pick).collect(),
            options: options.collect(),
        }
    }
}

pub fn list(context: &mut Context, who: &str, lists_all: bool) -> Result<(), Failure> {
    let builder = context.library.builder(&*context.library.character(&context.roster, who)?)?;
    let all = builder.sheet().choices();
    let listed: Vec<_> = all.iter().filter(|choice| lists_all || choice.left() > 0).collect();
    let printed: Vec<_> =
        listed.iter().map(|one| PrintedChoice::new(&builder, &all, one, lists_all)).collect();
    context.out.either(&printed, |out| {
        if printed.is_empty() {
            return out.say(&tr!(
                "{name} has no choices left.",
                name = text::quoted(&builder.character.name)
            ));
        }
        for (choice, PrintedChoice { id, name, count, options, .. }) in listed.iter().zip(&printed)
        {
            let left = if *count > 0 { tr!("pick {count}", count) } else { String::new() };
            out.say(&text::line(&text::joined([id.as_str(), name, &left], " · ")))?;
            if !choice.picks.is_empty() {
                out.say(&text::line(&format!(
                    "  {}",
                    tr!("Picked: {picks}", picks = picks(&choice.picks))
                )))?;
            }
            let allowed = options.iter().filter(|option| option.why_not.is_none());
            let names = text::joined(allowed.map(|option| &option.name), ", ");
            out.say(&text::line(&format!("  {names}")))?;
        }
        Ok(())
    })
}

pub fn run(context: &mut Context, who: &str, command: &Command) -> Result<(), Failure> {
    let names = |typed: &[String]| typed.iter().map(Into::into).collect();
    let before = context.library.builder(&*context.library.character(&context.roster, who)?)?;
    // A choice can be named as `choices` prints it. Of several with one name, an open one is meant.
    let id = |typed: &String| -> SmolStr {
        let mut all = before.sheet().choices();
        all.sort_by_key(|choice| choice.left() == 0);
        let has = |words: String| text::loose(&words) == text::loose(typed);
        let titled = all.iter().find(|choice| has(choice_title(choice)));
        let named = || all.iter().find(|choice| has(choice_name(choice)));
        let is_id = all.iter().any(|choice| choice.id == *typed);
        titled.or_else(named).filter(|_| !is_id).map_or(typed.into(), |choice| choice.id.clone())
    };
    let (action, dry_run) = match command {
        Command::Choose {
            choice: Some(choice), options, auto: false, house_rule, dry_run, ..
        } => {
            let (choice, options) = (id(choice), names(options));
            (BuildAction::Take { choice, options, is_house_rule: *house_rule }, dry_run)
        }
        Command::Choose { choice, seed_flag, dry_run, .. } => {
            let (choice, seed) = (choice.as_ref().map(id), seed_flag.seed());
            (BuildAction::ChooseForMe { choice, seed }, dry_run)
        }
        Command::Unchoose { choice, options, dry_run } => {
            (BuildAction::GiveUp { choice: id(choice), options: names(options) }, dry_run)
        }
        Command::LevelDown { class, dry_run } => {
            (BuildAction::RemoveLevel(class.as_ref().map(Into::into)), dry_run)
        }
    };
    perform(context, who, &action, *dry_run)
}

pub fn perform(
    context: &mut Context,
    who: &str,
    action: &BuildAction,
    dry_run: bool,
) -> Result<(), Failure> {
    let library = &context.library;
    let (character, lost) = if dry_run {
        let builder = library.builder(&*library.character(&context.roster, who)?)?;
        let (after, lost) = builder.apply(action).map_err(Error::from)?;
        (after.character.into(), lost)
    } else {
        library.build(&context.roster, who, action)?
    };
    let (rulesets, lost) = (library.rulesets(), reopened(&lost));
    let printed = Printed { reopened: Some(&lost), ..Printed::new(&character, &rulesets) };
    context.out.either(&printed, |out| {
        for line in &lost {
            out.say(&text::line(&match dry_run {
                true => tr!("Would be taken back: {line}", line),
                false => tr!("Taken back: {line}", line),
            }))?;
        }
        let open = character.sheet(&rulesets.or_missing(&character.ruleset)).open_choices();
        let (name, calling) = (text::quoted(&character.name), character.calling());
        out.say(&text::line(&match (dry_run, open) {
            (true, _) => tr!("Nothing was changed."),
            (_, 0) => tr!("{name}, {calling}, has no choices left.", name, calling),
            _ => tr!(
                "{name}, {calling}, has {n} choice left."
                    | "{name}, {calling}, has {n} choices left." % open,
                name,
                calling
            ),
        }))
    })
}

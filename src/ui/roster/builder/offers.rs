//! The options of a step, as the list shows them, and what activating each does.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};
use tr::tr;

use super::progress::{Progress, Step};
use crate::roster::{BuildAction, Builder};
use crate::rules::compendium::{CompendiumEntry, kind};
use crate::rules::{BuildChoice, BuildOption, Obstacle, OptionKind, PROFESSION};
use crate::text;
use crate::wording::building::{effects, option_detail, option_name, spell_numbers};

const MOST_EFFECTS: usize = 3;

#[derive(Clone, Debug)]
pub struct Offer {
    pub id: SmolStr,
    pub name: String,
    pub detail: String,
    pub why_not: Option<Obstacle>,
    pub times_picked: usize,
    pub is_house_rule: bool,
    pub content: Option<Arc<CompendiumEntry>>,
    pub does: Does,
}

#[derive(Clone, Debug)]
pub enum Does {
    Act(BuildAction),
    /// With its place among the ruleset's.
    ReadyMade(usize),
    GoOn,
}

/// All that the list needs to show one step.
#[derive(Clone, Debug)]
pub struct Offers {
    pub step: Step,
    pub all: Vec<Offer>,
    /// Whom the actions are tried out on.
    pub builder: Builder,
    /// What is described while an option has no description of its own.
    pub about: Option<Arc<CompendiumEntry>>,
    pub mark: Mark,
    /// Whether its choice has all its picks.
    pub is_done: bool,
}

/// What stands before each option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    OneOf,
    SomeOf,
    Add,
}

impl Offer {
    fn of(option: &BuildOption, why_not: Option<Obstacle>, does: Does) -> Self {
        Self {
            id: option.id.clone(),
            name: option_name(option),
            detail: String::new(),
            why_not,
            times_picked: 0,
            is_house_rule: false,
            content: option.content.clone(),
            does,
        }
    }

    /// What taking it would change, in a line. It is too slow for the main thread.
    pub fn effect(&self, builder: &Builder) -> Option<String> {
        let mut action = match &self.does {
            Does::Act(action @ (BuildAction::Take { .. } | BuildAction::AddLevel { .. })) => {
                action.clone()
            }
            _ => return None,
        };
        action.make_house_rule();
        let (after, _) = builder.apply(&action).ok()?;
        let (old, new) = (builder.sheet(), after.sheet());
        // Beside nobody, everything would be a change.
        old.classes().first()?;
        let spell = self.content.as_ref().filter(|content| content.spell.is_some());
        let numbers =
            spell.and_then(|spell| spell_numbers(&new, &BuildOption::of(OptionKind::Spell, spell)));
        Some(text::joined(numbers.into_iter().chain(effects(&old, &new)).take(MOST_EFFECTS), " · "))
    }
}

impl Progress {
    pub fn offers(&self) -> Option<Offers> {
        let (step, builder, choice) =
            (self.step.clone(), self.builder.clone(), self.choice_of(&self.step));
        let (all, builder) = match (&step, choice) {
            (_, Some(choice)) => (self.offers_of(choice), builder),
            (Step::Start, _) => (self.ready_made(), builder),
            (Step::Levels, _) => (self.classes(), self.base_for_a_level()),
            _ => return None,
        };
        // All that a class is says little about its skills or its kit.
        let about = choice
            .and_then(|choice| choice.asker.content.clone())
            .filter(|own| !kind::GIVERS.contains(&own.kind()));
        let about = about.map(|own| builder.compendium.with_id(&own.id).cloned().unwrap_or(own));
        let mark = match choice {
            Some(choice) if choice.count > 1 => Mark::SomeOf,
            None if step == Step::Levels && !self.is_level_up() => Mark::Add,
            _ => Mark::OneOf,
        };
        Some(Offers {
            step,
            all,
            builder,
            about,
            mark,
            is_done: choice.is_some_and(|one| one.left() == 0),
        })
    }

    fn ready_made(&self) -> Vec<Offer> {
        let plain = |id: &str, name: &str, does| {
            Offer::of(&BuildOption::plain(OptionKind::Giver, id, name), None, does)
        };
        let own = Offer {
            detail: tr!("Pick a class, a species and all the rest, step by step."),
            ..plain("own", &tr!("Somebody of my own"), Does::GoOn)
        };
        let models = self.builder.rules().ready_made.iter().enumerate().map(|(at, model)| {
            let class = model.choices.get(PROFESSION).map_or("", SmolStr::as_str);
            Offer {
                detail: text::joined([class, &model.about], " · "),
                ..plain(&format_smolstr!("{at}"), &model.name, Does::ReadyMade(at))
            }
        });
        [own].into_iter().chain(models).collect()
    }

    fn classes(&self) -> Vec<Offer> {
        let base = self.base_for_a_level();
        let sheet = base.sheet();
        let offer = |(option, why_not): (BuildOption, _)| {
            let level = sheet
                .classes()
                .iter()
                .find(|own| own.name == option.name)
                .map_or(0, |own| own.level);
            let is_picked = self.is_level_up() && self.latest_class.as_ref() == Some(&option.name);
            let action = BuildAction::AddLevel { class: option.name.clone(), is_house_rule: false };
            Offer {
                name: format!("{} {}", option.name, level.saturating_add(1)),
                times_picked: is_picked.into(),
                ..Offer::of(
                    &option,
                    why_not,
                    if is_picked { Does::GoOn } else { Does::Act(action) },
                )
            }
        };
        base.classes_on_offer().into_iter().map(offer).collect()
    }

    /// The spells that they came with are first, for swapping. Then come those that are allowed, the highest first.
    fn offers_of(&self, choice: &BuildChoice) -> Vec<Offer> {
        let (builder, sheet) = (&self.builder, self.builder.sheet());
        let mut options = builder.options_or_swaps(&self.choices, choice);
        for pick in &choice.picks {
            if options.iter().all(|(option, _)| !option.is(pick)) {
                options.insert(0, (pick.clone(), None));
            }
        }
        let is_picked = |option: &BuildOption| choice.picks.iter().any(|pick| pick.is(option));
        options.sort_by_key(|(option, why)| {
            let is_barred = why.is_some() && !is_picked(option);
            let level = i64::from(option.spell_level());
            let is_new = self
                .earlier_picks(choice)
                .iter()
                .all(|pick| option.kind != OptionKind::Spell || !pick.is(option));
            (
                is_new,
                is_barred,
                is_barred && *why == Some(Obstacle::NotOnList),
                if is_barred { level } else { -level },
            )
        });
        let offer = |(option, why_not): (BuildOption, Option<Obstacle>)| {
            let picks: Vec<_> = choice.picks.iter().filter(|pick| pick.is(&option)).collect();
            let can_take_more = choice.left() > 0 && why_not.is_none() && choice.repeats(&option);
            let id = choice.id.clone();
            let does = match picks.first() {
                Some(_) if choice.count == 1 => Does::GoOn,
                Some(pick) if !can_take_more => Does::Act(BuildAction::GiveUp {
                    choice: id,
                    options: vec![pick.id.clone(); picks.len()],
                }),
                _ => Does::Act(BuildAction::Take {
                    choice: id,
                    options: vec![option.id.clone()],
                    is_house_rule: false,
                }),
            };
            Offer {
                detail: option_detail(choice, &option, &builder.compendium),
                times_picked: picks.len(),
                is_house_rule: picks.iter().any(|pick| sheet.is_house_rule(choice, pick)),
                ..Offer::of(&option, why_not.filter(|_| picks.is_empty()), does)
            }
        };
        options.into_iter().map(offer).collect()
    }
}

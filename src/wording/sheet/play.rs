//! What an action on a sheet did.

use smol_str::SmolStr;
use tr::tr;

use crate::roster::{FollowUpKind, PlayEvent, PlayEvents, ResourceAmount, SheetChange};
use crate::rules::{Defence, DefenceKind, Payment, Sheet, Usable};
use crate::text::{grouped, joined, quoted};
use crate::wording::display::display;

// The last sentence has no full stop, as in a status line.
display!(PlayEvents, |events| joined(events.0.iter().map(event), ". "));

display!(ResourceAmount, |ResourceAmount { name, now, most }| match most {
    Some(most) => tr!("{name}: {now} of {most}", name, now = grouped(now.unsigned_abs()), most),
    None => tr!("{name}: {now}", name, now = grouped(now.unsigned_abs())),
});

display!(PlayEvent, event);

impl PlayEvents {
    /// For the window, whose log draws the dice: each roll is its total, with no notation.
    pub fn without_dice(&self) -> String {
        joined(self.0.iter().map(PlayEvent::without_dice), ". ")
    }
}

impl PlayEvent {
    pub fn without_dice(&self) -> String {
        match self {
            Self::Rolled(event) => event.rolled.without_dice(),
            // The rest's dialog has offered that already.
            Self::CanRollToHeal(_) => String::new(),
            Self::ToOther(_, name, events) => for_other(name, events.without_dice()),
            other => other.to_string(),
        }
    }
}

fn for_other(name: &str, events: String) -> String {
    tr!("For {name}: {events}", name = crate::text::name(name, 60), events)
}

fn event(event: &PlayEvent) -> String {
    use PlayEvent as Event;
    match event {
        Event::Damaged { taken, stopped: 0 } => tr!("Took {taken} damage", taken),
        Event::Damaged { taken, stopped } => {
            tr!("Took {taken} damage after {stopped} was stopped", taken, stopped)
        }
        Event::Healed(amount) => tr!("Healed {amount}", amount),
        Event::Revived(count) => tr!("This brings them back from the dead ({count})", count),
        Event::ResourceIsNow(amount) => amount.to_string(),
        Event::ValueIsNow { name, shown } => tr!("{name} is now {shown}", name, shown),
        Event::ConditionBegan(name) => tr!("Now {condition}", condition = name.to_lowercase()),
        Event::ConditionEnded(name) => {
            tr!("No longer {condition}", condition = name.to_lowercase())
        }
        Event::Rested(rest) => tr!("Took a {rest}", rest),
        Event::Restored(amounts) => joined(amounts.iter().map(ToString::to_string), ", "),
        Event::NothingToRestore => tr!("There was nothing to restore"),
        Event::CanRollToHeal(dice) => tr!("Roll {dice} to heal", dice),
        Event::Trained { value, rank: Some(rank), shown } => {
            tr!("{value} has {rank}, and is now {shown}", value, rank, shown)
        }
        Event::Trained { value, rank: None, shown } => {
            tr!("{value} has no training, and is now {shown}", value, shown)
        }
        Event::PointsPlaced { left } => tr!("Placed the points, with {left} left", left),
        Event::Added(name) => tr!("Added {name}", name = quoted(name)),
        Event::AlreadyHeld(name) => tr!("{name} is on the sheet already", name = quoted(name)),
        Event::AddedUnequipped(name) => tr!("Added {name}, not yet equipped", name = quoted(name)),
        Event::Saved(name) => tr!("Saved {name}", name = quoted(name)),
        Event::Removed(name) => tr!("Removed {name}", name = quoted(name)),
        Event::Equipped(name) => tr!("Equipped {name}", name = quoted(name)),
        Event::PutAway(name) => tr!("Put away {name}", name = quoted(name)),
        Event::SwitchedOn(name) => tr!("Switched on {name}", name = quoted(name)),
        Event::SwitchedOff(name) => tr!("Switched off {name}", name = quoted(name)),
        Event::UsesLeft { entry, left, most } => {
            tr!("{name}: {now} of {most}", name = quoted(entry), now = left, most)
        }
        Event::NotesSaved => tr!("Saved the notes"),
        Event::ProficienciesSaved => tr!("Saved the proficiencies"),
        Event::LevelReached { level, class: None, .. } => tr!("Reached level {level}", level),
        Event::LevelReached { level, class: Some((class, class_level)), points_to_place: 0 } => {
            tr!("Reached level {level}, as {class} {class_level}", level, class, class_level)
        }
        Event::LevelReached { level, class: Some((class, class_level)), points_to_place } => tr!(
            "Reached level {level}, as {class} {class_level}, with {n} point to place"
                | "Reached level {level}, as {class} {class_level}, with {n} points to place"
                    % *points_to_place,
            level,
            class,
            class_level
        ),
        Event::Rolled(event) => event.rolled.to_string(),
        Event::Took { usable, slot, payment } => took(usable, *slot, payment),
        Event::TargetsSave { save, half: false } => save.to_string(),
        Event::TargetsSave { save, half: true } => tr!("{save}, for half", save),
        // The ruleset's reminder says it, and the roster tells what came of these.
        Event::ConcentrationSave(_) | Event::Reaches(..) | Event::Feeds(..) => String::new(),
        Event::Attacked { total, against, hits: true } => {
            tr!("{total} hits armour class {against}", total, against)
        }
        Event::Attacked { total, against, .. } => {
            tr!("{total} misses armour class {against}", total, against)
        }
        Event::Defended { defence, before, after } => defended(defence, *before, *after),
        Event::MayDefend(Defence { source, only, .. }) => {
            tr!(
                "{source} was not applied, and counts only {when}",
                source,
                when = only.as_deref().unwrap_or_default()
            )
        }
        Event::Absorbed { by, amount, left: 0 } => tr!("{by} takes {amount} of it", by, amount),
        Event::Absorbed { by, amount, left } => {
            tr!("{by} takes {amount} of it, and has {left} left", by, amount, left)
        }
        Event::HealsCaster(source, amount) => {
            tr!("{source} heals the caster by {amount}", source, amount)
        }
        Event::Untyped => tr!("It had no type, so no resistance counted"),
        Event::Evaded(source) => tr!("{source} takes off half the damage", source),
        Event::LeftStanding(source) => tr!("{source} keeps them standing", source),
        Event::Immune { condition, source } => {
            tr!("{condition} does nothing, because of {source}", condition, source)
        }
        Event::EffectLeft(name) => tr!("{name} goes on only for its other targets", name),
        Event::Refunded(name) => tr!("{name} did not help, and costs nothing", name),
        Event::EffectBegan(name) => tr!("{name} is in effect", name),
        Event::EffectEnded(name) => tr!("{name} has ended", name),
        Event::ConcentrationEnded(name) => tr!("Concentration on {name} has ended", name),
        Event::NewTurn => tr!("A new turn begins"),
        Event::Prepared(name, true) => tr!("Prepared {name}", name = quoted(name)),
        Event::Prepared(name, false) => tr!("{name} is no longer prepared", name = quoted(name)),
        Event::TooManyPrepared { class, prepared, most } => {
            tr!(
                "That makes {prepared} {class} spells, where the rules allow {most}",
                prepared,
                class,
                most
            )
        }
        Event::Attuned(name, true) => tr!("Attuned to {name}", name = quoted(name)),
        Event::Attuned(name, false) => tr!("No longer attuned to {name}", name = quoted(name)),
        Event::AwaitsAttunement => tr!("Its magic needs attunement"),
        Event::Mastered(weapon, true) => tr!("Mastered the {weapon}", weapon),
        Event::Mastered(weapon, false) => tr!("The {weapon} is no longer mastered", weapon),
        Event::Favourite(true) => tr!("Added to the favourites"),
        Event::Favourite(false) => tr!("Removed from the favourites"),
        Event::NoAmmunition(name) => tr!("There are no {name} left", name),
        Event::Paid { given, change } if change.is_empty() => {
            tr!("Paid {given}", given = coins(given))
        }
        Event::Paid { given, change } => {
            tr!("Paid {given}, and got {change} back", given = coins(given), change = coins(change))
        }
        Event::ToOther(_, name, events) => for_other(name, events.to_string()),
        Event::FromRuleset(words) => words.trim_end_matches('.').to_owned(),
    }
}

// As a button says it.
display!(FollowUpKind, |kind| match kind {
    FollowUpKind::Damage { critical: false, mode: None } => tr!("Damage"),
    FollowUpKind::Damage { mode: None, .. } => tr!("Critical Damage"),
    FollowUpKind::Damage { mode: Some(mode), .. } => tr!("Damage, {mode}", mode),
    FollowUpKind::Rider(rider) => tr!("With {name}", name = rider.name()),
    FollowUpKind::Use(usable) | FollowUpKind::Next(usable) => usable.name().to_owned(),
    FollowUpKind::Mode(mode) => mode.clone(),
    FollowUpKind::With(offer) => tr!("With {name}", name = offer.name),
    FollowUpKind::Without(name) => tr!("Without {name}", name),
    FollowUpKind::Strike(weapon) => tr!("Attack with {weapon}", weapon),
    FollowUpKind::SecondChance(usable) => {
        let name = &usable.power.name;
        match usable.action().amends.as_ref().and_then(|amends| amends.rerolls) {
            Some(_) => tr!("Reroll with {name}", name),
            None => tr!("Use {name}", name),
        }
    }
    FollowUpKind::Refund(usable) => tr!("Still Failed: Refund {name}", name = usable.name()),
    FollowUpKind::Drain(amount) => tr!("Heal by {amount}", amount),
    FollowUpKind::Critical => tr!("Make It Critical"),
    FollowUpKind::ConcentrationSave(save) => tr!("Roll the {name} Save", name = save.name),
    FollowUpKind::LoseConcentration => tr!("End Concentration"),
});

pub(super) fn coins(counts: &[(SmolStr, i64)]) -> String {
    joined(
        counts.iter().map(|(key, count)| format!("{} {key}", grouped(count.unsigned_abs()))),
        " ",
    )
}

fn took(usable: &Usable, level: u32, payment: &Payment) -> String {
    let name = usable.full_name();
    match (usable.power.spell(), payment) {
        (None, _) => tr!("Used {name}", name),
        (_, Payment::Ritual) => tr!("Cast {name} as a ritual", name),
        (Some(spell), _) if level > spell.level => tr!("Cast {name} at level {level}", name, level),
        _ => tr!("Cast {name}", name),
    }
}

fn defended(
    Defence { kind, damage_type, source, .. }: &Defence,
    before: i64,
    after: i64,
) -> String {
    let before = joined([before.to_string().as_str(), damage_type], " ");
    match kind {
        DefenceKind::Immunity => tr!("Immune to {before} damage ({source})", before, source),
        DefenceKind::Halving => {
            tr!("{source} halves {before} damage to {after}", source, before, after)
        }
        DefenceKind::Resistance => {
            tr!("Resistance ({source}) halves {before} damage to {after}", source, before, after)
        }
        DefenceKind::Vulnerability => tr!(
            "Vulnerability ({source}) doubles {before} damage to {after}",
            source,
            before,
            after
        ),
    }
}

/// One line of a table of what has changed. What is new has an empty `before`.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct SheetChangeRow {
    pub name: String,
    pub before: String,
    pub after: String,
}

impl SheetChangeRow {
    pub fn between(old: &Sheet, new: &Sheet) -> Vec<Self> {
        SheetChange::between(old, new).into_iter().map(Self::from).collect()
    }
}

impl From<SheetChange> for SheetChangeRow {
    fn from(change: SheetChange) -> Self {
        let (name, before, after) = match change {
            SheetChange::NewFeatures(names) => (tr!("New features"), None, joined(names, ", ")),
            SheetChange::PointsToPlace { offer, points } => {
                (offer, None, tr!("{n} point to place" | "{n} points to place" % points))
            }
            SheetChange::Number { name, before, after } => (name, before, after),
        };
        Self { name, before: before.unwrap_or_default(), after }
    }
}

display!(SheetChangeRow, |row| format!(
    "{}: {}",
    row.name,
    joined([&row.before, &row.after], " → ")
));

//! How a character stands: their effects, their defences, and what an action of theirs comes to.

use tr::tr;

use crate::rules::compendium::Activation;
use crate::rules::{
    Casting, ClassSpells, Cost, Counter, DefenceKind, EffectSummary, Payment, PlannedRoll, Power,
    Purpose, Readiness, Sheet, SpellSummary, Traits, TraitsHeading, Way, Weapon,
};
use crate::text::{self, integer, joined};
use crate::wording::display::display;

display!(EffectSummary<'_>, |&EffectSummary { effect, rounds_a_minute }| {
    let picked = effect
        .form()
        .map(|form| &form.name)
        .or(effect.option.as_ref().filter(|_| effect.outcome.is_some()));
    let left = effect.rounds.map(|rounds| match rounds.checked_div(rounds_a_minute).unwrap_or(0) {
        0..=1 => tr!("{n} round" | "{n} rounds" % rounds),
        minutes @ 2..120 => tr!("{n} minute" | "{n} minutes" % minutes),
        minutes @ 120..2_880 => tr!("{n} hour" | "{n} hours" % minutes / 60),
        minutes => tr!("{n} day" | "{n} days" % minutes / 1_440),
    });
    let role = effect.is_own_concentration().then(|| tr!("concentrating"));
    match joined(picked.map(ToString::to_string).into_iter().chain(role).chain(left), ", ") {
        about if about.is_empty() => effect.name.clone(),
        about => format!("{} ({about})", effect.name),
    }
});

display!(TraitsHeading, |_| tr!("Senses and Defences"));

display!(Traits<'_, '_>, |Traits(sheet)| {
    let defences = [DefenceKind::Resistance, DefenceKind::Immunity, DefenceKind::Vulnerability]
        .map(|kind| {
            let types = sheet.defended(kind);
            let is_all = !types.is_empty() && types.len() == sheet.rules.damage_types.len();
            let types = if is_all { tr!("all damage") } else { joined(types, ", ") };
            match kind {
                _ if types.is_empty() => String::new(),
                DefenceKind::Resistance => tr!("Resists {types}", types),
                DefenceKind::Immunity => tr!("Immune to {types}", types),
                _ => tr!("Vulnerable to {types}", types),
            }
        });
    let distances = sheet.senses_and_speeds().into_iter().flatten();
    let distances = distances.map(|(name, distance)| {
        text::capitalised(&tr!("{name} {distance} ft", name = name.replace('_', " "), distance))
    });
    joined(defences.into_iter().chain(distances), " · ")
});

display!(Cost, |Cost { counter, name, amount, left, most }| match (counter, most) {
    (Counter::Resource(_), _) if *amount == 1 => tr!("{name}, {left} left", name, left),
    (Counter::Resource(_), _) => tr!("{amount} of {name}, {left} left", amount, name, left),
    (_, Some(most)) if *amount == 1 => tr!("{left} of {most} left", left, most),
    (_, Some(most)) => tr!(
        "{n} use, {left} of {most} left" | "{n} uses, {left} of {most} left" % *amount,
        left,
        most
    ),
    (_, None) => tr!("One of the {left} carried", left),
});

display!(Way, |way| {
    let costs = joined(way.costs.iter().map(ToString::to_string), "; ");
    let costs = if costs.is_empty() { tr!("No cost") } else { costs };
    match (&way.payment, &way.source) {
        (Payment::Ritual, _) => tr!("As a ritual, 10 minutes longer"),
        (Payment::Nothing, _) => tr!("Anyway, at no cost"),
        (_, Some(source)) if way.slot > 0 => tr!(
            "{source}, level {level}: {costs}",
            source = source.power.name,
            level = way.slot,
            costs
        ),
        (_, Some(source)) => format!("{}: {costs}", source.power.name),
        _ => costs,
    }
});

/// A word for each thing that must be plain at a glance, and whether it means being down.
pub fn at_a_glance(sheet: &Sheet) -> Vec<(String, bool)> {
    let down = sheet.labels().into_iter().map(|label| (label.to_owned(), true));
    let others = [
        sheet.is_concentrating().then(|| tr!("Concentrating")),
        sheet.form().map(|form| form.name.to_string()),
    ];
    down.chain(others.into_iter().flatten().map(|words| (words, false))).collect()
}

/// What stands beside a weapon's name, as in `piercing · Slow · 20 Arrows`.
pub fn weapon_remarks(sheet: &Sheet, weapon: &Weapon) -> String {
    let is_packed = weapon.entry.is_some_and(|at| !sheet.details.entries[at].active);
    let ammunition = sheet.ammunition(weapon).and_then(|(_, carried)| carried);
    let remarks = [
        Some(sheet.damage_type(weapon, &[]).to_string()),
        sheet.mastery(weapon).map(|mastery| mastery.name.to_string()),
        ammunition.map(|entry| format!("{} {}", entry.quantity, entry.name)),
        is_packed.then(|| tr!("in the pack")),
    ];
    joined(remarks.into_iter().flatten(), " · ")
}

display!(SpellSummary<'_, '_>, |SpellSummary(sheet, power)| spell_summary(sheet, power));

/// How long it takes, its numbers, and where it comes from.
fn spell_summary(sheet: &Sheet, power: &Power) -> String {
    let (Some(spell), usable) = (power.spell(), power.usable(0)) else { return String::new() };
    let way = sheet.usual_way(&usable).unwrap_or(Way { slot: spell.level, ..Way::default() });
    let (place, time) = activation_heading(&usable.action().activation);
    let source = match &spell.readiness {
        Readiness::Always(giver) => Some(tr!("always prepared, from {giver}", giver)),
        _ => spell.free.first().map(|(free, _)| tr!("from {giver}", giver = free.power.name)),
    };
    let remarks = [
        (place > 0).then_some(time),
        Some(numbers(sheet, &Casting::plain(&usable, &way), false)),
        usable.action().concentration.then(|| tr!("concentration")),
        power.content.spell.as_ref().filter(|own| own.ritual).map(|_| tr!("ritual")),
        source,
    ];
    text::capitalised(&joined(remarks.into_iter().flatten(), " · "))
}

display!(ClassSpells, |ClassSpells { class, prepared, most, changes }| match (most, changes) {
    (Some(most), true) => tr!("{class}: {prepared} of {most} prepared", class, prepared, most),
    (Some(most), false) => tr!("{class}: {prepared} of {most} chosen", class, prepared, most),
    (None, _) => tr!("{class}: {prepared} chosen", class, prepared),
});

/// The heading that an action stands under on a sheet, and that one's place among the others.
pub fn activation_heading(activation: &Activation) -> (usize, String) {
    match activation {
        Activation::Action => (0, tr!("Action")),
        Activation::BonusAction => (1, tr!("Bonus Action")),
        Activation::Reaction => (2, tr!("Reaction")),
        Activation::OnHit => (4, tr!("On a Hit")),
        Activation::Takes(_) => (5, tr!("Takes Time")),
        _ => (3, tr!("No Action")),
    }
}

/// An action's numbers in a few words, as in `8d6 fire · DC 15 Dexterity save`. `is_short` leaves out the types.
pub fn numbers(sheet: &Sheet, casting: &Casting, is_short: bool) -> String {
    let companion = casting
        .usable
        .companions()
        .into_iter()
        .next()
        .filter(|_| casting.usable.action().outcomes().next().is_none());
    let casting = &Casting { usable: companion.as_ref().unwrap_or(casting.usable), ..*casting };
    let attack = sheet
        .attack_of(casting)
        .and_then(|attack| attack.fixed.or(sheet.explain(&attack.number)?.total));
    let attack = attack.map(|bonus| {
        if is_short {
            integer(bonus, true)
        } else {
            tr!("{bonus} to hit", bonus = integer(bonus, true))
        }
    });
    // With no words beside it, a fixed amount would be a riddle.
    let is_told = |roll: &PlannedRoll| {
        roll.outcome != "success" && !(is_short && roll.dice.constant().is_some())
    };
    let rolls = sheet.planned_rolls(casting, true).into_iter().filter(is_told);
    let rolls = rolls.map(|roll| {
        let dice = roll.dice.to_string().replace(' ', "").replace('-', "−");
        match roll.purpose {
            _ if is_short => dice,
            Purpose::Damage(damage_type) => joined([&*dice, &damage_type], " "),
            Purpose::Healing => tr!("heals {dice}", dice),
            Purpose::Temporary => tr!("{dice} temporary hit points", dice),
            Purpose::Blocks => tr!("blocks {dice}", dice),
        }
    });
    let rolls = match (joined(rolls, " + "), casting.repeats()) {
        (rolls, _) if casting.usable.action().any_number && !is_short && !rolls.is_empty() => {
            tr!("{rolls} for each one spent", rolls)
        }
        (rolls, repeats) if repeats == 1 || rolls.is_empty() => rolls,
        (rolls, repeats) => format!("{repeats} × {rolls}"),
    };
    let save = sheet
        .save_of(casting)
        .map(|save| if is_short { tr!("DC {dc}", dc = save.dc) } else { save.to_string() });
    joined(attack.into_iter().chain([rolls]).chain(save), " · ")
}

//! A forecast in words, with all that it takes for granted.

use indexmap::IndexMap;
use tr::tr;

use super::events::{LineKind, lines};
use crate::fight::forecast::{Ability, Fate, Forecast, MOST_ROUNDS, Sample, margin_of_error};
use crate::roster::{Side, Tactics};
use crate::text::{self, grouped, joined};

/// A whole percent. Only what happened always or never is 100% or 0%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        few if few > 0.0 && few < 0.5 => "<1%".into(),
        most if (99.5..100.0).contains(&most) => ">99%".into(),
        other => format!("{other:.0}%"),
    }
}

/// The margin of error, and the number of fights that it comes from.
pub fn summary(forecast: &Forecast) -> String {
    let margin = format!(
        "{:.1}",
        (1000.0 * margin_of_error(forecast.chance_to_win(), forecast.fights)).ceil() / 10.0
    );
    let count = grouped(forecast.fights.into());
    let words = tr!(
        "± {margin} points, from {count} fight"
            | "± {margin} points, from {count} fights" % forecast.fights,
        margin,
        count
    );
    match forecast.draws {
        0 => words,
        draws => tr!(
            "{words}. Nobody wins {share}",
            words,
            share = percent(f64::from(draws) / f64::from(forecast.fights))
        ),
    }
}

pub fn rounds(forecast: &Forecast) -> String {
    let mean = format!("{:.1}", forecast.mean_rounds);
    match forecast.likely_rounds() {
        (least, most) if least == most => tr!("Likely {n} round" | "Likely {n} rounds" % most),
        (least, most) => {
            tr!("Likely {least} to {most} rounds, {mean} on average", least, most, mean)
        }
    }
}

/// What one of the party spends in an average fight.
pub fn spending(fate: &Fate) -> String {
    let health = (fate.mean_damage >= 0.5)
        .then(|| tr!("{amount} HP", amount = format!("{:.0}", fate.mean_damage)));
    let spent = fate.spent.iter().filter(|one| one.mean >= 0.05);
    joined(
        health.into_iter().chain(spent.map(|one| format!("{:.1} {}", one.mean, one.name))),
        " · ",
    )
}

pub fn caveat() -> String {
    tr!("An estimate under these tactics. Nobody has checked it against real tables.")
}

pub fn assumptions(tactics: &Tactics) -> Vec<String> {
    let foes = match tactics.foes_focus {
        true => tr!("Both sides attack the enemy with the fewest hit points."),
        false => tr!(
            "The party attacks the foe with the fewest hit points, and each foe attacks anybody."
        ),
    };
    let slots = match tactics.saves_slots {
        true => tr!("The party spends slots only on the fallen and on critical hits."),
        false => {
            tr!("Everybody spends slots and uses whenever they help, at most one slot a turn.")
        }
    };
    let surprise = tactics.surprised.map(|side| match side {
        Side::Party => tr!("The party is surprised."),
        Side::Foe => tr!("The foes are surprised."),
    });
    let always = [
        tr!(
            "There is no map. Everybody starts within reach, and nobody moves, hides, takes cover or flees."
        ),
        tr!("Nobody dodges, helps, shoves, breaks free or attacks with an off hand."),
        tr!(
            "Each attack deals its own damage, even in a game where several on one target count once."
        ),
        tr!("Monsters have their printed hit points, and tied initiative is a coin toss."),
        tr!(
            "An area catches one foe for each 5 ft of radius, 10 ft of cone or cube, or 30 ft of line, and never a friend."
        ),
        tr!("An ally who can act is always near, so Sneak Attack always finds its opening."),
        tr!(
            "Healers raise the fallen first. Nobody attacks the fallen, and the winners keep theirs alive."
        ),
        tr!(
            "A fight that lasts {rounds} rounds, or in which nobody can do harm, is won by nobody.",
            rounds = MOST_ROUNDS
        ),
    ];
    [foes, slots].into_iter().chain(surprise).chain(always).collect()
}

/// Each creature's name, with the names of its abilities.
pub fn by_creature(abilities: &[Ability]) -> Vec<(String, String)> {
    let mut all = IndexMap::<&str, Vec<&str>>::new();
    abilities.iter().for_each(|one| all.entry(&one.who).or_default().push(&one.name));
    all.into_iter()
        .map(|(who, names)| (text::name(who, 60), text::line(&names.join(", ")).into_owned()))
        .collect()
}

/// All that a forecast says, takes for granted and leaves out, as plain text.
pub fn in_full(forecast: &Forecast, tactics: &Tactics) -> String {
    let (chance, margin) = (percent(forecast.chance_to_win()), summary(forecast));
    let fate = |fate: &Fate| {
        let (name, down, dead) =
            (text::name(&fate.name, 60), percent(fate.down), percent(fate.dead));
        let spent = Some(spending(fate))
            .filter(|words| !words.is_empty())
            .map(|spent| tr!("Spends {spent}.", spent));
        joined(
            [tr!("{name} goes down in {down}, and dies in {dead}.", name, down, dead)]
                .into_iter()
                .chain(spent),
            " ",
        )
    };
    let named =
        |all| by_creature(all).into_iter().map(|(who, names)| format!("{who}: {names}")).collect();
    let sections: [(_, Vec<_>); 4] = [
        (
            tr!(
                "The party wins {chance}, {margin}. {rounds}.",
                chance,
                margin,
                rounds = rounds(forecast)
            ),
            forecast.party.iter().map(fate).collect(),
        ),
        (caveat(), assumptions(tactics)),
        (tr!("Not modelled:"), named(&forecast.not_modelled)),
        (tr!("Modelled by their numbers alone:"), named(&forecast.partly_modelled)),
    ];
    let sections = sections.into_iter().filter(|(_, items)| !items.is_empty());
    joined(sections.map(|(heading, items)| format!("{heading}\n• {}", items.join("\n• "))), "\n\n")
}

/// A sample fight, turn by turn.
pub fn story(sample: &Sample) -> String {
    let told = lines(&sample.events).into_iter().map(|line| match line.kind {
        LineKind::Round => format!("\n{}", line.words.to_uppercase()),
        LineKind::Turn => format!("\n{}", line.words),
        LineKind::Action | LineKind::News => format!("  {}", text::line(&line.words)),
        _ => format!("    {}", text::line(&line.words)),
    });
    let warning = sample.parts_after.map(|_| tr!("The tracker has applied something that the forecast leaves out, so this fight may not end as the forecast's did."));
    joined(warning.into_iter().chain(told), "\n").trim_start().to_owned()
}

//! How a creature stands in a fight, in a word or two for each thing.

use tr::tr;

use crate::fight::{Creature, Standing};
use crate::roster::PlayAction;
use crate::text;

pub struct State {
    pub words: String,
    /// It is a condition, or worse, and not a spell or the like.
    pub is_harm: bool,
    /// What takes it off, if anything simply does.
    pub end: Option<PlayAction>,
}

/// Being down first, then conditions, then effects with their rounds if those are few.
pub fn states(creature: &Creature) -> Vec<State> {
    let (sheet, rules) = (creature.sheet(), &creature.rules);
    let harm = |words: String, end| State { words, is_harm: true, end };
    let mut all: Vec<_> = match creature.standing() {
        Standing::Dead if creature.monster().is_some() => return vec![harm(tr!("Defeated"), None)],
        Standing::Dead => return vec![harm(tr!("Dead"), None)],
        _ => sheet.labels().into_iter().map(|label| harm(label.into(), None)).collect(),
    };
    let concentrating = rules.actions.concentration.as_ref().map(|own| own.condition.at);
    for at in sheet
        .conditions()
        .iter()
        .filter(|at| Some(**at) != concentrating || sheet.concentrating_on().is_none())
    {
        let (condition, is_implied) = (
            &rules.conditions[*at],
            sheet.conditions().iter().any(|other| rules.conditions[*other].implies.at.contains(at)),
        );
        let end = PlayAction::Condition(condition.key.clone(), false);
        all.extend((!is_implied).then(|| harm(condition.name.clone(), Some(end))));
    }
    all.extend(sheet.details.effects.iter().map(|effect| {
        let name = text::name(&effect.name, 40);
        let name =
            if effect.is_own_concentration() { tr!("Concentrating on {name}", name) } else { name };
        let words = match effect.rounds.filter(|rounds| (3..=10).contains(rounds)) {
            Some(rounds) => tr!("{name}, {n} round" | "{name}, {n} rounds" % rounds, name),
            None => name,
        };
        State { words, is_harm: false, end: Some(PlayAction::End(effect.id.clone())) }
    }));
    all
}

/// As in `4 × Wolf, Ogre`.
pub fn foes_in_words<'a>(foes: impl Iterator<Item = &'a Creature>) -> String {
    let mut counts = indexmap::IndexMap::<&str, usize>::new();
    foes.for_each(|one| {
        *counts.entry(one.stat_block().map_or(one.name(), |content| &content.name)).or_default() +=
            1
    });
    text::joined(
        counts
            .into_iter()
            .map(|(name, count)| if count > 1 { format!("{count} × {name}") } else { name.into() }),
        ", ",
    )
}

//! Which of a monster's actions its multiattack takes.

use super::terms;
use super::words::{Phrases, Word, words};
use crate::rules::compendium::{Action, Activation, MultiattackPart};
use crate::text;

pub fn link(actions: &mut [Action]) {
    let is_it = |action: &Action| action.name.eq_ignore_ascii_case("multiattack");
    if let Some(at) = actions.iter().position(|action| is_it(action) && !action.text.is_empty()) {
        actions[at].multiattack = parts(&actions[at].text, actions).unwrap_or_default();
    }
}

/// `None` unless every attack that the sentence counts is one of `actions`.
fn parts(text: &str, actions: &[Action]) -> Option<Vec<MultiattackPart>> {
    let all = words(text);
    let sentence = all.find("makes|make")?.after.until(".");
    let is_attack =
        |action: &&Action| action.attack.is_some() && action.activation == Activation::Action;
    let attacks: Vec<&Action> = actions.iter().filter(is_attack).collect();
    let named = |name: &[Word]| {
        let singular = |name: &str| text::loose(name).trim_end_matches('s').to_owned();
        let wanted = singular(&name.concat());
        let is_it =
            |one: &&&Action| singular(one.name.split('(').next().unwrap_or_default()) == wanted;
        attacks.iter().find(is_it).map(|action| action.name.clone())
    };
    if let Some(found) = sentence.starting("* attacks ,? using") {
        let choices =
            found.after.until("in any").split(|word| ["or", "and", ","].contains(&&**word));
        let of = choices.filter(|name| !name.is_empty()).map(named).collect::<Option<Vec<_>>>()?;
        let count = Some(terms::count(found.word(0))?);
        return (!of.is_empty()).then(|| vec![MultiattackPart { count, of }]);
    }
    let listed = sentence.find(":|—").map_or(sentence, |found| found.after);
    let part = |part: &[Word]| {
        let found = part.starting("* melee|ranged? attack|attacks? with? its|his|her|their?")?;
        let of = match (found.after.until("attack|attacks"), &attacks[..]) {
            ([], [only]) => only.name.clone(),
            (name, _) => named(name)?,
        };
        Some(MultiattackPart { count: Some(terms::count(found.word(0))?), of: vec![of] })
    };
    let parts = listed.split(|word| word == "and" || word == ",").filter(|part| !part.is_empty());
    (!sentence.has("or|if")).then(|| parts.take(10).map(part).collect())?
}

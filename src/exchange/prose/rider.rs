//! A condition that a hit brings with no save, in the sentence after its damage.

use super::terms::{self, CONDITIONS};
use super::words::{Phrases, words};
use crate::rules::compendium::Outcome;

/// Reads such as `If the target is a Large or smaller creature, it has the Prone condition`. One
/// with any other proviso is left to the text.
pub fn read(text: &str, hit: &mut Outcome) {
    let all = words(text);
    let Some(after) = all.find("hit :").and_then(|found| found.after.sentences().nth(1)) else {
        return;
    };
    let sized = after.starting("if the target is a? * or smaller creature? ,");
    let plain = after.starting("if the target is a creature ,");
    let rest = sized.as_ref().or(plain.as_ref()).map_or(after, |found| found.after);
    let Some(found) = rest.starting("it|the target? has|is the? knocked? *") else { return };
    if CONDITIONS.contains(&found.word(0)) && !found.after.has("until|if|saving")
        || found.word(0) == "grappled"
    {
        hit.conditions.push(found.word(0).into());
        hit.max_size = sized.and_then(|found| terms::size(found.word(0))).map(Into::into);
        hit.escape_dc = found.after.find("escape dc #").map(|found| found.number(0));
    }
}

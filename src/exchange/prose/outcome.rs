//! Saving throws, what follows a hit or a failure, and the areas that they cover.

use super::amounts;
use super::terms::{self, CONDITIONS};
use super::words::{Found, Phrases, Word, words};
use crate::rules::Formula;
use crate::rules::compendium::{Action, Area, AttackKind, Outcome, RepeatSave, Shape, Span};

const SHAPES: [(&str, Shape); 7] = [
    ("sphere", Shape::Sphere),
    ("cylinder", Shape::Cylinder),
    ("emanation", Shape::Emanation),
    ("cone", Shape::Cone),
    ("cube", Shape::Cube),
    ("square", Shape::Square),
    ("line", Shape::Line),
];

/// A saving throw that a text calls for.
pub struct Save<'a> {
    pub ability: &'static str,
    pub dc: Option<u32>,
    pub before: &'a [Word],
    pub after: &'a [Word],
}

impl<'a> Save<'a> {
    /// Each one, in order.
    pub fn all(text: &'a [Word]) -> Vec<Self> {
        let read = |found: Found<'a>| {
            let (ability, before) = (terms::ability(found.word(0))?, found.before);
            let last = |count: usize| &before[before.len().saturating_sub(count)..];
            let dc_after = found.after.starting(":|( dc #");
            let dc = last(2).starting("dc #").map(|dc| dc.number(0));
            let dc = dc.or(dc_after.as_ref().map(|dc| dc.number(0)));
            let is_called_for = dc.is_some()
                || last(3).has("make|makes|succeed|succeeds on? a|an")
                || found.after.starting(":").is_some();
            let after = dc_after.map_or(found.after, |dc| dc.after);
            is_called_for.then_some(Self { ability, dc, before, after })
        };
        text.each("* saving|save throw?").filter_map(read).collect()
    }

    pub fn apply_to(&self, action: &mut Action) {
        action.save = Some(self.ability.into());
        action.dc = self.dc.map(|dc| Formula::new(&dc.to_string()));
        let length: usize = self.after.sentences().take(5).map(|one| one.len() + 1).sum();
        let near = &self.after[..length.min(self.after.len())];
        let Some(mut failure) = failure(near).and_then(outcome) else { return };
        for amount in failure.damage.iter_mut().filter(|amount| only_says_it_fails(&amount.only)) {
            amount.only.clear();
        }
        let halves =
            near.has("half as? much? the|that|this? initial? damage") || near.has("half as much");
        action.half = halves && !failure.damage.is_empty();
        let repeats = near.has("repeat|repeats the|this saving|save throw? at the end of each");
        if repeats && !failure.conditions.is_empty() {
            failure.repeat_save = vec![RepeatSave::EndOfTurn];
        }
        action.failure = Some(failure);
    }
}

/// Such a proviso adds nothing to what follows a failed save.
fn only_says_it_fails(proviso: &str) -> bool {
    let phrase = "if|when it|they|the target|creature|save? fail|fails the|this|its|their? saving|save? throw?";
    words(proviso).starting(phrase).is_some_and(|found| found.after.is_empty())
}

/// The words that say what a failed save brings.
fn failure(after_save: &[Word]) -> Option<&[Word]> {
    if let Some(labelled) = after_save.find("failure :") {
        return Some(labelled.after.until("."));
    }
    let rest = after_save.until(".");
    let goes_on = rest.has("or|taking|takes|take");
    let tells =
        |sentence: &&[Word]| sentence.has("fail|fails|failed|failure") && !sentence.has("by #");
    let sentence = if goes_on { rest } else { after_save.sentences().take(4).find(tells)? };
    Some(sentence.until("on a success|successful").until(";"))
}

/// What one sentence does to a target, if we can tell.
pub fn outcome(sentence: &[Word]) -> Option<Box<Outcome>> {
    let mut outcome = Outcome { damage: amounts::damage(sentence), ..Outcome::default() };
    let certain = sentence.until("if|unless|while|until|when|isn't|not");
    let gained =
        ["be|become|becomes|is|fall|falls|being also? magically? knocked? *", "has|have the *"];
    for found in gained.iter().flat_map(|phrase| certain.each(phrase)) {
        let second = found.after.starting("and *").map_or("", |more| more.word(0));
        let named = [found.word(0), second].into_iter();
        for condition in named.take_while(|word| CONDITIONS.contains(word)) {
            if !outcome.conditions.iter().any(|own| own == condition) {
                outcome.conditions.push(condition.into());
            }
        }
    }
    if !outcome.conditions.is_empty() {
        outcome.duration = duration(sentence);
        outcome.escape_dc = sentence.find("escape dc #").map(|found| found.number(0));
    }
    (!outcome.damage.is_empty() || !outcome.conditions.is_empty()).then(|| outcome.into())
}

fn duration(sentence: &[Word]) -> Option<Span> {
    if let Some(found) = sentence.find("until the * of the? * next turn") {
        let is_targets = ["its", "their", "target's", "creature's"].contains(&found.word(1));
        return Some(match (found.word(0) == "end", is_targets) {
            (true, true) => Span::EndOfTargetsNextTurn,
            (true, false) => Span::EndOfYourNextTurn,
            (false, true) => Span::StartOfTargetsNextTurn,
            (false, false) => Span::StartOfYourNextTurn,
        });
    }
    let timed = sentence.each("for").find_map(|found| span(found.after));
    timed.or(sentence.has("until").then_some(Span::Special))
}

/// `10 minutes`, at the start.
pub fn span(all: &[Word]) -> Option<Span> {
    let [amount, unit, ..] = all else { return None };
    Span::try_from(format!("{amount} {unit}")).ok()
}

/// From the words that name an attack, such as `melee or ranged spell`.
pub fn attack_kind(named: &[Word]) -> Option<AttackKind> {
    Some(match (named.has("melee"), named.has("ranged"), named.has("spell")) {
        (true, true, true) => AttackKind::MeleeOrRangedSpell,
        (true, true, false) => AttackKind::MeleeOrRanged,
        (true, false, true) => AttackKind::MeleeSpell,
        (true, false, false) => AttackKind::Melee,
        (false, true, true) => AttackKind::RangedSpell,
        (false, true, false) => AttackKind::Ranged,
        (false, false, _) => return None,
    })
}

pub fn shape(word: &str) -> Option<Shape> {
    SHAPES.iter().find(|(name, _)| *name == word).map(|(_, shape)| *shape)
}

/// The first area that is named.
pub fn area(all: &[Word]) -> Option<Area> {
    let feet = |phrase| all.find(phrase).map(|found| found.number(0));
    let sized = |found: Found| {
        let named = found.after.starting("radius|long? ,? #? ft? wide|high|tall? *")?;
        Some((shape(named.word(1)).or(shape(named.word(0)))?, found.number(0)))
    };
    let line = || {
        feet("line of? # ft long").or(feet("line of * that? is? # ft long").and(feet("# ft long")))
    };
    let (shape, size) =
        all.each("# ft").find_map(sized).or_else(|| Some((Shape::Line, line()?)))?;
    Some(match shape {
        Shape::Line => Area { shape, size, width: feet("# ft wide"), height: None },
        Shape::Cylinder => {
            let size = feet("# ft radius").unwrap_or(size);
            Area { shape, size, width: None, height: feet("# ft high|tall") }
        }
        _ => Area { shape, size, width: None, height: None },
    })
}

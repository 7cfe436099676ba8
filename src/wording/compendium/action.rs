//! An action, as a paragraph.

use tr::tr;

use super::amount::by_level;
use super::card::{Paragraph, Target};
use super::casts::to_hit;
use super::timing::feet;
use super::writer::{Writer, all_of, remarked, sentence};
use crate::rules::compendium::{
    Action, Activation, AttackKind, MultiattackPart, Outcome, Range, Span,
};
use crate::text::{self, joined};

/// What the card says elsewhere, so that the paragraph need not.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    Nothing,
    /// By the heading that it stands under in a stat block.
    Activation,
    /// A spell's time, range and duration are among its facts.
    Casting,
}

impl Writer<'_> {
    /// The first paragraph has its name and its mechanics, and any others the rest of a long note.
    pub fn action(&self, action: &Action, shown: Shown) -> Vec<Paragraph> {
        let limits = [
            action.recharge.map(|least| match least {
                6 => tr!("recharge 6"),
                least => tr!("recharge {least}–6", least),
            }),
            action.uses.as_ref().map(|uses| self.uses_of_action(uses)),
            self.cost(action),
            action.spends_slot.map(|least| match least {
                ..=1 => tr!("costs a spell slot"),
                least => tr!("costs a spell slot of level {least} or higher", least),
            }),
            action.any_number.then(|| tr!("any number of times over")),
        ];
        let mut limits = joined(limits.into_iter().flatten(), "; ");
        // With no name to stand beside, the limits are a sentence of their own.
        let unnamed =
            if action.name.is_empty() { std::mem::take(&mut limits) } else { String::new() };
        // A note must not read as a part of the last outcome, or of the last line of spells.
        let mechanics = self.mechanics(action, shown);
        let is_apart = action.half || action.success.is_some() || mechanics.contains('\n');
        let words = match action.text.as_str() {
            "" => joined([&mechanics, &action.note], if is_apart { "\n" } else { " " }),
            text => text.into(),
        };
        let words = joined([sentence(&unnamed), words], " ");
        let mut paragraphs: Vec<_> = Paragraph::of_lines(&words).collect();
        if paragraphs.is_empty() && !(action.name.is_empty() && limits.is_empty()) {
            paragraphs.push(Paragraph::default());
        }
        if let Some(first) = paragraphs.first_mut() {
            first.lead = match action.name.strip_suffix(')').filter(|_| !limits.is_empty()) {
                Some(open) => format!("{open}; {limits})"),
                None => remarked(&action.name, &limits),
            };
            first.anchors = self.attack_anchors(action);
        }
        paragraphs
    }

    fn attack_anchors(&self, action: &Action) -> Vec<(String, Target)> {
        let Some(bonus) = action.to_hit.map(i64::from) else { return Vec::new() };
        let Some(dice) = self.roll_with("to_hit", bonus) else { return Vec::new() };
        // A book's own words may have the bonus alone.
        let alone = (!action.text.is_empty()).then(|| format!("{bonus:+}"));
        let forms = [to_hit(bonus)].into_iter().chain(alone);
        forms.map(|words| (words, Target::Roll(dice.clone()))).collect()
    }

    fn cost(&self, action: &Action) -> Option<String> {
        let cost = action.cost.or(action.resource.as_ref().map(|_| 1))?;
        Some(match &action.resource {
            Some(key) => {
                let name = self.resource(key);
                let name = if cost == 1 {
                    name.replace(" Points", " Point").replace(" Slots", " Slot")
                } else {
                    name
                };
                tr!("costs {cost} {name}", cost, name)
            }
            None if action.activation == Activation::LegendaryAction => {
                tr!("costs {n} action" | "costs {n} actions" % Some(cost).filter(|n| *n > 1)?)
            }
            None => tr!("costs {amount}", amount = self.spent(cost)),
        })
    }

    fn mechanics(&self, action: &Action, shown: Shown) -> String {
        let duration = action.duration.as_ref().filter(|_| shown != Shown::Casting);
        let duration = duration.map(|span| self.lasting(span)).unwrap_or_default();
        let lasts = match (duration.is_empty(), action.concentration && shown != Shown::Casting) {
            (true, false) => String::new(),
            (true, true) => tr!("needs concentration"),
            (false, false) => tr!("lasts {duration}", duration),
            (false, true) => tr!("lasts {duration}, with concentration", duration),
        };
        let start = Some(action.repeats.unwrap_or(1).to_string());
        let (count, later) = by_level(start, &action.repeats_by_level, u32::to_string);
        let repeats = match (count.as_str(), later.is_empty()) {
            ("1", true) => String::new(),
            _ => {
                tr!("strikes: {count}, each resolved by itself", count = remarked(&count, &later))
            }
        };
        // What comes after a roll would read as a part of its last outcome.
        let is_rolled = action.is_rolled();
        let parts = [self.when(action, shown), self.reach(action, shown), repeats]
            .into_iter()
            .chain([self.multiattack(&action.multiattack)])
            .chain(is_rolled.then(|| lasts.clone()))
            .chain(self.rolls(action, shown))
            .chain([self.casts(action)])
            .chain((!is_rolled).then_some(lasts.clone()));
        joined(parts.map(|part| sentence(&part)), " ")
    }

    fn when(&self, action: &Action, shown: Shown) -> String {
        let activation = match &action.activation {
            _ if shown == Shown::Casting => String::new(),
            // Its note says how long it takes.
            Activation::Takes(Span::Special) => String::new(),
            Activation::Takes(Span::ShortRest | Span::LongRest) => {
                tr!("as {rest} ends", rest = self.activation(&action.activation))
            }
            Activation::Takes(_) => tr!("takes {time}", time = self.activation(&action.activation)),
            Activation::Free | Activation::OnHit if !action.trigger.is_empty() => String::new(),
            Activation::OnHit => self.activation(&action.activation),
            _ if shown == Shown::Activation => String::new(),
            other => self.activation(other),
        };
        let trigger = match (action.trigger.as_str(), shown) {
            ("", _) => String::new(),
            (trigger, Shown::Casting) => tr!("cast when {trigger}", trigger),
            (trigger, _) => tr!("trigger: {trigger}", trigger),
        };
        joined([sentence(&activation), sentence(&trigger)], " ")
    }

    /// Where it reaches and whom. An attack says its own range.
    pub(super) fn reach(&self, action: &Action, shown: Shown) -> String {
        let range = action.range.filter(|_| shown != Shown::Casting && action.attack.is_none());
        // It goes without saying that what helps is for oneself.
        let is_harmful = action.save.is_some()
            || action.damage().next().is_some()
            || action.outcomes().any(|(_, outcome)| !outcome.conditions.is_empty());
        let range = range.map(|range| match range {
            Range::OnSelf if action.area.is_some() || !action.target.is_empty() || !is_harmful => {
                String::new()
            }
            Range::OnSelf if action.activation == Activation::Trait => String::new(),
            Range::OnSelf if self.entry.monster.is_some() => tr!("target: itself"),
            Range::OnSelf => tr!("target: you"),
            _ => tr!("range {range}", range),
        });
        let reach = action.reach.filter(|_| action.attack.is_none());
        let reach = reach.map(|reach| tr!("reach {reach}", reach = feet(reach)));
        let area = action.area.map(|area| tr!("area: {area}", area));
        let target = match (action.targets, action.target.as_str()) {
            (None, "") => String::new(),
            // A mark is put on a foe, though it is its caster who gains from it.
            (None, "you") if matches!(action.range, Some(Range::Feet(_))) => String::new(),
            (Some(count), "") => tr!("{n} target" | "up to {n} targets" % count),
            (Some(count), whom) => tr!("targets: up to {count} {whom}", count, whom),
            (None, whom) => tr!("target: {whom}", whom),
        };
        let parts = [range, reach, area, Some(target)].into_iter().flatten();
        joined(parts.map(|part| sentence(&part)), " ")
    }

    pub(super) fn multiattack(&self, parts: &[MultiattackPart]) -> String {
        let part = |part: &MultiattackPart| {
            let names = text::one_of(&part.of);
            match (part.count.unwrap_or(1), part.of.len()) {
                (1, _) => tr!("{names} once", names),
                (2, 1) => tr!("{names} twice", names),
                (count, 1) => tr!("{names} {count} times", names, count),
                (2, _) => tr!("{names} twice, in any mix", names),
                (count, _) => tr!("{names} {count} times, in any mix", names, count),
            }
        };
        match parts {
            [] => String::new(),
            [first, second] if first.of.len() + second.of.len() > 2 => {
                tr!("uses {first}, and {second}", first = part(first), second = part(second))
            }
            _ => tr!("uses {actions}", actions = all_of(parts.iter().map(part))),
        }
    }

    fn rolls(&self, action: &Action, shown: Shown) -> Vec<String> {
        let outcome = |outcome: &Option<Box<Outcome>>| {
            outcome
                .as_deref()
                .map(|outcome| self.outcome(outcome))
                .filter(|words| !words.is_empty())
        };
        let half = action.half.then(|| tr!("half damage only"));
        let mut parts = Vec::from_iter(action.attack.map(|kind| attack(action, kind, shown)));
        parts.extend(outcome(&action.hit).map(|what| tr!("hit: {what}", what)));
        if let Some(attribute) = action.save.as_deref().map(|key| self.attribute(key)) {
            let save =
                match action.dc.as_ref().map(|dc| (self.number(dc), dc.text().parse::<u32>())) {
                    Some((dc, Ok(_))) => tr!("DC {dc} {attribute} save", dc, attribute),
                    Some((dc, Err(_))) => tr!("{attribute} save, DC {dc}", dc, attribute),
                    None => tr!("{attribute} save", attribute),
                };
            parts.push(if action.attack.is_some() {
                tr!("after a hit, {save}", save)
            } else {
                save
            });
            parts.extend(outcome(&action.failure).map(|what| tr!("failure: {what}", what)));
            let success = match (half, outcome(&action.success)) {
                (Some(_), Some(more)) => {
                    Some(format!("{} {}", tr!("half damage."), sentence(&more)))
                }
                (half, more) => half.or(more),
            };
            parts.extend(success.map(|what| tr!("success: {what}", what)));
        } else {
            parts.extend(half.map(|what| tr!("miss: {what}", what)));
        }
        let is_rolled = !parts.is_empty();
        let adds_damage = action.activation == Activation::OnHit
            && action.result.as_ref().is_some_and(|result| !result.damage.is_empty());
        parts.extend(outcome(&action.result).map(|what| match is_rolled {
            _ if adds_damage => tr!("added to the hit: {what}", what),
            true => tr!("either way: {what}", what),
            false => what,
        }));
        parts
    }
}

fn attack(action: &Action, kind: AttackKind, shown: Shown) -> String {
    let name = match kind {
        AttackKind::Melee => tr!("melee attack"),
        AttackKind::Ranged => tr!("ranged attack"),
        AttackKind::MeleeOrRanged => tr!("melee or ranged attack"),
        AttackKind::MeleeSpell => tr!("melee spell attack"),
        AttackKind::RangedSpell => tr!("ranged spell attack"),
        AttackKind::MeleeOrRangedSpell => tr!("melee or ranged spell attack"),
    };
    let reach = action.reach.map(|reach| tr!("reach {reach}", reach = feet(reach)));
    let range = action.range.filter(|_| shown != Shown::Casting);
    let range = range.map(|range| match (range, action.long_range) {
        (Range::Feet(near), Some(far)) => tr!("range {near}/{far}", near, far = feet(far)),
        _ => tr!("range {range}", range),
    });
    let bonus = action.to_hit.map(|bonus| to_hit(bonus.into()));
    joined([name, joined([bonus, reach, range].into_iter().flatten(), ", ")], ": ")
}

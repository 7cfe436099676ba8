//! An action, as a paragraph.

use tr::tr;

use super::amount::{by_level, dice};
use super::card::{Paragraph, Target};
use super::timing::feet;
use super::writer::{Writer, all_of, remarked, sentence};
use crate::rules::compendium::{
    Action, Activation, AttackKind, MultiattackPart, Outcome, Range, RepeatSave,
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
        ];
        let limits = joined(limits.into_iter().flatten(), "; ");
        let words = match action.text.as_str() {
            "" => joined([&self.mechanics(action, shown), &action.note], " "),
            text => text.into(),
        };
        let mut paragraphs: Vec<_> = Paragraph::of_lines(&words).collect();
        if paragraphs.is_empty() && !(action.name.is_empty() && limits.is_empty()) {
            paragraphs.push(Paragraph::default());
        }
        if let Some(first) = paragraphs.first_mut() {
            first.lead = text::capitalised(&remarked(&action.name, &limits));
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
            Some(key) => tr!("{cost} from {resource}", cost, resource = self.resource(key)),
            None if action.activation == Activation::LegendaryAction => {
                tr!("costs {n} action" | "costs {n} actions" % Some(cost).filter(|n| *n > 1)?)
            }
            None => self.spent(cost),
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
        let (count, later) = by_level(
            action.repeats.map(|n| n.to_string()),
            &action.repeats_by_level,
            u32::to_string,
        );
        let repeats = match (count.as_str(), later.is_empty()) {
            ("" | "1", true) => String::new(),
            _ => {
                tr!("how many, each resolved by itself: {count}", count = remarked(&count, &later))
            }
        };
        let parts = [self.when(action, shown), self.reach(action, shown), repeats]
            .into_iter()
            .chain([self.multiattack(&action.multiattack)])
            .chain(self.rolls(action))
            .chain(self.casts(action))
            .chain([lasts]);
        joined(parts.map(|part| sentence(&part)), " ")
    }

    fn when(&self, action: &Action, shown: Shown) -> String {
        let activation = match &action.activation {
            _ if shown == Shown::Casting => String::new(),
            Activation::Takes(_) => tr!("takes {time}", time = self.activation(&action.activation)),
            Activation::OnHit => self.activation(&action.activation),
            Activation::Free if !action.trigger.is_empty() => String::new(),
            _ if shown == Shown::Activation => String::new(),
            other => self.activation(other),
        };
        let trigger = Some(&action.trigger).filter(|trigger| !trigger.is_empty());
        let trigger = trigger.map(|trigger| tr!("when {trigger}", trigger)).unwrap_or_default();
        let words = joined([&activation, &trigger], ", ");
        // What happens of itself follows straight on from its cause.
        if activation.is_empty() && !words.is_empty() && shown != Shown::Casting {
            return format!("{words}:");
        }
        words
    }

    /// Where it reaches and whom. An attack says its own range.
    fn reach(&self, action: &Action, shown: Shown) -> String {
        let range = action.range.filter(|_| shown != Shown::Casting && action.attack.is_none());
        let range = range.map(|range| match range {
            Range::OnSelf if action.area.is_some() => String::new(),
            Range::OnSelf | Range::Touch => range.to_string(),
            _ => tr!("range {range}", range),
        });
        let reach = action.reach.filter(|_| action.attack.is_none());
        let reach = reach.map(|reach| tr!("reach {reach}", reach = feet(reach)));
        let place = [range, reach, action.area.map(|area| area.to_string())];
        let target = match (action.targets, action.target.as_str()) {
            (None, "") => String::new(),
            (Some(count), "") => tr!("{n} target" | "up to {n} targets" % count),
            (Some(count), whom) => tr!("targets up to {count} {whom}", count, whom),
            (None, whom) => tr!("targets {whom}", whom),
        };
        joined([sentence(&joined(place.into_iter().flatten(), ", ")), sentence(&target)], " ")
    }

    fn multiattack(&self, parts: &[MultiattackPart]) -> String {
        let part = |part: &MultiattackPart| {
            let names = text::one_of(&part.of);
            match (part.count.unwrap_or(1), part.of.len()) {
                (1, _) => tr!("{names} once", names),
                (2, 1) => tr!("{names} twice", names),
                (count, 1) => tr!("{names} {count} times", names, count),
                (count, _) => tr!("{count} of {names}, in any mix", names, count),
            }
        };
        match parts {
            [] => String::new(),
            _ => tr!("uses {actions}", actions = all_of(parts.iter().map(part))),
        }
    }

    fn rolls(&self, action: &Action) -> Vec<String> {
        let outcome = |outcome: &Option<Box<Outcome>>| {
            outcome
                .as_deref()
                .map(|outcome| self.outcome(outcome))
                .filter(|words| !words.is_empty())
        };
        let half = action.half.then(|| tr!("half damage only"));
        let mut parts = Vec::from_iter(action.attack.map(|kind| attack(action, kind)));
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
        parts.extend(outcome(&action.result).map(|what| match is_rolled {
            true => tr!("either way: {what}", what),
            false => what,
        }));
        parts
    }

    fn outcome(&self, outcome: &Outcome) -> String {
        let gains = [
            outcome.healing.as_ref().map(|amount| {
                self.amount(amount, |how_much| match amount.plus {
                    Some(_) => tr!("restores hit points equal to {how_much}", how_much),
                    None => tr!("restores {how_much} hit points", how_much),
                })
            }),
            outcome.temporary_hp.as_ref().map(|amount| {
                self.amount(amount, |how_much| match amount.plus {
                    Some(_) => tr!("temporary hit points equal to {how_much}", how_much),
                    None => tr!("{how_much} temporary hit points", how_much),
                })
            }),
        ];
        let limit = outcome.max_size.as_deref().map(text::capitalised);
        let limit = limit.map(|size| tr!("if it is {size} or smaller", size)).unwrap_or_default();
        let rest = gains.into_iter().flatten().chain(self.riders(outcome));
        let (rest, limits) = (joined(rest, "; "), joined([&limit, &outcome.only], ", "));
        // A limit with nothing else to hold back is about the note.
        let (rest, note) = match (limits.is_empty(), rest.is_empty()) {
            (true, _) => (rest, outcome.note.clone()),
            (false, false) => (format!("{limits}: {rest}"), outcome.note.clone()),
            (false, true) => (rest, format!("{}: {}", text::capitalised(&limits), outcome.note)),
        };
        let first = joined([self.damage(&outcome.damage), rest], "; ");
        let first = if first.is_empty() { first } else { format!("{first}.") };
        joined([first, repeat_save(&outcome.repeat_save), note], " ")
    }

    fn riders(&self, outcome: &Outcome) -> Vec<String> {
        let push = outcome.push.map(|push| match push < 0 {
            true => tr!("pulled up to {distance} closer", distance = feet(push.unsigned_abs())),
            false => tr!("pushed {distance} away", distance = feet(push.unsigned_abs())),
        });
        let ends = (!outcome.ends.is_empty()).then(|| {
            let names = all_of(self.conditions(&outcome.ends));
            tr!(
                "ends the {names} condition" | "ends the {names} conditions" % outcome.ends.len(),
                names
            )
        });
        let escape = outcome.escape_dc.map(|dc| tr!("escape DC {dc}", dc)).unwrap_or_default();
        let conditions = match &self.conditions(&outcome.conditions)[..] {
            [] => escape,
            names => remarked(&tr!("becomes {names}", names = all_of(names)), &escape),
        };
        let granted = outcome.grants.iter().flat_map(|grants| self.grants(grants));
        let held: Vec<_> =
            [conditions].into_iter().chain(granted).filter(|one| !one.is_empty()).collect();
        let lasting = outcome.duration.as_ref().map(|span| self.lasting(span)).unwrap_or_default();
        let held = match (held.len(), lasting.is_empty()) {
            (0, false) => tr!("lasts {duration}", duration = lasting),
            (1, _) | (_, true) => joined([held.join("; "), lasting], " "),
            _ => format!("{lasting}: {}", held.join("; ")),
        };
        push.into_iter().chain(ends).chain([held]).collect()
    }

    fn casts(&self, action: &Action) -> Vec<String> {
        let is_rolled = action.save.is_some() || action.attack.is_some();
        let how = [
            action.caster_level.map(|level| tr!("caster level {level}", level)),
            action.ability.as_deref().map(|key| self.attribute(key)),
            action
                .dc
                .as_ref()
                .filter(|_| !is_rolled)
                .map(|dc| tr!("save DC {dc}", dc = self.number(dc))),
            action.to_hit.filter(|_| !is_rolled).map(|bonus| to_hit(bonus.into())),
        ];
        let how = joined(how.into_iter().flatten(), ", ");
        if action.casts.is_empty() {
            return vec![how];
        }
        let spells = joined(action.casts.iter().map(|cast| self.spell_to_cast(cast)), ", ");
        let slots = (1..).zip(&action.slots).filter(|(_, count)| **count > 0);
        let slots =
            joined(slots.map(|(level, count)| tr!("{count} of level {level}", count, level)), ", ");
        vec![
            format!("{}: {spells}", remarked(&tr!("casts"), &how)),
            if slots.is_empty() { slots } else { tr!("slots: {slots}", slots) },
        ]
    }

    /// What a higher slot adds to any of a spell's actions.
    pub fn higher_slots(&self) -> String {
        let level = self.entry.spell.as_ref().and_then(|spell| spell.level).unwrap_or(1);
        let mut sentences = indexmap::IndexSet::new();
        for action in &self.entry.actions {
            let higher = action.higher_slots.clone().unwrap_or_default();
            let amounts = action.outcomes().flat_map(|(_, outcome)| outcome.amounts());
            let more_dice = amounts.filter_map(|amount| {
                Some(joined(
                    [format!("+{}", dice(amount.per_slot.as_ref()?)).as_str(), &amount.damage_type],
                    " ",
                ))
            });
            let gains: indexmap::IndexSet<_> = more_dice
                .chain(
                    higher.targets.map(|count| tr!("{n} more target" | "{n} more targets" % count)),
                )
                .chain(higher.repeats.map(|count| tr!("{count} more to resolve", count)))
                .collect();
            if !gains.is_empty() {
                let (gains, every) = (all_of(gains), higher.every.unwrap_or(1));
                let words = tr!(
                    "{gains} for each slot level above {level}"
                        | "{gains} for every {n} slot levels above {level}" % every,
                    gains,
                    level
                );
                let scaling = self.entry.actions.iter().filter(|other| other.damage().count() > 0);
                let name = if scaling.count() > 1 { action.name.as_str() } else { "" };
                sentences.insert(sentence(&joined([name, &words], ": ")));
            }
            sentences.insert(higher.note);
        }
        joined(sentences, " ")
    }
}

fn to_hit(bonus: i64) -> String {
    tr!("{bonus} to hit", bonus = text::integer(bonus, true))
}

fn attack(action: &Action, kind: AttackKind) -> String {
    let name = match kind {
        AttackKind::Melee => tr!("melee attack"),
        AttackKind::Ranged => tr!("ranged attack"),
        AttackKind::MeleeOrRanged => tr!("melee or ranged attack"),
        AttackKind::MeleeSpell => tr!("melee spell attack"),
        AttackKind::RangedSpell => tr!("ranged spell attack"),
        AttackKind::MeleeOrRangedSpell => tr!("melee or ranged spell attack"),
    };
    let reach = action.reach.map(|reach| tr!("reach {reach}", reach = feet(reach)));
    // A casting has no name, and its range is among the spell's facts.
    let range = action.range.filter(|_| !action.name.is_empty() || action.to_hit.is_some());
    let range = range.map(|range| match (range, action.long_range) {
        (Range::Feet(near), Some(far)) => tr!("range {near}/{far}", near, far = feet(far)),
        _ => tr!("range {range}", range),
    });
    let bonus = action.to_hit.map(|bonus| to_hit(bonus.into()));
    joined([name, joined([bonus, reach, range].into_iter().flatten(), ", ")], ": ")
}

fn repeat_save(times: &[RepeatSave]) -> String {
    let time = |time: &RepeatSave| match time {
        RepeatSave::EndOfTurn => tr!("at the end of each of its turns"),
        RepeatSave::StartOfTurn => tr!("at the start of each of its turns"),
        RepeatSave::Damage => tr!("whenever it takes damage"),
    };
    match times {
        [] => String::new(),
        _ => tr!(
            "The target saves again {when}; a success ends this.",
            when = all_of(times.iter().map(time))
        ),
    }
}

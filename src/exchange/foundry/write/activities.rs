//! Our actions as activities, which are what Foundry rolls.

use serde_json::{Map, Value, json};

use crate::exchange::fifth::typed;
use crate::exchange::foundry::actions::{ACTIVATIONS, SHAPES};
use crate::rules::compendium::{
    Action, Activation, Amount, AttackKind, Range, Recovery, Span, TimeUnit, at_level,
};
use crate::rules::{Casting, Cost, Counter, Sheet, Usable, Way};

pub fn object<K: ToString>(pairs: impl IntoIterator<Item = (K, Value)>) -> Value {
    pairs.into_iter().map(|(key, value)| (key.to_string(), value)).collect::<Map<_, _>>().into()
}

pub fn uses(cost: &Cost, recovers: Recovery) -> Value {
    let period = match recovers {
        Recovery::ShortRest => Some("sr"),
        Recovery::LongRest => Some("lr"),
        Recovery::Dawn => Some("dawn"),
        Recovery::Day => Some("day"),
        Recovery::Turn | Recovery::Round => Some("turnStart"),
        Recovery::Never => None,
    };
    let most = cost.most.unwrap_or(cost.left);
    let recovery =
        Vec::from_iter(period.map(|period| json!({ "period": period, "type": "recoverAll" })));
    json!({ "max": most.to_string(), "spent": (most - cost.left).max(0), "recovery": recovery })
}

/// Damage or healing. `more` is a formula that is added to the dice.
pub fn part(dice: &str, more: &str, damage_type: &str) -> Value {
    let types = Vec::from_iter((!damage_type.is_empty()).then_some(damage_type));
    let tight = dice.replace(' ', "");
    let plain = typed::dice_and_bonus(&tight)
        .map(|(own, bonus)| (own, bonus.unwrap_or(0)))
        .filter(|(own, bonus)| [own.clone(), format!("{own}{bonus:+}")].contains(&tight));
    let numbers = plain.as_ref().and_then(|(own, bonus)| {
        let (count, sides) = own.split_once('d')?;
        Some((count.parse::<u32>().ok()?, sides.parse::<u32>().ok()?, *bonus))
    });
    match numbers {
        Some((count, sides, bonus)) => {
            let bonus = crate::text::joined(
                [if bonus == 0 { String::new() } else { bonus.to_string() }.as_str(), more],
                " + ",
            );
            json!({ "number": count, "denomination": sides, "bonus": bonus, "types": types })
        }
        None => {
            json!({ "types": types, "custom": { "enabled": true, "formula": crate::text::joined([dice, more], " + ") } })
        }
    }
}

fn amount(amount: &Amount, sheet: &Sheet, casting: &Casting, damage_type: &str) -> Value {
    let power = &casting.usable.power;
    // Foundry makes a cantrip grow by itself.
    let dice = match power.spell() {
        Some(_) => amount.first_dice(),
        None => at_level(&amount.by_level, power.level).or(amount.dice.as_ref()),
    };
    let more = amount.plus.as_ref().map(|plus| match plus.text() {
        "casting_modifier" if power.spell().is_some() => "@mod".into(),
        _ => sheet.number_in(casting, plus).to_string(),
    });
    let mut part =
        part(dice.map_or("", |dice| dice.text()), &more.unwrap_or_default(), damage_type);
    match (&amount.per_slot, power.spell()) {
        (Some(each), _) => {
            let like_own = each
                .expression()
                .as_plain_dice()
                .filter(|(_, sides)| part["denomination"] == *sides);
            let formula = if like_own.is_some() { "" } else { each.text() };
            part["scaling"] = json!({ "mode": "whole", "number": like_own.map_or(0, |(count, _)| count), "formula": formula });
        }
        (None, Some(spell)) if spell.level == 0 && !amount.by_level.is_empty() => {
            part["scaling"] = json!({ "mode": "whole", "number": 1, "formula": "" })
        }
        _ => {}
    }
    part
}

fn span(span: &Span) -> (Option<&str>, String) {
    match span {
        Span::Timed(count, unit) => (Some(count.text()), format!("{unit:?}").to_lowercase()),
        Span::UntilDispelled => (None, "disp".into()),
        Span::ShortRest => (None, "shortRest".into()),
        Span::LongRest => (None, "longRest".into()),
        _ => (None, "spec".into()),
    }
}

/// When it is taken, how far it reaches and how long it lasts, on an activity or on a spell.
pub fn set_circumstances(holder: &mut Value, action: &Action) {
    let (count, kind) = match &action.activation {
        Activation::Takes(
            time @ (Span::ShortRest
            | Span::LongRest
            | Span::Timed(_, TimeUnit::Minute | TimeUnit::Hour | TimeUnit::Day)),
        ) => {
            let (count, unit) = span(time);
            (count.and_then(|count| count.parse().ok()), unit)
        }
        own => {
            let key =
                ACTIVATIONS.iter().find(|(_, ours)| ours == own).map_or("special", |(key, _)| key);
            ((*own == Activation::LegendaryAction).then(|| action.cost.unwrap_or(1)), key.into())
        }
    };
    holder["activation"] = json!({ "type": kind, "value": count, "condition": action.trigger });
    let (far, units) = match action.range.or(action.reach.map(Range::Feet)) {
        Some(Range::Feet(feet)) => (feet.to_string(), "ft"),
        Some(Range::Miles(miles)) => (miles.to_string(), "mi"),
        Some(Range::Touch) => (String::new(), "touch"),
        Some(Range::Unlimited) => (String::new(), "any"),
        Some(Range::Sight | Range::Special) => (String::new(), "spec"),
        Some(Range::OnSelf) | None => (String::new(), "self"),
    };
    holder["range"] = json!({ "value": far, "units": units });
    let (count, units) = action.duration.as_ref().map_or((None, "inst".into()), span);
    let is_plain =
        count.is_none_or(|count| count.parse::<u32>().is_ok()) && !units.ends_with("Rest");
    holder["duration"] = if is_plain {
        json!({ "value": count.unwrap_or_default(), "units": units })
    } else {
        json!({ "units": "spec" })
    };
    if let Some(area) = action.area {
        let shape = SHAPES.iter().find(|(_, own)| *own == area.shape).map(|(key, _)| key);
        let [width, height] = [area.width, area.height]
            .map(|feet| feet.map(|feet| feet.to_string()).unwrap_or_default());
        holder["target"] = json!({ "template": { "type": shape, "size": area.size.to_string(), "width": width, "height": height, "units": "ft" } });
    }
}

/// Puts an activity on an item, under an id of its own.
pub fn put(system: &mut Value, mut activity: Value) {
    let id = format!("hearthsideA{:05}", system["activities"].as_object().map_or(0, Map::len));
    activity["_id"] = id.as_str().into();
    system["activities"][id] = activity;
}

/// Adds the activities of one action: an attack, a save, or both, or else healing, damage or a plain use.
/// `holder` gives the id of the item that counts a resource, which is empty for this item.
pub fn add<'h>(
    system: &mut Value,
    sheet: &Sheet,
    usable: &Usable,
    holder: &dyn Fn(usize) -> Option<&'h str>,
) {
    let (action, is_spell) = (usable.action(), usable.power.spell().is_some());
    let way = Way { slot: usable.power.spell().map_or(0, |spell| spell.level), ..Way::default() };
    let casting = Casting::plain(usable, &way);
    let parts = |key: &str| -> Vec<Value> {
        let all = action.outcome(key).into_iter().flat_map(|outcome| &outcome.damage);
        let plain =
            all.enumerate().filter(|(at, one)| *at == 0 || !one.instead && one.only.is_empty());
        plain.map(|(_, one)| amount(one, sheet, &casting, &one.damage_type)).collect()
    };
    let mut all = Vec::new();
    if let Some(kind) = action.attack {
        let is_ranged = matches!(kind, AttackKind::Ranged | AttackKind::RangedSpell);
        let way = json!({ "value": if is_ranged { "ranged" } else { "melee" }, "classification": if kind.is_spell() { "spell" } else { "weapon" } });
        let fixed = action
            .to_hit
            .map(i64::from)
            .or(action.attack_bonus.as_ref().map(|bonus| sheet.number_in(&casting, bonus)));
        let attack = json!({ "type": way, "flat": fixed.is_some(), "bonus": fixed.map(|bonus| bonus.to_string()).unwrap_or_default() });
        all.push(json!({ "type": "attack", "attack": attack, "damage": { "includeBase": false, "parts": parts("hit") } }));
    }
    if let Some(save) = sheet.save_of(&casting) {
        let dc = match is_spell && action.dc.is_none() {
            true => json!({ "calculation": "spellcasting", "formula": "" }),
            false => json!({ "calculation": "", "formula": save.dc.to_string() }),
        };
        let damage = json!({ "onSave": if action.half { "half" } else { "none" }, "parts": parts("failure") });
        all.push(json!({ "type": "save", "save": { "ability": [save.attribute.get(..3)], "dc": dc }, "damage": damage }));
    }
    let result = action.result.as_deref();
    let healing = result.and_then(|own| {
        own.healing
            .as_deref()
            .map(|one| (one, "healing"))
            .or(own.temporary_hp.as_deref().map(|one| (one, "temphp")))
    });
    all.extend(healing.map(
        |(one, kind)| json!({ "type": "heal", "healing": amount(one, sheet, &casting, kind) }),
    ));
    all.extend(
        Some(parts("result"))
            .filter(|parts| !parts.is_empty())
            .map(|parts| json!({ "type": "damage", "damage": { "parts": parts } })),
    );
    if all.is_empty() {
        all.push(json!({ "type": "utility" }));
    }
    for (at, mut activity) in all.into_iter().enumerate() {
        activity["name"] = action.name.as_str().into();
        set_circumstances(&mut activity, action);
        activity["consumption"] = json!({ "spellSlot": at == 0, "targets": [] });
        if at == 0 && !is_spell {
            add_costs(&mut activity, sheet, usable, holder);
        }
        put(system, activity);
    }
}

fn add_costs<'h>(
    activity: &mut Value,
    sheet: &Sheet,
    usable: &Usable,
    holder: &dyn Fn(usize) -> Option<&'h str>,
) {
    let (action, mut targets) = (usable.action(), Vec::new());
    let mut spend = |kind: &str, target: &str, amount: i64| {
        targets.push(json!({ "type": kind, "target": target, "value": amount.to_string() }))
    };
    for cost in sheet.ways(usable).into_iter().take(1).flat_map(|way| way.costs) {
        match (&cost.counter, &action.uses) {
            (Counter::Resource(at), _) => {
                holder(*at).into_iter().for_each(|id| spend("itemUses", id, cost.amount))
            }
            (Counter::Spent(key), Some(own)) if *key == usable.key() => {
                activity["uses"] = uses(&cost, own.recovers);
                spend("activityUses", "", 1);
            }
            _ => spend("itemUses", "", cost.amount),
        }
    }
    if let Some(least) = action.recharge {
        let recovery =
            json!({ "period": "recharge", "type": "recoverAll", "formula": least.to_string() });
        activity["uses"] = json!({ "max": "1", "spent": 0, "recovery": [recovery] });
        spend("activityUses", "", 1);
    }
    activity["consumption"]["targets"] = targets.into();
}

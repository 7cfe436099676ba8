//! The combatant in view: how it stands, what it can do, and its stat block or its numbers.

use std::sync::Arc;

use tr::tr;

use super::messages::Input;
use super::panel::{Piece, Sketched};
use super::parts::{face, heading, health_bar, health_in_words, key_cap, state_chips};
use crate::fight::{Creature, Fight, Joiner, Means, Move, Offer};
use crate::roster::{CharacterId, Combatant, Side};
use crate::rules::compendium::{Activation, Compendium};
use crate::rules::{Casting, PowerKind, Sheet};
use crate::text::joined;
use crate::ui::compendium::stat_block::{scores, stat_block};
use crate::ui::widgets::Portraits;
use crate::ui::widgets::pieces::{
    annotated, button, clipped, column, icon_button, label, paragraph, plain_button, readable, row,
    wrapping,
};
use crate::wording::compendium::describe;
use crate::wording::sheet::{activation_heading, numbers};

#[derive(Debug)]
pub struct CreatureCard {
    pub fight: Fight,
    pub id: Option<CharacterId>,
    pub compendium: Arc<Compendium>,
    pub portraits: Portraits,
}

/// In the order in which they are shown and numbered. What needs a beast to be picked is left to the sheet.
pub fn listed_offers(fight: &Fight, creature: &Creature) -> Vec<Offer> {
    let mut all = fight.offers(creature.id(), &creature.sheet());
    all.retain(|offer| {
        let action = offer.usable.as_ref().map(|usable| usable.action());
        !matches!(offer.activation, Activation::Takes(_))
            && action.is_none_or(|one| {
                one.amends.is_none() && one.outcomes().all(|(_, one)| one.form.is_none())
            })
    });
    let first_weapons: Vec<_> = all.iter().take(2).map(|offer| offer.means.clone()).collect();
    all.sort_by_key(|offer| {
        let usable = offer.usable.as_ref();
        // Everybody's actions, and those of tools and other plain gear, seldom deserve a number key.
        let is_common = usable.is_some_and(|one| match one.power.kind {
            PowerKind::Item => !one.action().has_data(),
            _ => matches!(one.power.kind, PowerKind::Common),
        });
        let is_favourite =
            usable.is_some_and(|one| creature.character.details().favourites.contains(&one.key()));
        (
            group_of(&offer.activation).0,
            !is_favourite,
            is_common,
            offer.whom != crate::fight::Whom::Foes,
            usable.is_none() && !first_weapons.contains(&offer.means),
            // After cantrips come the mightiest spells.
            usable.and_then(|one| one.power.spell()).map_or(0, |spell| spell.level.wrapping_neg()),
        )
    });
    all
}

pub fn group_of(activation: &Activation) -> (usize, String) {
    match activation {
        Activation::LegendaryAction => (6, tr!("Legendary")),
        other => activation_heading(other),
    }
}

/// Its attack, dice and save in a few words. `is_short` leaves out the types.
pub fn offer_numbers(offer: &Offer, sheet: &Sheet, is_short: bool) -> String {
    let own = match (&offer.means, offer.usable.as_ref().zip(offer.ways.first())) {
        (_, Some((usable, way))) => numbers(sheet, &Casting::plain(usable, way), is_short),
        (Means::Weapon(id), _) => sheet.weapon(id).map_or(String::new(), |weapon| {
            let parts = [sheet.to_hit(&weapon), sheet.damage(&weapon)];
            joined(
                parts.into_iter().flatten().map(|(_, number)| number.shown.replace(' ', "")),
                " · ",
            )
        }),
        _ => String::new(),
    };
    let attacks =
        Some(offer.attacks(sheet)).filter(|count| *count > 1).map(|count| format!("×{count}"));
    joined([own].into_iter().chain(attacks), " ")
}

impl Sketched for CreatureCard {
    fn sketch(&self) -> Piece {
        let found = self.fight.combatants().find(|(one, _)| Some(&one.id) == self.id.as_ref());
        let Some((combatant, creature)) = found else {
            return paragraph(&tr!("Add some foes, and pick one to see its stat block."))
                .class(&["dim-label", "log-hint"])
                .centred();
        };
        let sheet = creature.sheet();
        let card = creature.stat_block().map(|content| describe(content, &self.compendium));
        let about = card
            .as_ref()
            .map_or_else(|| creature.character.calling(), |card| card.subtitle.clone());
        let top = column(4)
            .class(&["card", "table-card"])
            .and(self.head(combatant, creature, &about))
            .holding(health(creature))
            .and(state_chips(creature))
            .holding(self.actions(creature, &sheet));
        let reference =
            card.map_or_else(|| character_numbers(creature, &sheet), |card| stat_block(&card));
        column(8).class(&["dense"]).and(top).and(reference)
    }
}

impl CreatureCard {
    fn head(&self, combatant: &Combatant, creature: &Creature, about: &str) -> Piece {
        let id = &combatant.id;
        let doing = |picture, says: String, place, made| {
            icon_button(picture, &says).sends(Input::Move(made)).placed(place)
        };
        let first = match creature.monster() {
            Some(_) => {
                let join = if combatant.hidden { Move::JoinHidden } else { Move::Join };
                let another = join(vec![(combatant.side, Joiner::from(creature.clone()))]);
                doing("list-add-symbolic", tr!("One More of These"), "more", another)
            }
            None => icon_button("hearthside-roster-symbolic", &tr!("Open the Sheet"))
                .sends(Input::OpenSheet(id.clone())),
        };
        let (picture, says) = match combatant.hidden {
            true => ("view-conceal-symbolic", tr!("Show to the Players")),
            false => ("view-reveal-symbolic", tr!("Hide from the Players")),
        };
        let side = if combatant.side == Side::Foe {
            tr!("Move to the Party")
        } else {
            tr!("Move to the Foes")
        };
        let words = column(0)
            .and(clipped(creature.name()).class(&["title-4"]))
            .and(clipped(about).class(&["caption", "dim-label"]));
        row(2)
            .and(
                row(10)
                    .and(face(creature, &self.portraits))
                    .and(words.middle())
                    .class(&["inset"])
                    .wide(),
            )
            .and(first)
            .and(doing(picture, says, "hide", Move::Hide(id.clone(), !combatant.hidden)))
            .and(doing(
                "object-flip-horizontal-symbolic",
                side,
                "side",
                Move::ChangeSide(id.clone()),
            ))
            .and(doing(
                "user-trash-symbolic",
                tr!("Take Out of the Encounter"),
                "leave",
                Move::Leave(id.clone()),
            ))
    }

    /// A line for each time that actions take. The first nine have a number key.
    fn actions(&self, creature: &Creature, sheet: &Sheet) -> Vec<Piece> {
        let offers: Vec<_> = listed_offers(&self.fight, creature).into_iter().enumerate().collect();
        let pill = |(at, offer): &(usize, Offer)| {
            let tone = match offer.usable.as_ref().map(|usable| &usable.power) {
                Some(power) if power.content.spell.is_some() => "of-spell",
                Some(power) if matches!(power.kind, PowerKind::Item) => "of-item",
                Some(power)
                    if power.content.monster.is_none()
                        && !matches!(power.kind, PowerKind::Common) =>
                {
                    "of-feature"
                }
                _ => "plain",
            };
            let key = (*at < 9 && self.fight.encounter.is_running())
                .then(|| key_cap(&(at + 1).to_string()));
            let remark = if offer.is_ready { String::new() } else { tr!("not ready") };
            button(row(6).holding(key).and(annotated(
                "",
                &offer.name,
                &offer_numbers(offer, sheet, true),
            )))
            .class(&["act"])
            .class_among(&["of-spell", "of-item", "of-feature", "plain"], tone)
            .class_if("spent", !offer.is_ready)
            .spoken_tooltip(&joined(
                [offer.name.clone(), offer_numbers(offer, sheet, false), remark],
                ", ",
            ))
            .sends(Input::Use(*at))
            .placed(&format!("action {at}"))
        };
        let line = |run: &[(usize, Offer)]| {
            let (activation, left) =
                (&run[0].1.activation, self.fight.legendary_actions(creature.id()));
            let title = match left.filter(|_| *activation == Activation::LegendaryAction) {
                Some((left, most)) => tr!("Legendary, {left} of {most}", left, most),
                None => group_of(activation).1,
            };
            wrapping().class(&["pills"]).and(heading(&title)).holding(run.iter().map(pill))
        };
        offers
            .chunk_by(|a, b| group_of(&a.1.activation) == group_of(&b.1.activation))
            .map(line)
            .collect()
    }
}

fn health(creature: &Creature) -> Option<Piece> {
    let (now, most) = creature.health()?;
    let wound = plain_button(&tr!("Damage or Heal…"))
        .sends(Input::AskToWound(creature.id().clone()))
        .placed("wound");
    let amount = label(&health_in_words(creature)).class(&["tile-number"]);
    Some(
        row(10).class(&["inset"]).and(amount).and(health_bar(now, most).wide()).and(wound.middle()),
    )
}

fn character_numbers(creature: &Creature, sheet: &Sheet) -> Piece {
    let rules = sheet.rules;
    let cells = creature.character.scores(sheet).filter_map(|one| {
        let attribute = one.attribute?;
        let rolls = [&attribute.beside, &attribute.save]
            .into_iter()
            .flatten()
            .map(|value| sheet.shown(value.at));
        Some((attribute.short.clone(), one.score, joined(rolls, " / ")))
    });
    let values = rules.party.at.iter().filter(|at| sheet.applies(**at));
    let facts =
        joined(values.map(|at| format!("{} {}", rules.values[*at].name, sheet.shown(*at))), " · ");
    let is_spendable = |at: &usize| {
        let resource = &rules.resources[*at];
        resource.group.is_some()
            && resource.heals.is_none()
            && resource.limit.is_some()
            && sheet.has_resource(*at)
    };
    let left = (0..rules.resources.len()).filter(is_spendable).map(|at| {
        let (now, most) = sheet.resource_amount(at);
        format!("{} {now}/{}", rules.resources[at].name, most.unwrap_or(now))
    });
    let left = joined(left, " · ");
    readable(6, "reference", &joined([&facts, &left], ". "))
        .class(&["card", "table-reference"])
        .and(paragraph(&facts))
        .and(scores(cells))
        .holding((!left.is_empty()).then(|| paragraph(&left)))
}

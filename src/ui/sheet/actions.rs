//! What the character can do now, grouped by the time that it takes.

use std::collections::BTreeMap;

use tr::tr;

use super::cards::Cards;
use super::messages::{Input, SheetDialog};
use super::pieces::{Piece, annotated, column, pill, wrapping};
use crate::rules::compendium::Activation;
use crate::rules::{Casting, Payment, PowerKind, Usable};
use crate::text;
use crate::wording::sheet::{activation_heading, numbers};

/// A longer name is cut down to the action's own, or to the item's if that has no other action.
const LONGEST_FULL_NAME: usize = 30;

/// With more spells than this, they keep their numbers for the tooltip, so that all are in view.
const MOST_WITH_NUMBERS: usize = 24;

impl Cards<'_> {
    pub fn actions(&self) -> Piece {
        let (sheet, of_weapons) = (self.sheet, activation_heading(&Activation::Action));
        let mut all = sheet.usables();
        let riders = sheet.riders(None).into_iter();
        all.extend(riders.filter(|rider| rider.action().activation == Activation::OnHit));
        all.sort_by_key(|usable| match usable.power.kind {
            PowerKind::Form | PowerKind::Ongoing(_) => 0,
            PowerKind::Feature | PowerKind::Mastery => 1,
            PowerKind::Spell(_) => 2,
            PowerKind::Item => 3,
            PowerKind::Common => 4,
        });
        let is_crowded =
            all.iter().filter(|usable| usable.power.spell().is_some()).count() > MOST_WITH_NUMBERS;
        let mut groups = BTreeMap::from([(of_weapons.clone(), Vec::new())]);
        for usable in all {
            let is_common =
                matches!(usable.power.kind, PowerKind::Common) && !self.is_favourite(&usable);
            let heading = match is_common {
                true => (usize::MAX, tr!("Anybody’s Actions")),
                false => activation_heading(&usable.action().activation),
            };
            groups.entry(heading).or_default().push(usable);
        }
        let group = |(heading, usables): ((usize, String), Vec<Usable>)| {
            let (favourites, others): (Vec<_>, Vec<_>) =
                usables.iter().partition(|usable| self.is_favourite(usable));
            // A stat block has its own attacks.
            let has_weapons = heading == of_weapons
                && sheet.stat_block().is_none()
                && !sheet.weapons().is_empty();
            let remark = self.attacks_an_action().filter(|_| has_weapons).unwrap_or_default();
            let title = annotated("", &heading.1, &remark).class(&["group-heading"]);
            let first = wrapping().class(&["pills"]).and(title);
            let first = first.holding(favourites.iter().map(|usable| self.pill(usable, false)));
            let others: Vec<_> =
                others.iter().map(|usable| self.pill(usable, is_crowded)).collect();
            let card = column(3).class(&["card", "sheet-card"]).known_as(heading.1.clone());
            match has_weapons {
                true => card.and(first).and(self.attacks()).holding(
                    (!others.is_empty()).then(|| wrapping().class(&["pills"]).holding(others)),
                ),
                false => card.and(first.holding(others)),
            }
        };
        column(6).holding(groups.into_iter().map(group))
    }

    fn attacks_an_action(&self) -> Option<String> {
        let count = self.sheet.attacks_per_action();
        (count > 1).then(|| tr!("{count} attacks", count))
    }

    fn is_favourite(&self, usable: &Usable) -> bool {
        self.sheet.details.favourites.contains(&usable.key())
    }

    fn pill(&self, usable: &Usable, is_crowded: bool) -> Piece {
        let (way, full_name) =
            (self.sheet.usual_way(usable).unwrap_or_default(), usable.full_name());
        let casting = Casting::plain(usable, &way);
        let is_only_use =
            matches!(usable.power.kind, PowerKind::Item) && usable.power.content.actions.len() == 1;
        let name = match text::exceeds(&full_name, LONGEST_FULL_NAME) {
            false => &full_name,
            true if is_only_use => usable.power.name.as_str(),
            true => usable.name(),
        };
        let level = usable.power.spell().map(|spell| spell.level).filter(|level| *level > 0);
        let star = self.is_favourite(usable).then(|| "★".to_owned());
        let before =
            text::joined(star.into_iter().chain(level.map(|level| level.to_string())), " ");
        // The slots are counted beside the actions.
        let counted = way.costs.iter().skip(usize::from(matches!(way.payment, Payment::Slot(_))));
        let left = counted.map(|cost| match cost.most {
            Some(most) => format!("{}/{most}", cost.left),
            None => format!("×{}", cost.left),
        });
        let shown = (!is_crowded || usable.power.spell().is_none())
            .then(|| numbers(self.sheet, &casting, true));
        let after = text::joined(shown.into_iter().chain(left), " · ");
        let cost = if way.costs.is_empty() { String::new() } else { way.to_string() };
        let whole = [full_name.clone(), numbers(self.sheet, &casting, false), cost]
            .map(|part| text::name(&part, 200));
        let class = match usable.power.kind {
            PowerKind::Spell(_) | PowerKind::Ongoing(_) => "of-spell",
            PowerKind::Item => "of-item",
            PowerKind::Common => "of-anybody",
            _ => "of-feature",
        };
        pill(&before, name, &after)
            .class_among(&["of-spell", "of-item", "of-anybody", "of-feature"], class)
            .class_if("spent", !way.is_affordable() || self.sheet.obstacle_to(usable).is_some())
            .spoken(&text::joined(&whole, ", "))
            .tooltip(text::joined(&whole, "\n"))
            .triggers(&format!("use {}", usable.key()), Input::Use(usable.key()))
            .or_opens(SheetDialog::for_action(usable))
    }
}

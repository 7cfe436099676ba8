//! What changes in play: health, resources, rests and conditions.

use relm4::gtk::{self, prelude::*};

use super::cards::Cards;
use super::pieces::{
    Piece, bar, button, clipped, column, icon_button, label, plain_button, row, toggle, wrapping,
};
use super::{Blow, Input};
use crate::roster::PlayAction;
use crate::text::{self, grouped};
use crate::ui::actions::Action;
use crate::ui::sheet::dialogs::Ask;
use crate::ui::widgets::on_keys;

/// The place of the entry for damage and healing.
pub const AMOUNT: &str = "amount";

/// More than this many are not drawn one by one.
const MOST_PIPS: i64 = 6;

impl Cards<'_> {
    pub fn health(&self) -> Option<Piece> {
        let (rules, health) = (self.sheet.rules, self.sheet.rules.health.as_ref()?);
        let (resource, (now, most)) =
            (&rules.resources[health.resource.at], self.sheet.resource_amount(health.resource.at));
        let temporary = health
            .temporary
            .as_ref()
            .map_or(0, |temporary| self.sheet.resource_amount(temporary.at).0);
        let standing = format!("{} {now} of {}", resource.name, most.unwrap_or(now));
        let count = |shown: &str| label(&format!("{now} / {shown}")).class(&["tile-number"]);
        let top = row(8)
            .and(clipped(&resource.name).class(&["heading"]).wide())
            .holding(
                (temporary > 0)
                    .then(|| label(&format!("+{temporary} temporary")).class(&["chip"]).middle()),
            )
            .holding(
                resource
                    .limit
                    .map(|limit| self.value(limit, Some(&standing), count).class(&["flat"])),
            );
        let fraction = now as f64 / most.unwrap_or(now).max(1) as f64;
        let bar = bar(fraction, false).class(&[if fraction > 0.5 { "hale" } else { "hurt" }]);

        let amount = Piece::of((), |()| amount_entry())
            .always(|amount: &gtk::Entry| amount.delete_text(0, -1))
            .spoken("Amount of damage or healing")
            .tooltip("A number or dice. Enter takes damage.".into())
            .wired(AMOUNT, Input::Blow(Blow::Damage));
        let blows =
            [("Damage", Blow::Damage), ("Heal", Blow::Heal), ("Temporary", Blow::Temporary)];
        let blows = blows.into_iter().take(2 + usize::from(health.temporary.is_some()));
        let blows = blows.map(|(name, blow)| plain_button(name).wired(name, Input::Blow(blow)));
        Some(
            column(8)
                .class(&["inset"])
                .and(top)
                .and(bar)
                .and(wrapping().and(amount).holding(blows)),
        )
    }

    pub fn resource(&self, at: usize) -> Piece {
        let (resource, (now, most)) =
            (&self.sheet.rules.resources[at], self.sheet.resource_amount(at));
        let (key, name) = (&resource.key, &resource.name);
        let standing =
            most.map_or(format!("{name} {now}"), |most| format!("{name} {now} of {most}"));
        let count = match resource.limit {
            Some(limit) if !resource.counts_up => self.value(limit, Some(&standing), |shown| {
                label(&format!("{now} / {shown}")).class(&["score"])
            }),
            _ => {
                let shown =
                    most.map_or(grouped(now.unsigned_abs()), |most| format!("{now} / {most}"));
                let count = button(label(&shown).class(&["score"])).class(&["number"]);
                count.spoken(&standing).asking(&format!("count {key}"), Ask::Amount(at))
            }
        };
        let is_large = !resource.counts_up && most.is_some_and(|most| most > MOST_PIPS);
        let much = (is_large && resource.heals.is_none()).then(|| {
            icon_button("view-more-horizontal-symbolic", &format!("Spend or gain much: {name}"))
                .asking(&format!("much {key}"), Ask::Amount(at))
        });
        let (picture, does, message) = match resource.heals {
            Some(_) => ("hearthside-payday-symbolic", "Roll one to heal", Input::Recover(at)),
            None => {
                ("list-remove-symbolic", "One less", Input::Act(PlayAction::Count(key.clone(), -1)))
            }
        };
        let less = icon_button(picture, &format!("{does}: {standing}"))
            .wired(&format!("less {key}"), message);
        let more = icon_button("list-add-symbolic", &format!("One more: {standing}"))
            .acting(&format!("more {key}"), PlayAction::Count(key.clone(), 1));
        row(2)
            .holding([
                clipped(name).class(&["inset"]).wide(),
                self.pips(now, most),
                count.class(&["flat"]),
            ])
            .holding(much)
            .holding([less, more])
    }

    /// The count beside them says the same to a screen reader.
    pub fn pips(&self, now: i64, most: Option<i64>) -> Piece {
        let pips = 0..most.filter(|most| self.roomy && *most <= MOST_PIPS).unwrap_or(0);
        let pip = |pip| column(0).class(&["rank", if pip < now { "rank-1" } else { "rank-0" }]);
        row(4).class(&["pips"]).middle().holding(pips.map(pip))
    }

    pub fn rests(&self) -> Piece {
        wrapping().class(&["inset"]).holding(self.sheet.rules.rests.iter().map(|rest| {
            plain_button(&rest.name)
                .acting(&format!("rest {}", rest.key), PlayAction::Rest(rest.key.clone()))
        }))
    }

    pub fn conditions(&self) -> Piece {
        wrapping().class(&["inset"]).holding(self.sheet.rules.conditions.iter().map(|condition| {
            let (key, name) = (&condition.key, text::name(&condition.name, 28));
            let holds = self.sheet.details.conditions.contains(key);
            toggle(label(&format!("{}{name}", if holds { "✓ " } else { "" })), holds)
                .class(&["condition"])
                .spoken(&name)
                .acting(&format!("condition {key}"), PlayAction::Condition(key.clone(), !holds))
        }))
    }
}

/// The focus stays here after a blow, so Undo is for that and not for the few digits typed.
fn amount_entry() -> gtk::Entry {
    let entry =
        gtk::Entry::builder().placeholder_text("Amount").width_chars(7).max_width_chars(10).build();
    for (keys, action) in [("<Control>z", Action::Undo), ("<Control><Shift>z", Action::Redo)] {
        on_keys(&entry, keys, move |entry| {
            entry.activate_action(&action.name(), None).unwrap_or(())
        })
        .set_propagation_phase(gtk::PropagationPhase::Capture);
    }
    entry
}

//! What changes in play: health, resources, rests and conditions.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::cards::Cards;
use super::messages::{HealthChange, Input, SheetDialog};
use super::pieces::{
    Piece, bar, button, clipped, column, icon_button, label, plain_button, quiet_button, row,
    toggle, wrapping,
};
use crate::roster::PlayAction;
use crate::text::{self, grouped};
use crate::ui::actions::Action;
use crate::ui::compendium::Subject;
use crate::ui::widgets::on_keys;

/// The place of the entry for damage and healing.
pub const AMOUNT: &str = "amount";

/// More than this many are not drawn one by one.
const MOST_PIPS: i64 = 6;

impl Cards<'_> {
    pub fn health(&self) -> Option<Piece> {
        let (rules, health) = (self.sheet.rules, self.sheet.rules.health.as_ref()?);
        let resource = &rules.resources[health.resource.at];
        let (now, most) = self.sheet.resource_amount(health.resource.at);
        let temporary = health.temporary.as_ref();
        let temporary = temporary.map_or(0, |link| self.sheet.resource_amount(link.at).0);
        let spoken = format!("{} {now} of {}", resource.name, most.unwrap_or(now));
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
                    .map(|limit| self.value(limit, Some(&spoken), count).class(&["flat"])),
            );
        let fraction = now as f64 / most.unwrap_or(now).max(1) as f64;
        let bar = bar(fraction, false).class(&[if fraction > 0.5 { "hale" } else { "hurt" }]);

        let amount = Piece::of((), |()| amount_entry())
            .always(|amount: &gtk::Entry| amount.delete_text(0, -1))
            .spoken("Amount of damage or healing")
            .tooltip("A number or dice. Enter takes damage.".into())
            .triggers(AMOUNT, Input::ChangeHealth(HealthChange::Damage));
        let buttons = [
            ("Damage", HealthChange::Damage),
            ("Heal", HealthChange::Heal),
            ("Temporary", HealthChange::Temporary),
        ];
        let buttons = buttons.into_iter().take(2 + usize::from(health.temporary.is_some()));
        let buttons = buttons
            .map(|(name, change)| plain_button(name).triggers(name, Input::ChangeHealth(change)));
        Some(
            column(8)
                .class(&["inset"])
                .and(top)
                .and(bar)
                .and(wrapping().and(amount).holding(buttons)),
        )
    }

    pub fn resource(&self, at: usize) -> Piece {
        let (resource, (now, most)) =
            (&self.sheet.rules.resources[at], self.sheet.resource_amount(at));
        let (key, name) = (&resource.key, &resource.name);
        let spoken = most.map_or(format!("{name} {now}"), |most| format!("{name} {now} of {most}"));
        let count = match resource.limit {
            Some(limit) if !resource.counts_up => self.value(limit, Some(&spoken), |shown| {
                label(&format!("{now} / {shown}")).class(&["score"])
            }),
            _ => {
                let shown =
                    most.map_or(grouped(now.unsigned_abs()), |most| format!("{now} / {most}"));
                let count = button(label(&shown).class(&["score"])).class(&["number"]);
                count.spoken(&spoken).opens(&format!("count {key}"), SheetDialog::Amount(at))
            }
        };
        let is_large = !resource.counts_up && most.is_some_and(|most| most > MOST_PIPS);
        let much = (is_large && resource.heals.is_none()).then(|| {
            icon_button("view-more-horizontal-symbolic", &format!("Spend or gain much: {name}"))
                .opens(&format!("much {key}"), SheetDialog::Amount(at))
        });
        let (picture, does, message) = match resource.heals {
            Some(_) => ("hearthside-payday-symbolic", "Roll one to heal", Input::Recover(at)),
            None => (
                "list-remove-symbolic",
                "One less",
                Input::Play(PlayAction::Count(key.clone(), -1)),
            ),
        };
        let less = icon_button(picture, &format!("{does}: {spoken}"))
            .triggers(&format!("less {key}"), message);
        let more = icon_button("list-add-symbolic", &format!("One more: {spoken}"))
            .plays(&format!("more {key}"), PlayAction::Count(key.clone(), 1));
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
                .plays(&format!("rest {}", rest.key), PlayAction::Rest(rest.key.clone()))
        }))
    }

    pub fn conditions(&self) -> Piece {
        let (all, held) = (&self.sheet.rules.conditions, &self.sheet.details.conditions);
        let toggles = all.iter().map(|condition| {
            let (key, name) = (&condition.key, text::name(&condition.name, 28));
            let holds = held.contains(key);
            toggle(label(&format!("{}{name}", if holds { "✓ " } else { "" })), holds)
                .class(&["condition"])
                .spoken(&name)
                .plays(&format!("condition {key}"), PlayAction::Condition(key.clone(), !holds))
        });
        let about = |words: &str| quiet_button("help-about-symbolic", words);
        let explained = all.iter().filter(|condition| held.contains(&condition.key)).map(|one| {
            let subject = Subject::Condition(one.name.as_str().into());
            about(&tr!("About {condition}…", condition = one.name))
                .opens(&format!("about {}", one.key), SheetDialog::Describe(subject))
        });
        let others =
            about(&tr!("What They Do…")).opens("about conditions", SheetDialog::FindCondition);
        column(2)
            .and(wrapping().class(&["inset"]).holding(toggles))
            .and(wrapping().holding(explained).and(others))
    }
}

/// Ctrl+Z here undoes the damage or healing, not the typing.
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

//! What is counted in play: health, slots and other resources, and the rests that restore them.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::cards::Cards;
use super::messages::{HealthChange, Input, SheetDialog};
use super::pieces::{
    Piece, annotated, bar, button, clipped, column, icon_button, label, plain_button, quiet_button,
    row, wrapping,
};
use crate::roster::PlayAction;
use crate::text::{self, grouped};
use crate::ui::actions::Action;
use crate::ui::widgets::{drop_down, on_keys};

/// The place of the entry for damage and healing.
pub const AMOUNT: &str = "amount";
pub const DAMAGE_TYPE: &str = "damage type";

/// More than this many are not drawn one by one.
const MOST_PIPS: i64 = 6;

impl Cards<'_> {
    pub fn health(&self) -> Option<Piece> {
        let (rules, health) = (self.sheet.rules, self.sheet.rules.health.as_ref()?);
        let resource = &rules.resources[health.resource.at];
        let (now, most) = self.sheet.resource_amount(health.resource.at);
        let temporary = health.temporary.as_ref();
        let temporary = temporary.map_or(0, |link| self.sheet.resource_amount(link.at).0);
        let spoken =
            tr!("{name} {now} of {most}", name = resource.name, now, most = most.unwrap_or(now));
        let count = |shown: &str| label(&format!("{now} / {shown}")).class(&["tile-number"]);
        let top = row(8)
            .and(clipped(&resource.name).class(&["heading"]).wide())
            .holding((temporary > 0).then(|| {
                label(&tr!("+{temporary} temporary", temporary)).class(&["chip"]).middle()
            }))
            .holding(
                resource
                    .limit
                    .map(|limit| self.value(limit, Some(&spoken), count).class(&["flat"])),
            );
        let form = self.sheet.form_health().map(|(name, now, most)| {
            let count = label(&format!("{now} / {most}")).class(&["tile-number", "inset"]);
            row(8).and(clipped(name).class(&["heading"]).wide()).and(count)
        });
        let (now, most) =
            self.sheet.form_health().map_or((now, most), |(_, now, most)| (now, Some(most)));
        let fraction = now as f64 / most.unwrap_or(now).max(1) as f64;
        let bar = bar(fraction, false).class(&[if fraction > 0.5 { "hale" } else { "hurt" }]);

        let amount = Piece::of((), |()| amount_entry())
            .always(|amount: &gtk::Entry| amount.delete_text(0, -1))
            .spoken(&tr!("Amount of damage or healing"))
            .tooltip(tr!("A number or dice, with any type after it. Enter takes damage."))
            .triggers(AMOUNT, Input::ChangeHealth(HealthChange::Damage));
        let types = (!rules.damage_types.is_empty()).then(|| {
            Piece::of(rules.damage_types.clone(), |types| {
                let names = types.iter().map(|name| text::capitalised(name));
                drop_down(&tr!("Type of damage"), [tr!("Type")].into_iter().chain(names), 0)
            })
            .always(|types: &gtk::DropDown| types.set_selected(0))
            .placed(DAMAGE_TYPE)
        });
        let buttons = [
            (tr!("Damage"), HealthChange::Damage),
            (tr!("Heal"), HealthChange::Heal),
            (if self.dense { tr!("Temp") } else { tr!("Temporary") }, HealthChange::Temporary),
        ];
        let buttons = buttons.into_iter().take(2 + usize::from(health.temporary.is_some()));
        let buttons = buttons
            .map(|(name, change)| plain_button(&name).triggers(&name, Input::ChangeHealth(change)));
        Some(
            column(if self.dense { 4 } else { 8 })
                .class(&["inset", "health"])
                .and(top)
                .holding(form)
                .and(bar)
                .and(wrapping().and(amount).holding(types).holding(buttons)),
        )
    }

    pub fn resource(&self, at: usize) -> Piece {
        let (resource, (now, most)) =
            (&self.sheet.rules.resources[at], self.sheet.resource_amount(at));
        let (key, name) = (&resource.key, &resource.name);
        let spoken = most
            .map_or(format!("{name} {now}"), |most| tr!("{name} {now} of {most}", name, now, most));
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
            icon_button(
                "view-more-horizontal-symbolic",
                &tr!("Spend or gain several: {name}", name),
            )
            .opens(&format!("much {key}"), SheetDialog::Amount(at))
        });
        let (picture, does, action) = match resource.heals {
            Some(_) => (
                "hearthside-payday-symbolic",
                tr!("Roll one to heal: {what}", what = spoken),
                PlayAction::RollToHeal(key.clone()),
            ),
            None => (
                "list-remove-symbolic",
                tr!("One less: {what}", what = spoken),
                PlayAction::Count(key.clone(), -1),
            ),
        };
        let less = icon_button(picture, &does).plays(&format!("less {key}"), action);
        let more = icon_button("list-add-symbolic", &tr!("One more: {what}", what = spoken))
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
        let pips =
            0..most.filter(|most| (self.roomy || self.dense) && *most <= MOST_PIPS).unwrap_or(0);
        let pip = |pip| column(0).class(&["rank"]).class_if("rank-1", pip < now);
        row(if self.dense { 2 } else { 4 }).class(&["pips"]).middle().holding(pips.map(pip))
    }

    /// A press spends one, and a right click opens the count.
    pub fn slots(&self) -> Piece {
        let slot = |(at, level): (usize, u32)| {
            let (resource, (now, most)) =
                (&self.sheet.rules.resources[at], self.sheet.resource_amount(at));
            let (key, name, level) = (&resource.key, &resource.name, level.to_string());
            // Slots that are not named for their level, such as pact slots, say both.
            let title = match name.contains(&level) {
                true => annotated("", &level, ""),
                false => annotated(name, &level, ""),
            };
            let count = match most {
                Some(all @ ..=MOST_PIPS) if now <= all => self.pips(now, most),
                _ => label(&now.to_string()),
            };
            let spoken =
                tr!("Spend one: {name} {now} of {most}", name, now, most = most.unwrap_or(now));
            button(row(5).and(title.class(&["score"])).and(count))
                .class(&["flat", "slot"])
                .spoken_tooltip(&spoken)
                .plays(&format!("slot {key}"), PlayAction::Count(key.clone(), -1))
                .or_opens(SheetDialog::Amount(at))
        };
        let all = self.sheet.slots();
        let is_numbered = |(at, level): &(usize, u32)| {
            self.sheet.rules.resources[*at].name.contains(&level.to_string())
        };
        let title = all
            .iter()
            .any(is_numbered)
            .then(|| label(&tr!("Slots")).class(&["caption", "dim-label"]));
        wrapping().class(&["inset"]).holding(title).holding(all.into_iter().map(slot))
    }

    pub fn rests(&self) -> Piece {
        let rules = self.sheet.rules;
        let turn = (rules.actions.rounds_a_minute > 0).then(|| {
            plain_button(&tr!("New Turn"))
                .tooltip(tr!("Takes a round off each effect"))
                .plays("turn", PlayAction::NextTurn)
        });
        let rests = rules.rests.iter().enumerate().map(|(at, rest)| {
            plain_button(&rest.name).triggers(&format!("rest {}", rest.key), Input::Rest(at))
        });
        wrapping().class(&["inset"]).holding(turn).holding(rests)
    }

    /// For under a list of resources, if they are coins.
    pub fn pay_button(&self, resources: &[usize]) -> Option<Piece> {
        let has_coins = resources.iter().any(|at| self.sheet.rules.resources[*at].worth.is_some());
        has_coins
            .then(|| quiet_button("go-next-symbolic", &tr!("Pay…")).opens("pay", SheetDialog::Pay))
    }
}

/// Ctrl+Z here undoes the damage or healing, not the typing.
fn amount_entry() -> gtk::Entry {
    let entry = gtk::Entry::builder()
        .placeholder_text(tr!("Amount"))
        .width_chars(6)
        .max_width_chars(6)
        .build();
    for (keys, action) in [("<Control>z", Action::Undo), ("<Control><Shift>z", Action::Redo)] {
        on_keys(&entry, keys, move |entry| {
            entry.activate_action(&action.name(), None).unwrap_or(())
        })
        .set_propagation_phase(gtk::PropagationPhase::Capture);
    }
    entry
}

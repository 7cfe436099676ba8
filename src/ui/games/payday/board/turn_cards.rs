//! A card for each side's latest turn, or at a crowded table for the last turn only.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, gtk};
use tr::tr;

use super::square::{art_name, tint};
use crate::dice::Die;
use crate::games::payday::{Card, CardKind, Event, Money, Policy, Seat};
use crate::ui::games::payday::messages::Frame;
use crate::ui::games::payday::scene::Scene;
use crate::ui::widgets::{art, clipped, column, label, paragraph};
use crate::wording::games::payday as words;

pub struct TurnCards;

#[relm4::component(pub)]
impl Component for TurnCards {
    type Init = ();
    type Input = Rc<Frame>;
    type Output = ();
    type CommandOutput = ();

    view! {
        gtk::Box { set_spacing: 10, set_homogeneous: true, set_vexpand: false }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, frame: Rc<Frame>, _: ComponentSender<Self>, cards: &gtk::Box) {
        cards.remove_all();
        for seat in if frame.scene.is_crowded() { &frame.scene.latest[1..] } else { &[0, 1] } {
            cards.append(&card(&frame.scene, *seat));
        }
    }
}

fn card(scene: &Scene, seat: Seat) -> gtk::Box {
    relm4::view! {
        card = column(4, &["card", "turn-card"]) -> gtk::Box {
            append: heading = &gtk::Box {
                set_spacing: 6,
                append = &clipped(&scene.names[seat], &["caption-heading"]) -> gtk::Label { set_hexpand: true },
            },
        }
    }
    let board = scene.board();
    let deal = |at: u8| &board.deals[usize::from(at)];
    let tag =
        |at: u8, figure: &str, what: &str| Some(pictured("tag", &deal(at).text, figure, what));
    let (mut square, mut body, mut figure) = (&board.squares[0], None, String::new());
    let (mut offered, mut borrowed, mut statement) = (None, None, None::<Vec<_>>);
    for event in &scene.turns[seat] {
        match *event {
            Event::WonJackpot { amount, .. } if amount > Money::ZERO => {
                let won = tr!("Jackpot! {amount}", amount = amount.signed());
                heading.append(&label(&won, &["jackpot-badge"]));
                card.add_css_class("jackpot-won");
            }
            Event::Moved { to, .. } => square = &board.squares[to],
            Event::Received { amount, .. } => figure = amount.signed(),
            Event::Paid { amount, .. } => figure = (-amount).signed(),
            Event::Borrowed { amount, .. } => borrowed = Some(amount),
            Event::GotMail { card, .. } => body = Some(mail(&board.mail[usize::from(card)])),
            Event::Covered { card, .. } => {
                let bill = &board.mail[usize::from(card)];
                let paid = tr!("Insurance pays this bill of {amount}", amount = bill.amount);
                body = Some(pictured("umbrella", &bill.text, "", &paid));
            }
            Event::Offered { deal: at, .. } => {
                let what = tr!("A buyer would pay {value}", value = deal(at).value);
                (offered, body) = (Some(at), tag(at, &deal(at).price.to_string(), &what));
            }
            Event::Declined { .. } => {
                body = offered.and_then(|at| tag(at, "", &tr!("Turned down")))
            }
            Event::Bought { deal: at, .. } => {
                let what = tr!("Bought. A buyer will pay {value}", value = deal(at).value);
                body = tag(at, &(-deal(at).price).signed(), &what);
            }
            Event::Sold { deal: at, .. } => body = tag(at, &deal(at).value.signed(), &tr!("Sold")),
            Event::Insured { policy, .. } => {
                let Policy { covers: kind, price } = &board.policies[usize::from(policy)];
                let what = tr!("No more {kind} bills", kind);
                body = Some(pictured("umbrella", &tr!("Insured"), &(-*price).signed(), &what));
            }
            Event::PayDay { statement: paid, .. } => {
                statement = Some(words::statement_lines(&paid).collect())
            }
            Event::Repaid { amount, .. } => {
                statement.get_or_insert_default().push((tr!("Repaid"), -amount))
            }
            Event::Saved { amount, .. } => {
                statement.get_or_insert_default().push((tr!("Saved"), -amount))
            }
            _ => {}
        }
    }
    let body = statement.map(|lines| payday(&lines, scene.cash_at_payday[seat])).or(body);
    let rolls = scene.rolls(seat);
    card.add_css_class(tint(square.kind));
    card.append(&body.unwrap_or_else(|| match rolls.first {
        Some(roll) if *square == board.squares[0] => rolled(roll, rolls.second),
        _ => {
            let detail = match borrowed {
                Some(amount) => tr!("Borrowed {amount} to pay it", amount),
                None => words::square_effect(square, board),
            };
            pictured(&art_name(square.art()), &square.name, &figure, &detail)
        }
    }));
    card
}

fn pictured(picture: &str, title: &str, figure: &str, detail: &str) -> gtk::Box {
    let (body, words) = beside(picture, 64, 2);
    let lines =
        [(title, &["heading"][..]), (figure, &["title-2", "numeric"]), (detail, &["caption"])];
    for (line, classes) in lines.into_iter().filter(|(line, _)| !line.is_empty()) {
        words.append(&paragraph(line, classes));
    }
    body
}

/// A card's body with its picture, and the column beside that for words.
fn beside(picture: &str, size: i32, spacing: i32) -> (gtk::Box, gtk::Box) {
    relm4::view! {
        body = gtk::Box {
            set_spacing: 12,
            set_vexpand: true,
            append: &art::image(picture, size),
            append: words = &column(spacing, &[]) -> gtk::Box { set_hexpand: true, set_valign: gtk::Align::Center },
        }
    }
    (body, words)
}

fn rolled(roll: Die, other: Option<Die>) -> gtk::Box {
    let Some(other) = other else {
        return pictured(&format!("die-{roll}"), &tr!("Rolled {roll}", roll), "", "");
    };
    let title = tr!("Rolled {roll} and {other}", roll, other);
    let body = pictured(&format!("die-{other}"), &title, "", "");
    body.prepend(&art::image(&format!("die-{roll}"), 64));
    body
}

fn mail(Card { kind, text, amount, .. }: &Card) -> gtk::Box {
    let body = match kind {
        CardKind::Bill => {
            let title = tr!("Bill: {text}", text);
            pictured("bill", &title, &amount.to_string(), &tr!("Held until PayDay"))
        }
        CardKind::Advertisement => {
            pictured("advertisement", text, "", &tr!("An advertisement. Nothing to pay."))
        }
        CardKind::Windfall => pictured("coin", text, &amount.signed(), &tr!("A windfall")),
        CardKind::Postcard => pictured("postcard", text, "", &tr!("A postcard. Nothing to pay.")),
    };
    body.add_css_class("letter");
    body
}

/// Each of the `lines` says what it did to the `cash` that the player arrived with.
fn payday(lines: &[(String, Money)], cash: Money) -> gtk::Box {
    let (body, sum) = beside("wages", 44, 0);
    let add = |what: &str, amount: String, classes: &[&str]| {
        let (line, what) =
            (gtk::Box::builder().spacing(8).css_classes(classes).build(), label(what, &[]));
        what.set_hexpand(true);
        line.append(&what);
        line.append(&label(&amount, &["numeric"]));
        sum.append(&line);
    };
    add(&tr!("Cash on arrival"), cash.to_string(), &["caption"]);
    for (what, amount) in lines.iter().filter(|(_, amount)| *amount != Money::ZERO) {
        add(what, amount.signed(), &["caption"]);
    }
    let left = cash + lines.iter().map(|(_, amount)| *amount).sum();
    add(&tr!("Left"), left.to_string(), &["heading", "total"]);
    body
}

//! A card for each side's latest turn, or at a busy table for the last: its mail, statement or jackpot.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, gtk};

use super::square::{art_name, tint};
use crate::games::payday::{Card, CardKind, Event, Money, Seat, Square, Statement, words};
use crate::ui::games::payday::frame::Frame;
use crate::ui::games::payday::scene::Scene;
use crate::ui::widgets::{art, label, paragraph};

pub struct TurnCards;

impl Component for TurnCards {
    type Init = ();
    type Input = Rc<Frame>;
    type Output = ();
    type CommandOutput = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::builder().spacing(10).homogeneous(true).vexpand(false).build()
    }

    fn init((): (), _: gtk::Box, _: ComponentSender<Self>) -> ComponentParts<Self> {
        ComponentParts { model: Self, widgets: () }
    }

    fn update(&mut self, frame: Rc<Frame>, _: ComponentSender<Self>, cards: &gtk::Box) {
        cards.remove_all();
        for seat in if frame.scene.is_busy() { &frame.scene.latest[1..] } else { &[0, 1] } {
            cards.append(&card(&frame.scene, *seat));
        }
    }
}

fn card(scene: &Scene, seat: Seat) -> gtk::Box {
    let (board, turn) = (scene.board(), &scene.turns[seat]);
    let card = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(4)
        .css_classes(["card", "turn-card"])
        .build();
    let heading = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    let name = label(&scene.names[seat], &["caption-heading"]);
    name.set_ellipsize(gtk::pango::EllipsizeMode::End);
    name.set_hexpand(true);
    heading.append(&name);
    card.append(&heading);

    let (mut square, mut body, mut money) = (&board.squares[0], None, Vec::new());
    let deal = |deal: u8, figure: String, what: &str| {
        Some(pictured("tag", &board.deals[usize::from(deal)].text, &figure, what))
    };
    let worth = |deal: u8| &board.deals[usize::from(deal)];
    let (mut offered, mut reached, mut after) = (None, None, Vec::new());
    for event in turn {
        match *event {
            Event::WonJackpot { amount, .. } if amount > Money::ZERO => {
                heading
                    .append(&label(&format!("Jackpot! {}", amount.signed()), &["jackpot-badge"]));
                card.add_css_class("jackpot-won");
            }
            Event::Moved { to, .. } => square = &board.squares[to],
            Event::Received { amount, .. } => money.insert(0, amount.signed()),
            Event::Paid { amount, .. } => money.insert(0, (Money::ZERO - amount).signed()),
            Event::Borrowed { amount, .. } => money.push(format!("Borrowed {amount} to pay it")),
            Event::GotMail { card, .. } => body = Some(mail(&board.mail[usize::from(card)])),
            Event::Covered { card, .. } => {
                let bill = &board.mail[usize::from(card)];
                let paid = format!("Insurance pays this bill of {}", bill.amount);
                body = Some(pictured("umbrella", &bill.text, "", &paid));
            }
            Event::Offered { deal: at, .. } => {
                offered = Some(at);
                body = deal(
                    at,
                    worth(at).price.to_string(),
                    &format!("A buyer would pay {}", worth(at).value),
                );
            }
            Event::Declined { .. } => {
                body = offered.and_then(|at| deal(at, String::new(), "Turned down"))
            }
            Event::Bought { deal: at, .. } => {
                let price = (Money::ZERO - worth(at).price).signed();
                body = deal(at, price, &format!("Bought. A buyer will pay {}", worth(at).value));
            }
            Event::Sold { deal: at, .. } => body = deal(at, worth(at).value.signed(), "Sold"),
            Event::Insured { policy, .. } => {
                let policy = &board.policies[usize::from(policy)];
                let (price, what) =
                    (Money::ZERO - policy.price, format!("No more {} bills", policy.covers));
                body = Some(pictured("umbrella", "Insured", &price.signed(), &what));
            }
            Event::PayDay { statement, .. } => reached = Some(statement),
            Event::Repaid { amount, .. } => after.push(("Repaid", Money::ZERO - amount)),
            Event::Saved { amount, .. } => after.push(("Saved", Money::ZERO - amount)),
            _ => {}
        }
    }
    if let Some(statement) = reached {
        body = Some(payday(&statement, &after, scene.cash_at_payday[seat]));
    }
    card.add_css_class(tint(square.kind));
    card.append(&body.unwrap_or_else(|| match scene.rolls(seat).first {
        Some(roll) if *square == board.squares[0] => {
            let other = scene.rolls(seat).second;
            let and = other.map(|other| format!(" and {other}")).unwrap_or_default();
            let body = pictured(&format!("die-{roll}"), &format!("Rolled {roll}{and}"), "", "");
            if let Some(other) = other {
                let die = art::image(&format!("die-{other}"), 64);
                body.insert_child_after(&die, body.first_child().as_ref());
            }
            body
        }
        _ => landing(square, &money, scene),
    }));
    card
}

fn pictured(picture: &str, title: &str, figure: &str, detail: &str) -> gtk::Box {
    let words = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(2)
        .hexpand(true)
        .valign(gtk::Align::Center)
        .build();
    for (line, classes) in
        [(title, &["heading"][..]), (figure, &["title-2", "numeric"]), (detail, &["caption"])]
    {
        if !line.is_empty() {
            words.append(&paragraph(line, classes));
        }
    }
    let body = gtk::Box::builder().spacing(12).vexpand(true).build();
    body.append(&art::image(picture, 64));
    body.append(&words);
    body
}

fn landing(square: &Square, money: &[String], scene: &Scene) -> gtk::Box {
    let detail = money.get(1).cloned().unwrap_or_else(|| words::effect(square, scene.board()));
    pictured(
        &art_name(square.art()),
        &square.name,
        money.first().map_or("", String::as_str),
        &detail,
    )
}

fn mail(card: &Card) -> gtk::Box {
    let body = match card.kind {
        CardKind::Bill => pictured(
            "bill",
            &format!("Bill: {}", card.text),
            &card.amount.to_string(),
            "Held until PayDay",
        ),
        CardKind::Advertisement => {
            pictured("advertisement", &card.text, "", "An advertisement. Nothing to pay.")
        }
        CardKind::Windfall => pictured("coin", &card.text, &card.amount.signed(), "A windfall"),
        CardKind::Postcard => pictured("postcard", &card.text, "", "A postcard. Nothing to pay."),
    };
    body.add_css_class("letter");
    body
}

/// `after` is what the player then chose to do with their cash.
fn payday(statement: &Statement, after: &[(&'static str, Money)], cash: Money) -> gtk::Box {
    let lines = statement
        .lines()
        .into_iter()
        .chain(after.iter().copied())
        .filter(|(_, amount)| *amount != Money::ZERO);
    let lines = [("Cash on arrival", cash.to_string())]
        .into_iter()
        .chain(lines.map(|(what, amount)| (what, amount.signed())));
    let sum = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .hexpand(true)
        .valign(gtk::Align::Center)
        .build();
    let add = |what: &str, amount: &str, classes: &[&str]| {
        let (line, what) =
            (gtk::Box::builder().spacing(8).css_classes(classes).build(), label(what, &[]));
        what.set_hexpand(true);
        line.append(&what);
        line.append(&label(amount, &["numeric"]));
        sum.append(&line);
    };
    lines.for_each(|(what, amount)| add(what, &amount, &["caption"]));
    add(
        "Left",
        &(cash + statement.net() + after.iter().map(|(_, amount)| *amount).sum()).to_string(),
        &["heading", "total"],
    );
    let body = gtk::Box::builder().spacing(12).vexpand(true).build();
    body.append(&art::image("wages", 44));
    body.append(&sum);
    body
}

//! A card for each side's latest turn, or at a crowded table for the last turn only.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, Sender, gtk};
use tr::tr;

use crate::dice::Die;
use crate::games::payday::{Card, CardKind, Event, Money, Policy, Seat};
use crate::text;
use crate::ui::games::page::{on_click, set_clickable};
use crate::ui::games::payday::messages::{Frame, Request};
use crate::ui::games::payday::pictures::{self, art_name, tint};
use crate::ui::send;
use crate::ui::widgets::{art, children, clipped, column, label, paragraph};
use crate::wording::games::payday as words;

pub struct TurnCards;

#[relm4::component(pub)]
impl Component for TurnCards {
    type Init = ();
    type Input = Rc<Frame>;
    type Output = Request;
    type CommandOutput = ();

    view! {
        gtk::Box { set_orientation: gtk::Orientation::Vertical, set_spacing: 6, set_vexpand: false }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, frame: Rc<Frame>, sender: ComponentSender<Self>, cards: &gtk::Box) {
        cards.remove_all();
        for seat in if frame.scene.is_crowded() { &frame.scene.latest[1..] } else { &[0, 1] } {
            let card = card(&frame, *seat, sender.output_sender());
            let is_drawn = |event: Event| {
                matches!(
                    event,
                    Event::GotMail { .. } | Event::Covered { .. } | Event::Offered { .. }
                ) && event.seat() == Some(*seat)
            };
            if frame.motion.is_some_and(|(event, _)| is_drawn(event)) {
                card.add_css_class("turning");
            }
            cards.append(&card);
        }
    }
}

fn card(frame: &Frame, seat: Seat, output: &Sender<Request>) -> gtk::Box {
    let scene = &frame.scene;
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
    let tag = |at: u8, figure: &str, what: &str| {
        Some(pictured(pictures::deal(board, at), &deal(at).text, figure, what))
    };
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
            Event::Borrowed { seat: who, amount } if who == seat => borrowed = Some(amount),
            Event::GotMail { card, .. } => body = Some(mail(&board.mail[usize::from(card)])),
            Event::Covered { card, .. } => {
                let bill = &board.mail[usize::from(card)];
                let paid = tr!("Insurance pays this bill of {amount}", amount = bill.amount);
                body = Some(pictured("umbrella", &bill.text, "", &paid));
            }
            Event::Offered { deal: at, .. } => {
                let what =
                    tr!("A buyer would pay {value}", value = scene.state.value_of(at, board));
                (offered, body) = (Some(at), tag(at, &deal(at).price.to_string(), &what));
            }
            Event::Declined { .. } if board.bid_step.is_none() => {
                body = offered.and_then(|at| tag(at, "", &tr!("Turned down"))).or(body)
            }
            Event::Bid { seat: bidder, amount } => {
                let leads = tr!("Highest bid: {name}", name = scene.names[bidder]);
                body = offered.and_then(|at| tag(at, &amount.to_string(), &leads));
            }
            Event::WonAuction { seat: winner, deal: at, amount } => {
                (offered, body) = (
                    None,
                    tag(
                        at,
                        &amount.to_string(),
                        &tr!("Sold to {name}", name = scene.names[winner]),
                    ),
                );
            }
            Event::Closed { .. } => {
                body = offered.and_then(|at| tag(at, "", &tr!("Nobody bid"))).or(body)
            }
            Event::Bought { deal: at, .. } => {
                let what = tr!("Bought. A buyer will pay {value}", value = deal(at).value);
                body = tag(at, &(-deal(at).price).signed(), &what);
            }
            Event::Sold { seat: seller, deal: at, amount } => {
                body = tag(
                    at,
                    &amount.unwrap_or(deal(at).value).signed(),
                    &tr!("Sold by {name}", name = scene.names[seller]),
                )
            }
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
        Some(roll) if *square == board.squares[0] => rolled(roll, rolls.second, frame, output),
        _ => {
            let detail = match borrowed {
                Some(amount) => tr!("Borrowed {amount} to pay it", amount),
                None => words::square_effect(square, board),
            };
            pictured(art_name(square.art()), &square.name, &figure, &detail)
        }
    }));
    card
}

fn pictured(picture: &str, title: &str, figure: &str, detail: &str) -> gtk::Box {
    let (body, words) = beside(picture, 48, 0);
    let lines =
        [(title, &["heading"][..]), (figure, &["title-4", "numeric"]), (detail, &["caption"])];
    for (line, classes) in lines.into_iter().filter(|(line, _)| !line.is_empty()) {
        let line = paragraph(line, classes);
        line.set_max_width_chars(1);
        words.append(&line);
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

fn rolled(roll: Die, other: Option<Die>, frame: &Frame, output: &Sender<Request>) -> gtk::Box {
    let Some(other) = other else {
        return pictured(&format!("die-{roll}"), &tr!("Rolled {roll}", roll), "", "");
    };
    let title = tr!("Rolled {roll} and {other}", roll, other);
    let body = pictured(&format!("die-{other}"), &title, "", "");
    body.prepend(&art::image(&format!("die-{roll}"), 48));
    for (die, roll) in children(&body).zip([roll, other]) {
        if let Some(choice) = frame.move_for_die(Some(roll)) {
            set_clickable(&die, true);
            on_click(&die, send(output, Request::Click(choice)));
        }
    }
    body
}

fn mail(Card { kind, text, amount, about, points }: &Card) -> gtk::Box {
    let body = match kind {
        CardKind::Bill => {
            let title = tr!("Bill: {text}", text);
            pictured("bill", &title, &amount.to_string(), &tr!("Held until PayDay"))
        }
        CardKind::Advertisement => {
            pictured("advertisement", text, "", &tr!("An advertisement. Nothing to pay."))
        }
        CardKind::Windfall => pictured("coin", text, &amount.signed(), &tr!("A windfall")),
        CardKind::Gift => pictured("gift", text, "", &tr!("Everybody else pays {amount}", amount)),
        CardKind::Treat => pictured("gift", text, "", &tr!("Pay everybody else {amount}", amount)),
        CardKind::News => {
            let (goods, points) = (text::line(about), text::integer((*points).into(), true));
            pictured("newspaper", text, "", &tr!("Price of {goods}: {points}%", goods, points))
        }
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

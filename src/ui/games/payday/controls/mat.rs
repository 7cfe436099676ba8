//! One player's place at the table: their money, their cards, and what a rival has to say.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::games::payday::{Money, Move, Phase, Seat};
use crate::ui::games::page::{on_click, set_clickable};
use crate::ui::games::payday::messages::{Frame, Request};
use crate::ui::games::payday::pictures;
use crate::ui::send;
use crate::ui::widgets::{
    Avatar, AvatarSize, Named, Portraits, art, clipped, column, label, row, wrapping_box,
};
use crate::wording::games::payday::{self as words, players};

/// `chance` is their chance of winning, if it has been worked out.
pub fn mat(
    frame: &Frame,
    seat: Seat,
    chance: Option<f64>,
    portraits: &Portraits,
    output: &Sender<Request>,
) -> gtk::Box {
    let (scene, name) = (&frame.scene, &frame.scene.names[seat]);
    let player = &scene.state.players[seat];
    let figure = |shown: &str, spoken: &str, classes: &[&str]| {
        let figure = label(shown, classes);
        figure.add_css_class("numeric");
        figure.set_spoken(spoken);
        figure
    };
    let owing = if player.loan > Money::ZERO { "error" } else { "dim-label" };
    let chance = chance.map_or("…".into(), |one| percent(one, scene.state.phase));
    let to_win = figure(
        &tr!("{chance} to win", chance),
        &players::chance_of_winning(name, &chance),
        &["caption-heading", "accent"],
    );
    relm4::view! {
        mat = column(3, &[]) -> gtk::Box {
            append = &row(8, &[]) -> gtk::Box {
                append: avatar = &Avatar::new(AvatarSize::Small) -> Avatar {},
                append = &column(0, &[]) -> gtk::Box {
                    set_hexpand: true,
                    append = &clipped(name, &["caption-heading"]) -> gtk::Label { set_max_width_chars: 1 },
                    append: &figure(&player.cash.to_string(), &players::balance(name, player.cash), &["title-4"]),
                },
            },
            append = &wrapping_box() -> gtk::Box {
                append: &label(&format!("{} ·", words::round(player, scene.board())), &["caption", "dim-label"]),
                append: &figure(&tr!("Loan {amount}", amount = player.loan), &players::loan(name, player.loan), &["caption", owing]),
                append?: frame.settings.show_chances.then_some(&to_win),
            },
            append: &cards(frame, seat, output),
        }
    }
    avatar.show_face(scene.faces[seat].clone(), portraits);
    let remark = match (&scene.said[seat], scene.table.seats[seat].rival) {
        (Some((words, _)), _) => Some(clipped(words, &["caption-heading", "speech"])),
        (None, Some(rival)) => {
            Some(clipped(&words::manner(rival).1, &["caption", "dim-label", "manner"]))
        }
        (None, None) => None,
    };
    if let Some(remark) = remark {
        remark.set_max_width_chars(1);
        remark.set_vexpand(true);
        remark.set_valign(gtk::Align::End);
        mat.append(&remark);
    }
    mat
}

/// Their bills, deals, policies and savings. A deal that they may sell is sold by a click.
fn cards(frame: &Frame, seat: Seat, output: &Sender<Request>) -> gtk::Box {
    let (state, board, name) = (&frame.scene.state, frame.scene.board(), &frame.scene.names[seat]);
    let (player, cards) = (&state.players[seat], wrapping_box());
    cards.add_css_class("hand");
    let add = |picture: &str, tint: &str, face: &str, about: String| {
        let card = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .accessible_role(gtk::AccessibleRole::Img)
            .css_classes(["card", "held", tint])
            .build();
        card.append(&art::image(picture, 24));
        card.append(
            &gtk::Label::builder()
                .label(crate::text::clip(face, 10))
                .css_classes(["caption", "numeric"])
                .build(),
        );
        card.set_tooltip_text(Some(&about));
        card.set_spoken(&format!("{name}. {about}"));
        cards.append(&card);
        card
    };
    for &deal in &player.deals {
        let (text, value) = (&board.deals[usize::from(deal)].text, state.value_of(deal, board));
        let card = add(
            pictures::deal(board, deal),
            "tint-trade",
            &value.to_string(),
            tr!("Deal: {text}, which sells for {value}", text, value),
        );
        if seat == state.turn && frame.options().contains(&Move::Sell(deal)) {
            set_clickable(&card, true);
            on_click(&card, send(output, Request::Click(Move::Sell(deal))));
        }
    }
    for bill in player.bills(board) {
        let (text, amount) = (&bill.text, bill.amount);
        add(
            "bill",
            "tint-expense",
            &(-amount).to_string(),
            tr!("Bill: {text}, {amount} on PayDay", text, amount),
        );
    }
    for policy in &player.policies {
        let kind = &board.policies[usize::from(*policy)].covers;
        add("umbrella", "tint-calm", kind, tr!("Insured against {kind} bills", kind));
    }
    if player.savings > Money::ZERO {
        add(
            "piggy-bank",
            "tint-income",
            &player.savings.to_string(),
            tr!("Savings: {amount}", amount = player.savings),
        );
    }
    cards
}

/// A simulation cannot show that something is certain, so only the end of the game says so.
fn percent(chance: f64, phase: Phase) -> String {
    match (chance * 100.0).round() {
        0.0 if phase != Phase::Over => "<1%".into(),
        100.0 if phase != Phase::Over => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

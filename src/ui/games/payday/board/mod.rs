//! The board, with the tokens walking on it.

mod layout;
mod square;
mod turn_cards;

use std::rc::Rc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmWidgetExt, adw};
use tr::tr;

use self::layout::{BoardLayout, Hop};
use self::square::SquareWidget;
pub use self::turn_cards::TurnCards;
use crate::games::payday::{Board, Event, Money, Player};
use crate::ui::games::page::{on_click, set_clickable};
use crate::ui::games::payday::messages::{Frame, Request};
use crate::ui::games::payday::money_effects::Place;
use crate::ui::send;
use crate::ui::widgets::{Avatar, AvatarSize, Named, Portraits};
use crate::wording::games::payday::{self as words, players};

pub struct BoardPanel {
    portraits: Portraits,
    board: Option<Board>,
    squares: Vec<SquareWidget>,
    tokens: Vec<Avatar>,
    /// The animation under way, and how many events had been shown when it began.
    motion: Option<(adw::TimedAnimation, usize)>,
}

#[relm4::component(pub)]
impl Component for BoardPanel {
    type Init = Portraits;
    type Input = Rc<Frame>;
    type Output = Request;
    type CommandOutput = ();

    view! {
        BoardLayout::new() {
            set_spoken: &tr!("Board"),
            set_widget_name: &Place::Board.name(),
            set_vexpand: true,
        }
    }

    fn init(
        portraits: Portraits,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model =
            Self { portraits, board: None, squares: Vec::new(), tokens: Vec::new(), motion: None };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, frame: Rc<Frame>, sender: ComponentSender<Self>, layout: &BoardLayout) {
        let (scene, board) = (&frame.scene, frame.scene.board());
        if self.board.as_ref() != Some(board) || self.tokens.len() != scene.faces.len() {
            let squares = board.squares.iter().enumerate();
            self.squares = squares.map(|(at, one)| SquareWidget::new(at, one, board)).collect();
            for (number, square) in self.squares.iter().enumerate() {
                on_click(square, send(sender.output_sender(), Request::Square(number)));
            }
            self.tokens = scene.faces.iter().map(|_| Avatar::new(AvatarSize::Small)).collect();
            for token in &self.tokens {
                token.add_css_class("token");
                token.set_can_target(false);
            }
            layout.fill(board.columns.into(), &self.squares, &self.tokens);
            self.board = Some(board.clone());
        }
        for (token, face) in self.tokens.iter().zip(&scene.faces) {
            token.show_face(face.clone(), &self.portraits);
        }
        let rules = scene.table.record.rules();
        let options = frame.options().into_iter();
        let offered: Vec<_> =
            options.filter_map(|choice| rules.destination(&scene.state, choice)).collect();
        for (number, (widget, square)) in self.squares.iter().zip(&board.squares).enumerate() {
            let everybody = scene.names.iter().zip(&scene.state.players);
            let here = everybody.filter(|(_, player)| square_of(player, board) == number);
            let here: String =
                here.map(|(name, _)| format!(" {}", players::is_here(name))).collect();
            let effect = words::square_effect(square, board);
            widget.set_spoken(&format!("{number}, {}. {effect}.{here}", square.name));
            widget.set_class_active("offered", offered.contains(&number));
            set_clickable(widget, offered.contains(&number));
            widget.set_class_active("occupied", !here.is_empty() && number > 0);
        }
        if self.motion.as_ref().is_none_or(|(_, shown)| *shown != scene.shown) {
            self.move_tokens(&frame, layout);
        }
    }
}

impl BoardPanel {
    fn move_tokens(&mut self, frame: &Frame, layout: &BoardLayout) {
        if let Some((animation, _)) = self.motion.take() {
            animation.skip();
        }
        let (board, last) = (frame.scene.board(), self.squares.len() - 1);
        for (seat, player) in frame.scene.state.players.iter().enumerate() {
            let at = square_of(player, board);
            layout.place(seat, Hop { from: at, to: at, progress: 0.0 });
        }
        let Some((event, duration)) = frame.motion else {
            return;
        };
        let moving = layout.clone();
        let draw: Box<dyn Fn(f32)> = match event {
            Event::Moved { seat, from, to } => Box::new(move |done| {
                let walked = done * (to - from) as f32;
                let step = (from + walked as usize).min(to);
                moving.place(
                    seat,
                    Hop { from: step, to: (step + 1).min(to), progress: walked.fract() },
                );
            }),
            Event::PayDay { seat, .. } if !frame.scene.state.players[seat].has_finished(board) => {
                Box::new(move |done| {
                    moving.place(
                        seat,
                        Hop { from: last, to: 0, progress: (done * 4.0 - 3.0).max(0.0) },
                    );
                })
            }
            Event::WonJackpot { amount, .. } if amount > Money::ZERO => {
                Box::new(move |done| moving.set_shower(done))
            }
            _ => return,
        };
        draw(0.0);
        let target = adw::CallbackAnimationTarget::new(move |done| draw(done as f32));
        let animation =
            adw::TimedAnimation::new(layout, 0.0, 1.0, duration.as_millis() as u32, target);
        animation.set_easing(adw::Easing::Linear);
        animation.play();
        self.motion = Some((animation, frame.scene.shown));
    }
}

/// The rules put a player who has finished back on Start, but their token stays on PayDay.
fn square_of(player: &Player, board: &Board) -> usize {
    if player.has_finished(board) { board.squares.len() - 1 } else { player.square }
}

//! The page's panels, and where they go at each width.

use std::rc::Rc;

use relm4::gtk::{gdk, glib, prelude::*};
use relm4::{ComponentController, Controller, Sender, gtk};
use tr::tr;

use super::board::{BoardPanel, TurnCards};
use super::controls::{ControlPanel, display_panel, roll_panel};
use super::dialogs::bills;
use super::messages::{Frame, Input, Request, Stage};
use crate::ui::games::coach::{self, Coach};
use crate::ui::games::columns::Columns;
use crate::ui::games::page::GameInput;
use crate::ui::widgets::{Log, LogLine, Portraits, on_digits, put_in};
use crate::ui::{dialogs, launch, launch_mute};
use crate::wording::games::payday as words;

pub struct Panels {
    pub columns: Columns,
    board: Controller<BoardPanel>,
    cards: Controller<TurnCards>,
    coach: Controller<Coach>,
    control: Controller<ControlPanel>,
    log: Controller<Log>,
    bills: Option<Sender<bills::Input>>,
}

impl Panels {
    pub fn new(portraits: &Portraits, input: &Sender<Input>) -> Self {
        let board = launch::<BoardPanel, _>(portraits.clone(), input, Input::Request);
        let (cards, log) =
            (launch::<TurnCards, _>((), input, Input::Request), launch_mute::<Log>(()));
        let coach = launch::<Coach, _>((), input, Input::TipSeen);
        let control = launch::<ControlPanel, _>(portraits.clone(), input, Input::Request);
        let (gap, (display, _)) = (control.model().gap.clone(), control.model().display());
        gap.append(cards.widget());
        gap.append(log.widget());
        let resized = input.clone();
        let columns = Columns::new(
            &[coach.widget().as_ref(), board.widget().as_ref(), display.as_ref()],
            &[control.widget().as_ref()],
            move || resized.emit(Input::Resized),
        );
        columns.widget.add_controller(arrows(input));
        let typed = input.clone();
        on_digits(&columns.widget, move |digit| typed.emit(Input::Request(Request::Digit(digit))));
        Self { columns, board, cards, coach, control, log, bills: None }
    }

    pub fn show(&self, frame: &Rc<Frame>) {
        let scene = &frame.scene;
        self.board.emit(frame.clone());
        self.cards.emit(frame.clone());
        self.control.emit(roll_panel::Input::Show(frame.clone()));
        self.log.emit(match scene.log.is_empty() {
            true => vec![LogLine {
                art: "flag",
                text: tr!("Every roll, card and payment will be written here."),
            }],
            false => scene.log.clone(),
        });
        // A tip stays while moves are shown, so that the board changes its size less often.
        if !matches!(frame.stage, Stage::Animating | Stage::Thinking) {
            let is_asked = matches!(frame.stage, Stage::Ready | Stage::Deciding);
            let tips = if is_asked { words::tips(&scene.state, scene.board()) } else { Vec::new() };
            self.coach.emit(coach::Input::Offer {
                tips,
                moves: scene.shown,
                seen: frame.settings.tips_seen.clone(),
            });
        }
        if let Some(bills) = &self.bills {
            let _ = bills.send(bills::Input::Show(frame.clone()));
        }
    }

    pub fn focus_play(&self) {
        self.control.emit(roll_panel::Input::Focus);
    }

    pub fn focus_choices(&self) {
        self.control.emit(roll_panel::Input::FocusChoices);
    }

    pub fn list_bills(&mut self, frame: Rc<Frame>, input: &Sender<Input>) {
        // A window that has been closed takes no more messages.
        if self.bills.as_ref().is_none_or(|bills| bills.send(bills::Input::Present).is_err()) {
            let (near, act) = (&self.columns.widget, |action| GameInput::Act(action).into());
            self.bills = Some(dialogs::open::<bills::Bills, _>(near, frame, input, act));
        }
    }

    /// When narrow, Play comes straight after the board, and then the turn and the players.
    pub fn relayout(&self) {
        let (changed, wide) = (self.columns.relayout(), self.columns.is_wide());
        // Stacked panels leave the board no spare height to grow into, so it asks for some.
        let (width, height) = (self.columns.widget.width(), self.columns.widget.height());
        let wanted = if wide { -1 } else { (width * 3 / 5).min(height - 130).max(-1) };
        self.board.widget().set_height_request(wanted);
        let (gap, (display, to_display)) =
            (self.control.model().gap.clone(), self.control.model().display());
        to_display.emit(display_panel::Input::Width(if wide { width - 340 } else { width }));
        if changed.is_some() {
            put_in(if wide { &self.columns.main } else { &gap }, &display);
            if !wide {
                gap.reorder_child_after(&display, Some(self.cards.widget()));
            }
            self.control.emit(roll_panel::Input::Narrow(!wide));
        }
    }
}

/// Left and Right step through a finished game, unless they are moving through the log or a menu.
fn arrows(input: &Sender<Input>) -> gtk::EventControllerKey {
    let (keys, input) = (gtk::EventControllerKey::new(), input.clone());
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(move |keys, key, _, _| {
        let focus = keys.widget().and_then(|page| page.root()?.focus());
        let reading = focus.is_some_and(|focus| {
            focus.is::<gtk::TextView>() || focus.ancestor(gtk::Popover::static_type()).is_some()
        });
        let turns = match key {
            gdk::Key::Left if !reading => -1,
            gdk::Key::Right if !reading => 1,
            _ => return glib::Propagation::Proceed,
        };
        input.emit(Input::Request(Request::Step(turns)));
        glib::Propagation::Stop
    });
    keys
}

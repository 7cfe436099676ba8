//! The page's panels, and where they go at each width.

use std::rc::Rc;

use relm4::gtk::{gdk, glib, prelude::*};
use relm4::{ComponentController, Controller, Sender, gtk};
use tr::tr;

use super::board::{BoardPanel, TurnCards};
use super::controls::{ControlPanel, roll_panel};
use super::dialogs::bills;
use super::messages::{Frame, Input, Request};
use crate::ui::games::columns::{Columns, side_by_side_if};
use crate::ui::games::page::GameInput;
use crate::ui::widgets::on_digits;
use crate::ui::widgets::{Log, Portraits, put_in};
use crate::ui::{dialogs, launch, launch_mute};

pub struct Panels {
    pub columns: Columns,
    board: Controller<BoardPanel>,
    cards: Controller<TurnCards>,
    /// The cards, and at a crowded table the log too, for which the side then has no room.
    news: gtk::Box,
    control: Controller<ControlPanel>,
    log: Controller<Log>,
    bills: Option<Sender<bills::Input>>,
}

impl Panels {
    pub fn new(portraits: &Portraits, input: &Sender<Input>) -> Self {
        let board = launch_mute::<BoardPanel>(portraits.clone());
        let cards = launch_mute::<TurnCards>(());
        let control = launch::<ControlPanel, _>(portraits.clone(), input, Input::Request);
        let log = launch_mute::<Log>(());
        let news = gtk::Box::builder().spacing(10).homogeneous(true).vexpand(false).build();
        news.append(cards.widget());
        let resized = input.clone();
        let columns = Columns::new(
            [board.widget().as_ref(), news.as_ref()],
            [control.widget().as_ref(), log.widget().as_ref()],
            move || resized.emit(Input::Resized),
        );
        columns.widget.add_controller(arrows(input));
        let typed = input.clone();
        on_digits(&columns.widget, move |digit| typed.emit(Input::Request(Request::Digit(digit))));
        Self { columns, board, cards, news, control, log, bills: None }
    }

    pub fn show(&self, frame: &Rc<Frame>) {
        let home = if frame.scene.is_crowded() { &self.news } else { &self.columns.side };
        put_in(home, self.log.widget());
        self.board.emit(frame.clone());
        self.cards.emit(frame.clone());
        self.control.emit(roll_panel::Input::Show(frame.clone()));
        self.log.emit(match frame.scene.log.as_str() {
            "" => tr!("Every roll, card and payment will be written here."),
            log => log.to_owned(),
        });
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

    /// When narrow, Play comes straight after the board, and the cards after that.
    pub fn relayout(&self) {
        let (changed, wide) = (self.columns.relayout(), self.columns.is_wide());
        // Stacked panels leave the board no spare height to grow into, so it asks for some.
        let (width, height) = (self.columns.widget.width(), self.columns.widget.height());
        let wanted = if wide { -1 } else { (width * 3 / 5).min(height - 130).max(-1) };
        self.board.widget().set_height_request(wanted);
        if changed.is_none() {
            return;
        }
        let gap = self.control.model().gap.clone();
        put_in(if wide { &self.columns.main } else { &gap }, &self.news);
        gap.set_visible(!wide);
        self.control.emit(roll_panel::Input::Narrow(!wide));
        for strip in [&self.news, self.cards.widget()] {
            strip.set_orientation(side_by_side_if(wide));
            strip.set_homogeneous(wide);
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

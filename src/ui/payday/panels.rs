//! The page's panels, and where they go at each width.

use std::rc::Rc;

use relm4::gtk::{gdk, glib, prelude::*};
use relm4::{ComponentController, Controller, Sender, gtk};

use super::board_panel::BoardPanel;
use super::control_panel::ControlPanel;
use super::turn_cards::TurnCards;
use super::{Frame, Input, Request, bills, roll_panel};
use crate::ui::game_page::adaptive;
use crate::ui::widgets::{Log, Portraits};
use crate::ui::{dialogs, launch, launch_mute};

/// The width from which the controls stand beside the board.
const WIDE: i32 = 860;

pub struct Panels {
    pub widget: gtk::ScrolledWindow,
    columns: gtk::Box,
    main: gtk::Box,
    side: gtk::Box,
    board: Controller<BoardPanel>,
    cards: Controller<TurnCards>,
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
        relm4::view! {
            columns = gtk::Box {
                set_spacing: 10,
                add_css_class: "game",

                append: main = &gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 8,
                    set_hexpand: true,
                    append: board.widget(),
                    append: cards.widget(),
                },
                append: side = &gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 10,
                    set_width_request: 310,
                    set_hexpand: false,
                    append: control.widget(),
                    append: log.widget(),
                },
            }
        }
        let resized = input.clone();
        let widget = adaptive(&columns, move |_| resized.emit(Input::Resized));
        widget.add_controller(keys(input));
        Self { widget, columns, main, side, board, cards, control, log, bills: None }
    }

    pub fn show(&self, frame: &Rc<Frame>) {
        self.board.emit(frame.clone());
        self.cards.emit(frame.clone());
        self.control.emit(roll_panel::Input::Show(frame.clone()));
        self.log.emit(match frame.scene.log.as_str() {
            "" => "Every roll, card and payment will be written here.".into(),
            log => log.to_owned(),
        });
        if let Some(bills) = &self.bills {
            let _ = bills.send(bills::Input::Show(frame.clone()));
        }
    }

    pub fn focus_play(&self) {
        self.control.emit(roll_panel::Input::Focus);
    }

    pub fn list_bills(&mut self, frame: Rc<Frame>) {
        // A window that has been closed takes no more messages.
        if self.bills.as_ref().is_none_or(|bills| bills.send(bills::Input::Present).is_err()) {
            self.bills = Some(dialogs::show::<bills::Bills>(&self.widget, frame));
        }
    }

    /// When narrow, Play comes straight after the board, and the cards after that.
    pub fn relayout(&self) {
        let wide = self.widget.width() >= WIDE;
        if wide == (self.columns.orientation() == gtk::Orientation::Horizontal) {
            return;
        }
        let direction =
            if wide { gtk::Orientation::Horizontal } else { gtk::Orientation::Vertical };
        let (cards, gap) = (self.cards.widget(), self.control.model().gap.clone());
        let (from, to) = if wide { (&gap, &self.main) } else { (&self.main, &gap) };
        from.remove(cards);
        to.append(cards);
        gap.set_visible(!wide);
        self.control.emit(roll_panel::Input::Compact(!wide));
        cards.set_orientation(direction);
        cards.set_homogeneous(wide);
        self.columns.set_orientation(direction);
        self.side.set_vexpand(wide);
        relm4::RelmWidgetExt::set_class_active(&self.columns, "narrow", !wide);
    }
}

/// Digits enter a real die, and arrows step through a finished game.
fn keys(input: &Sender<Input>) -> gtk::EventControllerKey {
    let (keys, input) = (gtk::EventControllerKey::new(), input.clone());
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(move |keys, key, _, held| {
        let focus = keys.widget().and_then(|page| page.root()?.focus());
        let reading = focus.is_some_and(|focus| {
            focus.is::<gtk::TextView>() || focus.ancestor(gtk::Popover::static_type()).is_some()
        });
        let request = match (key, key.to_unicode().and_then(|letter| letter.to_digit(10))) {
            _ if held.intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK) => {
                None
            }
            (_, Some(digit)) => Some(Request::Digit(digit as u8)),
            _ if reading => None,
            (gdk::Key::Left, _) => Some(Request::Step(-1)),
            (gdk::Key::Right, _) => Some(Request::Step(1)),
            _ => None,
        };
        request.map_or(glib::Propagation::Proceed, |request| {
            input.emit(Input::Request(request));
            glib::Propagation::Stop
        })
    });
    keys
}

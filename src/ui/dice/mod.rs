//! The dice tray: a window for rolling and for odds, and the history of rolls made anywhere.

mod chart;
mod history;
mod odds_card;
mod quick_dice;
mod window;

use std::collections::VecDeque;

use relm4::adw::prelude::*;
use relm4::{ComponentController, Controller, Sender, adw};

use self::history::{MOST_ROLLS, Rolled};
pub use self::window::Output;
use self::window::{Input, TrayWindow};
use crate::dice::Roll;
use crate::ui::dialogs::fit_width;

#[derive(Default)]
pub struct DiceTray {
    /// Built when first opened, and then only hidden.
    window: Option<Controller<TrayWindow>>,
    /// The rolls made before that, oldest first.
    waiting: VecDeque<Rolled>,
}

impl DiceTray {
    pub fn open<M: 'static>(
        &mut self,
        parent: &adw::ApplicationWindow,
        owner: &Sender<M>,
        wrap: fn(Output) -> M,
    ) {
        let window = self.window.get_or_insert_with(|| {
            let window =
                super::launch::<TrayWindow, M>(self.waiting.drain(..).collect(), owner, wrap);
            window.widget().set_transient_for(Some(parent));
            window
        });
        if !window.widget().is_visible() {
            fit_width(window.widget(), parent.upcast_ref());
        }
        window.widget().present();
        window.emit(Input::Focus);
    }

    /// Adds a roll to the history, whether or not the tray is open. The label may be empty.
    pub fn record(&mut self, label: String, roll: Roll) {
        let rolled = Rolled { label, roll };
        match &self.window {
            Some(window) => window.emit(Input::Record(rolled)),
            None => {
                self.waiting.push_back(rolled);
                self.waiting.drain(..self.waiting.len().saturating_sub(MOST_ROLLS));
            }
        }
    }
}

//! The window that lists each player's bills, and stays current during play.

use std::rc::Rc;

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, adw, gtk};

use crate::games::payday::{Money, words};
use crate::ui::actions::GameAction;
use crate::ui::games::payday::frame::Frame;
use crate::ui::widgets::{Named, label, on_keys, titled_list};
use crate::ui::{dialogs, send};

type Holdings = Vec<(String, Money)>;

pub struct Bills {
    body: gtk::Box,
    /// Each player's name, bills and holdings, as shown.
    shown: Vec<(String, Vec<u8>, Holdings)>,
}

#[derive(Debug)]
pub enum Input {
    Show(Rc<Frame>),
    Present,
}

impl Component for Bills {
    type Init = Rc<Frame>;
    type Input = Input;
    type Output = GameAction;
    type CommandOutput = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(360)
    }

    fn init(
        frame: Rc<Frame>,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let body = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(18)
            .css_classes(["dialog-body"])
            .build();
        window.set_title(Some("Bills"));
        window.set_modal(false);
        let play = send(sender.output_sender(), GameAction::Play);
        on_keys(&window, "space", play).set_propagation_phase(gtk::PropagationPhase::Capture);
        dialogs::fill(&window, &dialogs::closing_header(), &body);
        let mut model = Self { body, shown: Vec::new() };
        model.show(&frame);
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, _: ComponentSender<Self>, window: &adw::Window) {
        match message {
            Input::Show(frame) => self.show(&frame),
            Input::Present => window.present(),
        }
    }
}

impl Bills {
    fn show(&mut self, frame: &Frame) {
        let (scene, board) = (&frame.scene, frame.scene.board());
        let players = || scene.names.iter().zip(&scene.state.players);
        let now: Vec<_> = players()
            .enumerate()
            .map(|(seat, (name, player))| {
                (name.clone(), player.bills.clone(), words::holdings(&scene.state, seat, board))
            })
            .collect();
        if now == self.shown {
            return;
        }
        self.shown = now;
        self.body.remove_all();
        for ((name, player), (.., holdings)) in players().zip(&self.shown) {
            let group = titled_list(name);
            let add = |what: &str, amount: Money, class| {
                let row = adw::ActionRow::builder().title(markup_escape_text(what)).build();
                row.add_suffix(&label(&amount.to_string(), &["numeric", class]));
                row.set_spoken(&format!("{name}: {what}, {amount}"));
                group.add(&row);
            };
            player.bills(board).for_each(|bill| add(&bill.text, bill.amount, "body"));
            add(
                if player.bills.is_empty() { "No bills" } else { "Total due on PayDay" },
                player.owed(board),
                "heading",
            );
            holdings.iter().for_each(|(what, amount)| add(what, *amount, "dim-label"));
            self.body.append(&group);
        }
    }
}

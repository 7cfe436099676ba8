//! The window that lists each player's bills, and stays current during play.

use std::rc::Rc;

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, adw, gtk};
use tr::tr;

use crate::games::payday::Money;
use crate::ui::actions::GameAction;
use crate::ui::games::payday::messages::Frame;
use crate::ui::widgets::{Named, column, label, on_keys, titled_list};
use crate::ui::{dialogs, send};
use crate::wording::games::payday as words;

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

#[relm4::component(pub)]
impl Component for Bills {
    type Init = Rc<Frame>;
    type Input = Input;
    type Output = GameAction;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(360) -> adw::Window {
            set_title: Some(&tr!("Bills")),
            set_modal: false,
        }
    }

    fn init(
        frame: Rc<Frame>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let mut model = Self { body: column(18, &["dialog-body"]), shown: Vec::new() };
        let widgets = view_output!();
        let play = send(sender.output_sender(), GameAction::Play);
        on_keys(&root, "space", play).set_propagation_phase(gtk::PropagationPhase::Capture);
        dialogs::fill(&root, &dialogs::closing_header(), &model.body);
        model.show(&frame);
        ComponentParts { model, widgets }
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
            .map(|(name, player)| {
                (name.clone(), player.bills.clone(), words::holdings(player, &scene.state, board))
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
            let total =
                if player.bills.is_empty() { tr!("No bills") } else { tr!("Total due on PayDay") };
            add(&total, player.owed(board), "heading");
            holdings.iter().for_each(|(what, amount)| add(what, *amount, "dim-label"));
            self.body.append(&group);
        }
    }
}

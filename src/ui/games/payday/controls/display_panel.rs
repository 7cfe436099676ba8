//! The table: the market's prices, and a mat for each player.

use std::rc::Rc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentParts, ComponentSender, RelmRemoveAllExt, RelmWidgetExt, Sender, adw, gtk,
};

use super::mat::mat;
use crate::games::payday::{Event, State, chances};
use crate::text;
use crate::ui::games::payday::messages::{Frame, Request, Stage};
use crate::ui::games::payday::money_effects::Place;
use crate::ui::games::payday::pictures;
use crate::ui::widgets::{Named, Portraits, art, children, clipped, column, label, row};
use crate::wording::games::payday as words;

/// The least width of a mat.
const MAT: i32 = 150;

#[derive(Debug)]
pub enum Input {
    Show(Rc<Frame>),
    Width(i32),
}

pub struct DisplayPanel {
    portraits: Portraits,
    prices: gtk::Box,
    /// Rows of boxes, since a grid of things that wrap makes newer toolkits warn of its height.
    rows: gtk::Box,
    /// They outlast their contents, so that coins have somewhere to fly to.
    mats: Vec<adw::Bin>,
    across: usize,
    width: i32,
    frame: Option<Rc<Frame>>,
    /// The game and the position that were last sent to be simulated.
    asked: Option<(String, State)>,
    is_working: bool,
    chances: Vec<f64>,
}

#[relm4::component(pub)]
impl Component for DisplayPanel {
    type Init = Portraits;
    type Input = Input;
    type Output = Request;
    type CommandOutput = Vec<f64>;

    view! {
        column(6, &[]) -> gtk::Box {
            set_vexpand: false,
            append: &model.prices,
            append: &model.rows,
        }
    }

    fn init(
        portraits: Portraits,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let prices = gtk::Box::builder().spacing(6).halign(gtk::Align::Center).build();
        let (mats, chances) = (Vec::new(), Vec::new());
        let model = Self {
            portraits,
            prices,
            rows: column(8, &[]),
            mats,
            across: 0,
            width: 0,
            frame: None,
            asked: None,
            is_working: false,
            chances,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, _: &gtk::Box) {
        match message {
            Input::Width(width) => {
                if std::mem::replace(&mut self.width, width) / MAT == width / MAT {
                    return;
                }
            }
            Input::Show(frame) => {
                if self
                    .frame
                    .as_ref()
                    .is_some_and(|last| last.scene.table.id != frame.scene.table.id)
                {
                    self.chances.clear();
                }
                self.frame = Some(frame);
            }
        }
        self.simulate(&sender);
        self.lay_mats();
        self.show(sender.output_sender());
    }

    fn update_cmd(&mut self, chances: Vec<f64>, sender: ComponentSender<Self>, _: &gtk::Box) {
        self.is_working = false;
        let game = self.frame.as_ref().map(|frame| &frame.scene.table.id);
        if self.asked.as_ref().map(|(id, _)| id) == game {
            self.chances = chances;
            self.show(sender.output_sender());
        }
        self.simulate(&sender);
    }
}

impl DisplayPanel {
    /// Starts simulating games from the position in view, if chances are shown and no simulation is running.
    fn simulate(&mut self, sender: &ComponentSender<Self>) {
        let Some(frame) =
            self.frame.as_ref().filter(|frame| frame.settings.show_chances && !self.is_working)
        else {
            return;
        };
        let (scene, rules) = (&frame.scene, frame.scene.table.record.rules());
        // Part of the way through a move is no position to play on from.
        let is_start = |next| matches!(next, Event::Rolled { .. } | Event::RolledForChance { .. });
        // A game with choices takes longer to play out than a turn takes to show.
        let is_moving =
            matches!(frame.stage, Stage::Animating | Stage::Thinking) && rules.has_choices();
        let position = (scene.table.id.clone(), scene.state.clone());
        if scene.upcoming().is_none_or(is_start)
            && !is_moving
            && self.asked.as_ref() != Some(&position)
        {
            let (rules, state) = (rules.clone(), position.1.clone());
            (self.asked, self.is_working) = (Some(position), true);
            sender.spawn_oneshot_command(move || chances(&rules, &state));
        }
    }

    /// As many to a row as fit, in rows of about the same length.
    fn lay_mats(&mut self) {
        let count = self.frame.as_ref().map_or(0, |frame| frame.scene.names.len());
        let rows = count.div_ceil((self.width / MAT).max(2) as usize).max(1);
        let across = count.div_ceil(rows);
        if (count, across) == (self.mats.len(), self.across) {
            return;
        }
        for row in children(&self.rows).filter_map(|row| row.downcast::<gtk::Box>().ok()) {
            row.remove_all();
        }
        self.rows.remove_all();
        self.mats.resize_with(count, || adw::Bin::builder().css_classes(["card", "mat"]).build());
        self.across = across;
        for (seat, mat) in self.mats.iter().enumerate() {
            mat.set_widget_name(&Place::Purse(seat).name());
        }
        for mats in self.mats.chunks(across.max(1)) {
            let row = gtk::Box::builder().spacing(8).homogeneous(true).build();
            mats.iter().for_each(|mat| row.append(mat));
            self.rows.append(&row);
        }
    }

    fn show(&self, output: &Sender<Request>) {
        let Some(frame) = &self.frame else { return };
        let (state, board) = (&frame.scene.state, frame.scene.board());
        for (seat, holder) in self.mats.iter().enumerate() {
            holder.set_child(Some(&mat(
                frame,
                seat,
                self.chances.get(seat).copied(),
                &self.portraits,
                output,
            )));
            holder.set_class_active("to-move", seat == state.turn && !frame.scene.table.is_over());
        }
        if children(&self.prices).count() != state.prices.len() {
            self.prices.remove_all();
            for goods in 0..state.prices.len() {
                self.prices.append(&adw::Bin::builder().name(Place::Price(goods).name()).build());
            }
        }
        self.prices.set_visible(!state.prices.is_empty());
        for (goods, (holder, price)) in children(&self.prices).zip(&state.prices).enumerate() {
            let trend = ["cheap", "usual", "dear"][(price.cmp(&100) as i8 + 1) as usize];
            let picture = art::image(pictures::goods(board, Some(goods)), 22);
            let name = clipped(&text::capitalised(&board.goods()[goods].name), &["caption"]);
            name.set_visible(self.width >= 3 * MAT);
            let figure = label(&format!("{price}%"), &["caption-heading", "numeric"]);
            figure.set_spoken_tooltip(&words::prices(state, board)[goods]);
            holder.set_css_classes(&["price", trend]);
            holder.set_property(
                "child",
                row(3, &[picture.upcast_ref(), name.upcast_ref(), figure.upcast_ref()]),
            );
        }
    }
}

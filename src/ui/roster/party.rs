//! Several characters side by side, for the game master.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};

use super::ticks::Ticks;
use crate::roster::{Catalogue, Character, Party};
use crate::rules::Rulesets;
use crate::text;
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, Named, Portraits, clear, clipped, column, label, paragraph, row,
};
use crate::ui::{dialogs, launch};

const MOST: usize = 30;

pub struct Init {
    pub catalogue: Arc<Catalogue>,
    /// Those whom the list shows.
    pub listed: Vec<Arc<Character>>,
    pub rulesets: Rulesets,
    pub portraits: Portraits,
}

pub struct PartyView {
    rulesets: Rulesets,
    portraits: Portraits,
    tables: gtk::Box,
    _ticks: Controller<Ticks>,
}

impl Component for PartyView {
    type Init = Init;
    /// Who is in the party.
    type Input = Vec<Arc<Character>>;
    type Output = ();
    type CommandOutput = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(940)
    }

    fn init(
        init: Init,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let Init { catalogue, listed, rulesets, portraits } = init;
        let ticks =
            launch::<Ticks, _>((catalogue, listed.clone()), sender.input_sender(), |ticked| ticked);
        ticks.widget().set_margin_top(8);
        let who = gtk::Expander::builder()
            .label("_Who Is in the Party")
            .use_underline(true)
            .child(ticks.widget())
            .build();
        who.set_spoken("Who Is in the Party");
        let (body, tables) = (column(14, &["dialog-body"]), column(10, &[]));
        body.append(&who);
        body.append(&tables);
        window.set_title(Some("Party"));
        window.set_resizable(true);
        window.set_default_height(560);
        dialogs::fill(&window, &dialogs::closing_header(), &body);
        who.grab_focus();
        let model = Self { rulesets, portraits, tables, _ticks: ticks };
        model.show(&listed);
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, party: Self::Input, _: ComponentSender<Self>, _: &adw::Window) {
        self.show(&party);
    }
}

impl PartyView {
    fn show(&self, characters: &[Arc<Character>]) {
        clear(&self.tables);
        for party in Party::of(&characters[..characters.len().min(MOST)], &self.rulesets) {
            self.tables.append(&clipped(&party.ruleset.name, &["heading"]));
            let table = gtk::ScrolledWindow::builder()
                .vscrollbar_policy(gtk::PolicyType::Never)
                .css_classes(["card"])
                .child(&self.table(&party))
                .build();
            self.tables.append(&table);
        }
        let note = match characters.len() {
            0 => "Tick some characters to see them side by side.".into(),
            1..=MOST => return,
            all => format!("These are the first {MOST} of {}.", text::grouped(all as u64)),
        };
        self.tables.append(&paragraph(&note, &["dim-label"]));
    }

    fn table(&self, party: &Party) -> gtk::Grid {
        let grid =
            gtk::Grid::builder().column_spacing(12).row_spacing(8).css_classes(["padded"]).build();
        let centre = |cell: gtk::Label, across: i32, down: i32| {
            cell.set_xalign(0.5);
            cell.set_hexpand(true);
            cell.set_justify(gtk::Justification::Center);
            grid.attach(&cell, across, down, 1, 1);
        };
        for (across, (short, name)) in (1..).zip(&party.columns) {
            let heading = label(
                &text::name(short, 30).replacen(' ', "\n", 1),
                &["caption-heading", "dim-label"],
            );
            heading.set_tooltip_text(Some(&text::line(name)));
            centre(heading, across, 0);
        }
        for (down, (character, cells)) in (1..).zip(&party.rows) {
            let (avatar, words) = (Avatar::new(AvatarSize::Small), column(0, &[]));
            avatar.show_face(Face::of(character), &self.portraits);
            words.append(&label(&text::name(&character.name, 24), &["heading"]));
            words.append(&label(&text::name(&character.calling(), 30), &["caption", "dim-label"]));
            let who = gtk::Box::builder()
                .focusable(true)
                .accessible_role(gtk::AccessibleRole::Group)
                .css_classes(["readable"])
                .build();
            who.append(&row(10, &[avatar.upcast_ref(), words.upcast_ref()]));
            let numbers = party
                .columns
                .iter()
                .zip(cells)
                .map(|((_, name), cell)| format!("{name} {}", cell.shown));
            who.set_spoken(&text::line(&text::joined(
                [text::name(&character.name, 60)].into_iter().chain(numbers),
                ", ",
            )));
            grid.attach(&who, 0, down, 1, 1);
            for (across, cell) in (1..).zip(cells) {
                let number = label(&text::line(&cell.shown), &["score"]);
                number.set_tooltip_text(
                    cell.breakdown
                        .as_ref()
                        .map(|why| text::line(&why.to_string()).into_owned())
                        .as_deref(),
                );
                centre(number, across, down);
            }
        }
        grid
    }
}

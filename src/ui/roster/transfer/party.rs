//! Several characters side by side, for the game master.

use std::collections::HashSet;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};
use tr::tr;

use super::checklist::CharacterChecklist;
use crate::roster::{Catalogue, Character, CharacterId, Party};
use crate::rules::Rulesets;
use crate::text;
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, Named, Portraits, button, clear, clipped, column, label, on_keys,
    paragraph, readable, row,
};
use crate::ui::{dialogs, launch, send};

const MOST: usize = 30;
/// The headings come again after so many rows, so that some are always in view.
const UNDER_HEADINGS: usize = 8;

pub struct Init {
    pub catalogue: Arc<Catalogue>,
    pub members: Vec<Arc<Character>>,
    pub rulesets: Rulesets,
    pub portraits: Portraits,
}

pub struct PartyView {
    rulesets: Rulesets,
    portraits: Portraits,
    members: Vec<Arc<Character>>,
    tables: gtk::Box,
    checklist: Controller<CharacterChecklist>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Ticked(Vec<Arc<Character>>),
    Print,
}

#[derive(Debug)]
pub enum Output {
    Ticked(HashSet<CharacterId>),
    Print(Vec<Arc<Character>>),
}

#[relm4::component(pub)]
impl Component for PartyView {
    type Init = Init;
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(940) -> adw::Window {
            set_title: Some(&tr!("Party")),
            set_resizable: true,
            set_default_height: 560,
        },
        header = dialogs::closing_header() -> adw::HeaderBar {
            pack_start = &button(&tr!("_Print…")) -> gtk::Button {
                #[watch]
                set_sensitive: !model.members.is_empty(),
                connect_clicked: send(input, Input::Print),
            },
        },
        body = column(14, &["dialog-body"]) -> gtk::Box {
            #[name = "who"]
            gtk::Expander {
                set_label: Some(&tr!("_Who Is in the Party")),
                set_use_underline: true,
                set_child: Some(model.checklist.widget()),
                set_spoken: &tr!("Who Is in the Party"),
            },
            append: &model.tables,
        }
    }

    fn init(init: Init, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (Init { catalogue, members, rulesets, portraits }, input) =
            (init, sender.input_sender());
        let checklist = launch((catalogue, members.clone()), input, Input::Ticked);
        let model = Self { rulesets, portraits, members, tables: column(10, &[]), checklist };
        let widgets = view_output!();
        model.checklist.widget().set_margin_top(8);
        on_keys(&root, "<Control>p", send(input, Input::Print));
        dialogs::fill(&root, &widgets.header, &widgets.body);
        widgets.who.grab_focus();
        model.show_tables();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        match message {
            Input::Ticked(members) => {
                let ids = members.iter().map(|member| member.id.clone());
                sender.output_sender().emit(Output::Ticked(ids.collect()));
                self.members = members;
                self.show_tables();
            }
            Input::Print if self.members.is_empty() => {}
            Input::Print => {
                sender.output_sender().emit(Output::Print(std::mem::take(&mut self.members)));
                window.close();
            }
        }
    }
}

impl PartyView {
    fn show_tables(&self) {
        clear(&self.tables);
        let count = text::grouped(self.members.len() as u64);
        let note = match self.members.len() {
            0 => Some(tr!("Tick some characters to see them side by side.")),
            1..=MOST => None,
            _ => Some(tr!(
                "These are the first {most} of {count}. Tick fewer to choose who is shown.",
                most = MOST,
                count
            )),
        };
        note.inspect(|note| self.tables.append(&paragraph(note, &["dim-label"])));
        for party in Party::of(&self.members[..self.members.len().min(MOST)], &self.rulesets) {
            self.tables.append(&clipped(&party.ruleset.name, &["heading"]));
            self.tables.append(&sideways(&self.table(&party)));
        }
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
        let head = |down: i32| {
            for (across, (short, name)) in (1..).zip(&party.columns) {
                let heading = label(
                    &text::name(short, 30).replacen(' ', "\n", 1),
                    &["caption-heading", "dim-label"],
                );
                heading.set_tooltip_text(Some(&text::line(name)));
                centre(heading, across, down);
            }
        };
        for (at, (character, cells)) in party.rows.iter().enumerate() {
            let down = (1 + at + at / UNDER_HEADINGS) as i32;
            if at % UNDER_HEADINGS == 0 {
                head(down - 1);
            }
            let (avatar, words) = (Avatar::new(AvatarSize::Small), column(0, &[]));
            avatar.show_face(Face::of(character), &self.portraits);
            words.append(&label(&text::name(&character.name, 24), &["heading"]));
            words.append(&label(&text::name(&character.calling(), 30), &["caption", "dim-label"]));
            let who = readable(0, &[]);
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
                let why = cell.breakdown.as_ref().map(ToString::to_string);
                number.set_tooltip_text(why.as_deref().map(text::line).as_deref());
                centre(number, across, down);
            }
        }
        grid
    }
}

/// A card as tall as its table, which scrolls sideways if the table is too wide.
fn sideways(table: &gtk::Grid) -> gtk::ScrolledWindow {
    let card = gtk::ScrolledWindow::builder()
        .vscrollbar_policy(gtk::PolicyType::Never)
        .overlay_scrolling(false)
        .overflow(gtk::Overflow::Hidden)
        .css_classes(["card"])
        .child(table)
        .build();
    // GTK asks for a bar's height only if the bar is always there. Otherwise it covers the last row.
    let weak = card.downgrade();
    card.hadjustment().connect_changed(move |range| {
        let overflows = range.upper() > range.page_size();
        let policy = if overflows { gtk::PolicyType::Always } else { gtk::PolicyType::Automatic };
        if let Some(card) = weak.upgrade() {
            // The range changes during layout, when no new size may be asked for.
            gtk::glib::idle_add_local_once(move || card.set_hscrollbar_policy(policy));
        }
    });
    card
}

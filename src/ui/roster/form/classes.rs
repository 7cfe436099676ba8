//! The form's list of classes.

use std::sync::Arc;

use relm4::gtk::{self, prelude::*};
use relm4::{
    ComponentController, ComponentParts, ComponentSender, Controller, Sender, SimpleComponent,
};
use tr::tr;

use super::class_row::{self, ClassRow};
use crate::roster::ClassPick;
use crate::rules::Ruleset;
use crate::ui::widgets::{column, plain_button};
use crate::ui::{launch, send};

pub struct ClassList {
    rules: Arc<Ruleset>,
    /// Each with an id that it keeps when others are removed.
    rows: Vec<(usize, Controller<ClassRow>)>,
    next_id: usize,
    rows_box: gtk::Box,
}

#[derive(Clone, Debug)]
pub enum Input {
    Add,
    Row(usize, class_row::Output),
}

#[relm4::component(pub)]
impl SimpleComponent for ClassList {
    type Init = (Arc<Ruleset>, Vec<ClassPick>);
    type Input = Input;
    type Output = Vec<ClassPick>;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 4,

            append: &model.rows_box,
            append: add = &plain_button(&tr!("Add a {class}", class = class_row::class_choice(&model.rules).name)) -> gtk::Button {
                set_halign: gtk::Align::Start,
                add_css_class: "flat",
                add_css_class: "quiet",
                connect_clicked: send(sender.input_sender(), Input::Add),
            },
        }
    }

    fn init(
        (rules, picks): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let mut model = Self { rules, rows: Vec::new(), next_id: 0, rows_box: column(12, &[]) };
        picks.into_iter().for_each(|pick| model.append(pick, sender.input_sender()));
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>) {
        match message {
            Input::Add => {
                self.append(ClassPick::next(&self.rules, &self.picks()), sender.input_sender());
                self.class_drop_down(self.rows.len() - 1).map(|list| list.grab_focus());
            }
            Input::Row(id, class_row::Output::Remove) => {
                let at = self.rows.iter().position(|(own, _)| *own == id);
                if let Some(at) = at.filter(|_| self.rows.len() > 1) {
                    self.class_drop_down(usize::from(at == 0)).map(|list| list.grab_focus());
                    self.rows_box.remove(self.rows.remove(at).1.widget());
                    self.offer_removal();
                }
            }
            Input::Row(_, class_row::Output::Changed) => {}
        }
        sender.output_sender().emit(self.picks());
    }
}

impl ClassList {
    pub fn class_drop_down(&self, at: usize) -> Option<gtk::DropDown> {
        self.rows.get(at).map(|(_, row)| row.model().class_drop_down())
    }

    fn picks(&self) -> Vec<ClassPick> {
        self.rows.iter().map(|(_, row)| row.model().pick()).collect()
    }

    fn append(&mut self, pick: ClassPick, input: &Sender<Input>) {
        let id = self.next_id;
        self.next_id += 1;
        let row = launch::<ClassRow, _>((self.rules.clone(), pick), input, move |output| {
            Input::Row(id, output)
        });
        self.rows_box.append(row.widget());
        self.rows.push((id, row));
        self.offer_removal();
    }

    fn offer_removal(&self) {
        for (_, row) in &self.rows {
            row.emit(class_row::Input::Removable(self.rows.len() > 1));
        }
    }
}

//! The control for one choice: a list, and where the ruleset allows, a name of the player's own.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::Input;
use crate::rules::{Choice, Pick};
use crate::ui::send;
use crate::ui::widgets::{Named, column, drop_down, entry, write_in};

#[derive(Clone)]
pub struct ChoiceBox {
    pub cell: gtk::Box,
    pub list: gtk::DropDown,
    pub other: gtk::Entry,
    /// What each row of the list stands for, but for the last if that is Other.
    options: Vec<String>,
}

impl ChoiceBox {
    /// Offers those of the choice's options that are `open`, and sends `changed` on any change.
    pub fn new(
        choice: &Choice,
        open: impl Fn(&Pick) -> bool,
        present: &str,
        input: &Sender<Input>,
        changed: Input,
    ) -> Self {
        let listed = choice
            .options
            .iter()
            .filter(|option| open(option))
            .map(|option| option.name.to_string());
        let mut options: Vec<String> =
            choice.optional.then(String::new).into_iter().chain(listed).collect();
        // A value from a file edited by hand is offered too, so that it is not lost.
        if choice.custom.is_none() && !options.iter().any(|option| option == present) {
            options.push(present.to_owned());
        }
        let selected = options.iter().position(|option| option == present).unwrap_or(options.len());
        let names = options.iter().map(|option| if option.is_empty() { "None" } else { option });
        let list = drop_down(
            &choice.name,
            names.chain(choice.custom.as_ref().map(|_| "Other…")),
            selected,
        );
        let other = entry(if selected == options.len() { present } else { "" }, "Its name");
        other.set_spoken(&crate::text::line(&format!("Name of the other {}", choice.name)));
        let count = options.len() as u32;
        list.bind_property("selected", &other, "visible")
            .transform_to(move |_, at: u32| Some(at == count))
            .sync_create()
            .build();
        if choice.custom.is_some() {
            write_in(&list, &other);
        }
        list.connect_selected_notify(send(input, changed.clone()));
        other.connect_changed(send(input, changed));
        let cell = column(6, &[]);
        cell.set_hexpand(true);
        cell.append(&list);
        cell.append(&other);
        Self { cell, list, other, options }
    }

    pub fn text(&self) -> String {
        self.options
            .get(self.list.selected() as usize)
            .cloned()
            .unwrap_or_else(|| self.other.text().trim().into())
    }
}

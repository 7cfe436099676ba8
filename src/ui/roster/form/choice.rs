//! The control for one choice: a list, and where the ruleset allows, a name of the player's own.

use relm4::gtk::{self, prelude::*};
use relm4::{ComponentParts, ComponentSender, SimpleComponent};
use tr::tr;

use crate::rules::Choice;
use crate::text;
use crate::ui::widgets::{Named, drop_down, entry, write_in};

pub struct ChoicePicker {
    title: String,
    /// An empty name is None. Where custom names are allowed, Other follows the last.
    options: Vec<String>,
    allows_custom: bool,
    selected: usize,
    custom_name: String,
}

#[derive(Debug)]
pub enum Input {
    Selected(u32),
    Typed(String),
}

#[derive(Clone, Debug)]
pub struct Picked {
    pub name: String,
    pub is_custom: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for ChoicePicker {
    type Init = Self;
    type Input = Input;
    type Output = Picked;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,
            set_hexpand: true,

            append: list = &drop_down(&model.title, model.labels(), model.selected) -> gtk::DropDown {
                connect_selected_notify[input] => move |list| input.emit(Input::Selected(list.selected())),
            },
            append: other = &entry(&model.custom_name, &tr!("Its name")) -> gtk::Entry {
                set_spoken: &text::line(&tr!("Name of the other {choice}", choice = model.title)),
                connect_changed[input] => move |other| input.emit(Input::Typed(other.text().into())),
            },
        }
    }

    fn init(model: Self, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let widgets = view_output!();
        // A binding shows the entry at once, as it must be if it is to take the next letter typed.
        let other_at = model.options.len() as u32;
        let shown = widgets.list.bind_property("selected", &widgets.other, "visible");
        shown.transform_to(move |_, at: u32| Some(at == other_at)).sync_create().build();
        if model.allows_custom {
            write_in(&widgets.list, &widgets.other);
        }
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>) {
        match message {
            Input::Selected(at) => self.selected = at as usize,
            Input::Typed(name) => self.custom_name = name.trim().into(),
        }
        let name = self.options.get(self.selected).unwrap_or(&self.custom_name).clone();
        sender.output_sender().emit(Picked { name, is_custom: self.is_custom() });
    }
}

impl ChoicePicker {
    /// Starts on `current`. Options that belong to any class but `class` are left out.
    pub fn new(choice: &Choice, class: Option<&str>, current: &str) -> Self {
        let listed = choice
            .options
            .iter()
            .filter(|one| one.of.as_deref().is_none_or(|of| Some(of) == class));
        let listed = listed.map(|option| option.name.to_string());
        let mut options: Vec<_> = (choice.optional || current.is_empty())
            .then(String::new)
            .into_iter()
            .chain(listed)
            .collect();
        let allows_custom = choice.custom.is_some();
        // A value from a file edited by hand is offered too, so that it is not lost.
        if !allows_custom && !options.iter().any(|option| option == current) {
            options.push(current.to_owned());
        }
        let selected = options.iter().position(|option| option == current).unwrap_or(options.len());
        let custom_name = if selected == options.len() { current } else { "" }.to_owned();
        Self { title: choice.name.clone(), options, allows_custom, selected, custom_name }
    }

    pub fn is_custom(&self) -> bool {
        self.selected == self.options.len()
    }

    fn labels(&self) -> impl Iterator<Item = String> {
        let label = |name: &String| if name.is_empty() { tr!("None") } else { name.clone() };
        self.options.iter().map(label).chain(self.allows_custom.then(|| tr!("Other…")))
    }
}

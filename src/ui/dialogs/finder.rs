//! Picks one thing from a long list by typing a part of its name.

use std::fmt::Debug;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Named, clipped, column, on_keys, paragraph};

const SHOWN: usize = 60;

#[derive(Clone, Debug)]
pub struct Findable<T> {
    pub title: String,
    pub detail: String,
    pub value: T,
}

/// Makes something of what was typed, to be offered after the matches.
type Otherwise<T> = Box<dyn Fn(&str) -> Option<Findable<T>>>;

pub struct FinderRequest<T> {
    pub title: String,
    pub all: Vec<Findable<T>>,
    pub otherwise: Otherwise<T>,
}

pub struct Finder<T> {
    request: FinderRequest<T>,
    shown: Vec<T>,
    search: gtk::SearchEntry,
    list: gtk::ListBox,
    note: gtk::Label,
}

#[derive(Clone, Debug)]
pub enum Input {
    Typed,
    Pick(usize),
}

impl<T: Clone + Debug + 'static> Component for Finder<T> {
    type Init = FinderRequest<T>;
    type Input = Input;
    type Output = T;
    type CommandOutput = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        super::frame(420)
    }

    fn init(
        request: FinderRequest<T>,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender().clone();
        let search = gtk::SearchEntry::builder().placeholder_text("Search").build();
        search.set_spoken("Search");
        search.connect_changed(send(&input, Input::Typed));
        search.connect_activate(send(&input, Input::Pick(0)));
        search.connect_stop_search(|search| {
            search.activate_action("window.close", None).unwrap_or(())
        });
        let list = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .css_classes(["boxed-list"])
            .build();
        list.set_spoken("Matches");
        list.connect_row_activated(move |_, row| {
            input.emit(Input::Pick(row.index().unsigned_abs() as usize))
        });
        let rows = list.downgrade();
        on_keys(&search, "Down", move |_| {
            rows.upgrade().and_then(|rows| rows.first_child()).map(|row| row.grab_focus());
        });
        let (body, note) = (column(12, &["dialog-body"]), paragraph("", &["dim-label"]));
        body.append(&search);
        body.append(&list);
        body.append(&note);
        window.set_title(Some(&request.title));
        window.set_resizable(true);
        window.set_default_height(480);
        super::fill(&window, &super::closing_header(), &body);
        search.grab_focus();
        let mut model = Self { request, shown: Vec::new(), search, list, note };
        model.refill();
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        match input {
            Input::Typed => self.refill(),
            Input::Pick(at) if at < self.shown.len() && window.is_visible() => {
                window.close();
                sender.output_sender().emit(self.shown[at].clone());
            }
            Input::Pick(_) => {}
        }
    }
}

impl<T: Clone> Finder<T> {
    fn refill(&mut self) {
        let typed = self.search.text();
        let wanted = text::fold(typed.trim());
        let matches = |one: &&Findable<T>| {
            let words = text::fold(&format!("{} {}", one.title, one.detail));
            wanted.split_whitespace().all(|word| words.contains(word))
        };
        let mut found: Vec<&Findable<T>> = self.request.all.iter().filter(matches).collect();
        found.sort_by_cached_key(|one| {
            let title = text::fold(&one.title);
            (title != wanted, !title.starts_with(&wanted), !title.contains(&wanted))
        });
        let more = found.split_off(found.len().min(SHOWN)).len();
        let otherwise = (self.request.otherwise)(typed.trim());
        found.splice(if wanted.is_empty() { 0..0 } else { found.len()..found.len() }, &otherwise);
        while let Some(row) = self.list.first_child() {
            self.list.remove(&row);
        }
        for Findable { title, detail, .. } in &found {
            let words = column(0, &["found"]);
            words.append(&clipped(title, &[]));
            if !detail.is_empty() {
                words.append(&clipped(detail, &["caption", "dim-label"]));
            }
            let row = gtk::ListBoxRow::builder().child(&words).build();
            row.set_spoken(&text::line(&text::joined([title, detail], ", ")));
            self.list.append(&row);
        }
        self.list.set_visible(!found.is_empty());
        self.note.set_visible(found.is_empty() || more > 0);
        self.note.set_label(&if more > 0 {
            format!("Type to find {more} more.")
        } else {
            "Nothing matches.".into()
        });
        self.shown = found.into_iter().map(|one| one.value.clone()).collect();
    }
}

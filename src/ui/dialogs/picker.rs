//! Picks one thing from a list that is filled as it is read.

use std::fmt::Debug;

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::ui::widgets::{Named, decoration, leave_room_for_ellipsis, paragraph};
use crate::{library, text};

#[derive(Debug)]
pub struct Pick<T> {
    pub title: String,
    pub detail: String,
    pub icon: &'static str,
    /// `None` for something that is shown but cannot be picked.
    pub value: Option<T>,
}

type Picks<T> = Box<dyn Iterator<Item = Pick<T>>>;

pub struct PickerRequest<T> {
    pub title: String,
    pub intro: String,
    pub when_empty: String,
    /// Runs off the main thread, and no further once the dialog is closed.
    pub read: Box<dyn FnOnce() -> Result<Picks<T>, library::Error> + Send>,
}

pub struct Picker<T> {
    values: Vec<Option<T>>,
    when_empty: String,
}

#[derive(Debug)]
pub enum Found<T> {
    One(Pick<T>),
    All(Result<(), library::Error>),
}

#[relm4::component(pub)]
impl<T: Debug + Send + 'static> Component for Picker<T> {
    type Init = PickerRequest<T>;
    /// The row that was activated.
    type Input = usize;
    type Output = T;
    type CommandOutput = Found<T>;

    view! {
        #[root]
        super::frame(420) -> adw::Window {
            set_title: Some(&title),
            // Rows arrive after the window is placed, so it cannot take its height from them.
            set_resizable: true,
            set_default_height: 400,
        },
        body = gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 12,
            add_css_class: "dialog-body",

            append: &paragraph(&intro, &[]),
            #[name = "list"]
            gtk::ListBox {
                set_selection_mode: gtk::SelectionMode::Browse,
                set_visible: false,
                set_spoken: &title,
                add_css_class: "boxed-list",
                connect_row_activated[input] => move |_, row| input.emit(row.index() as usize),
            },
            #[name = "spinner"]
            gtk::Spinner { set_spinning: true, set_spoken: &tr!("Reading") },
            #[name = "note"]
            append = &paragraph("", &["dim-label"]) -> gtk::Label { set_visible: false },
        }
    }

    fn init(
        request: PickerRequest<T>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let PickerRequest { title, intro, when_empty, read } = request;
        let (model, input) = (Self { values: Vec::new(), when_empty }, sender.input_sender());
        let widgets = view_output!();
        super::fill(&root, &super::closing_header(), &widgets.body);
        sender.spawn_command(move |found| {
            let all = read().map(|mut picks| {
                picks.try_for_each(|pick| found.send(Found::One(pick))).unwrap_or(())
            });
            found.emit(Found::All(all));
        });
        ComponentParts { model, widgets }
    }

    fn update(&mut self, row: usize, sender: ComponentSender<Self>, window: &adw::Window) {
        if let Some(value) = self.values.get_mut(row).and_then(Option::take) {
            window.close();
            sender.output_sender().emit(value);
        }
    }

    fn update_cmd_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        found: Found<T>,
        _: ComponentSender<Self>,
        _: &adw::Window,
    ) {
        match found {
            Found::One(Pick { title, detail, icon, value }) => {
                let row = adw::ActionRow::builder()
                    .title(markup_escape_text(&text::line(&title)))
                    .subtitle(markup_escape_text(&text::line(&detail)))
                    .title_lines(2)
                    .activatable(true)
                    .sensitive(value.is_some())
                    .build();
                leave_room_for_ellipsis(&row);
                row.add_prefix(&decoration(icon, 16));
                row.set_spoken(text::line(&format!("{title}, {detail}")).trim_end_matches(", "));
                widgets.list.append(&row);
                widgets.list.set_visible(true);
                if self.values.iter().all(Option::is_none) {
                    row.grab_focus();
                    widgets.list.select_row(Some(&row));
                }
                self.values.push(value);
            }
            Found::All(result) => {
                widgets.spinner.set_visible(false);
                widgets.note.set_visible(result.is_err() || self.values.is_empty());
                widgets.note.set_label(
                    &result.err().map_or(self.when_empty.clone(), |why| why.to_string()),
                );
            }
        }
    }
}

//! The bar that stays up for as long as some edits could not be saved.

use relm4::gtk::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, gtk};

use super::Input;
use crate::text;
use crate::ui::widgets::{button, label, paragraph};

pub struct SaveBar {
    failure: Option<String>,
}

#[relm4::component(pub)]
impl SimpleComponent for SaveBar {
    type Init = ();
    /// Why the last save failed, if it did.
    type Input = Option<String>;
    type Output = Input;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 4,
            add_css_class: "save-bar",
            #[watch]
            set_visible: model.failure.is_some(),

            gtk::Box {
                set_spacing: 6,

                append = &label("Not Saved", &["heading"]) -> gtk::Label { set_hexpand: true },
                append = &button("_Save a Copy…") -> gtk::Button {
                    connect_clicked[sender] => move |_| sender.output_sender().emit(Input::AskWhereToCopy),
                },
                append = &button("_Retry") -> gtk::Button {
                    connect_clicked[sender] => move |_| sender.output_sender().emit(Input::Retry),
                },
            },
            append = &paragraph("", &[]) -> gtk::Label {
                set_lines: 3,
                set_ellipsize: gtk::pango::EllipsizeMode::Middle,
                #[watch]
                set_label: &text::line(model.failure.as_deref().unwrap_or_default()),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Self { failure: None };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, failure: Option<String>, _: ComponentSender<Self>) {
        self.failure = failure;
    }
}

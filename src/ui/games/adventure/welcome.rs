//! The choice of mode.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use crate::ui::send;
use crate::ui::widgets::{Named, art, button, describe, paragraph};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Classic,
    Delve,
    Daily,
}

pub struct Welcome {
    first: gtk::Widget,
    best: gtk::Label,
    back: gtk::Button,
}

#[derive(Debug)]
pub struct Input {
    pub best: Option<String>,
    pub has_run: bool,
}

impl Component for Welcome {
    type Init = ();
    type Input = Input;
    /// `None` goes back to the run.
    type Output = Option<Mode>;
    type CommandOutput = ();
    type Root = gtk::ScrolledWindow;
    type Widgets = ();

    fn init_root() -> gtk::ScrolledWindow {
        gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .vexpand(true)
            .build()
    }

    fn init(
        (): (),
        root: gtk::ScrolledWindow,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let output = sender.output_sender();
        let mode = |mode, picture, title, about| {
            relm4::view! {
                card = gtk::Button {
                    set_css_classes: &["card", "mode"],
                    set_spoken: title,
                    connect_clicked: send(output, Some(mode)),

                    gtk::Box {
                        set_spacing: 16,
                        append: &art::image(picture, 72),
                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_valign: gtk::Align::Center,
                            set_hexpand: true,
                            append: &paragraph(title, &["title-2"]),
                            append: &paragraph(about, &["body"]),
                        },
                    },
                }
            }
            describe(&card, about);
            card
        };
        relm4::view! {
            column = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 12,
                set_valign: gtk::Align::Center,
                add_css_class: "game",

                gtk::Label { set_label: "Choose Your Adventure", set_wrap: true, set_margin_bottom: 6, add_css_class: "title-1" },
                append: first = &mode(Mode::Classic, "sword", "Classic", "Take or leave what turns up, and build the mightiest weapon. Mind the poison.") -> gtk::Button {},
                append: &mode(Mode::Delve, "dragon", "Delve", "Three floors of doors, guards and hard choices. Every dungeon can be won."),
                append: &mode(Mode::Daily, "door", "Daily Delve", "Today’s dungeon, the same for everybody."),
                append: best = &gtk::Label { set_wrap: true, set_justify: gtk::Justification::Center, add_css_class: "dim-label" },
                append: back = &button("_Back to Your Run") -> gtk::Button {
                    set_halign: gtk::Align::Center,
                    add_css_class: "pill",
                    connect_clicked: send(output, None),
                },
            }
        }
        let clamp = adw::Clamp::builder().maximum_size(560).child(&column).build();
        root.set_child(Some(&gtk::Viewport::builder().scroll_to_focus(true).child(&clamp).build()));
        ComponentParts { model: Self { first: first.upcast(), best, back }, widgets: () }
    }

    fn update(
        &mut self,
        Input { best, has_run }: Input,
        _: ComponentSender<Self>,
        root: &gtk::ScrolledWindow,
    ) {
        self.best.set_visible(best.is_some());
        self.best.set_label(&format!("Best run: {}", crate::text::line(&best.unwrap_or_default())));
        self.back.set_visible(has_run);
        if root.is_mapped() {
            self.first.grab_focus();
        }
    }
}

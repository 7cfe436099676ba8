//! The choice of mode.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};
use tr::tr;

use crate::ui::send;
use crate::ui::widgets::{Named, art, button, column, describe, paragraph};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Classic,
    Delve,
    Daily,
}

pub struct Welcome;

#[derive(Debug)]
pub struct Input {
    pub best: Option<String>,
    pub has_run: bool,
}

#[relm4::component(pub)]
impl Component for Welcome {
    type Init = ();
    type Input = Input;
    /// `None` goes back to the run.
    type Output = Option<Mode>;
    type CommandOutput = ();

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: gtk::PolicyType::Never,
            set_vexpand: true,

            #[wrap(Some)]
            set_child = &gtk::Viewport {
                set_scroll_to_focus: true,

                #[wrap(Some)]
                set_child = &adw::Clamp {
                    set_maximum_size: 560,

                    #[wrap(Some)]
                    set_child = &column(12, &["game"]) -> gtk::Box {
                        set_valign: gtk::Align::Center,

                        gtk::Label { set_label: &tr!("Choose Your Adventure"), set_wrap: true, set_margin_bottom: 6, add_css_class: "title-1" },
                        append: first = &card(Mode::Classic, output) -> gtk::Button {},
                        append: &card(Mode::Delve, output),
                        append: &card(Mode::Daily, output),
                        append: best = &gtk::Label { set_wrap: true, set_justify: gtk::Justification::Center, add_css_class: "dim-label" },
                        append: back = &button(&tr!("_Back to Your Run")) -> gtk::Button {
                            set_halign: gtk::Align::Center,
                            add_css_class: "pill",
                            connect_clicked: send(output, None),
                        },
                    },
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let output = sender.output_sender();
        let model = Self;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        Input { best, has_run }: Input,
        _: ComponentSender<Self>,
        root: &Self::Root,
    ) {
        widgets.best.set_visible(best.is_some());
        let best = best.unwrap_or_default();
        widgets.best.set_label(&tr!("Best run: {run}", run = crate::text::line(&best)));
        widgets.back.set_visible(has_run);
        if root.is_mapped() {
            widgets.first.grab_focus();
        }
    }
}

fn card(mode: Mode, output: &Sender<Option<Mode>>) -> gtk::Button {
    let (picture, title, about) = match mode {
        Mode::Classic => (
            "sword",
            tr!("Classic"),
            tr!("Take or leave what turns up, and build the mightiest weapon. Mind the poison."),
        ),
        Mode::Delve => (
            "dragon",
            tr!("Delve"),
            tr!("Three floors of doors, guards and hard choices. Every dungeon can be won."),
        ),
        Mode::Daily => {
            ("door", tr!("Daily Delve"), tr!("Today’s dungeon, the same for everybody."))
        }
    };
    relm4::view! {
        card = gtk::Button {
            set_css_classes: &["card", "mode"],
            set_spoken: &title,
            connect_clicked: send(output, Some(mode)),

            gtk::Box {
                set_spacing: 16,
                append: &art::image(picture, 72),
                append = &column(0, &[]) -> gtk::Box {
                    set_valign: gtk::Align::Center,
                    set_hexpand: true,
                    append: &paragraph(&title, &["title-2"]),
                    append: &paragraph(&about, &["body"]),
                },
            },
        }
    }
    describe(&card, &about);
    card
}

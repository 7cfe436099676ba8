//! The choice of mode.

use std::sync::Arc;

use jiff::civil::Date;
use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, Sender, adw, gtk};
use tr::tr;

use crate::games::adventure::DEEPEST;
use crate::games::records::{Ending, Records};
use crate::ui::actions::Action;
use crate::ui::games::page::action_button;
use crate::ui::send;
use crate::ui::widgets::{Named, art, button, centred, column, describe, paragraph};
use crate::wording::games::adventure as words;
use crate::wording::games::records::daily_streak;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Classic,
    Delve,
    Daily,
    Depth(u8),
}

/// The guard on the card of each depth.
const DEPTH_PICTURES: [&str; DEEPEST as usize] = ["beetle", "slime", "boar", "ghost", "hellhound"];

pub struct Welcome;

#[derive(Debug)]
pub struct Input {
    pub best: Option<String>,
    pub has_run: bool,
    pub records: Arc<Records>,
    pub today: Date,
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
                    set_child = &column(10, &["game"]) -> gtk::Box {
                        set_valign: gtk::Align::Center,

                        gtk::Label { set_label: &tr!("Choose Your Adventure"), set_wrap: true, set_margin_bottom: 6, add_css_class: "title-1" },
                        append: first = &card(Mode::Classic, output) -> gtk::Button {},
                        append: &card(Mode::Delve, output),
                        append: &card(Mode::Daily, output),
                        append: depths = &gtk::Box { set_spacing: 6, set_homogeneous: true },
                        append: daily = &centred("", "dim-label") -> gtk::Label {},
                        append: best = &gtk::Label { set_wrap: true, set_justify: gtk::Justification::Center, add_css_class: "dim-label" },
                        gtk::Box {
                            set_spacing: 8,
                            set_halign: gtk::Align::Center,

                            append: back = &button(&tr!("_Back to Your Run")) -> gtk::Button {
                                connect_clicked: send(output, None),
                            },
                            append: &action_button(&tr!("Record_s"), Action::Records),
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
        Input { best, has_run, records, today }: Input,
        sender: ComponentSender<Self>,
        root: &Self::Root,
    ) {
        widgets.best.set_visible(best.is_some());
        let best = best.unwrap_or_default();
        widgets.best.set_label(&tr!("Best run: {run}", run = crate::text::line(&best)));
        let daily =
            records.dailies().get(&today).map(|daily| tr!("Today’s daily: {daily}.", daily));
        let streak =
            Some(records.daily_streak(today)).filter(|streak| streak.current > 0).map(daily_streak);
        widgets.daily.set_visible(daily.is_some() || streak.is_some());
        widgets.daily.set_label(&crate::text::joined(daily.into_iter().chain(streak), " "));
        widgets.depths.remove_all();
        for depth in 1..=DEEPEST {
            widgets.depths.append(&depth_card(depth, &records, sender.output_sender()));
        }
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
        Mode::Delve | Mode::Depth(_) => (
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
                append: &art::image(picture, 56),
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

/// One that is locked can still be pressed, and then says what opens it.
fn depth_card(depth: u8, records: &Records, output: &Sender<Option<Mode>>) -> gtk::Button {
    let ((name, about), title) = (words::depth(depth), tr!("Depth {depth}", depth));
    let is_open = depth <= records.deepest_open();
    let is_won = records
        .games
        .iter()
        .any(|game| game.mode.depth == Some(depth) && game.outcome == Ending::Won);
    let title = if is_won { format!("{title} ✓") } else { title };
    let about = if is_open { about } else { words::locked(depth) };
    relm4::view! {
        card = gtk::Button {
            set_css_classes: &["card", "depth", if is_open { "earned" } else { "unearned" }],
            set_spoken: &format!("{title}, {name}"),
            set_tooltip_text: Some(&about),
            connect_clicked: send(output, Some(Mode::Depth(depth))),

            #[wrap(Some)]
            set_child = &column(0, &[]) -> gtk::Box {
                append: &art::image(if is_open { DEPTH_PICTURES[usize::from(depth) - 1] } else { "lock" }, 40),
                append: &centred(&title, "caption-heading"),
                append: &centred(&name, "caption"),
            },
        }
    }
    describe(&card, &about);
    card
}

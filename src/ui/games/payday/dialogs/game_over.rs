//! Game over: who won, how it went, and what to do next.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use super::chart::chart;
use crate::games::payday::{Review, Table, review, words};
use crate::ui::actions::GameAction;
use crate::ui::widgets::{Named, Report, Work, art, button, centred};
use crate::ui::{dialogs, send};

pub struct GameOver {
    table: Arc<Table>,
    work: Work,
    body: gtk::Box,
    holder: adw::Bin,
}

impl Component for GameOver {
    type Init = Arc<Table>;
    type Input = GameAction;
    type Output = GameAction;
    type CommandOutput = Report<Option<Vec<Review>>>;
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(520)
    }

    fn init(
        table: Arc<Table>,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (state, names) = (table.record.state(), table.names());
        let person_won = state.leader().is_some_and(|seat| !table.seats[seat].computer);
        let mut work = Work::new();
        relm4::view! {
            body = gtk::Box {
                set_spoken: &format!("{} {}", words::verdict(state, &names), words::standings(state, &names)),
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 8,
                add_css_class: "dialog-body",

                append: &art::image(if person_won { "trophy" } else { "wages" }, 72),
                append: &centred(&words::verdict(state, &names), "title-1"),
                append: &centred(&words::standings(state, &names), "body"),
                append = &centred("Assisted: a choice was taken back.", "dim-label") -> gtk::Label {
                    set_visible: table.assisted,
                },
                gtk::Box {
                    set_spacing: 8,
                    set_margin_top: 8,
                    set_homogeneous: true,
                    append = &button("_Step Through") -> gtk::Button {
                        connect_clicked: send(sender.input_sender(), GameAction::Replay),
                    },
                    append: again = &button("Play _Again") -> gtk::Button {
                        add_css_class: "suggested-action",
                        connect_clicked: send(sender.input_sender(), GameAction::New),
                    },
                },
                append: holder = &adw::Bin {
                    set_margin_top: 8,
                    set_css_classes: &["card", "panel"],
                    set_child: Some(&chart(&table, &[])),
                },
                append: &work.bar,
            }
        }
        window.set_title(Some("Game Over"));
        window.set_default_widget(Some(&again));
        dialogs::fill(&window, &dialogs::closing_header(), &body);
        // Not a button: whoever is pressing Space to play would press that too, unread.
        body.set_focusable(true);
        GtkWindowExt::set_focus(&window, Some(&body));
        if table.record.rules().has_choices() {
            // With a height of its own, it does not grow off the screen when the review comes.
            window.set_resizable(true);
            window.set_default_height(700);
            let table = table.clone();
            work.start("Reviewing every choice…", &sender, move |progress| {
                review(&table.record, progress)
            });
        }
        ComponentParts { model: Self { table, work, body, holder }, widgets: () }
    }

    fn update_cmd(
        &mut self,
        report: Self::CommandOutput,
        _: ComponentSender<Self>,
        _: &adw::Window,
    ) {
        if let Some(reviews) = self.work.take(report).flatten() {
            self.holder.set_child(Some(&chart(&self.table, &reviews)));
            for (name, review) in self.table.names().iter().zip(&reviews) {
                self.body.append(&super::review::card(name, review));
            }
        }
    }

    fn update(&mut self, action: GameAction, sender: ComponentSender<Self>, window: &adw::Window) {
        window.close();
        sender.output_sender().emit(action);
    }
}

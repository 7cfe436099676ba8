//! Game over: who won, how it went, and what to do next.

use std::sync::Arc;
use std::time::Duration;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use super::chart::chart;
use super::podium::{podium, turning_points};
use crate::games::payday::{Review, Table, review};
use crate::ui::actions::GameAction;
use crate::ui::games::effects::Effects;
use crate::ui::widgets::{
    Named, Portraits, Report, Work, after_first_frame, button, centred, column,
};
use crate::ui::{dialogs, send};
use crate::wording::games::payday::{self as words, players};

pub struct GameOver {
    table: Arc<Table>,
    work: Work,
}

#[relm4::component(pub)]
impl Component for GameOver {
    /// The table, its portraits, and how long confetti may fall.
    type Init = (Arc<Table>, Portraits, Duration);
    type Input = GameAction;
    type Output = GameAction;
    type CommandOutput = Report<Option<Vec<Review>>>;

    view! {
        #[root]
        dialogs::frame(520) -> adw::Window {
            set_title: Some(&tr!("Game Over")),
        },
        body = column(8, &["dialog-body"]) -> gtk::Box {
            set_spoken: &format!("{verdict} {standings}"),
            // The focus starts here. On a button, whoever is pressing Space to play would press it.
            set_focusable: true,

            append: &stage,
            append: &centred(&verdict, "title-1"),
            append: &centred(&standings, "body"),
            append = &centred(&tr!("Assisted: a hint was asked for, or a choice taken back."), "dim-label") -> gtk::Label {
                set_visible: table.assisted,
            },
            gtk::Box {
                set_spacing: 8,
                set_margin_top: 8,
                set_homogeneous: true,
                append = &button(&tr!("_Step Through")) -> gtk::Button {
                    connect_clicked: send(sender.input_sender(), GameAction::Replay),
                },
                append: again = &button(&tr!("Play _Again")) -> gtk::Button {
                    add_css_class: "suggested-action",
                    connect_clicked: send(sender.input_sender(), GameAction::New),
                },
            },
            append: &turning_points(&table),
            append: chart_holder = &adw::Bin {
                set_css_classes: &["card", "panel"],
                set_child: Some(&chart(&table, &[])),
            },
            append: &model.work.bar,
        }
    }

    fn init(
        (table, portraits, confetti): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (state, names) = (table.record.state(), players::names(&table));
        let (verdict, standings) = (words::verdict(state, &names), words::standings(state, &names));
        let person_won = state.leader().is_some_and(|seat| !table.seats[seat].computer);
        let (effects, stage) = Effects::over(&podium(&table, &portraits));
        if person_won {
            after_first_frame(&stage, move || effects.celebrate(confetti));
        }
        let mut model = Self { table: table.clone(), work: Work::new() };
        let widgets = view_output!();
        root.set_default_widget(Some(&widgets.again));
        dialogs::fill(&root, &dialogs::closing_header(), &widgets.body);
        GtkWindowExt::set_focus(&root, Some(&widgets.body));
        if table.record.rules().has_choices() {
            // With a height of its own, it does not grow off the screen when the review comes.
            root.set_resizable(true);
            root.set_default_height(700);
            let doing = tr!("Reviewing every choice…");
            model.work.start(&doing, &sender, move |progress| review(&table.record, progress));
        }
        ComponentParts { model, widgets }
    }

    fn update_cmd_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        report: Self::CommandOutput,
        _: ComponentSender<Self>,
        _: &adw::Window,
    ) {
        if let Some(reviews) = self.work.take(report).flatten() {
            widgets.chart_holder.set_child(Some(&chart(&self.table, &reviews)));
            for (name, review) in players::names(&self.table).iter().zip(&reviews) {
                widgets.body.append(&super::review::card(name, review, self.table.record.rules()));
            }
        }
    }

    fn update(&mut self, action: GameAction, sender: ComponentSender<Self>, window: &adw::Window) {
        // Enter may have been pressed twice.
        if window.is_visible() {
            window.close();
            sender.output_sender().emit(action);
        }
    }
}

//! The seed, and each side's rolls against what is normal.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw, gtk};
use tr::tr;

use crate::dice::{Die, Tally};
use crate::games::payday::Table;
use crate::text;
use crate::ui::dialogs;
use crate::ui::widgets::{Named, art, button, clipped, column, paragraph};
use crate::wording::games::payday::players;

pub struct FairnessDialog;

#[relm4::component(pub)]
impl SimpleComponent for FairnessDialog {
    type Init = Arc<Table>;
    type Input = ();
    type Output = ();

    view! {
        #[root]
        dialogs::frame(460) -> adw::Window {
            set_title: Some(&tr!("Are the Dice Fair?")),
        },
        body = column(12, &["dialog-body"]) -> gtk::Box {
            gtk::Box {
                set_spacing: 12,
                append = &paragraph(&tr!("Seed {seed}", seed), &["title-3"]) -> gtk::Label { set_hexpand: true },
                append = &button(&tr!("_Copy Seed")) -> gtk::Button {
                    set_valign: gtk::Align::Center,
                    connect_clicked[seed] => move |button| {
                        button.clipboard().set_text(seed.as_str());
                        button.set_label(&tr!("Copied"));
                        button.set_spoken(&tr!("Copied"));
                    },
                },
            },
            append = &paragraph(&explanation(&table), &[]) -> gtk::Label { set_max_width_chars: 48 },
        }
    }

    fn init(
        table: Arc<Table>,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let seed = table.record.seed();
        let model = Self;
        let widgets = view_output!();
        for (seat, name) in players::names(&table).iter().enumerate() {
            widgets.body.append(&card(name, &table.tally(seat)));
        }
        dialogs::fill(&root, &dialogs::closing_header(), &widgets.body);
        ComponentParts { model, widgets }
    }
}

fn explanation(table: &Table) -> String {
    let fixed = tr!(
        "The seed fixed every roll and card before the first turn, so a new game from it with the same choices goes the same way."
    );
    let entered = Some(table.entered_rolls()).filter(|rolls| *rolls > 0).map(|rolls| {
        tr!("Here that means entering the same {n} roll of a real die."
            | "Here that means entering the same {n} rolls of a real die." % rolls)
    });
    text::joined([fixed].into_iter().chain(entered), " ")
}

fn card(name: &str, tally: &Tally) -> gtk::Box {
    relm4::view! {
        card = column(8, &["card", "panel"]) -> gtk::Box {
            append: &clipped(name, &["heading"]),
            append: faces = &gtk::Grid { set_column_homogeneous: true, set_row_spacing: 4 },
            append = &paragraph(&summary(tally), &["caption"]) -> gtk::Label { set_max_width_chars: 52 },
        }
    }
    let most = Die::FACES.iter().map(|face| tally.count(*face)).max().unwrap_or(0).max(1);
    for (at, face) in (0..).zip(Die::FACES) {
        let count = tally.count(face);
        relm4::view! {
            number = gtk::Label { set_label: &count.to_string(), add_css_class: "score" },
            bar = gtk::LevelBar {
                set_orientation: gtk::Orientation::Vertical,
                set_inverted: true,
                set_value: count as f64 / most as f64,
                set_height_request: 56,
                set_halign: gtk::Align::Center,
                add_css_class: "tally-bar",
                set_spoken: &tr!("{name} rolled {face}: {n} time" | "{name} rolled {face}: {n} times" % count, name, face),
            }
        }
        faces.attach(&number, at, 0, 1, 1);
        faces.attach(&bar, at, 1, 1, 1);
        faces.attach(&art::image(&format!("die-{face}"), 24), at, 2, 1, 1);
    }
    card
}

fn summary(tally: &Tally) -> String {
    let (rolls, usual) = (tally.rolls(), tally.usual_totals());
    if rolls == 0 {
        return tr!("No rolls yet.");
    }
    let [mean, low, high] = [tally.total(), *usual.start(), *usual.end()]
        .map(|total| format!("{:.1}", total as f64 / rolls as f64));
    let verdict = match usual.contains(&tally.total()) {
        true => tr!(
            "{n} roll, averaging {mean}, which is normal."
                | "{n} rolls, averaging {mean}, which is normal." % rolls,
            mean
        ),
        false => tr!(
            "{n} roll, averaging {mean}, which is unusual."
                | "{n} rolls, averaging {mean}, which is unusual." % rolls,
            mean
        ),
    };
    let each = format!("{:.1}", rolls as f64 / 6.0);
    let fair = tr!(
        "A fair die shows each face {each} times in that many, and averages from {low} to {high} in at least 19 games out of 20.",
        each,
        low,
        high
    );
    format!("{verdict} {fair}")
}

//! The seed, and each side's rolls against what is normal.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw, gtk};

use crate::dice::{Die, Tally};
use crate::games::payday::Table;
use crate::text;
use crate::ui::dialogs;
use crate::ui::widgets::{Named, art, button, label, paragraph};

pub struct FairnessDialog;

impl SimpleComponent for FairnessDialog {
    type Init = Arc<Table>;
    type Input = ();
    type Output = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialogs::frame(460)
    }

    fn init(
        table: Arc<Table>,
        window: adw::Window,
        _: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let seed = table.record.seed().clone();
        let entered = match table.entered_rolls() {
            0 => String::new(),
            rolls => {
                format!(
                    " Here that means entering the same {} of a real die.",
                    text::count(rolls, "roll")
                )
            }
        };
        relm4::view! {
            body = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 12,
                add_css_class: "dialog-body",

                gtk::Box {
                    set_spacing: 12,
                    append = &paragraph(&format!("Seed {seed}"), &["title-3"]) -> gtk::Label { set_hexpand: true },
                    append = &button("_Copy Seed") -> gtk::Button {
                        set_valign: gtk::Align::Center,
                        connect_clicked => move |button| {
                            button.clipboard().set_text(seed.as_str());
                            button.set_label("Copied");
                            button.set_spoken("Copied");
                        },
                    },
                },
                append = &paragraph(&format!("The seed fixed every roll and card before the first turn, so a new game from it with the same choices goes the same way.{entered}"), &[]) -> gtk::Label {
                    set_max_width_chars: 48,
                },
            }
        }
        for (seat, name) in table.names().iter().enumerate() {
            body.append(&card(name, &table.tally(seat)));
        }
        window.set_title(Some("Are the Dice Fair?"));
        dialogs::fill(&window, &dialogs::closing_header(), &body);
        ComponentParts { model: Self, widgets: () }
    }
}

fn card(name: &str, tally: &Tally) -> gtk::Box {
    let columns = gtk::Grid::builder().column_homogeneous(true).row_spacing(4).build();
    let most = Die::FACES.iter().map(|face| tally.count(*face)).max().unwrap_or(0).max(1);
    for (column, face) in (0..).zip(Die::FACES) {
        let count = tally.count(face);
        let bar = gtk::LevelBar::builder()
            .orientation(gtk::Orientation::Vertical)
            .inverted(true)
            .value(count as f64 / most as f64)
            .height_request(56)
            .halign(gtk::Align::Center)
            .build();
        bar.add_css_class("tally-bar");
        bar.set_spoken(&format!("{name} rolled {face}: {}", text::count(count, "time")));
        columns.attach(
            &gtk::Label::builder().label(count.to_string()).css_classes(["score"]).build(),
            column,
            0,
            1,
            1,
        );
        columns.attach(&bar, column, 1, 1, 1);
        columns.attach(&art::image(&format!("die-{face}"), 24), column, 2, 1, 1);
    }
    let (title, summary) = (label(name, &["heading"]), paragraph(&summary(tally), &["caption"]));
    title.set_ellipsize(gtk::pango::EllipsizeMode::End);
    summary.set_max_width_chars(52);
    let card = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(8)
        .css_classes(["card", "panel"])
        .build();
    card.append(&title);
    card.append(&columns);
    card.append(&summary);
    card
}

fn summary(tally: &Tally) -> String {
    let (rolls, usual) = (tally.rolls(), tally.usual_totals());
    if rolls == 0 {
        return "No rolls yet.".into();
    }
    let mean = |total: usize| total as f64 / rolls as f64;
    format!(
        "{}, averaging {:.1}, which is {}. A fair die shows each face {:.1} times in that many, and averages from {:.1} to {:.1} in at least 19 games out of 20.",
        text::count(rolls, "roll"),
        mean(tally.total()),
        if usual.contains(&tally.total()) { "normal" } else { "unusual" },
        rolls as f64 / 6.0,
        mean(*usual.start()),
        mean(*usual.end()),
    )
}

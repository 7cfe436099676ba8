//! A month of dailies.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, gtk};
use tr::tr;

use crate::games::records::Daily;
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Named, art, centred, column, icon_button, readable};

pub struct Calendar {
    dailies: BTreeMap<Date, Daily>,
    today: Date,
    /// The first day of the month in view.
    month: Date,
}

#[relm4::component(pub)]
impl Component for Calendar {
    type Init = (BTreeMap<Date, Daily>, Date);
    /// So many months on, or back.
    type Input = i32;
    type Output = ();
    type CommandOutput = ();

    view! {
        readable(4, &["card", "panel"]) -> gtk::Box {
            gtk::Box {
                append = &icon_button("go-previous-symbolic", &tr!("Previous Month")) -> gtk::Button {
                    add_css_class: "flat",
                    connect_clicked: send(sender.input_sender(), -1),
                },
                append: title = &centred("", "heading") -> gtk::Label { set_hexpand: true },
                append = &icon_button("go-next-symbolic", &tr!("Next Month")) -> gtk::Button {
                    add_css_class: "flat",
                    connect_clicked: send(sender.input_sender(), 1),
                },
            },
            append: days = &gtk::Grid { set_column_homogeneous: true, set_column_spacing: 3, set_row_spacing: 3 },
            append: key = &gtk::Box { set_spacing: 4, set_halign: gtk::Align::Center },
        }
    }

    fn init(
        (dailies, today): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Self { dailies, today, month: today.first_of_month() };
        let widgets = view_output!();
        for daily in [Daily::Won, Daily::Assisted, Daily::Lost] {
            widgets.key.append(&art::image(picture(daily), 16));
            widgets.key.append(&centred(&text::capitalised(&daily.to_string()), "caption"));
        }
        model.show(&widgets, &root);
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        months: i32,
        _: ComponentSender<Self>,
        root: &gtk::Box,
    ) {
        self.month = self.month.saturating_add(months.months()).first_of_month();
        self.show(widgets, root);
    }
}

impl Calendar {
    fn show(&self, CalendarWidgets { title, days, .. }: &CalendarWidgets, root: &gtk::Box) {
        let month = crate::text::month_and_year(self.month);
        title.set_label(&month);
        days.remove_all();
        let (blanks, mut spoken) =
            (i32::from(self.month.weekday().to_monday_zero_offset()), vec![month]);
        for (at, day) in
            (blanks..).zip(self.month.series(1.day()).take(self.month.days_in_month() as usize))
        {
            if at < blanks + 7 {
                days.attach(&centred(&crate::text::weekday(day), "caption"), at % 7, 0, 1, 1);
            }
            let cell = column(0, &["day"]);
            cell.append(&centred(&day.day().to_string(), "caption"));
            if let Some(daily) = self.dailies.get(&day) {
                cell.append(&art::image(picture(*daily), 22));
                cell.add_css_class(if *daily == Daily::Lost { "lost" } else { "won" });
                cell.set_tooltip_text(Some(&text::capitalised(&daily.to_string())));
                spoken.push(format!("{}: {daily}", day.day()));
            }
            if day == self.today {
                cell.add_css_class("today");
            }
            days.attach(&cell, at % 7, 1 + at / 7, 1, 1);
        }
        root.set_spoken(&text::joined(spoken, ". "));
    }
}

fn picture(daily: Daily) -> &'static str {
    match daily {
        Daily::Won => "trophy",
        Daily::Assisted => "bulb",
        Daily::Lost => "grave",
    }
}

//! The window of records: achievements, bests, dailies and the history of games.

mod calendar;

use std::sync::Arc;

use jiff::civil::Date;
use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};
use tr::tr;

use self::calendar::Calendar;
use crate::games::records::{Achievement, Ending, Game, GameResult, Mode, Records};
use crate::library::local_time;
use crate::text;
use crate::ui::dialogs::{self, Reader, Reading};
use crate::ui::widgets::{Named, art, button, column, label, medal, paragraph, readable, row};
use crate::ui::{launch_mute, send};
use crate::wording::games::records as words;

/// How many games are listed, before the button that reads them all.
const LATEST: usize = 12;

pub struct RecordsDialog {
    records: Arc<Records>,
    calendar: Controller<Calendar>,
}

#[derive(Clone, Debug)]
pub struct ReadAll;

#[relm4::component(pub)]
impl Component for RecordsDialog {
    /// The records, today's date, and why the file could not be read if it could not.
    type Init = (Arc<Records>, Date, Option<String>);
    type Input = ReadAll;
    type Output = ();
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(640) -> adw::Window {
            set_title: Some(&tr!("Records")),
        },
        body = column(8, &["dialog-body"]) -> gtk::Box {
            append?: trouble.map(|why| paragraph(&text::lines(&why), &["error"])).as_ref(),
            append: &heading(&tr!("Bests"), &words::streak(records.streak())),
            append: &bests(&records),
            append: &heading(&tr!("Achievements"), &words::earned(records.achievements().len())),
            append: &achievements(&records),
            append: &paragraph(&tr!("A game with a hint or an undo is assisted. It sets no best, earns no achievement, and ends a streak."), &["caption", "dim-label"]),
            append: &heading(&tr!("Dailies"), &words::daily_streak(records.daily_streak(today))),
            append: model.calendar.widget(),
            append?: (!records.games.is_empty()).then(|| heading(&tr!("History"), "")).as_ref(),
            append: &history(&records),
            append = &button(&tr!("_Read the Whole History")) -> gtk::Button {
                set_visible: records.games.len() > LATEST,
                set_halign: gtk::Align::Center,
                connect_clicked: send(sender.input_sender(), ReadAll),
            },
        }
    }

    fn init(
        (records, today, trouble): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let calendar = launch_mute::<Calendar>((records.dailies(), today));
        let model = Self { records: records.clone(), calendar };
        let widgets = view_output!();
        dialogs::fill(&root, &dialogs::closing_header(), &widgets.body);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, ReadAll: ReadAll, _: ComponentSender<Self>, window: &adw::Window) {
        let entry = |result: &GameResult| {
            format!("{}\n{}\n\n", who_and_when(result), text::line(&result.text))
        };
        let text = self.records.games.iter().rev().map(entry).collect();
        dialogs::show::<Reader>(window, Reading { title: tr!("History"), text, monospace: false });
    }
}

fn heading(title: &str, remark: &str) -> gtk::Box {
    let (title, remark) = (label(title, &["title-4"]), paragraph(remark, &["dim-label"]));
    remark.set_hexpand(true);
    remark.set_xalign(1.0);
    let heading = row(12, &[title.upcast_ref(), remark.upcast_ref()]);
    heading.set_margin_top(8);
    heading
}

/// A picture with two lines beside it, which the keyboard stops on.
fn entry(picture: &str, title: &str, detail: &str) -> gtk::Box {
    let (entry, lines) = (readable(0, &[]), column(0, &[]));
    lines.set_valign(gtk::Align::Center);
    lines.set_hexpand(true);
    for line in [paragraph(title, &["heading"]), paragraph(detail, &["caption"])] {
        line.set_max_width_chars(1);
        lines.append(&line);
    }
    entry.append(&row(10, &[art::image(picture, 36).upcast_ref(), lines.upcast_ref()]));
    entry.set_spoken(&format!("{title}. {detail}"));
    entry
}

fn picture(mode: &Mode) -> &'static str {
    match (mode.game, mode.depth) {
        (Game::Payday, _) => "wages",
        (_, None) => "sword",
        (_, Some(0)) => "dragon",
        _ => "stairs",
    }
}

fn bests(records: &Records) -> gtk::Box {
    let card = column(10, &["card", "panel"]);
    for (mode, standing) in records.standings() {
        card.append(&entry(picture(mode), &mode.to_string(), &words::standing(&standing)));
    }
    if records.games.is_empty() {
        card.append(&entry(
            "flag",
            &tr!("No games yet"),
            &tr!("Finish an adventure or a game of PayDay, and it is kept here."),
        ));
    }
    card
}

fn achievements(records: &Records) -> gtk::Grid {
    let grid = gtk::Grid::builder()
        .column_homogeneous(true)
        .column_spacing(8)
        .row_spacing(10)
        .css_classes(["card", "panel"])
        .build();
    let mut all = Achievement::ALL.map(|achievement| (achievement, records.has(achievement)));
    all.sort_by_key(|(_, is_earned)| !is_earned);
    for (at, (achievement, is_earned)) in (0..).zip(all) {
        let (name, how) = (achievement.to_string(), words::how_to_earn(achievement));
        let entry = entry(if is_earned { medal(achievement) } else { "lock" }, &name, &how);
        entry.set_spoken(&match is_earned {
            true => tr!("{name}, earned. {how}", name, how),
            false => tr!("{name}, not yet earned. {how}", name, how),
        });
        entry.add_css_class(if is_earned { "earned" } else { "unearned" });
        grid.attach(&entry, at % 2, at / 2, 1, 1);
    }
    grid
}

fn who_and_when(result: &GameResult) -> String {
    format!("{} · {}", text::name(&result.player, 40), local_time(result.ended.when))
}

fn history(records: &Records) -> gtk::Box {
    let card = column(10, &["card", "panel"]);
    for result in records.games.iter().rev().take(LATEST) {
        let picture = if result.outcome == Ending::Won { "trophy" } else { picture(&result.mode) };
        card.append(&entry(picture, &who_and_when(result), &text::name(&result.text, 300)));
    }
    card.set_visible(!records.games.is_empty());
    card
}

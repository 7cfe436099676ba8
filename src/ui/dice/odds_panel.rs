//! The odds of what is typed, or what is wrong with it, or how to write it.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmWidgetExt, gtk};

use super::chart::Chart;
use super::odds_card::OddsCard;
use crate::dice::{Expression, NotationError, percent};
use crate::ui::send;

pub struct OddsPanel {
    card: OddsCard,
    /// What is typed, if it can be read.
    wanted: Option<(String, Expression)>,
    /// One expression is worked on at a time, so that fast typing does not pile up threads.
    busy: bool,
    chart: Option<Arc<Chart>>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Typed(String),
    /// What was typed, and why rolling it failed.
    Failed(String, NotationError),
    TargetChanged,
    /// The pointer is this far across the chart.
    Pointed(f64),
    Clicked(f64),
}

/// Enter was pressed in the target field.
#[derive(Clone, Debug)]
pub struct RollNow;

#[derive(Debug)]
pub struct Answer(String, Result<Arc<Chart>, NotationError>);

impl Component for OddsPanel {
    type Init = ();
    type Input = Input;
    type Output = RollNow;
    type CommandOutput = Answer;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .css_classes(["card", "odds"])
            .build()
    }

    fn init((): (), root: gtk::Box, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let card = OddsCard::build(&root, sender.input_sender());
        card.target.connect_activate(send(sender.output_sender(), RollNow));
        ComponentParts { model: Self { card, wanted: None, busy: false, chart: None }, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &gtk::Box) {
        let bar_at = |x| {
            let chart = self.chart.as_ref()?;
            Some((chart, chart.bar_at(x, self.card.area.width().into())?))
        };
        match message {
            Input::Typed(typed) => {
                self.wanted = None;
                match Expression::parse(&typed) {
                    Ok(expression) => self.wanted = Some((typed, expression)),
                    Err(_) if typed.trim().is_empty() => self.card.show_help(),
                    Err(error) => self.card.show_problem(&typed, &error),
                }
                root.set_class_active("stale", self.wanted.is_some());
                self.start(&sender);
            }
            Input::Failed(typed, error) => self.card.show_problem(&typed, &error),
            Input::TargetChanged => {
                let target = self.card.check_target();
                self.chart.iter().for_each(|chart| self.card.describe(chart, target));
            }
            Input::Pointed(x) => {
                let words = bar_at(x).map(|(chart, bar)| {
                    let reach = chart.odds.percent_at_least(bar.lowest);
                    let (totals, chance) = (bar.totals(), percent(bar.chance));
                    format!("{totals}: {chance}\n{} or more: {reach}", bar.lowest)
                });
                self.card.area.set_tooltip_text(words.as_deref());
            }
            Input::Clicked(x) => {
                bar_at(x).inspect(|(_, bar)| self.card.target.set_text(&bar.lowest.to_string()));
            }
        }
    }

    fn update_cmd(
        &mut self,
        Answer(typed, answer): Answer,
        sender: ComponentSender<Self>,
        root: &gtk::Box,
    ) {
        self.busy = false;
        if self.wanted.as_ref().is_none_or(|(wanted, _)| *wanted != typed) {
            return self.start(&sender);
        }
        root.remove_css_class("stale");
        match &answer {
            Ok(chart) => self.card.show_chart(chart),
            Err(error) => self.card.show_problem(&typed, error),
        }
        self.chart = answer.ok();
    }
}

impl OddsPanel {
    fn start(&mut self, sender: &ComponentSender<Self>) {
        if let Some((typed, expression)) = self.wanted.clone().filter(|_| !self.busy) {
            self.busy = true;
            sender.spawn_oneshot_command(move || {
                Answer(typed, expression.odds().map(|odds| Arc::new(Chart::new(odds))))
            });
        }
    }
}

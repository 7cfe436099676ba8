//! The odds of what is typed, or what is wrong with it, or how to write it.

use std::sync::Arc;

use relm4::gtk::{self, pango, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender, RelmWidgetExt};
use tr::tr;

use super::chart::Chart;
use crate::dice::{Expression, NotationError, Odds};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{FieldError, Named, centred, column, label, paragraph, row};
use crate::wording::dice as words;

pub struct OddsCard {
    shown: Shown,
    /// What is typed, while its odds are being worked out.
    pending: Option<(String, Expression)>,
    /// One expression is worked on at a time, so that fast typing does not pile up threads.
    is_busy: bool,
    target: Option<i64>,
    target_error: FieldError,
}

#[derive(Debug)]
pub enum Shown {
    Help,
    /// What was typed, and what is wrong with it.
    Problem(String, NotationError),
    Chart(Arc<Chart>),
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

#[relm4::component(pub)]
impl Component for OddsCard {
    type Init = ();
    type Input = Input;
    type Output = RollNow;
    /// What was typed, and what to show for it.
    type CommandOutput = (String, Shown);

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            add_css_class: "card",
            add_css_class: "odds",
            #[watch]
            set_class_active: ("stale", model.pending.is_some()),

            append = &examples() -> gtk::Box {
                set_vexpand: true,
                set_valign: gtk::Align::Center,
                #[watch]
                set_visible: matches!(model.shown, Shown::Help),
            },
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_vexpand: true,
                set_valign: gtk::Align::Center,
                add_css_class: "odds-face",
                #[watch]
                set_visible: matches!(model.shown, Shown::Problem(..)),

                append = &label("", &["pointer", "monospace"]) -> gtk::Label {
                    set_halign: gtk::Align::Center,
                    #[watch]
                    set_label: &model.of_problem(|typed, error| error.pointer(typed, 11)),
                    #[watch]
                    set_spoken: &model.of_problem(|_, error| tr!("At character {place}", place = error.place + 1)),
                },
                append = &centred("", "body") -> gtk::Label {
                    #[watch]
                    set_label: &model.of_problem(|_, error| error.to_string()),
                },
            },
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 6,
                set_vexpand: true,
                add_css_class: "odds-face",
                #[watch]
                set_visible: model.chart().is_some(),

                gtk::Box {
                    set_spacing: 12,

                    append = &line("heading") -> gtk::Label {
                        set_hexpand: true,
                        #[watch]
                        set_label: &model.of_odds(|odds| Some(tr!("Mean {mean}", mean = words::mean(odds)))),
                    },
                    append = &line("dim-label") -> gtk::Label {
                        #[watch]
                        set_label: &model.of_odds(|odds| Some(words::range(odds))),
                    },
                },
                #[name = "area"]
                gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img).build() {
                    set_content_height: 108,
                    set_vexpand: true,
                    add_css_class: "caption",
                    add_controller = gtk::EventControllerMotion {
                        connect_motion[input] => move |_, x, _| input.emit(Input::Pointed(x)),
                    },
                    add_controller = gtk::GestureClick {
                        connect_released[input] => move |_, _, x, _| input.emit(Input::Clicked(x)),
                    },
                },
                append = &paragraph("", &["caption", "dim-label"]) -> gtk::Label {
                    #[watch]
                    set_label: &model.of_odds(words::tail),
                    #[watch]
                    set_visible: !model.of_odds(words::tail).is_empty(),
                },
            },
            gtk::Box {
                set_spacing: 10,
                set_margin_top: 8,

                gtk::Label::with_mnemonic(&tr!("_Target")) { set_mnemonic_widget: Some(&target) },
                #[local]
                target -> gtk::Entry {
                    set_width_chars: 5,
                    set_max_width_chars: 5,
                    set_input_purpose: gtk::InputPurpose::Number,
                    connect_changed: send(&input, Input::TargetChanged),
                    connect_activate: send(sender.output_sender(), RollNow),
                },
                append = &line("reach") -> gtk::Label {
                    set_hexpand: true,
                    set_xalign: 1.0,
                    #[watch]
                    set_label: &model.of_odds(|odds| Some(words::target(odds, model.target?))),
                    #[watch]
                    set_visible: model.chart().is_some(),
                },
            },
            append: &model.target_error.label,
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (input, target) = (sender.input_sender().clone(), gtk::Entry::new());
        let target_error = FieldError::new(&target, &tr!("A total to reach or beat"));
        let model =
            Self { shown: Shown::Help, pending: None, is_busy: false, target: None, target_error };
        let widgets = view_output!();
        widgets.target.set_spoken(&tr!("Target"));
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        let bar_at = |x| {
            let chart = self.chart()?;
            Some((&chart.odds, chart.bar_at(x, widgets.area.width().into())?))
        };
        match message {
            Input::Typed(typed) => {
                self.pending = None;
                match Expression::parse(&typed) {
                    Ok(expression) => self.pending = Some((typed, expression)),
                    Err(_) if typed.trim().is_empty() => self.shown = Shown::Help,
                    Err(error) => self.shown = Shown::Problem(typed, error),
                }
                self.start_pending(&sender);
            }
            Input::Failed(typed, error) => self.shown = Shown::Problem(typed, error),
            Input::TargetChanged => {
                let typed = widgets.target.text();
                self.target = text::parse_number(&typed);
                let is_wrong =
                    self.target.is_none() && !["", "-", "−", "+"].contains(&typed.trim());
                let problem = is_wrong.then(|| tr!("The target must be a whole number."));
                self.target_error.show(problem.as_deref());
                self.draw_chart(&widgets.area);
            }
            Input::Pointed(x) => {
                let tooltip = bar_at(x).map(|(odds, bar)| {
                    let (totals, chance) = (words::totals(&bar), words::percent(bar.chance));
                    format!("{totals}: {chance}\n{}", words::target(odds, bar.lowest))
                });
                return widgets.area.set_tooltip_text(tooltip.as_deref());
            }
            Input::Clicked(x) => {
                bar_at(x).inspect(|(_, bar)| widgets.target.set_text(&bar.lowest.to_string()));
            }
        }
        self.update_view(widgets, sender);
    }

    fn update_cmd_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        (typed, answer): (String, Shown),
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        self.is_busy = false;
        if self.pending.take_if(|(pending, _)| *pending == typed).is_some() {
            self.shown = answer;
            self.draw_chart(&widgets.area);
        }
        self.start_pending(&sender);
        self.update_view(widgets, sender);
    }
}

impl OddsCard {
    fn start_pending(&mut self, sender: &ComponentSender<Self>) {
        if let Some((typed, expression)) = self.pending.clone().filter(|_| !self.is_busy) {
            self.is_busy = true;
            sender.spawn_oneshot_command(move || match expression.odds() {
                Ok(odds) => (typed, Shown::Chart(Chart::new(odds).into())),
                Err(error) => (typed.clone(), Shown::Problem(typed, error)),
            });
        }
    }

    fn chart(&self) -> Option<&Arc<Chart>> {
        if let Shown::Chart(chart) = &self.shown { Some(chart) } else { None }
    }

    fn draw_chart(&self, area: &gtk::DrawingArea) {
        self.chart().inspect(|&chart| chart.clone().show(area, self.target));
    }

    fn of_odds(&self, words: impl Fn(&Odds) -> Option<String>) -> String {
        self.chart().and_then(|chart| words(&chart.odds)).unwrap_or_default()
    }

    fn of_problem(&self, words: fn(&str, &NotationError) -> String) -> String {
        if let Shown::Problem(typed, error) = &self.shown { words(typed, error) } else { "".into() }
    }
}

fn line(class: &str) -> gtk::Label {
    let line = label("", &[class]);
    line.set_ellipsize(pango::EllipsizeMode::End);
    line
}

/// Not a grid, which would claim the height that its words need at their narrowest.
fn examples() -> gtk::Box {
    let lines = column(4, &["odds-face"]);
    for (example, meaning) in [
        ("2d6 + 3", tr!("Add, or use - * / and brackets")),
        ("2d20kh1", tr!("Keep the highest, or kl lowest")),
        ("4d6dl1", tr!("Drop the lowest, or dh highest")),
        ("3d6!", tr!("Explode on the top face")),
        ("2d6ro<3", tr!("Reroll 1 and 2, once")),
        ("1d8rr1", tr!("Reroll 1 until it passes")),
        ("d%  4dF", tr!("Percentile and Fate dice")),
    ] {
        let example = label(example, &["example", "monospace"]);
        example.set_width_chars(8);
        let meaning = paragraph(&meaning, &["meaning"]);
        lines.append(&row(14, &[example.upcast_ref(), meaning.upcast_ref()]));
    }
    lines
}

//! The widgets of the odds panel: one of three faces, with the target under it.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{Sender, gtk};

use super::chart::Chart;
use super::odds_panel::Input;
use crate::dice::NotationError;
use crate::ui::send;
use crate::ui::widgets::{FieldError, Named, centred, column, label, paragraph, row};

const EXAMPLES: [(&str, &str); 7] = [
    ("2d6 + 3", "Add, or use - * / and brackets"),
    ("2d20kh1", "Keep the highest, or kl lowest"),
    ("4d6dl1", "Drop the lowest, or dh highest"),
    ("3d6!", "Explode on the top face"),
    ("2d6ro<3", "Reroll 1 and 2, once"),
    ("1d8rr1", "Reroll 1 until it passes"),
    ("d%  4dF", "Percentile and Fate dice"),
];

pub struct OddsCard {
    pub area: gtk::DrawingArea,
    pub target: gtk::Entry,
    target_error: FieldError,
    help: gtk::Box,
    problem: gtk::Box,
    pointer: gtk::Label,
    why: gtk::Label,
    odds: gtk::Box,
    mean: gtk::Label,
    range: gtk::Label,
    reach: gtk::Label,
    tail: gtk::Label,
}

impl OddsCard {
    pub fn build(root: &gtk::Box, input: &Sender<Input>) -> Self {
        let area = gtk::DrawingArea::builder()
            .content_height(108)
            .vexpand(true)
            .css_classes(["caption"])
            .accessible_role(gtk::AccessibleRole::Img)
            .build();
        follow_the_pointer(&area, input);
        relm4::view! {
            target = gtk::Entry {
                set_width_chars: 5,
                set_max_width_chars: 5,
                set_input_purpose: gtk::InputPurpose::Number,
                connect_changed: send(input, Input::TargetChanged),
            },
            problem = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_valign: gtk::Align::Center,
                append: pointer = &label("", &["pointer", "monospace"]) {
                    set_halign: gtk::Align::Center,
                },
                append: why = &centred("", "body") {},
            },
        }
        let target_error = FieldError::new(&target, "A total to reach or beat");
        relm4::view! {
            odds = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 6,

                gtk::Box {
                    set_spacing: 12,
                    append: mean = &line("heading") { set_hexpand: true },
                    append: range = &line("dim-label") {},
                },
                append: &area,
                append: tail = &paragraph("", &["caption", "dim-label"]) {},
            },
            aim = gtk::Box {
                set_spacing: 10,
                set_margin_top: 8,

                gtk::Label::with_mnemonic("_Target") { set_mnemonic_widget: Some(&target) },
                append: &target,
                append: reach = &line("reach") { set_hexpand: true, set_xalign: 1.0 },
            },
        }
        target.set_spoken("Target");
        let help = help();
        let card = Self {
            area,
            target,
            target_error,
            help,
            problem,
            pointer,
            why,
            odds,
            mean,
            range,
            reach,
            tail,
        };
        for face in card.faces() {
            face.set_vexpand(true);
            face.add_css_class("odds-face");
            root.append(face);
        }
        root.append(&aim);
        root.append(&card.target_error.label);
        card.show_help();
        card
    }

    pub fn show_help(&self) {
        self.turn_to(&self.help);
    }

    pub fn show_problem(&self, typed: &str, error: &NotationError) {
        self.pointer.set_label(&error.pointer(typed, 11));
        self.pointer.set_spoken(&format!("At character {}", error.place + 1));
        self.why.set_label(&error.message);
        self.turn_to(&self.problem);
    }

    pub fn show_chart(&self, chart: &Arc<Chart>) {
        self.describe(chart, self.check_target());
        self.turn_to(&self.odds);
    }

    /// Reads the target, and complains beside it if it is no number.
    pub fn check_target(&self) -> Option<i64> {
        let typed = self.target.text().trim().replace('−', "-");
        let target = typed.parse::<i64>().ok();
        let wrong = target.is_none() && !["", "-", "+"].contains(&typed.as_str());
        self.target_error.show(wrong.then_some("The target must be a whole number."));
        target
    }

    /// Draws the chart and words it.
    pub fn describe(&self, chart: &Arc<Chart>, target: Option<i64>) {
        let odds = &chart.odds;
        let reach =
            target.map(|total| format!("{total} or more: {}", odds.percent_at_least(total)));
        self.reach.set_label(&reach.unwrap_or_default());
        self.mean.set_label(&format!("Mean {}", odds.rounded_mean()));
        self.range.set_label(&odds.range());
        self.tail.set_label(&odds.tail().unwrap_or_default());
        self.tail.set_visible(odds.cut() > 0.0);
        chart.clone().show(&self.area, target);
    }

    fn faces(&self) -> [&gtk::Widget; 3] {
        [self.help.upcast_ref(), self.problem.upcast_ref(), self.odds.upcast_ref()]
    }

    fn turn_to(&self, shown: &impl IsA<gtk::Widget>) {
        self.faces().into_iter().for_each(|face| face.set_visible(face == shown.as_ref()));
        self.reach.set_visible(self.odds.get_visible());
    }
}

fn line(class: &str) -> gtk::Label {
    let line = label("", &[class]);
    line.set_ellipsize(gtk::pango::EllipsizeMode::End);
    line
}

/// Not a grid, which would claim the height that its words need at their narrowest.
fn help() -> gtk::Box {
    let lines = column(4, &[]);
    lines.set_valign(gtk::Align::Center);
    for (example, meaning) in EXAMPLES {
        let example = label(example, &["example", "monospace"]);
        example.set_width_chars(8);
        lines.append(&row(
            14,
            &[example.upcast_ref(), paragraph(meaning, &["meaning"]).upcast_ref()],
        ));
    }
    lines
}

fn follow_the_pointer(area: &gtk::DrawingArea, input: &Sender<Input>) {
    let (motion, pointed) = (gtk::EventControllerMotion::new(), input.clone());
    motion.connect_motion(move |_, x, _| pointed.emit(Input::Pointed(x)));
    area.add_controller(motion);
    let (click, clicked) = (gtk::GestureClick::new(), input.clone());
    click.connect_released(move |_, _, x, _| clicked.emit(Input::Clicked(x)));
    area.add_controller(click);
}

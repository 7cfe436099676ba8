//! The form's scores, for one method: typed or slid, or else picked from those that were rolled.

use relm4::gtk::{self, prelude::*};
use relm4::{ComponentParts, ComponentSender, SimpleComponent};
use tr::tr;

use super::grid::{FieldGrid, FieldInput, FieldOutput};
use crate::roster::{Draft, Field};
use crate::rules::{Attribute, Method};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Mnemonics, Named, drop_down, label, on_keys, plain_button, row};

pub struct Scores {
    pub grid: FieldGrid,
    mnemonics: Mnemonics,
    /// For each attribute, a label that shows its final score if that differs, or else this range.
    totals: Vec<(gtk::Label, String)>,
    points_left: gtk::Label,
}

#[derive(Debug)]
pub enum Input {
    Field(FieldInput),
    Show(Box<Draft>),
}

#[relm4::component(pub)]
impl SimpleComponent for Scores {
    /// With the labels of the other fields, and the mnemonics that those have taken.
    type Init = (Draft, gtk::SizeGroup, Mnemonics);
    type Input = Input;
    type Output = FieldOutput;

    view! {
        gtk::Grid {
            set_row_spacing: 6,
            set_column_spacing: 14,
            set_margin_top: 10,
            set_margin_bottom: 10,
        }
    }

    fn init(
        (draft, captions, mnemonics): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let mut model = Self {
            grid: FieldGrid::new(&root, captions, sender.output_sender()),
            mnemonics,
            totals: Vec::new(),
            points_left: label("", &["chip", "numeric"]),
        };
        model.add_method(&draft);
        for attribute in &draft.ruleset().attributes {
            model.add_attribute(attribute, &draft);
        }
        model.show(&draft);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, _: ComponentSender<Self>) {
        match message {
            Input::Field(message) => self.grid.update(message),
            Input::Show(draft) => self.show(&draft),
        }
    }
}

impl Scores {
    /// Shows what follows from the draft as a whole: final scores, and points left.
    fn show(&self, draft: &Draft) {
        let (rules, character) = (draft.ruleset(), draft.so_far());
        let sheet = character.sheet(rules);
        for (at, (attribute, (total, range))) in
            rules.attributes.iter().zip(&self.totals).enumerate()
        {
            let base = i64::from(character.base_score(attribute));
            let (words, classes) = match sheet.value(at) {
                Ok(score) if score != base => (format!("→ {score}"), ["heading", "accent"]),
                _ => (range.clone(), ["dim-label", "caption"]),
            };
            total.set_label(&words);
            total.set_css_classes(&classes);
        }
        let left = draft.method().and_then(|method| method.points_left(&draft.scores()));
        self.points_left.set_visible(left.is_some());
        self.points_left
            .set_label(&tr!("{points} left", points = text::integer(left.unwrap_or(0), false)));
        self.grid.update(FieldInput::ShowError(Field::Method, draft.check(&Field::Method).err()));
    }

    fn add_method(&mut self, draft: &Draft) {
        let methods = &draft.ruleset().methods;
        if methods.is_empty() {
            return;
        }
        let current = methods.iter().position(|method| method.name == draft.text(&Field::Method));
        let current = current.or_else(|| methods.iter().position(Method::is_typing));
        // An edit starts from the scores as they are, even where no method lets them be typed.
        let names = methods.iter().map(|method| method.name.clone());
        let names = names.chain(current.is_none().then(|| tr!("As They Are")));
        let list = drop_down(&tr!("Scores"), names, current.unwrap_or(methods.len()));
        list.set_hexpand(true);
        let output = self.grid.output.clone();
        list.connect_selected_notify(move |list| {
            output.emit(FieldOutput::PickedMethod(list.selected() as usize))
        });
        self.points_left.set_valign(gtk::Align::Center);
        let cell = row(8, &[list.upcast_ref(), self.points_left.upcast_ref()]);
        if let Some(at) = current.filter(|at| methods[*at].dice.is_some()) {
            let again = plain_button(&tr!("Roll Again"));
            again.connect_clicked(send(&self.grid.output, FieldOutput::PickedMethod(at)));
            cell.append(&again);
        }
        self.grid.add(Field::Method, &self.mnemonics.mark(&tr!("Scores by")), "", &list, &cell);
    }

    fn add_attribute(&mut self, attribute: &Attribute, draft: &Draft) {
        let field = Field::Attribute(attribute.key.clone());
        let method = draft.method().filter(|_| !attribute.minor);
        let (min, max) = match method.and_then(Method::for_sale) {
            Some((least, most)) => (attribute.nearest(least), attribute.nearest(most)),
            None => (attribute.min, attribute.max),
        };
        let (cell, total) = (row(4, &[]), label("", &[]));
        let (control, range): (gtk::Widget, _) =
            if method.is_some_and(|method| method.dice.is_some() || method.array.is_some()) {
                let list =
                    self.swapper(attribute, attribute.parse(&draft.text(&field)), draft.scores());
                cell.append(&list);
                (list.upcast(), String::new())
            } else {
                let entry = self.grid.entry(field.clone(), draft);
                cell.append(&entry);
                cell.append(&slider(&entry, attribute, (min, max)));
                (entry.upcast(), format!("{min}–{max}"))
            };
        total.set_width_chars(5);
        total.set_xalign(1.0);
        cell.append(&total);
        self.totals.push((total, range));
        let hint = tr!("From {min} to {max}", min, max);
        self.grid.add(field, &self.mnemonics.mark(&attribute.name), &hint, &control, &cell);
    }

    /// A list of all the scores. Picking one that another attribute has swaps the two.
    fn swapper(
        &self,
        attribute: &Attribute,
        own: Option<i32>,
        mut scores: Vec<i32>,
    ) -> gtk::DropDown {
        scores.sort_unstable_by(|a, b| b.cmp(a));
        scores.dedup();
        let selected = scores.iter().position(|score| Some(*score) == own).unwrap_or(0);
        let list = drop_down(&attribute.name, scores.iter().map(ToString::to_string), selected);
        list.set_hexpand(true);
        let (key, output) = (attribute.key.clone(), self.grid.output.clone());
        list.connect_selected_notify(move |list| {
            if let Some(score) = scores.get(list.selected() as usize) {
                output.emit(FieldOutput::Swapped(key.clone(), *score));
            }
        });
        list
    }
}

/// Makes `entry` the field for a score, and gives it a slider over `range`. It is an entry and not
/// a spin button, which would silently turn 101 into 100.
fn slider(entry: &gtk::Entry, attribute: &Attribute, (least, most): (i32, i32)) -> gtk::Scale {
    entry.set_width_chars(4);
    entry.set_max_width_chars(4);
    EditableExt::set_alignment(entry, 0.5);
    entry.set_input_purpose(gtk::InputPurpose::Digits);
    let range = gtk::Adjustment::new(0.0, least.into(), most.into(), 1.0, 10.0, 0.0);
    let slider = gtk::Scale::new(gtk::Orientation::Horizontal, Some(&range));
    slider.set_value(attribute.parse(&entry.text()).unwrap_or(attribute.start).into());
    slider.set_round_digits(0);
    slider.set_hexpand(true);
    slider.set_can_focus(false);
    slider.set_spoken(&text::line(&tr!("{score} slider", score = attribute.name)));
    // The wheel scrolls the form. It must not change a score that happens to pass under it.
    for controller in slider.observe_controllers().into_iter().flatten() {
        if let Ok(wheel) = controller.downcast::<gtk::EventControllerScroll>() {
            wheel.set_propagation_phase(gtk::PropagationPhase::None);
        }
    }
    bind(entry, &slider, &Attribute { min: least, max: most, ..attribute.clone() });
    slider
}

/// Keeps a slider and its entry in step, and lets the arrow keys change the number.
fn bind(entry: &gtk::Entry, slider: &gtk::Scale, attribute: &Attribute) {
    let (rules, follower) = (attribute.clone(), slider.downgrade());
    entry.connect_changed(move |entry| {
        if let (Some(score), Some(slider)) = (rules.parse(&entry.text()), follower.upgrade()) {
            slider.set_value(score.into());
        }
    });
    let (rules, follower) = (attribute.clone(), entry.downgrade());
    slider.connect_value_changed(move |slider| {
        let score = slider.value().round() as i32;
        if let Some(entry) =
            follower.upgrade().filter(|entry| rules.parse(&entry.text()) != Some(score))
        {
            entry.set_text(&score.to_string());
            entry.set_position(-1);
        }
    });
    for (keys, step) in [("Up", 1.0), ("Down", -1.0), ("Page_Up", 10.0), ("Page_Down", -10.0)] {
        let range = slider.adjustment();
        on_keys(entry, keys, move |_| range.set_value(range.value() + step));
    }
}

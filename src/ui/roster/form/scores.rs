//! The controls for one score: typed or slid, or else picked from those that were dealt.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::Input;
use crate::rules::Attribute;
use crate::text;
use crate::ui::widgets::{Named, drop_down, on_keys};

/// Makes `entry` the field for a score, and gives it a slider over `range`. It is an entry and not
/// a spin button, which would silently turn 101 into 100.
pub fn slider(entry: &gtk::Entry, attribute: &Attribute, (least, most): (i32, i32)) -> gtk::Scale {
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
    slider.set_spoken(&text::line(&format!("{} slider", attribute.name)));
    // The wheel scrolls the form. It must not change a score that happens to pass under it.
    for controller in slider.observe_controllers().into_iter().flatten() {
        if let Ok(wheel) = controller.downcast::<gtk::EventControllerScroll>() {
            wheel.set_propagation_phase(gtk::PropagationPhase::None);
        }
    }
    bind(entry, &slider, &Attribute { min: least, max: most, ..attribute.clone() });
    slider
}

/// Picking a score that another attribute has swaps the two.
pub fn dealt(
    attribute: &Attribute,
    own: Option<i32>,
    mut pool: Vec<i32>,
    input: &Sender<Input>,
) -> gtk::DropDown {
    pool.sort_unstable_by(|a, b| b.cmp(a));
    pool.dedup();
    let selected = pool.iter().position(|score| Some(*score) == own).unwrap_or(0);
    let list = drop_down(&attribute.name, pool.iter().map(ToString::to_string), selected);
    list.set_hexpand(true);
    let (key, input) = (attribute.key.clone(), input.clone());
    list.connect_selected_notify(move |list| {
        pool.get(list.selected() as usize)
            .inspect(|score| input.emit(Input::Swap(key.clone(), **score)));
    });
    list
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

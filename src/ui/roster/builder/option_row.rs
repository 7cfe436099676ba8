//! One option in the builder's list.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::offers::{Mark, Offer};
use crate::text;
use crate::ui::widgets::{Named, column, decoration, label, paragraph, row};

pub struct OptionRow {
    pub widget: gtk::ListBoxRow,
    pub offer: Offer,
    effect: gtk::Label,
}

impl OptionRow {
    pub fn new(offer: &Offer, look: Mark) -> Self {
        let mark = gtk::Box::builder().valign(gtk::Align::Start).css_classes(["pick-mark"]).build();
        (look == Mark::OneOf).then(|| mark.add_css_class("round"));
        (look == Mark::Add).then(|| mark.add_css_class("bare"));
        match offer.times_picked {
            0 if look == Mark::Add => mark.append(&decoration("list-add-symbolic", 16)),
            0 => {}
            1 => mark.append(&decoration("object-select-symbolic", 14)),
            times => mark.append(&label(&times.to_string(), &["caption-heading"])),
        }
        mark.set_homogeneous(true);
        mark.first_child().inspect(|inside| inside.set_halign(gtk::Align::Center));
        let (words, effect) = (column(1, &[]), paragraph("", &["caption", "option-effect"]));
        words.set_hexpand(true);
        words.append(&paragraph(&text::name(&offer.name, text::NAME_LIMIT), &["option-name"]));
        for (line, class) in
            [(text::name(&offer.detail, 300), "dim-label"), (remark(offer), "option-remark")]
        {
            if !line.is_empty() {
                words.append(&paragraph(&line, &["caption", class]));
            }
        }
        effect.set_visible(false);
        words.append(&effect);
        let widget = gtk::ListBoxRow::builder()
            .child(&row(10, &[mark.upcast_ref(), words.upcast_ref()]))
            .build();
        for (class, holds) in [
            ("option", true),
            ("picked", offer.times_picked > 0),
            ("barred", offer.why_not.is_some()),
        ] {
            holds.then(|| widget.add_css_class(class));
        }
        // A screen reader hears a pick as a tick. It would call every other row "not selected".
        widget.set_selectable(false);
        if look != Mark::Add {
            use gtk::AccessibleTristate::{False, True};
            widget.update_state(&[gtk::accessible::State::Checked(if offer.times_picked > 0 {
                True
            } else {
                False
            })]);
        }
        let this = Self { widget, offer: offer.clone(), effect };
        this.show_effect("");
        this
    }

    pub fn show_effect(&self, effect: &str) {
        let Offer { name, detail, times_picked, .. } = &self.offer;
        self.effect.set_label(&text::name(effect, 300));
        self.effect.set_visible(!effect.is_empty());
        let picked = match times_picked {
            0 => String::new(),
            1 => tr!("picked"),
            times => tr!("picked {times} times", times),
        };
        let spoken = text::joined([name, &picked, detail, &remark(&self.offer), effect], ", ");
        self.widget.set_spoken(&text::name(&spoken, 600));
    }
}

fn remark(offer: &Offer) -> String {
    match &offer.why_not {
        _ if offer.is_house_rule => tr!("House rule"),
        why => why.as_ref().map(|why| text::name(&why.to_string(), 300)).unwrap_or_default(),
    }
}

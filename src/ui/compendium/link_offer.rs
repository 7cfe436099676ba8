//! The bar that offers to link an entry that a player typed to the compendium's.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::rules::Entry;
use crate::rules::compendium::Compendium;
use crate::text::quoted;
use crate::ui::widgets::{button, paragraph};
use crate::wording::compendium::subtitle;

/// It is hidden until [`show_link_offer`] finds something to offer.
pub fn link_offer(on_link: impl Fn(&gtk::Button) + 'static) -> gtk::Box {
    relm4::view! {
        bar = gtk::Box {
            set_spacing: 12,
            set_visible: false,
            add_css_class: "link-offer",

            append = &paragraph("", &[]) -> gtk::Label { set_hexpand: true },
            append = &button(&tr!("Lin_k")) -> gtk::Button {
                set_valign: gtk::Align::Center,
                connect_clicked: on_link,
            },
        }
    }
    bar
}

pub fn show_link_offer(bar: &gtk::Box, entry: &Entry, compendium: &Compendium) {
    let words = compendium.link_on_offer(entry).map(|real| match entry.copy {
        Some(_) => tr!("{name} has changed in its pack. Link it again to have the new one.", name = quoted(&real.name)),
        None => tr!(
            "The compendium has {name}: {what}. Linking adds its description, and keeps your numbers.",
            name = quoted(&real.name),
            what = crate::text::line(&subtitle(real, &compendium.rules, false))
        ),
    });
    bar.set_visible(words.is_some());
    if let Some((label, words)) = bar.first_child().and_downcast::<gtk::Label>().zip(words) {
        label.set_label(&words);
    }
}

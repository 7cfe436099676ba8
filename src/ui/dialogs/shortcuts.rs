//! The shortcut of each action in the menus.

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw, gtk};
use tr::tr;

use crate::ui::actions::{Action, Item, MENUS};
use crate::ui::widgets::{Named, titled_list};

pub struct Shortcuts;

#[relm4::component(pub)]
impl SimpleComponent for Shortcuts {
    /// The actions that the menus offer.
    type Init = Vec<Action>;
    type Input = ();
    type Output = ();

    view! {
        #[root]
        super::frame(460) -> adw::Window {
            set_title: Some(&tr!("Keyboard Shortcuts")),
        },
        body = gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 18,
            add_css_class: "dialog-body",
        }
    }

    fn init(
        offered: Self::Init,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Self;
        let widgets = view_output!();
        for menu in MENUS.iter() {
            let group = titled_list(&menu.title());
            menu.items()
                .filter(|item| !item.keys.is_empty() && offered.contains(&item.action))
                .for_each(|item| group.add(&row(item)));
            widgets.body.append(&group);
        }
        super::fill(&root, &super::closing_header(), &widgets.body);
        ComponentParts { model, widgets }
    }
}

fn row(item: &Item) -> adw::ActionRow {
    let row = adw::ActionRow::builder().title(item.title()).build();
    // The keypad's twin of a key goes without saying.
    let keys: Vec<&str> = item.keys.iter().copied().filter(|key| !key.starts_with("KP_")).collect();
    row.add_suffix(
        &gtk::ShortcutLabel::builder()
            .accelerator(keys.join(" "))
            .valign(gtk::Align::Center)
            .build(),
    );
    let in_words = keys
        .iter()
        .filter_map(|key| gtk::accelerator_parse(*key))
        .map(|(key, held)| gtk::accelerator_get_label(key, held));

    row.set_spoken(&format!("{}: {}", item.title(), crate::text::one_of(in_words)));
    row
}

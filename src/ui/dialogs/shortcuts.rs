//! Every shortcut in the table of actions.

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw, gtk};

use crate::ui::actions::{Item, MENUS};
use crate::ui::widgets::{Named, titled_list};

pub struct Shortcuts;

impl SimpleComponent for Shortcuts {
    type Init = ();
    type Input = ();
    type Output = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        super::frame(460)
    }

    fn init((): (), window: adw::Window, _: ComponentSender<Self>) -> ComponentParts<Self> {
        let body = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(18)
            .css_classes(["dialog-body"])
            .build();
        for menu in MENUS {
            let group = titled_list(&menu.title());
            for item in menu.items().filter(|item| !item.keys.is_empty()) {
                group.add(&row(item));
            }
            body.append(&group);
        }
        window.set_title(Some("Keyboard Shortcuts"));
        super::fill(&window, &super::closing_header(), &body);
        ComponentParts { model: Self, widgets: () }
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

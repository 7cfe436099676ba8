//! What surrounds the pages: header bar, menu bar, switchers and places for messages.

use relm4::adw::prelude::*;
use relm4::{Sender, adw, gtk};

use super::Input;
use super::menu_bar::menu_bar;
use crate::library::{Page, Settings};
use crate::ui::widgets::{Named, after_first_frame, children};
use crate::ui::{APP_ID, APP_NAME, compat};

/// Each page's title and icon, in the switcher's order.
const PAGES: &[(Page, &str, &str)] = &[
    (Page::Roster, "Roster", "hearthside-roster-symbolic"),
    (Page::Adventure, "Adventure", "hearthside-adventure-symbolic"),
    (Page::PayDay, "PayDay", "hearthside-payday-symbolic"),
];

pub struct Frame {
    pages: adw::ViewStack,
}

/// The widgets that tell the user what has happened.
pub struct Messages<'a> {
    /// Above the page, for as long as something needs an answer.
    pub bars: &'a [&'a gtk::Box],
    pub toast: &'a gtk::Revealer,
    pub status_line: &'a gtk::Box,
}

impl Frame {
    pub fn build(
        window: &adw::ApplicationWindow,
        settings: &Settings,
        messages: Messages,
        input: &Sender<Input>,
    ) -> Self {
        let pages =
            adw::ViewStack::builder().vexpand(true).hhomogeneous(false).vhomogeneous(false).build();
        let (switcher, narrow_switcher) = compat::page_switchers(&pages, APP_NAME);
        // The name stands in the middle when the switcher does not, and otherwise beside it.
        let brand = gtk::Label::builder()
            .label(APP_NAME)
            .ellipsize(gtk::pango::EllipsizeMode::End)
            .margin_start(7)
            .css_classes(["title"])
            .visible(false)
            .build();
        let named = brand.clone();
        after_first_frame(window, {
            let window = window.clone();
            move || {
                let width = window.bind_property("default-width", &named, "visible");
                width.transform_to(|_, width: i32| Some(width >= 700)).sync_create().build();
                window.set_icon_name(Some(APP_ID));
            }
        });
        relm4::view! {
            content = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar {
                    add_css_class: "joined",
                    set_centering_policy: adw::CenteringPolicy::Loose,
                    set_title_widget: Some(&switcher),
                    pack_start: &brand,
                },
                append = &menu_bar() -> gtk::PopoverMenuBar {
                    add_css_class: "menu-strip",
                    set_spoken: "Menu bar",
                },
                #[iterate]
                append: messages.bars.iter().copied(),
                gtk::Overlay {
                    set_child: Some(&pages),
                    add_overlay: messages.toast,
                },
                append: messages.status_line,
                append: &narrow_switcher,
            }
        }
        window.set_title(Some(APP_NAME));
        window.set_size_request(360, 420);
        // A size typed into the file by hand must not ask for more than a display server allows.
        window.set_default_size(settings.width.min(8192).into(), settings.height.min(8192).into());
        window.set_maximized(settings.maximized);
        window.set_content(Some(&content));
        let input = input.clone();
        pages.connect_visible_child_notify(move |pages| {
            // Screen readers would find the other pages too, each with its own game log.
            for page in children(pages) {
                let is_hidden = pages.visible_child().as_ref() != Some(&page);
                page.update_state(&[gtk::accessible::State::Hidden(is_hidden)]);
            }
            input.emit(Input::PageChanged)
        });
        Self { pages }
    }

    pub fn add_page(&self, page: Page, widget: &impl IsA<gtk::Widget>) {
        let (title, icon) = describe(page);
        self.pages.add_titled(widget, Some(title), title).set_icon_name(Some(icon));
    }

    pub fn show(&self, page: Page) {
        self.pages.set_visible_child_name(describe(page).0);
    }

    pub fn page(&self) -> Page {
        let shown = self.pages.visible_child_name();
        PAGES
            .iter()
            .find(|(_, title, _)| shown.as_deref() == Some(title))
            .map_or(Page::Roster, |(page, ..)| *page)
    }
}

fn describe(page: Page) -> (&'static str, &'static str) {
    let (_, title, icon) = PAGES[page as usize];
    (title, icon)
}

pub fn note_size(window: &adw::ApplicationWindow, settings: &mut Settings) {
    let (width, height) = window.default_size();
    settings.width = width.try_into().unwrap_or(settings.width);
    settings.height = height.try_into().unwrap_or(settings.height);
    settings.maximized = window.is_maximized();
}

//! What this program is, who made it, and its licence.

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw, gtk};

use crate::rules::Rulesets;
use crate::text;
use crate::ui::widgets::{Named, button, column, decoration, paragraph};
use crate::ui::{APP_ID, APP_NAME};

pub struct About;

impl SimpleComponent for About {
    type Init = Rulesets;
    type Input = ();
    type Output = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        super::frame(360)
    }

    fn init(
        rulesets: Rulesets,
        window: adw::Window,
        _: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        relm4::view! {
            body = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 8,
                add_css_class: "dialog-body",

                append: &decoration(APP_ID, 128),
                gtk::Label { set_label: APP_NAME, add_css_class: "display" },
                gtk::Label { set_label: "Character Creator", add_css_class: "title-4" },
                gtk::Label {
                    set_label: concat!("Version ", env!("CARGO_PKG_VERSION")),
                    set_halign: gtk::Align::Center,
                    add_css_class: "chip",
                },
                gtk::Label {
                    set_label: env!("CARGO_PKG_DESCRIPTION"),
                    set_wrap: true,
                    set_max_width_chars: 30,
                    set_justify: gtk::Justification::Center,
                    set_margin_top: 6,
                },
                gtk::Label { set_label: env!("CARGO_PKG_AUTHORS"), add_css_class: "heading", set_margin_top: 6 },
                gtk::Label {
                    set_label: concat!("Free software under the ", env!("CARGO_PKG_LICENSE"), " licence"),
                    add_css_class: "dim-label",
                },
                append: &credits(&rulesets),
                #[name = "close"]
                append = &button("_Close") -> gtk::Button {
                    set_action_name: Some("window.close"),
                    set_halign: gtk::Align::Center,
                    set_margin_top: 12,
                    add_css_class: "pill",
                },
            }
        }
        let header = adw::HeaderBar::builder().decoration_layout("").css_classes(["flat"]).build();
        window.set_title(Some(&format!("About {APP_NAME}")));
        super::fill(&window, &header, &body);
        GtkWindowExt::set_focus(&window, Some(&close));
        ComponentParts { model: Self, widgets: () }
    }
}

/// What the rulesets' licences require to be said.
fn credits(rulesets: &Rulesets) -> gtk::Expander {
    let list = column(4, &[]);
    for ruleset in rulesets.iter().filter(|ruleset| !ruleset.attribution.is_empty()) {
        let title = text::joined([&ruleset.name, &ruleset.licence], " · ");
        list.append(&paragraph(&text::line(&title), &["caption-heading"]));
        let words = paragraph(&text::line(&text::clip(&ruleset.attribution, 2_000)), &["caption"]);
        words.set_margin_bottom(6);
        list.append(&words);
    }
    let scroller = gtk::ScrolledWindow::builder()
        .hscrollbar_policy(gtk::PolicyType::Never)
        .overlay_scrolling(false)
        .min_content_height(150)
        .margin_top(6)
        .child(&list)
        .build();
    scroller.set_spoken("Licences");
    let credits = gtk::Expander::builder()
        .label("Rulesets’ _Licences")
        .use_underline(true)
        .expanded(true)
        .margin_top(10)
        .child(&scroller)
        .build();
    credits.set_spoken("Rulesets’ Licences");
    credits
}

//! What this program is, who made it, and its licence.

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw, gtk};
use tr::tr;

use crate::rules::Rulesets;
use crate::text;
use crate::ui::widgets::{Named, button, column, decoration, paragraph};
use crate::ui::{APP_ID, APP_NAME};

pub struct About;

#[relm4::component(pub)]
impl SimpleComponent for About {
    type Init = Rulesets;
    type Input = ();
    type Output = ();

    view! {
        #[root]
        super::frame(360) -> adw::Window {
            set_title: Some(&tr!("About {program}", program = APP_NAME)),
        },
        body = gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 8,
            add_css_class: "dialog-body",

            append: &decoration(APP_ID, 128),
            gtk::Label { set_label: APP_NAME, add_css_class: "display" },
            gtk::Label { set_label: &tr!("Character Creator"), add_css_class: "title-4" },
            gtk::Label {
                set_label: &tr!("Version {number}", number = env!("CARGO_PKG_VERSION")),
                set_halign: gtk::Align::Center,
                add_css_class: "chip",
            },
            gtk::Label {
                set_label: &tr!("Rosters of role-playing characters, and games for them to play"),
                set_wrap: true,
                set_max_width_chars: 30,
                set_justify: gtk::Justification::Center,
                set_margin_top: 6,
            },
            gtk::Label { set_label: env!("CARGO_PKG_AUTHORS"), add_css_class: "heading", set_margin_top: 6 },
            gtk::Label {
                set_label: &tr!("Free software under the {name} licence", name = env!("CARGO_PKG_LICENSE")),
                add_css_class: "dim-label",
            },
            gtk::Expander::with_mnemonic(&tr!("Rulesets’ _Licences")) {
                set_expanded: true,
                set_margin_top: 10,

                #[wrap(Some)]
                set_child = &gtk::ScrolledWindow {
                    set_hscrollbar_policy: gtk::PolicyType::Never,
                    set_overlay_scrolling: false,
                    set_min_content_height: 150,
                    set_margin_top: 6,
                    set_child: Some(&credits(&rulesets)),
                    set_spoken: &tr!("Licences"),
                },
                set_spoken: &tr!("Rulesets’ Licences"),
            },
            #[name = "close"]
            append = &button(&tr!("_Close")) -> gtk::Button {
                set_action_name: Some("window.close"),
                set_halign: gtk::Align::Center,
                set_margin_top: 12,
                add_css_class: "pill",
            },
        }
    }

    fn init(
        rulesets: Rulesets,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Self;
        let widgets = view_output!();
        let header = adw::HeaderBar::builder().decoration_layout("").css_classes(["flat"]).build();
        super::fill(&root, &header, &widgets.body);
        GtkWindowExt::set_focus(&root, Some(&widgets.close));
        ComponentParts { model, widgets }
    }
}

/// What the rulesets' licences require to be said.
fn credits(rulesets: &Rulesets) -> gtk::Box {
    let list = column(4, &[]);
    for ruleset in rulesets.iter().filter(|ruleset| !ruleset.attribution.is_empty()) {
        let title = text::joined([&ruleset.name, &ruleset.licence], " · ");
        list.append(&paragraph(&text::line(&title), &["caption-heading"]));
        let words = paragraph(&text::line(&text::clip(&ruleset.attribution, 2_000)), &["caption"]);
        words.set_margin_bottom(6);
        list.append(&words);
    }
    list
}

//! What the page shows when it has nobody to list: a wait, an invitation, or a damaged file.

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use crate::library::Trouble;
use crate::library::session::{Contents, Intent, View};
use crate::text::{self, quoted};
use crate::ui::APP_ID;
use crate::ui::actions::{Action, CharacterAction, RostersAction};
use crate::ui::widgets::{self, Named};

pub struct Placeholder;

impl Component for Placeholder {
    type Init = ();
    /// The roster, and whether to take the focus.
    type Input = (View, bool);
    type Output = Intent;
    type CommandOutput = ();
    type Root = adw::Bin;
    type Widgets = ();

    fn init_root() -> adw::Bin {
        let bin = adw::Bin::new();
        bin.set_child(Some(&spinner()));
        bin
    }

    fn init((): (), _: adw::Bin, _: ComponentSender<Self>) -> ComponentParts<Self> {
        ComponentParts { model: Self, widgets: () }
    }

    fn update(
        &mut self,
        (view, focus): (View, bool),
        sender: ComponentSender<Self>,
        bin: &adw::Bin,
    ) {
        let roster = quoted(view.name.as_str());
        let offers_others =
            !view.name.is_main() || matches!(view.contents, Contents::Unreadable(_));
        let buttons = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(8)
            .halign(gtk::Align::Center)
            .build();
        let button = |label: &str| {
            let button = widgets::button(label);
            button.add_css_class("pill");
            buttons.append(&button);
            button
        };
        let (icon, title, description) = match view.contents {
            Contents::Loading => return bin.set_child(Some(&spinner())),
            Contents::Open(_) => {
                button("Create _New Character")
                    .set_action_name(Some(&Action::Character(CharacterAction::New).name()));
                button("_Import…")
                    .set_action_name(Some(&Action::Character(CharacterAction::Import).name()));
                (
                    APP_ID,
                    "Pull Up a Chair".to_owned(),
                    format!("Nobody is in the roster {roster} yet. Create your first character."),
                )
            }
            Contents::Unreadable(trouble) => {
                let description = describe(&trouble);
                if let Some(backup) = trouble.newest_good {
                    let sender = sender.clone();
                    button("Restore Newest _Backup").connect_clicked(move |_| {
                        sender.output_sender().emit(Intent::Restore(backup.clone()))
                    });
                }
                if trouble.damaged {
                    button("Set _Aside and Start Empty")
                        .connect_clicked(move |_| sender.output_sender().emit(Intent::StartAfresh));
                }
                ("dialog-warning-symbolic", format!("{roster} Cannot Be Opened"), description)
            }
        };
        if offers_others {
            button("S_witch Roster…")
                .set_action_name(Some(&Action::Rosters(RostersAction::Switch).name()));
        }
        let page = adw::StatusPage::builder()
            .icon_name(icon)
            .title(title)
            .description(markup_escape_text(&text::lines(&description)))
            .child(&buttons)
            .build();
        page.add_css_class("compact");
        bin.set_child(Some(&page));
        if let Some(first) = buttons.first_child() {
            first.add_css_class("suggested-action");
            if focus {
                first.grab_focus();
            }
        }
    }
}

fn spinner() -> gtk::Spinner {
    let spinner = gtk::Spinner::builder()
        .spinning(true)
        .width_request(32)
        .height_request(32)
        .halign(gtk::Align::Center)
        .valign(gtk::Align::Center)
        .build();
    spinner.set_spoken("Opening the roster");
    spinner
}

fn describe(trouble: &Trouble) -> String {
    let way_out = match &trouble.newest_good {
        Some(backup) => format!(" The newest good backup has {}.", backup.describe()),
        None if trouble.damaged => {
            " There is no good backup. If you mend the file, it will open by itself.".into()
        }
        None => String::new(),
    };
    format!("{}\n\nThe file has been left as it is.{way_out}", trouble.message)
}

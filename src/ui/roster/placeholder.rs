//! What the page shows when it has nobody to list: a wait, an invitation, or a damaged file.

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use crate::library::session::{Contents, Intent, View};
use crate::library::{BackupSummary, Library, Trouble};
use crate::text::{self, quoted};
use crate::ui::APP_ID;
use crate::ui::actions::{Action, CharacterAction, RostersAction};
use crate::ui::widgets::{self, Named, holds_focus};

pub struct Placeholder {
    library: Library,
    view: Option<View>,
}

impl Component for Placeholder {
    type Init = Library;
    /// The roster, and whether to take the focus.
    type Input = (View, bool);
    type Output = Intent;
    /// The last save of a roster whose file has gone.
    type CommandOutput = Option<BackupSummary>;
    type Root = adw::Bin;
    type Widgets = ();

    fn init_root() -> adw::Bin {
        let bin = adw::Bin::new();
        bin.set_child(Some(&spinner()));
        bin
    }

    fn init(library: Library, _: adw::Bin, _: ComponentSender<Self>) -> ComponentParts<Self> {
        ComponentParts { model: Self { library, view: None }, widgets: () }
    }

    fn update(
        &mut self,
        (view, focus): (View, bool),
        sender: ComponentSender<Self>,
        bin: &adw::Bin,
    ) {
        if matches!(view.contents, Contents::Open(_)) {
            let (library, name) = (self.library.clone(), view.name.clone());
            sender.spawn_oneshot_command(move || library.left_behind(&name));
        }
        self.view = Some(view);
        self.show(None, focus, sender, bin);
    }

    fn update_cmd(
        &mut self,
        backup: Option<BackupSummary>,
        sender: ComponentSender<Self>,
        bin: &adw::Bin,
    ) {
        if backup
            .as_ref()
            .zip(self.view.as_ref())
            .is_some_and(|(backup, view)| backup.roster == view.name)
        {
            self.show(backup, holds_focus(bin), sender, bin);
        }
    }
}

impl Placeholder {
    fn show(
        &self,
        left_behind: Option<BackupSummary>,
        focus: bool,
        sender: ComponentSender<Self>,
        bin: &adw::Bin,
    ) {
        let Some(view) = &self.view else { return };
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
        let offer = |backup: BackupSummary| {
            let output = sender.output_sender().clone();
            button("Restore Newest _Backup")
                .connect_clicked(move |_| output.emit(Intent::Restore(backup.clone())));
        };
        let (icon, title, description) = match &view.contents {
            Contents::Loading => return bin.set_child(Some(&spinner())),
            Contents::Open(_) => {
                left_behind.clone().map(offer);
                button("Create _New Character")
                    .set_action_name(Some(&Action::Character(CharacterAction::New).name()));
                button("_Import…")
                    .set_action_name(Some(&Action::Character(CharacterAction::Import).name()));
                match left_behind {
                    Some(backup) => (
                        "user-trash-symbolic",
                        format!("{roster} Has Been Deleted"),
                        format!(
                            "Its newest backup has {}.",
                            crate::wording::library::backup(&backup)
                        ),
                    ),
                    None => (
                        APP_ID,
                        "Pull Up a Chair".to_owned(),
                        format!(
                            "Nobody is in the roster {roster} yet. Create your first character."
                        ),
                    ),
                }
            }
            Contents::Unreadable(trouble) => {
                trouble.newest_good.clone().map(offer);
                if trouble.damaged {
                    button("Set _Aside and Start Empty")
                        .connect_clicked(move |_| sender.output_sender().emit(Intent::StartAfresh));
                }
                ("dialog-warning-symbolic", format!("{roster} Cannot Be Opened"), describe(trouble))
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
        Some(backup) => {
            format!(" The newest good backup has {}.", crate::wording::library::backup(backup))
        }
        None if trouble.damaged => {
            " There is no good backup. If you mend the file, it will open by itself.".into()
        }
        None => String::new(),
    };
    format!("{}\n\nThe file has been left as it is.{way_out}", trouble.error)
}

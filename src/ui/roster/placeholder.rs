//! What the page shows when it has nobody to list: a wait, an invitation, or a damaged file.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentParts, ComponentSender, RelmWidgetExt, adw, gtk};
use tr::tr;

use crate::library::session::{Contents, Intent, View};
use crate::library::{BackupSummary, Library, RosterName};
use crate::rules::Ruleset;
use crate::text::{self, quoted};
use crate::ui::actions::{Action, CharacterAction, RostersAction};
use crate::ui::widgets::{Named, button, caption, children, clear, column, drop_down, holds_focus};
use crate::ui::{APP_ID, send};
use crate::wording;

pub struct Placeholder {
    library: Library,
    view: View,
    /// The newest good backup of a roster that is damaged or has been deleted.
    backup: Option<BackupSummary>,
    /// The id of the ruleset that the player is taken to play.
    usual_ruleset: Option<String>,
    /// Those in the list of games, which is made when it is first shown.
    rulesets: Vec<Arc<Ruleset>>,
}

#[derive(Debug)]
pub enum Output {
    Do(Intent),
    /// With the id of a ruleset.
    Plays(String),
}

#[derive(Clone, Debug)]
pub enum Input {
    Show { view: View, takes_focus: bool },
    UsualRuleset(String),
    Restore,
    StartEmpty,
}

#[relm4::component(pub)]
impl Component for Placeholder {
    type Init = Library;
    type Input = Input;
    type Output = Output;
    /// The last save of a roster whose file has gone.
    type CommandOutput = Option<BackupSummary>;

    view! {
        column(0, &[]) -> gtk::Box {
            set_vexpand: true,

            gtk::Spinner {
                set_spinning: true,
                set_size_request: (32, 32),
                set_vexpand: true,
                set_align: gtk::Align::Center,
                set_spoken: &tr!("Opening the roster"),
                #[watch]
                set_visible: matches!(model.view.contents, Contents::Loading),
            },
            append: page = &adw::StatusPage {
                set_vexpand: true,
                add_css_class: "compact",
                #[watch]
                set_visible: !matches!(model.view.contents, Contents::Loading),

                #[wrap(Some)]
                set_child = &column(18, &[]) -> gtk::Box {
                    set_halign: gtk::Align::Center,

                    append: games = &column(6, &[]) -> gtk::Box {
                        #[watch]
                        set_visible: model.is_open() && model.backup.is_none(),
                    },
                    append: buttons = &column(8, &[]) -> gtk::Box {
                        append = &button(&tr!("Restore Newest _Backup")) -> gtk::Button {
                            #[watch]
                            set_visible: model.backup.is_some(),
                            connect_clicked: send(sender.input_sender(), Input::Restore),
                        },
                        append = &button(&tr!("Build One _Step by Step")) -> gtk::Button {
                            set_action_name: Some(&Action::Character(CharacterAction::NewStepByStep).name()),
                            #[watch]
                            set_visible: model.is_open() && model.usual().is_some_and(|at| model.rulesets[at].classes.is_some()),
                        },
                        append = &button(&tr!("Create _New Character")) -> gtk::Button {
                            set_action_name: Some(&Action::Character(CharacterAction::New).name()),
                            #[watch]
                            set_visible: model.is_open(),
                        },
                        append = &button(&tr!("_Import…")) -> gtk::Button {
                            set_action_name: Some(&Action::Character(CharacterAction::Import).name()),
                            #[watch]
                            set_visible: model.is_open(),
                        },
                        append = &button(&tr!("Set _Aside and Start Empty")) -> gtk::Button {
                            #[watch]
                            set_visible: matches!(&model.view.contents, Contents::Unreadable(why) if why.damaged),
                            connect_clicked: send(sender.input_sender(), Input::StartEmpty),
                        },
                        append = &button(&tr!("S_witch Roster…")) -> gtk::Button {
                            set_action_name: Some(&Action::Rosters(RostersAction::Switch).name()),
                            #[watch]
                            set_visible: !model.view.name.is_main() || !model.is_open(),
                        },
                    },
                },
            },
        }
    }

    fn init(
        library: Library,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let view = View { name: RosterName::main(), contents: Contents::Loading };
        let model = Self { library, view, backup: None, usual_ruleset: None, rulesets: Vec::new() };
        let widgets = view_output!();
        children(&widgets.buttons).for_each(|button| button.add_css_class("pill"));
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        input: Input,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        match input {
            Input::Show { view, takes_focus } => {
                self.backup = match &view.contents {
                    Contents::Unreadable(trouble) => trouble.newest_good.clone(),
                    _ => None,
                };
                self.view = view;
                if self.is_open() {
                    self.ask_which_game(&widgets.games, &sender);
                    let (library, name) = (self.library.clone(), self.view.name.clone());
                    sender.spawn_oneshot_command(move || library.left_behind(&name));
                }
                self.show(widgets, takes_focus, sender);
            }
            Input::UsualRuleset(id) => {
                self.usual_ruleset = Some(id);
                self.show(widgets, false, sender);
            }
            Input::Restore => {
                if let Some(backup) = self.backup.clone() {
                    sender.output_sender().emit(Output::Do(Intent::Restore(backup)));
                }
            }
            Input::StartEmpty => sender.output_sender().emit(Output::Do(Intent::StartAfresh)),
        }
    }

    fn update_cmd_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        backup: Self::CommandOutput,
        sender: ComponentSender<Self>,
        root: &Self::Root,
    ) {
        if self.is_open() && backup.as_ref().is_some_and(|backup| backup.roster == self.view.name) {
            self.backup = backup;
            self.show(widgets, holds_focus(root), sender);
        }
    }
}

impl Placeholder {
    fn is_open(&self) -> bool {
        matches!(self.view.contents, Contents::Open(_))
    }

    fn usual(&self) -> Option<usize> {
        self.rulesets.iter().position(|one| Some(one.id.as_str()) == self.usual_ruleset.as_deref())
    }

    fn ask_which_game(&mut self, holder: &gtk::Box, sender: &ComponentSender<Self>) {
        self.rulesets = self.library.rulesets().iter().cloned().collect();
        let (question, rulesets) = (tr!("Which _game do you play?"), self.rulesets.clone());
        let list = drop_down(
            &question.replace('_', ""),
            rulesets.iter().map(|one| &one.name),
            self.usual().unwrap_or(0),
        );
        let output = sender.output_sender().clone();
        list.connect_selected_notify(move |list| {
            rulesets
                .get(list.selected() as usize)
                .inspect(|one| output.emit(Output::Plays(one.id.to_string())));
        });
        let title = caption(&question, &list);
        title.set_halign(gtk::Align::Center);
        clear(holder);
        holder.append(&title);
        holder.append(&list);
    }

    fn show(&self, widgets: &mut PlaceholderWidgets, focus: bool, sender: ComponentSender<Self>) {
        self.update_view(widgets, sender);
        let Some((icon, title, description)) = self.words() else { return };
        widgets.page.set_icon_name(Some(icon));
        widgets.page.set_title(&title);
        widgets.page.set_description(Some(&markup_escape_text(&text::lines(&description))));
        for (at, button) in children(&widgets.buttons).filter(WidgetExt::get_visible).enumerate() {
            button.set_class_active("suggested-action", at == 0);
            if focus && at == 0 {
                button.grab_focus();
            }
        }
    }

    /// The icon, the title and the description.
    fn words(&self) -> Option<(&'static str, String, String)> {
        let roster = quoted(self.view.name.as_str());
        Some(match (&self.view.contents, self.backup.as_ref().map(wording::library::backup)) {
            (Contents::Loading, _) => return None,
            (Contents::Open(_), None) => (
                APP_ID,
                tr!("Pull Up a Chair"),
                tr!("Nobody is in the roster {roster} yet. Create your first character.", roster),
            ),
            (Contents::Open(_), Some(contents)) => (
                "user-trash-symbolic",
                tr!("{roster} Has Been Deleted", roster),
                tr!("Its newest backup has {contents}.", contents),
            ),
            (Contents::Unreadable(trouble), backup) => {
                let advice = match backup {
                    Some(contents) => tr!("The newest good backup has {contents}.", contents),
                    None if trouble.damaged => {
                        tr!(
                            "There is no good backup. If you mend the file, it will open by itself."
                        )
                    }
                    None => String::new(),
                };
                let advice = text::joined([tr!("The file has been left as it is."), advice], " ");
                let title = tr!("{roster} Cannot Be Opened", roster);
                ("dialog-warning-symbolic", title, format!("{}\n\n{advice}", trouble.error))
            }
        })
    }
}

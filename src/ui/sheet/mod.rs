//! The selected character's sheet, laid out as their ruleset says.

mod actions;
mod cards;
mod changes;
mod conditions;
mod context;
mod dialogs;
mod drawing;
mod entries;
mod header;
mod log;
mod messages;
mod numbers;
mod page;
mod pieces;
mod playing;
mod radar;
mod resources;
mod scores;
mod spells;
mod story;
mod typed;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};
use tr::tr;

use self::context::SheetContext;
use self::dialogs::DialogHost;
use self::drawing::Drawing;
use self::log::RollLog;
pub use self::log::is_logged;
use self::messages::DialogOutput;
pub use self::messages::{Input, Output, SheetDialog};
use self::playing::Playing;
pub use self::typed::{read_amount, read_hit};
use crate::library::Library;
use crate::roster::{Catalogue, Character};
use crate::ui::actions::{Action, CharacterAction};
use crate::ui::dialogs::{Reader, is_covered, show};
use crate::ui::widgets::{
    Named, Portraits, after_first_frame, all_of_overlay, click_without_delay, decoration, label,
    on_asking_for_more, on_keys,
};
use crate::ui::{launch, send};

/// From this width on, the log stands beside the sheet and not under it.
const ROOM_FOR_LOG: i32 = 960;

pub struct Sheet {
    library: Library,
    catalogue: Arc<Catalogue>,
    context: Option<SheetContext>,
    narrow: bool,
    is_log_beside: bool,
    drawing: Drawing,
    log: Controller<RollLog>,
}

#[relm4::component(pub)]
impl Component for Sheet {
    type Init = (Library, Portraits);
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        // It asks for a width of its own, so that no character's text decides when the page folds.
        gtk::Overlay {
            set_width_request: 350,
            set_hexpand: true,
            connect_get_child_position => |overlay, child| Some(all_of_overlay(overlay, child)),

            add_overlay = &gtk::Box {
                #[watch]
                set_orientation: if model.is_log_beside { gtk::Orientation::Horizontal } else { gtk::Orientation::Vertical },

                append = &model.drawing.pane.clone() -> gtk::Box {
                    prepend = &adw::Bin {
                        set_layout_manager: Some(model.drawing.layouts[0].clone()),

                        gtk::Box {
                            add_css_class: "toolbar",
                            #[watch]
                            set_visible: model.drawing.is_shown(),

                            gtk::Button {
                                set_icon_name: "go-previous-symbolic",
                                set_action_name: Some(&Action::Character(CharacterAction::ShowList).name()),
                                set_spoken_tooltip: &tr!("Back to the List"),
                                #[watch]
                                set_visible: model.narrow,
                            },
                            gtk::Button {
                                set_icon_name: "sidebar-show-symbolic",
                                set_action_name: Some(&Action::Character(CharacterAction::FoldList).name()),
                                set_spoken_tooltip: &tr!("Fold the List Away"),
                                #[watch]
                                set_visible: !model.narrow,
                            },
                            append: &model.drawing.banner,
                            gtk::Button {
                                set_action_name: Some(&Action::Character(CharacterAction::LevelUp).name()),
                                set_spoken_tooltip: &tr!("Level Up"),
                                add_css_class: "flat",
                                #[watch]
                                set_visible: !model.drawing.is_crowded() && model.context.as_ref().is_some_and(|context| context.character.level < context.ruleset.max_level),

                                gtk::Box {
                                    set_spacing: 6,
                                    append: &decoration("go-up-symbolic", 16),
                                    append: &label(&tr!("Level Up"), &[]),
                                },
                            },
                            gtk::Button {
                                set_action_name: Some(&Action::Character(CharacterAction::Edit).name()),
                                set_spoken: &tr!("Edit"),
                                add_css_class: "flat",
                                #[watch]
                                set_visible: !model.drawing.is_crowded(),

                                gtk::Box {
                                    set_spacing: 6,
                                    append: &decoration("document-edit-symbolic", 16),
                                    append: &label(&tr!("Edit"), &[]),
                                },
                            },
                            gtk::MenuButton {
                                set_icon_name: "view-more-symbolic",
                                set_create_popup_func: |button| button.set_menu_model(Action::Character(CharacterAction::Edit).menu().as_ref()),
                                set_spoken_tooltip: &tr!("More Actions"),
                            },
                        },
                    },
                },
                append: model.log.widget(),
            },
        }
    }

    fn init(
        (library, portraits): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, output) = (sender.input_sender(), sender.output_sender());
        let (drawn, asked) = (input.clone(), input.clone());
        after_first_frame(&root, move || drawn.emit(Input::Drawn));
        on_keys(&root, "Escape", send(output, Output::Action(CharacterAction::ShowList)));
        click_without_delay(&root);
        let drawing = Drawing::new(portraits, input);
        on_asking_for_more(&drawing.body, move |widget| asked.emit(Input::AskedForMore(widget)));
        let model = Self {
            library,
            catalogue: Arc::default(),
            context: None,
            narrow: false,
            is_log_beside: false,
            drawing,
            log: launch::<RollLog, _>((), input, |message| message),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let (input, output) = (sender.input_sender(), sender.output_sender());
        match message {
            Input::Show(character) => {
                let context = character.map(|character| self.context_for(character));
                let old = std::mem::replace(&mut self.context, context);
                self.drawing.show(self.context.as_ref(), old.as_ref());
                self.show_log();
            }
            Input::Roster(catalogue) => {
                self.context.iter_mut().for_each(|context| context.catalogue = catalogue.clone());
                self.catalogue = catalogue;
            }
            Input::Reread => {
                let Some(SheetContext { character, ruleset, .. }) = self.context.clone() else {
                    return;
                };
                let now = self.library.rulesets().get(&character.ruleset).cloned();
                if now.map_or(!ruleset.sheet.is_empty(), |now| !Arc::ptr_eq(&now, &ruleset)) {
                    input.emit(Input::Show(Some(character)));
                }
            }
            Input::Narrow(narrow) => self.narrow = narrow,
            Input::Resized => {
                let is_log_beside = root.width() >= ROOM_FOR_LOG;
                if std::mem::replace(&mut self.is_log_beside, is_log_beside) != is_log_beside {
                    self.log.emit(log::Input::Beside(is_log_beside));
                }
                self.drawing.resize(self.context.as_ref());
            }
            Input::Drawn => {
                self.drawing.begin(self.context.as_ref());
                self.show_log();
            }
            Input::Played(whose, events) => {
                if let Some(context) = self.context.as_ref().filter(|one| one.character.id == whose)
                {
                    let thrown = events.rolls().filter(|one| one.roll.terms().next().is_some());
                    thrown.for_each(|one| output.emit(context.rolled(&one.name, one.roll.clone())));
                }
                self.log.emit(log::Input::Played(whose, events));
            }
            Input::Undone(events, is_undone) => {
                self.log.emit(log::Input::Undone(events, is_undone))
            }
            Input::OwnDice(own_dice) => {
                self.log.emit(log::Input::OwnDice(own_dice));
                output.emit(Output::OwnDice(own_dice));
            }
            Input::Act(action) => output.emit(Output::Action(action)),
            Input::FocusLog => self.log.emit(log::Input::Focus),
            Input::Read(reading) => drop(show::<Reader>(root, reading)),
            Input::AskedForMore(widget) => {
                self.drawing.other_message(&widget).into_iter().for_each(|other| input.emit(other))
            }
            Input::Answered(whose, DialogOutput::Play(action))
                if self.context.as_ref().is_none_or(|context| context.character.id != whose) =>
            {
                output.emit(Output::Play(whose, action))
            }
            Input::Answered(whose, DialogOutput::PlayAsItIs(action)) => {
                output.emit(Output::Play(whose, action))
            }
            Input::Answered(_, DialogOutput::Sheet(message)) => input.emit(*message),
            Input::Answered(_, DialogOutput::Open(dialog)) => input.emit(Input::Open(dialog)),
            Input::Open(_) | Input::Use(_) | Input::Rest(_) | Input::Follow(_)
                if is_covered(root) => {}
            message => self.on_character(message, &sender).unwrap_or(()),
        }
    }
}

impl Sheet {
    fn context_for(&self, character: Arc<Character>) -> SheetContext {
        let ruleset = self.library.ruleset_or_missing(&character.ruleset);
        let (library, catalogue) = (self.library.clone(), self.catalogue.clone());
        SheetContext { ruleset, character, library, catalogue }
    }

    fn show_log(&self) {
        self.log.emit(log::Input::Show(self.context.clone().filter(|_| self.drawing.is_shown())));
    }

    /// What needs a character to be selected.
    fn on_character(&mut self, message: Input, sender: &ComponentSender<Self>) -> Option<()> {
        let (context, input, output) =
            (self.context.as_ref()?, sender.input_sender(), sender.output_sender());
        let host = DialogHost { context, sheet: &self.drawing.pane.clone(), input };
        let playing = Playing { context, host: &host, log: &self.log, output };
        if matches!(
            message,
            Input::Play(_)
                | Input::Use(_)
                | Input::Rest(_)
                | Input::Open(_)
                | Input::ChangeHealth(_)
        ) {
            self.log.emit(log::Input::StartAfresh);
        }
        match message {
            Input::Focus => _ = self.drawing.at(header::HEAD)?.grab_focus(),
            Input::FocusAmount if self.drawing.focus_amount(context) => {}
            Input::FocusAmount => {
                let name = &context.ruleset.name;
                output.emit(Output::Say(tr!("{name} has no rules for damage and healing", name)))
            }
            Input::Page(page) => self.drawing.turn_to(context, page),
            Input::Turn { back } => self.drawing.turn(context, back),
            Input::Open(dialog) => host.open(dialog),
            Input::Play(action) | Input::Answered(_, DialogOutput::Play(action)) => {
                playing.play(action)
            }
            Input::Answered(_, DialogOutput::Rolled(what, roll)) => {
                output.emit(context.rolled(&what, roll))
            }
            Input::Use(key) => playing.take(context.sheet().usable(&key, None)?, None),
            Input::Follow(follow_up) => playing.follow(*follow_up),
            Input::Rest(rest) => playing.rest(rest),
            Input::ChangeHealth(change) => playing.change_health(change, &self.drawing)?,

            Input::RollEntry(entry) => playing.roll_entry(&entry),
            _ => {}
        }
        Some(())
    }
}

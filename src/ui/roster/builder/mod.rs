//! The builder: a character's choices, step by step, with their sheet taking shape beside them.

mod acting;
mod messages;
mod offers;
mod option_list;
mod option_row;
mod panels;
mod parts;
mod progress;
mod score_page;
mod summary;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentController, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

pub use self::messages::Init;
use self::messages::Input;
use self::parts::{Parts, Room};
pub use self::progress::Purpose;
use self::progress::{Progress, Step};
use crate::library::session::Intent;
use crate::text;
use crate::ui::widgets::{
    all_of_overlay, button, caption, column, icon_button, on_keys, paragraph,
};
use crate::ui::{dialogs, send};

const WIDTH: i32 = 1200;
const HEIGHT: i32 = 700;

pub struct BuilderWindow {
    progress: Progress,
    parts: Parts,
    /// Why the last thing could not be done, or what it did.
    notice: String,
}

#[relm4::component(pub)]
impl Component for BuilderWindow {
    type Init = Init;
    type Input = Input;
    type Output = Intent;
    type CommandOutput = ();

    view! {
        dialogs::frame(WIDTH) -> adw::Window {
            set_title: Some(&title),
            set_resizable: true,
            set_default_height: init.height.clamp(520, HEIGHT),
            set_size_request: (350, 520),
            connect_default_width_notify: send(input, Input::Resized),

            column(0, &[]) -> gtk::Box {
                append: &header,
                // It asks for no width, so that the window can always be made narrow.
                gtk::Overlay {
                    set_vexpand: true,
                    connect_get_child_position => |overlay, child| Some(all_of_overlay(overlay, child)),

                    add_overlay = &gtk::Box {
                        append = &column(0, &["builder-side"]) -> gtk::Box {
                            set_width_request: 236,
                            #[watch]
                            set_hexpand: model.parts.room == Room::Narrow,
                            #[watch]
                            set_visible: model.parts.room > Room::Narrow || model.parts.shows_steps,

                            append: &model.parts.steps_scroller,
                            append = &button(&tr!("Choose the _Rest for Me")) -> gtk::Button {
                                add_css_class: "the-rest",
                                #[watch]
                                set_visible: model.progress.open_choices() > 0,
                                connect_clicked: send(input, Input::ChooseTheRest),
                            },
                        },
                        append = &column(0, &[]) -> gtk::Box {
                            set_hexpand: true,
                            #[watch]
                            set_visible: !model.parts.shows_steps,

                            gtk::Box {
                                set_spacing: 6,
                                add_css_class: "step-heading",

                                append = &icon_button("view-list-symbolic", &tr!("All Steps")) -> gtk::Button {
                                    #[watch]
                                    set_visible: model.parts.room == Room::Narrow,
                                    connect_clicked: send(input, Input::ShowSteps),
                                },
                                append = &column(0, &[]) -> gtk::Box {
                                    set_hexpand: true,
                                    append = &paragraph("", &["title-2"]) -> gtk::Label {
                                        #[watch]
                                        set_label: &text::name(&model.progress.title(&model.progress.step).0, 80),
                                    },
                                    append = &paragraph("", &["dim-label"]) -> gtk::Label {
                                        #[watch]
                                        set_label: &model.advice(),
                                    },
                                },
                                append = &button(&tr!("Clear")) -> gtk::Button {
                                    set_css_classes: &["flat"],
                                    set_valign: gtk::Align::Center,
                                    #[watch]
                                    set_visible: model.can_clear(),
                                    connect_clicked: send(input, Input::Clear),
                                },
                            },
                            append = &paragraph("", &["builder-notice"]) -> gtk::Label {
                                #[watch]
                                set_label: &text::name(&model.notice, 600),
                                #[watch]
                                set_visible: !model.notice.is_empty(),
                            },
                            append: &model.parts.levels,
                            gtk::Box {
                                set_spacing: 8,
                                add_css_class: "builder-line",
                                #[watch]
                                set_visible: model.progress.step == Step::Levels && model.progress.latest_class.is_some(),

                                append: &caption(&tr!("Hit _die"), &model.parts.die),
                                append: &model.parts.die,
                                append = &button(&tr!("R_oll")) -> gtk::Button { connect_clicked: send(input, Input::RollDie) },
                            },
                            gtk::Box {
                                set_spacing: 8,
                                add_css_class: "builder-line",
                                #[watch]
                                set_visible: model.progress.step == Step::Finish && !model.progress.is_level_up(),

                                append: &caption(&tr!("Na_me"), &model.parts.name),
                                append: &model.parts.name,
                                append = &button(&tr!("S_uggest")) -> gtk::Button { connect_clicked: send(input, Input::SuggestName) },
                            },
                            append: model.parts.options.widget(),
                            append: &model.parts.page_scroller,
                            gtk::CenterBox {
                                add_css_class: "builder-foot",

                                #[wrap(Some)]
                                set_start_widget = &button(&tr!("_Back")) -> gtk::Button {
                                    #[watch]
                                    set_sensitive: model.progress.neighbour(true).is_some(),
                                    connect_clicked: send(input, Input::Turn { back: true }),
                                },
                                #[wrap(Some)]
                                set_center_widget = &button(&tr!("Choose _for Me")) -> gtk::Button {
                                    #[watch]
                                    set_visible: model.can_choose(),
                                    connect_clicked: send(input, Input::ChooseForMe),
                                },
                                set_end_widget: Some(&model.parts.next),
                            },
                        },
                        append: &model.parts.summary_scroller,
                    },
                },
            },
        }
    }

    fn init(init: Init, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (input, character) = (sender.input_sender(), &init.builder.character);
        let (title, verb) = match &init.purpose {
            Purpose::Create { .. } => (tr!("Build a Character"), tr!("_Save")),
            Purpose::Change(_) => {
                (tr!("Build {name}", name = text::name(&character.name, 40)), tr!("_Save"))
            }
            Purpose::LevelUp(_) => {
                (tr!("Level {level}", level = character.level.saturating_add(1)), tr!("_Level Up"))
            }
        };
        let (header, save) = dialogs::deciding_header(&root, &verb);
        save.connect_clicked(send(input, Input::Save));
        let parts = Parts::new(&character.name, save, &root, input);
        let progress = Progress::new(init.builder.clone(), init.purpose.clone());
        let mut model = Self { progress, parts, notice: String::new() };
        let widgets = view_output!();
        for (keys, message) in [
            ("<Control>Return|<Control>s", Input::Save),
            ("<Alt>Page_Down|<Alt>Right", Input::Turn { back: false }),
            ("<Alt>Page_Up|<Alt>Left", Input::Turn { back: true }),
            ("F6", Input::ShowSteps),
            ("<Alt>r", Input::ChooseTheRest),
            ("<Control>z", Input::Undo),
        ] {
            on_keys(&root, keys, send(input, message))
                .set_propagation_phase(gtk::PropagationPhase::Capture);
        }
        on_keys(&model.parts.steps_scroller, "Escape", send(input, Input::ShowSteps));
        model.parts.show(&model.progress, true, input);
        input.emit(Input::Resized);
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        input: Input,
        sender: ComponentSender<Self>,
        window: &Self::Root,
    ) {
        let step = self.progress.step.clone();
        let is_undo = matches!(input, Input::Undo);
        let redraws = self.act(input, &sender, window);
        self.update_view(widgets, sender.clone());
        if redraws {
            self.parts.show(
                &self.progress,
                is_undo || self.progress.step != step,
                sender.input_sender(),
            );
        }
        self.parts.settle_focus(&self.progress, window);
    }
}

impl BuilderWindow {
    /// The line under a step's title.
    fn advice(&self) -> String {
        let (progress, step) = (&self.progress, &self.progress.step);
        let words =
            match (step, progress.choice_of(step), progress.open_choices()) {
                (_, Some(choice), _) if choice.left() == 0 => tr!("Done"),
                (_, Some(choice), _) if choice.picks.is_empty() => {
                    tr!("Pick {count}", count = choice.count)
                }
                (_, Some(choice), _) => tr!("Pick {count} more", count = choice.left()),
                (Step::Start, ..) => tr!("Each is ready to play, and all of it can be changed"),
                (Step::Levels, ..) if progress.is_level_up() => {
                    tr!("Pick the class that the level goes to")
                }
                (Step::Levels, ..) if progress.builder.character.level > 1 => {
                    tr!("Pick a class to add a level in it")
                }
                (Step::Levels, ..) => tr!(
                    "To start above level 1, pick a class to add a level in it. Otherwise go on"
                ),
                (Step::Scores, ..) if !progress.has_own_scores => {
                    tr!("The best are where the class needs them")
                }
                (Step::Scores, ..) => tr!("Before anything is added to them"),
                (.., 0) => tr!("Nothing is left to choose"),
                (.., open) => tr!("{n} choice is left, and can wait"
                    | "{n} choices are left, and can wait" % open),
            };
        let spells = progress.choice_of(step).and_then(|choice| choice.spells());
        let can_swap =
            progress.is_level_up() && spells.is_some_and(|spells| spells.swaps > Some(0));
        let swap = can_swap.then(|| tr!("To swap a spell, untick it first"));
        text::name(
            &text::joined([progress.title(step).1, words].into_iter().chain(swap), " · "),
            200,
        )
    }

    fn can_choose(&self) -> bool {
        let progress = &self.progress;
        progress.left_in(&progress.step) > 0
            || progress.step == Step::Finish && progress.open_choices() > 0
    }

    fn can_clear(&self) -> bool {
        let choice = self.progress.choice_of(&self.progress.step);
        choice.is_some_and(|choice| !choice.picks.is_empty() && choice.written().is_some())
    }
}

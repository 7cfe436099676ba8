//! The tray's window: the field for dice, with the odds and the history beside or under it.

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};
use tr::tr;

use super::history::{self, History, Rolled};
use super::odds_card::{self, OddsCard};
use super::quick_dice;
use crate::dice::{Expression, Generator, Roll, Sides};
use crate::library::random_generator;
use crate::ui::dialogs::closing_header;
use crate::ui::widgets::{FieldError, Named, button, on_keys};
use crate::ui::{launch, send};

/// From this width the history stands beside the rest.
const WIDE: i32 = 700;

pub struct TrayWindow {
    entry: gtk::Entry,
    /// Its label is not shown: the odds card has more room to say the same.
    error: FieldError,
    is_wide: bool,
    odds: Controller<OddsCard>,
    history: Controller<History>,
    chance: Generator,
}

#[derive(Clone, Debug)]
pub enum Input {
    Focus,
    Changed,
    AddDie(Sides),
    Reuse(String),
    Activate,
    Roll(String),
    Record(Rolled),
    Resized,
}

#[derive(Clone, Debug)]
pub enum Output {
    Rolled(Roll),
    Exit,
}

#[relm4::component(pub)]
impl Component for TrayWindow {
    type Init = Vec<Rolled>;
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        adw::Window {
            set_title: Some(&tr!("Dice Tray")),
            set_default_size: (420, 680),
            set_size_request: (360, 300),
            set_hide_on_close: true,
            set_destroy_with_parent: true,
            connect_realize[input] => move |window| {
                window.surface().map(|surface| surface.connect_width_notify(send(&input, Input::Resized)));
            },

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                append: &closing_header(),

                gtk::ScrolledWindow {
                    // So that the window can be made narrow in one go while it is laid out wide.
                    set_hscrollbar_policy: gtk::PolicyType::External,
                    set_vexpand: true,

                    gtk::Viewport {
                        set_scroll_to_focus: true,

                        #[wrap(Some)]
                        set_child = &gtk::Box {
                            #[watch]
                            set_orientation: if model.is_wide { gtk::Orientation::Horizontal } else { gtk::Orientation::Vertical },
                            #[watch]
                            set_homogeneous: model.is_wide,

                            gtk::Box {
                                add_css_class: "tray-controls",
                                set_orientation: gtk::Orientation::Vertical,
                                set_spacing: 8,
                                #[watch]
                                set_vexpand: model.is_wide,

                                gtk::Box {
                                    set_spacing: 8,

                                    #[local]
                                    entry -> gtk::Entry {
                                        add_css_class: "notation",
                                        set_hexpand: true,
                                        set_placeholder_text: Some(&tr!("Type dice, or pick some")),
                                        set_spoken: &tr!("Dice"),
                                        connect_changed: send(input, Input::Changed),
                                        connect_icon_release => |entry, _| entry.set_text(""),
                                        // A default button would wait a quarter of a second, and roll what was typed by then.
                                        connect_activate[input] => move |entry| {
                                            entry.select_region(0, -1);
                                            input.emit(Input::Roll(entry.text().into()));
                                        },
                                    },
                                    append = &button(&tr!("_Roll")) -> gtk::Button {
                                        add_css_class: "suggested-action",
                                        set_focus_on_click: false,
                                        connect_clicked: send(input, Input::Activate),
                                    },
                                },
                                append: &quick_dice::buttons(input, Input::AddDie),
                                append: model.odds.widget(),
                            },
                            append: model.history.widget(),
                        },
                    },
                },
            },
        }
    }

    fn init(
        rolls: Vec<Rolled>,
        window: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, entry) = (sender.input_sender(), gtk::Entry::new());
        let model = Self {
            error: FieldError::new(&entry, &tr!("Such as 2d6 + 3. Enter rolls.")),
            entry: entry.clone(),
            is_wide: false,
            odds: launch::<OddsCard, _>((), input, |odds_card::RollNow| Input::Activate),
            history: launch::<History, _>(rolls, input, |output| match output {
                history::Output::Reuse(expression) => Input::Reuse(expression),
                history::Output::Cleared => Input::Focus,
            }),
            chance: random_generator(),
        };
        let widgets = view_output!();
        on_keys(&window, "Escape|<Control>w", |window| {
            window.activate_action("window.close", None).unwrap_or(())
        });
        on_keys(&window, "<Control>r", send(input, Input::Focus));
        on_keys(&window, "<Control>q", send(sender.output_sender(), Output::Exit));
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let typed = self.entry.text().to_string();
        match message {
            Input::Focus => drop(self.entry.grab_focus()),
            Input::Changed => {
                let error = Expression::parse(&typed).err().filter(|_| !typed.trim().is_empty());
                let words = error.map(|error| {
                    tr!("At character {place}: {error}", place = error.place + 1, error)
                });
                self.error.show(words.as_deref());
                let icon = (!typed.is_empty()).then_some("edit-clear-symbolic");
                self.entry.set_secondary_icon_name(icon);
                self.odds.emit(odds_card::Input::Typed(typed));
            }
            Input::AddDie(sides) => {
                // A roll leaves the whole text selected, and a die then replaces it, as typing would.
                let whole = Some((0, typed.chars().count() as i32));
                let kept = if self.entry.selection_bounds() == whole { "" } else { &typed };
                self.entry.set_text(&quick_dice::with_die(kept, sides));
                self.entry.set_position(-1);
            }
            Input::Reuse(expression) => {
                self.entry.set_text(&expression);
                self.entry.grab_focus();
            }
            Input::Activate => self.entry.emit_activate(),
            Input::Roll(typed) => {
                match Expression::parse(&typed).and_then(|read| read.roll(&mut self.chance)) {
                    Ok(roll) => sender.output_sender().emit(Output::Rolled(roll)),
                    Err(error) => {
                        self.entry.grab_focus_without_selecting();
                        self.entry.set_position(error.place as i32);
                        if !typed.trim().is_empty() {
                            self.odds.emit(odds_card::Input::Failed(typed, error));
                        }
                    }
                }
            }
            Input::Record(rolled) => self.history.emit(history::Input::Add(rolled)),
            Input::Resized => {
                self.is_wide = window.surface().is_some_and(|surface| surface.width() >= WIDE)
            }
        }
    }
}

//! The tray's window: the field for dice, with the odds and the history beside or under it.

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, Sender, adw, gtk,
};

use super::history::{self, History, Rolled};
use super::odds_panel::{self, OddsPanel};
use super::quick_dice;
use crate::dice::{Expression, Generator, Roll, Seed, Sides};
use crate::library::entropy;
use crate::ui::dialogs::closing_header;
use crate::ui::widgets::{FieldError, Named, button, on_keys};
use crate::ui::{launch, send};

/// From this width the history stands beside the rest.
const WIDE: i32 = 700;

pub struct TrayWindow {
    entry: gtk::Entry,
    /// Its label is not shown: the odds panel has more room to say the same.
    error: FieldError,
    body: gtk::Box,
    controls: gtk::Box,
    odds: Controller<OddsPanel>,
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

impl Component for TrayWindow {
    type Init = Vec<Rolled>;
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        adw::Window::builder()
            .title("Dice Tray")
            .default_width(420)
            .default_height(680)
            .width_request(360)
            .height_request(300)
            .hide_on_close(true)
            .destroy_with_parent(true)
            .build()
    }

    fn init(
        rolls: Vec<Rolled>,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let odds = launch::<OddsPanel, _>((), input, |odds_panel::RollNow| Input::Activate);
        let history = launch::<History, _>(rolls, input, |output| match output {
            history::Output::Reuse(expression) => Input::Reuse(expression),
            history::Output::Cleared => Input::Focus,
        });
        relm4::view! {
            body = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                append: controls = &gtk::Box {
                    add_css_class: "tray-controls",
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 8,
                    set_vexpand: false,

                    gtk::Box {
                        set_spacing: 8,

                        append: entry = &gtk::Entry {
                            add_css_class: "notation",
                            set_hexpand: true,
                            set_placeholder_text: Some("Type dice, or pick some"),
                            set_spoken: "Dice",
                            connect_changed: send(input, Input::Changed),
                            connect_icon_release => |entry, _| entry.set_text(""),
                        },
                        append = &button("_Roll") {
                            connect_clicked: send(input, Input::Activate),
                            add_css_class: "suggested-action",
                            set_focus_on_click: false,
                        },
                    },
                    append: &quick_dice::buttons(input, Input::AddDie),
                    append: odds.widget(),
                },
                append: history.widget(),
            }
        }
        let scroller = gtk::ScrolledWindow::builder()
            // So that the window can be made narrow in one go while it is laid out wide.
            .hscrollbar_policy(gtk::PolicyType::External)
            .vexpand(true)
            .child(&gtk::Viewport::builder().scroll_to_focus(true).child(&body).build())
            .build();
        let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
        content.append(&closing_header());
        content.append(&scroller);
        window.set_content(Some(&content));
        // A default button would wait a quarter of a second, and roll what was typed by then.
        let asked = input.clone();
        entry.connect_activate(move |entry| {
            entry.select_region(0, -1);
            asked.emit(Input::Roll(entry.text().into()));
        });
        listen(&window, input, sender.output_sender());
        let error = FieldError::new(&entry, "Such as 2d6 + 3. Enter rolls.");
        let chance = Generator::new(&Seed::new(&entropy().to_string()));
        let model = Self { entry, error, body, controls, odds, history, chance };
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let typed = self.entry.text().to_string();
        match message {
            Input::Focus => drop(self.entry.grab_focus()),
            Input::Changed => {
                let error = Expression::parse(&typed).err().filter(|_| !typed.trim().is_empty());
                let words = error.map(|error| format!("At character {}: {error}", error.place + 1));
                self.error.show(words.as_deref());
                let icon = (!typed.is_empty()).then_some("edit-clear-symbolic");
                self.entry.set_secondary_icon_name(icon);
                self.odds.emit(odds_panel::Input::Typed(typed));
            }
            Input::AddDie(sides) => {
                // As typing would, a die replaces what is selected, which a roll leaves so.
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
                            self.odds.emit(odds_panel::Input::Failed(typed, error));
                        }
                    }
                }
            }
            Input::Record(rolled) => self.history.emit(history::Input::Add(rolled)),
            Input::Resized => self.arrange(window.surface().map_or(0, |surface| surface.width())),
        }
    }
}

impl TrayWindow {
    fn arrange(&self, width: i32) {
        let wide = width >= WIDE;
        let along = if wide { gtk::Orientation::Horizontal } else { gtk::Orientation::Vertical };
        self.body.set_orientation(along);
        self.body.set_homogeneous(wide);
        self.controls.set_vexpand(wide);
    }
}

fn listen(window: &adw::Window, input: &Sender<Input>, output: &Sender<Output>) {
    on_keys(window, "Escape|<Control>w", |window| {
        window.activate_action("window.close", None).unwrap_or(())
    });
    on_keys(window, "<Control>r", send(input, Input::Focus));
    on_keys(window, "<Control>q", send(output, Output::Exit));
    let input = input.clone();
    window.connect_realize(move |window| {
        window.surface().map(|surface| surface.connect_width_notify(send(&input, Input::Resized)));
    });
}

//! The jackpot, each player's dice, and Play.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmRemoveAllExt, RelmWidgetExt, gtk};

use super::choices::Choices;
use crate::dice::Die;
use crate::games::payday::{Event, Phase, Seat, words};
use crate::ui::actions::{Action, GameAction};
use crate::ui::games::payday::frame::{Frame, Request, Stage};
use crate::ui::games::payday::scene::Rolls;
use crate::ui::send;
use crate::ui::widgets::{Named, art, describe, holds_focus, label, put_in};

pub struct RollPanel {
    top: gtk::Box,
    coin: gtk::Image,
    jackpot: gtk::Label,
    dice: gtk::Box,
    prompt: gtk::Label,
    faces: gtk::Box,
    choices: Choices,
    stepper: gtk::Box,
    play: gtk::Button,
    narrow: bool,
    frame: Option<Rc<Frame>>,
}

#[derive(Debug)]
pub enum Input {
    Show(Rc<Frame>),
    Focus,
    FocusChoices,
    Narrow(bool),
}

impl Component for RollPanel {
    type Init = ();
    type Input = Input;
    type Output = Request;
    type CommandOutput = ();
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(8)
            .css_classes(["card", "panel"])
            .build()
    }

    fn init((): (), root: gtk::Box, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let output = sender.output_sender();
        let choices = Choices::new(output);
        relm4::view! {
            #[local_ref]
            root -> gtk::Box {
                append: top = &gtk::Box {
                    set_spacing: 8,

                    append: coin = &art::image("coin", 36) -> gtk::Image {},
                    gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        set_valign: gtk::Align::Center,
                        set_hexpand: true,
                        append: &label("Jackpot", &["caption", "dim-label"]),
                        append: jackpot = &label("", &["title-2", "numeric"]) -> gtk::Label {},
                    },
                    append: dice = &gtk::Box { set_spacing: 6 },
                },
                append: prompt = &gtk::Label { set_wrap: true, set_wrap_mode: gtk::pango::WrapMode::WordChar, set_justify: gtk::Justification::Center },
                append: &choices.list,
                append: &choices.helps,
                append: faces = &gtk::Box { set_homogeneous: true },
                append: stepper = &gtk::Box { set_homogeneous: true, add_css_class: "linked" },
                append: play = &gtk::Button {
                    set_action_name: Some(&Action::Game(GameAction::Play).name()),
                    set_width_request: 84,
                    set_css_classes: &["suggested-action", "pill"],
                },
            }
        }
        for face in Die::FACES {
            let button = gtk::Button::builder()
                .child(&art::image(&format!("die-{face}"), 32))
                .css_classes(["flat", "die-button"])
                .build();
            button.set_spoken_tooltip(&format!("I rolled {face}"));
            button.connect_clicked(send(output, Request::Digit(face.pips())));
            faces.append(&button);
        }
        for (icon, name, turns) in [
            ("go-first", "First Turn", isize::MIN),
            ("go-previous", "Previous Turn", -1),
            ("go-next", "Next Turn", 1),
            ("go-last", "Last Turn", isize::MAX),
        ] {
            let button = gtk::Button::from_icon_name(&format!("{icon}-symbolic"));
            button.set_spoken_tooltip(name);
            button.connect_clicked(send(output, Request::Step(turns)));
            stepper.append(&button);
        }
        ComponentParts {
            model: Self {
                top,
                coin,
                jackpot,
                dice,
                prompt,
                faces,
                choices,
                stepper,
                play,
                narrow: false,
                frame: None,
            },
            widgets: (),
        }
    }

    fn update(&mut self, message: Input, _: ComponentSender<Self>, root: &gtk::Box) {
        match message {
            Input::Show(frame) => {
                let list = self.choices.list.clone();
                self.choices.show(&frame, || _ = holds_focus(&list) && self.play.grab_focus());
                self.show(&frame);
                self.frame = Some(frame);
            }
            Input::Focus => drop(self.play.grab_focus()),
            Input::FocusChoices => {
                _ = self.choices.list.child_focus(gtk::DirectionType::TabForward)
            }
            Input::Narrow(narrow) => {
                self.narrow = narrow;
                self.frame.iter().for_each(|frame| self.show_dice(frame));
            }
        }
        self.place_play(root);
    }
}

impl RollPanel {
    fn show(&self, frame: &Frame) {
        let (scene, state) = (&frame.scene, &frame.scene.state);
        self.jackpot.set_label(&state.jackpot.to_string());
        self.jackpot.set_spoken(&format!("Jackpot {}", state.jackpot));
        self.show_dice(frame);

        let name = &scene.names[state.turn];
        let (verb, prompt) = match frame.stage {
            Stage::Unstarted => ("Play", "Two quick rounds, or a full month of decisions.".into()),
            Stage::Ready => ("Play", format!("Your roll, {name}.")),
            Stage::Deciding => {
                ("Choose", format!("{name}: {}", scene.table.record.rules().question(state)))
            }
            Stage::Thinking => ("Play", format!("{name} is thinking…")),
            Stage::WantsRealDie if matches!(state.phase, Phase::Throwing(_)) => {
                ("Play", format!("{name}: press the other die’s number."))
            }
            Stage::Animating => ("Skip", format!("{name} is playing…")),
            Stage::WantsRealDie if state.phase == Phase::Chance => (
                "Play",
                format!(
                    "{name}: roll for {}, and press the number.",
                    scene.board().squares[state.players[state.turn].square].name
                ),
            ),
            Stage::WantsRealDie => ("Play", format!("{name}: roll to move, and press the number.")),
            Stage::Over => ("Result", words::verdict(state, &scene.names)),
            Stage::Replaying => {
                ("Done", format!("Turn {} of {}", state.turns, scene.table.record.state().turns))
            }
        };
        self.prompt.set_label(&prompt);
        self.play.set_label(verb);
        self.play.set_spoken(verb);
        self.play.set_class_active(
            "suggested-action",
            !matches!(frame.stage, Stage::WantsRealDie | Stage::Deciding),
        );
        if frame.stage != Stage::Animating {
            // A screen reader says the focused button's description when it changes.
            let news: Vec<&str> = scene.log.lines().rev().take(scene.names.len()).collect();
            let choices = self.choices.spoken(frame);
            let news =
                crate::text::joined(news.into_iter().rev().chain([prompt.as_str(), &choices]), " ");
            describe(&self.play, &news);
        }
        for (row, stage) in [(&self.faces, Stage::WantsRealDie), (&self.stepper, Stage::Replaying)]
        {
            if frame.stage != stage && holds_focus(row) {
                self.play.grab_focus();
            }
            row.set_visible(frame.stage == stage);
        }
    }

    /// There is room for two dice to move by: both of one turn, or one for each of two players.
    fn show_dice(&self, frame: &Frame) {
        self.dice.remove_all();
        let scene = &frame.scene;
        let seats = match (scene.board().two_dice, scene.names.len()) {
            (true, _) => &scene.latest[1..],
            (false, 2) => &[0, 1],
            (false, _) => &scene.latest,
        };
        for &seat in seats {
            let (name, faces) = (&scene.names[seat], dice_of(frame, seat));
            // This panel is all that the smallest window shows, so there it gives the balances.
            let whose = if seats.len() == 1 { scene.state.turn } else { seat };
            let caption = match self.narrow {
                true => {
                    format!("{} {}", scene.faces[whose].initials, scene.state.players[whose].cash)
                }
                // Under one die there is room for a first name.
                false if !scene.is_busy() && crate::text::exceeds(name, 10) => {
                    name.split_whitespace().next().unwrap_or(name).to_owned()
                }
                false => name.clone(),
            };
            let owner = gtk::Label::builder()
                .label(caption)
                .width_chars(8)
                .max_width_chars(8)
                .ellipsize(gtk::pango::EllipsizeMode::Middle)
                .css_classes(["caption"])
                .build();
            let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
            column.append(&faces);
            column.append(&owner);
            self.dice.append(&column);
        }
    }

    /// Play stands beside the dice wherever height is short.
    fn place_play(&self, root: &gtk::Box) {
        let compact = self.narrow || self.frame.as_ref().is_some_and(|frame| frame.scene.is_busy());
        let home = if compact { &self.top } else { root };
        let is_moving = self.play.parent().as_ref() != Some(home.upcast_ref());
        // If a control is taken out while it has the focus, GTK moves the focus on a frame later.
        let window = self.play.root().filter(|_| is_moving && holds_focus(&self.play));
        window.as_ref().inspect(|window| window.set_focus(gtk::Widget::NONE));
        put_in(home, &self.play);
        self.play.set_class_active("pill", !compact);
        self.coin.set_visible(!compact);
        if window.is_some() {
            self.play.grab_focus();
        }
    }
}

/// A seat's dice to move by, and beside them, smaller, any that it rolled for a chance square.
fn dice_of(frame: &Frame, seat: Seat) -> gtk::Box {
    let (scene, name) = (&frame.scene, &frame.scene.names[seat]);
    let Rolls { first, second, chance } = scene.rolls(seat);
    let thrown = frame.motion.map(|(event, _)| event).filter(|event| event.seat() == Some(seat));
    let dice = gtk::Box::builder().spacing(2).halign(gtk::Align::Center).height_request(44).build();
    let add = |roll: Option<Die>, size: i32, purpose: &str, is_tumbling: bool| {
        let die = gtk::Image::builder()
            .icon_name(art::icon(&format!("die-{}", roll.map_or(0, Die::pips))))
            .pixel_size(size)
            .build();
        die.set_spoken_tooltip(&match roll {
            Some(roll) => format!("{name} rolled {roll}{purpose}"),
            None => format!("{name} has not rolled"),
        });
        die.set_class_active("tumbling", is_tumbling);
        dice.append(&die);
    };
    // The dice to move by make room for the one for chance.
    let size = if chance.is_some() { 34 } else { 44 };
    add(first, size, "", matches!(thrown, Some(Event::Rolled { .. })));
    if scene.board().two_dice {
        add(second, size, "", matches!(thrown, Some(Event::RolledOther { .. })));
    }
    if chance.is_some() {
        let square = &scene.board().squares[scene.state.players[seat].square].name;
        let purpose = format!(" for {}", crate::text::line(square));
        add(chance, 26, &purpose, matches!(thrown, Some(Event::RolledForChance { .. })));
    }
    dice
}

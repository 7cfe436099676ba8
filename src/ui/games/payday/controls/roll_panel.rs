//! The jackpot, each player's dice, and Play.

use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, RelmRemoveAllExt,
    RelmWidgetExt, Sender, gtk,
};
use tr::tr;

use super::choices::{self, Choice, Choices};
use crate::dice::Die;
use crate::games::payday::{Event, Phase, Seat};
use crate::text;
use crate::ui::actions::{Action, GameAction};
use crate::ui::games::page::{flat_button, on_click, set_clickable};
use crate::ui::games::payday::messages::{Frame, Request, Stage};
use crate::ui::games::payday::money_effects::Place;
use crate::ui::games::payday::scene::Rolls;
use crate::ui::widgets::{
    Named, art, clipped, column, describe, holds_focus, label, put_in, wrapping_box,
};
use crate::ui::{launch, send};
use crate::wording::games::payday::{self as words, players};

pub struct RollPanel {
    choices: Controller<Choices>,
    offered: Vec<Choice>,
    output: Sender<Request>,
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

#[relm4::component(pub)]
impl Component for RollPanel {
    type Init = ();
    type Input = Input;
    type Output = Request;
    type CommandOutput = ();

    view! {
        column(8, &["card", "panel"]) -> gtk::Box {
            append: top = &gtk::Box {
                set_spacing: 8,

                append: coin = &art::image("coin", 36) -> gtk::Image {},
                append = &column(0, &[]) -> gtk::Box {
                    set_valign: gtk::Align::Center,
                    set_hexpand: true,
                    append: &label(&tr!("Jackpot"), &["caption", "dim-label"]),
                    append: jackpot = &label("", &["title-2", "numeric"]) -> gtk::Label { set_widget_name: &Place::Jackpot.name(), set_halign: gtk::Align::Start },
                },
                append: dice = &gtk::Box { set_spacing: 6 },
            },
            append: purses = &wrapping_box() -> gtk::Box { set_visible: false },
            append: prompt = &gtk::Label { set_max_width_chars: 1, set_wrap: true, set_wrap_mode: gtk::pango::WrapMode::WordChar, set_justify: gtk::Justification::Center },
            append: model.choices.widget(),
            append: helps = &gtk::Box {
                add_css_class: "game-buttons",
                set_halign: gtk::Align::Center,
                set_visible: false,
                append: &flat_button(&tr!("H_int"), Action::Game(GameAction::Hint)),
                append: &flat_button(&tr!("_Undo"), Action::Undo),
                append: &flat_button(&tr!("Fas_t-Forward"), Action::Game(GameAction::FastForward)),
            },
            append: faces = &gtk::Box { set_homogeneous: true },
            append: stepper = &gtk::Box {
                set_homogeneous: true,
                add_css_class: "linked",
                append: &step("go-first-symbolic", tr!("First Turn"), isize::MIN),
                append: &step("go-previous-symbolic", tr!("Previous Turn"), -1),
                append: &step("go-next-symbolic", tr!("Next Turn"), 1),
                append: &step("go-last-symbolic", tr!("Last Turn"), isize::MAX),
            },
            append: play = &gtk::Button {
                set_action_name: Some(&Action::Game(GameAction::Play).name()),
                set_width_request: 84,
                set_css_classes: &["suggested-action", "pill"],
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let output = sender.output_sender();
        let step = |icon: &str, name: String, turns| {
            let button = gtk::Button::from_icon_name(icon);
            button.set_spoken_tooltip(&name);
            button.connect_clicked(send(output, Request::Step(turns)));
            button
        };
        let choices = launch::<Choices, _>((), output, |request| request);
        let model = Self {
            choices,
            offered: Vec::new(),
            output: output.clone(),
            narrow: false,
            frame: None,
        };
        let widgets = view_output!();
        for face in Die::FACES {
            let button = gtk::Button::builder().css_classes(["flat", "die-button"]).build();
            button.set_child(Some(&art::image(&format!("die-{face}"), 32)));
            button.set_spoken_tooltip(&tr!("I rolled {face}", face));
            button.connect_clicked(send(output, Request::Digit(face.pips())));
            widgets.faces.append(&button);
        }
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        _: ComponentSender<Self>,
        root: &gtk::Box,
    ) {
        match message {
            Input::Show(frame) => {
                self.offer(Choice::all(&frame), &widgets.play);
                self.choices.emit(choices::Input::Hint(frame.hint.clone()));
                self.show(&frame, widgets);
                root.set_class_active("tint-trade", frame.scene.state.host.is_some());
                self.frame = Some(frame);
            }
            Input::Focus => drop(widgets.play.grab_focus()),
            Input::FocusChoices => self.choices.emit(choices::Input::Focus),
            Input::Narrow(narrow) => {
                self.narrow = narrow;
                widgets.purses.set_visible(narrow);
                self.frame.iter().for_each(|frame| show_purses(frame, &widgets.purses));
            }
        }
        self.place_play(widgets, root);
    }
}

impl RollPanel {
    /// If a button that is about to go has the focus, `play` takes it.
    fn offer(&mut self, offered: Vec<Choice>, play: &gtk::Button) {
        if offered != self.offered {
            _ = holds_focus(self.choices.widget()) && play.grab_focus();
            self.choices.emit(choices::Input::Offer(offered.clone()));
            self.offered = offered;
        }
    }

    fn show(&self, frame: &Frame, widgets: &RollPanelWidgets) {
        let (scene, jackpot) = (&frame.scene, frame.scene.state.jackpot);
        widgets.jackpot.set_label(&jackpot.to_string());
        widgets.jackpot.set_spoken(&tr!("Jackpot {jackpot}", jackpot));
        self.show_dice(frame, &widgets.dice);
        show_purses(frame, &widgets.purses);
        let is_playing = !matches!(frame.stage, Stage::Over | Stage::Replaying);
        widgets.helps.set_visible(scene.table.record.rules().has_choices() && is_playing);

        let (prompt, verb) = (
            prompt(frame),
            match frame.stage {
                Stage::Deciding => tr!("Choose"),
                Stage::Animating => tr!("Skip"),
                Stage::Over => tr!("Result"),
                Stage::Replaying => tr!("Done"),
                _ => tr!("Play"),
            },
        );
        widgets.prompt.set_label(&prompt);
        widgets.play.set_label(&verb);
        widgets.play.set_spoken(&verb);
        widgets.play.set_class_active(
            "suggested-action",
            !matches!(frame.stage, Stage::WantsRealDie | Stage::Deciding),
        );
        if frame.stage != Stage::Animating {
            // A screen reader says the focused button's description when it changes.
            let round = scene.turn_starts.iter().rev().take(scene.names.len()).next_back();
            let news =
                scene.log[round.copied().unwrap_or(0)..].iter().map(|line| line.text.clone());
            let choices = self.offered.iter().enumerate().map(|(at, choice)| {
                let to_win = frame.hint.get(at).copied().map(choices::to_win);
                format!(
                    "{}: {}.",
                    at + 1,
                    text::joined([&choice.name].into_iter().chain(&to_win), ", ")
                )
            });
            let news = news.chain([prompt]).chain(choices);
            describe(&widgets.play, &text::joined(news, " "));
        }
        for (row, stage) in
            [(&widgets.faces, Stage::WantsRealDie), (&widgets.stepper, Stage::Replaying)]
        {
            if frame.stage != stage && holds_focus(row) {
                widgets.play.grab_focus();
            }
            row.set_visible(frame.stage == stage);
        }
    }

    /// There is room for two dice to move by: both of one turn, or one for each of two players.
    fn show_dice(&self, frame: &Frame, dice: &gtk::Box) {
        dice.remove_all();
        let scene = &frame.scene;
        let seats = match (scene.board().two_dice, scene.names.len()) {
            (true, _) => &scene.latest[1..],
            (false, 2) => &[0, 1],
            (false, _) => &scene.latest,
        };
        for &seat in seats {
            let (name, faces) = (&scene.names[seat], dice_of(frame, seat, &self.output));
            // Under one die there is room for a first name.
            let is_long = !scene.is_crowded() && text::exceeds(name, 10);
            let caption = name.split_whitespace().next().filter(|_| is_long).unwrap_or(name);
            relm4::view! {
                owned = column(0, &[]) -> gtk::Box {
                    append: &faces,
                    gtk::Label {
                        set_label: caption,
                        set_width_chars: 8,
                        set_max_width_chars: 8,
                        set_ellipsize: gtk::pango::EllipsizeMode::Middle,
                        add_css_class: "caption",
                    },
                }
            }
            dice.append(&owned);
        }
    }

    /// Play stands beside the dice wherever height is short.
    fn place_play(&self, widgets: &RollPanelWidgets, root: &gtk::Box) {
        let compact =
            self.narrow || self.frame.as_ref().is_some_and(|frame| frame.scene.is_crowded());
        let home = if compact { &widgets.top } else { root };
        let is_moving = widgets.play.parent().as_ref() != Some(home.upcast_ref());
        // If a control is taken out while it has the focus, GTK moves the focus on a frame later.
        let window = widgets.play.root().filter(|_| is_moving && holds_focus(&widgets.play));
        window.as_ref().inspect(|window| window.set_focus(gtk::Widget::NONE));
        put_in(home, &widgets.play);
        widgets.play.set_class_active("pill", !compact);
        widgets.coin.set_visible(!compact);
        if window.is_some() {
            widgets.play.grab_focus();
        }
    }
}

/// This panel is all that the smallest window shows, so there it gives each balance, and the latest remark.
fn show_purses(Frame { scene, .. }: &Frame, purses: &gtk::Box) {
    purses.remove_all();
    if !purses.get_visible() {
        return;
    }
    for (name, player) in scene.names.iter().zip(&scene.state.players) {
        purses.append(&label(
            &format!("{} {}", text::clip(name, 8), player.cash),
            &["caption", "numeric", "price"],
        ));
    }
    let remarks =
        scene.names.iter().zip(&scene.said).filter_map(|(name, said)| Some((name, said.as_ref()?)));
    if let Some((name, (words, _))) = remarks.max_by_key(|(_, (_, turn))| *turn) {
        purses.append(&clipped(&format!("{name}: {words}"), &["caption-heading", "speech"]));
    }
}

fn prompt(Frame { scene, stage, .. }: &Frame) -> String {
    let (record, state) = (&scene.table.record, &scene.state);
    let name = &scene.names[state.turn];
    match (stage, state.phase) {
        (Stage::Unstarted, _) => tr!("Two quick rounds, a full month, or a town of auctions."),
        (Stage::Ready, _) => players::may_roll(name),
        (Stage::Deciding, _) => words::question(record.rules(), state, name),
        (Stage::Thinking, _) => players::is_thinking(name),
        (Stage::Animating, _) => players::is_playing(name),
        (Stage::WantsRealDie, Phase::Throwing(_)) => {
            tr!("{name}: press the other die’s number.", name)
        }
        (Stage::WantsRealDie, Phase::Chance) => {
            let square = &scene.board().squares[state.players[state.turn].square].name;
            tr!("{name}: roll for {square}, and press the number.", name, square)
        }
        (Stage::WantsRealDie, _) => tr!("{name}: roll to move, and press the number.", name),
        (Stage::Over, _) => words::verdict(state, &scene.names),
        (Stage::Replaying, _) => {
            tr!("Turn {turn} of {last}", turn = state.turns, last = record.state().turns)
        }
    }
}

/// A seat's dice to move by, and beside them, smaller, any that it rolled for a chance square.
fn dice_of(frame: &Frame, seat: Seat, output: &Sender<Request>) -> gtk::Box {
    let (scene, name) = (&frame.scene, &frame.scene.names[seat]);
    let Rolls { first, second, chance } = scene.rolls(seat);
    let thrown = frame.motion.map(|(event, _)| event).filter(|event| event.seat() == Some(seat));
    let dice = gtk::Box::builder().spacing(2).halign(gtk::Align::Center).height_request(44).build();
    let add = |roll: Option<Die>, size: i32, square: Option<&str>, is_tumbling: bool| {
        let die =
            gtk::Image::from_icon_name(&art::icon(&format!("die-{}", roll.map_or(0, Die::pips))));
        die.set_pixel_size(size);
        die.set_spoken_tooltip(&match (roll, square.map(text::line)) {
            (Some(roll), Some(square)) => {
                tr!("{name} rolled {roll} for {square}", name, roll, square)
            }
            (Some(roll), None) => tr!("{name} rolled {roll}", name, roll),
            (None, _) => players::has_not_rolled(name),
        });
        die.set_class_active("tumbling", is_tumbling);
        if let Some(choice) = frame.move_for_die(roll) {
            set_clickable(&die, true);
            on_click(&die, send(output, Request::Click(choice)));
        }
        dice.append(&die);
    };
    // The dice to move by make room for the one for chance.
    let size = if chance.is_some() { 34 } else { 44 };
    add(first, size, None, matches!(thrown, Some(Event::Rolled { .. })));
    if scene.board().two_dice {
        add(second, size, None, matches!(thrown, Some(Event::RolledOther { .. })));
    }
    if chance.is_some() {
        let square = &scene.board().squares[scene.state.players[seat].square].name;
        add(chance, 26, Some(square), matches!(thrown, Some(Event::RolledForChance { .. })));
    }
    dice
}

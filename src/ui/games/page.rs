//! What the root and a game's page say to each other, and what such pages share.

use std::sync::Arc;
use std::time::Duration;

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentController, ComponentSender, Controller, Sender, adw, gtk};
use tr::tr;

use super::player_choices::PlayerChoices;
use crate::games::Origin;
use crate::games::records::{GameResult, Records};
use crate::library::{BestRun, Library, Pace, Resumed, Save, Settings};
use crate::roster::Deed;
use crate::text;
use crate::ui::actions::{Action, GameAction};
use crate::ui::compat::Question;
use crate::ui::launch;
use crate::ui::widgets::button;

/// All that a game's page is shown of the rest of the app.
#[derive(Clone, Debug)]
pub struct GameContext {
    pub choices: PlayerChoices,
    pub settings: Settings,
    pub records: Arc<Records>,
}

#[derive(Clone, Debug)]
pub enum GameInput {
    Context(Box<GameContext>),
    Act(GameAction),
    /// The page has come into view.
    Entered,
}

#[derive(Debug)]
pub enum GameOutput {
    Save(Save),
    Chronicle(Origin, Box<Deed>),
    /// How a finished game went for each person who played it.
    Finished(Vec<GameResult>),
    Pace(Pace),
    ShowChances(bool),
    TipSeen(&'static str),
    Best(BestRun),
    Say(String),
    Available(Vec<GameAction>),
}

/// A page that is built when it is first shown, so that it adds nothing to the launch.
pub struct GamePage {
    pub holder: adw::Bin,
    pub available: Vec<GameAction>,
    build: Option<Build>,
    send: Option<Box<dyn Fn(GameInput)>>,
}

type Build = Box<dyn FnOnce(GameContext, &adw::Bin) -> Box<dyn Fn(GameInput)>>;

impl GamePage {
    pub fn of<C, M>(
        library: Library,
        owner: &Sender<M>,
        wrap: impl Fn(GameOutput) -> M + 'static,
    ) -> Self
    where
        C: Component<
                Init = (Library, GameContext),
                Input: From<GameInput>,
                Output = GameOutput,
                Root: IsA<gtk::Widget>,
            >,
        M: 'static,
    {
        let owner = owner.clone();
        let build: Build = Box::new(move |context, holder| {
            let page: Controller<C> = launch((library, context), &owner, wrap);
            holder.set_child(Some(page.widget()));
            Box::new(move |message| page.emit(message.into()))
        });
        Self { holder: adw::Bin::new(), available: Vec::new(), build: Some(build), send: None }
    }

    /// Builds the page if need be, and tells it how things stand.
    pub fn show(&mut self, context: GameContext) {
        match self.build.take() {
            Some(build) => self.send = Some(build(context, &self.holder)),
            None => self.emit(GameInput::Context(context.into())),
        }
    }

    pub fn emit(&self, message: GameInput) {
        if let Some(send) = &self.send {
            send(message);
        }
    }
}

/// How long something that takes `milliseconds` at the normal pace should take now. It is no time
/// at all if the system asks for reduced motion.
pub fn paced(milliseconds: u64, pace: Pace, widget: &impl IsA<gtk::Widget>) -> Duration {
    let percent = match pace {
        _ if !widget.settings().is_gtk_enable_animations() => 0,
        Pace::Slow => 170,
        Pace::Normal => 100,
        Pace::Fast => 40,
        Pace::Instant => 0,
    };
    Duration::from_millis(milliseconds * percent / 100)
}

/// The saved game must be left alone, so the page can do nothing but say why.
pub struct Blocked;

/// Gives the saved game if there is one, and tells the user of anything that was wrong with it.
pub fn resume<G>(resumed: Resumed<G>, page: &adw::Bin) -> Result<Option<Arc<G>>, Blocked> {
    match resumed {
        Resumed::Game(game) => return Ok(Some(game.into())),
        Resumed::Nothing => {}
        Resumed::SetAside { error, moved_to } => {
            let moved = tr!("It has been moved to {path}", path = moved_to.display());
            let title = tr!("The Saved Game Was Damaged");
            Question::<()>::new(&title, &format!("{error}\n\n{moved}"), &tr!("_OK"))
                .ask(page, &relm4::channel().0)
        }
        Resumed::Blocked(errors) => {
            let why = text::joined(errors.iter().map(ToString::to_string), "\n\n");
            let status = adw::StatusPage::builder()
                .icon_name("dialog-warning-symbolic")
                .title(tr!("The Saved Game Cannot Be Opened"))
                .description(markup_escape_text(&text::lines(&why)));
            page.set_child(Some(&status.build()));
            return Err(Blocked);
        }
    }
    Ok(None)
}

/// Puts a remark in the status line.
pub fn say<C: Component<Output = GameOutput>>(sender: &ComponentSender<C>, words: String) {
    sender.output_sender().emit(GameOutput::Say(words));
}

/// A click on it leaves the focus where it is, so that Space and Enter go on playing.
pub fn action_button(label: &str, action: Action) -> gtk::Button {
    let button = button(label);
    button.set_action_name(Some(&action.name()));
    button.set_focus_on_click(false);
    button
}

/// One of a row of buttons that share its width.
pub fn row_button(label: &str, action: Action) -> gtk::Button {
    let button = action_button(label, action);
    button.set_hexpand(true);
    button
}

pub fn flat_button(label: &str, action: Action) -> gtk::Button {
    let button = action_button(label, action);
    button.add_css_class("flat");
    button
}

/// Makes a picture of something in the game answer to a click. The keyboard has its own way to it.
pub fn on_click(widget: &impl IsA<gtk::Widget>, clicked: impl Fn(&gtk::Widget) + 'static) {
    let click = gtk::GestureClick::new();
    click.connect_released(move |click, _, x, y| {
        click.widget().filter(|widget| widget.contains(x, y)).inspect(|widget| clicked(widget));
    });
    widget.add_controller(click);
}

/// Shows whether a click would do anything.
pub fn set_clickable(widget: &impl IsA<gtk::Widget>, is_clickable: bool) {
    widget.set_cursor_from_name(is_clickable.then_some("pointer"));
    relm4::RelmWidgetExt::set_class_active(widget.as_ref(), "clickable", is_clickable);
}

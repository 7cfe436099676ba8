//! What the root and a game's page say to each other, and what such pages share.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use relm4::adw::prelude::*;
use relm4::gtk::gdk;
use relm4::gtk::glib::{self, markup_escape_text};
use relm4::{
    Component, ComponentController, ComponentSender, Controller, RelmWidgetExt, Sender, adw, gtk,
};

use super::actions::GameAction;
use super::compat::Question;
use super::dialogs::Company;
use crate::games::Origin;
use crate::library::{BestRun, Library, Pace, Resumed, Save, Settings};
use crate::roster::Deed;
use crate::text;

/// All that a game's page is shown of the rest of the app.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub company: Company,
    pub settings: Settings,
}

#[derive(Debug)]
pub enum Down {
    Surroundings(Box<Surroundings>),
    Act(GameAction),
    /// The page has come into view.
    Entered,
}

#[derive(Debug)]
pub enum Up {
    Save(Save),
    Chronicle(Origin, Deed),
    Pace(Pace),
    Best(BestRun),
    Say(String),
    Available(Vec<GameAction>),
}

/// A page that is built when it is first shown, so that it adds nothing to the launch.
pub struct GamePage {
    pub holder: adw::Bin,
    pub available: Vec<GameAction>,
    build: Option<Build>,
    send: Option<Box<dyn Fn(Down)>>,
}

type Build = Box<dyn FnOnce(Surroundings, &adw::Bin) -> Box<dyn Fn(Down)>>;

impl GamePage {
    pub fn of<C, M>(library: Library, owner: &Sender<M>, wrap: impl Fn(Up) -> M + 'static) -> Self
    where
        C: Component<
                Init = (Library, Surroundings),
                Input: From<Down>,
                Output = Up,
                Root: IsA<gtk::Widget>,
            >,
        M: 'static,
    {
        let owner = owner.clone();
        let build: Build = Box::new(move |surroundings, holder| {
            let page: Controller<C> = super::launch((library, surroundings), &owner, wrap);
            holder.set_child(Some(page.widget()));
            Box::new(move |message| page.emit(message.into()))
        });
        Self { holder: adw::Bin::new(), available: Vec::new(), build: Some(build), send: None }
    }

    /// Builds the page if need be, and tells it how things stand.
    pub fn show(&mut self, surroundings: Surroundings) {
        match self.build.take() {
            Some(build) => self.send = Some(build(surroundings, &self.holder)),
            None => self.emit(Down::Surroundings(surroundings.into())),
        }
    }

    pub fn emit(&self, message: Down) {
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

/// A game's main panels with its side panels beside them, or below them in a narrow window.
pub struct Columns {
    pub widget: gtk::ScrolledWindow,
    pub main: gtk::Box,
    pub side: gtk::Box,
    side_scroller: gtk::ScrolledWindow,
    both: gtk::Box,
}

impl Columns {
    /// The width from which the two stand side by side.
    const WIDE: i32 = 780;

    /// When `resized` is called, the owner should call [`Columns::relayout`].
    pub fn new(
        main: [&gtk::Widget; 2],
        side: [&gtk::Widget; 2],
        resized: impl Fn() + Clone + 'static,
    ) -> Self {
        let both = gtk::Box::builder().spacing(6).css_classes(["game"]).build();
        let [main, side] = [main, side].map(|panels| {
            let column = gtk::Box::new(gtk::Orientation::Vertical, 10);
            panels.into_iter().for_each(|panel| column.append(panel));
            column
        });
        main.set_hexpand(true);
        side.add_css_class("side");
        // In a low window the side scrolls by itself, so that the main panels still fit.
        let side_view = gtk::Viewport::builder().scroll_to_focus(true).child(&side).build();
        let side_scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .hexpand(false)
            .width_request(316)
            .child(&side_view)
            .build();
        both.append(&main);
        both.append(&side_scroller);
        let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(&both).build();
        // With this policy the wide layout does not stop the window from being made narrow.
        let widget = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::External)
            .vexpand(true)
            .child(&viewport)
            .build();
        for range in [widget.hadjustment(), widget.vadjustment()] {
            let resized = resized.clone();
            range.connect_page_size_notify(move |_| resized());
        }
        Self { widget, main, side, side_scroller, both }
    }

    /// Keeps the panels together in the middle of a window that is larger than this.
    pub fn confine(&self, width: i32, height: i32) {
        let (across, down) =
            ((self.widget.width() - width).max(0) / 2, (self.widget.height() - height).max(0) / 2);
        self.both.set_margin_start(across);
        self.both.set_margin_end(across);
        self.both.set_margin_top(down);
        self.both.set_margin_bottom(down);
    }

    pub fn is_wide(&self) -> bool {
        self.widget.width() >= Self::WIDE
    }

    /// Fits the layout to the width. If that changed it, says whether it is now wide.
    pub fn relayout(&self) -> Option<bool> {
        let wide = self.is_wide();
        if wide != self.both.has_css_class("narrow") {
            return None;
        }
        self.both.set_class_active("narrow", !wide);
        self.both.set_orientation(if wide {
            gtk::Orientation::Horizontal
        } else {
            gtk::Orientation::Vertical
        });
        self.side_scroller.set_vscrollbar_policy(if wide {
            gtk::PolicyType::Automatic
        } else {
            gtk::PolicyType::Never
        });
        Some(wide)
    }
}

/// Calls `pressed` for each digit typed on the page. A key that is held down counts once, since
/// each press is a move.
pub fn on_digits(page: &impl IsA<gtk::Widget>, pressed: impl Fn(u8) + 'static) {
    let (keys, down) = (gtk::EventControllerKey::new(), Rc::new(Cell::new(None)));
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    let released = down.clone();
    keys.connect_key_released(move |_, _, _, _| released.set(None));
    // A key that opens a dialog is released there.
    let (focus, left) = (gtk::EventControllerFocus::new(), down.clone());
    focus.connect_leave(move |focus| {
        let window = focus.widget().and_then(|page| page.root()).and_downcast::<gtk::Window>();
        if window.is_none_or(|window| !window.is_active()) {
            left.set(None);
        }
    });
    keys.connect_key_pressed(move |_, key, code, held| {
        let plain = !held.intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK);
        let Some(digit) = key.to_unicode().and_then(|letter| letter.to_digit(10)).filter(|_| plain)
        else {
            down.set(None);
            return glib::Propagation::Proceed;
        };
        if down.replace(Some(code)) != Some(code) {
            pressed(digit as u8);
        }
        glib::Propagation::Stop
    });
    page.add_controller(keys);
    page.add_controller(focus);
}

/// The saved game must be left alone, so the page can do nothing but say why.
pub struct Blocked;

/// Gives the saved game if there is one, and tells the user of anything that was wrong with it.
pub fn resume<G>(resumed: Resumed<G>, page: &adw::Bin) -> Result<Option<Arc<G>>, Blocked> {
    match resumed {
        Resumed::Game(game) => return Ok(Some(game.into())),
        Resumed::Nothing => {}
        Resumed::SetAside(why) => Question::<()>::new("The Saved Game Was Damaged", &why, "_OK")
            .ask(page, &relm4::channel().0),
        Resumed::Blocked(why) => {
            let status = adw::StatusPage::builder()
                .icon_name("dialog-warning-symbolic")
                .title("The Saved Game Cannot Be Opened");
            page.set_child(Some(
                &status.description(markup_escape_text(&text::lines(&why))).build(),
            ));
            return Err(Blocked);
        }
    }
    Ok(None)
}

pub fn say<C: Component<Output = Up>>(sender: &ComponentSender<C>, words: &str) {
    sender.output_sender().emit(Up::Say(words.to_owned()));
}

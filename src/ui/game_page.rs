//! What the root and a game's page say to each other, and what such pages share.

use std::time::Duration;

use relm4::adw::prelude::*;
use relm4::gtk::glib::markup_escape_text;
use relm4::{Component, ComponentController, Controller, Sender, adw, gtk};

use super::actions::GameAction;
use super::dialogs::Company;
use crate::games::Origin;
use crate::library::{Library, Pace, Save, Settings};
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

/// A scrolled window that never asks for more width than the smallest window has, and says when
/// its own width changes, so that its owner can choose a layout that fits.
pub fn adaptive(
    child: &impl IsA<gtk::Widget>,
    resized: impl Fn(&gtk::Adjustment) + 'static,
) -> gtk::ScrolledWindow {
    let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(child).build();
    let scroller = gtk::ScrolledWindow::builder()
        .hscrollbar_policy(gtk::PolicyType::External)
        .vexpand(true)
        .child(&viewport)
        .build();
    scroller.hadjustment().connect_page_size_notify(resized);
    scroller
}

/// What a page shows when its saved game must be left alone.
pub fn blocked(why: &str) -> adw::StatusPage {
    let description = markup_escape_text(&text::lines(why));
    adw::StatusPage::builder()
        .icon_name("dialog-warning-symbolic")
        .title("The Saved Game Cannot Be Opened")
        .description(description)
        .build()
}

//! The options that both games have: the pace of animation, and the sound.

use relm4::gtk::{self, gio, prelude::*};
use tr::tr;

use crate::library::{Pace, Settings};
use crate::ui::actions::{Action, GameAction};
use crate::ui::widgets::{Named, RadioMenu, row};

fn paces() -> [(Pace, String); 4] {
    [
        (Pace::Slow, tr!("_Slow")),
        (Pace::Normal, tr!("_Normal")),
        (Pace::Fast, tr!("_Fast")),
        (Pace::Instant, tr!("_Instant")),
    ]
}

pub struct Options {
    /// The button for the sound, and the one for the menu.
    pub buttons: gtk::Box,
    /// A game may add sections of its own, with their actions on `buttons`.
    pub menu: gio::Menu,
    pace: RadioMenu<Pace>,
    sound: gtk::Button,
}

impl Options {
    pub fn new(on_pace: impl Fn(Pace) + 'static) -> Self {
        let (menu, sound) = (gio::Menu::new(), gtk::Button::new());
        sound.set_action_name(Some(&Action::Game(GameAction::Mute).name()));
        sound.set_focus_on_click(false);
        let opener = gtk::MenuButton::builder()
            .label(tr!("_Options"))
            .use_underline(true)
            .menu_model(&menu)
            .build();
        opener.set_spoken_tooltip(&tr!("Options"));
        let both: [&gtk::Widget; 2] = [sound.upcast_ref(), opener.upcast_ref()];
        both.iter().for_each(|button| button.add_css_class("flat"));
        let buttons = row(0, &both);
        let pace = RadioMenu::new(&buttons, "pace", &paces(), on_pace);
        menu.append_section(Some(&tr!("Animation")), &pace.section);
        Self { buttons, menu, pace, sound }
    }

    pub fn show(&self, settings: &Settings) {
        self.pace.show(settings.pace);
        let (icon, does) = match settings.muted {
            true => ("audio-volume-muted-symbolic", tr!("Turn Sound On")),
            false => ("audio-volume-high-symbolic", tr!("Turn Sound Off")),
        };
        self.sound.set_icon_name(icon);
        self.sound.set_spoken_tooltip(&does);
    }
}

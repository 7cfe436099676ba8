//! The games' sounds, which `resources/sounds.rs` makes.

use std::cell::RefCell;
use std::collections::HashMap;

use relm4::gtk::{self, prelude::*};

use crate::library::Settings;
use crate::ui::identity::RESOURCES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Strike,
    Hurt,
    Crack,
    Eat,
    Layer,
    Step,
    Dice,
    Card,
    Gain,
    Pay,
    Gavel,
    Win,
    Lose,
}

thread_local! {
    static LOADED: RefCell<HashMap<Sound, gtk::MediaFile>> = RefCell::default();
}

impl Sound {
    /// Without a media backend or an audio device, GTK only sets the stream's error, which nobody reads.
    pub fn play(self, settings: &Settings) {
        if settings.muted {
            return;
        }
        let name = format!("{self:?}").to_lowercase();
        let load = || gtk::MediaFile::for_resource(&format!("{RESOURCES}/sounds/{name}.wav"));
        let stream =
            LOADED.with_borrow_mut(|loaded| loaded.entry(self).or_insert_with(load).clone());
        if stream.is_playing() {
            stream.seek(0);
        }
        stream.play();
    }
}

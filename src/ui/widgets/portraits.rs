//! Portraits as textures, decoded off the main thread and remembered.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use relm4::gtk::prelude::*;
use relm4::gtk::{gdk, gio, glib};
use smol_str::SmolStr;

use crate::library::{Library, Portrait};

/// More than a list has rows in use, and about 20 MB.
const REMEMBERED: usize = 400;

type Key = (SmolStr, u32);

#[derive(Clone, Debug)]
pub struct Portraits {
    library: Library,
    textures: Rc<RefCell<HashMap<Key, gdk::Texture>>>,
}

impl Portraits {
    pub fn new(library: Library) -> Self {
        Self { library, textures: Rc::default() }
    }

    pub(super) fn remembered(&self, name: &SmolStr, side: u32) -> Option<gdk::Texture> {
        self.textures.borrow().get(&(name.clone(), side)).cloned()
    }

    pub(super) async fn load(&self, name: SmolStr, side: u32) -> Option<gdk::Texture> {
        let (library, file) = (self.library.clone(), name.clone());
        let portrait = gio::spawn_blocking(move || Some(library.portrait(&file)?.scaled(side)));
        let texture = texture(&portrait.await.ok()??);
        let mut textures = self.textures.borrow_mut();
        if textures.len() >= REMEMBERED {
            textures.clear();
        }
        textures.insert((name, side), texture.clone());
        Some(texture)
    }
}

pub fn texture(portrait: &Portrait) -> gdk::Texture {
    let side = portrait.side() as i32;
    let pixels = glib::Bytes::from(portrait.pixels());
    gdk::MemoryTexture::new(side, side, gdk::MemoryFormat::R8g8b8a8, &pixels, side as usize * 4)
        .upcast()
}

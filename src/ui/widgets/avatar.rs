//! A round portrait, or initials on a colour of the character's own.

use std::cell::RefCell;

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, gdk, glib, graphene, prelude::*};
use smol_str::SmolStr;

use super::Portraits;
use super::art::Scalable;
use crate::games::PlayerIdentity;
use crate::roster::{Character, CharacterId};
use crate::text;

/// The style classes that give a face its colour.
pub const HUES: [&str; 8] =
    ["hue-0", "hue-1", "hue-2", "hue-3", "hue-4", "hue-5", "hue-6", "hue-7"];

/// All that an avatar needs to know about somebody.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Face {
    pub initials: String,
    pub hue: u64,
    pub portrait: Option<SmolStr>,
    /// A piece of art, in place of the initials.
    pub art: Option<String>,
}

impl Face {
    pub fn of(character: &Character) -> Self {
        Self {
            initials: text::initials(&character.name),
            hue: character.id.digest(),
            portrait: character.portrait.clone(),
            art: None,
        }
    }

    pub fn of_persona(persona: &PlayerIdentity) -> Self {
        let origin = persona.origin.as_ref();
        Self {
            initials: text::initials(&persona.name),
            hue: origin.map_or(0, |origin| CharacterId::from(origin.id.as_str()).digest()),
            portrait: origin.and_then(|origin| origin.portrait.as_deref()).map(SmolStr::from),
            art: None,
        }
    }

    /// The name of this face's colour, and of the style class that gives it.
    pub fn hue_class(&self) -> &'static str {
        HUES[(self.hue % HUES.len() as u64) as usize]
    }
}

#[derive(Clone, Copy)]
pub enum AvatarSize {
    Tiny,
    Small,
    Medium,
    Large,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Avatar {
        pub face: RefCell<Face>,
        pub texture: RefCell<Option<gdk::Texture>>,
        pub art: RefCell<Scalable>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Avatar {
        const NAME: &str = "HearthsideAvatar";
        type Type = super::Avatar;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_accessible_role(gtk::AccessibleRole::Presentation);
        }
    }

    impl ObjectImpl for Avatar {}

    impl WidgetImpl for Avatar {
        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let widget = self.obj();
            let (width, height) = (widget.width() as f32, widget.height() as f32);
            if let Some(texture) = &*self.texture.borrow() {
                return snapshot
                    .append_texture(texture, &graphene::Rect::new(0.0, 0.0, width, height));
            }
            if let Some(art) = &self.face.borrow().art {
                return self.art.borrow().draw(art, &*widget, snapshot, (0.0, 0.0), width);
            }
            let layout = widget.create_pango_layout(Some(&self.face.borrow().initials));
            let (text_width, text_height) = layout.pixel_size();
            let corner = ((width - text_width as f32) / 2.0, (height - text_height as f32) / 2.0);
            snapshot.translate(&graphene::Point::new(corner.0.round(), corner.1.round()));
            snapshot.append_layout(&layout, &gdk::RGBA::WHITE);
        }
    }
}

glib::wrapper! {
    pub struct Avatar(ObjectSubclass<imp::Avatar>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Avatar {
    pub fn new(size: AvatarSize) -> Self {
        let (class, side) = match size {
            AvatarSize::Tiny => ("tiny", 24),
            AvatarSize::Small => ("small", 40),
            AvatarSize::Medium => ("medium", 64),
            AvatarSize::Large => ("large", 112),
        };
        let avatar: Self = glib::Object::new();
        avatar.set_css_classes(&["face", class, HUES[0]]);
        avatar.set_size_request(side, side);
        avatar.set_halign(gtk::Align::Center);
        avatar.set_valign(gtk::Align::Center);
        avatar
    }

    /// Shows the initials at once, and the portrait as soon as it has been read.
    pub fn show_face(&self, face: Face, portraits: &Portraits) {
        let old = self.imp().face.replace(face.clone());
        if old.art != face.art {
            self.imp().art.take();
        }
        if old.hue_class() != face.hue_class() {
            self.remove_css_class(old.hue_class());
            self.add_css_class(face.hue_class());
        }
        // Twice the size, to stay sharp on a dense screen.
        let side = 2 * self.width_request().unsigned_abs();
        let remembered = face.portrait.as_ref().and_then(|name| portraits.remembered(name, side));
        let unread = face.portrait.filter(|_| remembered.is_none());
        self.show_texture(remembered);
        if let Some(name) = unread {
            let (avatar, portraits) = (self.clone(), portraits.clone());
            relm4::spawn_local(async move {
                let still_wanted = || avatar.imp().face.borrow().portrait.as_ref() == Some(&name);
                if still_wanted()
                    && let Some(texture) = portraits.load(name.clone(), side).await
                    && still_wanted()
                {
                    avatar.show_texture(Some(texture));
                }
            });
        }
    }

    pub fn show_texture(&self, texture: Option<gdk::Texture>) {
        // A round clip costs the renderer a shader of its own, and only a picture needs one.
        self.set_overflow(if texture.is_some() {
            gtk::Overflow::Hidden
        } else {
            gtk::Overflow::Visible
        });
        self.imp().texture.replace(texture);
        self.queue_draw();
    }
}

//! Characters as a list model that makes an object for a row only when that row is needed.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{gio, glib};

use crate::roster::{Character, CharacterId};

type Slot = (Arc<Character>, OnceCell<glib::BoxedAnyObject>);

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Characters(pub RefCell<Vec<Slot>>);

    #[glib::object_subclass]
    impl ObjectSubclass for Characters {
        const NAME: &str = "HearthsideCharacters";
        type Type = super::Characters;
        type Interfaces = (gio::ListModel,);
    }

    impl ObjectImpl for Characters {}

    impl ListModelImpl for Characters {
        fn item_type(&self) -> glib::Type {
            glib::BoxedAnyObject::static_type()
        }

        fn n_items(&self) -> u32 {
            self.0.borrow().len() as u32
        }

        fn item(&self, position: u32) -> Option<glib::Object> {
            let slots = self.0.borrow();
            let (character, object) = slots.get(position as usize)?;
            Some(
                object
                    .get_or_init(|| glib::BoxedAnyObject::new(character.clone()))
                    .clone()
                    .upcast(),
            )
        }
    }
}

glib::wrapper! {
    pub struct Characters(ObjectSubclass<imp::Characters>) @implements gio::ListModel;
}

impl Characters {
    pub fn new() -> Self {
        glib::Object::new()
    }

    /// The character in one of this model's objects.
    pub fn inside(object: Option<glib::Object>) -> Option<Arc<Character>> {
        Some(object.and_downcast::<glib::BoxedAnyObject>()?.borrow::<Arc<Character>>().clone())
    }

    pub fn position(&self, id: &CharacterId) -> Option<u32> {
        self.imp()
            .0
            .borrow()
            .iter()
            .position(|(character, _)| character.id == *id)
            .map(|at| at as u32)
    }

    /// Replaces only the stretch that differs, so that an edit disturbs no other row.
    pub fn replace(&self, new: &[&Arc<Character>]) {
        let mut slots = self.imp().0.borrow_mut();
        let alike =
            |((old, _), new): &(&Slot, &&Arc<Character>)| Arc::ptr_eq(old, new) || old == **new;
        let start = slots.iter().zip(new).take_while(alike).count();
        let end =
            slots[start..].iter().rev().zip(new[start..].iter().rev()).take_while(alike).count();
        let (removed, added) = (slots.len() - start - end, &new[start..new.len() - end]);
        slots.splice(
            start..start + removed,
            added.iter().map(|character| (Arc::clone(character), OnceCell::new())),
        );
        drop(slots);
        if removed + added.len() > 0 {
            self.items_changed(start as u32, removed as u32, added.len() as u32);
        }
    }
}

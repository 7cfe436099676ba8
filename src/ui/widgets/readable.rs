//! A column that the Tab key stops on, so that a screen reader says its name. GTK passes over a
//! plain box even if it is focusable.

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, DirectionType, glib, prelude::*};

use super::holds_focus;

pub fn readable(spacing: i32, classes: &[&str]) -> gtk::Box {
    let column: gtk::Box = glib::Object::new::<Readable>().upcast();
    column.set_orientation(gtk::Orientation::Vertical);
    column.set_spacing(spacing);
    column.set_focusable(true);
    classes.iter().chain(&["readable"]).for_each(|class| column.add_css_class(class));
    column
}

glib::wrapper! {
    pub struct Readable(ObjectSubclass<ReadableImp>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

#[derive(Default)]
pub struct ReadableImp;

#[glib::object_subclass]
impl ObjectSubclass for ReadableImp {
    const NAME: &'static str = "HearthsideReadable";
    type Type = Readable;
    type ParentType = gtk::Box;

    fn class_init(class: &mut Self::Class) {
        class.set_accessible_role(gtk::AccessibleRole::Group);
    }
}

impl ObjectImpl for ReadableImp {}
impl BoxImpl for ReadableImp {}

impl WidgetImpl for ReadableImp {
    /// It comes before whatever is in it.
    fn focus(&self, direction: DirectionType) -> bool {
        let column = self.obj();
        match direction {
            DirectionType::TabBackward | DirectionType::Up | DirectionType::Left => {
                !column.is_focus() && (self.parent_focus(direction) || column.grab_focus())
            }
            _ if holds_focus(&*column) => self.parent_focus(direction),
            _ => column.grab_focus(),
        }
    }
}

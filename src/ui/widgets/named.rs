//! Names for screen readers.

use relm4::gtk::{self, prelude::*};
use tr::tr;

use super::children;

pub trait Named: IsA<gtk::Widget> {
    fn set_spoken(&self, name: &str) {
        // Newer toolkits ignore the name of a plain container. A role is fixed once it is in a window.
        let widget = self.as_ref();
        if widget.accessible_role() == gtk::AccessibleRole::Generic && widget.root().is_none() {
            widget.set_accessible_role(gtk::AccessibleRole::Group);
        }
        // GTK 4.8 would read this name and then that of any label that the widget is tied to.
        widget.reset_relation(gtk::AccessibleRelation::LabelledBy);
        widget.update_property(&[gtk::accessible::Property::Label(name)]);
    }

    /// For a control that shows only an icon.
    fn set_spoken_tooltip(&self, name: &str) {
        self.set_tooltip_text(Some(name));
        self.set_spoken(name);
        // The focus goes to the button inside a menu button.
        if let Some(inner) =
            self.dynamic_cast_ref::<gtk::MenuButton>().and_then(WidgetExt::first_child)
        {
            inner.set_spoken(name);
        }
    }
}

impl<W: IsA<gtk::Widget>> Named for W {}

/// Names the buttons of a message that the toolkit has built. It would have a label read twice,
/// with its mnemonic mark, and the one button that has none read as `GtkImage`.
pub fn name_buttons(within: &gtk::Widget) {
    match within.downcast_ref::<gtk::Button>().map(ButtonExt::label) {
        Some(Some(label)) => within.set_spoken(&label.replace('_', "")),
        Some(None) => within.set_spoken(&tr!("Dismiss")),
        None => children(within).for_each(|child| name_buttons(&child)),
    }
}

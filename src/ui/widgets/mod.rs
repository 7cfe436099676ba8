//! Small widgets and helpers that pages and dialogs share.

pub mod art;
mod avatar;
mod controls;
mod die_face;
mod drop_down;
mod field_error;
mod focus;
mod log;
mod menu_items;
mod news;
mod portraits;
mod radio_menu;
mod readable;
mod roll_view;
mod sketch;
mod work;
mod wrap;
mod write_in;

pub use avatar::{Avatar, AvatarSize, Face};
pub use controls::{
    Labelled, Mnemonics, caption, clear, clipped, column, drop_down, entry, icon_button,
    plain_button, put_in, row, scroll_before_drawing, text_box, written,
};
pub use die_face::{Finish, die_face};
pub use drop_down::make_steppable;
pub use field_error::FieldError;
pub use focus::{focus_within, holds_focus, manage_focus, refocus, restore_focus};
pub use log::Log;
pub use news::{announce, describe, highlight};
pub use portraits::{Portraits, texture};
pub use radio_menu::RadioMenu;
pub use readable::readable;
pub use roll_view::{roll_view, spoken_dice};
pub use sketch::{Rendered, Sketch};
pub use work::{Report, Work};
pub use wrap::wrapping_box;
pub use write_in::write_in;

use relm4::adw;
use relm4::gtk::glib::markup_escape_text;
use relm4::gtk::prelude::*;
use relm4::gtk::{self, pango};
use tr::tr;

/// Naming widgets for screen readers.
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

pub fn children(parent: &impl IsA<gtk::Widget>) -> impl Iterator<Item = gtk::Widget> {
    std::iter::successors(parent.first_child(), WidgetExt::next_sibling)
}

/// Everything in `of`, each widget after what is in it.
fn descendants(of: &impl IsA<gtk::Widget>) -> Vec<gtk::Widget> {
    children(of).flat_map(|child| descendants(&child).into_iter().chain([child])).collect()
}

/// A list of rows under a title. Newer toolkits leave the list itself without a name.
pub fn titled_list(title: &str) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::builder().title(markup_escape_text(title)).build();
    let lists = descendants(&group).into_iter().filter(|part| part.is::<gtk::ListBox>());
    lists.for_each(|list| list.set_spoken(title));
    group
}

/// GTK 4.8 warns when a label that both wraps and is cut short holds less than an ellipsis is wide,
/// as a name of one letter does. This gives each such label in `row` room for one.
pub fn leave_room_for_ellipsis(row: &adw::ActionRow) {
    let labels = descendants(row).into_iter().filter_map(|part| part.downcast().ok());
    labels.for_each(|label: gtk::Label| label.set_width_chars(3));
}

/// Names the buttons of a message that the toolkit has built. It would have a label read twice,
/// with its mnemonic mark, and the one button that has none read as `GtkImage`.
pub fn name_buttons(within: &gtk::Widget) {
    match within.downcast_ref::<gtk::Button>().map(ButtonExt::label) {
        Some(Some(label)) => within.set_spoken(&label.replace('_', "")),
        Some(None) => within.set_spoken(&tr!("Dismiss")),
        None => children(within).for_each(|child| name_buttons(&child)),
    }
}

/// A button with `_` before its mnemonic, which GTK 4.8 would otherwise read out.
pub fn button(label: &str) -> gtk::Button {
    let button = gtk::Button::with_mnemonic(label);
    button.set_spoken(&label.replace('_', ""));
    button
}

/// A label at the start of its space.
pub fn label(text: &str, classes: &[&str]) -> gtk::Label {
    let label = gtk::Label::builder().label(text).xalign(0.0).build();
    for class in classes {
        label.add_css_class(class);
    }
    label
}

/// A label that wraps, inside a word if it must, and so never forces its window wider.
pub fn paragraph(text: &str, classes: &[&str]) -> gtk::Label {
    let label = label(text, classes);
    label.set_wrap(true);
    label.set_wrap_mode(pango::WrapMode::WordChar);
    label
}

/// A [`paragraph`] in the middle of its space.
pub fn centred(text: &str, class: &str) -> gtk::Label {
    let label = paragraph(text, &[class]);
    label.set_xalign(0.5);
    label.set_justify(gtk::Justification::Center);
    label
}

/// A picture that screen readers pass over.
pub fn decoration(icon: &str, size: i32) -> gtk::Image {
    gtk::Image::builder()
        .icon_name(icon)
        .pixel_size(size)
        .accessible_role(gtk::AccessibleRole::Presentation)
        .build()
}

/// Runs `act` on any of `keys` while the focus is inside `widget`, unless the focused widget
/// takes the key itself.
pub fn on_keys(
    widget: &impl IsA<gtk::Widget>,
    keys: &str,
    act: impl Fn(&gtk::Widget) + 'static,
) -> gtk::ShortcutController {
    let action = gtk::CallbackAction::new(move |widget, _| {
        act(widget);
        gtk::glib::Propagation::Stop
    });
    let shortcuts = gtk::ShortcutController::new();
    shortcuts
        .add_shortcut(gtk::Shortcut::new(gtk::ShortcutTrigger::parse_string(keys), Some(action)));
    widget.add_controller(shortcuts.clone());
    shortcuts
}

/// Runs `then` once `widget` has been drawn. Work that the first frame can do without waits for this.
pub fn after_first_frame(widget: &impl IsA<gtk::Widget>, then: impl FnOnce() + 'static) {
    let then = std::cell::Cell::new(Some(then));
    widget.add_tick_callback(move |_, _| {
        then.take().map(gtk::glib::idle_add_local_once);
        gtk::glib::ControlFlow::Break
    });
}

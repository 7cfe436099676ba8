//! Labels, and other small widgets that only show words or a picture.

use relm4::adw;
use relm4::gtk::glib::markup_escape_text;
use relm4::gtk::{self, pango, prelude::*};

use super::{Named, descendants};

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
    // GTK finds the least width by laying the text out in it, which is slow at a letter to a line.
    label.set_width_chars(3);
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

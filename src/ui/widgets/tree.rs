//! Walking the widgets inside a widget.

use relm4::gtk::{self, prelude::*};

pub fn children(parent: &impl IsA<gtk::Widget>) -> impl Iterator<Item = gtk::Widget> {
    std::iter::successors(parent.first_child(), WidgetExt::next_sibling)
}

/// Everything in `of`, each widget after what is in it.
pub fn descendants(of: &impl IsA<gtk::Widget>) -> Vec<gtk::Widget> {
    children(of).flat_map(|child| descendants(&child).into_iter().chain([child])).collect()
}

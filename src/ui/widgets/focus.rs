//! Finding and moving the keyboard's focus.

use relm4::gtk::{self, prelude::*};

/// The window's focus if it is in `widget`, even while another window is the active one.
pub fn focus_within(widget: &impl IsA<gtk::Widget>) -> Option<gtk::Widget> {
    widget.root()?.focus().filter(|focus| focus == widget.as_ref() || focus.is_ancestor(widget))
}

pub fn holds_focus(widget: &impl IsA<gtk::Widget>) -> bool {
    focus_within(widget).is_some()
}

/// Gives the focus to a widget that has just been built in the place of the one that had it. It
/// has no place yet, so scrolling to it would scroll to the top.
pub fn refocus(widget: &impl IsA<gtk::Widget>) {
    without_scrolling(widget.as_ref(), || _ = widget.grab_focus());
}

/// GTK 4.8 reports a window's focus before the window is active, or for a new window not at all,
/// so that a screen reader says only the window's name. This has it reported afterwards.
pub fn announce_focus_in_every_window() {
    gtk::Window::toplevels().connect_items_changed(|windows, at, _, added| {
        for window in (at..at + added).filter_map(|at| windows.item(at).and_downcast()) {
            gtk::Window::connect_is_active_notify(&window, announce_focus);
        }
    });
}

fn announce_focus(window: &gtk::Window) {
    // A menu would close if the focus left it.
    let is_own = |focus: &gtk::Widget| focus.native().as_ref() == Some(window.upcast_ref());
    if let Some(focus) = RootExt::focus(window).filter(|focus| window.is_active() && is_own(focus))
    {
        // Unlike the window's own `set_focus`, this selects no text.
        without_scrolling(&focus, || {
            RootExt::set_focus(window, gtk::Widget::NONE);
            RootExt::set_focus(window, Some(&focus));
        });
    }
}

fn without_scrolling(to: &gtk::Widget, act: impl FnOnce()) {
    let around = std::iter::successors(to.parent(), WidgetExt::parent);
    let viewports: Vec<gtk::Viewport> = around
        .filter_map(|widget| widget.downcast().ok().filter(gtk::Viewport::is_scroll_to_focus))
        .collect();
    viewports.iter().for_each(|viewport| viewport.set_scroll_to_focus(false));
    act();
    viewports.iter().for_each(|viewport| viewport.set_scroll_to_focus(true));
}

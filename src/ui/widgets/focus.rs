//! Finding and moving the keyboard's focus.

use std::cell::Cell;
use std::rc::Rc;

use relm4::gtk::{self, prelude::*};

use super::descendants;
use super::menu_items::name_menu_around;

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

/// Gives the focus back to a widget that had it. Unlike `grab_focus`, this selects no text.
pub fn restore_focus(widget: &gtk::Widget) {
    without_scrolling(widget, || _ = widget.root().map(|root| root.set_focus(Some(widget))));
}

/// Keeps the focus of every window plain to see and to hear.
pub fn manage_focus() {
    let by_keyboard = Rc::new(Cell::new(false));
    gtk::Window::toplevels().connect_items_changed(move |windows, at, _, added| {
        for window in (at..at + added).filter_map(|at| windows.item(at).and_downcast()) {
            gtk::Window::connect_is_active_notify(&window, announce_focus);
            keep_focus_ring(&window, &by_keyboard);
            reveal_before_opening(&window);
            window.connect_map(|window| shield_parent(window, true));
            window.connect_unmap(|window| shield_parent(window, false));
            window.connect_focus_widget_notify(|window| {
                RootExt::focus(window).inspect(name_menu_around);
            });
            window.connect_move_focus(|window, _| skip_collapsed_expanders(window));
        }
    });
}

/// Scrolls as little as it takes to show all of `widget`, with `margin` above and below it.
pub fn scroll_into_view(widget: &impl IsA<gtk::Widget>, margin: f32) {
    let around = std::iter::successors(widget.parent(), WidgetExt::parent);
    for view in around.filter_map(|parent| parent.downcast::<gtk::Viewport>().ok()) {
        let bounds = view.child().and_then(|contents| widget.compute_bounds(&contents));
        if let Some((range, bounds)) = view.vadjustment().zip(bounds) {
            let (top, bottom) = (bounds.y() - margin, bounds.y() + bounds.height() + margin);
            range.clamp_page(top.into(), bottom.into());
        }
    }
}

/// A list or a menu cannot open from a button that has been scrolled out of the window: GTK 4.8
/// reports a critical fault. The key that would open it brings the button back into view instead.
fn reveal_before_opening(window: &gtk::Window) {
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, key, _, _| {
        use gtk::gdk::Key;
        let lost =
            keys.widget().filter(|_| matches!(key, Key::Return | Key::KP_Enter | Key::space));
        let lost = lost.and_then(|window| {
            let opener = focus_within(&window)?.parent()?;
            let bounds = opener.compute_bounds(&window)?;
            let is_out =
                bounds.y() + bounds.height() <= 0.0 || bounds.y() >= window.height() as f32;
            let opens = opener.is::<gtk::DropDown>() || opener.is::<gtk::MenuButton>();
            (opens && is_out).then_some(opener)
        });
        lost.inspect(|opener| scroll_into_view(opener, 0.0)).is_some().into()
    });
    window.add_controller(keys);
}

/// Keeps the pointer from finding a tooltip under a modal dialog. GTK 4.8 cannot place one there,
/// and reports a critical fault.
fn shield_parent(dialog: &gtk::Window, is_open: bool) {
    if let Some(parent) = dialog.transient_for().filter(|_| dialog.is_modal()) {
        parent.set_can_target(!is_open);
    }
}

/// A folded expander takes its child out of the window, and yet offers it the focus, which newer
/// toolkits report as a critical fault. The child is hidden until the focus has moved.
fn skip_collapsed_expanders(window: &gtk::Window) {
    let expanders = descendants(window).into_iter().filter_map(|widget| widget.downcast().ok());
    let folded = expanders.filter(|expander: &gtk::Expander| !expander.is_expanded());
    for child in folded.filter_map(|expander| expander.child()).filter(WidgetExt::get_visible) {
        child.set_visible(false);
        gtk::glib::idle_add_local_once(move || child.set_visible(true));
    }
}

/// GTK hides the focus ring after three seconds.
/// This keeps it from a key until the next click, with no timer.
fn keep_focus_ring(window: &gtk::Window, by_keyboard: &Rc<Cell<bool>>) {
    let (keys, clicks) = (gtk::EventControllerKey::new(), gtk::GestureClick::new());
    let typed = by_keyboard.clone();
    keys.connect_key_pressed(move |_, _, _, _| {
        typed.set(true);
        gtk::glib::Propagation::Proceed
    });
    let typed = by_keyboard.clone();
    clicks.connect_pressed(move |clicks, _, _, _| {
        clicks.set_state(gtk::EventSequenceState::Denied);
        typed.set(false);
        if let Some(focus) = clicks.widget().and_then(|window| focus_within(&window)) {
            focus.unset_state_flags(gtk::StateFlags::FOCUS_VISIBLE);
        }
    });
    for controller in [keys.upcast::<gtk::EventController>(), clicks.upcast()] {
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        window.add_controller(controller);
    }
    for property in ["focus-visible", "focus-widget"] {
        let typed = by_keyboard.clone();
        window.connect_notify_local(Some(property), move |window, _| {
            if let Some(focus) = RootExt::focus(window).filter(|_| typed.get()) {
                focus.set_state_flags(gtk::StateFlags::FOCUS_VISIBLE, false);
            }
        });
    }
}

/// GTK 4.8 reports a window's focus before the window is active, or for a new window not at all,
/// so that a screen reader says only the window's name. This has it reported afterwards.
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

//! Dialogs that any page may open, and the frame that all dialogs share.

mod about;
mod finder;
mod form_frame;
mod name;
mod picker;
mod reader;
mod shortcuts;
mod snug;

use std::cell::Cell;

pub use about::About;
pub use finder::{Findable, Finder, FinderRequest, Search, SlowSearch};
pub use form_frame::{FormFrame, confirm_closing, confirm_discarding};
pub use name::{NameDialog, NameRequest};
pub use picker::{Pick, Picker, PickerRequest};
pub use reader::{Reader, Reading};
pub use shortcuts::Shortcuts;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentController, Sender, adw, gtk};
use tr::tr;

use super::widgets::{Named, button, on_keys};

/// Builds a dialog afresh over the window that `near` is in. It lives until it is closed.
pub fn open<C, M>(
    near: &impl IsA<gtk::Widget>,
    init: C::Init,
    owner: &Sender<M>,
    wrap: impl Fn(C::Output) -> M + 'static,
) -> Sender<C::Input>
where
    C: Component<Root = adw::Window>,
    M: 'static,
{
    let parent = topmost(near);
    let controller = super::launch::<C, M>(init, owner, wrap);
    let (window, input) = (controller.widget().clone(), controller.sender().clone());
    let alive = Cell::new(Some(controller));
    window.connect_unrealize(move |_| drop(alive.take()));
    window.set_transient_for(parent.as_ref());
    if let Some(parent) = &parent {
        fit(&window, parent);
    }
    window.present();
    input
}

/// Opens a dialog that has nothing to tell its owner.
pub fn show<C: Component<Root = adw::Window, Output = ()>>(
    near: &impl IsA<gtk::Widget>,
    init: C::Init,
) -> Sender<C::Input> {
    open::<C, ()>(near, init, &relm4::channel().0, |()| ())
}

/// The window that `near` is in, or the modal dialog that covers it.
pub fn topmost(near: &impl IsA<gtk::Widget>) -> Option<gtk::Window> {
    let covering = |below: &gtk::Window| {
        let mut windows = gtk::Window::list_toplevels()
            .into_iter()
            .filter_map(|widget| widget.downcast::<gtk::Window>().ok());
        windows.find(|window| {
            window.is_visible()
                && window.is_modal()
                && window.transient_for().as_ref() == Some(below)
        })
    };
    std::iter::successors(near.root().and_downcast(), covering).last()
}

pub fn is_covered(near: &impl IsA<gtk::Widget>) -> bool {
    topmost(near) != near.root().and_downcast()
}

/// A modal window of fixed size that Escape closes.
pub fn frame(width: i32) -> adw::Window {
    let window = adw::Window::builder()
        .accessible_role(gtk::AccessibleRole::Dialog)
        .modal(true)
        .resizable(false)
        .destroy_with_parent(true)
        .default_width(width)
        .build();
    on_keys(&window, "Escape", |window| window.activate_action("window.close", None).unwrap_or(()));
    window
}

/// Closes `window` without asking about what is unsaved. It is destroyed a moment later, because
/// GTK 4.8 needs its frame clock for 50 ms after the wheel has turned past the end of a list.
pub fn dismiss(window: &adw::Window) {
    let window = window.clone();
    window.set_visible(false);
    gtk::glib::timeout_add_local_once(std::time::Duration::from_millis(100), move || {
        window.destroy()
    });
}

/// Gives `window` a header bar and a body, which scrolls if the screen is too small for it.
pub fn fill(window: &adw::Window, header: &adw::HeaderBar, body: &impl IsA<gtk::Widget>) {
    let viewport = gtk::Viewport::builder()
        .scroll_to_focus(true)
        .vscroll_policy(gtk::ScrollablePolicy::Natural)
        .child(&snug::snug(body))
        .build();
    let scroller = gtk::ScrolledWindow::builder()
        .hscrollbar_policy(gtk::PolicyType::Never)
        .propagate_natural_height(true)
        .vexpand(true)
        .child(&viewport)
        .build();
    // It takes the focus when there is nothing in it that can.
    scroller.set_spoken(&tr!("Contents"));
    let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
    content.append(header);
    content.append(&scroller);
    window.set_content(Some(&content));
}

/// A header bar whose only window button closes.
pub fn closing_header() -> adw::HeaderBar {
    adw::HeaderBar::builder().decoration_layout(":close").build()
}

/// A header bar with Cancel and the window's default button, and no window buttons.
pub fn deciding_header(window: &adw::Window, accept: &str) -> (adw::HeaderBar, gtk::Button) {
    let header = adw::HeaderBar::builder()
        .show_start_title_buttons(false)
        .show_end_title_buttons(false)
        .build();
    let cancel = button(&tr!("_Cancel"));
    cancel.set_action_name(Some("window.close"));
    // Taking the focus would set off the check of the field that had it.
    cancel.set_focus_on_click(false);
    let accept = button(accept);
    accept.add_css_class("suggested-action");
    header.pack_start(&cancel);
    header.pack_end(&accept);
    window.set_default_widget(Some(&accept));
    (header, accept)
}

/// Keeps a dialog no wider than its parent, and no taller than the screen.
fn fit(window: &adw::Window, parent: &gtk::Window) {
    /// For the header bar and the desktop's panels.
    const SPARE_HEIGHT: i32 = 130;
    fit_width(window, parent);
    let monitor =
        parent.surface().and_then(|surface| surface.display().monitor_at_surface(&surface));
    let scroller = window
        .content()
        .and_then(|content| content.last_child())
        .and_downcast::<gtk::ScrolledWindow>();
    if let (Some(monitor), Some(scroller)) = (monitor, scroller) {
        scroller.set_max_content_height((monitor.geometry().height() - SPARE_HEIGHT).max(200));
    }
}

pub fn fit_width(window: &adw::Window, parent: &gtk::Window) {
    // A parent that is only now being opened has no width yet.
    let room = if parent.width() > 0 { parent.width() } else { parent.default_width() };
    window.set_default_width(window.default_width().min(room.max(360)));
}

//! The two columns of a game's page.

use relm4::RelmWidgetExt;
use relm4::gtk::{self, prelude::*};

use super::effects::Effects;

/// A game's main panels with its side panels beside them, or below them in a narrow window.
pub struct Columns {
    /// The columns, with the effects over them.
    pub root: gtk::Overlay,
    pub effects: Effects,
    pub widget: gtk::ScrolledWindow,
    pub main: gtk::Box,
    side_scroller: gtk::ScrolledWindow,
    both: gtk::Box,
}

impl Columns {
    /// The width from which the two stand side by side.
    const WIDE: i32 = 780;

    /// When `resized` is called, the owner should call [`Columns::relayout`].
    pub fn new(
        main: &[&gtk::Widget],
        side: &[&gtk::Widget],
        resized: impl Fn() + Clone + 'static,
    ) -> Self {
        let both = gtk::Box::builder().spacing(6).css_classes(["game"]).build();
        let [main, side] = [main, side].map(|panels| {
            let column = gtk::Box::new(gtk::Orientation::Vertical, 10);
            panels.iter().for_each(|panel| column.append(*panel));
            column
        });
        main.set_hexpand(true);
        side.add_css_class("side");
        // In a low window the side scrolls by itself, so that the main panels still fit.
        let side_view = gtk::Viewport::builder().scroll_to_focus(true).child(&side).build();
        let side_scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .hexpand(false)
            .width_request(316)
            .child(&side_view)
            .build();
        both.append(&main);
        both.append(&side_scroller);
        let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(&both).build();
        // With this policy the wide layout does not stop the window from being made narrow.
        let widget = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::External)
            .vexpand(true)
            .child(&viewport)
            .build();
        for range in [widget.hadjustment(), widget.vadjustment()] {
            let resized = resized.clone();
            range.connect_page_size_notify(move |_| resized());
        }
        let (effects, root) = Effects::over(&widget);
        Self { root, effects, widget, main, side_scroller, both }
    }

    /// Keeps the panels together in the middle of a window that is larger than this.
    pub fn confine(&self, width: i32, height: i32) {
        let (across, down) =
            ((self.widget.width() - width).max(0) / 2, (self.widget.height() - height).max(0) / 2);
        self.both.set_margin_start(across);
        self.both.set_margin_end(across);
        self.both.set_margin_top(down);
        self.both.set_margin_bottom(down);
    }

    pub fn is_wide(&self) -> bool {
        self.widget.width() >= Self::WIDE
    }

    /// Fits the layout to the width. If that changed it, says whether it is now wide.
    pub fn relayout(&self) -> Option<bool> {
        let wide = self.is_wide();
        if wide != self.both.has_css_class("narrow") {
            return None;
        }
        self.both.set_class_active("narrow", !wide);
        self.both.set_orientation(side_by_side_if(wide));
        self.side_scroller.set_vscrollbar_policy(if wide {
            gtk::PolicyType::Automatic
        } else {
            gtk::PolicyType::Never
        });
        take_the_wheel(&self.side_scroller, wide);
        Some(wide)
    }
}

/// A scroller with nothing to scroll would still keep the wheel from the page around it.
fn take_the_wheel(scroller: &gtk::ScrolledWindow, takes_it: bool) {
    use gtk::EventControllerScrollFlags as Flags;
    let flags = if takes_it { Flags::BOTH_AXES | Flags::KINETIC } else { Flags::empty() };
    for controller in scroller.observe_controllers().into_iter().flatten() {
        if let Some(wheel) = controller.downcast_ref::<gtk::EventControllerScroll>() {
            wheel.set_flags(flags);
        }
    }
}

pub fn side_by_side_if(is_wide: bool) -> gtk::Orientation {
    if is_wide { gtk::Orientation::Horizontal } else { gtk::Orientation::Vertical }
}

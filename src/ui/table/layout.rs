//! Columns that each scroll by themselves, or in a narrow window stand one under another.

use relm4::gtk::{self, prelude::*};

use crate::ui::widgets::column;

pub struct Panes {
    pub widget: gtk::ScrolledWindow,
    all: gtk::Box,
    scrollers: Vec<(gtk::ScrolledWindow, i32)>,
    /// The width from which they stand side by side.
    wide_from: i32,
}

fn scroller(child: &gtk::Box, across: gtk::PolicyType) -> gtk::ScrolledWindow {
    let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(child).build();
    gtk::ScrolledWindow::builder().hscrollbar_policy(across).child(&viewport).build()
}

impl Panes {
    /// Each column has its width, or 0 to take what is left. When `resized` is called, the owner
    /// should call [`Panes::relayout`].
    pub fn new(
        columns: &[(i32, &[&gtk::Box])],
        wide_from: i32,
        resized: impl Fn() + 'static,
    ) -> Self {
        let all = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .css_classes(["panes"])
            .build();
        let pane = |(width, panels): &(i32, &[&gtk::Box])| {
            let inside = column(8, &["pane"]);
            panels.iter().for_each(|panel| inside.append(*panel));
            let pane = scroller(&inside, gtk::PolicyType::Never);
            pane.set_vscrollbar_policy(gtk::PolicyType::Never);
            all.append(&pane);
            (pane, *width)
        };
        let scrollers = columns.iter().map(pane).collect();
        // With this policy the wide layout does not stop the window from being made narrow.
        let widget = scroller(&all, gtk::PolicyType::External);
        widget.set_vexpand(true);
        widget.hadjustment().connect_page_size_notify(move |_| resized());
        Self { widget, all, scrollers, wide_from }
    }

    pub fn is_narrow(&self) -> bool {
        self.all.orientation() == gtk::Orientation::Vertical
    }

    /// Fits the layout to a page of that width, and says whether that changed it.
    pub fn relayout(&self, width: i32) -> bool {
        let is_wide = width >= self.wide_from;
        if is_wide != self.is_narrow() {
            return false;
        }
        self.all.set_orientation(if is_wide {
            gtk::Orientation::Horizontal
        } else {
            gtk::Orientation::Vertical
        });
        for (pane, width) in &self.scrollers {
            pane.set_vscrollbar_policy(if is_wide {
                gtk::PolicyType::Automatic
            } else {
                gtk::PolicyType::Never
            });
            pane.set_hexpand(!is_wide || *width == 0);
            pane.set_width_request(if is_wide { *width } else { -1 });
        }
        true
    }

    /// Scrolls the column at that place to its top.
    pub fn rewind(&self, at: usize) {
        self.scrollers[at].0.vadjustment().set_value(0.0);
    }
}

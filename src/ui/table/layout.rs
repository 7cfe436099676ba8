//! Columns that each scroll by themselves, or in a narrow window stand one under another.

use relm4::gtk::{self, prelude::*};

use crate::ui::widgets::{column, focus_within, refocus};

pub struct Panes {
    pub widget: gtk::ScrolledWindow,
    all: gtk::Box,
    panes: Vec<Pane>,
    /// The width from which they stand side by side.
    wide_from: i32,
}

/// In a narrow window `inside` is taken out of its scroller, which would catch the wheel.
struct Pane {
    inside: gtk::Box,
    viewport: gtk::Viewport,
    scroller: gtk::ScrolledWindow,
}

fn scroller(across: gtk::PolicyType) -> (gtk::ScrolledWindow, gtk::Viewport) {
    let viewport = gtk::Viewport::builder().scroll_to_focus(true).build();
    (gtk::ScrolledWindow::builder().hscrollbar_policy(across).child(&viewport).build(), viewport)
}

impl Panes {
    /// Each column has its width, or 0 to take what is left. When `resized` is called, the owner
    /// should call [`Panes::relayout`].
    pub fn new(
        columns: &[(i32, &[&gtk::Box])],
        wide_from: i32,
        resized: impl Fn() + 'static,
    ) -> Self {
        let all = column(0, &["panes"]);
        let pane = |(width, panels): &(i32, &[&gtk::Box])| {
            let (inside, (scroller, viewport)) =
                (column(8, &["pane"]), scroller(gtk::PolicyType::Never));
            panels.iter().for_each(|panel| inside.append(*panel));
            scroller.set_hexpand(*width == 0);
            scroller.set_width_request(*width);
            all.append(&inside);
            Pane { inside, viewport, scroller }
        };
        let panes = columns.iter().map(pane).collect();
        // With this policy the wide layout does not stop the window from being made narrow.
        let (widget, viewport) = scroller(gtk::PolicyType::External);
        viewport.set_child(Some(&all));
        widget.set_vexpand(true);
        widget.hadjustment().connect_page_size_notify(move |_| resized());
        Self { widget, all, panes, wide_from }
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
        let focus = focus_within(&self.all);
        self.all.set_orientation(if is_wide {
            gtk::Orientation::Horizontal
        } else {
            gtk::Orientation::Vertical
        });
        for Pane { inside, viewport, scroller } in &self.panes {
            if is_wide {
                self.all.remove(inside);
                viewport.set_child(Some(inside));
                self.all.append(scroller);
            } else {
                self.all.remove(scroller);
                viewport.set_child(gtk::Widget::NONE);
                self.all.append(inside);
            }
        }
        focus.inspect(refocus);
        true
    }

    /// Brings the top of the column at that place into view, even if it stands under the others.
    pub fn reveal(&self, at: usize) {
        self.rewind(at);
        let bounds = self.panes[at].inside.compute_bounds(&self.all);
        if let Some(bounds) = bounds.filter(|_| self.is_narrow()) {
            self.widget.vadjustment().set_value(bounds.y().into());
        }
    }

    /// Scrolls the column at that place to its top.
    pub fn rewind(&self, at: usize) {
        self.panes[at].scroller.vadjustment().set_value(0.0);
    }
}

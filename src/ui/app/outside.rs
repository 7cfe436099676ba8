//! What comes from other programs: changes to the roster in view, and dropped files.

use relm4::adw::prelude::*;
use relm4::gtk::{self, gdk, gio};
use relm4::{Sender, adw};

use super::Input;
use crate::library::{Library, RosterName};

pub struct Watch {
    input: Sender<Input>,
    watched: Option<RosterName>,
    monitors: Vec<gio::FileMonitor>,
}

impl Watch {
    pub fn new(window: &adw::ApplicationWindow, input: &Sender<Input>) -> Self {
        // Network drives report no changes, so coming back to the window looks for some too.
        let on_return = input.clone();
        window.connect_is_active_notify(move |window| {
            if window.is_active() {
                on_return.emit(Input::Sync);
            }
        });
        Self { input: input.clone(), watched: None, monitors: Vec::new() }
    }

    pub fn follow(&mut self, library: &Library, roster: &RosterName) {
        if self.watched.as_ref() == Some(roster) {
            return;
        }
        let watch = |path| {
            let file = gio::File::for_path(path);
            let monitor = file
                .monitor_file(gio::FileMonitorFlags::WATCH_MOVES, gio::Cancellable::NONE)
                .ok()?;
            let input = self.input.clone();
            monitor.connect_changed(move |_, _, _, event| {
                // A file that is still being written would look damaged. A hint follows when it is done.
                if !matches!(event, gio::FileMonitorEvent::Changed | gio::FileMonitorEvent::Created)
                {
                    input.emit(Input::Sync);
                }
            });
            Some(monitor)
        };
        self.monitors = library.files_to_watch(roster).into_iter().filter_map(watch).collect();
        self.watched = Some(roster.clone());
        // The roster may have changed between being read and being watched.
        self.input.emit(Input::Sync);
    }
}

pub fn drop_target(input: &Sender<Input>) -> gtk::DropTarget {
    let (target, input) =
        (gtk::DropTarget::new(gdk::FileList::static_type(), gdk::DragAction::COPY), input.clone());
    target.connect_drop(move |_, dropped, _, _| {
        let files = dropped.get::<gdk::FileList>().map(|list| list.files()).unwrap_or_default();
        let paths: Vec<_> = files.iter().filter_map(FileExt::path).collect();
        !paths.is_empty() && input.send(Input::Import(paths)).is_ok()
    });
    target
}

//! What comes from other programs: changes to the data folder, and dropped files.

use std::path::{Path, PathBuf};

use relm4::adw::prelude::*;
use relm4::gtk::{self, gdk, gio, glib};
use relm4::{Sender, adw};

use super::message::Input;
use crate::library::session::Session;
use crate::library::{FolderId, RosterName};

pub struct Watch {
    input: Sender<Input>,
    watched: Option<(RosterName, Option<FolderId>)>,
    monitors: Vec<gio::FileMonitor>,
    /// Nothing reports that a drive is back, so while one is away a timer looks for it.
    timer: Option<glib::SourceId>,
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
        Self { input: input.clone(), watched: None, monitors: Vec::new(), timer: None }
    }

    pub fn follow(&mut self, session: &Session) {
        self.poll(session.folder().is_away);
        // A monitor stays with the folder that it began on, even when another takes its place.
        let wanted = (session.view().name.clone(), session.folder().id);
        if self.watched.as_ref() == Some(&wanted) {
            return;
        }
        // A new monitor would share the old one's watch on a folder that has been moved away.
        for monitor in self.monitors.drain(..) {
            monitor.cancel();
        }
        let rosters = session.library().folder_to_watch();
        // Hidden files are our own locks and unfinished saves.
        let is_shown = |path: &Path| {
            path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        };
        let mut monitors = vec![self.monitor(&rosters, is_shown)];
        // The data folder, and the one that it is in, matter only when they are moved.
        let around = rosters.ancestors().skip(1).take(2).map(PathBuf::from);
        let alone = around.chain(session.library().linked_file(&wanted.0));
        monitors.extend(alone.map(|own| self.monitor(&own.clone(), move |path| path == own)));
        self.monitors = monitors.into_iter().flatten().collect();
        self.watched = Some(wanted);
        // The roster may have changed between being read and being watched.
        self.input.emit(Input::Sync);
    }

    fn poll(&mut self, is_wanted: bool) {
        if let Some(timer) = self.timer.take_if(|_| !is_wanted) {
            timer.remove();
        } else if is_wanted && self.timer.is_none() {
            let input = self.input.clone();
            self.timer = Some(glib::timeout_add_seconds_local(1, move || {
                input.emit(Input::Sync);
                glib::ControlFlow::Continue
            }));
        }
    }

    /// Watches a file or a folder, for changes to the paths that `matter`.
    fn monitor(
        &self,
        path: &Path,
        matter: impl Fn(&Path) -> bool + 'static,
    ) -> Option<gio::FileMonitor> {
        use gio::FileMonitorEvent::{Changed, Created};
        let flags = gio::FileMonitorFlags::WATCH_MOVES;
        let monitor = gio::File::for_path(path).monitor(flags, gio::Cancellable::NONE).ok()?;
        let input = self.input.clone();
        monitor.connect_changed(move |_, file, renamed_to, event| {
            let mut paths =
                [Some(file), renamed_to].into_iter().flatten().filter_map(FileExt::path);
            // A file that is still being written would look damaged. A hint follows when it is done.
            if !matches!(event, Changed | Created) && paths.any(|path| matter(&path)) {
                input.emit(Input::Sync);
            }
        });
        Some(monitor)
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

//! A window's saves, for the benchmarks to time with no window.

use std::error::Error;
use std::path::Path;
use std::sync::mpsc;

use crate::library::Library;
use crate::library::session::{Intent, Report, Session};
use crate::roster::Character;

pub struct Saving {
    session: Session,
    reports: mpsc::Receiver<Report>,
}

impl Saving {
    /// Opens the roster Main in a data folder.
    pub fn open(folder: &Path) -> Result<Self, Box<dyn Error>> {
        let (sender, reports) = mpsc::channel();
        let session =
            Session::start(Library::at(folder), None, move |report| drop(sender.send(report)));
        let mut saving = Self { session, reports };
        saving.wait().map(|()| saving)
    }

    /// Renames a character, and returns when the window would say that this is saved.
    pub fn rename(&mut self, id: &str, name: String) -> Result<(), Box<dyn Error>> {
        let before = self.session.view().character(id).ok_or("no such character")?.clone();
        let after = Character { name, ..(*before).clone() }.into();
        self.session.perform(Intent::Edit { before, after });
        self.wait()
    }

    fn wait(&mut self) -> Result<(), Box<dyn Error>> {
        while !self.session.is_idle() {
            self.session.receive(self.reports.recv()?);
        }
        self.session.failure().map_or(Ok(()), |why| Err(why.to_string().into()))
    }
}

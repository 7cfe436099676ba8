//! Quitting, which waits until everything is saved.

use relm4::adw::prelude::*;
use relm4::gtk::glib;
use relm4::{Sender, adw};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::Input;
use crate::library::session::Session;
use crate::ui::compat::Question;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    /// By the user, who can be asked what to do about a failed save.
    Asked,
    /// By a signal, so nobody is there to ask.
    Signalled,
    /// Whether or not everything is saved.
    Regardless,
}

/// Turns closing the window, and the signals that end a process, into messages.
pub fn listen(window: &adw::ApplicationWindow, input: &Sender<Input>) {
    let on_close = input.clone();
    window.connect_close_request(move |_| {
        on_close.emit(Input::Leave(Leaving::Asked));
        glib::Propagation::Stop
    });
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP]) {
        let on_signal = input.clone();
        std::thread::spawn(move || {
            signals.forever().for_each(|_| on_signal.emit(Input::Leave(Leaving::Signalled)))
        });
    }
}

impl Leaving {
    /// Quits, now that the writer is idle, unless something is unsaved. Returns what to wait for next.
    pub fn proceed(
        self,
        session: &mut Session,
        window: &adw::ApplicationWindow,
        input: &Sender<Input>,
    ) -> Option<Self> {
        match (self, session.failure()) {
            (Self::Asked, Some(why)) => {
                let (heading, risk) = match session.folder().is_away {
                    true => ("The Roster Is Out of Reach", "what only this window holds"),
                    false => ("Some Changes Are Not Saved", "they"),
                };
                let body = format!("{why}\n\nIf you quit now, {risk} will be lost.");
                Question::new(heading, &body, "_Cancel")
                    .destructive("_Quit Anyway", Input::Leave(Self::Regardless))
                    .answer("_Save a Copy…", Input::AskWhereToCopy)
                    .answer("_Retry", Input::Leave(Self::Asked))
                    .ask(window, input);
                None
            }
            (Self::Signalled, Some(why)) => {
                eprint!("hearthside: {why} ");
                match crate::library::rescue_file() {
                    Ok(copy) => {
                        eprintln!("Trying to keep a copy as {}", copy.display());
                        session.save_copy(copy);
                    }
                    Err(error) => eprintln!("No copy could be kept: {error}"),
                }
                Some(Self::Regardless)
            }
            _ => {
                window.application().inspect(|application| application.quit());
                None
            }
        }
    }
}

//! Quitting, which waits until everything is saved.

use relm4::adw::prelude::*;
use relm4::gtk::glib;
use relm4::{Sender, adw};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use tr::tr;

use super::message::{Input, Leaving};
use crate::library::session::Session;
use crate::ui::compat::Question;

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
                    true => (
                        tr!("The Roster Is Out of Reach"),
                        tr!("If you quit now, what only this window holds will be lost."),
                    ),
                    false => (
                        tr!("Some Changes Are Not Saved"),
                        tr!("If you quit now, they will be lost."),
                    ),
                };
                Question::new(&heading, &format!("{why}\n\n{risk}"), &tr!("_Cancel"))
                    .destructive(&tr!("_Quit Anyway"), Input::Leave(Self::Regardless))
                    .answer(&tr!("_Save a Copy…"), Input::AskWhereToCopy)
                    .answer(&tr!("_Retry"), Input::Leave(Self::Asked))
                    .ask(window, input);
                None
            }
            (Self::Signalled, Some(why)) => {
                eprint!("hearthside: {why} ");
                match crate::library::rescue_file() {
                    Ok(copy) => {
                        eprintln!(
                            "{}",
                            tr!("Trying to keep a copy as {path}", path = copy.display())
                        );
                        session.save_copy(copy);
                    }
                    Err(why) => eprintln!("{}", tr!("No copy could be kept: {why}", why)),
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

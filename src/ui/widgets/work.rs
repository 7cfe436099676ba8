//! Long work on another thread: a bar that shows how far it is, and a way to stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use relm4::gtk::{self, prelude::*};
use relm4::{Component, ComponentSender};

use super::Named;
use crate::exchange::Progress;

#[derive(Debug)]
enum TaskUpdate<T> {
    Progress(f64),
    Done(T),
}

/// Dropping this, as closing its dialog does, cancels the work.
pub struct Work {
    pub bar: gtk::ProgressBar,
    cancelled: Option<Arc<AtomicBool>>,
}

impl Work {
    pub fn new() -> Self {
        let bar = gtk::ProgressBar::builder()
            .show_text(true)
            .ellipsize(gtk::pango::EllipsizeMode::End)
            .visible(false)
            .build();
        Self { bar, cancelled: None }
    }

    pub fn is_running(&self) -> bool {
        self.cancelled.is_some()
    }

    /// Starts `work` in the place of any that is running. Each message carries its own flag, so
    /// that [`Work::take`] can tell those of cancelled work.
    pub fn start<C, T>(
        &mut self,
        doing: &str,
        sender: &ComponentSender<C>,
        work: impl FnOnce(Progress) -> T + Send + 'static,
    ) where
        C: Component<CommandOutput = Report<T>>,
        T: Send + 'static,
    {
        self.cancel();
        let cancelled = self.cancelled.insert(Arc::default()).clone();
        self.bar.set_text(Some(doing));
        self.bar.set_spoken(doing);
        self.bar.set_fraction(0.0);
        self.bar.set_visible(true);
        sender.spawn_command(move |reports| {
            let reported = std::cell::Cell::new(0.0);
            let done = work(&|fraction| {
                if (fraction - reported.get()).abs() >= 0.01 {
                    reported.set(fraction);
                    let _ = reports.send(Report(cancelled.clone(), TaskUpdate::Progress(fraction)));
                }
                !cancelled.load(Ordering::Relaxed)
            });
            let _ = reports.send(Report(cancelled, TaskUpdate::Done(done)));
        });
    }

    /// The result, once the work is done.
    pub fn take<T>(&mut self, Report(cancelled, update): Report<T>) -> Option<T> {
        match update {
            _ if cancelled.load(Ordering::Relaxed) => None,
            TaskUpdate::Progress(fraction) => {
                self.bar.set_fraction(fraction);
                None
            }
            TaskUpdate::Done(result) => {
                self.cancelled = None;
                self.bar.set_visible(false);
                Some(result)
            }
        }
    }

    fn cancel(&mut self) {
        self.cancelled.take().inspect(|cancelled| cancelled.store(true, Ordering::Relaxed));
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.cancel();
    }
}

#[derive(Debug)]
pub struct Report<T>(Arc<AtomicBool>, TaskUpdate<T>);

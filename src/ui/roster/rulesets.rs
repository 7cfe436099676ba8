//! Adding a ruleset from a file.

use relm4::Sender;
use relm4::gtk::{self, gio, glib};

use super::{Input, Output};
use crate::library::Library;
use crate::text::quoted;
use crate::ui::compat::{FileRequest, Question, choose_file};

pub fn add(library: &Library, near: &gtk::Widget, input: &Sender<Input>) {
    let (library, page, input) = (library.clone(), near.clone(), input.clone());
    choose_file(near, "Add a Ruleset", FileRequest::Any, move |path| {
        let (library, page, input) = (library.clone(), page.clone(), input.clone());
        glib::spawn_future_local(async move {
            match gio::spawn_blocking(move || library.add_ruleset(&path)).await {
                Ok(Ok((ruleset, replaced))) => {
                    let verb = if replaced { "Replaced" } else { "Added" };
                    input.emit(Input::Up(Output::Say(format!(
                        "{verb} the ruleset {}",
                        quoted(&ruleset.name)
                    ))));
                    input.emit(Input::Reread);
                }
                Ok(Err(error)) => {
                    Question::new("That Ruleset Cannot Be Used", &error.to_string(), "_OK")
                        .ask(&page, &input)
                }
                Err(panic) => std::panic::resume_unwind(panic),
            }
        });
    });
}

//! The window: Relm4 components that show the library and send it what the user asks for.

mod actions;
mod app;
mod compat;
mod compendium;
mod component;
mod dialogs;
mod dice;
mod games;
mod identity;
mod renderer;
mod roster;
mod sheet;
mod style;
mod table;
mod widgets;

use std::cell::Cell;
use std::path::PathBuf;
use std::process::ExitCode;

use relm4::adw::prelude::*;
use relm4::gtk::{gio, glib};
use relm4::{ComponentController, adw, gtk};
use tr::tr;

use self::component::{launch, launch_mute, send};
use self::identity::{APP_ID, APP_NAME};
use crate::library::Library;
use crate::library::session::Session;

/// How a second launch passes on its `--roster`.
const OPEN_ROSTER: &str = "open-roster";

/// How any launch passes on its files, as a list of URIs.
const IMPORT_FILES: &str = "import-files";

pub fn run(roster: Option<&str>, files: Vec<PathBuf>) -> ExitCode {
    renderer::use_cairo_without_a_graphics_card();
    match open(roster, &files) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("hearthside: {message}");
            ExitCode::FAILURE
        }
    }
}

fn open(roster: Option<&str>, files: &[PathBuf]) -> Result<(), Box<dyn std::error::Error>> {
    let library = Library::of_user()?;
    let roster = roster.map(|typed| library.existing_roster(typed)).transpose()?;
    // The roster is read while the toolkit starts, unless the session holds that back.
    let (reporter, reports) = relm4::channel();
    let session =
        Session::start(library.clone(), roster.clone(), move |report| reporter.emit(report));

    glib::set_prgname(Some(APP_ID));
    glib::set_application_name(APP_NAME);
    gio::resources_register_include!("hearthside.gresource")?;
    gtk::init().map_err(|_| {
        tr!("There is no display to open the window on. The commands work without one: see --help.")
    })?;
    adw::init()?;
    widgets::manage_focus();
    let application = adw::Application::builder().application_id(APP_ID).build();
    // With a path, the application would have GTK list every icon again.
    application.set_resource_base_path(None);
    // A second launch arrives here too, in the first process.
    application.connect_activate(|application| {
        if let Some(window) =
            application.windows().iter().find(|window| window.transient_for().is_none())
        {
            window.present();
        }
    });
    // `RelmApp::run` would do this much, but then leave a second launch waiting for ever.
    let init = Cell::new(Some((session, reports)));
    application.connect_startup(move |application| {
        if let Some(init) = init.take() {
            style::add_sheets();
            compat::disable_adaptive_preview();
            let mut root = launch_mute::<app::App>(init);
            application.add_window(root.widget());
            let (library, input) = (library.clone(), root.sender().clone());
            let open_roster = gio::SimpleAction::new(OPEN_ROSTER, Some(glib::VariantTy::STRING));
            open_roster.connect_activate(move |_, name| {
                if let Some(name) = name.and_then(|name| library.existing_roster(name.str()?).ok())
                {
                    input.emit(app::Input::OpenRoster(name));
                }
            });
            application.add_action(&open_roster);
            let (import, input) = (
                gio::SimpleAction::new(IMPORT_FILES, Some(glib::VariantTy::STRING_ARRAY)),
                root.sender().clone(),
            );
            import.connect_activate(move |_, uris| {
                let uris: Vec<String> = uris.and_then(glib::Variant::get).unwrap_or_default();
                input.emit(app::Input::Import(
                    uris.iter().filter_map(|uri| gio::File::for_uri(uri).path()).collect(),
                ));
            });
            application.add_action(&import);
            root.detach_runtime();
        }
    });
    application.register(gio::Cancellable::NONE)?;
    if let Some(roster) = roster.filter(|_| application.is_remote()) {
        application.activate_action(OPEN_ROSTER, Some(&roster.as_str().to_variant()));
    }
    if !files.is_empty() {
        let uris: Vec<String> =
            files.iter().map(|path| gio::File::for_path(path).uri().into()).collect();
        application.activate_action(IMPORT_FILES, Some(&uris.to_variant()));
    }
    application.run_with_args::<&str>(&[]);
    Ok(())
}

//! Our style sheets.

use relm4::gtk::{gdk, prelude::*};
use relm4::{adw, gtk};

use super::identity::RESOURCES;

/// The sheets for a dark desktop and for high contrast apply for as long as the desktop asks for
/// that. Media queries would do the same, but GTK 4.8 cannot read them.
pub fn add_sheets() {
    let manager = adw::StyleManager::default();
    let Some(display) = gdk::Display::default() else { return };
    let priority = gtk::STYLE_PROVIDER_PRIORITY_APPLICATION;
    gtk::style_context_add_provider_for_display(&display, &sheet("style"), priority);
    for (setting, priority) in [("dark", priority + 1), ("high-contrast", priority + 2)] {
        let (sheet, display) = (sheet(setting), display.clone());
        let apply = move |manager: &adw::StyleManager| {
            gtk::style_context_remove_provider_for_display(&display, &sheet);
            if manager.property(setting) {
                gtk::style_context_add_provider_for_display(&display, &sheet, priority);
            }
        };
        apply(&manager);
        manager.connect_notify_local(Some(setting), move |manager, _| apply(manager));
    }
}

fn sheet(name: &str) -> gtk::CssProvider {
    let sheet = gtk::CssProvider::new();
    sheet.load_from_resource(&format!("{RESOURCES}/{name}.css"));
    sheet
}

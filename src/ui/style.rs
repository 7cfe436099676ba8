//! The style sheets for a dark desktop and for high contrast.
//!
//! libadwaita loads `style.css`. It would load these two as well, under other names, but since 1.9
//! it warns of that and asks for media queries, which GTK 4.8 cannot read.

use relm4::gtk::prelude::*;
use relm4::{adw, gtk};

/// Applies each sheet for as long as the desktop asks for it.
pub fn follow_the_desktop() {
    let manager = adw::StyleManager::default();
    let Some(display) = gtk::gdk::Display::default() else { return };
    for (setting, priority) in [("dark", 1), ("high-contrast", 2)] {
        let (sheet, display) = (gtk::CssProvider::new(), display.clone());
        sheet.load_from_resource(&format!("/org/hearthside/Hearthside/{setting}.css"));
        let priority = gtk::STYLE_PROVIDER_PRIORITY_APPLICATION + priority;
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

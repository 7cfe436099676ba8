//! A long text in a window of its own, to read or copy.

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw, gtk};

use crate::text;
use crate::ui::widgets::{Named, announce, button, scroll_before_drawing};

#[derive(Clone, Debug)]
pub struct Reading {
    pub title: String,
    pub text: String,
    pub monospace: bool,
}

pub struct Reader;

impl SimpleComponent for Reader {
    type Init = Reading;
    type Input = ();
    type Output = ();
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        super::frame(620)
    }

    fn init(
        reading: Reading,
        window: adw::Window,
        _: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let title = text::line(&reading.title).into_owned();
        relm4::view! {
            content = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                append = &super::closing_header() -> adw::HeaderBar {
                    #[name = "copy"]
                    pack_start = &button("_Copy All") -> gtk::Button {},
                },
                gtk::ScrolledWindow {
                    set_vexpand: true,
                    #[name = "view"]
                    gtk::TextView {
                        set_editable: false,
                        set_accepts_tab: false,
                        set_monospace: reading.monospace,
                        set_wrap_mode: gtk::WrapMode::WordChar,
                        set_left_margin: 18,
                        set_right_margin: 18,
                        set_top_margin: 18,
                        set_bottom_margin: 18,
                        set_spoken: &title,
                    },
                },
            }
        }
        view.buffer().set_text(&text::lines(&reading.text));
        view.buffer().place_cursor(&view.buffer().start_iter());
        scroll_before_drawing(&view);
        copy.connect_clicked(move |button| {
            button.clipboard().set_text(&reading.text);
            button.set_label("_Copied");
            button.set_spoken("Copied");
            announce(button, "Copied");
        });
        window.set_title(Some(&title));
        window.set_resizable(true);
        window.set_default_height(480);
        window.set_content(Some(&content));
        GtkWindowExt::set_focus(&window, Some(&view));
        ComponentParts { model: Self, widgets: () }
    }
}

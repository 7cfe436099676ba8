//! A long text in a window of its own, to read or copy.

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw, gtk};
use tr::tr;

use crate::text;
use crate::ui::widgets::{Named, announce, button, scroll_before_drawing};

#[derive(Clone, Debug)]
pub struct Reading {
    pub title: String,
    pub text: String,
    pub monospace: bool,
}

pub struct Reader;

#[relm4::component(pub)]
impl SimpleComponent for Reader {
    type Init = Reading;
    type Input = ();
    type Output = ();

    view! {
        #[root]
        super::frame(620) -> adw::Window {
            set_title: Some(&title),
            set_resizable: true,
            set_default_height: 480,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                append = &super::closing_header() -> adw::HeaderBar {
                    pack_start = &button(&tr!("_Copy All")) -> gtk::Button {
                        connect_clicked[text = reading.text.clone()] => move |button| {
                            button.clipboard().set_text(&text);
                            button.set_label(&tr!("_Copied"));
                            button.set_spoken(&tr!("Copied"));
                            announce(button, &tr!("Copied"));
                        },
                    },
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
            },
        }
    }

    fn init(
        reading: Reading,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (model, title) = (Self, text::line(&reading.title));
        let widgets = view_output!();
        let buffer = widgets.view.buffer();
        buffer.set_text(&text::lines(&reading.text));
        buffer.place_cursor(&buffer.start_iter());
        scroll_before_drawing(&widgets.view);
        GtkWindowExt::set_focus(&root, Some(&widgets.view));
        ComponentParts { model, widgets }
    }
}

//! A small button that draws its own words, with a quieter part before and after them.
//!
//! A caster's sheet has fifty. Without a label inside, and under a name of its own that none of the
//! theme's rules for buttons apply to, each takes GTK a fraction of the time to style and measure.

use relm4::gtk::subclass::prelude::*;
use relm4::gtk::{self, glib, pango, prelude::*};

use crate::text;

const GAP: &str = "  ";

mod imp {
    use std::cell::{Cell, OnceCell};

    use relm4::gtk::subclass::prelude::*;
    use relm4::gtk::{self, glib, pango, prelude::*};

    /// Longer words are cut short before they force their container wider than this.
    const LEAST_WIDTH: i32 = 120;

    #[derive(Default)]
    pub struct Pill {
        /// It is made when first measured, since making it has GTK work out the pill's style.
        layout: OnceCell<pango::Layout>,
        pub new_words: Cell<Option<(String, pango::AttrList)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Pill {
        const NAME: &str = "HearthsidePill";
        type Type = super::Pill;
        type ParentType = gtk::Button;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("pill");
        }
    }

    impl ObjectImpl for Pill {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().set_layout_manager(None::<gtk::LayoutManager>);
        }
    }

    impl ButtonImpl for Pill {}

    impl WidgetImpl for Pill {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(&self, along: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let (width, height) = self.layout().pixel_size();
            match along {
                gtk::Orientation::Horizontal => (width.min(LEAST_WIDTH), width, -1, -1),
                _ => (height, height, -1, -1),
            }
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let (pill, mut layout) = (self.obj(), self.layout().clone());
            let (width, height) = layout.pixel_size();
            if width > pill.width() {
                layout = layout.copy();
                layout.set_ellipsize(pango::EllipsizeMode::End);
                layout.set_width(pill.width() * pango::SCALE);
            }
            let top = (pill.height() - height) / 2;
            snapshot.render_layout(&pill.style_context(), 0.0, top.into(), &layout);
        }
    }

    impl Pill {
        fn layout(&self) -> &pango::Layout {
            let layout = self.layout.get_or_init(|| self.obj().create_pango_layout(None));
            if let Some((words, styles)) = self.new_words.take() {
                layout.set_text(&words);
                layout.set_attributes(Some(&styles));
            }
            layout
        }
    }
}

glib::wrapper! {
    pub struct Pill(ObjectSubclass<imp::Pill>)
        @extends gtk::Button, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}

impl Pill {
    pub fn new() -> Self {
        glib::Object::new()
    }

    pub fn set_words(&self, [before, words, after]: &[String; 3]) {
        let (whole, quiet) = (text::joined([before, words, after], GAP), pango::AttrList::new());
        for range in [0..before.len(), whole.len() - after.len()..whole.len()] {
            let smaller = pango::AttrFloat::new_scale(1.0 / 1.2).upcast();
            for mut style in [smaller, pango::AttrInt::new_foreground_alpha(0xB800).upcast()] {
                style.set_start_index(range.start as u32);
                style.set_end_index(range.end as u32);
                quiet.insert(style);
            }
        }
        self.imp().new_words.set(Some((whole, quiet)));
        self.queue_resize();
    }
}

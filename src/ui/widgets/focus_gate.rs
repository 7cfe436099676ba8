//! Makes a list one stop for the Tab key. GTK 4.8 would visit every row.

use std::cell::OnceCell;

use relm4::adw::subclass::prelude::*;
use relm4::adw::{self, prelude::*};
use relm4::gtk::{self, glib};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct FocusGate {
        pub enter: OnceCell<Box<dyn Fn() -> bool>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for FocusGate {
        const NAME: &str = "HearthsideFocusGate";
        type Type = super::FocusGate;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for FocusGate {}
    impl BinImpl for FocusGate {}

    impl WidgetImpl for FocusGate {
        fn focus(&self, _: gtk::DirectionType) -> bool {
            self.obj().focus_child().is_none() && self.grab_focus()
        }

        fn grab_focus(&self) -> bool {
            self.enter.get().is_some_and(|enter| enter())
        }
    }
}

glib::wrapper! {
    pub struct FocusGate(ObjectSubclass<imp::FocusGate>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl FocusGate {
    /// `enter` puts the focus somewhere in `child`, and says whether it could.
    pub fn new(child: &impl IsA<gtk::Widget>, enter: impl Fn() -> bool + 'static) -> Self {
        let gate: Self = glib::Object::new();
        gate.set_child(Some(child));
        gate.imp().enter.get_or_init(|| Box::new(enter));
        gate
    }
}

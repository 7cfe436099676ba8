//! Starting a component, and sending it messages.

use relm4::adw::prelude::*;
use relm4::gtk::{self, glib};
use relm4::{Component, ComponentController, Controller, Sender, adw};

use super::widgets::restyle_at_next_frame;

/// Starts a component whose output, through `wrap`, becomes its owner's input.
pub fn launch<C: Component, M: 'static>(
    init: C::Init,
    owner: &Sender<M>,
    wrap: impl Fn(C::Output) -> M + 'static,
) -> Controller<C> {
    // At Relm4's own priority, below redrawing, an animation on a slow machine starves messages.
    C::builder().priority(glib::Priority::DEFAULT).launch(init).forward(owner, wrap)
}

/// Starts a component that has nothing to tell its owner.
pub fn launch_mute<C: Component<Output = ()>>(init: C::Init) -> Controller<C> {
    launch(init, &relm4::channel().0, |()| ())
}

/// A signal handler that sends `message`. Unlike Relm4's `input`, it is harmless when the signal
/// outlives the component, as those of a closing window do.
pub fn send<W, M: Clone + 'static>(to: &Sender<M>, message: M) -> impl Fn(&W) + use<W, M> {
    let to = to.clone();
    move |_| to.emit(message.clone())
}

/// Holds a page that is built when first needed, so that it adds nothing to the launch.
pub struct Lazy<C: Component> {
    pub holder: adw::Bin,
    build: Box<dyn Fn() -> Controller<C>>,
    page: Option<Controller<C>>,
}

impl<C: Component<Init: Clone, Root: IsA<gtk::Widget>>> Lazy<C> {
    pub fn new<M: 'static>(init: C::Init, owner: &Sender<M>, wrap: fn(C::Output) -> M) -> Self {
        let owner = owner.clone();
        let build = Box::new(move || launch(init.clone(), &owner, wrap));
        Self { holder: adw::Bin::new(), build, page: None }
    }

    pub fn is_built(&self) -> bool {
        self.page.is_some()
    }

    pub fn emit(&mut self, message: C::Input) {
        let page = self.page.get_or_insert_with(&self.build);
        if self.holder.child().is_none() {
            self.holder.set_child(Some(page.widget()));
            restyle_at_next_frame(&self.holder);
        }
        page.emit(message);
    }

    pub fn emit_if_built(&self, message: C::Input) {
        if let Some(page) = &self.page {
            page.emit(message);
        }
    }
}

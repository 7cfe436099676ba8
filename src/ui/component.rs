//! Starting a component, and sending it messages.

use relm4::gtk::glib;
use relm4::{Component, Controller, Sender};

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

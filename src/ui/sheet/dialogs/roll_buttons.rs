//! The buttons in a number's dialog that roll it, one for each way.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::roster::PlayAction;
use crate::rules::{RollRequest, Sheet, ValueRef};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Mnemonics, button, column, paragraph, wrapping_box};

/// `None` for a number that is not rolled.
pub fn roll_buttons<M: Clone + 'static>(
    sheet: &Sheet,
    number: &ValueRef,
    to: &Sender<M>,
    wrap: fn(PlayAction) -> M,
) -> Option<gtk::Box> {
    let plain = || RollRequest::of(number.clone());
    let modes = sheet.modes_on_offer(number)?.into_iter();
    let modes = modes
        .map(|mode| (mode.name.clone(), RollRequest { mode: Some(mode.name.clone()), ..plain() }));
    let critical = (sheet.is_damage(number) && sheet.has_critical_hits())
        .then(|| (tr!("Critical"), RollRequest { critical: true, ..plain() }));
    let (buttons, mut mnemonics) = (wrapping_box(), Mnemonics("bnmo".into()));
    for (name, request) in [(tr!("Roll"), plain())].into_iter().chain(modes).chain(critical) {
        let button = button(&mnemonics.mark(&name));
        button.connect_clicked(send(to, wrap(request.into())));
        buttons.append(&button);
    }
    buttons.first_child()?.add_css_class("suggested-action");
    let whole = column(6, &[]);
    whole.append(&buttons);
    if let Some((mode, causes)) = sheet.called_for(number) {
        let why = tr!("{mode}, because of: {causes}", mode = mode.name, causes);
        whole.append(&paragraph(&text::line(&why), &["caption"]));
    }
    Some(whole)
}

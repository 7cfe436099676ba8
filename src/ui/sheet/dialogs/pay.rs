//! Paying a price, with change.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::roster::{PlayAction, read_price};
use crate::text;
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::typed::InputError;
use crate::ui::widgets::{Fields, entry, fields, paragraph};

pub struct PayDialog {
    context: SheetContext,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub struct Submit;

#[relm4::component(pub)]
impl Component for PayDialog {
    type Init = SheetContext;
    type Input = Submit;
    type Output = PlayAction;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(420) -> adw::Window { set_title: Some(&tr!("Pay")) },
        body = fields() -> gtk::Grid {
            add_field[&tr!("_Price")]: price = &entry("", &tr!("Such as 3 gp 5 sp")) -> gtk::Entry {},
            add_under: &paragraph(&purse(&context), &["dim-label"]),
        }
    }

    fn init(
        context: Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let widgets = view_output!();
        let frame = FormFrame::new(&root, &tr!("P_ay"), sender.input_sender(), Submit);
        frame.fill(&widgets.body, &widgets.price);
        let model = Self { context, frame };
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        _: Submit,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        let price =
            read_price(&widgets.price.text(), &self.context.ruleset).map_err(InputError::Refused);
        let action = price.and_then(|price| self.context.check(PlayAction::Pay(price)));
        self.frame.finish(action, sender.output_sender());
    }
}

fn purse(context: &SheetContext) -> String {
    let sheet = context.sheet();
    let coins = context.ruleset.resources.iter().enumerate().filter_map(|(at, coin)| {
        let count = coin.worth.map(|_| sheet.resource_amount(at).0).filter(|count| *count > 0)?;
        Some(format!("{} {}", text::grouped(count.unsigned_abs()), coin.key))
    });
    match text::joined(coins, ", ") {
        coins if coins.is_empty() => tr!("The purse is empty."),
        coins => tr!("The purse holds {coins}.", coins),
    }
}

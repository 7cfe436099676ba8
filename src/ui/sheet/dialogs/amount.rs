//! Spending or gaining much of a resource at once.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use crate::roster::PlayAction;
use crate::text;
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::typed::{InputError, read_amount};
use crate::ui::widgets::{Fields, drop_down, entry, fields};

pub struct AmountDialog {
    context: SheetContext,
    resource: SmolStr,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub struct Submit;

#[relm4::component(pub)]
impl Component for AmountDialog {
    /// With the resource's position in the ruleset.
    type Init = (SheetContext, usize);
    type Input = Submit;
    type Output = PlayAction;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(460) -> adw::Window { set_title: Some(&text::name(&resource.name, 60)) },
        body = fields() -> gtk::Grid {
            add_field[&tr!("_Amount")]: amount = &entry("", &tr!("Now {now}", now)) -> gtk::Entry {},
            add_field[&tr!("_What to do")]: way = &drop_down(&tr!("What to do"), ways, usize::from(now == 0)) -> gtk::DropDown {},
        }
    }

    fn init(
        (context, at): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let resource = &context.ruleset.resources[at];
        let (now, _) = context.sheet().resource_amount(at);
        let ways = [tr!("Spend"), tr!("Gain"), tr!("Set to")];
        let widgets = view_output!();
        let frame = FormFrame::new(&root, &tr!("_OK"), sender.input_sender(), Submit);
        frame.fill(&widgets.body, &widgets.amount);
        let model = Self { resource: resource.key.clone(), context, frame };
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        _: Submit,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        let resource = self.resource.clone();
        let action = read_amount(&widgets.amount.text()).and_then(|(amount, _)| {
            self.context.check(match widgets.way.selected() {
                _ if amount < 0 => return Err(InputError::NegativeAmount),
                0 => PlayAction::Count(resource, -amount),
                1 => PlayAction::Count(resource, amount),
                _ => PlayAction::Set(resource, amount),
            })
        });
        self.frame.finish(action, sender.output_sender());
    }
}

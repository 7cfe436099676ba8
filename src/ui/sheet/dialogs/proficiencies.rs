//! Listing the proficiencies that no choice grants.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::roster::PlayAction;
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::sheet::context::SheetContext;
use crate::ui::widgets::written;

pub struct ProficienciesDialog {
    context: SheetContext,
    text: gtk::TextBuffer,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub struct Save;

#[relm4::component(pub)]
impl Component for ProficienciesDialog {
    type Init = SheetContext;
    type Input = Save;
    type Output = PlayAction;
    type CommandOutput = ();

    view! {
        dialogs::frame(460) -> adw::Window { set_title: Some(&tr!("Proficiencies")) }
    }

    fn init(
        context: SheetContext,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let hint = tr!("One on each line: a language, a tool, a weapon or a kind of weapon. \
             Those that the character’s choices grant need not be listed.");
        let lines = context.character.details().proficiencies.join("\n");
        let frame = FormFrame::new(&root, &tr!("_Save"), sender.input_sender(), Save);
        let text = frame.fill_with_text(&tr!("Proficiencies"), &lines, &hint);
        let model = Self { context, text, frame };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, _: Save, sender: ComponentSender<Self>, _: &Self::Root) {
        let action =
            PlayAction::Proficiencies(written(&self.text).lines().map(Into::into).collect());
        self.frame.finish(self.context.check(action), sender.output_sender());
    }
}

//! Writing the notes of the campaign, or of one encounter.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use crate::fight::{TableAction, check_notes};
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::widgets::written;

pub struct NotesDialog {
    encounter: Option<SmolStr>,
    text: gtk::TextBuffer,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub struct Save;

#[relm4::component(pub)]
impl Component for NotesDialog {
    /// The encounter's id, if they are one's, and the notes so far.
    type Init = (Option<SmolStr>, String);
    type Input = Save;
    type Output = TableAction;
    type CommandOutput = ();

    view! {
        dialogs::frame(520) -> adw::Window { set_title: Some(&title) }
    }

    fn init(
        (encounter, notes): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let title =
            if encounter.is_some() { tr!("Encounter Notes") } else { tr!("Campaign Notes") };
        let frame = FormFrame::new(&root, &tr!("_Save"), sender.input_sender(), Save);
        let text = frame.fill_with_text(&title, &notes, &tr!("Ctrl+Enter saves."));
        let model = Self { encounter, text, frame };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, _: Save, sender: ComponentSender<Self>, _: &Self::Root) {
        let notes = written(&self.text);
        let action =
            check_notes(&notes).map(|()| TableAction::Notes(self.encounter.clone(), notes));
        self.frame.finish(action, sender.output_sender());
    }
}

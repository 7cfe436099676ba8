//! Asks what a player's real dice showed.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::library::random_generator;
use crate::roster::{DiceToThrow, PlayAction};
use crate::text;
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::sheet::messages::DialogOutput;
use crate::ui::widgets::{Fields, Named, entry, fields, paragraph};

/// The program rolls any dice after these.
const MOST_FIELDS: usize = 24;

pub struct OwnDiceDialog {
    action: PlayAction,
    fields: Vec<(DiceToThrow, gtk::Entry)>,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub struct Submit;

#[relm4::component(pub)]
impl Component for OwnDiceDialog {
    type Init = (PlayAction, Vec<DiceToThrow>);
    type Input = Submit;
    type Output = DialogOutput;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(400) -> adw::Window { set_title: Some(&tr!("What Did You Roll?")) },
        body = fields() -> gtk::Grid {}
    }

    fn init(
        (action, dice): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let widgets = view_output!();
        let (mut fields, mut heading) = (Vec::new(), String::new());
        for own in dice.into_iter().take(MOST_FIELDS) {
            if own.name != heading {
                heading.clone_from(&own.name);
                widgets.body.add_across(&paragraph(&text::name(&heading, 60), &["heading"]));
            }
            let hint = match own {
                DiceToThrow { count: 1, .. } => tr!("The die alone"),
                DiceToThrow { keeps_some: true, .. } => tr!("Each die, or the one that counts"),
                _ => tr!("Each die, or their sum"),
            };
            let (field, notation) = (entry("", &hint), format!("{}d{}", own.count, own.sides));
            widgets.body.add_field(&field, &notation);
            field.set_spoken(&tr!(
                "{notation} for {name}",
                notation,
                name = text::name(&own.name, 60)
            ));
            fields.push((own, field));
        }
        let hint = tr!("Bonuses are added for you. Dice that you leave empty are rolled for you.");
        widgets.body.add_across(&paragraph(&hint, &["caption", "dim-label"]));
        let frame = FormFrame::new(&root, &tr!("_OK"), sender.input_sender(), Submit);
        fields.first().inspect(|(_, first)| frame.fill(&widgets.body, first));
        let model = Self { action, fields, frame };
        ComponentParts { model, widgets }
    }

    fn update(&mut self, _: Submit, sender: ComponentSender<Self>, _: &Self::Root) {
        let faces = self
            .fields
            .iter()
            .map(|(dice, field)| dice.read(&field.text(), &mut random_generator()));
        let faces: Result<Vec<_>, _> = faces.collect();
        let answer = faces
            .map(|faces| DialogOutput::PlayAsItIs(self.action.clone().with_dice(faces.concat())));
        self.frame.finish(answer, sender.output_sender());
    }
}

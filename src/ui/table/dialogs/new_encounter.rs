//! Naming a new encounter, which the party joins.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::fight::{Creature, TableAction, free_name};
use crate::library::{Library, new_encounter_id};
use crate::roster::{Character, Table};
use crate::rules::Ruleset;
use crate::rules::compendium::Pack;
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::widgets::{Fields, drop_down, entry, fields};

pub struct NewEncounterDialog {
    table: Arc<Table>,
    party: Vec<Creature>,
    rulesets: Vec<Arc<Ruleset>>,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub struct Create;

#[relm4::component(pub)]
impl Component for NewEncounterDialog {
    /// The last is anybody of the roster, whose game is offered if there is no party.
    type Init = (Library, Arc<Table>, Vec<Creature>, Option<Arc<Character>>);
    type Input = Create;
    type Output = TableAction;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(420) -> adw::Window { set_title: Some(&tr!("New Encounter")) },
        body = fields() -> gtk::Grid {
            add_field[&tr!("_Name")]: name = &entry(&unused, "") -> gtk::Entry {},
            add_field[&tr!("R_ules")]: game = &drop_down(&tr!("Rules"), rulesets.iter().map(|one| &one.name), usual.unwrap_or(0)) -> gtk::DropDown {},
        }
    }

    fn init(
        (library, table, party, anybody): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let rulesets: Vec<_> = library.rulesets().iter().cloned().collect();
        let played = party.first().map(|one| &one.character).or(anybody.as_ref());
        let usual = rulesets
            .iter()
            .position(|one| one.id == played.map_or(Pack::USUAL_RULESETS[1], |one| &one.ruleset));
        let mut names =
            (table.encounters.len() + 1..).map(|number| tr!("Encounter {number}", number));
        let unused = names.find(|name| free_name(name, &table, "").is_ok()).unwrap_or_default();
        let widgets = view_output!();
        let frame = FormFrame::new(&root, &tr!("C_reate"), sender.input_sender(), Create);
        frame.submit_on_enter(sender.input_sender(), Create);
        frame.fill(&widgets.body, &widgets.name);
        let model = Self { table, party, rulesets, frame };
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        _: Create,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        let Some(rules) = self.rulesets.get(widgets.game.selected() as usize) else { return };
        let party = self
            .party
            .iter()
            .filter(|one| one.can_fight_under(rules))
            .map(|one| one.clone().into())
            .collect();
        let new = |name| TableAction::New {
            id: new_encounter_id(),
            name,
            ruleset: rules.id.clone(),
            party,
            foes: Vec::new(),
        };
        self.frame.finish(
            free_name(&widgets.name.text(), &self.table, "").map(new),
            sender.output_sender(),
        );
    }
}

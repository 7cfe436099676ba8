//! Typing initiative for those who have rolled their own, and starting the fight.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::fight::{Fight, Move};
use crate::roster::{Combatant, Tactics};
use crate::text::{parse_number, quoted};
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::widgets::{Named, clipped, column, entry, paragraph, row};

pub struct InitiativeDialog {
    fight: Fight,
    /// One for each combatant.
    entries: Vec<gtk::Entry>,
    grouped: gtk::CheckButton,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub struct Submit;

#[relm4::component(pub)]
impl Component for InitiativeDialog {
    type Init = Fight;
    type Input = Submit;
    type Output = Move;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(400) -> adw::Window { set_title: Some(&tr!("Initiative")) },
        body = column(8, &[]) -> gtk::Box {
            append: &paragraph(&advice(&model.fight), &["dim-label"]),
            append: &lines,
            append: &model.grouped,
        }
    }

    fn init(fight: Fight, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let lines = column(4, &["dense"]);
        let line = |(one, creature): (&Combatant, &crate::fight::Creature)| {
            let (name, typed) = (
                clipped(creature.name(), &[]),
                entry(
                    &one.initiative.map(|total| total.to_string()).unwrap_or_default(),
                    &tr!("Roll"),
                ),
            );
            name.set_hexpand(true);
            typed.set_hexpand(false);
            typed.set_max_width_chars(6);
            typed.set_spoken(&name.text());
            lines.append(&row(8, &[name.upcast_ref(), typed.upcast_ref()]));
            typed
        };
        let entries: Vec<_> = fight.combatants().map(line).collect();
        let grouped = gtk::CheckButton::with_mnemonic(&tr!("_Like monsters share one roll"));
        grouped.set_spoken(&tr!("Like monsters share one roll"));
        grouped.set_visible(fight.rules.health.is_some());
        grouped.set_active(fight.encounter.tactics.groups_initiative);
        let verb = if fight.encounter.is_running() { tr!("_Set") } else { tr!("_Start") };
        let frame = FormFrame::new(&root, &verb, sender.input_sender(), Submit);
        frame.submit_on_enter(sender.input_sender(), Submit);
        let model = Self { fight, entries, grouped, frame };
        let widgets = view_output!();
        model.entries.first().inspect(|first| model.frame.fill(&widgets.body, *first));
        ComponentParts { model, widgets }
    }

    fn update(&mut self, _: Submit, sender: ComponentSender<Self>, _: &Self::Root) {
        self.frame.finish(self.moves().map(Move::Several), sender.output_sender());
    }
}

impl InitiativeDialog {
    fn moves(&self) -> Result<Vec<Move>, String> {
        let (encounter, groups_initiative) = (&self.fight.encounter, self.grouped.is_active());
        let tactics = Some(Tactics { groups_initiative, ..encounter.tactics.clone() })
            .filter(|new| *new != encounter.tactics);
        let mut moves: Vec<_> = tactics.map(Move::Tactics).into_iter().collect();
        for ((one, creature), entry) in self.fight.combatants().zip(&self.entries) {
            let typed = entry.text();
            let misread = || {
                tr!(
                    "The initiative of {name} must be a whole number, such as 15.",
                    name = quoted(creature.name())
                )
            };
            let total = (!typed.trim().is_empty())
                .then(|| parse_number::<i16>(&typed).map(i32::from).ok_or_else(misread))
                .transpose()?;
            moves
                .extend((total != one.initiative).then(|| Move::Initiative(one.id.clone(), total)));
        }
        moves.extend((!encounter.is_running()).then_some(Move::Start));
        Ok(moves)
    }
}

fn advice(fight: &Fight) -> String {
    let rules = &fight.rules;
    let value = rules.encounters.initiative.as_ref().map(|one| &rules.values[one.at]);
    match value.filter(|one| one.roll.as_ref().is_some_and(|roll| rules.rolls[roll.at].under)) {
        Some(value) => tr!(
            "Monsters have 1. Those who pass a {save} have 2, and the rest 0. Whatever you leave empty is rolled for you.",
            save = value.name
        ),
        None => tr!("Type what anybody has rolled. The rest are rolled for you."),
    }
}

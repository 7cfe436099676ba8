//! Who is in an encounter: by side until it starts, and then in the order of turns.

use tr::tr;

use super::messages::Input;
use super::panel::{Piece, Sketched};
use super::parts::{
    as_wide_as, command, difficulty_chip, face, heading, health_bar, health_in_words,
};
use crate::fight::{Creature, Fight, Standing};
use crate::roster::{CharacterId, Combatant, Side};
use crate::text::{self, joined};
use crate::ui::actions::TableCommand;
use crate::ui::widgets::Portraits;
use crate::ui::widgets::pieces::{
    button, clipped, column, icon, label, paragraph, readable, row, wrapping,
};
use crate::wording::fight::states;

#[derive(Debug)]
pub struct Order {
    pub fight: Fight,
    pub in_view: Option<CharacterId>,
    pub portraits: Portraits,
    pub is_narrow: bool,
}

impl Sketched for Order {
    fn sketch(&self) -> Piece {
        let (fight, encounter) = (&self.fight, &self.fight.encounter);
        let adding = |words: String, what| command(&words, what).class(&["flat", "quiet"]);
        let (ally, foes) = (
            adding(tr!("Add Ally…"), TableCommand::AddAlly),
            adding(tr!("Add Foes…"), TableCommand::AddFoe),
        );
        let rows = |side: Option<Side>| {
            let listed =
                fight.combatants().filter(move |(one, _)| side.is_none_or(|side| one.side == side));
            listed.map(|(one, creature)| self.row(one, creature))
        };
        let all = column(2).class(&["dense"]);
        let all = match encounter.round {
            0 => {
                let suggest =
                    fight.rating().budgets.map(|_| adding(tr!("Suggest…"), TableCommand::Suggest));
                let hint = paragraph(&tr!("Press F to add foes. There, “4 wolves” adds four."))
                    .class(&["caption", "dim-label", "inset"]);
                all.and(row(0).and(heading(&Side::Party.to_string()).wide()).and(ally))
                    .holding(rows(Some(Side::Party)))
                    .and(
                        row(0)
                            .and(heading(&Side::Foe.to_string()).wide())
                            .holding(suggest)
                            .and(foes),
                    )
                    .holding(rows(Some(Side::Foe)))
                    .holding(
                        fight
                            .on_side(Side::Foe)
                            .next()
                            .is_none()
                            .then_some(hint)
                            .filter(|_| fight.rules.health.is_some()),
                    )
                    .holding(difficulty_chip(fight.rating()).filter(|_| self.is_narrow))
            }
            _ => all.holding(rows(None)).and(
                wrapping()
                    .and(foes)
                    .and(ally)
                    .and(adding(tr!("Initiative…"), TableCommand::Initiative)),
            ),
        };
        let notes = text::clip(encounter.notes.trim(), 1_000);
        let card =
            readable(0, "notes", &notes).class(&["inset"]).and(paragraph(&text::lines(&notes)));
        all.and(
            row(0)
                .and(heading(&tr!("Notes")).wide())
                .and(adding(tr!("Edit Notes…"), TableCommand::Notes)),
        )
        .holding((!notes.is_empty()).then_some(card))
    }
}

impl Order {
    fn row(&self, combatant: &Combatant, creature: &Creature) -> Piece {
        let (id, encounter) = (&combatant.id, &self.fight.encounter);
        let is_current = self.fight.current().is_some_and(|current| current.id() == id);
        let initiative = combatant.initiative.map(|total| text::integer(total.into(), false));
        let (health, states) = (
            health_in_words(creature),
            joined(states(creature).into_iter().map(|one| one.words), ", "),
        );
        let armor = creature
            .sheet()
            .armor_class()
            .map(|number| tr!("AC {number}", number))
            .unwrap_or_default();
        let first = row(6)
            .and(clipped(creature.name()).class(&["name"]).wide())
            .holding(combatant.hidden.then(|| icon("view-conceal-symbolic", 14)))
            .and(label(&health).class(&["caption", "score"]));
        let bar = creature.health().map(|(now, most)| health_bar(now, most).wide());
        let second = row(8).holding(bar).and(label(&armor).class(&["caption", "dim-label"]));
        let third = (!states.is_empty()).then(|| clipped(&states).class(&["caption", "states"]));
        let words = column(0).and(first).and(second).holding(third).wide().middle();
        let number = (encounter.round > 0 || initiative.is_some()).then(|| {
            as_wide_as(label(initiative.as_deref().unwrap_or("–")), 2).class(&["score"]).centred()
        });
        let spoken = [
            creature.name().to_owned(),
            if is_current { tr!("whose turn it is") } else { String::new() },
            if combatant.side == Side::Foe { tr!("foe") } else { String::new() },
            if combatant.hidden { tr!("hidden") } else { String::new() },
            health,
            armor,
            states,
            initiative.map(|total| tr!("initiative {total}", total)).unwrap_or_default(),
        ];
        button(row(8).holding(number).and(face(creature, &self.portraits)).and(words))
            .class(&["flat", "combatant", "in-order"])
            .class_if("foe", combatant.side == Side::Foe)
            .class_if("current", is_current)
            .class_if("in-view", self.in_view.as_ref() == Some(id))
            .class_if("out", creature.standing() == Standing::Dead)
            .known_as(id.to_string())
            .spoken(&joined(spoken, ", "))
            .sends(Input::Look(id.clone()))
            .placed(id.as_str())
    }
}

//! The party as it stands, the list of encounters, and the campaign's notes.

use tr::tr;

use super::messages::Input;
use super::panel::{Piece, Sketched};
use super::parts::{
    command, difficulty_chip, face, has_rules_for, health_bar, health_in_words, state_chips,
};
use crate::fight::{Creature, Fight, TableAction};
use crate::roster::{CharacterId, PlayAction, Side};
use crate::rules::Sheet;
use crate::text::{self, joined};
use crate::ui::actions::TableCommand;
use crate::ui::widgets::Portraits;
use crate::ui::widgets::pieces::{
    annotated, button, clipped, column, icon, icon_button, label, paragraph, plain_button,
    readable, row, wrapping,
};
use crate::wording::fight::foes_in_words;

/// A roster of up to so many is likely to be one party.
pub const LIKELY_PARTY: usize = 8;

#[derive(Debug)]
pub struct PartyList {
    pub members: Vec<Creature>,
    /// Everybody in the roster, if they are few.
    pub everybody: Option<Vec<CharacterId>>,
    pub portraits: Portraits,
}

#[derive(Debug)]
pub struct EncounterList {
    pub fights: Vec<Fight>,
    pub notes: String,
}

fn title(words: &str, action: Piece) -> Piece {
    row(8).and(label(words).class(&["title-3"]).wide()).and(action)
}

fn hint(heading: &str, words: &str) -> Piece {
    let card = column(8).class(&["card", "table-card", "table-hint"]);
    card.and(paragraph(heading).class(&["heading"]).centred())
        .and(paragraph(words).class(&["dim-label"]).centred())
}

impl Sketched for PartyList {
    fn sketch(&self) -> Piece {
        let add = command(&tr!("Add to the Party…"), TableCommand::AddAlly);
        let all = column(10).and(title(&tr!("Party"), add));
        if self.members.is_empty() {
            return all.and(self.nobody());
        }
        let rules = &self.members[0].rules;
        let spoils = match rules.encounters.experience {
            Some(_) => tr!("Experience and Coins…"),
            None => tr!("Coins…"),
        };
        let for_all = [
            (tr!("Damage or Heal…"), TableCommand::Wound),
            (tr!("Rest…"), TableCommand::Rest),
            (spoils, TableCommand::Reward),
        ];
        let for_all = for_all
            .into_iter()
            .filter(|(_, what)| has_rules_for(*what, rules))
            .map(|(words, what)| command(&words, what));
        all.and(wrapping().holding(for_all))
            .holding(self.members.iter().map(|one| self.member(one)))
    }
}

impl PartyList {
    fn nobody(&self) -> Piece {
        let heading = tr!("Who Is at the Table?");
        match &self.everybody {
            Some(all) if all.is_empty() => hint(
                &heading,
                &tr!("Make some characters on the Roster page, and then add them here."),
            ),
            others => {
                let card = hint(
                    &heading,
                    &tr!("The party’s sheets are live here, and it joins each new encounter."),
                );
                card.holding(others.as_ref().map(|all| {
                    let words =
                        tr!("Add the Roster’s Character" | "Add All {n} Characters" % all.len());
                    let add = plain_button(&words)
                        .class(&["suggested-action", "pill"])
                        .aligned(relm4::gtk::Align::Center);
                    add.sends(Input::Do(TableAction::Party(all.clone()))).placed("everybody")
                }))
            }
        }
    }

    fn member(&self, creature: &Creature) -> Piece {
        let (sheet, id, name) = (creature.sheet(), creature.id(), text::name(creature.name(), 40));
        let words = column(0).and(clipped(creature.name()).class(&["heading"]));
        let words = words
            .and(clipped(&creature.character.calling()).class(&["caption", "dim-label"]))
            .middle();
        let who = button(row(10).and(face(creature, &self.portraits)).and(words))
            .class(&["flat", "combatant"])
            .wide();
        let who = who
            .spoken_tooltip(&tr!("Open the sheet of {name}", name))
            .sends(Input::OpenSheet(id.clone()));
        let health = creature.health().map(|(now, most)| {
            let amount = health_in_words(creature);
            let inside = column(2)
                .and(label(&amount).class(&["score"]).centred())
                .and(health_bar(now, most))
                .middle();
            let health = button(inside)
                .class(&["flat", "health-button"])
                .sends(Input::AskToWound(id.clone()));
            health
                .spoken_tooltip(&tr!("Damage or heal {name}, {amount}", name, amount))
                .placed(&format!("health {id}"))
        });
        let others = self.members.iter().map(|one| one.id().clone()).filter(|other| other != id);
        let remove =
            icon_button("window-close-symbolic", &tr!("Take {name} out of the party", name));
        let remove = remove.sends(Input::Do(TableAction::Party(others.collect())));
        let head = row(4).and(who.placed(&format!("sheet {id}"))).holding(health).and(remove);
        let (all, listed) = (&sheet.rules.values, &sheet.rules.party.at);
        let passive =
            (0..all.len()).filter(|at| all[*at].passive.is_some() && !listed.contains(at));
        let values = listed.iter().copied().chain(passive).filter(|at| sheet.applies(*at));
        let values: Vec<_> = values.map(|at| (all[at].short(), sheet.shown(at))).collect();
        let spoken = joined(values.iter().map(|(name, shown)| format!("{name} {shown}")), ", ");
        let facts = wrapping().holding(
            values.iter().map(|(name, shown)| annotated(name, shown, "").class(&["fact"])),
        );
        let facts = readable(0, &format!("facts {id}"), &spoken).and(facts);
        let card = column(2).class(&["card", "table-card", "dense"]).known_as(id.to_string());
        card.and(head)
            .holding((!values.is_empty()).then_some(facts))
            .and(state_chips(creature).holding(slots(id, &sheet)))
    }
}

/// Pressing one spends a slot, or with none left gives one back.
fn slots(id: &CharacterId, sheet: &Sheet) -> Vec<Piece> {
    let slot = |(at, level): (usize, u32)| {
        let (resource, (now, most)) = (&sheet.rules.resources[at], sheet.resource_amount(at));
        let pips =
            (0..most.unwrap_or(now).max(now).min(9)).map(|pip| if pip < now { '●' } else { '○' });
        let amount = crate::roster::ResourceAmount { name: resource.name.clone(), now, most };
        let says = if now > 0 {
            tr!("Spend one. {amount}", amount)
        } else {
            tr!("Give one back. {amount}", amount)
        };
        button(annotated(&level.to_string(), &pips.collect::<String>(), ""))
            .class(&["act", "of-spell"])
            .spoken_tooltip(&says)
            .sends(Input::Play(
                vec![id.clone()],
                PlayAction::Count(resource.key.clone(), if now > 0 { -1 } else { 1 }),
            ))
            .placed(&format!("{} {id}", resource.key))
    };
    sheet.slots().into_iter().map(slot).collect()
}

impl Sketched for EncounterList {
    fn sketch(&self) -> Piece {
        let new = command(&tr!("New Encounter…"), TableCommand::NewEncounter)
            .class(&["suggested-action"]);
        let none = hint(
            &tr!("No Encounters Yet"),
            &tr!("Pick some monsters, see how the fight is likely to go, and run it here."),
        );
        let notes = match self.notes.trim() {
            "" => paragraph(&tr!("Whatever is to be remembered from one evening to the next."))
                .class(&["dim-label"]),
            notes => paragraph(&text::lines(&text::clip(notes, 2_000))),
        };
        let spoken =
            text::joined([tr!("Campaign notes").as_str(), &text::clip(&self.notes, 2_000)], ": ");
        column(10)
            .and(title(&tr!("Encounters"), new))
            .holding(self.fights.is_empty().then_some(none))
            .holding(self.fights.iter().map(encounter))
            .and(
                title(&tr!("Campaign Notes"), command(&tr!("Edit Notes…"), TableCommand::Notes))
                    .class(&["later-title"]),
            )
            .and(readable(0, "notes", &spoken).class(&["card", "padded"]).and(notes))
    }
}

fn encounter(fight: &Fight) -> Piece {
    let encounter = &fight.encounter;
    let state = match encounter.round {
        0 => String::new(),
        _ if encounter.is_over => tr!("Fought"),
        round => tr!("Round {round}", round),
    };
    let foes = Some(foes_in_words(fight.on_side(Side::Foe))).filter(|words| !words.is_empty());
    let about = joined([state, foes.unwrap_or_else(|| tr!("No foes yet"))], " · ");
    let words = column(0).and(clipped(&encounter.name).class(&["heading"])).wide();
    let words =
        words.and(clipped(&about).class(&["caption"]).class_if("adjusted", encounter.is_running()));
    button(
        row(8)
            .and(words)
            .holding(difficulty_chip(fight.rating()))
            .and(icon("go-next-symbolic", 16)),
    )
    .class(&["card", "encounter-row"])
    .spoken(&format!("{}, {about}", encounter.name))
    .sends(Input::Open(Some(encounter.id.clone())))
    .placed(&encounter.id)
}

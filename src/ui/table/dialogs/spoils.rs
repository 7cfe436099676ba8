//! Sharing out experience and coins, as a fight ends or at any other time.

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::fight::{Creature, Fight, Move, Spoils, TableAction, shares};
use crate::library::random_seed;
use crate::text::{self, parse_number, quoted};
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::table::messages::Input;
use crate::ui::widgets::{Labelled, column, entry, paragraph};

pub enum Sharing {
    Fight(Box<Fight>),
    Party(Vec<Creature>),
}

pub struct SpoilsDialog {
    sharing: Sharing,
    /// For experience and for treasure, where the game has them.
    entries: [Option<gtk::Entry>; 2],
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub struct Share;

#[relm4::component(pub)]
impl Component for SpoilsDialog {
    type Init = Sharing;
    type Input = Share;
    type Output = Input;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(420) -> adw::Window { set_title: Some(&title) },
        body = column(12, &[]) -> gtk::Box {
            append: &paragraph(&about, &["dim-label"]),
            append: &fields.grid,
        }
    }

    fn init(
        sharing: Sharing,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (title, verb, sharers, experience) = match &sharing {
            Sharing::Fight(fight) => {
                (tr!("End Fight"), tr!("_End"), fight.sharers(), fight.experience_won())
            }
            Sharing::Party(party) => {
                (tr!("Experience and Coins"), tr!("_Share"), party.iter().collect(), 0)
            }
        };
        let names =
            text::joined(sharers.iter().take(12).map(|one| text::name(one.name(), 40)), ", ");
        let about = match (&sharing, sharers.is_empty()) {
            (_, true) => tr!("No living character is in the party, so nothing is shared."),
            (Sharing::Fight(_), _) => tr!(
                "These are shared evenly among {names}. The fight goes into each one’s chronicle.",
                names
            ),
            _ => tr!("These are shared evenly among {names}.", names),
        };
        let (mut fields, rules) = (Labelled::new("ces"), sharers.first().map(|one| &one.rules));
        let mut field = |resource: fn(&crate::rules::Ruleset) -> Option<usize>, amount: u32| {
            let (rules, typed) =
                (rules?, if amount > 0 { amount.to_string() } else { String::new() });
            Some(fields.add(&rules.resources[resource(rules)?].name, entry(&typed, "0")))
        };
        let entries = [
            field(|rules| Some(rules.encounters.experience.as_ref()?.at), experience),
            field(|rules| Some(rules.encounters.treasure.as_ref()?.at), 0),
        ];
        let frame = FormFrame::new(&root, &verb, sender.input_sender(), Share);
        let widgets = view_output!();
        frame.fill(
            &widgets.body,
            entries
                .iter()
                .flatten()
                .next()
                .map_or(widgets.body.upcast_ref::<gtk::Widget>(), |one| one.upcast_ref()),
        );
        let model = Self { sharing, entries, frame };
        ComponentParts { model, widgets }
    }

    fn update(&mut self, _: Share, sender: ComponentSender<Self>, _: &Self::Root) {
        self.frame.finish(self.answer(), sender.output_sender());
    }
}

impl SpoilsDialog {
    fn answer(&self) -> Result<Input, String> {
        let [experience, treasure] = self.entries.each_ref().map(|entry| {
            let typed =
                entry.as_ref().map(EditableExt::text).filter(|typed| !typed.trim().is_empty());
            let misread = |typed: &str| {
                tr!(
                    "{typed} is not an amount. Type a whole number, from 0 to 4 billion.",
                    typed = quoted(typed)
                )
            };
            typed.map_or(Ok(0), |typed| parse_number::<u32>(&typed).ok_or_else(|| misread(&typed)))
        });
        let (experience, treasure) = (experience?, treasure?);
        match &self.sharing {
            Sharing::Fight(_) => Ok(Input::Move(Move::End(Spoils {
                experience: Some(experience),
                treasure,
                when: jiff::Timestamp::now(),
            }))),
            Sharing::Party(party) => {
                let each = (0..).zip(party).map(|(place, one)| {
                    let gains =
                        shares(&one.rules, [experience, treasure], place, party.len() as u32);
                    let gains = gains.map(|(at, amount)| {
                        crate::roster::PlayAction::Count(
                            one.rules.resources[at].key.clone(),
                            amount,
                        )
                    });
                    (one.id().clone(), gains.collect::<Vec<_>>())
                });
                let each: Vec<_> = each
                    .filter(|(_, gains)| !gains.is_empty())
                    .map(|(id, gains)| (id, crate::roster::PlayAction::Several(gains)))
                    .collect();
                match each.is_empty() {
                    true => Err(tr!("That is not enough to share.")),
                    false => Ok(Input::Do(TableAction::Everybody(each, random_seed()))),
                }
            }
        }
    }
}

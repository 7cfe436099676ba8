//! A stored table, with its first encounter forecast, fought for a while and ended.

use std::hint::black_box;

use serde::Deserialize;

use crate::dice::Seed;
use crate::fight::forecast::Forecaster;
use crate::fight::{Act, Fight, Move, Spoils, Step};
use crate::roster::{Roster, Table};
use crate::rules::Rulesets;
use crate::wording::fight::{in_full, lines, states};

#[derive(Deserialize)]
struct Stored {
    characters: Roster,
    table: Table,
}

pub fn read(bytes: &[u8]) -> Option<()> {
    let Stored { mut characters, table } = serde_json::from_slice(bytes).ok()?;
    characters.set_table(table);
    let (encounter, seed) = (characters.table().encounters.first()?, Seed::new("1"));
    let mut fight = Fight::of(encounter, &characters, &Rulesets::default());
    black_box(fight.rating().difficulty());
    if let Ok(Some(forecast)) =
        Forecaster::new(&fight, seed.clone()).and_then(|mut one| one.play(3, |_| true))
    {
        black_box(in_full(&forecast, &encounter.tactics));
    }
    let make = |fight: &mut Fight, made| {
        black_box(
            fight.take(&Step::new(made, seed.clone())).map(|events| lines(&events).len()).ok(),
        );
    };
    make(&mut fight, Move::Start);
    let target = fight.combatants().last()?.0.id.clone();
    for _ in 0..5 {
        if let Some(actor) = fight.current().cloned() {
            black_box(states(&actor));
            for offer in fight.offers(actor.id(), &actor.sheet()).into_iter().take(2) {
                make(
                    &mut fight,
                    Move::Act(Act::new(actor.id().clone(), offer.means, vec![target.clone()])),
                );
            }
        }
        make(&mut fight, Move::Next);
    }
    let spoils = Spoils { experience: None, treasure: 7, when: jiff::Timestamp::UNIX_EPOCH };
    make(&mut fight, Move::End(spoils));
    Some(())
}

//! The adventure: one model of items and weapons, played as Classic or as a Delve.

mod answer;
mod choices;
mod classic;
mod delve;
mod event;
mod held_weapon;
mod item;
mod position;
mod powers;
mod relic;
mod rules;
mod run;
mod state;
#[cfg(test)]
pub mod tests;
mod weapon;

pub use answer::{Answer, IllegalMove, Side, WeaponKind};
pub use choices::{Choice, ChoiceGroup, Preview, Risk, Subject};
pub use classic::{Classic, Objection};
pub use delve::{
    Blow, Bot, Combat, DEEPEST, Delve, DelveRules, Depth, Door, FloorView, GuardRule, Hint, Knack,
    Monster, MonsterKind, Outlook, new_guards, simulate, try_relics,
};
pub use event::{Event, Fight, Outcome};
pub use held_weapon::{HeldWeapon, LayerGroup};
pub use item::{Enhancement, Food, Item, Items, Stats};
pub use position::Position;
pub use powers::Powers;
pub use relic::{Relic, Relics};
pub use rules::Adventure;
pub use run::{LastChance, Run};
pub use state::State;

//! Attacks that a feature makes with the character's own weapons, such as a flurry of blows.

use super::{Outcome, PlayAction, PlayEvents, SheetRoll, UseRequest};
use crate::dice::Luck;
use crate::roster::Character;
use crate::rules::{RollRequest, Ruleset, Sheet, Usable, Weapon};

const MOST_STRIKES: i64 = 20;

/// An attack roll with the weapon for each of the action's strikes.
pub(super) fn strikes(
    sheet: &Sheet,
    usable: &Usable,
    weapon: &Weapon,
    mode: Option<&String>,
) -> Vec<PlayAction> {
    let Some((number, _)) = sheet.to_hit(weapon) else { return Vec::new() };
    let request = RollRequest { mode: mode.cloned(), ..RollRequest::of(number) };
    let roll = PlayAction::Roll(SheetRoll { request, ..SheetRoll::default() }.into());
    vec![roll; sheet.strike_count(usable).clamp(0, MOST_STRIKES) as usize]
}

impl UseRequest {
    /// The strikes that are rolled as it is taken. Where several weapons could make them and none
    /// is named, they are left to a follow-up.
    pub(super) fn strikes(&self, sheet: &Sheet) -> Vec<PlayAction> {
        let usable =
            (!self.is_paid && self.aims.is_none()).then(|| sheet.usable(&self.key, None)).flatten();
        let Some(usable) = usable else { return Vec::new() };
        let mut weapons = sheet.weapons_to_strike_with(&usable);
        if let Some(named) = self.weapon.as_ref().and_then(|typed| sheet.weapon(typed).ok()) {
            weapons.retain(|weapon| weapon.id == named.id);
        }
        match &weapons[..] {
            [only] => strikes(sheet, &usable, only, self.mode.as_ref()),
            _ => Vec::new(),
        }
    }
}

impl Character {
    /// Each strike is a step of its own, since one may use up what the next would have had.
    pub(super) fn strike(
        self,
        rules: &Ruleset,
        strikes: &[PlayAction],
        earlier: PlayEvents,
        luck: &mut Luck,
    ) -> Outcome {
        if strikes.is_empty() {
            return Ok((self, earlier));
        }
        let (after, more) = self.apply_all(rules, strikes, luck)?;
        Ok((after, PlayEvents([earlier.0, more.0].concat())))
    }
}

//! What the end of an effect leaves behind, as a spell of haste leaves lethargy.

use smol_str::format_smolstr;

use super::{Play, PlayAction, PlayEvent};
use crate::rules::{ActiveEffect, Details};

impl Play<'_> {
    /// The details with what follows from the effects that this action has ended, if anything does.
    pub(super) fn aftermath(&self, after: &Details) -> Option<(Details, Vec<PlayEvent>)> {
        // A rest outlasts it.
        if matches!(self.action, PlayAction::Rest(_)) {
            return None;
        }
        let has_ended = |old: &&ActiveEffect| {
            old.action == 0
                && old.outcome.is_some()
                && !after.effects.iter().any(|now| now.id == old.id && now.outcome.is_some())
        };
        let ended = self.sheet.details.effects.iter().filter(has_ended);
        let left: Vec<_> = ended.filter_map(|old| self.left_by(old)).collect();
        let mut details = (!left.is_empty()).then(|| after.clone())?;
        let begun = left.into_iter().filter(|effect| details.put_effect(effect).is_ok());
        let events = begun.map(|effect| PlayEvent::EffectBegan(effect.name)).collect();
        Some((details, events))
    }

    fn left_by(&self, ended: &ActiveEffect) -> Option<ActiveEffect> {
        // What is good for one roll leaves nothing if it lapses unused.
        if ended.outcome()?.once
            && !matches!(self.action, PlayAction::Roll(_) | PlayAction::Take(_))
        {
            return None;
        }
        let mut actions = ended.content()?.actions.iter().enumerate().skip(1);
        let (at, action) = actions.find(|(_, action)| action.follows_end)?;
        let mut effect = ActiveEffect {
            id: format_smolstr!("{}#{at}", ended.content_id),
            name: action.name.clone(),
            action: at,
            outcome: Some("result".into()),
            concentration: false,
            shared: false,
            form: None,
            absorbs: None,
            ..ended.clone()
        };
        let a_minute = self.rules.actions.rounds_a_minute;
        effect.rounds = effect.span().and_then(|span| span.rounds(a_minute, |dice| dice.highest()));
        effect.outcome()?.lasts().then_some(effect)
    }
}

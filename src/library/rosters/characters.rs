//! Finding a roster's characters, and changing them under its lock.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use crate::dice::Luck;
use crate::library::roster_file::RosterFile;
use crate::library::{Error, Library, RosterName, random_generator};
use crate::roster::{
    BuildAction, Builder, Change, Character, Draft, PlayAction, PlayError, PlayEvents, Played,
    Reopened, Roster, collation_key,
};
use crate::rules::compendium::kind;
use crate::rules::{Ruleset, Sheet};
use crate::text;

pub type FindCharacter<'a> = &'a dyn Fn(&str) -> Result<Arc<Character>, Error>;

impl Library {
    /// The one character whose id or name is `who`.
    pub fn character(&self, name: &RosterName, who: &str) -> Result<Arc<Character>, Error> {
        only(&self.read(name)?, name, who)
    }

    /// Those whom `who` names, each once, or with no names everybody in the order of their names.
    pub fn characters(
        &self,
        name: &RosterName,
        who: &[String],
    ) -> Result<Vec<Arc<Character>>, Error> {
        let roster = self.read(name)?;
        if who.is_empty() {
            let mut all: Vec<_> = roster.iter().cloned().collect();
            all.sort_by_cached_key(|character| collation_key(&character.name));
            return Ok(all);
        }
        let mut seen = std::collections::HashSet::new();
        let named = who.iter().map(|who| only(&roster, name, who));
        named.filter(|one| one.as_ref().map_or(true, |one| seen.insert(one.id.clone()))).collect()
    }

    /// Adds a character, making the roster if need be.
    pub fn add(&self, name: &RosterName, draft: &Draft) -> Result<Arc<Character>, Error> {
        let character =
            stamped(self.follow_edit(draft.base(), draft.finish().map_err(Error::Invalid)?).0);
        self.change(name, |_| Ok(Change::Add(character)))
    }

    /// Lets `fill` type over the character as they are while the roster is locked.
    pub fn edit(
        &self,
        name: &RosterName,
        who: &str,
        fill: impl FnOnce(&mut Draft) -> Result<(), Error>,
    ) -> Result<(Arc<Character>, Vec<Reopened>), Error> {
        self.require(name)?;
        let mut reopened = Vec::new();
        let after = self.change(name, |roster| {
            let before = only(roster, name, who)?;
            let mut draft = self.draft_edit(&before);
            fill(&mut draft)?;
            let after;
            (after, reopened) = self.follow_edit(&before, draft.finish().map_err(Error::Invalid)?);
            Ok(Change::Edit { before, after: stamped(after) })
        })?;
        Ok((after, reopened))
    }

    /// `after` without the picks that depended on what it was `before`, and those picks.
    pub fn follow_edit(&self, before: &Character, after: Character) -> (Character, Vec<Reopened>) {
        match self
            .ruleset_or_missing(&before.ruleset)
            .classes
            .as_ref()
            .and_then(|_| self.builder(before).ok())
        {
            Some(builder) => builder.follow_edit(after),
            None => (after, Vec::new()),
        }
    }

    /// Makes a choice or takes one back, and says which other picks that undid.
    pub fn build(
        &self,
        name: &RosterName,
        who: &str,
        action: &BuildAction,
    ) -> Result<(Arc<Character>, Vec<Reopened>), Error> {
        self.require(name)?;
        let mut reopened = Vec::new();
        let after = self.change(name, |roster| {
            let before = only(roster, name, who)?;
            let after;
            (after, reopened) = self.builder(&before)?.apply(action)?;
            let after =
                if after.character == *before { before.clone() } else { stamped(after.character) };
            Ok(Change::Edit { before, after })
        })?;
        Ok((after, reopened))
    }

    /// Whether an added pack has an option of that name for one of the ruleset's choices.
    pub fn has_added_option(&self, rules: &Arc<Ruleset>, choice: &str, typed: &str) -> bool {
        let is_ours = rules.choice(choice).is_none_or(|own| own.find(typed).is_some());
        let kind = kind::of_choice(choice).filter(|_| !is_ours && rules.classes.is_some());
        kind.is_some_and(|kind| !self.compendium(rules).named(kind, typed).is_empty())
    }

    pub fn builder(&self, character: &Character) -> Result<Builder, Error> {
        let compendium = self.compendium(&self.ruleset(Some(&character.ruleset))?);
        Ok(Builder { character: character.clone(), compendium })
    }

    /// Does what `decide` makes of the character's sheet, and says what came of it. `decide` can
    /// find others in the roster by their names.
    pub fn play(
        &self,
        name: &RosterName,
        who: &str,
        mut luck: Luck,
        decide: impl FnOnce(&Character, &Sheet, FindCharacter) -> Result<PlayAction, Error>,
    ) -> Result<(Arc<Character>, PlayEvents), Error> {
        self.require(name)?;
        let mut outcome = None;
        self.change_all(name, |roster| {
            let before = only(roster, name, who)?;
            let ruleset = self.ruleset(Some(&before.ruleset))?;
            let action =
                decide(&before, &before.sheet(&ruleset), &|other| only(roster, name, other))?;
            let (changes, events) = self.changes_from_play(roster, &before, &action, &mut luck)?;
            let after =
                changes.iter().filter_map(Change::character).find(|one| one.id == before.id);
            outcome = Some((after.cloned().unwrap_or(before), events));
            Ok(changes)
        })?;
        Ok(outcome.ok_or(PlayError::TargetGone)?)
    }

    pub(in crate::library) fn changes_from_play(
        &self,
        roster: &Roster,
        actor: &Arc<Character>,
        action: &PlayAction,
        luck: &mut Luck,
    ) -> Result<(Vec<Change>, PlayEvents), PlayError> {
        let rules_of = |one: &Character| self.ruleset_or_missing(&one.ruleset);
        let Played { characters, table, events } = roster.play(actor, action, rules_of, luck)?;
        let changed = characters.into_iter().filter(|(before, after)| **before != *after);
        let edits = changed.map(|(before, after)| Change::Edit { before, after: stamped(after) });
        Ok((edits.chain(Change::of_table(roster.table(), table)).collect(), events))
    }

    /// Removes characters, and takes what they concentrate on off those who stay.
    pub(in crate::library) fn changes_from_leaving(
        &self,
        roster: &Roster,
        leavers: &[Arc<Character>],
    ) -> Vec<Change> {
        let leaving: HashSet<_> = leavers.iter().map(|one| &one.id).collect();
        let everybody = roster.iter().map(|one| &**one).chain(roster.table().monsters());
        let effects = everybody.flat_map(|one| &one.details().effects);
        let casters: HashSet<_> = effects.filter_map(|effect| effect.caster.as_deref()).collect();
        let (mut after, mut luck) = (Cow::Borrowed(roster), Luck::new(random_generator()));
        for caster in leavers.iter().filter(|one| casters.contains(one.id.as_str())) {
            let ended =
                self.changes_from_play(&after, caster, &PlayAction::EndConcentration, &mut luck);
            // It is refused only if they concentrate on nothing.
            if let Ok((changes, _)) = ended {
                after.to_mut().apply(&changes);
            }
        }
        let mut edits = match after {
            Cow::Owned(after) => roster.changes_to(&after),
            Cow::Borrowed(_) => Vec::new(),
        };
        edits.retain(|edit| edit.character().is_none_or(|one| !leaving.contains(&one.id)));
        leavers.iter().cloned().map(Change::Remove).chain(edits).collect()
    }

    /// Adds many characters in one save, making the roster if need be.
    pub fn add_all(
        &self,
        name: &RosterName,
        characters: Vec<Character>,
    ) -> Result<Vec<Arc<Character>>, Error> {
        let added: Vec<_> = characters.into_iter().map(stamped).collect();
        self.change_all(name, |_| Ok(added.iter().cloned().map(Change::Add).collect()))?;
        Ok(added)
    }

    pub fn delete(&self, name: &RosterName, who: &str) -> Result<Arc<Character>, Error> {
        self.require(name)?;
        let changes = self.change_all(name, |roster| match only(roster, name, who)? {
            // Deleting Rene twice must not take René too.
            near if near.id.as_str() != who.trim()
                && !text::same_ignoring_case(&near.name, who.trim()) =>
            {
                Err(Error::NearMiss { who: who.to_owned(), near: near.name.clone() })
            }
            character => Ok(self.changes_from_leaving(roster, &[character])),
        })?;
        Ok(changes[0].character().cloned().ok_or(PlayError::TargetGone)?)
    }

    fn change(
        &self,
        name: &RosterName,
        decide: impl FnOnce(&Roster) -> Result<Change, Error>,
    ) -> Result<Arc<Character>, Error> {
        let changes = self.change_all(name, |roster| Ok(vec![decide(roster)?]))?;
        Ok(changes[0].character().cloned().ok_or(PlayError::TargetGone)?)
    }

    pub(in crate::library) fn change_all(
        &self,
        name: &RosterName,
        decide: impl FnOnce(&Roster) -> Result<Vec<Change>, Error>,
    ) -> Result<Vec<Change>, Error> {
        let lock = self.lock(name)?;
        let present = RosterFile::load(lock.path())?.file;
        let changes = decide(&present.characters)?;
        let mut characters = present.characters.clone();
        if !characters.apply(&changes).changes.is_empty() {
            self.save(&lock, name, present, characters)?;
        }
        Ok(changes)
    }
}

/// The character, marked as changed now.
pub(in crate::library) fn stamped(mut character: Character) -> Arc<Character> {
    character.modified = Some(jiff::Timestamp::now());
    character.drop_settled_conflicts();
    character.into()
}

pub(in crate::library) fn only(
    roster: &Roster,
    name: &RosterName,
    who: &str,
) -> Result<Arc<Character>, Error> {
    match roster.find(who)[..] {
        [character] => Ok(character.clone()),
        [] => Err(Error::Nobody { who: who.to_owned(), roster: name.as_str().to_owned() }),
        ref several => Err(Error::Ambiguous {
            who: who.to_owned(),
            ids: several.iter().map(|character| character.id.to_string()).collect(),
        }),
    }
}

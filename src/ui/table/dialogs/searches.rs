//! The lists that the page picks from by typing.

use std::sync::Arc;

use tr::tr;

use crate::fight::{Creature, Fight, Joiner, Move, Standing, TableAction};
use crate::library::{Library, random_seed};
use crate::roster::{Catalogue, Character, PlayAction, Query, Side};
use crate::rules::compendium::kind;
use crate::text::{self, grouped, joined, parse_number};
use crate::ui::dialogs::{Findable, FinderRequest, Search};
use crate::ui::table::creature::{group_of, listed_offers, offer_numbers};
use crate::ui::table::messages::Input;
use crate::wording::compendium::subtitle;

fn among(title: String, all: Vec<Findable<Input>>) -> FinderRequest<Input> {
    FinderRequest { title, all, further: None, otherwise: Box::new(|_| None) }
}

fn searching(
    title: String,
    search: impl Fn(&str, usize) -> (Vec<Findable<Input>>, usize) + Send + 'static,
) -> FinderRequest<Input> {
    FinderRequest {
        further: Some(Box::new(move || Search(Box::new(search)))),
        ..among(title, Vec::new())
    }
}

fn character(one: &Character, value: Input) -> Findable<Input> {
    Findable { title: one.name.clone(), detail: one.calling(), value }
}

pub fn party_members(catalogue: Arc<Catalogue>) -> FinderRequest<Input> {
    let party = catalogue.roster().table().party.clone();
    searching(tr!("Add to the Party"), move |typed, room| {
        let query = Query::new(typed);
        let found: Vec<_> =
            catalogue.search(&query).filter(|one| !party.contains(&one.id)).collect();
        let joining = |one: &&Arc<Character>| {
            character(
                one,
                Input::Do(TableAction::Party([&party[..], std::slice::from_ref(&one.id)].concat())),
            )
        };
        (found.iter().take(room).map(joining).collect(), found.len())
    })
}

/// The challenge rating in `undead cr 1/4`, and the other words.
fn challenged(typed: &str) -> (Option<&str>, String) {
    let mut words: Vec<_> = typed.split_whitespace().collect();
    let is_rating =
        |pair: &[&str]| pair[0].eq_ignore_ascii_case("cr") && pair[1].starts_with(char::is_numeric);
    let rating =
        words.windows(2).position(is_rating).and_then(|at| words.drain(at..at + 2).next_back());
    (rating, words.join(" "))
}

/// How many of what, from `4 wolf`, `wolf 4`, `4x wolf` or `wolf ×4`.
fn counted(typed: &str) -> (usize, String) {
    let mut words: Vec<_> =
        typed.split_whitespace().filter(|word| !["x", "X", "×"].contains(word)).collect();
    let count_of = |word: &str| {
        parse_number::<usize>(word.trim_matches(['x', 'X', '×'])).filter(|count| *count > 0)
    };
    let at = [0, words.len().saturating_sub(1)]
        .into_iter()
        .find(|at| words.len() > 1 && count_of(words[*at]).is_some());
    (at.and_then(|at| count_of(words.remove(at))).unwrap_or(1), words.join(" "))
}

/// `word`, and whatever it could be the English plural of, as monsters are named in English.
fn singulars(word: &str) -> impl Iterator<Item = String> {
    let endings = [("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man")];
    endings.into_iter().filter_map(move |(plural, singular)| {
        let stem = word.strip_suffix(plural).filter(|stem| plural.is_empty() || stem.len() > 2)?;
        Some(format!("{stem}{singular}"))
    })
}

/// The compendium's monsters and the roster's characters, with those that suit the side first.
pub fn creatures(
    side: Side,
    fight: &Fight,
    catalogue: Arc<Catalogue>,
    library: &Library,
) -> FinderRequest<Input> {
    let (compendium, rulesets, rules) =
        (library.compendium(&fight.rules), library.rulesets(), fight.rules.clone());
    let present: Vec<_> = fight.combatants().map(|(one, _)| one.id.clone()).collect();
    let joining = move |joiner: Joiner| Input::Move(Move::Join(vec![(side, joiner)]));
    searching(
        if side == Side::Foe { tr!("Add Foes") } else { tr!("Add Ally") },
        move |typed, room| {
            let (challenge, rest) = challenged(typed);
            let ((count, name), query) = (counted(&rest), Query::new(typed));
            let wanted = text::fold(&name);
            let described = compendium
                .of_kind(kind::MONSTER)
                .iter()
                .map(|entry| (text::fold(&entry.name), entry));
            let mut monsters: Vec<_> =
                described
                    .filter(|(name, entry)| {
                        let kind = entry.monster.as_ref().map_or("", |one| &one.creature_type);
                        entry.monster.as_ref().is_some_and(|one| {
                            challenge.is_none_or(|wanted| one.challenge == wanted)
                        }) && wanted.split_whitespace().all(|word| {
                            singulars(word).any(|word| name.contains(&word) || kind == word)
                        })
                    })
                    .collect();
            monsters.sort_by_key(|(name, _)| {
                (singulars(&wanted).all(|one| one != *name), !name.starts_with(&wanted))
            });
            let characters = catalogue
                .search(&query)
                .filter(|one| !present.contains(&one.id))
                .map(|one| Creature::of(one.clone(), &rulesets));
            let characters: Vec<_> = characters.filter(|one| one.can_fight_under(&rules)).collect();
            let all = monsters.len() + characters.len();
            let monsters = monsters.into_iter().take(room).filter_map(|(_, entry)| {
                let experience = entry
                    .monster
                    .as_ref()?
                    .xp
                    .map(|xp| tr!("{amount} XP", amount = grouped(xp.into())));
                let title = if count > 1 {
                    format!("{count} × {}", entry.name)
                } else {
                    entry.name.to_string()
                };
                let about = subtitle(entry, &compendium.rules, false);
                let detail = joined([about].into_iter().chain(experience), " · ");
                Some(Findable {
                    title,
                    detail,
                    value: joining(Joiner::monsters(entry, count, &compendium).ok()?),
                })
            });
            let characters = characters
                .into_iter()
                .take(room)
                .map(|one| character(&one.character.clone(), joining(one.into())));
            match side == Side::Foe {
                true => (monsters.chain(characters).take(room).collect(), all),
                false => (characters.chain(monsters).take(room).collect(), all),
            }
        },
    )
}

pub fn actions(fight: &Fight, creature: &Creature) -> FinderRequest<Input> {
    let sheet = creature.sheet();
    let all = listed_offers(fight, creature).into_iter().enumerate().map(|(at, offer)| Findable {
        detail: joined(
            [group_of(&offer.activation).1, offer_numbers(&offer, &sheet, false)],
            " · ",
        ),
        title: offer.name,
        value: Input::Use(at),
    });
    among(tr!("Actions of {name}", name = text::name(creature.name(), 40)), all.collect())
}

pub fn conditions(creature: &Creature) -> FinderRequest<Input> {
    let sheet = creature.sheet();
    let all = creature.rules.conditions.iter().enumerate().map(|(at, condition)| {
        let holds = sheet.conditions().contains(&at);
        Findable {
            title: condition.name.clone(),
            detail: if holds { tr!("End this condition") } else { tr!("Gain this condition") },
            value: Input::Play(
                vec![creature.id().clone()],
                PlayAction::Condition(condition.key.clone(), !holds),
            ),
        }
    });
    among(tr!("Conditions of {name}", name = text::name(creature.name(), 40)), all.collect())
}

pub fn rests(party: &[Creature]) -> FinderRequest<Input> {
    let rests = party
        .iter()
        .find(|one| !one.rules.rests.is_empty())
        .into_iter()
        .flat_map(|first| &first.rules.rests)
        .map(|rest| {
            let living = party.iter().filter(|one| one.standing() != Standing::Dead);
            let each = living.map(|one| (one.id().clone(), PlayAction::Rest(rest.key.clone())));
            let value = Input::Do(TableAction::Everybody(each.collect(), random_seed()));
            Findable { title: rest.name.clone(), detail: tr!("For the whole party"), value }
        });
    among(tr!("Rest"), rests.collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn several_monsters_can_be_named_in_the_plural() {
        for (typed, name) in [
            ("wolves", "wolf"),
            ("goblins", "goblin"),
            ("harpies", "harpy"),
            ("liches", "lich"),
            ("wolf", "wolf"),
        ] {
            assert!(super::singulars(typed).any(|one| one == name), "{typed}");
        }
        assert!(super::singulars("as").eq(["as"]));
    }

    #[test]
    fn a_count_may_come_before_or_after_a_name() {
        for typed in ["4 dire wolf", "dire wolf 4", "4x dire wolf", "4 x dire wolf", "dire wolf ×4"]
        {
            assert_eq!(super::counted(typed), (4, "dire wolf".into()), "{typed}");
        }
        assert_eq!(
            [super::counted("4"), super::counted("wolf")],
            [(1, "4".into()), (1, "wolf".into())]
        );
    }
}

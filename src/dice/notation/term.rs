//! Reading what follows the `d` of a dice term: the sides, and the rules for the dice.

use super::cursor::Cursor;
use crate::dice::pool::{Faces, MOST_SIDES, Pool, Reroll, Selection, Sides};
use crate::dice::{DiceProblem, NotationError, Wanted};

const MOST_THROWS_A_DIE: f64 = 1_000.0;
/// Two are enough to pick out any run of ranks.
const MOST_SELECTIONS: usize = 2;

/// Each way to write a selection, whether it keeps, and whether it is about the highest dice.
const SELECTIONS: [(&str, bool, bool); 5] = [
    ("kh", true, true),
    ("kl", true, false),
    ("dh", false, true),
    ("dl", false, false),
    ("k", true, true),
];

pub fn read(cursor: &mut Cursor, count: usize) -> Result<Pool, NotationError> {
    let sides = sides(cursor)?;
    let mut pool = Pool { count, sides, reroll: None, explode: None, selections: Vec::new() };
    loop {
        let place = cursor.place();
        let refuse = |problem: DiceProblem| Err(problem.at(place));
        if cursor.take("!") {
            let faces = faces(cursor)?.unwrap_or(Faces::Exactly(*sides.faces().end()));
            if pool.explode.replace(faces).is_some() {
                return refuse(DiceProblem::SecondExplosion);
            }
        } else if cursor.take("r") {
            let once = cursor.take("o");
            if !once && !cursor.take("r") {
                return refuse(DiceProblem::AmbiguousReroll);
            }
            let faces = faces(cursor)?.ok_or_else(|| cursor.expected(Wanted::FacesToReroll))?;
            if pool.reroll.replace(Reroll { once, faces }).is_some() {
                return refuse(DiceProblem::SecondReroll);
            }
        } else if let Some(&(_, keep, highest)) =
            SELECTIONS.iter().find(|(word, ..)| cursor.take(word))
        {
            let count = usize::try_from(cursor.number()?.unwrap_or(1)).unwrap_or(usize::MAX);
            select(&mut pool, Selection { keep, highest, count }).map_err(|why| why.at(place))?;
        } else if cursor.peek() == Some('d') {
            return refuse(DiceProblem::AmbiguousDrop);
        } else {
            return Ok(pool);
        }
        let throws = pool.throws_a_die();
        if throws.is_infinite() {
            return refuse(DiceProblem::NeverStops);
        } else if throws > MOST_THROWS_A_DIE {
            return refuse(DiceProblem::HardlyEverStops);
        }
    }
}

fn sides(cursor: &mut Cursor) -> Result<Sides, NotationError> {
    if cursor.take("%") {
        return Ok(Sides::Numbered(100));
    } else if cursor.take("f") {
        return Ok(Sides::Fate);
    }
    let start = cursor.place();
    match cursor.number()? {
        None => Err(cursor.expected(Wanted::Sides)),
        Some(0) => Err(DiceProblem::NoSides.at(start)),
        Some(sides @ ..=MOST_SIDES) => Ok(Sides::Numbered(sides)),
        Some(_) => Err(DiceProblem::TooManySides(MOST_SIDES).at(start)),
    }
}

fn faces(cursor: &mut Cursor) -> Result<Option<Faces>, NotationError> {
    let comparisons = [
        ("<=", Faces::AtMost as fn(i64) -> Faces),
        (">=", Faces::AtLeast),
        ("<", Faces::Below),
        (">", Faces::Above),
        ("=", Faces::Exactly),
    ];
    let Some((_, compare)) = comparisons.iter().find(|(sign, _)| cursor.take(sign)) else {
        return Ok(cursor.number()?.map(Faces::Exactly));
    };
    let sign = if cursor.take("-") { -1 } else { 1 };
    let face = cursor.number()?.ok_or_else(|| cursor.expected(Wanted::FaceToCompare))?;
    Ok(Some(compare(sign * face)))
}

fn select(pool: &mut Pool, selection: Selection) -> Result<(), DiceProblem> {
    let (there, count) = (pool.kept().len(), selection.count);
    if pool.selections.len() == MOST_SELECTIONS {
        Err(DiceProblem::ThirdSelection)
    } else if count > there && selection.keep {
        Err(DiceProblem::KeepsTooMany { count, of: there })
    } else if count > there {
        Err(DiceProblem::DropsTooMany { count, of: there })
    } else if count == if selection.keep { 0 } else { there } {
        Err(DiceProblem::NoDiceLeft)
    } else {
        pool.selections.push(selection);
        Ok(())
    }
}

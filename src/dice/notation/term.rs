//! Reading what follows the `d` of a dice term: the sides, and the rules for the dice.

use super::cursor::Cursor;
use crate::dice::NotationError;
use crate::dice::pool::{Faces, MOST_SIDES, Pool, Reroll, Selection, Sides};
use crate::text;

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
        let refuse = |message: &str| Err(NotationError::new(place, message));
        if cursor.take("!") {
            let faces = faces(cursor)?.unwrap_or(Faces::Exactly(*sides.faces().end()));
            if pool.explode.replace(faces).is_some() {
                return refuse("One ! is enough: a die goes on exploding, and adds up its throws.");
            }
        } else if cursor.take("r") {
            let once = cursor.take("o");
            if !once && !cursor.take("r") {
                return refuse(
                    "Write ro to reroll once, or rr to reroll until the die passes. \
                     Other tools disagree on what a bare r means.",
                );
            }
            let missing = "the faces to reroll, such as 1 or <3";
            let faces = faces(cursor)?.ok_or_else(|| cursor.expected(missing))?;
            if pool.reroll.replace(Reroll { once, faces }).is_some() {
                return refuse("Dice can have only one reroll. For several faces, write ro<3.");
            }
        } else if let Some(&(_, keep, highest)) =
            SELECTIONS.iter().find(|(word, ..)| cursor.take(word))
        {
            let count = usize::try_from(cursor.number()?.unwrap_or(1)).unwrap_or(usize::MAX);
            let selected = select(&mut pool, Selection { keep, highest, count });
            selected.map_err(|why| NotationError::new(place, why))?;
        } else if cursor.peek() == Some('d') {
            return refuse("Write dl to drop the lowest dice, or dh to drop the highest.");
        } else {
            return Ok(pool);
        }
        let throws = pool.throws_a_die();
        if throws.is_infinite() {
            return refuse("This would never stop: every face has the die thrown again.");
        } else if throws > MOST_THROWS_A_DIE {
            return refuse("This would hardly ever stop: too few faces let the die rest.");
        }
    }
}

fn sides(cursor: &mut Cursor) -> Result<Sides, NotationError> {
    if cursor.take("%") {
        return Ok(Sides::Numbered(100));
    } else if cursor.take("f") {
        return Ok(Sides::Fate);
    }
    let start = cursor.clone();
    match cursor.number()? {
        None => Err(cursor.expected("a number of sides, % or F")),
        Some(0) => Err(start.error("A die needs at least one side.")),
        Some(sides @ ..=MOST_SIDES) => Ok(Sides::Numbered(sides)),
        Some(_) => {
            let most = text::grouped(MOST_SIDES as u64);
            Err(start.error(format!("A die can have at most {most} sides.")))
        }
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
    let face = cursor.number()?.ok_or_else(|| cursor.expected("a face to compare with"))?;
    Ok(Some(compare(sign * face)))
}

fn select(pool: &mut Pool, selection: Selection) -> Result<(), String> {
    let (there, count) = (pool.kept().len(), selection.count);
    if pool.selections.len() == MOST_SELECTIONS {
        Err("Dice can be kept or dropped only twice.".into())
    } else if count > there {
        let verb = if selection.keep { "keep" } else { "drop" };
        Err(format!("You cannot {verb} {count} dice out of {there}."))
    } else if count == if selection.keep { 0 } else { there } {
        Err("This would leave no dice to count.".into())
    } else {
        pool.selections.push(selection);
        Ok(())
    }
}

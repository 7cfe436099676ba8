//! Moves that are refused, and boards that cannot be played on.

use tr::tr;

use crate::games::payday::{BoardList, IllegalMove, SetupError};
use crate::text::{NAME_LIMIT, quoted};
use crate::wording::display::display;

display!(IllegalMove, |error| match error {
    Self::GameOver => tr!("The game is over."),
    Self::NotAChoice => tr!("That is not one of the choices now."),
});

// These follow "The file is damaged:". Keys and quoted values are the file's, in any language.
display!(SetupError, |error| {
    let out_of_range = |what: &str, value: i64, least: i64, most: i64| {
        tr!("{what} is {value}, but must be from {least} to {most}", what, value, least, most)
    };
    match error {
        Self::PlayerCount(count) => tr!("PayDay is for 2 to 6 players, not {count}", count),
        Self::OutOfRange { place, value, allowed } => {
            out_of_range(place, *value, *allowed.start(), *allowed.end())
        }
        Self::WrongLength { list, length, allowed } => {
            let what = match list {
                BoardList::Squares => tr!("the number of squares"),
                BoardList::Mail => tr!("the number of cards in mail"),
                BoardList::Deals => tr!("the number of deals"),
                BoardList::Goods => tr!("the number of goods"),
                BoardList::Policies => tr!("the number of policies"),
            };
            out_of_range(&what, *length as i64, *allowed.start() as i64, *allowed.end() as i64)
        }
        Self::NotOneLine { place } => {
            tr!("{place} must be one line of 1 to {most} characters", place, most = NAME_LIMIT)
        }
        Self::AmountMissing { place } => tr!("{place} needs an \"amount\"", place),
        Self::AmountUnwanted { place } => {
            tr!("{place} is of a kind that takes no \"amount\"", place)
        }
        Self::StartMisplaced { square } => {
            tr!("squares[{square}].kind: the first square, and no other, must be \"start\"", square)
        }
        Self::PayDayMisplaced { square } => tr!(
            "squares[{square}].kind: the last square, and no other, must be \"payday\", or the game could never end",
            square
        ),
        Self::SavingsWithCarryOn => tr!("passing must be \"stop\" on a board with savings"),
        Self::NoBuyer { square } => {
            tr!("squares[{square}] offers deals, but no square is a \"buyer\"", square)
        }
        Self::NoSuchGoods { place, name } => {
            tr!(
                "{place} is {name}, which is not one of the market's goods",
                place,
                name = quoted(name)
            )
        }
        Self::GoodsRepeated { goods } => {
            tr!("market.goods[{goods}].name is the same as an earlier one", goods)
        }
        Self::PointsMisplaced { card } => {
            tr!("mail[{card}]: \"news\", and no other kind, needs \"points\"", card)
        }
        Self::PolicyRepeated { policy } => {
            tr!("policies[{policy}].covers is the same as an earlier policy's", policy)
        }
        Self::PolicyCoversNothing { policy, covers } => {
            let kind = quoted(covers);
            tr!("policies[{policy}].covers: no bill in mail is \"about\" {kind}", policy, kind)
        }
    }
});

//! The rivals' names and manners, and what they say.

use tr::tr;

use crate::games::payday::{Board, CardKind, Event, Money, Rival, Seat, State, Table};
use crate::wording::display::display;

display!(Rival, |rival| match rival {
    Self::Badger => tr!("Brock"),
    Self::Fox => tr!("Vixen"),
    Self::Tortoise => tr!("Shelley"),
    Self::Magpie => tr!("Pica"),
    Self::Squirrel => tr!("Hazel"),
    Self::Hare => tr!("Dash"),
});

/// In a word, and in a few.
pub fn manner(rival: Rival) -> (String, String) {
    match rival {
        Rival::Badger => (tr!("steady"), tr!("Weighs each choice as it comes")),
        Rival::Fox => (tr!("bold"), tr!("Cannot resist a deal")),
        Rival::Tortoise => (tr!("careful"), tr!("Insures, and keeps cash in hand")),
        Rival::Magpie => (tr!("lucky"), tr!("Goes for any game of chance")),
        Rival::Squirrel => (tr!("thrifty"), tr!("Saves, and hunts for bargains")),
        Rival::Hare => (tr!("hasty"), tr!("Likes the higher die")),
    }
}

#[derive(Clone, Copy)]
enum Mood {
    Gained,
    Lost,
    Bought,
    Outbid,
    Envious,
    Winner,
    Loser,
}

/// What each rival has to say about an event, given the state just `before` it.
pub fn reactions(event: &Event, before: &State, table: &Table) -> Vec<(Seat, String)> {
    let say = |seat: Seat| {
        let mood = mood(seat, event, before, table.board())?;
        let mut lines = lines(table.seats[seat].rival?, mood);
        Some((seat, lines.swap_remove((before.turns as usize / table.seats.len()) % lines.len())))
    };
    (0..table.seats.len()).filter_map(say).collect()
}

/// Small sums pass without remark.
fn mood(of: Seat, event: &Event, before: &State, board: &Board) -> Option<Mood> {
    let (is_theirs, is_large) = (event.seat() == Some(of), |amount: Money| {
        amount * 4 >= board.wages && amount > Money::ZERO
    });
    // When somebody wins the jackpot, only the next player grumbles.
    let is_next = event.seat().is_some_and(|seat| (seat + 1) % before.players.len() == of);
    Some(match *event {
        Event::Ended { .. } if is_theirs => Mood::Winner,
        Event::Ended { .. } => Mood::Loser,
        Event::WonJackpot { amount, .. } if is_next && is_large(amount) => Mood::Envious,
        Event::Bid { .. } if before.bid.is_some_and(|(bidder, _)| bidder == of) => Mood::Outbid,
        _ if !is_theirs => return None,
        Event::WonJackpot { amount, .. } | Event::Received { amount, .. } if is_large(amount) => {
            Mood::Gained
        }
        Event::Sold { .. } | Event::Covered { .. } => Mood::Gained,
        Event::Bought { .. } | Event::WonAuction { .. } => Mood::Bought,
        Event::Paid { amount, .. } if is_large(amount) => Mood::Lost,
        Event::GotMail { card, .. } if board.mail[usize::from(card)].kind == CardKind::Bill => {
            Mood::Lost
        }
        _ => return None,
    })
}

fn lines(rival: Rival, mood: Mood) -> Vec<String> {
    match (rival, mood) {
        (Rival::Badger, Mood::Gained) => vec![tr!("That will do nicely."), tr!("Slow and steady.")],
        (Rival::Badger, Mood::Lost) => vec![tr!("Can’t be helped."), tr!("Noted.")],
        (Rival::Badger, Mood::Bought) => vec![tr!("A fair price."), tr!("That should sell.")],
        (Rival::Badger, Mood::Outbid) => {
            vec![tr!("Too dear for me."), tr!("You’re welcome to it.")]
        }
        (Rival::Badger, Mood::Envious) => {
            vec![tr!("Well, good for you."), tr!("Hm. There it goes.")]
        }
        (Rival::Badger, Mood::Winner) => vec![tr!("A sound month’s work.")],
        (Rival::Badger, Mood::Loser) => vec![tr!("Well played, all.")],
        (Rival::Fox, Mood::Gained) => vec![tr!("Naturally."), tr!("Darling, profit!")],
        (Rival::Fox, Mood::Lost) => vec![tr!("A mere scratch."), tr!("How tiresome.")],
        (Rival::Fox, Mood::Bought) => vec![tr!("Mine, all mine."), tr!("I simply had to.")],
        (Rival::Fox, Mood::Outbid) => vec![tr!("How dare you!"), tr!("I never wanted it.")],
        (Rival::Fox, Mood::Envious) => {
            vec![tr!("That was meant for me."), tr!("Don’t spend it all.")]
        }
        (Rival::Fox, Mood::Winner) => vec![tr!("Was there any doubt?")],
        (Rival::Fox, Mood::Loser) => vec![tr!("I demand a rematch.")],
        (Rival::Tortoise, Mood::Gained) => {
            vec![tr!("Oh! Is that for me?"), tr!("One for a rainy day.")]
        }
        (Rival::Tortoise, Mood::Lost) => {
            vec![tr!("I knew it. I knew it."), tr!("Oh dear, oh dear.")]
        }
        (Rival::Tortoise, Mood::Bought) => vec![tr!("Was that wise?"), tr!("Mind, it’s fragile.")],
        (Rival::Tortoise, Mood::Outbid) => {
            vec![tr!("Just as well, really."), tr!("Far too risky.")]
        }
        (Rival::Tortoise, Mood::Envious) => {
            vec![tr!("Do be careful with it."), tr!("I hope that’s insured.")]
        }
        (Rival::Tortoise, Mood::Winner) => vec![tr!("Slowly does it.")],
        (Rival::Tortoise, Mood::Loser) => vec![tr!("At least I’m safe.")],
        (Rival::Magpie, Mood::Gained) => vec![tr!("Shiny!"), tr!("I felt it coming!")],
        (Rival::Magpie, Mood::Lost) => {
            vec![tr!("Double or nothing?"), tr!("Next time, next time.")]
        }
        (Rival::Magpie, Mood::Bought) => vec![tr!("Ooh, it glitters."), tr!("Worth a flutter.")],
        (Rival::Magpie, Mood::Outbid) => vec![tr!("Thief!"), tr!("I had my eye on that.")],
        (Rival::Magpie, Mood::Envious) => vec![tr!("My jackpot!"), tr!("All that lovely gold…")],
        (Rival::Magpie, Mood::Winner) => vec![tr!("Luck is a skill!")],
        (Rival::Magpie, Mood::Loser) => vec![tr!("One more game?")],
        (Rival::Squirrel, Mood::Gained) => {
            vec![tr!("Straight into the tree."), tr!("Every acorn counts.")]
        }
        (Rival::Squirrel, Mood::Lost) => vec![tr!("My winter store!"), tr!("How much?!")],
        (Rival::Squirrel, Mood::Bought) => vec![tr!("A bargain."), tr!("Tucked away.")],
        (Rival::Squirrel, Mood::Outbid) => vec![tr!("At that price? Ha."), tr!("You overpaid.")],
        (Rival::Squirrel, Mood::Envious) => {
            vec![tr!("You should save that."), tr!("So many acorns…")]
        }
        (Rival::Squirrel, Mood::Winner) => vec![tr!("Thrift pays.")],
        (Rival::Squirrel, Mood::Loser) => vec![tr!("Back to the pantry.")],
        (Rival::Hare, Mood::Gained) => vec![tr!("Yes! Next!"), tr!("Quick money!")],
        (Rival::Hare, Mood::Lost) => vec![tr!("No time for this!"), tr!("Ouch. Moving on.")],
        (Rival::Hare, Mood::Bought) => vec![tr!("Wrap it, quick."), tr!("Got it. Go, go!")],
        (Rival::Hare, Mood::Outbid) => vec![tr!("Blinked and missed it."), tr!("Too slow? Me?")],
        (Rival::Hare, Mood::Envious) => vec![tr!("Hey, I was first!"), tr!("Lucky. Hurry up.")],
        (Rival::Hare, Mood::Winner) => vec![tr!("First again!")],
        (Rival::Hare, Mood::Loser) => vec![tr!("I only had a nap.")],
    }
}

//! Market Town. Each expected number is worked out from its board file.

use super::{finish, table};
use crate::dice::{Chance, Die, Seed};
use crate::games::payday::{
    Board, IllegalMove, Lineup, Money, Move, PayDay, Phase, Rival, SetupError, State, Style,
    simulate,
};
use crate::games::{IgnoreEvents, Rules};

/// Always draws that card or deal.
struct Draws(usize);

impl Chance for Draws {
    fn roll(&mut self) -> Die {
        Die::FACES[0]
    }

    fn pick(&mut self, _: usize) -> usize {
        self.0
    }
}

/// Three players, of whom the first has $1,575 and the others $1,500.
struct Game(PayDay, State);

impl Game {
    fn new() -> Self {
        let rules = PayDay::new(Board::town(), 3).unwrap();
        Self(rules.clone(), rules.opening())
    }

    /// The first player steps onto a square, and draws that card or deal there.
    fn land(mut self, square: usize, card: usize) -> Self {
        self.1.players[0].square = square - 1;
        self.0.play(&mut self.1, &Move::Roll, &mut Draws(card), &mut IgnoreEvents).unwrap();
        self
    }

    fn play(&mut self, choice: Move) -> Result<(), IllegalMove> {
        self.0.play(&mut self.1, &choice, &mut Draws(0), &mut IgnoreEvents)
    }

    fn cash(&self) -> Vec<i64> {
        self.1.players.iter().map(|player| player.cash.0).collect()
    }

    fn asks(&self) -> (usize, Vec<Move>) {
        (self.1.turn, self.0.options(&self.1))
    }
}

fn bids<const N: usize>(amounts: [i64; N]) -> Vec<Move> {
    amounts.into_iter().map(Money).map(Move::Bid).chain([Move::Decline]).collect()
}

#[test]
fn an_auction_goes_once_round_and_whoever_landed_there_bids_last() {
    // The apples start at $300, and are worth $700.
    let mut game = Game::new().land(1, 0);
    assert_eq!(game.asks(), (1, bids([300, 400, 500, 600, 700])));
    assert_eq!(game.play(Move::Bid(Money(250))), Err(IllegalMove::NotAChoice));
    game.play(Move::Bid(Money(500))).unwrap();
    assert_eq!(game.asks(), (2, bids([550, 600, 650, 700])));
    game.play(Move::Bid(Money(600))).unwrap();
    assert_eq!(game.asks(), (0, bids([650])));
    game.play(Move::Decline).unwrap();
    assert_eq!((game.cash(), &game.1.players[2].deals[..]), (vec![1_575, 1_500, 900], &[0][..]));
    assert_eq!((game.1.turn, game.1.phase, game.1.bid), (1, Phase::Moving, None));
}

#[test]
fn on_a_market_day_each_sale_moves_the_prices_for_the_next_seller() {
    let mut game = Game::new();
    // Apples and cheese are produce, and the spoons are antiques.
    (game.1.players[0].deals, game.1.players[2].deals) = (vec![0], vec![1, 5]);
    let mut game = game.land(6, 0);
    game.play(Move::Sell(0)).unwrap();
    assert_eq!(game.1.prices, [60, 120, 120]);
    assert_eq!(game.asks(), (2, vec![Move::Sell(5), Move::Sell(1), Move::Decline]));
    game.play(Move::Sell(5)).unwrap();
    assert_eq!((game.cash(), game.1.turn), (vec![1_575 + 700, 1_500, 1_500 + 840], 1));
    assert_eq!(game.1.prices, [80, 80, 140]);
}

#[test]
fn some_days_and_cards_involve_everybody() {
    let lands = |square, card| Game::new().land(square, card);
    assert_eq!(lands(9, 0).cash(), [1_775, 1_400, 1_400], "a birthday");
    assert_eq!(
        (lands(12, 0).cash(), lands(12, 0).1.jackpot),
        (vec![1_425, 1_350, 1_350], Money(450))
    );
    assert_eq!(lands(2, 10).cash(), [1_675, 1_450, 1_450], "the ladder");
    assert_eq!(lands(2, 14).cash(), [1_375, 1_600, 1_600], "the geese");
    assert_eq!(lands(2, 15).1.prices, [140, 100, 100], "the frost");

    // A loan of $250 pays out $200.
    let mut game = Game::new();
    game.1.players[1].cash = Money::ZERO;
    let game = game.land(9, 0);
    assert_eq!((game.cash()[1], game.1.players[1].loan), (100, Money(250)));
}

#[test]
fn a_faulty_market_is_refused_with_its_place() {
    let fault = |spoil: fn(&mut Board)| {
        let mut board = Board::town();
        spoil(&mut board);
        board.check().unwrap_err()
    };
    let no_goods = |place: &str, name: &str| SetupError::NoSuchGoods {
        place: place.into(),
        name: name.into(),
    };
    assert_eq!(
        fault(|board| board.deals[3].goods = "cider".into()),
        no_goods("deals[3].goods", "cider")
    );
    assert_eq!(fault(|board| board.market = None), no_goods("deals[0].goods", "produce"));
    assert_eq!(fault(|board| board.mail[15].about.clear()), no_goods("mail[15].about", ""));
    assert_eq!(fault(|board| board.mail[0].points = 5), SetupError::PointsMisplaced { card: 0 });
    assert!(matches!(
        fault(|board| board.bid_step = Some(Money::ZERO)),
        SetupError::OutOfRange { .. }
    ));
}

#[test]
fn normal_beats_easy_and_every_habit_of_bidding() {
    let rules = PayDay::new(Board::town(), 2).unwrap();
    for (other, least) in [
        (Style::Easy, 280),
        (Style::NeverBid, 200),
        (Style::AlwaysBid, 200),
        (Style::AlwaysBidMost, 200),
    ] {
        let lineup = Lineup { styles: &[Style::Normal, other], rotates: true };
        let wins = simulate(&rules, lineup, 400, &Seed::new("1"), |_| ()).wins[0];
        assert!(wins > least, "{wins} against {other:?}");
    }
}

#[test]
fn each_rival_but_the_steady_one_sometimes_chooses_its_own_way() {
    let games: Vec<_> = (0..4).map(|seed| finish(table(super::month(3, 2), seed))).collect();
    let differs = |rival| {
        games.iter().any(|game| {
            let rules = game.record.rules();
            game.record.positions().any(|(state, _)| {
                Style::Normal.choose_as(rival, rules, &state) != Style::Normal.choose(rules, &state)
            })
        })
    };
    assert_eq!(Rival::ALL.map(differs), [false, true, true, true, true, true]);
}

#[test]
fn the_turning_points_are_the_largest_swings_in_the_order_that_they_came() {
    let mut game = table(PayDay::mini(), 1);
    // The rent gives the second player the lead, and their dividend only widens it.
    game.real_dice = crate::games::payday::RealDice::Everybody;
    let board = game.board().clone();
    let square = |name: &str| board.squares.iter().position(|square| square.name == name).unwrap();
    for pips in [square("Pay Rent"), square("Receive Dividend")] {
        game.play_on(Move::Enter(Die::FACES[pips - 1])).unwrap();
    }
    let points = game.turning_points();
    let told: Vec<_> = points.iter().map(|point| (point.before.turns, point.new_leader)).collect();
    assert_eq!(told, [(1, Some(1)), (2, None)]);
}

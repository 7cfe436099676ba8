//! The rules by which players affect each other: auctions, prices, and payments between them.

use super::turn::Turn;
use super::{Board, Card, Event, IllegalMove, Money, Move, Phase, Seat, State};

/// The lowest and the highest price, in percent.
const PRICES: (i16, i16) = (40, 160);

/// At most this many bids are offered.
const MOST_BIDS: i64 = 5;

/// The bids that can be made, evenly spread from the lowest that leads to what the deal is worth
/// now. The host bids last, and so needs only the lowest.
pub fn bids(deal: u8, state: &State, board: &Board) -> impl Iterator<Item = Money> + use<> {
    let step = board.bid_step.unwrap_or(Money(1));
    let lowest = state.bid.map_or(board.deals[usize::from(deal)].price, |(_, bid)| bid + step);
    let room = (state.value_of(deal, board) - lowest).0 / step.0;
    let steps = if state.mover() == state.turn { 0 } else { room.clamp(0, i32::MAX.into()) };
    let gaps = steps.min(MOST_BIDS - 1);
    (0..=gaps).map(move |at| lowest + step * (steps * at / gaps.max(1)))
}

impl<E: Extend<Event>> Turn<'_, E> {
    /// Everybody else, starting with the next seat.
    fn others(&self) -> impl Iterator<Item = Seat> + use<E> {
        let (seat, count) = (self.seat, self.state.players.len());
        (1..count).map(move |after| (seat + after) % count)
    }

    /// Does something for another player, such as borrowing.
    fn acting_for(&mut self, seat: Seat, act: impl FnOnce(&mut Self)) {
        let own = std::mem::replace(&mut self.seat, seat);
        act(self);
        self.seat = own;
    }

    pub fn open_auction(&mut self, deal: u8) {
        self.emit(Event::Opened { seat: self.seat });
        self.ask_next_bidder(deal);
    }

    fn ask_next_bidder(&mut self, deal: u8) {
        self.seat = (self.seat + 1) % self.state.players.len();
        self.ask(Phase::Bidding(deal));
    }

    pub fn bid(&mut self, deal: u8, choice: Move) -> Result<(), IllegalMove> {
        let seat = self.seat;
        match choice {
            Move::Decline => self.emit(Event::Declined { seat }),
            Move::Bid(amount) if bids(deal, self.state, self.board).any(|bid| bid == amount) => {
                self.emit(Event::Bid { seat, amount })
            }
            _ => return Err(IllegalMove::NotAChoice),
        }
        if seat != self.state.mover() {
            self.ask_next_bidder(deal);
            return Ok(());
        }
        if let Some((winner, amount)) = self.state.bid {
            self.acting_for(winner, |turn| turn.afford(amount));
            self.emit(Event::WonAuction { seat: winner, deal, amount });
        }
        self.emit(Event::Closed { seat });
        Ok(())
    }

    /// The host sells first, while the prices are best.
    pub fn open_market(&mut self) {
        self.emit(Event::Opened { seat: self.seat });
        match self.player().deals.is_empty() {
            true => self.go_on_selling(),
            false => self.ask(Phase::Selling),
        }
    }

    /// On a market day, asks the next player who has anything to sell.
    pub fn go_on_selling(&mut self) {
        let Some(host) = self.state.host else { return };
        let mut waiting = self.others().take_while(|seat| *seat != host);
        let seller = waiting.find(|seat| !self.state.players[*seat].deals.is_empty());
        self.seat = seller.unwrap_or(host);
        match seller {
            Some(_) => self.ask(Phase::Selling),
            None => self.emit(Event::Closed { seat: host }),
        }
    }

    pub fn sell(&mut self, deal: u8) {
        let board = self.board;
        let amount = board.market.as_ref().map(|_| self.state.value_of(deal, board));
        self.emit(Event::Sold { seat: self.seat, deal, amount });
        if let Some(market) = &board.market {
            let sold = board.goods_called(&board.deals[usize::from(deal)].goods);
            for goods in 0..market.goods.len() {
                let points =
                    if Some(goods) == sold { -i16::from(market.fall) } else { market.rise.into() };
                self.move_price(goods, points);
            }
        }
    }

    pub fn spread_news(&mut self, news: &Card) {
        if let Some(goods) = self.board.goods_called(&news.about) {
            self.move_price(goods, news.points);
        }
    }

    fn move_price(&mut self, goods: usize, points: i16) {
        let from = self.state.prices[goods];
        let to = (i16::from(from) + points).clamp(PRICES.0, PRICES.1) as u8;
        if to != from {
            self.emit(Event::PriceMoved { goods: goods as u8, from, to });
        }
    }

    fn give(&mut self, to: Seat, amount: Money) {
        self.afford(amount);
        self.emit(Event::Gave { seat: self.seat, to, amount });
    }

    /// Everybody else pays this player.
    pub fn collect(&mut self, amount: Money) {
        let to = self.seat;
        self.others().for_each(|other| self.acting_for(other, |turn| turn.give(to, amount)));
    }

    /// This player pays everybody else.
    pub fn treat(&mut self, amount: Money) {
        self.others().for_each(|other| self.give(other, amount));
    }

    pub fn levy(&mut self, amount: Money) {
        self.pay(amount);
        self.others().for_each(|other| self.acting_for(other, |turn| turn.pay(amount)));
    }
}

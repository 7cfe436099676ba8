//! What follows from a roll or a choice.

use super::{
    Board, CardKind, Event, IllegalMove, Money, Move, Passing, Phase, Player, Seat, SquareKind,
    State, Statement,
};
use crate::dice::{Chance, Die};

/// A move being played. What a roll leads to is inlined into one loop, which is what makes simulation fast.
pub struct Turn<'a, E> {
    pub board: &'a Board,
    pub seat: Seat,
    pub state: &'a mut State,
    pub events: &'a mut E,
}

impl<E: Extend<Event>> Turn<'_, E> {
    #[inline(always)]
    pub fn emit(&mut self, event: Event) {
        event.apply(self.state, self.board);
        self.events.extend([event]);
    }

    #[inline(always)]
    pub fn player(&self) -> &Player {
        &self.state.players[self.seat]
    }

    /// Lends a copy to rules that are not inlined. Lending this one would move it from registers
    /// into memory for the whole of the loop.
    #[inline(always)]
    pub fn out_of_line<T>(&mut self, act: impl FnOnce(&mut Turn<E>) -> T) -> T {
        let Self { board, seat, .. } = *self;
        let mut copy = Turn { board, seat, state: self.state, events: self.events };
        let outcome = act(&mut copy);
        self.seat = copy.seat;
        outcome
    }

    #[inline(always)]
    pub fn ask(&mut self, phase: Phase) {
        self.emit(Event::Asked { seat: self.seat, phase });
    }

    /// Any move but the roll of a single die.
    pub fn decide(&mut self, choice: Move, chance: &mut impl Chance) -> Result<(), IllegalMove> {
        let (seat, board, player) = (self.seat, self.board, self.player());
        let is_steps = |amount: Money, most: Money| {
            (Money::ZERO..=most).contains(&amount) && amount.floor_to(board.loan_step) == amount
        };
        match (self.state.phase, choice) {
            (Phase::Moving, Move::Enter(roll)) => {
                self.emit(Event::Rolled { seat, roll });
                self.ask(Phase::Throwing(roll));
            }
            (Phase::Moving, Move::Roll) => {
                let roll = chance.roll();
                self.emit(Event::Rolled { seat, roll });
                self.second_die(roll, chance.roll(), chance);
            }
            (Phase::Throwing(first), Move::Roll) => self.second_die(first, chance.roll(), chance),
            (Phase::Throwing(first), Move::Enter(second)) => self.second_die(first, second, chance),
            (Phase::Choosing(first, second), Move::Walk(roll))
                if roll == first || roll == second =>
            {
                self.emit(Event::Chose { seat, roll });
                self.walk(roll, chance);
            }
            (Phase::Buying(deal), Move::Buy) => {
                self.afford(board.deals[usize::from(deal)].price);
                self.emit(Event::Bought { seat, deal });
            }
            (Phase::Selling, Move::Sell(deal)) if player.deals.contains(&deal) => {
                self.sell(deal);
                self.go_on_selling();
            }
            (Phase::Selling, Move::Decline) if self.state.may_wait(board) => {
                self.emit(Event::Declined { seat });
                self.go_on_selling();
            }
            (Phase::Bidding(deal), _) => return self.bid(deal, choice),
            (Phase::Insuring, Move::Insure(policy))
                if usize::from(policy) < board.policies.len()
                    && !player.policies.contains(&policy) =>
            {
                self.afford(board.policies[usize::from(policy)].price);
                self.emit(Event::Insured { seat, policy });
            }
            (Phase::Buying(_) | Phase::Insuring, Move::Decline) => {
                self.emit(Event::Declined { seat })
            }
            (Phase::Repaying, Move::Repay(amount))
                if is_steps(amount, player.cash.min(player.loan).max(Money::ZERO)) =>
            {
                self.emit(Event::Repaid { seat, amount });
                self.offer_saving();
            }
            (Phase::Saving, Move::Save(amount))
                if is_steps(amount, player.cash.max(Money::ZERO)) =>
            {
                self.emit(Event::Saved { seat, amount })
            }
            _ => return Err(IllegalMove::NotAChoice),
        }
        Ok(())
    }

    fn second_die(&mut self, first: Die, second: Die, chance: &mut impl Chance) {
        let (seat, board) = (self.seat, self.board);
        self.emit(Event::RolledOther { seat, roll: second });
        let to_payday = board.squares.len() - 1 - self.player().square;
        let both_stop = board.passing == Passing::Stop
            && usize::from(first.pips().min(second.pips())) >= to_payday;
        if first != second && !both_stop {
            return self.ask(Phase::Choosing(first, second));
        }
        // Both lead to one square, so only the jackpot can tell them apart.
        self.walk(if second == board.jackpot_roll { second } else { first }, chance);
    }

    #[inline(always)]
    pub fn walk(&mut self, roll: Die, chance: &mut impl Chance) {
        let (seat, board) = (self.seat, self.board);
        if roll == board.jackpot_roll {
            self.emit(Event::WonJackpot { seat, amount: self.state.jackpot });
        }
        let mut steps = usize::from(roll.pips());
        loop {
            let from = self.player().square;
            let to = (from + steps).min(board.squares.len() - 1);
            self.emit(Event::Moved { seat, from, to });
            let square = &board.squares[to];
            match square.kind {
                SquareKind::Income => self.emit(Event::Received { seat, amount: square.amount }),
                SquareKind::Expense => self.pay(square.amount),
                SquareKind::Mail => {
                    self.open_mail(chance.draw(&self.state.mail_left, board.mail.len()) as u8)
                }
                SquareKind::Start | SquareKind::Rest => self.emit(Event::Rested { seat }),
                SquareKind::Prize | SquareKind::Gamble => {}
                SquareKind::Deal | SquareKind::Buyer | SquareKind::Insurance => {
                    self.out_of_line(|turn| turn.trade(square.kind, chance))
                }
                SquareKind::Market => self.out_of_line(|turn| turn.open_market()),
                SquareKind::Party => self.out_of_line(|turn| turn.collect(square.amount)),
                SquareKind::Levy => self.out_of_line(|turn| turn.levy(square.amount)),
                SquareKind::PayDay => {
                    self.payday();
                    steps -= to - from;
                    if board.passing == Passing::CarryOn
                        && steps > 0
                        && !self.player().has_finished(board)
                    {
                        continue;
                    }
                }
            }
            return;
        }
    }

    #[inline(always)]
    fn open_mail(&mut self, card: u8) {
        let (seat, mail) = (self.seat, &self.board.mail[usize::from(card)]);
        if mail.kind == CardKind::Bill && self.player().is_covered_for(mail, self.board) {
            return self.emit(Event::Covered { seat, card });
        }
        self.emit(Event::GotMail { seat, card });
        match mail.kind {
            CardKind::Windfall => self.emit(Event::Received { seat, amount: mail.amount }),
            CardKind::Gift => self.out_of_line(|turn| turn.collect(mail.amount)),
            CardKind::Treat => self.out_of_line(|turn| turn.treat(mail.amount)),
            CardKind::News => self.out_of_line(|turn| turn.spread_news(mail)),
            CardKind::Bill | CardKind::Advertisement | CardKind::Postcard => {}
        }
    }

    fn trade(&mut self, kind: SquareKind, chance: &mut impl Chance) {
        let (seat, board, player) = (self.seat, self.board, self.player());
        match (kind, &player.deals[..]) {
            (SquareKind::Deal, _) => {
                let deal = draw_deal(&self.state.deals_left, board.deals.len(), chance);
                self.emit(Event::Offered { seat, deal });
                if board.bid_step.is_some() {
                    self.open_auction(deal);
                }
            }
            (SquareKind::Buyer, [deal, others @ ..])
                if board.market.is_none() && others.iter().all(|other| other == deal) =>
            {
                self.sell(*deal)
            }
            (SquareKind::Buyer, [_, ..]) => self.ask(Phase::Selling),
            (SquareKind::Insurance, _) if player.policies.len() < board.policies.len() => {
                self.ask(Phase::Insuring)
            }
            _ => self.emit(Event::Rested { seat }),
        }
    }

    #[inline(always)]
    pub fn take_chance(&mut self, roll: Die) {
        let (seat, square) = (self.seat, &self.board.squares[self.player().square]);
        self.emit(Event::RolledForChance { seat, roll });
        match square.kind {
            SquareKind::Gamble if roll.pips().is_multiple_of(2) => self.pay(square.amount),
            SquareKind::Gamble => self.emit(Event::Received { seat, amount: square.amount }),
            _ => self.emit(Event::Received { seat, amount: square.amount * roll.pips().into() }),
        }
    }

    /// Borrows whatever is missing of `amount`.
    #[inline(always)]
    pub fn afford(&mut self, amount: Money) {
        let (seat, (borrowed, fee)) = (self.seat, self.board.loan_for(amount - self.player().cash));
        if borrowed != Money::ZERO {
            self.emit(Event::Borrowed { seat, amount: borrowed });
        }
        if fee != Money::ZERO {
            self.emit(Event::Charged { seat, amount: fee });
        }
    }

    #[inline(always)]
    pub fn pay(&mut self, amount: Money) {
        self.afford(amount);
        self.emit(Event::Paid { seat: self.seat, amount });
    }

    #[inline(always)]
    fn payday(&mut self) {
        let (board, player) = (self.board, self.player());
        let (wages, bills, interest) =
            (board.wages, player.owed(board), player.loan.percent(board.interest_percent));
        let savings = board
            .savings_percent
            .map_or(Money::ZERO, |percent| player.savings + player.savings.percent(percent));
        let left = player.cash + wages + savings - bills - interest;
        let (borrowed, fee) = board.loan_for(Money::ZERO - left);
        // After the last PayDay, what is repaid or saved changes nothing.
        let chooses = board.savings_percent.is_some() && player.paydays + 1 < board.paydays;
        let owes = player.loan > Money::ZERO && left >= board.loan_step;
        let repaid = if owes && !chooses {
            left.floor_to(board.loan_step).min(player.loan)
        } else {
            Money::ZERO
        };
        let statement = Statement { wages, bills, interest, borrowed, repaid, savings, fee };
        self.emit(Event::PayDay { seat: self.seat, statement });
        match (chooses, owes) {
            (true, true) => self.ask(Phase::Repaying),
            (true, false) => self.offer_saving(),
            (false, _) => {}
        }
    }

    #[inline(always)]
    fn offer_saving(&mut self) {
        if self.player().cash >= self.board.loan_step {
            self.ask(Phase::Saving);
        }
    }

    #[inline(always)]
    pub fn pass(&mut self) {
        let players = &self.state.players;
        let mut seat = self.seat;
        for _ in 0..players.len() {
            seat = if seat + 1 == players.len() { 0 } else { seat + 1 };
            if !players[seat].has_finished(self.board) {
                return self.emit(Event::TurnPassed { seat });
            }
        }
        self.emit(Event::Ended { winner: self.state.leader() });
    }
}

/// [`Chance::draw`] is for mail only, since a scripted game answers it from its list of mail cards.
fn draw_deal(left: &[u8], size: usize, chance: &mut impl Chance) -> u8 {
    if left.is_empty() { chance.pick(size) as u8 } else { left[chance.pick(left.len())] }
}

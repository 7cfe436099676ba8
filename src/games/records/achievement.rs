//! The achievements, and which of them one finished game earns. An assisted game earns none.

use crate::games::adventure::{self, Item, Outcome, Run, WeaponKind};
use crate::games::payday::{self, Money, Seat, Style, Table};

/// The last three are earned by several games together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Achievement {
    WinDelve,
    WinDepth1,
    WinDepth3,
    WinDepth5,
    HamFinish,
    OneHealth,
    WellFed,
    ThreeJars,
    TwentyLayers,
    ThreePowers,
    UnhurtByBoss,
    UseForge,
    ClassicHundred,
    WinPayDay,
    BigJackpot,
    NoLoan,
    BeatHard,
    WinAuctions,
    TopPrice,
    ThreeWins,
    ThreeDailies,
    TenGames,
}

impl Achievement {
    pub const ALL: [Self; 22] = [
        Self::WinDelve,
        Self::WinDepth1,
        Self::WinDepth3,
        Self::WinDepth5,
        Self::HamFinish,
        Self::OneHealth,
        Self::WellFed,
        Self::ThreeJars,
        Self::TwentyLayers,
        Self::ThreePowers,
        Self::UnhurtByBoss,
        Self::UseForge,
        Self::ClassicHundred,
        Self::WinPayDay,
        Self::BigJackpot,
        Self::NoLoan,
        Self::BeatHard,
        Self::WinAuctions,
        Self::TopPrice,
        Self::ThreeWins,
        Self::ThreeDailies,
        Self::TenGames,
    ];

    pub fn id(self) -> &'static str {
        [
            "win-delve",
            "win-depth-1",
            "win-depth-3",
            "win-depth-5",
            "ham-finish",
            "one-health",
            "well-fed",
            "three-jars",
            "twenty-layers",
            "three-powers",
            "unhurt-by-boss",
            "use-forge",
            "classic-hundred",
            "win-payday",
            "big-jackpot",
            "no-loan",
            "beat-hard",
            "win-auctions",
            "top-price",
            "three-wins",
            "three-dailies",
            "ten-games",
        ][self as usize]
    }

    pub fn of_run(run: &Run) -> Vec<Self> {
        use adventure::Event;
        let (state, depth) = (run.state(), run.rules().delve().map(|delve| delve.depth()));
        let is_home = state.outcome == Outcome::Won;
        let won = is_home && depth.is_some();
        let (mut in_lair, mut unhurt_by_boss, mut last_arm) = (false, false, None);
        for event in run.record.events() {
            match *event {
                Event::Entered { boss, .. } => in_lair = boss,
                Event::Fought(fight) => {
                    unhurt_by_boss |= in_lair && fight.hurt == 0;
                    last_arm = Some(fight.arm);
                }
                _ => {}
            }
        }
        let weapons = || state.weapons().map(|(_, weapon)| weapon).filter(|_| is_home);
        let earns = |achievement: &Self| match achievement {
            Self::WinDelve => won,
            Self::WinDepth1 => won && depth == Some(1),
            Self::WinDepth3 => won && depth == Some(3),
            Self::WinDepth5 => won && depth == Some(5),
            Self::HamFinish => won && last_arm == Some(WeaponKind::Ham),
            Self::OneHealth => won && state.health == 1,
            Self::WellFed => won && state.health >= 8,
            Self::ThreeJars => won && state.jars_opened >= 3,
            Self::TwentyLayers => weapons().any(|weapon| weapon.layer_count() > 20),
            Self::ThreePowers => weapons().any(|weapon| weapon.powers().iter().eq(Item::POWERS)),
            Self::UnhurtByBoss => unhurt_by_boss,
            Self::UseForge => {
                won && run.record.events().any(|event| matches!(event, Event::Unwrapped { .. }))
            }
            Self::ClassicHundred => is_home && depth.is_none() && state.score() >= 100,
            _ => false,
        };
        Self::ALL.into_iter().filter(|_| !run.assisted).filter(earns).collect()
    }

    pub(super) fn of_seat(table: &Table, seat: Seat) -> Vec<Self> {
        use payday::Event;
        let (board, won) = (table.board(), table.record.state().leader() == Some(seat));
        let (mut borrowed, mut big_jackpot, mut top_price) = (false, false, false);
        table.record.replay(usize::MAX, |_, event| match *event {
            _ if event.seat() != Some(seat) => {}
            Event::Borrowed { .. } => borrowed = true,
            Event::PayDay { statement, .. } => borrowed |= statement.borrowed > Money::ZERO,
            Event::WonJackpot { amount, .. } => big_jackpot |= amount >= Money(1_000),
            Event::Sold { deal, amount: Some(amount), .. } => {
                top_price |= amount >= board.deals[usize::from(deal)].value.percent(160)
            }
            _ => {}
        });
        let earns = |achievement: &Self| match achievement {
            Self::WinPayDay => won,
            Self::BigJackpot => big_jackpot,
            Self::NoLoan => won && board.has_choices() && !borrowed,
            Self::BeatHard => {
                won && board.has_choices()
                    && table.seats.iter().any(|one| one.computer && one.style == Style::Hard)
            }
            Self::WinAuctions => won && board.bid_step.is_some() && table.seats.len() >= 4,
            Self::TopPrice => top_price,
            _ => false,
        };
        Self::ALL.into_iter().filter(|_| !table.assisted).filter(earns).collect()
    }
}

//! Hints, and whether a run can still be won. Both see every floor, as a player can, and neither
//! knows where the poison is.

use super::pathfinder::{Path, find_path, find_path_to};
use super::{Delve, Solver};
use crate::games::adventure::{Answer, Outcome, Position, WeaponKind};

/// The widths with which a path is looked for, before every line is searched.
const WIDTHS: [usize; 3] = [16, super::plan::PROOF_WIDTH, 400];

/// How many positions a search of every line may look at. It is a count, so that a hint repeats.
const BUDGET: u64 = 400_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hint {
    pub answer: Answer,
    pub outlook: Outlook,
}

/// How sure a hint is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// It begins a line that wins with no jar, and beats the last boss with `finisher`. Of the
    /// `others` among the choices, so many are proved to lose.
    Sure {
        finisher: WeaponKind,
        others: usize,
        losing: usize,
    },
    /// The best line that was found opens so many of the jars that are still sealed.
    Gamble {
        jars: u8,
        sealed: usize,
    },
    /// The search gave up, and this is what looks best on this floor.
    Guess,
    Lost,
}

/// What is known of a position.
pub enum Verdict {
    Wins(Path),
    Loses,
    Unknown,
}

impl Delve {
    /// Whether there is a win on which no more than `jar_limit` jars are ever opened.
    pub(in crate::games::adventure) fn verdict(&self, from: &Position, jar_limit: u8) -> Verdict {
        self.verdict_within(BUDGET, from, jar_limit)
    }

    fn verdict_within(&self, budget: u64, from: &Position, jar_limit: u8) -> Verdict {
        let mut paths = WIDTHS.iter().filter_map(|width| find_path(self, from, *width, jar_limit));
        if let Some(path) = paths.next() {
            return Verdict::Wins(path);
        }
        let mut solver = Solver::limited(self, jar_limit, budget);
        match solver.solve(from) {
            Some(answers) => {
                let after = |at: Position, answer: &Answer| self.view(at.floor).after(&at, *answer);
                Verdict::Wins(Path { end: answers.iter().fold(*from, after), answers })
            }
            None if solver.has_given_up() => Verdict::Unknown,
            None => Verdict::Loses,
        }
    }

    /// One jar is poison, so nobody lives to open them all.
    fn safe_jars(&self) -> u8 {
        self.view(0).jars.saturating_sub(1) as u8
    }

    /// Whether it is proved that no line wins, however lucky its jars.
    pub fn is_hopeless(&self, position: &Position) -> bool {
        position.outcome == Outcome::Unfinished
            && matches!(self.verdict(position, self.safe_jars()), Verdict::Loses)
    }

    pub fn hint(&self, position: &Position) -> Option<Hint> {
        let view = self.view(position.floor);
        let mut outlook = Outlook::Lost;
        for jar_limit in position.jars_opened..=self.safe_jars().max(position.jars_opened) {
            let Path { answers, end } = match self.verdict(position, jar_limit) {
                Verdict::Wins(path) => path,
                Verdict::Loses => continue,
                Verdict::Unknown => {
                    outlook = Outlook::Guess;
                    continue;
                }
            };
            let answer = *answers.first()?;
            let others = || view.options(position).filter(|other| *other != answer);
            let loses = |other: &Answer| {
                let next = view.after(position, *other);
                matches!(self.verdict_within(BUDGET / 20, &next, self.safe_jars()), Verdict::Loses)
            };
            let outlook = match end.jars_opened - position.jars_opened {
                0 => Outlook::Sure {
                    finisher: match answers.last() {
                        Some(Answer::With(arm)) => *arm,
                        _ => WeaponKind::Fists,
                    },
                    others: others().count(),
                    losing: others().filter(loses).count(),
                },
                jars => Outlook::Gamble { jars, sealed: view.poison_odds(position) },
            };
            return Some(Hint { answer, outlook });
        }
        let path = find_path_to(position.floor + 1, self, position, WIDTHS[1], 0);
        let answer = path
            .and_then(|path| path.answers.first().copied())
            .or(view.options(position).next())?;
        Some(Hint { answer, outlook })
    }
}

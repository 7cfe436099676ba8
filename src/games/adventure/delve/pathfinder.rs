//! Finds a win quickly, by following only the most promising lines. Finding none proves nothing.

use rustc_hash::FxHashSet;

use super::evaluation::{BUILDS, best, worth, worth_to};
use super::floor_view::is_worth_trying;
use super::{Delve, FloorView};
use crate::games::adventure::{Answer, Outcome, Position};

/// A line of play, and where it ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub answers: Vec<Answer>,
    pub end: Position,
}

/// The end of a line, with its place in [`Pathfinder::steps`].
type Line = (Position, Option<usize>);

struct Pathfinder<'a> {
    floors: Vec<FloorView<'a>>,
    jar_limit: u8,
    /// Each answer that was tried, with the one before it.
    steps: Vec<(Answer, Option<usize>)>,
}

/// Goes room by room, and keeps `width` positions after each: the best for the sword, and the best for
/// the ham. Of the wins, it gives the
/// one with the most health left.
pub fn find_path(delve: &Delve, from: &Position, width: usize, jar_limit: u8) -> Option<Path> {
    find_path_to(delve.floors.len(), delve, from, width, jar_limit)
}

/// The same, but it stops on reaching `floor`, with the best position there.
pub fn find_path_to(
    floor: usize,
    delve: &Delve,
    from: &Position,
    width: usize,
    jar_limit: u8,
) -> Option<Path> {
    let mut finder = Pathfinder { floors: delve.views(), jar_limit, steps: Vec::new() };
    let mut lines: Vec<Line> = vec![(*from, None)];
    while lines.first().is_some_and(|(at, _)| at.outcome == Outcome::Unfinished && at.floor < floor)
    {
        let mut next = Vec::new();
        lines.iter().for_each(|line| finder.finish_room(*line, &mut next));
        let mut seen = FxHashSet::default();
        lines.clear();
        for build in BUILDS {
            next.sort_by_cached_key(|(at, _)| match at.outcome {
                Outcome::Won => -at.health,
                _ => -worth_to(build, &finder.floors[at.floor], at),
            });
            lines.extend(next.iter().filter(|(at, _)| seen.insert(*at)).take(width / BUILDS.len()));
        }
    }
    let rated = lines.into_iter().map(|line @ (end, _)| match end.outcome {
        Outcome::Won => (line, end.health),
        _ => (line, worth(&finder.floors[end.floor], &end)),
    });
    let ((end, last), _) = best(rated).filter(|((end, _), _)| end.outcome != Outcome::Lost)?;
    let steps = std::iter::successors(last, |step| finder.steps[*step].1);
    let mut answers: Vec<Answer> = steps.map(|step| finder.steps[step].0).collect();
    answers.reverse();
    Some(Path { answers, end })
}

impl Pathfinder<'_> {
    fn finish_room(&mut self, (position, last): Line, ends: &mut Vec<Line>) {
        let view = self.floors[position.floor];
        for answer in view.options(&position) {
            if !is_worth_trying(&position, answer, self.jar_limit) {
                continue;
            }
            let next = view.after(&position, answer);
            self.steps.push((answer, last));
            let line = (next, Some(self.steps.len() - 1));
            match (next.outcome, next.offer) {
                (Outcome::Lost, _) => {}
                (_, Some(_)) => self.finish_room(line, ends),
                (_, None) => ends.push(line),
            }
        }
    }
}

//! Finding a sheet's headings, what each column holds, and the ruleset that they point to.

use std::sync::Arc;

use smol_str::SmolStr;

use super::cells;
use super::columns::Column;
use super::grid::{Grid, Row, letters};
use crate::exchange::ExchangeError;
use crate::rules::{Ruleset, Rulesets};
use crate::text::{self, loose};

/// How far down the headings may be.
const TITLE_ROWS: usize = 30;

/// How a sheet's columns were understood.
#[derive(Clone, Debug)]
pub struct ColumnMapping {
    /// That of the rows that name none.
    pub ruleset: Arc<Ruleset>,
    pub columns: Vec<MappedColumn>,
}

#[derive(Clone, Debug)]
pub struct MappedColumn {
    pub at: usize,
    pub letters: String,
    pub heading: String,
    pub column: Column,
}

impl MappedColumn {
    /// `D (Strength)`.
    pub fn place(&self) -> String {
        match self.heading.is_empty() {
            true => self.letters.clone(),
            false => format!("{} ({})", self.letters, text::line(&text::clip(&self.heading, 40))),
        }
    }
}

/// The place of the row of headings, and how many of them are known. With none known, the first
/// row of a plain table will do, for the user to match by hand.
pub fn find_headings(grid: &Grid, rulesets: &Rulesets) -> Option<(usize, usize)> {
    let top = &grid.rows[..grid.rows.len().min(TITLE_ROWS)];
    let known = |row: &Row| {
        let is_known = |cell: &&SmolStr| {
            !cell.is_empty() && rulesets.iter().any(|rules| Column::called(cell, rules).is_some())
        };
        row.cells.iter().filter(is_known).count()
    };
    let best = top.iter().map(known).enumerate().rev().max_by_key(|(_, known)| *known);
    let is_table = |rows: &[Row]| {
        rows.iter().all(|row| row.cells.len() >= 3 && row.cells.len() <= rows[0].cells.len())
    };
    let is_plain =
        |rows: &[Row]| is_table(rows) && rows[0].cells.iter().all(|cell| cell.len() <= 30);
    best.filter(|(_, known)| *known > 0).or_else(|| Some((top.windows(2).position(is_plain)?, 0)))
}

impl ColumnMapping {
    /// `ruleset` and the columns `by_hand` are as the user chose them, and the rest is worked out.
    pub(super) fn of(
        grid: &Grid,
        header: usize,
        rulesets: &Rulesets,
        ruleset: Option<&Arc<Ruleset>>,
        by_hand: &[(String, Column)],
    ) -> Result<Self, ExchangeError> {
        let (headings, body) = (&grid.rows[header], &grid.rows[header + 1..]);
        let width = grid.rows[header..].iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let used =
            (0..width).filter(|at| grid.rows[header..].iter().any(|row| !row.cell(*at).is_empty()));
        let blank = |at| MappedColumn {
            at,
            letters: letters(at),
            heading: cells::text(headings.cell(at)),
            column: Column::Ignored,
        };
        let mut columns: Vec<MappedColumn> = used.map(blank).collect();
        let mut fixed = Vec::new();
        for (named, column) in by_hand {
            let by_letter = columns.iter().position(|one| one.letters == *named);
            let at = by_letter
                .or_else(|| columns.iter().position(|one| loose(&one.heading) == loose(named)));
            let at = at.ok_or_else(|| ExchangeError::NoColumn(named.clone()))?;
            columns[at].column = column.clone();
            fixed.push(at);
        }
        let is_most = |one: &MappedColumn| {
            let heading = loose(&one.heading);
            heading.contains("max") && (heading.contains("hp") || heading.contains("hitp"))
        };
        let has_most = columns.iter().any(is_most);
        let has_rulesets = columns.iter().any(|one| loose(&one.heading) == "ruleset");
        let under = |ruleset: &Arc<Ruleset>| {
            let mut columns = columns.clone();
            for at in (0..columns.len()).filter(|at| !fixed.contains(at)) {
                // Rows that name their own rulesets may have columns from any.
                let others = rulesets.iter().filter(|_| has_rulesets);
                let found = [ruleset]
                    .into_iter()
                    .chain(others)
                    .find_map(|rules| Column::called(&columns[at].heading, rules));
                // Beside `Max HP`, `HP` is what is left.
                let is_left =
                    has_most && ["hp", "hitpoints"].contains(&&*loose(&columns[at].heading));
                let found = if is_left { Some(Column::HealthLeft) } else { found };
                if let Some(found) =
                    found.filter(|found| columns.iter().all(|other| other.column != *found))
                {
                    columns[at].column = found;
                }
            }
            Self { ruleset: ruleset.clone(), columns }
        };
        let usual = rulesets.usual();
        let best = rulesets
            .iter()
            .map(under)
            .max_by_key(|one| (one.fit(body), one.ruleset.id == usual.id));
        Ok(ruleset.map(under).or(best).unwrap_or_else(|| under(usual)))
    }

    /// The main scores count most, unless most of their cells are out of range. Then come choices and other
    /// numbers, then how many cells are scores in range or the ruleset's options.
    fn fit(&self, body: &[Row]) -> (usize, usize, usize) {
        let rules = &self.ruleset;
        let is_score = |one: &&MappedColumn| matches!(&one.column, Column::Number(key) if rules.attribute(key).is_some_and(|own| !own.minor));
        let is_number = |one: &&MappedColumn| matches!(one.column, Column::Number(_));
        let choices = self.columns.iter().filter_map(|one| match &one.column {
            Column::Choice(key) => Some((one.at, rules.choice(key)?)),
            _ => None,
        });
        let listed = |(at, choice): (usize, &crate::rules::Choice)| {
            body.iter()
                .take(200)
                .filter(|row| choice.find(text::head(row.cell(at), 60)).is_some())
                .count()
        };
        let in_range = |one: &MappedColumn| {
            let Column::Number(key) = &one.column else { return 0 };
            let fits = |row: &&Row| {
                cells::whole(row.cell(one.at))
                    .zip(rules.attribute(key))
                    .is_some_and(|(score, own)| i64::from(own.nearest(score)) == score)
            };
            body.iter().take(200).filter(fits).count()
        };
        let cells = self.columns.iter().map(in_range).sum::<usize>()
            + choices.clone().map(listed).sum::<usize>();
        let placed = choices.count() + self.columns.iter().filter(is_number).count();
        let is_likely = |one: &&MappedColumn| 2 * in_range(one) >= body.len().min(200);
        (self.columns.iter().filter(is_score).filter(is_likely).count(), placed, cells)
    }

    pub fn find(&self, column: &Column) -> Option<&MappedColumn> {
        self.columns.iter().find(|one| one.column == *column)
    }

    pub fn has_names(&self) -> bool {
        self.find(&Column::Name).is_some()
    }
}

//! Making characters of a sheet's rows, by the same rules as the form.

use std::sync::Arc;

use super::columns::{Column, Matched, Matching};
use super::grid::{Grid, Row};
use super::numbers::Numbers;
use super::{cells, write};
use crate::exchange::{BadRow, ExchangeError, ImportedCharacter, Progress, Reading};
use crate::roster::{Character, CharacterId, Draft, Field};
use crate::rules::{Ruleset, Rulesets};
use crate::text::{self, quoted};

pub fn read(
    grid: &Grid,
    header: usize,
    matching: &Matching,
    rulesets: &Rulesets,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    let mut reading = Reading::default();
    if !matching.has_names() {
        return Ok(reading);
    }
    let body = &grid.rows[header + 1..];
    let width = grid.rows[header].cells.len();
    for (at, row) in body.iter().enumerate().filter(|(_, row)| row.cells != grid.rows[header].cells)
    {
        ExchangeError::unless_going_on(progress, at, body.len(), 512)?;
        let last = matching.columns.iter().rfind(|one| one.at < row.cells.len());
        let misshapen = match last {
            _ if grid.is_cut_off && at + 1 == body.len() => {
                Some("The file is cut off in this row, or a quotation mark is not closed.")
            }
            Some(last) if last.at >= width && last.column == Column::Ignored => Some(
                "No heading stands over it. A separator inside a cell needs quotation marks around the cell.",
            ),
            _ => None,
        };
        match misshapen.zip(last).map_or_else(
            || arrival(row, matching, rulesets),
            |(why, last)| Err(vec![bad(row, last, why.into())]),
        ) {
            Ok(arrival) => reading.arrivals.push(arrival),
            Err(faults) => reading.bad_rows.extend(faults),
        }
    }
    let ignored = matching.columns.iter().filter(|one| one.column == Column::Ignored);
    let ignored = text::joined(ignored.map(Matched::place), ", ");
    reading
        .notes
        .extend((!ignored.is_empty()).then(|| format!("These columns are left out: {ignored}.")));
    let absent = matching
        .ruleset
        .scores()
        .filter(|one| matching.find(&Column::Number(one.key.clone())).is_none());
    let absent = text::joined(absent.map(|one| format!("{} {}", one.name, one.start)), ", ");
    if !absent.is_empty() && matching.find(&Column::Ruleset).is_none() {
        reading.notes.push(format!("With no column for them, everybody has {absent}."));
    }
    Ok(reading)
}

fn bad(row: &Row, column: &Matched, allowed: String) -> BadRow {
    BadRow {
        row: row.number,
        column: column.place(),
        value: text::head(row.cell(column.at).trim(), 100).into(),
        allowed,
    }
}

pub fn arrival(
    row: &Row,
    matching: &Matching,
    rulesets: &Rulesets,
) -> Result<ImportedCharacter, Vec<BadRow>> {
    let filled = |column: &Column| matching.find(column).filter(|one| !row.cell(one.at).is_empty());
    let whole = filled(&Column::Data).map(|data| {
        let read = serde_json::from_str::<Character>(row.cell(data.at));
        read.map_err(|_| {
            vec![bad(row, data, "It must be as Hearthside wrote it, or empty.".into())]
        })
    });
    let mut whole = whole.transpose()?;
    whole.iter_mut().for_each(Character::replace_nuls);
    let rules = match (&whole, filled(&Column::Ruleset)) {
        (Some(whole), _) => rulesets.or_missing(&whole.ruleset),
        (None, None) => matching.ruleset.clone(),
        (None, Some(named)) => {
            let typed = cells::text(row.cell(named.at));
            let by_name =
                || rulesets.iter().find(|one| text::loose(&one.name) == text::loose(&typed));
            let found = rulesets.get(&typed).or_else(by_name).cloned();
            found.ok_or_else(|| {
                vec![bad(row, named, format!("It must be {}.", rulesets.listed()))]
            })?
        }
    };
    // Where the whole character is given, a cell counts only if somebody has changed it.
    let is_news = |one: &&Matched| {
        whole.as_ref().is_none_or(|whole| {
            cells::text(&write::cell(whole, &whole.sheet(&rules), &one.column))
                != cells::text(row.cell(one.at))
        })
    };
    let news: Vec<&Matched> = matching.columns.iter().filter(is_news).collect();
    let kept = news.iter().filter(|one| one.column == Column::Ruleset && whole.is_some());
    let kept = kept.filter(|one| !row.cell(one.at).is_empty());
    let mut notes: Vec<String> = kept
        .map(|_| format!("They stay under {}, which their hearthside_data is for.", rules.name))
        .collect();
    let mut character = match whole {
        Some(whole)
            if news.iter().all(|one| matches!(one.column, Column::Data | Column::Ignored)) =>
        {
            whole
        }
        whole => {
            let base = whole.unwrap_or_else(|| Character::blank(CharacterId::default(), &rules));
            fill(row, &news, &matching.ruleset, Draft::of(base, rules.clone()), &mut notes)?
        }
    };
    if let Some(id) = filled(&Column::Id) {
        character.id = cells::text(row.cell(id.at)).as_str().into();
    }
    Ok(ImportedCharacter { character: character.into(), notes })
}

fn fill(
    row: &Row,
    columns: &[&Matched],
    matched: &Ruleset,
    mut draft: Draft,
    notes: &mut Vec<String>,
) -> Result<Character, Vec<BadRow>> {
    let rules: Arc<Ruleset> = draft.ruleset().clone();
    draft.take_as_given();
    let (mut faults, mut fields) = (Vec::new(), Vec::new());
    let mut numbers = Numbers::new(&rules, matched);
    for one in columns {
        let typed = cells::text(row.cell(one.at));
        if let Some(taken) = numbers.take(&one.column, &typed) {
            faults.extend(taken.err().map(|allowed| bad(row, one, allowed)));
            continue;
        }
        let (field, typed) = match &one.column {
            Column::Name => (Field::Name, typed),
            Column::Description => (Field::Description, typed),
            Column::Tags => (Field::Tags, typed),
            Column::Choice(key) if rules.choice(key).is_some() => {
                (Field::Choice(key.clone()), typed)
            }
            Column::Level if typed.is_empty() => continue,
            Column::Level if rules.max_level > 1 || cells::whole(&typed) == Some(1) => {
                (Field::Level, cells::whole(&typed).map_or(typed, |level| level.to_string()))
            }
            Column::Level | Column::HealthLeft | Column::Choice(_) | Column::Number(_)
                if !typed.is_empty() =>
            {
                notes.push(format!(
                    "{} is left out of column {}: {} has no place for it.",
                    quoted(&typed),
                    one.place(),
                    rules.name
                ));
                continue;
            }
            _ => continue,
        };
        draft.set(&field, &typed);
        fields.push((field, *one));
    }
    let mut character = match draft.finish() {
        Ok(character) if faults.is_empty() => character,
        finished => {
            for problem in finished.err().unwrap_or_default() {
                let column =
                    fields.iter().find(|(field, _)| *field == problem.field).or(fields.first());
                faults.extend(
                    column
                        .map(|(_, column)| column)
                        .or(columns.first())
                        .map(|column| bad(row, column, problem.to_string())),
                );
            }
            return Err(faults);
        }
    };
    notes.extend(character.unlisted(&rules).iter().map(ToString::to_string));
    notes.extend(numbers.give_to(&mut character));
    if draft.base().details.is_none() {
        character.count_points_as_placed(&rules);
    }
    Ok(character)
}

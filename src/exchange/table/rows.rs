//! Making characters of a sheet's rows, by the same rules as the form.

use std::sync::Arc;

use super::cells;
use super::columns::Column;
use super::grid::{Grid, Row};
use super::mapping::{ColumnMapping, MappedColumn};
use super::numbers::Numbers;
use crate::exchange::error::report;
use crate::exchange::{
    BadRow, CellError, ExchangeError, ImportedCharacter, Notice, Progress, Reading,
};
use crate::roster::{Character, CharacterId, Draft, Field};
use crate::rules::{PROFESSION, Ruleset, Rulesets};
use crate::text;

pub fn read(
    grid: &Grid,
    header: usize,
    mapping: &ColumnMapping,
    rulesets: &Rulesets,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    let mut reading = Reading::default();
    if !mapping.has_names() {
        return Ok(reading);
    }
    let body = &grid.rows[header + 1..];
    let width = grid.rows[header].cells.len();
    for (at, row) in body.iter().enumerate().filter(|(_, row)| row.cells != grid.rows[header].cells)
    {
        report(progress, at, body.len(), 512)?;
        let last = mapping.columns.iter().rfind(|one| one.at < row.cells.len());
        let misshapen = match last {
            _ if grid.is_cut_off && at + 1 == body.len() => Some(CellError::CutOff),
            Some(last) if last.at >= width && last.column == Column::Ignored => {
                Some(CellError::NoHeading)
            }
            _ => None,
        };
        match misshapen.zip(last).map_or_else(
            || read_row(row, mapping, rulesets),
            |(why, last)| Err(vec![bad(row, last, why)]),
        ) {
            Ok(imported) => reading.characters.push(imported),
            Err(faults) => reading.bad_rows.extend(faults),
        }
    }
    let ignored = mapping.columns.iter().filter(|one| one.column == Column::Ignored);
    let ignored: Vec<_> = ignored.map(MappedColumn::place).collect();
    reading.notes.extend((!ignored.is_empty()).then_some(Notice::IgnoredColumns(ignored)));
    let absent = mapping
        .ruleset
        .scores()
        .filter(|one| mapping.find(&Column::Number(one.key.clone())).is_none());
    let absent = absent.map(|one| (one.name.clone(), one.start)).collect::<Vec<_>>();
    if !absent.is_empty() && mapping.find(&Column::Ruleset).is_none() {
        reading.notes.push(Notice::DefaultScores(absent));
    }
    Ok(reading)
}

fn bad(row: &Row, column: &MappedColumn, error: CellError) -> BadRow {
    let value = text::head(row.cell(column.at).trim(), 100).into();
    BadRow { row: row.number, column: column.place(), value, error }
}

pub fn read_row(
    row: &Row,
    mapping: &ColumnMapping,
    rulesets: &Rulesets,
) -> Result<ImportedCharacter, Vec<BadRow>> {
    let filled = |column: &Column| mapping.find(column).filter(|one| !row.cell(one.at).is_empty());
    let whole = filled(&Column::Data).map(|data| {
        let read = serde_json::from_str::<Character>(row.cell(data.at));
        read.map_err(|_| vec![bad(row, data, CellError::DamagedData)])
    });
    let mut whole = whole.transpose()?;
    whole.iter_mut().for_each(Character::replace_nuls);
    whole.iter_mut().for_each(Character::link_to_built_in_content);
    let rules = match (&whole, filled(&Column::Ruleset)) {
        (Some(whole), _) => rulesets.or_missing(&whole.ruleset),
        (None, None) => mapping.ruleset.clone(),
        (None, Some(named)) => {
            let typed = cells::text(row.cell(named.at));
            let by_name =
                || rulesets.iter().find(|one| text::loose(&one.name) == text::loose(&typed));
            let found = rulesets.get(&typed).or_else(by_name).cloned();
            let known = || rulesets.iter().map(|rules| rules.id.clone()).collect();
            found.ok_or_else(|| {
                vec![bad(row, named, CellError::UnknownRuleset { known: known() })]
            })?
        }
    };
    // Where the whole character is given, a cell counts only if somebody has changed it.
    let is_changed = |one: &&MappedColumn| {
        whole.as_ref().is_none_or(|whole| {
            cells::text(&cells::of(whole, &whole.sheet(&rules), &one.column))
                != cells::text(row.cell(one.at))
        })
    };
    let changed: Vec<&MappedColumn> = mapping.columns.iter().filter(is_changed).collect();
    let kept = changed.iter().filter(|one| one.column == Column::Ruleset && whole.is_some());
    let kept = kept.filter(|one| !row.cell(one.at).is_empty());
    let mut notes: Vec<_> = kept.map(|_| Notice::RulesetKept(rules.name.clone())).collect();
    let mut character = match whole {
        Some(whole)
            if changed.iter().all(|one| matches!(one.column, Column::Data | Column::Ignored)) =>
        {
            whole
        }
        whole => {
            let base = whole.unwrap_or_else(|| Character::blank(CharacterId::default(), &rules));
            fill(row, &changed, &mapping.ruleset, Draft::of(base, rules.clone()), &mut notes)?
        }
    };
    if let Some(id) = filled(&Column::Id) {
        character.id = cells::text(row.cell(id.at)).as_str().into();
    }
    Ok(ImportedCharacter { character: character.into(), notes })
}

fn fill(
    row: &Row,
    columns: &[&MappedColumn],
    matched: &Ruleset,
    mut draft: Draft,
    notes: &mut Vec<Notice>,
) -> Result<Character, Vec<BadRow>> {
    let rules: Arc<Ruleset> = draft.ruleset().clone();
    draft.take_as_given();
    let (mut faults, mut fields) = (Vec::new(), Vec::new());
    let mut numbers = Numbers::new(&rules, matched);
    for one in columns {
        let typed = cells::text(row.cell(one.at));
        if let Some(taken) = numbers.take(&one.column, &typed) {
            faults.extend(taken.err().map(|error| bad(row, one, error)));
            continue;
        }
        let (field, typed) = match &one.column {
            Column::Name => (Field::Name, typed),
            Column::Description => (Field::Description, typed),
            Column::Tags => (Field::Tags, typed),
            Column::Choice(key) if key == PROFESSION && rules.classes.is_some() => {
                (Field::Choice(key.clone()), cells::classes(typed))
            }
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
                let (column, ruleset) = (one.place(), rules.name.clone());
                notes.push(Notice::NoPlaceFor { value: typed, column, ruleset });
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
                let field =
                    fields.iter().find(|(field, _)| *field == problem.field).or(fields.first());
                let column = field.map(|(_, column)| column).or(columns.first());
                faults.extend(
                    column.map(|column| bad(row, column, CellError::Invalid(problem.error))),
                );
            }
            return Err(faults);
        }
    };
    notes.extend(character.unlisted(&rules).into_iter().map(Notice::Difference));
    notes.extend(numbers.give_to(&mut character));
    if draft.base().details.is_none() {
        character.count_points_as_placed(&rules);
    }
    Ok(character)
}

//! A sheet's spells and slots.

use super::form::{Field, Form};
use super::names::{Layout, SLOTS_OF_2024};
use crate::exchange::LeftOut;
use crate::exchange::fifth::{Imported5e, SpellHeader, typed};

const MOST_SPELLS: usize = 500;

pub fn read(form: &Form, layout: Layout, imported: &mut Imported5e) {
    match layout {
        Layout::Of2014 => by_place(form, imported),
        Layout::Of2024 => from_table(form, imported),
        Layout::Beyond => under_headings(form, imported),
    }
}

fn filled<'a>(form: &'a Form, start: &'a str) -> impl Iterator<Item = (&'a str, &'a Field)> {
    form.numbered(start)
        .filter(|(_, field)| field.value.contains(char::is_alphabetic))
        .take(MOST_SPELLS)
}

/// The 2014 sheet's numbers follow no order. A spell has the level whose slots stand above it.
fn by_place(form: &Form, imported: &mut Imported5e) {
    let level = |(number, field)| {
        Some((
            str::parse::<i64>(number)
                .ok()
                .map(|number| number % 18)
                .filter(|level| (1..=9).contains(level))?,
            field,
        ))
    };
    let totals: Vec<(i64, &Field)> = form
        .numbered("slotstotal")
        .chain(form.numbered("slotstot"))
        .filter_map(level)
        .take(50)
        .collect();
    for (number, spell) in filled(form, "spells") {
        let above = totals
            .iter()
            .filter(|(_, total)| total.shares_column_with(spell) && total.middle > spell.middle);
        let by_place =
            above.min_by(|a, b| a.1.middle.total_cmp(&b.1.middle)).map_or(0, |(level, _)| *level);
        // A sheet with no such slots starts each name with the level.
        let level = if totals.is_empty() {
            typed::first_number(&number[..1]).unwrap_or(0)
        } else {
            by_place
        };
        imported.spell(&spell.value, level, form.is_ticked_beside(spell));
    }
    for (level, total) in &totals {
        imported.slots[*level as usize - 1] = typed::first_number(&total.value).unwrap_or(0);
    }
    // The field is called remaining, and is printed as expended. Players mean either.
    let is_counted = |(number, field): (&str, &Field)| {
        typed::first_number(&field.value).is_some_and(|count| {
            count > 0 && Some(count) != form.number(&format!("slotstotal{number}"))
        })
    };
    imported
        .left_out
        .extend(form.numbered("slotsremaining").any(is_counted).then_some(LeftOut::SpentSlots));
}

/// The 2024 sheet lists only those that are prepared.
fn from_table(form: &Form, imported: &mut Imported5e) {
    for (row, spell) in filled(form, "text106") {
        imported.spell(&spell.value, form.number(&format!("text105{row}")).unwrap_or(0), true);
    }
    // A sheet that a program has filled may go on over a page of its own.
    for field in form
        .fields
        .iter()
        .filter(|field| field.name.starts_with("overflow") && !field.value.is_empty())
        .take(MOST_SPELLS)
    {
        let name = if field.name.contains("spell") { field.read() } else { continue };
        if let Some(row) = field.name.strip_suffix("name") {
            imported.spell(name, form.number(&format!("{row}level")).unwrap_or(0), true);
        }
    }
    for (at, [total, first, count]) in SLOTS_OF_2024.into_iter().enumerate() {
        imported.slots[at] = form.number(&format!("text{total}")).unwrap_or(0);
        let spent =
            (first..first + count).filter(|at| form.is_marked(&format!("checkbox{at}"))).count();
        imported.spend(&format!("spell_slots_{}", at + 1), spent as i64);
    }
}

/// D&D Beyond marks only the spells that are always prepared.
fn under_headings(form: &Form, imported: &mut Imported5e) {
    let mut rows: Vec<_> = filled(form, "spellheader").chain(filled(form, "spellname")).collect();
    rows.sort_by(|(_, a), (_, b)| a.page.cmp(&b.page).then(b.middle.total_cmp(&a.middle)));
    let mut level = 0;
    for (row, field) in rows {
        let beside = |name: &str| form.on_page(field.page, &format!("spell{name}{row}"));
        if field.name.starts_with("spellheader") {
            level = typed::first_number(&field.value).unwrap_or(0).clamp(0, 9);
            if level > 0 {
                imported.slots[level as usize - 1] =
                    typed::first_number(beside("slotheader")).unwrap_or(0);
            }
            continue;
        }
        let time = beside("castingtime")
            .replace("BA", " bonus action")
            .replace('A', " action")
            .replace('R', " reaction")
            .replace("1m", "1 minute")
            .replace("0m", "0 minutes")
            .replace('h', " hour");
        let header = SpellHeader {
            time: &time,
            range: beside("range"),
            duration: beside("duration"),
            is_ritual: field.value.ends_with("[R]"),
            ..SpellHeader::default()
        };
        let is_always = beside("source").contains("Always Prepared");
        let spell =
            imported.spell(field.value.trim_end_matches(" [R]"), level, beside("prepared") == "P");
        spell.read_spell(&header, String::new()).is_always_prepared = is_always;
    }
}

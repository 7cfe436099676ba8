//! Fillable PDF sheets: the official ones of 2014 and 2024, those made from them, and D&D Beyond's.

mod document;
mod form;
mod lists;
mod names;
mod spells;

use self::form::Form;
use self::names::{ABILITIES_OF_2024, Layout, Names, SAVE_BOXES, SKILLS_OF_2024};
use super::fifth::{self, ABILITIES, Imported5e, SKILLS, modifier, typed};
use super::prose::terms;
use super::{ExchangeError, LeftOut, Missing, Notice, Options, PdfError, Progress, Reading};
use crate::rules::{Ruleset, Rulesets};
use crate::text::{self, loose};

/// That of a score of 20.
const HIGHEST_USUAL_MODIFIER: i64 = 5;
const MOST_UNKNOWN_PAGES: usize = 10;
const MOST_UNKNOWN_LINES: usize = 200;

pub fn read(
    bytes: &[u8],
    rulesets: &Rulesets,
    options: &Options,
    progress: Progress,
) -> Result<Reading, ExchangeError> {
    let form = Form::of(bytes).map_err(ExchangeError::Pdf)?;
    let layout = match () {
        _ if form.has("text106.0") => Layout::Of2024,
        _ if form.has("eqname0") => Layout::Beyond,
        _ => Layout::Of2014,
    };
    let is_2024 = layout == Layout::Of2024 || layout == Layout::Beyond && lists::is_of_2024(&form);
    let rules = rulesets.or_missing(if is_2024 { "5e-2024" } else { "5e-2014" });
    let imported =
        character(&form, layout, &rules).map(|imported| Imported5e { is_2024, ..imported });
    fifth::reading([imported.map_err(ExchangeError::Pdf)].into_iter(), rulesets, options, progress)
}

fn character(form: &Form, layout: Layout, rules: &Ruleset) -> Result<Imported5e, PdfError> {
    let names = if layout == Layout::Of2024 { &names::OF_2024 } else { &names::PLAIN };
    let mut imported = Imported5e {
        tool: "PDF",
        name: form.text(names.name).into(),
        race: form.text(names.race).into(),
        background: form.text(names.background).into(),
        classes: typed::classes(form.text(names.class), form.number(names.level), rules),
        biography: form.text(names.backstory).into(),
        scores_include_gear: true,
        casting_ability: terms::ability(text::head(form.text(names.casting_ability), 3))
            .and_then(|key| ABILITIES.iter().position(|own| *own == key)),
        ..Imported5e::default()
    };
    match &mut imported.classes[..] {
        [] => imported.left_out.push(LeftOut::NotInFile(Missing::Classes)),
        [only] if only.subclass.is_empty() => only.subclass = form.text(names.subclass).into(),
        _ => {}
    }
    if !scores(form, layout, &mut imported) {
        let is_blank = form.fields.iter().all(|field| field.value.is_empty() || field.is_box);
        return Err(if is_blank && names.name.split('|').any(|name| form.has(name)) {
            PdfError::Blank
        } else {
            PdfError::OtherForm
        });
    }
    imported.left_out.extend((form.lost > 0).then_some(LeftOut::DamagedFields(form.lost)));
    numbers(form, names, layout, &mut imported);
    checks(form, layout, &mut imported);
    lists::read(form, layout, rules, &mut imported);
    spells::read(form, layout, &mut imported);
    imported.experience(&form.text(names.experience).into());
    for (heading, name) in names.notes {
        imported.notes.extend(
            Some(form.text(name))
                .filter(|words| !words.is_empty())
                .map(|words| format!("{heading}: {words}")),
        );
    }
    keep_unknown_pages(form, &mut imported);
    Ok(imported)
}

/// Players add pages of their own to a sheet, most often for more spells.
fn keep_unknown_pages(form: &Form, imported: &mut Imported5e) {
    for mut fields in form.unknown_pages().take(MOST_UNKNOWN_PAGES) {
        let number = fields[0].page + 1;
        fields.truncate(MOST_UNKNOWN_LINES);
        let words = text::joined(fields.iter().map(|field| &field.value), "\n");
        imported.notes.push(format!("Page {number}: {words}"));
        imported.notices.push(Notice::UnknownPage(number));
        let lines = fields.iter().map(|field| (field.value.clone(), form.is_ticked_beside(field)));
        imported.unknown_lists.push(lines.collect());
    }
}

/// Players put the score in either of its two boxes. Says whether the sheet has any.
fn scores(form: &Form, layout: Layout, imported: &mut Imported5e) -> bool {
    let boxes: [[&str; 2]; 6] = std::array::from_fn(|at| {
        let (key, short, [score, bonus, ..]) =
            (ABILITIES[at], &ABILITIES[at][..3], ABILITIES_OF_2024[at]);
        match layout {
            Layout::Of2024 => {
                [format!("{short}score|text{score}"), format!("{short}mod|text{bonus}")]
            }
            _ => {
                [format!("{short}|{short}score|{key}"), format!("{short}mod|{short}bonus|{key}mod")]
            }
        }
        .map(|names| form.text(&names))
    });
    // A modifier may have no sign, but six of them add up to far less than six scores.
    let total =
        |side: usize| boxes.iter().filter_map(|both| typed::first_number(both[side])).sum::<i64>();
    let usual = usize::from(total(1) > total(0));
    let holds_scores = total(usual) > 6 * HIGHEST_USUAL_MODIFIER;
    for (at, both) in boxes.iter().enumerate() {
        let [first, second] = [both[usual], both[1 - usual]];
        let score = score_in(first, second, holds_scores);
        let guess =
            typed::first_number(first).or(typed::first_number(second)).filter(|_| score.is_none());
        imported.notices.extend(guess.map(|_| Notice::ScoreFromModifier(ABILITIES[at])));
        let score = score.or(guess.map(|bonus| 10 + 2 * bonus));
        imported.own_scores[at] = imported.score_or_ten(at, score).clamp(0, 1_000);
    }
    boxes.iter().flatten().any(|written| typed::first_number(written).is_some())
}

/// The score among an ability's two boxes. `first` is the one that this player mostly uses for it,
/// and `holds_scores` says that its numbers are too high to be modifiers.
fn score_in(first: &str, second: &str, holds_scores: bool) -> Option<i64> {
    let unsigned = |written: &str| {
        typed::first_number(written).filter(|_| !written.starts_with(['+', '-', '−', '–']))
    };
    let is_score = |number: &i64| {
        *number > HIGHEST_USUAL_MODIFIER || typed::first_number(first) == Some(modifier(*number))
    };
    let other = unsigned(second)
        .filter(|other| is_score(other) && Some(*other) > typed::first_number(first));
    other.or(unsigned(first).filter(|own| holds_scores || *own > HIGHEST_USUAL_MODIFIER))
}

fn numbers(form: &Form, names: &Names, layout: Layout, imported: &mut Imported5e) {
    for (key, name) in names.numbers {
        imported.show(key, form.number(name).filter(|number| *number > 0 || key == "initiative"));
    }
    for (key, name) in names.stocks {
        imported.resource_amount(
            key,
            typed::grouped_number(form.text(name)).map(|amount| amount.max(0)),
        );
    }
    for (key, first) in ["death_successes", "death_failures"].into_iter().zip(names.death_saves) {
        imported.resource_amount(
            key,
            (first..first + 3).filter(|at| form.is_marked(&format!("checkbox{at}"))).count() as i64,
        );
    }
    imported.resource_amount("inspiration", i64::from(form.is_marked(names.inspiration)));
    // A class that we lack has its die here.
    let dice = ["hdtotal", "hd", "total", "hitdicemax|text17"]
        .iter()
        .filter(|name| name.contains("text") == (layout == Layout::Of2024));
    let die = dice
        .filter_map(|name| typed::first_number(form.text(name).split_once(['d', 'D'])?.1))
        .next();
    if let [only] = &mut imported.classes[..] {
        only.class.die = die.filter(|die| [4, 6, 8, 10, 12].contains(die)).map(|die| die as u32);
    }
}

fn checks(form: &Form, layout: Layout, imported: &mut Imported5e) {
    let mut all = Vec::new();
    let mut read = |key: &str, [value, mark]: [String; 2]| {
        all.push((key.to_owned(), form.number(&value), form.is_marked(&mark)))
    };
    for (at, key) in ABILITIES.iter().enumerate() {
        let (short, [.., value, mark]) = (&key[..3], ABILITIES_OF_2024[at]);
        read(
            &format!("{key}_save"),
            match layout {
                Layout::Of2024 => [format!("text{value}"), format!("checkbox{mark}")],
                _ => [
                    format!("st{key}|{short}save"),
                    format!(
                        "{short}prof|st{short}box|{short}saveprof|{short}savecheck|checkbox{}",
                        SAVE_BOXES[at]
                    ),
                ],
            },
        );
    }
    for (at, (key, ability, ..)) in SKILLS.into_iter().enumerate() {
        let (name, [value, mark]) = (loose(key), SKILLS_OF_2024[at]);
        let start = key.split('_').next().unwrap_or(key);
        read(
            key,
            match layout {
                Layout::Of2024 => [format!("text{value}"), format!("checkbox{mark}")],
                _ => [
                    format!("{name}|{start}|{name}{}", &ABILITIES[ability][..3]),
                    format!("{name}prof|{name}box|{name}check|checkbox{}", 23 + at),
                ],
            },
        );
    }
    let (saves, skills) = all.split_at(ABILITIES.len());
    for group in [saves, skills] {
        let has_marks = group.iter().any(|(.., is_marked)| *is_marked);
        for (key, total, is_marked) in group {
            imported.show_check(key, *total, has_marks.then_some(*is_marked));
        }
    }
}

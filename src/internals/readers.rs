//! Each parser that we wrote, followed by what the program would do with all that it accepts.
//! A fault shows as a panic.

use std::hint::black_box;
use std::sync::Arc;

use crate::dice::{Expression, Generator, Seed};
use crate::exchange::packs::{self, PackFormat};
use crate::exchange::{self, Options, workbooks};
use crate::games::adventure::Run;
use crate::games::payday::{Move, PayDay, Phase, Style, Table};
use crate::games::{IgnoreEvents, PlayerIdentity, Rules};
use crate::library::{decode_board, decode_game, decode_pack, decode_ruleset};
use crate::roster::{Character, LevelUp, Party, PlayAction, UseRequest, check_name, generate};
use crate::rules::compendium::{Compendium, Pack};
use crate::rules::{RollRequest, Ruleset, Rulesets, ValueRef, arithmetic};
use crate::wording::compendium::describe;
use crate::wording::games::{adventure as tale, payday as words};

/// Gives `None` if the bytes are refused.
pub type Reader = fn(&[u8]) -> Option<()>;

pub const READERS: &[(&str, Reader)] = &[
    ("dice", dice),
    ("formula", formula),
    ("ruleset", ruleset),
    ("board", board),
    ("payday", payday),
    ("records", records),
    ("adventure", adventure),
    ("import", import),
    ("encounter", super::encounters::read),
    ("ods", ods),
    ("xlsx", xlsx),
    ("pdf", import),
    ("pdf-fields", pdf_fields),
    ("character-xml", import),
    ("avrae", import),
    ("foundry", import),
    ("pack", pack),
    ("5etools", five_e_tools),
    ("fight-club", fight_club),
];

fn chance() -> Generator {
    Generator::new(&Seed::new("1"))
}

fn dice(bytes: &[u8]) -> Option<()> {
    let expression = Expression::parse(str::from_utf8(bytes).ok()?).ok()?;
    black_box(expression.doubled().roll(&mut chance()).ok());
    let roll = expression.roll(&mut chance()).ok()?;
    let again = Expression::parse(&expression.to_string()).expect("what we print to be read");
    assert_eq!(again.roll(&mut chance()).ok().map(|roll| roll.total), Some(roll.total));
    let odds = expression.odds().ok()?;
    assert!(odds.cut() > 0.0 || (odds.min()..=odds.max()).contains(&roll.total));
    let all: f64 = odds.outcomes().iter().map(|(_, chance)| chance).sum();
    assert!((all + odds.cut() - 1.0).abs() < 1e-6, "the chances add up to {all}");
    Some(())
}

fn formula(bytes: &[u8]) -> Option<()> {
    let formula = str::from_utf8(bytes).ok()?;
    black_box(arithmetic(formula));
    let file = serde_json::json!({
        "format": "hearthside-ruleset", "version": 1, "id": "x", "name": "X", "max_level": 3,
        "attributes": [{ "key": "a", "name": "A", "min": -9, "max": 9, "start": 0 }],
        "tables": { "t": { "1": 2, "5": 3 } },
        "values": [{ "key": "v", "name": "V", "formula": formula }],
    });
    ruleset(file.to_string().as_bytes())
}

fn ruleset(bytes: &[u8]) -> Option<()> {
    let rules = std::sync::Arc::new(decode_ruleset(bytes).ok()?);
    let character = generate(&rules, 1, rules.max_level.min(2), &mut chance(), &|_| true).pop()?;
    play(&character, &rules);
    Some(())
}

/// Reads the whole sheet, rolls all that can be rolled, and does some things to the character.
fn play(character: &Character, rules: &Ruleset) {
    let sheet = character.sheet(rules);
    black_box((character.outline(rules), sheet.warnings()));
    for value in &rules.values {
        let request = RollRequest { critical: true, ..RollRequest::of(ValueRef::of(&value.key)) };
        black_box(sheet.roll(&request, &[], &mut chance()).ok());
    }
    let rests = rules.rests.iter().map(|rest| PlayAction::Rest(rest.key.clone()));
    for act in
        [PlayAction::Damage(7.into()), PlayAction::Heal(3), PlayAction::LevelUp(LevelUp::default())]
            .into_iter()
            .chain(rests)
            .chain(sheet.usables().iter().map(|usable| UseRequest::of(usable).into()))
    {
        if let Ok((after, _)) = character.apply(rules, &act) {
            assert_can_be_stored(&after);
        }
    }
}

fn assert_can_be_stored(character: &Character) {
    let stored = serde_json::to_string(character).expect("a character that can be written");
    serde_json::from_str::<Character>(&stored).expect("a character that can be read again");
}

fn board(bytes: &[u8]) -> Option<()> {
    let rules = PayDay::new(decode_board(bytes).ok()?, 2).ok()?;
    black_box(words::rules(rules.board()));
    let (mut state, mut chance) = (rules.opening(), chance());
    while state.phase != Phase::Over {
        for choice in rules.options(&state) {
            black_box(words::choice_name(&rules, &state, choice));
            black_box(words::choice_effect(&rules, &state, choice));
        }
        let choice = Style::Normal.choose(&rules, &state);
        rules.play(&mut state, &choice, &mut chance, &mut IgnoreEvents).expect("a legal move");
    }
    Some(())
}

fn payday(bytes: &[u8]) -> Option<()> {
    let mut table: Table = decode_game(bytes).ok()?;
    while !table.is_over() {
        let options = table.record.rules().options(table.record.state());
        table.play_on(options.first().copied().unwrap_or(Move::Roll)).expect("a legal move");
    }
    black_box((words::describe(&table), words::result_for(&table, 0), table.net_worth_by_turn(1)));
    black_box(table.turning_points());
    table.undo();
    Some(())
}

fn records(bytes: &[u8]) -> Option<()> {
    use crate::wording::games::records::standing;
    let records = crate::library::decode_records(bytes).ok()?;
    black_box(
        records
            .standings()
            .iter()
            .map(|(mode, one)| format!("{mode}{}", standing(one)))
            .collect::<String>(),
    );
    black_box((records.achievements(), records.deepest_open(), records.dailies()));
    Some(())
}

fn adventure(bytes: &[u8]) -> Option<()> {
    // Few changes to a run's rules still fit its moves, so they are tried with no moves too.
    let mut file: serde_json::Value = serde_json::from_slice(bytes).ok()?;
    let rules = serde_json::from_value(file.pointer_mut("/record/rules")?.take()).ok()?;
    go_on(Run::new(String::new(), PlayerIdentity::named("A"), rules, Seed::new("1")));
    decode_game(bytes).ok().map(go_on)
}

fn go_on(mut run: Run) {
    black_box(run.hint());
    for _ in 0..30 {
        let (rules, state) = (run.rules(), run.state());
        for group in rules.choice_groups(state) {
            black_box((tale::describe(&run), tale::detail(group.subject, rules, state)));
            black_box(group.choices.iter().map(|one| one.preview.to_string()).collect::<String>());
        }
        let Some(answer) = rules.options(state).first().copied() else { break };
        run.record.play(answer).expect("a legal move");
    }
    black_box((tale::describe(&run), tale::result(&run)));
    run.rewind(1);
}

/// Roster files are among what it reads.
fn import(bytes: &[u8]) -> Option<()> {
    let rulesets = Rulesets::default();
    let reading = exchange::read(bytes, &rulesets, &Options::default(), &|_| true).ok()?;
    let characters: Vec<Arc<Character>> =
        reading.characters.into_iter().take(1).map(|imported| imported.character).collect();
    for character in &characters {
        assert!(check_name(&character.name).is_ok());
        assert_can_be_stored(character);
        let rules = rulesets.or_missing(&character.ruleset);
        play(character, &rules);
        if exchange::is_fifth(&rules) {
            black_box(exchange::foundry(character, &rules).ok());
        }
    }
    black_box(Party::of(&characters, &rulesets));
    black_box(exchange::csv(&characters, &rulesets, &|_| true).ok());
    black_box(exchange::markdown(&characters, &rulesets, &|_| true).ok());
    Some(())
}

/// The rows inside a workbook, since a changed byte of the archive would only fail its checksum.
fn ods(rows: &[u8]) -> Option<()> {
    import(&workbooks::ods(str::from_utf8(rows).ok()?))
}

fn xlsx(rows: &[u8]) -> Option<()> {
    import(&workbooks::xlsx(str::from_utf8(rows).ok()?))
}

/// The fields of a sheet, since few changed bytes of a PDF would reach one.
fn pdf_fields(fields: &[u8]) -> Option<()> {
    import(&exchange::forms::pdf(str::from_utf8(fields).ok()?))
}

fn pack(bytes: &[u8]) -> Option<()> {
    let pack = decode_pack(bytes).ok()?;
    let rulesets = Rulesets::default();
    let rules = rulesets.get(pack.rulesets.first()?)?;
    pack.check(rules).ok()?;
    use_pack(pack, rules);
    Some(())
}

fn five_e_tools(bytes: &[u8]) -> Option<()> {
    imported_pack(bytes, PackFormat::FiveETools)
}

fn fight_club(bytes: &[u8]) -> Option<()> {
    imported_pack(bytes, PackFormat::FightClub)
}

/// Whatever an importer gives must suit both 5E rulesets.
fn imported_pack(bytes: &[u8], format: PackFormat) -> Option<()> {
    let text = str::from_utf8(bytes).ok()?;
    if PackFormat::of(text) != Some(format) {
        black_box(packs::refusal(text));
        return None;
    }
    let rulesets = Rulesets::default();
    let all = Pack::USUAL_RULESETS.map(|id| rulesets.or_missing(id));
    let imported = packs::read(text, format, "file", &|_| false, &all[0], &|_| true).ok()?;
    black_box(imported.notes.iter().map(ToString::to_string).collect::<String>());
    for rules in &all {
        imported.pack.check(rules).expect("a pack that suits the ruleset");
    }
    use_pack(imported.pack, &all[0]);
    Some(())
}

/// Stores it, reads it again, and describes each entry as the compendium has it.
fn use_pack(pack: Pack, rules: &Arc<Ruleset>) {
    let mut file = pack.written();
    (file["format"], file["version"]) = ("hearthside-pack".into(), 1.into());
    let again = decode_pack(format!("{file:#}").as_bytes()).expect("a pack that can be read again");
    assert_eq!(again.entries().len(), pack.entries().len());
    let compendium = Compendium::new(rules.clone(), vec![pack.into()]);
    for entry in again.entries().iter().filter_map(|entry| compendium.with_id(&entry.id)) {
        black_box(describe(entry, &compendium).to_string());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, path::Path};

    #[test]
    fn each_seed_is_accepted_unless_its_name_says_that_it_is_refused() {
        for (name, read) in READERS {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(name);
            for seed in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                let is_refused = seed.file_name().to_string_lossy().starts_with("refused-");
                let bytes = fs::read(seed.path()).unwrap();
                assert_eq!(read(&bytes).is_none(), is_refused, "{}", seed.path().display());
            }
        }
    }
}

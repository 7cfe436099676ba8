//! The sheet's lists, a row at a time.

use indexmap::IndexMap;

use super::fields::Fields;
use super::gear;
use crate::exchange::fifth::{Comeback, Imported5e, SpellHeader, typed};
use crate::exchange::lenient::Lenient;
use crate::exchange::prose::terms;
use crate::exchange::{LeftOut, plain};
use crate::text;

/// `rows` has every row, by its list and its id.
pub fn read(
    section: &str,
    row: &Fields,
    rows: &IndexMap<(&str, &str), Fields>,
    imported: &mut Imported5e,
) {
    let field = |name: &str| row.get(name).text();
    match (section, section.strip_prefix("spell-")) {
        ("inventory", _) => {
            imported.items.push(gear::read(row, rows.get(&("attack", field("itemattackid")))))
        }
        ("attack", _) if !row.get("itemid").is_truthy() && !row.get("spellid").is_truthy() => {
            let damage =
                [field("atkdmgtype"), field("dmgbase")].into_iter().find(|one| !one.is_empty());
            imported.attack(
                field("atkname"),
                typed::first_number(field("atkbonus")),
                damage.unwrap_or_default(),
                field("atk_desc"),
            );
        }
        ("traits", _) => {
            let kind = if field("source") == "Feat" { "feat" } else { "feature" };
            imported.entry(kind, field("name")).described(plain::paragraphs(field("description")));
        }
        ("resource", _) => {
            // One that counts an item, such as arrows, is that item's quantity.
            for key in ["resource_left", "resource_right"]
                .into_iter()
                .filter(|key| !row.get(&format!("{key}_itemid")).is_truthy())
            {
                imported.count(
                    field(&format!("{key}_name")),
                    row.number(key),
                    row.most(key),
                    Comeback::Never,
                );
            }
        }
        ("proficiencies", _) => imported.proficiencies.push(field("name").into()),
        ("tool", _) => imported.proficiencies.push(field("toolname").into()),
        (_, Some(level)) => spell(row, text::parse_number(level).unwrap_or(0), imported),
        ("attack" | "hpmod", _) => {}
        (other, _) => imported.left_out.push(LeftOut::List(text::head(other, 40).into())),
    }
}

fn spell(row: &Fields, level: i64, imported: &mut Imported5e) {
    let field = |name: &str| row.get(name).text();
    let header = SpellHeader {
        school: field("spellschool"),
        time: field("spellcastingtime"),
        range: field("spellrange"),
        duration: field("spellduration"),
        is_ritual: row.get("spellritual").is_truthy(),
        needs_concentration: row.get("spellconcentration").is_truthy(),
    };
    let higher = Some(field("spellathigherlevels"))
        .filter(|higher| !higher.is_empty())
        .map(|higher| plain::titled("At Higher Levels", higher));
    let text = plain::paragraphs(&text::joined(
        [field("spelldescription").to_owned()].into_iter().chain(higher),
        "\n",
    ));
    let spell = imported.spell(field("spellname"), level, row.get("spellprepared").is_truthy());
    spell.read_spell(&header, text);
    spell.is_always_prepared = row.get("innate").is_truthy();
    let ability = field("spell_ability").trim_start_matches("@{").split('_').next();
    spell.entry.cast_as = ability.and_then(terms::ability).map(Into::into);
    // The dice that the player has typed stand in where the text has none.
    if spell.own.outcomes().all(|outcome| outcome.amounts().next().is_none()) {
        spell.entry.dice =
            typed::dice_and_bonus(field("spelldamage")).map(|(dice, _)| dice).unwrap_or_default();
    }
}

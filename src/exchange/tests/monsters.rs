use serde_json::{Value, json};

use super::{Imported, one};
use crate::roster::{Character, CharacterId};
use crate::rules::Rulesets;
use crate::rules::compendium::{Compendium, kind};

/// Challenge 5, so with a proficiency bonus of 3. Strength 16, Dexterity 12, Constitution 14 and Wisdom 18.
pub fn npc() -> Value {
    serde_json::from_str(include_str!("../../../tests/fixtures/other-tools/foundry-monster.json"))
        .unwrap()
}

fn action(block: &Value, name: &str) -> Value {
    block["actions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|action| action["name"] == name)
        .unwrap()
        .clone()
}

#[test]
fn an_npc_has_a_sheet_with_foundry_s_numbers() {
    let matron = one(&json!({ "actor": npc() }));
    assert_eq!(
        [matron.character.ruleset.as_str(), &matron.character.calling(), &matron.notes],
        ["5e-2024", "Large fey", ""]
    );
    assert_eq!(
        [matron.attack("Root"), matron.attack("Sling")],
        [(7, "2d6 + 4".into()), (4, "1d4 + 1".into())]
    );
    let keys = [
        "max_hp",
        "armor_class",
        "constitution_save",
        "spell_save_dc",
        "spell_attack",
        "spell_slots_2",
        "spell_slots_3",
        "spell_slots_3_max",
    ];
    assert_eq!(matron.numbers(keys), [65, 14, 5, 15, 7, 3, 1, 2]);
}

#[test]
fn its_stat_block_is_whole_by_itself() {
    let block = one(&npc()).content("Fen Matron").written();
    let (numbers, root, gas) =
        (&block["monster"], action(&block, "Root"), action(&block, "Marsh Gas"));
    assert_eq!(
        [
            &numbers["hp"],
            &numbers["armor_class"],
            &numbers["xp"],
            &numbers["saves"]["constitution"]
        ],
        [65, 14, 1_800, 5]
    );
    assert_eq!(block["grants"]["resistances"], json!(["cold"]));
    assert_eq!(
        block["grants"]["also"],
        json!([{ "resistances": ["slashing"], "only": "against nonmagical attacks" }])
    );
    assert_eq!(
        action(&block, "Multiattack")["multiattack"],
        json!([{ "count": 2, "of": ["Root"] }])
    );
    let damage =
        json!([{ "dice": "2d6+4", "type": "bludgeoning" }, { "dice": "1d4", "type": "poison" }]);
    assert_eq!(
        root["hit"],
        json!({ "damage": damage, "conditions": ["prone"], "max_size": "medium" })
    );
    assert!(root["text"].as_str().unwrap().starts_with("Melee Attack Roll: +7, reach 10 ft. Hit: 11 (2d6 + 4) bludgeoning damage plus 2 (1d4) poison damage."));
    assert_eq!([&gas["dc"], &gas["recharge"], &gas["area"]["size"]], [13, 5, 15]);
    assert_eq!(action(&block, "Spellcasting")["slots"], json!([4, 3, 2]));
}

#[test]
fn our_monsters_go_to_foundry_and_come_back_with_their_numbers() {
    for id in ["5e-2014", "5e-2024"] {
        let compendium = Compendium::new(Rulesets::default().or_missing(id), Vec::new());
        let all = compendium.of_kind(kind::MONSTER).iter().step_by(16);
        for ours in all
            .chain(compendium.named(kind::MONSTER, "Mage"))
            .filter(|one| one.monster.as_ref().is_some_and(|own| own.hp.is_some()))
        {
            let character =
                Character::of_monster(CharacterId::default(), ours, &compendium).unwrap();
            let back = one(&Imported { character, notes: String::new() }.exported());
            let (ours, theirs) = (ours.written(), back.content(&ours.name).written());
            for key in ["hp", "armor_class", "attributes", "challenge", "legendary_actions"] {
                assert_eq!(
                    theirs["monster"][key], ours["monster"][key],
                    "{key} of {}",
                    ours["name"]
                );
            }
            for own in ours["actions"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|one| one["to_hit"].is_number() && one["attack"].is_string())
            {
                let back = action(&theirs, own["name"].as_str().unwrap());
                assert_eq!(
                    [&back["to_hit"], &back["hit"]["damage"][0]["dice"]],
                    [&own["to_hit"], &own["hit"]["damage"][0]["dice"]],
                    "{}",
                    ours["name"]
                );
            }
        }
    }
}

use super::from_bytes;

pub const CHARACTER: &str =
    include_str!("../../../tests/fixtures/other-tools/fight-club-character.xml");

#[test]
fn a_character_is_the_sum_of_what_has_been_given_them() {
    let ketta = from_bytes(CHARACTER);
    assert_eq!(
        [ketta.character.calling().as_str(), ketta.character.choice("subclass").unwrap()],
        ["Marsh Elf Cleric 3", "Life Domain"]
    );
    // A `mod` with no type is Strength's, and one under `autolevel` has not been reached.
    assert_eq!(
        ketta.numbers([
            "strength",
            "wisdom",
            "max_hp",
            "hp",
            "speed",
            "initiative",
            "perception",
            "gp"
        ]),
        [14, 16, 25, 18, 35, 7, 5, 40]
    );
    // Scale mail 14, Dexterity 2 and the ring. The shield is only carried.
    assert_eq!(
        [ketta.numbers(["armor_class"]), ketta.without("Heron Ring").numbers(["armor_class"])],
        [[17], [16]]
    );
    assert_eq!(ketta.numbers(["spell_slots_1", "spell_slots_2", "channel_divinity"]), [1, 2, 0]);
    assert_eq!(ketta.spells(["Guiding Bolt", "Bane"]), [(1, true), (1, false)]);
    assert_eq!(ketta.dice_of("Reed Dart"), ["1d8"]);
}

#[test]
fn a_game_master_s_character_has_totals() {
    let osric = from_bytes(include_str!("../../../tests/fixtures/other-tools/game-master.xml"));
    assert_eq!(
        [osric.character.name.as_str(), &osric.character.calling()],
        ["Osric Vane", "Half-Orc Fighter 3 / Rogue 1"]
    );
    assert_eq!(
        osric.numbers(["strength", "armor_class", "max_hp", "hp", "strength_save", "athletics"]),
        [16, 16, 35, 20, 5, 7]
    );
    assert_eq!(osric.attack("Longsword"), (6, "1d8 + 4".into()));
}

#[test]
fn a_cantrip_of_two_kinds_of_dice_grows_and_a_counter_can_be_spent() {
    let knell = "<spell><name>Moth Knell</name><time>1 action</time><text>The target must succeed on a Wisdom saving throw or take 1d8 necrotic damage. \
        The damage increases by one die at 5th level (2d8 or 2d12) and 11th level (3d8 or 3d12).</text></spell>";
    let more = "<tracker><label>Moth Dust</label><value>4</value><formula>5</formula></tracker></character>";
    let file = CHARACTER
        .replace("<level>3<", "<level>5<")
        .replace("</class>", &format!("{knell}</class>"));
    let cleric = super::from_bytes(file.replace("</character>", more));
    assert_eq!(cleric.dice_of("Moth Knell"), ["2d8"]);
    assert_eq!(cleric.uses("Moth Dust"), (4, 5));
    assert_eq!(cleric.content("Moth Dust").actions[0].cost, Some(1));
}

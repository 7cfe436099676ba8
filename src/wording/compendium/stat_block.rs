//! A monster's stat block.

use tr::tr;

use super::action::Shown;
use super::amount::dice;
use super::card::{Card, Paragraph, ScoreCell, Section, Target};
use super::grants::distances;
use super::timing::feet;
use super::writer::{Writer, remarked, spaced};
use crate::rules::compendium::{Activation, Grants, Monster};
use crate::text::{self, joined};

impl Writer<'_> {
    pub fn stat_block(&self, monster: &Monster, card: &mut Card) {
        let none = Grants::default();
        let grants = self.entry.grants.as_deref().unwrap_or(&none);
        let number = |number: Option<u32>, remark: &str| {
            number.map(|number| remarked(&number.to_string(), remark)).unwrap_or_default()
        };
        let hit_dice = monster.hit_dice.as_ref().map(dice).unwrap_or_default();
        let initiative = monster.initiative.map(|bonus| ("initiative", String::new(), bonus));
        card.facts.extend([
            Paragraph::new(tr!("Armour Class"), number(monster.armor_class, &monster.armor_from)),
            Paragraph::new(tr!("Armour"), number(monster.armor, &monster.armor_from)),
            Paragraph::new(self.health_name(), number(monster.hp, &hit_dice)),
            Paragraph::new(tr!("Speed"), speeds(grants)),
            self.bonuses(tr!("Initiative"), initiative),
        ]);
        card.scores = self.scores(monster);
        let skills = monster.skills.iter().map(|(key, bonus)| (&**key, self.value(key), *bonus));
        let passive =
            monster.passive_perception.map(|score| tr!("passive Perception {score}", score));
        let listed = |list: &dyn Fn(&Grants) -> String| {
            let parts = grants.parts().into_iter().map(|part| (list(part), &part.only));
            let parts = parts.filter(|(words, _)| !words.is_empty());
            joined(parts.map(|(words, only)| joined([&words, only], " ")), "; ")
        };
        let senses = listed(&|part| joined(distances(&part.senses), ", "));
        let xp = monster.xp.map(|xp| tr!("{xp} XP", xp = text::grouped(xp.into())));
        let challenge = match (monster.challenge.as_str(), xp) {
            ("", Some(xp)) => remarked(&tr!("no rating"), &xp),
            (rating, xp) => remarked(rating, &xp.unwrap_or_default()),
        };
        card.details.extend([
            self.bonuses(tr!("Skills"), skills),
            Paragraph::new(tr!("Vulnerable to"), listed(&|part| part.vulnerabilities.join(", "))),
            Paragraph::new(tr!("Resists"), listed(&|part| part.resistances.join(", "))),
            Paragraph::new(tr!("Immune to"), listed(&|part| part.immunities.join(", "))),
            Paragraph::new(
                tr!("Condition Immunities"),
                listed(&|part| self.conditions(&part.condition_immunities).join(", ")),
            ),
            Paragraph::new(tr!("Gear"), &monster.gear),
            Paragraph::new(tr!("Senses"), joined([senses, passive.unwrap_or_default()], ", ")),
            Paragraph::new(tr!("Languages"), &monster.languages),
            Paragraph::new(tr!("Challenge"), challenge),
        ]);
        card.sections.extend(self.actions_by_activation(monster));
    }

    pub fn health_name(&self) -> String {
        let health = self.rules.health.as_ref().map(|health| health.resource.at);
        health.map_or_else(|| tr!("Hit Points"), |at| self.rules.resources[at].name.clone())
    }

    /// Each bonus comes with the key of its value and the name to show, and can be rolled.
    fn bonuses<'k>(
        &self,
        lead: String,
        all: impl IntoIterator<Item = (&'k str, String, i32)>,
    ) -> Paragraph {
        let mut paragraph = Paragraph::new(lead, "");
        for (key, name, bonus) in all {
            let words = joined([name, text::integer(bonus.into(), true)], " ");
            paragraph.text = joined([&paragraph.text, &words], ", ");
            let roll = self.roll_with(key, bonus.into());
            paragraph.anchors.extend(roll.map(|dice| (words, Target::Roll(dice))));
        }
        paragraph
    }

    fn scores(&self, monster: &Monster) -> Vec<ScoreCell> {
        let cell = |(attribute, score, modifier): (&crate::rules::Attribute, i32, Option<i64>)| {
            let rolls = || {
                let key = &self.rules.values[attribute.beside.as_ref()?.at].key;
                let rolled = |bonus: i64| Some((bonus, self.roll_with(key, bonus)?));
                let save = monster.saves.get(&attribute.key).map(|save| i64::from(*save));
                Some([rolled(modifier?)?, rolled(save.or(modifier)?)?])
            };
            let (name, short) = (attribute.name.clone(), attribute.short.clone());
            ScoreCell { name, short, score, rolls: rolls() }
        };
        monster.scores(self.rules).into_iter().map(cell).collect()
    }

    fn actions_by_activation(&self, monster: &Monster) -> [Section; 5] {
        let mut sections = [
            tr!("Traits"),
            tr!("Actions"),
            tr!("Bonus Actions"),
            tr!("Reactions"),
            tr!("Legendary Actions"),
        ]
        .map(|heading| Section { heading, paragraphs: Vec::new() });
        let legendary = monster.legendary_actions.map(|count| {
            tr!("{count} each round, one at a time, at the end of another creature's turn.", count)
        });
        sections[4].paragraphs.extend(legendary.map(|words| Paragraph::new("", words)));
        let mut last = 0;
        for action in &self.entry.actions {
            last = match action.activation {
                Activation::Trait => 0,
                // What follows from an action, such as a later save, stays with it.
                Activation::Free | Activation::OnHit => last,
                Activation::Action | Activation::Takes(_) => 1,
                Activation::BonusAction => 2,
                Activation::Reaction => 3,
                Activation::LegendaryAction => 4,
            };
            sections[last].paragraphs.extend(self.action(action, Shown::Activation));
        }
        sections
    }
}

fn speeds(grants: &Grants) -> String {
    let of_part = |part: &Grants| {
        let speeds = part.speeds.iter().map(|(way, speed)| match way.as_str() {
            "walk" => feet(*speed),
            "fly" if part.hovers => tr!("fly {speed} (hover)", speed = feet(*speed)),
            other => format!("{} {}", spaced(other), feet(*speed)),
        });
        Some(joined(speeds, ", "))
            .filter(|words| !words.is_empty())
            .map(|words| joined([&words, &part.only], " "))
    };
    joined(grants.parts().into_iter().filter_map(of_part), "; ")
}

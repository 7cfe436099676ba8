//! `records`.

use serde_json::{Value, json};
use tr::tr;

use super::{Context, Failure};
use crate::games::records::Achievement;
use crate::library::{self, local_time};
use crate::text;
use crate::wording::games::records as words;

/// How many games the text lists. The JSON has them all.
const LATEST: usize = 10;

pub fn run(context: &mut Context) -> Result<(), Failure> {
    let (records, today) = (context.library.records()?, library::now().date);
    let (standings, earned) = (records.standings(), records.achievements());
    let modes = standings.iter().map(|(mode, standing)| {
        let best = standing.best.map(|best| best.score);
        json!({"game": mode.game, "depth": mode.depth, "board": Some(&mode.board).filter(|name| !name.is_empty()), "played": standing.played, "won": standing.won, "best": best, "streak": standing.streak})
    });
    let achievements = Achievement::ALL.map(|one| {
        json!({"id": one.id(), "name": one.to_string(), "how": words::how_to_earn(one), "earned": earned.contains(&one)})
    });
    let result = json!({
        "games": records.games, "bests": modes.collect::<Value>(), "streak": records.streak(),
        "dailies": records.dailies(), "daily_streak": records.daily_streak(today),
        "deepest_open": records.deepest_open(), "achievements": achievements,
    });
    context.out.either(&result, |out| {
        if records.games.is_empty() {
            out.say(&tr!("No game has been finished yet."))?;
        } else {
            out.table(
                standings.iter().map(|(mode, one)| vec![mode.to_string(), words::standing(one)]),
            )?;
            out.say(&format!(
                "\n{}\n{}\n",
                words::streak(records.streak()),
                words::daily_streak(records.daily_streak(today))
            ))?;
            let latest = records.games.iter().rev().take(LATEST);
            out.table(latest.map(|one| {
                vec![
                    local_time(one.ended.when),
                    text::name(&one.player, 40),
                    text::name(&one.text, 300),
                ]
            }))?;
        }
        out.say(&format!("\n{}", words::earned(earned.len())))?;
        let mark = |one| if earned.contains(&one) { "✓" } else { "·" };
        out.table(
            Achievement::ALL
                .map(|one| vec![format!("{} {one}", mark(one)), words::how_to_earn(one)]),
        )
    })
}

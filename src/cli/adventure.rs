//! `adventure play`, `solve` and `simulate`.

use std::io::{self, BufRead, Read};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};
use serde_json::{Value, json};

use super::failure::misuse;
use super::flags::up_to;
use super::{Context, Failure, Luck, progress, warn};
use crate::dice::Seed;
use crate::games::PlayerIdentity;
use crate::games::adventure::{
    self, Adventure, Answer, Bot, Classic, Delve, Held, Item, Knack, Outcome, Run, words,
};
use crate::library::{self, BestRun};
use crate::text;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a run, reading one answer a line from standard input
    Play(Play),
    /// Print answers that win a Delve
    Solve(Delver),
    /// Let a bot play many Delves, and print how many it wins
    Simulate(Simulate),
}

#[derive(Debug, Args)]
pub struct Delver {
    /// The id or name of a roster character, who brings a knack to a Delve
    #[arg(long, value_name = "WHO")]
    character: Option<String>,
    /// Which knack, if the character's highest attributes tie [default: the first]
    #[arg(long, value_parser = knack(), requires = "character")]
    knack: Option<Knack>,
    #[command(flatten)]
    luck: Luck,
    /// Use today's seed
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
}

#[derive(Debug, Args)]
pub struct Play {
    /// Which game to play
    #[arg(long, value_enum, default_value_t = Mode::Classic)]
    mode: Mode,
    #[command(flatten)]
    delver: Delver,
    /// All of Classic's offers, in order
    #[arg(long, value_name = "sword,gold,…")]
    items: Option<String>,
}

#[derive(Debug, Args)]
pub struct Simulate {
    /// How many dungeons to play, up to 1,000,000,000
    #[arg(long, value_parser = up_to(1_000_000_000_u64))]
    games: u64,
    /// How to play
    #[arg(long, value_enum)]
    bot: Strategy,
    /// A knack to play with
    #[arg(long, value_parser = knack())]
    knack: Option<Knack>,
    #[command(flatten)]
    luck: Luck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Mode {
    Classic,
    Delve,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Strategy {
    Random,
    Greedy,
    Planner,
}

fn knack() -> impl TypedValueParser<Value = Knack> {
    PossibleValuesParser::new(Knack::ALL.map(Knack::name))
        .try_map(|name| Knack::called(&name).ok_or("no such knack"))
}

pub fn run(context: &mut Context, command: &Command) -> Result<(), Failure> {
    match command {
        Command::Play(arguments) => play(context, arguments),
        Command::Solve(delver) => solve(context, delver),
        Command::Simulate(arguments) => simulate(context, arguments),
    }
}

impl Delver {
    fn seed(&self) -> Seed {
        if self.daily { library::daily_seed() } else { self.luck.seed() }
    }

    fn player(
        &self,
        context: &Context,
        mode: Mode,
    ) -> Result<(PlayerIdentity, Option<Knack>), Failure> {
        let Some(who) = &self.character else {
            return Ok((PlayerIdentity::named("Player"), None));
        };
        let character = context.library.character(&context.roster, who)?;
        let (knacks, name) = (context.library.knacks(&character), text::quoted(&character.name));
        let choice = text::one_of(knacks.iter().map(|knack| knack.name()));
        match (self.knack, &knacks[..]) {
            (Some(knack), _) if !knacks.contains(&knack) => {
                return Err(Failure::Refused(format!(
                    "The highest attributes of {name} do not give {knack}."
                )));
            }
            (None, [first, _, ..]) if mode == Mode::Delve => {
                warn(&format!("{name} could bring {choice}, and brings {first}. --knack chooses."))
            }
            _ => {}
        }
        Ok((
            library::persona_of(&character, &context.roster),
            self.knack.or(knacks.first().copied()),
        ))
    }
}

fn play(context: &mut Context, arguments: &Play) -> Result<(), Failure> {
    let (seed, (persona, knack)) =
        (arguments.delver.seed(), arguments.delver.player(context, arguments.mode)?);
    let item = |typed: &str| {
        let found = Item::IN_CLASSIC.into_iter().find(|item| item.name() == text::fold(typed));
        found
            .ok_or_else(|| format!("an item is {}", text::one_of(Item::IN_CLASSIC.map(Item::name))))
    };
    let rules = match (arguments.mode, arguments.items.as_deref()) {
        (Mode::Classic, None) => Adventure::Classic(Classic::random()),
        (Mode::Classic, listed) => {
            Adventure::Classic(Classic::listed(super::items("--items", listed, item)?))
        }
        (Mode::Delve, None) => Adventure::Delve(Delve::deal(&seed, knack)),
        (Mode::Delve, Some(_)) => return Err(misuse("--items is for Classic only".into()).into()),
    };
    let mut run = Run::new(library::new_game_id(), persona, rules, seed);
    context.out.prompt(&run.describe())?;
    while let Some(answer) = ask(context, &run)? {
        let floor = run.state().floor;
        let happened =
            words::events(run.record.play(answer).map_err(|illegal| Failure::Refused(illegal.0))?);
        let now =
            if run.state().floor == floor { words::status(run.state()) } else { run.describe() };
        context.out.prompt(&format!("\n{happened}\n{now}"))?;
    }
    let state = run.state();
    if let Some(origin) = run.persona.origin.as_ref().filter(|_| state.is_over())
        && let Err(error) = context.library.chronicle(
            &context.roster,
            &origin.id,
            library::deed::<Run>(&run.id, run.full_result()),
        )
    {
        warn(&format!("The run could not be added to the chronicle. {error}"));
    }
    // Offers that were listed in advance set no record.
    if let Some(best) = BestRun::of(&run).filter(|_| arguments.items.is_none())
        && let Err(error) = context.library.offer_best_run(best)
    {
        warn(&format!("The score could not be kept. {error}"));
    }
    let weapon = |(_, held): (_, &Held)| json!({"description": held.description(), "damage": held.stats().damage, "durability": held.stats().durability});
    let weapons: Value = state.weapons().map(weapon).collect();
    let result = json!({"health": state.health, "alive": state.outcome != Outcome::Lost, "outcome": state.outcome, "weapons": weapons, "seed": run.record.seed()});
    context.out.either(&result, |out| {
        if has_long_weapon(&run) && !state.is_over() {
            out.say(&format!("\n{}", words::full_status(state)))?;
        }
        out.say(&format!(
            "\n{}.",
            if state.is_over() { run.full_result() } else { "The run is unfinished".into() }
        ))?;
        let last = (state.outcome == Outcome::Lost).then(|| run.last_chance()).flatten();
        last.map_or(Ok(()), |last| out.say(&words::last_chance(&last, run.rules())))
    })
}

fn has_long_weapon(run: &Run) -> bool {
    run.state().weapons().any(|(_, held)| held.is_long())
}

/// The next legal answer, or `None` when the game, its offers or the input have ended.
fn ask(context: &mut Context, run: &Run) -> Result<Option<Answer>, Failure> {
    let (rules, state) = (run.rules(), run.state());
    let prospects = rules.prospects(state);
    if let (None, Some(item)) = (rules.delve(), state.offer)
        && let Some(why) = Classic::objection(item, &state.spot())
    {
        return Err(Failure::Refused(format!(
            "Item {} of --items is {item}, but {why}.",
            state.answered + 1
        )));
    }
    if prospects.is_empty() {
        return Ok(None);
    }
    context.out.prompt(&format!("\n{}", words::place(rules, state)))?;
    for prospect in prospects {
        let choices = prospect.choices.iter().map(|choice| {
            format!("\n  {:<12} {}. {}", choice.answer.to_string(), choice.label, choice.preview)
        });
        context.out.prompt(&format!(
            "{}. {}{}",
            prospect.title,
            prospect.detail,
            choices.collect::<String>()
        ))?;
    }
    if rules.delve().is_none() {
        context.out.prompt(&format!(
            "  {:<12} End the run, scoring {}.",
            "retire",
            state.score()
        ))?;
    }
    if has_long_weapon(run) {
        context.out.prompt(&format!("  {:<12} List every layer, in order.", "show"))?;
    }
    while let Some(line) = read_line()? {
        if line.trim().eq_ignore_ascii_case("show") {
            context.out.prompt(&run.describe())?;
            continue;
        }
        match rules.read(state, &line) {
            Ok(answer) => return Ok(Some(answer)),
            Err(illegal) => warn(&illegal.0),
        }
    }
    Ok(None)
}

/// No answer is long, so only the start of a long line is kept.
fn read_line() -> Result<Option<String>, Failure> {
    let read = || -> io::Result<Vec<u8>> {
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        if input.by_ref().take(256).read_until(b'\n', &mut line)? == 256 && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        Ok(line)
    };
    let line =
        read().map_err(|error| Failure::Refused(format!("Could not read an answer: {error}.")))?;
    Ok((!line.is_empty()).then(|| crate::text::decode(&line, Some(encoding_rs::UTF_8)).0.into()))
}

fn solve(context: &mut Context, delver: &Delver) -> Result<(), Failure> {
    if !delver.daily && !delver.luck.is_given() {
        return Err(misuse("say which dungeon, with --seed or --daily".into()).into());
    }
    let (_, knack) = delver.player(context, Mode::Delve)?;
    let solution = Delve::deal(&delver.seed(), knack).solution().unwrap_or_default();
    let moves: Vec<String> = solution.iter().map(Answer::to_string).collect();
    context.out.either(&json!({"moves": moves}), |out| out.say(&moves.join("\n")))
}

fn simulate(
    context: &mut Context,
    &Simulate { games, bot, knack, ref luck }: &Simulate,
) -> Result<(), Failure> {
    let bot = match bot {
        Strategy::Random => Bot::Random,
        Strategy::Greedy => Bot::Greedy,
        Strategy::Planner => Bot::Planner,
    };
    let (seed, bar) = (luck.seed(), progress(games));
    let wins = adventure::simulate(bot, knack, games, &seed, || bar.inc(1));
    bar.finish_and_clear();
    context.out.either(&json!({"games": games, "wins": wins, "seed": seed}), |out| {
        let percent = 100.0 * wins as f64 / games as f64;
        out.say(&format!(
            "Won {} of {} ({percent:.1}%). Seed: {seed}",
            text::grouped(wins),
            text::count(games as usize, "game")
        ))
    })
}

//! `adventure play`, `solve` and `simulate`.

use std::io::{self, BufRead, Read};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};
use serde_json::{Value, json};
use tr::tr;

use super::failure::misuse;
use super::flags::up_to;
use super::{Context, Failure, SeedFlag, progress, warn};
use crate::dice::Seed;
use crate::games::PlayerIdentity;
use crate::games::adventure::{
    self, Adventure, Answer, Bot, Choice, ChoiceGroup, Classic, Delve, HeldWeapon, Item, Knack,
    Outcome, Run,
};
use crate::library::{self, BestRun};
use crate::text;
use crate::wording::games::adventure as words;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a run, reading one answer a line from standard input
    Play(Play),
    /// Print answers that win a Delve
    Solve(PlayerAndSeed),
    /// Let a bot play many Delves, and print how many it wins
    Simulate(Simulate),
}

#[derive(Debug, Args)]
pub struct PlayerAndSeed {
    /// The id or name of a roster character, who brings a knack to a Delve
    #[arg(long, value_name = "WHO")]
    character: Option<String>,
    /// Which knack, if the character's highest attributes tie [default: the first]
    #[arg(long, value_parser = knack(), requires = "character")]
    knack: Option<Knack>,
    #[command(flatten)]
    seed_flag: SeedFlag,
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
    setup: PlayerAndSeed,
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
    seed_flag: SeedFlag,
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
    PossibleValuesParser::new(Knack::ALL.map(Knack::id))
        .try_map(|name| Knack::from_id(&name).ok_or("no such knack"))
}

pub fn run(context: &mut Context, command: &Command) -> Result<(), Failure> {
    match command {
        Command::Play(arguments) => play(context, arguments),
        Command::Solve(setup) => solve(context, setup),
        Command::Simulate(arguments) => simulate(context, arguments),
    }
}

impl PlayerAndSeed {
    fn seed(&self) -> Seed {
        if self.daily { library::daily_seed() } else { self.seed_flag.seed() }
    }

    fn player(
        &self,
        context: &Context,
        mode: Mode,
    ) -> Result<(PlayerIdentity, Option<Knack>), Failure> {
        let Some(who) = &self.character else {
            return Ok((PlayerIdentity::named(&tr!("Player")), None));
        };
        let character = context.library.character(&context.roster, who)?;
        let (knacks, name) = (context.library.knacks(&character), text::quoted(&character.name));
        let any = text::one_of(knacks.iter().map(|knack| knack.id()));
        match (self.knack, &knacks[..]) {
            (Some(knack), _) if !knacks.contains(&knack) => {
                let why = tr!(
                    "The highest attributes of {name} do not give {knack}.",
                    name,
                    knack = knack.id()
                );
                return Err(Failure::Refused(why));
            }
            (None, [first, _, ..]) if mode == Mode::Delve => {
                let first = first.id();
                warn(&tr!(
                    "{name} could bring {any}, and brings {first}. --knack chooses.",
                    name,
                    any,
                    first
                ))
            }
            _ => {}
        }
        Ok((
            library::identity_of(&character, &context.roster),
            self.knack.or(knacks.first().copied()),
        ))
    }
}

fn play(context: &mut Context, arguments: &Play) -> Result<(), Failure> {
    let (seed, (identity, knack)) =
        (arguments.setup.seed(), arguments.setup.player(context, arguments.mode)?);
    let item = |typed: &str| {
        let found = Item::IN_CLASSIC.into_iter().find(|item| item.id() == text::fold(typed));
        found.ok_or_else(|| {
            tr!("an item is {any}", any = text::one_of(Item::IN_CLASSIC.map(Item::id)))
        })
    };
    let rules = match (arguments.mode, arguments.items.as_deref()) {
        (Mode::Classic, None) => Adventure::Classic(Classic::random()),
        (Mode::Classic, listed) => {
            Adventure::Classic(Classic::listed(super::items("--items", listed, item)?))
        }
        (Mode::Delve, None) => Adventure::Delve(Delve::deal(&seed, knack)),
        (Mode::Delve, Some(_)) => return Err(misuse(tr!("--items is for Classic only")).into()),
    };
    let mut run = Run::new(library::new_game_id(), identity, rules, seed);
    context.out.prompt(&words::describe(&run))?;
    while let Some(answer) = ask(context, &run)? {
        let floor = run.state().floor;
        let happened = words::events(
            run.record.play(answer).map_err(|illegal| Failure::Refused(illegal.to_string()))?,
        );
        let now = if run.state().floor == floor {
            words::status(run.state())
        } else {
            words::describe(&run)
        };
        context.out.prompt(&format!("\n{happened}\n{now}"))?;
    }
    let state = run.state();
    if let Some(origin) = run.identity.origin.as_ref().filter(|_| state.is_over())
        && let Err(error) = context.library.chronicle(
            &context.roster,
            &origin.id,
            library::deed::<Run>(&run.id, words::full_result(&run)),
        )
    {
        warn(&tr!("The run could not be added to the chronicle. {error}", error));
    }
    // Offers that were listed in advance set no record.
    if let Some(best) = BestRun::of(&run, words::best_run).filter(|_| arguments.items.is_none())
        && let Err(error) = context.library.offer_best_run(best)
    {
        warn(&tr!("The score could not be kept. {error}", error));
    }
    let weapon = |(_, weapon): (_, &HeldWeapon)| json!({"description": weapon.description(), "damage": weapon.stats().damage, "durability": weapon.stats().durability});
    let weapons: Value = state.weapons().map(weapon).collect();
    let result = json!({"health": state.health, "alive": state.outcome != Outcome::Lost, "outcome": state.outcome, "weapons": weapons, "seed": run.record.seed()});
    context.out.either(&result, |out| {
        if has_long_weapon(&run) && !state.is_over() {
            out.say(&format!("\n{}", words::full_status(state)))?;
        }
        let result =
            if state.is_over() { words::full_result(&run) } else { tr!("The run is unfinished") };
        out.say(&format!("\n{result}."))?;
        let last = (state.outcome == Outcome::Lost).then(|| run.last_chance()).flatten();
        last.map_or(Ok(()), |last| out.say(&words::last_chance(&last, run.rules())))
    })
}

fn has_long_weapon(run: &Run) -> bool {
    run.state().weapons().any(|(_, weapon)| weapon.is_long())
}

/// The next legal answer, or `None` when the game, its offers or the input have ended.
fn ask(context: &mut Context, run: &Run) -> Result<Option<Answer>, Failure> {
    let (rules, state) = (run.rules(), run.state());
    let choice_groups = rules.choice_groups(state);
    if let (None, Some(item)) = (rules.delve(), state.offer)
        && let Some(why) = Classic::objection(item, &state.position())
    {
        return Err(Failure::Refused(words::unusable_item(state.answered + 1, item, why)));
    }
    if choice_groups.is_empty() {
        return Ok(None);
    }
    context.out.prompt(&format!("\n{}", words::place(rules, state)))?;
    let line = |typed: &str, does: String| format!("  {typed:<12} {does}");
    for ChoiceGroup { subject, choices } in choice_groups {
        let heading =
            format!("{}. {}", words::title(subject), words::detail(subject, rules, state));
        let choices = choices.iter().map(|Choice { answer, preview }| {
            line(
                &answer.to_string(),
                format!("{}. {preview}", words::choice_name(*answer, state.offer)),
            )
        });
        context.out.prompt(&text::joined([heading].into_iter().chain(choices), "\n"))?;
    }
    if rules.delve().is_none() {
        let score = state.score();
        context.out.prompt(&line("retire", tr!("End the run, scoring {score}.", score)))?;
    }
    if has_long_weapon(run) {
        context.out.prompt(&line("show", tr!("List every layer, in order.")))?;
    }
    while let Some(line) = read_line()? {
        if line.trim().eq_ignore_ascii_case("show") {
            context.out.prompt(&words::describe(run))?;
            continue;
        }
        match rules.read(state, &line) {
            Ok(answer) => return Ok(Some(answer)),
            Err(illegal) => warn(&illegal.to_string()),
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
    let line = read()
        .map_err(|error| Failure::Refused(tr!("Could not read an answer: {error}.", error)))?;
    Ok((!line.is_empty()).then(|| text::decode(&line, Some(encoding_rs::UTF_8)).0.into()))
}

fn solve(context: &mut Context, setup: &PlayerAndSeed) -> Result<(), Failure> {
    if !setup.daily && !setup.seed_flag.is_given() {
        return Err(misuse(tr!("say which dungeon, with --seed or --daily")).into());
    }
    let (_, knack) = setup.player(context, Mode::Delve)?;
    let solution = Delve::deal(&setup.seed(), knack).solution().unwrap_or_default();
    let moves: Vec<String> = solution.iter().map(Answer::to_string).collect();
    context.out.either(&json!({"moves": moves}), |out| out.say(&moves.join("\n")))
}

fn simulate(
    context: &mut Context,
    &Simulate { games, bot, knack, ref seed_flag }: &Simulate,
) -> Result<(), Failure> {
    let bot = match bot {
        Strategy::Random => Bot::Random,
        Strategy::Greedy => Bot::Greedy,
        Strategy::Planner => Bot::Planner,
    };
    let (seed, bar) = (seed_flag.seed(), progress(games));
    let wins = adventure::simulate(bot, knack, games, &seed, || bar.inc(1));
    bar.finish_and_clear();
    context.out.either(&json!({"games": games, "wins": wins, "seed": seed}), |out| {
        let percent = format!("{:.1}", 100.0 * wins as f64 / games as f64);
        let [wins, count] = [wins, games].map(text::grouped);
        out.say(&tr!(
            "Won {wins} of {count} game ({percent}%). Seed: {seed}"
                | "Won {wins} of {count} games ({percent}%). Seed: {seed}" % games,
            wins,
            count,
            percent,
            seed
        ))
    })
}

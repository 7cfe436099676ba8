//! `adventure play`, `solve` and `simulate`.

mod asking;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum};
use serde_json::{Value, json};
use tr::tr;

use self::asking::{ask, has_long_weapon};
use super::failure::misuse;
use super::flags::up_to;
use super::{Context, Failure, SeedFlag, progress, warn};
use crate::dice::Seed;
use crate::games::PlayerIdentity;
use crate::games::adventure::{
    self, Adventure, Answer, Bot, Classic, DEEPEST, Delve, HeldWeapon, Item, Knack, Outcome, Relic,
    Run,
};
use crate::games::records::{Achievement, GameResult};
use crate::library::{self, BestRun};
use crate::roster::Deed;
use crate::text;
use crate::wording::games::adventure as words;
use crate::wording::games::records::newly_earned;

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
    #[command(flatten)]
    depth_flag: DepthFlag,
}

#[derive(Debug, Args)]
struct DepthFlag {
    /// How deep a Delve to play, from 0 to 5 [default: 0]
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=i64::from(DEEPEST)))]
    depth: Option<u8>,
}

#[derive(Debug, Args)]
pub struct Play {
    /// Which game to play [default: classic, or with --depth, delve]
    #[arg(long, value_enum)]
    mode: Option<Mode>,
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
    #[arg(long, value_enum, required_unless_present = "relics")]
    bot: Option<Strategy>,
    /// In place of a bot's wins, count how often each relic is the better of the two on offer
    #[arg(long, requires = "depth", conflicts_with_all = ["bot", "knack"])]
    relics: bool,
    #[command(flatten)]
    depth_flag: DepthFlag,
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
    let depth = arguments.setup.depth_flag.depth;
    let mode = arguments.mode.unwrap_or(if depth.is_some() { Mode::Delve } else { Mode::Classic });
    let (seed, (identity, knack)) =
        (arguments.setup.seed(), arguments.setup.player(context, mode)?);
    let item = |typed: &str| {
        let found = Item::IN_CLASSIC.into_iter().find(|item| item.id() == text::fold(typed));
        found.ok_or_else(|| {
            tr!("an item is {any}", any = text::one_of(Item::IN_CLASSIC.map(Item::id)))
        })
    };
    let rules = match (mode, arguments.items.as_deref()) {
        (Mode::Classic, _) if depth > Some(0) => {
            return Err(misuse(tr!("--depth is for a Delve only")).into());
        }
        (Mode::Classic, None) => Adventure::Classic(Classic::random()),
        (Mode::Classic, listed) => {
            Adventure::Classic(Classic::listed(super::items("--items", listed, item)?))
        }
        (Mode::Delve, None) => Adventure::Delve(Delve::deal(&seed, depth.unwrap_or(0), knack)),
        (Mode::Delve, Some(_)) => return Err(misuse(tr!("--items is for Classic only")).into()),
    };
    let mut run = Run::new(library::new_game_id(), identity, rules, seed);
    context.out.prompt(&words::describe(&run))?;
    let mut is_hopeless = false;
    while let Some(answer) = ask(context, &mut run, &mut is_hopeless)? {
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
    // Offers that were listed in advance set no record.
    let earned = if state.is_over() {
        keep_result(context, &run, arguments.items.is_none())
    } else {
        Vec::new()
    };
    let weapon = |(_, weapon): (_, &HeldWeapon)| json!({"description": weapon.description(), "damage": weapon.stats().damage, "durability": weapon.stats().durability});
    let weapons: Value = state.weapons().map(weapon).collect();
    let result = json!({"health": state.health, "alive": state.outcome != Outcome::Lost, "outcome": state.outcome, "weapons": weapons, "seed": run.record.seed(), "depth": run.rules().delve().map(Delve::depth), "relics": state.relics, "assisted": run.assisted, "share": words::to_share(&run)});
    context.out.either(&result, |out| {
        if has_long_weapon(&run) && !state.is_over() {
            out.say(&format!("\n{}", words::full_status(state)))?;
        }
        let result =
            if state.is_over() { words::full_result(&run) } else { tr!("The run is unfinished") };
        out.say(&format!("\n{result}."))?;
        if !earned.is_empty() {
            out.say(&newly_earned(&earned))?;
        }
        words::to_share(&run).map_or(Ok(()), |lines| out.say(&format!("\n{lines}")))?;
        let last = (state.outcome == Outcome::Lost).then(|| run.last_chance()).flatten();
        last.map_or(Ok(()), |last| out.say(&words::last_chance(&last, run.rules())))
    })
}

/// Writes a finished run to the chronicle and the records, and gives the achievements that are new.
fn keep_result(context: &Context, run: &Run, sets_records: bool) -> Vec<Achievement> {
    let (library, result) =
        (&context.library, GameResult::of_run(run, library::now(), words::headline(run)));
    let achievements = result.achievements.iter().filter(|_| sets_records).cloned().collect();
    let deed = Deed { achievements, ..library::deed_of(&result, words::full_result(run)) };
    if let Some(origin) = &run.identity.origin
        && let Err(error) = library.chronicle(&context.roster, &origin.id, deed)
    {
        warn(&tr!("The run could not be added to the chronicle. {error}", error));
    }
    if !sets_records {
        return Vec::new();
    }
    let earned = || library.records().unwrap_or_default().achievements();
    let before = earned();
    let best =
        BestRun::of(run, words::best_run).map_or(Ok(()), |best| library.offer_best_run(best));
    match library.add_results(&[result]).and_then(|set_aside| best.map(|()| set_aside)) {
        Ok(None) => {}
        Ok(Some(path)) => warn(&tr!(
            "The records were damaged, and begin afresh. The old file is now {path}",
            path = path.display()
        )),
        Err(error) => warn(&tr!("The score could not be kept. {error}", error)),
    }
    earned().into_iter().filter(|one| !before.contains(one)).collect()
}

fn solve(context: &mut Context, setup: &PlayerAndSeed) -> Result<(), Failure> {
    if !setup.daily && !setup.seed_flag.is_given() {
        return Err(misuse(tr!("say which dungeon, with --seed or --daily")).into());
    }
    let (_, knack) = setup.player(context, Mode::Delve)?;
    let solution = Delve::deal(&setup.seed(), setup.depth_flag.depth.unwrap_or(0), knack)
        .solution()
        .unwrap_or_default();
    let moves: Vec<String> = solution.iter().map(Answer::to_string).collect();
    context.out.either(&json!({"moves": moves}), |out| out.say(&moves.join("\n")))
}

fn simulate(
    context: &mut Context,
    &Simulate { games, bot, knack, ref seed_flag, ref depth_flag, .. }: &Simulate,
) -> Result<(), Failure> {
    let (seed, depth) = (seed_flag.seed(), depth_flag.depth.unwrap_or(0));
    let bot = match bot {
        Some(Strategy::Random) => Bot::Random,
        Some(Strategy::Greedy) => Bot::Greedy,
        Some(Strategy::Planner) => Bot::Planner,
        None => return compare_relics(context, depth, games, &seed),
    };
    let bar = progress(games);
    let wins = adventure::simulate(bot, (depth, knack), games, &seed, || bar.inc(1));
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

fn compare_relics(
    context: &mut Context,
    depth: u8,
    games: u64,
    seed: &Seed,
) -> Result<(), Failure> {
    if depth == 0 {
        return Err(misuse(tr!("there are no relics at depth 0")).into());
    }
    let bar = progress(games);
    let counts = adventure::try_relics(depth, games, seed, || bar.inc(1));
    bar.finish_and_clear();
    let each = || Relic::ALL.into_iter().zip(counts);
    let relics: Value = each()
        .map(|(id, [better, worse])| json!({"id": id, "better": better, "worse": worse}))
        .collect();
    context.out.either(&json!({"games": games, "relics": relics, "seed": seed}), |out| {
        let row = |(relic, [better, worse]): (Relic, [u64; 2])| {
            vec![relic.to_string(), tr!("better {better}", better), tr!("worse {worse}", worse)]
        };
        out.table(each().map(row))?;
        out.say(&tr!("Seed: {seed}", seed))
    })
}

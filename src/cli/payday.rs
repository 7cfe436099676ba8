//! `payday play` and `payday simulate`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use tr::tr;

use super::flags::up_to;
use super::{Context, Failure, SeedFlag, progress};
use crate::dice::Die;
use crate::games::PlayerIdentity;
use crate::games::payday::{self, Lineup, Money, PayDay, Style};
use crate::library::{self, Error};
use crate::roster::check_name;
use crate::text;
use crate::wording::games::payday::{self as words, players::computer_name};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a whole game against the computer, and print what happens
    Play(Play),
    /// Play many games, and print the totals
    Simulate(Simulate),
}

#[derive(Debug, Args)]
pub struct Game {
    /// mini, month, town, or a board file
    #[arg(long, default_value = "mini")]
    board: PathBuf,
    /// How many PayDays each player has, up to 12 [default: the board's]
    #[arg(long, value_parser = up_to(12_u8))]
    months: Option<u8>,
    /// Who makes the choices in each of 2 to 6 seats: easy, normal, hard, or normal with a habit:
    /// always-high, always-low, always-bid-most, or always- or never- with bid, buy, insure, repay,
    /// save or sell
    #[arg(long, value_delimiter = ',', default_value = "normal,normal", value_parser = style)]
    players: Vec<Style>,
    #[command(flatten)]
    seed_flag: SeedFlag,
}

#[derive(Debug, Args)]
pub struct Play {
    #[command(flatten)]
    game: Game,
    /// Your name
    #[arg(long, default_value = "Player", allow_hyphen_values = true)]
    name: String,
    /// Rolls to use before the seed's, in the order the game needs them
    #[arg(long, value_name = "4,5,…", allow_hyphen_values = true)]
    dice: Option<String>,
    /// Mail cards to draw before the seed's, by number
    #[arg(long, value_name = "1,3,…", allow_hyphen_values = true)]
    mail: Option<String>,
}

#[derive(Debug, Args)]
pub struct Simulate {
    #[command(flatten)]
    game: Game,
    /// How many games to play, up to 50,000,000,000
    #[arg(long, value_parser = up_to(50_000_000_000_u64))]
    games: u64,
    /// Move everybody one seat on after each game, and count by player and not by seat
    #[arg(long)]
    rotate: bool,
    /// How many threads to use, up to 256; the result is the same for any number [default: one a core]
    #[arg(long, value_parser = up_to(256_u16))]
    threads: Option<u16>,
}

fn style(typed: &str) -> Result<Style, String> {
    serde_json::from_value(typed.trim().into())
        .map_err(|_| tr!("use easy, normal or hard, or a habit such as never-buy"))
}

pub fn run(context: &mut Context, command: &Command) -> Result<(), Failure> {
    match command {
        Command::Play(arguments) => play(context, arguments),
        Command::Simulate(arguments) => simulate(context, arguments),
    }
}

impl Game {
    fn rules(&self) -> Result<PayDay, Failure> {
        let mut board = library::board(&self.board)?;
        board.paydays = self.months.unwrap_or(board.paydays);
        PayDay::new(board, self.players.len()).map_err(|why| Failure::Refused(format!("{why}.")))
    }
}

fn play(context: &mut Context, arguments: &Play) -> Result<(), Failure> {
    let (rules, seed) = (arguments.game.rules()?, arguments.game.seed_flag.seed());
    let name = check_name(&arguments.name).map_err(Error::from)?;
    let in_mail = rules.board().mail.len();
    let rolls = super::items("--dice", arguments.dice.as_deref(), |typed| {
        typed.parse::<Die>().map_err(|error| error.to_string())
    })?;
    let cards = super::items("--mail", arguments.mail.as_deref(), |typed| {
        let number = text::parse_number(typed).filter(|number| (1..=in_mail).contains(number));
        number
            .map(|number| number - 1)
            .ok_or(tr!("the cards are numbered 1 to {last}", last = in_mail))
    })?;
    let (end, events) =
        payday::play_scripted(&rules, &arguments.game.players, &seed, &rolls, &cards);

    let computers =
        (1..end.players.len()).map(|seat| computer_name((end.players.len() > 2).then_some(seat)));
    let names: Vec<String> = [name.to_owned()].into_iter().chain(computers).collect();
    let players: Value = names
        .iter()
        .zip(&end.players)
        .map(|(name, player)| json!({"name": name, "cash": player.cash, "loan": player.loan}))
        .collect();
    let result = json!({"players": players, "jackpot": end.jackpot, "winner": end.leader(), "turns": end.turns, "seed": seed, "events": events});
    context.out.either(&result, |out| {
        let names: Vec<_> =
            names.iter().map(|name| PlayerIdentity::named(name).short_name()).collect();
        out.say(&tr!("PayDay, {board}. Seed: {seed}", board = rules.board().name, seed))?;
        out.say(&words::log(&rules, events.iter(), &names))
    })
}

fn simulate(context: &mut Context, arguments: &Simulate) -> Result<(), Failure> {
    let (rules, seed) = (arguments.game.rules()?, arguments.game.seed_flag.seed());
    let pool = super::flags::thread_pool(arguments.threads)?;
    let lineup = Lineup { styles: &arguments.game.players, rotates: arguments.rotate };
    let bar = progress(arguments.games);
    let totals = pool
        .install(|| payday::simulate(&rules, lineup, arguments.games, &seed, |done| bar.inc(done)));
    bar.finish_and_clear();

    let worth = totals.mean_net_worth();
    let result = json!({"games": totals.games, "wins": totals.wins, "draws": totals.draws, "turns": totals.turns, "mean_net_worth": worth, "seed": seed});
    context.out.either(&result, |out| {
        let percent = |games| format!("{:.1}%", 100.0 * totals.share(games));
        let (count, turns) =
            (text::grouped(totals.games), format!("{:.1}", totals.share(totals.turns)));
        out.say(&tr!(
            "{count} game, {turns} turns a game. Seed: {seed}"
                | "{count} games, {turns} turns a game. Seed: {seed}" % totals.games,
            count,
            turns,
            seed
        ))?;
        let seat = |seat: usize| {
            let (number, amount) = (seat + 1, Money(worth[seat].round() as i64));
            let who = if arguments.rotate {
                tr!("Player {number}", number)
            } else {
                tr!("Seat {number}", number)
            };
            vec![who, percent(totals.wins[seat]), tr!("mean net worth {amount}", amount)]
        };
        out.table((0..worth.len()).map(seat).chain([vec![tr!("Draws"), percent(totals.draws)]]))
    })
}

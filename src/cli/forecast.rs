//! `forecast`: how a fight is likely to go.

use clap::Args;
use serde_json::json;
use tr::tr;

use super::creatures::Sides;
use super::flags::{SeedFlag, up_to};
use super::{Context, Failure, progress};
use crate::fight::forecast::{Forecaster, MOST_FIGHTS, USUAL_FIGHTS, margin_of_error};
use crate::fight::{Fight, encounter_named};
use crate::library::Error;
use crate::roster::{Encounter, Side};
use crate::wording::fight::{assumptions, in_full, lines, story};

#[derive(Debug, Args)]
pub struct Arguments {
    /// A saved encounter, as it stands
    #[arg(required_unless_present = "ruleset", conflicts_with_all = ["ruleset", "party", "foe"])]
    name: Option<String>,
    /// In the place of a saved encounter, the game of one that --party and --foe make up
    #[arg(long, value_name = "ID", requires_all = ["party", "foe"])]
    ruleset: Option<String>,
    #[command(flatten)]
    sides: Sides,
    /// How many times to play it out
    #[arg(long, value_name = "N", default_value_t = USUAL_FIGHTS, value_parser = up_to(MOST_FIGHTS))]
    fights: u32,
    /// How many threads to use, which makes no difference to the result [default: one for each core]
    #[arg(long, value_name = "T", value_parser = up_to(256_u16))]
    threads: Option<u16>,
    /// Foes all attack whoever has the fewest hit points
    #[arg(long)]
    focus: bool,
    /// The party spends slots only on the fallen and on critical hits
    #[arg(long)]
    save_slots: bool,
    /// The side that is surprised
    #[arg(long, value_name = "SIDE", value_parser = ["party", "foes"])]
    surprised: Option<String>,
    /// Also tell one fight, turn by turn
    #[arg(long)]
    sample: bool,
    #[command(flatten)]
    seed_flag: SeedFlag,
}

impl Arguments {
    fn fight(&self, context: &Context) -> Result<Fight, Error> {
        let (roster, rulesets) =
            (context.library.read(&context.roster)?, context.library.rulesets());
        let mut fight = match &self.name {
            Some(name) => Fight::of(encounter_named(roster.table(), name)?, &roster, &rulesets),
            None => {
                let rules = context.library.ruleset(self.ruleset.as_deref())?;
                let [party, foes] = self.sides.joiners(context, &roster, &rules)?;
                let empty = Encounter { ruleset: rules.id.clone(), ..Encounter::default() };
                Fight::between(&empty, &party, &foes, &roster, &rulesets)?
            }
        };
        let tactics = &mut fight.encounter.tactics;
        tactics.foes_focus |= self.focus;
        tactics.saves_slots |= self.save_slots;
        let surprised = self
            .surprised
            .as_ref()
            .map(|side| if side == "party" { Side::Party } else { Side::Foe });
        tactics.surprised = surprised.or(tactics.surprised);
        Ok(fight)
    }
}

pub fn run(context: &mut Context, arguments: &Arguments) -> Result<(), Failure> {
    let (fight, seed) = (arguments.fight(context)?, arguments.seed_flag.seed());
    let mut forecaster = Forecaster::new(&fight, seed.clone()).map_err(Error::from)?;
    let (pool, bar) =
        (super::flags::thread_pool(arguments.threads)?, progress(arguments.fights.into()));
    let goes_on = |done: u32| {
        bar.inc(done.into());
        true
    };
    let forecast =
        pool.install(|| forecaster.play(arguments.fights, goes_on)).map_err(Error::from)?;
    bar.finish_and_clear();
    let Some(forecast) = forecast else { return Ok(()) };
    let sample = arguments.sample.then(|| forecaster.sample(0));
    let mut result = json!(forecast);
    result["margin"] = json!(margin_of_error(forecast.chance_to_win(), forecast.fights));
    result["assumptions"] = json!(assumptions(&fight.encounter.tactics));
    result["seed"] = json!(seed);
    if let Some(sample) = &sample {
        result["sample"] = lines(&sample.events).into_iter().map(|line| line.words).collect();
    }
    context.out.either(&result, |out| {
        out.say(&in_full(&forecast, &fight.encounter.tactics))?;
        out.say("")?;
        out.say(&tr!("Seed: {seed}", seed))?;
        sample.iter().try_for_each(|sample| out.say(&format!("\n{}", story(sample))))
    })
}

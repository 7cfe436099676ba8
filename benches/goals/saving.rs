//! An edit among 100,000 characters, against writing and syncing as many bytes once.

use std::fs::{self, File};
use std::io::Write;
use std::thread::sleep;
use std::time::{Duration, Instant};

use hearthside::internals::Saving;

use crate::roster::{self, Kind};
use crate::{Figure, Goal, Outcome, quantile};

const ROUNDS: usize = 11;

pub fn measure() -> Outcome<Vec<Figure>> {
    let home = tempfile::tempdir()?;
    let path = roster::write(home.path(), Kind::Fifth, 100_000)?;
    let mut saving = Saving::open(&home.path().join("hearthside"))?;
    let (mut after_a_pause, mut in_a_run, mut plain) = (Vec::new(), Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        // The backup that follows a pause is over by then.
        for (wait, times) in [(3_500, &mut after_a_pause), (500, &mut in_a_run)] {
            sleep(Duration::from_millis(wait));
            let began = Instant::now();
            saving.rename(&format!("{:016x}", round * 9_001), format!("Renamed {round} {wait}"))?;
            times.push(began.elapsed().as_secs_f64() * 1e3);
        }
        let (bytes, copy) = (fs::read(&path)?, home.path().join(format!("plain {round}")));
        if !String::from_utf8_lossy(&bytes).contains(&format!("Renamed {round} 500")) {
            return Err("the edit is not on disk".into());
        }
        sleep(Duration::from_millis(500));
        let began = Instant::now();
        let mut file = File::create_new(&copy)?;
        file.write_all(&bytes)?;
        file.sync_all()?;
        plain.push(began.elapsed().as_secs_f64() * 1e3);
    }
    let baseline = quantile(plain, 0.5);
    let figure = |what, times| Figure {
        what,
        unit: "ms",
        ours: quantile(times, 0.5),
        baseline,
        goal: Goal::AtMost(1.5),
    };
    Ok(vec![
        figure("An edit among 100,000 on disk, against one plain write", after_a_pause),
        figure("The same, half a second after another edit", in_a_run),
    ])
}

//! Commands on a roster of 100,000, against one of 10,000 and against `jq`.

use crate::process::{HEARTHSIDE, cost, side_by_side, tenfold};
use crate::roster::{self, Kind};
use crate::{Figure, Goal, Outcome};

const FIRST: &str = "0000000000000000";

pub fn measure() -> Outcome<Vec<Figure>> {
    let homes = [tempfile::tempdir()?, tempfile::tempdir()?];
    let [small, large] = [homes[0].path(), homes[1].path()];
    roster::write(small, Kind::Classic, 10_000)?;
    roster::write(large, Kind::Classic, 100_000)?;
    let mut figures = Vec::new();
    for (what, words) in [
        ("Loading 100,000, against 10,000", &["show", FIRST][..]),
        ("Saving them", &["add", "--name", "Ash", "--race", "Elf", "--profession", "Rogue"]),
        ("Searching them", &["list", "--search", "zoe nunez"]),
        ("Exporting them as JSON", &["export", "--format", "json", "--output", "out"]),
        ("Exporting them as CSV", &["export", "--format", "csv", "--output", "out"]),
    ] {
        let words = [&[HEARTHSIDE], words].concat();
        figures.extend(tenfold(what, side_by_side(|which| cost([small, large][which], &words))?));
    }
    for (what, kind) in [
        ("`list --json` of 100,000, against `jq .`", Kind::Classic),
        ("The same for 5E, with every number worked out", Kind::Fifth),
    ] {
        // Over the old file, this one would be taken for a copy that has lost work.
        let home = tempfile::tempdir()?;
        let file = roster::write(home.path(), kind, 100_000)?;
        let commands =
            [[HEARTHSIDE, "list", "--json"], ["jq", ".", file.to_str().ok_or("an odd path")?]];
        let [ours, jq] = side_by_side(|which| cost(home.path(), &commands[which]))?;
        let (ours, baseline) = (ours.milliseconds, jq.milliseconds);
        figures.push(Figure { what, unit: "ms", ours, baseline, goal: Goal::AtMost(1.0) });
    }
    Ok(figures)
}

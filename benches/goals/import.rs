//! Importing a long spreadsheet, against one a tenth as long.

use crate::process::{HEARTHSIDE, cost, side_by_side, tenfold};
use crate::{Figure, Outcome};

pub fn measure() -> Outcome<Vec<Figure>> {
    let row = |number: usize| {
        let (race, score) = (["Dwarf", "half-elf", "Gnome"][number % 3], number % 100 + 1);
        format!(
            "Zoë Thornwood {number},Rogue,{race},{score},61,72,45,50,\"Came to town, and owes the innkeeper.\"\n"
        )
    };
    let sheets = [10_000, 100_000].map(|rows| {
        format!(
            "name,class,race,str,int,agi,con,cha,notes\n{}",
            (0..rows).map(row).collect::<String>()
        )
    });
    let costs = side_by_side(|which| {
        let home = tempfile::tempdir()?;
        std::fs::write(home.path().join("party.csv"), &sheets[which])?;
        cost(home.path(), &[HEARTHSIDE, "import", "party.csv"])
    })?;
    Ok(tenfold("Importing 100,000 rows, against 10,000", costs).into())
}

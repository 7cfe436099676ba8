//! Asking how many characters to make up, and of what kind.

use relm4::gtk::prelude::*;

use crate::dice::Seed;
use crate::library::session::Intent;
use crate::library::{Library, entropy, generate};
use crate::text;
use crate::ui::dialogs::Decision;
use crate::ui::widgets::{Labelled, drop_down, entry};

pub fn form(library: &Library, ruleset: Option<&str>) -> Decision<Intent> {
    let rulesets: Vec<_> = library.rulesets().iter().cloned().collect();
    let first = rulesets.iter().position(|one| Some(one.id.as_str()) == ruleset).unwrap_or(0);
    let mut rows = Labelled::new("cg");
    let count = rows.add("How many", entry("1", "1 to 1,000"));
    let rules = rows.add("Rules", drop_down("Rules", rulesets.iter().map(|one| &one.name), first));
    let level = rows.add("Level", entry("1", ""));
    let has_levels: Vec<bool> = rulesets.iter().map(|one| one.max_level > 1).collect();
    let shows = move |_: &_, at: u32| has_levels.get(at as usize).copied();
    rules.bind_property("selected", &level, "visible").transform_to(shows).sync_create().build();
    let tags = rows.add("Tags", entry("", "Such as townsfolk"));
    let seed = rows.add("Seed", entry("", "Empty for a new one"));
    let (body, focus) = (rows.grid.upcast(), count.clone().upcast());
    let decide = Box::new(move || {
        let ruleset = rulesets.get(rules.selected() as usize).ok_or("Pick a ruleset.")?;
        let number = |typed: &str| text::fold(typed.trim()).replace(',', "").parse().unwrap_or(0);
        let level = if ruleset.max_level > 1 { number(&level.text()) } else { 1 };
        let seed = match seed.text().trim() {
            "" => Seed::from_entropy(entropy()),
            typed => Seed::new(typed),
        };
        let made = generate(ruleset, number(&count.text()) as usize, level, &tags.text(), &seed);
        made.map(Intent::Generate).map_err(|error| error.to_string())
    });
    Decision {
        title: "Generate Characters".into(),
        verb: "_Generate",
        body,
        focus,
        writing: None,
        decide,
    }
}

//! Tags such as `{@spell light|phb|a light}`, as the words that 5etools shows for them.
//! Those words are English because the text around them is, and `prose` reads them again.

use std::collections::BTreeSet;

use smol_str::{SmolStr, format_smolstr};

use crate::exchange::prose::terms;
use crate::rules::compendium::Pack;
use crate::text;

const MOST_DEPTH: usize = 16;
const MOST_MENTIONS: usize = 500;

/// Each as `KIND/ID`.
pub type Mentions = BTreeSet<SmolStr>;

pub fn plain(written: &str, mentions: &mut Mentions) -> String {
    let (mut outer, mut current, mut rest) = (Vec::<String>::new(), String::new(), written);
    while let Some(at) = rest.find(['{', '}']) {
        current.push_str(&rest[..at]);
        let (brace, after) = rest[at..].split_at(1);
        rest = after;
        if brace == "{" && rest.starts_with(['@', '#']) && outer.len() < MOST_DEPTH {
            outer.push(std::mem::take(&mut current));
            rest = &rest[1..];
        } else if let Some(around) = outer.pop_if(|_| brace == "}") {
            current = around + &shown(&current, mentions);
        } else {
            current.push_str(brace);
        }
    }
    current.push_str(rest);
    // A tag that is never closed ends with the text.
    outer.into_iter().rev().fold(current, |inside, around| around + &shown(&inside, mentions))
}

fn shown(inside: &str, mentions: &mut Mentions) -> String {
    let (tag, rest) = inside.split_once(' ').unwrap_or((inside, ""));
    let tag = text::head(tag, 40).to_lowercase();
    let part = |at: usize| rest.split('|').nth(at).filter(|part| !part.trim().is_empty());
    let first = part(0).unwrap_or_default();
    let or_first = |at: usize| part(at).unwrap_or(first).to_owned();
    if ["spell", "condition"].contains(&&*tag) && mentions.len() < MOST_MENTIONS {
        mentions
            .extend(Pack::id_for(text::head(first, 200)).map(|id| format_smolstr!("{tag}/{id}")));
    }
    match &*tag {
        "atk" => format!("{} Attack:", attack(first)),
        "atkr" => format!("{} Attack Roll:", attack(first)),
        "h" => "Hit: ".into(),
        "m" => "Miss: ".into(),
        "hom" => "Hit or Miss: ".into(),
        "hit" | "d20" | "initiative" if part(1).is_none() => signed(first.trim()),
        "dc" => format!("DC {}", or_first(1)),
        "dcyourspellsave" => part(0).unwrap_or("your spell save DC").into(),
        "hityourspellattack" => part(0).unwrap_or("your spell attack modifier").into(),
        "recharge" if ["", "6"].contains(&first.trim()) => "(Recharge 6)".into(),
        "recharge" => format!("(Recharge {}–6)", first.trim()),
        "actsave" => {
            format!("{} Saving Throw:", text::capitalised(terms::ability(first).unwrap_or(first)))
        }
        "actsavefail" => match first.trim() {
            "1" => "First Failure:".into(),
            "2" => "Second Failure:".into(),
            _ => "Failure:".into(),
        },
        "actsavefailby" => format!("Failure by {first} or More:"),
        "actsavesuccess" => "Success:".into(),
        "actsavesuccessorfail" => "Failure or Success:".into(),
        "acttrigger" => "Trigger:".into(),
        "actresponse" => if first.contains('d') { "Response—" } else { "Response:" }.into(),
        "chance" => part(1).map_or_else(|| format!("{first} percent"), Into::into),
        "scaledamage" | "scaledice" => part(4).or(part(2)).unwrap_or(first).into(),
        "skillcheck" | "savingthrow" | "ability" if part(1).is_none() => {
            let number = first.rsplit(' ').next().unwrap_or_default();
            if tag == "ability" { number.into() } else { signed(number) }
        }
        "dice" | "damage" | "autodice" | "hit" | "d20" | "initiative" | "skillcheck"
        | "savingthrow" | "ability" => or_first(1),
        "homebrew" => part(0).or(part(1)).unwrap_or_default().into(),
        "deity" | "card" => or_first(3),
        "subclass" | "quickref" => or_first(4),
        "classfeature" => or_first(5),
        "subclassfeature" => or_first(7),
        "b" | "bold" | "i" | "italic" | "u" | "underline" | "s" | "strike" | "note" | "code" => {
            rest.into()
        }
        "filter" | "link" | "book" | "adventure" | "5etools" | "5etoolsimg" | "footnote"
        | "color" | "highlight" | "help" | "style" | "font" | "loader" | "area" | "tip" => {
            first.into()
        }
        _ => or_first(2),
    }
}

fn signed(number: &str) -> String {
    let sign = if number.starts_with(|first: char| first.is_ascii_digit()) { "+" } else { "" };
    format!("{sign}{number}")
}

/// `mw,rw` as `Melee or Ranged Weapon`.
fn attack(letters: &str) -> String {
    let letters = letters.to_lowercase();
    let named = |names: [(char, &'static str); 2]| {
        let present = names.into_iter().filter(|(letter, _)| letters.contains(*letter));
        text::joined(present.map(|(_, name)| name), " or ")
    };
    text::joined(
        [named([('m', "Melee"), ('r', "Ranged")]), named([('w', "Weapon"), ('s', "Spell")])],
        " ",
    )
}

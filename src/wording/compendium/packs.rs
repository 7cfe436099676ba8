//! What adding a pack would bring in, and what is wrong with an entry of one's own.

use indexmap::IndexMap;
use tr::tr;

use super::names::kind_names;
use super::writer::all_of;
use crate::library::Incoming;
use crate::rules::RulesetProblem;
use crate::rules::compendium::{Automated, Pack};
use crate::text::{self, grouped};

/// What is wrong with one field of an entry's form, without the JSON reader's own terms.
pub fn field_problem(problem: &RulesetProblem) -> String {
    let words = match problem {
        RulesetProblem::Json(why) if why.contains("expected u32") => {
            tr!("use whole numbers, from 0 up")
        }
        RulesetProblem::Json(why) if why.contains("expected i32") => tr!("use whole numbers"),
        RulesetProblem::Json(why) if why.contains("expected f64") => tr!("use a number"),
        other => other.to_string(),
    };
    format!("{}.", text::capitalised(&text::line(&words)))
}

/// A heading and a remark for each kind that comes in, and then sentences about the whole.
pub fn preview(incoming: &Incoming) -> (Vec<(String, String)>, Vec<String>) {
    let row = |(kind, (count, text_only)): (&str, (usize, usize))| {
        let remark = match text_only {
            0 => tr!("With mechanics"),
            _ if text_only == count => tr!("Text only"),
            _ => tr!(
                "{with} with mechanics, {without} text only",
                with = grouped((count - text_only) as u64),
                without = grouped(text_only as u64)
            ),
        };
        (counted(kind, count), remark)
    };
    let lent = (incoming.lent > 0).then(|| {
        tr!(
            "{count} is an entry that Hearthside has, which keeps its mechanics and gains this text."
                | "{count} are entries that Hearthside has, which keep their mechanics and gain this text."
                    % incoming.lent,
            count = grouped(incoming.lent as u64)
        )
    });
    let replaces = incoming.replaces.then(|| {
        tr!(
            "It takes the place of the pack {id}, which is set aside.",
            id = text::quoted(&incoming.pack.id)
        )
    });
    let dead = &incoming.dead_links;
    let dead = (!dead.is_empty()).then(|| {
        tr!(
            "{n} link leads to nothing: {links}."
                | "{n} links lead to nothing, such as {links}." % dead.len(),
            links = text::joined(dead.iter().take(5).map(|link| text::quoted(link)), ", ")
        )
    });
    let notes = incoming.notes.iter().map(ToString::to_string);
    let rows = counts(&incoming.pack).into_iter().map(row).collect();
    let rulesets = tr!("It is for {rulesets}.", rulesets = all_of(&incoming.rulesets));
    (rows, [rulesets].into_iter().chain(lent).chain(dead).chain(replaces).chain(notes).collect())
}

/// By kind, how many entries there are, and how many of them are only text.
fn counts(pack: &Pack) -> IndexMap<&str, (usize, usize)> {
    let mut counts = IndexMap::<&str, (usize, usize)>::new();
    for entry in pack.entries() {
        let (all, text_only) = counts.entry(entry.kind()).or_default();
        *all += 1;
        *text_only += usize::from(entry.automation() == Automated::None);
    }
    counts
}

fn counted(kind: &str, count: usize) -> String {
    let [one, several] = kind_names(kind);
    let name = if count == 1 { one } else { several };
    format!("{} {name}", grouped(count as u64))
}

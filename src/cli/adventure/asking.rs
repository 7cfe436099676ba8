//! Showing the choices of a run, and reading the answer.

use std::io::{self, BufRead, Read};

use tr::tr;

use crate::cli::{Context, Failure, warn};
use crate::games::adventure::{Answer, Choice, ChoiceGroup, Classic, Run};
use crate::text;
use crate::wording::games::adventure as words;

pub fn has_long_weapon(run: &Run) -> bool {
    run.state().weapons().any(|(_, weapon)| weapon.is_long())
}

/// The next legal answer, or `None` when the game, its offers or the input have ended.
/// `is_hopeless` remembers what has been proved, until the run is taken back.
pub fn ask(
    context: &mut Context,
    run: &mut Run,
    is_hopeless: &mut bool,
) -> Result<Option<Answer>, Failure> {
    if !*is_hopeless && run.is_hopeless() {
        *is_hopeless = true;
        let back = tr!("Answer back to return to the last choice that could win.");
        context.out.prompt(&format!("\n{} {back}", words::hopeless()))?;
    }
    if !show_choices(context, run)? {
        return Ok(None);
    }
    while let Some(line) = read_line()? {
        match (text::fold(line.trim()).as_str(), run.rules().delve()) {
            ("show", _) => {
                context.out.prompt(&(words::describe(run) + &words::floors_below(run)))?
            }
            ("hint", Some(_)) => {
                run.assisted = true;
                let hint = run.hint().map(|hint| words::hint(hint, run));
                context.out.prompt(&hint.unwrap_or_default())?;
            }
            ("back", Some(_)) if *is_hopeless => {
                if let Some(last) = run.last_chance() {
                    run.rewind(last.moves);
                    *is_hopeless = false;
                    context.out.prompt(&format!("\n{}", words::describe(run)))?;
                    show_choices(context, run)?;
                }
            }
            _ => match run.rules().read(run.state(), &line) {
                Ok(answer) => return Ok(Some(answer)),
                Err(illegal) => warn(&illegal.to_string()),
            },
        }
    }
    Ok(None)
}

/// Says whether there are any.
fn show_choices(context: &mut Context, run: &Run) -> Result<bool, Failure> {
    let (rules, state) = (run.rules(), run.state());
    let choice_groups = rules.choice_groups(state);
    if let (None, Some(item)) = (rules.delve(), state.offer)
        && let Some(why) = Classic::objection(item, &state.position())
    {
        return Err(Failure::Refused(words::unusable_item(state.answered + 1, item, why)));
    }
    if choice_groups.is_empty() {
        return Ok(false);
    }
    context.out.prompt(&format!("\n{}", words::place(rules, state)))?;
    let line = |typed: &str, does: String| format!("  {typed:<12} {does}");
    for ChoiceGroup { subject, choices } in choice_groups {
        let heading =
            format!("{}. {}", words::title(subject), words::detail(subject, rules, state));
        let door_rules = words::more_detail(subject, rules);
        let choices = choices.iter().map(|choice @ Choice { answer, preview }| {
            let (name, warning) = (words::choice_name(*answer, subject.item()), tr!("Warning!"));
            let warning = if choice.breaks().is_some() { warning + " " } else { String::new() };
            line(&answer.to_string(), format!("{name}. {warning}{preview}"))
        });
        context
            .out
            .prompt(&text::joined([heading].into_iter().chain(door_rules).chain(choices), "\n"))?;
    }
    if rules.delve().is_none() {
        let score = state.score();
        context.out.prompt(&line("retire", tr!("End the run, scoring {score}.", score)))?;
    }
    if has_long_weapon(run) {
        context.out.prompt(&line("show", tr!("List every layer, in order.")))?;
    }
    Ok(true)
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

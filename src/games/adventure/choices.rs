//! What is on offer, with what each answer would do, in words.

use super::{Adventure, Answer, Arm, Door, Event, Item, Side, Sight, Spot, State, words};

/// An offer or a door, and the answers that go with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub subject: Subject,
    pub title: String,
    pub detail: String,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Item(Item),
    Door(Door),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub answer: Answer,
    pub label: String,
    pub preview: String,
    pub risk: Risk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    None,
    Gamble,
    Fatal,
}

impl Adventure {
    /// What the player faces now. Retiring, which goes with nothing in particular, is left out.
    pub fn prospects(&self, state: &State) -> Vec<Prospect> {
        let (spot, sight) = (state.spot(), self.delve().map(|delve| delve.sight(state.floor)));
        let choices = |belongs: &dyn Fn(&Answer) -> bool| -> Vec<Choice> {
            self.options(state)
                .into_iter()
                .filter(belongs)
                .map(|answer| self.choice(&spot, sight, answer))
                .collect()
        };
        match (state.offer, sight) {
            _ if state.is_over() => Vec::new(),
            (Some(item), _) => vec![Prospect {
                subject: Subject::Item(item),
                title: words::title(item),
                detail: words::worth(item, self, &spot),
                choices: choices(&|answer| *answer != Answer::Retire),
            }],
            (None, None) => Vec::new(),
            (None, Some(sight)) => {
                let boss = spot.room >= sight.floor.forks.len();
                let through = |side: Side| {
                    let door = *sight.floor.door(spot.room, side);
                    let title = match door.guard.filter(|_| boss) {
                        Some(boss) => format!("The {}", boss.kind),
                        None => format!("{} door", words::capitalised(&side.to_string())),
                    };
                    let choices = choices(
                        &|answer| !matches!(answer, Answer::Door(other, _) if *other != side),
                    );
                    Prospect {
                        subject: Subject::Door(door),
                        title,
                        detail: words::door(&door, sight.laws),
                        choices,
                    }
                };
                Side::BOTH.into_iter().take(if boss { 1 } else { 2 }).map(through).collect()
            }
        }
    }

    fn choice(&self, spot: &Spot, sight: Option<Sight>, answer: Answer) -> Choice {
        let label = words::capitalised(&words::answer(answer, spot.offer));
        let (preview, risk) = match (spot.offer, answer, sight) {
            (Some(Item::Jar), Answer::Take, Some(sight)) => {
                let odds = sight.poison_odds(spot);
                (
                    format!("1 in {odds} is poison"),
                    if odds == 1 { Risk::Fatal } else { Risk::Gamble },
                )
            }
            _ => {
                let mut events = Vec::new();
                match (sight, spot.offer) {
                    (Some(sight), _) => {
                        sight.resolve(&mut spot.clone(), answer, Item::Magic, &mut events)
                    }
                    (None, Some(item)) => spot.clone().answer_offer(
                        item,
                        answer,
                        self.items(),
                        Item::Poison,
                        &mut events,
                    ),
                    (None, None) => {}
                }
                preview(spot, &events)
            }
        };
        Choice { answer, label, preview, risk }
    }
}

/// The numbers that `events` would change in this room.
fn preview(before: &Spot, events: &[Event]) -> (String, Risk) {
    let (mut after, mut parts) = (*before, Vec::new());
    for event in events.iter().take_while(|event| !matches!(event, Event::Descended { .. })) {
        after.apply(event);
        if let Event::Fought(bout) = event {
            parts.push(crate::text::count(bout.strikes as usize, "strike"));
            parts.extend((bout.hurt == 0).then(|| "unhurt".into()));
        }
    }
    if after.health <= 0 {
        return ("Fatal: this ends the run".into(), Risk::Fatal);
    }
    parts.extend(
        (after.health != before.health)
            .then(|| format!("health {} → {}", before.health, after.health)),
    );
    for (arm, (was, now)) in
        Arm::WEAPONS.into_iter().zip(before.weapons.into_iter().zip(after.weapons))
    {
        parts.extend((was != now).then(|| match (before.holds(arm), after.holds(arm)) {
            (false, _) => format!("{arm} {now}"),
            (_, false) => format!("the {arm} breaks"),
            _ => format!("{arm} {was} → {now}"),
        }));
    }
    (words::capitalised(&parts.join(", ")), Risk::None)
}

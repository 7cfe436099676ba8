//! A moment of a game as the panels show it.

use std::sync::Arc;

use super::pictures;
use crate::dice::Die;
use crate::games::Rules;
use crate::games::payday::{Board, Event, Money, Seat, SeatedPlayer, State, Table};
use crate::ui::widgets::{Face, LogLine};
use crate::wording::games::payday::{self as words, players};

/// The game after some of its events. The model runs ahead, and the scene follows event by event.
#[derive(Clone, Debug)]
pub struct Scene {
    pub table: Arc<Table>,
    /// How many events have been shown.
    pub shown: usize,
    pub state: State,
    pub names: Vec<String>,
    pub faces: Vec<Face>,
    /// Each seat's latest turn, as far as it has been shown.
    pub turns: Vec<Vec<Event>>,
    /// Whose turn came last but one, and last.
    pub latest: [Seat; 2],
    /// What each seat held as they reached their latest PayDay.
    pub cash_at_payday: Vec<Money>,
    pub log: Vec<LogLine>,
    /// Where in the log each turn begins.
    pub turn_starts: Vec<usize>,
    /// What each rival has said since the last turn but one began, with the turn.
    pub said: Vec<Option<(String, u32)>>,
}

/// The first player keeps their own colour, and the rest take others.
pub fn faces(table: &Table) -> Vec<Face> {
    let face = |seated: &SeatedPlayer| Face {
        art: seated.rival.map(|rival| format!("rival-{}", rival.id())),
        ..Face::of_persona(&seated.identity)
    };
    let mut faces: Vec<Face> = table.seats.iter().map(face).collect();
    for seat in 1..faces.len() {
        faces[seat].hue = faces[0].hue.wrapping_add([0, 3, 5, 1, 6, 2][seat % 6]);
    }
    faces
}

impl Scene {
    pub fn at(table: Arc<Table>, count: usize) -> Self {
        let faces = faces(&table);
        let (state, names, turns) =
            (table.record.rules().opening(), players::names(&table), vec![Vec::new(); faces.len()]);
        let cash_at_payday = vec![Money::ZERO; faces.len()];
        let mut scene = Self {
            said: vec![None; faces.len()],
            turn_starts: Vec::new(),
            table,
            cash_at_payday,
            latest: [1, 0],
            shown: 0,
            state,
            names,
            faces,
            turns,
            log: Vec::new(),
        };
        while scene.shown < count && scene.advance().is_some() {}
        scene
    }

    pub fn board(&self) -> &Board {
        self.table.board()
    }

    /// Whether choices, or many players, fill the side of the page.
    pub fn is_crowded(&self) -> bool {
        self.names.len() > 2 || self.table.record.rules().has_choices()
    }

    pub fn upcoming(&self) -> Option<Event> {
        self.table.record.events().nth(self.shown).copied()
    }

    /// Shows one more event, if there is one.
    pub fn advance(&mut self) -> Option<Event> {
        let event = self.upcoming()?;
        if matches!(event, Event::Rolled { .. }) {
            self.turn_starts.push(self.log.len());
            let turn = self.state.turns;
            self.said.iter_mut().for_each(|said| drop(said.take_if(|(_, since)| *since < turn)));
        }
        let text = match event {
            Event::Rolled { .. } if self.board().two_dice => None,
            Event::RolledOther { seat, roll } => {
                let first = self.rolls(seat).first;
                first.map(|first| {
                    words::two_dice(self.state.turns, &self.names[seat], [first, roll])
                })
            }
            _ => words::brief(&event, &self.state, self.table.board(), &self.names),
        };
        self.log.extend(
            text.map(|text| LogLine { art: pictures::event(&event, self.table.board()), text }),
        );
        for (seat, words) in words::reactions(&event, &self.state, &self.table) {
            self.said[seat] = Some((words, self.state.turns));
        }
        if let Event::PayDay { seat, .. } = event {
            self.cash_at_payday[seat] = self.state.players[seat].cash;
        }
        self.table.record.rules().apply(&mut self.state, &event);
        self.shown += 1;
        match event {
            Event::Rolled { seat, .. } => {
                self.turns[seat] = vec![event];
                if self.latest[1] != seat {
                    self.latest = [self.latest[1], seat];
                }
            }
            _ if event.ends_turn() => {}
            _ => self.turns[self.state.mover()].push(event),
        }
        Some(event)
    }

    /// The rolls of a seat's latest turn, as far as it has been shown.
    pub fn rolls(&self, seat: Seat) -> Rolls {
        let mut rolls = Rolls::default();
        for event in &self.turns[seat] {
            match *event {
                Event::Rolled { roll, .. } => rolls.first = Some(roll),
                Event::RolledOther { roll, .. } => rolls.second = Some(roll),
                Event::RolledForChance { roll, .. } => rolls.chance = Some(roll),
                _ => {}
            }
        }
        rolls
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rolls {
    pub first: Option<Die>,
    /// The other die to move by, on a board that has two.
    pub second: Option<Die>,
    /// What was rolled on the square that the move led to.
    pub chance: Option<Die>,
}

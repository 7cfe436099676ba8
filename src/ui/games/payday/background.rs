//! What is worked out on another thread: the computer's moves, and hints.

use std::sync::Arc;

use relm4::{Component, ComponentSender};

use crate::games::payday::{State, Table, hint};
use crate::library::Resumed;

#[derive(Debug)]
pub enum TaskResult {
    Resumed(Box<Resumed<Table>>),
    /// The table `from`, played on to the end of a turn, or until a person is needed.
    Played {
        from: Arc<Table>,
        to: Arc<Table>,
    },
    Hint(State, Vec<f64>),
}

#[derive(Default)]
pub struct Background {
    /// Whether Fast-Forward is under way.
    pub fast_forward: bool,
    /// Only one job that makes moves runs at a time.
    is_playing: bool,
    /// The position that a hint was asked for, and the chances once they are known.
    hint: Option<(State, Vec<f64>)>,
}

impl Background {
    /// Starts making the moves that need no person, if there are any.
    pub fn play(
        &mut self,
        table: &Arc<Table>,
        sender: &ComponentSender<impl Component<CommandOutput = TaskResult>>,
    ) {
        let is_needed = table.is_automatic(self.fast_forward);
        self.fast_forward &= is_needed;
        if is_needed && !std::mem::replace(&mut self.is_playing, true) {
            let (from, fast_forward) = (table.clone(), self.fast_forward);
            sender.spawn_oneshot_command(move || {
                let mut to = (*from).clone();
                to.play_turn(fast_forward);
                TaskResult::Played { from, to: to.into() }
            });
        }
    }

    pub fn finished(&mut self) {
        self.is_playing = false;
    }

    /// For a new game.
    pub fn forget(&mut self) {
        (self.hint, self.fast_forward) = (None, false);
    }

    /// Empty while it is being worked out, and `None` if nobody asked.
    pub fn hint_for(&self, position: &State) -> Option<&Vec<f64>> {
        self.hint.as_ref().filter(|(of, _)| of == position).map(|(_, chances)| chances)
    }

    pub fn ask_hint(
        &mut self,
        table: Arc<Table>,
        sender: &ComponentSender<impl Component<CommandOutput = TaskResult>>,
    ) {
        if self.hint_for(table.record.state()).is_none() {
            self.hint = Some((table.record.state().clone(), Vec::new()));
            sender.spawn_oneshot_command(move || {
                let (rules, state) = (table.record.rules(), table.record.state());
                TaskResult::Hint(state.clone(), hint(rules, state))
            });
        }
    }

    pub fn take_hint(&mut self, position: State, chances: Vec<f64>) {
        if self.hint_for(&position).is_some() {
            self.hint = Some((position, chances));
        }
    }
}

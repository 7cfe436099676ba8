//! What a key or a click asks of a long list.

use relm4::gtk::gdk::{Key, ModifierType};

/// What the user does to a row. Nothing changes until the owner shows the rows again.
#[derive(Clone, Copy, Debug)]
pub enum RowEvent {
    Move(SelectionMove),
    Click(usize),
    Activate,
    /// The Right key, for what the list stands beside.
    GoRight,
    /// Only from a list in which several rows can be selected.
    Several(SeveralEvent),
}

#[derive(Clone, Copy, Debug)]
pub enum SelectionMove {
    By(isize),
    To(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum SeveralEvent {
    /// Selects a run of rows, and with `adds` keeps those that were selected.
    Extend {
        to: SelectionMove,
        adds: bool,
    },
    /// Moves the cursor, and leaves the selection as it is.
    MoveCursor(SelectionMove),
    Toggle(SelectionMove),
    SelectAll,
    /// Asks for a row's menu, at a point of the list if it was by pointer.
    Menu(SelectionMove, Option<(f64, f64)>),
}

impl SelectionMove {
    /// The row that the cursor is on.
    pub const STAY: Self = Self::By(0);

    /// `page` is how many rows are in view.
    fn of_key(key: Key, page: isize) -> Option<Self> {
        Some(match key {
            Key::Up | Key::KP_Up => Self::By(-1),
            Key::Down | Key::KP_Down => Self::By(1),
            Key::Page_Up | Key::KP_Page_Up => Self::By(-page),
            Key::Page_Down | Key::KP_Page_Down => Self::By(page),
            Key::Home | Key::KP_Home => Self::To(0),
            Key::End | Key::KP_End => Self::To(usize::MAX),
            _ => return None,
        })
    }
}

impl RowEvent {
    pub(super) fn of_key(key: Key, held: ModifierType, page: isize) -> Option<Self> {
        match key {
            _ if held.intersects(ModifierType::CONTROL_MASK | ModifierType::ALT_MASK) => None,
            Key::Return | Key::KP_Enter | Key::ISO_Enter => Some(Self::Activate),
            Key::Right | Key::KP_Right => Some(Self::GoRight),
            _ => SelectionMove::of_key(key, page).map(Self::Move),
        }
    }
}

impl SeveralEvent {
    pub(super) fn of_key(key: Key, held: ModifierType, page: isize) -> Option<Self> {
        let (control, shift) = control_and_shift(held);
        match key {
            _ if held.contains(ModifierType::ALT_MASK) => None,
            Key::space | Key::KP_Space => Self::of_click(SelectionMove::STAY, held),
            Key::Menu => Some(Self::Menu(SelectionMove::STAY, None)),
            Key::F10 if shift => Some(Self::Menu(SelectionMove::STAY, None)),
            _ => SelectionMove::of_key(key, page).and_then(|to| match shift {
                true => Some(Self::Extend { to, adds: control }),
                false => control.then_some(Self::MoveCursor(to)),
            }),
        }
    }

    pub(super) fn of_click(to: SelectionMove, held: ModifierType) -> Option<Self> {
        match control_and_shift(held) {
            (adds, true) => Some(Self::Extend { to, adds }),
            (control, false) => control.then_some(Self::Toggle(to)),
        }
    }
}

fn control_and_shift(held: ModifierType) -> (bool, bool) {
    (held.contains(ModifierType::CONTROL_MASK), held.contains(ModifierType::SHIFT_MASK))
}

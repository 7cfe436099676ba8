//! The part of the New Game dialog that is PayDay's own: the board, the months and the other seats.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use relm4::gtk::{self, prelude::*};

use crate::games::PlayerIdentity;
use crate::games::payday::{Board, PayDay, Sitter, Style, Table};
use crate::library;
use crate::roster::check_name;
use crate::text;
use crate::ui::compat::{FileRequest, choose_file};
use crate::ui::games::player_choices::PlayerChoices;
use crate::ui::widgets::{FieldError, Labelled, Named, button, column, drop_down, entry, write_in};

const MOST_SEATS: usize = 6;
const MOST_MONTHS: u8 = 6;
const SITTERS: [&str; 4] = ["Easy Computer", "Normal Computer", "Hard Computer", "A Person"];
const A_PERSON: u32 = 3;

pub struct Setup {
    pub widget: gtk::Box,
    choices: PlayerChoices,
    /// Mini, Full Month, and any that have been opened.
    boards: RefCell<Vec<Board>>,
    board: gtk::DropDown,
    error: FieldError,
    months: gtk::DropDown,
    players: gtk::DropDown,
    /// From the second on: who sits there, and their name if they are a person.
    seats: Vec<(gtk::DropDown, gtk::Entry, Option<PlayerIdentity>)>,
}

impl Setup {
    /// It starts as the `last` table was.
    pub fn new(last: &Table, choices: PlayerChoices) -> Rc<Self> {
        let mut rows = Labelled::new("cdnsf");
        let board = rows.add("Board", drop_down("Board", ["Mini", "Full Month"], 0));
        let open = button("Open a Board _File…");
        open.set_halign(gtk::Align::End);
        open.add_css_class("flat");
        let error = FieldError::new(&open, "");
        rows.add_under(&open);
        rows.add_across(&error.label);
        let numbers = |from: usize, to: usize| (from..=to).map(|number| number.to_string());
        let months = rows.add("Months", drop_down("Months", numbers(1, MOST_MONTHS.into()), 0));
        let seated = last.seats.len().saturating_sub(2);
        let players = rows.add("Players", drop_down("Players", numbers(2, MOST_SEATS), seated));
        let seat = |seat: usize| {
            let (sitter, title) = (last.seats.get(seat), format!("Seat {}", seat + 1));
            let person = sitter.filter(|sitter| !sitter.computer).map(|one| one.persona.clone());
            let level = Style::LEVELS
                .iter()
                .position(|level| sitter.is_some_and(|one| one.style == *level));
            let who = if person.is_some() { A_PERSON as usize } else { level.unwrap_or(1) };
            let who = rows.add(&title, drop_down(&title, SITTERS, who));
            let name = entry(
                person.as_ref().map_or("", |one| &one.name),
                "Any name, or a roster character’s",
            );
            name.set_spoken(&format!("Name in seat {}", seat + 1));
            name.set_max_length(text::NAME_LIMIT as i32);
            name.set_activates_default(true);
            rows.add_under(&name);
            write_in(&who, &name);
            (who, name, person)
        };
        let seats = (1..MOST_SEATS).map(seat).collect();
        let widget = column(0, &[]);
        widget.set_margin_top(12);
        widget.append(&rows.grid);
        let boards = vec![Board::mini(), Board::month()].into();
        let setup = Rc::new(Self { widget, choices, boards, board, error, months, players, seats });

        let on = |act: fn(&Rc<Self>)| {
            let setup = Rc::downgrade(&setup);
            move || setup.upgrade().iter().for_each(act)
        };
        for list in setup.seats.iter().map(|(who, ..)| who).chain([&setup.players]) {
            let changed = on(|setup| setup.refresh());
            list.connect_selected_notify(move |_| changed());
        }
        let (changed, ask) = (on(|setup| setup.take_board()), on(Self::ask_for_file));
        setup.board.connect_selected_notify(move |_| changed());
        open.connect_clicked(move |_| ask());
        setup.offer(last.board().clone());
        setup
    }

    fn ask_for_file(self: &Rc<Self>) {
        let setup = Rc::downgrade(self);
        choose_file(&self.widget, "Open a Board", FileRequest::Any, move |path| {
            setup.upgrade().inspect(|setup| setup.open(&path));
        });
    }

    fn open(&self, path: &Path) {
        match library::board(path) {
            Ok(board) => self.offer(board),
            Err(error) => self.error.show(Some(&text::line(&error.to_string()))),
        }
    }

    /// Selects a board, which is added to the list unless only its length tells it from one there.
    fn offer(&self, board: Board) {
        let is_it = |(at, own): (usize, &Board)| {
            let mut own = own.clone();
            own.paydays =
                if at == 0 || board.paydays > MOST_MONTHS { own.paydays } else { board.paydays };
            own == board
        };
        let known = self.boards.borrow().iter().enumerate().position(is_it);
        let at = known.unwrap_or_else(|| {
            let names = self.board.model().and_downcast::<gtk::StringList>();
            names.inspect(|names| names.append(&text::name(&board.name, 30)));
            self.boards.borrow_mut().push(board.clone());
            self.boards.borrow().len() - 1
        });
        self.board.set_selected(at as u32);
        self.take_board();
        self.months.set_selected(u32::from(board.paydays.clamp(1, MOST_MONTHS)) - 1);
    }

    fn chosen(&self) -> Board {
        self.boards
            .borrow()
            .get(self.board.selected() as usize)
            .cloned()
            .unwrap_or_else(Board::mini)
    }

    fn take_board(&self) {
        self.error.show(None);
        self.months.set_selected(u32::from(self.chosen().paydays.clamp(1, MOST_MONTHS)) - 1);
        self.refresh();
    }

    /// Mini is always two rounds against the computer.
    fn is_mini(&self) -> bool {
        self.board.selected() == 0
    }

    /// A board file may be for more months than can be chosen, and then keeps its own.
    fn has_months(&self) -> bool {
        !self.is_mini() && self.chosen().paydays <= MOST_MONTHS
    }

    fn others(&self) -> usize {
        if self.is_mini() { 0 } else { self.players.selected() as usize + 1 }
    }

    fn refresh(&self) {
        self.months.set_visible(self.has_months());
        self.players.set_visible(!self.is_mini());
        for (at, (who, name, _)) in self.seats.iter().enumerate() {
            who.set_visible(at < self.others());
            name.set_visible(at < self.others() && who.selected() == A_PERSON);
        }
    }

    /// The game as it has been set up, with `first` in the first seat.
    pub fn read(&self, first: PlayerIdentity) -> Result<(PayDay, Vec<Sitter>), String> {
        if self.is_mini() {
            return Ok((PayDay::mini(), Sitter::against_computer(first)));
        }
        let (mut board, mut seats) = (self.chosen(), vec![Sitter::person(first)]);
        if self.has_months() {
            board.paydays = self.months.selected() as u8 + 1;
        }
        let others = &self.seats[..self.others()];
        let computers = others.iter().filter(|(who, ..)| who.selected() != A_PERSON).count();
        for ((who, name, last), number) in others.iter().zip(2..) {
            seats.push(match Style::LEVELS.get(who.selected() as usize) {
                Some(level) if computers == 1 => Sitter::computer(Table::COMPUTER, *level),
                Some(level) => Sitter::computer(&format!("{} {number}", Table::COMPUTER), *level),
                None => {
                    let typed =
                        check_name(&name.text()).map_or(format!("Player {number}"), str::to_owned);
                    let same = last.clone().filter(|last| last.name == typed);
                    let persona = self.choices.persona_called(&typed).or(same);
                    let persona = persona.unwrap_or_else(|| PlayerIdentity::named(&typed));
                    let is_seated = seats.iter().any(|sitter| sitter.persona.name == persona.name);
                    Sitter::person(if is_seated {
                        PlayerIdentity::named(&format!("{} {number}", persona.name))
                    } else {
                        persona
                    })
                }
            });
        }
        Ok((PayDay::new(board, seats.len())?, seats))
    }
}

//! The part of the New Game dialog that is PayDay's own: the board, the months and the other seats.

use std::path::PathBuf;
use std::sync::Arc;

use relm4::gtk::{self, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender};
use tr::tr;

use crate::dice::Seed;
use crate::games::PlayerIdentity;
use crate::games::payday::{Board, PayDay, SeatedPlayer, Style, Table};
use crate::roster::check_name;
use crate::ui::compat::{FileRequest, choose_file};
use crate::ui::games::new_game::Start;
use crate::ui::games::payday::seating::{self, Opponent};
use crate::ui::games::player_choices::PlayerChoices;
use crate::ui::send;
use crate::ui::widgets::{FieldError, Fields, Labelled, Named, button, drop_down, entry, write_in};
use crate::{library, text};

const MOST_SEATS: usize = 6;
const MOST_MONTHS: u8 = 6;
/// In a seat's list, a person comes after the computer's levels.
const A_PERSON: usize = Style::LEVELS.len();

pub struct Setup {
    choices: PlayerChoices,
    /// Mini, Full Month, and any that have been opened.
    boards: Vec<Board>,
    chosen: usize,
    error: FieldError,
    /// From the second seat on.
    seats: Vec<SeatRow>,
}

struct SeatRow {
    who: gtk::DropDown,
    name: gtk::Entry,
    /// The person who sat there in the last game.
    last: Option<PlayerIdentity>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Changed,
    AskForFile,
    Open(PathBuf),
    /// The dialog was accepted, with this player for the first seat.
    Start(Start),
}

#[relm4::component(pub)]
impl Component for Setup {
    /// It starts as the last table was.
    type Init = (Arc<Table>, PlayerChoices);
    type Input = Input;
    type Output = (Box<PayDay>, Vec<SeatedPlayer>, Seed);
    type CommandOutput = ();

    view! {
        #[root]
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_margin_top: 12,
            append: &rows.grid,
        },
        board = drop_down(&tr!("Board"), [tr!("Mini"), tr!("Full Month")], 0) -> gtk::DropDown {
            connect_selected_notify: send(input, Input::Changed),
        },
        open = button(&tr!("Open a Board _File…")) -> gtk::Button {
            set_halign: gtk::Align::End,
            add_css_class: "flat",
            connect_clicked: send(input, Input::AskForFile),
        },
        months = drop_down(&tr!("Months"), numbers(1, MOST_MONTHS.into()), 0) -> gtk::DropDown {},
        players = drop_down(&tr!("Players"), numbers(2, MOST_SEATS), last.seats.len().saturating_sub(2)) -> gtk::DropDown {
            connect_selected_notify: send(input, Input::Changed),
        }
    }

    fn init(
        (last, choices): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, mut rows) = (sender.input_sender(), Labelled::new("cdnsf"));
        let numbers = |from: usize, to: usize| (from..=to).map(|number| number.to_string());
        let widgets = view_output!();
        let error = FieldError::new(&widgets.open, "");
        rows.add(&tr!("Board"), widgets.board.clone());
        rows.grid.add_under(&widgets.open);
        rows.grid.add_across(&error.label);
        rows.add(&tr!("Months"), widgets.months.clone());
        rows.add(&tr!("Players"), widgets.players.clone());
        let seat = |seat: usize| SeatRow::new(seat + 1, last.seats.get(seat), &mut rows);
        let seats: Vec<SeatRow> = (1..MOST_SEATS).map(seat).collect();
        for seat in &seats {
            seat.who.connect_selected_notify(send(input, Input::Changed));
        }
        let boards = vec![Board::mini(), Board::month()];
        let mut model = Self { choices, boards, chosen: 0, error, seats };
        model.offer(last.board().clone(), &widgets);
        model.show_rows(&widgets);
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        root: &gtk::Box,
    ) {
        match message {
            Input::Changed => {
                let at = widgets.board.selected() as usize;
                if let Some(board) = self.boards.get(at).filter(|_| at != self.chosen) {
                    self.choose(at, board.paydays, widgets);
                }
            }
            Input::AskForFile => {
                let input = sender.input_sender().clone();
                let open = move |path| input.emit(Input::Open(path));
                choose_file(root, &tr!("Open a Board"), FileRequest::Any, open);
            }
            Input::Open(path) => match library::board(&path) {
                Ok(board) => self.offer(board, widgets),
                Err(error) => self.error.show(Some(&text::line(&error.to_string()))),
            },
            Input::Start(Start { identity, seed }) => {
                let (rules, seats) = self.game(identity, widgets);
                return sender.output_sender().emit((rules.into(), seats, seed));
            }
        }
        self.show_rows(widgets);
    }
}

impl Setup {
    /// Selects a board. It joins the list unless it is there already, for any number of months.
    fn offer(&mut self, board: Board, widgets: &SetupWidgets) {
        let is_it = |(at, known): (usize, &Board)| {
            let mut known = known.clone();
            if at != 0 && board.paydays <= MOST_MONTHS {
                known.paydays = board.paydays;
            }
            known == board
        };
        let at = self.boards.iter().enumerate().position(is_it).unwrap_or_else(|| {
            let names = widgets.board.model().and_downcast::<gtk::StringList>();
            names.inspect(|names| names.append(&text::name(&board.name, 30)));
            self.boards.push(board.clone());
            self.boards.len() - 1
        });
        self.choose(at, board.paydays, widgets);
    }

    fn choose(&mut self, board: usize, months: u8, widgets: &SetupWidgets) {
        self.chosen = board;
        self.error.show(None);
        widgets.board.set_selected(board as u32);
        widgets.months.set_selected(u32::from(months.clamp(1, MOST_MONTHS)) - 1);
    }

    /// Mini is always two rounds against the computer.
    fn is_mini(&self) -> bool {
        self.chosen == 0
    }

    /// A board file may be for more months than can be chosen, and then keeps its own.
    fn has_months(&self) -> bool {
        !self.is_mini() && self.boards[self.chosen].paydays <= MOST_MONTHS
    }

    fn show_rows(&self, widgets: &SetupWidgets) {
        widgets.months.set_visible(self.has_months());
        widgets.players.set_visible(!self.is_mini());
        for (at, SeatRow { who, name, .. }) in (0..).zip(&self.seats) {
            let is_taken = !self.is_mini() && at <= widgets.players.selected();
            who.set_visible(is_taken);
            name.set_visible(is_taken && who.selected() as usize == A_PERSON);
        }
    }

    /// The game as it has been set up, with `first` in the first seat.
    fn game(&self, first: PlayerIdentity, widgets: &SetupWidgets) -> (PayDay, Vec<SeatedPlayer>) {
        if self.is_mini() {
            return (PayDay::mini(), seating::against_computer(first));
        }
        let mut board = self.boards[self.chosen].clone();
        if self.has_months() {
            board.paydays = widgets.months.selected() as u8 + 1;
        }
        let taken = self.seats[..=widgets.players.selected() as usize].iter().zip(2..);
        let others = taken.map(|(seat, number)| seat.opponent(number, &self.choices));
        let seats = seating::seats(first, others.collect());
        (PayDay::new(board, seats.len()).expect("a checked board, and 2 to 6 seats"), seats)
    }
}

impl SeatRow {
    fn new(number: usize, seated: Option<&SeatedPlayer>, rows: &mut Labelled) -> Self {
        let last = seated.filter(|seated| !seated.computer).map(|one| one.identity.clone());
        let level = seated.and_then(|one| Style::LEVELS.iter().position(|it| *it == one.style));
        let selected = if last.is_some() { A_PERSON } else { level.unwrap_or(1) };
        let options =
            [tr!("Easy Computer"), tr!("Normal Computer"), tr!("Hard Computer"), tr!("A Person")];
        let title = tr!("Seat {number}", number);
        let who = rows.add(&title, drop_down(&title, options, selected));
        let hint = tr!("Any name, or a roster character’s");
        let name = entry(last.as_ref().map_or("", |one| &one.name), &hint);
        name.set_spoken(&tr!("Name in seat {number}", number));
        name.set_max_length(text::NAME_LIMIT as i32);
        rows.grid.add_under(&name);
        write_in(&who, &name);
        Self { who, name, last }
    }

    fn opponent(&self, number: usize, choices: &PlayerChoices) -> Opponent {
        if let Some(level) = Style::LEVELS.get(self.who.selected() as usize) {
            return Opponent::Computer(*level);
        }
        let name = check_name(&self.name.text()).map_or(tr!("Player {number}", number), Into::into);
        let known =
            choices.identity_called(&name).or(self.last.clone().filter(|it| it.name == name));
        Opponent::Person(known.unwrap_or_else(|| PlayerIdentity::named(&name)))
    }
}

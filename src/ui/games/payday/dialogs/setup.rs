//! The part of the New Game dialog that is PayDay's own: the board, the months and the seats.

use std::path::PathBuf;
use std::sync::Arc;

use relm4::gtk::{self, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender};
use tr::tr;

use crate::dice::Seed;
use crate::games::PlayerIdentity;
use crate::games::payday::{Board, PayDay, Rival, SeatedPlayer, Style, Table};
use crate::roster::check_name;
use crate::ui::compat::{FileRequest, choose_file};
use crate::ui::games::new_game::Start;
use crate::ui::games::payday::seating;
use crate::ui::games::player_choices::PlayerChoices;
use crate::ui::send;
use crate::ui::widgets::{
    FieldError, Fields, Labelled, Named, button, drop_down, entry, row, write_in,
};
use crate::wording::games::payday::manner;
use crate::{library, text};

const MOST_SEATS: usize = 6;
const MOST_MONTHS: u8 = 6;
/// In a seat's list, a person comes after the rivals.
const A_PERSON: usize = Rival::ALL.len();

pub struct Setup {
    choices: PlayerChoices,
    /// Mini, Full Month, Market Town, and any that have been opened.
    boards: Vec<Board>,
    chosen: usize,
    error: FieldError,
    /// One for each seat, though that of the dialog's own player is hidden.
    seats: Vec<SeatRow>,
}

struct SeatRow {
    both: gtk::Box,
    who: gtk::DropDown,
    level: gtk::DropDown,
    name: gtk::Entry,
    /// The person who sat there in the last game.
    last: Option<PlayerIdentity>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Changed,
    AskForFile,
    Open(PathBuf),
    /// The dialog was accepted, with this player for the seat that is theirs.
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
        board = drop_down(&tr!("Board"), [tr!("Mini"), tr!("Full Month"), tr!("Market Town")], 0) -> gtk::DropDown {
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
        },
        own_seat = drop_down(&tr!("Your Seat"), numbers(1, last.seats.len()), own) -> gtk::DropDown {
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
        let own = last.seats.iter().position(|seated| !seated.computer).unwrap_or(0);
        let widgets = view_output!();
        let error = FieldError::new(&widgets.open, "");
        rows.add(&tr!("Board"), widgets.board.clone());
        rows.grid.add_under(&widgets.open);
        rows.grid.add_across(&error.label);
        rows.add(&tr!("Months"), widgets.months.clone());
        rows.add(&tr!("Players"), widgets.players.clone());
        let seat = |seat: usize| {
            SeatRow::new(seat + 1, last.seats.get(seat).filter(|_| seat != own), &mut rows)
        };
        let seats: Vec<SeatRow> = (0..MOST_SEATS).map(seat).collect();
        rows.add(&tr!("Your Seat"), widgets.own_seat.clone());
        for seat in &seats {
            seat.who.connect_selected_notify(send(input, Input::Changed));
        }
        let boards = vec![Board::mini(), Board::month(), Board::town()];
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
                    // An auction is at its best with a few bidders.
                    if board.bid_step.is_some() && widgets.players.selected() == 0 {
                        widgets.players.set_selected(2);
                    }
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

    /// Mini is always two rounds for two players.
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
        let count = self.seat_count(widgets);
        if let Some(numbers) = widgets.own_seat.model().and_downcast::<gtk::StringList>() {
            (numbers.n_items()..count as u32)
                .for_each(|seat| numbers.append(&(seat + 1).to_string()));
            (count as u32..numbers.n_items()).rev().for_each(|seat| numbers.remove(seat));
        }
        for (at, SeatRow { both, who, level, name, .. }) in self.seats.iter().enumerate() {
            let is_shown = at < count && at != self.own_seat(widgets);
            let rival = Rival::ALL.get(who.selected() as usize);
            both.set_visible(is_shown);
            level.set_visible(rival.is_some() && !self.is_mini());
            name.set_visible(is_shown && rival.is_none());
        }
    }

    fn seat_count(&self, widgets: &SetupWidgets) -> usize {
        if self.is_mini() { 2 } else { widgets.players.selected() as usize + 2 }
    }

    fn own_seat(&self, widgets: &SetupWidgets) -> usize {
        (widgets.own_seat.selected() as usize).min(self.seat_count(widgets) - 1)
    }

    /// The game as it has been set up, with `own` in their seat.
    fn game(&self, own: PlayerIdentity, widgets: &SetupWidgets) -> (PayDay, Vec<SeatedPlayer>) {
        let mut board = self.boards[self.chosen].clone();
        if self.has_months() {
            board.paydays = widgets.months.selected() as u8 + 1;
        }
        let taken = self.seats[..self.seat_count(widgets)].iter().zip(1..);
        let mut seats: Vec<_> =
            taken.map(|(seat, number)| seat.player(number, &self.choices)).collect();
        seats[self.own_seat(widgets)] = SeatedPlayer::person(own);
        seating::tell_apart(&mut seats);
        (PayDay::new(board, seats.len()).expect("a checked board, and 2 to 6 seats"), seats)
    }
}

impl SeatRow {
    fn new(number: usize, seated: Option<&SeatedPlayer>, rows: &mut Labelled) -> Self {
        let last = seated.filter(|seated| !seated.computer).map(|one| one.identity.clone());
        let level = seated.and_then(|one| Style::LEVELS.iter().position(|it| *it == one.style));
        // The second seat has the first rival, and so on round the table.
        let rival = seated
            .and_then(|one| one.rival)
            .map_or((number + A_PERSON - 2) % A_PERSON, |rival| rival as usize);
        let rivals = Rival::ALL.map(|rival| format!("{rival}, {}", manner(rival).0));
        let title = tr!("Seat {number}", number);
        let who = drop_down(
            &title,
            rivals.into_iter().chain([tr!("A Person")]),
            if last.is_some() { A_PERSON } else { rival },
        );
        who.set_hexpand(true);
        let levels = [tr!("Easy"), tr!("Normal"), tr!("Hard")];
        let level = drop_down(&tr!("Level in seat {number}", number), levels, level.unwrap_or(1));
        let both = row(6, &[who.upcast_ref(), level.upcast_ref()]);
        rows.add_in(&title, &who, &both);
        let hint = tr!("Any name, or a roster character’s");
        let name = entry(last.as_ref().map_or("", |one| &one.name), &hint);
        name.set_spoken(&tr!("Name in seat {number}", number));
        name.set_max_length(text::NAME_LIMIT as i32);
        rows.grid.add_under(&name);
        write_in(&who, &name);
        Self { both, who, level, name, last }
    }

    fn player(&self, number: usize, choices: &PlayerChoices) -> SeatedPlayer {
        if let Some(rival) = Rival::ALL.get(self.who.selected() as usize) {
            let level = Style::LEVELS.get(self.level.selected() as usize);
            return seating::rival(*rival, level.copied().unwrap_or_default());
        }
        let name = check_name(&self.name.text()).map_or(tr!("Player {number}", number), Into::into);
        let known =
            choices.identity_called(&name).or(self.last.clone().filter(|it| it.name == name));
        SeatedPlayer::person(known.unwrap_or_else(|| PlayerIdentity::named(&name)))
    }
}

//! The root component. It owns the session and the pages, and is the only one to change the model.

mod dispatch;
mod games;
mod leaving;
mod menu_bar;
mod merge_bar;
mod message;
mod pages;
mod save_bar;
mod status_line;
mod telling;
mod toast;
mod watch;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, Receiver, adw, gtk,
};
use tr::tr;

use self::merge_bar::MergeBar;
pub use self::message::Input;
use self::message::Leaving;
use self::pages::Pages;
use self::save_bar::SaveBar;
use self::status_line::{Status, StatusLine};
use self::toast::Toast;
use self::watch::Watch;
use super::actions::{Action, Actions, TableCommand};
use super::compat::{self, FileRequest, Question, choose_file};
use super::compendium::{self, CompendiumPage, Standing};
use super::component::Lazy;
use super::dice::{self, DiceTray};
use super::games::{AdventurePage, GameInput, GamePage, PayDayPage};
use super::roster::{self, RosterPage};
use super::table::{self, TablePage};
use super::widgets::{Named, Portraits, after_first_frame};
use super::{APP_ID, APP_NAME, dialogs, launch};
use crate::games::records::Records;
use crate::library::session::{Intent, Report, Session};
use crate::library::{Library, Page};
use crate::roster::{Character, CharacterId};

pub struct App {
    session: Session,
    pages: Pages,
    actions: Actions,
    watch: Watch,
    save_bar: Controller<SaveBar>,
    merge_bar: Controller<MergeBar>,
    status_line: Controller<StatusLine>,
    toast: Controller<Toast>,
    roster: Controller<RosterPage>,
    games: Vec<(Page, GamePage)>,
    /// As last read from disk, with the games that have ended here since.
    records: Arc<Records>,
    compendium: Lazy<CompendiumPage>,
    compendium_standing: Standing,
    table: Lazy<TablePage>,
    table_commands: Vec<TableCommand>,
    dice: DiceTray,
    portraits: Portraits,
    selected: Option<Arc<Character>>,
    /// Everybody who is selected in the list, in its order.
    selection: Vec<CharacterId>,
    /// Whom to select as soon as the roster is open: at first, who was when the window last closed.
    to_select: Option<CharacterId>,
    /// Until the roster has been read. If it cannot be, its page says why.
    is_starting: bool,
    /// As of when the roster in view was last open.
    has_only_classic: bool,
    leaving: Option<Leaving>,
}

#[relm4::component(pub)]
impl Component for App {
    type Init = (Session, Receiver<Report>);
    type Input = Input;
    type Output = ();
    type CommandOutput = ();

    view! {
        adw::ApplicationWindow {
            set_title: Some(APP_NAME),
            set_size_request: (360, 420),
            // A size typed into the file by hand must not ask for more than a display server allows.
            set_default_size: (settings.width.min(8192).into(), settings.height.min(8192).into()),
            set_maximized: settings.maximized,
            add_controller: watch::drop_target(input),

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar {
                    add_css_class: "joined",
                    set_centering_policy: adw::CenteringPolicy::Loose,
                    set_title_widget: Some(&switcher),
                    // The name stands in the middle when the switcher does not, and otherwise beside it.
                    #[name = "brand"]
                    pack_start = &gtk::Label {
                        set_label: APP_NAME,
                        set_ellipsize: gtk::pango::EllipsizeMode::End,
                        set_margin_start: 7,
                        add_css_class: "title",
                        set_visible: false,
                    },
                },
                append = &menu_bar::menu_bar() -> gtk::PopoverMenuBar {
                    add_css_class: "menu-strip",
                    set_spoken: &tr!("Menu bar"),
                },
                append: model.save_bar.widget(),
                append: model.merge_bar.widget(),
                gtk::Overlay {
                    set_child: Some(&model.pages.stack),
                    add_overlay: model.toast.widget(),
                },
                append: model.status_line.widget(),
                append: &narrow_switcher,
            },
        }
    }

    fn init(
        init: Self::Init,
        window: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (session, reports) = init;
        let settings = session.settings().clone();
        let input = sender.input_sender();
        let library = session.library().clone();
        let portraits = Portraits::new(library.clone());
        let save_bar = launch::<SaveBar, _>((), input, |asked| match asked {
            save_bar::Output::SaveCopy => Input::AskWhereToCopy,
            save_bar::Output::SaveHere => Input::AskToSaveHere,
            save_bar::Output::Retry => Input::Retry,
        });
        let roster =
            launch::<RosterPage, _>((library.clone(), portraits.clone()), input, Input::Roster);
        roster.emit(roster::Input::OwnDice(settings.own_dice));
        roster.emit(roster::Input::GroupByTag(settings.group_by_tag));
        settings.ruleset.iter().for_each(|id| roster.emit(roster::Input::UsualRuleset(id.clone())));
        let merge_bar =
            launch::<MergeBar, _>((), input, |intent| Input::Roster(roster::Output::Do(intent)));
        let status_line = launch::<StatusLine, _>((), input, |asked| match asked {
            status_line::Output::Undo => Input::UndoEdit,
            status_line::Output::Redo => Input::RedoEdit,
        });
        let toast = launch::<Toast, _>((), input, |toast::Reopen| Input::ReopenForm);
        let pages = Pages::new(input);
        let (switcher, narrow_switcher) = compat::page_switchers(&pages.stack, APP_NAME);
        pages.add(Page::Roster, roster.widget());
        let games = vec![
            (
                Page::Adventure,
                GamePage::of::<AdventurePage, _>(library.clone(), input, |output| {
                    Input::Game(Page::Adventure, output)
                }),
            ),
            (
                Page::PayDay,
                GamePage::of::<PayDayPage, _>(library.clone(), input, |output| {
                    Input::Game(Page::PayDay, output)
                }),
            ),
        ];
        games.iter().for_each(|(page, game)| pages.add(*page, &game.holder));
        let compendium = Lazy::new(library.clone(), input, Input::Compendium);
        pages.add(Page::Compendium, &compendium.holder);
        let table = Lazy::new((library, portraits.clone()), input, Input::Table);
        pages.add(Page::Table, &table.holder);
        pages.show(settings.page);
        let actions = Actions::install(window.upcast_ref(), input, Input::Act);
        relm4::spawn_local(reports.forward(input.clone(), Input::Report));
        leaving::listen(&window, input);
        let watch = Watch::new(&window, input);
        let mut model = Self {
            to_select: settings.selected.clone(),
            session,
            pages,
            actions,
            watch,
            save_bar,
            merge_bar,
            status_line,
            toast,
            roster,
            games,
            records: Arc::default(),
            compendium,
            compendium_standing: Standing::default(),
            table,
            table_commands: Vec::new(),
            dice: DiceTray::default(),
            portraits,
            selected: None,
            selection: Vec::new(),
            is_starting: true,
            has_only_classic: false,
            leaving: None,
        };
        let widgets = view_output!();
        let (shown, brand, drawn) = (window.clone(), widgets.brand.clone(), input.clone());
        after_first_frame(&window, move || {
            drawn.emit(Input::Drawn);
            let width = shown.bind_property("default-width", &brand, "visible");
            width.transform_to(|_, width: i32| Some(width >= 700)).sync_create().build();
            shown.set_icon_name(Some(APP_ID));
        });
        model.show_state(input, &window);
        if let Some(rows) = model.session.take_first_rows() {
            model.roster.emit(roster::Input::FirstRows(rows.into(), settings.selected));
        }
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, window: &Self::Root) {
        let input = sender.input_sender();
        match message {
            // A key that was pressed just before a dialog opened is not meant for what lies under it.
            Input::Act(_) | Input::OpenRoster(_) if dialogs::is_covered(window) => {}
            Input::Act(action) => self.act(action, input, window),
            Input::Drawn => self.session.release_writer(),
            Input::Report(report) => self.session.receive(report),
            Input::Roster(roster::Output::Do(intent)) => {
                self.toast.emit(toast::Input::Dismiss);
                self.session.perform(intent);
            }
            Input::OpenRoster(name) => {
                self.pages.show(Page::Roster);
                self.session.switch(name);
            }
            Input::Roster(roster::Output::Switch(name)) => {
                self.clear_messages();
                self.session.switch(name);
            }
            Input::Roster(roster::Output::Sort(order)) => self.session.sort(order),
            Input::Roster(roster::Output::OwnDice(own_dice)) => {
                self.session.remember(|settings| settings.own_dice = own_dice)
            }
            Input::Roster(roster::Output::Selected(character)) => self.selected = character,
            Input::Roster(roster::Output::Selection(ids)) => self.selection = ids,
            Input::Roster(roster::Output::GroupByTag(is_on)) => {
                self.session.remember(|settings| settings.group_by_tag = is_on)
            }
            Input::Roster(roster::Output::Rolled(label, roll))
            | Input::Compendium(compendium::Output::Rolled(label, roll)) => {
                self.dice.record(label, roll)
            }
            Input::Roster(roster::Output::UsualRuleset(id)) => {
                self.session.remember(|settings| settings.ruleset = Some(id))
            }
            Input::Roster(roster::Output::Abandoned) => {
                self.toast.emit(toast::Input::OfferReopening)
            }
            Input::Compendium(compendium::Output::Play(id, action)) => {
                input.emit(Input::Roster(roster::Output::Do(Intent::Play(id, action))))
            }
            Input::Compendium(compendium::Output::Standing(standing)) => {
                self.compendium_standing = standing
            }
            Input::Compendium(compendium::Output::Wanted) => self.pages.show(Page::Compendium),
            Input::Table(table::Output::Do(action)) => {
                self.session.perform(Intent::Table(action.into()))
            }
            Input::Table(table::Output::Amend(old, new)) => self.session.amend(&old, new),
            Input::Table(table::Output::Available(commands)) => self.table_commands = commands,
            Input::Table(table::Output::Say(words)) => self.show_status(Status::Remark(words)),
            Input::Table(table::Output::OpenSheet(id)) => {
                self.to_select = Some(id);
                self.pages.show(Page::Roster);
                input.emit(Input::OnRoster(super::actions::CharacterAction::ShowSheet));
            }
            Input::OnTable(command) => self.table.emit(table::Input::Command(command)),
            Input::Game(page, output) => self.hear_game(page, output),
            Input::Roster(roster::Output::Say(words)) => self.show_status(Status::Remark(words)),
            Input::Compendium(compendium::Output::PacksChanged(words)) => {
                // An Undo beside these words would seem to be about them.
                self.status_line.emit(status_line::Input::Clear);
                self.show_status(Status::Remark(words))
            }
            Input::Dice(dice::Output::Rolled(roll)) => self.dice.record(String::new(), roll),
            Input::Dice(dice::Output::Exit) => self.act(Action::Exit, input, window),
            Input::PageChanged => {
                let page = self.pages.current();
                if page != self.session.settings().page {
                    self.clear_messages();
                    // Under a game, Undo would change a character who is out of sight.
                    if !matches!(page, Page::Roster | Page::Table) {
                        self.status_line.emit(status_line::Input::Clear);
                    }
                    self.session.remember(|settings| settings.page = page);
                }
                if self.game_in_view().is_some() && self.read_records().is_err() {
                    let news = tr!("The records cannot be read. Game ▸ Records says why");
                    self.toast.emit(toast::Input::Say(news));
                }
                match self.game_in_view() {
                    Some(game) => game.emit(GameInput::Entered),
                    None if page == Page::Compendium => {
                        self.compendium.emit(compendium::Input::Entered(self.selected.clone()))
                    }
                    None if page == Page::Table => self.table.emit(table::Input::Entered),
                    None => self.roster.emit(roster::Input::Entered),
                }
            }
            Input::OnRoster(action) => self.roster.emit(roster::Input::Act(action)),
            Input::Sync => {
                self.session.sync();
                self.roster.emit(roster::Input::Reread);
                self.compendium.emit_if_built(compendium::Input::Reread);
            }
            Input::Import(paths) => {
                let input = input.clone();
                relm4::spawn_blocking(move || {
                    let (packs, others) =
                        paths.into_iter().partition(|path| Library::is_pack_file(path));
                    input.emit(Input::Sorted(packs, others))
                });
            }
            Input::Sorted(packs, others) => {
                if !others.is_empty() {
                    self.pages.show(Page::Roster);
                    self.roster.emit(roster::Input::Import(others));
                }
                if !packs.is_empty() {
                    self.compendium.emit(compendium::Input::AddPacks(packs));
                }
            }
            Input::Retry => self.session.retry(),
            Input::AskWhereToCopy => {
                let input = input.clone();
                let request = FileRequest::SaveAs("Hearthside roster.json");
                choose_file(window, &tr!("Save a Copy"), request, move |path| {
                    input.emit(Input::SaveCopy(path))
                });
            }
            Input::SaveCopy(path) => self.session.save_copy(path),
            Input::AskToSaveHere => {
                let body =
                    tr!("Do this only if the folder is gone for good. The roster in view, and \
                            any game played since the window opened, are saved in a new one. \
                            Other rosters and backups are not brought back.");
                Question::new(&tr!("Make a New Data Folder?"), &body, &tr!("_Cancel"))
                    .answer(&tr!("_Save Here"), Input::SaveHere)
                    .ask(window, input)
            }
            Input::SaveHere => self.session.save_here(),
            Input::UndoEdit => self.session.undo(),
            Input::RedoEdit => self.session.redo(),
            Input::ReopenForm => self.roster.emit(roster::Input::Reopen),
            Input::Leave(how) => {
                self.session.remember(|settings| {
                    let (width, height) = window.default_size();
                    settings.width = width.try_into().unwrap_or(settings.width);
                    settings.height = height.try_into().unwrap_or(settings.height);
                    settings.maximized = window.is_maximized();
                    let selected = self.selected.as_ref().map(|one| one.id.clone());
                    settings.selected = selected.or(self.to_select.clone());
                });
                self.session.close();
                self.leaving = Some(how);
            }
        }
        self.show_state(input, window);
        if let Some(how) = self.leaving.take_if(|_| self.session.is_idle()) {
            self.leaving = how.proceed(&mut self.session, window, input);
        }
    }
}

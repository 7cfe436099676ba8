//! The list of characters, with its search and order.

mod listed;

use std::rc::Rc;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};
use tr::tr;

use self::listed::ListedCharacters;
use crate::library::{Library, RosterName};
use crate::roster::{Catalogue, Character, CharacterId, Listing, Order, Query};
use crate::text;
use crate::ui::actions::{Action, CharacterAction, RostersAction};
use crate::ui::send;
use crate::ui::widgets::{
    Named, Portraits, RadioMenu, RowEvent, Rows, SelectionMove, decoration, holds_focus, on_keys,
};
use crate::wording;

const ORDERS: &[(Order, &str)] = &[
    (Order::Name, "By _Name"),
    (Order::Profession, "By _Profession"),
    (Order::Changed, "By _Last Change"),
];

pub struct List {
    name: RosterName,
    catalogue: Arc<Catalogue>,
    query: Query,
    listing: Listing,
    library: Library,
    portraits: Portraits,
    /// Of the selected row.
    position: usize,
    /// Whom the owner was last output is selected.
    selected: Option<Arc<Character>>,
    sort: RadioMenu<Order>,
    search: gtk::SearchEntry,
    rows: Rows,
    scroller: gtk::ScrolledWindow,
    no_matches: adw::Bin,
}

#[derive(Clone, Debug)]
pub enum Input {
    Show { name: RosterName, catalogue: Arc<Catalogue>, select: Option<CharacterId>, focus: bool },
    Searched,
    StopSearch,
    FocusSearch,
    FocusSelected,
    Row(RowEvent),
}

#[derive(Clone, Debug)]
pub enum Output {
    Selected(Option<Arc<Character>>),
    Clicked,
    Searched(Query),
    Act(CharacterAction),
    Sort(Order),
}

#[relm4::component(pub)]
impl Component for List {
    type Init = (Library, Portraits);
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_width_request: 300,
            set_hexpand: false,
            add_css_class: "roster-side",

            gtk::Box {
                add_css_class: "toolbar",

                gtk::Button {
                    set_action_name: Some(&Action::Rosters(RostersAction::Switch).name()),
                    set_tooltip_text: Some(&tr!("Switch Roster")),
                    add_css_class: "flat",
                    #[watch]
                    set_spoken: &tr!("Switch roster, now {name}", name = model.name),

                    gtk::Box {
                        set_spacing: 6,
                        gtk::Label {
                            set_ellipsize: gtk::pango::EllipsizeMode::End,
                            set_max_width_chars: 14,
                            add_css_class: "name",
                            #[watch]
                            set_label: &model.name.to_string(),
                        },
                        append: &decoration("pan-down-symbolic", 16),
                    },
                },
                gtk::Label {
                    set_hexpand: true,
                    set_xalign: 1.0,
                    set_ellipsize: gtk::pango::EllipsizeMode::End,
                    set_max_width_chars: 1,
                    set_css_classes: &["dim-label"],
                    #[watch]
                    set_label: &model.count(),
                },
                gtk::Button {
                    set_icon_name: "list-add-symbolic",
                    set_action_name: Some(&Action::Character(CharacterAction::New).name()),
                    set_spoken_tooltip: &tr!("New Character"),
                },
            },
            gtk::Box {
                set_css_classes: &["toolbar", "search-strip"],

                append: &model.search,
                gtk::MenuButton {
                    set_icon_name: "hearthside-sort-symbolic",
                    set_create_popup_func[orders = model.sort.section.clone()] => move |button| button.set_menu_model(Some(&orders)),
                    set_spoken_tooltip: &tr!("Sort"),
                },
            },
            append: &model.scroller,
            append: &model.no_matches,
        }
    }

    fn init(
        (library, portraits): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let on_sort = sender.output_sender().clone();
        let on_event = input.clone();
        let rows = Rows::new(move |event| on_event.emit(Input::Row(event)));
        on_keys(&rows, "Escape", send(input, Input::StopSearch));
        let model = Self {
            name: RosterName::main(),
            catalogue: Arc::default(),
            query: Query::default(),
            listing: Listing::default(),
            library,
            portraits,
            position: 0,
            selected: None,
            sort: RadioMenu::new(&root, "sort", ORDERS, move |order| {
                on_sort.emit(Output::Sort(order))
            }),
            search: search_entry(input),
            scroller: gtk::ScrolledWindow::builder()
                .hscrollbar_policy(gtk::PolicyType::Never)
                .vexpand(true)
                .child(&rows)
                .build(),
            rows,
            no_matches: adw::Bin::builder().vexpand(true).visible(false).build(),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        let (query_before, mut output) = (self.query.clone(), None);
        match message {
            Input::Show { name, catalogue, select, focus } => {
                let hidden = select
                    .as_ref()
                    .and_then(|id| catalogue.roster().get(id))
                    .is_some_and(|wanted| !self.query.matches(wanted));
                if name != self.name || hidden || catalogue.roster().is_empty() {
                    self.search.set_text("");
                    self.query = Query::default();
                }
                let reordered = catalogue.order() != self.catalogue.order();
                self.sort.show(catalogue.order());
                (self.name, self.catalogue) = (name, catalogue);
                self.refill(select.as_ref(), self.position, select.is_some() || reordered, focus);
            }
            Input::Searched => {
                let query = Query::new(&self.search.text());
                if query != self.query {
                    self.query = query;
                    self.refill(None, 0, true, false);
                }
            }
            Input::StopSearch => {
                self.search.set_text("");
                sender.input(Input::FocusSelected);
            }
            Input::FocusSearch => {
                self.search.grab_focus();
                self.search.select_region(0, -1);
            }
            Input::FocusSelected => drop(self.rows.grab_focus()),
            Input::Row(event) => output = self.handle(event),
        }
        if self.query != query_before {
            sender.output_sender().emit(Output::Searched(self.query.clone()));
        }
        // A screen reader would otherwise give the number of rows in view, and no more.
        self.rows.set_spoken(&format!("{}, {}", self.name, self.count()));
        let selected = self.listing.get(self.position).cloned();
        if selected != self.selected {
            self.selected.clone_from(&selected);
            sender.output_sender().emit(Output::Selected(selected));
        }
        output.into_iter().for_each(|output| sender.output_sender().emit(output));
    }
}

impl List {
    /// Lists the matches, and selects `wanted`, else whoever was selected, else the row `fallback`.
    fn refill(&mut self, wanted: Option<&CharacterId>, fallback: usize, reveal: bool, focus: bool) {
        let had_focus = holds_focus(&self.rows);
        self.listing = Listing::new(self.catalogue.clone(), &self.query);
        let is_empty = self.listing.len() == 0;
        self.scroller.set_visible(!is_empty);
        self.no_matches.set_visible(is_empty);
        if is_empty && !self.query.is_empty() && self.no_matches.child().is_none() {
            self.no_matches.set_child(Some(&nobody_matches()));
        }
        let mut known =
            wanted.into_iter().chain(self.selected.as_ref().map(|selected| &selected.id));
        self.select(known.find_map(|id| self.listing.position(id)).unwrap_or(fallback), reveal);
        if (focus || (had_focus && !holds_focus(&self.rows))) && !self.rows.grab_focus() {
            self.search.grab_focus();
        }
    }

    fn select(&mut self, position: usize, reveal: bool) {
        self.position = position.min(self.listing.len().saturating_sub(1));
        let (listing, portraits) = (self.listing.clone(), self.portraits.clone());
        let listed = ListedCharacters { listing, portraits, library: self.library.clone() };
        self.rows.show(Rc::new(listed), self.position, reveal);
    }

    fn handle(&mut self, event: RowEvent) -> Option<Output> {
        match event {
            RowEvent::Move(SelectionMove::By(rows)) => {
                self.select(self.position.saturating_add_signed(rows), true)
            }
            RowEvent::Move(SelectionMove::To(position)) => self.select(position, true),
            RowEvent::Click(position) => {
                self.select(position, true);
                self.rows.grab_focus();
                return Some(Output::Clicked);
            }
            RowEvent::Activate => return Some(Output::Act(CharacterAction::Edit)),
            RowEvent::GoRight => return Some(Output::Act(CharacterAction::ShowSheet)),
        }
        None
    }

    fn count(&self) -> String {
        let all = self.catalogue.roster().len();
        let [listed, count] = [self.listing.len(), all].map(|n| text::grouped(n as u64));
        match self.query.is_empty() {
            true => wording::library::characters(all),
            false => tr!("{listed} of {count}", listed, count),
        }
    }
}

fn nobody_matches() -> adw::StatusPage {
    adw::StatusPage::builder()
        .icon_name("edit-find-symbolic")
        .title(tr!("Nobody Matches"))
        .description(tr!("Search looks at names, races, professions, tags and descriptions."))
        .css_classes(["compact"])
        .build()
}

fn search_entry(input: &Sender<Input>) -> gtk::SearchEntry {
    let search = gtk::SearchEntry::builder().placeholder_text(tr!("Search")).hexpand(true).build();
    search.set_spoken(&tr!("Search characters"));
    search.connect_changed(send(input, Input::Searched));
    search.connect_stop_search(send(input, Input::StopSearch));
    search.connect_activate(send(input, Input::FocusSelected));
    on_keys(&search, "Down", send(input, Input::FocusSelected));
    search
}

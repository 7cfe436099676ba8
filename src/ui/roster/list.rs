//! The list of characters, with its search and order.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};

use super::list_model::Characters;
use super::rows::Rows;
use crate::library::RosterName;
use crate::roster::{Catalogue, Character, CharacterId, Order, Query};
use crate::text;
use crate::ui::actions::{Action, CharacterAction, RostersAction};
use crate::ui::send;
use crate::ui::widgets::{
    Named, Portraits, RadioMenu, after_first_frame, decoration, holds_focus, on_keys,
};

const ORDERS: &[(Order, &str)] = &[
    (Order::Name, "By _Name"),
    (Order::Profession, "By _Profession"),
    (Order::Changed, "By _Last Change"),
];

pub struct List {
    name: RosterName,
    catalogue: Arc<Catalogue>,
    query: Query,
    /// GTK builds 200 rows as soon as it has them, so until it has drawn any it gets a screenful.
    most_rows: usize,
    characters: Characters,
    selection: gtk::SingleSelection,
    /// Whom the owner was last told is selected.
    selected: Option<Arc<Character>>,
    sort: RadioMenu<Order>,
    search: gtk::SearchEntry,
    rows: Rows,
    no_matches: adw::Bin,
}

#[derive(Clone, Debug)]
pub enum Input {
    Show {
        name: RosterName,
        catalogue: Arc<Catalogue>,
        select: Option<CharacterId>,
        focus: bool,
    },
    Searched,
    Drawn,
    StopSearch,
    SelectionChanged,
    FocusSearch,
    FocusSelected,
    /// Passes through the queue so that it follows the change of selection that came with it.
    Tell(Output),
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
    type Init = Portraits;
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
                    set_tooltip_text: Some("Switch Roster"),
                    add_css_class: "flat",
                    #[watch]
                    set_spoken: &format!("Switch roster, now {}", model.name),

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
                    set_label: &model.tally(),
                },
                gtk::Button {
                    set_icon_name: "list-add-symbolic",
                    set_action_name: Some(&Action::Character(CharacterAction::New).name()),
                    set_spoken_tooltip: "New Character",
                },
            },
            gtk::Box {
                set_css_classes: &["toolbar", "search-strip"],

                append: &model.search,
                gtk::MenuButton {
                    set_icon_name: "hearthside-sort-symbolic",
                    set_create_popup_func[orders = model.sort.section.clone()] => move |button| button.set_menu_model(Some(&orders)),
                    set_spoken_tooltip: "Sort",
                },
            },
            append: &model.rows.widget,
            append: &model.no_matches,
        }
    }

    fn init(
        portraits: Portraits,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let on_sort = sender.output_sender().clone();
        let characters = Characters::new();
        let selection =
            gtk::SingleSelection::builder().model(&characters).autoselect(false).build();
        selection.connect_selected_item_notify(send(input, Input::SelectionChanged));
        let model = Self {
            name: RosterName::main(),
            catalogue: Arc::default(),
            query: Query::default(),
            most_rows: 12,
            selected: None,
            sort: RadioMenu::new(&root, "sort", ORDERS, move |order| {
                on_sort.emit(Output::Sort(order))
            }),
            search: search_entry(input),
            rows: Rows::new(&selection, portraits, input),
            no_matches: adw::Bin::builder().vexpand(true).visible(false).build(),
            characters,
            selection,
        };
        let drawn = input.clone();
        after_first_frame(&root, move || drawn.emit(Input::Drawn));
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        let asked = self.query.clone();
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
                self.refill(select.as_ref(), self.selection.selected(), focus);
                if select.is_some() || reordered {
                    self.rows.reveal_selected();
                }
            }
            Input::Searched => {
                let query = Query::new(&self.search.text());
                if query != self.query {
                    self.query = query;
                    self.refill(None, 0, false);
                    self.rows.reveal_selected();
                }
            }
            Input::Drawn => {
                self.most_rows = usize::MAX;
                self.refill(None, 0, false);
            }
            Input::StopSearch => {
                self.search.set_text("");
                sender.input(Input::FocusSelected);
            }
            Input::SelectionChanged => {}
            Input::FocusSearch => {
                self.search.grab_focus();
                self.search.select_region(0, -1);
            }
            Input::FocusSelected => drop(self.rows.widget.grab_focus()),
            Input::Tell(output) => sender.output_sender().emit(output),
        }
        if self.query != asked {
            sender.output_sender().emit(Output::Searched(self.query.clone()));
        }
        let selected = Characters::inside(self.selection.selected_item());
        if selected != self.selected {
            self.selected.clone_from(&selected);
            sender.output_sender().emit(Output::Selected(selected));
        }
    }
}

impl List {
    /// Lists the matches, and selects `wanted`, else whoever was selected, else the row `fallback`.
    fn refill(&self, wanted: Option<&CharacterId>, fallback: u32, focus: bool) {
        let had_focus = holds_focus(&self.rows.widget);
        let matches: Vec<_> = self.catalogue.search(&self.query).take(self.most_rows).collect();
        self.characters.replace(&matches);
        self.rows.widget.set_visible(!matches.is_empty());
        self.no_matches.set_visible(matches.is_empty());
        if matches.is_empty() && self.no_matches.child().is_none() {
            self.no_matches.set_child(Some(&nobody_matches()));
        }
        let known = wanted.into_iter().chain(self.selected.as_ref().map(|selected| &selected.id));
        let fallback = if fallback == gtk::INVALID_LIST_POSITION {
            0
        } else {
            fallback.min(self.characters.n_items().saturating_sub(1))
        };
        self.selection.set_selected(
            known.filter_map(|id| self.characters.position(id)).next().unwrap_or(fallback),
        );
        if (focus || (had_focus && !holds_focus(&self.rows.widget)))
            && !self.rows.widget.grab_focus()
        {
            self.search.grab_focus();
        }
    }

    fn tally(&self) -> String {
        let all = self.catalogue.roster().len();
        match self.query.is_empty() {
            true => text::count(all, "character"),
            false => format!(
                "{} of {}",
                text::grouped(self.characters.n_items().into()),
                text::grouped(all as u64)
            ),
        }
    }
}

fn nobody_matches() -> adw::StatusPage {
    adw::StatusPage::builder()
        .icon_name("edit-find-symbolic")
        .title("Nobody Matches")
        .description("Search looks at names, races, professions, tags and descriptions.")
        .css_classes(["compact"])
        .build()
}

fn search_entry(input: &Sender<Input>) -> gtk::SearchEntry {
    let search = gtk::SearchEntry::builder().placeholder_text("Search").hexpand(true).build();
    search.set_spoken("Search characters");
    search.connect_changed(send(input, Input::Searched));
    search.connect_stop_search(send(input, Input::StopSearch));
    search.connect_activate(send(input, Input::FocusSelected));
    on_keys(&search, "Down", send(input, Input::FocusSelected));
    search
}

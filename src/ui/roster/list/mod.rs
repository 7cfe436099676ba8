//! The list of characters, with its search, order and selection.

mod listed;
mod menus;
mod selection;

use std::rc::Rc;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};
use tr::tr;

use self::listed::{ListedCharacters, group_title};
use self::menus::{Arrangement, ContextMenu, SortMenu};
use self::selection::Selection;
use crate::library::{Library, RosterName};
use crate::roster::{Catalogue, Character, CharacterId, Listing, Order, Query};
use crate::text;
use crate::ui::actions::{Action, CharacterAction, RostersAction};
use crate::ui::send;
use crate::ui::widgets::{
    Named, Portraits, RowEvent, Rows, SelectionMove, SeveralEvent, announce, decoration,
    holds_focus, on_keys,
};
use crate::wording;

pub struct List {
    name: RosterName,
    catalogue: Arc<Catalogue>,
    query: Query,
    is_grouped: bool,
    is_whole: bool,
    selection: Selection,
    library: Library,
    portraits: Portraits,
    /// What the owner was last told: whose sheet to show, and who is selected.
    shown: Option<Arc<Character>>,
    selected: Vec<CharacterId>,
    sort: SortMenu,
    /// Built when it is first asked for.
    context_menu: Option<ContextMenu>,
    search: gtk::SearchEntry,
    rows: Rows,
    scroller: gtk::ScrolledWindow,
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
    /// Whether the whole roster is listed, or only its first rows. Among those, nobody counts as selected.
    IsWhole(bool),
    /// Whether to group by tag, as the settings have it.
    GroupByTag(bool),
    Arrange(Arrangement),
    Searched,
    StopSearch,
    /// Escape among the rows: drops back to one, or else stops the search.
    Escape,
    FocusSearch,
    FocusSelected,
    Row(RowEvent),
}

#[derive(Clone, Debug)]
pub enum Output {
    /// The one of those selected whose sheet is to be in view.
    Shown(Option<Arc<Character>>),
    Selected(Vec<CharacterId>),
    Clicked,
    Searched(Query),
    Act(CharacterAction),
    Sort(Order),
    GroupByTag(bool),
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
                    set_create_popup_func[menu = model.sort.model.clone()] => move |button| button.set_menu_model(Some(&menu)),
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
        let on_event = input.clone();
        let rows = Rows::for_several(move |event| on_event.emit(Input::Row(event)));
        on_keys(&rows, "Escape", send(input, Input::Escape));
        let model = Self {
            name: RosterName::main(),
            catalogue: Arc::default(),
            query: Query::default(),
            is_grouped: false,
            is_whole: true,
            selection: Selection::default(),
            library,
            portraits,
            shown: None,
            selected: Vec::new(),
            sort: SortMenu::new(&root, input, Input::Arrange),
            context_menu: None,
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

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let (query_before, mut output) = (self.query.clone(), None);
        match message {
            Input::Show { name, catalogue, select, focus } => {
                // Whatever the user has searched for or moved to among the first rows stays.
                let follows_first_rows = !self.is_whole && !self.catalogue.roster().is_empty();
                let (select, focus) =
                    if follows_first_rows { (None, false) } else { (select, focus) };
                let hidden = select
                    .as_ref()
                    .and_then(|id| catalogue.roster().get(id))
                    .is_some_and(|wanted| !self.query.matches(wanted));
                if name != self.name || hidden || catalogue.roster().is_empty() {
                    self.search.set_text("");
                    self.query = Query::default();
                }
                let reordered = catalogue.order() != self.catalogue.order();
                if name != self.name {
                    self.selection.drop_to_one();
                }
                let had_several = self.selection.count() > 1;
                let before = std::mem::replace(&mut self.catalogue, catalogue);
                self.name = name;
                let reveal = select.is_some() || reordered || follows_first_rows;
                self.refill(select.as_ref(), self.selection.cursor(), reveal, focus);
                // Duplicates of several take their place as the selection.
                let is_new = |id: &CharacterId| before.roster().get(id).is_none();
                if had_several && select.as_ref().is_some_and(is_new) {
                    self.selection.add_all(is_new);
                    self.show_rows(false);
                }
            }
            Input::IsWhole(is_whole) if is_whole == self.is_whole => return,
            Input::IsWhole(is_whole) => {
                self.is_whole = is_whole;
                self.no_matches.set_visible(is_whole && !self.scroller.get_visible());
            }
            Input::GroupByTag(is_grouped) => self.group(is_grouped),
            Input::Arrange(Arrangement::GroupByTag(is_grouped)) => {
                self.group(is_grouped);
                output = Some(Output::GroupByTag(is_grouped));
            }
            Input::Arrange(Arrangement::Sort(order)) => output = Some(Output::Sort(order)),
            Input::Searched => {
                let query = Query::new(&self.search.text());
                if query != self.query {
                    self.query = query;
                    self.refill(None, 0, true, false);
                }
            }
            Input::Escape if !self.selection.is_plain() => {
                self.selection.drop_to_one();
                self.show_rows(true);
            }
            Input::StopSearch | Input::Escape => {
                self.search.set_text("");
                sender.input(Input::FocusSelected);
            }
            Input::FocusSearch => {
                self.search.grab_focus();
                self.search.select_region(0, -1);
            }
            Input::FocusSelected => drop(self.rows.grab_focus()),
            Input::Row(event) => output = self.handle(event, root),
        }
        if self.query != query_before {
            sender.output_sender().emit(Output::Searched(self.query.clone()));
        }
        // A screen reader would otherwise give the number of rows in view, and no more.
        self.rows.set_spoken(&format!("{}, {}", self.name, self.count()));
        if self.is_whole {
            self.tell_selection(sender.output_sender());
        }
        output.into_iter().for_each(|output| sender.output_sender().emit(output));
    }
}

impl List {
    fn tell_selection(&mut self, owner: &Sender<Output>) {
        let (shown, selected) = (self.selection.shown().cloned(), self.selection.ids());
        if shown != self.shown {
            self.shown.clone_from(&shown);
            owner.emit(Output::Shown(shown));
        }
        if selected != self.selected {
            let counts = [selected.len(), self.selected.len()];
            if counts[0] != counts[1]
                && counts.iter().any(|count| *count > 1)
                && holds_focus(&self.rows)
            {
                announce(&self.rows, &count_selected(selected.len()));
            }
            self.selected.clone_from(&selected);
            owner.emit(Output::Selected(selected));
        }
    }

    /// Lists the matches, and selects `wanted`, else whoever was selected, else the row `fallback`.
    fn refill(&mut self, wanted: Option<&CharacterId>, fallback: usize, reveal: bool, focus: bool) {
        let had_focus = holds_focus(&self.rows);
        self.sort.show(self.catalogue.order(), self.is_grouped);
        let listing = match self.is_grouped {
            true => Listing::by_tag(self.catalogue.clone(), &self.query),
            false => Listing::new(self.catalogue.clone(), &self.query),
        };
        let is_empty = listing.len() == 0;
        self.scroller.set_visible(!is_empty);
        self.no_matches.set_visible(is_empty && self.is_whole);
        if is_empty && !self.query.is_empty() && self.no_matches.child().is_none() {
            self.no_matches.set_child(Some(&nobody_matches()));
        }
        self.selection.relist(listing, wanted, fallback);
        self.show_rows(reveal);
        if (focus || (had_focus && !holds_focus(&self.rows))) && !self.rows.grab_focus() {
            self.search.grab_focus();
        }
    }

    fn group(&mut self, is_grouped: bool) {
        if std::mem::replace(&mut self.is_grouped, is_grouped) != is_grouped {
            self.refill(None, 0, true, false);
        }
    }

    fn show_rows(&self, reveal: bool) {
        let (selection, portraits) = (self.selection.clone(), self.portraits.clone());
        let listed = ListedCharacters { selection, portraits, library: self.library.clone() };
        self.rows.show(Rc::new(listed), self.selection.cursor(), reveal);
    }

    fn handle(&mut self, event: RowEvent, root: &gtk::Box) -> Option<Output> {
        let (selection, mut output) = (&mut self.selection, None);
        let came_from = selection.cursor();
        match event {
            RowEvent::Move(step) => selection.select_only(selection.row_after(step)),
            RowEvent::Click(row) if selection.is_heading(row) => selection.select_group(row, false),
            RowEvent::Click(row) => {
                selection.select_only(selection.row_after(SelectionMove::To(row)));
                output = Some(Output::Clicked);
            }
            RowEvent::Activate => {
                selection.select_only(selection.cursor());
                output = Some(Output::Act(CharacterAction::Edit));
            }
            RowEvent::GoRight => return Some(Output::Act(CharacterAction::ShowSheet)),
            RowEvent::Several(event) => selection.take(event),
        }
        let reveal = !matches!(event, RowEvent::Several(SeveralEvent::SelectAll));
        self.show_rows(reveal);
        _ = reveal && self.rows.grab_focus();
        // The focus passes over a heading, so a screen reader would not say it.
        let group = self.selection.listing().group_of(self.selection.cursor());
        if let Some(group) = group.filter(|group| !group.rows.contains(&came_from)) {
            announce(&self.rows, &group_title(group.tag.as_deref()));
        }
        if let RowEvent::Several(SeveralEvent::Menu(_, point)) = event {
            let menu = self.context_menu.get_or_insert_with(|| ContextMenu::new(root, &self.rows));
            menu.open(&self.rows, point.unwrap_or_else(|| self.rows.under_cursor()));
        }
        output
    }

    fn count(&self) -> String {
        let all = self.catalogue.roster().len();
        let [listed, count] =
            [self.selection.listing().found(), all].map(|n| text::grouped(n as u64));
        match self.selection.count() {
            _ if !self.is_whole => tr!("Opening the roster"),
            several @ 2.. => count_selected(several),
            _ if self.query.is_empty() => wording::library::characters(all),
            _ => tr!("{listed} of {count}", listed, count),
        }
    }
}

fn count_selected(count: usize) -> String {
    tr!("{count} selected" | "{count} selected" % count, count = text::grouped(count as u64))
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

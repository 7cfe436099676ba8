//! The list of entries, with its ruleset, its search and its filters.

use std::rc::Rc;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};
use smol_str::SmolStr;
use tr::tr;

use super::filters::{self, Filters};
use super::listed::ListedEntries;
use crate::rules::Rulesets;
use crate::rules::compendium::{Compendium, CompendiumEntry, Filter};
use crate::text::grouped;
use crate::ui::actions::{Action, CompendiumAction};
use crate::ui::widgets::{
    Listed, Named, RowEvent, Rows, SelectionMove, after_first_frame, announce, button, drop_down,
    holds_focus, on_keys,
};
use crate::ui::{launch, send};
use crate::wording::compendium::search_index;

pub struct List {
    compendium: Option<Arc<Compendium>>,
    /// The ids of those in the drop-down.
    rulesets: Vec<SmolStr>,
    filter: Filter,
    listed: Rc<ListedEntries>,
    position: usize,
    /// Which entry the owner was last told is selected.
    selected: Option<Arc<CompendiumEntry>>,
    /// The id of an entry to select once the filters no longer hide it.
    wanted: Option<SmolStr>,
    filters: Controller<Filters>,
    rows: Rows,
}

#[derive(Clone, Debug)]
pub enum Input {
    /// The compendium's index has been made. With an id, that entry is selected.
    Show(Arc<Compendium>, Rulesets, Option<SmolStr>),
    Searched,
    Filtered(Filter),
    Ruleset(u32),
    Clear,
    FocusSearch,
    FocusSelected,
    Row(RowEvent),
}

#[derive(Clone, Debug)]
pub enum Output {
    /// The flag is for one that was selected by typing.
    Selected(Option<Arc<CompendiumEntry>>, bool),
    Clicked,
    /// The selected entry is to be read.
    Opened,
    Ruleset(SmolStr),
}

#[relm4::component(pub)]
impl Component for List {
    type Init = ();
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_width_request: 330,
            set_hexpand: false,
            add_css_class: "roster-side",

            gtk::Box {
                add_css_class: "toolbar",

                #[name = "rulesets"]
                append = &drop_down::<&str>(&tr!("Ruleset"), [], 0) -> gtk::DropDown {
                    connect_selected_notify[input] => move |list| input.emit(Input::Ruleset(list.selected())) @picking,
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
                gtk::MenuButton {
                    set_icon_name: "list-add-symbolic",
                    set_menu_model: Some(&Action::menu_of(&[
                        &[Action::Compendium(CompendiumAction::NewEntry)],
                        &[CompendiumAction::AddPack, CompendiumAction::Packs].map(Action::Compendium),
                    ])),
                    set_spoken_tooltip: &tr!("Your Own Entries and Packs"),
                },
            },
            gtk::Box {
                set_css_classes: &["toolbar", "search-strip"],

                #[name = "search"]
                gtk::SearchEntry {
                    set_hexpand: true,
                    set_placeholder_text: Some(&tr!("Search names and descriptions")),
                    set_spoken: &tr!("Search the compendium"),
                    connect_changed: send(input, Input::Searched),
                    connect_stop_search => |search| search.set_text(""),
                    connect_activate: send(output, Output::Opened),
                },
            },
            // This keeps the drop-downs' words from deciding how wide the list is.
            gtk::ScrolledWindow {
                set_policy: (gtk::PolicyType::External, gtk::PolicyType::Never),
                set_child: Some(model.filters.widget()),
            },
            gtk::ScrolledWindow {
                set_hscrollbar_policy: gtk::PolicyType::Never,
                set_vexpand: true,
                set_child: Some(&model.rows),
                #[watch]
                set_visible: model.listed.count() > 0,
            },
            gtk::Spinner {
                set_vexpand: true,
                set_spoken: &tr!("Reading"),
                #[watch]
                set_spinning: model.compendium.is_none(),
                #[watch]
                set_visible: model.compendium.is_none(),
            },
            adw::StatusPage {
                set_vexpand: true,
                set_icon_name: Some("edit-find-symbolic"),
                set_title: &tr!("Nothing Matches"),
                add_css_class: "compact",
                #[watch]
                set_visible: model.compendium.is_some() && model.listed.count() == 0,
                #[wrap(Some)]
                set_child = &button(&tr!("_Show Everything")) -> gtk::Button {
                    set_halign: gtk::Align::Center,
                    add_css_class: "pill",
                    connect_clicked: send(input, Input::Clear),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (input, output) = (sender.input_sender(), sender.output_sender());
        let on_event = input.clone();
        let model = Self {
            compendium: None,
            rulesets: Vec::new(),
            filter: Filter::default(),
            listed: Rc::default(),
            position: 0,
            selected: None,
            wanted: None,
            filters: launch((), input, Input::Filtered),
            rows: Rows::new(move |event| on_event.emit(Input::Row(event))),
        };
        let widgets = view_output!();
        on_keys(&model.rows, "Escape", send(input, Input::FocusSearch));
        on_keys(&widgets.search, "Down", send(input, Input::FocusSelected));
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        let (search, mut then) = (&widgets.search, None);
        let (had_focus, is_typing) = (holds_focus(&self.rows), matches!(message, Input::Searched));
        match message {
            Input::Show(compendium, rulesets, select) => {
                self.show_rulesets(widgets, &rulesets, &compendium.rules.id);
                self.filters.emit(filters::Input::Show(compendium.clone()));
                self.compendium = Some(compendium);
                if select.is_some() {
                    sender.input(Input::Clear);
                    // A filter may appear for a new pack, and push the selected row out of sight.
                    let input = sender.input_sender().clone();
                    let stay = Input::Row(RowEvent::Move(SelectionMove::STAY));
                    after_first_frame(&self.rows, move || input.emit(stay));
                }
                self.wanted = select;
                self.refill(search, true);
            }
            Input::Searched => self.refill(search, search.text().is_empty()),
            Input::Filtered(filter) => {
                self.filter = filter;
                self.refill(search, true);
            }
            Input::Ruleset(at) => {
                then = self.rulesets.get(at as usize).cloned().map(Output::Ruleset)
            }
            Input::Clear => {
                search.set_text("");
                search.grab_focus();
                self.filters.emit(filters::Input::Clear);
            }
            Input::FocusSearch => {
                search.grab_focus();
                search.select_region(0, -1);
            }
            Input::FocusSelected => _ = self.rows.grab_focus() || search.grab_focus(),
            Input::Row(RowEvent::Move(SelectionMove::By(rows))) => {
                self.select(self.position.saturating_add_signed(rows))
            }
            Input::Row(RowEvent::Move(SelectionMove::To(position))) => self.select(position),
            Input::Row(RowEvent::Click(position)) => {
                self.select(position);
                self.rows.grab_focus();
                then = Some(Output::Clicked);
            }
            Input::Row(RowEvent::Activate | RowEvent::GoRight) => then = Some(Output::Opened),
            Input::Row(RowEvent::Several(_)) => {}
        }
        self.update_view(widgets, sender.clone());
        _ = had_focus && self.listed.count() == 0 && widgets.search.grab_focus();
        self.rows.set_spoken(&tr!("Compendium, {count}", count = self.count()));
        let selected = self.listed.entries.get(self.position).cloned();
        if is_typing && holds_focus(&widgets.search) {
            let first = selected.as_ref().map_or("", |entry| &entry.name);
            announce(&widgets.search, &crate::text::joined([first, &self.count()], ", "));
        }
        if selected.as_ref().map(Arc::as_ptr) != self.selected.as_ref().map(Arc::as_ptr) {
            self.selected.clone_from(&selected);
            sender.output_sender().emit(Output::Selected(selected, is_typing));
        }
        then.into_iter().for_each(|output| sender.output_sender().emit(output));
    }
}

impl List {
    fn show_rulesets(&mut self, widgets: &ListWidgets, all: &Rulesets, shown: &str) {
        let (list, ids) = (&widgets.rulesets, all.iter().map(|one| one.id.clone()).collect());
        list.block_signal(&widgets.picking);
        if ids != self.rulesets {
            let names = all.iter().map(|one| crate::text::name(&one.name, 40));
            list.set_model(Some(&names.collect::<gtk::StringList>()));
            self.rulesets = ids;
        }
        list.set_selected(self.rulesets.iter().position(|id| id == shown).unwrap_or(0) as u32);
        list.unblock_signal(&widgets.picking);
    }

    /// Lists the matches. The best is selected, unless it `keeps` the selection where it can.
    fn refill(&mut self, search: &gtk::SearchEntry, keeps: bool) {
        let Some(compendium) = &self.compendium else { return };
        let found = match search.text().trim() {
            "" => search_index(compendium).browse(&self.filter),
            typed => search_index(compendium).search(typed, &self.filter),
        };
        self.listed =
            ListedEntries { entries: found, rules: Some(compendium.rules.clone()) }.into();
        let wanted = self.wanted.as_ref().and_then(|id| self.listed.position(id, 0));
        self.wanted.take_if(|_| wanted.is_some());
        let old = || self.listed.position(&self.selected.as_ref().filter(|_| keeps)?.id, 0);
        self.select(wanted.or_else(old).unwrap_or(0));
    }

    fn select(&mut self, position: usize) {
        self.position = position.min(self.listed.count().saturating_sub(1));
        self.rows.show(self.listed.clone(), self.position, true);
    }

    fn count(&self) -> String {
        let count = self.listed.count();
        let words = tr!("{count} entry" | "{count} entries" % count, count = grouped(count as u64));
        self.compendium.as_ref().map(|_| words).unwrap_or_default()
    }
}

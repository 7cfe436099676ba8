//! Picks one thing from a long list by typing a part of its name.

use std::fmt::Debug;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use tr::tr;

use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Named, announce, clipped, column, holds_focus, on_keys, paragraph};

const SHOWN: usize = 60;
const FURTHER_SHOWN: usize = 20;

#[derive(Clone, Debug)]
pub struct Findable<T> {
    pub title: String,
    pub detail: String,
    pub value: T,
}

/// Makes something of what was typed, to be offered after the matches.
type Otherwise<T> = Box<dyn Fn(&str) -> Option<Findable<T>>>;

/// Gives up to so many matches for what was typed, and says how many there are in all.
pub struct Search<T>(pub Box<Searcher<T>>);

type Searcher<T> = dyn Fn(&str, usize) -> (Vec<Findable<T>>, usize) + Send;

impl<T> Debug for Search<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Search")
    }
}

/// Gets a [`Search`] ready, on another thread.
pub type SlowSearch<T> = Box<dyn FnOnce() -> Search<T> + Send>;

pub struct FinderRequest<T> {
    pub title: String,
    pub all: Vec<Findable<T>>,
    /// Its matches come after those of `all`.
    pub further: Option<SlowSearch<T>>,
    pub otherwise: Otherwise<T>,
}

pub struct Finder<T> {
    request: FinderRequest<T>,
    further: Option<Search<T>>,
    is_waiting: bool,
    /// Enter was pressed before the further matches came.
    wants_first: bool,
    shown: Vec<T>,
    /// They are kept from one keystroke to the next, since making them takes longer than a frame.
    rows: Vec<FoundRow>,
}

struct FoundRow {
    widget: gtk::ListBoxRow,
    title: gtk::Label,
    detail: gtk::Label,
}

impl FoundRow {
    fn new(list: &gtk::ListBox) -> Self {
        let (title, detail) = (clipped("", &[]), clipped("", &["caption", "dim-label"]));
        let words = column(0, &["found"]);
        words.append(&title);
        words.append(&detail);
        let widget = gtk::ListBoxRow::builder().child(&words).build();
        list.append(&widget);
        Self { widget, title, detail }
    }

    fn show(&self, title: &str, detail: &str) {
        self.title.set_label(&text::name(title, text::NAME_LIMIT));
        self.detail.set_label(&text::name(detail, text::NAME_LIMIT));
        self.detail.set_visible(!detail.is_empty());
        self.widget.set_spoken(&text::line(&text::joined([title, detail], ", ")));
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    Typed,
    Pick(usize),
    PickFirst,
}

#[relm4::component(pub)]
impl<T: Clone + Debug + 'static> Component for Finder<T> {
    type Init = FinderRequest<T>;
    type Input = Input;
    type Output = T;
    type CommandOutput = Search<T>;

    view! {
        #[root]
        super::frame(420) -> adw::Window {
            set_title: Some(&model.request.title),
            set_resizable: true,
            set_default_height: 480,
        },
        body = gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 12,
            add_css_class: "dialog-body",

            #[name = "search"]
            gtk::SearchEntry {
                set_placeholder_text: Some(&tr!("Search")),
                set_spoken: &tr!("Search"),
                connect_changed: send(input, Input::Typed),
                connect_activate: send(input, Input::PickFirst),
                connect_stop_search => |search| search.activate_action("window.close", None).unwrap_or(()),
            },
            #[name = "list"]
            gtk::ListBox {
                set_selection_mode: gtk::SelectionMode::Browse,
                add_css_class: "boxed-list",
                set_spoken: &tr!("Matches"),
                connect_row_activated[input] => move |_, row| input.emit(Input::Pick(row.index() as usize)),
            },
            #[name = "note"]
            append = &paragraph("", &["dim-label"]) -> gtk::Label {},
        }
    }

    fn init(
        mut request: FinderRequest<T>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let is_waiting =
            request.further.take().map(|slow| sender.spawn_oneshot_command(slow)).is_some();
        let mut model = Self {
            request,
            further: None,
            is_waiting,
            wants_first: false,
            shown: Vec::new(),
            rows: Vec::new(),
        };
        let widgets = view_output!();
        let list = widgets.list.downgrade();
        on_keys(&widgets.search, "Down", move |_| {
            list.upgrade().and_then(|list| list.first_child()).map(|row| row.grab_focus());
        });
        super::fill(&root, &super::closing_header(), &widgets.body);
        widgets.search.grab_focus();
        model.refill(&widgets);
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        input: Input,
        sender: ComponentSender<Self>,
        window: &Self::Root,
    ) {
        match input {
            Input::Typed => self.refill(widgets),
            Input::Pick(at) if at < self.shown.len() && window.is_visible() => {
                window.close();
                sender.output_sender().emit(self.shown[at].clone());
            }
            Input::Pick(_) => {}
            Input::PickFirst if self.is_waiting && self.shown.is_empty() => self.wants_first = true,
            Input::PickFirst => sender.input(Input::Pick(0)),
        }
    }

    fn update_cmd_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        further: Search<T>,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        (self.further, self.is_waiting) = (Some(further), false);
        let had_focus = holds_focus(&widgets.list);
        self.refill(widgets);
        widgets.list.first_child().filter(|_| had_focus).map(|row| row.grab_focus());
        if self.wants_first {
            sender.input(Input::Pick(0));
        }
    }
}

impl<T: Clone> Finder<T> {
    fn refill(&mut self, FinderWidgets { search, list, note, .. }: &FinderWidgets) {
        let typed = search.text();
        let wanted = text::fold(typed.trim());
        let matches = |one: &&Findable<T>| {
            let words = text::fold(&format!("{} {}", one.title, one.detail));
            wanted.split_whitespace().all(|word| words.contains(word))
        };
        let mut found: Vec<&Findable<T>> = self.request.all.iter().filter(matches).collect();
        found.sort_by_cached_key(|one| {
            let title = text::fold(&one.title);
            (title != wanted, !title.starts_with(&wanted), !title.contains(&wanted))
        });
        let mut more = found.split_off(found.len().min(SHOWN)).len();
        let room = FURTHER_SHOWN.min(SHOWN - found.len());
        let further = self.further.as_ref().map(|search| search.0(typed.trim(), room));
        let (further, count) = further.unwrap_or_default();
        more += count - further.len();
        found.extend(&further);
        // Enter must not make something new of a name that is about to be found.
        let is_early = self.is_waiting && !wanted.is_empty();
        let otherwise = (self.request.otherwise)(typed.trim()).filter(|_| !is_early);
        found.splice(if wanted.is_empty() { 0..0 } else { found.len()..found.len() }, &otherwise);
        self.rows.resize_with(self.rows.len().max(found.len()), || FoundRow::new(list));
        for (at, row) in self.rows.iter().enumerate() {
            found.get(at).inspect(|one| row.show(&one.title, &one.detail));
            row.widget.set_visible(at < found.len());
        }
        // It is the one that Enter takes.
        list.select_row(self.rows.first().map(|row| &row.widget));
        list.set_visible(!found.is_empty());
        note.set_visible(found.is_empty() || more > 0);
        note.set_label(&if more > 0 {
            tr!("Type to find {more} more.", more)
        } else if self.is_waiting {
            tr!("Looking…")
        } else {
            tr!("Nothing matches.")
        });
        if !typed.is_empty() {
            announce(search, found.first().map_or(&*note.label(), |first| &first.title));
        }
        self.shown = found.into_iter().map(|one| one.value.clone()).collect();
    }
}

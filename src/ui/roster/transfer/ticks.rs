//! Choosing several characters from a roster of any size.

use std::collections::HashSet;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, Sender, SimpleComponent, gtk};

use crate::roster::{Catalogue, Character, CharacterId, Query};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Named, clear, clipped, column, plain_button, row};

const SHOWN: usize = 40;

pub struct Ticks {
    catalogue: Arc<Catalogue>,
    ticked: HashSet<CharacterId>,
    search: gtk::SearchEntry,
    list: gtk::Box,
    tally: gtk::Label,
}

#[derive(Clone, Debug)]
pub enum Input {
    Searched,
    Tick(CharacterId, bool),
    /// Ticks or clears everybody who matches.
    All(bool),
}

impl SimpleComponent for Ticks {
    /// The roster, and who is ticked at first.
    type Init = (Arc<Catalogue>, Vec<Arc<Character>>);
    type Input = Input;
    /// Who is ticked, in the roster's order.
    type Output = Vec<Arc<Character>>;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        column(6, &[])
    }

    fn init(
        (catalogue, first): Self::Init,
        root: gtk::Box,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let search = gtk::SearchEntry::builder()
            .placeholder_text("Name or tag")
            .hexpand(true)
            .width_chars(6)
            .build();
        search.set_spoken("Search for characters to tick");
        search.connect_changed(send(input, Input::Searched));
        search.connect_activate(send(input, Input::All(true)));
        search.connect_stop_search(|search| {
            search.activate_action("window.close", None).unwrap_or(())
        });
        let (all, none) = (plain_button("All"), plain_button("None"));
        all.set_spoken_tooltip("Tick All Who Match");
        none.set_spoken_tooltip("Clear All Who Match");
        all.connect_clicked(send(input, Input::All(true)));
        none.connect_clicked(send(input, Input::All(false)));
        root.append(&row(6, &[search.upcast_ref(), all.upcast_ref(), none.upcast_ref()]));
        let list = column(0, &["panel"]);
        let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(&list).build();
        root.append(
            &gtk::ScrolledWindow::builder()
                .hscrollbar_policy(gtk::PolicyType::Never)
                .min_content_height(150)
                .css_classes(["card"])
                .child(&viewport)
                .build(),
        );
        let tally = clipped("", &["caption", "dim-label"]);
        root.append(&tally);
        let ticked = first.iter().map(|character| character.id.clone()).collect();
        let model = Self { catalogue, ticked, search, list, tally };
        model.refill(input);
        model.count();
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>) {
        match &message {
            Input::Searched => return self.refill(sender.input_sender()),
            Input::Tick(id, true) => drop(self.ticked.insert(id.clone())),
            Input::Tick(id, false) => drop(self.ticked.remove(id)),
            Input::All(ticks) => {
                let query = Query::new(&self.search.text());
                let found = self.catalogue.search(&query).map(|one| &one.id);
                match ticks {
                    true => self.ticked.extend(found.cloned()),
                    false => found.for_each(|id| _ = self.ticked.remove(id)),
                }
                self.refill(sender.input_sender());
            }
        }
        self.count();
        let everybody = Query::default();
        let ticked = self
            .catalogue
            .search(&everybody)
            .filter(|character| self.ticked.contains(&character.id));
        sender.output_sender().emit(ticked.cloned().collect());
    }
}

impl Ticks {
    fn count(&self) {
        self.tally.set_label(&format!("{} ticked", text::count(self.ticked.len(), "character")));
    }

    /// Those who are ticked come first, so that they are in view.
    fn refill(&self, input: &Sender<Input>) {
        clear(&self.list);
        let query = Query::new(&self.search.text());
        let (ticked, others): (Vec<_>, Vec<_>) =
            self.catalogue.search(&query).partition(|one| self.ticked.contains(&one.id));
        let mut found = ticked.into_iter().chain(others);
        for character in found.by_ref().take(SHOWN) {
            let name = text::joined([&character.name, &character.calling()], ", ");
            let tick = gtk::CheckButton::builder()
                .active(self.ticked.contains(&character.id))
                .child(&clipped(&name, &[]))
                .build();
            tick.set_spoken(&text::name(&name, text::NAME_LIMIT));
            let (id, input) = (character.id.clone(), input.clone());
            tick.connect_toggled(move |tick| input.emit(Input::Tick(id.clone(), tick.is_active())));
            self.list.append(&tick);
        }
        match found.count() {
            0 if self.list.first_child().is_some() => {}
            0 => self.list.append(&clipped("Nobody matches.", &["dim-label"])),
            more => self.list.append(&clipped(
                &format!("Search to find {} more.", text::grouped(more as u64)),
                &["dim-label"],
            )),
        }
    }
}

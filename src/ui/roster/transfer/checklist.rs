//! Choosing several characters from a roster of any size.

use std::collections::HashSet;
use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, Sender, SimpleComponent, gtk};
use tr::tr;

use crate::roster::{Catalogue, Character, CharacterId, Query};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Named, clear, clipped, column, plain_button};

const MOST_SHOWN: usize = 40;

pub struct CharacterChecklist {
    catalogue: Arc<Catalogue>,
    ticked: HashSet<CharacterId>,
    query: Query,
    list: gtk::Box,
}

#[derive(Clone, Debug)]
pub enum Input {
    Search(String),
    Tick(CharacterId, bool),
    /// Ticks or clears everybody who matches.
    All(bool),
}

#[relm4::component(pub)]
impl SimpleComponent for CharacterChecklist {
    /// The roster, and who is ticked at first.
    type Init = (Arc<Catalogue>, Vec<Arc<Character>>);
    type Input = Input;
    /// Who is ticked, in the roster's order.
    type Output = Vec<Arc<Character>>;

    view! {
        column(6, &[]) -> gtk::Box {
            gtk::Box {
                set_spacing: 6,

                gtk::SearchEntry {
                    set_placeholder_text: Some(&tr!("Name or tag")),
                    set_hexpand: true,
                    set_width_chars: 6,
                    set_spoken: &tr!("Search for characters to tick"),
                    connect_changed[input] => move |entry| input.emit(Input::Search(entry.text().into())),
                    connect_activate: send(input, Input::All(true)),
                    connect_stop_search => |entry| entry.activate_action("window.close", None).unwrap_or(()),
                },
                append = &plain_button(&tr!("All")) -> gtk::Button {
                    set_spoken_tooltip: &tr!("Tick All Who Match"),
                    connect_clicked: send(input, Input::All(true)),
                },
                append = &plain_button(&tr!("None")) -> gtk::Button {
                    set_spoken_tooltip: &tr!("Clear All Who Match"),
                    connect_clicked: send(input, Input::All(false)),
                },
            },
            gtk::ScrolledWindow {
                set_hscrollbar_policy: gtk::PolicyType::Never,
                set_min_content_height: 150,
                add_css_class: "card",

                gtk::Viewport {
                    set_scroll_to_focus: true,
                    set_child: Some(&model.list),
                },
            },
            append = &clipped("", &["caption", "dim-label"]) -> gtk::Label {
                #[watch]
                set_label: &tr!(
                    "{count} character ticked" | "{count} characters ticked" % model.ticked.len(),
                    count = text::grouped(model.ticked.len() as u64)
                ),
            },
        }
    }

    fn init(
        (catalogue, first): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let ticked = first.iter().map(|character| character.id.clone()).collect();
        let (query, list) = (Query::default(), column(0, &["panel"]));
        let model = Self { catalogue, ticked, query, list };
        let widgets = view_output!();
        model.refill(input);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>) {
        match message {
            Input::Search(words) => {
                self.query = Query::new(&words);
                return self.refill(sender.input_sender());
            }
            Input::Tick(id, true) => drop(self.ticked.insert(id)),
            Input::Tick(id, false) => drop(self.ticked.remove(&id)),
            Input::All(ticks) => {
                let found = self.catalogue.search(&self.query).map(|one| &one.id);
                match ticks {
                    true => self.ticked.extend(found.cloned()),
                    false => found.for_each(|id| _ = self.ticked.remove(id)),
                }
                self.refill(sender.input_sender());
            }
        }
        let everybody = Query::default();
        let ticked = self.catalogue.search(&everybody).filter(|one| self.ticked.contains(&one.id));
        sender.output_sender().emit(ticked.cloned().collect());
    }
}

impl CharacterChecklist {
    /// Those who are ticked come first, so that they are in view.
    fn refill(&self, input: &Sender<Input>) {
        clear(&self.list);
        let (ticked, others): (Vec<_>, Vec<_>) =
            self.catalogue.search(&self.query).partition(|one| self.ticked.contains(&one.id));
        let mut found = ticked.into_iter().chain(others);
        for character in found.by_ref().take(MOST_SHOWN) {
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
        let remark = match found.count() {
            0 if self.list.first_child().is_some() => return,
            0 => tr!("Nobody matches."),
            more => tr!("Search to find {count} more.", count = text::grouped(more as u64)),
        };
        self.list.append(&clipped(&remark, &["dim-label"]));
    }
}

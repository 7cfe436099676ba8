//! A step's options: searched by typing, each with its effect, and one described beside them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, RelmWidgetExt, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use super::messages::Input as Output;
use super::offers::{Mark, Offer, Offers};
use super::option_row::OptionRow;
use super::progress::Step;
use crate::dice::Expression;
use crate::library::random_generator;
use crate::rules::compendium::CompendiumEntry;
use crate::text;
use crate::ui::compendium::card_sketch;
use crate::ui::send;
use crate::ui::widgets::{Named, Rendered, holds_focus, on_keys, paragraph, refocus};
use crate::wording::compendium::{Target, describe};

const MOST_SHOWN: usize = 60;

pub struct OptionList {
    offers: Option<Offers>,
    rows: Vec<OptionRow>,
    /// By the ids of options.
    effects: HashMap<SmolStr, String>,
    /// Counts the lists that have been shown, so that work on an earlier one stops.
    showing: Arc<AtomicU64>,
    described: Option<SmolStr>,
    is_wide: bool,
}

#[derive(Clone, Debug)]
pub enum Input {
    Show(Box<Offers>),
    Wide(bool),
    Focus,
    Typed,
    TakeFirst,
    EnterList,
    Activated {
        at: usize,
        by_keyboard: bool,
    },
    /// The focus or the pointer has come to a row.
    Reached(usize),
    Link(String, Target),
}

#[relm4::component(pub)]
impl Component for OptionList {
    type Init = ();
    type Input = Input;
    type Output = Output;
    /// Which list it is for, the id of an option, and its effect.
    type CommandOutput = (u64, SmolStr, String);

    view! {
        gtk::Box {
            set_vexpand: true,
            #[watch]
            set_orientation: if model.is_wide { gtk::Orientation::Horizontal } else { gtk::Orientation::Vertical },
            #[watch]
            set_homogeneous: model.is_wide,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_vexpand: true,

                #[name = "search"]
                gtk::SearchEntry {
                    add_css_class: "option-search",
                    set_placeholder_text: Some(&tr!("Type to search")),
                    set_spoken: &tr!("Search the options"),
                    connect_changed: send(input, Input::Typed),
                    connect_activate: send(input, Input::TakeFirst),
                    connect_stop_search => |search| match search.text().is_empty() {
                        true => search.activate_action("window.close", None).unwrap_or(()),
                        false => search.set_text(""),
                    },
                },
                #[name = "scroller"]
                gtk::ScrolledWindow {
                    set_hscrollbar_policy: gtk::PolicyType::Never,
                    set_vexpand: true,
                    set_min_content_height: 120,
                    set_spoken: &tr!("Options"),

                    gtk::Viewport {
                        set_scroll_to_focus: true,

                        #[wrap(Some)]
                        set_child = &gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            add_css_class: "option-holder",

                            #[name = "list"]
                            gtk::ListBox {
                                set_selection_mode: gtk::SelectionMode::None,
                                add_css_class: "boxed-list",
                                set_spoken: &tr!("Options"),
                                connect_row_activated[input] => move |_, row| {
                                    input.emit(Input::Activated { at: row.index() as usize, by_keyboard: false })
                                },
                            },
                            append: note = &paragraph("", &["dim-label", "inset"]) -> gtk::Label {},
                        },
                    },
                },
            },
            #[name = "reader"]
            gtk::ScrolledWindow {
                set_hscrollbar_policy: gtk::PolicyType::External,
                set_min_content_height: 190,
                set_spoken: &tr!("Description"),
                #[watch]
                set_visible: model.has_descriptions(),
                #[watch]
                set_class_active: ("under-options", !model.is_wide),

                #[name = "description"]
                adw::Bin { add_css_class: "option-description" },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let (effects, showing) = Default::default();
        let model = Self {
            offers: None,
            rows: Vec::new(),
            effects,
            showing,
            described: None,
            is_wide: true,
        };
        let widgets = view_output!();
        on_keys(&widgets.search, "Down", send(input, Input::EnterList));
        widgets.search.set_key_capture_widget(Some(&widgets.list));
        let (focused, typed) = (widgets.list.downgrade(), input.clone());
        let on_row = move |by_keyboard| {
            let row = focused
                .upgrade()
                .and_then(|list| list.focus_child())
                .and_downcast::<gtk::ListBoxRow>();
            row.inspect(|row| {
                typed.emit(Input::Activated { at: row.index() as usize, by_keyboard })
            });
        };
        // Space picks and stays. Enter goes on to the next step once this one is done.
        for (keys, goes_on) in [("Return|KP_Enter", true), ("space", false)] {
            let on_row = on_row.clone();
            on_keys(&widgets.list, keys, move |_| on_row(goes_on))
                .set_propagation_phase(gtk::PropagationPhase::Capture);
        }
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        input: Input,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        match input {
            Input::Show(offers) => self.show(*offers, widgets, &sender),
            Input::Wide(is_wide) => self.is_wide = is_wide,
            Input::Focus => _ = widgets.search.grab_focus(),
            Input::Typed => {
                if holds_focus(&widgets.list) {
                    widgets.search.grab_focus();
                    widgets.search.set_position(-1);
                }
                self.refill(widgets, &sender);
                widgets.scroller.vadjustment().set_value(0.0);
                self.describe(self.first(widgets), widgets, &sender);
            }
            Input::TakeFirst
                if widgets.search.text().trim().is_empty()
                    && self.offers.as_ref().is_some_and(|offers| offers.is_done) =>
            {
                sender.output_sender().emit(Output::GoOn)
            }
            Input::TakeFirst => {
                sender.input(Input::Activated { at: self.first(widgets), by_keyboard: true })
            }
            Input::EnterList => _ = self.rows.first().map(|row| row.widget.grab_focus()),
            Input::Activated { at, by_keyboard } => {
                let id = self.rows.get(at).map(|row| row.offer.id.clone());
                id.into_iter().for_each(|id| {
                    sender.output_sender().emit(Output::Activated { id, by_keyboard })
                });
            }
            Input::Reached(at) => self.describe(at, widgets, &sender),
            Input::Link(_, Target::Entry(id)) => {
                let entry = self
                    .offers
                    .as_ref()
                    .and_then(|offers| offers.builder.compendium.with_id(&id))
                    .cloned();
                self.show_entry(entry.as_ref(), widgets, &sender);
            }
            Input::Link(what, Target::Roll(dice)) => {
                let roll =
                    Expression::parse(&dice).and_then(|dice| dice.roll(&mut random_generator()));
                let words = roll.map(|roll| text::joined([what, roll.to_string()], ": "));
                sender
                    .output_sender()
                    .emit(Output::Say(words.unwrap_or_else(|error| error.to_string())));
            }
        }
        self.update_view(widgets, sender);
    }

    fn update_cmd(
        &mut self,
        (showing, id, effect): Self::CommandOutput,
        _: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        if showing == self.showing.load(Ordering::Relaxed) {
            self.rows
                .iter()
                .filter(|row| row.offer.id == id)
                .for_each(|row| row.show_effect(&effect));
            self.effects.insert(id, effect);
        }
    }

    fn shutdown(&mut self, _: &mut Self::Widgets, _: relm4::Sender<Output>) {
        self.showing.fetch_add(1, Ordering::Relaxed);
    }
}

impl OptionList {
    /// Beside the list, its room is kept for as long as any option could need it.
    fn has_descriptions(&self) -> bool {
        let mut all = self.offers.iter().flat_map(|offers| &offers.all);
        self.described.is_some() || self.is_wide && all.any(|offer| offer.content.is_some())
    }

    fn show(
        &mut self,
        offers: Offers,
        widgets: &OptionListWidgets,
        sender: &ComponentSender<Self>,
    ) {
        let is_same_step = self.offers.as_ref().is_some_and(|old| old.step == offers.step);
        let focused =
            self.rows.iter().find(|row| row.widget.has_focus()).map(|row| row.offer.id.clone());
        let had_focus = holds_focus(&widgets.list);
        // Levels are added one after another, to the class that was searched for.
        if !is_same_step || offers.step != Step::Levels && !had_focus {
            widgets.search.set_text("");
        }
        widgets.search.select_region(0, -1);
        if had_focus {
            widgets.search.grab_focus();
        }
        // Until the new effects are known, the old ones keep the rows from jumping.
        self.effects.retain(|_, _| is_same_step);
        self.offers = Some(offers);
        self.refill(widgets, sender);
        let kept = self
            .rows
            .iter()
            .position(|row| is_same_step && Some(&row.offer.id) == focused.as_ref());
        match kept {
            Some(at) => refocus(&self.rows[at].widget),
            None if is_same_step => {}
            None => {
                widgets.scroller.vadjustment().set_value(0.0);
                self.describe(self.first(widgets), widgets, sender);
            }
        }
    }

    /// The place of the row that Enter in the search field takes: the best match, or else the
    /// pick of a choice of one, or else the first that is not picked.
    fn first(&self, widgets: &OptionListWidgets) -> usize {
        let wants_pick = self.offers.as_ref().is_some_and(|offers| offers.mark == Mark::OneOf);
        let usual = self.rows.iter().position(|row| (row.offer.times_picked > 0) == wants_pick);
        usual.filter(|_| widgets.search.text().trim().is_empty()).unwrap_or(0)
    }

    fn refill(&mut self, widgets: &OptionListWidgets, sender: &ComponentSender<Self>) {
        let Some(offers) = &self.offers else { return };
        let mut found = matches(&offers.all, &widgets.search.text());
        // Picks are never among those that are left out.
        let (count, mut place) = (found.len(), 0..);
        found.retain(|offer| place.next() < Some(MOST_SHOWN) || offer.times_picked > 0);
        self.rows.drain(..).for_each(|row| widgets.list.remove(&row.widget));
        for (at, offer) in found.iter().enumerate() {
            let row = OptionRow::new(offer, offers.mark);
            self.effects.get(&offer.id).inspect(|effect| row.show_effect(effect));
            let (focus, pointer) =
                (gtk::EventControllerFocus::new(), gtk::EventControllerMotion::new());
            focus.connect_enter(send(sender.input_sender(), Input::Reached(at)));
            let input = sender.input_sender().clone();
            pointer.connect_enter(move |_, _, _| input.emit(Input::Reached(at)));
            row.widget.add_controller(focus);
            row.widget.add_controller(pointer);
            widgets.list.append(&row.widget);
            self.rows.push(row);
        }
        widgets.list.set_visible(!found.is_empty());
        widgets.note.set_visible(found.is_empty() || count > found.len());
        widgets.note.set_label(&match count - found.len() {
            0 => tr!("Nothing matches."),
            more => tr!("Type to find {more} more.", more),
        });
        let (builder, wanted) =
            (offers.builder.clone(), found.into_iter().cloned().collect::<Vec<_>>());
        let (now, showing) =
            (self.showing.clone(), self.showing.fetch_add(1, Ordering::Relaxed) + 1);
        sender.spawn_command(move |found| {
            for offer in wanted.iter().take_while(|_| now.load(Ordering::Relaxed) == showing) {
                // One that cannot be tried out now, as a pick cannot, keeps the effect that it showed.
                offer
                    .effect(&builder)
                    .map(|effect| found.send((showing, offer.id.clone(), effect)));
            }
        });
    }

    fn describe(&mut self, at: usize, widgets: &OptionListWidgets, sender: &ComponentSender<Self>) {
        let own = self.rows.get(at).and_then(|row| row.offer.content.clone());
        let entry = own.or_else(|| self.offers.as_ref()?.about.clone());
        self.show_entry(entry.as_ref(), widgets, sender);
    }

    fn show_entry(
        &mut self,
        entry: Option<&Arc<CompendiumEntry>>,
        widgets: &OptionListWidgets,
        sender: &ComponentSender<Self>,
    ) {
        let id = entry.map(|entry| entry.id.clone());
        let Some(offers) = self.offers.as_ref().filter(|_| self.described != id) else { return };
        if holds_focus(&widgets.description) {
            widgets.search.grab_focus();
        }
        let card = entry.map(|entry| {
            let card = describe(entry, &offers.builder.compendium);
            let sketch = card_sketch(&card, entry.kind(), false, Input::Link);
            Rendered::new(sketch, None, sender.input_sender()).widget
        });
        widgets.description.set_child(card.as_ref());
        widgets.reader.vadjustment().set_value(0.0);
        self.described = id;
    }
}

/// Those with every word that was typed, the nearest names first.
fn matches<'o>(all: &'o [Offer], typed: &str) -> Vec<&'o Offer> {
    let wanted = text::fold(typed.trim());
    let has_words = |offer: &&Offer| {
        let words = text::fold(&format!("{} {}", offer.name, offer.detail));
        wanted.split_whitespace().all(|word| words.contains(word))
    };
    let mut found: Vec<_> =
        all.iter().filter(|offer| wanted.is_empty() || has_words(offer)).collect();
    if !wanted.is_empty() {
        found.sort_by_cached_key(|offer| {
            let name = text::fold(&offer.name);
            (
                name != wanted,
                offer.why_not.is_some(),
                !name.starts_with(&wanted),
                !name.contains(&wanted),
            )
        });
    }
    found
}

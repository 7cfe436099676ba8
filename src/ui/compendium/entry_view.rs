//! One entry's card, with the way back from its links, its rolls, and Add to Character.

use std::sync::Arc;
use std::time::Duration;

use relm4::adw::prelude::*;
use relm4::gtk::glib;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use super::card::{self, card_sketch};
use crate::dice::{Expression, Roll};
use crate::library::random_generator;
use crate::roster::{Character, CharacterId, PlayAction};
use crate::rules::Entry;
use crate::rules::compendium::{Compendium, CompendiumEntry};
use crate::text::{self, joined};
use crate::ui::actions::{Action, CharacterAction};
use crate::ui::dialogs::{self, Findable, Finder, FinderRequest};
use crate::ui::send;
use crate::ui::widgets::{
    ColumnLayout, Named, Rendered, after_first_frame, all_of_overlay, announce, clear, clipped,
    column, decoration, highlight, holds_focus, icon_button, label, on_keys, paragraph, refocus,
    roll_view, spoken_dice,
};
use crate::wording::compendium::{Target, describe};

/// From this width, facts and scores stand in one row.
const WIDE: i32 = 540;

/// How long typing must pause before the card is drawn, so that a key costs only the list's redrawing.
const PAUSE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    Browsing,
    Typing,
    /// The character has the entry already.
    OnSheet,
}

pub struct EntryView {
    compendium: Option<Arc<Compendium>>,
    /// The entry in view is the last, after those whose links led to it.
    trail: Vec<Arc<CompendiumEntry>>,
    /// How far down each of those was read.
    places: Vec<f64>,
    character: Option<Arc<Character>>,
    occasion: Occasion,
    /// How many entries have been shown, by which the timer of an earlier one is known.
    turns: usize,
    can_leave: bool,
    is_wide: bool,
    rendered: Option<Rendered<Input>>,
    holder: adw::Bin,
    scroller: gtk::ScrolledWindow,
    result: gtk::Box,
}

#[derive(Clone, Debug)]
pub enum Input {
    Show {
        compendium: Arc<Compendium>,
        entry: Option<Arc<CompendiumEntry>>,
        occasion: Occasion,
    },
    Character(Option<Arc<Character>>),
    /// Whether Back from the first entry leads anywhere.
    CanLeave(bool),
    Activated(String, Target),
    Back,
    Add,
    /// The name of the gear that it is, for an item that can be one of several.
    AddAs(Option<SmolStr>),
    Focus,
    Resized,
    /// Typing has paused since that turn.
    Paused(usize),
}

#[derive(Clone, Debug)]
pub enum Output {
    Shown(Option<Arc<CompendiumEntry>>),
    Left,
    Play(CharacterId, PlayAction),
    Rolled(String, Roll),
}

#[relm4::component(pub)]
impl Component for EntryView {
    /// The owner's own buttons, for the end of the toolbar.
    type Init = gtk::Widget;
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_hexpand: true,

            adw::Bin {
                set_layout_manager: Some(column_layout()),

                gtk::Box {
                    add_css_class: "toolbar",
                    #[watch]
                    set_visible: !model.trail.is_empty(),

                    append = &icon_button("go-previous-symbolic", &tr!("Back")) -> gtk::Button {
                        connect_clicked: send(input, Input::Back),
                        #[watch]
                        set_visible: model.can_leave || model.trail.len() > 1,
                    },
                    gtk::Box { set_hexpand: true },
                    gtk::Button {
                        set_css_classes: &["suggested-action"],
                        connect_clicked: send(input, Input::Add),
                        #[watch]
                        set_visible: model.can_add(),
                        #[watch]
                        set_spoken: &model.add_label(),

                        gtk::Box {
                            set_spacing: 6,
                            append = &decoration("list-add-symbolic", 16) -> gtk::Image {
                                #[watch]
                                set_icon_name: Some(if model.is_added() { "object-select-symbolic" } else { "list-add-symbolic" }),
                            },
                            append = &clipped("", &[]) -> gtk::Label {
                                #[watch]
                                set_label: &model.add_label(),
                            },
                        },
                    },
                    append: &buttons,
                },
            },
            // Otherwise the window would measure each new card at several widths, to find its own least size.
            gtk::Overlay {
                set_width_request: 350,
                set_vexpand: true,
                connect_get_child_position => |overlay, child| Some(all_of_overlay(overlay, child)),
                add_overlay: &model.scroller,
            },
            append: &model.result,
        }
    }

    fn init(
        buttons: gtk::Widget,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let holder = adw::Bin::builder().layout_manager(&column_layout()).build();
        holder.add_css_class("entry-holder");
        let scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::External)
            .vexpand(true)
            .child(&gtk::Viewport::builder().scroll_to_focus(true).child(&holder).build())
            .build();
        scroller.hadjustment().connect_page_size_notify(send(input, Input::Resized));
        on_keys(&root, "<Alt>Left|BackSpace", send(input, Input::Back));
        on_keys(&root, "<Control>Return", send(input, Input::Add));
        // A paragraph with the focus would take this key to move its cursor.
        let find = Action::Character(CharacterAction::Find).name();
        on_keys(&root, "<Control>f", move |view| _ = view.activate_action(&find, None))
            .set_propagation_phase(gtk::PropagationPhase::Capture);
        let result =
            gtk::Box::builder().spacing(14).css_classes(["entry-result"]).visible(false).build();
        let model = Self {
            compendium: None,
            trail: Vec::new(),
            places: Vec::new(),
            character: None,
            occasion: Occasion::Browsing,
            turns: 0,
            can_leave: false,
            is_wide: true,
            rendered: None,
            holder,
            scroller,
            result,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let (input, output) = (sender.input_sender(), sender.output_sender());
        let is_due = match message {
            Input::Paused(turn) => turn == self.turns,
            Input::Focus | Input::Add => true,
            _ => false,
        };
        if is_due && self.occasion == Occasion::Typing {
            self.occasion = Occasion::Browsing;
            self.turn(root, input, output);
        }
        match message {
            Input::Show { compendium, entry, occasion } => {
                (self.compendium, self.trail) = (Some(compendium), Vec::from_iter(entry));
                self.places.clear();
                (self.occasion, self.turns) = (occasion, self.turns + 1);
                if occasion != Occasion::Typing {
                    return self.turn(root, input, output);
                }
                let (input, turn) = (input.clone(), self.turns);
                glib::timeout_add_local_once(PAUSE, move || input.emit(Input::Paused(turn)));
                output.emit(Output::Shown(self.trail.last().cloned()));
            }
            Input::Paused(_) => {}
            Input::Character(character) => self.character = character,
            Input::CanLeave(can_leave) => self.can_leave = can_leave,
            // The card that was clicked is about to give way to another.
            Input::Activated(..) if self.occasion == Occasion::Typing => {}
            Input::Activated(_, Target::Entry(id)) => {
                self.places.push(self.scroller.vadjustment().value());
                self.trail
                    .extend(self.compendium.as_ref().and_then(|all| all.with_id(&id)).cloned());
                self.turn(root, input, output);
            }
            Input::Activated(what, Target::Roll(dice)) => self.roll(&what, &dice, output),
            Input::Back if self.trail.len() > 1 => {
                self.trail.pop();
                self.turn(root, input, output);
                let (view, place) = (self.scroller.vadjustment(), self.places.pop());
                after_first_frame(&self.scroller, move || view.set_value(place.unwrap_or(0.0)));
            }
            Input::Back => output.emit(Output::Left),
            Input::Add if !self.can_add() => {}
            Input::Add => {
                self.ask_which(root, input).unwrap_or_else(|| input.emit(Input::AddAs(None)))
            }
            Input::AddAs(base) => match self.addition(base) {
                Ok((whose, action)) => output.emit(Output::Play(whose, action)),
                Err(why) => self.show_result(&[paragraph(&text::line(&why), &[]).upcast()], &why),
            },
            Input::Focus => self.focus(),
            Input::Resized => {
                let is_wide = self.scroller.width() >= WIDE;
                if std::mem::replace(&mut self.is_wide, is_wide) != is_wide {
                    self.draw(root, input);
                }
            }
        }
    }
}

impl EntryView {
    fn shown(&self) -> Option<(&Arc<Compendium>, &Arc<CompendiumEntry>)> {
        self.compendium.as_ref().zip(self.trail.last())
    }

    fn turn(&mut self, root: &gtk::Box, input: &Sender<Input>, output: &Sender<Output>) {
        self.draw(root, input);
        self.scroller.vadjustment().set_value(0.0);
        self.result.set_visible(false);
        output.emit(Output::Shown(self.trail.last().cloned()));
    }

    fn draw(&mut self, root: &gtk::Box, input: &Sender<Input>) {
        let had_focus = holds_focus(root);
        let sketch = self.shown().map(|(compendium, entry)| {
            card_sketch(&describe(entry, compendium), entry.kind(), self.is_wide, Input::Activated)
        });
        Rendered::show_in(&self.holder, &mut self.rendered, sketch, input);
        if had_focus {
            // The heading may have it already, and a screen reader is to hear of the new card.
            root.root().inspect(|window| window.set_focus(gtk::Widget::NONE));
            self.focus();
        }
    }

    fn focus(&self) {
        self.rendered.as_ref().and_then(|card| card.find(card::HEAD)).inspect(refocus);
    }

    fn roll(&self, what: &str, dice: &str, output: &Sender<Output>) {
        let Some((_, entry)) = self.shown() else { return };
        match Expression::parse(dice).and_then(|dice| dice.roll(&mut random_generator())) {
            Ok(roll) => {
                let name = text::name(&joined([&entry.name, what], ", "), 80);
                let details = column(2, &[]);
                details.set_hexpand(true);
                details.append(&clipped(&format!("{name} · {dice}"), &["heading"]));
                details.append(&roll_view(&roll));
                let total = label(&text::integer(roll.total, false), &["roll-total-large"]);
                let spoken = format!("{name}: {}. {}", roll.total, spoken_dice(&roll));
                self.show_result(&[total.upcast(), details.upcast()], &spoken);
                output.emit(Output::Rolled(name, roll));
            }
            Err(why) => {
                self.show_result(&[paragraph(&why.to_string(), &[]).upcast()], &why.to_string())
            }
        }
    }

    fn show_result(&self, parts: &[gtk::Widget], spoken: &str) {
        clear(&self.result);
        parts.iter().for_each(|part| self.result.append(part));
        self.result.set_visible(true);
        highlight(&self.result);
        announce(&self.result, spoken);
    }

    fn can_add(&self) -> bool {
        let is_held = self.occasion == Occasion::OnSheet && self.trail.len() == 1;
        !is_held && self.shown().is_some_and(|(all, entry)| all.entry_for_sheet(entry).is_some())
    }

    /// The selected character, if the entry is of their game.
    fn recipient(&self) -> Option<&Arc<Character>> {
        let (compendium, _) = self.shown()?;
        self.character.as_ref().filter(|character| character.ruleset == compendium.rules.id)
    }

    fn is_added(&self) -> bool {
        let held = self.recipient().into_iter().flat_map(|character| &character.details().entries);
        held.filter_map(|own| own.content_id.as_ref())
            .any(|id| self.trail.last().is_some_and(|shown| shown.id == *id))
    }

    fn add_label(&self) -> String {
        match self.recipient() {
            Some(character) if self.is_added() => {
                tr!("Added to {name}", name = text::name(&character.name, 24))
            }
            Some(character) => tr!("Add to {name}", name = text::name(&character.name, 24)),
            None => tr!("Add to Character"),
        }
    }

    /// Asks which weapon or armour an item is, if it can be several.
    fn ask_which(&self, root: &gtk::Box, input: &Sender<Input>) -> Option<()> {
        let (compendium, entry) = self.shown().filter(|_| self.recipient().is_some())?;
        let bases = Some(entry.bases(&compendium.rules)).filter(|bases| bases.len() > 1)?;
        let all = bases.iter().map(|gear| Findable {
            title: gear.name.to_string(),
            detail: gear.summary(),
            value: Some(gear.name.clone()),
        });
        let title = tr!("Which {name}?", name = text::name(&entry.name, 40));
        let request = FinderRequest {
            title,
            all: all.collect(),
            further: None,
            otherwise: Box::new(|_| None),
        };
        dialogs::open::<Finder<_>, _>(root, request, input, Input::AddAs);
        Some(())
    }

    fn addition(&self, base: Option<SmolStr>) -> Result<(CharacterId, PlayAction), String> {
        let (compendium, entry) = self.shown().unzip();
        let ruleset = compendium.map_or("", |compendium| &compendium.rules.name);
        let nobody = || tr!("Select a character of {ruleset} in the roster first.", ruleset);
        let ((compendium, entry), character) =
            compendium.zip(entry).zip(self.recipient()).ok_or_else(nobody)?;
        let new = compendium.entry_for_sheet(entry).ok_or_else(nobody)?;
        let action = PlayAction::Add(Entry { like: base.or(new.like), ..new }.into());
        character.apply(&compendium.rules, &action).map_err(|why| why.to_string())?;
        Ok((character.id.clone(), action))
    }
}

fn column_layout() -> ColumnLayout {
    ColumnLayout::new(640, 780)
}

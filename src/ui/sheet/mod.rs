//! The selected character's sheet, laid out as their ruleset says.

mod cards;
mod changes;
mod context;
mod dialogs;
mod entries;
mod header;
mod messages;
mod numbers;
mod page;
mod pieces;
mod radar;
mod resources;
mod scores;
mod story;
mod typed;

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};
use tr::tr;

use self::context::SheetContext;
use self::dialogs::DialogHost;
use self::messages::{DialogOutput, HealthChange};
pub use self::messages::{Input, Output, SheetDialog};
use self::page::Room;
use self::pieces::PLACE;
use self::typed::read_amount;
use crate::dice::{Expression, Roll};
use crate::library::{Library, random_generator};
use crate::roster::{Character, PlayAction};
use crate::rules::{Entry, Part};
use crate::text;
use crate::ui::actions::{Action, CharacterAction};
use crate::ui::dialogs::{Reader, is_covered, show};
use crate::ui::send;
use crate::ui::widgets::{
    Named, Portraits, Rendered, after_first_frame, children, decoration, focus_within, label,
    on_keys, refocus,
};

/// Beyond the first of these widths a column grows more slowly, up to the second.
const COMFORTABLE: i32 = 600;
const WIDEST: i32 = 760;

pub struct Sheet {
    library: Library,
    portraits: Portraits,
    context: Option<SheetContext>,
    /// The tab in view. It stays from one character to the next.
    page: String,
    narrow: bool,
    room: Room,
    /// The list is drawn first, and the sheet a frame later.
    drawn: bool,
    rendered: Option<Rendered<Input>>,
    body: adw::Clamp,
    scroller: gtk::ScrolledWindow,
}

#[relm4::component(pub)]
impl Component for Sheet {
    type Init = (Library, Portraits);
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_hexpand: true,

            adw::Clamp {
                #[watch]
                set_maximum_size: model.body.maximum_size(),
                #[watch]
                set_tightening_threshold: model.body.tightening_threshold(),

                gtk::Box {
                    add_css_class: "toolbar",
                    #[watch]
                    set_visible: model.drawn && model.context.is_some(),

                    gtk::Button {
                        set_icon_name: "go-previous-symbolic",
                        set_action_name: Some(&Action::Character(CharacterAction::ShowList).name()),
                        set_spoken_tooltip: &tr!("Back to the List"),
                        #[watch]
                        set_visible: model.narrow,
                    },
                    gtk::Box { set_hexpand: true },
                    gtk::Button {
                        set_action_name: Some(&Action::Character(CharacterAction::LevelUp).name()),
                        set_spoken: &tr!("Level Up"),
                        add_css_class: "flat",
                        #[watch]
                        set_visible: model.context.as_ref().is_some_and(|context| context.character.level < context.ruleset.max_level),

                        gtk::Box {
                            set_spacing: 6,
                            append: &decoration("go-up-symbolic", 16),
                            append: &label(&tr!("Level Up"), &[]),
                        },
                    },
                    gtk::Button {
                        set_action_name: Some(&Action::Character(CharacterAction::Edit).name()),
                        set_spoken: &tr!("Edit"),
                        add_css_class: "flat",

                        gtk::Box {
                            set_spacing: 6,
                            append: &decoration("document-edit-symbolic", 16),
                            append: &label(&tr!("Edit"), &[]),
                        },
                    },
                    gtk::MenuButton {
                        set_icon_name: "view-more-symbolic",
                        set_create_popup_func: |button| button.set_menu_model(Action::Character(CharacterAction::Edit).menu().as_ref()),
                        set_spoken_tooltip: &tr!("More Actions"),
                    },
                },
            },
            append: &model.scroller,
        }
    }

    fn init(
        (library, portraits): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let body =
            adw::Clamp::builder().maximum_size(WIDEST).tightening_threshold(COMFORTABLE).build();
        // The sheet asks for a width of its own, so that no character's text decides when the page folds.
        let scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::External)
            .min_content_width(350)
            .vexpand(true)
            .child(&gtk::Viewport::builder().scroll_to_focus(true).child(&body).build())
            .build();
        let (input, output) = (sender.input_sender(), sender.output_sender());
        scroller.hadjustment().connect_page_size_notify(send(input, Input::Resized));
        let drawn = input.clone();
        after_first_frame(&root, move || drawn.emit(Input::Drawn));
        on_keys(&root, "Escape", send(output, Output::Action(CharacterAction::ShowList)));
        let model = Self {
            library,
            portraits,
            context: None,
            page: String::new(),
            narrow: false,
            room: Room::Ample,
            drawn: false,
            rendered: None,
            body,
            scroller,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let (input, output) = (sender.input_sender(), sender.output_sender());
        let id = self.context.as_ref().map(|context| context.character.id.clone());
        match message {
            Input::Show(character) => {
                let is_same = character.as_ref().map(|new| &new.id) == id.as_ref();
                if !is_same {
                    self.scroller.vadjustment().set_value(0.0);
                }
                let before = is_same.then(|| changes::Snapshot::of(&self.body));
                self.context = character.map(|character| self.context_for(character));
                self.redraw(input);
                before.inspect(|before| before.highlight_changes(&self.body));
            }
            Input::Reread => {
                let Some(SheetContext { character, ruleset, .. }) = self.context.clone() else {
                    return;
                };
                let now = self.library.rulesets().get(&character.ruleset).cloned();
                if now.map_or(!ruleset.sheet.is_empty(), |now| !Arc::ptr_eq(&now, &ruleset)) {
                    input.emit(Input::Show(Some(character)));
                }
            }
            Input::Narrow(narrow) => self.narrow = narrow,
            Input::Resized => {
                let room = Room::within(self.scroller.width());
                if std::mem::replace(&mut self.room, room) != room {
                    self.redraw(input);
                    self.reveal_focus();
                }
            }
            Input::Drawn => {
                self.drawn = true;
                self.redraw(input);
            }
            Input::Focus => drop(self.at(header::HEAD).map(|head| head.grab_focus())),
            Input::FocusAmount => self.focus_amount(input, output),
            Input::Page(page) => {
                self.page = page;
                self.redraw(input);
            }
            Input::Turn { back } => self.turn(back, input),
            Input::Read(reading) => drop(show::<Reader>(root, reading)),
            Input::Play(action) => {
                id.into_iter().for_each(|id| output.emit(Output::Play(id, action.clone())))
            }
            Input::Open(_) if is_covered(root) => {}
            Input::Open(dialog) => {
                if let Some(context) = &self.context {
                    DialogHost { context, sheet: root, input }.open(dialog);
                }
            }
            Input::Answered(whose, DialogOutput::Play(action)) => {
                output.emit(Output::Play(whose, action))
            }
            Input::Answered(_, DialogOutput::Open(dialog)) => input.emit(Input::Open(dialog)),
            Input::Answered(_, DialogOutput::Rolled(what, roll)) => {
                output.emit(self.rolled(&what, roll))
            }
            Input::ChangeHealth(change) => self.change_health(change, input, output).unwrap_or(()),
            Input::Recover(resource) => self.recover(resource, input, output).unwrap_or(()),
            Input::RollEntry(entry) => self.roll_entry(&entry, output),
        }
    }
}

impl Sheet {
    fn context_for(&self, character: Arc<Character>) -> SheetContext {
        let ruleset = self.library.ruleset_or_missing(&character.ruleset);
        SheetContext { ruleset, character, library: self.library.clone() }
    }

    fn redraw(&mut self, input: &Sender<Input>) {
        let focus = || focus_within(&self.body);
        let place = || {
            let mut names = std::iter::successors(focus(), WidgetExt::parent)
                .map(|widget| widget.widget_name());
            names.find(|name| name.starts_with(PLACE))
        };
        let before = place();
        let around: Vec<_> = std::iter::successors(focus(), WidgetExt::parent).skip(1).collect();
        self.rendered = self.context.as_ref().filter(|_| self.drawn).map(|context| {
            let sketch = page::sketch(context, &self.page, self.room, &self.portraits);
            Rendered::new(sketch, self.rendered.take(), input)
        });
        let is_divided = self.context.as_ref().is_some_and(|context| self.room.divides(context));
        let columns = if is_divided { 2 } else { 1 };
        self.body.set_maximum_size(WIDEST * columns);
        self.body.set_tightening_threshold(COMFORTABLE * columns);
        let page = self.rendered.as_ref().map(|shown| &shown.widget);
        if self.body.child().as_ref() != page {
            self.body.set_child(page);
        }
        if let Some(before) = before.filter(|before| place().as_ref() != Some(before)) {
            match named(self.body.upcast_ref(), &before) {
                Some(control) => refocus(&control),
                // It has gone, so the focus goes to whatever is left nearest to it.
                None => {
                    let mut left = around.iter().filter(|part| part.is_ancestor(&self.body));
                    _ = left.any(|part| part.child_focus(gtk::DirectionType::TabForward));
                }
            }
        }
    }

    fn turn(&mut self, back: bool, input: &Sender<Input>) {
        let Some(context) = &self.context else { return };
        let pages = context.ruleset.pages();
        let now = pages.iter().position(|page| *page == self.page).unwrap_or(0);
        if pages.len() > 1 {
            self.page =
                pages[(now + if back { pages.len() - 1 } else { 1 }) % pages.len()].to_owned();
            self.redraw(input);
            self.scroller.vadjustment().set_value(0.0);
            self.at(&format!("page {}", self.page)).inspect(refocus);
        }
    }

    /// The control that was sketched with `placed(place)`.
    fn at(&self, place: &str) -> Option<gtk::Widget> {
        named(self.body.upcast_ref(), &format!("{PLACE}{place}"))
    }

    fn focus_amount(&mut self, input: &Sender<Input>, output: &Sender<Output>) {
        let Some(SheetContext { ruleset, .. }) = &self.context else { return };
        let section = ruleset.sheet.iter().find(|section| section.parts.contains(&Part::Health));
        let Some(section) = section.filter(|_| ruleset.health.is_some()) else {
            let words = tr!("{name} has no rules for damage and healing", name = ruleset.name);
            return output.emit(Output::Say(words));
        };
        if self.at(resources::AMOUNT).is_none() {
            self.page = section.page.clone();
            self.redraw(input);
        }
        self.at(resources::AMOUNT).inspect(refocus);
        self.reveal_focus();
    }

    /// Scrolls to the control that has the focus, once it has been laid out.
    fn reveal_focus(&self) {
        let (body, view) = (self.body.clone(), self.scroller.vadjustment());
        after_first_frame(&self.scroller, move || {
            if let Some(place) = focus_within(&body).and_then(|focus| focus.compute_bounds(&body)) {
                let (top, bottom) = (place.y(), place.y() + place.height());
                view.clamp_page(f64::from(top) - 90.0, f64::from(bottom) + 90.0);
            }
        });
    }

    fn roll_entry(&self, entry: &Entry, output: &Sender<Output>) {
        let Entry { name, dice, .. } = entry;
        match Expression::parse(dice).and_then(|dice| dice.roll(&mut random_generator())) {
            Ok(roll) => {
                let total = roll.total;
                output.emit(Output::Say(tr!("{name}: {total} on {dice}", name, total, dice)));
                output.emit(self.rolled(name, roll));
            }
            Err(why) => output.emit(Output::Say(why.to_string())),
        }
    }

    fn rolled(&self, what: &str, roll: Roll) -> Output {
        let who = self.context.as_ref().map_or("", |context| &context.character.name);
        Output::Rolled(format!("{}, {what}", text::name(who, 40)), roll)
    }

    fn change_health(
        &self,
        change: HealthChange,
        input: &Sender<Input>,
        output: &Sender<Output>,
    ) -> Option<()> {
        let entry = self.at(resources::AMOUNT).and_downcast::<gtk::Entry>()?;
        let rules = &self.context.as_ref()?.ruleset;
        let (amount, roll) = match read_amount(&entry.text()) {
            Ok(read) => read,
            Err(why) => {
                entry.grab_focus();
                return output.send(Output::Say(why.to_string())).ok();
            }
        };
        let (what, action) = match change {
            HealthChange::Damage => (tr!("damage taken"), PlayAction::Damage(amount.into())),
            HealthChange::Heal => (tr!("healing"), PlayAction::Heal(amount)),
            HealthChange::Temporary => {
                let temporary = &rules.resources[rules.health.as_ref()?.temporary.as_ref()?.at];
                (temporary.name.clone(), PlayAction::Set(temporary.key.clone(), amount))
            }
        };
        roll.into_iter().for_each(|roll| output.emit(self.rolled(&what, roll)));
        input.send(Input::Play(action)).ok()
    }

    fn recover(&self, at: usize, input: &Sender<Input>, output: &Sender<Output>) -> Option<()> {
        let SheetContext { character, ruleset, .. } = self.context.as_ref()?;
        let resource = ruleset.resources.get(at)?;
        let (roll, healed) = character.sheet(ruleset).roll_healing(at, &mut random_generator())?;
        let action = PlayAction::Recover(resource.key.clone(), healed);
        if character.apply(ruleset, &action).is_ok() {
            output.emit(self.rolled(&resource.name, roll));
        }
        input.send(Input::Play(action)).ok()
    }
}

fn named(within: &gtk::Widget, name: &str) -> Option<gtk::Widget> {
    children(within).find_map(|child| {
        if child.widget_name() == name { Some(child) } else { named(&child, name) }
    })
}

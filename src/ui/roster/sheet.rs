//! The selected character's sheet.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};

use super::scores;
use crate::library::local_time;
use crate::roster::{Character, Deed};
use crate::rules::Rulesets;
use crate::text::{self, NAME_LIMIT};
use crate::ui::actions::{Action, CharacterAction};
use crate::ui::dialogs::{self, Reader, Reading};
use crate::ui::send;
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, Named, Portraits, after_first_frame, art, decoration, holds_focus,
    label, on_keys, paragraph,
};

/// A label lays out all of its text on each selection, so a long description is cut here.
const DESCRIPTION_SHOWN: usize = 2_000;

/// The width from which there is room for the chart and a large portrait.
const ROOMY: i32 = 560;

const DEEDS_SHOWN: usize = 8;

pub struct Sheet {
    rulesets: Rulesets,
    portraits: Portraits,
    character: Option<Arc<Character>>,
    narrow: bool,
    roomy: bool,
    /// The list is drawn first, and the sheet a frame later.
    drawn: bool,
    body: adw::Clamp,
    scroller: gtk::ScrolledWindow,
}

#[derive(Clone, Debug)]
pub enum Input {
    Show(Option<Arc<Character>>),
    /// Whether the list is out of sight.
    Narrow(bool),
    Resized,
    Drawn,
    Focus,
    Read(Reading),
}

#[relm4::component(pub)]
impl Component for Sheet {
    type Init = (Rulesets, Portraits);
    type Input = Input;
    type Output = CharacterAction;
    type CommandOutput = ();

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_hexpand: true,

            gtk::Box {
                add_css_class: "toolbar",
                #[watch]
                set_visible: model.drawn && model.character.is_some(),

                gtk::Button {
                    set_icon_name: "go-previous-symbolic",
                    set_action_name: Some(&Action::Character(CharacterAction::ShowList).name()),
                    set_spoken_tooltip: "Back to the List",
                    #[watch]
                    set_visible: model.narrow,
                },
                gtk::Button {
                    set_hexpand: true,
                    set_halign: gtk::Align::End,
                    set_action_name: Some(&Action::Character(CharacterAction::Edit).name()),
                    set_spoken: "Edit",
                    add_css_class: "flat",

                    gtk::Box {
                        set_spacing: 6,
                        append: &decoration("document-edit-symbolic", 16),
                        append: &label("Edit", &[]),
                    },
                },
                gtk::MenuButton {
                    set_icon_name: "view-more-symbolic",
                    set_create_popup_func: |button| button.set_menu_model(Action::Character(CharacterAction::Edit).menu().as_ref()),
                    set_spoken_tooltip: "More Actions",
                },
            },
            append: &model.scroller,
        }
    }

    fn init(
        (rulesets, portraits): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let body = adw::Clamp::builder().maximum_size(760).tightening_threshold(600).build();
        // The sheet asks for a width of its own, so that no character's text decides when the page folds.
        let scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::External)
            .min_content_width(350)
            .vexpand(true)
            .focusable(true)
            .accessible_role(gtk::AccessibleRole::Group)
            .child(&body)
            .build();
        scroller
            .hadjustment()
            .connect_page_size_notify(send(sender.input_sender(), Input::Resized));
        let drawn = sender.input_sender().clone();
        after_first_frame(&root, move || drawn.emit(Input::Drawn));
        on_keys(&root, "Escape", send(sender.output_sender(), CharacterAction::ShowList));
        let model = Self {
            rulesets,
            portraits,
            character: None,
            narrow: false,
            roomy: true,
            drawn: false,
            body,
            scroller,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        match message {
            Input::Show(character) => {
                if character.as_ref().map(|new| &new.id)
                    != self.character.as_ref().map(|old| &old.id)
                {
                    self.scroller.vadjustment().set_value(0.0);
                }
                self.character = character;
                self.rebuild(&sender);
            }
            Input::Narrow(narrow) => self.narrow = narrow,
            Input::Resized => {
                let roomy = self.scroller.width() >= ROOMY;
                if std::mem::replace(&mut self.roomy, roomy) != roomy {
                    self.rebuild(&sender);
                }
            }
            Input::Drawn => {
                self.drawn = true;
                self.rebuild(&sender);
            }
            Input::Focus => drop(self.scroller.grab_focus()),
            Input::Read(reading) => drop(dialogs::show::<Reader>(root, reading)),
        }
    }
}

impl Sheet {
    fn rebuild(&self, sender: &ComponentSender<Self>) {
        if holds_focus(&self.body) {
            self.scroller.grab_focus();
        }
        let Some(character) = self.character.as_ref().filter(|_| self.drawn) else {
            return self.body.set_child(gtk::Widget::NONE);
        };
        let ruleset = self.rulesets.get(&character.ruleset).map(AsRef::as_ref);
        let page = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(10)
            .css_classes(["sheet"])
            .build();
        let section = |title: &str, card: &gtk::Box| {
            page.append(&label(title, &["heading", "section-title"]));
            page.append(card);
        };
        page.append(&self.hero(character));
        section("Attributes", &scores::card(character, ruleset, self.roomy));
        if !character.description.trim().is_empty() {
            section("Description", &description(&character.description, sender));
        }
        if !character.chronicle.is_empty() {
            section("Chronicle", &chronicle(&character.chronicle, sender));
        }
        let rules = match ruleset {
            Some(ruleset) => format!("{} rules", ruleset.name),
            None => format!("The ruleset {} is not installed", text::quoted(&character.ruleset)),
        };
        let changed = character
            .modified
            .map(|time| format!(" · Changed {}", local_time(time)))
            .unwrap_or_default();
        page.append(&paragraph(
            &format!("{rules}{changed}"),
            &["dim-label", "caption", "section-title"],
        ));
        self.body.set_child(Some(&page));
        self.scroller.set_spoken(&format!(
            "Sheet of {}",
            text::line(text::head(&character.name, NAME_LIMIT))
        ));
    }

    fn hero(&self, character: &Character) -> gtk::Box {
        let face = Face::of(character);
        let hero = gtk::Box::builder()
            .spacing(if self.roomy { 22 } else { 14 })
            .css_classes(["card", "hero", face.hue_class()])
            .build();
        let avatar = Avatar::new(if self.roomy { AvatarSize::Large } else { AvatarSize::Medium });
        avatar.show_face(face, &self.portraits);
        let words = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(2)
            .hexpand(true)
            .valign(gtk::Align::Center)
            .build();
        let shown = |words: &str| text::name(words, NAME_LIMIT);
        let long = !self.roomy || text::exceeds(&character.name, 40);
        words.append(&paragraph(
            &shown(&character.name),
            &[if long { "title-2" } else { "display" }],
        ));
        words.append(&paragraph(&shown(&character.calling()), &["calling"]));
        if !character.tags.is_empty() {
            words.append(&tags(&character.tags));
        }
        hero.append(&avatar);
        hero.append(&words);
        hero
    }
}

/// Tags flow like words, which a label does and a flow box, with its columns, does not.
fn tags(tags: &[String]) -> gtk::Label {
    let tag = |tag: &String| {
        format!("#{}", text::line(&text::clip(tag, NAME_LIMIT)).replace(' ', "\u{A0}"))
    };
    let label =
        paragraph(&tags.iter().take(100).map(tag).collect::<Vec<_>>().join("   "), &["tags"]);
    label.set_spoken(&text::line(&format!("Tags: {}", tags.join(", "))));
    label
}

fn description(whole: &str, sender: &ComponentSender<Sheet>) -> gtk::Box {
    let card = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(12)
        .css_classes(["card", "padded"])
        .build();
    let prose = paragraph(&text::lines(&text::clip(whole.trim(), DESCRIPTION_SHOWN)), &["body"]);
    prose.set_selectable(true);
    prose.set_can_focus(false);
    card.append(&prose);
    if text::exceeds(whole.trim(), DESCRIPTION_SHOWN) {
        card.append(&read_all("Description", whole.to_owned(), sender));
    }
    card
}

fn chronicle(deeds: &[Deed], sender: &ComponentSender<Sheet>) -> gtk::Box {
    let card = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(12)
        .css_classes(["card", "padded"])
        .build();
    for deed in deeds.iter().rev().take(DEEDS_SHOWN) {
        let entry = gtk::Grid::builder().column_spacing(12).build();
        entry.attach(
            &art::image(if deed.game == "payday" { "wages" } else { "sword" }, 32),
            0,
            0,
            1,
            2,
        );
        entry.attach(&paragraph(&text::line(&text::clip(&deed.text, 300)), &[]), 1, 0, 1, 1);
        entry.attach(&label(&local_time(deed.when), &["caption", "dim-label"]), 1, 1, 1, 1);
        card.append(&entry);
    }
    if deeds.len() > DEEDS_SHOWN {
        let lines =
            deeds.iter().rev().map(|deed| format!("{}\n{}\n\n", local_time(deed.when), deed.text));
        card.append(&read_all("Chronicle", lines.collect(), sender));
    }
    card
}

fn read_all(title: &str, text: String, sender: &ComponentSender<Sheet>) -> gtk::Button {
    let button = gtk::Button::builder()
        .label(format!("Read the Whole {title}"))
        .halign(gtk::Align::Start)
        .build();
    button.set_spoken(&format!("Read the Whole {title}"));
    let reading = Reading { title: title.to_owned(), text, monospace: false };
    button.connect_clicked(send(sender.input_sender(), Input::Read(reading)));
    button
}

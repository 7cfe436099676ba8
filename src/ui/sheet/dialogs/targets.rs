//! Picking who in the roster an action is for.

use std::sync::Arc;

use relm4::gtk::{self, prelude::*};
use relm4::{Component, ComponentParts, ComponentSender};
use tr::tr;

use crate::roster::{Character, Query};
use crate::text;
use crate::ui::send;
use crate::ui::sheet::context::SheetContext;
use crate::ui::widgets::{Named, clear, clipped, column, wrapping_box};

/// With more than these in the roster, the others are searched for.
const MOST_SHOWN: usize = 8;

pub struct Targets {
    context: SheetContext,
    pub picked: Vec<Arc<Character>>,
    /// Picking one then unpicks the last.
    is_for_one: bool,
    buttons: Vec<(Arc<Character>, gtk::ToggleButton)>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Searched,
    Pressed(Arc<Character>),
}

#[relm4::component(pub)]
impl Component for Targets {
    /// With whether the character begins as picked, and whether there can be only one target.
    type Init = (SheetContext, bool, bool);
    type Input = Input;
    type Output = ();
    type CommandOutput = ();

    view! {
        column(6, &[]) -> gtk::Box {
            #[name = "search"]
            gtk::Entry {
                set_placeholder_text: Some(&tr!("Search the roster")),
                set_spoken: &tr!("Search for a target"),
                set_width_chars: 6,
                connect_changed: send(sender.input_sender(), Input::Searched),
            },
            append: list = &wrapping_box() -> gtk::Box {},
        }
    }

    fn init(
        (context, is_picked, is_for_one): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let picked = Vec::from_iter(is_picked.then(|| context.character.clone()));
        let mut model = Self { context, picked, is_for_one, buttons: Vec::new() };
        let widgets = view_output!();
        model.refill(&widgets, &sender);
        widgets.search.set_visible(model.buttons.len() >= MOST_SHOWN);
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        input: Input,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        let Input::Pressed(pressed) = input else { return self.refill(widgets, &sender) };
        let was_picked = self.is_picked(&pressed);
        self.picked.retain(|one| one.id != pressed.id && !self.is_for_one);
        self.picked.extend((!was_picked).then_some(pressed));
        self.buttons.iter().for_each(|(one, button)| button.set_active(self.is_picked(one)));
        sender.output_sender().emit(());
    }
}

impl Targets {
    fn is_picked(&self, character: &Character) -> bool {
        self.picked.iter().any(|one| one.id == character.id)
    }

    /// The character and those who are picked, then those who share a tag with them, then others of their game.
    fn refill(&mut self, widgets: &TargetsWidgets, sender: &ComponentSender<Self>) {
        let SheetContext { character, catalogue, library, .. } = &self.context;
        let (query, rulesets) = (Query::new(&widgets.search.text()), library.rulesets());
        let plays = |one: &&Arc<Character>| {
            one.ruleset == character.ruleset
                || rulesets
                    .get(&one.ruleset)
                    .is_some_and(|rules| !rules.actions.abilities.is_empty())
        };
        let is_close =
            |one: &&Arc<Character>| one.tags.iter().any(|tag| character.tags.contains(tag));
        let found =
            catalogue.search(&query).filter(is_close).chain(catalogue.search(&query)).filter(plays);
        let (mut shown, most) = (Vec::<Arc<Character>>::new(), MOST_SHOWN + self.picked.len());
        for one in [character].into_iter().chain(&self.picked).chain(found) {
            if shown.len() >= most {
                break;
            }
            shown.extend(shown.iter().all(|own| own.id != one.id).then(|| one.clone()));
        }
        clear(&widgets.list);
        let button = |one: Arc<Character>| {
            let (name, rules) =
                (text::name(&one.name, 24), library.ruleset_or_missing(&one.ruleset));
            let health = rules
                .health
                .as_ref()
                .map(|health| one.sheet(&rules).resource_amount(health.resource.at));
            let hurt = health.and_then(|(now, most)| {
                most.filter(|most| now < *most).map(|most| format!("{now}/{most}"))
            });
            let name = text::joined([name].into_iter().chain(hurt), " ");
            let button = gtk::ToggleButton::builder()
                .child(&clipped(&name, &[]))
                .active(self.is_picked(&one))
                .build();
            button.add_css_class("condition");
            button.set_spoken(&tr!("On {name}", name));
            button.connect_clicked(send(sender.input_sender(), Input::Pressed(one.clone())));
            widgets.list.append(&button);
            (one, button)
        };
        self.buttons = shown.into_iter().map(button).collect();
    }
}

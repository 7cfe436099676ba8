//! The window for the players: the order of turns and how hurt everybody looks, and no secret.

use relm4::adw::prelude::*;
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw, gtk};
use tr::tr;

use super::messages::Input;
use super::panel::{Canvas, Piece};
use super::parts::{face, health_bar, health_in_words};
use crate::fight::{Creature, Fight, Standing, Wounds};
use crate::roster::{Combatant, PlayAction, Side};
use crate::text::joined;
use crate::ui::dialogs::closing_header;
use crate::ui::widgets::pieces::{clipped, column, label, paragraph, readable, row};
use crate::ui::widgets::{self, Portraits, on_keys};
use crate::wording::fight::{State, states};

pub struct PlayersWindow {
    canvas: Canvas<Input>,
    portraits: Portraits,
}

#[relm4::component(pub)]
impl SimpleComponent for PlayersWindow {
    type Init = Portraits;
    type Input = Option<Box<Fight>>;
    type Output = ();

    view! {
        adw::Window {
            set_title: Some(&tr!("Order of Turns")),
            set_default_size: (440, 640),
            set_size_request: (300, 240),
            set_hide_on_close: true,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                append: &closing_header(),
                gtk::ScrolledWindow {
                    set_hscrollbar_policy: gtk::PolicyType::Never,
                    set_vexpand: true,

                    gtk::Viewport {
                        set_scroll_to_focus: true,
                        set_child: Some(&model.canvas.widget),
                    },
                },
            },
        }
    }

    fn init(
        portraits: Portraits,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Self { canvas: Canvas::new(widgets::column(0, &["players"])), portraits };
        let widgets = view_output!();
        on_keys(&root, "Escape|<Control>w", |window| {
            window.activate_action("window.close", None).unwrap_or(())
        });
        on_keys(&root, "F11", |window| {
            window
                .downcast_ref::<gtk::Window>()
                .inspect(|window| window.set_fullscreened(!window.is_fullscreen()));
        });
        ComponentParts { model, widgets }
    }

    fn update(&mut self, fight: Option<Box<Fight>>, _: ComponentSender<Self>) {
        let waiting = || {
            paragraph(&tr!("The order of turns will be here when a fight starts."))
                .class(&["dim-label", "log-hint"])
                .centred()
        };
        let sketch = fight
            .filter(|fight| fight.encounter.is_running())
            .map_or_else(waiting, |fight| self.order(&fight));
        self.canvas.show(sketch, &relm4::channel().0);
        // The window may be on a screen that nobody scrolls.
        self.canvas.find("current").map(|row| row.grab_focus());
    }
}

impl PlayersWindow {
    /// Even the encounter's name may give something away.
    fn order(&self, fight: &Fight) -> Piece {
        let shown = fight.combatants().filter(|(one, _)| !one.hidden);
        let round = label(&tr!("Round {round}", round = fight.encounter.round))
            .class(&["title-1"])
            .centred();
        column(6).and(round).holding(shown.map(|(one, creature)| self.row(one, creature, fight)))
    }

    fn row(&self, combatant: &Combatant, creature: &Creature, fight: &Fight) -> Piece {
        // While somebody hidden acts, the turn seems to stay with the one before.
        let all = &fight.encounter.combatants;
        let place = all.iter().position(|one| Some(&one.id) == fight.encounter.turn.as_ref());
        let seen = place.and_then(|place| {
            all[place + 1..].iter().chain(&all[..=place]).rfind(|one| !one.hidden)
        });
        let is_current = seen.is_some_and(|one| one.id == combatant.id);
        let (is_foe, wounds) = (combatant.side == Side::Foe, creature.wounds());
        // A foe's conditions can be seen. The spells on it cannot, nor what it keeps going or has done.
        let is_secret = |state: &State| match &state.end {
            Some(PlayAction::End(id)) => {
                let effect = creature.character.details().effects.iter().find(|one| one.id == *id);
                let caster = effect
                    .and_then(|one| fight.encounter.combatant(&one.caster.as_deref()?.into()));
                is_foe || caster.is_some_and(|one| one.hidden || one.side == Side::Foe)
            }
            Some(PlayAction::Condition(key, _)) => {
                let own = creature.rules.actions.concentration.as_ref();
                is_foe
                    && own
                        .is_some_and(|own| creature.rules.conditions[own.condition.at].key == *key)
            }
            _ => false,
        };
        let seen = states(creature).into_iter().filter(|state| !is_secret(state));
        let seen = joined(
            seen.map(|state| state.words).filter(|_| !is_foe || wounds != Wounds::Out),
            ", ",
        );
        let health = creature.health().map_or(String::new(), |_| {
            if is_foe { wounds.to_string() } else { health_in_words(creature) }
        });
        let bar = creature.health().filter(|_| !is_foe).map(|(now, most)| health_bar(now, most));
        let words = column(2)
            .and(clipped(creature.name()).class(&["title-3"]))
            .holding(bar)
            .wide()
            .middle();
        let words = words.holding((!seen.is_empty()).then(|| clipped(&seen).class(&["states"])));
        let is_grave = matches!(wounds, Wounds::Bloodied | Wounds::Failing);
        let turn = if is_current { tr!("whose turn it is") } else { String::new() };
        readable(
            0,
            if is_current { "current" } else { "" },
            &joined([creature.name(), &turn, &health, &seen], ", "),
        )
        .class(&["card", "in-order", "for-players"])
        .class_if("foe", is_foe)
        .class_if("current", is_current)
        .class_if("out", creature.standing() == Standing::Dead)
        .known_as(combatant.id.to_string())
        .and(
            row(12)
                .and(face(creature, &self.portraits))
                .and(words)
                .and(label(&health).class(&["heading"]).class_if("error", is_grave)),
        )
    }
}

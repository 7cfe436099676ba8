//! The player and their weapons, with the buttons that go with a run.

use std::sync::Arc;

use relm4::gtk::prelude::*;
use relm4::{ComponentParts, ComponentSender, RelmRemoveAllExt, SimpleComponent, gtk};
use tr::tr;

use super::pictures;
use crate::games::adventure::{DelveRules, HeldWeapon, Item, Run, Stats, WeaponKind};
use crate::library::{Pace, Settings};
use crate::text;
use crate::ui::actions::{Action, GameAction};
use crate::ui::games::options::Options;
use crate::ui::games::page::{flat_button, row_button};
use crate::ui::widgets::{
    Avatar, AvatarSize, Face, Named, Portraits, art, column, paragraph, readable, row,
};
use crate::wording::games::adventure as words;

pub struct PlayerPanel {
    portraits: Portraits,
    pub card: gtk::Box,
    options: Options,
    is_delve: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for PlayerPanel {
    type Init = Portraits;
    type Input = (Arc<Run>, Settings);
    type Output = Pace;

    view! {
        column(6, &["game-buttons"]) -> gtk::Box {
            gtk::Box {
                set_spacing: 6,

                append = &row_button(&tr!("H_int"), Action::Game(GameAction::Hint)) -> gtk::Button {
                    #[watch]
                    set_visible: model.is_delve,
                },
                append = &row_button(&tr!("_Undo"), Action::Undo) -> gtk::Button {
                    #[watch]
                    set_visible: model.is_delve,
                },
                append = &row_button(&tr!("Re_tire"), Action::Game(GameAction::Retire)) -> gtk::Button {
                    #[watch]
                    set_visible: !model.is_delve,
                },
                append: &row_button(&tr!("Ru_les"), Action::Game(GameAction::Rules)),
                append: &row_button(&tr!("_New"), Action::Game(GameAction::New)),
            },
            gtk::CenterBox {
                set_start_widget: Some(&flat_button(&tr!("Record_s"), Action::Records)),
                set_end_widget: Some(&model.options.buttons),
            },
            append: &model.card,
        }
    }

    fn init(
        portraits: Portraits,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let output = sender.output_sender().clone();
        let options = Options::new(move |pace| output.emit(pace));
        let model =
            Self { portraits, options, card: column(6, &["card", "panel"]), is_delve: false };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, (run, settings): Self::Input, _: ComponentSender<Self>) {
        self.options.show(&settings);
        self.is_delve = run.rules().delve().is_some();
        self.card.remove_all();
        self.card.append(&self.player(&run));
        for (arm, weapon) in run.state().weapons() {
            self.card.append(&weapon_card(
                arm,
                weapon,
                run.rules().delve().map(|delve| &delve.rules),
            ));
        }
        if run.state().weapons().next().is_none() {
            let (fists, words) =
                (art::image("fists", 40), narrow(&tr!("No weapon"), &["dim-label"]));
            self.card.append(&row(10, &[fists.upcast_ref(), words.upcast_ref()]));
        }
        for relic in &run.state().relics {
            let effect = run
                .rules()
                .delve()
                .and_then(|delve| words::effect(Item::Relic(*relic), &delve.rules));
            let line = narrow(&format!("{relic}: {}", effect.unwrap_or_default()), &["caption"]);
            self.card
                .append(&row(8, &[art::image(relic.id(), 24).upcast_ref(), line.upcast_ref()]));
        }
    }
}

impl PlayerPanel {
    fn player(&self, run: &Run) -> gtk::Box {
        let avatar = Avatar::new(AvatarSize::Small);
        avatar.show_face(Face::of_persona(&run.identity), &self.portraits);
        let about = match run.rules().delve().map(|delve| &delve.rules) {
            None => tr!("Score {score}", score = run.state().score()),
            Some(DelveRules { knack: Some(knack), combat, .. }) => {
                words::knack_line(*knack, combat)
            }
            Some(_) => tr!("No knack"),
        };
        let seed = match run.record.seed() {
            seed if run.assisted => tr!("Seed {seed} · Assisted", seed),
            seed => tr!("Seed {seed}", seed),
        };
        let lines = column(0, &[]);
        lines.append(&narrow(&run.identity.short_name(), &["heading"]));
        lines.append(&narrow(&about, &["caption"]));
        lines.append(&narrow(&seed, &["caption", "dim-label"]));
        row(10, &[avatar.upcast_ref(), lines.upcast_ref()])
    }
}

/// Wraps within the panel, and does not widen it.
fn narrow(words: &str, classes: &[&str]) -> gtk::Label {
    let label = paragraph(words, classes);
    label.set_max_width_chars(22);
    label.set_hexpand(true);
    label
}

fn weapon_card(arm: WeaponKind, weapon: &HeldWeapon, rules: Option<&DelveRules>) -> gtk::Box {
    let Stats { damage, durability } = weapon.stats();
    let (name, summary) = (text::capitalised(&arm.to_string()), words::summary(weapon));
    let spoken = tr!("{name}: damage {damage}, durability {durability}", name, damage, durability);
    let stats = tr!("Damage {damage} · Durability {durability}", damage, durability);
    relm4::view! {
        card = readable(2, &[]) -> gtk::Box {
            set_spoken: &format!("{spoken}. {summary}"),
            append: &pictures::weapon(arm, weapon),
            append = &narrow(&stats, &["heading", "numeric"]) -> gtk::Label { set_spoken: &spoken },
            append: &narrow(&summary, &[]),
            append: &narrow(&words::breakdown(weapon), &["caption", "dim-label"]),
        }
    }
    for power in weapon.powers().iter() {
        let line = narrow(
            &rules.and_then(|rules| words::effect(power, rules)).unwrap_or_default(),
            &["caption"],
        );
        card.append(&row(8, &[art::image(power.id(), 18).upcast_ref(), line.upcast_ref()]));
    }
    if weapon.is_long() {
        let (layers, count) = (weapon.layer_count(), text::grouped(weapon.layer_count() as u64));
        let label = tr!("Read All {count} Layer" | "Read All {count} Layers" % layers, count);
        let read = row_button(&label, Action::Game(GameAction::Show));
        read.set_margin_top(4);
        card.append(&read);
    }
    card
}

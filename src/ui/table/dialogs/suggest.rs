//! Filling a budget of experience with monsters of one type.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use crate::fight::{Difficulty, Fight, FightError, Joiner, Move, creature_types, suggest};
use crate::library::random_generator;
use crate::rules::compendium::Compendium;
use crate::text::{capitalised, grouped, joined};
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::send;
use crate::ui::widgets::{Fields, announce, button, drop_down, fields, paragraph};

pub struct SuggestDialog {
    fight: Fight,
    compendium: Arc<Compendium>,
    types: Vec<SmolStr>,
    suggestion: Result<Vec<Joiner>, FightError>,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub enum Input {
    Draw,
    Accept,
}

#[relm4::component(pub)]
impl Component for SuggestDialog {
    type Init = (Fight, Arc<Compendium>);
    type Input = Input;
    type Output = Move;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(440) -> adw::Window { set_title: Some(&tr!("Suggest an Encounter")) },
        body = fields() -> gtk::Grid {
            add_field[&tr!("_Difficulty")]: difficulty = &drop_down(&tr!("Difficulty"), budgets, 1) -> gtk::DropDown {
                connect_selected_notify: send(input, Input::Draw),
            },
            add_field[&tr!("_Type")]: kind = &drop_down(&tr!("Type"), names, 0) -> gtk::DropDown {
                connect_selected_notify: send(input, Input::Draw),
            },
            add_across: preview = &paragraph("", &["suggestion", "heading"]) -> gtk::Label { set_yalign: 0.0 },
            add_across = &paragraph(&tr!("These take the place of the monsters among the foes."), &["caption", "dim-label"]) -> gtk::Label {},
            add_across = &button(&tr!("_Another")) -> gtk::Button {
                set_halign: gtk::Align::Start,
                connect_clicked: send(input, Input::Draw),
            },
        }
    }

    fn init(
        (fight, compendium): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, types) = (sender.input_sender(), Vec::from_iter(creature_types(&compendium)));
        let budgets =
            Difficulty::BUDGETED.into_iter().zip(fight.rating().budgets.unwrap_or_default());
        let budgets = budgets.map(|(difficulty, most)| {
            tr!("{difficulty}: up to {amount} XP", difficulty, amount = grouped(most.into()))
        });
        let names = [tr!("Any")].into_iter().chain(types.iter().map(|one| capitalised(one)));
        let widgets = view_output!();
        let frame = FormFrame::new(&root, &tr!("_Use"), input, Input::Accept);
        frame.submit_on_enter(input, Input::Accept);
        frame.fill(&widgets.body, &widgets.difficulty);
        input.emit(Input::Draw);
        let model =
            Self { fight, compendium, types, suggestion: Err(FightError::NothingFits), frame };
        ComponentParts { model, widgets }
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        message: Input,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        if let Input::Accept = message {
            return self
                .frame
                .finish(self.suggestion.clone().map(Move::ReplaceFoes), sender.output_sender());
        }
        let difficulty = Difficulty::BUDGETED[(widgets.difficulty.selected() as usize).min(2)];
        let wanted =
            (widgets.kind.selected() as usize).checked_sub(1).and_then(|at| self.types.get(at));
        let group = suggest(
            &self.fight,
            &self.compendium,
            difficulty,
            wanted.map(SmolStr::as_str),
            &mut random_generator(),
        );
        let joiners = |group: Vec<_>| {
            group
                .into_iter()
                .map(|(entry, count): (Arc<_>, _)| {
                    Joiner::monsters(&entry, count, &self.compendium)
                })
                .collect()
        };
        self.suggestion = group.and_then(joiners);
        let line = |one: &Joiner| {
            let experience = one.creature.monster().and_then(|one| one.xp).unwrap_or(0);
            let (name, amount) = (
                crate::text::name(one.creature.name(), 60),
                grouped(u64::from(experience) * one.count as u64),
            );
            tr!("{count} × {name}, {amount} XP", count = one.count, name, amount)
        };
        let words = self
            .suggestion
            .as_ref()
            .map_or_else(ToString::to_string, |all| joined(all.iter().map(line), "\n"));
        widgets.preview.set_label(&words);
        announce(&widgets.preview, &words);
    }
}

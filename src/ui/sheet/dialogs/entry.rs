//! The form for a piece of gear, a feat, a spell or any other entry.

use std::sync::Arc;

use relm4::adw::prelude::*;
use relm4::factory::FactoryVecDeque;
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use super::bonus_row::{BonusRow, Remove};
use crate::roster::PlayAction;
use crate::rules::compendium::Compendium;
use crate::rules::compendium::kind::SPELL;
use crate::rules::{Bonus, Entry, Operation};
use crate::text;
use crate::ui::compendium::{link_offer, show_link_offer};
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::send;
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::typed::{InputError, optional_number};
use crate::ui::widgets::{Fields, button, column, drop_down, entry, fields, text_box, written};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    New,
    Edit,
}

pub struct EntryDialog {
    context: SheetContext,
    before: Entry,
    mode: Mode,
    like: OptionalKey,
    rest: OptionalKey,
    cast_as: OptionalKey,
    spell: OptionalKey,
    text: gtk::TextBuffer,
    bonuses: FactoryVecDeque<BonusRow>,
    next_bonus_id: usize,
    /// Once it has been read.
    compendium: Option<Arc<Compendium>>,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub enum Input {
    AddBonus,
    RemoveBonus(Remove),
    Link,
    Remove,
    Save,
}

#[relm4::component(pub)]
impl Component for EntryDialog {
    type Init = (SheetContext, Entry, Mode);
    type Input = Input;
    type Output = PlayAction;
    type CommandOutput = Arc<Compendium>;

    view! {
        #[root]
        dialogs::frame(460) -> adw::Window { set_title: Some(&text::name(&title, 60)) },
        body = column(10, &[]) -> gtk::Box {
            append: offer = &link_offer(send(input, Input::Link)) -> gtk::Box {},
            append = &fields() -> gtk::Grid {
                add_field[&tr!("_Name")]: name = &entry(&before.name, &tr!("Required")) -> gtk::Entry {},
                add_field: (&spell.list, &tr!("S_pell")),
                add_field: (&like.list, &tr!("C_ounts as")),
                add_field[&tr!("_Quantity")]: quantity = &entry(&before.quantity.to_string(), "") -> gtk::Entry {
                    set_visible: before.is_gear(),
                },
                add_field[&tr!("_Weight of one")]: weight = &entry(&or_empty(before.weight), &usual_weight) -> gtk::Entry {
                    set_visible: before.is_gear(),
                },
                add_field[&tr!("_Level")]: level = &entry(&or_empty(before.level), "") -> gtk::Entry {
                    set_visible: kind.is_some_and(|kind| kind.levels),
                },
                add_field: (&cast_as.list, &tr!("Cast _as")),
                add_field[&dice_title]: dice = &entry(&before.dice, &usual_dice) -> gtk::Entry {},
                add_field[&tr!("_Uses")]: uses = &entry(&before.uses, &tr!("A number or a formula")) -> gtk::Entry {},
                add_field: (&rest.list, &tr!("_Restored by")),
                add_field_holding: (&text_scroller, &text_view, &tr!("_Text")),
            },
            append: bonuses.widget(),
            gtk::Box {
                set_spacing: 8,
                append: add_bonus = &button(&tr!("Add a _Bonus")) -> gtk::Button {
                    connect_clicked: send(input, Input::AddBonus),
                },
                append = &button(&tr!("Re_move")) -> gtk::Button {
                    set_visible: mode == Mode::Edit,
                    set_hexpand: true,
                    set_halign: gtk::Align::End,
                    add_css_class: "destructive-action",
                    connect_clicked: send(input, Input::Remove),
                },
            },
        }
    }

    fn init(
        (context, before, mode): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, rules) = (sender.input_sender(), &context.ruleset);
        let kind = rules.entry_kind(&before.kind);
        let noun = kind.map_or(tr!("Gear"), |kind| kind.name.clone());
        let title =
            if mode == Mode::New { tr!("New {noun}", noun) } else { tr!("Edit {noun}", noun) };
        let gear = before.gear(&context.ruleset);
        let usual_weight = or_empty(gear.map(|gear| gear.weight));
        let usual_dice = gear.and_then(|gear| gear.damage.as_ref());
        let usual_dice = usual_dice.map_or(tr!("Such as 2d6"), |dice| dice.0.to_string());
        let dice_title = if before.is_gear() { tr!("_Damage") } else { tr!("_Dice") };
        let models = rules
            .gear
            .iter()
            .filter(|one| {
                before.is_gear() && !one.innate && (one.is_worn() || one.damage.is_some())
            })
            .map(|one| (one.name.clone(), one.name.to_string()));
        let like = OptionalKey::new(&tr!("Counts as"), tr!("Nothing else"), models, &before.like);
        let rests = rules.rests.iter().map(|rest| (rest.key.clone(), rest.name.clone()));
        let rest = OptionalKey::new(&tr!("Restored by"), tr!("No rest"), rests, &before.rest);
        let casters =
            context.sheet().ways_to_cast_as().into_iter().filter(|_| before.kind == SPELL);
        let casters = casters.map(|key| (key.clone(), text::capitalised(&key)));
        let cast_as = OptionalKey::new(
            &tr!("Cast as"),
            tr!("Whichever class has it"),
            casters,
            &before.cast_as,
        );
        let mut spells = before.spells_it_can_hold(rules);
        spells.sort_by_key(|spell| &spell.name);
        let spells = spells.into_iter().map(|spell| (spell.id.clone(), spell.name.to_string()));
        let spell = OptionalKey::new(&tr!("Spell"), tr!("Not yet known"), spells, &before.spell);
        let (text_view, text_scroller) = text_box(&before.text, 72);
        let mut bonuses =
            FactoryVecDeque::builder().launch(column(8, &[])).forward(input, Input::RemoveBonus);
        bonuses.extend(
            (0..).zip(&before.bonuses).map(|(id, bonus)| BonusRow::new(id, bonus.clone(), rules)),
        );
        let widgets = view_output!();
        let frame = FormFrame::new(&root, &tr!("_Save"), input, Input::Save);
        frame.fill(&widgets.body, &widgets.name);
        let (text, next_bonus_id) = (text_view.buffer(), bonuses.len());
        if mode == Mode::Edit {
            let (library, rules) = (context.library.clone(), rules.clone());
            sender.spawn_oneshot_command(move || library.compendium(&rules));
        }
        let compendium = None;
        let model = Self {
            context,
            before,
            mode,
            like,
            rest,
            cast_as,
            spell,
            text,
            bonuses,
            next_bonus_id,
            compendium,
            frame,
        };
        ComponentParts { model, widgets }
    }

    fn update_cmd_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        compendium: Arc<Compendium>,
        _: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        show_link_offer(&widgets.offer, &self.before, &compendium);
        self.compendium = Some(compendium);
    }

    fn update_with_view(
        &mut self,
        widgets: &mut Self::Widgets,
        input: Input,
        sender: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        match input {
            Input::AddBonus => {
                let bonus = Bonus::new("", Operation::Add, 1);
                self.bonuses.extend([BonusRow::new(
                    self.next_bonus_id,
                    bonus,
                    &self.context.ruleset,
                )]);
                self.next_bonus_id += 1;
                self.bonuses.back().map(|row| row.target.grab_focus());
            }
            Input::RemoveBonus(Remove(id)) => {
                widgets.add_bonus.grab_focus();
                let at = self.bonuses.iter().position(|row| row.id == id);
                at.and_then(|at| self.bonuses.guard().remove(at));
            }
            Input::Remove => {
                let action = PlayAction::Remove(self.before.id.clone());
                self.frame.finish(Ok::<_, InputError>(action), sender.output_sender());
            }
            Input::Link | Input::Save => {
                let links = matches!(input, Input::Link);
                self.frame.finish(self.save(widgets, links), sender.output_sender())
            }
        }
    }
}

impl EntryDialog {
    fn save(&self, widgets: &EntryDialogWidgets, links: bool) -> Result<PlayAction, InputError> {
        let after = Entry {
            name: widgets.name.text().into(),
            like: self.like.picked(),
            quantity: optional_number(&widgets.quantity, InputError::Quantity)?.unwrap_or(1),
            weight: optional_number(&widgets.weight, InputError::Weight)?,
            level: optional_number(&widgets.level, InputError::Level)?,
            dice: widgets.dice.text().trim().into(),
            uses: widgets.uses.text().trim().into(),
            rest: self.rest.picked(),
            cast_as: self.cast_as.picked(),
            spell: self.spell.picked(),
            bonuses: self.bonuses.iter().filter_map(BonusRow::bonus).collect(),
            text: written(&self.text),
            ..self.before.clone()
        };
        let compendium = self.compendium.as_ref().filter(|_| links);
        let linked =
            compendium.and_then(|all| Some(all.link(&after, all.link_on_offer(&self.before)?)));
        let after = linked.unwrap_or(after);
        self.context.check(match self.mode {
            Mode::New => PlayAction::Add(after.into()),
            Mode::Edit => PlayAction::Replace(after.into()),
        })
    }
}

fn or_empty(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// A drop-down whose first option is none, and whose others stand for keys.
struct OptionalKey {
    list: gtk::DropDown,
    keys: Vec<SmolStr>,
}

impl OptionalKey {
    /// `options` are keys and their names. A `held` key that is not among them stays on offer.
    fn new(
        name: &str,
        none: String,
        options: impl Iterator<Item = (SmolStr, String)>,
        held: &Option<SmolStr>,
    ) -> Self {
        let (mut keys, mut names): (Vec<_>, Vec<_>) = options.unzip();
        if let Some(held) = held.as_ref().filter(|held| !keys.contains(held)) {
            keys.push(held.clone());
            names.push(held.to_string());
        }
        let at = keys.iter().position(|key| Some(key) == held.as_ref()).map_or(0, |at| at + 1);
        let list = drop_down(name, [none].into_iter().chain(names), at);
        list.set_visible(!keys.is_empty());
        Self { list, keys }
    }

    fn picked(&self) -> Option<SmolStr> {
        self.keys.get(self.list.selected().checked_sub(1)? as usize).cloned()
    }
}

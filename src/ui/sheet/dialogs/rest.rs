//! A rest with something to decide: dice to spend on healing, and features such as Arcane Recovery.

use indexmap::IndexMap;
use relm4::adw::prelude::*;
use relm4::{Component, ComponentParts, ComponentSender, Sender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use super::use_fields::UseFields;
use crate::library::random_generator;
use crate::roster::{DiceToThrow, PlayAction, PlayEvent, PlayEvents};
use crate::rules::{Rest, Sheet, Usable};
use crate::text;
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::send;
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::messages::DialogOutput;
use crate::ui::sheet::typed::InputError;
use crate::ui::widgets::{
    Named, announce, clipped, column, entry, label, paragraph, plain_button, readable, wrapping_box,
};

pub struct RestDialog {
    context: SheetContext,
    rest: PlayAction,
    /// The dice that have been rolled so far. Nothing happens to the character until the rest is finished.
    healings: Vec<PlayAction>,
    dice: Vec<(usize, gtk::Button)>,
    features: Vec<(gtk::CheckButton, UseFields)>,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub enum Input {
    /// With the place of a resource that heals.
    Roll(usize),
    Changed,
    Submit,
}

pub fn has_choices_to_rest(sheet: &Sheet, rest: &Rest) -> bool {
    let is_allowed = sheet.messages(&rest.unless).is_empty();
    is_allowed && !(healing_dice(sheet, rest).is_empty() && features(sheet, rest).is_empty())
}

/// None for a rest that heals by itself.
fn healing_dice(sheet: &Sheet, rest: &Rest) -> Vec<usize> {
    let rules = sheet.rules;
    let is_longest = rules.is_longest(rest);
    let heals =
        |at: &usize| !is_longest && rules.resources[*at].heals.is_some() && sheet.has_resource(*at);
    (0..rules.resources.len()).filter(heals).collect()
}

/// Those that cost nothing are taken without asking.
fn features(sheet: &Sheet, rest: &Rest) -> Vec<Usable> {
    let mut all = sheet.resting_actions(rest);
    all.retain(|usable| {
        sheet.usual_way(usable).is_some_and(|way| !way.costs.is_empty() && way.is_affordable())
    });
    all
}

#[relm4::component(pub)]
impl Component for RestDialog {
    /// With the rest's place in the ruleset.
    type Init = (SheetContext, usize);
    type Input = Input;
    type Output = DialogOutput;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(460) -> adw::Window { set_title: Some(&text::name(&rest.name, 60)) },
        body = column(12, &[]) -> gtk::Box {
            append = &column(8, &["card", "padded"]) -> gtk::Box {
                set_visible: !healing_dice(&sheet, rest).is_empty(),
                append: health = &clipped("", &["title-4"]) -> gtk::Label {},
                append: bar = &gtk::LevelBar::builder().accessible_role(gtk::AccessibleRole::Presentation).build() -> gtk::LevelBar {
                    set_css_classes: &["score-bar", "hale"],
                },
                append: dice = &wrapping_box() -> gtk::Box {},
                append: own_roll = &entry("", &tr!("Or type your own die’s roll")) -> gtk::Entry {
                    set_spoken: &tr!("What your own die showed"),
                    set_activates_default: false,
                },
                append: rolled = &paragraph("", &["dim-label"]) -> gtk::Label {},
            },
            append: features = &column(6, &[]) -> gtk::Box {},
            append: summary = &readable(4, &["card", "padded", "tint-income"]) -> gtk::Box {
                append: &label(&tr!("After the Rest"), &["heading"]),
                append: restored = &paragraph("", &[]) -> gtk::Label {},
            },
        }
    }

    fn init(
        (context, at): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, sheet, rest) =
            (sender.input_sender(), context.sheet(), &context.ruleset.rests[at]);
        let widgets = view_output!();
        let die = |at: usize| {
            let button = plain_button("");
            button.connect_clicked(send(input, Input::Roll(at)));
            widgets.dice.append(&button);
            (at, button)
        };
        let dice: Vec<_> = healing_dice(&sheet, rest).into_iter().map(die).collect();
        dice.first().inspect(|(at, _)| {
            _ = widgets.own_roll.connect_activate(send(input, Input::Roll(*at)))
        });
        let features = self::features(&sheet, rest).into_iter();
        let features =
            features.map(|usable| feature(&context, &usable, &widgets.features, input)).collect();
        let frame = FormFrame::new(&root, &tr!("_Finish Rest"), input, Input::Submit);
        match dice.first().filter(|_| sheet.missing_health() > 0) {
            Some((_, first)) => frame.fill(&widgets.body, first),
            None => frame.fill(&widgets.body, &widgets.summary),
        }
        frame.submit_on_enter(input, Input::Submit);
        let rest = PlayAction::Rest(rest.key.clone());
        let model =
            Self { context: context.clone(), rest, healings: Vec::new(), dice, features, frame };
        model.show(&widgets);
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
            Input::Roll(at) => match self.healing(at, &widgets.own_roll.text()) {
                Ok(healing) => {
                    self.healings.push(healing);
                    widgets.own_roll.set_text("");
                    self.frame.show_error(None);
                }
                Err(error) => self.frame.show_error(Some(&error.to_string())),
            },
            Input::Changed => {}
            Input::Submit => {
                let action = self.action().and_then(|action| self.context.check(action));
                return self
                    .frame
                    .finish(action.map(DialogOutput::PlayAsItIs), sender.output_sender());
            }
        }
        self.show(widgets);
    }
}

fn feature(
    context: &SheetContext,
    usable: &Usable,
    list: &gtk::Box,
    input: &Sender<Input>,
) -> (gtk::CheckButton, UseFields) {
    let name = tr!("Use {name}", name = text::name(&usable.full_name(), 60));
    let (check, fields) =
        (gtk::CheckButton::new(), UseFields::new(context, usable, input, Input::Changed));
    check.set_child(Some(&paragraph(&name, &[])));
    check.set_spoken(&name);
    check.connect_toggled(send(input, Input::Changed));
    check.bind_property("active", &fields.grid.grid, "visible").sync_create().build();
    fields.hide_way();
    list.append(&check);
    list.append(&fields.grid.grid);
    (check, fields)
}

impl RestDialog {
    /// One more die, rolled now or by the player, so that the same face counts when the rest is finished.
    fn healing(&self, at: usize, typed: &str) -> Result<PlayAction, InputError> {
        let SheetContext { ruleset, .. } = &self.context;
        let so_far = self.context.after(&PlayAction::Several(self.healings.clone()))?;
        let action = PlayAction::RollToHeal(ruleset.resources[at].key.clone());
        so_far.apply(ruleset, &action).map_err(InputError::Refused)?;
        let read = |dice: &DiceToThrow| dice.read(typed, &mut random_generator());
        let faces: Result<Vec<_>, _> =
            so_far.dice_to_throw(ruleset, &action).iter().map(read).collect();
        Ok(action.with_dice(faces.map_err(InputError::Refused)?.concat()))
    }

    fn action(&self) -> Result<PlayAction, InputError> {
        let used = self.features.iter().filter(|(check, _)| check.is_active());
        let used = used.map(|(_, fields)| fields.request(None).map(PlayAction::from));
        let steps = [self.rest.clone()].into_iter().chain(self.healings.clone()).map(Ok);
        steps.chain(used).collect::<Result<_, _>>().map(PlayAction::Several)
    }

    fn spent_by_features(&self) -> Vec<SmolStr> {
        self.features
            .iter()
            .flat_map(|(_, fields)| fields.way().costs)
            .map(|cost| cost.name)
            .collect()
    }

    fn show(&self, widgets: &RestDialogWidgets) {
        let SheetContext { character, ruleset, .. } = &self.context;
        let Ok((healed, events)) =
            character.apply(ruleset, &PlayAction::Several(self.healings.clone()))
        else {
            return;
        };
        let sheet = healed.sheet(ruleset);
        if let Some(health) = &ruleset.health {
            let (name, (now, most)) = (
                &ruleset.resources[health.resource.at].name,
                sheet.resource_amount(health.resource.at),
            );
            let most = most.unwrap_or(now);
            widgets.health.set_label(&tr!("{name}: {now} of {most}", name, now, most));
            widgets.bar.set_value(now as f64 / most.max(1) as f64);
        }
        for (at, button) in &self.dice {
            let (name, left) = (&ruleset.resources[*at].name, sheet.resource_amount(*at).0);
            let words = tr!("Roll One: {name}, {left} left", name, left);
            button.child().and_downcast::<gtk::Label>().inspect(|label| label.set_label(&words));
            button.set_spoken(&words);
        }
        let rolled = text::joined(events.rolls().map(|one| one.roll.to_string()), "\n");
        widgets.rolled.set_visible(!rolled.is_empty());
        widgets.rolled.set_label(&rolled);
        if !rolled.is_empty() {
            announce(&widgets.body, &widgets.health.label());
        }
        let outcome = self
            .action()
            .and_then(|action| character.apply(ruleset, &action).map_err(InputError::Refused));
        let restored = outcome.map_or_else(
            |error| error.to_string(),
            |(_, events)| what_comes_back(&events, &self.spent_by_features()),
        );
        widgets.restored.set_label(&restored);
        widgets
            .summary
            .set_spoken(&tr!("After the rest: {restored}", restored = text::line(&restored)));
    }
}

/// `spent` names what a feature uses up meanwhile.
fn what_comes_back(events: &PlayEvents, spent: &[SmolStr]) -> String {
    // Of several amounts of one resource, the last is the true one.
    let (mut amounts, mut ended) = (IndexMap::new(), Vec::new());
    for event in &events.0 {
        match event {
            PlayEvent::Restored(all) => amounts.extend(all.iter().map(|one| (&one.name, one))),
            PlayEvent::ResourceIsNow(one) => _ = amounts.insert(&one.name, one),
            PlayEvent::EffectEnded(_) | PlayEvent::ConcentrationEnded(_) => {
                ended.push(event.to_string())
            }
            _ => {}
        }
    }
    amounts.retain(|name, _| spent.iter().all(|own| own != *name));
    let lines = text::joined(amounts.values().map(ToString::to_string).chain(ended), "\n");
    if lines.is_empty() { tr!("Nothing changes") } else { lines }
}

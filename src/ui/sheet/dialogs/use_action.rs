//! Casting a spell, or using a feature or an item: with which slot, on whom, and in what way.

use relm4::adw::prelude::*;
use relm4::{
    Component, ComponentController, ComponentParts, ComponentSender, Controller, adw, gtk,
};
use tr::tr;

use super::targets::Targets;
use super::use_fields::{UseFields, form_of};
use crate::dice::Luck;
use crate::library::random_generator;
use crate::roster::{Character, PlayAction, UseRequest};
use crate::rules::Casting;
use crate::rules::compendium::{Compendium, FormHealth};
use crate::text;
use crate::ui::compendium::{DescriptionDialog, DescriptionOutput, DescriptionRequest, Subject};
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::messages::{DialogOutput, UseSubject};
use crate::ui::sheet::typed::InputError;
use crate::ui::widgets::{Fields, Named, button, column, paragraph, readable};
use crate::ui::{launch, send};
use crate::wording::compendium::{consequences, describe, opening_of, subtitle};
use crate::wording::sheet::numbers;

pub struct UseDialog {
    context: SheetContext,
    subject: UseSubject,
    fields: UseFields,
    targets: Option<Controller<Targets>>,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub enum Input {
    Changed,
    Describe,
    Described(Box<DescriptionOutput>),
    Favourite(bool),
    Submit,
}

#[relm4::component(pub)]
impl Component for UseDialog {
    type Init = (SheetContext, UseSubject);
    type Input = Input;
    type Output = DialogOutput;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(480) -> adw::Window { set_title: Some(&text::name(&model.subject.usable.full_name(), 60)) },
        body = column(12, &[]) -> gtk::Box {
            append: summary = &readable(4, &["card", "padded", "tint-chance"]) -> gtk::Box {
                #[watch]
                set_spoken: &text::joined([model.numbers(), model.rules()], ". "),
                append: &paragraph(&subtitle(&model.subject.usable.power.content, &model.context.ruleset, true), &["caption", "dim-label"]),
                append = &paragraph("", &["title-4"]) -> gtk::Label {
                    #[watch]
                    set_label: &model.numbers(),
                    #[watch]
                    set_visible: !model.numbers().is_empty(),
                },
                append = &paragraph(&rules, &[]) -> gtk::Label { set_visible: !rules.is_empty() },
            },
            append: &model.fields.grid.grid,
            append = &readable(4, &["card", "padded"]) -> gtk::Box {
                set_visible: model.fields.form().is_some(),
                #[watch]
                set_spoken: &text::line(&model.shape()),
                append = &paragraph("", &["caption"]) -> gtk::Label {
                    #[watch]
                    set_label: &model.shape(),
                },
            },
            append = &paragraph("", &["log-save"]) -> gtk::Label {
                #[watch]
                set_label: &model.warning(),
                #[watch]
                set_visible: !model.warning().is_empty(),
            },
            gtk::Box {
                set_spacing: 6,
                gtk::CheckButton {
                    set_label: Some(&tr!("_Favourite")),
                    set_spoken: &tr!("Favourite"),
                    set_use_underline: true,
                    set_hexpand: true,
                    set_active: model.context.character.details().favourites.contains(&model.subject.usable.key()),
                    connect_toggled[input] => move |check| input.emit(Input::Favourite(check.is_active())),
                },
                append = &button(&tr!("Re_ad It All…")) -> gtk::Button {
                    connect_clicked: send(input, Input::Describe),
                },
            },
        }
    }

    fn init(
        (context, subject): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, usable) = (sender.input_sender(), &subject.usable);
        let (action, mut fields) =
            (usable.action(), UseFields::new(&context, usable, input, Input::Changed));

        subject.payment.iter().for_each(|payment| fields.pay_with(payment));
        let has_targets =
            subject.joins.is_none() && (action.reaches_others() || usable.power.is_consumable());
        let targets = has_targets.then(|| {
            let way = fields.way();
            let casting = Casting::plain(usable, &way);
            let is_for_one = context.sheet().most_targets(&casting) == Some(1)
                && action.higher_slots.as_ref().is_none_or(|higher| higher.targets.is_none());
            let only_heals = action
                .result
                .as_ref()
                .is_some_and(|result| result.healing.is_some() && !result.lasts());
            let is_picked =
                usable.is_for_user() && !(only_heals && context.sheet().missing_health() == 0);
            let init = (context.clone(), is_picked, is_for_one);
            let targets = launch::<Targets, _>(init, input, |()| Input::Changed);
            fields.grid.add_in(&tr!("On"), targets.widget(), targets.widget());
            let hint = tr!("Pick nobody if it is for somebody outside the roster.");
            fields.grid.grid.add_under(&paragraph(&hint, &["caption", "dim-label"]));
            targets
        });
        let verb = if usable.power.spell().is_some() { tr!("Ca_st") } else { tr!("_Use") };
        let frame = FormFrame::new(&root, &verb, input, Input::Submit);
        frame.submit_on_enter(input, Input::Submit);
        let model = Self { context, subject, fields, targets, frame };
        let rules = model.rules();
        let widgets = view_output!();
        model.frame.fill(&widgets.body, &widgets.summary);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, window: &adw::Window) {
        let (output, usable) = (sender.output_sender(), &self.subject.usable);
        match input {
            Input::Changed => {}
            Input::Describe => {
                let SheetContext { library, ruleset, .. } = self.context.clone();
                let subject =
                    Subject::Content(self.fields.form().unwrap_or(&usable.power.content).clone());
                let request = DescriptionRequest { library, ruleset, character: None, subject };
                let wrap = |answer: DescriptionOutput| Input::Described(answer.into());
                dialogs::open::<DescriptionDialog, _>(window, request, sender.input_sender(), wrap);
            }
            Input::Described(answer) => output.emit((*answer).into()),
            Input::Favourite(is_one) => {
                output.emit(DialogOutput::PlayAsItIs(PlayAction::Favourite(usable.key(), is_one)))
            }
            Input::Submit => self.frame.finish(self.action().map(DialogOutput::Play), output),
        }
    }
}

impl UseDialog {
    fn rules(&self) -> String {
        let compendium = Compendium::new(self.context.ruleset.clone(), Vec::new());
        match opening_of(&consequences(&self.subject.usable, &compendium)) {
            (opening, true) => format!("{} …", text::line(opening)),
            (whole, false) => text::line(whole).into_owned(),
        }
    }

    /// Enough of the picked shape to choose by: how it moves, and what it can do.
    fn shape(&self) -> String {
        let Some(form) = self.fields.form() else { return String::new() };
        let rules = &self.context.ruleset;
        let card = describe(form, &self.context.library.compendium(rules));
        // Somebody who keeps their own hit points would be misled by the beast's.
        let keeps_own =
            form_of(&self.subject.usable).is_some_and(|own| own.hp == FormHealth::Unused);
        let health = rules.health.as_ref().filter(|_| keeps_own);
        let unused = health.map(|health| &rules.resources[health.resource.at].name);
        let facts = card.facts.iter().filter(|fact| Some(&fact.lead) != unused);
        let facts = facts.map(|fact| format!("{} {}", fact.lead, fact.text));
        let all = card.sections.iter().flat_map(|section| &section.paragraphs);
        let abilities = all.map(|one| text::name(&text::joined([&one.lead, &one.text], ". "), 200));
        text::joined([text::joined(facts, " · ")].into_iter().chain(abilities.take(5)), "\n")
    }

    /// What is given up for it, where the list of ways to pay does not say.
    fn warning(&self) -> String {
        let (sheet, way) = (self.context.sheet(), self.fields.way());
        let ended = sheet.concentrating_on().filter(|_| self.subject.usable.action().concentration);
        let ended =
            ended.map(|effect| tr!("This ends {name}.", name = text::name(&effect.name, 60)));
        let cost = way.source.as_ref().map(|_| format!("{}.", text::name(&way.to_string(), 200)));
        text::joined(cost.into_iter().chain(ended), " ")
    }

    fn numbers(&self) -> String {
        let (request, way) = (self.fields.request(None).unwrap_or_default(), self.fields.way());
        let casting = request.casting(&self.subject.usable, &way, None);
        let sheet = self.context.sheet();
        let most = sheet
            .most_targets(&casting)
            .filter(|most| *most > casting.repeats())
            .map(|most| tr!("up to {most} targets", most));
        let numbers = numbers(&sheet, &casting, false);
        text::capitalised(&text::joined([numbers].into_iter().chain(most), " · "))
    }

    fn action(&self) -> Result<PlayAction, InputError> {
        let SheetContext { character, library, catalogue, .. } = &self.context;
        let (sheet, usable) = (self.context.sheet(), &self.subject.usable);
        let picked = self.targets.as_ref().map(|targets| targets.model().picked.clone());
        let first = picked.as_ref().map_or(Some(character), |picked| picked.first());
        let missing =
            first.map(|one| one.sheet(&library.ruleset_or_missing(&one.ruleset)).missing_health());
        let needed = missing.and_then(|missing| sheet.times_to_heal(usable, missing));
        let request = self.fields.request(needed)?;
        if sheet.times_to_heal(usable, 1).is_some() && request.times.is_none_or(|times| times == 0)
        {
            return Err(InputError::Points);
        }
        let action = self.subject.action(UseRequest {
            is_for_outsider: picked.as_ref().is_some_and(Vec::is_empty),
            targets: picked.iter().flatten().map(|one| one.id.clone()).collect(),
            ..request
        });
        let mut luck = Luck::new(random_generator());
        let rules_of = |one: &Character| library.ruleset_or_missing(&one.ruleset);
        let tried = catalogue.roster().play(character, &action, rules_of, &mut luck);
        tried.map(|_| action).map_err(InputError::Refused)
    }
}

//! Gaining a level, with what it would change in view.

use relm4::adw::prelude::*;
use relm4::factory::{DynamicIndex, FactoryComponent, FactorySender, FactoryVecDeque};
use relm4::{Component, ComponentParts, ComponentSender, adw, gtk};
use smol_str::SmolStr;
use tr::tr;

use crate::dice::Expression;
use crate::library::random_generator;
use crate::roster::{LevelUp, PlayAction};
use crate::rules::{Class, PROFESSION};
use crate::text;
use crate::ui::dialogs::{self, FormFrame};
use crate::ui::send;
use crate::ui::sheet::context::SheetContext;
use crate::ui::sheet::messages::DialogOutput;
use crate::ui::sheet::typed::{InputError, optional_number};
use crate::ui::widgets::{
    Fields, Mnemonics, Named, button, column, drop_down, entry, fields, label, paragraph, readable,
};
use crate::wording::sheet::SheetChangeRow;

pub struct LevelUpDialog {
    context: SheetContext,
    /// The character's own, and then those that they could take up.
    classes: Vec<Class>,
    /// What the picked class may choose at its next level, such as a subclass.
    options: Vec<SmolStr>,
    changes: FactoryVecDeque<ChangeRow>,
    frame: FormFrame,
}

#[derive(Clone, Debug)]
pub enum Input {
    ClassPicked,
    Edited,
    Roll,
    Submit,
}

#[relm4::component(pub)]
impl Component for LevelUpDialog {
    type Init = SheetContext;
    type Input = Input;
    type Output = DialogOutput;
    type CommandOutput = ();

    view! {
        #[root]
        dialogs::frame(460) -> adw::Window {
            set_title: Some(&tr!("Level {level}", level = context.character.level.saturating_add(1))),
        },
        body = column(14, &[]) -> gtk::Box {
            append = &fields() -> gtk::Grid {
                set_visible: !classes.is_empty(),
                add_field[&mnemonics.mark(&class_noun)]: class = &drop_down(&class_noun, names, 0) -> gtk::DropDown {
                    connect_selected_notify: send(input, Input::ClassPicked),
                },
                add_field_holding[&rolled, &mnemonics.mark(&tr!("Die"))] = &gtk::Box {
                    set_spacing: 6,
                    append: rolled = &entry("", "") -> gtk::Entry { connect_changed: send(input, Input::Edited) },
                    append = &button(&tr!("_Roll")) -> gtk::Button { connect_clicked: send(input, Input::Roll) },
                },
                add_field[&mnemonics.mark(&option_noun)]: option = &drop_down(&option_noun, [tr!("Not yet")], 0) -> gtk::DropDown {
                    connect_selected_notify: send(input, Input::Edited),
                },
            },
            append: preview = &readable(6, &["card", "padded"]) -> gtk::Box {
                append: &label(&tr!("What Changes"), &["heading"]),
                append: changes.widget(),
                append: no_changes = &paragraph("", &["dim-label"]) -> gtk::Label {},
            },
        }
    }

    fn init(
        context: SheetContext,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, rules) = (sender.input_sender(), &context.ruleset);
        let choice = rules.choice(PROFESSION).filter(|_| rules.classes.is_some());
        let mut classes = context.sheet().classes().to_vec();
        for name in choice.into_iter().flat_map(|choice| choice.names()) {
            if classes.iter().all(|class| class.name != *name) {
                classes.push(Class::new(name, 0));
            }
        }
        let names =
            classes.iter().map(|one| format!("{} {}", one.name, one.level.saturating_add(1)));
        let class_noun = choice.map_or(tr!("Class"), |choice| choice.name.clone());
        let per_class = rules.choices.iter().find(|choice| choice.is_per_class());
        let option_noun = per_class.map_or(tr!("Option"), |choice| choice.name.clone());
        let mut mnemonics = Mnemonics("clr".into());
        let changes = FactoryVecDeque::builder().launch(column(6, &[])).detach();
        let widgets = view_output!();
        let frame = FormFrame::new(&root, &tr!("_Level Up"), input, Input::Submit);
        match classes.is_empty() {
            true => frame.fill(&widgets.body, &widgets.preview),
            false => frame.fill(&widgets.body, &widgets.class),
        }
        let mut model = Self { context, classes, options: Vec::new(), changes, frame };
        model.show_class(&widgets);
        model.show_preview(&widgets);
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
            Input::ClassPicked => {
                self.show_class(widgets);
                self.show_preview(widgets);
            }
            Input::Edited => self.show_preview(widgets),
            Input::Roll => {
                let sides = self.class(widgets).map(|class| self.context.sheet().die_of(class));
                let die = sides.and_then(|sides| Expression::die(sides.into()));
                if let Some(roll) = die.and_then(|die| die.roll(&mut random_generator()).ok()) {
                    widgets.rolled.set_text(&roll.total.to_string());
                    sender.output_sender().emit(DialogOutput::Rolled(tr!("Level up"), roll));
                }
            }
            Input::Submit => {
                let action = self.action(widgets).and_then(|action| self.context.check(action));
                self.frame.finish(action.map(DialogOutput::Play), sender.output_sender());
            }
        }
    }
}

impl LevelUpDialog {
    fn class(&self, widgets: &LevelUpDialogWidgets) -> Option<&Class> {
        self.classes.get(widgets.class.selected() as usize)
    }

    fn action(&self, widgets: &LevelUpDialogWidgets) -> Result<PlayAction, InputError> {
        let option = widgets.option.selected().checked_sub(1);
        Ok(PlayAction::LevelUp(LevelUp {
            class: self.class(widgets).map(|class| class.name.clone()),
            rolled: optional_number(&widgets.rolled, |_| InputError::DieRoll)?,
            option: option.and_then(|at| self.options.get(at as usize).cloned()),
        }))
    }

    /// Empties the die and the option, and offers those of the picked class.
    fn show_class(&mut self, widgets: &LevelUpDialogWidgets) {
        let Some(class) = self.class(widgets) else { return };
        let sheet = self.context.sheet();
        let sides = sheet.die_of(class);
        let hint = tr!("d{sides}, or take {fixed}", sides, fixed = sheet.unrolled(sides, false));
        widgets.rolled.set_placeholder_text(Some(&hint));
        widgets.rolled.set_text("");
        widgets.option.set_selected(0);
        let after = self.action(widgets).and_then(|action| self.context.after(&action));
        let open =
            after.iter().flat_map(|after| after.openings(&self.context.ruleset, &class.name));
        self.options = open.map(|(_, option)| option.name.clone()).collect();
        if let Some(listed) = widgets.option.model().and_downcast::<gtk::StringList>() {
            let names: Vec<_> = self.options.iter().map(SmolStr::as_str).collect();
            listed.splice(1, listed.n_items() - 1, &names);
        }
        widgets.option.set_visible(!self.options.is_empty());
    }

    fn show_preview(&mut self, widgets: &LevelUpDialogWidgets) {
        let SheetContext { character, ruleset, .. } = &self.context;
        let after = self.action(widgets).and_then(|action| self.context.after(&action));
        let mut spoken = vec![tr!("What changes")];
        let mut rows = self.changes.guard();
        rows.clear();
        let before = character.sheet(ruleset);
        for change in
            after.iter().flat_map(|after| SheetChangeRow::between(&before, &after.sheet(ruleset)))
        {
            let values = [&change.before, &change.after];
            let said = match values.iter().any(|value| value.is_empty()) {
                true => values.map(String::as_str).concat(),
                false => tr!("{before} to {after}", before = change.before, after = change.after),
            };
            spoken.push(format!("{} {said}", change.name));
            rows.push_back(ChangeRow { values: text::joined(values, " → "), name: change.name });
        }
        drop(rows);
        if self.changes.is_empty() {
            let note = after.map_or_else(|error| error.to_string(), |_| tr!("Only the level."));
            widgets.no_changes.set_label(&note);
            spoken.push(note);
        }
        widgets.no_changes.set_visible(self.changes.is_empty());
        self.changes.widget().set_visible(!self.changes.is_empty());
        widgets.preview.set_spoken(&text::line(&spoken.join(". ")));
    }
}

/// One line of the preview.
struct ChangeRow {
    name: String,
    values: String,
}

#[relm4::factory]
impl FactoryComponent for ChangeRow {
    type Init = Self;
    type Input = ();
    type Output = ();
    type CommandOutput = ();
    type ParentWidget = gtk::Box;

    view! {
        gtk::Box {
            set_spacing: 12,
            append = &label(&text::line(&self.name), &[]) -> gtk::Label { set_valign: gtk::Align::Start },
            append = &paragraph(&text::line(&self.values), &["score"]) -> gtk::Label {
                set_hexpand: true,
                set_xalign: 1.0,
                set_justify: gtk::Justification::Right,
            },
        }
    }

    fn init_model(row: Self, _: &DynamicIndex, _: FactorySender<Self>) -> Self {
        row
    }
}

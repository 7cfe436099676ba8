//! The form's rows of classes, each with its level and what belongs to it, such as a subclass.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use super::Input;
use super::choice::ChoiceBox;
use crate::roster::{Draft, Field};
use crate::rules::{AND, Choice, Class, PROFESSION, Ruleset};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Named, clear, column, drop_down, icon_button, label, plain_button, row};

const DICE: [u32; 5] = [4, 6, 8, 10, 12];

struct ClassRow {
    widget: gtk::Box,
    class: ChoiceBox,
    level: gtk::DropDown,
    die: gtk::DropDown,
    dice: Vec<u32>,
    remove: gtk::Button,
    /// One control for each choice that belongs to a class, and the class that they were made for.
    own: (gtk::Box, Vec<ChoiceBox>, u32),
}

pub struct Classes {
    pub cell: gtk::Box,
    list: gtk::Box,
    rows: Vec<ClassRow>,
    input: Sender<Input>,
}

impl Classes {
    pub fn build(choice: &Choice, draft: &Draft, input: &Sender<Input>) -> Self {
        let (rules, character) = (draft.ruleset(), draft.so_far());
        let add = plain_button(&format!("Add a {}", choice.name));
        add.set_halign(gtk::Align::Start);
        add.add_css_class("flat");
        add.add_css_class("quiet");
        add.connect_clicked(send(input, Input::AddClass));
        let mut classes = Self {
            cell: column(4, &[]),
            list: column(12, &[]),
            rows: Vec::new(),
            input: input.clone(),
        };
        classes.cell.append(&classes.list);
        classes.cell.append(&add);
        let mut held: Vec<Vec<&str>> = per_class(rules)
            .map(|own| {
                character.choice(&own.key).into_iter().flat_map(|all| all.split(AND)).collect()
            })
            .collect();
        let all = character.subject().classes(rules);
        for class in all.iter() {
            // A custom option names no class, and goes to the first that has none of its own.
            let take = |(own, held): (&Choice, &mut Vec<&str>)| {
                let of = |name: &&str| own.find(name).and_then(|option| option.of.clone());
                let at = held.iter().position(|name| of(name).as_ref() == Some(&class.name));
                at.or_else(|| held.iter().position(|name| of(name).is_none()))
                    .map(|at| held.remove(at).to_owned())
            };
            let own: Vec<_> = per_class(rules).zip(&mut held).map(take).collect();
            classes.append(rules, class, &own);
        }
        if classes.rows.is_empty() {
            classes.add(rules);
        }
        classes
    }

    pub fn control(&self) -> Option<gtk::DropDown> {
        Some(self.rows.first()?.class.list.clone())
    }

    pub fn add(&mut self, rules: &Ruleset) {
        let taken: Vec<String> = self.rows.iter().map(|row| row.class.text()).collect();
        let free = rules
            .choice(PROFESSION)
            .and_then(|choice| choice.names().find(|name| !taken.contains(&name.to_string())));
        self.append(rules, &Class::new(free.map_or("", |name| name), 1), &[]);
        self.rows.last().map(|row| row.class.list.grab_focus());
    }

    pub fn remove(&mut self, pressed: &gtk::Button) {
        if let Some(at) =
            self.rows.iter().position(|row| row.remove == *pressed).filter(|_| self.rows.len() > 1)
        {
            self.rows[usize::from(at == 0)].class.list.grab_focus();
            self.list.remove(&self.rows.remove(at).widget);
        }
    }

    fn append(&mut self, rules: &Ruleset, class: &Class, own: &[Option<String>]) {
        let (Some(choice), Some(usual)) = (rules.choice(PROFESSION), &rules.classes) else {
            return;
        };
        let picker = ChoiceBox::new(choice, |_| true, &class.name, &self.input, Input::Classes);
        let levels = (1..=rules.max_level).map(|level| level.to_string());
        let level = drop_down("Level", levels, class.level.clamp(1, rules.max_level) as usize - 1);
        level.set_tooltip_text(Some("Level"));
        level.set_valign(gtk::Align::Start);
        let held = class.die.unwrap_or(usual.die);
        let dice: Vec<u32> =
            DICE.into_iter().chain((!DICE.contains(&held)).then_some(held)).collect();
        let named = dice.iter().map(|die| format!("d{die} {}", usual.dice_name));
        let die = drop_down(
            &text::capitalised(&usual.dice_name),
            named,
            dice.iter().position(|die| *die == held).unwrap_or(0),
        );
        picker.other.bind_property("visible", &die, "visible").sync_create().build();
        picker.cell.append(&die);
        for list in [&level, &die] {
            list.connect_selected_notify(send(&self.input, Input::Classes));
        }
        let (remove, input) = (
            icon_button("list-remove-symbolic", &format!("Remove This {}", choice.name)),
            self.input.clone(),
        );
        remove.set_valign(gtk::Align::Start);
        remove.connect_clicked(move |pressed| input.emit(Input::RemoveClass(pressed.clone())));
        let widget = column(6, &[]);
        widget
            .append(&row(6, &[picker.cell.upcast_ref(), level.upcast_ref(), remove.upcast_ref()]));
        let mut new = ClassRow {
            widget,
            class: picker,
            level,
            die,
            dice,
            remove,
            own: (column(6, &[]), Vec::new(), 0),
        };
        new.widget.append(&new.own.0);
        new.offer_own(rules, own, &self.input);
        self.list.append(&new.widget);
        self.rows.push(new);
        self.rows.iter().for_each(|row| row.remove.set_visible(self.rows.len() > 1));
    }

    /// Brings the rows up to date with each other, and types what they say into the draft.
    pub fn fill(&mut self, draft: &mut Draft) {
        let (rules, count) = (draft.ruleset().clone(), self.rows.len());
        for row in &mut self.rows {
            row.remove.set_visible(count > 1);
            if row.own.2 != row.class.list.selected() {
                row.offer_own(&rules, &[], &self.input);
            }
        }
        let typed = |row: &ClassRow| {
            let die = row.dice.get(row.die.selected() as usize).filter(|_| row.die.get_visible());
            format!(
                "{} {}{}",
                row.class.text(),
                die.map(|die| format!("(d{die}) ")).unwrap_or_default(),
                row.level.selected() + 1
            )
        };
        draft.set(
            &Field::Choice(PROFESSION.into()),
            &text::joined(self.rows.iter().map(typed), AND),
        );
        for (at, choice) in per_class(&rules).enumerate() {
            draft.set(
                &Field::Choice(choice.key.clone()),
                &text::joined(self.rows.iter().map(|row| row.own.1[at].text()), AND),
            );
        }
    }
}

impl ClassRow {
    fn offer_own(&mut self, rules: &Ruleset, held: &[Option<String>], input: &Sender<Input>) {
        let (class, holder) = (self.class.text(), &self.own.0);
        clear(holder);
        let control = |(at, choice): (usize, &Choice)| {
            let present = held.get(at).cloned().flatten().unwrap_or_default();
            let control = ChoiceBox::new(
                choice,
                |option| option.of.as_deref().is_none_or(|of| of == class),
                &present,
                input,
                Input::Classes,
            );
            let name = label(&text::name(&choice.name, 16), &["dim-label"]);
            name.set_valign(gtk::Align::Start);
            name.set_height_request(34);
            control.list.set_spoken(&name.text());
            holder.append(&row(8, &[name.upcast_ref(), control.cell.upcast_ref()]));
            control
        };
        self.own.1 = per_class(rules).enumerate().map(control).collect();
        self.own.2 = self.class.list.selected();
    }
}

fn per_class(rules: &Ruleset) -> impl Iterator<Item = &Choice> {
    rules.choices.iter().filter(|choice| choice.is_per_class())
}

//! Gaining a level, with what it would change in view.

use std::rc::Rc;

use relm4::gtk::{self, glib::WeakRef, prelude::*};
use smol_str::SmolStr;

use super::{Answer, Seat};
use crate::dice::Expression;
use crate::library::random_generator;
use crate::roster::{LevelUp, PlayAction};
use crate::rules::{Class, PROFESSION};
use crate::text;
use crate::ui::dialogs::Decision;
use crate::ui::widgets::{
    Labelled, Named, button, clear, column, drop_down, entry, label, paragraph, readable, row,
};

/// The controls' handlers hold this, so it holds them weakly.
struct Choosing {
    seat: Seat,
    classes: Vec<Class>,
    class: WeakRef<gtk::DropDown>,
    rolled: WeakRef<gtk::Entry>,
    option: WeakRef<gtk::DropDown>,
    preview: gtk::Box,
}

pub fn form(seat: &Seat, tell: impl Fn(Answer) + 'static) -> Decision<Answer> {
    let (rules, sheet) = (&seat.ruleset, seat.sheet());
    let choice = rules.choice(PROFESSION).filter(|_| rules.classes.is_some());
    let own = sheet.classes();
    let others = choice
        .into_iter()
        .flat_map(|choice| choice.names())
        .filter(|name| own.iter().all(|class| class.name != **name));
    let classes: Vec<Class> =
        own.iter().cloned().chain(others.map(|name| Class::new(name, 0))).collect();
    let named =
        classes.iter().map(|class| format!("{} {}", class.name, class.level.saturating_add(1)));

    let mut rows = Labelled::new("clr");
    let noun = choice.map_or("Class", |choice| &choice.name);
    let class = rows.add(noun, drop_down(noun, named, 0));
    let (rolled, roll) = (entry("", ""), button("_Roll"));
    let die_row = row(6, &[rolled.upcast_ref(), roll.upcast_ref()]);
    rows.add_in("Die", &rolled, &die_row);
    let noun = rules
        .choices
        .iter()
        .find(|choice| choice.is_per_class())
        .map_or("Option", |choice| &choice.name);
    let option = rows.add(noun, drop_down(noun, ["Not yet"], 0));
    rows.grid.set_visible(!classes.is_empty());
    let preview = readable(6, &["card", "padded"]);
    let body = column(14, &[]);
    body.append(&rows.grid);
    body.append(&preview);

    let focus: gtk::Widget =
        if classes.is_empty() { preview.clone().upcast() } else { class.clone().upcast() };
    let choosing = Rc::new(Choosing {
        seat: seat.clone(),
        classes,
        class: class.downgrade(),
        rolled: rolled.downgrade(),
        option: option.downgrade(),
        preview,
    });
    choosing.class_changed();
    let this = choosing.clone();
    class.connect_selected_notify(move |_| this.class_changed().unwrap_or(()));
    let this = choosing.clone();
    rolled.connect_changed(move |_| this.show_preview());
    let this = choosing.clone();
    option.connect_selected_notify(move |_| this.show_preview());
    let this = choosing.clone();
    roll.connect_clicked(move |_| {
        let dice = this.die().and_then(|sides| Expression::die(sides.into()));
        if let Some(roll) = dice.and_then(|dice| dice.roll(&mut random_generator()).ok()) {
            rolled.set_text(&roll.total.to_string());
            tell(Answer::Rolled("Level up".into(), roll));
        }
    });
    let title = format!("Level {}", seat.character.level.saturating_add(1));
    seat.decision((title, "_Level Up"), &body, &focus, move || {
        choosing.choice().map(PlayAction::LevelUp)
    })
}

impl Choosing {
    fn class(&self) -> Option<&Class> {
        self.classes.get(self.class.upgrade()?.selected() as usize)
    }

    fn die(&self) -> Option<u32> {
        Some(self.seat.sheet().die_of(self.class()?))
    }

    fn openings(&self) -> Option<Vec<SmolStr>> {
        let (name, rules) = (&self.class()?.name, &self.seat.ruleset);
        let act = PlayAction::LevelUp(LevelUp { class: Some(name.clone()), ..LevelUp::default() });
        let (after, _) = self.seat.character.apply(rules, &act).ok()?;
        Some(after.openings(rules, name).iter().map(|(_, option)| option.name.clone()).collect())
    }

    fn class_changed(&self) -> Option<()> {
        self.show_preview();
        let (rolled, option, die) = (self.rolled.upgrade()?, self.option.upgrade()?, self.die()?);
        rolled.set_text("");
        rolled.set_placeholder_text(Some(&format!(
            "d{die}, or take {}",
            self.seat.sheet().unrolled(die, false)
        )));
        let openings = self.openings().unwrap_or_default();
        let listed = option.model().and_downcast::<gtk::StringList>()?;
        option.set_selected(0);
        listed.splice(
            1,
            listed.n_items() - 1,
            &openings.iter().map(SmolStr::as_str).collect::<Vec<_>>(),
        );
        option.set_visible(!openings.is_empty());
        Some(())
    }

    fn choice(&self) -> Result<LevelUp, String> {
        let typed = self
            .rolled
            .upgrade()
            .map(|rolled| text::fold(rolled.text().trim()))
            .filter(|typed| !typed.is_empty());
        let rolled = typed
            .map(|typed| typed.parse())
            .transpose()
            .map_err(|_| "Type what the die showed, or leave it empty.")?;
        let picked = self.option.upgrade().and_then(|option| option.selected().checked_sub(1));
        let option = picked.and_then(|picked| self.openings()?.get(picked as usize).cloned());
        Ok(LevelUp { class: self.class().map(|class| class.name.clone()), rolled, option })
    }

    fn show_preview(&self) {
        let Seat { character, ruleset } = &self.seat;
        clear(&self.preview);
        self.preview.append(&label("What Changes", &["heading"]));
        let after =
            self.choice().and_then(|choice| character.apply(ruleset, &PlayAction::LevelUp(choice)));
        let changes = after
            .as_ref()
            .map(|(after, _)| character.differences(after, ruleset))
            .unwrap_or_default();
        let mut spoken = vec!["What changes".to_owned()];
        for change in &changes {
            let (name, told) =
                (text::line(&change.name), text::joined([&change.before, &change.after], " → "));
            let (name_label, told_label) =
                (paragraph(&name, &[]), paragraph(&text::line(&told), &["score"]));
            told_label.set_hexpand(true);
            told_label.set_xalign(1.0);
            told_label.set_justify(gtk::Justification::Right);
            name_label.set_wrap(false);
            name_label.set_valign(gtk::Align::Start);
            self.preview.append(&row(12, &[name_label.upcast_ref(), told_label.upcast_ref()]));
            spoken.push(text::line(&format!("{name} {}", told.replace('→', "to"))).into());
        }
        if changes.is_empty() {
            spoken.push(after.err().unwrap_or("Only the level.".into()));
            self.preview.append(&paragraph(&spoken[1], &["dim-label"]));
        }
        self.preview.set_spoken(&spoken.join(". "));
    }
}

//! One bonus in the form for an entry.

use relm4::factory::{DynamicIndex, FactoryComponent, FactorySender};
use relm4::gtk::{self, prelude::*};
use smol_str::SmolStr;
use tr::tr;

use crate::rules::{Bonus, Operation, Ruleset};
use crate::text;
use crate::ui::send;
use crate::ui::widgets::{Named, column, drop_down, entry, icon_button};

pub struct BonusRow {
    pub id: usize,
    pub target: gtk::DropDown,
    operation: gtk::DropDown,
    amount: gtk::Entry,
    /// The keys behind the options of `target`.
    keys: Vec<SmolStr>,
    before: Bonus,
}

/// Asks for the row with this id to be removed.
#[derive(Clone, Debug)]
pub struct Remove(pub usize);

#[relm4::factory(pub)]
impl FactoryComponent for BonusRow {
    type Init = Self;
    type Input = ();
    type Output = Remove;
    type CommandOutput = ();
    type ParentWidget = gtk::Box;

    view! {
        column(6, &["card", "panel"]) -> gtk::Box {
            gtk::Box {
                set_spacing: 6,
                append: &self.target,
                append = &icon_button("list-remove-symbolic", &tr!("Remove This Bonus")) -> gtk::Button {
                    connect_clicked: send(sender.output_sender(), Remove(self.id)),
                },
            },
            gtk::Box { set_spacing: 6, append: &self.operation, append: &self.amount },
        }
    }

    fn init_model(row: Self, _: &DynamicIndex, _: FactorySender<Self>) -> Self {
        row
    }
}

impl BonusRow {
    pub fn new(id: usize, before: Bonus, rules: &Ruleset) -> Self {
        let (mut keys, mut names): (Vec<_>, Vec<_>) = targets(rules).into_iter().unzip();
        if !keys.contains(&before.to) && !before.to.is_empty() {
            keys.push(before.to.clone());
            names.push(before.to.to_string());
        }
        let at = keys.iter().position(|key| *key == before.to).unwrap_or(0);
        let target = drop_down(&tr!("Bonus to"), names, at);
        target.set_hexpand(true);
        let at = Operation::ALL.iter().position(|how| *how == before.how).unwrap_or(0);
        let operation =
            drop_down(&tr!("How it counts"), Operation::ALL.map(|how| how.to_string()), at);
        let amount = entry(&before.amount, &tr!("1, or 2 * level"));
        amount.set_spoken(&tr!("Amount of the bonus"));
        Self { id, target, operation, amount, keys, before }
    }

    pub fn bonus(&self) -> Option<Bonus> {
        Some(Bonus {
            to: self.keys.get(self.target.selected() as usize)?.clone(),
            how: *Operation::ALL.get(self.operation.selected() as usize)?,
            amount: self.amount.text().trim().into(),
            ..self.before.clone()
        })
    }
}

/// What a bonus can be to, by key, in the order of their names.
fn targets(rules: &Ruleset) -> Vec<(SmolStr, String)> {
    let all = |group: &SmolStr| (group.clone(), rules.group_name(group));
    let values = rules.values.iter().map(|one| (one.key.clone(), text::capitalised(&one.name)));
    let mut targets: Vec<_> = values.chain(rules.groups().into_iter().map(all)).collect();
    targets.sort_by_cached_key(|(_, name)| text::fold(name));
    targets
}

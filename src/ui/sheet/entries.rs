//! Lists of gear, feats, spells and the like.

use tr::tr;

use super::cards::Cards;
use super::messages::{Input, SheetDialog, UseSubject};
use super::numbers::titled;
use super::pieces::{
    Piece, button, check_box, column, icon_button, label, paragraph, plain_button, quiet_button,
    row, toggle, wrapping,
};
use crate::roster::PlayAction;
use crate::rules::{Entry, GEAR, Part, Payment, Power};
use crate::text;

impl Cards<'_> {
    pub fn entries(&self, part: &Part) -> Piece {
        let (entries, powers) = (self.sheet.entries_in(part), self.sheet.held_powers());
        let has_switches = entries.iter().any(|(_, entry)| self.sheet.can_switch(entry));
        let line = |(at, entry): &(usize, &Entry)| {
            let power = powers.iter().find(|power| power.entry == Some(*at));
            self.entry(*at, entry, power, has_switches)
        };
        let count = entries.iter().filter(|(_, entry)| entry.attuned).count();
        let attuned = self.sheet.most_attuned().filter(|_| count > 0).map(|most| {
            paragraph(&tr!("Attuned to {count} of {most}", count, most))
                .class(&["inset", "heading"])
        });
        column(0).holding(attuned).holding(entries.iter().map(line)).and(self.add_button(part))
    }

    pub fn add_button(&self, part: &Part) -> Piece {
        let kinds = &self.sheet.rules.entries;
        let (kind, noun) = match part {
            Part::Entries(at) => (kinds[*at].key.clone(), kinds[*at].name.clone()),
            _ => (GEAR.into(), tr!("Gear")),
        };
        quiet_button("list-add-symbolic", &tr!("Add {noun}…", noun))
            .opens(&format!("add {kind}"), SheetDialog::FindEntry(kind))
    }

    fn entry(&self, at: usize, entry: &Entry, power: Option<&Power>, has_switches: bool) -> Piece {
        let (name, title) = (text::name(&entry.name, 80), title(entry));
        let gutter =
            has_switches.then(|| row(0).class(&["gutter"]).holding(self.switch(at, entry)));
        let written = entry.written_spell().map_or("", |spell| &spell.name);
        let about = text::joined(
            [written, &self.sheet.summary(entry).to_string(), text::head(entry.text.trim(), 100)],
            " · ",
        );
        let open = button(titled(&title, &about))
            .class(&["flat", "entry-row"])
            .spoken(&text::joined([&title, &about], ", "))
            .opens(&format!("entry {at}"), SheetDialog::for_entry(entry, self.sheet.rules));
        let roll = (!entry.is_gear() && !entry.dice.is_empty()).then(|| {
            icon_button(
                "hearthside-payday-symbolic",
                &tr!("Roll {dice} for {name}", dice = entry.dice, name),
            )
            .triggers(&format!("roll {at}"), Input::RollEntry(entry.clone().into()))
        });
        let buttons = self.item_buttons(at, entry, power);
        let (line, counter) =
            (row(2).holding(gutter).and(open).holding(roll), self.counter(at, entry));
        match self.roomy && counter.is_empty() || buttons.is_empty() {
            true => line.holding(buttons).holding(counter),
            false => column(0)
                .and(line.holding(counter))
                .and(wrapping().class(&["under-entry"]).holding(buttons)),
        }
    }

    pub fn switch(&self, at: usize, entry: &Entry) -> Option<Piece> {
        self.sheet.can_switch(entry).then(|| {
            let name = text::name(&entry.name, 80);
            let says = if entry.is_gear() {
                tr!("{name} equipped", name)
            } else {
                tr!("{name} in force", name)
            };
            check_box(entry.active, &says)
                .plays(&format!("switch {at}"), PlayAction::Switch(entry.id.clone(), !entry.active))
        })
    }

    /// For attuning to an item, mastering a weapon, and using what has one use.
    fn item_buttons(&self, at: usize, entry: &Entry, power: Option<&Power>) -> Vec<Piece> {
        let (sheet, name) = (self.sheet, text::name(&entry.name, 80));
        let switch = |place: &str, words: String, is_on: bool, spoken: String, action| {
            let switch = toggle(label(&words), is_on).class(&["condition"]).middle();
            switch.spoken(&spoken).plays(&format!("{place} {at}"), action)
        };
        let attune = (entry.attuned || entry.needs_attunement(sheet.rules)).then(|| {
            let action = PlayAction::Attune(entry.id.clone(), !entry.attuned);
            switch(
                "attune",
                if entry.attuned { tr!("Attuned") } else { tr!("Attune") },
                entry.attuned,
                tr!("Attuned to {name}", name),
                action,
            )
        });
        let weapon = entry.gear(sheet.rules).filter(|gear| gear.mastery.is_some());
        let master = weapon.filter(|_| sheet.most_mastered() > 0).map(|gear| {
            let is_mastered = sheet.masteries().contains(&&gear.id);
            let action = PlayAction::Master(gear.id.clone(), !is_mastered);
            switch(
                "master",
                if is_mastered { tr!("Mastered") } else { tr!("Master") },
                is_mastered,
                tr!("Mastery of {name}", name),
                action,
            )
        });
        let usables = power.filter(|_| entry.is_gear()).map(|power| sheet.actions_of(power));
        let usable = usables.into_iter().flatten().next().filter(|first| {
            !first.action().is_rider()
                && first.action().casts.is_empty()
                && sheet.is_on_offer(first, None)
        });
        let take = usable.map(|usable| {
            plain_button(&tr!("Use"))
                .class(&["act", "of-item"])
                .middle()
                .spoken_tooltip(&tr!("Use {name}", name = usable.full_name()))
                .triggers(&format!("use {at}"), Input::Use(usable.key()))
                .or_opens(SheetDialog::for_action(&usable))
        });
        let cast = power.filter(|_| entry.is_gear()).and_then(|power| self.cast_button(at, power));
        [attune, master, take.or(cast)].into_iter().flatten().collect()
    }

    /// For an item that casts just one spell. A staff's several are among the character's actions.
    fn cast_button(&self, at: usize, item: &Power) -> Option<Piece> {
        let first = item.content.actions.iter().flat_map(|action| &action.casts).next()?;
        let is_only = item.content.spells().all(|cast| cast.spell == first.spell);
        self.sheet.spells().into_iter().filter(|_| is_only).find_map(|spell| {
            let (source, cast) =
                spell.spell()?.free.iter().find(|(source, _)| source.power.key == item.key)?;
            let payment = Some(Payment::From(source.key(), *cast));
            let subject = UseSubject { usable: spell.usable(0), joins: None, payment };
            let button = plain_button(&tr!("Cast")).class(&["act", "of-item"]).middle();
            let says = tr!("Cast {spell} from {item}", spell = spell.name, item = item.name);
            Some(
                button
                    .spoken_tooltip(&says)
                    .opens(&format!("use {at}"), SheetDialog::Use(subject.into())),
            )
        })
    }

    /// Its uses or its quantity, with buttons for one less and one more.
    pub fn counter(&self, at: usize, entry: &Entry) -> Vec<Piece> {
        let steps = |spoken: &str, less: PlayAction, more: PlayAction| {
            [
                ("list-remove-symbolic", "less", tr!("One less: {what}", what = spoken), less),
                ("list-add-symbolic", "more", tr!("One more: {what}", what = spoken), more),
            ]
            .map(|(icon, way, says, action)| {
                icon_button(icon, &says).plays(&format!("{way} {at}"), action)
            })
        };
        match self.sheet.uses(entry) {
            Some((now, most)) => {
                let count = label(&format!("{now} / {most}")).class(&["score", "inset"]);
                let steps = steps(
                    &tr!("{name} {now} of {most}", name = text::name(&entry.name, 80), now, most),
                    PlayAction::Use(entry.id.clone(), 1),
                    PlayAction::Use(entry.id.clone(), -1),
                );
                [self.pips(now, Some(most)), count].into_iter().chain(steps).collect()
            }
            None if entry.quantity != 1 => {
                let with =
                    |quantity| PlayAction::Replace(Entry { quantity, ..entry.clone() }.into());
                let (less, more) =
                    (entry.quantity.saturating_sub(1), entry.quantity.saturating_add(1));
                steps(&title(entry), with(less), with(more)).into()
            }
            None => Vec::new(),
        }
    }
}

fn title(entry: &Entry) -> String {
    let name = text::name(&entry.name, 80);
    match entry.quantity {
        1 => name,
        quantity => format!("{name} ×{}", text::grouped(quantity.into())),
    }
}

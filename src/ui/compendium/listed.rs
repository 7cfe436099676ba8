//! What the rows of the list show of each entry.

use std::any::Any;
use std::sync::Arc;

use relm4::gtk::{self, prelude::*};

use crate::rules::Ruleset;
use crate::rules::compendium::{CompendiumEntry, kind};
use crate::text;
use crate::ui::widgets::Listed;
use crate::wording::compendium::subtitle;

#[derive(Default)]
pub struct ListedEntries {
    pub entries: Vec<Arc<CompendiumEntry>>,
    /// `None` until a compendium has been read.
    pub rules: Option<Arc<Ruleset>>,
}

/// The style class that gives a kind of entry its colour.
pub fn hue(entry_kind: &str) -> &'static str {
    match entry_kind {
        kind::SPELL => "hue-3",
        kind::MONSTER => "hue-4",
        kind::MAGIC_ITEM => "hue-5",
        kind::GEAR => "hue-6",
        kind::FEAT | kind::FEATURE => "hue-2",
        kind::CONDITION => "hue-0",
        giver if kind::GIVERS.contains(&giver) => "hue-1",
        _ => "hue-7",
    }
}

impl Listed for ListedEntries {
    fn count(&self) -> usize {
        self.entries.len()
    }

    fn item(&self, at: usize) -> Option<(&str, Arc<dyn Any>)> {
        let entry = self.entries.get(at)?;
        Some((&entry.id, entry.clone()))
    }

    fn position(&self, id: &str, _: usize) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }

    fn new_badge(&self) -> gtk::Widget {
        let badge = gtk::Inscription::builder()
            .accessible_role(gtk::AccessibleRole::Presentation)
            .valign(gtk::Align::Center)
            .xalign(0.5)
            .min_chars(1);
        badge.build().upcast()
    }

    fn show(&self, at: usize, badge: &gtk::Widget) -> Option<[String; 2]> {
        let entry = self.entries.get(at)?;
        let level =
            entry.spell.as_ref().and_then(|spell| spell.level).map(|level| level.to_string());
        let challenge = entry.monster.as_ref().map(|monster| monster.challenge.to_string());
        let number = level.or(challenge).filter(|number| (1..=3).contains(&number.len()));
        let mark = number.unwrap_or_else(|| text::head(&text::initials(&entry.name), 1).into());
        badge.downcast_ref::<gtk::Inscription>()?.set_text(Some(&text::line(&mark)));
        badge.set_css_classes(&["face", "entry-badge", hue(entry.kind())]);
        Some([entry.name.to_string(), subtitle(entry, self.rules.as_ref()?, false)])
    }
}

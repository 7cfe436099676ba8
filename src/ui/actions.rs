//! The one table of actions, and the menus and shortcuts made from it.

use relm4::Sender;
use relm4::gtk::prelude::*;
use relm4::gtk::{self, gio};

use crate::library::Page;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Exit,
    Undo,
    Redo,
    Show(Page),
    DiceTray,
    Shortcuts,
    About,
    Rosters(RostersAction),
    Character(CharacterAction),
    Game(GameAction),
}

/// Actions on whole rosters, which work from any page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RostersAction {
    New,
    Switch,
    Rename,
    Delete,
    Restore,
    Merge,
    Conflicts,
    AddRuleset,
}

/// Actions of the roster page. All but `New`, `Generate`, `Import` and `Find` need it to be in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CharacterAction {
    New,
    Find,
    Edit,
    Duplicate,
    Move,
    Copy,
    Delete,
    Generate,
    Party,
    Import,
    Export,
    Print,
    LevelUp,
    Wound,
    FindNumber,
    NextTab,
    PreviousTab,
    ShowList,
    ShowSheet,
}

/// Actions of the game in view. Each page says which of them it can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameAction {
    New,
    Play,
    Rules,
    Rename,
    Bills,
    Show,
    Luck,
    Replay,
    Hint,
    FastForward,
    Retire,
    /// Edit ▸ Undo, while a game is in view.
    Undo,
}

pub struct Item {
    pub action: Action,
    name: &'static str,
    /// With `_` before its mnemonic.
    label: &'static str,
    /// The first is the one that the menu shows.
    pub keys: &'static [&'static str],
}

pub struct Menu {
    pub label: &'static str,
    sections: &'static [&'static [Item]],
}

const fn item(
    action: Action,
    name: &'static str,
    label: &'static str,
    keys: &'static [&'static str],
) -> Item {
    Item { action, name, label, keys }
}

#[rustfmt::skip]
pub const MENUS: &[Menu] = {
    use {Action::*, CharacterAction as C, GameAction as G, RostersAction as R};
    &[
        Menu { label: "_File", sections: &[
            &[
                item(Rosters(R::New), "new-roster", "_New Roster…", &["<Control><Shift>n"]),
                item(Rosters(R::Switch), "switch-roster", "_Switch Roster…", &["<Control><Shift>o"]),
                item(Rosters(R::Rename), "rename-roster", "_Rename Roster…", &["<Shift>F2"]),
                item(Rosters(R::Delete), "delete-roster", "_Delete Roster…", &[]),
            ],
            &[
                item(Character(C::Import), "import", "_Import…", &["<Control>i"]),
                item(Character(C::Export), "export", "_Export…", &["<Control>e"]),
                item(Character(C::Print), "print", "_Print…", &["<Control>p"]),
            ],
            &[
                item(Rosters(R::Restore), "restore", "Restore from _Backup…", &[]),
                item(Rosters(R::Merge), "merge", "_Merge a Copy…", &[]),
                item(Rosters(R::Conflicts), "settle-conflicts", "Settle _Conflicts…", &[]),
                item(Rosters(R::AddRuleset), "add-ruleset", "_Add a Ruleset…", &[]),
            ],
            &[item(Exit, "exit", "E_xit", &["<Alt>F4", "<Control>q"])],
        ] },
        Menu { label: "_Edit", sections: &[
            &[
                item(Undo, "undo", "_Undo", &["<Control>z"]),
                item(Redo, "redo", "_Redo", &["<Control><Shift>z"]),
            ],
            &[item(Character(C::Find), "find", "_Find", &["<Control>f"])],
        ] },
        Menu { label: "_Character", sections: &[
            &[
                item(Character(C::New), "new-character", "_New…", &["<Control>n"]),
                item(Character(C::Edit), "edit-character", "_Edit…", &["<Control>o"]),
                item(Character(C::Duplicate), "duplicate-character", "D_uplicate", &["<Control>d"]),
                item(Character(C::Generate), "generate", "_Generate…", &["<Control><Shift>g"]),
            ],
            &[
                item(Character(C::FindNumber), "find-number", "_Roll or Explain…", &["<Control>k"]),
                item(Character(C::Wound), "damage-or-heal", "Damage or _Heal", &["<Control>j"]),
                item(Character(C::LevelUp), "level-up", "_Level Up…", &["<Control>l"]),
            ],
            &[
                item(Character(C::Move), "move-character", "_Move to Roster…", &["<Control>m"]),
                item(Character(C::Copy), "copy-character", "_Copy to Roster…", &["<Control><Shift>m"]),
            ],
            &[item(Character(C::Delete), "delete-character", "_Delete…", &["Delete", "KP_Delete"])],
        ] },
        Menu { label: "_Game", sections: &[
            &[
                item(Game(G::New), "new-game", "_New Game…", &["<Control>g"]),
                item(Game(G::Play), "play", "_Play", &["space"]),
                item(Game(G::Rules), "rules", "_How to Play", &["<Shift>F1"]),
                item(Game(G::Show), "show-game", "_Show", &[]),
            ],
            &[
                item(Game(G::Hint), "hint", "H_int", &["<Control>h"]),
                item(Game(G::FastForward), "fast-forward", "_Fast-Forward", &["<Control>Return"]),
                item(Game(G::Retire), "retire", "_Retire…", &[]),
            ],
            &[
                item(Game(G::Rename), "rename-player", "_Change Player Name…", &["F2"]),
                item(Game(G::Bills), "list-bills", "List _Bills", &["<Control>b"]),
                item(Game(G::Luck), "luck", "Are the _Dice Fair?", &[]),
                item(Game(G::Replay), "replay", "Step _Through", &[]),
            ],
        ] },
        Menu { label: "_View", sections: &[
            &[
                item(Show(Page::Roster), "show-roster", "_Roster", &["<Alt>1"]),
                item(Show(Page::Adventure), "show-adventure", "_Adventure", &["<Alt>2"]),
                item(Show(Page::PayDay), "show-payday", "_PayDay", &["<Alt>3"]),
            ],
            &[
                item(Character(C::ShowList), "show-list", "Character _List", &["<Alt>Left"]),
                item(Character(C::ShowSheet), "show-sheet", "Character _Sheet", &["<Alt>Right"]),
                item(Character(C::NextTab), "next-tab", "_Next Tab of the Sheet", &["<Alt>Page_Down"]),
                item(Character(C::PreviousTab), "previous-tab", "Pre_vious Tab of the Sheet", &["<Alt>Page_Up"]),
                item(Character(C::Party), "party", "Part_y", &["<Control>t"]),
            ],
            &[item(DiceTray, "dice-tray", "_Dice Tray", &["<Control>r"])],
        ] },
        Menu { label: "_Help", sections: &[&[
            item(Shortcuts, "shortcuts", "_Keyboard Shortcuts", &["<Control>question"]),
            item(About, "about", "_About", &["F1"]),
        ]] },
    ]
};

impl Menu {
    pub fn title(&self) -> String {
        plain(self.label)
    }

    pub fn items(&self) -> impl Iterator<Item = &'static Item> + use<> {
        self.sections.iter().copied().flatten()
    }

    pub fn fill(&self, menu: &gio::Menu) {
        for items in self.sections {
            let section = gio::Menu::new();
            for item in *items {
                let entry = gio::MenuItem::new(Some(item.label), Some(&item.action.name()));
                entry.set_attribute_value(
                    "accel",
                    item.keys.first().map(|key| key.to_variant()).as_ref(),
                );
                section.append_item(&entry);
            }
            menu.append_section(None, &section);
        }
    }
}

impl Item {
    pub fn title(&self) -> String {
        plain(self.label)
    }
}

fn plain(label: &str) -> String {
    label.replace(['_', '…'], "")
}

fn items() -> impl Iterator<Item = &'static Item> {
    MENUS.iter().flat_map(Menu::items)
}

impl Action {
    /// The name by which a button or a menu activates this.
    pub fn name(self) -> String {
        let name = items().find(|item| item.action == self).map(|item| item.name);
        format!("win.{}", name.unwrap_or_default())
    }

    /// The menu that this action is in.
    pub fn menu(self) -> Option<gio::Menu> {
        let model = gio::Menu::new();
        MENUS.iter().find(|menu| menu.items().any(|item| item.action == self))?.fill(&model);
        Some(model)
    }
}

/// The window's live actions.
#[derive(Debug)]
pub struct Actions(Vec<(Action, gio::SimpleAction)>);

impl Actions {
    pub fn install<M: 'static>(
        window: &gtk::ApplicationWindow,
        owner: &Sender<M>,
        wrap: fn(Action) -> M,
    ) -> Self {
        // Application accelerators would win over a text field's own Delete and Ctrl+Z. This
        // controller gets only the keys that the focused widget did not want.
        let shortcuts = gtk::ShortcutController::new();
        let install = |item: &'static Item| {
            let live = gio::SimpleAction::new(item.name, None);
            let owner = owner.clone();
            live.connect_activate(move |_, _| owner.emit(wrap(item.action)));
            window.add_action(&live);
            for key in item.keys {
                let action = gtk::NamedAction::new(&item.action.name());
                shortcuts.add_shortcut(gtk::Shortcut::new(
                    gtk::ShortcutTrigger::parse_string(key),
                    Some(action),
                ));
            }
            (item.action, live)
        };
        let actions = items().map(install).collect();
        window.add_controller(shortcuts);
        Self(actions)
    }

    pub fn enable(&self, available: impl Fn(Action) -> bool) {
        for (action, live) in &self.0 {
            live.set_enabled(available(*action));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    fn assert_distinct(values: impl Iterator<Item = String>) {
        let mut seen = HashSet::new();
        for value in values {
            assert!(seen.insert(value.clone()), "{value} is used twice");
        }
    }

    fn mnemonic(label: &str) -> String {
        label.split_once('_').unwrap().1[..1].to_lowercase()
    }

    #[test]
    fn no_name_key_or_mnemonic_is_used_twice() {
        assert_distinct(items().map(|item| item.action.name()));
        assert_distinct(items().flat_map(|item| item.keys).map(|key| key.to_string()));
        assert_distinct(MENUS.iter().map(|menu| mnemonic(menu.label)));
        for menu in MENUS {
            assert_distinct(menu.items().map(|item| mnemonic(item.label)));
        }
    }
}

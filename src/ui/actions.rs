//! The one table of actions, and the menus and shortcuts made from it.

use std::sync::LazyLock;

use relm4::Sender;
use relm4::gtk::prelude::*;
use relm4::gtk::{self, gio};
use tr::tr;

use crate::library::Page;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Exit,
    Undo,
    Redo,
    Show(Page),
    DiceTray,
    Records,
    Shortcuts,
    About,
    Rosters(RostersAction),
    Character(CharacterAction),
    Compendium(CompendiumAction),
    Game(GameAction),
    Table(TableCommand),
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

/// Actions of the roster page. All but `Find` and those that add somebody need it to be in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CharacterAction {
    New,
    NewStepByStep,
    Build,
    Find,
    Edit,
    Duplicate,
    Move,
    Copy,
    Delete,
    Generate,
    Party,
    AddToParty,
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
    ShowLog,
    FoldList,
}

/// Those on an entry need the compendium to be in view. The others bring it into view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompendiumAction {
    AddPack,
    Packs,
    NewEntry,
    DuplicateEntry,
    EditEntry,
    DeleteEntry,
    ExportMonster,
    AddToCharacter,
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
    Mute,
    Chances,
    /// Edit ▸ Undo, while a game is in view.
    Undo,
}

/// Actions of the table page, which says which of them it can take. `NewEncounter` and
/// `PlayersWindow` bring it into view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableCommand {
    NewEncounter,
    AddFoe,
    AddAlly,
    Suggest,
    Initiative,
    Next,
    Act,
    Wound,
    Condition,
    ShowLog,
    End,
    Reset,
    Rest,
    Reward,
    Notes,
    Assumptions,
    PlayersWindow,
    Rename,
    Delete,
    Back,
}

/// The group of those actions that the menus offer. The window has them all.
const IN_MENUS: &str = "menu";

pub struct Item {
    pub action: Action,
    name: &'static str,
    /// With `_` before its mnemonic.
    label: String,
    /// The first is the one that the menu shows.
    pub keys: &'static [&'static str],
}

pub struct Menu {
    pub label: String,
    sections: Vec<Vec<Item>>,
}

fn item(action: Action, name: &'static str, label: String, keys: &'static [&'static str]) -> Item {
    Item { action, name, label, keys }
}

#[rustfmt::skip]
pub static MENUS: LazyLock<[Menu; 7]> = LazyLock::new(|| {
    use {Action::*, CharacterAction as C, CompendiumAction as E, GameAction as G, RostersAction as R, TableCommand as T};
    [
        Menu { label: tr!("_File"), sections: vec![
            vec![
                item(Rosters(R::New), "new-roster", tr!("_New Roster…"), &["<Control><Shift>n"]),
                item(Rosters(R::Switch), "switch-roster", tr!("_Switch Roster…"), &["<Control><Shift>o"]),
                item(Rosters(R::Rename), "rename-roster", tr!("_Rename Roster…"), &["<Shift>F2"]),
                item(Rosters(R::Delete), "delete-roster", tr!("_Delete Roster…"), &[]),
            ],
            vec![
                item(Character(C::Import), "import", tr!("_Import…"), &["<Control>i"]),
                item(Character(C::Export), "export", tr!("_Export…"), &["<Control>e"]),
                item(Character(C::Print), "print", tr!("_Print…"), &["<Control>p"]),
            ],
            vec![
                item(Rosters(R::Restore), "restore", tr!("Restore from _Backup…"), &[]),
                item(Rosters(R::Merge), "merge", tr!("_Merge a Copy…"), &[]),
                item(Rosters(R::Conflicts), "settle-conflicts", tr!("Settle _Conflicts…"), &[]),
            ],
            vec![
                item(Rosters(R::AddRuleset), "add-ruleset", tr!("_Add a Ruleset…"), &[]),
                item(Compendium(E::AddPack), "add-pack", tr!("Add a Pac_k…"), &[]),
                item(Compendium(E::Packs), "packs", tr!("A_ll Packs…"), &[]),
            ],
            vec![item(Exit, "exit", tr!("E_xit"), &["<Alt>F4", "<Control>q"])],
        ] },
        Menu { label: tr!("_Edit"), sections: vec![
            vec![
                item(Undo, "undo", tr!("_Undo"), &["<Control>z"]),
                item(Redo, "redo", tr!("_Redo"), &["<Control><Shift>z"]),
            ],
            vec![item(Character(C::Find), "find", tr!("_Find"), &["<Control>f"])],
            vec![
                item(Compendium(E::NewEntry), "new-entry", tr!("_New Compendium Entry…"), &[]),
                item(Compendium(E::DuplicateEntry), "duplicate-entry", tr!("_Duplicate Entry…"), &["<Control>d"]),
                item(Compendium(E::EditEntry), "edit-entry", tr!("_Edit Entry…"), &["<Control>o"]),
                item(Compendium(E::DeleteEntry), "delete-entry", tr!("De_lete Entry…"), &["Delete"]),
                item(Compendium(E::ExportMonster), "export-monster", tr!("E_xport Monster for Foundry VTT…"), &[]),
            ],
        ] },
        Menu { label: tr!("_Character"), sections: vec![
            vec![
                item(Character(C::New), "new-character", tr!("_New…"), &["<Control>n"]),
                item(Character(C::NewStepByStep), "new-step-by-step", tr!("New, _Step by Step…"), &["<Control><Shift>b"]),
                item(Character(C::Edit), "edit-character", tr!("_Edit…"), &["<Control>o"]),
                item(Character(C::Duplicate), "duplicate-character", tr!("D_uplicate"), &["<Control>d"]),
                item(Character(C::Generate), "generate", tr!("_Generate…"), &["<Control><Shift>g"]),
            ],
            vec![
                item(Character(C::FindNumber), "find-number", tr!("_Roll, Explain or Look Up…"), &["<Control>k"]),
                item(Compendium(E::AddToCharacter), "add-to-character", tr!("_Add Entry in View"), &["<Control>Return"]),
                item(Character(C::Wound), "damage-or-heal", tr!("Damage or _Heal"), &["<Control>j"]),
                item(Character(C::Build), "build", tr!("_Build…"), &["<Control>b"]),
                item(Character(C::LevelUp), "level-up", tr!("_Level Up…"), &["<Control>l"]),
            ],
            vec![
                item(Character(C::AddToParty), "add-to-party", tr!("Add to the Par_ty"), &[]),
                item(Character(C::Move), "move-character", tr!("_Move to Roster…"), &["<Control>m"]),
                item(Character(C::Copy), "copy-character", tr!("_Copy to Roster…"), &["<Control><Shift>m"]),
            ],
            vec![item(Character(C::Delete), "delete-character", tr!("_Delete…"), &["Delete", "KP_Delete"])],
        ] },
        // Each letter of Table, Fight and Encounter is the key of another menu or a page's button.
        Menu { label: tr!("Part_y"), sections: vec![
            vec![
                item(Table(T::NewEncounter), "new-encounter", tr!("Ne_w Encounter…"), &["<Control><Shift>e"]),
                item(Table(T::AddFoe), "add-foes", tr!("Add _Foes…"), &["f"]),
                item(Table(T::AddAlly), "add-ally", tr!("Add to the _Party…"), &["p"]),
                item(Table(T::Suggest), "suggest", tr!("_Suggest an Encounter…"), &["s"]),
            ],
            vec![
                item(Table(T::Initiative), "initiative", tr!("_Initiative…"), &["i"]),
                item(Table(T::Next), "next-turn", tr!("_Next Turn"), &["n"]),
                item(Table(T::Act), "act", tr!("_Action…"), &["a"]),
                item(Table(T::Wound), "wound", tr!("_Damage or Heal…"), &["d", "<Control>j"]),
                item(Table(T::Condition), "condition", tr!("_Condition…"), &["c"]),
                item(Table(T::ShowLog), "last-result", tr!("_Last Result"), &["l"]),
                item(Table(T::End), "end-fight", tr!("_End Fight…"), &["e"]),
                item(Table(T::Reset), "fight-again", tr!("Fight A_gain"), &[]),
            ],
            vec![
                item(Table(T::Rest), "party-rest", tr!("_Rest…"), &["r"]),
                item(Table(T::Reward), "reward", tr!("E_xperience and Coins…"), &["x"]),
                item(Table(T::Notes), "table-notes", tr!("N_otes…"), &["o"]),
                item(Table(T::Assumptions), "assumptions", tr!("A_bout the Forecast"), &["b"]),
                item(Table(T::PlayersWindow), "players-window", tr!("Pla_yers’ Window"), &["F8"]),
            ],
            vec![
                item(Table(T::Rename), "rename-encounter", tr!("Rena_me Encounter…"), &[]),
                item(Table(T::Delete), "delete-encounter", tr!("Dele_te Encounter"), &[]),
                item(Table(T::Back), "back-to-party", tr!("Bac_k to the Party"), &["BackSpace"]),
            ],
        ] },
        Menu { label: tr!("_Game"), sections: vec![
            vec![
                item(Game(G::New), "new-game", tr!("_New Game…"), &["<Control>g"]),
                item(Game(G::Play), "play", tr!("_Play"), &["space"]),
                item(Game(G::Rules), "rules", tr!("_How to Play"), &["<Shift>F1"]),
                item(Game(G::Show), "show-game", tr!("_Show"), &[]),
            ],
            vec![
                item(Game(G::Hint), "hint", tr!("H_int"), &["<Control>h"]),
                item(Game(G::FastForward), "fast-forward", tr!("_Fast-Forward"), &["<Control>Return"]),
                item(Game(G::Retire), "retire", tr!("_Retire…"), &[]),
            ],
            vec![
                item(Game(G::Rename), "rename-player", tr!("_Change Player Name…"), &["F2"]),
                item(Game(G::Bills), "list-bills", tr!("List _Bills"), &["<Control>b"]),
                item(Game(G::Luck), "luck", tr!("Are the _Dice Fair?"), &[]),
                item(Game(G::Chances), "chances", tr!("Show or Hide Chances of _Winning"), &["<Control><Shift>h"]),
                item(Game(G::Replay), "replay", tr!("Step _Through"), &[]),
            ],
            vec![
                item(Game(G::Mute), "mute", tr!("Turn S_ound On or Off"), &["<Control><Shift>s"]),
                item(Records, "records", tr!("R_ecords"), &["<Control><Shift>r"]),
            ],
        ] },
        Menu { label: tr!("_View"), sections: vec![
            vec![
                item(Show(Page::Roster), "show-roster", tr!("_Roster"), &["<Alt>1"]),
                item(Show(Page::Adventure), "show-adventure", tr!("_Adventure"), &["<Alt>2"]),
                item(Show(Page::PayDay), "show-payday", tr!("_PayDay"), &["<Alt>3"]),
                item(Show(Page::Compendium), "show-compendium", tr!("_Compendium"), &["<Alt>4"]),
                item(Show(Page::Table), "show-table", tr!("_Table"), &["<Alt>5"]),
            ],
            vec![
                item(Character(C::ShowList), "show-list", tr!("Character _List"), &["<Alt>Left"]),
                item(Character(C::ShowSheet), "show-sheet", tr!("Character _Sheet"), &["<Alt>Right"]),
                item(Character(C::ShowLog), "show-log", tr!("Log _of Rolls"), &["F6"]),
                item(Character(C::FoldList), "fold-list", tr!("_Fold or Unfold the List"), &["F9"]),
                item(Character(C::NextTab), "next-tab", tr!("_Next Tab of the Sheet"), &["<Alt>Page_Down"]),
                item(Character(C::PreviousTab), "previous-tab", tr!("Pre_vious Tab of the Sheet"), &["<Alt>Page_Up"]),
                item(Character(C::Party), "party", tr!("Part_y Side by Side"), &["<Control>t"]),
            ],
            vec![item(DiceTray, "dice-tray", tr!("_Dice Tray"), &["<Control>r"])],
        ] },
        Menu { label: tr!("_Help"), sections: vec![vec![
            item(Shortcuts, "shortcuts", tr!("_Keyboard Shortcuts"), &["<Control>question"]),
            item(About, "about", tr!("_About"), &["F1"]),
        ]] },
    ]
});

impl Menu {
    pub fn title(&self) -> String {
        plain(&self.label)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.sections.iter().flatten()
    }

    pub fn fill(&self, menu: &gio::Menu) {
        self.sections.iter().for_each(|items| menu.append_section(None, &section(items)));
    }
}

fn section<'a>(items: impl IntoIterator<Item = &'a Item>) -> gio::Menu {
    let section = gio::Menu::new();
    for item in items {
        let entry =
            gio::MenuItem::new(Some(&item.label), Some(&format!("{IN_MENUS}.{}", item.name)));
        entry.set_attribute_value("hidden-when", Some(&"action-missing".to_variant()));
        entry.set_attribute_value("accel", item.keys.first().map(|key| key.to_variant()).as_ref());
        section.append_item(&entry);
    }
    section
}

impl Item {
    pub fn title(&self) -> String {
        plain(&self.label)
    }
}

fn plain(label: &str) -> String {
    label.replace(['_', '…'], "")
}

fn items() -> impl Iterator<Item = &'static Item> {
    MENUS.iter().flat_map(Menu::items)
}

impl Action {
    /// The name by which a button activates this.
    pub fn name(self) -> String {
        let name = items().find(|item| item.action == self).map(|item| item.name);
        format!("win.{}", name.unwrap_or_default())
    }

    /// A menu of some actions, with the words and keys that they have in the menu bar.
    pub fn menu_of(sections: &[&[Self]]) -> gio::Menu {
        let menu = gio::Menu::new();
        for actions in sections {
            let wanted =
                actions.iter().filter_map(|action| items().find(|it| it.action == *action));
            menu.append_section(None, &section(wanted));
        }
        menu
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
pub struct Actions {
    all: Vec<(Action, gio::SimpleAction)>,
    in_menus: gio::SimpleActionGroup,
}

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
        let actions =
            Self { all: items().map(install).collect(), in_menus: gio::SimpleActionGroup::new() };
        window.add_controller(shortcuts);
        window.insert_action_group(IN_MENUS, Some(&actions.in_menus));
        actions
    }

    pub fn enable(&self, available: impl Fn(Action) -> bool) {
        for (action, live) in &self.all {
            live.set_enabled(available(*action));
        }
    }

    /// Leaves all but the `offered` actions out of every menu. Their keys still work.
    pub fn offer(&self, offered: impl Fn(Action) -> bool) {
        for (action, live) in &self.all {
            match (offered(*action), self.in_menus.has_action(&live.name())) {
                (true, false) => self.in_menus.add_action(live),
                (false, true) => self.in_menus.remove_action(&live.name()),
                _ => {}
            }
        }
    }

    pub fn offered(&self) -> Vec<Action> {
        let offered = self.all.iter().filter(|(_, live)| self.in_menus.has_action(&live.name()));
        offered.map(|(action, _)| *action).collect()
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
        // Two actions may share a key if no page can take both.
        let is_on_entry = |item: &&Item| matches!(item.action, Action::Compendium(_));
        let (on_entry, others): (Vec<_>, Vec<_>) = items().partition(is_on_entry);
        let without = |left_out: [Action; 2]| {
            others.iter().copied().filter(|one| !left_out.contains(&one.action)).collect()
        };
        let on_roster =
            without([Action::Game(GameAction::Bills), Action::Table(TableCommand::Wound)]);
        let elsewhere =
            without([CharacterAction::Build, CharacterAction::Wound].map(Action::Character));
        for group in [on_entry, on_roster, elsewhere] {
            assert_distinct(group.iter().flat_map(|item| item.keys).map(|key| key.to_string()));
        }
        assert_distinct(MENUS.iter().map(|menu| mnemonic(&menu.label)));
        for menu in MENUS.iter() {
            assert_distinct(menu.items().map(|item| mnemonic(&item.label)));
        }
    }
}

//! The dialogs that a sheet opens. Each answers with something to do to the character.

mod amount;
mod bonus_row;
mod entry;
mod level_up;
mod notes;
mod number;
mod own_dice;
mod pay;
mod place_points;
mod proficiencies;
mod rest;
mod roll_buttons;
mod searches;
mod targets;
mod use_action;
mod use_fields;

use relm4::{Component, Sender, adw, gtk};

use self::amount::AmountDialog;
use self::entry::{EntryDialog, Mode};
use self::level_up::LevelUpDialog;
use self::notes::NotesDialog;
use self::number::NumberDialog;
use self::own_dice::OwnDiceDialog;
use self::pay::PayDialog;
use self::place_points::PlacePointsDialog;
use self::proficiencies::ProficienciesDialog;
use self::rest::RestDialog;
pub use self::rest::has_choices_to_rest;
use self::use_action::UseDialog;
pub use self::use_fields::has_choices_to_use;
use super::context::SheetContext;
use super::messages::{DialogOutput, Input, SheetDialog};
use crate::rules::Entry;
use crate::ui::compendium::{DescriptionDialog, DescriptionRequest};
use crate::ui::dialogs::{self, Finder};

/// Opens dialogs over a sheet, and sends it their answers.
pub struct DialogHost<'a> {
    pub context: &'a SheetContext,
    pub sheet: &'a gtk::Box,
    pub input: &'a Sender<Input>,
}

impl DialogHost<'_> {
    pub fn open(&self, dialog: SheetDialog) {
        let context = self.context.clone();
        match dialog {
            SheetDialog::Number(number) => self.show::<NumberDialog>((context, number)),
            SheetDialog::FindNumber => self.show::<Finder<_>>(searches::numbers(&context)),
            SheetDialog::FindEntry(kind) => match searches::entries(&context, &kind) {
                Some(request) => self.show::<Finder<_>>(request),
                None => self.show::<EntryDialog>((context, Entry::new(&kind, ""), Mode::New)),
            },
            SheetDialog::FindCondition => self.show::<Finder<_>>(searches::conditions(&context)),
            SheetDialog::AddCondition => {
                self.show::<Finder<_>>(searches::switch_condition(&context))
            }
            SheetDialog::Use(subject) => self.show::<UseDialog>((context, *subject)),
            SheetDialog::Rest(rest) => self.show::<RestDialog>((context, rest)),
            SheetDialog::Pay => self.show::<PayDialog>(context),
            SheetDialog::OwnDice(action, dice) => self.show::<OwnDiceDialog>((*action, dice)),
            SheetDialog::Describe(subject) => {
                let SheetContext { library, ruleset, character, .. } = context;
                let request =
                    DescriptionRequest { library, ruleset, character: Some(character), subject };
                self.show::<DescriptionDialog>(request)
            }
            SheetDialog::NewEntry(new) => self.show::<EntryDialog>((context, *new, Mode::New)),
            SheetDialog::EditEntry(old) => self.show::<EntryDialog>((context, *old, Mode::Edit)),
            SheetDialog::Amount(resource) => self.show::<AmountDialog>((context, resource)),
            SheetDialog::PlacePoints => self.show::<PlacePointsDialog>(context),
            SheetDialog::LevelUp => self.show::<LevelUpDialog>(context),
            SheetDialog::Notes => self.show::<NotesDialog>(context),
            SheetDialog::Proficiencies => self.show::<ProficienciesDialog>(context),
        }
    }

    fn show<C: Component<Root = adw::Window, Output: Into<DialogOutput>>>(&self, init: C::Init) {
        let id = self.context.character.id.clone();
        let answer = move |output: C::Output| Input::Answered(id.clone(), output.into());
        dialogs::open::<C, _>(self.sheet, init, self.input, answer);
    }
}

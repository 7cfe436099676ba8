//! The dialogs that a sheet opens. Each answers with something to do to the character.

mod amount;
mod bonus_row;
mod entry;
mod level_up;
mod notes;
mod number;
mod place_points;
mod proficiencies;
mod roller;
mod searches;
mod text_page;

use relm4::{Sender, gtk};

use self::amount::AmountDialog;
use self::entry::{EntryDialog, Mode};
use self::level_up::LevelUpDialog;
use self::notes::NotesDialog;
use self::number::NumberDialog;
use self::place_points::PlacePointsDialog;
use self::proficiencies::ProficienciesDialog;
use super::context::SheetContext;
use super::messages::{DialogOutput, Input, SheetDialog};
use crate::rules::Entry;
use crate::ui::dialogs::{Finder, open};

pub fn open_dialog(
    dialog: SheetDialog,
    context: SheetContext,
    near: &gtk::Box,
    to: &Sender<Input>,
) {
    let id = context.character.id.clone();
    let answer = move |output| Input::Answered(id.clone(), output);
    let answered = answer.clone();
    let play = move |action| answered(DialogOutput::Play(action));
    match dialog {
        SheetDialog::Number(number) => {
            _ = open::<NumberDialog, _>(near, (context, number), to, answer)
        }
        SheetDialog::FindNumber => {
            _ = open::<Finder<_>, _>(near, searches::numbers(&context), to, answer)
        }
        SheetDialog::FindEntry(kind) => match searches::entries(&context, &kind) {
            Some(request) => _ = open::<Finder<_>, _>(near, request, to, answer),
            None => {
                open_dialog(SheetDialog::NewEntry(Entry::new(&kind, "").into()), context, near, to)
            }
        },
        SheetDialog::NewEntry(entry) => {
            _ = open::<EntryDialog, _>(near, (context, *entry, Mode::New), to, play)
        }
        SheetDialog::EditEntry(entry) => {
            _ = open::<EntryDialog, _>(near, (context, *entry, Mode::Edit), to, play)
        }
        SheetDialog::Amount(at) => _ = open::<AmountDialog, _>(near, (context, at), to, play),
        SheetDialog::PlacePoints => _ = open::<PlacePointsDialog, _>(near, context, to, play),
        SheetDialog::LevelUp => _ = open::<LevelUpDialog, _>(near, context, to, answer),
        SheetDialog::Notes => _ = open::<NotesDialog, _>(near, context, to, play),
        SheetDialog::Proficiencies => _ = open::<ProficienciesDialog, _>(near, context, to, play),
    }
}

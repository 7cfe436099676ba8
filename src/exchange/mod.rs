//! Other people's formats, and paper. Bytes go in and bytes come out; no file is touched here.

mod avrae;
mod beyond;
mod detect;
mod error;
mod fifth;
mod fight_club;
mod fit;
#[cfg(any(test, feature = "internals"))]
pub mod forms;
mod foundry;
mod html;
mod json;
mod label;
mod lenient;
mod markdown;
mod notice;
mod own;
pub mod packs;
pub mod paper;
mod pdf;
mod plain;
mod prose;
mod reading;
mod roll20;
mod table;
mod tags;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "internals"))]
pub mod workbooks;
mod xml;

pub use detect::read;
pub use error::{ExchangeError, OtherKind, PdfError, Progress};
pub use fifth::is_fifth;
pub use fifth::typed::is_only_numbers;
pub use foundry::write as foundry;
pub use label::{EntryPart, EntryText, Label, Stat};
pub use markdown::write as markdown;
pub use notice::{BadRow, CellError, EntryTrouble, LeftOut, Missing, Notice};
pub use own::write as own;
pub use reading::{FileKind, ImportedCharacter, Options, Reading};
pub use table::{Column, ColumnMapping, MappedColumn, write as csv};

//! The fields of a PDF. They are taken from each page's widgets, since D&D Beyond's sheets, and
//! many that a program has saved, have no form that lists them.

use std::cell::Cell;
use std::collections::HashMap;

use lopdf::{Dictionary, Document, Object};

use super::document::{self, MOST_FIELDS, MOST_PAGES};
use crate::exchange::PdfError;
use crate::exchange::fifth::typed;
use crate::text;

const MOST_PARENTS: usize = 8;
/// What all the names and values may come to, since many fields can share one.
const MOST_TEXT: usize = 2 << 20;
/// In points, on the 2014 sheet: the width of a column of spells, and half the height of a line.
const COLUMN: f32 = 204.0;
const HALF_A_LINE: f32 = 6.5;

#[derive(Debug)]
pub struct Field {
    /// Without spaces and punctuation, and in small letters, as sheets that are made from another vary those.
    pub name: String,
    /// A ticked box has `x`.
    pub value: String,
    pub is_box: bool,
    pub page: usize,
    /// Its left edge and its middle, in points from the page's bottom left.
    pub left: f32,
    pub middle: f32,
    /// Whether its value has been asked for.
    is_read: Cell<bool>,
}

impl Field {
    pub fn read(&self) -> &str {
        self.is_read.set(true);
        &self.value
    }

    pub fn shares_column_with(&self, other: &Self) -> bool {
        self.page == other.page && (self.left / COLUMN).floor() == (other.left / COLUMN).floor()
    }
}

/// In the order of the pages.
pub struct Form {
    pub fields: Vec<Field>,
    /// How many fields are too damaged to read.
    pub lost: usize,
    /// The first of each name that has a value.
    filled: HashMap<String, usize>,
}

impl Form {
    pub fn of(bytes: &[u8]) -> Result<Self, PdfError> {
        let (document, lost) = document::load(bytes)?;
        let pages = document.page_iter().take(MOST_PAGES).enumerate();
        let widgets = pages.flat_map(|(page, id)| {
            document
                .get_page_annotations(id)
                .unwrap_or_default()
                .into_iter()
                .map(move |widget| (page, widget))
        });
        let (mut fields, mut room) = (Vec::new(), MOST_TEXT);
        for (count, (page, widget)) in (1..).zip(widgets) {
            fields.extend(field(widget, page, &document, &mut room));
            if count > MOST_FIELDS || room == 0 {
                return Err(PdfError::TooLarge);
            }
        }
        let filled = fields.iter().enumerate().rev().filter(|(_, field)| !field.value.is_empty());
        let filled = filled.map(|(at, field)| (field.name.clone(), at)).collect();
        match (fields.len(), lost) {
            (0, 0) => Err(PdfError::NoFields),
            (0, _) => Err(PdfError::Damaged),
            _ => Ok(Self { fields, filled, lost }),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name)
    }

    /// The value of the first of some names, with `|` between them, that has one.
    pub fn text(&self, names: &str) -> &str {
        let found = names.split('|').find_map(|name| self.filled.get(name));
        found.map_or("", |at| self.fields[*at].read())
    }

    pub fn number(&self, names: &str) -> Option<i64> {
        typed::first_number(self.text(names))
    }

    /// Whether a box is ticked, or a field that stands for one has a mark.
    pub fn is_marked(&self, names: &str) -> bool {
        !["", "0", "none", "no", "off"].contains(&&*self.text(names).to_lowercase())
    }

    /// The fields whose names are `start` and then a number, each with that.
    pub fn numbered<'a>(&'a self, start: &'a str) -> impl Iterator<Item = (&'a str, &'a Field)> {
        self.fields.iter().filter_map(move |field| {
            let number = field.name.strip_prefix(start)?;
            (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
                .then(|| {
                    field.read();
                    (number, field)
                })
        })
    }

    /// The value of a field on one page, for names that each page has anew.
    pub fn on_page(&self, page: usize, name: &str) -> &str {
        let start = self.fields.partition_point(|field| field.page < page);
        let mut fields = self.fields[start..].iter().take_while(|field| field.page == page);
        fields.find(|field| field.name == name && !field.value.is_empty()).map_or("", Field::read)
    }

    /// The fields with words that nothing has asked for, of each page on which those are most.
    pub fn unknown_pages(&self) -> impl Iterator<Item = Vec<&Field>> {
        self.fields.chunk_by(|one, next| one.page == next.page).filter_map(|page| {
            let has_words = |field: &&Field| field.value.matches(char::is_alphabetic).count() > 3;
            let (read, unread): (Vec<_>, Vec<_>) =
                page.iter().filter(has_words).partition(|field| field.is_read.get());
            (unread.len() > 2 * read.len() + 2).then_some(unread)
        })
    }

    /// Whether a box is ticked on the line of `field`, in its column of the 2014 sheet's spells.
    pub fn is_ticked_beside(&self, field: &Field) -> bool {
        self.fields.iter().any(|one| {
            one.is_box
                && !one.value.is_empty()
                && one.shares_column_with(field)
                && (one.middle - field.middle).abs() < HALF_A_LINE
        })
    }
}

/// `room` is how many more bytes of text may be read.
fn field<'a>(
    widget: &'a Dictionary,
    page: usize,
    document: &'a Document,
    room: &mut usize,
) -> Option<Field> {
    let get = |holder: &'a Dictionary, key: &[u8]| holder.get_deref(key, document).ok();
    let parent = |holder: &&'a Dictionary| get(holder, b"Parent")?.as_dict().ok();
    let lineage: Vec<&Dictionary> =
        std::iter::successors(Some(widget), parent).take(MOST_PARENTS).collect();
    let inherited = |key: &[u8]| lineage.iter().find_map(|holder| get(holder, key));
    let parts = lineage.iter().rev().filter_map(|holder| words(get(holder, b"T")?, room));
    let name = text::joined(parts, ".")
        .to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric() && letter != '.', "");
    let is_box =
        inherited(b"FT").is_some_and(|kind| kind.as_name().is_ok_and(|kind| kind == b"Btn"));
    let value = match is_box {
        true => {
            let state = get(widget, b"AS")
                .into_iter()
                .chain(inherited(b"V"))
                .filter_map(|state| state.as_name().ok());
            if state.into_iter().any(|state| !state.is_empty() && state != b"Off") {
                "x"
            } else {
                ""
            }
            .into()
        }
        false => inherited(b"V").and_then(|value| words(value, room)).unwrap_or_default(),
    };
    let corners = get(widget, b"Rect").and_then(|corners| corners.as_array().ok());
    let corner = |at: usize| corners.and_then(|all| all.get(at)?.as_float().ok()).unwrap_or(0.0);
    let (left, middle) = (corner(0).min(corner(2)), (corner(1) + corner(3)) / 2.0);
    (!name.is_empty()).then(|| Field {
        name,
        value: value.trim().into(),
        is_box,
        page,
        left,
        middle,
        is_read: Cell::new(false),
    })
}

fn words(object: &Object, room: &mut usize) -> Option<String> {
    *room = room.saturating_sub(object.as_str().ok()?.len());
    let whole = lopdf::decode_text_string(Some(object).filter(|_| *room > 0)?).ok()?;
    Some(text::lines(&whole.replace("\r\n", "\n").replace('\r', "\n")).into_owned())
}

//! Fight Club's XML, as a small tree for one entry at a time.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use smol_str::SmolStr;

use crate::exchange::{ExchangeError, Progress};
use crate::exchange::{plain, tags};
use crate::text;

const MOST_DEPTH: usize = 128;
/// In one entry. A class with every subclass that was ever published has a tenth of this.
const MOST_ELEMENTS: usize = 200_000;
const ATTRIBUTES: [&str; 3] = ["level", "optional", "category"];

/// Its name is in small letters. Attributes count as children.
#[derive(Default)]
pub struct Element {
    pub name: SmolStr,
    written: String,
    children: Vec<Element>,
}

impl Element {
    fn new(tag: &BytesStart) -> Self {
        let mut attributes = tag.attributes();
        attributes.with_checks(false);
        let attribute = |one: quick_xml::events::attributes::Attribute| {
            let name =
                ATTRIBUTES.into_iter().find(|name| one.key.as_ref().eq_ignore_ascii_case(name))?;
            Some(Self { name: name.into(), written: one.value.to_string(), children: Vec::new() })
        };
        let children = attributes.take(16).flatten().filter_map(attribute).collect();
        Self { name: name_of(tag), written: String::new(), children }
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Its own words, on one line.
    pub fn value(&self) -> String {
        plain::field(&without_tags(&self.written))
    }

    /// The first child of that name that is not empty.
    pub fn field(&self, name: &str) -> String {
        self.all(name).map(Self::value).find(|value| !value.is_empty()).unwrap_or_default()
    }

    /// A list may be in one child, or have a child for each item.
    pub fn list(&self, name: &str, between: &str) -> String {
        text::joined(self.all(name).take(100).map(Self::value), between)
    }

    pub fn paragraphs(&self, name: &str) -> String {
        let written = text::joined(self.all(name).map(|child| &child.written), "\n");
        plain::paragraphs(&without_tags(&written))
    }

    /// Gives it a `name` child that comes before any other.
    pub fn rename(&mut self, written: String) {
        self.children.insert(0, Self { name: "name".into(), written, children: Vec::new() });
    }

    /// Replaces its words and those of all inside it, wherever `change` gives others.
    pub fn rewrite(&mut self, change: &impl Fn(&str) -> Option<String>) {
        if let Some(changed) = change(&self.written) {
            self.written = changed;
        }
        self.children.iter_mut().for_each(|child| child.rewrite(change));
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        text::parse_number::<f64>(&self.field(name)).map(|number| number.clamp(-1e9, 1e9))
    }

    pub fn integer(&self, name: &str) -> Option<i64> {
        self.number(name).map(|number| number as i64)
    }

    pub fn is_on(&self, name: &str) -> bool {
        ["yes", "y", "true", "1"].contains(&self.field(name).to_lowercase().as_str())
    }
}

/// Many files were converted from 5etools, and some of its tags are left, often unclosed.
fn without_tags(written: &str) -> Cow<'_, str> {
    if !written.contains("{@") {
        return written.into();
    }
    let lines = written[..written.floor_char_boundary(plain::MOST_BYTES)].lines();
    text::joined(lines.map(|line| tags::plain(line, &mut Default::default())), "\n").into()
}

fn name_of(tag: &BytesStart) -> SmolStr {
    text::head(tag.local_name().as_ref(), 40).to_lowercase().into()
}

/// Goes through the children of the root.
pub struct Entries<'a> {
    file: &'a str,
    reader: Reader<&'a [u8]>,
    depth: usize,
    events: usize,
    progress: Progress<'a>,
}

impl<'a> Entries<'a> {
    pub fn new(file: &'a str, progress: Progress<'a>) -> Self {
        let mut reader = Reader::from_str(file);
        reader.config_mut().expand_empty_elements = true;
        // People write `D&D` by hand.
        reader.config_mut().allow_dangling_amp = true;
        Self { file, reader, depth: 0, events: 0, progress }
    }

    pub fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    fn event(&mut self) -> Result<Event<'a>, ExchangeError> {
        let done = self.position() as f64 / self.file.len().max(1) as f64;
        if self.events.is_multiple_of(1 << 12) && !(self.progress)(done) {
            return Err(ExchangeError::Cancelled);
        }
        self.events += 1;
        let cut_off = || ExchangeError::CutOff {
            line: plain::line_at(self.file, self.file.trim_end().len()),
        };
        let event = match self.reader.read_event() {
            Ok(Event::Eof) if self.depth > 0 => return Err(cut_off()),
            Ok(event) => event,
            Err(error) => {
                let at = self.reader.error_position() as usize;
                let is_last = !self.file.bytes().skip(at).any(|byte| byte == b'>');
                let (line, cause) = (plain::line_at(self.file, at), error.to_string());
                return Err(if is_last {
                    cut_off()
                } else {
                    ExchangeError::DamagedAt { line, cause }
                });
            }
        };
        match event {
            Event::Start(_) if self.depth == MOST_DEPTH => {
                return Err(ExchangeError::NestedTooDeep);
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        Ok(event)
    }

    /// The next entry with nothing in it yet. Unless it is then filled, its contents are passed over.
    pub fn open_next(&mut self) -> Result<Option<Element>, ExchangeError> {
        loop {
            match self.event()? {
                Event::Start(tag) if self.depth == 2 => return Ok(Some(Element::new(&tag))),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// As [`Self::open_next`], for the next element with one of these names, however deep. The root
    /// counts only with `includes_root`.
    pub fn open_next_called(
        &mut self,
        names: &[&str],
        includes_root: bool,
    ) -> Result<Option<Element>, ExchangeError> {
        loop {
            match self.event()? {
                Event::Start(tag)
                    if names.contains(&&*name_of(&tag)) && (self.depth > 1 || includes_root) =>
                {
                    return Ok(Some(Element::new(&tag)));
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// `None` if it has too many elements.
    pub fn fill(&mut self, mut current: Element) -> Result<Option<Element>, ExchangeError> {
        let (mut parents, mut count) = (Vec::<Element>::new(), 0);
        // How deep we are in markup such as `<b>` inside a text, which makes no elements.
        let mut inline = 0_usize;
        while count < MOST_ELEMENTS {
            match self.event()? {
                Event::Start(tag) if ["text", "description"].contains(&&*current.name) => {
                    inline += 1;
                    match &*name_of(&tag) {
                        "br" | "p" | "tr" | "div" | "text" => current.written.push('\n'),
                        "li" => current.written.push_str("\n• "),
                        "td" | "th" => current.written.push(' '),
                        _ => {}
                    }
                }
                Event::Start(tag) => {
                    count += 1;
                    parents.push(std::mem::replace(&mut current, Element::new(&tag)));
                }
                Event::End(_) if inline > 0 => inline -= 1,
                Event::End(_) => {
                    let Some(parent) = parents.pop() else { return Ok(Some(current)) };
                    let child = std::mem::replace(&mut current, parent);
                    current.children.push(child);
                }
                Event::Text(text) => current.written.push_str(&text),
                Event::CData(text) => current.written.push_str(&text),
                Event::GeneralRef(name) => {
                    // One that only HTML has is read later, with the rest of the text.
                    let entity = format!("&{};", &*name);
                    current.written.push_str(unescape(&entity).as_deref().unwrap_or(&entity));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// The name of the outermost element, in small letters.
pub fn root_element(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text.starts_with('<').then_some(text)?);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(tag.local_name().as_ref().to_lowercase());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

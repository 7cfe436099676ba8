//! Biographies, between HTML and plain text.

use html2text::render::TrivialDecorator;
use quick_xml::escape::partial_escape;

/// Parsing slows down with the square of the nesting, so the text ends after this many tags.
const MOST_TAGS: usize = 5_000;

/// How much is read of the description of an item, a feature or a spell, of which a file has many.
pub const LONGEST_ENTRY: usize = 12_000;

/// Wide enough that no paragraph of a description is wrapped.
const WIDTH: usize = 1 << 20;

/// Paragraphs and list items stay on lines of their own. Comments, scripts and styles go,
/// and a picture leaves only its description.
pub fn to_text(html: &str) -> String {
    let end = html.match_indices('<').nth(MOST_TAGS);
    let html = end.map_or(html.into(), |(at, _)| format!("{}…", &html[..at]));
    let is_tag = |after: &str| {
        after.starts_with(|next: char| next.is_ascii_alphabetic() || "/!".contains(next))
            && after.contains('>')
    };
    // The same field may hold plain text, whose line breaks count.
    let has_tags = html.split('<').skip(1).any(is_tag);
    let html = match has_tags {
        true => html.replace("<li>", "<li>• "),
        false => format!("<pre>{}", html.replace('<', "&lt;")),
    };
    let reader = html2text::config::with_decorator(TrivialDecorator::new()).raw_mode(true);
    let reader = reader.unicode_strikeout(false).allow_width_overflow();
    let plain = reader.string_from_read(html.as_bytes(), WIDTH).unwrap_or_default();
    // A paragraph inside a list item stays beside its bullet.
    let plain = plain.replace("•\n\n", "• ");
    let mut lines: Vec<&str> = plain.lines().map(str::trim_end).collect();
    lines.dedup_by(|line, last| line.is_empty() && last.is_empty());
    lines.join("\n").replace('\u{A0}', " ").trim().to_owned()
}

/// As [`to_text`], for an entry's description, with a line for each paragraph.
pub fn entry_text(html: &str) -> String {
    crate::text::joined(to_text(crate::text::head(html, LONGEST_ENTRY)).lines(), "\n")
}

pub fn from_text(text: &str) -> String {
    let paragraphs = text.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty());
    paragraphs
        .map(|paragraph| format!("<p>{}</p>", partial_escape(paragraph).replace('\n', "<br>")))
        .collect()
}

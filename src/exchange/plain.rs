//! Text from another tool, made plain: no HTML, no control characters, and a line a paragraph.

use crate::exchange::html;
use crate::text;

/// More than any entry can hold, so that nothing longer is worked on.
pub const MOST_BYTES: usize = 1 << 20;
const MOST_IN_A_FIELD: usize = 1_000;

/// Only these count as HTML, since a book's text may well say `<your name>`.
const HTML_TAGS: [&str; 17] = [
    "a", "b", "br", "div", "em", "h1", "h2", "h3", "h4", "i", "li", "p", "span", "strong", "table",
    "u", "ul",
];

pub fn paragraphs(written: &str) -> String {
    let written = &written[..written.floor_char_boundary(MOST_BYTES)];
    let written = written.replace("\r\n", "\n").replace('\r', "\n");
    let plain = if has_html_tag(&written) {
        html::to_text(&written.replace('\n', "<br>"))
    } else if has_entity(&written) {
        html::to_text(&written.replace('<', "&lt;"))
    } else {
        written
    };
    let lines = plain.lines().map(|line| text::joined(line.split_whitespace(), " "));
    text::lines(&text::joined(lines, "\n")).into_owned()
}

/// A few words on one line, such as an alignment.
pub fn field(written: &str) -> String {
    paragraphs(&text::clip(written.trim(), MOST_IN_A_FIELD)).replace('\n', " ")
}

/// `Name. Its text`, as books start a paragraph.
pub fn titled(name: &str, body: &str) -> String {
    let name = name.trim();
    match name.ends_with(['.', ':', '!', '?']) {
        _ if body.starts_with('•') => text::joined([name, body], "\n"),
        true => text::joined([name, body], " "),
        false => text::joined([name, body], ". "),
    }
}

pub fn add_line(text: &mut String, line: impl ToString) {
    let line = line.to_string();
    if !text.is_empty() && !line.is_empty() {
        text.push('\n');
    }
    text.push_str(&line);
}

fn has_html_tag(written: &str) -> bool {
    written.split('<').skip(1).any(|after| {
        let Some((tag, _)) = after.trim_start_matches('/').split_once('>') else { return false };
        let (name, rest) = tag.trim_end_matches(['/', ' ']).split_once(' ').unwrap_or((tag, "="));
        let name = name.trim_end_matches(['/', ' ']);
        rest.contains('=') && HTML_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name))
    })
}

fn has_entity(written: &str) -> bool {
    let is_name = |name: &str| {
        (2..32).contains(&name.len())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '#')
    };
    written
        .split('&')
        .skip(1)
        .any(|after| after.split_once(';').is_some_and(|(name, _)| is_name(name)))
}

/// The number of the line that a byte is in.
pub fn line_at(file: &str, at: usize) -> usize {
    1 + file.bytes().take(at).filter(|byte| *byte == b'\n').count()
}

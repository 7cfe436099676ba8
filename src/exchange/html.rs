//! Biographies, between HTML and plain text.

/// Paragraphs and list items stay on lines of their own. Scripts, styles and pictures go.
pub fn to_text(html: &str) -> String {
    let (mut plain, mut rest) = (String::new(), html);
    let mut has_tags = false;
    let opens_tag = |after: &str| {
        after.starts_with(|next: char| next.is_ascii_alphabetic() || "/!".contains(next))
    };
    while let Some((open, _)) = rest.match_indices('<').find(|(at, _)| opens_tag(&rest[at + 1..])) {
        let Some(length) = rest[open..].find('>') else { break };
        has_tags = true;
        plain.push_str(&rest[..open].replace(['\r', '\n'], " "));
        let tag = &rest[open + 1..open + length];
        let name = tag
            .trim_start_matches('/')
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .next();
        rest = &rest[open + length + 1..];
        match (name.unwrap_or_default().to_ascii_lowercase().as_str(), tag.starts_with('/')) {
            ("script" | "style", false) => {
                let ends = |(at, _): &(usize, &str)| {
                    rest[at + 2..].get(..3).is_some_and(|name| name.eq_ignore_ascii_case(&tag[..3]))
                };
                rest = rest.match_indices("</").find(ends).map_or("", |(at, _)| &rest[at..]);
            }
            ("li", false) => plain.push_str("\n• "),
            ("br", _) | ("tr", true) => plain.push('\n'),
            ("td" | "th", true) => plain.push(' '),
            (
                "p" | "div" | "ul" | "ol" | "hr" | "table" | "blockquote" | "section" | "h1" | "h2"
                | "h3" | "h4" | "h5" | "h6",
                _,
            ) if !plain.ends_with("• ") => plain.push_str("\n\n"),
            _ => {}
        }
    }
    plain.push_str(rest);
    let plain = without_links(&html_escape::decode_html_entities(&plain));
    let mut lines: Vec<String> = Vec::new();
    for line in plain.lines() {
        let line = if has_tags {
            crate::text::joined(line.split_whitespace(), " ")
        } else {
            line.trim_end().to_owned()
        };
        if !line.is_empty() || lines.last().is_some_and(|last| !last.is_empty()) {
            lines.push(line);
        }
    }
    lines.join("\n").trim_end().to_owned()
}

/// Foundry writes a link as `@UUID[Actor.x]{Mira}`.
fn without_links(text: &str) -> String {
    let mut pieces = text.split('@');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let link = piece
            .split_once('[')
            .filter(|(kind, _)| !kind.is_empty() && kind.chars().all(char::is_alphabetic));
        match link.and_then(|(_, rest)| rest.split_once("]{")?.1.split_once('}')) {
            Some((label, rest)) => plain.extend([label, rest]),
            None => plain.extend(["@", piece]),
        }
    }
    plain
}

pub fn from_text(text: &str) -> String {
    let paragraphs = text.split("\n\n").filter(|paragraph| !paragraph.trim().is_empty());
    paragraphs
        .map(|paragraph| {
            format!("<p>{}</p>", html_escape::encode_text(paragraph).replace('\n', "<br>"))
        })
        .collect()
}

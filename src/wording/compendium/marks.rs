//! Finding the words in a paragraph that roll dice or open another entry.

use super::card::{Card, Paragraph, Target};
use crate::dice::Expression;

impl Card {
    /// The paragraph's text in pieces, each with what it does, if anything.
    pub fn marked<'a>(&self, paragraph: &'a Paragraph) -> Vec<(&'a str, Option<Target>)> {
        let text = paragraph.text.as_str();
        let (mut pieces, mut plain_from, mut at) = (Vec::new(), 0, 0);
        while let Some(letter) = text[at..].chars().next() {
            let (before, rest) = text.split_at(at);
            let starts_word = !before.ends_with(char::is_alphanumeric);
            let found = starts_word.then(|| {
                let named = paragraph.anchors.iter().chain(&self.links);
                let named = named.filter(|(words, _)| begins_with(rest, words));
                let longest = named.rev().max_by_key(|(words, _)| words.len());
                dice_at(rest).or(longest.map(|(words, target)| (words.len(), target.clone())))
            });
            match found.flatten() {
                Some((length, target)) => {
                    pieces.extend([(&text[plain_from..at], None), (&rest[..length], Some(target))]);
                    at += length;
                    plain_from = at;
                }
                None => at += letter.len_utf8(),
            }
        }
        pieces.push((&text[plain_from..], None));
        pieces.retain(|(words, _)| !words.is_empty());
        pieces
    }
}

fn begins_with(text: &str, words: &str) -> bool {
    let after = text.strip_prefix(words).filter(|_| !words.is_empty());
    after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
}

/// The length of the dice that `text` begins with, such as `2d6 + 3`.
fn dice_at(text: &str) -> Option<(usize, Target)> {
    let term = |text: &str| text.bytes().take_while(|b| b.is_ascii_digit() || *b == b'd').count();
    let is_whole = |end: usize| !text[end..].starts_with(char::is_alphanumeric);
    let mut end = term(text);
    if !text[..end].contains('d') || !is_whole(end) {
        return None;
    }
    while let Some(next) = text[end..].trim_start_matches(' ').strip_prefix(['+', '-', '−']) {
        let next = next.trim_start_matches(' ');
        let further = text.len() - next.len() + term(next);
        if !next.starts_with(|first: char| first.is_ascii_digit()) || !is_whole(further) {
            break;
        }
        end = further;
    }
    let dice = text[..end].replace('−', "-");
    Expression::parse(&dice).ok().map(|_| (end, Target::Roll(dice)))
}

//! People's text: comparing it, measuring it and showing it safely.

mod dates;
mod decode;
mod matching;
mod number;

use std::borrow::Cow;

pub use dates::{date_and_time, month_and_year, weekday};
pub use decode::decode;
pub use matching::{Suggestion, UnknownName, find};
use num_format::{Locale, ToFormattedString};
pub use number::{optional_whole_number, parse_number, whole_number};
use tr::tr;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// The most characters in a name of any kind.
pub const NAME_LIMIT: usize = 200;

/// One visible character can be any number of bytes, so a limit on characters also allows only
/// this many bytes for each. The longest emoji take 35.
const BYTES_PER_CHARACTER: usize = 36;

/// Lower-cases `text` and drops its accents, so that `zoe` finds `Zoë` and `lodz` finds `Łódź`.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let (mut folded, mut rest) = (String::with_capacity(text.len()), text);
    // Unicode's tables are slow, so they are asked only about the stretches that are not ASCII.
    while let Some(start) = rest.bytes().position(|byte| !byte.is_ascii()) {
        let (ascii, others) = rest.split_at(start);
        let length = others.bytes().take_while(|byte| !byte.is_ascii()).count();
        folded.push_str(ascii);
        push_folded(&others[..length], &mut folded);
        rest = &others[length..];
    }
    folded.push_str(rest);
    folded.make_ascii_lowercase();
    folded
}

fn push_folded(text: &str, folded: &mut String) {
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        // Unicode does not decompose these letters, but people type them without the stroke.
        match letter {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ħ' => folded.push('h'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            '’' | '‘' => folded.push('\''),
            _ if is_accent(letter) => {}
            _ => folded.push(letter),
        }
    }
}

/// Marks that decorate a letter. The vowel signs of Indic scripts and the voicing marks of kana
/// are combining marks too, but they spell the word.
fn is_accent(letter: char) -> bool {
    is_combining_mark(letter)
        && !matches!(letter, '\u{0900}'..='\u{109F}' | '\u{3099}' | '\u{309A}')
}

/// Folds `text` and keeps only letters and digits, so that `half-elf` equals `Half Elf`.
/// A number keeps its minus sign, so that `Sword -1` is not `Sword +1`.
pub fn loose(text: &str) -> String {
    let folded = fold(text);
    let is_minus = |at: usize, sign: char| {
        matches!(sign, '-' | '−')
            && !folded[..at].ends_with(char::is_alphanumeric)
            && folded[at + sign.len_utf8()..].starts_with(|next: char| next.is_ascii_digit())
    };
    let kept = |(at, letter): (usize, char)| match letter.is_alphanumeric() {
        true => Some(letter),
        false => is_minus(at, letter).then_some('-'),
    };
    folded.char_indices().filter_map(kept).collect()
}

/// Whether two texts are the same, however their accents are encoded.
pub fn same(a: &str, b: &str) -> bool {
    a == b || (!(a.is_ascii() && b.is_ascii()) && a.nfc().eq(b.nfc()))
}

/// Like [`same`], but also ignoring case.
pub fn same_ignoring_case(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    same(&a.to_lowercase(), &b.to_lowercase())
}

/// The same for any two texts that are [`same_ignoring_case`].
pub fn caseless(text: &str) -> String {
    text.to_lowercase().nfc().collect()
}

/// Whether `text` has more than `limit` characters, counted as a reader would count them.
pub fn exceeds(text: &str, limit: usize) -> bool {
    head(text, limit).len() < text.len()
}

/// The longest start of `text` that does not exceed `limit` characters.
pub fn head(text: &str, limit: usize) -> &str {
    if text.len() <= limit {
        return text;
    }
    let text = &text[..text.floor_char_boundary(limit * BYTES_PER_CHARACTER)];
    let end = text.grapheme_indices(true).nth(limit);
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

/// Cuts `text` to `limit` characters, with an ellipsis where it was cut.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    match head(text, limit) {
        start if start.len() < text.len() => format!("{}…", start.trim_end()).into(),
        _ => text.into(),
    }
}

/// Makes `text` safe to show on one line: nothing in it can control a terminal or reorder what
/// follows it.
pub fn line(text: &str) -> Cow<'_, str> {
    sanitize(text, false)
}

/// Like [`line`], but keeping line breaks and tabs.
pub fn lines(text: &str) -> Cow<'_, str> {
    sanitize(text, true)
}

fn sanitize(text: &str, keep_layout: bool) -> Cow<'_, str> {
    let is_unsafe = |letter: char| match letter {
        '\n' | '\t' => !keep_layout,
        '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => true,
        _ => letter.is_control(),
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let replace = |letter: char| match letter {
        _ if !is_unsafe(letter) => letter,
        _ if letter.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.replace("\r\n", "\n").chars().map(replace).collect()
}

/// A name for a label or a sentence: on one line, cut to `limit`, and if it is written from right
/// to left, marked so that it does not turn the line around it the same way.
pub fn name(text: &str, limit: usize) -> String {
    let shown = line(&clip(text, limit)).into_owned();
    match shown.contains(|letter| matches!(letter, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')) {
        true => format!("\u{200E}{shown}\u{200E}"),
        false => shown,
    }
}

/// `text` in quotation marks, cut short and made safe for a message.
pub fn quoted(text: &str) -> String {
    tr!("“{text}”", text = line(&clip(text, 60)))
}

/// Up to two letters that stand for a name.
pub fn initials(name: &str) -> String {
    let name = head(name, NAME_LIMIT);
    let mut firsts = name.split_whitespace().filter_map(|word| {
        word.graphemes(true).find(|letter| letter.starts_with(char::is_alphanumeric))
    });
    let initials: String = match firsts.next() {
        Some(first) => [first].into_iter().chain(firsts.next_back()).collect(),
        None => name.trim().graphemes(true).take(1).collect(),
    };
    line(&initials).to_uppercase()
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = grouped_in_english(number);
    if number < 1_000 { digits } else { digits.replace(',', &tr!("between thousands" => ",")) }
}

/// Like [`grouped`], for game content, which is stored the same in every language.
pub fn grouped_in_english(number: u64) -> String {
    number.to_formatted_string(&Locale::en)
}

/// A number with a true minus sign, and if it is `signed`, a plus.
pub fn integer(number: i64, signed: bool) -> String {
    let sign = if number < 0 {
        "−"
    } else if signed {
        "+"
    } else {
        ""
    };
    format!("{sign}{}", number.unsigned_abs())
}

/// The parts that are not empty, with `between` between them.
pub fn joined<T: AsRef<str>>(parts: impl IntoIterator<Item = T>, between: &str) -> String {
    let mut whole = String::new();
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        whole.push_str(if whole.is_empty() { "" } else { between });
        whole.push_str(part.as_ref());
    }
    whole
}

/// For serde's `serialize_with`: writes a value as the words that it shows as.
pub fn as_words<S: serde::Serializer>(
    value: &impl std::fmt::Display,
    json: S,
) -> Result<S::Ok, S::Error> {
    json.collect_str(value)
}

/// `words` with a capital letter.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A heading's words as they are written inside a sentence.
pub fn mid_sentence(words: &str) -> String {
    // A language that gives its nouns capitals answers "no".
    match tr!("Are nouns in lower case within a sentence? yes or no" => "yes").as_str() {
        "no" => words.to_owned(),
        _ => words.to_lowercase(),
    }
}

/// `a, b or c`.
pub fn one_of<T: AsRef<str>>(options: impl IntoIterator<Item = T>) -> String {
    let options: Vec<T> = options.into_iter().collect();
    let options: Vec<&str> = options.iter().map(AsRef::as_ref).collect();
    match options.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            tr!("{others} or {last}", others = rest.join(", "), last)
        }
        _ => options.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_ignores_case_and_accents_in_any_encoding() {
        for (typed, folded) in [
            ("Zoë", "zoe"),
            ("Zoe\u{308}", "zoe"),
            ("Łódź", "lodz"),
            ("Straße", "strasse"),
            ("BJØRN", "bjorn"),
            ("İpek", "ipek"),
            ("ΟΔΥΣΣΕΎΣ", "οδυσσευσ"),
            ("Ёж", "еж"),
            ("D’Arc", "d'arc"),
            ("Sir ÆSC of ŁÓDŹ, Esq.", "sir aesc of lodz, esq."),
        ] {
            assert_eq!(fold(typed), folded);
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn folding_in_stretches_is_folding_the_whole(text in "[A-Za-z ÀßİΣｱﬁ\u{300}-\u{345}\u{93C}\u{94D}\u{3099}]{0,12}") {
            let mut whole = String::new();
            push_folded(&text, &mut whole);
            proptest::prop_assert_eq!(fold(&text), whole);
        }
    }

    #[test]
    fn folding_keeps_marks_that_spell_a_word() {
        assert_ne!(fold("राम"), fold("रम"));
        assert_ne!(fold("ガ"), fold("カ"));
    }

    #[test]
    fn a_character_is_what_a_reader_sees() {
        for one in ["a", "e\u{301}", "👨‍👩‍👧‍👦"] {
            assert!(!exceeds(&one.repeat(200), 200));
            assert!(exceeds(&one.repeat(201), 200));
        }
        assert!(exceeds(&format!("a{}", "\u{301}".repeat(10_000)), 200));
    }

    #[test]
    fn shown_text_cannot_steer_a_terminal() {
        assert_eq!(line("a\x1b[2J\r\nb\u{202E}\0"), "a�[2J b��");
        assert_eq!(lines("a\r\n\tb\x07"), "a\n\tb�");
    }

    #[test]
    fn a_name_does_not_turn_its_sentence_around() {
        assert_eq!([name("محمد", 9), name("Mira Vale", 4)], ["\u{200E}محمد\u{200E}", "Mira…"]);
    }

    #[test]
    fn initials_come_from_the_first_and_last_words() {
        assert_eq!(initials("mira of the Vale"), "MV");
        assert_eq!(initials("“Red” Ōta"), "RŌ");
        assert_eq!(initials("🐉"), "🐉");
        assert_eq!(initials(""), "");
    }

    #[test]
    fn numbers_are_grouped_in_threes() {
        let shown = [0, 999, 1_000, 100_000, 1_234_567].map(grouped);
        assert_eq!(shown, ["0", "999", "1,000", "100,000", "1,234,567"]);
    }
}

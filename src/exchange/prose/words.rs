//! Text as a row of words, and phrases to find in it.

use smol_str::SmolStr;

/// Mechanics come early in a text, and the work on a long one stays bounded.
const MOST_BYTES: usize = 8_000;

/// A word in small letters, a number, dice such as `2d6`, or one mark.
pub type Word = SmolStr;

/// Every way to write feet becomes `ft`, a hyphen inside a word goes, and a line ends with `.`.
pub fn words(text: &str) -> Vec<Word> {
    let text = text[..text.floor_char_boundary(MOST_BYTES)].to_lowercase();
    let text = text.replace(['–', '−', '‑', '‐'], "-").replace('’', "'");
    let (mut all, mut rest) = (Vec::<Word>::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let (word, after) = rest.split_at(word_length(rest).max(first.len_utf8()));
        rest = after;
        let follows = |word: &str| all.last().is_some_and(|last| last == word);
        match word {
            "\n" | "." if follows(".") => {}
            "\n" => all.push(".".into()),
            "." if follows("ft") && !rest.starts_with('\n') => {}
            "-" if rest.starts_with(char::is_alphabetic) => {}
            "feet" | "foot" => {
                all.push("ft".into());
                if rest.starts_with('.') {
                    all.push(".".into());
                }
            }
            _ if first.is_whitespace() || first == '*' || first == '_' => {}
            _ if first.is_ascii_digit() => match word.strip_suffix("ft") {
                Some(number) => all.extend([number.into(), "ft".into()]),
                None => all.push(word.replace(',', "").into()),
            },
            _ => all.push(word.into()),
        }
    }
    all
}

fn word_length(text: &str) -> usize {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts_thousands = |at: usize| {
        at <= 3 && is_digits(&text[..at]) && text.get(at + 1..at + 4).is_some_and(is_digits)
    };
    let ends = |(at, letter): &(usize, char)| match letter {
        ',' => !parts_thousands(*at),
        '\'' => *at == 0,
        _ => !letter.is_alphanumeric(),
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// Where a phrase was found, and what stood in its blanks.
pub struct Found<'a> {
    pub before: &'a [Word],
    pub after: &'a [Word],
    blanks: Vec<&'a str>,
}

impl<'a> Found<'a> {
    pub fn word(&self, blank: usize) -> &'a str {
        self.blanks.get(blank).copied().unwrap_or_default()
    }

    pub fn number(&self, blank: usize) -> u32 {
        number(self.word(blank)).unwrap_or_default()
    }
}

pub fn number(word: &str) -> Option<u32> {
    word.parse().ok().filter(|number| *number <= 1_000_000)
}

/// In a phrase, `#` is a blank for a number and `*` a blank for any word. `a|b` is either word,
/// and a word that ends in `?` may be missing.
pub trait Phrases {
    fn starting(&self, phrase: &str) -> Option<Found<'_>>;

    fn each(&self, phrase: &str) -> impl Iterator<Item = Found<'_>>;

    fn sentences(&self) -> impl Iterator<Item = &[Word]>;

    /// The words again, as a fragment of a sentence.
    fn fragment(&self) -> String;

    fn find(&self, phrase: &str) -> Option<Found<'_>> {
        self.each(phrase).next()
    }

    fn has(&self, phrase: &str) -> bool {
        self.find(phrase).is_some()
    }

    /// What comes before the phrase, or all if it is not there.
    fn until(&self, phrase: &str) -> &[Word];
}

struct Step<'a> {
    choices: Vec<&'a str>,
    is_optional: bool,
}

fn steps(phrase: &str) -> Vec<Step<'_>> {
    let parts = phrase.split(' ').map(|part| (part.trim_end_matches('?'), part.ends_with('?')));
    parts
        .map(|(part, is_optional)| Step { choices: part.split('|').collect(), is_optional })
        .collect()
}

fn matched<'a>(all: &'a [Word], start: usize, steps: &[Step]) -> Option<Found<'a>> {
    let (mut at, mut blanks) = (start, Vec::new());
    for step in steps {
        let word = all.get(at).map_or("", Word::as_str);
        let is_blank = match step.choices[..] {
            ["#"] => number(word).is_some(),
            ["*"] => !word.is_empty(),
            _ => false,
        };
        if is_blank {
            blanks.push(word);
        }
        if is_blank || word != "#" && step.choices.contains(&word) {
            at += 1;
        } else if !step.is_optional {
            return None;
        }
    }
    Some(Found { before: &all[..start], after: &all[at..], blanks })
}

impl Phrases for [Word] {
    fn starting(&self, phrase: &str) -> Option<Found<'_>> {
        matched(self, 0, &steps(phrase))
    }

    fn each(&self, phrase: &str) -> impl Iterator<Item = Found<'_>> {
        let steps = steps(phrase);
        (0..self.len()).filter_map(move |start| matched(self, start, &steps))
    }

    fn sentences(&self) -> impl Iterator<Item = &[Word]> {
        self.split(|word| word == ".")
    }

    fn fragment(&self) -> String {
        let spaced = self[..self.len().min(40)].join(" ");
        spaced.replace(" ,", ",").replace("( ", "(").replace(" )", ")").replace(" .", "")
    }

    fn until(&self, phrase: &str) -> &[Word] {
        self.find(phrase).map_or(self, |found| found.before)
    }
}

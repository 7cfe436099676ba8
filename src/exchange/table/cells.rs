//! What a cell's text means.

use unicode_normalization::UnicodeNormalization;

/// Whether a spreadsheet would take this text for a formula, a number or a date, with any
/// apostrophes that it starts with set aside.
fn is_mistaken(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_numeric = text.contains(|letter: char| letter.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_digit() || " .,/:-+%eE$()".contains(letter));
    is_numeric
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\n'])
}

/// Text as it must be written to stay text.
pub fn guarded(text: &str) -> String {
    if is_mistaken(text) { format!("'{text}") } else { text.to_owned() }
}

/// Undoes [`guarded`], and evens out spaces, line ends and the encoding of accents.
pub fn text(cell: &str) -> String {
    let cell = cell.trim();
    let cell = cell.strip_prefix('\'').filter(|rest| is_mistaken(rest)).unwrap_or(cell).trim();
    if cell.is_ascii() && !cell.contains(['\r', '\0']) {
        return cell.to_owned();
    }
    cell.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "\u{FFFD}").nfc().collect()
}

/// 50 from `50`, ` 50 `, `50.0`, `50,0`, `5.0E+01` or `+50`, and 16 from `16 (+3)`.
/// `1,000` could be one or a thousand, and is neither.
pub fn whole(cell: &str) -> Option<i64> {
    let cell = crate::text::fold(cell.trim().trim_start_matches('\'')).replace('−', "-");
    let cell = match cell.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
        Some((score, modifier)) if modifier.trim().parse::<i8>().is_ok() => score.trim(),
        _ => &cell,
    };
    if cell.contains("e+") {
        let number = cell.replace(',', ".").parse::<f64>().ok();
        return number.filter(|one| one.fract() == 0.0 && one.abs() < 1e15).map(|one| one as i64);
    }
    let (whole, zeros) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    whole.parse().ok().filter(|_| zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0'))
}

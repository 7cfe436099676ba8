//! Dates in the user's language.

use jiff::civil::{Date, DateTime};
use tr::tr;

/// As in `5 Jan 2027, 18:30:00`.
pub fn date_and_time(when: DateTime) -> String {
    let months = tr!("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec");
    let (day, month, year) = (when.day(), nth_word(&months, when.month()), when.year());
    tr!("{day} {month} {year}, {time}", day, month, year, time = when.strftime("%T"))
}

/// As in `January 2027`.
pub fn month_and_year(day: Date) -> String {
    let months = tr!(
        "January February March April May June July August September October November December"
    );
    tr!("{month} {year}", month = nth_word(&months, day.month()), year = day.year())
}

/// As in `Mon`.
pub fn weekday(day: Date) -> String {
    nth_word(&tr!("Mon Tue Wed Thu Fri Sat Sun"), day.weekday().to_monday_one_offset()).to_owned()
}

/// Counted from 1.
fn nth_word(words: &str, place: i8) -> &str {
    words.split(' ').nth(usize::from(place.unsigned_abs()) - 1).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_and_last_months_and_days_have_their_names() {
        let (first, last) = (jiff::civil::date(2027, 1, 4), jiff::civil::date(2027, 12, 26));
        assert_eq!(date_and_time(first.at(8, 30, 0, 0)), "4 Jan 2027, 08:30:00");
        assert_eq!([first, last].map(month_and_year), ["January 2027", "December 2027"]);
        assert_eq!([first, last].map(weekday), ["Mon", "Sun"]);
    }
}

//! Which backups are no longer needed.

use std::collections::HashSet;

pub const RECENT_SAVES: usize = 10;
/// Contents that stood for this many seconds were not one step in a burst of edits.
const SETTLED: i64 = 5 * 60;
const HOUR: i64 = 60 * 60;
const DAY: i64 = 24 * HOUR;

/// A backup as thinning sees it. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Dated {
    pub id: String,
    pub saved: i64,
    pub replaced: i64,
    pub keep: Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Thinned with the others.
    Usual,
    /// For the full 30 days.
    Pinned,
    /// Pinned, and never offered for merging: the user has answered for it, or deleted its roster.
    Archived,
    /// Until the user has said whether to merge it. It is archived after that.
    Unmerged,
}

/// Which of `all`, oldest first, are no longer needed.
///
/// Each hour and day keeps its first backup, which no later burst of edits can displace. Backups
/// from the future, left by a wrong clock, wait until their time comes.
pub fn expired(all: &[Dated], now: i64) -> Vec<&Dated> {
    let past = &all[..all.partition_point(|dated| dated.replaced <= now + 1)];
    let mut periods = HashSet::new();
    let mut needed = |Dated { saved, replaced, keep, .. }: &Dated, age: i64| match age {
        _ if *keep == Keep::Unmerged => true,
        ..DAY => {
            periods.insert((HOUR, replaced / HOUR))
                || replaced - saved >= SETTLED
                || *keep != Keep::Usual
        }
        _ => age < 30 * DAY && (periods.insert((DAY, replaced / DAY)) || *keep != Keep::Usual),
    };
    let older = past[..past.len().saturating_sub(RECENT_SAVES)].iter().zip(ages(past, now));
    older.filter(|(dated, age)| !needed(dated, *age)).map(|(dated, _)| dated).collect()
}

/// How old each backup is for certain. A clock that jumped ahead looks like a long pause between
/// two saves, so the longest pause since each backup is not counted.
fn ages(past: &[Dated], now: i64) -> Vec<i64> {
    let (mut next, mut longest_pause) = (now, 0);
    let age = |dated: &Dated| {
        longest_pause = (next - dated.replaced).max(longest_pause);
        next = dated.replaced;
        now - dated.replaced - longest_pause
    };
    let mut ages: Vec<i64> = past.iter().rev().map(age).collect();
    ages.reverse();
    ages
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// The backups left after a save at each of `seconds`.
    fn kept_after(seconds: impl IntoIterator<Item = i64>) -> Vec<i64> {
        let mut kept: Vec<Dated> = Vec::new();
        for now in seconds {
            let saved = kept.last().map_or(now, |last| last.replaced);
            kept.push(Dated { id: String::new(), saved, replaced: now, keep: Keep::Usual });
            let gone: Vec<Dated> = expired(&kept, now).into_iter().cloned().collect();
            kept.retain(|dated| !gone.contains(dated));
        }
        kept.iter().map(|dated| dated.replaced).collect()
    }

    #[test]
    fn what_stood_before_a_burst_is_kept_even_late_in_a_busy_hour() {
        assert_eq!(kept_after((0..5).chain(1_800..1_900))[..3], [0, 1_800, 1_890]);
    }

    #[test]
    fn a_burst_of_edits_flushes_nothing_older() {
        let burst = 5 * DAY;
        let kept = kept_after([DAY, burst - HOUR].into_iter().chain(burst..burst + 1_000));
        assert_eq!(kept[..3], [DAY, burst - HOUR, burst]);
        assert_eq!(kept[3..], (burst + 990..burst + 1_000).collect::<Vec<_>>());
    }

    #[test]
    fn steady_saving_leaves_one_an_hour_for_a_day_and_one_a_day_for_a_month() {
        let end = 40 * DAY - 60;
        let kept = kept_after((0..=end).step_by(60));
        // The longest pause is a day among the daily backups, and an hour among the hourly ones.
        let days = (9..39).map(|day| day * DAY);
        let hours = (-1..24).map(|hour| 39 * DAY + hour * HOUR);
        let saves = (0..10).rev().map(|back| end - back * 60);
        assert_eq!(kept, days.chain(hours).chain(saves).collect::<Vec<_>>());
    }

    #[test]
    fn a_save_two_years_ahead_deletes_no_daily_backup() {
        let days = || (0..25).map(|day| day * DAY);
        let kept = kept_after(days().chain(755 * DAY..755 * DAY + 20));
        assert_eq!(kept[..25], days().collect::<Vec<_>>());
    }

    #[test]
    fn what_is_pinned_lasts_a_month_and_what_is_unmerged_lasts_until_it_is_answered() {
        let dated = |day, keep| Dated { id: String::new(), saved: 0, replaced: day * DAY, keep };
        let first = [Keep::Usual, Keep::Pinned, Keep::Unmerged].map(|keep| dated(0, keep));
        let gone_after = |days: i64| {
            let later = (1..=days).map(|day| dated(day, Keep::Usual));
            let all: Vec<Dated> = first.iter().cloned().chain(later).collect();
            let gone = expired(&all, days * DAY).into_iter().filter(|dated| dated.replaced == 0);
            gone.map(|dated| dated.keep).collect::<Vec<_>>()
        };
        assert_eq!(gone_after(30), []);
        assert_eq!(gone_after(400), [Keep::Usual, Keep::Pinned]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn no_jump_of_the_clock_makes_a_backup_seem_older_than_it_is(
            pauses in prop::collection::vec(1..3 * DAY, 2..40),
            jump_at in 0..40_usize,
            jump in 0..1_000 * DAY,
        ) {
            let times: Vec<i64> = (1..=pauses.len()).map(|count| pauses[..count].iter().sum()).collect();
            let on_the_clock = |(at, time): (usize, &i64)| time + if at < jump_at { 0 } else { jump };
            let dated = |replaced| Dated { id: String::new(), saved: 0, replaced, keep: Keep::Usual };
            let all: Vec<Dated> = times.iter().enumerate().map(on_the_clock).map(dated).collect();
            let seeming = ages(&all, all[all.len() - 1].replaced);
            prop_assert!(times.iter().zip(seeming).all(|(time, age)| age <= times[times.len() - 1] - time));
        }
    }
}

//! A date. Days change at midnight UTC, so that everyone has the same one.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use time::{Date, Month};

const MILLISECONDS_IN_A_DAY: u64 = 24 * 3600 * 1000;
/// The Julian day of 1 January 1970.
const EPOCH: i32 = 2_440_588;

/// It is written as `2027-03-14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Day(Date);

impl Day {
    /// `now` is in milliseconds since 1970.
    pub fn at(now: u64) -> Self {
        let days = i32::try_from(now / MILLISECONDS_IN_A_DAY).unwrap_or(i32::MAX);
        Self(Date::from_julian_day(EPOCH.saturating_add(days)).unwrap_or(Date::MAX))
    }

    /// The whole minutes from `now` to the next day.
    pub const fn minutes_left(now: u64) -> u64 {
        (MILLISECONDS_IN_A_DAY - now % MILLISECONDS_IN_A_DAY) / 60_000
    }

    /// This day, the one before, and so on.
    pub fn and_earlier(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.0), |date| date.previous_day()).map(Self)
    }

    /// Such as "14 March".
    pub fn in_words(self) -> String {
        format!("{} {}", self.0.day(), self.0.month())
    }

    pub(super) const fn number(self) -> u64 {
        self.0.to_julian_day() as u64
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a date is written as year-month-day, such as 2027-03-14";
        let [year, month, day] = Vec::from_iter(text.trim().split('-'))[..] else {
            return Err(FORM);
        };
        let (Ok(year @ 1000..), Ok(month), Ok(day)) =
            (year.parse(), month.parse::<u8>(), day.parse())
        else {
            return Err(FORM);
        };
        let date =
            Month::try_from(month).and_then(|month| Date::from_calendar_date(year, month, day));
        date.map(Self).map_err(|_| "there is no such date")
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}

impl TryFrom<String> for Day {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

//! Colours, and how alike they are.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// Colours closer than this count as one colour with noise.
    pub(super) const ALIKE: u32 = 34;

    pub const fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue])
    }

    pub fn distance(self, other: Self) -> u32 {
        self.0
            .iter()
            .zip(other.0)
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum::<u32>()
            .isqrt()
    }

    pub(super) fn is_like(self, other: Self) -> bool {
        self.distance(other) <= Self::ALIKE
    }

    pub(super) fn is_vivid(self) -> bool {
        let [red, green, blue] = self.0;
        red.max(green).max(blue) - red.min(green).min(blue) > 64
    }

    /// Whether the colour is `a`, `b` or a blend of the two.
    pub(super) fn is_between(self, a: Self, b: Self) -> bool {
        10 * (self.distance(a) + self.distance(b)) <= 11 * a.distance(b)
    }

    /// Whether the colour is as light as a page's.
    pub(super) fn is_pale(self) -> bool {
        self.0.into_iter().all(|channel| channel >= 200)
    }

    /// The commonest colour, with neighbouring shades counted together. Black if there is none.
    pub(super) fn commonest(colours: impl Iterator<Item = Self>) -> Self {
        let mut counts: BTreeMap<[u8; 3], (usize, Self)> = BTreeMap::new();
        for colour in colours {
            counts.entry(colour.0.map(|channel| channel / 16)).or_insert((0, colour)).0 += 1;
        }
        counts.into_values().max().map_or(Self([0; 3]), |(_, colour)| colour)
    }

    pub(super) fn lightness(self) -> u32 {
        self.0.iter().zip([3, 6, 1]).map(|(&channel, weight)| u32::from(channel) * weight).sum()
    }

    /// The median of each channel. `colours` must not be empty.
    pub(super) fn median(colours: &mut [Self]) -> Self {
        let middle = colours.len() / 2;
        Self(
            [0, 1, 2]
                .map(|i| colours.select_nth_unstable_by_key(middle, |colour| colour.0[i]).1.0[i]),
        )
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl FromStr for Rgb {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.trim().trim_start_matches('#');
        let hex = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        hex.map(Self::from_hex).ok_or("expected a colour of six hex digits, such as ff8800")
    }
}

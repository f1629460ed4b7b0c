//! How many slips of typing lie between one name and each of many others.

/// The most letters of a name that are compared.
const MOST_LETTERS: usize = u64::BITS as usize;

/// A name in lower case, as the positions of each of its letters.
pub struct Typed {
    length: usize,
    ascii: [u64; 128],
    others: Vec<(char, u64)>,
}

impl Typed {
    pub fn new(name: &str) -> Self {
        let mut typed = Self { length: 0, ascii: [0; 128], others: Vec::new() };
        for letter in name.to_lowercase().chars().take(MOST_LETTERS) {
            match typed.ascii.get_mut(letter as usize) {
                Some(positions) => *positions |= 1 << typed.length,
                None => typed.others.push((letter, 1 << typed.length)),
            }
            typed.length += 1;
        }
        typed
    }

    /// The fewest letters to add, drop, change or swap with a neighbour to get `name`, whatever its case.
    pub fn edits_to(&self, name: &str) -> usize {
        if name.is_ascii() {
            self.edits(name.bytes().map(|byte| self.positions(byte.to_ascii_lowercase().into())))
        } else {
            self.edits(name.to_lowercase().chars().map(|letter| self.positions(letter)))
        }
    }

    #[inline]
    fn positions(&self, letter: char) -> u64 {
        let among_others = || {
            let same = self.others.iter().filter(|&&(other, _)| other == letter);
            same.fold(0, |all, (_, position)| all | position)
        };
        self.ascii.get(letter as usize).copied().unwrap_or_else(among_others)
    }

    /// Hyyrö's form of Myers' algorithm, which keeps a column of the usual table as its rises and falls.
    #[inline]
    fn edits(&self, letters: impl Iterator<Item = u64>) -> usize {
        let (mut rises, mut falls, mut level, mut earlier, mut count) = (u64::MAX, 0, 0, 0, 0);
        for same in letters {
            let swapped: u64 = (!level & same) << 1 & earlier;
            level = ((same & rises).wrapping_add(rises) ^ rises) | same | falls | swapped;
            let (up, down) = ((falls | !(level | rises)) << 1 | 1, (level & rises) << 1);
            rises = down | !(level | up);
            falls = level & up;
            earlier = same;
            count += 1;
        }
        let used = u64::MAX.unbounded_shr((MOST_LETTERS - self.length) as u32);
        count + (rises & used).count_ones() as usize - (falls & used).count_ones() as usize
    }
}

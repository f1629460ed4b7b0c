//! Changing the values in a file, and leaving the rest of its text alone.
//!
//! [`rewrite`] compares the old value with the new, and descends into the text only where they differ.
//! Comments move with the part that they are above or after, and stay if that part is removed.

use super::format::{Pen, Written, compact, indentation};
use super::tokens::{Part, Token, end_in, inside, only, parts, start_in, tokens};

/// Where the items of a list came from. Their values cannot tell that, if two of them are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reordering {
    /// The name of the field that holds the list, which no other field has. Of lists with the same name,
    /// such as each wave's `groups`, it applies to the one that has changed.
    pub list: &'static str,
    /// For each item of the new list, its index in the old one, or `None` if it is new.
    pub sources: Vec<Option<usize>>,
}

impl Reordering {
    /// A list of `count` items that is as it was. Change `sources` in step with the list.
    pub fn none(list: &'static str, count: usize) -> Self {
        Self { list, sources: (0..count).map(Some).collect() }
    }

    pub fn removing(list: &'static str, count: usize, index: usize) -> Self {
        let mut reordering = Self::none(list, count);
        reordering.sources.remove(index);
        reordering
    }

    fn slots<'a>(&self, old: &[Part<'a>], new: &[Part<'a>]) -> Option<Vec<Slot<'a>>> {
        let slot = |(source, part): (&Option<usize>, &Part<'a>)| match *source {
            Some(index) => Some(Slot::Kept(index, old.get(index)?.value, part.value)),
            None => Some(Slot::Added(*part)),
        };
        (self.sources.len() == new.len())
            .then(|| self.sources.iter().zip(new).map(slot).collect())?
    }
}

/// `text` must parse as `old`. The result parses as `new`.
pub fn rewrite<T: Written>(
    text: &str,
    old: &T,
    new: &T,
    reordering: Option<&Reordering>,
) -> String {
    let (old, new) = (&compact(old), &compact(new));
    Change { name: T::NAME, written: text, old, new, reordering }.apply(&Pen::like::<T>(text), "")
}

#[derive(Clone, Copy)]
struct Change<'a> {
    name: &'a str,
    written: &'a str,
    old: &'a str,
    new: &'a str,
    reordering: Option<&'a Reordering>,
}

/// One of the parts that a value is to have.
enum Slot<'a> {
    /// The written part at this index, with its old and new values.
    Kept(usize, &'a str, &'a str),
    Added(Part<'a>),
}

impl<'a> Change<'a> {
    fn apply(self, pen: &Pen, indent: &str) -> String {
        if self.old == self.new {
            return self.written.to_owned();
        }
        let written = Vec::from_iter(parts(self.written));
        let [old, new] = [self.old, self.new].map(|value| Vec::from_iter(parts(value)));
        if written.is_empty() || new.is_empty() || !self.new.starts_with(['(', '[']) {
            let spaced = |comment: &str| match comment.starts_with("//") {
                true => format!("{comment}{}", pen.line(indent)),
                false => format!("{comment} "),
            };
            let comments: String = only(Token::Comment, self.written).map(spaced).collect();
            return comments + &pen.write(self.name, self.new, indent);
        }
        let slots = match new[0].name {
            "" => (self.reordering.filter(|known| known.list == self.name))
                .and_then(|known| known.slots(&old, &new))
                .unwrap_or_else(|| match_items(&old, &new)),
            _ => match_fields(&written, &old, &new),
        };
        self.rebuild(&written, &slots, pen, indent)
    }

    fn rebuild(self, written: &[Part], slots: &[Slot], pen: &Pen, indent: &str) -> String {
        let text = self.written;
        let open = inside(text).expect("it has parts");
        let starts = written.iter().map(|part| start_in(text, part.whole)).chain([text.len()]);
        let ends = [open].into_iter().chain(written.iter().map(|part| end_in(text, part.whole)));
        // Part `i` is preceded by `leads[i]` and followed by `trails[i + 1]`.
        let (trails, leads): (Vec<&str>, Vec<&str>) =
            ends.zip(starts).map(|(from, to)| divide(&text[from..to])).unzip();
        let count = written.len();
        let own_indent = leads[..count].iter().find_map(|lead| indentation(lead));
        let inner = own_indent.map_or_else(|| format!("{indent}{}", pen.step), str::to_owned);
        let unfolds = own_indent.is_none()
            && slots.len() > count
            && self.new.starts_with('[')
            && pen.is_tall(self.name, self.new);
        let (is_tall, line) = (own_indent.is_some() || unfolds, pen.line(&inner));
        let ends_in_comma = unfolds || has_comma(trails[count]);

        let mut removed = vec![true; count];
        for slot in slots {
            if let Slot::Kept(i, ..) = *slot {
                removed[i] = false;
            }
        }
        let mut out = Output { text: text[..open].to_owned(), line: &line, must_break: false };
        let mut rescued = 0;
        let mut rescue = |out: &mut Output, until: usize| {
            for i in (rescued..until).filter(|&i| removed[i]) {
                let lost = [leads[i], written[i].whole, trails[i + 1]];
                for comment in lost.into_iter().flat_map(|text| only(Token::Comment, text)) {
                    out.alone(comment);
                }
            }
            rescued = rescued.max(until);
        };
        out.push(trails[0]);
        for (place, slot) in slots.iter().enumerate() {
            let usual = match place {
                0 if is_blank(leads[0]) && !unfolds => leads[0],
                _ if is_tall => &line,
                0 => "",
                _ => " ",
            };
            let (lead, trail) = match *slot {
                Slot::Kept(i, ..) => {
                    rescue(&mut out, i);
                    let is_displaced = unfolds || (place == 0) != (i == 0);
                    (
                        if is_displaced && is_blank(leads[i]) { usual } else { leads[i] },
                        trails[i + 1],
                    )
                }
                Slot::Added(_) => (usual, ""),
            };
            out.push(lead);
            let indent = indentation(lead).unwrap_or(if is_tall { &inner } else { indent });
            match *slot {
                Slot::Kept(i, old, new) => {
                    let Part { name, value, whole } = written[i];
                    out.push(&whole[..start_in(whole, value)]);
                    out.push(&Change { name, written: value, old, new, ..self }.apply(pen, indent));
                }
                Slot::Added(part) => out.push(&pen.write_part(part, indent)),
            }
            let wants_comma = ends_in_comma || place + 1 < slots.len();
            out.push(if wants_comma && !has_comma(trail) { "," } else { "" });
            out.push(if !wants_comma && trail == "," { "" } else { trail });
        }
        rescue(&mut out, count);
        if unfolds {
            out.push(&pen.line(indent));
        }
        out.push(if unfolds { leads[count].trim_start() } else { leads[count] });
        out.text
    }
}

/// Fields stay in the author's order. One that is written with its default is in neither `old` nor `new`.
fn match_fields<'a>(written: &[Part], old: &[Part<'a>], new: &[Part<'a>]) -> Vec<Slot<'a>> {
    let value = |parts: &[Part<'a>], name: &str| {
        parts.iter().find(|part| part.name == name).map_or("", |part| part.value)
    };
    let mut slots: Vec<(&str, Slot)> = Vec::new();
    for (i, part) in written.iter().enumerate() {
        let (old, new) = (value(old, part.name), value(new, part.name));
        if old.is_empty() || !new.is_empty() {
            slots.push((part.name, Slot::Kept(i, old, new)));
        }
    }
    let mut next = 0;
    for &part in new {
        match slots.iter().position(|(name, _)| *name == part.name) {
            Some(place) => next = place,
            None => slots.insert(next, (part.name, Slot::Added(part))),
        }
        next += 1;
    }
    slots.into_iter().map(|(_, slot)| slot).collect()
}

/// Items keep their places, apart from one run that grows or shrinks, or two that change places.
fn match_items<'a>(old: &[Part<'a>], new: &[Part<'a>]) -> Vec<Slot<'a>> {
    let is_same = |(old, new): &(&Part, &Part)| old.value == new.value;
    let front = old.iter().zip(new).take_while(is_same).count();
    let back = old[front..].iter().rev().zip(new[front..].iter().rev()).take_while(is_same).count();
    let (old_end, new_end) = (old.len() - back, new.len() - back);
    let is_swap = [old_end, new_end] == [front + 2; 2]
        && (old[front].value, old[front + 1].value) == (new[front + 1].value, new[front].value);
    let slot = |(place, part): (usize, &Part<'a>)| {
        let from = match place {
            _ if place >= new_end => place + old_end - new_end,
            _ if is_swap && place >= front => 2 * front + 1 - place,
            _ if place < old_end => place,
            _ => return Slot::Added(*part),
        };
        Slot::Kept(from, old[from].value, part.value)
    };
    new.iter().enumerate().map(slot).collect()
}

/// Splits the gap between two parts. The first part gets the comma, and comments up to the end of its line.
fn divide(gap: &str) -> (&str, &str) {
    let comma = only(Token::Code, gap).next().filter(|&sign| sign == ",");
    let after = comma.map_or(0, |comma| end_in(gap, comma));
    let line_end = tokens(&gap[after..])
        .take_while(|&(token, _)| token != Token::Code)
        .find(|&(token, piece)| token == Token::Space && piece.contains('\n'));
    gap.split_at(line_end.map_or(after, |(_, space)| start_in(gap, space)))
}

fn has_comma(trail: &str) -> bool {
    only(Token::Code, trail).next().is_some()
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

/// Output text that breaks the line after a `//` comment, so that no code ends up inside one.
struct Output<'a> {
    text: String,
    /// A line end and the indentation of the parts.
    line: &'a str,
    must_break: bool,
}

impl Output<'_> {
    fn push(&mut self, mut piece: &str) {
        let Some((_, first)) = tokens(piece).next() else { return };
        if self.must_break && !(is_blank(first) && first.contains('\n')) {
            self.text += self.line;
            piece = piece.trim_start();
        }
        self.text += piece;
        self.must_break = tokens(piece).last().is_some_and(|(_, last)| last.starts_with("//"));
    }

    fn alone(&mut self, comment: &str) {
        self.text.extend([self.line, comment]);
        self.must_break = true;
    }
}

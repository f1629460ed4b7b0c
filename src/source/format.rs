//! Formatting values as RON, laid out as a person would write them.

use serde::Serialize;

use super::syntax::options;
use super::tokens::{Part, inside, parts, start_in};

/// A kind of file that the game writes.
pub trait Written: Serialize {
    const NAME: &str;
    /// The fields whose parts always get a line each. So do the items of any list of two or more structs.
    const TALL: &[&str];
}

/// The text of a whole new file.
pub fn format_file<T: Written>(file: &T) -> String {
    let pen = Pen::like::<T>("");
    format!("{}{}\n", T::NAME, pen.write(T::NAME, &compact(file), ""))
}

/// `value` as RON with no white space, so that equal values give equal text.
pub(super) fn compact(value: &impl Serialize) -> String {
    options().to_string(value).expect("plain data serialises")
}

pub(super) struct Pen<'a> {
    newline: &'a str,
    /// One level of indentation.
    pub step: &'a str,
    root: &'a str,
    tall: &'a [&'a str],
}

impl<'a> Pen<'a> {
    /// A pen that uses the line ends and the indentation of `text`.
    pub fn like<T: Written>(text: &'a str) -> Self {
        let first_field = parts(text).next().map(|part| &text[..start_in(text, part.whole)]);
        let step = first_field.and_then(indentation).filter(|step| !step.is_empty());
        Self {
            newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
            step: step.unwrap_or("    "),
            root: T::NAME,
            tall: T::TALL,
        }
    }

    pub fn line(&self, indent: &str) -> String {
        format!("{}{indent}", self.newline)
    }

    pub fn is_tall(&self, name: &str, value: &str) -> bool {
        let is_struct = |part: Part| parts(part.value).any(|field| !field.name.is_empty());
        name == self.root
            || self.tall.contains(&name)
            || value.starts_with('[') && parts(value).nth(1).is_some_and(is_struct)
    }

    /// Formats the [`compact`] value of the field `name`, for a line that starts with `indent`.
    pub fn write(&self, name: &str, value: &str, indent: &str) -> String {
        if value.starts_with('"') {
            return string_literal(&ron::from_str::<String>(value).expect("`ron` wrote it"));
        }
        let Some(open) = inside(value).filter(|_| parts(value).next().is_some()) else {
            if let ("colour", Ok(colour)) = (name, value.parse::<f64>())
                && colour == f64::from(colour as u32)
            {
                return format!("{:#08x}", colour as u32);
            }
            return value.strip_suffix(".0").unwrap_or(value).to_owned();
        };
        let (open, close) = (&value[..open], &value[value.len() - 1..]);
        if !self.is_tall(name, value) {
            let items = Vec::from_iter(parts(value).map(|part| self.write_part(part, indent)));
            return format!("{open}{}{close}", items.join(", "));
        }
        let inner = format!("{indent}{}", self.step);
        let item = |part: Part| self.line(&inner) + &self.write_part(part, &inner) + ",";
        format!("{open}{}{}{close}", String::from_iter(parts(value).map(item)), self.line(indent))
    }

    pub fn write_part(&self, Part { name, value, .. }: Part, indent: &str) -> String {
        let value = self.write(name, value, indent);
        if name.is_empty() { value } else { format!("{name}: {value}") }
    }
}

/// The white space that the last line of `text` starts with, if it has more than one line.
pub(super) fn indentation(text: &str) -> Option<&str> {
    let (_, line) = text.rsplit_once('\n')?;
    Some(&line[..line.len() - line.trim_start_matches([' ', '\t']).len()])
}

/// `text` as a string literal. `ron`'s own writer would escape apostrophes and accents too.
pub fn string_literal(text: &str) -> String {
    let mut written = String::from('"');
    for character in text.chars() {
        if character.is_control() || matches!(character, '"' | '\\') {
            written.extend(character.escape_default());
        } else {
            written.push(character);
        }
    }
    written + "\""
}

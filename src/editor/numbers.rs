//! Numbers as people type them into a form.

use std::ops::RangeInclusive;

/// The number that `typed` means, or why it is refused. Thousands may be set apart, and a comma may be the
/// decimal point, wherever only one of the two can be meant.
pub fn read_number(
    typed: &str,
    range: &RangeInclusive<f64>,
    is_whole: bool,
) -> Result<f64, String> {
    let is_spacer = |letter: char| letter.is_whitespace() || matches!(letter, '_' | '\'' | '’');
    let text = typed.replace(is_spacer, "").replace('−', "-");
    let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let not_a_number = || "That is not a number.".to_owned();
    if !digits.chars().all(|letter| letter.is_ascii_digit() || matches!(letter, '.' | ',')) {
        return Err(not_a_number());
    }
    let last_mark = digits.rfind(['.', ',']).map(|at| (at, char::from(digits.as_bytes()[at])));
    let plain = match last_mark {
        None => digits.to_owned(),
        Some((_, mark))
            if is_in_thousands(digits, mark) && (is_whole || digits.matches(mark).count() > 1) =>
        {
            digits.replace(mark, "")
        }
        Some((_, ',')) if is_in_thousands(digits, ',') => {
            return Err(format!(
                "Type {} or {}, since that could be either.",
                digits.replace(',', ""),
                digits.replace(',', ".")
            ));
        }
        Some((at, mark)) => {
            let other = if mark == '.' { ',' } else { '.' };
            let whole = Some(&digits[..at])
                .filter(|whole| !whole.contains(other) || is_in_thousands(whole, other));
            format!("{}.{}", whole.ok_or_else(not_a_number)?.replace(other, ""), &digits[at + 1..])
        }
    };
    let size: f64 = plain.parse().map_err(|_| not_a_number())?;
    let value = if text.starts_with('-') && size > 0.0 { -size } else { size };
    if is_whole && value.fract() != 0.0 {
        Err("This takes a whole number.".to_owned())
    } else if !range.contains(&value) {
        Err(format!("This goes from {} to {}.", range.start(), range.end()))
    } else {
        Ok(value)
    }
}

/// Whether `digits` is in groups of three, such as 12,500.
fn is_in_thousands(digits: &str, mark: char) -> bool {
    let mut groups = digits.split(mark);
    let is_plain = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups.next().is_some_and(|first| {
        (1..=3).contains(&first.len()) && !first.starts_with('0') && is_plain(first)
    }) && groups.all(|group| group.len() == 3 && is_plain(group))
}

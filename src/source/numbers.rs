//! Whole numbers in any of RON's notations, where a schema reads a decimal.
//!
//! Schemas read most numbers as `f64`, so that a wrong one can be reported with its range. `ron` then
//! refuses `0x1f`, `0b101` and `3u8`, though they are numbers as good as any.

use std::borrow::Cow;

use super::tokens::{Token, only, start_in};

/// `text` with such numbers written as decimals. Each is padded to its old length, so nothing moves.
pub(super) fn in_decimal(text: &str) -> Cow<'_, str> {
    let mut result = Cow::Borrowed(text);
    for token in only(Token::Code, text).filter(|token| has_base_or_suffix(token)) {
        let Ok(ron::Value::Number(number)) = ron::from_str(token) else { continue };
        let decimal = format!("{:<width$}", number.into_f64(), width = token.len());
        // A number whose decimal is longer is beyond the range of any field that is read as a decimal.
        if decimal.len() == token.len() && number.into_f64().abs() <= u32::MAX.into() {
            let start = start_in(text, token);
            result.to_mut().replace_range(start..start + token.len(), &decimal);
        }
    }
    result
}

fn has_base_or_suffix(token: &str) -> bool {
    let digits = token.trim_start_matches(['+', '-']);
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.contains(['x', 'o', 'b', 'u', 'i'])
}
